//! The helper process, which confines itself and then becomes the submission's command.

use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::OnceLock;

use rustix::process::{Resource, Rlimit, getpid, getrlimit, set_child_subreaper, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::{landlock_rules, mounts, seccomp_rules};
use crate::sandbox::plan::{CANNOT_ENTER, ENTER, Kernel, Plan};

/// A shell ends with this status when it cannot run a command.
const CANNOT_RUN: u8 = 126;

static THIS_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Call this if this program hands its own arguments to fleetcheck. A program that only uses the
/// library cannot be its own helper, so there the `fleetcheck` on `PATH` is used.
pub fn use_this_program_as_helper() {
    // This path works even if the file is replaced during a run.
    _ = THIS_PROGRAM.set("/proc/self/exe".into());
}

/// Returns the helper's path and what it can do here, or else why nothing can be confined.
pub fn find_helper() -> Result<(PathBuf, Kernel), &'static str> {
    static FOUND: OnceLock<Result<(PathBuf, Kernel), &str>> = OnceLock::new();
    let find = || {
        let helper = match THIS_PROGRAM.get() {
            Some(path) => path.clone(),
            None => which::which("fleetcheck").map_err(|_| "`fleetcheck` is not on PATH")?,
        };
        let probe = Command::new(&helper).arg(ENTER).stdin(Stdio::null()).output();
        let printed = probe.map_err(|_| "fleetcheck cannot start its helper process")?.stdout;
        match serde_json::from_slice::<Kernel>(&printed) {
            Ok(kernel) if kernel.landlock_version > 0 => Ok((helper, kernel)),
            Ok(_) => Err("this kernel has no Landlock"),
            Err(_) => Err("this kernel has no seccomp"),
        }
    };
    FOUND.get_or_init(find).clone()
}

/// The arguments are a plan's file and a command. With none, this prints what the kernel can do.
pub fn enter(arguments: &[OsString]) -> ExitCode {
    let done = match arguments {
        [plan, program, arguments @ ..] => confine(Path::new(plan)).map(|()| {
            let error = Command::new(program).args(arguments).exec();
            let name = Path::new(program).file_name().unwrap_or_default();
            _ = writeln!(std::io::stderr(), "{} cannot be started: {error}", name.display());
            ExitCode::from(CANNOT_RUN)
        }),
        _ => probe().map(|()| ExitCode::SUCCESS),
    };
    done.unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "{CANNOT_ENTER}: {error}");
        ExitCode::from(CANNOT_RUN)
    })
}

fn probe() -> Result<(), Box<dyn Error>> {
    // Ubuntu lets anyone make a user namespace, but not use it, so we go on as far as a mount.
    let has_namespaces = mounts::enter_namespaces().and_then(|()| mounts::try_mounting()).is_ok();
    let kernel = Kernel { landlock_version: landlock_rules::version(), has_namespaces };
    seccomp_rules::restrict(kernel, false)?;
    Ok(serde_json::to_writer(std::io::stdout(), &kernel)?)
}

fn confine(plan: &Path) -> Result<(), Box<dyn Error>> {
    let plan: Plan = serde_json::from_slice(&std::fs::read(plan)?)?;
    if plan.kernel.has_namespaces {
        let folder = std::env::current_dir()?;
        mounts::enter_namespaces()?;
        mounts::mount_private_folders(&plan)?;
        // The working folder still lies on the old mount, which is now read-only.
        std::env::set_current_dir(folder)?;
    }
    // Orphans then stay in the tree, where their memory is counted.
    set_child_subreaper(Some(getpid()))?;
    lower_limit(Resource::Fsize, plan.largest_file)?;
    lower_limit(Resource::Core, 0)?;
    landlock_rules::restrict(&plan)?;
    drop_capabilities()?;
    seccomp_rules::restrict(plan.kernel, plan.has_network)
}

fn lower_limit(resource: Resource, most: u64) -> rustix::io::Result<()> {
    let most = Some(getrlimit(resource).maximum.map_or(most, |old| old.min(most)));
    setrlimit(resource, Rlimit { current: most, maximum: most })
}

/// Root keeps only its right to read a file whatever its mode, since the course may belong to
/// another user. Landlock still decides which files. It has also forbidden new privileges, so the
/// command cannot win the others back.
fn drop_capabilities() -> rustix::io::Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })
}
