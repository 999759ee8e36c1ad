//! This driver plays a page that has our `data-` attributes.
//!
//! The page's timers are held until a `tick`, so that a scenario can see what is announced when. A
//! page may also lock its board for a while after a shot, or answer late. So when an action gets no
//! answer, we let the timers run, and try the action again unless it set a timer itself. The page's
//! announcement is then ahead of the rules, so we hide it until a tick or a reset brings them
//! together.

use serde_json::json;

use super::controls::{Controls, Operated, cell_selector};
use super::reading::{DESCRIBE_IT, Reading};
use super::tab::{Settling, Tab};
use crate::driver::{Doubt, Driver, DriverError, ErrorKind, Start};
use crate::game::{Action, Notation, Phase, Player, ResultKind, RuleSet, Setup, Size};
use crate::scenario::{Observation, Results, Shown, Via};

const DEFAULT_WIDTH: i32 = 1024;
const RESET: &str = r#"[data-control="reset"]"#;

pub struct AttributedPage {
    tab: Tab,
    /// The page is graded under an assignment. The assignment says which game the page plays, and a
    /// control that does nothing counts as a refusal.
    is_submission: bool,
    /// This remembers the fixture that the page names and its size, so that we need not load the
    /// page for other fixtures.
    identity: Option<(Option<String>, Option<Size>)>,
    board: (Notation, Size),
    opening: Reading,
    latest: Reading,
    is_finished: bool,
    has_announced_early: bool,
}

#[derive(serde::Deserialize)]
struct Timers {
    any: bool,
    /// The latest action set a timer.
    own: bool,
}

impl AttributedPage {
    pub fn new(tab: Tab, is_submission: bool) -> Self {
        Self {
            tab,
            is_submission,
            identity: None,
            board: (Notation::RowCol, Size::LARGEST),
            opening: Reading::default(),
            latest: Reading::default(),
            is_finished: false,
            has_announced_early: false,
        }
    }

    /// A page that names no fixture is taken to play any of its size.
    fn may_play(&self, setup: &Setup) -> bool {
        setup.rules.preset == RuleSet::Hunt
            && match &self.identity {
                Some((Some(name), _)) => *name == crate::wording::one_line(&setup.name),
                Some((None, size)) => {
                    setup.validate().is_ok() && size.is_none_or(|size| Some(size) == setup.size())
                }
                None => true,
            }
    }

    fn await_board(&mut self) -> Result<Reading, DriverError> {
        let drawn = "fleetcheckProbe.settle('rest').then(fleetcheckProbe.hasAttributes)";
        let tab = &mut self.tab;
        let has_failed_script = tab.chromium.log.failed_scripts().next().is_some();
        let limit = if has_failed_script { Default::default() } else { tab.chromium.timeout };
        if !tab.probe("hasAttributes", ())? && !tab.chromium.wait_for(drawn, limit)? {
            let cause =
                format!("the page shows no element with a data-cell attribute. {DESCRIBE_IT}");
            let at_load = tab.chromium.log.take_thrown();
            return Err(
                tab.cannot_start(DriverError::of_kind(ErrorKind::DidNotLoad, cause), at_load)
            );
        }
        tab.check_scripts()?;
        let reading: Reading = tab.probe("readAttributes", ())?;
        if let Some(at) = reading.doubled_cell() {
            let cause = format!(
                "two elements have data-cell=\"{at}\", as if there were two boards. {DESCRIBE_IT}"
            );
            return Err(tab.cannot_start(DriverError::of_kind(ErrorKind::DidNotLoad, cause), None));
        }
        Ok(reading)
    }

    /// Reads the page, or the next one if a control has made it load again.
    fn read(&mut self, how: Settling) -> Result<Reading, DriverError> {
        if self.tab.settle(how)? {
            return self.await_board().map(Reading::after_reload);
        }
        self.tab.check_scripts()?;
        self.tab.probe("readAttributes", ())
    }

