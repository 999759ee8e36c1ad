//! This module controls one tab of a headless Chromium with a few DevTools calls. Each tab has its
//! own connection.

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::launch::{Browser, PATIENCE};
use super::site::Proxy;
use super::tab_log::{BINDING, TabLog};
use crate::driver::{DriverError, ErrorKind};
use crate::sandbox::Stopwatch;

/// We look at the stopwatch at least this often while we wait.
const MOMENT: Duration = Duration::from_millis(200);
const HEIGHT: i32 = 900;
const TALLEST_SCREENSHOT: f64 = 3000.0;

pub struct Chromium {
    /// Closing the socket makes the browser discard this tab, even if it has hung. The other tabs
    /// keep running.
    socket: Option<WebSocket<TcpStream>>,
    browser_process: Option<u32>,
    calls: u64,
    session: Option<Value>,
    pub log: TabLog,
    pub timeout: Duration,
}

/// This is the browser's answer to one call.
enum Answer {
    Done(Value),
    /// The browser would not make the call, and this is its message.
    Refused(Value),
}

impl Chromium {
    /// Opens a blank tab that shares no cookies or storage with any other tab.
    pub fn new_tab(
        browser: &Browser,
        proxy: Option<&Proxy>,
        timeout: Duration,
    ) -> Result<Self, DriverError> {
        let (address, browser_process) = browser.address()?;
        let stream =
            TcpStream::connect(address.split('/').nth(2).unwrap_or_default()).map_err(gone)?;
        stream
            .set_nodelay(true)
            .and_then(|()| stream.set_read_timeout(Some(PATIENCE)))
            .map_err(gone)?;
        let socket = Some(tungstenite::client(address, stream).map_err(gone)?.0);
        let mut tab = Self {
            socket,
            browser_process,
            calls: 0,
            session: None,
            log: TabLog::default(),
            timeout,
        };
        let mut call = |method, parameters| tab.call_within(PATIENCE, method, parameters);
        let mut settings = json!({"disposeOnDetach": true});
        if let Some(proxy) = proxy {
            settings["proxyServer"] = proxy.server.as_str().into();
            settings["proxyBypassList"] = proxy.bypass_list.as_str().into();
        }
        let context = call("Target.createBrowserContext", settings)?;
        let target = call(
            "Target.createTarget",
            json!({"url": "about:blank", "browserContextId": context["browserContextId"]}),
        )?;
        let mut session = call(
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        )?;
        tab.session = Some(session["sessionId"].take());
        for (method, parameters) in [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Network.enable", json!({"maxTotalBufferSize": 0})),
            ("Runtime.addBinding", json!({"name": BINDING})),
            ("Emulation.setFocusEmulationEnabled", json!({"enabled": true})),
        ] {
            tab.send(method, parameters)?;
        }
        Ok(tab)
    }

    /// `script` runs in each page before the page's own.
    pub fn open(&mut self, url: &str, width: i32, script: &str) -> Result<(), DriverError> {
        self.log = TabLog::of_page(url);
        self.send(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": false}),
        )?;
        self.call_within(
            PATIENCE,
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": script}),
        )?;
        let reply = self.call_within(PATIENCE, "Page.navigate", json!({"url": url}))?;
        if let Some(error) = reply["errorText"].as_str() {
            return Err(DriverError::with_detail(
                ErrorKind::Stopped,
                "the page cannot be loaded",
                error,
            ));
        }
        Ok(())
    }

