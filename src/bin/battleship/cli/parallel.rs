//! Works on a stream's items across threads, and hands on the results in the stream's order.
//!
//! Taking an item costs a ticket and handing on its result gives the ticket back, so at most
//! [`MAX_AHEAD`] results ever wait, however long the stream.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::cli::printing::console::{Console, Recording};
use crate::cli::printing::exit::{Exit, Failure, Outcome};

/// How many items the workers may run ahead of the output.
const MAX_AHEAD: usize = 1024;
/// More would mostly wait for tickets.
const MAX_THREADS: usize = MAX_AHEAD / 2;
/// The textbook methods recurse once for each cell of a board.
const STACK_BYTES: usize = 16 << 20;
/// Lets results gather: waking and writing for each would cost as much as solving an easy puzzle.
const GATHERING_TIME: Duration = Duration::from_micros(500);

struct Ticket;

/// An item's position in the stream, and what came of it.
type Finished<R> = (usize, thread::Result<R>);

/// The results in the stream's order, in batches of those that are ready.
pub(super) struct Batches<R> {
    finished: Receiver<Finished<R>>,
    return_ticket: Sender<Ticket>,
    waiting: HashMap<usize, thread::Result<R>>,
    next_position: usize,
}

impl<R> Iterator for Batches<R> {
    type Item = Vec<R>;

    fn next(&mut self) -> Option<Vec<R>> {
        let first = self.finished.recv().ok()?;
        thread::sleep(GATHERING_TIME);
        self.waiting.extend([first]);
        self.waiting.extend(self.finished.try_iter());
        let mut batch = Vec::new();
        while let Some(result) = self.waiting.remove(&self.next_position) {
            batch.push(result.unwrap_or_else(|panic| resume_unwind(panic)));
            self.next_position += 1;
            _ = self.return_ticket.send(Ticket);
        }
        Some(batch)
    }
}

/// `consume` runs on the calling thread. If it returns early, only the items in hand are finished.
pub(super) fn map_in_order<T, R: Send, O>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnOnce(Batches<R>) -> Outcome<O>,
) -> Outcome<O> {
    let (return_ticket, tickets) = mpsc::channel();
    for _ in 0..MAX_AHEAD {
        _ = return_ticket.send(Ticket);
    }
    let queue = Mutex::new(tickets.into_iter().zip(items.enumerate().fuse()));
    let take_next = || {
        let (Ticket, numbered_item) = queue.lock().ok()?.next()?;
        Some(numbered_item)
    };
    let worker = |results: Sender<Finished<R>>| {
        while let Some((position, item)) = take_next() {
            // The consumer waits for every item, so even a panic must give a result.
            let result = catch_unwind(AssertUnwindSafe(|| work(item)));
            if results.send((position, result)).is_err() {
                break;
            }
        }
    };
    let (results, finished) = mpsc::channel();
    let batches = Batches {
        finished,
        return_ticket,
        waiting: HashMap::new(),
        next_position: 0,
    };
    thread::scope(|scope| {
        for _ in 0..threads.min(MAX_THREADS) {
            let results = results.clone();
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || worker(results))
                .map_err(|error| {
                    Failure::cannot("start", "a thread (try fewer --threads)", error)
                })?;
        }
        drop(results);
        consume(batches)
    })
}

/// Prints what `work` prints for each item. Returns the highest exit code, or the first failure.
pub(super) fn run_in_order<T>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    console: &mut dyn Console,
    work: impl Fn(T, &mut dyn Console) -> Outcome + Sync,
) -> Outcome {
    let record = |item| {
        let mut recording = Recording::default();
        // A panic on one item doesn't cost the others their answers.
        let outcome = catch_unwind(AssertUnwindSafe(|| work(item, &mut recording)));
        (recording, outcome.unwrap_or(Ok(Exit::Fault)))
    };
    map_in_order(items, threads, record, |batches| {
        let mut worst = Exit::Done;
        for batch in batches {
            for (recording, outcome) in batch {
                recording.replay(console)?;
                worst = worst.max(outcome?);
            }
            console.flush()?;
        }
        Ok(worst)
    })
}
