//! A command line from the user, to be run in a submission's folder.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{DriverError, ErrorKind};
use crate::source::yaml::Node;
use crate::source::{Problem, Reader};

/// Stands for the course folder in a command, since `grade` runs it elsewhere.
const COURSE: &str = "{course}";

/// It is split into words as a shell would, and run without one.
#[derive(Debug, Clone)]
pub struct CommandLine {
    pub as_written: String,
    course: PathBuf,
    name: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub fn parse(as_written: &str, course: &Path) -> Result<Self, Problem> {
        // On Windows a backslash parts folders and escapes nothing.
        let command = if cfg!(windows) { as_written.replace('\\', "/") } else { as_written.into() };
        let words = shlex::split(&command)
            .ok_or_else(|| Problem::new("the command has a quote that is not closed"))?;
        let course =
            std::path::absolute(course).map_err(|error| Problem::cannot("open", course, error))?;
        let mut words =
            words.into_iter().map(|word| word.replace(COURSE, &course.to_string_lossy()));
        let name = words.next().ok_or_else(|| Problem::new("the command is blank"))?;
        Ok(Self { as_written: as_written.into(), name, arguments: words.collect(), course })
    }

    /// A command in an assignment, whose folder `{course}` stands for.
    pub fn read(reader: &mut Reader, node: &Node, what: &str, course: &Path) -> Option<Self> {
        let command = match Self::parse(reader.name(node, what)?, course) {
            Ok(command) => command,
            Err(problem) => return reader.fail(node.id, problem.message),
        };
        let Some(missing) = command.missing_course_file() else { return Some(command) };
        let help = "{course} stands for the folder of this file";
        reader.fail_with_help(node.id, format_args!("there is no {missing}"), help)
    }

    /// A word that names a file of the course which is not there, as it was written.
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
            std::path::absolute(folder.join(&self.name))?
        } else {
            self.on_path().ok_or(io::ErrorKind::NotFound)?
        };
        let mut command = Command::new(program);
        command.args(&self.arguments).current_dir(folder);
        Ok(command)
    }

    /// The same in the system's shell, so that `*` and `&&` work.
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

    /// Its first word, if that is sought on `PATH` and is not there.
    pub fn missing_program(&self) -> Option<&str> {
        let is_shell_word = ["cd", "for", "if", "set", "export"].contains(&self.name.as_str())
            || self.name.contains(['=', '(']);
        (!self.is_path() && !is_shell_word && self.on_path().is_none()).then_some(&self.name)
    }

    /// A program that is sought on `PATH` is the machine's to have, and any other the submission's.
    pub fn cannot_start(&self, folder: &Path, error: &io::Error) -> DriverError {
        let context = "the program cannot be started";
        if error.kind() == io::ErrorKind::NotFound && !self.is_path() && folder.is_dir() {
            let detail = format!("`{}` is not installed", self.name);
            return DriverError::with_detail(ErrorKind::Misconfigured, context, detail);
        }
        DriverError::with_detail(ErrorKind::DidNotLoad, context, error)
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

    /// The files and folders outside a submission that it names, when run in this one.
    pub fn outside_paths(&self, folder: &Path) -> Vec<PathBuf> {
        let words = [&self.name].into_iter().chain(&self.arguments);
        let parts =
            words.flat_map(|word| word.split(['=', ';', if cfg!(windows) { ';' } else { ':' }]));
        let outside = parts.filter(|part| Path::new(part).is_absolute() || part.starts_with(".."));
        outside.map(|part| folder.join(part)).filter(|path| path.exists()).collect()
    }

    /// Whether it starts a container, or needs rights that a confined process cannot have.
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

    /// Whether it only hands files to an interpreter, and so does the same in a confined copy.
    pub fn is_plain(&self) -> bool {
        ["python", "py", "pypy", "node", "java", "ruby"]
            .contains(&self.name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.'))
            && !self.arguments.iter().any(|word| word.contains("../"))
    }

    fn is_path(&self) -> bool {
        Path::new(&self.name).components().count() > 1
    }
}
