//! Advice for a game that is played elsewhere, from the results that a person enters.

use crate::ai::{Advice, Belief, BeliefError, Effort, Memory, conflicting};
use crate::board::{Cell, CellSet};
use crate::game::{
    Action, Numbering, Observation, Position, Rules, View, blast_area, write_observation,
};
use crate::text::ReadError;
use crate::{Budget, seeded_rng};
use itertools::Itertools;

/// For finding which entries conflict: about three seconds.
const CONFLICT_WORK: u64 = 30_000_000;

/// What some entries show, and what to do next against a person.
pub struct Adviser {
    /// The entries, as a player's knowledge.
    pub view: View,
    /// With every layout equally likely.
    pub belief: Belief,
    /// `None` once nothing is left to fire at. While a volley's results are being entered, it is
    /// the rest of that volley.
    pub best: Option<Advice>,
}

/// Why entries aren't taken.
pub enum Refusal {
    /// An entry is no line of a position.
    Unreadable(ReadError),
    /// The positions of entries that can't all be true. There are none if they weren't found.
    Impossible(Vec<usize>),
}

impl Adviser {
    /// `entries` are lines of a position.
    pub fn new(
        rules: &Rules,
        entries: &[String],
        numbering: Numbering,
        effort: Effort,
    ) -> Result<Self, Refusal> {
        let view = read(rules, entries, numbering).map_err(Refusal::Unreadable)?;
        let rng = &mut seeded_rng(0, 0);
        let belief = Belief::infer(rules, view.observations(), effort, rng);
        // An estimate that found no layout may only have failed to see that there is none.
        if !belief.as_ref().is_ok_and(Belief::is_uniform) {
            let budget = Budget::default().work(CONFLICT_WORK);
            if let Some(conflict) = conflicting(rules, view.observations(), &budget) {
                return Err(Refusal::Impossible(conflict));
            }
        }
        let belief = belief.map_err(|_: BeliefError| Refusal::Impossible(Vec::new()))?;
        let mut best = Memory::of_person().advise(&view, &belief, rng);
        let start = start_of_volley(&view);
        if start < view.observations().len() && best.is_some() {
            let earlier = view.observations()[..start]
                .iter()
                .map(|it| write_observation(rules, it));
            let before = Self::new(rules, &earlier.collect_vec(), Numbering::FromZero, effort)?;
            best = before.best.map(|it| rest_of_volley(it, &view, start));
        }
        Ok(Self { best, view, belief })
    }

    /// Where to scan, if that is better than any shot.
    pub fn scan(&self) -> Option<Cell> {
        match self.best.as_ref()?.action {
            Action::Sonar(centre) => Some(centre),
            _ => None,
        }
    }

    /// The best shot, even where a scan would be better.
    pub fn target(&self) -> Option<Cell> {
        if let Some(&cell) = self.best.as_ref()?.action.targets().first() {
            return Some(cell);
        }
        let chances = self.belief.damage_chances().iter();
        Some(chances.max_by(|(_, a), (_, b)| a.total_cmp(b))?.0)
    }

    /// Entries that say that a barrel's blast missed wherever nothing has been entered yet.
    pub fn rest_of_blast(&self) -> Vec<String> {
        let rules = self.view.rules();
        let observations = self.view.observations();
        let entered: CellSet = observations.iter().filter_map(Observation::cell).collect();
        let barrels = observations.iter().filter_map(|it| match it {
            Observation::Barrel(cell) => Some(*cell),
            _ => None,
        });
        barrels
            .flat_map(|barrel| blast_area(rules.size(), barrel))
            .filter(|&cell| !entered.contains(cell))
            .unique()
            .map(|cell| write_observation(rules, &Observation::Miss(cell)))
            .collect()
    }

    /// The entries as a position file has them, with columns from 0.
    pub fn entries(&self) -> Vec<String> {
        let observations = self.view.observations().iter();
        observations
            .map(|it| write_observation(self.view.rules(), it))
            .collect()
    }

    /// A position file, which reads the same whatever `--columns-from` is then.
    pub fn position(&self, rules_name: &str) -> String {
        let entries = self.entries().iter().map(|it| format!("{it}\n")).join("");
        format!("rules {rules_name}\n# columns from 0\n{entries}")
    }
}

/// The position of the first report of a volley that isn't whole, or else past the last report.
fn start_of_volley(view: &View) -> usize {
    let mut size = view.rules().volley_size();
    let mut start = 0;
    for (index, observation) in view.observations().iter().enumerate() {
        if let Observation::Afloat(ships) = *observation {
            size = ships;
        }
        if observation.cell().is_none() || index + 1 == start + size {
            start = index + 1;
        }
    }
    start
}

/// Without the shots that are reported from `start` on, or as many others.
fn rest_of_volley(advice: Advice, view: &View, start: usize) -> Advice {
    let entered = view.observations()[start..]
        .iter()
        .filter_map(Observation::cell)
        .collect_vec();
    let preferred = advice
        .action
        .targets()
        .iter()
        .copied()
        .filter(|it| !entered.contains(it));
    let mut targets = view.volley(preferred).targets().to_vec();
    targets.truncate(view.volley_size() - entered.len());
    Advice {
        action: Action::fire(targets),
        ..advice
    }
}

fn read(rules: &Rules, entries: &[String], numbering: Numbering) -> Result<View, ReadError> {
    let position: Position = format!("rules {}\n{}", rules.name(), entries.join("\n")).parse()?;
    Ok(position.numbered(numbering).view(rules)?)
}

impl Refusal {
    /// A clause. The entries that conflict are to follow it.
    pub fn reason(&self) -> String {
        match self {
            Self::Unreadable(ReadError::Parse(error)) => error.message().to_owned(),
            Self::Unreadable(error) => error.to_string(),
            Self::Impossible(conflict) if conflict.is_empty() => {
                "no fleet that is still afloat was found to agree with that".to_owned()
            }
            Self::Impossible(conflict) if conflict.len() == 1 => "this can't be true".to_owned(),
            Self::Impossible(_) => "these entries can't all be true".to_owned(),
        }
    }
}
