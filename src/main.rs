//! The `fleetcheck` command.

fn main() -> std::process::ExitCode {
    fleetcheck::run(std::env::args_os())
}
