//! Sorts the paths that were named into downloads and plain submissions, and reads them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{Entry, Stored, is_zip, zip_entries};
use super::learner::Learner;
use super::sites::{Download, METADATA, Upload, is_site_name, upload};
use super::submission::{Contents, OTHER_ARCHIVES, Submission};
use crate::files::{children, folder_of, is_litter, lone_folder, real_path};
use crate::format::{has_extension, tidy};
use crate::source::Problem;
use crate::wording::shown;

#[derive(Default)]
pub struct Intake {
    pub submissions: Vec<Submission>,
    /// There is a sentence here for each thing that was named or found, but is not graded.
    pub unplaced: Vec<String>,
    /// These are the paths that were named, with wildcards expanded.
    pub paths: Vec<PathBuf>,
}

impl Intake {
    pub fn read(arguments: &[PathBuf]) -> Result<Self, Problem> {
        if arguments.is_empty() {
            return Ok(Self::default());
        }
        let mut intake = Self { paths: expand(arguments)?, ..Self::default() };
        if let Some(causes) =
            intake.paths.iter().map(|path| why_empty(path)).collect::<Option<Vec<_>>>()
        {
            return Err(Problem::new(format!(
                "there is no submission to grade: {}",
                causes.join("; ")
            )));
        }
        let mut loose = BTreeMap::<_, Vec<_>>::new();
        let mut others = Vec::new();
        let mut seen = HashSet::new();
        for path in intake.paths.clone() {
            if !seen.insert(real_path(&path)) {
                intake.unplaced.push(format!(
                    "{} is a second path to a submission that is graded already",
                    shown(&path)
                ));
                continue;
            }
            let name = name_of(&path);
            let parent = folder_of(&path).to_owned();
            if is_site_name(&name, path.is_dir(), parent.join(METADATA).exists()) {
                loose
                    .entry(parent)
                    .or_default()
                    .push(Entry { path: name, stored: Stored::OnDisk(path) });
            } else if !is_litter(&name) && name != METADATA {
                others.push((download_in(&path), path));
            }
        }
        // Among plain submissions, one that looks like a download could pass itself off as other
        // learners' work, so it is read as a plain submission too.
        let place = |path: &Path| (folder_of(path).to_owned(), path.is_dir(), is_zip(path));
        let plain: HashSet<_> = others
            .iter()
            .filter(|(download, _)| download.is_none())
            .map(|(_, path)| place(path))
            .collect();
        for (download, path) in others {
            match download {
                Some(entries) if !plain.contains(&place(&path)) => intake.add_download(entries),
                _ => intake.add_plain(path),
            }
        }
        for (parent, mut entries) in loose {
            let metadata = parent.join(METADATA);
            if metadata.exists() {
                entries.push(Entry { path: METADATA.into(), stored: Stored::OnDisk(metadata) });
            }
            intake.add_download(entries);
        }
        if intake.submissions.is_empty() {
            return Err(Problem::new("there is no submission to grade").help(
                intake.unplaced.first().map_or("name folders, or a download", String::as_str),
            ));
        }
        let digests: Vec<_> = intake.submissions.par_iter().map(Submission::digest).collect();
        for (submission, files) in intake.submissions.iter_mut().zip(digests) {
            submission.files = files;
        }
        intake.keep_newest_attempts();
        Ok(intake)
    }

    fn add_plain(&mut self, path: PathBuf) {
        let whole = name_of(&path);
        let (name, contents) = if path.is_dir() {
            (whole, Contents::Folder(path.clone()))
        } else if is_zip(&path) || has_extension(&path, OTHER_ARCHIVES) {
            (
                whole.rsplit_once('.').map_or("", |(stem, _)| stem).trim_end_matches(".tar").into(),
                Contents::Files(vec![Entry { path: whole, stored: Stored::OnDisk(path.clone()) }]),
            )
        } else {
            self.unplaced.push(format!("{} is neither a folder nor a zip", shown(&path)));
            return;
        };
        let learner = Learner {
            ids: vec![name.to_lowercase()],
            name,
            path: Some(real_path(&path)),
            ..Learner::default()
        };
        self.submissions.push(Submission::new(learner, contents));
    }

