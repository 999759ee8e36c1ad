//! Parses YAML with serde_yaml, and guards against its weaknesses.
//!
//! Alone, serde_yaml takes minutes on deep nesting, runs out of memory on aliases, misreads a
//! redefined anchor, forgets how a number was spelt and gives no positions. An [`Outline`] from a
//! second, streaming parser makes up for each. It costs a second pass, so plain files skip it.
//! Both parsers are ports of libyaml, so skipping it does not change what is accepted.

#[cfg(test)]
mod agreement;
mod builder;
mod error;
mod events;
mod limits;
mod lines;
mod node;
mod outline;
mod padding;
mod stray_characters;
mod workarounds;

use serde::de::DeserializeSeed;

pub use error::{JsonError, YamlError};
pub use events::Style;
pub use limits::{MAX_BYTES, TOO_DEEP};
pub use lines::lines;
pub use node::{Content, Node, NodeId};
pub use outline::Outline;
pub use stray_characters::stray_characters;
pub use workarounds::with_workarounds;

use builder::Builder;
use limits::{excess_directive, too_deep};

pub fn parse<'a>(
    text: &'a str,
    outline: impl FnOnce() -> Result<&'a Outline, YamlError>,
) -> Result<Vec<Node>, YamlError> {
    if let Some(error) =
        stray_characters::forbidden_character(text).or_else(|| excess_directive(text))
    {
        return Err(error);
    }
    if !is_plain(text) {
        return build(text, Some(outline()?));
    }
    // The quick way cannot read an unusual key, so only the general way may refuse a text.
    build_with(Builder::with_text_keys(), text).or_else(|_| build(text, None))
}

/// Reads one JSON value into the same kind of tree as YAML.
pub fn parse_json(text: &str) -> Result<Node, JsonError> {
    let mut builder = Builder::new(None);
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let node = (&mut builder).deserialize(&mut deserializer);
    let node = node.map_err(|cause| JsonError { cause, is_too_deep: builder.is_too_deep })?;
    deserializer.end().map_err(|cause| JsonError { cause, is_too_deep: false })?;
    Ok(node)
}

fn build(text: &str, outline: Option<&Outline>) -> Result<Vec<Node>, YamlError> {
    build_with(Builder::new(outline.map(|outline| (outline, text))), text)
}

fn build_with(mut builder: Builder<'_>, text: &str) -> Result<Vec<Node>, YamlError> {
    let mut documents = Vec::new();
    // The iterator repeats a syntax error forever, so the first one ends the loop.
    for document in serde_yaml::Deserializer::from_str(text) {
        let node = (&mut builder)
            .deserialize(document)
            .map_err(|error| from_serde(&error, builder.is_too_deep))?;
        if !node.is_null() {
            documents.push(node);
        }
    }
    if documents.is_empty() {
        return Err(YamlError::new(
            0..0,
            "the file is empty",
            "write something in it, or delete it",
        ));
    }
    Ok(documents)
}

/// Returns true if serde_yaml is quick and exact on this text without an outline.
fn is_plain(text: &str) -> bool {
    text.len() < 32 << 10
        && !text.contains('*')
        // A tag can respell a number, as in `!!float 1`.
        && !text.match_indices('!').any(|(at, _)| padding::may_start_tag(text, at))
        && memchr::memchr2_iter(b'[', b'{', text.as_bytes()).count() <= 1000
        && !has_respelt_word(text.as_bytes())
}

fn has_respelt_word(text: &[u8]) -> bool {
    let is_word_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    for (at, byte) in text.iter().enumerate() {
        // Few words start with one of these bytes, and looking only at those words is much faster.
        if matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'T' | b'F')
            && !text[..at].last().is_some_and(is_word_part)
            && text[at..].split(|byte| !is_word_part(byte)).next().is_some_and(is_respelt)
        {
            return true;
        }
    }
    false
}

/// Returns true if serde_yaml might turn this word into a number or a boolean that prints
/// differently.
fn is_respelt(word: &[u8]) -> bool {
    match word {
        [b'0'..=b'9', ..] => word.len() > 18 || !word.iter().all(u8::is_ascii_digit),
        [b'-', b'1'..=b'9', ..] => is_respelt(&word[1..]),
        [b'+' | b'.', _, ..] | [b'-', b'0' | b'.', ..] => true,
        _ => matches!(word, b"True" | b"TRUE" | b"False" | b"FALSE"),
    }
}

fn from_serde(error: &serde_yaml::Error, is_too_deep: bool) -> YamlError {
    let message = error.to_string();
    let Some(location) = error.location() else { return YamlError::syntax(0, &message) };
    if is_too_deep {
        return too_deep(location.index());
    }
    let position = format!(" at line {} column {}", location.line(), location.column());
    YamlError::syntax(location.index(), &message.replace(&position, ""))
}
