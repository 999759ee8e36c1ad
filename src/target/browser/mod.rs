//! A page in headless Chromium as a target. It acts through real input and reads what is shown.

pub mod chromium;
pub mod input;
mod reading;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use chromium::Chromium;
use input::{Key, Point};
use reading::{Reading, cell_at};

use super::{Breakdown, Observation, Start, Target};
use crate::format::{Problem, Via};
use crate::game::{Action, Cell, Coordinate, Notation, Player, RuleSet, Setup, Size};

const PROBE: &str = include_str!("probe.js");
const DEFAULT_WIDTH: i32 = 1024;
/// Enough to cross the largest board and a host's own links.
const MOST_KEY_PRESSES: usize = 900;
const RESET: &str = r#"[data-control="reset"]"#;
const FORM: [&str; 3] =
    [r#"[data-control="row"]"#, r#"[data-control="col"]"#, r#"[data-control="attack"]"#];

pub fn file_url(path: &Path) -> Result<String, Problem> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.');
    let absolute = std::fs::File::open(path)
        .and_then(|mut file| file.read(&mut [0]))
        .and_then(|_| std::path::absolute(path));
    let absolute = absolute.map_err(|error| Problem::cannot("read", path, error))?;
    let route = absolute.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(format!("file:///{}", utf8_percent_encode(route.trim_start_matches('/'), ESCAPED)))
}

pub struct Browser {
    program: PathBuf,
    url: String,
    timeout: Duration,
    /// `None` after a breakdown, until the next scenario starts another.
    chromium: Option<Chromium>,
    /// The fixture that the page names and its size, once seen, which spares loading it for others.
    identity: Option<(Option<String>, Option<Size>)>,
    board: (Notation, Size),
}

impl Browser {
    pub fn new(url: String, timeout: Duration) -> Result<Self, Problem> {
        let program = chromium::find()?;
        let chromium = Some(Chromium::launch(&program, timeout).map_err(Problem::new)?);
        Ok(Self {
            program,
            url,
            timeout,
            chromium,
            identity: None,
            board: (Notation::RowCol, Size::LARGEST),
        })
    }

    /// After any trouble the browser is closed, since a hung page takes it down too.
    fn with_page<T>(
        &mut self,
        work: impl FnOnce(&mut Page<'_>) -> Result<T, String>,
    ) -> Result<T, Breakdown> {
        let launched =
            self.chromium.take().map_or_else(|| Chromium::launch(&self.program, self.timeout), Ok);
        let mut chromium = launched.map_err(Breakdown::new)?;
        let done =
            work(&mut Page { chromium: &mut chromium, notation: self.board.0, size: self.board.1 });
        self.chromium = done.is_ok().then_some(chromium);
        done.map_err(Breakdown::new)
    }

    /// A page that names no fixture is taken to play any of its size.
    fn may_play(&self, setup: &Setup) -> bool {
        setup.rules == RuleSet::Hunt
            && match &self.identity {
                Some((Some(name), _)) => *name == crate::wording::one_line(&setup.name),
                Some((None, size)) => {
                    setup.validate().is_ok() && size.is_none_or(|size| Some(size) == setup.size())
                }
                None => true,
            }
    }
}

impl Target for Browser {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, Breakdown> {
        if !self.may_play(setup) {
            return Ok(Start::Unsupported);
        }
        let url = self.url.clone();
        let reading = self.with_page(|page| page.load(&url, viewport.unwrap_or(DEFAULT_WIDTH)))?;
        self.identity = Some((reading.fixture.clone(), reading.size()));
        self.board = (setup.notation, setup.size().unwrap_or(Size::LARGEST));
        if !self.may_play(setup) {
            return Ok(Start::Unsupported);
        }
        Ok(reading
            .refusal()
            .unwrap_or_else(|| Start::Started(Box::new(reading.observation(self.board.1, None)))))
    }

    fn act(&mut self, action: &Action, via: Option<Via>) -> Result<Option<Observation>, Breakdown> {
        self.with_page(|page| {
            let operated = match action {
                Action::Attack { at, by: None | Some(Player::One) } => page.attack(at, via)?,
                Action::Reset if page.has(RESET)? => {
                    page.operate(RESET, None, via.unwrap_or(Via::Click))?
                }
                Action::Tick => page.probe("tick", "").map(|_| Operated::Done)?,
                _ => Operated::Impossible,
            };
            if operated == Operated::Impossible {
                return Ok(None);
            }
            let seen = page.read()?.observation(page.size, Some(action));
            Ok(Some(Observation { via: Some(via.filter(|_| operated == Operated::Done)), ..seen }))
        })
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.chromium.as_mut()?.screenshot()
    }
}

#[derive(PartialEq)]
enum Operated {
    Done,
    /// The control is there, but the keyboard cannot reach it.
    Unreachable,
    /// The page has no way to take this input.
    Impossible,
}

struct Page<'a> {
    chromium: &'a mut Chromium,
    notation: Notation,
    size: Size,
}

