//! Wraps a command so that it runs confined.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::environment::{self, Variables};
use super::limits::{Limits, Meter};
use super::linux;
use super::plan::{ENTER, Kernel, Plan, REPLACED_FOLDERS};
use super::readable::Readable;
use crate::files::{folder_of, real_path};

/// An assignment may let its submissions have these things, besides the defaults.
#[derive(Debug, Clone, Default)]
pub struct Widening {
    pub read: Vec<PathBuf>,
    pub env: Vec<String>,
    pub memory: Option<u64>,
}

/// Says what the submissions of one run need, and what they must not see.
pub struct Access<'a> {
    pub course: &'a Path,
    /// The commands name these files and folders outside the submission.
    pub named: &'a [PathBuf],
    /// These hold the class's work, the model and the grades.
    pub private: &'a [PathBuf],
    pub widening: &'a Widening,
}

/// All the submissions of one run are confined like this.
pub struct Confinement {
    pub kernel: Kernel,
    helper: PathBuf,
    course: PathBuf,
    readable: Readable,
    variables: Variables,
    memory: u64,
}

impl Confinement {
    /// The error says why this machine can confine nothing.
    pub fn new(access: &Access<'_>) -> Result<Self, &'static str> {
        let (helper, kernel) = linux::find_helper()?;
        let (variables, toolchains) = environment::inherited(&access.widening.env);
        let course = real_path(access.course);
        let mut readable =
            Readable::of_the_system(&[access.private, std::slice::from_ref(&course)].concat());
        for path in &toolchains {
            readable.grant(path);
        }
        for path in access.named {
            readable.grant_named(path, &course);
        }
        for path in &access.widening.read {
            readable.grant_on_request(path);
        }
        let memory = access.widening.memory.unwrap_or(Limits::GAME.memory);
        Ok(Self { kernel, helper, course, readable, variables, memory })
    }

    /// Returns the sandbox for a build or for games, which may change the folder `own` alone. It
    /// keeps its plan in a file beside that folder.
    pub fn sandbox(&self, own: &Path, packages: &[PathBuf], is_build: bool) -> io::Result<Sandbox> {
        let mut limits = if is_build { Limits::BUILD } else { Limits::GAME };
        limits.memory = if is_build { limits.memory.max(self.memory) } else { self.memory };
        // JSON cannot hold a name that is not text, so such a file stays out of reach.
        let as_list = |paths: &BTreeSet<PathBuf>| -> Vec<_> {
            paths.iter().filter(|path| path.to_str().is_some()).cloned().collect()
        };
        let plan = Plan {
            kernel: self.kernel,
            own: own.to_owned(),
            readable: [&as_list(&self.readable.paths), packages].concat(),
            listable: as_list(&self.readable.listable),
            has_network: is_build,
            largest_file: limits.largest_file(),
        };
        self.make_mount_points(&plan)?;
        let plan_file = own.with_file_name(if is_build { "build.json" } else { "game.json" });
        fs::write(&plan_file, serde_json::to_vec(&plan)?)?;

        let (home, temporary) = (own.join("home"), own.join("tmp"));
        let mut variables = self.variables.clone();
        let java_options = environment::java_options(&home, &temporary, limits.memory);
        variables.entry("JAVA_TOOL_OPTIONS".into()).or_insert(java_options.into());
        variables.insert("HOME".into(), home.into());
        variables.insert("TMPDIR".into(), temporary.into());
        if is_build {
            variables.extend(environment::for_fetching());
        }
        Ok(Sandbox {
            variables,
            helper: Some((self.helper.clone(), plan_file)),
            meter: Some(Meter::new(limits, own.to_owned())),
        })
    }

    fn make_mount_points(&self, plan: &Plan) -> io::Result<()> {
        if !self.kernel.has_namespaces {
            return Ok(());
        }
        for (folder, _) in REPLACED_FOLDERS {
            fs::create_dir_all(plan.own.join(folder))?;
        }
        // A command may name a path such as `{course}/../tools`, which passes through the course.
        if let Some(place) = plan.place_of(&self.course) {
            fs::create_dir_all(place)?;
        }
        for (path, place) in plan.mount_points() {
            if path.is_dir() {
                fs::create_dir_all(place)?;
            } else {
                fs::create_dir_all(folder_of(&place))?;
                File::create(place)?;
            }
        }
        Ok(())
    }
}

/// Says how one submission's commands are run.
pub struct Sandbox {
    pub(super) variables: Variables,
    /// These are the helper's program and its plan.
    helper: Option<(PathBuf, PathBuf)>,
    pub(super) meter: Option<Meter>,
}

impl Sandbox {
    /// A command may do whatever the teacher can. It gets this temporary folder, if there is one.
    pub fn unconfined(temporary: Option<&Path>) -> Self {
        let mut variables: Variables = std::env::vars_os().collect();
        if let Some(folder) = temporary {
            variables.extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name.into(), folder.into())));
        }
        Self { variables, helper: None, meter: None }
    }

    /// Returns the command that runs this one in the sandbox. It lists its whole environment.
    pub fn wrap(&self, command: &Command) -> Command {
        let mut wrapped = Command::new(command.get_program());
        if let Some((helper, plan)) = &self.helper {
            wrapped = Command::new(helper);
            wrapped.arg(ENTER).arg(plan).arg(command.get_program());
        }
        wrapped.args(command.get_args()).env_clear().envs(&self.variables);
        for (name, value) in command.get_envs() {
            wrapped.env(name, value.unwrap_or_default());
        }
        if let Some(folder) = command.get_current_dir() {
            wrapped.current_dir(folder);
        }
        wrapped
    }

    pub fn has_met_full_disk(&self) -> bool {
        self.meter.as_ref().is_some_and(Meter::has_met_full_disk)
    }
}