    /// Returns the value of an expression, once any promise has settled.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, DriverError> {
        let reply = self.call("Runtime.evaluate", evaluation(expression))?;
        self.evaluated_value(reply)
    }

    /// This is also false if the page went away in the meantime, which makes the browser refuse.
    pub fn is_true(&mut self, expression: &str) -> Result<bool, DriverError> {
        match self.ask(self.timeout, "Runtime.evaluate", evaluation(expression))? {
            Answer::Done(reply) => Ok(self.evaluated_value(reply)? == true),
            Answer::Refused(_) => Ok(false),
        }
    }

    fn evaluated_value(&self, mut reply: Value) -> Result<Value, DriverError> {
        match reply.get("exceptionDetails") {
            Some(details) => Err(self.log.script_error(ErrorKind::Stopped, details)),
            None => Ok(reply["result"]["value"].take()),
        }
    }

    /// Evaluates until the value is true. Returns whether it was, in time.
    pub fn wait_for(&mut self, expression: &str, limit: Duration) -> Result<bool, DriverError> {
        let deadline = Instant::now() + limit;
        while !self.is_true(expression)? {
            if Instant::now() > deadline {
                return Ok(false);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(true)
    }

    /// Returns whether anything was being loaded. What is not there in time is forgotten.
    pub fn await_requests(&mut self, limit: Duration) -> Result<bool, DriverError> {
        let was_loading = !self.log.loading.is_empty();
        let deadline = Instant::now() + limit;
        while !self.log.loading.is_empty() && self.receive(deadline)?.is_some() {}
        self.log.loading.clear();
        Ok(was_loading)
    }

    pub(super) fn await_drag_data(&mut self) -> Result<Option<Value>, DriverError> {
        let deadline = Instant::now() + self.timeout;
        while self.log.drag_data.is_none() && self.receive(deadline)?.is_some() {}
        Ok(self.log.drag_data.take())
    }

    /// Returns the whole page as a PNG. If that fails, the cause goes to the log.
    pub fn screenshot(&mut self) -> Option<Vec<u8>> {
        match self.try_screenshot() {
            Ok(picture) => Some(picture),
            Err(error) => {
                tracing::info!("No screenshot was taken: {}", error.cause);
                None
            }
        }
    }

    fn try_screenshot(&mut self) -> Result<Vec<u8>, DriverError> {
        use base64::Engine;
        let size = self.call("Page.getLayoutMetrics", json!({}))?["cssContentSize"].take();
        let side = |name: &str| size[name].as_f64().map(|length| length.min(TALLEST_SCREENSHOT));
        let clip =
            json!({"x": 0, "y": 0, "width": side("width"), "height": side("height"), "scale": 1});
        let reply = self.call_within(
            PATIENCE,
            "Page.captureScreenshot",
            json!({"captureBeyondViewport": true, "clip": clip}),
        )?;
        let data = reply["data"]
            .as_str()
            .ok_or_else(|| DriverError::new("the browser sent no picture"))?;
        base64::prelude::BASE64_STANDARD.decode(data).map_err(DriverError::new)
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value, DriverError> {
        self.call_within(self.timeout, method, parameters)
    }

    fn call_within(
        &mut self,
        timeout: Duration,
        method: &str,
        parameters: Value,
    ) -> Result<Value, DriverError> {
        match self.ask(timeout, method, parameters)? {
            Answer::Done(result) => Ok(result),
            Answer::Refused(message) => Err(DriverError::with_detail(
                ErrorKind::Stopped,
                format_args!("the browser refused {method}"),
                message,
            )),
        }
    }

    /// Sends a call, and waits for its answer.
    fn ask(
        &mut self,
        timeout: Duration,
        method: &str,
        parameters: Value,
    ) -> Result<Answer, DriverError> {
        let id = self.send(method, parameters)?;
        let mut stopwatch = Stopwatch::without_allowance(timeout);
        while stopwatch.exceeded(self.browser_process).is_none() {
            let Some(mut message) = self.receive(Instant::now() + MOMENT)? else { continue };
            if message["id"] != id {
                continue;
            }
            if message["error"].is_null() {
                return Ok(Answer::Done(message["result"].take()));
            }
            return Ok(Answer::Refused(message["error"]["message"].clone()));
        }
        self.socket = None;
        tracing::info!("fleetcheck closed the page at its timeout of {} s.", timeout.as_secs_f64());
        let detail = format!("no answer in {} s", timeout.as_secs_f64());
        Err(DriverError::with_detail(ErrorKind::Stopped, "the page hung", detail)
            .worth_a_second_try())
    }

    /// Sends a call without waiting for its answer, and returns the call's id.
    pub(super) fn send(&mut self, method: &str, parameters: Value) -> Result<u64, DriverError> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let sent = self
            .socket
            .as_mut()
            .ok_or_else(|| gone("it was closed"))?
            .send(Message::text(message.to_string()));
        sent.map(|()| self.calls).map_err(|error| self.lose(error))
    }

    /// Returns `None` once the deadline has passed.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Value>, DriverError> {
        let left = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        let Some((socket, left)) = self.socket.as_mut().zip(left) else { return Ok(None) };
        socket.get_ref().set_read_timeout(Some(left)).map_err(gone)?;
        let message: Value = match socket.read() {
            Ok(message) => serde_json::from_slice(&message.into_data()).unwrap_or_default(),
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) =>
            {
                return Ok(None);
            }
            Err(error) => return Err(self.lose(error)),
        };
        match message["method"].as_str() {
            // The probe answers the page's dialogs itself, but not a frame's, or one about leaving.
            Some("Page.javascriptDialogOpening") => {
                let answer = json!({"accept": true, "promptText": message["params"]["defaultPrompt"].as_str().unwrap_or_default()});
                self.send("Page.handleJavaScriptDialog", answer)?;
            }
            Some(event) => self.log.note(event, &message["params"]),
            None => {}
        }
        Ok(Some(message))
    }

    fn lose(&mut self, error: tungstenite::Error) -> DriverError {
        self.socket = None;
        gone(error)
    }
}

fn evaluation(expression: &str) -> Value {
    json!({"expression": expression, "returnByValue": true, "awaitPromise": true})
}

fn gone(error: impl std::fmt::Display) -> DriverError {
    let error = DriverError::of_machine("the browser has gone", error);
    DriverError { kind: ErrorKind::Stopped, ..error }.worth_a_second_try()
}
