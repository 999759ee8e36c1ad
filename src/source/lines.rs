//! Reads a stream line by line in bounded memory, whatever its encoding and line ends.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    number: usize,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        // What cannot be read at all, such as a folder, fails here and not at line 1.
        source.fill_buf()?;
        let source = ShortFirstLine { source, state: Start::Seen(0) };
        // Invalid UTF-8 passes through unchanged, so that a caller can refuse it.
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        let reader = BufReader::new(Box::new(decoder) as Box<dyn Read>);
        Ok(Self { reader, number: 0, after_carriage_return: false })
    }

    /// Returns the number of the line that was last read. The first line is number 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Returns the next line, without its line end or a byte-order mark. It never reads ahead, so
    /// it suits a pipe.
    pub fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.number += 1;
        loop {
            let buffer = self.reader.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && line.is_empty() {
                self.number -= 1;
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = buffer.len();
            line.extend(&buffer[..end.unwrap_or(length)]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(end.map_or(length, |end| end + 1));
            if line.len() > Self::MAX_BYTES {
                return Err(io::Error::other("a line is longer than the limit of 1 MB"));
            }
            if end.is_some() || length == 0 {
                return Ok(Some(
                    line.strip_prefix("\u{feff}".as_bytes()).map(<[u8]>::to_vec).unwrap_or(line),
                ));
            }
        }
    }
}

/// The decoder waits for three bytes to look for a mark in, and a pipe may send a shorter line and
/// then wait for the answer. One empty read after such a line makes the decoder settle for it.
struct ShortFirstLine<R> {
    source: R,
    state: Start,
}

enum Start {
    Seen(usize),
    LineEnded,
    Past,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.state {
            Start::Seen(before) => {
                let count = self.source.read(buffer)?;
                self.state = match before + count {
                    3.. => Start::Past,
                    _ if memchr::memchr2(b'\n', b'\r', &buffer[..count]).is_some() => {
                        Start::LineEnded
                    }
                    seen => Start::Seen(seen),
                };
                Ok(count)
            }
            Start::LineEnded => {
                self.state = Start::Past;
                Ok(0)
            }
            Start::Past => self.source.read(buffer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that is still open: to read past what was sent would hang.
    struct Pipe<'a>(std::slice::Chunks<'a, u8>);

    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().expect("it read ahead").read(buffer)
        }
    }

    #[test]
    fn a_line_is_given_as_soon_as_it_ends() {
        let cases: [(&[u8], &[&[u8]]); 9] = [
            (b"\n", &[b""]),
            (b"1\n", &[b"1"]),
            (b"1\r", &[b"1"]),
            (b"\xe9\n", &[b"\xe9"]),
            (b"\n\n\n1\n", &[b"", b"", b"", b"1"]),
            (b"\r\n12\n", &[b"", b"12"]),
            (b"\xef\xbb\xbf\xe9\n", &[b"\xe9"]),
            (b"\xff\xfe\n\x001\0\n\0", &[b"", b"1"]),
            (b"\xfe\xff\0\n", &[b""]),
        ];
        for (sent, expected) in cases {
            for size in [1, 2, 3, 100] {
                let mut lines = Lines::new(Pipe(sent.chunks(size))).unwrap();
                for &line in expected {
                    assert_eq!(lines.read().unwrap().as_deref(), Some(line), "{sent:?} by {size}");
                }
            }
        }
    }
}
