//! A tab holds a page with our probe script in it. This module loads the page, clicks in it, and
//! lets it come to rest.

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::chromium::Chromium;
use super::input::Point;
use super::launch::Browser;
use super::site::{Proxy, Site};
use crate::driver::{Doubt, DoubtKind, DriverError, ErrorKind};

const PROBE: &str = concat!(
    include_str!("clock.js"),
    include_str!("status.js"),
    include_str!("grids.js"),
    include_str!("placing.js"),
    include_str!("selectors.js"),
    include_str!("survey.js"),
    include_str!("probe.js")
);
/// After one action, we wait at most this many times for more files or for another page to load.
const MOST_ROUNDS: usize = 8;
/// This width leaves room for two boards side by side.
pub const DEFAULT_WIDTH: i32 = 1280;
const AWAY: Point = [0.0, 0.0];
const LONGEST_REQUEST: Duration = Duration::from_secs(2);
/// A cold browser on a busy machine is slow to load even a good page.
const LEAST_TIME_TO_LOAD: Duration = Duration::from_secs(20);

pub enum Address {
    Url(String),
    Served(Site),
}

/// This says which timers run after an action.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Settling {
    /// Only animation frames and timers with no delay run.
    Draw,
    Rest,
    /// The timers that earlier actions have left also run.
    Tick,
}

/// This says where to click, or why a control takes no click, such as "is disabled".
#[derive(serde::Deserialize)]
#[serde(untagged)]
pub enum Aim {
    At(Point),
    Blocked(String),
}

pub struct Tab {
    pub chromium: Chromium,
    is_used: bool,
    browser: Arc<Browser>,
    address: Address,
    proxy: Option<Proxy>,
    /// An earlier load of the page did not get this address from another site.
    unreached: Option<String>,
    pub seed: u64,
    /// This is the selector of the cell that the latest action was about.
    cell: String,
}

impl Tab {
    pub fn new(
        browser: Arc<Browser>,
        address: Address,
        proxy: Option<Proxy>,
        timeout: Duration,
    ) -> Result<Self, DriverError> {
        Ok(Self {
            chromium: Chromium::new_tab(&browser, proxy.as_ref(), timeout)?,
            is_used: false,
            browser,
            address,
            proxy,
            unreached: None,
            seed: 1,
            cell: String::new(),
        })
    }

    /// Loads the page in a fresh browser context, and passes `options` to the probe.
    pub fn load(&mut self, width: i32, mut options: Value) -> Result<(), DriverError> {
        options["seed"] = self.seed.into();
        if std::mem::replace(&mut self.is_used, true) {
            self.unreached = self.unreached.take().or(self.chromium.log.unreached.take());
            self.chromium =
                Chromium::new_tab(&self.browser, self.proxy.as_ref(), self.chromium.timeout)?;
        }
        let (Address::Url(url) | Address::Served(Site { url, .. })) = &self.address;
        self.cell.clear();
        self.chromium.open(
            url,
            width,
            &format!("if (window === top) (() => {{ {PROBE}\ninstallProbe({options}); }})()"),
        )?;
        self.await_page()
    }

    fn await_page(&mut self) -> Result<(), DriverError> {
        let limit = self.chromium.timeout.max(LEAST_TIME_TO_LOAD);
        if self.chromium.wait_for("window.fleetcheckProbe?.begin()", limit)? {
            return Ok(());
        }
        Err(DriverError::new(format_args!(
            "the page did not finish loading within {} s",
            limit.as_secs_f64()
        ))
        .worth_a_second_try())
    }

    pub fn probe<T: DeserializeOwned>(
        &mut self,
        function: &str,
        argument: impl Into<Value>,
    ) -> Result<T, DriverError> {
        let value =
            self.chromium.evaluate(&format!("fleetcheckProbe.{function}({})", argument.into()))?;
        serde_json::from_value(value).map_err(|error| {
            DriverError::with_detail(ErrorKind::Stopped, "the page cannot be read", error)
        })
    }

    /// `cell` is the selector of the attacked cell.
    pub fn begin_action(&mut self, cell: Option<&str>) -> Result<(), DriverError> {
        self.cell = cell.unwrap_or_default().into();
        self.probe("beginAction", self.cell.as_str().to_owned())
    }

