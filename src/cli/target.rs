//! The flags that choose an outside target.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::driver::{CommandLine, Description, Driver, Launcher, TargetName, TimeLimits};
use crate::format::Course;
use crate::grade::{Assignment, Grader, private_paths};
use crate::sandbox::Isolation;
use crate::source::Problem;

#[derive(clap::Args)]
pub struct Running {
    /// How long a program or page may take over each reply.
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// How long an assignment's build may take.
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    build_timeout: Duration,
    /// Let a submission read, write and connect to whatever you can.
    #[arg(long)]
    unconfined: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be a number of seconds, from 0.001 to 86400")
}

pub fn program(command: &str, course: &Course) -> Result<Description, Problem> {
    CommandLine::parse(command, &course.folder("")).map(Description::Program)
}

impl Running {
    fn limits(&self) -> TimeLimits {
        TimeLimits { reply: self.timeout, build: self.build_timeout }
    }

    /// Opens the program that `--target` names, to run in this folder.
    pub fn open(&self, program: &Description, folder: &Path) -> Box<dyn Driver> {
        Launcher {
            description: program,
            build: None,
            limits: self.limits(),
            isolation: Isolation::NONE,
        }
        .open(folder)
    }

    /// Returns a launcher of that program for a class. A command that may depend on where it runs, or on rights of its own, is left as it is.
    pub fn launcher<'a>(
        &self,
        program: &'a Description,
        private: &[PathBuf],
        needed: &[PathBuf],
    ) -> Launcher<'a> {
        let isolation = match program.command() {
            _ if self.unconfined => Isolation::InPlace("--unconfined was given"),
            Some(command) if command.is_plain() => Isolation::confined(private, needed),
            _ => Isolation::InPlace("--target does more than hand files to an interpreter"),
        };
        Launcher { description: program, build: None, limits: self.limits(), isolation }
    }

    /// `private` is what a submission must not read.
    pub fn grader<'a>(&self, assignment: &'a Assignment, private: &[PathBuf]) -> Grader<'a> {
        Grader::new(
            assignment,
            assignment.launcher(self.limits(), (!self.unconfined).then_some(private)),
        )
    }

    /// Returns a grader for the submission in the working folder.
    pub fn grader_here<'a>(&self, assignment: &'a Assignment) -> Grader<'a> {
        self.grader(assignment, &private_paths(assignment.folder(), &[".".into()]))
    }
}

#[derive(clap::Args)]
pub struct Choice {
    /// Verify this program instead. It runs with your rights.
    #[arg(long, value_name = "COMMAND", group = "outside")]
    target: Option<String>,
    /// Verify this HTML file or URL instead, in headless Chromium.
    #[arg(long, value_name = "PAGE", group = "outside")]
    browser: Option<String>,
    #[command(flatten)]
    pub running: Running,
}

pub type Outside = (Box<dyn Driver>, TargetName);

impl Choice {
    pub fn is_reference(&self) -> bool {
        self.target.is_none() && self.browser.is_none()
    }

    /// Returns the page, if it is a file.
    pub fn page_file(&self) -> Option<PathBuf> {
        self.browser.as_ref().map(PathBuf::from).filter(|path| path.is_file())
    }

    /// Returns `None` for the reference machine.
    pub fn open(&self, course: &Course) -> Result<Option<Outside>, Problem> {
        if let Some(command) = &self.target {
            let program = program(command, course)?;
            return Ok(Some((self.running.open(&program, Path::new(".")), program.target_name())));
        }
        self.browser.as_ref().map(|page| open_page(page, course, self.running.timeout)).transpose()
    }
}

#[cfg(feature = "browser")]
fn open_page(page: &str, course: &Course, timeout: Duration) -> Result<Outside, Problem> {
    use crate::driver::browser::{open_file, open_url};
    use crate::format::with_slashes;

    let is_url = ["http://", "https://", "file://"]
        .iter()
        .any(|scheme| page.to_lowercase().starts_with(scheme));
    let (driver, name) = if is_url {
        (open_url(page, timeout)?, page.to_owned())
    } else {
        // A report holds no path from outside the course.
        let path = course.relative(Path::new(page));
        let name = if path.starts_with("..") || path.is_absolute() {
            Path::new(path.file_name().unwrap_or_default())
        } else {
            &path
        };
        (open_file(Path::new(page), timeout)?, with_slashes(name))
    };
    Ok((driver, TargetName::Page(name)))
}

#[cfg(not(feature = "browser"))]
fn open_page(_: &str, _: &Course, _: Duration) -> Result<Outside, Problem> {
    Err(Problem::new("this fleetcheck was built without its `browser` feature")
        .help("build it with the default features"))
}
