//! A fixture that has passed validation.

use std::sync::Arc;

use super::{
    Cell, Coordinate, Fleet, Layout, Notation, PerPlayer, Placement, Player, Position, Reason,
    RuleSet, Rules, Setup, Ship, ShipIndex, ShipSetup, Size,
};

/// A board, a rule set and legal fleets. [`Setup::validate`](super::Setup::validate) makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fixture {
    pub(super) name: Arc<str>,
    pub(super) rules: Rules,
    pub(super) notation: Notation,
    pub(super) size: Size,
    /// With one player, player 1 has no ships.
    pub(super) fleets: PerPlayer<Arc<Fleet>>,
}

impl Fixture {
    /// A fixture gets this name when its ships were placed to explain a game's answers, so they may
    /// not be where the game really had them.
    pub const ONE_THAT_FITS: &str = "one that fits";

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn notation(&self) -> Notation {
        self.notation
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the fleet as it is at the start of the game.
    pub fn fleet(&self, owner: Player) -> &Fleet {
        &self.fleets[owner]
    }

    pub fn ship(&self, ship: ShipIndex) -> &Ship {
        &self.fleets[ship.owner].ships()[usize::from(ship.index)]
    }

    /// Returns true if the game starts with its ships on the board, and so has no setup phase.
    pub fn is_placed(&self) -> bool {
        self.fleet(Player::Two).is_placed()
    }

    /// Counts the cells of all the ships that player 1 shoots at.
    pub fn cells_to_hit(&self) -> usize {
        self.fleet(Player::Two).ships().iter().map(|ship| ship.length).sum()
    }

    /// Returns a copy with the ships off the board, for a one-player game whose fleet is hidden.
    pub fn unplaced(&self) -> Self {
        let fleets = PerPlayer::from_fn(|owner| {
            Arc::new(self.fleet(owner).unplaced().into_iter().collect())
        });
        Self { fleets, ..self.clone() }
    }

    pub fn named(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// The new rules must allow every fleet that the old rules do, because nothing is validated
    /// again.
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }

    /// Returns a one-player game on the same board, with the ships to be shot at moved to these
    /// placements. Returns `None` unless each ship has a legal placement.
    pub fn with_placements(&self, placements: &[Placement]) -> Option<Self> {
        let Rules { touching, around_wreck, .. } = self.rules;
        let rules = if self.rules.two_players() {
            Rules { touching, around_wreck, ..RuleSet::Hunt.rules() }
        } else {
            self.rules
        };
        let lay = |(index, ship): (usize, &Ship)| {
            let wanted = *placements.get(index)?;
            let placement =
                Placement::new(self.size, wanted.start(), wanted.orientation(), ship.length)?;
            let is_legal = placement == wanted
                && !placements[..index]
                    .iter()
                    .any(|&other| rules.touching.too_close(placement, other));
            is_legal.then(|| Ship { placement: Some(placement), ..ship.clone() })
        };
        let fleet = self
            .fleet(Player::Two)
            .ships()
            .iter()
            .enumerate()
            .map(lay)
            .collect::<Option<Fleet>>()?;
        let fleets = PerPlayer([Arc::default(), Arc::new(fleet)]);
        Some(Self { name: self.name.clone(), rules, fleets, ..*self })
    }

    /// Returns this fixture as it could be written in a file, so that a caller can put in another
    /// fleet or other rules.
    pub fn setup(&self) -> Setup {
        fn written<P>(fleet: &Fleet, position: impl Fn(&Ship) -> P) -> Vec<ShipSetup<P>> {
            let write = |ship: &Ship| ShipSetup {
                id: ship.id.to_string(),
                length: ship.length.to_string(),
                position: position(ship),
            };
            fleet.ships().iter().map(write).collect()
        }
        let placed = |owner| {
            written(self.fleet(owner), |ship| {
                Position::Cells(ship.cells().map(|cell| self.notation.write(cell)).collect())
            })
        };
        let layout = if !self.is_placed() {
            Layout::Roster(written(self.fleet(Player::Two), |_| ()))
        } else if self.rules.two_players() {
            Layout::Fleets(PerPlayer::from_fn(placed))
        } else {
            Layout::Ships(placed(Player::Two))
        };
        let (rows, cols) = (self.size.rows().to_string(), self.size.cols().to_string());
        Setup {
            name: self.name.to_string(),
            rules: self.rules,
            notation: self.notation,
            rows,
            cols,
            layout,
        }
    }

    pub fn cell(&self, coordinate: &Coordinate) -> Result<Cell, Reason> {
        self.notation.read(coordinate, self.size)
    }
}
