//! These tests run the real server on a free port of this machine.

#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "browser")]
mod exported_page;
#[cfg(feature = "browser")]
mod firefox;
#[cfg(feature = "browser")]
mod one_screen;
mod requests;
#[cfg(feature = "browser")]
mod tab;
#[cfg(feature = "browser")]
mod viewer;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Lobby, Server};
use crate::format::{SHIPPED, find_fixture};
use crate::opponent::seeded;

struct Site {
    host: String,
    folder: TempDir,
}

impl Site {
    fn start(seed: u64) -> Self {
        let server = Server::bind(0).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let fixtures =
            SHIPPED.iter().map(|&(name, _)| (name.into(), find_fixture(name).unwrap())).collect();
        let host = server.0.local_addr().unwrap().to_string();
        let lobby = Lobby::new(fixtures, Some(folder.path().into()), seeded(seed));
        std::thread::spawn(|| server.run(lobby));
        Self { host, folder }
    }

    fn recorded(&self, number: u32) -> PathBuf {
        self.folder.path().join(format!("game-{number:04}.jsonl"))
    }

    /// `line` is a method and a path.
    fn raw(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut reply = String::new();
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
        // A server that refuses a body unread may reset the connection after its reply.
        _ = stream.read_to_string(&mut reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn send(&self, line: &str, token: &str, body: impl ToString) -> (u16, String) {
        self.raw(
            line,
            &format!("Host: {}\r\nAuthorization: Bearer {token}", self.host),
            &body.to_string(),
        )
    }

    #[track_caller]
    fn ok(&self, line: &str, token: &str, body: impl ToString) -> Value {
        let (status, reply) = self.send(line, token, body);
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }

    /// Opens a game and returns the tokens of its seats. If the game invites a second tab, this
    /// joins it too.
    fn open(&self, options: Value) -> Vec<String> {
        let tokens =
            |reply: Value| serde_json::from_value::<Vec<String>>(reply["tokens"].clone()).unwrap();
        let mut seats = tokens(self.ok("POST /api/games", "", options));
        if let Some(invitation) = self.ok("GET /api/game", &seats[0], "")["invitation"].as_str() {
            let join = json!({"invitation": invitation});
            seats.extend(tokens(self.ok("POST /api/join", "", &join)));
            assert_eq!(self.send("POST /api/join", "", join).0, 404);
        }
        seats
    }
}

#[track_caller]
fn assert_replays_clean(trace: &Path) {
    let audit = crate::trace::audit(crate::trace::TraceReader::open(trace).unwrap(), |_| Ok(()));
    assert!(audit.unwrap().failure.is_none());
}
