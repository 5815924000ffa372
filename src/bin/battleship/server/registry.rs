//! The rooms in memory. A change is made on a copy, stored, and only then published, so nobody
//! learns of anything that a crash could take back.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use battleship::game::Seat;

use super::limits::{FINISHED_GAME_IDLE_TIME, OPEN_GAME_IDLE_TIME};
use super::loaded_room::LoadedRoom;
use super::lock;
use super::protocol::{ApiError, ErrorCode, Phase};
use super::room::{Room, TokenHash};
use super::store::{Change, Store};

pub(super) struct RoomRegistry {
    pub store: Store,
    /// Held while a game is opened, so that two can't take one place, or miss each other in a
    /// quick match.
    pub opening: tokio::sync::Mutex<()>,
    by_id: Mutex<HashMap<String, Arc<LoadedRoom>>>,
    max_games: usize,
    started: Instant,
}

impl RoomRegistry {
    pub fn new(store: Store, max_games: usize) -> Self {
        Self {
            store,
            opening: Default::default(),
            by_id: Mutex::default(),
            max_games,
            started: Instant::now(),
        }
    }

    /// The room, if it is in memory.
    pub fn get(&self, id: &str) -> Option<Arc<LoadedRoom>> {
        lock(&self.by_id).get(id).cloned()
    }

    /// The room, from the store if need be.
    pub async fn load(&self, id: &str) -> Result<Option<Arc<LoadedRoom>>, ApiError> {
        if let Some(loaded) = self.get(id) {
            return Ok(Some(loaded));
        }
        let stored = self.store.load(id.to_owned()).await?;
        // Nobody has asked for it since the start, or else for longer than anyone need wait.
        Ok(stored.map(|room| self.insert(Arc::new(room), self.started)))
    }

    /// Stores a new game. The caller holds `opening`.
    pub async fn open(&self, room: Room) -> Result<(), ApiError> {
        self.commit(Vec::new(), Some(room)).await
    }

    /// Applies `edit`, and returns once that is stored and published. An error changes nothing.
    pub async fn change(
        self: &Arc<Self>,
        loaded: &Arc<LoadedRoom>,
        edit: impl FnOnce(&mut Room) -> Result<(), ApiError> + Send + 'static,
    ) -> Result<(), ApiError> {
        let edit = |room: &mut Room| edit(room).map(|()| None);
        self.change_and_open(loaded, edit).await
    }

    /// Puts `changed` in the place of `seen`, unless the room has changed meanwhile.
    pub async fn replace(
        self: &Arc<Self>,
        loaded: &Arc<LoadedRoom>,
        seen: Arc<Room>,
        changed: Room,
    ) -> Result<(), ApiError> {
        let edit = move |room: &mut Room| {
            if !room.has_changed_since(&seen) {
                *room = changed;
            }
            Ok(())
        };
        self.change(loaded, edit).await
    }

    /// As `change`, but `edit` may return a new game, which is stored in the same transaction.
    pub async fn change_and_open(
        self: &Arc<Self>,
        loaded: &Arc<LoadedRoom>,
        edit: impl FnOnce(&mut Room) -> Result<Option<Room>, ApiError> + Send + 'static,
    ) -> Result<(), ApiError> {
        let registry = Arc::clone(self);
        let loaded = Arc::clone(loaded);
        to_completion(async move {
            let _only_change = loaded.changing.lock().await;
            let before = loaded.room();
            let mut after = Room::clone(&before);
            let opened = edit(&mut after)?;
            if !after.has_changed_since(&before) {
                return Ok(());
            }
            registry.commit(vec![(&loaded, after)], opened).await
        })
        .await
    }

    /// The quick matches whose first player is there and waiting.
    pub fn waiting(&self) -> Vec<Arc<LoadedRoom>> {
        let is_waiting = |loaded: &&Arc<LoadedRoom>| {
            loaded.room().awaits_quick_match() && loaded.attendance().is_here(Seat::A)
        };
        lock(&self.by_id)
            .values()
            .filter(is_waiting)
            .cloned()
            .collect()
    }

