//! What the AI keeps of an opponent from game to game.
//!
//! It holds only what the AI was told in those games, as a few grids, and the chance of each of some
//! theories about the opponent. A game's evidence updates those chances by Bayes' rule.
//!
//! | File | Job |
//! |---|---|
//! | `habits` | The theories about where the opponent places, and their weight for each placement |
//! | `reweigh` | A belief under those theories, and their chances given it |
//! | `traces` | The grids: where ships were found, and who fired early where |
//! | `notice` | The likeliest theory, in a sentence |

mod habits;
mod notice;
mod reweigh;
#[cfg(test)]
mod tests;
mod traces;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

pub(super) use habits::Habits;
use rand::Rng;
use serde::{Deserialize, Serialize};
use traces::Traces;

use super::belief::{Belief, BeliefError, Effort};
use super::defence::{Doctrine, SUSPECTS, Suspect, smallness};
use super::player_kind::PlayerKind;
use crate::game::{Action, Illegal, Observation, Record, Rules, Seat, View};
use crate::model::PlacedShip;
use crate::seed::stream_rng;
use crate::text::ParseValueError;

const VERSION: u32 = 1;
/// The chance that an opponent changes their ways between two games.
const CHANGE: f64 = 0.08;
/// How strongly the AI shuns the places that the opponent fires at early. More would hide it better
/// from one who never learns, and give it away to one who does.
const SHYNESS: f64 = 6.0;
/// The games after which it is half that shy, as the first few show mostly chance.
const HALF_SHY_AFTER: f64 = 3.0;

/// What the `exact` strategy has learned of one opponent, under one board and fleet. The default
/// knows nothing. It displays as, and parses from, one line of JSON.
///
/// ```
/// use battleship::ai::arena::{self, Entrant};
/// use battleship::ai::{Builtin, Effort};
/// use battleship::game::{Habit, Rules, Seat};
///
/// let rules = Rules::preset("classic").ok_or("no such rules")?;
/// let mut player = "exact".parse::<Builtin>()?.player(Effort::Fast);
/// let mut shots = Vec::new();
/// for _ in 0..4 {
///     // The same seed gives the same fleet.
///     let entrant = Entrant { name: "exact", player: &mut player };
///     let played = arena::solo(&rules, Habit::Uniform, entrant, 7)?;
///     shots.push(played.record.game.view(Seat::A).observations().len());
/// }
/// assert!(shots[3] < 20);
/// assert!(player.memory().ok_or("it keeps one")?.noticed().contains("same places"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    version: u32,
    is_of_person: bool,
    /// `None` before the first game.
    traces: Option<Traces>,
    /// The chance of each theory about placing, by its name. One that is missing has its prior.
    habits: BTreeMap<String, f32>,
    /// The same for the doctrine's suspects, in their order.
    suspects: Vec<f32>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            version: VERSION,
            is_of_person: false,
            traces: None,
            habits: BTreeMap::new(),
            suspects: Vec::new(),
        }
    }
}

impl Memory {
    /// Knows only that the opponent is a person, and so expects them to place as people do.
    pub fn of_person() -> Self {
        Self {
            is_of_person: true,
            ..Self::default()
        }
    }

    /// What the player in `seat` began the game of `record` with. If the record doesn't say, that is
    /// only whether the opponent is a person.
    pub fn before(record: &Record, seat: Seat) -> Result<Self, ParseValueError> {
        let opponent =
            PlayerKind::read(&record.players[seat.other() as usize], record.game.rules());
        match &record.memories[seat as usize] {
            Some(text) => {
                let memory: Self = text.parse()?;
                let fits = memory
                    .traces
                    .as_ref()
                    .is_none_or(|it| it.are_of(record.game.rules()));
                fits.then_some(memory)
                    .ok_or_else(|| damaged("it doesn't fit the game's board and fleet"))
            }
            None if opponent == Ok(PlayerKind::Human) => Ok(Self::of_person()),
            None => Ok(Self::default()),
        }
    }

    /// What that player knows now that the game is over. `None` until then, and unless it is one
    /// who keeps a memory.
    pub fn after(record: &Record, seat: Seat) -> Option<Self> {
        let kind = PlayerKind::read(&record.players[seat as usize], record.game.rules());
        let mut player = record.game.winner().and(kind.ok()?.strategy())?;
        player.remember(Self::before(record, seat).ok()?);
        player.learn(record.game.view(seat));
        player.memory().cloned()
    }

    /// Whether it began as [`Memory::of_person`].
    pub fn is_of_person(&self) -> bool {
        self.is_of_person
    }

    /// The line for a record, if there is anything to keep.
    pub fn line(&self) -> Option<String> {
        (self.games() > 0).then(|| self.to_string())
    }

    /// How many games it has learned from.
    pub fn games(&self) -> u32 {
        self.traces.as_ref().map_or(0, |it| it.games)
    }