impl Page<'_> {
    fn load(&mut self, url: &str, width: i32) -> Result<Reading, String> {
        self.chromium.open(url, width, PROBE)?;
        if !self
            .chromium
            .wait_for("window.fleetcheckProbe?.isReady() ?? false", self.chromium.timeout)?
        {
            return Err("the page shows no element with a data-cell attribute".into());
        }
        self.probe("begin", "")?;
        self.read()
    }

    fn probe(&mut self, function: &str, selector: &str) -> Result<Value, String> {
        self.chromium.evaluate(&format!("fleetcheckProbe.{function}({})", Value::from(selector)))
    }

    fn read(&mut self) -> Result<Reading, String> {
        serde_json::from_value(self.probe("read", "")?)
            .map_err(|error| format!("the page cannot be read: {error}"))
    }

    fn has(&mut self, selector: &str) -> Result<bool, String> {
        Ok(self.probe("has", selector)? == true)
    }

    /// Unless told how, it clicks a cell, and types what no click could say.
    fn attack(&mut self, at: &Coordinate, via: Option<Via>) -> Result<Operated, String> {
        let cell = self.notation.read(at, self.size).ok();
        if via == Some(Via::Form) || via.is_none() && !(cell.is_some() && at.is_plain()) {
            let typed = self.submit(at)?;
            if typed == Operated::Done || via.is_some() {
                return Ok(typed);
            }
        }
        let Some(cell) = cell else { return Ok(Operated::Impossible) };
        let selector = format!(r#"[data-cell="{}"]"#, Notation::RowCol.write(cell));
        if !self.has(&selector)? {
            return Err(format!("the page shows no {selector}"));
        }
        self.operate(&selector, Some(cell), via.unwrap_or(Via::Click))
    }

    fn submit(&mut self, at: &Coordinate) -> Result<Operated, String> {
        let fields = match (self.notation, at) {
            (_, Coordinate::Text(text)) if text.trim().is_empty() => Some(["", ""]),
            (Notation::A1, Coordinate::Text(text)) => {
                Some(text.trim().split_at(text.trim().ceil_char_boundary(1)).into())
            }
            (Notation::A1, Coordinate::Parts(_)) => None,
            (Notation::RowCol, _) => at.halves().ok(),
        };
        let has_form =
            FORM.iter().try_fold(true, |all, control| self.has(control).map(|has| all && has))?;
        let Some(fields) = fields.filter(|_| has_form) else { return Ok(Operated::Impossible) };
        for (field, text) in FORM.into_iter().zip(fields) {
            self.operate(field, None, Via::Click)?;
            self.chromium.retype(text)?;
            // A number field will not hold letters.
            if self.probe("value", field)?.as_str().map(str::trim) != Some(text.trim()) {
                return Ok(Operated::Impossible);
            }
        }
        self.operate(FORM[2], None, Via::Click)
    }

    fn operate(
        &mut self,
        selector: &str,
        cell: Option<Cell>,
        via: Via,
    ) -> Result<Operated, String> {
        if via == Via::Keyboard {
            return self.reach(selector, cell);
        }
        // The browser would report a click on a covered control as a success.
        let point: Point = serde_json::from_value(self.probe("aim", selector)?)
            .map_err(|_| format!("something covers {selector}"))?;
        if via == Via::Touch {
            self.chromium.touch(&[point])?;
            // A tap becomes a click a moment later, unless the page has taken the touch itself.
            self.chromium.wait_for("fleetcheckProbe.wasClicked()", Duration::from_secs(1))?;
        } else {
            self.chromium.click(point)?;
        }
        Ok(Operated::Done)
    }

    /// Moves the focus there with arrow keys where they work and Tab where not, then presses Enter.
    fn reach(&mut self, selector: &str, goal: Option<Cell>) -> Result<Operated, String> {
        let (mut arrows_work, mut arrowed_from, mut stuck) = (true, None, 0);
        let mut previous = Value::Null;
        for _ in 0..MOST_KEY_PRESSES {
            let bearing = self.probe("bearing", selector)?;
            if bearing["isThere"] == true {
                return self.chromium.press(Key::ENTER).map(|()| Operated::Done);
            }
            stuck = if bearing == previous { stuck + 1 } else { 0 };
            if stuck > MOST_KEY_PRESSES / 6 {
                break;
            }
            let here = bearing["focus"].as_str().and_then(|at| cell_at(at, self.size));
            arrows_work &= arrowed_from.is_none() || arrowed_from != here;
            arrowed_from = here.filter(|_| arrows_work && goal.is_some());
            self.chromium.press(match arrowed_from.zip(goal) {
                Some((here, goal)) => arrow_towards(here, goal),
                None if bearing["isAhead"] == true => Key::TAB,
                None => Key::SHIFT_TAB,
            })?;
            previous = bearing;
        }
        Ok(Operated::Unreachable)
    }
}

fn arrow_towards(here: Cell, goal: Cell) -> Key {
    use std::cmp::Ordering::{Greater, Less};
    match (goal.row().cmp(&here.row()), goal.col().cmp(&here.col())) {
        (Less, _) => Key::UP,
        (Greater, _) => Key::DOWN,
        (_, Less) => Key::LEFT,
        _ => Key::RIGHT,
    }
}
