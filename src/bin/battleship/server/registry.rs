//! The rooms in memory. A change is made on a copy, stored, and only then published, so nobody
//! learns of anything that a crash could take back.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use battleship::game::Seat;
use tokio::task::JoinError;

use super::limits::{FINISHED_GAME_IDLE_TIME, OPEN_GAME_IDLE_TIME};
use super::loaded_room::LoadedRoom;
use super::protocol::{Mode, Phase};
use super::room::{Room, RoomError, TokenHash};
use super::store::{Change, Store, StoreError};

#[derive(Debug, thiserror::Error)]
pub(super) enum RegistryError {
    #[error("the server has its limit of {max_games} open games; try again later")]
    Full { max_games: usize },
    #[error(transparent)]
    Room(#[from] RoomError),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The change panicked, or the server stopped.
    #[error(transparent)]
    Interrupted(#[from] JoinError),
}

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
        self.by_id().get(id).cloned()
    }

    /// The room, from the store if need be.
    pub async fn load(&self, id: &str) -> Result<Option<Arc<LoadedRoom>>, StoreError> {
        if let Some(loaded) = self.get(id) {
            return Ok(Some(loaded));
        }
        let stored = self.store.load(id.to_owned()).await?;
        // Nobody has asked for it since the start, or else for longer than anyone need wait.
        Ok(stored.map(|room| self.insert(Arc::new(room), self.started)))
    }

    /// Stores a new game. The caller holds `opening`.
    pub async fn open(&self, room: Room) -> Result<Arc<LoadedRoom>, RegistryError> {
        self.check_capacity()?;
        let room = Arc::new(room);
        self.store.save(vec![Change::creating(&room)]).await?;
        Ok(self.insert(room, Instant::now()))
    }

    /// Applies `edit`, and returns the room once that is stored and published. An error changes
    /// nothing.
    pub async fn change(
        self: &Arc<Self>,
        loaded: &Arc<LoadedRoom>,
        edit: impl FnOnce(&mut Room) -> Result<(), RoomError> + Send + 'static,
    ) -> Result<Arc<Room>, RegistryError> {
        let edit = |room: &mut Room| edit(room).map(|()| None);
        self.change_and_open(loaded, edit).await
    }

    /// As `change`, but `edit` may return a new game, which is stored in the same transaction.
    pub async fn change_and_open(
        self: &Arc<Self>,
        loaded: &Arc<LoadedRoom>,
        edit: impl FnOnce(&mut Room) -> Result<Option<Room>, RoomError> + Send + 'static,
    ) -> Result<Arc<Room>, RegistryError> {
        let registry = Arc::clone(self);
        let loaded = Arc::clone(loaded);
        // A task of its own, so that a caller who hangs up can't leave it stored but unpublished.
        tokio::spawn(async move { registry.commit(&loaded, edit).await }).await?
    }

    /// The quick matches whose first player is there and waiting.
    pub fn waiting(&self) -> Vec<Arc<LoadedRoom>> {
        let is_waiting = |loaded: &&Arc<LoadedRoom>| {
            let room = loaded.room();
            room.mode() == Mode::Quick
                && room.phase() == Phase::Waiting
                && loaded.attendance().is_here(Seat::A)
        };
        self.by_id().values().filter(is_waiting).cloned().collect()
    }

    /// Another quick match that `room` could be merged with.
    pub fn partner_for(&self, room: &Room) -> Option<Arc<LoadedRoom>> {
        if room.mode() != Mode::Quick || room.phase() != Phase::Waiting {
            return None;
        }
        self.waiting().into_iter().find(|it| it.room().suits(room))
    }

    /// Moves the host of `guest` to `host`, unless either has found an opponent meanwhile.
    pub async fn merge(
        self: &Arc<Self>,
        host: &Arc<LoadedRoom>,
        guest: &Arc<LoadedRoom>,
    ) -> Result<(), RegistryError> {
        let registry = Arc::clone(self);
        let pair = [host, guest].map(Arc::clone);
        tokio::spawn(async move { registry.commit_merge(&pair).await }).await?
    }

    /// The game in memory and in play where `token` holds a seat.
    pub fn game_of(&self, token: &TokenHash) -> Option<String> {
        let rooms = self.by_id();
        let mut rooms = rooms.values().map(|loaded| loaded.room());
        let room = rooms.find(|it| it.phase() != Phase::Over && it.seat_of(token).is_some())?;
        Some(room.id().to_owned())
    }

    /// A room that anyone still holds stays, so there are never two copies of one.
    pub fn unload_idle(&self) {
        self.by_id().retain(|_, loaded| {
            let max_idle_time = match loaded.room().phase() {
                Phase::Over => FINISHED_GAME_IDLE_TIME,
                _ => OPEN_GAME_IDLE_TIME,
            };
            Arc::strong_count(loaded) > 1 || loaded.idle_time() < max_idle_time
        });
    }

    async fn commit(
        &self,
        loaded: &LoadedRoom,
        edit: impl FnOnce(&mut Room) -> Result<Option<Room>, RoomError>,
    ) -> Result<Arc<Room>, RegistryError> {
        let _only_change = loaded.changing.lock().await;
        let before = loaded.room();
        let mut after = Room::clone(&before);
        let opened = edit(&mut after)?.map(Arc::new);
        if !after.has_changed_since(&before) {
            return Ok(before);
        }

        let after = Arc::new(after);
        let mut changes = vec![Change {
            before: Some(before),
            after: Arc::clone(&after),
        }];
        if let Some(opened) = &opened {
            self.check_capacity()?;
            changes.push(Change::creating(opened));
        }
        self.store.save(changes).await?;

        if let Some(opened) = opened {
            self.insert(opened, Instant::now());
        }
        loaded.publish(Arc::clone(&after));
        Ok(after)
    }

    async fn commit_merge(
        &self,
        [host, guest]: &[Arc<LoadedRoom>; 2],
    ) -> Result<(), RegistryError> {
        // Only its holder ever locks two rooms, so there can be no deadlock.
        let _only_opener = self.opening.lock().await;
        let _only_changes = (host.changing.lock().await, guest.changing.lock().await);
        let mut joined = Room::clone(&host.room());
        let mut left = Room::clone(&guest.room());
        if joined.absorb(&mut left).is_err() {
            return Ok(());
        }
        let changed = [(host, Arc::new(joined)), (guest, Arc::new(left))];
        let changes = changed.iter().map(|(loaded, after)| Change {
            before: Some(loaded.room()),
            after: Arc::clone(after),
        });
        self.store.save(changes.collect()).await?;
        for (loaded, after) in changed {
            loaded.publish(after);
        }
        Ok(())
    }

    /// If another request has loaded the room meanwhile, its copy stays.
    fn insert(&self, room: Arc<Room>, last_seen: Instant) -> Arc<LoadedRoom> {
        let mut by_id = self.by_id();
        let entry = by_id.entry(room.id().to_owned());
        Arc::clone(entry.or_insert_with(|| Arc::new(LoadedRoom::new(room, last_seen))))
    }

    fn check_capacity(&self) -> Result<(), RegistryError> {
        let is_open = |loaded: &&Arc<LoadedRoom>| loaded.room().phase() != Phase::Over;
        if self.by_id().values().filter(is_open).count() >= self.max_games {
            return Err(RegistryError::Full {
                max_games: self.max_games,
            });
        }
        Ok(())
    }

    /// No holder of this lock leaves anything half done.
    fn by_id(&self) -> MutexGuard<'_, HashMap<String, Arc<LoadedRoom>>> {
        self.by_id.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
