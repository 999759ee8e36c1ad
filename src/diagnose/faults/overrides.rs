//! Overrides are what a faulty machine shows in place of what its inner machine does. A reset
//! clears them.

use std::collections::HashMap;

use crate::game::{
    Cell, Counter, Counters, Fixture, Mark, PerPlayer, Phase, Player, ResultKind, ShipId,
};
use crate::scenario::{Observation, Picture, Shown, Side, Symbols};

#[derive(Default)]
pub struct Overrides {
    counters: PerPlayer<Counters>,
    pub marks: PerPlayer<HashMap<Cell, Mark>>,
    /// These are the extra hits that each ship has taken, which sink it early.
    pub damage: PerPlayer<HashMap<ShipId, i32>>,
    /// The game counts as finished, whatever the inner machine says.
    pub is_over: bool,
    /// This is shown in place of the inner machine's feedback.
    pub feedback: Shown<ResultKind>,
    /// A fault keeps a result here to announce it later.
    pub held: Option<ResultKind>,
}

impl Overrides {
    pub fn add(&mut self, player: Player, counter: Counter, amount: i32) {
        *self.counters[player][counter].get_or_insert(0) += amount;
    }

    pub fn shown(&self, mut seen: Observation, fixture: &Fixture) -> Observation {
        let mut is_over = self.is_over;
        for &player in fixture.rules().players() {
            let side = &mut seen.sides[player];
            for (counter, amount) in self.counters[player].iter() {
                add_to_counter(side, counter, amount);
            }
            let mut marks = self.marks[player].clone();
            is_over |= self.sink_damaged(side, player, fixture, &mut marks);
            if !marks.is_empty()
                && let Some(board) = &mut side.board
            {
                *board = Picture::draw(board.size(), |cell| {
                    marks.get(&cell).map_or(board.at(cell), |&mark| Symbols::of(mark))
                });
            }
        }
        if is_over && seen.phase != Some(Phase::Finished) {
            seen.phase = Some(Phase::Finished);
            let winner = if fixture.rules().has_winner { seen.turn } else { None };
            seen.winner = Shown::from(winner.map(Into::into));
        }
        if !self.feedback.is_absent() {
            seen.feedback = self.feedback;
        }
        seen
    }

    /// Sinks the ships whose extra hits are enough, and returns whether that leaves no ship afloat.
    fn sink_damaged(
        &self,
        side: &mut Side,
        player: Player,
        fixture: &Fixture,
        marks: &mut HashMap<Cell, Mark>,
    ) -> bool {
        let mut sinkings = 0;
        for seen in &mut side.ships {
            let Some(damage) = self.damage[player].get(&seen.id) else { continue };
            let Some(ship) = fixture.fleet(player.other()).ship(&seen.id) else { continue };
            seen.hits = seen.hits.map(|hits| hits + damage);
            if seen.sunk == Some(false) && seen.hits >= Some(ship.length as i32) {
                seen.sunk = Some(true);
                sinkings += 1;
                let Some(board) = &side.board else { continue };
                for cell in ship.cells() {
                    if board.at(cell) == Symbols::of(Mark::Hit) {
                        marks.entry(cell).or_insert(Mark::Sunk);
                    }
                }
            }
        }
        add_to_counter(side, Counter::Sunk, sinkings);
        add_to_counter(side, Counter::Remaining, -sinkings);
        sinkings > 0 && side.counters[Counter::Remaining] == Some(0)
    }
}

fn add_to_counter(side: &mut Side, counter: Counter, amount: i32) {
    side.counters[counter] = side.counters[counter].map(|value| value + amount);
}
