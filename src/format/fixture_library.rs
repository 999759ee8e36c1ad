//! Finds the fixture that a scenario or a command names, and reads each one once.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;

use super::course::has_extension;
use super::fixture::is_fixture;
use super::fixture::{Placing, read_setup};
use super::scenario_files::is_leftover;
use crate::files::children;
use crate::game::Fixture;
use crate::scenario::{FixtureFile, Origin};
use crate::source::yaml::{Content, Node};
use crate::source::{Problem, Reader, Source, nearest_word};

/// A fixture that is written inside a scenario has this name, unless it gives its own.
pub const INLINE_NAME: &str = "inline";

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../fixtures/", $name, ".yaml")))),*]
    };
}

/// The fixtures inside the binary, by name.
pub const SHIPPED: [(&str, &str); 10] = shipped!(
    "fleet-6x6",
    "fleet-10x10",
    "patrol-5x5",
    "duel-10x10",
    "rounds-10x10",
    "duel-placed-10x10",
    "rounds-placed-10x10",
    "apart-10x10",
    "budget-5x5",
    "again-10x10"
);

const EXTENSIONS: &[&str] = &["yaml", "yml", "json"];

fn read_fixture(
    origin: Origin,
    source: Source,
    placing: Placing,
) -> Result<FixtureFile, Vec<Problem>> {
    let mut reader = Reader::default();
    let setup = match &source.documents()?[..] {
        [_, second, ..] => reader.fail(second.id, "a fixture file holds one fixture"),
        documents => documents
            .first()
            .and_then(|node| read_setup(&mut reader, node, &source.stem(), placing)),
    };
    match setup {
        Some(setup) => Ok(FixtureFile::new(origin, Arc::new(source), setup)),
        None => Err(reader.into_problems(&source)),
    }
}

#[derive(Debug, Clone)]
enum NoFixture {
    /// The name or path is wrong. Only the caller knows where it was written.
    NotFound(Problem),
    Unreadable(Vec<Problem>),
}

type Found = Result<Arc<FixtureFile>, NoFixture>;

#[derive(Default)]
pub struct FixtureLibrary {
    placing: Placing,
    by_reference: Mutex<HashMap<(PathBuf, String), Found>>,
    by_origin: Mutex<HashMap<Origin, Found>>,
}

impl FixtureLibrary {
    pub fn new(placing: Placing) -> Self {
        Self { placing, ..Self::default() }
    }

    /// Reads the value of a `fixture` key, which is a mapping, a path or a name. Problems in
    /// another file are added to `elsewhere`.
    pub fn read(
        &self,
        reader: &mut Reader,
        node: &Node,
        source: &Arc<Source>,
        elsewhere: &mut Vec<Problem>,
    ) -> Option<Arc<FixtureFile>> {
        if let Content::Map(_) = node.content {
            let setup = read_setup(reader, node, INLINE_NAME, self.placing)?;
            return Some(Arc::new(FixtureFile::new(Origin::Inline, source.clone(), setup)));
        }
        let reference = reader.name(node, "`fixture`")?;
        match self.find(source.path.parent().unwrap_or(Path::new("")), reference) {
            Ok(fixture) => return Some(fixture),
            Err(NoFixture::NotFound(problem)) => {
                reader.note(node.id, problem.message, || problem.help)
            }
            Err(NoFixture::Unreadable(problems)) => elsewhere.extend(problems),
        }
        None
    }

    /// `reference` is a path from `folder`, or a name.
    fn find(&self, folder: &Path, reference: &str) -> Found {
        let mut by_reference = self.by_reference.lock().unwrap_or_else(PoisonError::into_inner);
        let found = by_reference.entry((folder.to_owned(), reference.to_owned()));
        found.or_insert_with(|| self.search(folder, reference)).clone()
    }

    fn search(&self, folder: &Path, reference: &str) -> Found {
        if has_extension(Path::new(reference), EXTENSIONS) {
            // A path typed on Windows names the same file everywhere.
            return self.file(&folder.join(reference.replace('\\', "/")));
        }
        let files = nearest_fixture_files(folder);
        let mut named: Vec<_> =
            files.iter().filter(|path| is_called(&stem(path), reference)).collect();
        if named.iter().any(|path| stem(path) == reference) {
            named.retain(|path| stem(path) == reference);
        }
        match (&named[..], SHIPPED.iter().find(|(name, _)| is_called(name, reference))) {
            ([], _) if let Some(path) = misplaced(folder, reference) => {
                let problem = Problem::new(format!(
                    "{} seems to be the fixture `{reference}`, but fleetcheck does not look for names there",
                    path.display()
                ));
                Err(NoFixture::NotFound(
                    problem.help(format_args!(
                        "save it as fixtures/{reference}.yaml, or give its path"
                    )),
                ))
            }
            ([path], _) => self.file(path),
            ([first, second, ..], _) => {
                let message =
                    format!("`{reference}` could be {} or {}", first.display(), second.display());
                Err(NoFixture::NotFound(Problem::new(message).help("keep one of them")))
            }
            ([], Some(&(name, text))) => self
                .once(Origin::Shipped(name), || Ok(Source::new(Path::new(name), text.to_owned()))),
            ([], None) => {
                let names = names_of(&files);
                let help = nearest_word(reference, names.iter().map(String::as_str));
                Err(NoFixture::NotFound(
                    Problem::new(format!("unknown fixture `{reference}`")).help(help),
                ))
            }
        }
    }

