//! Writes a game move by move, on the real machine, with what each move should do.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::game::{
    Action, Cell, CellSet, Events, Fixture, Game, Keyword, Line, Mark, PerPlayer, Phase, Placement,
    Player, ResultKind, Rules, Setup,
};
use crate::scenario::{Check, Key, Observation, RefusedShip, Step, Subject, Value};
use crate::source::NodeId;

/// The board, the fleet or the budget does not allow what was asked.
#[derive(Debug)]
pub struct DoesNotFit;

/// These keys are checked after every shot, even in the setup steps.
const PLAIN: &[Key] = &[Key::Result, Key::Cells];

#[derive(Clone)]
pub struct Script {
    pub setup: Setup,
    pub steps: Vec<Step>,
    /// `shoot` and its kin fire for this player. The other player fills the turns between with misses.
    pub player: Player,
    /// Unless this is set, a move that would finish the game does not fit.
    pub may_finish: bool,
    /// Unless this is set, a shot that sinks a ship need only be accepted. A program that misreports
    /// a sinking then loses no more lines than it must.
    pub checks_sinking: bool,
    pub is_extra: bool,
    pub refused_ship: Option<RefusedShip>,
    game: Game,
    /// The script knows each owner's fleet before the players have placed anything.
    fleets: PerPlayer<Vec<Placement>>,
    setup_steps: Option<usize>,
}

impl Script {
    pub fn new(setup: Setup, fleets: PerPlayer<Vec<Placement>>) -> Result<Self, DoesNotFit> {
        let game = Game::new(Arc::new(setup.validate().map_err(|_| DoesNotFit)?));
        Ok(Self {
            setup,
            steps: Vec::new(),
            player: Player::One,
            may_finish: false,
            checks_sinking: false,
            is_extra: false,
            refused_ship: None,
            game,
            fleets,
            setup_steps: None,
        })
    }

    pub fn fixture(&self) -> &Arc<Fixture> {
        self.game.fixture()
    }

