//! Keeps users' text as text, wherever it is shown.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

/// Returns true for control codes, characters that reorder the text around them, and characters
/// that XML forbids.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn spell_out(text: &str, keep: impl Fn(char) -> bool) -> Cow<'_, str> {
    let is_unsafe = |character| is_unprintable(character) && !keep(character);
    // Most text is printable ASCII, which this pass settles many bytes at a time.
    let is_printable_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_printable_ascii || !text.contains(is_unsafe) {
        return text.into();
    }
    let spelt = |character: char| {
        if is_unsafe(character) { character.escape_default().to_string() } else { character.into() }
    };
    text.chars().map(spelt).collect::<String>().into()
}

/// Writes line breaks and control codes as escapes, such as `\n` and `\u{1b}`.
pub fn one_line(text: &str) -> Cow<'_, str> {
    spell_out(text, |_| false)
}

/// Returns a path as one line of text that is safe to print.
pub fn shown(path: &std::path::Path) -> String {
    one_line(&path.to_string_lossy()).into_owned()
}

/// Works like [`one_line`], but keeps line feeds and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, |character| matches!(character, '\n' | '\t'))
}

/// Escapes the text so that Markdown shows it exactly, even in a table cell.
pub fn markdown(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(Markdown(f), "{text}"))
}

/// Works like [`markdown`], without the cost of formatting.
pub fn push_markdown(out: &mut String, text: &str) {
    _ = Markdown(out).write_str(text);
}

struct Markdown<W>(W);

impl<W: Write> Write for Markdown<W> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        // Most text is plain words and numbers, which need no closer look.
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'(' | b',' | b')');
        if text.bytes().all(is_plain) {
            return self.0.write_str(text);
        }
        let is_markup = |character| {
            matches!(character, '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$')
        };
        let is_special = |character| {
            is_markup(character)
                || matches!(character, '<' | '>' | '&')
                || is_unprintable(character)
        };
        while let Some((at, character)) =
            text.char_indices().find(|&(_, character)| is_special(character))
        {
            self.0.write_str(&text[..at])?;
            match character {
                '<' => self.0.write_str("&lt;")?,
                '>' => self.0.write_str("&gt;")?,
                '&' => self.0.write_str("&amp;")?,
                '\n' | '\r' | '\t' => self.0.write_char(' ')?,
                _ if is_markup(character) => write!(self.0, "\\{character}")?,
                _ => write!(self.0, "{}", character.escape_default())?,
            }
            text = &text[at + character.len_utf8()..];
        }
        self.0.write_str(text)
    }
}

/// Escapes the text so that a page shows it exactly, between two tags.
pub fn html(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Some
/// also split at semicolons, whatever the file uses.
pub fn spreadsheet_text(text: &str) -> String {
    let escape_formula = |part: &str| {
        if part.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    one_line(text).split(';').map(escape_formula).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_has_no_markup_left() {
        let escaped = markdown("a|b `c` <i>&\n[d](e) \x1b[31m").to_string();
        assert_eq!(escaped, r"a\|b \`c\` &lt;i&gt;&amp; \[d\](e) \u{1b}\[31m");
    }

    #[test]
    fn a_terminal_gets_no_control_codes() {
        assert_eq!(one_line("a\n\x1b[2J\u{202e}б"), r"a\n\u{1b}[2J\u{202e}б");
        assert_eq!(printable("a\n\rb"), "a\n\\rb");
    }
}
