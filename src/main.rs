//! The `beaconfall` command.

fn main() -> std::process::ExitCode {
    beaconfall::run()
}
