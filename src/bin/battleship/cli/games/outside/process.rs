//! An outside bot's command, and the processes that it starts.

use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{fmt, io};

use crate::words::printable;

pub(crate) const COMMAND_PREFIX: &str = "cmd:";

/// An outside bot, as `cmd:PROGRAM ARGUMENTS` names it.
#[derive(Clone)]
pub(crate) struct BotCommand {
    pub(super) words: Vec<String>,
}

impl BotCommand {
    /// `None` if `text` names some other kind of player.
    pub fn read(text: &str) -> Option<Result<Self, &'static str>> {
        let words = split_command(text.strip_prefix(COMMAND_PREFIX)?);
        let words = words.ok_or("expected a program after `cmd:`, with any quotes closed");
        Some(words.map(|words| Self { words }))
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{COMMAND_PREFIX}{}", printable(&self.words.join(" ")))
    }
}

/// The program and its arguments, split as a shell would, but keeping the backslashes of a Windows
/// path.
fn split_command(command: &str) -> Option<Vec<String>> {
    /// Stands for a kept backslash while the words are split. No argument can hold one.
    const KEPT: char = '\0';
    if Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    // A shell needs no escape for what a file's name starts with, so there a backslash is meant as
    // itself.
    let is_escapable =
        |next: &char| !cfg!(windows) && !next.is_alphanumeric() && !"._-".contains(*next);
    let mut protected = String::new();
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            protected.push(character);
        } else if let Some(escaped) = characters.next_if(is_escapable) {
            protected.extend(['\\', escaped]);
        } else {
            protected.push(KEPT);
        }
    }
    let words = shlex::split(&protected).filter(|words| !words.is_empty())?;
    Some(words.iter().map(|word| word.replace(KEPT, "\\")).collect())
}

/// A program and all that it starts. None of them outlives this value, or this process.
pub(super) struct ProcessTree {
    pub root: Child,
    /// Leads the process group, and kills it once its own input ends. That happens however we die,
    /// even by a signal that can't be caught.
    #[cfg(unix)]
    reaper: Child,
}

impl ProcessTree {
    /// Starts the program, with pipes for its input and output.
    pub fn start(bot: &BotCommand) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(&bot.words[0]);
        command.args(&bot.words[1..]);
        let mut tree = Self::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let stdin = tree.root.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = tree.root.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((tree, stdin, stdout))
    }

    #[cfg(unix)]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut reaper = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let root = command
            .process_group(reaper.id().cast_signed())
            .spawn()
            .inspect_err(|_| _ = reaper.wait())?;
        Ok(Self { root, reaper })
    }

    #[cfg(not(unix))]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(|root| Self { root })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Waiting closes the reaper's input first.
        #[cfg(unix)]
        let _ = self.reaper.wait();
        #[cfg(windows)]
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &self.root.id().to_string()])
            .output();
        _ = self.root.kill();
        _ = self.root.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words =
            split_command(r#""C:\Program Files\py.exe" ..\bots\_my.py 'D:\x y' C:\dir\"#).unwrap();
        assert_eq!(
            words,
            [
                r"C:\Program Files\py.exe",
                r"..\bots\_my.py",
                r"D:\x y",
                r"C:\dir\"
            ]
        );
    }

    #[cfg(unix)]
    #[test]
    fn the_escapes_that_a_shell_needs_still_work() {
        assert_eq!(
            split_command(r#"my\ bot "a\"b" c\\d"#).unwrap(),
            ["my bot", "a\"b", r"c\d"]
        );
        assert_eq!([split_command("'open"), split_command(" ")], [None, None]);
    }
}
