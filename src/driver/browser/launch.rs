//! This module finds a browser that starts, and keeps it running for all the tabs that share it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::driver::command_log::CommandLog;
use crate::driver::error::last_lines;
use crate::driver::{DriverError, ErrorKind};
use crate::interrupt::lock;
use crate::sandbox::{Child, Sandbox, Scratch};

const SETTING: &str = "FLEETCHECK_CHROMIUM";
/// A headless shell has no windows to build, which makes each game cheaper.
const ON_PATH: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
];
const ON_MACOS: &[&str] = &["Chromium", "Google Chrome", "Microsoft Edge"];
const ON_WINDOWS: &[&str] = &[
    r"Chromium\Application\chrome.exe",
    r"Google\Chrome\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars --remote-debugging-port=0 \
    --no-startup-window --disable-extensions --mute-audio --allow-pre-commit-input --use-mock-keychain \
    --password-store=basic --autoplay-policy=no-user-gesture-required \
    --force-webrtc-ip-handling-policy=disable_non_proxied_udp --webrtc-ip-handling-policy=disable_non_proxied_udp \
    --js-flags=--max-old-space-size=1024";
/// Each game opens a window, and these would start further processes for it that no page needs.
const UNUSED_FEATURES: &str = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding,BackForwardCache";
/// The browser makes a socket under its temporary folder, and a socket's whole path has about 100 bytes.
const LONGEST_TEMPORARY_FOLDER: usize = 50;

/// This timeout is for the browser's own work. A busy machine slows that work, and no page is to
/// blame for it.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The browser is started when it is first needed, and again if it has died.
#[derive(Default)]
pub struct Browser {
    running: Mutex<Option<Running>>,
    /// The teacher has said that pages may run without the browser's own sandbox.
    pub may_run_unconfined: AtomicBool,
}

struct Running {
    child: Child,
    address: String,
    log: CommandLog,
}

impl Browser {
    /// Returns the address of the browser's DevTools socket, and its process. This starts the
    /// browser if it is not running.
    pub(super) fn address(&self) -> Result<(String, Option<u32>), DriverError> {
        let address_of =
            |browser: &Running| (browser.address.clone(), browser.child.tree.leader_id());
        let mut running = lock(&self.running);
        if let Some(mut browser) = running.take() {
            match browser.child.tree.exit() {
                Some(exit) => browser.log.exited(&exit),
                None => return Ok(address_of(running.insert(browser))),
            }
        }
        Ok(address_of(running.insert(start_any(self.may_run_unconfined.load(Ordering::Relaxed))?)))
    }
}

impl std::fmt::Debug for Browser {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Browser")
    }
}

fn start_any(is_unconfined: bool) -> Result<Running, DriverError> {
    let setting = std::env::var_os(SETTING).filter(|setting| !setting.is_empty());
    let names = setting.clone().map_or_else(usual_places, |name| vec![name.into()]);
    let mut programs: Vec<_> = names.iter().filter_map(|name| which::which(name).ok()).collect();
    programs.sort_by_key(|program| is_snap(program));
    let mut failures = Vec::new();
    for program in programs {
        match start(&program, is_unconfined) {
            Ok(running) => return Ok(running),
            Err(error) => failures.push(error),
        }
    }
    let all_failures = failures.into_iter().reduce(|all, next| all.joined_with(". ", next));
    let error = all_failures.unwrap_or_else(|| {
        let place = match setting {
            Some(name) => format!("at {}, which {SETTING} names", name.display()),
            None => "on PATH or in the usual places".into(),
        };
        DriverError::of_kind(ErrorKind::Misconfigured, format!("no Chromium was found {place}"))
    });
    Err(error.followed_by(&format!(
        ". Install it (`apt install chromium`, or Google Chrome), or set {SETTING} to its path"
    )))
}

