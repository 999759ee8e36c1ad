//! Finds characters that get into files by accident, and that a parser's own message would not
//! name.

use super::error::YamlError;
use super::lines::lines;

const INVISIBLE: [char; 7] =
    ['\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}'];

/// Finds a character that YAML forbids, or that is a line break in only one of YAML 1.1 and 1.2.
pub(super) fn forbidden_character(text: &str) -> Option<YamlError> {
    let is_forbidden = |character: char| match character {
        '\t' | '\n' | '\r' => false,
        '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    };
    // Most files are printable ASCII, which this pass settles many bytes at a time.
    if text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\r')) {
        return None;
    }
    let (at, character) = text.char_indices().find(|&(_, character)| is_forbidden(character))?;
    let kind =
        if character == '\u{feff}' { "a stray byte-order mark" } else { "a control character" };
    let message = format!("{kind}, U+{:04X}, is not allowed here", u32::from(character));
    Some(YamlError::new(
        at..at + character.len_utf8(),
        message,
        "delete it, or escape it inside double quotes",
    ))
}

/// Returns the likely reasons that a file could not be read. These characters are harmless inside
/// text, so a file that can be read is never searched for them.
pub fn stray_characters(text: &str) -> Vec<YamlError> {
    lines(text).filter_map(|(start, line)| stray_character(start, line)).take(20).collect()
}

fn stray_character(start: usize, line: &str) -> Option<YamlError> {
    let error = |at: usize, length: usize, message: &str, help| {
        Some(YamlError::new(start + at..start + at + length, message, help))
    };
    let content = line.trim_start();
    if content.is_empty() || content.starts_with('#') {
        return None;
    }
    if line.starts_with("```") || line.starts_with("~~~") {
        return error(
            0,
            line.len(),
            "a Markdown code fence was pasted with the YAML",
            "delete this line",
        );
    }
    if let Some(at) = line[..line.len() - content.len()].find('\t') {
        return error(at, 1, "this line is indented with a tab", "YAML indents with spaces only");
    }
    if let Some(dash) =
        ["– ", "— ", "− ", "• ", "‐ ", "‑ "].iter().find(|dash| content.starts_with(**dash))
    {
        return error(
            line.len() - content.len(),
            dash.len() - 1,
            "this is a typographic dash or bullet, which starts no list item",
            "replace it with a plain -",
        );
    }
    let is_among_ascii = |at: usize, mark: &str| {
        line[..at].chars().next_back().is_none_or(|it| it.is_ascii())
            || line[at + mark.len()..].chars().next().is_none_or(|it| it.is_ascii())
    };
    if let Some((at, mark)) =
        line.match_indices(INVISIBLE).take(100).find(|&(at, mark)| is_among_ascii(at, mark))
    {
        return error(
            at,
            mark.len(),
            "there is an invisible character here, such as a zero-width space",
            "delete it, or type the word again",
        );
    }
    let (key, value) = content.trim_start_matches(['-', ' ']).split_once(": ").unwrap_or_default();
    let is_prose =
        ["name", "about", "note", "manual"].iter().any(|own| own.eq_ignore_ascii_case(key));
    let words = value.split(" #").next().unwrap_or_default().trim_end();
    let is_quoted_or_bracketed = words.trim_start().starts_with(['"', '\'', '{', '[']);
    if is_prose
        && !is_quoted_or_bracketed
        && let Some(colon) = words.find(": ").or(words.strip_suffix(':').map(str::len))
    {
        return error(
            line.len() - value.len() + colon,
            1,
            "a colon inside text that has no quotes starts another key",
            "put the whole text in plain double quotes",
        );
    }
    let opens_a_value = |at: usize| {
        !is_prose
            && line[..at].trim_end().ends_with([':', '-', '[', '{', ','])
            && line[..at].matches('"').count().is_multiple_of(2)
    };
    if let Some((at, quote)) =
        line.match_indices(['“', '”', '„', '‘', '’']).take(100).find(|&(at, _)| opens_a_value(at))
    {
        return error(
            at,
            quote.len(),
            "this is a curly quote, which YAML reads as text",
            "replace each with a plain \" or '",
        );
    }
    let is_structural = |at: usize, space: &str| {
        line[..at].trim().is_empty()
            || line[..at].ends_with([':', '-'])
            || line[at + space.len()..].starts_with(':')
    };
    let mut spaces = line.match_indices(['\u{a0}', '\u{202f}', '\u{2007}']).take(100);
    let (at, space) = spaces.find(|&(at, space)| is_structural(at, space))?;
    error(
        at,
        space.len(),
        "this is a no-break space, which YAML reads as text",
        "replace it with a plain space",
    )
}
