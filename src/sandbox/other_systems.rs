//! Stands in for the `linux` module on systems that can neither confine nor measure a process.

#![expect(dead_code, reason = "only Linux confines and measures")]

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::plan::Kernel;

#[derive(Default)]
pub struct Usage {
    pub threads: usize,
    pub memory: u64,
    pub deleted_files: u64,
}

pub enum Progress {
    Runnable,
    Asleep,
    Blocked,
}

pub fn find_helper() -> Result<(PathBuf, Kernel), &'static str> {
    Err("only Linux has the sandbox")
}

pub fn use_this_program_as_helper() {}

pub fn enter(_: &[OsString]) -> ExitCode {
    ExitCode::FAILURE
}

pub fn usage_of_tree(_: u32, _: u64) -> Usage {
    Usage::default()
}

pub fn progress_of_tree(_: u32, _: Duration) -> Option<(Progress, Duration)> {
    None
}

pub fn bytes_under(_: &Path) -> u64 {
    0
}

pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}
