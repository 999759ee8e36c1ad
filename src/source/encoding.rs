//! The encodings that editors save text in. The byte-order mark decides, and no mark means UTF-8.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding {
    units: &'static encoding_rs::Encoding,
    byte_order_mark: bool,
}

pub struct Decoded {
    /// The text, without its byte-order mark.
    pub text: String,
    pub encoding: Encoding,
    /// The place in the text where the first invalid bytes were.
    pub invalid_at: Option<usize>,
}

/// The reason that some bytes are not text.
pub struct EncodingError {
    pub message: &'static str,
    pub help: &'static str,
}

impl Encoding {
    pub const PLAIN: Self = Self { units: UTF_8, byte_order_mark: false };

    pub fn decode(bytes: &[u8]) -> Decoded {
        let (text, units, has_errors) = UTF_8.decode(bytes);
        // Valid UTF-8 loses nothing but its mark.
        let byte_order_mark = units != UTF_8 || text.len() < bytes.len();
        let invalid_at = has_errors.then(|| first_invalid(&text, units, bytes));
        Decoded { text: text.into_owned(), encoding: Self { units, byte_order_mark }, invalid_at }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        [mark, text].map(|part| encode(part, self.units)).concat()
    }

    /// Explains why text that has a NUL, or that was not valid in this encoding, is refused.
    pub fn error(self, has_nul: bool) -> EncodingError {
        let help = "save the file as UTF-8";
        if has_nul {
            EncodingError {
                message: "a control character, U+0000, is not allowed here",
                help: "the file may be UTF-16 without a byte-order mark; save it as UTF-8",
            }
        } else if self.units == UTF_8 {
            let message =
                "this is not UTF-8 text; it looks like Windows-1252 or another legacy encoding";
            EncodingError { message, help }
        } else {
            EncodingError { message: "this UTF-16 text is damaged", help }
        }
    }
}

/// encoding_rs reads UTF-16, but does not write it.
fn encode(text: &str, units: &'static encoding_rs::Encoding) -> Vec<u8> {
    if units == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if units == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}

/// Finds the first U+FFFD that the decoder put in, skipping any that the file itself has.
fn first_invalid(text: &str, units: &'static encoding_rs::Encoding, bytes: &[u8]) -> usize {
    let mut rest = bytes.strip_prefix(&*encode("\u{feff}", units)).unwrap_or(bytes);
    let mut end = 0;
    for piece in text.split_inclusive(char::REPLACEMENT_CHARACTER) {
        end += piece.len();
        let Some(after) = rest.strip_prefix(&*encode(piece, units)) else { break };
        rest = after;
    }
    text.floor_char_boundary(end.saturating_sub(1))
}
