//! The tests drive a tab of real Chromium. With `SCREENSHOTS=DIR` set, they save pictures there.

use std::path::Path;

use serde_json::{Value, json};

use super::Site;
use crate::driver::browser::chromium::Chromium;
use crate::driver::browser::input::{Key, Point};
use crate::driver::browser::launch::{Browser, PATIENCE};

const HELPERS: &str = "window.$ = (selector) => document.querySelector(selector)";

pub struct Tab(pub Chromium, #[expect(dead_code, reason = "held for its drop")] Browser);

pub fn own(row: u32, col: u32) -> String {
    format!("#own [data-cell='{row},{col}']")
}

pub fn enemy(row: u32, col: u32) -> String {
    format!("#enemy [data-cell='{row},{col}']")
}

impl Tab {
    pub fn open(site: &Site, address: &str, width: i32) -> Self {
        Self::at(&format!("http://{}/{address}", site.host), width)
    }

    /// Opens the URL in a window that is only as tall as a laptop's.
    pub fn at(url: &str, width: i32) -> Self {
        let browser = Browser::default();
        let mut tab = Chromium::new_tab(&browser, None, PATIENCE).unwrap();
        tab.open(url, width, HELPERS).unwrap();
        let mut tab = Self(tab, browser);
        tab.resize(width);
        tab
    }

    pub fn resize(&mut self, width: i32) {
        self.0
            .call(
                "Emulation.setDeviceMetricsOverride",
                json!({"width": width, "height": 660, "deviceScaleFactor": 1, "mobile": false}),
            )
            .unwrap();
    }

    pub fn reload(&mut self) {
        self.run("window.isOld = true; location.reload()");
        self.until("!window.isOld");
    }

    pub fn choose_file(&mut self, path: &Path) {
        self.shows("#trace-file", "");
        let input =
            self.0.call("Runtime.evaluate", json!({"expression": "$('#trace-file')"})).unwrap();
        self.0
            .call(
                "DOM.setFileInputFiles",
                json!({"files": [path], "objectId": input["result"]["objectId"]}),
            )
            .unwrap();
    }

    pub fn select(&mut self, selector: &str, value: &str) {
        self.shows(selector, "");
        self.run(&format!(
            "$({0}).value = {1}; $({0}).dispatchEvent(new Event('change', {{bubbles: true}}))",
            json!(selector),
            json!(value)
        ));
    }

    /// Waits long enough that the click cannot count as the second half of a double click.
    pub fn click_after_pause(&mut self, selector: &str) {
        std::thread::sleep(std::time::Duration::from_millis(750));
        self.click(selector);
    }

    /// Returns whether the whole element is in the window.
    pub fn is_in_view(&mut self, selector: &str) -> bool {
        self.run(&format!("{{ const box = $({}).getBoundingClientRect(); box.top >= 0 && box.bottom <= innerHeight + 1 && box.height > 0 }}", json!(selector))) == true
    }

    pub fn run(&mut self, script: &str) -> Value {
        let value = self.0.evaluate(script).unwrap();
        assert_eq!(self.0.log.take_thrown(), None);
        value
    }

    #[track_caller]
    pub fn until(&mut self, script: &str) {
        assert!(
            self.0.wait_for(&format!("Boolean(window.$ && ({script}))"), PATIENCE).unwrap(),
            "{script}\n{}",
            self.run("document.body.innerText")
        );
    }

    #[track_caller]
    pub fn shows(&mut self, selector: &str, text: &str) {
        let element = format!("$({})", json!(selector));
        self.until(&format!("{element}?.checkVisibility() && ({element}.ariaLabel + {element}.innerText).includes({})", json!(text)));
    }

    pub fn centre(&mut self, selector: &str) -> Point {
        self.shows(selector, "");
        let script = format!(
            "{{ const it = $({}); it.scrollIntoView({{block: 'nearest'}}); const box = it.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}",
            json!(selector)
        );
        serde_json::from_value(self.run(&script)).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        let point = self.centre(selector);
        self.0.click(point).unwrap();
    }

    pub fn mouse(&mut self, event: &str, selector: &str) {
        let point = self.centre(selector);
        self.0.mouse(event, point, event != "mouseReleased").unwrap();
    }

    pub fn drag(&mut self, from: &str, to: &str) {
        self.mouse("mousePressed", from);
        self.mouse("mouseMoved", to);
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.press(key).unwrap();
        }
    }

    /// Checks that the page does not scroll sideways, and saves a screenshot if those are wanted.
    #[track_caller]
    pub fn check_layout(&mut self, name: &str) {
        assert_eq!(
            self.run("document.documentElement.scrollWidth > document.documentElement.clientWidth"),
            false,
            "{name} overflows"
        );
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            std::fs::write(
                std::path::Path::new(&folder).join(format!("{name}.png")),
                self.0.screenshot().unwrap(),
            )
            .unwrap();
        }
    }
}
