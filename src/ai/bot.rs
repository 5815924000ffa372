//! The bot's side of the line protocol: a host's line goes in, and perhaps an answer comes out.

use std::error::Error;

use super::belief::is_plainly_impossible;
use super::player::{News, Player};
use super::remote_seat::RemoteSeat;
use super::step::blame;
use crate::game::{Action, Rules, Vessel, read_observation, write_fleet};
use crate::seed::stream_rng;
use crate::text::{Line, first_word, printable, quote};

/// The version that `hello` is answered with.
const PROTOCOL: u32 = 1;

/// Speaks the bot protocol for any [`Player`], so that `battleship arena` can play it as
/// `cmd:PROGRAM`. The player hears [`News`] as it would from a driver, but of its picks and
/// placements as one decision. It is the same player in every game, so it can learn its opponent.
///
/// ```
/// use battleship::ai::{Bot, Builtin, Effort};
/// use battleship::game::Rules;
///
/// let player = "sweep".parse::<Builtin>()?.player(Effort::Fast);
/// let mut bot = Bot::new("sweep", player, 0);
/// let find_rules = |name: &str| Rules::preset(name).ok_or("no such rules".to_owned());
/// let mut hear = |line| bot.hear(line, find_rules);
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
    /// Whether the player has yet to hear [`News::Acted`] of its latest decision.
    awaits_results: bool,
    /// Whether it has heard [`News::Over`] of this game.
    is_over: bool,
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
            awaits_results: false,
            is_over: false,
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
        match self.reply(line.content(), find_rules) {
            Ok(answer) => answer,
            Err(reason) => Some(format!("error {}", printable(&reason.to_string()))),
        }
    }

    fn reply(
        &mut self,
        line: &str,
        find_rules: impl FnOnce(&str) -> Result<Rules, String>,
    ) -> Reply {
        let (verb, rest) = first_word(line);
        let verb = verb.to_ascii_lowercase();
        match (verb.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("", _) => {}
            ("hello", "") => return Ok(Some(format!("bot {} protocol {PROTOCOL}", self.name))),
            ("rules", _) => {
                let rules = find_rules(rest)?;
                // A host needn't say that a game is over.
                if let Some(view) = self.seat.as_ref().map(RemoteSeat::view)
                    && !view.observations().is_empty()
                {
                    let vessels = view.ocean().vessels();
                    let has_won = vessels.is_empty() || !vessels.iter().all(Vessel::is_sunk);
                    self.end_game(News::Over { has_won });
                }
                self.seat = Some(RemoteSeat::new(rules));
                self.awaits_results = false;
                self.is_over = false;
            }
            ("over", "won") => self.end_game(News::Over { has_won: true }),
            ("over", "lost") => self.end_game(News::Over { has_won: false }),
            _ => return self.reply_in_game(line),
        }
        Ok(None)
    }

    fn reply_in_game(&mut self, line: &str) -> Reply {
        // Worked on as a copy, so that a line that fails half way changes nothing.
        let Some(mut seat) = self.seat.clone() else {
            return Err("there is no game yet; send `rules NAME` first".into());
        };
        let (verb, rest) = first_word(line);
        let mut answer = None;
        match (verb.to_ascii_lowercase().as_str(), rest) {
            ("place", "") => answer = Some(self.place(&mut seat)?),
            ("go", "") => answer = Some(self.go(&mut seat)?),
            ("incoming", _) => {
                let volley: Action = format!("fire {rest}").parse()?;
                seat.incoming_volley(volley.targets())?;
                self.confirm_decision();
                for &shot in volley.targets() {
                    self.player.hear(seat.view(), News::Incoming(shot));
                }
            }
            ("barrels", _) => seat.apply(&line.parse()?)?,
            ("miss" | "hit" | "sunk" | "barrel" | "sonar" | "special" | "afloat", _) => {
                observe(&mut seat, line)?
            }
            _ => return Err(format!("{} is not a line of the protocol", quote(line)).into()),
        }
        self.seat = Some(seat);
        if answer.is_some() {
            self.decisions += 1;
            self.awaits_results = true;
        }
        Ok(answer)
    }

    fn place(&mut self, seat: &mut RemoteSeat) -> Result<String, Box<dyn Error>> {
        if !seat.view().stage().is_deploying() {
            return Err("the fleet is already placed".into());
        }
        self.confirm_decision();
        let rng = &mut stream_rng(self.seed, self.decisions);
        while seat.view().stage().is_deploying() {
            if seat.step(&mut self.player, rng)?.contains(&Action::Resign) {
                return Err("the player resigned".into());
            }
        }
        Ok(write_fleet(seat.view()))
    }

    /// The host may ask for a shot without ever asking for a fleet, so this goes by no stage.
    fn go(&mut self, seat: &mut RemoteSeat) -> Result<String, Box<dyn Error>> {
        self.confirm_decision();
        let rng = &mut stream_rng(self.seed, self.decisions);
        let action = self.player.take_turn(seat.view(), rng)?;
        seat.apply(&action).map_err(|it| blame(&action, it))?;
        Ok(action.to_string())
    }

    /// Nothing marks the last result of a decision, so the player hears that it has acted only
    /// when the host goes on to something else.
    fn confirm_decision(&mut self) {
        if self.awaits_results
            && let Some(seat) = &self.seat
        {
            self.player.hear(seat.view(), News::Acted);
            self.awaits_results = false;
        }
    }

    fn end_game(&mut self, news: News) {
        self.confirm_decision();
        if let Some(seat) = self.seat.as_ref().filter(|_| !self.is_over) {
            self.player.hear(seat.view(), news);
            self.is_over = true;
        }
    }
}

fn observe(seat: &mut RemoteSeat, line: &str) -> Result<(), Box<dyn Error>> {
    let view = seat.view();
    let observation = read_observation(view.rules(), view.observations(), line)
        .map_err(|error| error.message().to_owned())?;
    seat.observe(observation)?;
    if is_plainly_impossible(seat.view().rules(), seat.view().observations()) {
        return Err("that contradicts the earlier lines".into());
    }
    Ok(())
}