    fn add_download(&mut self, entries: Vec<Entry>) {
        let download = Download::new(&entries);
        let mut by_id = BTreeMap::<String, Vec<(Learner, Entry)>>::new();
        let mut unplaced = BTreeSet::new();
        for entry in entries.into_iter().filter(|entry| entry.path != METADATA) {
            match upload(&entry, &download) {
                Ok(Upload { learner, path }) => {
                    let files = by_id.entry(learner.ids[0].clone()).or_default();
                    files.push((learner, Entry { path, ..entry }));
                }
                Err(why) => {
                    unplaced.insert(format!("{} {why}", entry.top()));
                }
            }
        }
        self.unplaced.extend(unplaced);
        let mut submissions = Vec::new();
        for mut files in by_id.into_values() {
            files.sort_by_key(|(learner, _)| learner.attempt);
            let Some((newest, _)) = files.last().cloned() else { continue };
            // One folder may hold two downloads. A file that was on time is no part of a late attempt.
            files.retain(|(learner, _)| learner.is_late == newest.is_late);
            let files = files.into_iter().map(|(_, entry)| entry).collect();
            submissions.push(Submission::new(newest, Contents::Files(files)));
        }
        submissions.sort_by_cached_key(|submission| submission.learner.name.to_lowercase());
        self.submissions.extend(submissions);
    }

    /// A learner may be in several downloads. If the site cannot tell which attempt is newer, the
    /// download that was named last counts.
    fn keep_newest_attempts(&mut self) {
        let mut places = HashMap::new();
        let mut kept: Vec<Submission> = Vec::new();
        for new in std::mem::take(&mut self.submissions) {
            let place = match new.learner.path {
                Some(_) => kept.len(),
                None => *places.entry(new.learner.key()).or_insert(kept.len()),
            };
            let Some(old) = kept.get_mut(place) else {
                kept.push(new);
                continue;
            };
            if new.learner.is_older_than(&old.learner) {
                continue;
            }
            if !old.learner.is_older_than(&new.learner) && old.files != new.files {
                self.unplaced.push(format!(
                    "{} is in two downloads, and the one that was named last counts",
                    new.learner.name
                ));
            }
            *old = new;
        }
        self.submissions = kept;
    }
}

/// Says why a folder or a zip holds nothing at all, if it does not.
fn why_empty(path: &Path) -> Option<String> {
    let why = if path.is_dir() {
        children(path)
            .iter()
            .all(|(name, _)| name.starts_with('.'))
            .then(|| "is an empty folder".into())
    } else if is_zip(path) {
        match zip_entries(path) {
            Ok(entries) => entries.is_empty().then(|| "is an empty zip".into()),
            Err(error) => Some(format!("is not a whole zip ({error}), so download it again")),
        }
    } else {
        None
    };
    why.map(|why| format!("{} {why}", shown(path)))
}

/// Expands wildcards, because a Windows shell leaves `submissions/*` as it is. A path that does not
/// exist is an error, because it is probably a typo.
fn expand(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut paths = Vec::new();
    for argument in arguments {
        let Err(error) = argument.symlink_metadata() else {
            paths.push(argument.clone());
            continue;
        };
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
        let matches: Vec<_> = glob::glob_with(&argument.to_string_lossy(), options)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        if matches.is_empty() {
            return Err(Problem::cannot("open", argument, error));
        }
        paths.extend(matches);
    }
    let mut named = HashSet::new();
    paths.retain(|path| named.insert(tidy(path)));
    paths.sort_by_key(|path| path.is_symlink());
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    let whole = tidy(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the entries of a folder or zip if it is a download. It is one if most of what it holds,
/// or of what its only folder holds, is named as a course site names things.
fn download_in(path: &Path) -> Option<Vec<Entry>> {
    if path.is_dir() {
        let entries = folder_entries(path);
        if is_download(&entries) {
            return Some(entries);
        }
        let inside = folder_entries(&lone_folder(path)?);
        return is_download(&inside).then_some(inside);
    }
    if !is_zip(path) {
        return None;
    }
    // A zip that cannot be read counts as a plain submission, and unpacking it reports the error.
    let Ok(entries) = zip_entries(path) else { return None };
    if is_download(&entries) {
        return Some(entries);
    }
    let wrapper = format!("{}/", entries.first()?.top());
    let mut inside = Vec::new();
    for entry in entries {
        inside.push(Entry { path: entry.path.strip_prefix(&wrapper)?.into(), ..entry });
    }
    is_download(&inside).then_some(inside)
}

fn folder_entries(folder: &Path) -> Vec<Entry> {
    children(folder)
        .into_iter()
        .map(|(path, child)| Entry { path, stored: Stored::OnDisk(child) })
        .collect()
}

fn is_download(entries: &[Entry]) -> bool {
    let has_metadata = entries.iter().any(|entry| entry.path == METADATA);
    let tops: BTreeSet<_> = entries
        .iter()
        .filter(|entry| entry.path != METADATA)
        .map(|entry| (entry.top(), entry.is_in_a_folder()))
        .collect();
    let site_names =
        tops.iter().filter(|(name, is_folder)| is_site_name(name, *is_folder, has_metadata));
    2 * site_names.count() > tops.len()
}