fn usual_places() -> Vec<PathBuf> {
    let applications = [PathBuf::from("/")].into_iter().chain(std::env::home_dir());
    let on_macos = applications.flat_map(|root| {
        ON_MACOS
            .iter()
            .map(move |name| root.join(format!("Applications/{name}.app/Contents/MacOS/{name}")))
    });
    let roots = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"]
        .into_iter()
        .filter_map(std::env::var_os);
    let on_windows =
        roots.flat_map(|root| ON_WINDOWS.iter().map(move |name| Path::new(&root).join(name)));
    ON_PATH.iter().map(PathBuf::from).chain(on_macos).chain(on_windows).collect()
}

/// Ubuntu's `chromium` is a link to `snap`, or a short script that runs the snap.
fn is_snap(program: &Path) -> bool {
    let is_script = program.metadata().is_ok_and(|file| file.len() < 20_000);
    program.canonicalize().is_ok_and(|real| real.ends_with("snap"))
        || is_script
            && std::fs::read_to_string(program).is_ok_and(|text| text.contains("/snap/bin/"))
}

/// We read the address from what the browser prints, since a snap writes its files where we cannot
/// see them.
fn start(program: &Path, is_unconfined: bool) -> Result<Running, DriverError> {
    let did_not_start = |why: String| {
        let context = format!("{} did not start", program.display());
        DriverError::with_detail(ErrorKind::Misconfigured, context, why)
    };
    let mut log = CommandLog::starting("the browser", &program.to_string_lossy());
    let child = spawn(program, is_unconfined)
        .map_err(did_not_start)
        .inspect_err(|error| log.did_not_start(error))?;
    let deadline = Instant::now() + PATIENCE;
    while child.tree.exit().is_none() && Instant::now() < deadline {
        if let Some((_, rest)) = child.output().split_once("DevTools listening on ")
            && let Some((address, _)) = rest.split_once('\n')
        {
            return Ok(Running { address: address.trim().into(), child, log });
        }
        std::thread::sleep(Duration::from_millis(5));
    }

    let mut why = if let Some(exit) = child.tree.exit() {
        log.exited(&exit);
        exit.words
    } else {
        log.timed_out(PATIENCE);
        "it opened no DevTools port".into()
    };
    let output = child.kill_and_take_output();
    if output.contains("No usable sandbox") {
        why = "it cannot set up its own sandbox here. Install the package `chromium-sandbox`, or add --unconfined".into();
    } else if let Some(line) = last_lines(&output).last() {
        why += &format!(", after \"{line}\"");
    }
    if is_snap(program) {
        why += " (it is a snap, which cannot see the temporary folder)";
    }
    let error = did_not_start(why);
    log.failed(&error, &output);
    Err(error)
}

fn spawn(program: &Path, is_unconfined: bool) -> Result<Child, String> {
    let is_too_long = cfg!(unix)
        && std::env::temp_dir().as_os_str().len() + "/fleetcheck-123456".len()
            > LONGEST_TEMPORARY_FOLDER;
    let profile = if is_too_long { Scratch::under(Path::new("/tmp")) } else { Scratch::new() };
    let profile = profile.map_err(|error| format!("it has no temporary folder: {error}"))?;
    let mut command = Command::new(program);
    command
        .args(FLAGS.split_whitespace())
        .arg(UNUSED_FEATURES)
        .arg(format!("--user-data-dir={}", profile.path().display()));
    // Any other files that the browser writes go beside the profile, and are removed with it.
    command.env("TMPDIR", profile.path()).env("XDG_CONFIG_HOME", profile.path());
    // Chromium's sandbox refuses to run as root.
    #[cfg(unix)]
    let is_unconfined = is_unconfined || rustix::process::geteuid().is_root();
    if is_unconfined {
        command.arg("--no-sandbox");
    }
    match Child::spawn(&command, Some(profile), &Sandbox::unconfined(None)) {
        Ok((child, ..)) => Ok(child),
        Err(error) => Err(error.to_string()),
    }
}
