//! The `hexisle` program.

fn main() -> std::process::ExitCode {
    hexisle::run()
}
