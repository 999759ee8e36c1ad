//! A YAML file's text, and positions in it.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::encoding::{Decoded, Encoding};
use super::yaml::{self, MAX_BYTES, Node, NodeId, Outline, YamlError};
use super::{Excerpt, Problem};

#[derive(Debug)]
pub struct Source {
    /// The path as the user would type it from the working directory.
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
    // These are built on demand: a run in which nothing is wrong needs no positions.
    outline: OnceLock<Result<Outline, YamlError>>,
    line_starts: OnceLock<Vec<usize>>,
    text_with_workarounds: OnceLock<Option<String>>,
}

impl Source {
    pub fn new(path: &Path, text: String) -> Self {
        Self {
            path: path.to_owned(),
            text,
            encoding: Encoding::PLAIN,
            outline: OnceLock::new(),
            line_starts: OnceLock::new(),
            text_with_workarounds: OnceLock::new(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        // This is enough room for most files, so reading needs no extra system calls to find their
        // size.
        let mut bytes = Vec::with_capacity(4096);
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::cannot("read", path, error))?;
        Self::from_bytes(path, bytes)
    }

    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.len() > MAX_BYTES {
            let problem = Problem::in_file(path, "the file is larger than the limit of 8 MB");
            return Err(problem.help("split it into several files"));
        }
        let Decoded { text, encoding, invalid_at } = Encoding::decode(&bytes);
        let source = Self { encoding, ..Self::new(path, text) };
        let nul = source.text.find('\0');
        let Some(at) = nul.or(invalid_at) else { return Ok(source) };
        let error = encoding.error(nul.is_some());
        // The rest of the line may not be fit to show.
        let excerpt = Self::new(path, source.text[..at].into()).excerpt(at..at);
        Err(Problem::in_file(path, error.message).at(excerpt).help(error.help))
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the documents that are not empty. There is at least one.
    pub fn documents(&self) -> Result<Vec<Node>, Vec<Problem>> {
        yaml::parse(self.parsed_text(), || self.outline()).map_err(|error| {
            // A stray character confuses the parser, which often fails on a later line. We report
            // the character instead.
            let errors =
                if error.is_syntax { yaml::stray_characters(&self.text) } else { Vec::new() };
            if errors.is_empty() {
                vec![self.yaml_problem(error)]
            } else {
                self.yaml_problems(errors)
            }
        })
    }

    fn parsed_text(&self) -> &str {
        self.text_with_workarounds
            .get_or_init(|| yaml::with_workarounds(&self.text))
            .as_ref()
            .unwrap_or(&self.text)
    }

    pub fn outline(&self) -> Result<&Outline, YamlError> {
        self.outline
            .get_or_init(|| Outline::scan(self.parsed_text()))
            .as_ref()
            .map_err(YamlError::clone)
    }

    pub fn locate(&self, node: NodeId) -> Option<Excerpt> {
        Some(self.excerpt(self.outline().ok()?.shown_at(node)?))
    }

    pub fn problem(&self, node: NodeId, message: impl Display) -> Problem {
        Problem::in_file(&self.path, message).at(self.locate(node))
    }

    pub fn yaml_problems(&self, errors: Vec<YamlError>) -> Vec<Problem> {
        errors.into_iter().map(|error| self.yaml_problem(error)).collect()
    }

    fn yaml_problem(&self, error: YamlError) -> Problem {
        let excerpt = self.excerpt(error.bytes);
        let has_two_colons = error.is_syntax
            && excerpt.text.matches(": ").count() > 1
            && !excerpt.text.contains('{');
        let help = error.help.map(str::to_owned).or_else(|| self.missing_colon(&excerpt));
        let help =
            help.or(has_two_colons.then(|| "if the text holds `: `, put it in quotes".into()));
        Problem { help, ..Problem::in_file(&self.path, error.message).at(excerpt) }
    }

    /// `- reset` is a whole step, so a key such as `expect:` cannot follow it unless it has a colon too.
    fn missing_colon(&self, excerpt: &Excerpt) -> Option<String> {
        let is_blank = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
        let earlier: Vec<_> = self.text.lines().take(excerpt.line - 1).collect();
        let above = earlier.into_iter().rfind(|line| !is_blank(line))?;
        let word = above.split(" #").next()?.trim().strip_prefix("- ")?.trim();
        let key = excerpt.text.trim().split_once(':')?.0;
        let is_word = |text: &str| !text.is_empty() && text.chars().all(char::is_alphabetic);
        (is_word(word) && is_word(key))
            .then(|| format!("write `- {word}:` with a colon, and line `{key}:` up under `{word}`"))
    }

    fn excerpt(&self, bytes: Range<usize>) -> Excerpt {
        let starts = self
            .line_starts
            .get_or_init(|| yaml::lines(&self.text).map(|(start, _)| start).collect());
        let line = starts.partition_point(|&start| start <= bytes.start).max(1);
        let start = starts.get(line - 1).copied().unwrap_or_default();
        let end = starts.get(line).copied().unwrap_or(self.text.len());
        let text = self.text[start..end].trim_end_matches(['\r', '\n']);
        Excerpt::new(line, text, bytes.start - start..bytes.end.max(bytes.start) - start)
    }
}
