//! This module collects what a tab reports by itself: exceptions, scripts that did not load, and
//! the probe's messages.

use std::collections::{BTreeSet, HashMap};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::driver::{DriverError, ErrorKind};

/// The probe calls this function to send a message. The message arrives even if the page then goes
/// away.
pub const BINDING: &str = "fleetcheckSends";
const MOST_KEPT: usize = 2000;
const MOST_CHARACTERS: usize = 300;
/// A sound or a picture that is missing, or may not play, is no fault in the rules.
const HARMLESS: &[&str] =
    &["NotAllowedError", "NotSupportedError", "EncodingError", "in the 'broken' state"];

#[derive(Default)]
pub struct TabLog {
    /// The page's own URLs start with this text. A report leaves it out.
    base: String,
    /// Each exception is kept with its id, because the browser may take it back later.
    thrown: Vec<(Value, DriverError)>,
    failed_scripts: BTreeSet<String>,
    /// This maps the id of each unfinished request to its kind and its URL.
    pub loading: HashMap<String, (String, String)>,
    /// This is the first code or data that the page did not get from another site.
    pub unreached: Option<String>,
    pub messages: Vec<String>,
    /// The browser has handed over a drag that carries this data.
    pub drag_data: Option<Value>,
}

impl TabLog {
    pub fn of_page(url: &str) -> Self {
        let end = if url.starts_with("file:") {
            url.rfind('/')
        } else {
            url.match_indices('/').nth(2).map(|(at, _)| at)
        };
        Self { base: format!("{}/", &url[..end.unwrap_or(url.len())]), ..Self::default() }
    }

    pub fn note(&mut self, event: &str, about: &Value) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let request = text(&about["requestId"]);
        match event {
            "Runtime.exceptionThrown" if self.thrown.len() < MOST_KEPT => {
                let details = &about["exceptionDetails"];
                let (error, words) = self.read_exception(ErrorKind::Crashed, details);
                if !HARMLESS.iter().any(|sign| words.contains(sign)) {
                    self.thrown.push((details["exceptionId"].clone(), error));
                }
            }
            "Input.dragIntercepted" => self.drag_data = Some(about["data"].clone()),
            "Runtime.exceptionRevoked" => self.thrown.retain(|(id, _)| *id != about["exceptionId"]),
            "Runtime.bindingCalled" if self.messages.len() < MOST_KEPT => {
                self.messages.push(text(&about["payload"]))
            }
            "Network.requestWillBeSent"
                if ["Script", "Fetch", "XHR", "Stylesheet", "Image"]
                    .iter()
                    .any(|it| about["type"] == *it) =>
            {
                self.loading
                    .insert(request, (text(&about["type"]), text(&about["request"]["url"])));
            }
            "Network.responseReceived" if about["response"]["status"].as_u64() >= Some(400) => {
                self.fail(&request, &format!("status {}", about["response"]["status"]));
            }
            "Network.loadingFailed" => self.fail(&request, &text(&about["errorText"])),
            "Network.loadingFinished" => _ = self.loading.remove(&request),
            _ => {}
        }
    }

    fn fail(&mut self, request: &str, how: &str) {
        let Some((kind, url)) = self.loading.remove(request) else { return };
        let is_only_looks = kind == "Image" || kind == "Stylesheet" && url.contains("font");
        if url.starts_with("http") && !url.starts_with(&self.base) && !is_only_looks {
            let url = self.shortened(url.split('?').next().unwrap_or_default());
            self.unreached.get_or_insert(url);
        }
        if kind == "Script" && self.failed_scripts.len() < 5 {
            self.failed_scripts
                .insert(self.shortened(&format!("the script {url} did not load ({how})")));
        }
    }

    /// Returns the first exception since the last call, and forgets the others.
    pub fn take_thrown(&mut self) -> Option<DriverError> {
        std::mem::take(&mut self.thrown).into_iter().next().map(|(_, error)| error)
    }

    pub fn failed_scripts(&self) -> impl Iterator<Item = String> {
        self.failed_scripts.iter().cloned()
    }

    /// Makes an error from the exception's first line and the innermost place in the page's own
    /// files.
    pub fn script_error(&self, kind: ErrorKind, details: &Value) -> DriverError {
        self.read_exception(kind, details).0
    }

    /// Returns the error, and as much of the exception's own words as fits in its message.
    fn read_exception(&self, kind: ErrorKind, details: &Value) -> (DriverError, String) {
        let exception = &details["exception"];
        let text = [&exception["description"], &exception["value"], &details["text"]]
            .into_iter()
            .find_map(Value::as_str);
        let mut lines = text.unwrap_or_default().lines();
        let words = lines.next().unwrap_or_default();
        let in_stack = lines
            .find_map(|frame| Some(frame.split_once(&self.base)?.1.rsplit_once(':')?.0.to_owned()));
        let place = in_stack.or_else(|| {
            let file = details["url"].as_str()?.strip_prefix(&self.base)?;
            Some(format!("{file}:{}", details["lineNumber"].as_u64()? + 1))
        });
        let place = place.map(|place| percent_decode_str(&place).decode_utf8_lossy().into_owned());

        // The whole message must fit the limit, so the words get the room that the place leaves.
        let crash =
            |words: &str| DriverError::crash(kind, "a script failed", place.as_deref(), words);
        let without_words = crash("").cause;
        let Some(room) = MOST_CHARACTERS.checked_sub(without_words.chars().count()) else {
            return (DriverError::of_kind(kind, self.shortened(&without_words)), String::new());
        };
        let words: String = words.replace(&self.base, "").chars().take(room).collect();
        (crash(&words), words)
    }

    fn shortened(&self, text: &str) -> String {
        text.replace(&self.base, "").chars().take(MOST_CHARACTERS).collect()
    }
}
