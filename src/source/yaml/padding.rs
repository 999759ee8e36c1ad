//! libyaml-safer panics on a tag directly before a comma, and on a `|` block or a `\` that ends the
//! input. It is given a copy with a space before such commas and a last line end, which has the same
//! nodes. The exception is a tag like `!<a!!,b>`: the space breaks it, so it is always refused.

pub(super) struct Padded {
    pub text: String,
    /// The position in `text` of each added byte.
    added: Vec<usize>,
}

impl Padded {
    pub fn new(original: &str) -> Self {
        let mut padded =
            Self { text: String::with_capacity(original.len() + 1), added: Vec::new() };
        let mut copied = 0;
        for comma in commas_after_tags(original) {
            padded.text += &original[copied..comma];
            // A space would turn a colon inside text into the end of a key.
            if padded.text.ends_with(':') {
                padded.add('_');
            }
            padded.add(' ');
            copied = comma;
        }
        padded.text += &original[copied..];
        padded.add('\n');
        padded
    }

    /// Returns where a byte of the copy is in the original.
    pub fn original(&self, at: usize) -> usize {
        at - self.added.partition_point(|&added| added < at)
    }

    fn add(&mut self, padding: char) {
        self.added.push(self.text.len());
        self.text.push(padding);
    }
}

/// Returns true if a tag could start at this byte. Only a parser knows if it is inside text
/// instead.
pub(super) fn may_start_tag(text: &str, at: usize) -> bool {
    text.as_bytes()[at] == b'!' && !text[..at].ends_with(char::is_alphanumeric)
}

fn commas_after_tags(text: &str) -> impl Iterator<Item = usize> {
    // `!<…>` may have commas of its own, and ends only at its `>`.
    let mut in_short = false;
    let mut in_long = false;
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        match byte {
            b',' if std::mem::take(&mut in_short) || in_long && text[..at].ends_with('>') => {
                return Some(at);
            }
            b' ' | b'\t' | b'\r' | b'\n' => (in_short, in_long) = (false, false),
            b'!' if may_start_tag(text, at) => {
                if text[at..].starts_with("!<") {
                    in_long = true
                } else {
                    in_short = true
                }
            }
            _ => {}
        }
        None
    })
}
