//! Generates random games, which favour the situations where programs go wrong.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::explore::probes::bad_coordinates;
use crate::game::{
    Action, Cell, Coordinate, Fixture, Game, Keyword, Mark, Notation, Orientation, Phase, Player,
};
use crate::opponent::{Random, place_the_rest};

const ACTIONS_AFTER_THE_END: usize = 6;
/// One game in so many shoots all the water before the last ship cell.
const THOROUGH_EVERY: u64 = 5;

/// A filter says whether an action may come next in a game.
pub type Filter<'a> = &'a dyn Fn(&Game, &Action) -> bool;

struct Generator<'a> {
    game: Game,
    actions: Vec<Action>,
    is_wanted: Filter<'a>,
    random: &'a mut Random,
    is_thorough: bool,
}

pub fn generate(
    fixture: &Arc<Fixture>,
    number: u64,
    is_wanted: Filter<'_>,
    random: &mut Random,
) -> Vec<Action> {
    let is_thorough = number % THOROUGH_EVERY == THOROUGH_EVERY - 1;
    let mut generator = Generator {
        game: Game::new(fixture.clone()),
        actions: Vec::new(),
        is_wanted,
        random,
        is_thorough,
    };
    let most = 100 + 8 * fixture.size().area();
    let mut after_the_end = 0;
    while generator.actions.len() < most && after_the_end < ACTIONS_AFTER_THE_END {
        if generator.game.state().phase() == Phase::Finished {
            after_the_end += 1;
        }
        generator.advance();
    }
    generator.actions
}

impl Generator<'_> {
    fn act(&mut self, action: Action) {
        if (self.is_wanted)(&self.game, &action) {
            self.game.act(&action);
            self.actions.push(action);
        }
    }

    fn advance(&mut self) {
        let phase = self.game.state().phase();
        let roll = self.random.random_range(0..100);
        let action = match roll {
            0 if !self.is_thorough => Action::Reset,
            1 if !self.is_thorough => Action::End,
            2..9 if phase == Phase::Finished && !self.is_thorough => Action::Reset,
            9..12 => Action::Tick,
            12..14 => Action::Ready,
            14..16 => self.placement(),
            16..19 if self.game.fixture().rules().two_players() => Action::Attack {
                at: self.cell(|_, _| true),
                by: Player::ALL.choose(self.random).copied(),
            },
            16..30 => Action::attack(self.bad_coordinate()),
            30..60 if phase.is_setup() => self.placement(),
            _ if phase.is_setup() => return self.finish_setup(),
            30..45 => Action::attack(
                self.cell(|game, cell| is_shot(game, cell) && (roll < 35 || is_ship(game, cell))),
            ),
            _ if self.is_thorough => Action::attack(self.thorough_shot()),
            45..57 => Action::attack(self.cell(is_edge)),
            57..65 => Action::attack(self.cell(|_, _| true)),
            _ => {
                Action::attack(self.cell(|game, cell| is_ship(game, cell) && !is_shot(game, cell)))
            }
        };
        self.act(action);
    }

    fn finish_setup(&mut self) {
        let placings = place_the_rest(&self.game, self.random).unwrap_or_default();
        for action in placings {
            self.act(action);
        }
        self.act(Action::Ready);
    }

    fn placement(&mut self) -> Action {
        let ships = self.game.fixture().fleet(Player::Two).ships();
        let ship = ships
            .get(self.random.random_range(0..=ships.len()))
            .map_or("no-such-ship", |ship| &ship.id)
            .to_owned();
        let at = match self.random.random_range(0..6) {
            0 => self.bad_coordinate(),
            1..3 => self.cell(is_edge),
            _ => self.cell(|_, _| true),
        };
        Action::Place { ship, at, orientation: Orientation::ALL[self.random.random_range(0..2)] }
    }

    /// Picks a cell that has not been shot, but never the fleet's last cell while there is water
    /// left.
    fn thorough_shot(&mut self) -> Coordinate {
        let open = |game: &Game, wanted| {
            game.fixture()
                .size()
                .cells()
                .filter(|&cell| !is_shot(game, cell) && is_ship(game, cell) == wanted)
                .count()
        };
        let must_miss = open(&self.game, true) == 1 && open(&self.game, false) > 0;
        self.cell(|game, cell| !(is_shot(game, cell) || must_miss && is_ship(game, cell)))
    }

    /// Picks one of the wanted cells, or any cell if none is wanted.
    fn cell(&mut self, is_wanted: impl Fn(&Game, Cell) -> bool) -> Coordinate {
        let cells = self.game.fixture().size().cells();
        let cell = cells
            .clone()
            .filter(|&cell| is_wanted(&self.game, cell))
            .choose(self.random)
            .or_else(|| cells.choose(self.random));
        cell.map_or("".into(), |cell| self.game.fixture().notation().write(cell))
    }

    /// Picks junk, or a coordinate that is just wrong on one axis, which a careless program would
    /// wrap or truncate onto the board.
    fn bad_coordinate(&mut self) -> Coordinate {
        let fixture = self.game.fixture();
        let rows = fixture.size().rows() as i64;
        let cols = fixture.size().cols() as i64;
        let row = self.random.random_range(0..rows);
        let col = self.random.random_range(0..cols);
        let letter = |row: i64| Notation::A1.row_label(row as usize);
        let near = match fixture.notation() {
            Notation::A1 => vec![
                format!("{}{}", letter(rows), col + 1),
                format!("{}{}", letter(row), cols + 1),
                format!("{}0", letter(row)),
                format!("{}{}.5", letter(row), col + 1),
            ],
            Notation::RowCol => vec![
                format!("{rows},{col}"),
                format!("{row},{cols}"),
                format!("{},{col}", row - rows),
                format!("{row},{}", col - cols),
                format!("{row}.5,{col}"),
                format!("{row},{col}.5"),
                format!(",{col}"),
                format!("{row},"),
                format!("{row},x"),
            ],
        };
        let mut choices = bad_coordinates(fixture);
        choices.extend(near.into_iter().map(Coordinate::Text));
        choices.swap_remove(self.random.random_range(0..choices.len()))
    }
}

