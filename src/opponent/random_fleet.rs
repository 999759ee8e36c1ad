//! Places fleets at random.

use rand::RngExt;

use super::random::Random;
use crate::game::{
    Action, CellSet, Fixture, Game, Orientation, Packer, Placement, Player, Rules, Ship, Size,
};

const REDRAWS: usize = 20_000;
const SEARCH_STEPS: usize = 2_000_000;

/// Draws a fleet in which the ships that are already placed stay where they are. Every legal fleet
/// is equally likely, because a clash draws the whole fleet again. Returns `None` if the board is
/// so crowded that no draw was legal.
pub fn draw_uniform(
    fixture: &Fixture,
    ships: &[Ship],
    random: &mut Random,
) -> Option<Vec<Placement>> {
    draw_with(fixture.rules(), ships, |length| draw_placement(fixture.size(), length, random))
}

/// Works like [`draw_uniform`], but asks `place` to draw each placement, given the ship's length.
pub fn draw_with(
    rules: Rules,
    ships: &[Ship],
    mut place: impl FnMut(usize) -> Option<Placement>,
) -> Option<Vec<Placement>> {
    let mut laid = Vec::with_capacity(ships.len());
    for _ in 0..REDRAWS {
        laid.clear();
        for ship in ships {
            let Some(next) = ship.placement.or_else(|| place(ship.length)) else { break };
            if laid.iter().any(|&other| rules.touching.too_close(next, other)) {
                break;
            }
            laid.push(next);
        }
        if laid.len() == ships.len() {
            return Some(laid);
        }
    }
    None
}

pub fn draw_placement(size: Size, length: usize, random: &mut Random) -> Option<Placement> {
    let (across, down) =
        ((size.cols() + 1).saturating_sub(length), (size.rows() + 1).saturating_sub(length));
    let horizontal = size.rows() * across;
    let vertical = down * size.cols();
    let pick = random.random_range(0..(horizontal + vertical).max(1));
    let (orientation, row, col) = match pick.checked_sub(horizontal) {
        None => (Orientation::Horizontal, pick / across, pick % across),
        Some(pick) => (Orientation::Vertical, pick / size.cols(), pick % size.cols()),
    };
    Placement::new(size, size.cell(row as i64, col as i64)?, orientation, length)
}

/// Returns a random legal fleet. It is drawn uniformly if possible, and searched for if the board
/// is too crowded for that.
pub fn random_fleet(
    fixture: &Fixture,
    ships: &[Ship],
    random: &mut Random,
) -> Option<Vec<Placement>> {
    draw_uniform(fixture, ships, random).or_else(|| {
        let size = fixture.size();
        let touching = fixture.rules().touching;
        let placed = ships.iter().filter_map(|ship| ship.placement);
        let blocked =
            placed.fold(CellSet::default(), |all, ship| all | touching.reserved(size, ship));
        let lengths: Vec<_> =
            ships.iter().filter(|ship| ship.placement.is_none()).map(|ship| ship.length).collect();
        let packer = Packer { size, touching, blocked, work: SEARCH_STEPS };
        let mut found = packer.pack(&lengths, || random.random()).found()?.into_iter();
        ships.iter().map(|ship| ship.placement.or_else(|| found.next())).collect()
    })
}

/// Returns actions that place the remaining ships of the player who is setting up.
pub fn place_the_rest(game: &Game, random: &mut Random) -> Option<Vec<Action>> {
    let ships = game.state().fleet(game.state().turn()).ships();
    Some(placing(game, &random_fleet(game.fixture(), ships, random)?))
}

/// Returns actions that put the current player's unplaced ships where `laid` says. `laid` has a
/// placement for every ship of the fleet.
pub fn placing(game: &Game, laid: &[Placement]) -> Vec<Action> {
    let ships = game.state().fleet(game.state().turn()).ships();
    let unplaced = ships.iter().zip(laid).filter(|(ship, _)| ship.placement.is_none());
    unplaced.map(|(ship, &placement)| place(game, ship, placement)).collect()
}

fn place(game: &Game, ship: &Ship, placement: Placement) -> Action {
    let at = game.fixture().notation().write(placement.start());
    Action::Place { ship: ship.id.to_string(), at, orientation: placement.orientation() }
}

/// Returns actions that move each ship of the player who is setting up, one by one, to a random
/// free place.
pub fn move_at_random(game: &Game, random: &mut Random) -> Vec<Action> {
    let mut ships = game.state().fleet(game.state().turn()).ships().to_vec();
    let mut actions = Vec::new();
    for index in 0..ships.len() {
        let old = ships[index].placement.take();
        let new = draw_uniform(game.fixture(), &ships, random).map(|laid| laid[index]);
        ships[index].placement = new.or(old);
        if let Some(placement) = ships[index].placement {
            actions.push(place(game, &ships[index], placement));
        }
    }
    actions
}

/// Returns a one-player copy of the fixture, with its ships in new random places.
pub fn shuffled(fixture: &Fixture, random: &mut Random) -> Option<Fixture> {
    fixture.with_placements(&random_fleet(fixture, &fixture.fleet(Player::Two).unplaced(), random)?)
}
