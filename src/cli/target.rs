//! The flags that choose an outside target.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::driver::{
    CommandLine, Conditions, Description, Driver, Launcher, TargetName, TimeLimits,
};
use crate::format::Course;
use crate::grade::{Assignment, Grader, private_paths};
use crate::sandbox::{Access, Isolation};
use crate::source::Problem;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Running {
    /// How many seconds a program or a page may take for each answer [default: the assignment's `timeout`, or 5].
    #[arg(long, value_name = "SECONDS", value_parser = TimeLimits::parse_seconds)]
    timeout: Option<Duration>,
    /// How many seconds an assignment's build may take.
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = TimeLimits::parse_seconds)]
    build_timeout: Duration,
    /// Turn the sandbox off. A submission can then use all your files and the network, with no limit on its memory.
    #[arg(long)]
    unconfined: bool,
}

pub fn program(command: &str, course: &Course) -> Result<Description, Problem> {
    CommandLine::parse(command, &course.folder("")).map(Description::Program)
}

impl Running {
    fn limits(&self, assignments_timeout: Option<Duration>) -> TimeLimits {
        let reply = self.timeout.or(assignments_timeout).unwrap_or(DEFAULT_TIMEOUT);
        TimeLimits { reply, build: self.build_timeout, has_overall_limit: true }
    }

    fn launcher<'a>(&self, program: &'a Description, isolation: Isolation) -> Launcher<'a> {
        Launcher {
            description: program,
            build: None,
            limits: self.limits(None),
            isolation,
            hosts: None,
        }
    }

    /// Opens the program that `--target` names, to run in this folder.
    pub fn open(&self, program: &Description, folder: &Path) -> Box<dyn Driver> {
        self.launcher(program, Isolation::NONE).open(folder, Conditions::default())
    }

    /// Returns a launcher of that program for a class. A container may mount the folder that it is started in.
    pub fn launcher_for_class<'a>(
        &self,
        program: &'a Description,
        access: &Access<'_>,
    ) -> Launcher<'a> {
        let isolation = if self.unconfined {
            Isolation::InPlace("--unconfined was given")
        } else if program.command().is_some_and(CommandLine::starts_a_container) {
            Isolation::InPlace("the command starts a container or another sandbox")
        } else {
            Isolation::confined(access)
        };
        self.launcher(program, isolation)
    }

    /// `private` is what a submission must not read.
    pub fn grader<'a>(&self, assignment: &'a Assignment, private: &[PathBuf]) -> Grader<'a> {
        let limits = self.limits(assignment.timeout);
        Grader::new(assignment, assignment.launcher(limits, (!self.unconfined).then_some(private)))
    }

    /// Returns a grader for the submission in the working folder.
    pub fn grader_here<'a>(&self, assignment: &'a Assignment) -> Grader<'a> {
        self.grader_in(assignment, Path::new("."))
    }

    pub fn grader_in<'a>(&self, assignment: &'a Assignment, folder: &Path) -> Grader<'a> {
        let mut grader =
            self.grader(assignment, &private_paths(assignment.folder(), &[folder.into()]));
        grader.shows_progress = true;
        grader
    }
}

#[derive(clap::Args)]
pub struct Choice {
    /// Test the program that this command starts, instead of fleetcheck's own game. It runs with all your rights.
    #[arg(long, value_name = "COMMAND", group = "outside")]
    target: Option<String>,
    /// Test this HTML file or URL in headless Chromium, instead of fleetcheck's own game.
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
        self.browser
            .as_ref()
            .map(|page| open_page(page, course, self.running.limits(None).reply))
            .transpose()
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
