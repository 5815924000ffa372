//! An outside bot's command, and the processes that it starts.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The program and its arguments, split as a shell would, but keeping the backslashes of a Windows
/// path.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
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
    /// Starts the program in `words`, with pipes for its input and output.
    pub fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        Self::spawn(&mut command)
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
        Ok(Self {
            root: command.spawn()?,
        })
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
