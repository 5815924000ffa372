//! What to do with a belief: move, scan or fire, and why a shot isn't at the likeliest cell.

use rand::Rng;

use super::{aim, sonar, volley};
use crate::ai::belief::Belief;
use crate::ai::defence::Doctrine;
use crate::ai::memory::{Habits, Memory};
use crate::board::Cell;
use crate::game::{Action, View};

/// What the strongest strategy would do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// A shot or a volley, a scan or a move.
    pub action: Action,
    /// For a shot or a volley at other cells than the likeliest.
    pub reason: Option<Reason>,
}

/// Why a shot isn't at the likeliest cell. It displays as a short clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum Reason {
    /// The opponent's habits, or people's, make it the likeliest.
    #[strum(to_string = "opponents often place ships there")]
    Habit,
    /// It does more to find the ships that take longest.
    #[strum(to_string = "it does more to shorten the whole hunt")]
    Hunt,
    /// It may set off a barrel near ships.
    #[strum(to_string = "a barrel there would hit more")]
    Blast,
    /// Played out against every layout, it misses least.
    #[strum(to_string = "it needs the fewest shots to finish")]
    Endgame,
    /// It was drawn by chance, so that a ship that has fled has no safe hiding place.
    #[strum(to_string = "a ship that fled may hide where the odds are low")]
    Surprise,
    /// A volley's likeliest cells would mostly hit the same ship.
    #[strum(to_string = "as a whole this volley finds more ships")]
    Volley,
}

/// What the strongest strategy does with this belief, against an opponent of whom it knows nothing.
/// `None` if it sees nothing left to fire at, or if the belief is about other rules.
pub fn best_action(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    Memory::default()
        .advise(view, belief, rng)
        .map(|it| it.action)
}

impl Memory {
    /// As [`best_action`], against the opponent that this remembers.
    pub fn advise(&self, view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Advice> {
        let doctrine = Doctrine::fitted();
        advise(
            view,
            belief,
            &Habits::new(view.rules(), self, doctrine),
            doctrine,
            rng,
        )
    }

    /// Whether the strongest strategy might have fired at `cell`, now or once the sure hits are taken.
    pub(in crate::ai) fn approves(&self, view: &View, belief: &Belief, cell: Cell) -> bool {
        let with_habits = Habits::new(view.rules(), self, Doctrine::fitted()).reweighed(belief);
        aim::is_sound(
            view,
            belief,
            with_habits.as_ref().unwrap_or(&belief.ships),
            cell,
        )
    }
}

pub(super) fn advise(
    view: &View,
    belief: &Belief,
    habits: &Habits,
    doctrine: &Doctrine,
    rng: &mut dyn Rng,
) -> Option<Advice> {
    if belief.rules != *view.rules() {
        return None;
    }
    let with_habits = habits.reweighed(belief);
    let ships = with_habits.as_ref().unwrap_or(&belief.ships);
    let (fire, reason) = match view.volley_size() {
        1 => aim::best(view, belief, with_habits.as_deref(), doctrine.greed, rng)
            .map(|(shot, why)| (Action::Fire(shot), why))?,
        _ => {
            let volley = volley::best(view, belief, ships, rng)?;
            let reason = (!is_likeliest(belief, volley.targets())).then_some(Reason::Volley);
            (volley, reason)
        }
    };
    let escape = doctrine
        .own
        .escape(view, rng)
        .filter(|_| !is_winning(view, belief));
    // A scan is never worth several shots.
    let scan = || match fire {
        Action::Fire(shot) => {
            sonar::better_than(view, belief, ships, shot, doctrine).map(Action::Sonar)
        }
        _ => None,
    };
    Some(match escape.or_else(scan) {
        Some(action) => Advice {
            action,
            reason: None,
        },
        None => Advice {
            action: fire,
            reason,
        },
    })
}

/// Whether no other cell is likelier than one of the `targets`.
fn is_likeliest(belief: &Belief, targets: &[Cell]) -> bool {
    let chances = belief.damage_chances();
    let least = targets.iter().map(|&it| chances[it]).fold(1.0, f64::min);
    let mut others = chances.iter().filter(|(cell, _)| !targets.contains(cell));
    others.all(|(_, &chance)| chance <= least + aim::AS_LIKELY)
}

/// If every cell left to hit is known and the opponent needs as many, the race is already won.
fn is_winning(view: &View, belief: &Belief) -> bool {
    let targets = belief
        .damage_chances()
        .iter()
        .filter(|&(_, &chance)| chance > 0.0);
    let whole_parts = view
        .ocean()
        .vessels()
        .iter()
        .map(|it| it.cells().len() - it.damage());
    belief.layouts().is_some() && targets.count() <= whole_parts.sum()
}
