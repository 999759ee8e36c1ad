//! Brings the folder's records up to date before anything is played, and decides what must be played.

use std::collections::HashMap;

use super::args::Args;
use super::folder::{Adjusted, EXPORT};
use super::method::Method;
use super::roster::Roster;
use super::save::migrate;
use crate::class::{SavedGrade, Weights, write_record};
use crate::files::{hash, write_whole};
use crate::source::Problem;
use crate::wording::shown;

/// Both maps have a learner's stem as their key.
#[derive(Default)]
pub struct Records {
    pub saved: HashMap<String, SavedGrade>,
    /// These results of this run need review, so the learner's saved record of the same files stays.
    pub not_saved: HashMap<String, SavedGrade>,
}

pub struct Plan {
    pub records: Records,
    /// The submissions at these places in the intake must be played.
    pub to_play: Vec<usize>,
    /// This many submissions are just as they were when they were graded.
    pub reused: usize,
}

pub fn plan(args: &Args, roster: &mut Roster, method: &Method<'_>) -> Result<Plan, Problem> {
    let mut plan = Plan { records: Records::default(), to_play: Vec::new(), reused: 0 };
    let saved = &mut plan.records.saved;
    for mut record in std::mem::take(&mut roster.saved) {
        if record.format < SavedGrade::FORMAT {
            let version = method.version_for(&record.learner.stem);
            let version = method.has_the_lines_of(&record).then_some(version);
            migrate(&roster.out, &mut record, version)?;
        }
        saved.insert(record.learner.stem.clone(), record);
    }
    let mut older = Vec::new();
    for (place, submission) in roster.intake.submissions.iter().enumerate() {
        let learner = &submission.learner;
        match saved.get_mut(&learner.stem) {
            Some(record)
                if learner.is_older_than(&record.learner) && record.files != submission.files =>
            {
                older.push(learner.name.as_str());
            }
            Some(record) if !args.force && method.can_reuse(record, submission) => {
                plan.reused += 1;
                // The same files may have been handed in again, or have been marked as late since.
                if record.learner != *learner && !learner.is_older_than(&record.learner) {
                    record.learner = learner.clone();
                    write_record(&roster.out.path, record)?;
                }
            }
            _ => plan.to_play.push(place),
        }
    }
    if !older.is_empty() {
        let names = older.join("; ");
        roster.warnings.push(format!(
            "Not graded, since a newer attempt already has a grade: {names}. If that was a mistake, delete the learner's file in {}, and grade again.",
            shown(&roster.out.path.join("records"))
        ));
    }
    note_what_was_adjusted(roster, saved, &method.weights)?;
    if let Some(gradebook) = &roster.gradebook
        && args.gradebook.is_some()
    {
        write_whole(&roster.out.path.join(EXPORT), gradebook.unfilled())?;
        roster.settings.column = Some(gradebook.column().into());
    }
    roster.out.save_settings(&roster.settings)?;
    Ok(plan)
}

/// A new or changed adjustment is about the work that was graded last, since that is what the teacher saw.
fn note_what_was_adjusted(
    roster: &mut Roster,
    saved: &HashMap<String, SavedGrade>,
    weights: &Weights,
) -> Result<(), Problem> {
    let known = &mut roster.settings.adjusted;
    known.retain(|stem, _| roster.adjustments.contains_key(stem));
    for (stem, adjustment) in &roster.adjustments {
        let own = hash(serde_json::to_vec(adjustment).map_err(Problem::new)?);
        let handed_in = || {
            let mut submissions = roster.intake.submissions.iter();
            submissions.find(|it| it.learner.stem == *stem)?.files.clone()
        };
        if known.get(stem).is_none_or(|earlier| earlier.adjustment != own)
            && let Some(files) = saved.get(stem).and_then(|it| it.files.clone()).or_else(handed_in)
        {
            let out_of = adjustment.out_of(weights);
            known.insert(stem.clone(), Adjusted { adjustment: own, files, out_of });
        }
    }
    Ok(())
}
