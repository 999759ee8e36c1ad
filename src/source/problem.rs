//! A [`Problem`] says what is wrong with an input, and where.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Problem {
    pub path: Option<PathBuf>,
    pub excerpt: Option<Box<Excerpt>>,
    pub message: String,
    pub help: Option<String>,
}

/// A position in a file, with its line.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The line's text, which is empty if the line is too long to show.
    pub text: String,
    /// The bytes of `text` to point at.
    pub highlight: Range<usize>,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self { path: None, excerpt: None, message: message.to_string(), help: None }
    }

    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new(message) }
    }

    pub fn cannot(verb: &str, path: &Path, error: impl Display) -> Self {
        Self::new(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub fn at(self, excerpt: impl Into<Option<Excerpt>>) -> Self {
        Self { excerpt: excerpt.into().map(Box::new), ..self }
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }
}

impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl Excerpt {
    const LONGEST_SHOWN: usize = 1000;

    /// Points at these bytes of a line, as far as it has them.
    pub fn new(line: usize, text: &str, bytes: Range<usize>) -> Self {
        let highlight = text.floor_char_boundary(bytes.start)..text.floor_char_boundary(bytes.end);
        let column = text[..highlight.start].chars().count() + 1;
        if text.len() > Self::LONGEST_SHOWN {
            return Self { line, column, text: String::new(), highlight: 0..0 };
        }
        Self { line, column, text: text.to_owned(), highlight }
    }
}

/// Returns help for a word that is not valid. It suggests the nearest valid word, or lists the
/// valid words if none is near.
pub fn nearest_word<'a>(word: &str, valid: impl Iterator<Item = &'a str> + Clone) -> String {
    let word: String = word.trim().to_lowercase().chars().take(64).collect();
    let likeness =
        |valid: &str| strsim::normalized_damerau_levenshtein(&word, &valid.to_lowercase());
    let nearest = valid.clone().min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    match nearest {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("expected one of: {}", valid.take(30).collect::<Vec<_>>().join(", ")),
        None => "there is none to choose from".into(),
    }
}
