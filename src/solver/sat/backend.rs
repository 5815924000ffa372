//! varisat, made to stop when a budget is spent.
//!
//! It has no timeout, but it stops when it can't write its proof. So it writes to a sink that
//! fails once the budget is spent. Between two writes it may work for seconds on a large formula,
//! so that is solved on a thread of its own, which the caller need not wait for.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use varisat::solver::SolverError;
use varisat::{CnfFormula, ExtendFormula, Lit, ProofFormat};

use crate::Budget;
use crate::solver::report::SolveError;
use crate::solver::run::{Search, Stop};

/// Up to here varisat notices a deadline within milliseconds. Tests take both ways.
const MAX_CLAUSES_IN_PLACE: usize = if cfg!(test) { 300 } else { 100_000 };
/// How often a caller that waits for the thread looks at the budget.
const POLL_TIME: Duration = Duration::from_millis(2);
/// How many clauses are loaded between looks at the budget.
const CLAUSES_PER_CHECK: usize = 256;

/// The value of each variable, or `None` if there is no further model.
type Model = Option<Vec<bool>>;

/// Finds one model of a formula after another.
pub(super) enum Backend {
    InPlace(Box<Varisat>),
    OnThread {
        clauses: Sender<Vec<Lit>>,
        models: Receiver<Search<Model>>,
        budget: Budget,
    },
}

impl Backend {
    pub fn new(formula: CnfFormula, budget: &Budget) -> Search<Self> {
        if !budget.can_interrupt() || formula.len() <= MAX_CLAUSES_IN_PLACE {
            let varisat = Varisat::new(&formula, budget.clone())?;
            return Ok(Self::InPlace(Box::new(varisat)));
        }
        let (clauses, new_clauses) = mpsc::channel::<Vec<Lit>>();
        let (send_model, models) = mpsc::channel();
        let shared_budget = budget.clone();
        let find_models = move || match Varisat::new(&formula, shared_budget) {
            Err(stop) => _ = send_model.send(Err(stop)),
            Ok(mut varisat) => {
                while send_model.send(varisat.solve()).is_ok()
                    && let Ok(clause) = new_clauses.recv()
                {
                    varisat.solver.add_clause(&clause);
                }
            }
        };
        thread::Builder::new().spawn(find_models).map_err(failure)?;
        Ok(Self::OnThread {
            clauses,
            models,
            budget: budget.clone(),
        })
    }

    /// Call this once at first, and once after each [`Backend::add_clause`].
    pub fn solve(&mut self) -> Search<Model> {
        match self {
            Self::InPlace(varisat) => varisat.solve(),
            Self::OnThread { models, budget, .. } => loop {
                match models.recv_timeout(POLL_TIME) {
                    Err(RecvTimeoutError::Timeout) => budget.check()?,
                    received => return received.map_err(failure)?,
                }
            },
        }
    }

    pub fn add_clause(&mut self, clause: Vec<Lit>) {
        match self {
            Self::InPlace(varisat) => varisat.solver.add_clause(&clause),
            // A thread that has gone is noticed when its model is due.
            Self::OnThread { clauses, .. } => _ = clauses.send(clause),
        }
    }
}

pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    variables: usize,
    budget: Budget,
}

impl Varisat {
    fn new(formula: &CnfFormula, budget: Budget) -> Search<Self> {
        let mut solver = varisat::Solver::new();
        if budget.can_interrupt() {
            // The DRAT formats panic when a clause is added after a solution.
            solver.write_proof(Alarm(budget.clone()), ProofFormat::Varisat);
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
            budget,
        })
    }

    fn solve(&mut self) -> Search<Model> {
        let is_satisfiable = self.solver.solve().map_err(|error| self.stop_for(error))?;
        if !is_satisfiable {
            return Ok(None);
        }
        let mut is_true = vec![false; self.variables];
        for literal in self.solver.model().unwrap_or_default() {
            is_true[literal.index()] = literal.is_positive();
        }
        Ok(Some(is_true))
    }

    /// A failure to write the proof is the [`Alarm`], if the budget is spent.
    fn stop_for(&self, error: SolverError) -> Stop {
        match (&error, self.budget.check()) {
            (SolverError::ProofIoError { .. }, Err(limit)) => limit.into(),
            _ => failure(error),
        }
    }
}

/// Discards the proof until the budget is spent, and then fails.
struct Alarm(Budget);

impl Write for Alarm {
    fn write(&mut self, proof: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(io::Error::other)?;
        Ok(proof.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failure(error: impl std::error::Error) -> Stop {
    Stop::Failed(SolveError::Backend(error.to_string()))
}
