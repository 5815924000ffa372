//! Games on a real terminal of 80 columns and 24 rows, which tmux provides.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::harness::*;

struct Screen(tempfile::TempDir);

impl Screen {
    fn start(arguments: &str) -> Self {
        let screen = Self(folder(&[]));
        let line = format!(
            "'{}' {arguments}; echo exit $?; sleep 60",
            env!("CARGO_BIN_EXE_battleship")
        );
        screen.tmux(&[
            "-f",
            "/dev/null",
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            &line,
        ]);
        screen
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-S", "socket"])
            .args(arguments)
            .current_dir(self.0.path());
        String::from_utf8(tmux.output().unwrap().stdout).unwrap()
    }

    fn keys(&self, keys: &[&str]) -> &Self {
        self.tmux(&[&["send-keys"], keys].concat());
        self
    }

    fn enter(&self, line: &str) -> &Self {
        self.keys(&["-l", line]).keys(&["Enter"])
    }

    /// The screen, once it has `text`.
    #[track_caller]
    fn shows(&self, text: &str) -> String {
        let started = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            assert!(
                started.elapsed() < Duration::from_secs(30),
                "no {text:?} in:\n{screen}"
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_whole_turn_fits_and_nothing_is_lost_by_a_slip() {
    let screen = Screen::start("play --a human --b sweep --seed 1 --effort fast");
    screen.shows("place a Submarine");
    for pose in ["C0H", "D0H", "E0H", "F0H", "G0H"] {
        screen.enter(pose);
    }
    let placing = screen.shows("place a Battleship");
    assert!(
        placing.contains("U  .b.") && placing.contains("0|1|2|3"),
        "{placing}"
    );
    screen.enter("random").shows("a square to fire at");
    screen.enter("scan d4").shows("Scan (2)");
    screen.keys(&["-l", "ire t9"]).keys(&["Home", "f", "Enter"]);
    let turn = screen.shows("missed at A1!");
    for part in [
        "Your ocean",
        "0|1|2|3",
        "Scan D4: s=",
        "X[X]",
        "s submarine",
        "T9",
    ] {
        assert!(turn.contains(part), "{part} in:\n{turn}");
    }

    screen.keys(&["Up", "Enter"]).shows("Play it anyway?");
    screen.enter("n").shows("Nothing was played");
    assert!(
        screen
            .enter("history")
            .shows("latest first")
            .contains("  3  fire T9: You ")
    );
    screen
        .enter("")
        .enter("help")
        .shows("Nobody is told when a ship sinks");
    screen.enter("").enter("quit").shows("Quit anyway?");
    screen.enter("n").enter("resign").shows("Player B wins!");
    screen.shows("Type review");
    screen.enter("review").shows("where the odds gave");
    screen.enter("").enter("quit").shows("exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn a_doubled_enter_stops_at_the_cover() {
    let screen = Screen::start("play --rules classic --a human --b human");
    screen.shows("Player A where");
    screen.enter("random").shows("hand over to Player B");
    screen.keys(&["Enter", "Enter", "Enter"]);
    let cover = screen.shows("press Enter when only you");
    assert!(!cover.contains("ocean"), "{cover}");
    screen.enter("").shows("Player B where");
}

#[cfg(feature = "web")]
#[test]
#[ignore = "needs tmux"]
fn join_hears_while_it_waits_and_never_fires_what_was_typed_meanwhile() {
    let server = Screen::start("serve --port 0 --data data");
    let url = server.shows("Ctrl-C").lines().next().unwrap().to_owned();
    let join = |name| {
        let screen = Screen::start(&format!(
            "join {url} --rules classic --clock 600 --name {name}"
        ));
        screen.shows("place a Destroyer");
        screen
    };
    let [ada, bo] = ["Ada", "Bo"].map(join);
    ada.shows("Your opponent is Bo");
    ada.enter("random").shows("Waiting for your opponent");
    bo.enter("random").shows("Waiting for your opponent");
    bo.enter("J9").shows("out of turn");
    bo.keys(&["-l", "J8"]).shows("quit): J8");
    ada.shows("where do you want to fire?");
    ada.shows("[your time 9:5");
    bo.shows("[their time 9:5");
    ada.enter("A0");
    let turn = bo.shows("where do you want to fire?");
    assert!(
        turn.contains("at A0!") && !turn.contains("J8") && !turn.contains("J9"),
        "{turn}"
    );

    ada.shows("Waiting for your opponent");
    ada.enter("resign");
    bo.shows("Type review, rematch or quit");
    bo.enter("rematch");
    ada.shows("Bo offers a rematch");
    ada.enter("rematch").shows("You are Player B");
    bo.shows("You are Player A");
    bo.enter("quit").shows("exit 0");
    ada.shows("Bo has left");
}

#[test]
#[ignore = "needs tmux"]
fn a_rematch_is_offered_and_the_review_says_what_was_noticed() {
    let screen =
        Screen::start("play --rules classic --a human --b hard --effort fast --save game.txt");
    screen.shows("Destroyer, 2 squares");
    screen.enter("random").shows("fire");
    screen.enter("A0").shows("Player B");
    let end = screen.enter("resign").shows("Type review, rematch");
    // Both battleships are drawn, each with a cell that may be hit.
    let oceans = end.lines().flat_map(|it| it.chars().take(48));
    let cells = oceans.filter(|&it| it == 'b').count();
    assert!((6..=8).contains(&cells), "{end}");
    screen
        .enter("review")
        .shows("The AI has noticed no habit of yours so far.");
    screen.enter("q").shows("Type review, rematch");
    screen.enter("rematch").shows("game-2.txt");
    assert!(read(screen.0.path().join("game-2.txt")).contains("\nmemory A {"));
}
