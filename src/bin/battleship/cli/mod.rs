//! The command line: a folder for each subject, with a module for each command.

mod files;
mod games;
#[cfg(feature = "web")]
mod hosting;
mod manual;
mod options;
mod parallel;
mod printing;
mod puzzles;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use files::input;
use games::{advise, analyze, arena, bot, play, replay, rules};
#[cfg(feature = "web")]
use hosting::{backup, join, restore, serve};
use printing::console::{Console, Streams};
use printing::exit::{Exit, Outcome};
use puzzles::{check, compare, convert, count, explain, generate, solve};

/// Solve, explain and generate Battleship Solitaire puzzles, compare solving methods, and play the
/// two-player game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(
        flatten,
        next_help_heading = "Options of `solve`, which runs when a puzzle is piped in"
    )]
    solve: solve::Options,
}

const AFTER_HELP: &str = "\
Examples:
  battleship puzzle.txt
  battleship solve < puzzle.txt

Exit codes: 0 done, 1 the answer is no, 2 bad input or usage, 3 gave up at a limit.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Play(play::Args),
    Replay(replay::Args),
    Rules(rules::Args),
    Analyze(analyze::Args),
    Advise(advise::Args),
    Bot(bot::Args),
    Arena(arena::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    #[cfg(feature = "web")]
    Backup(backup::Args),
    #[cfg(feature = "web")]
    Restore(restore::Args),
    #[cfg(feature = "web")]
    Join(join::Args),
    Completions(manual::Completions),
    /// Print the manual page
    #[command(after_help = "Example:\n  battleship man > ~/.local/share/man/man1/battleship.1")]
    Man,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = parse_arguments();
    let console = &mut Streams::new();
    let outcome = run(cli, console).and_then(|exit| console.flush().map(|()| exit));
    outcome
        .unwrap_or_else(|failure| console.report(&failure))
        .into()
}

/// The command line, in which `battleship FILE` is short for `battleship solve FILE`.
fn parse_arguments() -> Cli {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let Some(cli) = parse_as_solve(&arguments) {
        return cli;
    }
    let error = match Cli::try_parse_from(&arguments) {
        Ok(cli) => return cli,
        Err(error) => error,
    };
    let has_command = arguments
        .get(1)
        .is_some_and(|first| first == "help" || Cli::command().find_subcommand(first).is_some());
    let unexpected = error
        .get(ContextKind::InvalidSubcommand)
        .or_else(|| error.get(ContextKind::InvalidArg));
    let is_puzzle = unexpected.is_some_and(|argument| input::names_puzzles(&argument.to_string()));
    if has_command || !is_puzzle {
        error.exit();
    }
    arguments.insert(1, "solve".into());
    Cli::parse_from(arguments)
}

/// Describing every command to clap takes longer than solving most puzzles. Help and errors are
/// left to the whole parser.
fn parse_as_solve(arguments: &[OsString]) -> Option<Cli> {
    let (_, rest) = arguments.split_first()?;
    if rest.first().is_some_and(|command| command != "solve") {
        return None;
    }
    let parser = solve::Args::augment_args(clap::Command::new("solve"));
    let matches = parser.try_get_matches_from(rest).ok()?;
    let args = solve::Args::from_arg_matches(&matches).ok()?;
    Some(Cli {
        command: (!rest.is_empty()).then_some(Command::Solve(args)),
        solve: solve::Options::from_arg_matches(&matches).ok()?,
    })
}

fn run(cli: Cli, console: &mut Streams) -> Outcome {
    match cli.command {
        Some(Command::Solve(args)) => solve::run(args, console),
        Some(Command::Count(args)) => count::run(args, console),
        Some(Command::Check(args)) => check::run(args, console),
        Some(Command::Compare(args)) => compare::run(args, console),
        Some(Command::Explain(args)) => explain::run(args, console),
        Some(Command::Generate(args)) => generate::run(args, console),
        Some(Command::Convert(args)) => convert::run(args, console),
        Some(Command::Play(args)) => play::run(args, console),
        Some(Command::Replay(args)) => replay::run(args, console),
        Some(Command::Rules(args)) => rules::run(args, console),
        Some(Command::Analyze(args)) => analyze::run(args, console),
        Some(Command::Advise(args)) => advise::run(args, console),
        Some(Command::Bot(args)) => bot::run(args, console),
        Some(Command::Arena(args)) => arena::run(args, console),
        #[cfg(feature = "web")]
        Some(Command::Serve(args)) => serve::run(args, console),
        #[cfg(feature = "web")]
        Some(Command::Backup(args)) => backup::run(args, console),
        #[cfg(feature = "web")]
        Some(Command::Restore(args)) => restore::run(args, console),
        #[cfg(feature = "web")]
        Some(Command::Join(args)) => join::run(args, console),
        Some(Command::Completions(args)) => manual::completions(args, Cli::command(), console),
        Some(Command::Man) => manual::manual(Cli::command(), console),
        None if cli.solve.inputfile.is_none() && io::stdin().is_terminal() => {
            console.err(&Cli::command().render_help().ansi().to_string());
            Ok(Exit::BadInput)
        }
        None => solve::run(cli.solve.into(), console),
    }
}
