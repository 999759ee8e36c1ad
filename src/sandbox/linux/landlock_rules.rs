//! Landlock decides which files the helper may open, and keeps it away from other processes.

use std::error::Error;
use std::io::IsTerminal;

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};

use crate::sandbox::plan::{Plan, REPLACED_FOLDERS};

const DEVICES: [&str; 6] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/random", "/dev/urandom"];

/// This restricts the calling process a little, so only the helper may call it.
pub fn version() -> u8 {
    let probe = || Ruleset::default().handle_access(AccessFs::Execute)?.create()?.restrict_self();
    match probe().map(|status| status.landlock) {
        Ok(LandlockStatus::Available { effective_abi, .. }) => effective_abi as u8,
        _ => 0,
    }
}

pub fn restrict(plan: &Plan) -> Result<(), Box<dyn Error>> {
    // The crate leaves out whatever an older kernel lacks, and seccomp then stands in for it.
    let all = AccessFs::from_all(ABI::V9);
    let mut devices = DEVICES.to_vec();
    if std::io::stdin().is_terminal() {
        devices.push("/proc/self/fd/0");
    }
    // Without namespaces, everyone's shared memory lies in one folder. It stays unlisted, and a
    // name there is of no use to a program that cannot guess it.
    let shared_memory = AccessFs::ReadFile
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::RemoveFile
        | AccessFs::Truncate;
    // The adapter's folder may be mounted inside these, and a socket there is not the submission's.
    let mut replaced = Vec::new();
    if plan.kernel.has_namespaces {
        replaced.extend(REPLACED_FOLDERS.map(|(_, folder)| folder));
    }
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules(&plan.readable, AccessFs::from_read(ABI::V9)))?
        .add_rules(path_beneath_rules(&plan.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(devices, all))?
        .add_rules(path_beneath_rules(["/dev/shm"], shared_memory))?
        .add_rules(path_beneath_rules(replaced, all & !AccessFs::ResolveUnix))?
        .add_rules(path_beneath_rules([&plan.own], all))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("Landlock is not enforced".into());
    }
    Ok(())
}
