//! Cleans up after a child if this process is killed outright, which no handler can catch. Windows
//! has no such safeguard: `process-wrap` does not have a job killed when its handle closes.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Its input ends only when this process has gone.
const SCRIPT: &str =
    r#"read -r _; kill -s KILL -- "-$1"; [ -z "$2" ] || { sleep 1; rm -rf -- "$2"; }"#;

pub struct OrphanReaper(Child);

impl OrphanReaper {
    /// `None` on a system with no shell, where the other safeguards still hold.
    pub fn watch(process_group: u32, scratch: Option<&Path>) -> Option<Self> {
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", SCRIPT, "fleetcheck", &process_group.to_string()])
            .args(scratch)
            .process_group(0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
            .map(Self)
    }
}

impl Drop for OrphanReaper {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