    fn operate(&mut self, action: &Action, via: Option<Via>) -> Result<Operated, DriverError> {
        let (notation, size) = self.board;
        let cell = if let Action::Attack { at, .. } = action {
            notation.read(at, size).ok()
        } else {
            None
        };
        self.tab.begin_action(cell.map(cell_selector).as_deref())?;
        let mut controls = Controls { tab: &mut self.tab, notation, size };
        match action {
            Action::Attack { at, by: None | Some(Player::One) } => controls.attack(at, via),
            Action::Reset if controls.has(RESET)? => {
                controls.operate(RESET, None, via.unwrap_or(Via::Click))
            }
            Action::Tick => Ok(Operated::Done),
            _ => Ok(Operated::Impossible),
        }
    }

    fn operate_patiently(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<(Operated, Reading), DriverError> {
        let operated = self.operate(action, via)?;
        let reading =
            self.read(if *action == Action::Tick { Settling::Tick } else { Settling::Draw })?;
        let is_answered = operated == Operated::Done && reading.answers(&self.latest);
        if is_answered || operated == Operated::Impossible || *action == Action::Tick {
            return Ok((operated, reading));
        }
        let timers: Timers = self.tab.probe("timers", ())?;
        let later = self.read(Settling::Tick)?;
        self.has_announced_early |= timers.any && later.has_announced();
        if timers.own {
            return Ok((operated, later.since(&reading)));
        }
        let operated = self.operate(action, via)?;
        Ok((operated, self.read(Settling::Draw)?))
    }
}

impl Driver for AttributedPage {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError> {
        if !self.may_play(setup) {
            return Ok(Start::Unsupported);
        }
        self.tab.load(viewport.unwrap_or(DEFAULT_WIDTH), json!({}))?;
        self.tab.settle(Settling::Rest)?;
        let reading = self.await_board()?;
        self.identity = (!self.is_submission).then(|| (reading.fixture.clone(), reading.size()));
        self.board = (setup.notation, setup.size().unwrap_or(Size::LARGEST));
        if !self.may_play(setup) {
            return Ok(Start::Unsupported);
        }
        self.latest = reading.clone();
        self.opening = reading;
        self.is_finished = false;
        self.has_announced_early = false;
        let started = || {
            Start::Started(Box::new(self.opening.observation(self.board.1, None, &self.opening)))
        };
        Ok(self.opening.refusal().unwrap_or_else(started))
    }

    fn act(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<Option<Observation>, DriverError> {
        let (operated, reading) = self.operate_patiently(action, via)?;
        let is_attack = matches!(action, Action::Attack { .. });
        match &operated {
            Operated::Impossible => return Ok(None),
            Operated::Covered(_) if self.is_submission && is_attack => {}
            // Putting the board out of reach is one way to end a game.
            Operated::Covered(_) if self.is_finished && is_attack => return Ok(None),
            Operated::Covered(selector) => {
                return Err(DriverError::new(format_args!(
                    "something covers {selector}, or it takes no clicks"
                )));
            }
            Operated::Done | Operated::Unreachable => {}
        }
        let mut seen = reading.observation(self.board.1, Some(action), &self.opening);
        if self.is_submission && is_attack && !reading.has_changed() {
            seen.result = Some(Results::REJECTIONS);
            seen.is_refusal = true;
        }
        match action {
            _ if !self.has_announced_early => {}
            Action::Tick | Action::Reset => {
                seen.result.take_if(|result| result.only() == Some(ResultKind::Idle));
                self.has_announced_early = false;
            }
            _ => seen.feedback = Shown::Absent,
        }
        self.is_finished = seen.phase == Some(Phase::Finished);
        self.latest = reading;
        let used_via = if operated == Operated::Done { via } else { None };
        Ok(Some(Observation { via: used_via.into(), ..seen }))
    }

    fn number_game(&mut self, number: u64) {
        self.tab.seed = number;
    }

    fn starts_quickly(&self) -> bool {
        false
    }

    fn doubt(&self) -> Option<Doubt> {
        self.tab.doubt()
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.tab.screenshot()
    }
}
