//! Says in plain words what a game did, and what it should have done.

use super::terms::Terms;
use crate::driver::Symptom;
use crate::game::{Action, Counter, Keyword, Mark, Phase, Player, ResultKind};
use crate::scenario::{Results, Subject, Symbols, Value};
use crate::verify::{Failure, Judged};

const MOST_DIFFERENCES: usize = 2;

pub struct Mismatch {
    /// These few words name no cell, so two submissions with one fault get the same words.
    pub brief: String,
    pub sentences: String,
}

impl Mismatch {
    pub fn of(failure: &Failure, terms: &Terms<'_>) -> Self {
        let setup = &failure.fixture.setup;
        if let Some(reason) = failure.hidden.as_ref().and_then(|hidden| hidden.reason.as_ref()) {
            return Self {
                brief: "an answer that no fleet explains".into(),
                sentences: format!(
                    "Your game's last answer cannot be true, since {}.",
                    terms.translate(reason, setup)
                ),
            };
        }
        let differences = failure.differences.iter().take(MOST_DIFFERENCES);
        let mut all: Vec<_> = differences.map(|it| Self::of_check(it, failure, terms)).collect();
        if let Some(plain) = Self::of_symptom(failure, terms) {
            all.push(plain);
        } else if let Some(error) = &failure.error {
            let cause = terms.plain_error(error.cause.trim_end_matches('.'));
            all.push(Self {
                brief: terms.plain_error(error.summary()),
                sentences: format!("{}.", capitalised(cause)),
            });
        }
        let mut sentences: Vec<_> = all.iter().map(|one| one.sentences.as_str()).collect();
        sentences.dedup();
        let is_a_shot = matches!(failure.actions.last(), Some(Action::Attack { .. }));
        if failure.is_only_in_marks() && terms.is_described() && is_a_shot {
            sentences.push("The words are right, but the marks disagree with them.");
        }
        let brief = all.first().map_or("the game did not start", |first| &first.brief);
        Self { brief: brief.into(), sentences: sentences.join(" ") }
    }

    fn new(brief: impl ToString, did: &str, should: &str) -> Self {
        let sentences = format!("Your game {did}. It should have {should}.");
        Self { brief: brief.to_string(), sentences }
    }

    fn of_symptom(failure: &Failure, terms: &Terms<'_>) -> Option<Self> {
        let mut game = failure.game_before_last_action()?;
        let was_finished = game.state().phase() == Phase::Finished;
        let outcome = game.act(failure.actions.last()?).outcome();
        match failure.error.as_ref()?.symptom.as_ref()? {
            Symptom::UnknownResult(given) => {
                let accepted = match failure.hidden {
                    Some(_) if outcome.result.is_shot() => {
                        ResultKind::ALL.iter().copied().filter(|it| it.is_shot()).collect()
                    }
                    _ => terms.accepted(outcome.result, outcome.previous),
                };
                let wanted: Vec<_> = accepted.iter().map(|it| format!("\"{it}\"")).collect();
                Some(Self::new(
                    format_args!("{given} instead of {}", words(accepted)),
                    &format!("answered {given}, which is not one of the assignment's answers"),
                    &format!("answered {}", wanted.join(" or ")),
                ))
            }
            Symptom::CleanExit if !was_finished && game.state().phase() == Phase::Finished => {
                let wanted = terms.description?.pattern_for_a_win()?;
                let mut mismatch = Self::new(
                    "the win is not announced",
                    "ended without the words for a win",
                    "said them first",
                );
                mismatch.sentences += &looks_for(&[wanted]);
                Some(mismatch)
            }
            Symptom::CleanExit => None,
        }
    }

