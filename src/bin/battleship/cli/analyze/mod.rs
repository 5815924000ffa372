//! `battleship analyze`

pub(super) mod heat;

use std::path::{Path, PathBuf};
use std::time::Duration;

use heat::HeatMap;
use serde_json::{Value, json};

use super::activity::Working;
use super::console::{Console, Look};
use super::exit::{Exit, Failure, Outcome};
use super::files::read_rules;
use super::input::open;
use super::options::{Thinking, seconds};
use super::plot::Destination;
use super::report::progress_bar;
use battleship::ai::{Belief, BeliefError, best_action, conflicting};
use battleship::game::{Observation, Position, Rules};
use battleship::seeded_rng;
use battleship::solver::CountError;
use battleship::{Budget, Limit};

/// For finding which lines of an impossible position conflict.
const CONFLICT_TIME: Duration = Duration::from_secs(5);

/// Show where the other fleet may be in a game position, and the best action
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'rules v2\\nmiss A0\\nhit B3 destroyer\\n' | battleship analyze"
)]
pub(super) struct Args {
    /// A position file, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    position: PathBuf,
    /// Count every layout, however long it takes, and never estimate
    #[arg(long)]
    exact: bool,
    /// The most memory that --exact may take: gigabytes, or a size such as 500MB
    #[arg(long, value_parser = bytes, default_value = "4GB", value_name = "SIZE")]
    memory: u64,
    /// With --exact: give up counting after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS", requires = "exact")]
    timeout: Option<Duration>,
    #[command(flatten)]
    thinking: Thinking,
    /// The seed for random choices
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the heat map to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.trim_end_matches(['i', 'b']) {
        "" if unit == "b" => Some(0),
        "k" => Some(10),
        "m" => Some(20),
        "" | "g" => Some(30),
        _ => None,
    };
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(shift)
        .map(|(number, shift)| number * f64::from(1 << shift));
    size.filter(|&size| size >= 1.0)
        .map(|size| size as u64)
        .ok_or("expected gigabytes, such as 4 or 0.5, or a size such as 500MB")
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let (origin, input) = open(&args.position)?;
    let position = Position::read(input).map_err(|error| Failure::reading(&origin, error))?;
    let rules = args
        .find_rules(position.rules_name())
        .map_err(|failure| match failure {
            Failure::Message(_, message) => {
                Failure::Parse(origin.clone(), position.rules_error(message))
            }
            other => other,
        })?;
    let view = position
        .view(&rules)
        .map_err(|error| Failure::Parse(origin, error))?;
    let observations = view.observations();
    let (belief, usual) = args
        .infer(&rules, observations)?
        .map_err(|error| explain_failure(&rules, &position, observations, &error))?;
    let (acted_on, rng) = (
        usual.as_ref().unwrap_or(&belief),
        &mut seeded_rng(args.seed, 1),
    );
    let (best, moved) = (best_action(&view, acted_on, rng), acted_on.moved());
    let map = HeatMap {
        view: &view,
        belief: &belief,
        best: best.as_ref(),
        acted_on,
    };
    if let Some(path) = &args.svg {
        Destination::open(path)?.write(&map.svg())?;
    }
    if !args.json {
        return console
            .out(&format!(
                "{}\n\n{}\n",
                map.text(Look::of_stdout()),
                map.summary()
            ))
            .map(|()| Exit::Done);
    }
    let counted = belief.unmoved_count();
    let with_ship = counted.filter(|_| belief.layouts().is_some()).map(|count| {
        Value::from_iter(
            count
                .with_ship
                .rows()
                .map(|row| Value::from_iter(row.iter().map(u128::to_string))),
        )
    });
    let object = json!({
        "exact": belief.layouts().is_some(),
        "moved": moved,
        "layouts": belief.layouts().map(|layouts| layouts.to_string()),
        "probabilities": Vec::from_iter(belief.chances().rows()),
        "error": belief.error(),
        "best": best.as_ref().map(ToString::to_string),
        "with_ship": with_ship,
        "layouts_if_unmoved": counted.map(|count| count.layouts.to_string()),
        "layouts_estimate": belief.layouts_estimate(),
        "method": map.method(),
    });
    console.out(&format!("{object}\n")).map(|()| Exit::Done)
}

impl Args {
    /// A rule file is looked for beside the position first.
    fn find_rules(&self, name: &str) -> Outcome<Rules> {
        let beside = self.position.with_file_name(name);
        read_rules(if Rules::preset(name).is_none() && beside.is_file() {
            &beside
        } else {
            Path::new(name)
        })
    }

    /// The belief to show and, if that leaves out the chance of a move, the whole belief too.
    fn infer(
        &self,
        rules: &Rules,
        observations: &[Observation],
    ) -> Outcome<Result<(Belief, Option<Belief>), BeliefError>> {
        let usual = || {
            let _working = Working::begin();
            Belief::infer(
                rules,
                observations,
                self.thinking.effort.unwrap_or_default(),
                &mut seeded_rng(self.seed, 0),
            )
        };
        if !self.exact {
            return Ok(usual().map(|belief| (belief, None)));
        }
        let counted = self.count(rules, observations)?;
        Ok(
            if rules.moves() > 0 && observations.contains(&Observation::Special) {
                usual().map(|whole| (counted, Some(whole)))
            } else if counted.layouts() == Some(0) {
                Err(BeliefError::Impossible)
            } else {
                Ok((counted, None))
            },
        )
    }

    fn count(&self, rules: &Rules, observations: &[Observation]) -> Outcome<Belief> {
        let bar = progress_bar(100).with_message("counting");
        let shown = bar.clone();
        let budget = Budget::default().memory(self.memory).timeout(self.timeout);
        let counted = Belief::count(
            rules,
            observations,
            &budget.on_progress(move |share| shown.set_position((share * 100.0) as u64)),
        );
        bar.finish_and_clear();
        let secret = "--exact needs a known fleet, and under these rules it is secret; leave it out for an estimate";
        counted.map_err(|reason| {
            let fix = match reason {
                CountError::SecretFleet => return Failure::bad_input(secret),
                CountError::Limit(Limit::Memory) => "raise --memory, or ",
                CountError::Limit(Limit::Time) => "raise --timeout, or ",
                _ => "",
            };
            Failure::Message(
                Exit::GaveUp,
                format!("{reason}; {fix}leave out --exact for an estimate"),
            )
        })
    }
}

fn explain_failure(
    rules: &Rules,
    position: &Position,
    observations: &[Observation],
    error: &BeliefError,
) -> Failure {
    let _working = Working::begin();
    match conflicting(
        rules,
        observations,
        &Budget::default().timeout(CONFLICT_TIME),
    ) {
        Some(conflict) => {
            let lines = conflict
                .into_iter()
                .map(|index| &position.lines()[index])
                .map(|line| format!("\nline {}: {}", line.number, line.content()));
            Failure::Message(
                Exit::No,
                format!(
                    "no layout agrees with the evidence; these lines can't all be true:{}",
                    String::from_iter(lines)
                ),
            )
        }
        None => Failure::Message(
            if *error == BeliefError::Impossible {
                Exit::No
            } else {
                Exit::GaveUp
            },
            error.to_string(),
        ),
    }
}
