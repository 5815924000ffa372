//! Looks back on a game: each shot beside the best there was, and how much was luck.

use std::fmt;

use itertools::Itertools;

use super::belief::{Belief, Effort};
use super::memory::Memory;
use crate::board::Cell;
use crate::game::{Action, Event, Game, Observation, Record, Seat, Strike};
use crate::order::InOrder;
use crate::seed::stream_rng;
use crate::text::counted;

/// How many of each player's shots are flagged at most.
const MAX_FLAGS: usize = 3;
/// A shot is flagged only if it gave up this much chance, beyond the error of both estimates.
const MIN_REGRET: f64 = 0.1;
/// Below this, every shot was certain but for rounding, and there was no luck to measure.
const MIN_VARIANCE: f64 = 1e-9;

/// A turn of the battle, and the game on either side of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// Whose turn it was.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// What came of it.
    pub event: Event,
    /// The game as it was.
    pub before: Game,
    /// The game as it became.
    pub after: Game,
}

impl Moment {
    /// What the player could have known. It is the same whenever it is asked for.
    pub fn belief(&self) -> Option<Belief> {
        let view = self.before.view(self.seat);
        let rng = &mut stream_rng(0, self.before.history().len() as u64);
        Belief::infer(view.rules(), view.observations(), Effort::Fast, rng).ok()
    }

    fn judge(&self, memory: &Memory) -> Option<Shot> {
        let Event::Shot(strikes) = &self.event else {
            return None;
        };
        let belief = self.belief()?;
        let chances = belief.damage_chances();
        let targets = self.action.targets();
        let mean =
            |cells: &[Cell]| cells.iter().map(|&it| chances[it]).sum::<f64>() / cells.len() as f64;
        let likeliest = chances
            .size()
            .cells()
            .in_order_by(|&a, &b| chances[a].total_cmp(&chances[b]));
        let likeliest = likeliest.rev().take(targets.len()).collect_vec();
        let (chance, best) = (mean(targets), mean(&likeliest));
        let passed_over = likeliest
            .iter()
            .find(|it| chance < best && !targets.contains(it));
        let hits = strikes
            .iter()
            .take(targets.len())
            .filter(|it| it.did_damage())
            .count();
        let mut shot = Shot {
            did_damage: hits > 0,
            shots: targets.len(),
            hits,
            outcome: Outcome::of(strikes, targets.len())?,
            chance,
            best,
            best_cell: *passed_over.or(targets.first())?,
            is_exact: belief.layouts().is_some(),
            error: belief.error(),
            is_flagged: false,
            variance: targets
                .iter()
                .map(|&it| chances[it] * (1.0 - chances[it]))
                .sum(),
        };
        let view = self.before.view(self.seat);
        let is_approved = || match *targets {
            [cell] => memory.approves(view, &belief, cell),
            _ => {
                let advice = memory.advise(view, &belief, &mut stream_rng(0, 0));
                advice.is_none_or(|it| mean(it.action.targets()) - chance < MIN_REGRET)
            }
        };
        shot.is_flagged = shot.sure_regret() >= MIN_REGRET && !is_approved();
        Some(shot)
    }
}

/// The turns of the battle, in order.
pub fn moments(game: &Game) -> impl Iterator<Item = Moment> {
    let mut replayed = game.restarted();
    let moments = game
        .history()
        .iter()
        .cloned()
        .map_while(move |(seat, action)| {
            let before = replayed.clone();
            let event = replayed.apply(seat, action.clone()).ok()?;
            let after = replayed.clone();
            Some(Moment {
                seat,
                action,
                event,
                before,
                after,
            })
        });
    moments.filter(|moment| !matches!(moment.event, Event::SetUp | Event::Resigned))
}

