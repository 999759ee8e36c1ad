//! The laws that must hold in every state and across every transition.

use super::machine::{Machine, Snapshot};
use super::space::{Probe, Space};
use crate::game::{
    AfterHit, Cell, CellSet, Cost, Counter, Keyword, Move, Outcome, PerPlayer, Phase, Placement,
    Player, ResultKind, Rules, Touching, keywords,
};

keywords! {
    pub enum Invariant {
        RejectionChangesNothing = "rejection-changes-nothing",
        OnlyNewCellsAreShots = "only-new-cells-are-shots",
        CountersEqualSets = "counters-equal-sets",
        SinksOnceOnLastCell = "sinks-once-on-last-cell",
        FinishesOnTime = "finishes-on-time",
        FinishedUntilReset = "finished-until-reset",
        ResetGivesInitialState = "reset-gives-initial-state",
        NoAnnouncementOutlivesReset = "no-announcement-outlives-reset",
        ViewShowsOnlyShots = "view-shows-only-shots",
        WastedShotsAreCounted = "wasted-shots-are-counted",
        TurnPassesByTheRules = "turn-passes-by-the-rules",
        WaterIsMarkedRoundWrecks = "water-is-marked-round-wrecks",
        ShipsKeepTheirDistance = "ships-keep-their-distance",
    }
}

impl Invariant {
    /// Returns the invariants that apply under these rules.
    pub fn of(rules: Rules) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |invariant| match invariant {
            Self::WastedShotsAreCounted => rules.can_waste_shots(),
            Self::TurnPassesByTheRules => rules.two_players(),
            Self::WaterIsMarkedRoundWrecks => rules.marks_water(),
            Self::ShipsKeepTheirDistance => {
                rules.two_players() && rules.touching != Touching::Allowed
            }
            _ => true,
        })
    }

    pub fn statement(self) -> &'static str {
        match self {
            Self::RejectionChangesNothing => {
                "A rejected or repeated action changes no board or counter."
            }
            Self::OnlyNewCellsAreShots => "A miss, hit or sinking is at a valid cell not yet shot.",
            Self::CountersEqualSets => "The counters equal the sets of cells shot.",
            Self::SinksOnceOnLastCell => "A ship that can sink does so once, on its last cell.",
            Self::FinishesOnTime => "The game finishes when the ships or the shots run out.",
            Self::FinishedUntilReset => "A finished game is left only by reset.",
            Self::ResetGivesInitialState => "Reset gives the initial state.",
            Self::NoAnnouncementOutlivesReset => "No announcement outlives a reset.",
            Self::ViewShowsOnlyShots => "A view marks the cells shot, and no unhit ship cell.",
            Self::WastedShotsAreCounted => {
                "A repeat or bad input that costs a shot adds just that."
            }
            Self::TurnPassesByTheRules => {
                "An attack passes the turn exactly when the rules say so."
            }
            Self::WaterIsMarkedRoundWrecks => "The cells round each wreck show as misses.",
            Self::ShipsKeepTheirDistance => "No ship is placed closer to another than is allowed.",
        }
    }
}

/// Returns what this outcome costs under the rules, if it is a repeat or an attack with a bad
/// coordinate.
pub fn cost(rules: Rules, probe: &Probe, outcome: Outcome) -> Option<Cost> {
    match (outcome.result, probe.request) {
        (ResultKind::Repeat, _) => Some(rules.repeat_costs),
        (ResultKind::Invalid, Move::Attack { .. }) => Some(rules.invalid_costs),
        _ => None,
    }
}

/// A machine in some state, with the search's own record of the shots that it accepted.
pub struct Visit<'a, M> {
    pub space: &'a Space<'a>,
    pub initial: &'a (M, Snapshot),
    pub machine: &'a M,
    pub snapshot: Snapshot,
    pub shots: &'a PerPlayer<CellSet>,
    pub wasted: PerPlayer<u32>,
}

