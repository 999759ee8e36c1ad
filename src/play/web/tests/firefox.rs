//! The published viewer also works in Firefox, which this test drives by WebDriver BiDi.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::WebSocket;

struct Firefox {
    process: Child,
    socket: WebSocket<TcpStream>,
    context: Value,
}

impl Firefox {
    fn start(profile: &Path) -> Self {
        let spawn = |name| {
            let mut command = Command::new(name);
            command.args([
                "--headless",
                "--no-remote",
                "--remote-debugging-port",
                "0",
                "--profile",
            ]);
            command.arg(profile).env("HOME", profile);
            command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()
        };
        let mut process = spawn("firefox-esr").or_else(|_| spawn("firefox")).unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let host = lines
            .find_map(|line| Some(line.unwrap().split_once("listening on ws://")?.1.to_owned()))
            .unwrap();
        std::thread::spawn(move || lines.count());
        let stream = TcpStream::connect(&host).unwrap();
        let socket = tungstenite::client(format!("ws://{host}/session"), stream).unwrap().0;
        let mut firefox = Self { process, socket, context: Value::Null };
        firefox.call("session.new", json!({"capabilities": {}}));
        firefox.context =
            firefox.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        firefox
    }

    fn call(&mut self, method: &str, mut params: Value) -> Value {
        params["context"] = self.context.clone();
        let request = json!({"id": 1, "method": method, "params": params});
        self.socket.send(request.to_string().into()).unwrap();
        let mut reply: Value =
            serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
        assert_eq!(reply["type"], "success", "{reply}");
        reply["result"].take()
    }

    fn text_of(&mut self, selector: &str) -> Value {
        let expression = format!("document.querySelector('{selector}')?.innerText");
        let target = json!({"context": self.context});
        let params = json!({"expression": expression, "target": target, "awaitPromise": false});
        self.call("script.evaluate", params)["result"]["value"].take()
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs Firefox"]
fn the_viewer_opens_on_a_failure_and_steps_by_the_arrow_keys() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let steps = "- attack: [0, 0]\n- attack: [1, 2]\n  expect: {result: sunk}\n";
    std::fs::write(path("a.yaml"), format!("name: Wrong\nfixture: fleet-6x6\nsteps:\n{steps}"))
        .unwrap();
    crate::run(["fleetcheck", "verify", &path("a.yaml"), "--html", "--out", &path("out")]);
    std::fs::create_dir(path("profile")).unwrap();

    let mut firefox = Firefox::start(Path::new(&path("profile")));
    let url = format!("file://{}/report.html", path("out"));
    firefox.call("browsingContext.navigate", json!({"url": url, "wait": "complete"}));
    assert_eq!(firefox.text_of(".chosen h2"), "Wrong (fleet-6x6): failed");
    assert_eq!(firefox.text_of("tr[aria-current] mark"), "sunk");
    // WebDriver names the left arrow key by this character.
    let press = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": "\u{e012}"}));
    let keyboard = json!({"type": "key", "id": "keyboard", "actions": press});
    firefox.call("input.performActions", json!({"actions": [keyboard]}));
    assert_eq!(firefox.text_of(".caption"), "Step 1 of 2: Attack (0,0)");
}
