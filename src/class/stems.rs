//! Decides which saved grade is a submission's own. A stem is the file name of a learner's record and feedback.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::intake::{Learner, Submission};
use super::saved_grade::SavedGrade;
use crate::files::{FileNames, real_path};

/// Gives each submission the stem of its earlier grade, or else one that no other has. Returns a warning
/// for each folder that gets a new row although a saved grade has its name.
///
/// A site's id names one learner. A folder's name does not, since two sections may each have a `sam`.
/// So a folder is the same learner's only if it lies where the graded one did, or if that one is gone
/// and this one was surely moved from there.
pub fn assign_stems(
    submissions: &mut [Submission],
    saved: &[SavedGrade],
    out: &Path,
) -> Vec<String> {
    let mut by_key = HashMap::<_, Vec<_>>::new();
    for grade in saved {
        by_key.entry(grade.learner.key()).or_default().push(grade);
    }
    for Submission { learner, .. } in submissions.iter_mut() {
        learner.place =
            learner.path.as_ref().and_then(|path| pathdiff::diff_paths(path, real_path(out)));
    }
    let tests: [fn(&Submission, &SavedGrade) -> bool; 3] = [
        |new, old| new.learner.path == old.learner.path,
        |new, old| is_gone(old) && is_in_the_same_place(&new.learner, &old.learner),
        |new, old| is_gone(old) && new.files.is_some() && new.files == old.files,
    ];
    let mut taken = HashSet::new();
    for is_same in tests {
        for submission in submissions.iter_mut().filter(|it| it.learner.stem.is_empty()) {
            let mut earlier = by_key.get(&submission.learner.key()).into_iter().flatten();
            if let Some(old) =
                earlier.find(|old| !taken.contains(&old.learner.stem) && is_same(submission, old))
            {
                submission.learner.stem.clone_from(&old.learner.stem);
                taken.insert(&old.learner.stem);
            }
        }
    }
    let stems: Vec<_> = saved.iter().map(|grade| grade.learner.stem.as_str()).collect();
    let mut names = FileNames::reserving(&stems);
    let mut warnings = Vec::new();
    for Submission { learner, .. } in submissions.iter_mut().filter(|it| it.learner.stem.is_empty())
    {
        learner.stem = names.claim(&learner.name);
        if let Some([old, ..]) = by_key.get(&learner.key()).map(Vec::as_slice) {
            warnings.push(format!(
                "{} was graded from another folder before, so this one has a new row, {}. If both are one learner's, delete records/{}.json.",
                learner.name, learner.stem, old.learner.stem
            ));
        }
    }
    warnings
}

fn is_gone(grade: &SavedGrade) -> bool {
    grade.learner.path.as_ref().is_some_and(|path| !path.exists())
}

/// A course may be moved as a whole. Format 2 saved no place, so there the folder above must have one name.
fn is_in_the_same_place(new: &Learner, old: &Learner) -> bool {
    let above = |learner: &Learner| Some(learner.path.as_ref()?.parent()?.file_name()?.to_owned());
    if old.place.is_some() { new.place == old.place } else { above(new) == above(old) }
}

/// Finds the learner with this stem, or else the only one with this name.
pub fn stem_named(name: &str, learners: &[&Learner]) -> Option<String> {
    let name = name.to_lowercase();
    let is_it = |text: &str| text.to_lowercase() == name;
    if let Some(learner) = learners.iter().find(|learner| is_it(&learner.stem)) {
        return Some(learner.stem.clone());
    }
    let mut named = learners.iter().filter(|learner| {
        is_it(&learner.name) || learner.name.rsplit_once(" (").is_some_and(|(name, _)| is_it(name))
    });
    let first = named.next()?;
    named.all(|other| other.stem == first.stem).then(|| first.stem.clone())
}
