//! Runs one job on each puzzle of a stream, across threads, with the output in input order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::activity::Working;
use super::console::{Console, Recording};
use super::exit::{Exit, Failure, Outcome};
use super::input::Named;
use super::report;

/// How far the threads may run ahead of the output, which bounds the memory of any stream.
const WINDOW: usize = 1024;
/// The textbook methods recurse once for each cell of a board.
const STACK_BYTES: usize = 16 << 20;

/// What is done with one puzzle. The flag says whether the input holds more than one.
pub(super) trait Job: Fn(&Named, bool, &mut dyn Console) -> Outcome + Sync {}

impl<F: Fn(&Named, bool, &mut dyn Console) -> Outcome + Sync> Job for F {}

/// Returns the highest exit code. Without `threads`, every core is used.
pub(super) fn run(
    puzzles: impl Iterator<Item = Outcome<Named>> + Send,
    threads: Option<NonZeroUsize>,
    console: &mut dyn Console,
    job: impl Job,
) -> Outcome {
    run_with_json(puzzles, threads, None, console, job)
}

/// With `blank_answer`, a puzzle that can't be read gets a JSON object too, which has those keys besides its error.
pub(super) fn run_with_json(
    mut puzzles: impl Iterator<Item = Outcome<Named>> + Send,
    threads: Option<NonZeroUsize>,
    blank_answer: Option<Value>,
    console: &mut dyn Console,
    job: impl Job,
) -> Outcome {
    let head: Vec<_> = puzzles.by_ref().take(2).collect();
    let is_several = head.len() > 1;
    let mut puzzles = head
        .into_iter()
        .chain(puzzles.take(if is_several { usize::MAX } else { 0 }));
    let work = |puzzle: Outcome<Named>, console: &mut dyn Console| {
        if let (Err(failure), Some(blank_answer)) = (&puzzle, &blank_answer) {
            console.out(&format!("{}\n", report::invalid(failure, blank_answer)))?;
        }
        match puzzle.and_then(|named| job(&named, is_several, console)) {
            Err(failure @ (Failure::Message(..) | Failure::Parse(..))) => {
                Ok(console.report(&failure))
            }
            outcome => outcome,
        }
    };
    let _working = Working::begin();
    let threads = if is_several {
        threads.or_else(|| thread::available_parallelism().ok())
    } else {
        None
    };
    match threads.map_or(1, NonZeroUsize::get) {
        1 => puzzles.try_fold(Exit::Done, |worst, puzzle| {
            let exit = work(puzzle, console)?;
            console.flush().map(|()| worst.max(exit))
        }),
        threads => in_parallel(puzzles, threads.min(WINDOW / 2), console, work),
    }
}

type Finished = (usize, Recording, Outcome);

fn in_parallel<T>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    console: &mut dyn Console,
    work: impl Fn(T, &mut dyn Console) -> Outcome + Sync,
) -> Outcome {
    // Taking an item costs a ticket, and printing one hands a ticket back.
    let (return_ticket, tickets) = mpsc::channel();
    (0..WINDOW).for_each(|_| _ = return_ticket.send(()));
    let queue = Mutex::new(tickets.into_iter().zip(items.enumerate().fuse()));
    let (send, finished) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads {
            let (send, queue, work) = (send.clone(), &queue, &work);
            let worker = move || {
                while let Some(((), (position, item))) =
                    queue.lock().ok().and_then(|mut queue| queue.next())
                {
                    let mut recording = Recording::default();
                    // The output waits for every item, so even a panic must give one.
                    let outcome = catch_unwind(AssertUnwindSafe(|| work(item, &mut recording)))
                        .unwrap_or(Ok(Exit::Fault));
                    if send.send((position, recording, outcome)).is_err() {
                        break;
                    }
                }
            };
            let spawned = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, worker);
            spawned.map_err(|error| {
                Failure::cannot("start", "a thread (try fewer --threads)", error)
            })?;
        }
        drop(send);
        print_in_order(finished, return_ticket, console)
    })
}

fn print_in_order(
    finished: Receiver<Finished>,
    return_ticket: Sender<()>,
    console: &mut dyn Console,
) -> Outcome {
    let (mut worst, mut next, mut early) = (Exit::Done, 0, BTreeMap::new());
    while let Ok(first) = finished.recv() {
        // Lets results gather: waking and writing for each one would cost as much as solving an easy puzzle.
        thread::sleep(Duration::from_micros(500));
        let ready = [first].into_iter().chain(finished.try_iter());
        early.extend(ready.map(|(position, recording, outcome)| (position, (recording, outcome))));
        while let Some((recording, outcome)) = early.remove(&next) {
            recording.replay(console)?;
            worst = worst.max(outcome?);
            next += 1;
            _ = return_ticket.send(());
        }
        console.flush()?;
    }
    Ok(worst)
}
