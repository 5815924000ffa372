//! The bot's side of the line protocol: a line from the host goes in, and perhaps an answer comes out.

use std::error::Error;

use rand::Rng;

use super::belief::is_plainly_impossible;
use super::driver::RemoteSeat;
use super::player::Player;
use crate::game::{Action, Coordinate, Rules, read_observation, write_fleet};
use crate::seed::stream_rng;
use crate::text::{Line, first_word, printable, quote};

const PROTOCOL: u32 = 1;

/// Speaks the bot protocol for any [`Player`], so that `battleship arena` can play it as `cmd:PROGRAM`.
///
/// ```
/// use battleship::ai::{Bot, Builtin, Effort};
/// use battleship::game::Rules;
///
/// let player = "sweep".parse::<Builtin>()?.player(Effort::Fast);
/// let mut bot = Bot::new("sweep", player, 0);
/// let mut hear = |line| bot.hear(line, |name| Rules::preset(name).ok_or("no such rules".into()));
/// assert_eq!([hear("rules classic"), hear("miss A0")], [None, None]);
/// assert_eq!(hear("go").as_deref(), Some("fire A1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bot<P> {
    name: String,
    player: P,
    seed: u64,
    /// How many times chance has been drawn on. Lines that are refused don't count.
    decisions: u64,
    seat: Option<RemoteSeat>,
}

/// The answer to a line, if it has one, or why it is refused.
type Reply = Result<Option<String>, Box<dyn Error>>;

impl<P: Player> Bot<P> {
    /// A bot that answers `hello` with `name`.
    pub fn new(name: &str, player: P, seed: u64) -> Self {
        Self {
            name: printable(name),
            player,
            seed,
            decisions: 0,
            seat: None,
        }
    }

    /// The answer to a line from the host, if it needs one. `find_rules` looks up the name on a
    /// `rules` line. A line that can't be used is answered with `error`, and changes nothing.
    pub fn hear(
        &mut self,
        line: &str,
        find_rules: impl FnOnce(&str) -> Result<Rules, String>,
    ) -> Option<String> {
        let line = Line {
            number: 1,
            text: line.to_owned(),
        };
        let refuse =
            |reason: Box<dyn Error>| Some(format!("error {}", printable(&reason.to_string())));
        self.reply(line.content(), find_rules)
            .unwrap_or_else(refuse)
    }

    fn reply(
        &mut self,
        line: &str,
        find_rules: impl FnOnce(&str) -> Result<Rules, String>,
    ) -> Reply {
        let (verb, rest) = first_word(line);
        let verb = verb.to_ascii_lowercase();
        match (verb.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("", _) | ("over", "won" | "lost") => return Ok(None),
            ("hello", "") => return Ok(Some(format!("bot {} protocol {PROTOCOL}", self.name))),
            ("rules", _) => {
                self.seat = Some(RemoteSeat::new(find_rules(rest)?));
                return Ok(None);
            }
            _ => {}
        }
        // Worked on as a copy, so that a line that fails half way changes nothing.
        let mut seat = self
            .seat
            .clone()
            .ok_or("there is no game yet; send `rules NAME` first")?;
        let rng = &mut stream_rng(self.seed, self.decisions);
        let answer = match (verb.as_str(), rest) {
            ("place", "") => self.place(&mut seat, rng)?,
            ("go", "") => self.take_turn(&mut seat, rng)?,
            ("incoming", _) => seat
                .incoming(rest.parse::<Coordinate>()?.0)
                .map(|()| None)?,
            ("barrels", _) => seat.apply(&line.parse()?).map(|()| None)?,
            ("miss" | "hit" | "sunk" | "barrel" | "sonar" | "special", _) => {
                observe(&mut seat, line)?
            }
            _ => return Err(format!("{} is not a line of the protocol", quote(line)).into()),
        };
        self.decisions += u64::from(answer.is_some());
        self.seat = Some(seat);
        Ok(answer)
    }

    fn place(&mut self, seat: &mut RemoteSeat, rng: &mut dyn Rng) -> Reply {
        if !seat.view().stage().is_deploying() {
            return Err("the fleet is already placed".into());
        }
        while seat.view().stage().is_deploying() {
            if seat.step(&mut self.player, rng)? == [Action::Resign] {
                return Err("the player resigned".into());
            }
        }
        Ok(Some(write_fleet(seat.view())))
    }

    /// The host may ask for a shot without ever asking for a fleet, so this goes by no stage.
    fn take_turn(&mut self, seat: &mut RemoteSeat, rng: &mut dyn Rng) -> Reply {
        let action = self.player.take_turn(seat.view(), rng)?;
        seat.apply(&action)?;
        Ok(Some(action.to_string()))
    }
}

fn observe(seat: &mut RemoteSeat, line: &str) -> Reply {
    let view = seat.view();
    let observation = read_observation(view.rules(), view.observations(), line)
        .map_err(|error| error.message().to_owned())?;
    seat.observe(observation)?;
    if is_plainly_impossible(seat.view().rules(), seat.view().observations()) {
        return Err("that contradicts the earlier lines".into());
    }
    Ok(None)
}
