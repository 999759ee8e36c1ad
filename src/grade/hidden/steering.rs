//! Plays one game by what the program has said so far, and steers it into a criterion's situation.

use std::collections::BTreeSet;

use super::answer::AnswerReader;
use super::game::HiddenGame;
use super::record::{Record, StepKind};
use crate::criteria::{Aim, Limits};
use crate::driver::Driver;
use crate::game::{Cell, CellSet, Fixture, Mark, Placement, ResultKind, border};
use crate::opponent::{Random, seeded_game};
use crate::solver::Claim;
use crate::verify::JudgingPolicy;

/// These are still to be tried for a criterion. They number border cells, bad inputs or resets.
pub type Tasks = BTreeSet<usize>;

const IN_PLAY: usize = 0;
const AFTER_A_WIN: usize = 1;
const AFTER_A_LOSS: usize = 2;
const REPEATED_MISSES: usize = 2;

/// All the games of one submission are played like this.
#[derive(Clone, Copy)]
pub struct Tactics<'a> {
    /// The fixture's ships are unplaced.
    pub fixture: &'a Fixture,
    pub policy: &'a JudgingPolicy,
    pub limits: Limits<'a>,
    pub seed: u64,
    /// The program has refused or crashed at these border cells, which would spoil every game.
    pub avoided: CellSet,
}

impl Tactics<'_> {
    /// Returns the tasks that the aim's games must perform between them.
    pub fn tasks(&self, aim: Aim) -> Tasks {
        let size = self.fixture.size();
        match aim {
            Aim::Border => border(size).iter().map(|cell| size.index(cell)).collect(),
            Aim::BadInput(make_inputs) => {
                let mut tasks = Tasks::new();
                let Some(cell) = size.cells().last() else { return tasks };
                for (task, at) in (0..).zip(make_inputs(size, self.fixture.notation(), cell)) {
                    if self.limits.can_send(&at, self.fixture) {
                        tasks.insert(task);
                    }
                }
                tasks
            }
            Aim::Reset
                if self.limits.has_short_games() || self.fixture.rules().shot_budget.is_some() =>
            {
                [AFTER_A_WIN, AFTER_A_LOSS].into()
            }
            Aim::Reset => [AFTER_A_WIN].into(),
            Aim::AnyShot
            | Aim::Sinking
            | Aim::End
            | Aim::ShotAfterTheEnd
            | Aim::Repeat(_)
            | Aim::SecondGame => [0].into(),
        }
    }

    /// Plays the game with this number in a fresh process, and the next too if the aim is a second game.
    pub fn play(
        &self,
        driver: &mut dyn Driver,
        number: u64,
        aim: Aim,
        tasks: &Tasks,
    ) -> Vec<Record> {
        driver.renew();
        let mut records = self.game(driver, number, aim, tasks, Vec::new());
        if matches!(aim, Aim::SecondGame) {
            let same_cells =
                records.iter().flat_map(|record| cells_shot(record, self.fixture)).collect();
            records.extend(self.game(driver, number + 1, aim, tasks, same_cells));
        }
        records
    }

    /// Plays a few shots, to see how the program behaves.
    pub fn try_a_few_shots(&self, driver: &mut dyn Driver) {
        self.steering(driver, 0, Aim::AnyShot, &Tasks::new())
            .play_until(|record| record.steps.len() >= 3);
    }

    fn steering<'s>(
        &'s self,
        driver: &'s mut dyn Driver,
        number: u64,
        aim: Aim,
        tasks: &Tasks,
    ) -> Steering<'s> {
        driver.number_game(number);
        let reader =
            AnswerReader { fixture: self.fixture, policy: self.policy, has_opponent: false };
        let avoided = if matches!(aim, Aim::Border) { CellSet::default() } else { self.avoided };
        Steering {
            game: HiddenGame::start(driver, reader, number, avoided),
            fixture: self.fixture,
            limits: self.limits,
            aim,
            tasks: tasks.clone(),
            first: Vec::new(),
            random: seeded_game(self.seed, number),
        }
    }

    fn game(
        &self,
        driver: &mut dyn Driver,
        number: u64,
        aim: Aim,
        tasks: &Tasks,
        same_cells: Vec<Cell>,
    ) -> Vec<Record> {
        let mut steering = self.steering(driver, number, aim, tasks);
        steering.first = same_cells.into_iter().map(|cell| (cell, Some(0))).collect();
        if matches!(aim, Aim::Border) {
            let cell = |&task: &usize| Some((self.fixture.size().cell_at(task)?, Some(task)));
            steering.first = tasks.iter().filter_map(cell).collect();
        }
        if matches!(aim, Aim::Reset) {
            steering.play_with_resets();
        } else {
            steering.play_to_the_end();
        }
        steering.game.into_records()
    }
}

fn cells_shot(record: &Record, fixture: &Fixture) -> Vec<Cell> {
    record.shots().filter_map(|claim| fixture.cell(&claim.at).ok()).collect()
}

struct Steering<'a> {
    game: HiddenGame<'a>,
    fixture: &'a Fixture,
    limits: Limits<'a>,
    aim: Aim,
    tasks: Tasks,
    /// These cells are shot before the hunt begins. Each comes with its task.
    first: Vec<(Cell, Option<usize>)>,
    random: Random,
}

