//! The `fleetcheck` command.

/// Parsing YAML makes many small allocations, which take a fifth of `verify`'s time with glibc's
/// allocator. This one is pure Rust, so the build needs no C compiler.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: rusty_alloc_api::RustyAlloc = rusty_alloc_api::RustyAlloc;

fn main() -> std::process::ExitCode {
    fleetcheck::run(std::env::args_os())
}