fn is_shot(game: &Game, cell: Cell) -> bool {
    game.state().mark(game.fixture().rules(), game.state().turn(), cell) != Mark::Unknown
}

fn is_ship(game: &Game, cell: Cell) -> bool {
    game.state().fleet(game.state().turn().other()).ship_at(cell).is_some()
}

fn is_edge(game: &Game, cell: Cell) -> bool {
    game.fixture().size().is_on_edge(cell)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::format::{SHIPPED, find_fixture};
    use crate::game::Reason;
    use crate::opponent::seeded_game;
    use crate::verify::coverage::{Transition, allowed};

    #[test]
    fn the_games_take_every_transition_in_play_and_some_shoot_every_cell() {
        for (name, _) in SHIPPED {
            let fixture = find_fixture(name).unwrap();
            let mut taken = BTreeSet::new();
            let mut most_shots = 0;
            for number in 0..40 {
                let mut game = Game::new(fixture.clone());
                for action in generate(&fixture, number, &|_, _| true, &mut seeded_game(1, number))
                {
                    taken
                        .insert(Transition::new(game.state().phase(), game.act(&action).outcome()));
                    let marks = game.view(Player::One).enemy.marks;
                    most_shots = most_shots.max((marks.misses | marks.hits | marks.sunk).len());
                }
            }
            let is_tried = |it: &Transition| {
                it.phase == Phase::Playing
                    && (fixture.rules().two_players() || it.reason != Some(Reason::WrongTurn))
            };
            let gaps: Vec<_> = allowed(&fixture)
                .into_iter()
                .filter(|it| is_tried(it) && !taken.contains(it))
                .collect();
            assert_eq!(gaps, [], "{name}");
            assert_eq!(
                most_shots,
                fixture.rules().shot_budget.map_or(fixture.size().area(), |most| most as usize),
                "{name}"
            );
        }
    }
}
