//! Works around two things that YAML 1.2 allows and libyaml refuses: a colon directly before `,` or
//! a closing bracket, and a character written as a JSON surrogate pair. The parsers get a copy in
//! which each is rewritten at the same length, so every position is still right in the file itself.

use std::borrow::Cow;

use super::events::each_event;
use super::limits::excess_directive;
use super::outline::depth_guard;
use super::stray_characters::forbidden_character;

/// Only a parser knows that such a colon is not inside text, so each costs a scan.
const MOST_BYTES_SCANNED: usize = 64 << 20;
const PAIR_LENGTH: usize = r"\uD83D\uDE00".len();
/// The character is eight bytes shorter than its pair, and this makes up for them. Unicode keeps U+FDD0
/// for a program's own use, so no text has it.
const FILLER_ESCAPED: &str = r"\uFDD0\0";
const FILLER: &str = "\u{FDD0}\0";

/// Returns the copy for the parsers, or `None` if the text needs no workaround.
pub fn with_workarounds(text: &str) -> Option<String> {
    let is_suspect = |pair: &[u8]| matches!(pair, [b':', b',' | b'}' | b']'] | br"\u");
    let mut pairs = memchr::memchr2_iter(b':', b'\\', text.as_bytes())
        .filter_map(|at| text.as_bytes().get(at..at + 2));
    if !pairs.any(is_suspect)
        || forbidden_character(text).or_else(|| excess_directive(text)).is_some()
    {
        return None;
    }
    let mut text = Cow::from(text);
    for _ in 0..MOST_BYTES_SCANNED / text.len() {
        // The scan is cut short where the outline would refuse the nesting, since that is slow.
        let Err(error) = each_event(&text, depth_guard()) else { break };
        if !error.is_syntax {
            break;
        }
        let at = error.bytes.start;
        let is_at_colon =
            text.as_bytes().get(at..at + 2).is_some_and(|pair| pair[0] == b':' && is_suspect(pair));
        let (start, respelt) = if is_at_colon {
            // A key with no colon has no value either.
            (at, " ".into())
        } else if let Some(start) = at.checked_sub(2)
            && let Some(character) = text.get(start..).and_then(surrogate_pair)
        {
            (start, format!("{character}{FILLER_ESCAPED}"))
        } else {
            break;
        };
        text.to_mut().replace_range(start..start + respelt.len(), &respelt);
    }
    if let Cow::Owned(text) = text { Some(text) } else { None }
}

fn surrogate_pair(text: &str) -> Option<char> {
    let pair: String = serde_json::from_str(&format!("\"{}\"", text.get(..PAIR_LENGTH)?)).ok()?;
    pair.parse().ok().filter(|character: &char| character.len_utf16() == 2)
}

pub(super) fn without_filler(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(FILLER, "").into() }
}
