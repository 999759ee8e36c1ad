//! A command line from the user, to be run in a submission's folder.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::runtime_errors::missing_file;
use super::{DriverError, ErrorKind};
use crate::files::real_path;
use crate::source::yaml::Node;
use crate::source::{Problem, Reader};

/// This stands for the course folder in a command, since `grade` runs it elsewhere.
const COURSE: &str = "{course}";

/// A command is split into words as a shell would, and run without one.
#[derive(Debug, Clone)]
pub struct CommandLine {
    pub as_written: String,
    course: PathBuf,
    name: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub fn parse(as_written: &str, course: &Path) -> Result<Self, Problem> {
        // On Windows a backslash separates folders and escapes nothing.
        let command = if cfg!(windows) { as_written.replace('\\', "/") } else { as_written.into() };
        let words = shlex::split(&command)
            .ok_or_else(|| Problem::new("the command has a quote that is not closed"))?;
        let course =
            std::path::absolute(course).map_err(|error| Problem::cannot("open", course, error))?;
        // The sandbox may hide a link on the way to the course.
        let course = if cfg!(unix) { real_path(&course) } else { course };
        let mut words =
            words.into_iter().map(|word| word.replace(COURSE, &course.to_string_lossy()));
        let name = words.next().ok_or_else(|| Problem::new("the command is blank"))?;
        Ok(Self { as_written: as_written.into(), name, arguments: words.collect(), course })
    }

    /// Reads a command in an assignment, whose folder `{course}` stands for.
    pub fn read(reader: &mut Reader, node: &Node, what: &str, course: &Path) -> Option<Self> {
        let command = match Self::parse(reader.name(node, what)?, course) {
            Ok(command) => command,
            Err(problem) => return reader.fail(node.id, problem.message),
        };
        let Some(missing) = command.missing_course_file() else { return Some(command) };
        let help = "{course} stands for the folder of this file";
        reader.fail_with_help(node.id, format_args!("there is no {missing}"), help)
    }

    /// Returns a word that names a file of the course which is not there, as it was written.
    fn missing_course_file(&self) -> Option<String> {
        let words = shlex::split(&self.as_written)?
            .into_iter()
            .zip([&self.name].into_iter().chain(&self.arguments));
        // A class path or a container's mount is more than one path.
        let mut paths =
            words.filter(|(word, _)| word.starts_with(COURSE) && !word.contains([':', ';', '*']));
        paths.find(|(_, path)| !Path::new(path).exists()).map(|(word, _)| word)
    }

    pub fn in_folder(&self, folder: &Path) -> io::Result<Command> {
        // Platforms differ on whether a relative program is found from the new folder or the old.
        let program = if self.is_path() {
            let program = std::path::absolute(folder.join(&self.name))?;
            if !program.exists() && !cfg!(windows) {
                return Err(io::ErrorKind::NotFound.into());
            }
            program
        } else {
            self.on_path().ok_or(io::ErrorKind::NotFound)?
        };
        let mut command = Command::new(program);
        command.args(&self.arguments).current_dir(folder);
        Ok(command)
    }

    /// Returns the command for the system's shell, so that `*` and `&&` work.
    pub fn in_shell(&self, folder: &Path) -> io::Result<Command> {
        let course = self.course.to_string_lossy();
        let (shell, flag, course) = if cfg!(windows) {
            ("cmd", "/C", course)
        } else {
            ("sh", "-c", shlex::try_quote(&course).map_err(io::Error::other)?)
        };
        let mut command = Command::new(shell);
        command
            .args([flag, &format!("({}) 2>&1", self.as_written.replace(COURSE, &course))])
            .current_dir(folder);
        Ok(command)
    }

    /// Returns the first word, if that is looked for on `PATH` and is not there.
    pub fn missing_program(&self) -> Option<&str> {
        let is_shell_word = ["cd", "for", "if", "set", "export"].contains(&self.name.as_str())
            || self.name.contains(['=', '(']);
        (!self.is_path() && !is_shell_word && self.on_path().is_none()).then_some(&self.name)
    }

    /// A program that is looked for on `PATH` is the machine's to have, and any other the submission's.
    pub fn cannot_start(&self, folder: &Path, error: &io::Error) -> DriverError {
        let context = "the program cannot be started";
        if error.kind() != io::ErrorKind::NotFound {
            return DriverError::of_machine(context, error);
        }
        if !self.is_path() && folder.is_dir() {
            let detail = format!("`{}` is not installed", self.name);
            return DriverError::with_detail(ErrorKind::Misconfigured, context, detail);
        }
        let detail = format!("there is no {}", self.name);
        let doubt = missing_file(&detail, folder);
        DriverError::with_detail(ErrorKind::DidNotLoad, context, detail).doubted(doubt)
    }

    /// On Windows `python3` is often absent, or only opens the Store.
    fn on_path(&self) -> Option<PathBuf> {
        let names: &[&str] = if cfg!(windows) && self.name == "python3" {
            &["py", "python", "python3"]
        } else {
            &[&self.name]
        };
        names.iter().find_map(|name| which::which(name).ok())
    }

    /// Returns the files and folders outside a submission that the command names, when run in this one.
    pub fn outside_paths(&self, folder: &Path) -> Vec<PathBuf> {
        let words = [&self.name].into_iter().chain(&self.arguments);
        // A word may be a whole command for a shell.
        let words = words.flat_map(|word| word.split(' ').chain([word.as_str()]));
        let parts =
            words.flat_map(|word| word.split(['=', ';', if cfg!(windows) { ';' } else { ':' }]));
        let outside = parts.filter(|part| Path::new(part).is_absolute() || part.starts_with(".."));
        outside.map(|part| folder.join(part)).filter(|path| path.exists()).collect()
    }

    /// Returns whether the command starts a container, or needs rights that a confined process cannot have.
    pub fn starts_a_container(&self) -> bool {
        const TOOLS: &[&str] = &[
            "docker",
            "podman",
            "nerdctl",
            "apptainer",
            "singularity",
            "bwrap",
            "firejail",
            "nsjail",
            "unshare",
            "sudo",
            "ssh",
        ];
        let mut words = [&self.name]
            .into_iter()
            .chain(&self.arguments)
            .flat_map(|word| word.split_whitespace());
        words.any(|word| TOOLS.contains(&word.rsplit('/').next().unwrap_or_default()))
    }

    /// Returns the command for a copy of this folder, in which a path such as `../host.py` would lead elsewhere.
    pub fn with_paths_from(&self, folder: &Path) -> Self {
        let mut command = self.clone();
        for word in std::iter::once(&mut command.name).chain(&mut command.arguments) {
            if word.starts_with("..") && folder.join(&*word).exists() {
                *word = real_path(&folder.join(&*word)).to_string_lossy().into_owned();
            }
        }
        command
    }

    fn is_path(&self) -> bool {
        Path::new(&self.name).components().count() > 1
    }
}