impl<M: Machine> Visit<'_, M> {
    pub fn check_state(&self, mut broken: impl FnMut(Invariant)) {
        let rules = self.space.fixture.rules();
        let snapshot = &self.snapshot;
        let mut has_run_out = false;
        for &player in rules.players() {
            let shots = &self.shots[player];
            let marks = &snapshot.marks[player];
            let counters = &snapshot.counters[player];
            let mut ship_cells = CellSet::default();
            let mut sunk = 0;
            let mut remaining = 0;
            let mut around_wrecks = CellSet::default();
            let spent = shots.len() + self.wasted[player] as usize;
            for ship in self.machine.state().fleet(player.other()).ships() {
                let Some(placement) = ship.placement else { continue };
                for cell in placement.cells() {
                    ship_cells.insert(cell);
                }
                let is_all_hit = ship.hits(shots) == ship.length;
                sunk += usize::from(is_all_hit && rules.can_sink(ship.length));
                remaining += usize::from(!is_all_hit);
                if rules.marks_water() && is_all_hit && rules.can_sink(ship.length) {
                    let is_beside = |cell: &Cell| {
                        ship.cells().any(|own| {
                            own.row().abs_diff(cell.row()).max(own.col().abs_diff(cell.col())) == 1
                        })
                    };
                    around_wrecks = around_wrecks
                        | self.space.fixture.size().cells().filter(is_beside).collect();
                }
            }
            let hits = *shots & ship_cells;
            let expected = [
                (Counter::Shots, spent),
                (Counter::Hits, hits.len()),
                (Counter::Sunk, sunk),
                (Counter::Remaining, remaining),
            ];
            if expected.iter().any(|&(counter, count)| counters[counter] != Some(count as i32)) {
                broken(Invariant::CountersEqualSets);
            }
            if rules.marks_water()
                && around_wrecks - marks.misses - marks.sunk != CellSet::default()
            {
                broken(Invariant::WaterIsMarkedRoundWrecks);
            }
            if marks.hits | marks.sunk != hits
                || marks.misses | hits | around_wrecks != *shots | around_wrecks
            {
                broken(Invariant::ViewShowsOnlyShots);
            }
            has_run_out |= remaining == 0 && !snapshot.phase.is_setup()
                || Some(spent as u32) == rules.shot_budget;
        }
        let is_finished = snapshot.phase == Phase::Finished;
        if is_finished != has_run_out && !(is_finished && rules.referee_may_end) {
            broken(Invariant::FinishesOnTime);
        }
    }

    /// `is_unchanged` is true if the machine is known to look as it did before the probe.
    #[inline]
    pub fn check_transition(
        &self,
        probe: &Probe,
        outcome: Outcome,
        after: &M,
        is_unchanged: bool,
        mut broken: impl FnMut(Invariant),
    ) {
        let fixture = self.space.fixture;
        if probe.request == Move::Reset {
            let (initial, initial_snapshot) = self.initial;
            if !after.surely_looks_like(initial)
                && (after.snapshot(fixture) != *initial_snapshot
                    || !after.state().same_position(initial.state()))
            {
                broken(Invariant::ResetGivesInitialState);
            }
            if after.feedback().is_some()
                || after.clone().play(fixture, &Probe::TICK).result != ResultKind::Idle
            {
                broken(Invariant::NoAnnouncementOutlivesReset);
            }
            return;
        }
        let is_rejected = outcome.result.is_rejection() || outcome.result == ResultKind::Repeat;
        let was_finished = self.snapshot.phase == Phase::Finished;
        let cost = cost(fixture.rules(), probe, outcome);
        if fixture.rules().two_players() {
            self.check_turn_and_placing(probe, outcome, cost, after, &mut broken);
        }
        if cost == Some(Cost::Shot) {
            let mut expected = self.snapshot.counters;
            let now = after.snapshot(fixture);
            for (counter, change) in [(Counter::Shots, 1), (Counter::ShotsLeft, -1)] {
                if let Some(value) = &mut expected[self.snapshot.turn][counter] {
                    *value += change;
                }
            }
            if now.counters != expected || now.marks != self.snapshot.marks {
                broken(Invariant::WastedShotsAreCounted);
            }
        } else if (is_rejected || was_finished) && !is_unchanged {
            let before = &self.snapshot;
            let now = after.snapshot(fixture);
            let same_fleets = [Player::One, Player::Two]
                .iter()
                .all(|&owner| after.state().fleet(owner) == self.machine.state().fleet(owner));
            if is_rejected
                && !(now.counters == before.counters && now.marks == before.marks && same_fleets)
            {
                broken(Invariant::RejectionChangesNothing);
            }
            if was_finished && now != *before {
                broken(Invariant::FinishedUntilReset);
            }
        }
        if outcome.result.is_shot() {
            self.check_shot(probe, outcome, broken);
        }
    }

    fn check_turn_and_placing(
        &self,
        probe: &Probe,
        outcome: Outcome,
        cost: Option<Cost>,
        after: &M,
        mut broken: impl FnMut(Invariant),
    ) {
        let fixture = self.space.fixture;
        let turn = self.snapshot.turn;
        let rules = fixture.rules();
        if let (Move::Place { ship: Some(index), at: Ok(start), orientation }, ResultKind::Placed) =
            (probe.request, outcome.result)
        {
            let ships = self.machine.state().fleet(turn).ships();
            let placed = Placement::new(
                fixture.size(),
                start,
                orientation,
                ships[usize::from(index)].length,
            );
            let mut others = (0..)
                .zip(ships)
                .filter(|(other, _)| *other != index)
                .filter_map(|(_, ship)| ship.placement.zip(placed));
            if others.any(|(other, placed)| rules.touching.too_close(other, placed)) {
                broken(Invariant::ShipsKeepTheirDistance);
            }
        }
        let must_pass = match outcome.result {
            ResultKind::Miss => true,
            ResultKind::Hit | ResultKind::Sunk => rules.after_hit == AfterHit::Pass,
            _ => cost > Some(Cost::Nothing),
        };
        if matches!(probe.request, Move::Attack { .. })
            && after.state().phase() == Phase::Playing
            && (after.turn() != turn) != must_pass
        {
            broken(Invariant::TurnPassesByTheRules);
        }
    }

    fn check_shot(&self, probe: &Probe, outcome: Outcome, mut broken: impl FnMut(Invariant)) {
        let shots = &self.shots[self.snapshot.turn];
        let new_cell = probe.cell().filter(|&cell| !shots.contains(cell));
        if new_cell.is_none() {
            broken(Invariant::OnlyNewCellsAreShots);
        }
        let ship = new_cell
            .and_then(|cell| self.machine.state().fleet(self.snapshot.turn.other()).ship_at(cell));
        let must_sink = ship.is_some_and(|ship| {
            ship.hits(shots) + 1 == ship.length && self.space.fixture.rules().can_sink(ship.length)
        });
        if must_sink != (outcome.result == ResultKind::Sunk) {
            broken(Invariant::SinksOnceOnLastCell);
        }
    }
}
