//! The errors that parsing can end in.

use std::ops::Range;

/// The reason that a text cannot be read, with the bytes that are at fault.
#[derive(Debug, Clone)]
pub struct YamlError {
    pub bytes: Range<usize>,
    pub message: String,
    pub help: Option<&'static str>,
    pub is_syntax: bool,
}

impl YamlError {
    pub(super) fn new(bytes: Range<usize>, message: impl Into<String>, help: &'static str) -> Self {
        Self { bytes, message: message.into(), help: Some(help), is_syntax: false }
    }

    pub(super) fn syntax(at: usize, message: &str) -> Self {
        Self {
            bytes: at..at,
            message: format!("not valid YAML: {message}"),
            help: None,
            is_syntax: true,
        }
    }
}

/// The reason that a text cannot be read as JSON.
pub struct JsonError {
    pub cause: serde_json::Error,
    /// This is true if the text was refused for its nesting, and not for its syntax.
    pub is_too_deep: bool,
}
