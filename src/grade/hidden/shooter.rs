//! Plays by what the program has said so far, and steers each game into a criterion's situation.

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
const AFTER_THE_END: usize = 1;
const MOST_SECOND_TRIES: usize = 2;
const REPEATED_MISSES: usize = 2;

pub struct Shooter<'a> {
    pub driver: &'a mut dyn Driver,
    /// The fixture's ships are unplaced.
    pub fixture: &'a Fixture,
    pub policy: &'a JudgingPolicy,
    pub limits: Limits<'a>,
    pub seed: u64,
    /// This many games have begun.
    pub games: u64,
    pub second_tries: usize,
    /// The program has refused or crashed at these border cells, which would spoil every game.
    pub avoided: CellSet,
}

impl Shooter<'_> {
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
            Aim::Reset => [AFTER_THE_END].into(),
            Aim::AnyShot
            | Aim::Sinking
            | Aim::End
            | Aim::ShotAfterTheEnd
            | Aim::Repeat(_)
            | Aim::SecondGame => [0].into(),
        }
    }

    /// Plays one game in a fresh process, or two if the aim is a second game.
    pub fn play(&mut self, aim: Aim, tasks: &Tasks) -> Vec<Record> {
        let games_before = self.games;
        let mut records = self.play_once(aim, tasks);
        // The next fleet may differ, so a hang that depends on the fleet may come back only in a later game.
        if let Some(error) = records.iter().filter_map(Record::error).find(|it| it.needs_second_try)
            && self.second_tries < MOST_SECOND_TRIES
        {
            tracing::info!("The game is tried again, since this may be chance: {}", error.cause);
            self.second_tries += 1;
            self.games = games_before;
            records = self.play_once(aim, tasks);
        }
        if aim.is_clean() {
            for step in records.iter().flat_map(|record| &record.steps) {
                if matches!(step.kind, StepKind::Rejected | StepKind::Unanswered)
                    && let Some(cell) = step.cell(self.fixture)
                    && self.fixture.size().is_on_edge(cell)
                {
                    self.avoided.insert(cell);
                }
            }
        }
        records
    }

    fn play_once(&mut self, aim: Aim, tasks: &Tasks) -> Vec<Record> {
        self.driver.renew();
        let mut records = self.game(aim, tasks, Vec::new());
        if matches!(aim, Aim::SecondGame) {
            let same_cells =
                records.iter().flat_map(|record| cells_shot(record, self.fixture)).collect();
            records.extend(self.game(aim, tasks, same_cells));
        }
        records
    }

    fn game(&mut self, aim: Aim, tasks: &Tasks, same_cells: Vec<Cell>) -> Vec<Record> {
        let fixture = self.fixture;
        self.games += 1;
        self.driver.number_game(self.games);
        let reader = AnswerReader { fixture, policy: self.policy, has_opponent: false };
        let avoided = if matches!(aim, Aim::Border) { CellSet::default() } else { self.avoided };
        let mut steering = Steering {
            game: HiddenGame::start(self.driver, reader, self.games, avoided),
            fixture,
            limits: self.limits,
            aim,
            tasks: tasks.clone(),
            first: same_cells.into_iter().map(|cell| (cell, Some(0))).collect(),
            random: seeded_game(self.seed, self.games),
        };
        if matches!(aim, Aim::Border) {
            let cell = |&task: &usize| Some((fixture.size().cell_at(task)?, Some(task)));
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
        for task in [IN_PLAY, IN_PLAY, AFTER_THE_END] {
            if task == IN_PLAY {
                self.play_until(Record::has_hit_and_miss)
            } else {
                self.play_to_the_end()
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
        // If bad input spends the budget, we first use the budget for a miss and a hit.
        let rules = self.fixture.rules();
        if rules.shot_budget.is_some()
            && rules.can_waste_shots()
            && !self.game.record.has_hit_and_miss()
        {
            return;
        }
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