    fn of_check(judged: &Judged, failure: &Failure, terms: &Terms<'_>) -> Self {
        let setup = &failure.fixture.setup;
        let (subject, expected) = (&judged.check.subject, &judged.check.expected);
        let performed = judged.performed.as_ref().unwrap_or(&Value::None);
        let label =
            |value: &Value| terms.translate(&value.label(setup.notation).to_string(), setup);
        let finished = Value::word(Phase::Finished);
        match (subject, &judged.change) {
            (Subject::Result, _) => Self::of_result(judged, failure, terms),
            (Subject::SetupError, _) if *performed == Value::None => {
                Self::new("a bad fleet is accepted", "accepted these ships", "refused them")
            }
            (Subject::SetupError, _) => {
                Self::new("a legal fleet is refused", "refused legal ships", "accepted them")
            }
            (Subject::Turn, Some(_)) => Self::new(
                "it costs a turn",
                "let the computer shoot next",
                "let the player try again",
            ),
            (Subject::Unchanged, Some(change)) => Self {
                brief: "it changes the game".into(),
                sentences: format!(
                    "This step should have changed nothing in your game, but {}.",
                    terms.translate(change, setup)
                ),
            },
            (Subject::Unchanged, None) => {
                Self::new("it changes nothing", "stayed as it was", "changed")
            }
            (Subject::Phase, _) if *expected == finished => {
                Self::new("the game does not end", "went on", "ended")
            }
            (Subject::Phase, _) if *performed == finished => {
                Self::new("the game is over too soon", "was over", "gone on")
            }
            (_, Some(change)) => Self {
                brief: format!("{} is wrong", subject_words(subject)),
                sentences: format!(
                    "In your game, {} is wrong: {}.",
                    subject_words(subject),
                    terms.translate(change, setup)
                ),
            },
            _ if let Some(&cell) = judged.wrong_cells().first() => {
                let mark = |value: &Value| match value {
                    Value::Picture(picture) => symbol_words(picture.at(cell)),
                    Value::Word(word) if let Some(mark) = Mark::from_word(word) => {
                        symbol_words(Symbols::of(mark))
                    }
                    Value::AnyOf(_) => symbol_words(Symbols::HIT_OR_SUNK),
                    _ => symbol_words('?'),
                };
                let name = terms.cell_names(setup).name(cell.numbers());
                Self::new(
                    "the board is wrong",
                    &format!("showed {} at {name} on its board", mark(performed)),
                    &format!("shown {} there", mark(expected)),
                )
            }
            _ => {
                let mut what = subject_words(subject);
                if subject.player() == Some(Player::Two) {
                    what += " for player 2";
                }
                Self::new(
                    format_args!("{} is wrong", subject_words(subject)),
                    &format!("gave {what} as {}", label(performed)),
                    &format!("given {}", label(expected)),
                )
            }
        }
    }

    fn of_result(judged: &Judged, failure: &Failure, terms: &Terms<'_>) -> Self {
        let results_in = |value: &Value| -> Results {
            let all = ResultKind::ALL.iter().copied();
            all.filter(|&result| value.may_mean(&Value::word(result))).collect()
        };
        let outcome = failure.last_outcome();
        let expected = results_in(&judged.check.expected).only().or(outcome.map(|it| it.result));
        let accepted = match expected {
            // Only our guess at the fleet says which of the two it is.
            Some(result) if result.is_shot() && failure.hidden.is_some() => {
                [ResultKind::Miss, ResultKind::Hit].into_iter().collect()
            }
            Some(result) => terms.accepted(result, outcome.and_then(|it| it.previous)),
            None => Results::default(),
        };
        let said = judged.performed.as_ref().map(results_in).unwrap_or_default();
        // No pattern stands for `ignored`, so it is what is left when no pattern is found.
        let is_silence = said == Results::default()
            || terms.is_described() && said.contains(ResultKind::Ignored);
        let (got, did) = if is_silence {
            ("no answer".into(), "gave no answer that we could recognise".into())
        } else if judged.is_refusal() {
            ("a rejection".into(), "rejected this step".into())
        } else {
            (words(said), result_words(said))
        };
        let brief = format!("{got} instead of {}", words(accepted));
        let mut mismatch = Self::new(brief, &did, &result_words(accepted));
        let patterns = terms.description.map(|it| it.patterns_for(accepted)).unwrap_or_default();
        if !patterns.is_empty() {
            mismatch.sentences += &looks_for(&patterns);
        }
        mismatch
    }
}

