//! Lists everything to type, click or call, from the start of a game to the step that goes wrong.

use super::block::Block;
use super::board::ship_words;
use super::mismatch::{Mismatch, capitalised};
use super::terms::Terms;
use crate::driver::{Description, Input, Symptom, Transcript};
use crate::game::{Action, Coordinate, Setup};
use crate::scenario::Subject;
use crate::verify::{Failure, Reproduces};
use crate::wording::{count, list};

/// Nobody can repeat a game on a random fleet, so only its end is listed. The board shows the rest.
const LAST_HIDDEN_ROWS: usize = 8;
const LAST_STEPS_IN_A_SENTENCE: usize = 5;
const LONGEST_QUOTE: usize = 100;
const WIDEST_COLUMN: usize = 44;

/// One thing to do, and what the game then said.
#[derive(Default)]
struct Row {
    input: String,
    answer: String,
}

pub fn steps(failure: &Failure, terms: &Terms<'_>) -> Vec<Block> {
    let setup = &failure.fixture.setup;
    let mut blocks = Vec::new();
    if let Some(Description::Console(console)) = terms.description
        && let Some((file, lines)) = console.fleet_file_for(setup)
    {
        blocks.push(Block::Text(format!("Save these ships in {file}:")));
        blocks.push(Block::Listing(lines));
    }
    let mut rows = Vec::new();
    let mut observed = Vec::new();
    for transcript in &failure.earlier_dialogue {
        rows.extend(rows_of(transcript, Quoted::Recognised, terms));
    }
    if let Some(last) = &failure.transcript {
        // A crash is told in its own sentence.
        let quoted = match &failure.error {
            Some(error) if error.symptom == Some(Symptom::CleanExit) => Quoted::LastLine,
            None if failure.fixture.validated.is_ok() => Quoted::Anything,
            _ => Quoted::Recognised,
        };
        rows.extend(rows_of(last, quoted, terms));
        let is_seen_by_looking = (failure.differences.first())
            .is_some_and(|it| !matches!(it.check.subject, Subject::Result | Subject::SetupError));
        for exchange in &last.exchanges {
            if let Some(Input::Observed(call)) = &exchange.input
                && is_seen_by_looking
            {
                observed.push(Row { input: call.clone(), answer: exchange.output.clone() });
            }
        }
    }
    let has_dialogue = !rows.is_empty();
    // A program that hangs cannot tell us its last call.
    if has_dialogue
        && failure.transcript.is_none()
        && let Some(last) = failure.actions.last()
    {
        rows.push(Row {
            input: format!("(then {})", action_words(last, setup, terms)),
            ..Row::default()
        });
    }
    if !has_dialogue {
        let inputs = failure.actions.iter().map(|action| action_words(action, setup, terms));
        let start = if failure.hidden.is_some() { "" } else { " with the ships below" };
        let inputs = [format!("start a game{start}")].into_iter().chain(inputs);
        rows.extend(inputs.map(|input| Row { input, ..Row::default() }));
    }
    blocks.push(Block::Text(introduction(failure, has_dialogue, terms)));
    let left_out = rows.len().saturating_sub(LAST_HIDDEN_ROWS);
    if failure.hidden.is_some() && left_out > LAST_HIDDEN_ROWS {
        let input = format!("(after {})", count(left_out, "earlier step"));
        rows.splice(..left_out, [Row { input, ..Row::default() }]);
    }
    // The ship that should have been refused may be at any step.
    if let Some(last) = rows.last_mut()
        && (failure.fixture.validated.is_ok() || failure.error.is_some())
    {
        last.answer = format!("{}   <- the problem is here", last.answer).trim_start().into();
    }
    rows.append(&mut observed);
    blocks.extend(terms.listing(&in_columns(&rows)));
    if let Some(ship) = failure.scenario.as_ref().and_then(|it| it.refused_ship.as_ref()) {
        blocks.push(Block::Text(format!(
            "One ship in those steps is illegal ({}). Your game must refuse it, forget it, and ask for that ship again.",
            ship_words(&ship.id, ship.line, &terms.cell_names(setup))
        )));
    }
    if let Err(faults) = &failure.fixture.validated
        && let Some(fault) = faults.first()
    {
        let detail = terms.translate(&fault.detail, setup);
        blocks.push(Block::Text(format!("These ships are illegal, because {detail}.")));
    }
    blocks
}

fn introduction(failure: &Failure, has_dialogue: bool, terms: &Terms<'_>) -> String {
    let how = match terms.description {
        _ if !has_dialogue => "take these steps".into(),
        Some(Description::Console(console)) => match &console.shots_file {
            Some(file) => format!("save these shots in {file}, and start your game"),
            None => "start your game and type these lines".into(),
        },
        Some(Description::Page(_)) => "open your page and take these steps".into(),
        Some(Description::Program(_) | Description::Auto(_)) | None => {
            String::from("make these calls")
        }
    };
    match failure.reproduces {
        Reproduces::Always if let Some(hidden) = &failure.hidden => format!(
            "Your game lays its own ships, so the same cells may give you other answers. This is what happened in one game, number {}:",
            hidden.game
        ),
        Reproduces::Always => format!("To see the problem, {how}:"),
        Reproduces::AfterEarlierGame => format!(
            "This goes wrong only after an earlier game in the same run of your program, so your games share some data. To see the problem, {}{how}:",
            if has_dialogue { "" } else { "play one game, and then " }
        ),
        Reproduces::Flaky => "This happened once, and not when we tried the same steps again. Look for something that depends on chance or on time.".into(),
    }
}

