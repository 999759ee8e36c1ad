//! Writes the keys of `console` that say what to type, and reads a finished description back.

use std::sync::Arc;

use super::player::Script;
use crate::driver::{ConsoleDescription, Description};
use crate::game::Fixture;
use crate::infer::draft::{Draft, list, quote, quoted};
use crate::infer::job::Job;
use crate::infer::stuck::Stuck;
use crate::interrupt::lock;

pub fn write_script(script: &Script, draft: &mut Draft) {
    let start = script.start(0);
    let mut asked: Vec<_> = start.iter().map(|turn| quote(&turn.question.asked)).collect();
    asked.dedup();
    asked.truncate(3);
    if !start.is_empty() {
        draft.append("start", start.iter().map(|turn| quoted(&turn.typed)), asked.join(", "));
    }
    let mut answers = Draft::default();
    for pause in lock(&script.pauses).iter() {
        answers.set(&quoted(pause.pattern.as_str()), quoted(&pause.line), quote(&pause.asked));
    }
    draft.nest("answer", answers);
}

pub fn write_attack(attack: &[String], evidence: &str, draft: &mut Draft) {
    match attack {
        [cell] => draft.set("cell", quoted(cell), evidence),
        lines => draft.set("attack", list(lines.iter().map(|it| quoted(it))), evidence),
    }
}

/// `is_given` says that the program is told its fleet.
pub fn read_description(
    job: &Job<'_>,
    draft: &Draft,
    fixture: &Fixture,
    is_given: bool,
) -> Result<Description, Stuck> {
    let read = draft.read(|reader, node| {
        ConsoleDescription::read(reader, node, job.course, Some(fixture), is_given)
    });
    Ok(Description::Console(Arc::new(read.map_err(Stuck::unusable)?)))
}

/// The description need not be enough for a game yet.
pub fn read_so_far(job: &Job<'_>, draft: &Draft) -> Result<Arc<ConsoleDescription>, Stuck> {
    let read = draft.read(|reader, node| ConsoleDescription::read_keys(reader, node, job.course));
    Ok(Arc::new(read.map_err(Stuck::unusable)?))
}
