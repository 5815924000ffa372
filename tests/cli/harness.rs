use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const PUZZLE: &str = "201\n1110\n11\n<000\n0000\n0000\n";
pub const SOLUTION: &str = "<>..\n....\n..S.\n";
pub const AMBIGUOUS: &str = "101\n101\n2\n000\n000\n000\n";
pub const IMPOSSIBLE: &str = "110\n110\n2\n000\n000\n000\n";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn expect(&self, code: i32, out: &str) -> &Self {
        assert_eq!((self.code, self.out.as_str()), (code, out), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn says(&self, message: &str) -> &Self {
        assert!(
            self.err.contains(message),
            "expected {message:?} in:\n{}",
            self.err
        );
        self
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn corpus(name: &str) -> PathBuf {
    root().join("../shared/corpus").join(name)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("CLICOLOR_FORCE");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(root(), arguments, input)
}

pub fn run_in(folder: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(folder, arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly stop before it has read everything.
    let writer = std::thread::spawn(move || _ = stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A temporary folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// A square board with no count and no cell given.
pub fn open_sea(side: usize) -> String {
    format!(
        "{0}\n{0}\n9999\n{1}",
        "?".repeat(side),
        format!("{}\n", "0".repeat(side)).repeat(side)
    )
}
