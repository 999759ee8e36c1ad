//! The limits that keep a file from taking minutes or all the memory to parse.

use super::error::YamlError;

pub const MAX_BYTES: usize = 8 << 20;
pub(super) const MAX_DEPTH: usize = 32;
pub const TOO_DEEP: &str = "nesting is deeper than the limit of 32";

pub(super) fn too_deep(at: usize) -> YamlError {
    YamlError::new(at..at, TOO_DEEP, "no scenario or fixture needs more than 8 levels")
}

/// Refuses a text with too many `%TAG` lines. Both parsers compare each such line with all the
/// earlier ones, at a stage where the outline cannot stop them.
pub(super) fn excess_directive(text: &str) -> Option<YamlError> {
    // Few files have a `%`, and one character is much quicker to look for than a word.
    if !text.contains('%') {
        return None;
    }
    let starts_line = |at: usize| at == 0 || text[..at].ends_with(['\r', '\n']);
    let (at, word) = text.match_indices("%TAG").filter(|&(at, _)| starts_line(at)).nth(1000)?;
    let message = "there are more `%TAG` lines than the limit of 1000";
    Some(YamlError::new(at..at + word.len(), message, "no scenario or fixture needs any"))
}
