//! The real binary, run in empty folders.
#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a test fails by panicking")]

mod analysis;
mod architecture;
mod assignments;
mod bad_input;
mod bless;
#[cfg(feature = "browser")]
mod browser;
mod ci_formats;
#[cfg(target_os = "linux")]
mod class_support;
#[cfg(target_os = "linux")]
mod confinement;
mod console;
mod course;
mod crashes;
#[cfg(feature = "browser")]
mod described_pages;
mod downloads;
mod everyday_files;
mod feedback;
mod fuzz;
mod grade;
mod gradebooks;
mod hidden;
mod host_support;
mod hosts;
mod house_rules;
mod java_host;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod machines;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod needs_review;
mod page;
mod play;
mod programs;
#[cfg(target_os = "linux")]
mod real_games;
mod replay;
mod reports;
mod ruby_host;
mod saved;
mod serve;
mod shot_lists;
mod simulate;
mod site_support;
mod streaming;
mod support;
mod term;
#[cfg(target_os = "linux")]
mod undescribed;
mod verify;
mod wordless_games;
