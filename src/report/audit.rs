//! What the audit of one trace or one list of shots found, for the terminal and as JSON.

use std::path::Path;

use serde_json::{Value, json};

use super::boards::boards;
use super::{diagnostic, replay};
use crate::format::with_slashes;
use crate::game::{Game, Player, keywords};
use crate::solver::{Fit, ListAudit};
use crate::source::Problem;
use crate::trace::{Audit, AuditFailure};
use crate::verify::Tally;
use crate::wording::{count, one_line};

keywords! {
    /// The verdicts go from the best to the worst.
    pub enum AuditVerdict {
        Consistent = "consistent",
        Empty = "empty",
        Undecided = "undecided",
        Incomplete = "incomplete",
        Contradiction = "contradiction",
        Unreadable = "unreadable",
    }
}

pub struct FileAudit {
    pub file: String,
    pub verdict: AuditVerdict,
    /// The file goes wrong at this line.
    pub line: Option<usize>,
    pub reason: Option<String>,
    pub help: Option<String>,
    /// These lines draw the board before the wrong line, or the fleet that fits a list.
    pub board: Vec<String>,
    /// The terminal shows this text above the closing line.
    pub details: String,
    pub closing: String,
    /// The JSON has these fields too.
    more: Value,
}

impl FileAudit {
    fn new(path: &Path, verdict: AuditVerdict, closing: String, more: Value) -> Self {
        let file = if path.is_absolute() { path.display().to_string() } else { with_slashes(path) };
        Self {
            file,
            verdict,
            line: None,
            reason: None,
            help: None,
            board: Vec::new(),
            details: String::new(),
            closing,
            more,
        }
    }

    fn blame(&mut self, problem: &Problem) {
        self.line = problem.excerpt.as_ref().map(|excerpt| excerpt.line);
        self.reason = Some(problem.message.clone());
        self.help.clone_from(&problem.help);
    }

    pub fn unreadable(path: &Path, problems: &[Problem]) -> Self {
        let mut audit =
            Self::new(path, AuditVerdict::Unreadable, "It cannot be read".into(), json!({}));
        if let Some(problem) = problems.first() {
            audit.blame(problem);
        }
        audit
    }

    pub fn of_trace(path: &Path, found: &Audit) -> Self {
        let agreed = format!("{} in {}", count(found.actions, "action"), count(found.runs, "run"));
        let new = |verdict, closing| {
            Self::new(path, verdict, closing, json!({"runs": found.runs, "actions": found.actions}))
        };
        match &found.failure {
            Some(AuditFailure::Disagrees(disagreement)) => {
                let mut audit = new(AuditVerdict::Contradiction, format!("FAILED after {agreed}"));
                audit.blame(&disagreement.problem);
                let sides = ["recorded", "replayed"];
                for value in replay::values(disagreement, sides) {
                    *audit.reason.get_or_insert_default() += &format!("; {value}");
                }
                audit.details = replay::disagreement(disagreement, sides);
                if let Some((game, action)) = &found.wrong_step {
                    audit.board = boards(game, action.as_ref(), true);
                    audit.details +=
                        &format!("\nThe board before that line:\n{}\n", audit.board.join("\n"));
                }
                audit
            }
            Some(AuditFailure::Incomplete(problem)) => {
                let mut audit = new(
                    AuditVerdict::Incomplete,
                    format!("INCOMPLETE: {agreed} agreed before it stops"),
                );
                audit.blame(problem);
                audit.details = diagnostic::warning(problem);
                audit
            }
            None if found.actions == 0 => Self {
                reason: Some("the trace has no action, so nothing was checked".into()),
                ..new(AuditVerdict::Empty, format!("FAILED: {agreed}, so nothing was checked"))
            },
            None => new(AuditVerdict::Consistent, format!("OK: {agreed} agreed with the replay")),
        }
    }

    pub fn of_list(path: &Path, list: &ListAudit) -> Self {
        let shots = count(list.shots.len(), "shot");
        let more = json!({"shots": list.shots.len(), "fleet": null});
        let Some((placed, explained)) = list.explained() else {
            let closing = format!("UNDECIDED: the search reached its limit on {shots}");
            return Self::new(path, AuditVerdict::Undecided, closing, more);
        };
        let mut game = Game::new(placed.clone());
        for shot in explained {
            game.act(&shot.action());
        }
        let players =
            list.players_sentence().map(|it| format!("\n{}\n", one_line(&it))).unwrap_or_default();
        if let (Fit::Contradiction(found), Some(problem)) = (&list.fit, &list.objection) {
            let shot = &list.shots[found.at];
            let closing = format!("FAILED: line {} cannot be true", shot.line);
            let mut audit = Self::new(path, AuditVerdict::Contradiction, closing, more);
            audit.blame(problem);
            audit.reason = Some(found.reason.clone());
            audit.board = boards(&game, Some(&shot.action_by_its_player()), false);
            audit.details = format!(
                "{players}\n{}\nThe board before that line:\n{}\n",
                diagnostic::render("contradiction", problem, None),
                audit.board.join("\n")
            );
            return audit;
        }
        let closing = format!("OK: consistent; a legal fleet explains the {shots}");
        let mut audit = Self::new(path, AuditVerdict::Consistent, closing, more);
        let mut written = json!(**placed);
        audit.more["fleet"] =
            written[if placed.rules().two_players() { "fleets" } else { "ships" }].take();
        audit.board = boards(&game, None, true);
        audit.board.extend(fleet_lines(list, &game));
        audit.details = format!("{players}\n{}\n", audit.board.join("\n"));
        audit
    }

    pub fn json(&self) -> Value {
        let mut document = json!({"file": self.file, "verdict": self.verdict, "line": self.line, "reason": self.reason, "help": self.help});
        for (key, value) in self.more.as_object().into_iter().flatten() {
            document[key] = value.clone();
        }
        document
    }
}

/// A ship has its name only if the list gave it, since the search may have put any ship of that length there.
fn fleet_lines(list: &ListAudit, game: &Game) -> Vec<String> {
    let fixture = game.fixture();
    let mut lines = Vec::new();
    for &shooter in fixture.rules().players() {
        let whose =
            if list.uses_fixture_fleet { "The fixture's fleet" } else { "A fleet, one that fits" };
        let owner = if fixture.rules().two_players() {
            format!(", for player {}", shooter.other())
        } else {
            String::new()
        };
        lines.extend([String::new(), format!("{whose}{owner}:")]);
        for (index, ship) in (0..).zip(fixture.fleet(shooter.other()).ships()) {
            let Some(placement) = ship.placement else { continue };
            let is_named = list
                .shots
                .iter()
                .any(|it| it.ship == Some(index) && it.by.unwrap_or(Player::One) == shooter);
            let name = if is_named {
                one_line(&ship.id).into_owned()
            } else {
                count(ship.length, "cell").to_string()
            };
            let [first, last] =
                [placement.start(), placement.end()].map(|it| fixture.notation().label(it));
            lines.push(format!("  {name}: {first} to {last}"));
        }
    }
    lines
}

/// Returns a phrase such as "3 files: 2 consistent, 1 contradiction".
pub fn totals<'a>(audits: impl Iterator<Item = &'a FileAudit>) -> String {
    let verdicts: Tally<_> = audits.map(|audit| audit.verdict).collect();
    format!("{}: {verdicts}", count(verdicts.total(), "file"))
}
