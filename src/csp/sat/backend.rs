//! varisat, made to stop when a budget is spent.
//!
//! It has no limits of its own, but it stops when it can't write its proof. So it writes to a sink
//! that measures work by the proof's length, and fails once the budget is spent. Between two writes
//! it may work for seconds on a large formula, so that is solved on a thread of its own, which the
//! caller need not wait for.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use varisat::solver::SolverError;
use varisat::{CnfFormula, ExtendFormula, Lit, ProofFormat};

use crate::csp::error::{SearchError, Stop};
use crate::csp::tuning::Tuning;
use crate::{Budget, Limit};

/// How often a caller that waits for the thread looks at the budget.
const POLL_TIME: Duration = Duration::from_millis(2);
/// How many clauses are loaded between looks at the budget.
const CLAUSES_PER_CHECK: usize = 256;
/// Its work is measured by the length of its proof.
const TICKS_PER_BYTE: u64 = 40;

/// The value of each variable, or `None` if there is no model.
type Model = Option<Vec<bool>>;

/// Finds one model of a formula after another.
pub(super) struct Backend {
    worker: Worker,
    /// Added since the last question.
    new_clauses: Vec<Vec<Lit>>,
    budget: Budget,
}

enum Worker {
    InPlace(Box<Varisat>),
    OnThread {
        questions: Sender<Question>,
        answers: Receiver<Result<Model, Stop>>,
    },
}

struct Question {
    new_clauses: Vec<Vec<Lit>>,
    assumptions: Vec<Lit>,
}

impl Backend {
    pub fn new(formula: CnfFormula, budget: &Budget, tuning: &Tuning) -> Result<Self, Stop> {
        let is_large = formula.len() > tuning.max_clauses_in_place;
        let has_threads = !cfg!(target_family = "wasm");
        let worker = if has_threads && is_large && budget.can_interrupt() {
            spawn(formula, budget.clone())?
        } else {
            Worker::InPlace(Box::new(Varisat::new(&formula, budget)?))
        };
        Ok(Self {
            worker,
            new_clauses: Vec::new(),
            budget: budget.clone(),
        })
    }

    pub fn add_clause(&mut self, clause: Vec<Lit>) {
        self.new_clauses.push(clause);
    }

    /// A model in which `assumptions` hold. After an error, don't ask again.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Model, Stop> {
        self.budget.check()?;
        let question = Question {
            new_clauses: std::mem::take(&mut self.new_clauses),
            assumptions: assumptions.to_vec(),
        };
        match &mut self.worker {
            Worker::InPlace(varisat) => varisat.answer(question),
            Worker::OnThread { questions, answers } => {
                // A thread that has gone is noticed when its answer is due.
                _ = questions.send(question);
                loop {
                    match answers.recv_timeout(POLL_TIME) {
                        Err(RecvTimeoutError::Timeout) => self.budget.check()?,
                        received => return received.map_err(failure)?,
                    }
                }
            }
        }
    }
}

fn spawn(formula: CnfFormula, budget: Budget) -> Result<Worker, Stop> {
    let (questions, asked) = mpsc::channel();
    let (send_answer, answers) = mpsc::channel();
    let answer_all = move || match Varisat::new(&formula, &budget) {
        Err(stop) => _ = send_answer.send(Err(stop)),
        Ok(mut varisat) => {
            for question in asked {
                _ = send_answer.send(varisat.answer(question));
            }
        }
    };
    thread::Builder::new().spawn(answer_all).map_err(failure)?;
    Ok(Worker::OnThread { questions, answers })
}

struct Varisat {
    solver: varisat::Solver<'static>,
    variables: usize,
    has_assumptions: bool,
}

impl Varisat {
    fn new(formula: &CnfFormula, budget: &Budget) -> Result<Self, Stop> {
        let mut solver = varisat::Solver::new();
        if budget.can_interrupt() || budget.limits_work() {
            let alarm = Alarm {
                bytes_left: budget.ticks_left() / TICKS_PER_BYTE,
                budget: budget.clone(),
            };
            // The DRAT formats panic when a clause is added after a solution.
            solver.write_proof(alarm, ProofFormat::Varisat);
        }
        for (clause, number) in formula.iter().zip(1usize..) {
            if number.is_multiple_of(CLAUSES_PER_CHECK) {
                budget.check()?;
            }
            solver.add_clause(clause);
        }
        Ok(Self {
            solver,
            variables: formula.var_count(),
            has_assumptions: false,
        })
    }

    fn answer(&mut self, question: Question) -> Result<Model, Stop> {
        for clause in &question.new_clauses {
            self.solver.add_clause(clause);
        }
        if self.has_assumptions || !question.assumptions.is_empty() {
            self.solver.assume(&question.assumptions);
            self.has_assumptions = !question.assumptions.is_empty();
        }
        if !self.solver.solve().map_err(stop_for)? {
            return Ok(None);
        }
        let mut is_true = vec![false; self.variables];
        for literal in self.solver.model().unwrap_or_default() {
            is_true[literal.index()] = literal.is_positive();
        }
        Ok(Some(is_true))
    }
}

/// Discards the proof until the budget is spent, and then fails with the [`Limit`].
struct Alarm {
    budget: Budget,
    bytes_left: u64,
}

impl Write for Alarm {
    fn write(&mut self, proof: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.bytes_left = self.bytes_left.saturating_sub(proof.len() as u64);
        if self.bytes_left == 0 {
            return Err(io::Error::other(Limit::Work));
        }
        Ok(proof.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn stop_for(error: SolverError) -> Stop {
    if let SolverError::ProofIoError { cause } = &error
        && let Some(&limit) = cause.get_ref().and_then(|it| it.downcast_ref::<Limit>())
    {
        return limit.into();
    }
    failure(error)
}

fn failure(error: impl std::error::Error) -> Stop {
    Stop::Failed(SearchError::Backend(error.to_string()))
}
