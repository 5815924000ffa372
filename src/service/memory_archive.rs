//! An archive for a host with no database.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::protocol::ApiError;
use super::saved_game::SavedGame;
use super::secret::SecretHash;
use super::stored::{Archive, Change, Header};
use crate::game::{Action, Seat};

/// An [`Archive`] that lasts as long as the value does.
#[derive(Clone, Debug, Default)]
pub struct MemoryArchive {
    headers: BTreeMap<String, Header>,
    actions: BTreeMap<String, Vec<(Seat, Action)>>,
    retired: HashSet<SecretHash>,
    uptime: Duration,
}

impl MemoryArchive {
    /// Stores `change`.
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Game { after, actions, .. } => {
                self.headers.insert(after.id.clone(), Header::clone(after));
                let stored = self.actions.entry(after.id.clone()).or_default();
                stored.extend(
                    actions
                        .iter()
                        .map(|(_, seat, action)| (*seat, action.clone())),
                );
            }
            Change::Forget(game) => {
                self.headers.remove(game);
                self.actions.remove(game);
            }
            Change::Retire(key) => _ = self.retired.insert(key.clone()),
            Change::Uptime(uptime) => self.uptime = *uptime,
        }
    }

    /// The game with this ID as text, which every later version can [import](Self::import).
    pub fn export(&self, game: &str) -> Result<Option<String>, ApiError> {
        let write = |header| SavedGame::write(header, self.actions(game)?);
        self.header(game)?.map(write).transpose()
    }

    /// Takes in an exported game, in place of any with its ID.
    pub fn import(&mut self, text: &str) -> Result<(), ApiError> {
        let SavedGame {
            header, actions, ..
        } = SavedGame::read(text)?;
        self.actions.insert(header.id.clone(), actions);
        self.headers.insert(header.id.clone(), header);
        Ok(())
    }
}

impl Archive for MemoryArchive {
    fn header(&self, game: &str) -> Result<Option<Header>, ApiError> {
        Ok(self.headers.get(game).cloned())
    }

    fn actions(&self, game: &str) -> Result<Vec<(Seat, Action)>, ApiError> {
        Ok(self.actions.get(game).cloned().unwrap_or_default())
    }

    fn games_of(&self, secret: &SecretHash) -> Result<Vec<Header>, ApiError> {
        let held = self
            .headers
            .values()
            .filter(|it| it.seats_of(secret).next().is_some());
        Ok(held.cloned().collect())
    }

    fn timed_games(&self) -> Result<Vec<String>, ApiError> {
        let timed = self
            .headers
            .values()
            .filter(|it| it.clock.is_some() && it.waits.is_some());
        Ok(timed.map(|it| it.id.clone()).collect())
    }

    fn is_retired(&self, key: &SecretHash) -> Result<bool, ApiError> {
        Ok(self.retired.contains(key))
    }

    fn uptime(&self) -> Result<Duration, ApiError> {
        Ok(self.uptime)
    }
}
