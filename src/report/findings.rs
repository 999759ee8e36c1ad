//! What a run says of its target as a whole, in sentences that every format shares.

use super::run_report::RunReport;
use crate::driver::TargetName;
use crate::verify::{Diagnosed, Diagnosis, ScenarioRun};
use crate::wording::{list, one_line};

pub const NO_FAULT_FITS: &str = "No known fault fits what it did.";
const MOST_UNEXPLAINED_NAMED: usize = 8;

/// Says which failures the diagnosed faults leave open, if there are any.
pub fn unexplained(Diagnosis { faults, unexplained }: &Diagnosis) -> Option<String> {
    if unexplained.is_empty() {
        return None;
    }
    if faults.is_empty() {
        return Some(NO_FAULT_FITS.into());
    }
    let mut named: Vec<_> = unexplained.iter().take(MOST_UNEXPLAINED_NAMED).cloned().collect();
    if named.len() < unexplained.len() {
        named.push(format!("{} more", unexplained.len() - named.len()));
    }
    Some(format!("No known fault accounts for all of: {}.", list(&named)))
}

pub fn fault_lines<'a>(faults: impl IntoIterator<Item = &'a Diagnosed>) -> String {
    faults
        .into_iter()
        .map(|fault| {
            format!("  {}: {}\n    {}\n", fault.name, one_line(&fault.shown_by), fault.advice)
        })
        .collect()
}

/// Writes the target, its limits and the diagnosis as plain text.
pub fn text(RunReport { run, limits, .. }: &RunReport<'_>) -> String {
    if run.target == TargetName::Reference {
        return String::new();
    }
    let mut text = format!("Target: {}\n", one_line(&run.target.to_string()));
    text.extend(limits.iter().map(|sentence| format!("{}\n", one_line(sentence))));
    let open = unexplained(&run.diagnosis).map(|sentence| format!("  {}\n", one_line(&sentence)));
    let diagnosis = fault_lines(&run.diagnosis.faults) + &open.unwrap_or_default();
    if diagnosis.is_empty() { text } else { format!("{text}\nDiagnosis:\n{diagnosis}\n") }
}

pub fn retry_note(run: &ScenarioRun) -> Option<String> {
    let (reused, fresh) = (run.verdict_when_reused?, run.verdict);
    Some(format!(
        "The verdict was {reused} in a process that had played other games, and {fresh} in a fresh one, which stands."
    ))
}
