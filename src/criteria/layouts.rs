//! Lays out a fixture's ships in several ways, for its scenarios to use.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rand::seq::IndexedRandom;

use super::script::{DoesNotFit, Script};
use crate::game::{
    CellSet, Fixture, Layout, Line, Packer, PerPlayer, Placement, Player, Setup, Touching, border,
    keywords,
};
use crate::opponent::{Random, seeded};

const DRAWS: usize = 20;

keywords! {
    /// This says who decides where the ships lie.
    pub enum FleetSource {
        /// The program takes any fleet that it is given.
        Given = "given",
        /// The program always has the fixture's fleet.
        Fixed = "fixed",
        /// The program lays its own fleet.
        Hidden = "hidden",
    }
}

/// For each owner, this lists where each ship of the fixture lies.
pub type Fleets = PerPlayer<Vec<Placement>>;

pub struct Layouts {
    pub fixture: Arc<Fixture>,
    pub source: FleetSource,
    drawn: [OnceLock<Option<Fleets>>; Self::COUNT],
}

impl Layouts {
    /// There are this many different layouts, so that memorising one earns nothing.
    pub const COUNT: usize = 8;

    pub fn new(fixture: Arc<Fixture>, source: FleetSource) -> Self {
        Self { fixture, source, drawn: Default::default() }
    }

    /// Starts a game on the layout with this number. If the fleet is given, the ships start already
    /// placed.
    pub fn script(&self, number: usize) -> Result<Script, DoesNotFit> {
        let fleets = self.ordinary(number)?;
        let setup = if self.source == FleetSource::Fixed {
            self.fixture.setup()
        } else {
            self.setup(&fleets)
        };
        Script::new(setup, fleets)
    }

    /// Starts a game on these fleets. The players place them if the fixture has a setup phase.
    pub fn script_of(&self, fleets: Fleets) -> Result<Script, DoesNotFit> {
        Script::new(
            if self.has_setup_phase() { self.fixture.setup() } else { self.setup(&fleets) },
            fleets,
        )
    }

    pub fn has_setup_phase(&self) -> bool {
        self.fixture.rules().two_players() && !self.fixture.is_placed()
    }

    /// Layouts whose numbers are one apart have each ship the other way round, where it fits.
    pub fn ordinary(&self, number: usize) -> Result<Fleets, DoesNotFit> {
        let number = number % Self::COUNT;
        let lay = |owner| {
            let own: Option<Vec<_>> =
                self.fixture.fleet(owner).ships().iter().map(|ship| ship.placement).collect();
            if self.source == FleetSource::Fixed && own.is_some() {
                return own;
            }
            self.lay(owner, number).or(own)
        };
        self.drawn[number]
            .get_or_init(|| Some(PerPlayer([lay(Player::One)?, lay(Player::Two)?])))
            .clone()
            .ok_or(DoesNotFit)
    }

    /// Returns the fixture's setup, with its ships placed as in `fleets`.
    pub fn setup(&self, fleets: &Fleets) -> Setup {
        let fixture = &self.fixture;
        let placed = |owner| {
            let ships = fixture.fleet(owner).ships().iter().zip(&fleets[owner]);
            ships
                .map(|(ship, &place)| Line::from(place).ship(&ship.id, fixture.notation()))
                .collect()
        };
        let layout = if fixture.rules().two_players() {
            Layout::Fleets(PerPlayer::from_fn(placed))
        } else {
            Layout::Ships(placed(Player::Two))
        };
        Setup { name: format!("{} relaid", fixture.name()), layout, ..fixture.setup() }
    }

    /// Lays the ships apart and off the border if there is room, and otherwise as near to that as
    /// possible.
    fn lay(&self, owner: Player, number: usize) -> Option<Vec<Placement>> {
        let size = self.fixture.size();
        let own = self.fixture.rules().touching;
        let lengths: Vec<_> =
            self.fixture.fleet(owner).ships().iter().map(|ship| ship.length).collect();
        let far_edges = size
            .cells()
            .filter(|cell| cell.row() + 1 == size.rows() || cell.col() + 1 == size.cols());
        let nothing = CellSet::default();
        let mut random = seeded(2 * number as u64 + owner as u64);
        let choices = [
            (border(size), Touching::Never),
            (border(size), own),
            (far_edges.collect(), own),
            (nothing, Touching::Never),
            (nothing, own),
        ];
        for (blocked, touching) in choices {
            let packer = Packer { size, touching, blocked, work: Packer::QUICK };
            let Some(packed) = packer.pack(&lengths, || number % 2 == 1).found() else { continue };
            for _ in 0..DRAWS {
                if let Some(drawn) = draw(packer, &lengths, number, &mut random) {
                    return Some(drawn);
                }
            }
            return Some(packed);
        }
        None
    }
}

/// Makes one random attempt. The longest ship is laid first, and the ships lie across and down by
/// turns.
fn draw(
    space: Packer,
    lengths: &[usize],
    number: usize,
    random: &mut Random,
) -> Option<Vec<Placement>> {
    let mut laid = vec![None; lengths.len()];
    let mut order = Vec::from_iter(0..lengths.len());
    order.sort_by_key(|&index| Reverse(lengths[index]));
    let mut blocked = space.blocked;
    for index in order {
        let is_clear = |ship: &Placement| ship.cells().all(|cell| !blocked.contains(cell));
        let clear = space.size.placements(lengths[index]).filter(is_clear);
        let (wanted, others): (Vec<_>, Vec<_>) =
            clear.partition(|ship| ship.orientation() as usize == (index + number) % 2);
        let ship = *wanted.choose(random).or_else(|| others.choose(random))?;
        blocked = blocked | space.touching.reserved(space.size, ship);
        laid[index] = Some(ship);
    }
    laid.into_iter().collect()
}
