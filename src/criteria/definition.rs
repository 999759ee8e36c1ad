//! The values that an entry in the table of criteria chooses from.

use crate::game::{Cell, Coordinate, Mark, Notation, ResultKind, Rules, Size, Touching};
use crate::scenario::Key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    TwoPlayers,
    RulesWithPoints,
    RuleAgainstTouching,
    /// We must be able to tell the program where its ships lie.
    GivenFleet,
    /// The fleet must differ from game to game, whoever lays it.
    ChangingFleet,
    /// One process must play several games.
    SharedProcess,
    Reset,
    HitAndMissShown,
    SinkingShown,
    EndShown,
    PointsShown,
    /// The program must show this result in a way that differs from a miss.
    RejectionShown(ResultKind),
    /// The program must show that it refuses a ship.
    RefusalShown,
}

impl Need {
    /// Returns whether these rules make the criterion meaningless, whatever the assignment says.
    pub fn is_ruled_out_by(self, rules: Rules) -> bool {
        self == Self::TwoPlayers && !rules.two_players()
            || self == Self::RulesWithPoints && rules.scoring.is_none()
            || self == Self::RuleAgainstTouching && rules.touching == Touching::Allowed
    }
}

#[derive(Clone, Copy)]
pub struct HiddenPlan {
    pub aim: Aim,
    /// These keys are checked after each first shot, besides its result. A board is checked only
    /// at a sinking if that is the aim, and otherwise just before the first sinking.
    pub keys: &'static [Key],
}

/// Makes bad inputs out of the legal shot at a cell.
pub type BadInputs = fn(Size, Notation, Cell) -> Vec<Coordinate>;

/// The situation that play on a hidden fleet must reach.
#[derive(Clone, Copy)]
pub enum Aim {
    AnyShot,
    Sinking,
    End,
    ShotAfterTheEnd,
    /// Every cell of the border is shot.
    Border,
    /// A cell with this mark is shot again.
    Repeat(Mark),
    BadInput(BadInputs),
    Reset,
    /// A second game is played in the same process.
    SecondGame,
}

impl Aim {
    /// Returns whether a clean game reaches the aim. That is a game of first shots only, with
    /// perhaps one more after the end. All such aims share their games.
    pub fn is_clean(self) -> bool {
        match self {
            Self::AnyShot | Self::Sinking | Self::End | Self::ShotAfterTheEnd => true,
            Self::Border | Self::Repeat(_) | Self::BadInput(_) | Self::Reset | Self::SecondGame => {
                false
            }
        }
    }
}
