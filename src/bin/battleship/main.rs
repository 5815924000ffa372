//! The `battleship` command and its server. As a target of its own, it can use only the library's
//! public API.

mod cli;
mod new_file;
#[cfg(feature = "web")]
mod server;
#[path = "../../text/words.rs"]
mod words;

fn main() -> std::process::ExitCode {
    cli::main()
}
