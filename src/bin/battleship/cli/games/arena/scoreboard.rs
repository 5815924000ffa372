//! What the rounds so far add up to.

use super::entry::Entry;
use super::lead::Lead;
use super::matches::ByMatch;
use super::standings::{Row, Standing};
use super::tournament::Finished;
use battleship::stats::{Stopping, ratings};

pub(super) struct Scoreboard {
    pub rounds: u32,
    pub standings: Vec<Standing>,
    has_duels: bool,
    stopping: Stopping,
    /// `wins[i][j]` is how often `i` beat `j`.
    wins: Vec<Vec<usize>>,
    /// By the first of two players, on each fleet.
    turns_saved: ByMatch,
}

impl Scoreboard {
    pub fn new(entries: &[Entry], has_duels: bool, match_length: u32, stopping: Stopping) -> Self {
        // In a round robin, a player's matches against all the others go on together.
        let opponents = if has_duels && match_length > 1 {
            entries.len() as u32 - 1
        } else {
            1
        };
        let standing = |entry| Standing::new(entry, match_length.saturating_mul(opponents));
        Self {
            rounds: 0,
            standings: entries.iter().map(standing).collect(),
            has_duels,
            stopping,
            wins: vec![vec![0; entries.len()]; entries.len()],
            turns_saved: ByMatch::new(match_length),
        }
    }

    pub fn add(&mut self, round: &[Finished]) {
        self.rounds += 1;
        for game in round {
            for performance in &game.performances {
                self.standings[performance.entry].add(performance, self.has_duels);
            }
            if let [a, b] = &game.performances[..] {
                self.wins[a.entry][b.entry] += usize::from(a.has_won);
                self.wins[b.entry][a.entry] += usize::from(b.has_won);
            }
        }
        if let [first, second] = round {
            let turns = |game: &Finished| game.performances[0].turns as f64;
            self.turns_saved.add(turns(second) - turns(first));
        }
    }

    /// If there are two players.
    pub fn lead(&self) -> Option<Lead> {
        let [first, second] = &self.standings[..] else {
            return None;
        };
        if self.has_duels {
            return Lead::in_duels(&first.wins_by_match, self.stopping);
        }
        first.turns_to_win().and(second.turns_to_win())?;
        Lead::in_turns(&self.turns_saved, self.stopping)
    }

    pub fn rows(&self, is_rated: bool) -> Vec<Row> {
        let row = |standing: &Standing| standing.row(self.has_duels, self.stopping);
        let mut rows = Vec::from_iter(self.standings.iter().map(row));
        if is_rated {
            for (row, rating) in rows.iter_mut().zip(ratings(&self.wins)) {
                row.rating = Some(rating);
            }
        }
        rows
    }
}