/// A shot, beside the best that the player could have known of. For a volley, the chances are means
/// over its cells, and over as many of the likeliest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Whether it damaged a part that was whole.
    pub did_damage: bool,
    /// How many shots it was: more than one for a volley.
    pub shots: usize,
    /// How many of them did damage.
    pub hits: usize,
    /// What came of it.
    pub outcome: Outcome,
    /// The chance that it would do damage.
    pub chance: f64,
    /// The highest such chance of any cell.
    pub best: f64,
    /// A cell with that chance, or for a volley the likeliest that it left out.
    pub best_cell: Cell,
    /// Whether the chances come from counting every layout.
    pub is_exact: bool,
    /// Their margin, as [`Belief::error`] gives it.
    pub error: f64,
    /// Whether it is among the player's worst choices.
    pub is_flagged: bool,
    /// Of the number of hits, with the shots of a volley taken as independent.
    variance: f64,
}

/// What came of a shot. It displays in a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Water.
    Miss,
    /// A part that was damaged already.
    RepeatedHit,
    /// A part that was whole.
    Hit,
    /// A ship's last whole part.
    Sinking,
    /// A barrel, with what all the blasts did.
    Barrel {
        /// The parts that they damaged.
        hits: usize,
        /// The ships that they sank.
        sinkings: usize,
    },
    /// Several shots.
    Volley {
        /// The parts that they damaged.
        hits: usize,
        /// The ships that they sank.
        sinkings: usize,
    },
}

impl Outcome {
    fn of(strikes: &[Strike], shots: usize) -> Option<Self> {
        let shot = strikes.first()?;
        let hits = strikes.iter().filter(|it| it.did_damage()).count();
        let sinkings = strikes.iter().filter(|it| it.did_sink()).count();
        Some(match shot.report() {
            _ if shots > 1 => Self::Volley { hits, sinkings },
            Observation::Barrel(_) => Self::Barrel { hits, sinkings },
            _ if shot.did_sink() => Self::Sinking,
            _ if shot.did_damage() => Self::Hit,
            report if report.is_hit() => Self::RepeatedHit,
            _ => Self::Miss,
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Miss => "miss".to_owned(),
            Self::RepeatedHit => "repeated hit".to_owned(),
            Self::Hit => "hit".to_owned(),
            Self::Sinking => "sinking".to_owned(),
            Self::Barrel { hits, sinkings: 0 } => format!("barrel ({})", counted(hits, "hit")),
            Self::Barrel { sinkings, .. } => format!("barrel ({} sunk)", counted(sinkings, "ship")),
            Self::Volley { hits, sinkings: 0 } => format!("volley ({})", counted(hits, "hit")),
            Self::Volley { hits, sinkings } => {
                format!("volley ({}, {sinkings} sunk)", counted(hits, "hit"))
            }
        })
    }
}

impl Shot {
    /// The chance that the shot gave up, less the error of both estimates.
    fn sure_regret(&self) -> f64 {
        self.best - self.chance - 2.0 * self.error
    }
}

/// One turn of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it was.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// How good it was, if it was a shot.
    pub shot: Option<Shot>,
}

/// How a player's shots fared against their chances.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Luck {
    /// How many shots were judged.
    pub shots: usize,
    /// How many of them did damage.
    pub hits: usize,
    /// The sum of the shots' chances.
    pub expected: f64,
    /// By how many standard deviations the hits exceed that.
    pub deviations: f64,
}

/// Every turn of a game, judged by what its player could have known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The turns, in order.
    pub turns: Vec<Turn>,
    /// By seat: what the AI in the other seat has noticed about that player, in a sentence for them.
    pub noticed: [Option<String>; 2],
    /// By seat: whether that player knew the other from earlier games, so that hits beyond the odds
    /// needn't be luck.
    pub remembered: [bool; 2],
}

impl Review {
    /// Judges each shot of `game`, at [`Effort::Fast`].
    pub fn of(game: &Game) -> Self {
        Self::judged(game, &Default::default())
    }

