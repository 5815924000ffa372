//! The `battleship` command.

fn main() -> std::process::ExitCode {
    battleship::cli::main()
}
