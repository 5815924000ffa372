//! How much slack each option has used up when it was taken (Bénichou and others, 1971). One that
//! used much before is likely to settle a subproblem soon again.

/// An option starts as if it had been taken this often, with the mean result.
const PRIOR_TAKES: f64 = 2.0;

#[derive(Clone, Copy, Default)]
struct Record {
    slack_used: f64,
    takes: f64,
}

pub(super) struct Pseudocosts {
    by_option: Vec<Record>,
    all: Record,
}

impl Pseudocosts {
    pub fn new(options: usize) -> Self {
        Self {
            by_option: vec![Record::default(); options],
            all: Record {
                slack_used: 0.1,
                takes: 1.0,
            },
        }
    }

    pub fn note(&mut self, option: u32, slack_used: f64) {
        for record in [&mut self.by_option[option as usize], &mut self.all] {
            record.slack_used += slack_used.max(0.0);
            record.takes += 1.0;
        }
    }

    /// As a multiple of the mean.
    pub fn of(&self, option: u32) -> f64 {
        let Record { slack_used, takes } = self.by_option[option as usize];
        let mean = self.all.slack_used / self.all.takes;
        (slack_used / mean + PRIOR_TAKES) / (takes + PRIOR_TAKES)
    }
}
