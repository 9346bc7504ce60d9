//! The `puzzlehand` program.

fn main() -> std::process::ExitCode {
    puzzlehand::run()
}
