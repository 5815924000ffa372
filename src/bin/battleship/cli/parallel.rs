//! Works on a stream's items across threads, and prints their output in the stream's order.
//!
//! A worker takes the next item and records what it would print. The calling thread replays the
//! recordings in order. Taking an item costs a ticket and printing it hands the ticket back, so
//! at most [`MAX_AHEAD`] recordings ever wait, however long the stream.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::console::{Console, Recording};
use super::exit::{Exit, Failure, Outcome};

/// How many items the workers may run ahead of the output.
const MAX_AHEAD: usize = 1024;
/// More would mostly wait for tickets.
const MAX_THREADS: usize = MAX_AHEAD / 2;
/// The textbook methods recurse once for each cell of a board.
const STACK_BYTES: usize = 16 << 20;
/// Lets results gather: waking and writing for each would cost as much as solving an easy puzzle.
const GATHERING_TIME: Duration = Duration::from_micros(500);

struct Ticket;

struct Finished {
    position: usize,
    recording: Recording,
    outcome: Outcome,
}

/// Returns the highest exit code, or the first failure.
pub(super) fn run_in_order<T>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    console: &mut dyn Console,
    work: impl Fn(T, &mut dyn Console) -> Outcome + Sync,
) -> Outcome {
    let (return_ticket, tickets) = mpsc::channel();
    for _ in 0..MAX_AHEAD {
        _ = return_ticket.send(Ticket);
    }
    let queue = Mutex::new(tickets.into_iter().zip(items.enumerate().fuse()));
    let take_next = || {
        let (Ticket, numbered_item) = queue.lock().ok()?.next()?;
        Some(numbered_item)
    };
    let worker = |results: Sender<Finished>| {
        while let Some((position, item)) = take_next() {
            let mut recording = Recording::default();
            // The output waits for every item, so even a panic must give one.
            let outcome = catch_unwind(AssertUnwindSafe(|| work(item, &mut recording)));
            let finished = Finished {
                position,
                recording,
                outcome: outcome.unwrap_or(Ok(Exit::Fault)),
            };
            if results.send(finished).is_err() {
                break;
            }
        }
    };
    let (results, finished) = mpsc::channel();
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
        print_in_order(finished, return_ticket, console)
    })
}

fn print_in_order(
    finished: Receiver<Finished>,
    return_ticket: Sender<Ticket>,
    console: &mut dyn Console,
) -> Outcome {
    let mut worst = Exit::Done;
    let mut next_position = 0;
    let mut waiting = BTreeMap::new();
    while let Ok(first) = finished.recv() {
        thread::sleep(GATHERING_TIME);
        for result in [first].into_iter().chain(finished.try_iter()) {
            waiting.insert(result.position, result);
        }
        while let Some(result) = waiting.remove(&next_position) {
            result.recording.replay(console)?;
            worst = worst.max(result.outcome?);
            next_position += 1;
            _ = return_ticket.send(Ticket);
        }
        console.flush()?;
    }
    Ok(worst)
}