    fn file(&self, path: &Path) -> Found {
        let missing = |error| NoFixture::NotFound(Problem::cannot("read the fixture", path, error));
        self.once(Origin::File(path.canonicalize().map_err(missing)?), || Source::read(path))
    }

    fn once(&self, origin: Origin, source: impl FnOnce() -> Result<Source, Problem>) -> Found {
        let mut by_origin = self.by_origin.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || read_fixture(origin.clone(), source()?, self.placing).map(Arc::new);
        by_origin
            .entry(origin.clone())
            .or_insert_with(|| read().map_err(NoFixture::Unreadable))
            .clone()
    }
}

/// Some file systems ignore case, so names ignore it on every system.
fn is_called(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.to_lowercase()
}

/// Looks for a fixture of this name that the usual search misses: one with another extension, in a
/// subfolder of `fixtures/`, or beside the file that asks for it.
fn misplaced(folder: &Path, name: &str) -> Option<PathBuf> {
    let below = nearest_fixture_folder(folder)
        .into_iter()
        .flat_map(|nearest| WalkDir::new(nearest).sort_by_file_name())
        .flatten();
    let beside = EXTENSIONS.iter().map(|ending| folder.join(format!("{name}.{ending}")));
    below.map(|entry| entry.into_path()).chain(beside).find(|path| {
        let own = path.file_name().unwrap_or_default();
        let is_named = own
            .to_string_lossy()
            .to_lowercase()
            .strip_prefix(&name.to_lowercase())
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let documents = || Source::read(path).ok()?.documents().ok();
        is_named
            && !is_leftover(own)
            && documents().is_some_and(|documents| documents.iter().all(is_fixture))
    })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn names_of(files: &[PathBuf]) -> BTreeSet<String> {
    files.iter().map(|path| stem(path)).chain(SHIPPED.map(|(name, _)| name.into())).collect()
}

/// Returns every name that leads to a fixture from the working directory.
pub fn fixture_names() -> BTreeSet<String> {
    names_of(&nearest_fixture_files(Path::new("")))
}

/// Returns the nearest `fixtures/` at or above a folder, as a path from the working directory.
fn nearest_fixture_folder(folder: &Path) -> Option<PathBuf> {
    let here = Path::new(".").canonicalize().ok()?;
    let folder = here.join(folder).canonicalize().ok()?;
    let spellings = folder
        .ancestors()
        .flat_map(|above| ["fixtures", "Fixtures", "FIXTURES"].map(|name| above.join(name)));
    let nearest = spellings.into_iter().find(|folder| folder.is_dir())?;
    Some(
        pathdiff::diff_paths(&nearest, &here)
            .filter(|path| path != Path::new(""))
            .unwrap_or(nearest),
    )
}

fn nearest_fixture_files(folder: &Path) -> Vec<PathBuf> {
    let files = nearest_fixture_folder(folder).into_iter().flat_map(|nearest| children(&nearest));
    files
        .filter(|(name, path)| has_extension(path, EXTENSIONS) && !is_leftover(name.as_ref()))
        .map(|(_, path)| path)
        .collect()
}

/// Finds the fixture that a command line names. The fixture must be valid.
pub fn find_fixture(reference: &str) -> Result<Arc<Fixture>, Vec<Problem>> {
    find_fixture_file(reference)?.valid().cloned()
}

pub fn find_fixture_file(reference: &str) -> Result<Arc<FixtureFile>, Vec<Problem>> {
    find_here(reference, Placing::Required)
}

/// Works like [`find_fixture`] for a command that places the ships itself, so the fixture need not
/// place them.
pub fn find_fixture_to_lay(reference: &str) -> Result<Arc<Fixture>, Vec<Problem>> {
    find_here(reference, Placing::Optional)?.valid().cloned()
}

/// Returns whether the fixture's name would lead a scenario in this folder to just that fixture.
pub fn is_known_in(folder: &Path, fixture: &Fixture) -> bool {
    let existing = folder.ancestors().find(|above| above.is_dir()).unwrap_or(Path::new(""));
    let found = FixtureLibrary::new(Placing::Required).find(existing, fixture.name());
    found.is_ok_and(|file| file.validated.as_ref().is_ok_and(|own| own.setup() == fixture.setup()))
}

fn find_here(reference: &str, placing: Placing) -> Result<Arc<FixtureFile>, Vec<Problem>> {
    FixtureLibrary::new(placing).find(Path::new(""), reference).map_err(|missing| match missing {
        NoFixture::NotFound(problem) => problem.into(),
        NoFixture::Unreadable(problems) => problems,
    })
}