/// A learner may copy what we quote, so a pattern that stands for plain text is shown as that text.
fn looks_for(patterns: &[&str]) -> String {
    let mut wanted = Vec::new();
    for &pattern in patterns {
        let plain = pattern.replace('\\', "");
        let is_plain = regex::escape(&plain).replace("\\-", "-") == pattern;
        wanted.push(if is_plain {
            format!("\"{plain}\"")
        } else {
            format!("text that fits the pattern \"{pattern}\"")
        });
    }
    format!(" The assignment looks for {}.", wanted.join(" or "))
}

fn words(results: Results) -> String {
    results.iter().map(Keyword::word).collect::<Vec<_>>().join(" or ")
}

/// Returns a phrase that can follow "Your game" or "It should have".
pub fn result_words(results: Results) -> String {
    if results.only().is_none() && results.iter().all(ResultKind::is_shot) {
        return format!("answered {}", words(results));
    }
    let phrases = results.iter().map(|result| match result {
        ResultKind::Miss => "said that the shot missed",
        ResultKind::Hit => "said that the shot hit a ship",
        ResultKind::Sunk => "said that the shot sank a ship",
        ResultKind::Repeat => "said that this cell was already tried",
        ResultKind::Invalid => "said that this is not a cell on the board",
        ResultKind::Ignored => "ignored the shot, as a finished game does",
        ResultKind::Refused => "refused this step",
        ResultKind::Placed => "accepted this ship",
        ResultKind::Ready => "accepted the fleet",
        ResultKind::Ended => "ended the game",
        ResultKind::Reset => "started a new game",
        ResultKind::Announced => "announced the result",
        ResultKind::Idle => "announced nothing",
    });
    phrases.collect::<Vec<_>>().join(", or ")
}

pub fn subject_words(subject: &Subject) -> String {
    let words = match subject {
        Subject::ShipHits(_, id) => return format!("the number of hits on {id}"),
        Subject::ShipSunk(_, id) => return format!("whether {id} has sunk"),
        Subject::Result => "the result of a shot",
        Subject::Reason => "the reason for a rejection",
        Subject::Ship => "the ship that was hit",
        Subject::Previous => "the cell's earlier result",
        Subject::Counter(_, Counter::Shots) => "the number of shots",
        Subject::Counter(_, Counter::Hits) => "the number of hits",
        Subject::Counter(_, Counter::Sunk) => "the number of ships sunk",
        Subject::Counter(_, Counter::Remaining) => "the number of ships left",
        Subject::Counter(_, Counter::Points) => "the number of points",
        Subject::Counter(_, Counter::ShotsLeft) => "the number of shots left",
        Subject::Cell(..) | Subject::Board(_) => "the board",
        Subject::Revealed(_) => "the picture of the ships",
        Subject::Phase => "the stage of the game",
        Subject::Turn => "the player whose turn it is",
        Subject::Winner => "the winner",
        Subject::Feedback => "the announced result",
        Subject::Unchanged => "whether a step changed the game",
        Subject::Events => "the list of events",
        Subject::Focus => "the keyboard's focus",
        Subject::Overflow => "whether the page is too wide",
        Subject::Via => "the way of playing",
        Subject::Viewport => "the page's width",
        Subject::SetupError => "whether it refuses bad ships",
    };
    words.into()
}

fn symbol_words(symbol: char) -> String {
    match Symbols::mark(symbol) {
        Some(Mark::Unknown) => "no mark".into(),
        Some(Mark::Miss) => "a miss".into(),
        Some(Mark::Hit) => "a hit".into(),
        Some(Mark::Sunk) => "a sunk ship".into(),
        None if symbol == Symbols::HIT_OR_SUNK => "a hit".into(),
        None if symbol == '?' => "something that we could not read".into(),
        None => symbol.into(),
    }
}

pub fn capitalised(mut sentence: String) -> String {
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}