impl Steering<'_> {
    /// Resets twice in play, and then after the end. Each time the same cells are shot again.
    fn play_with_resets(&mut self) {
        for is_last in [false, false, true] {
            let mut task = IN_PLAY;
            if is_last {
                if !self.tasks.contains(&AFTER_A_WIN) {
                    self.try_to_lose();
                }
                self.play_to_the_end();
                task = if self.game.is_lost() { AFTER_A_LOSS } else { AFTER_A_WIN };
            } else {
                self.play_until(Record::has_hit_and_miss);
            }
            let cells = cells_shot(&self.game.record, self.fixture);
            if self.game.reset(task) {
                self.first = cells.into_iter().map(|cell| (cell, None)).collect();
            }
        }
        if self.game.record.shots().next().is_none() {
            self.play_to_the_end();
        }
    }

    /// Spares the cells round the first hit until last, since the rest of that ship is among them.
    fn try_to_lose(&mut self) {
        self.play_until(Record::has_hit_and_miss);
        let size = self.fixture.size();
        let first_hit = self.game.record.shots().find(|claim| claim.is_hit());
        let first_hit = first_hit.and_then(|claim| self.fixture.cell(&claim.at).ok());
        let spared: CellSet =
            first_hit.into_iter().flat_map(|cell| size.neighbours(cell)).collect();
        self.first =
            size.cells().filter(|&cell| !spared.contains(cell)).map(|cell| (cell, None)).collect();
    }

    fn play_to_the_end(&mut self) {
        self.play_until(|_| false);
        self.game.drop_closing_refusals();
        let is_tried =
            matches!(self.game.record.steps.last().map(|it| &it.kind), Some(StepKind::AfterTheEnd));
        if matches!(self.aim, Aim::ShotAfterTheEnd) && !is_tried {
            // A program may well call an old cell a repeat, so that is tried only if no other is left.
            let cell =
                self.game.targeting.next(&mut self.random).or(self.fixture.size().cells().next());
            if let Some(cell) = cell {
                self.game.shoot_after_the_end(cell);
            }
        }
    }

    fn play_until(&mut self, is_enough: impl Fn(&Record) -> bool) {
        while self.game.is_playing() {
            self.first.retain(|&(cell, _)| self.game.targeting.is_new(cell));
            let next = match self.first.first() {
                Some(&planned) => Some(planned),
                None if is_enough(&self.game.record) => None,
                None => self.game.targeting.next(&mut self.random).map(|cell| (cell, None)),
            };
            let Some((cell, task)) = next else { return };
            self.try_bad_input_before(cell);
            if self.game.is_playing() {
                let (claim, wreck) = self.game.shoot(cell, task);
                self.try_repeat_after(cell, claim.as_ref(), wreck);
            }
        }
    }

    /// Bad input is made from the legal shot that follows it, so that a program which asks again for
    /// only the bad part stays in step.
    fn try_bad_input_before(&mut self, cell: Cell) {
        let Aim::BadInput(make_inputs) = self.aim else { return };
        let inputs = make_inputs(self.fixture.size(), self.fixture.notation(), cell);
        let can_send = |&task: &usize| {
            inputs.get(task).is_some_and(|at| self.limits.can_send(at, self.fixture))
        };
        if let Some(task) = self.tasks.iter().copied().find(can_send) {
            self.tasks.remove(&task);
            self.game.try_out(inputs[task].clone(), ResultKind::Invalid, task);
        }
    }

    fn try_repeat_after(&mut self, cell: Cell, claim: Option<&Claim>, wreck: Option<Placement>) {
        if let Aim::Repeat(mark) = self.aim
            && let Some(claim) = claim
            && !claim.results.contains(ResultKind::Repeat)
            // A game that does not show its end is still over, and a shot is then no repeat.
            && self.game.record.hits() < self.fixture.cells_to_hit()
            && let Some(repeated) = self.cell_to_repeat(mark, cell, claim, wreck)
        {
            self.game.try_out(self.fixture.notation().write(repeated), ResultKind::Repeat, 0);
        }
    }

    /// Returns a cell that should have this mark, now that `cell` has been shot.
    fn cell_to_repeat(
        &mut self,
        mark: Mark,
        cell: Cell,
        claim: &Claim,
        wreck: Option<Placement>,
    ) -> Option<Cell> {
        match (mark, claim.results.only()) {
            (Mark::Miss, _) if !claim.is_hit() => {
                let misses = self.game.record.shots().filter(|it| !it.is_hit()).count();
                (misses <= REPEATED_MISSES).then_some(cell)
            }
            (Mark::Miss, Some(ResultKind::Sunk)) if self.fixture.rules().marks_water() => {
                let shot: CellSet =
                    cells_shot(&self.game.record, self.fixture).into_iter().collect();
                (wreck?.surroundings(self.fixture.size()) - shot).iter().next()
            }
            // If sinking is silent, only a ship's first hit is fairly sure to leave it afloat.
            (Mark::Hit, None) if wreck.is_none() && !self.game.targeting.has_hit_beside(cell) => {
                Some(cell)
            }
            (Mark::Hit, Some(ResultKind::Hit)) | (Mark::Sunk, Some(ResultKind::Sunk)) => Some(cell),
            // The wreck is only a guess, so we use it only once.
            (Mark::Sunk, _) if let Some(wreck) = wreck => {
                self.tasks.remove(&0).then_some(wreck.start())
            }
            _ => None,
        }
    }
}