    /// The same, allowing for what each player knew of the other, and with what the AI has noticed
    /// about a person.
    pub fn of_record(record: &Record) -> Self {
        let memories = Seat::BOTH.map(|seat| Memory::before(record, seat).unwrap_or_default());
        let noticed = |seat: Seat| {
            let memory = Memory::after(record, seat.other());
            memory.filter(Memory::is_of_person).map(|it| it.noticed())
        };
        Self {
            noticed: Seat::BOTH.map(noticed),
            ..Self::judged(&record.game, &memories)
        }
    }

    fn judged(game: &Game, memories: &[Memory; 2]) -> Self {
        let turn = |moment: Moment| Turn {
            shot: moment.judge(&memories[moment.seat as usize]),
            seat: moment.seat,
            action: moment.action,
        };
        let mut turns = moments(game).map(turn).collect_vec();
        for seat in Seat::BOTH {
            let shots = turns
                .iter_mut()
                .filter(|turn| turn.seat == seat)
                .filter_map(|turn| turn.shot.as_mut());
            let poor = shots.filter(|shot| shot.is_flagged);
            let worst_first = poor.in_order_by(|a, b| b.sure_regret().total_cmp(&a.sure_regret()));
            worst_first
                .skip(MAX_FLAGS)
                .for_each(|shot| shot.is_flagged = false);
        }
        Self {
            turns,
            noticed: [None, None],
            remembered: memories.each_ref().map(|it| it.games() > 0),
        }
    }

    /// How lucky the player in `seat` was.
    pub fn luck(&self, seat: Seat) -> Luck {
        let turns = self.turns.iter().filter(|turn| turn.seat == seat);
        let shots = turns.flat_map(|turn| &turn.shot).collect_vec();
        let hits = shots.iter().map(|shot| shot.hits).sum();
        // An empty `sum` is -0.0, and prints so.
        let expected = shots
            .iter()
            .fold(0.0, |sum, shot| sum + shot.chance * shot.shots as f64);
        let variance: f64 = shots.iter().map(|it| it.variance).sum();
        let deviations = if variance > MIN_VARIANCE {
            (hits as f64 - expected) / variance.sqrt()
        } else {
            0.0
        };
        Luck {
            shots: shots.iter().map(|shot| shot.shots).sum(),
            hits,
            expected,
            deviations,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::play;

    #[test]
    fn a_barrel_and_a_repeated_hit_are_no_misses() {
        let rules = "height = 2\nwidth = 4\nbarrels = [1, 1]\n\
                     ship = [{ name = 'tug', letter = 't', length = 2, count = 2 }]";
        let mut game = Game::new(rules.parse().unwrap());
        let fleet = "place A0H, place B0H, barrels A2";
        play(
            &mut game,
            &format!("{fleet}, {fleet}, fire A0, fire B3, fire A0, fire A2"),
        );
        let turns = Review::of(&game).turns.into_iter();
        let outcomes = turns
            .map(|turn| turn.shot.unwrap().outcome.to_string())
            .collect_vec();
        assert_eq!(
            outcomes,
            ["hit", "miss", "repeated hit", "barrel (2 ships sunk)"]
        );
    }

    #[test]
    fn a_shot_is_set_beside_the_best_and_a_poor_one_is_flagged() {
        let rules = "height = 1\nwidth = 4\nship = [{ name = 'tug', letter = 't', length = 2 }]";
        let mut game = Game::new(rules.parse().unwrap());
        play(&mut game, "place A0H, place A1H, fire A0, fire A1");
        let review = Review::of(&game);
        let [poor, best] = [0, 1].map(|turn| review.turns[turn].shot.clone().unwrap());
        let in_thirds = |shot: &Shot| [shot.chance, shot.best].map(|it| (it * 3.0).round());
        assert_eq!(review.turns.len(), 2);
        assert_eq!(in_thirds(&poor), [1.0, 2.0]);
        assert!(!poor.did_damage && poor.is_flagged);
        assert_eq!(in_thirds(&best), [2.0, 2.0]);
        assert!(best.did_damage && !best.is_flagged);
        assert!((review.luck(Seat::B).deviations - 0.5f64.sqrt()).abs() < 1e-9);
    }
}