    /// Returns whether another page was loaded meanwhile.
    pub fn settle(&mut self, mut how: Settling) -> Result<bool, DriverError> {
        let mut has_left = false;
        let mut has_loaded_more = false;
        for _ in 0..MOST_ROUNDS {
            if !self.chromium.is_true(&format!(
                "window.fleetcheckProbe?.settle({}, {has_loaded_more})",
                json!(how)
            ))? {
                self.await_page()?;
                has_left = true;
                how = Settling::Rest;
                continue;
            }
            has_loaded_more = self.chromium.await_requests(LONGEST_REQUEST)?;
            if !has_loaded_more {
                break;
            }
        }
        Ok(has_left)
    }

    /// Returns why the element could not be clicked, if it could not.
    pub fn click(&mut self, selector: &str) -> Result<Option<String>, DriverError> {
        match self.probe("aim", selector)? {
            Aim::At(point) => self.chromium.click(point).map(|()| None),
            Aim::Blocked(why) => Ok(Some(why)),
        }
    }

    /// Drags as a mouse would. A page may follow the mouse itself, or let the browser do the dragging.
    pub fn drag(
        &mut self,
        from: Point,
        aim_at_target: impl Fn(&mut Self) -> Result<Aim, DriverError>,
    ) -> Result<Option<String>, DriverError> {
        self.chromium.begin_drag(from)?;
        let is_native = self.probe("hasBegunDrag", ())?;
        self.settle(Settling::Draw)?;
        // The target is found only now, since the page may have scrolled or drawn its board anew.
        let (to, obstacle) = match aim_at_target(self)? {
            Aim::At(point) => (point, None),
            Aim::Blocked(why) => (AWAY, Some(why)),
        };
        self.chromium.end_drag(to, is_native)?;
        Ok(obstacle)
    }

    /// A cell may have another colour while the mouse is over it.
    pub fn move_mouse_away(&mut self) -> Result<(), DriverError> {
        self.chromium.mouse("mouseMoved", AWAY, false)
    }

    /// Returns an error if a script has thrown an exception since the last check.
    pub fn check_scripts(&mut self) -> Result<(), DriverError> {
        let Some(thrown) = self.chromium.log.take_thrown() else { return Ok(()) };
        Err(thrown.with_output(self.chromium.log.failed_scripts().collect()))
    }

    /// Adds the scripts that may be to blame to an error that keeps every game from starting.
    /// `at_load` is what the page threw before any step was taken.
    pub fn cannot_start(
        &mut self,
        mut error: DriverError,
        at_load: Option<DriverError>,
    ) -> DriverError {
        let mut separator = ". Before that, ";
        let has_failed_alone = at_load.is_some();
        let thrown = at_load.or_else(|| self.chromium.log.take_thrown());
        let is_script_missing = self.chromium.log.failed_scripts().next().is_some();
        // Unless the page's code has failed by itself, the description may simply not fit it.
        let doubt_kind = if is_script_missing {
            Some(DoubtKind::MissingFile)
        } else {
            (!has_failed_alone).then_some(DoubtKind::Unreadable)
        };
        if let Some(thrown) = thrown {
            error = error.joined_with(separator, thrown);
            separator = "; ";
        }
        for failed_script in self.chromium.log.failed_scripts() {
            error = error.followed_by(separator).followed_by(&failed_script);
            separator = "; ";
        }
        tracing::info!("The page does not start: {}", error.cause);
        error.doubt = doubt_kind.map(|kind| Box::new(Doubt::new(kind, &error.cause)));
        error
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let url = self.unreached.as_ref().or(self.chromium.log.unreached.as_ref())?;
        let cause = format_args!("the page asked another site for {url}, and did not get it");
        Some(Doubt::new(DoubtKind::OtherSite, cause))
    }

    /// Outlines this element in the next screenshot.
    pub fn point_at(&mut self, selector: &str) {
        self.cell = selector.into();
    }

    pub fn screenshot(&mut self) -> Option<Vec<u8>> {
        if let Err(error) = self.probe::<()>("outline", self.cell.clone()) {
            tracing::info!("No screenshot was taken: {}", error.cause);
            return None;
        }
        let picture = self.chromium.screenshot();
        if let Err(error) = self.probe::<()>("outline", "") {
            tracing::info!("The screenshot was not kept: {}", error.cause);
            return None;
        }
        picture
    }
}
