//! The games in memory. A change is stored before it is published, so nobody learns of anything
//! that a crash could take back.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use tokio::sync::{OnceCell, watch};

use super::protocol::{Mode, Phase};
use super::refusal::Refusal;
use super::room::Room;
use super::store::{Change, Store};
use super::{Server, limits};
use battleship::ai::review::Review;

/// A player who has asked for their game this recently is taken to be there.
const PRESENCE: Duration = Duration::from_secs(8);

/// A room in memory.
pub(super) struct Live {
    published: watch::Sender<Arc<Room>>,
    changing: tokio::sync::Mutex<()>,
    /// Held while a computer plays in this room.
    pub thinking: tokio::sync::Mutex<()>,
    pub review: OnceCell<Review>,
    asked_for: Mutex<Instant>,
}

impl Live {
    fn new(room: Arc<Room>) -> Arc<Self> {
        Arc::new(Self {
            published: watch::Sender::new(room),
            changing: Default::default(),
            thinking: Default::default(),
            review: OnceCell::new(),
            asked_for: Mutex::new(Instant::now()),
        })
    }

    pub fn room(&self) -> Arc<Room> {
        Arc::clone(&self.published.borrow())
    }

    /// Notes that someone with a seat is there.
    pub fn touch(&self) {
        *lock(&self.asked_for) = Instant::now();
    }

    /// The room once its version is no longer `version`, or as it is when the wait runs out or the server stops.
    pub async fn after(
        &self,
        version: usize,
        mut stopping: watch::Receiver<bool>,
    ) -> Result<Arc<Room>, Refusal> {
        if self.published.receiver_count() >= limits::LISTENERS {
            return Err(Refusal::TooManyListeners);
        }
        let mut listener = self.published.subscribe();
        tokio::select! {
            _ = listener.wait_for(|room| room.version() != version) => {}
            _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
            () = tokio::time::sleep(limits::LONG_POLL) => {}
        }
        self.touch();
        Ok(self.room())
    }

    fn idle_time(&self) -> Duration {
        if self.published.receiver_count() > 0 {
            Duration::ZERO
        } else {
            lock(&self.asked_for).elapsed()
        }
    }
}

pub(super) struct Hall {
    pub store: Store,
    rooms: Mutex<HashMap<String, Arc<Live>>>,
    max_games: usize,
    /// Held while a game is opened, so that two can't take one place, or miss each other in a quick match.
    pub door: tokio::sync::Mutex<()>,
}

impl Hall {
    pub fn new(store: Store, max_games: usize) -> Self {
        Self {
            store,
            rooms: Mutex::default(),
            max_games,
            door: Default::default(),
        }
    }

    pub fn loaded(&self, id: &str) -> Option<Arc<Live>> {
        lock(&self.rooms).get(id).cloned()
    }

    pub async fn find(&self, id: &str) -> Result<Arc<Live>, Refusal> {
        if let Some(live) = self.loaded(id) {
            return Ok(live);
        }
        let room = self
            .store
            .load(id.to_owned())
            .await?
            .ok_or(Refusal::NotFound("game"))?;
        Ok(self.load(Arc::new(room)))
    }

    /// Stores a new game. The caller holds the `door`.
    pub async fn open(&self, room: Room) -> Result<Arc<Live>, Refusal> {
        self.check_capacity()?;
        let room = Arc::new(room);
        self.store
            .save(vec![Change {
                before: None,
                after: Arc::clone(&room),
            }])
            .await?;
        Ok(self.load(room))
    }

    /// The quick matches whose first player is there and waiting.
    pub fn waiting(&self) -> Vec<Arc<Live>> {
        let is_waiting = |live: &&Arc<Live>| {
            let room = live.room();
            room.mode == Mode::Quick
                && room.phase() == Phase::Waiting
                && live.idle_time() < PRESENCE
        };
        lock(&self.rooms)
            .values()
            .filter(is_waiting)
            .cloned()
            .collect_vec()
    }

    /// A room that anyone still holds stays, so there are never two copies of one.
    pub fn unload_idle(&self) {
        lock(&self.rooms).retain(|_, live| {
            let patience = if live.room().phase() == Phase::Over {
                limits::FINISHED_IDLE
            } else {
                limits::OPEN_IDLE
            };
            Arc::strong_count(live) > 1 || live.idle_time() < patience
        });
    }

    fn load(&self, room: Arc<Room>) -> Arc<Live> {
        Arc::clone(
            lock(&self.rooms)
                .entry(room.id.clone())
                .or_insert_with(|| Live::new(room)),
        )
    }

    fn check_capacity(&self) -> Result<(), Refusal> {
        let open = lock(&self.rooms)
            .values()
            .filter(|live| live.room().game().winner().is_none())
            .count();
        if open < self.max_games {
            Ok(())
        } else {
            Err(Refusal::Full(self.max_games))
        }
    }

    async fn change(&self, live: &Live, edit: impl Edit) -> Result<Arc<Room>, Refusal> {
        let _only_change = live.changing.lock().await;
        let before = live.room();
        let mut after = Room::clone(&before);
        let sequel = edit(&mut after)?.map(Arc::new);
        if after.version() == before.version()
            && after.game().history().len() == before.game().history().len()
        {
            return Ok(before);
        }
        let after = Arc::new(after);
        let mut changes = vec![Change {
            before: Some(before),
            after: Arc::clone(&after),
        }];
        if let Some(sequel) = &sequel {
            self.check_capacity()?;
            changes.push(Change {
                before: None,
                after: Arc::clone(sequel),
            });
        }
        self.store.save(changes).await?;
        sequel
            .into_iter()
            .for_each(|sequel| drop(self.load(sequel)));
        live.published.send_replace(Arc::clone(&after));
        Ok(after)
    }
}

/// Changes a copy of a room, and may return a new game to be stored with it.
pub(super) trait Edit:
    FnOnce(&mut Room) -> Result<Option<Room>, Refusal> + Send + 'static
{
}

impl<F: FnOnce(&mut Room) -> Result<Option<Room>, Refusal> + Send + 'static> Edit for F {}

impl Server {
    /// Runs as a task of its own, so that a caller who hangs up can't leave it stored but unpublished.
    pub(super) async fn change(
        self: &Arc<Self>,
        live: &Arc<Live>,
        edit: impl Edit,
    ) -> Result<Arc<Room>, Refusal> {
        let server = Arc::clone(self);
        let live = Arc::clone(live);
        tokio::spawn(async move { server.hall.change(&live, edit).await })
            .await
            .map_err(Refusal::failed)?
    }
}

/// No holder of these locks leaves anything half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
