//! `battleship analyze`

mod memory;
mod source;

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::ProgressBar;
use source::{Moment, Source};

use super::heat_map::{self, HeatMap, may_have_moved};
use crate::cli::files::destination::{Destination, Overwrite};
use crate::cli::options::{Columns, Thinking, one_of, seconds};
use crate::cli::printing::activity::Working;
use crate::cli::printing::console::{Console, Look};
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json;
use crate::cli::printing::progress::progress_bar;
use battleship::ai::{Belief, BeliefError, Memory, conflicting};
use battleship::board::Grid;
use battleship::game::View;
use battleship::solver::{CountError, Method, Solver};
use battleship::text::Line;
use battleship::{Budget, Limit, seeded_rng};

/// For finding which lines of an impossible position conflict.
const CONFLICT_TIME: Duration = Duration::from_secs(5);
/// The streams of the seed.
const BELIEF_STREAM: u64 = 0;
const ACTION_STREAM: u64 = 1;

/// Show where the other fleet may be in a game position, and the best action
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'rules v2\\nmiss A0\\nhit B3 destroyer\\n' | battleship analyze"
)]
pub(crate) struct Args {
    /// A position file or a saved game, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    position: PathBuf,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    columns: Columns,
    /// Count every layout, however long it takes, and never estimate
    #[arg(long)]
    exact: bool,
    /// With --exact: count by this method's search, in place of the counting engine
    #[arg(long, value_parser = one_of(Method::ALL), ignore_case = true, requires = "exact")]
    method: Option<Method>,
    /// The most memory that --exact may take: gigabytes, or a size such as 500MB
    #[arg(long, value_parser = memory::size, default_value = "4GB", value_name = "SIZE")]
    memory: ByteSize,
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
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let numbering = args.columns.columns_from;
    let Source { view, lines } = Source::read(&args.position, &args.moment, numbering)?;

    let explain = |error| explain_failure(&view, &lines, &error);
    let counted = args.exact.then(|| args.count(&view)).transpose()?;
    // A count assumes that nothing moved, and the best action must allow for moves.
    let acted_on = match counted.as_ref().filter(|_| !may_have_moved(&view)) {
        Some(belief) if belief.layouts() == Some(0) => {
            return Err(explain(BeliefError::Impossible));
        }
        Some(belief) => belief,
        None => &args.usual_belief(&view).map_err(explain)?,
    };
    let best = Memory::default().advise(&view, acted_on, &mut seeded_rng(args.seed, ACTION_STREAM));
    let map = HeatMap {
        view: &view,
        belief: counted.as_ref().unwrap_or(acted_on),
        best: best.as_ref(),
        acted_on,
        expects_person: false,
        numbering,
    };

    if let Some(path) = &args.svg {
        let inputs = std::slice::from_ref(&args.position);
        Destination::open_for("svg", path, inputs, args.overwrite)?.write(heat_map::svg(&map))?;
    }
    if args.json {
        console.out(&json::line(&json_answer(&map))?)?;
    } else {
        console.out(&format!("{}\n", heat_map::text(&map, Look::of_stdout())))?;
    }
    Ok(Exit::Done)
}

/// Counts are strings, as many readers of JSON round large numbers.
fn json_answer(map: &HeatMap) -> serde_json::Value {
    let belief = map.belief;
    let with_ship = belief.with_ship();
    serde_json::json!({
        "exact": belief.layouts().is_some(),
        "counted": belief.counted(),
        "moved": map.acted_on.moved(),
        "layouts": belief.layouts().map(|layouts| layouts.to_string()),
        "probabilities": belief.chances(),
        "error": belief.error(),
        "uniform": belief.is_uniform(),
        "best": map.best.map(|it| map.numbering.write(&it.action.to_string())),
        "reason": map.best.and_then(|it| it.reason).map(|it| it.to_string()),
        "with_ship": with_ship.map(|it| Grid::from_fn(it.size(), |cell| it[cell].to_string())),
        "layouts_if_unmoved": belief.unmoved_count().map(|count| count.layouts.to_string()),
        "layouts_estimate": belief.layouts_estimate(),
        "method": heat_map::method(map),
    })
}

impl Args {
    /// The belief that the AI plays by: counted if that is cheap enough, and else estimated.
    fn usual_belief(&self, view: &View) -> Result<Belief, BeliefError> {
        let _working = Working::begin();
        let effort = self.thinking.effort.unwrap_or_default();
        let rng = &mut seeded_rng(self.seed, BELIEF_STREAM);
        Belief::infer(view.rules(), view.observations(), effort, rng)
    }

    fn count(&self, view: &View) -> Outcome<Belief> {
        // A search can't tell how far along it is.
        let is_search = self.method.is_some_and(|method| method != Method::Auto);
        let _working = is_search.then(Working::begin);
        let bar = if is_search {
            ProgressBar::hidden()
        } else {
            progress_bar(100).with_message("counting")
        };
        let moving_bar = bar.clone();
        let budget = Budget::default()
            .memory(self.memory.as_u64())
            .timeout(self.timeout)
            .on_progress(move |share| moving_bar.set_position((share * 100.0) as u64));
        let solver = Solver::new(self.method.unwrap_or_default()).budget(budget);
        let counted = Belief::count(view.rules(), view.observations(), &solver);
        bar.finish_and_clear();
        counted.map_err(count_failure)
    }
}

fn count_failure(error: BeliefError) -> Failure {
    let fix = match error {
        BeliefError::SecretFleet => {
            return Failure::bad_input(
                "--exact needs a known fleet, and under these rules it is secret; \
                 leave it out for an estimate",
            );
        }
        BeliefError::Count(CountError::Incomplete) => {
            return Failure::bad_input(format!("{error}; choose another --method"));
        }
        BeliefError::Count(CountError::Limit(Limit::Memory)) => "raise --memory, or ",
        BeliefError::Count(CountError::Limit(Limit::Time)) => "raise --timeout, or ",
        _ => "",
    };
    let message = format!("{error}; {fix}leave out --exact for an estimate");
    Failure::Message(Exit::GaveUp, message)
}

/// Names the lines of the position that conflict, if they can be found.
fn explain_failure(view: &View, lines: &[Line], error: &BeliefError) -> Failure {
    let _working = Working::begin();
    let budget = Budget::default().timeout(CONFLICT_TIME);
    let Some(conflict) = conflicting(view.rules(), view.observations(), &budget) else {
        let exit = match error {
            BeliefError::Impossible => Exit::No,
            _ => Exit::GaveUp,
        };
        return Failure::Message(exit, error.to_string());
    };
    let mut message =
        "no layout agrees with the evidence; these lines can't all be true:".to_owned();
    for line in conflict.into_iter().filter_map(|index| lines.get(index)) {
        message += &format!("\nline {}: {}", line.number, line.content());
    }
    Failure::Message(Exit::No, message)
}