    /// Names the boards and fleets that one memory is good for: those with the same name.
    pub fn subject(rules: &Rules) -> String {
        let ships = rules
            .ships()
            .iter()
            .map(|it| format!(" {}x{}", it.count, it.shape.area()));
        format!("{}{}", rules.size(), String::from_iter(ships))
    }

    /// Learns from a game that is over, of which `view` is the AI's own. A game on another board or
    /// with another fleet starts it afresh.
    pub fn learn(&mut self, view: &View) {
        self.learn_by(view, Doctrine::fitted());
    }

    /// The posterior for the owner of `view`, with the opponent's moves weighed as remembered.
    pub fn belief(
        &self,
        view: &View,
        effort: Effort,
        rng: &mut dyn Rng,
    ) -> Result<Belief, BeliefError> {
        let suspects = self.suspects(view.rules(), Doctrine::fitted());
        Belief::infer_among(view.rules(), view.observations(), &suspects, effort, rng)
    }

    pub(super) fn learn_by(&mut self, view: &View, doctrine: &Doctrine) {
        let rules = view.rules();
        let seen = view.observations();
        if seen.iter().all(|it| it.cell().is_none()) {
            return;
        }
        if self.traces_for(rules).is_none() {
            *self = Self {
                is_of_person: self.is_of_person,
                ..Self::default()
            };
        }
        // Once a ship may have moved, a belief takes it that one is still afloat.
        let may_have_moved = rules.moves() > 0 && seen.contains(&Observation::Special);
        let seen = &seen[..seen.len() - usize::from(may_have_moved)];
        let suspects = self.suspects(rules, doctrine);
        let rng = &mut stream_rng(0, self.games().into());
        let Ok(belief) = Belief::infer_among(rules, seen, &suspects, Effort::Fast, rng) else {
            return;
        };
        let habits = Habits::new(rules, self, doctrine);
        let chances = habits
            .chances(&belief)
            .map(|(habit, chance)| (habit.key(), rounded(chance)));
        self.habits = chances.collect();
        if rules.moves() > 0 {
            self.suspects = belief.suspects.map(rounded).to_vec();
        }
        self.traces
            .get_or_insert_with(|| Traces::new(rules))
            .add(view, &belief);
    }

    /// The doctrine's suspects, each with its chance in the next game.
    pub(super) fn suspects(&self, rules: &Rules, doctrine: &Doctrine) -> [Suspect; SUSPECTS] {
        let mut suspects = doctrine.suspects();
        if self.traces_for(rules).is_some() && self.suspects.len() == SUSPECTS {
            for (suspect, &learned) in suspects.iter_mut().zip(&self.suspects) {
                suspect.chance = carried_over(learned, suspect.chance);
            }
        }
        suspects
    }

    /// Places the AI's fleet by the doctrine, and away from where the opponent fires early.
    pub(super) fn place(
        &self,
        view: &View,
        doctrine: &Doctrine,
        rng: &mut dyn Rng,
    ) -> Result<Vec<Action>, Illegal> {
        let rules = view.rules();
        let Some(traces) = self.traces_for(rules) else {
            return doctrine.own.placing.place(view, &|_| 1.0, rng);
        };
        let exposure = traces.their_fire.exposure();
        let games = f64::from(traces.games);
        let shyness = SHYNESS * games / (games + HALF_SHY_AFTER);
        let factor = |placed: &PlacedShip| {
            let worth = smallness(rules, placed.ship.kind).sqrt();
            (-shyness * worth * exposure(placed)).exp()
        };
        doctrine.own.placing.place(view, &factor, rng)
    }

    fn traces_for(&self, rules: &Rules) -> Option<&Traces> {
        self.traces.as_ref().filter(|it| it.are_of(rules))
    }
}

/// A theory's chance at the start of a game, from that at the end of the last and its `prior`.
fn carried_over(learned: f32, prior: f64) -> f64 {
    (1.0 - CHANGE) * f64::from(learned).clamp(0.0, 1.0) + CHANGE * prior
}

/// To three decimals, which keeps the text short. It is rounded as it is stored, so a memory that is
/// read back decides exactly as the one that was written.
fn rounded(value: f64) -> f32 {
    (value * 1000.0).round() as f32 / 1000.0
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Memory {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        // From bytes, as everywhere: `from_str` would compile a second parser.
        match serde_json::from_slice::<Self>(text.as_bytes()) {
            Ok(memory) if memory.version == VERSION => Ok(memory),
            Ok(memory) => Err(ParseValueError(format!(
                "the AI's memory has version {}, but this battleship reads only {VERSION}; upgrade to open it",
                memory.version
            ))),
            Err(_) => Err(damaged("it is cut short, or was edited")),
        }
    }
}

fn damaged(reason: &str) -> ParseValueError {
    ParseValueError(format!(
        "the record's `memory` line is damaged: {reason}; delete that line to go on without it"
    ))
}
