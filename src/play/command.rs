//! This module turns a line that the player typed into a command.

use crate::game::{Action, Fleet, Keyword, Orientation};

pub const HELP: &str = "  a coordinate                 attack that cell
  place SHIP COORDINATE h|v    place or move a ship, from its top or left end
  random                       place the rest of your ships
  ready                        finish placing
  end                          stop a game of rounds, and count the points
  reset                        start again
  help, quit";

/// Longer input is cut, because no coordinate is this long and a trace line must stay within its
/// limit.
const LONGEST_INPUT: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Command {
    Act(Action),
    Random,
    Help,
    Quit,
}

impl Command {
    /// Any line that is not a command is an attack.
    pub fn read(line: &str, fleet: &Fleet) -> Self {
        let line = &line[..line.floor_char_boundary(LONGEST_INPUT)];
        match line.trim().to_lowercase().as_str() {
            "random" => Self::Random,
            "help" => Self::Help,
            "quit" => Self::Quit,
            "ready" => Self::Act(Action::Ready),
            "reset" => Self::Act(Action::Reset),
            "end" => Self::Act(Action::End),
            _ => Self::Act(
                read_placement(line.trim(), fleet).unwrap_or_else(|| Action::attack(line)),
            ),
        }
    }
}

fn read_placement(line: &str, fleet: &Fleet) -> Option<Action> {
    let (rest, direction) = after_word(line, "place")?.rsplit_once(char::is_whitespace)?;
    let matches_direction = |orientation: &&Orientation| {
        [orientation.word(), &orientation.word()[..1]]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(direction))
    };
    let orientation = *Orientation::ALL.iter().find(matches_direction)?;
    // An id and a coordinate may both hold spaces, so the fleet's ids are tried first.
    let known =
        fleet.ships().iter().filter_map(|ship| Some((&*ship.id, after_word(rest, &ship.id)?)));
    let (ship, at) = known
        .max_by_key(|(id, _)| (id.len(), rest.starts_with(id)))
        .or_else(|| rest.split_once(char::is_whitespace))?;
    Some(Action::Place { ship: ship.into(), at: at.trim().into(), orientation })
}

/// Returns the rest of the text if it starts with this word, in upper or lower case.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    if start.eq_ignore_ascii_case(word) && rest.starts_with(char::is_whitespace) {
        Some(rest.trim_start())
    } else {
        None
    }
}