fn in_columns(rows: &[Row]) -> Vec<String> {
    let answered = rows.iter().filter(|row| !row.answer.is_empty());
    let width = answered.map(|row| row.input.chars().count()).max().unwrap_or_default();
    let width = width.min(WIDEST_COLUMN);
    rows.iter()
        .map(|row| format!("{:width$}    {}", row.input, row.answer).trim_end().into())
        .collect()
}

fn input_words(input: &Input, terms: &Terms<'_>) -> String {
    let is_page = terms.description.is_some_and(Description::is_page);
    match input {
        Input::Typed(text) if is_page => format!("type \"{text}\""),
        Input::Typed(text) if text.trim().is_empty() => "(just press Enter)".into(),
        Input::Typed(text) | Input::Called(text) | Input::Observed(text) => text.clone(),
        Input::Clicked(_, Some(cell)) => {
            format!("click row {}, column {}", cell.row() + 1, cell.col() + 1)
        }
        Input::Other(step) if is_page => step.clone(),
        Input::Other(step) => format!("({step})"),
        Input::Clicked(selector, None) => format!("click {selector}"),
    }
}

/// This says what is quoted of the last answer.
#[derive(Clone, Copy, PartialEq)]
enum Quoted {
    Recognised,
    /// If no words are known, the first lines are quoted.
    Anything,
    /// The program has ended, so its last line is quoted as well.
    LastLine,
}

fn rows_of(transcript: &Transcript, quoted: Quoted, terms: &Terms<'_>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, exchange) in transcript.exchanges.iter().enumerate() {
        let Some(input) = &exchange.input else { continue };
        let lines = exchange.output.lines().map(str::trim);
        let is_answer = |line: &&str| terms.description.is_some_and(|it| it.finds_a_word(line));
        let mut said: Vec<_> = lines.clone().filter(is_answer).take(2).collect();
        if quoted != Quoted::Recognised && index + 1 == transcript.exchanges.len() {
            let worded: Vec<_> = lines.filter(|line| has_a_word(line)).collect();
            if said.is_empty() {
                said = worded.into_iter().take(2).collect();
            } else if quoted == Quoted::LastLine {
                said.extend(worded.last().filter(|last| !is_answer(last)));
            }
        }
        let answer = match input {
            Input::Observed(_) => continue,
            Input::Called(_) => exchange.output.clone(),
            _ if said.is_empty() => String::new(),
            _ => format!("your game said: {}", said.join(" / ")),
        };
        let answer = answer.chars().take(LONGEST_QUOTE).collect();
        rows.push(Row { input: input_words(input, terms), answer });
    }
    rows
}

/// A line with no word in it is probably a row of a board.
fn has_a_word(line: &str) -> bool {
    line.split(|character: char| !character.is_alphabetic()).any(|word| word.chars().count() > 2)
}

/// Lists a start that failed, with the last thing that the game said.
pub fn whole_dialogue(transcript: &Transcript, terms: &Terms<'_>) -> Vec<String> {
    let mut lines = in_columns(&rows_of(transcript, Quoted::Anything, terms));
    if lines.is_empty() {
        transcript.brief()
    } else {
        lines.insert(0, "These steps were taken:".into());
        lines
    }
}

/// Returns a phrase such as "shoot at B3".
pub fn action_words(action: &Action, setup: &Setup, terms: &Terms<'_>) -> String {
    let cell = |at: &Coordinate| match setup.notation.numbers_off_board(at) {
        Ok(numbers) => terms.cell_names(setup).name(numbers),
        Err(_) => format!("\"{at}\""),
    };
    match action {
        Action::Attack { at, by: None } => format!("shoot at {}", cell(at)),
        Action::Attack { at, by: Some(by) } => format!("shoot at {} as player {by}", cell(at)),
        Action::Place { ship, at, orientation } => {
            format!("place {ship} at {}, {orientation}", cell(at))
        }
        Action::Ready => "finish placing the ships".into(),
        Action::End => "end the game".into(),
        Action::Reset => "reset the game".into(),
        Action::Tick => "wait for the announcement".into(),
    }
}

/// Tells a failure in a few sentences, with only its last steps.
pub fn describe_failure(failure: &Failure, terms: &Terms<'_>) -> String {
    let setup = &failure.fixture.setup;
    let left_out = failure.actions.len().saturating_sub(LAST_STEPS_IN_A_SENTENCE);
    let last = failure.actions[left_out..].iter().map(|it| action_words(it, setup, terms));
    let mut steps = list(&last.collect::<Vec<_>>()).to_string();
    if steps.is_empty() {
        steps = "start a game".into();
    } else if left_out > 0 {
        steps = format!("after {}, {steps}", count(left_out, "other step"));
    }
    if let Some(hidden) = &failure.hidden {
        steps = format!("in game {}, {steps}", hidden.game);
    }
    format!("{}. {}", capitalised(steps), Mismatch::of(failure, terms).sentences)
}
