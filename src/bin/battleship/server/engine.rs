//! The one thread that runs the service and writes to the database.
//!
//! It handles all that is waiting, commits once, and only then sends the answers. So many games
//! share each flush to the disk, and nobody learns of anything that a crash could take back.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Instant, SystemTime};

use battleship::service::protocol::ApiError;
use battleship::service::{Answer, Input, Played, Request, RequestId, Service, Turn};
use tokio::sync::{mpsc, oneshot};

use super::failures;
use super::limits::{CHECKPOINT_PERIOD, TICK};
use super::store::{Store, StoreError};
use super::throttle::{Caller, Throttle};

pub(super) enum Message {
    Request(RequestId, Box<Asker>),
    HangUp(RequestId),
    Played(Played),
    /// The ID of a game whose computer's turn was lost.
    Lost(String),
    /// No request is to wait for news any more.
    Stop,
    /// The thread is to close the database, and end.
    Close,
}

/// A request that is still to be answered.
pub(super) struct Asker {
    pub request: Request,
    pub address: Caller,
    pub answer: oneshot::Sender<Answer>,
}

pub(super) struct Engine {
    service: Service,
    store: Store,
    throttle: Arc<Throttle>,
    turns: mpsc::UnboundedSender<Turn>,
    askers: HashMap<RequestId, Box<Asker>>,
    batch: Batch,
}

/// What has come of the inputs since the last commit.
#[derive(Default)]
struct Batch {
    answers: Vec<(RequestId, Answer)>,
    turns: Vec<Turn>,
    /// The IDs of the games that have changed.
    games: BTreeSet<String>,
    failure: Option<rusqlite::Error>,
}

impl Engine {
    pub fn new(
        service: Service,
        store: Store,
        throttle: Arc<Throttle>,
        turns: mpsc::UnboundedSender<Turn>,
    ) -> Self {
        Self {
            service,
            store,
            throttle,
            turns,
            askers: HashMap::new(),
            batch: Batch::default(),
        }
    }

    /// Ends with every game in the database's own file.
    pub fn run(mut self, inbox: Receiver<Message>) -> Result<(), StoreError> {
        let (mut last_tick, mut last_checkpoint) = (Instant::now(), Instant::now());
        let mut is_closing = false;
        while !is_closing {
            let first = match inbox.recv_timeout(TICK.saturating_sub(last_tick.elapsed())) {
                Err(RecvTimeoutError::Disconnected) => Some(Message::Close),
                first => first.ok(),
            };
            // Taken at once, so that a flood can't put the commit off.
            for message in Vec::from_iter(first.into_iter().chain(inbox.try_iter())) {
                is_closing |= matches!(message, Message::Close);
                self.take(message);
            }
            if last_tick.elapsed() >= TICK {
                self.handle(Input::Tick);
                last_tick = Instant::now();
            }
            self.commit();
            if last_checkpoint.elapsed() >= CHECKPOINT_PERIOD {
                self.store.checkpoint();
                last_checkpoint = Instant::now();
            }
        }
        self.store.close()
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Request(id, asker) => {
                // The address pays for a wrong token, and for reading the database.
                let seat = self.service.seat_name(&asker.request).map(Caller::Seat);
                match self
                    .throttle
                    .charge(seat.as_ref().unwrap_or(&asker.address))
                {
                    Ok(()) => self.ask(id, asker),
                    Err(error) => _ = asker.answer.send(Answer::Ready(Err(error))),
                }
            }
            Message::HangUp(id) => {
                self.askers.remove(&id);
                self.handle(Input::HangUp(id));
            }
            Message::Played(played) => self.handle(Input::Played(played)),
            Message::Lost(game) => self.handle(Input::Reload(&game)),
            Message::Stop | Message::Close => self.handle(Input::Stop),
        }
    }

    fn ask(&mut self, id: RequestId, asker: Box<Asker>) {
        self.handle(Input::Request(id, &asker.request));
        self.askers.insert(id, asker);
    }

    fn handle(&mut self, input: Input) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let output = self.service.handle(input, now, &self.store);
        let batch = &mut self.batch;
        for change in &output.changes {
            batch.games.extend(change.game().map(str::to_owned));
            if batch.failure.is_none() {
                batch.failure = self.store.write(change).err();
            }
        }
        batch.answers.extend(output.answers);
        batch.turns.extend(output.turns);
    }

    /// After a failure, each request is tried again by itself, so that only those that write fail.
    fn commit(&mut self) {
        let Err((error, unanswered)) = self.try_commit() else {
            return;
        };
        if unanswered.is_empty() {
            failures::report(format_args!(
                "cannot store a clock or a computer's turn: {error}"
            ));
        }
        for id in unanswered {
            let Some(asker) = self.askers.remove(&id) else {
                continue;
            };
            self.ask(id, asker);
            if let Err((error, unanswered)) = self.try_commit() {
                let failure = ApiError::failed(format!("cannot write to the database: {error}"));
                // Those who only listen are told that nothing has changed.
                for other in unanswered.into_iter().filter(|&it| it != id) {
                    self.askers
                        .remove(&other)
                        .into_iter()
                        .for_each(|it| self.ask(other, it));
                }
                self.send(id, Answer::Ready(Err(failure)));
            }
        }
    }

    /// Sends the batch's answers, or else undoes it, and returns the requests that they were for.
    fn try_commit(&mut self) -> Result<(), (rusqlite::Error, Vec<RequestId>)> {
        let batch = std::mem::take(&mut self.batch);
        if let Err(error) = batch.failure.map_or_else(|| self.store.commit(), Err) {
            self.store.roll_back();
            self.handle(Input::Unstored);
            let thinking = batch.turns.iter().map(Turn::game);
            for game in batch.games.iter().map(String::as_str).chain(thinking) {
                self.handle(Input::Reload(game));
            }
            return Err((error, batch.answers.into_iter().map(|it| it.0).collect()));
        }
        for (id, answer) in batch.answers {
            self.send(id, answer);
        }
        for turn in batch.turns {
            // At a stop it is dropped, and taken up again after the restart.
            _ = self.turns.send(turn);
        }
        Ok(())
    }

    fn send(&mut self, id: RequestId, answer: Answer) {
        if let Some(asker) = self.askers.remove(&id) {
            _ = asker.answer.send(answer);
        }
    }
}