    pub fn rules(&self) -> Rules {
        self.fixture().rules()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_over(&self) -> bool {
        self.game.state().phase() == Phase::Finished
    }

    pub fn actions(&self) -> Vec<Action> {
        self.steps.iter().filter_map(|step| step.action.clone()).collect()
    }

    /// The steps so far only set up the situation. The later steps test the rule.
    pub fn end_setup(&mut self) {
        self.setup_steps.get_or_insert(self.steps.len());
    }

    pub fn setup_steps(&self) -> usize {
        self.setup_steps.unwrap_or(self.steps.len())
    }

    /// Keeps what `write` does only if all of it fits, and returns whether it did.
    pub fn attempt(&mut self, write: impl FnOnce(&mut Self) -> Result<(), DoesNotFit>) -> bool {
        let game = self.game.clone();
        let length = self.steps.len();
        let player = self.player;
        let has_room = write(self).is_ok();
        if !has_room {
            self.game = game;
            self.player = player;
            self.steps.truncate(length);
        }
        has_room
    }

    /// Plays any action for whoever has the turn, and checks these keys besides the plain ones.
    pub fn act(&mut self, mut action: Action, keys: &[Key]) -> Result<(), DoesNotFit> {
        if let Action::Attack { at, .. } | Action::Place { at, .. } = &mut action {
            *at = self.setup.notation.as_in_a_file(at);
        }
        let before = self.game.clone();
        let events = self.game.act(&action);
        if self.is_over() && !self.may_finish {
            return Err(DoesNotFit);
        }
        let checks = self.checks(&action, &events, &before, keys);
        self.steps.push(Step { action: Some(action), checks, ..Step::default() });
        Ok(())
    }

    pub fn shoot(&mut self, cell: Cell, keys: &[Key]) -> Result<(), DoesNotFit> {
        self.await_turn()?;
        self.act(self.attack(cell), keys)
    }

    /// Shoots a cell, and checks only that the game goes on, whatever it answers.
    pub fn shoot_for_any_answer(&mut self, cell: Cell) -> Result<(), DoesNotFit> {
        self.shoot(cell, &[Key::Phase])?;
        if let Some(step) = self.steps.last_mut() {
            step.checks.retain(|check| check.subject == Subject::Phase);
        }
        Ok(())
    }

    /// Skips a cell that an earlier step has shot, or that was marked as water round a wreck.
    pub fn shoot_if_new(&mut self, cell: Cell, keys: &[Key]) -> Result<(), DoesNotFit> {
        if self.is_untried(self.player, cell) { self.shoot(cell, keys) } else { Ok(()) }
    }

    pub fn attack(&self, cell: Cell) -> Action {
        Action::attack(self.setup.notation.write(cell))
    }

    pub fn miss(&mut self, keys: &[Key]) -> Result<Cell, DoesNotFit> {
        let cell = self.water(self.player)?;
        self.shoot(cell, keys).map(|()| cell)
    }

    /// Hits the longest ship that stays afloat after it, or any ship if there is no such one.
    pub fn hit(&mut self, keys: &[Key]) -> Result<Cell, DoesNotFit> {
        let unhit: Vec<_> = self.targets().into_iter().map(|ship| self.unhit(ship)).collect();
        let cells = unhit
            .iter()
            .find(|cells| cells.len() > 1)
            .or(unhit.iter().find(|cells| !cells.is_empty()));
        let cell = cells.ok_or(DoesNotFit)?[0];
        self.shoot(cell, keys).map(|()| cell)
    }

    /// Shoots a miss and a hit. A game that may finish needs no miss on a board that has no water.
    pub fn miss_and_hit(&mut self, keys: &[Key]) -> Result<(), DoesNotFit> {
        if !self.may_finish || self.water(self.player).is_ok() {
            self.miss(keys)?;
        }
        let checks_sinking = std::mem::replace(&mut self.checks_sinking, true);
        let hit = self.hit(keys);
        self.checks_sinking = checks_sinking;
        hit.map(drop)
    }

    /// Sinks the ship, shooting its cells in reading order.
    pub fn sink(&mut self, ship: Placement, keys: &[Key]) -> Result<(), DoesNotFit> {
        for cell in self.unhit(ship) {
            self.shoot(cell, keys)?;
        }
        Ok(())
    }

    /// Sinks the ships, longest first, until they or the shots run out.
    pub fn finish(&mut self, keys: &[Key]) -> Result<(), DoesNotFit> {
        self.may_finish = true;
        for cell in self.targets().into_iter().flat_map(|ship| self.unhit(ship)).collect::<Vec<_>>()
        {
            if !self.is_over() {
                self.shoot(cell, keys)?;
            }
        }
        Ok(())
    }

    /// Returns the ships that the player shoots at, longest first.
    pub fn targets(&self) -> Vec<Placement> {
        let mut ships = self.fleets[self.player.other()].clone();
        ships.sort_by_key(|ship| Reverse(ship.length()));
        ships
    }

    pub fn longest(&self) -> Result<Placement, DoesNotFit> {
        self.targets().first().copied().ok_or(DoesNotFit)
    }

    /// Returns the shortest ship afloat that can sink. A ship of one cell is the last choice.
    pub fn shortest(&self) -> Result<Placement, DoesNotFit> {
        let can_sink = |ship: &Placement| {
            self.rules().can_sink(ship.length()) && !self.unhit(*ship).is_empty()
        };
        self.targets()
            .into_iter()
            .filter(can_sink)
            .min_by_key(|ship| (ship.length() == 1, ship.length()))
            .ok_or(DoesNotFit)
    }

    pub fn unhit(&self, ship: Placement) -> Vec<Cell> {
        ship.cells().filter(|&cell| self.is_untried(self.player, cell)).collect()
    }

    pub fn is_untried(&self, by: Player, cell: Cell) -> bool {
        self.game.state().mark(self.rules(), by, cell) == Mark::Unknown
    }

    /// Returns the cells under the ships that this player shoots at.
    pub fn ship_cells(&self, by: Player) -> CellSet {
        self.fleets[by.other()].iter().flat_map(|ship| ship.cells()).collect()
    }

    /// Returns the untried water that this player shoots at.
    pub fn open_water(&self, by: Player) -> CellSet {
        let size = self.fixture().size();
        size.cells().collect::<CellSet>()
            - self.ship_cells(by)
            - self.game.state().marks(self.rules(), by).misses
    }

    /// Returns the most ordinary untried water, which is off the border and away from the ships.
    pub fn water(&self, by: Player) -> Result<Cell, DoesNotFit> {
        let size = self.fixture().size();
        let near = self.fleets[by.other()]
            .iter()
            .fold(CellSet::default(), |all, ship| all | ship.surroundings(size));
        self.open_water(by)
            .iter()
            .min_by_key(|&cell| (size.is_on_edge(cell), near.contains(cell)))
            .ok_or(DoesNotFit)
    }

    /// Returns a cell that is water for this player and a ship for the other, so the result shows who shot.
    pub fn water_that_shows_the_shooter(&self, by: Player) -> Result<Cell, DoesNotFit> {
        let telling = self.open_water(by) & self.ship_cells(by.other());
        telling
            .iter()
            .find(|&cell| self.is_untried(by.other(), cell))
            .map_or_else(|| self.water(by), Ok)
    }

    /// Finishes any setup, and has the other player miss until the turn is this one's.
    pub fn await_turn(&mut self) -> Result<(), DoesNotFit> {
        while self.game.state().phase().is_setup() {
            self.place_up_to(usize::MAX)?;
            self.act(Action::Ready, &[])?;
        }
        while self.game.state().turn() != self.player && !self.is_over() {
            self.act(self.attack(self.water(self.player.other())?), &[])?;
        }
        Ok(())
    }

    /// Places the first `count` ships of the player who is setting up, skipping those already placed.
    pub fn place_up_to(&mut self, count: usize) -> Result<(), DoesNotFit> {
        let owner = self.game.state().turn();
        for (index, place) in self.fleets[owner].clone().into_iter().enumerate().take(count) {
            if self.game.state().fleet(owner).ships()[index].placement.is_none() {
                self.act(self.placing(index, place.into()), &[])?;
            }
        }
        Ok(())
    }

    pub fn placing(&self, index: usize, line: Line) -> Action {
        let ship = self.fixture().fleet(Player::Two).ships()[index].id.to_string();
        Action::Place {
            ship,
            at: self.setup.notation.write_numbers(line.start),
            orientation: line.orientation,
        }
    }

    fn checks(&self, action: &Action, events: &Events, before: &Game, keys: &[Key]) -> Vec<Check> {
        let shooter = before.state().turn();
        let has_plain_checks = self.has_plain_checks(action, events, shooter);
        let seen = Observation::of(&self.game, Some(events));
        let mut checks: Vec<Check> = Vec::new();
        for &key in Key::ALL {
            let is_checked = keys.contains(&key) || has_plain_checks && PLAIN.contains(&key);
            if !is_checked || !key.exists_in(self.rules()) {
                continue;
            }
            for subject in self.subjects(key, action, shooter, &seen) {
                let value = if subject == Subject::Unchanged {
                    Some(Value::Flag(self.game.state().same_position(before.state())))
                } else {
                    seen.value(&subject)
                };
                let Some(expected) = value else { continue };
                let is_new = checks.iter().all(|check| check.subject != subject);
                if is_new && (expected != Value::None || key == Key::Winner) {
                    checks.push(Check { subject, expected, node: NodeId::default() });
                }
            }
        }
        // A file keeps player 2's checks together under one key, and the order must match a file's.
        let is_for_player_two = |check: &Check| check.subject.player() == Some(Player::Two);
        if let Some(first) = checks.iter().position(is_for_player_two) {
            checks[first..].sort_by_key(|check| !is_for_player_two(check));
        }
        checks
    }

    /// Many programs answer a reset or a placing with nothing, which is no fault.
    fn has_plain_checks(&self, action: &Action, events: &Events, shooter: Player) -> bool {
        let result = events.outcome().result;
        let is_wholly_hit =
            |ship| self.game.state().ship(ship).cells().all(|cell| !self.is_untried(shooter, cell));
        if matches!(result, ResultKind::Hit | ResultKind::Sunk)
            && events.struck_ship().is_some_and(is_wholly_hit)
        {
            return self.checks_sinking;
        }
        matches!(action, Action::Attack { .. }) || result.is_rejection()
    }

    fn subjects(
        &self,
        key: Key,
        action: &Action,
        shooter: Player,
        seen: &Observation,
    ) -> Vec<Subject> {
        let rules = self.rules();
        match key {
            Key::Cells => {
                // A program may list only the cells that have been shot.
                if let Action::Attack { at, .. } = action
                    && let Ok(cell) = self.fixture().cell(at)
                    && !self.is_untried(shooter, cell)
                {
                    return vec![Subject::Cell(shooter, cell)];
                }
                Vec::new()
            }
            Key::Ships => seen.ship_subjects(shooter).collect(),
            Key::Turn if !rules.two_players() => Vec::new(),
            Key::Winner if !rules.has_winner => Vec::new(),
            Key::Unchanged => vec![Subject::Unchanged],
            _ if *action == Action::Reset => {
                rules.players().iter().filter_map(|&player| Subject::of(key, player)).collect()
            }
            _ => Vec::from_iter(Subject::of(key, shooter)),
        }
    }
}