    /// Another quick match that `room` could be merged with.
    pub fn partner_for(&self, room: &Room) -> Option<Arc<LoadedRoom>> {
        if !room.awaits_quick_match() {
            return None;
        }
        self.waiting().into_iter().find(|it| it.room().suits(room))
    }

    /// Moves the host of `guest` to `host`, unless either has found an opponent meanwhile.
    pub async fn merge(
        self: &Arc<Self>,
        host: &Arc<LoadedRoom>,
        guest: &Arc<LoadedRoom>,
    ) -> Result<(), ApiError> {
        let registry = Arc::clone(self);
        let [host, guest] = [host, guest].map(Arc::clone);
        to_completion(async move {
            // Only its holder ever locks two rooms, so there can be no deadlock.
            let _only_opener = registry.opening.lock().await;
            let _only_changes = (host.changing.lock().await, guest.changing.lock().await);
            let mut joined = Room::clone(&host.room());
            let mut left = Room::clone(&guest.room());
            if !joined.suits(&left) || joined.absorb(&mut left).is_err() {
                return Ok(());
            }
            let changed = vec![(&*host, joined), (&*guest, left)];
            registry.commit(changed, None).await
        })
        .await
    }

    /// The game in memory and in play where `token` holds a seat.
    pub fn game_of(&self, token: &TokenHash) -> Option<String> {
        let rooms = lock(&self.by_id);
        let mut rooms = rooms.values().map(|loaded| loaded.room());
        let room = rooms.find(|it| it.phase() != Phase::Over && it.seat_of(token).is_some())?;
        Some(room.id.clone())
    }

    /// A room that anyone still holds stays, so there are never two copies of one.
    pub fn unload_idle(&self) {
        lock(&self.by_id).retain(|_, loaded| {
            let max_idle_time = match loaded.room().phase() {
                Phase::Over => FINISHED_GAME_IDLE_TIME,
                _ => OPEN_GAME_IDLE_TIME,
            };
            Arc::strong_count(loaded) > 1 || loaded.idle_time() < max_idle_time
        });
    }

    /// Stores the new state of each room that has `changed`, and any new game, in one transaction,
    /// and then publishes them.
    async fn commit(
        &self,
        changed: Vec<(&LoadedRoom, Room)>,
        opened: Option<Room>,
    ) -> Result<(), ApiError> {
        let mut changes = Vec::new();
        let mut news = Vec::new();
        for (loaded, after) in changed {
            let after = Arc::new(after);
            news.push((loaded, Arc::clone(&after)));
            let before = Some(loaded.room());
            changes.push(Change { before, after });
        }
        let opened = opened.map(Arc::new);
        if let Some(after) = opened.clone() {
            self.check_capacity()?;
            changes.push(Change {
                before: None,
                after,
            });
        }
        self.store.save(changes).await?;

        if let Some(opened) = opened {
            self.insert(opened, Instant::now());
        }
        for (loaded, after) in news {
            loaded.publish(after);
        }
        Ok(())
    }

    /// If another request has loaded the room meanwhile, its copy stays.
    fn insert(&self, room: Arc<Room>, last_seen: Instant) -> Arc<LoadedRoom> {
        let mut by_id = lock(&self.by_id);
        let entry = by_id.entry(room.id.clone());
        Arc::clone(entry.or_insert_with(|| Arc::new(LoadedRoom::new(room, last_seen))))
    }

    fn check_capacity(&self) -> Result<(), ApiError> {
        let is_open = |loaded: &&Arc<LoadedRoom>| loaded.room().phase() != Phase::Over;
        let limit = self.max_games;
        if lock(&self.by_id).values().filter(is_open).count() >= limit {
            let message =
                format!("the server has its limit of {limit} open games; try again later");
            return Err(ApiError::new(ErrorCode::Full, message));
        }
        Ok(())
    }
}

/// In a task of its own, so that a caller who hangs up can't leave a change stored but unpublished.
async fn to_completion(
    change: impl Future<Output = Result<(), ApiError>> + Send + 'static,
) -> Result<(), ApiError> {
    tokio::spawn(change).await.map_err(ApiError::failed)?
}
