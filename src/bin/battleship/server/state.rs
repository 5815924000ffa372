//! What every request may use.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use battleship::Budget;
use battleship::service::protocol::ApiError;
use battleship::service::{Answer, Body, JobKind, Request, RequestId, SEARCH_TIME, Service, Turn};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::oneshot;

use super::engine::{Asker, Engine, Message};
use super::pools::WorkerPools;
use super::settings::Settings;
use super::store::{Store, StoreError};
use super::throttle::{Caller, Throttle};
use super::{failures, lock};

pub(crate) struct Server {
    pub(super) settings: Settings,
    pub(super) pools: WorkerPools,
    pub(super) throttle: Arc<Throttle>,
    inbox: mpsc::Sender<Message>,
    requests: AtomicU64,
    /// Each of these is taken once.
    turns: Mutex<Option<UnboundedReceiver<Turn>>>,
    engine: Mutex<Option<JoinHandle<Result<(), StoreError>>>>,
}

/// If this is dropped before its answer has come, the client has hung up.
struct Unanswered<'a>(&'a Server, RequestId);

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        self.0.tell(Message::HangUp(self.1));
    }
}

impl Server {
    /// Opens the database, and keeps other servers out of its folder.
    pub fn open(settings: Settings) -> Result<Arc<Self>, StoreError> {
        let store = Store::open(&settings.data)?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let service =
            Service::new(settings.of_service(), secret, &store).map_err(io::Error::other)?;
        let throttle = Arc::new(Throttle::new(settings.rate));
        let (inbox, messages) = mpsc::channel();
        let (to_play, turns) = unbounded_channel();
        let engine = Engine::new(service, store, Arc::clone(&throttle), to_play);
        let engine = thread::Builder::new().spawn(move || engine.run(messages))?;
        Ok(Arc::new(Self {
            settings,
            pools: WorkerPools::new(),
            throttle,
            inbox,
            requests: AtomicU64::new(0),
            turns: Mutex::new(Some(turns)),
            engine: Mutex::new(Some(engine)),
        }))
    }

    pub(super) async fn answer(&self, request: Request, address: Caller) -> Result<Body, ApiError> {
        let id = self.requests.fetch_add(1, Ordering::Relaxed);
        let (answer, answered) = oneshot::channel();
        self.tell(Message::Request(
            id,
            Box::new(Asker {
                request,
                address,
                answer,
            }),
        ));
        let unanswered = Unanswered(self, id);
        let answer = answered.await;
        std::mem::forget(unanswered);
        let job = match answer.map_err(|_| ApiError::failed(StoreError::Closed))? {
            Answer::Ready(result) => return result,
            Answer::Slow(job) => job,
        };
        let pool = match job.kind {
            JobKind::Puzzle => &self.pools.puzzles,
            JobKind::Advice => &self.pools.advice,
        };
        // This is dropped if the client hangs up, and a search then stops.
        let client = Arc::new(());
        let waits = Arc::downgrade(&client);
        let budget = Budget::default().stop_when(move || waits.strong_count() == 0);
        // Its time runs from when a worker takes it up.
        pool.run(|| job.run(&budget.timeout(SEARCH_TIME))).await?
    }

    /// Plays the computers' turns as they come due.
    pub(super) async fn play_turns(self: Arc<Self>) {
        let Some(mut turns) = lock(&self.turns).take() else {
            return;
        };
        while let Some(turn) = turns.recv().await {
            tokio::spawn(Arc::clone(&self).play(turn));
        }
    }

    async fn play(self: Arc<Self>, turn: Turn) {
        let game = turn.game().to_owned();
        let played = self.pools.players.run(|| turn.play()).await;
        if let Some(error) = played.as_ref().map_or_else(Some, |it| it.failure()) {
            failures::report(format_args!("a computer player failed: {error}"));
        }
        self.tell(played.map_or(Message::Lost(game), Message::Played));
    }

    pub(super) fn tell(&self, message: Message) {
        // Once the engine has ended, a request is dropped, which its handler notices.
        _ = self.inbox.send(message);
    }

    /// Saves what is waiting, and leaves every game in the database's own file.
    pub(super) fn close(&self) -> Result<(), StoreError> {
        self.tell(Message::Close);
        let engine = lock(&self.engine).take().ok_or(StoreError::Closed)?;
        engine.join().map_err(|_| StoreError::Closed)?
    }
}
