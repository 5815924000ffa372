//! Where ships may go, so that the page can show it without knowing the rules. Nothing here is stored.

use axum::Json;
use itertools::Itertools;
use rand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::extract::{Body, Options, Seated};
use crate::game::{Action, Illegal, Ocean, Orientation, Pose, Rules, Stage, View, read_cell};
use crate::seed::stream_rng;
use crate::web::refusal::Refusal;
use crate::web::{secret, snapshot};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    ships: Vec<Planned>,
    /// The index of the ship that is in the hand.
    lift: Option<usize>,
    /// Draft the rest, and place every ship, at random.
    #[serde(default)]
    random: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Planned {
    letter: char,
    pose: Option<String>,
}

pub(super) async fn plan(Seated { live, .. }: Seated, Body(plan): Body<Plan>) -> Reply {
    let rules = live.room().game().rules().clone();
    let kind = |ship: &Planned| rules.find_ship(&ship.letter.to_string()).map_err(Refusal::Malformed);
    let mut view = View::new(rules.clone());
    for ship in plan.ships.iter().filter(|_| rules.draft_budget().is_some()) {
        view.set_up(&Action::Draft(ship.letter)).map_err(Refusal::illegal)?;
    }
    let mut ocean = Ocean::new(&rules);
    for (_, ship) in plan.ships.iter().enumerate().filter(|&(index, _)| Some(index) != plan.lift) {
        if let Some(pose) = &ship.pose {
            ocean.place(&rules, kind(ship)?, pose.parse().map_err(Refusal::malformed)?).map_err(Refusal::illegal)?;
        }
    }
    let lifted = plan.lift.map(|index| plan.ships.get(index).ok_or_else(|| Refusal::malformed("`lift` is not a ship")));
    let refusals = lifted.transpose()?.map(kind).transpose()?.map(|kind| refusals(&rules, &ocean, kind, None));
    // Not the game's own seed, which the answer would say something about.
    let rng = &mut stream_rng(secret::seed()?, 0);
    let random = plan.random.then(|| finish_at_random(&mut view, rng)).transpose().map_err(Refusal::illegal)?;
    let budget = if let Stage::Drafting(budget) = view.stage() { budget } else { 0 };
    let affordable = Value::from_iter(rules.affordable(budget).map(|kind| rules.ships()[kind].letter.to_string()));
    Ok(Json(json!({ "affordable": affordable, "refusals": refusals, "random": random })))
}

fn finish_at_random(view: &mut View, rng: &mut impl Rng) -> Result<Value, Illegal> {
    view.random_picks(rng).iter().try_for_each(|pick| view.set_up(pick))?;
    view.random_placements(rng)?.iter().try_for_each(|placement| view.set_up(placement))?;
    Ok(json!(view.ocean().vessels().iter().map(|vessel| snapshot::hull(view.rules(), vessel)).collect_vec()))
}

#[derive(Deserialize)]
pub(super) struct Moving {
    /// Any cell of the ship.
    ship: String,
}

pub(super) async fn berths(Seated { live, seat }: Seated, Options(moving): Options<Moving>) -> Reply {
    let room = live.room();
    let (rules, ocean) = (room.game().rules(), room.game().view(seat).ocean());
    let index = ocean.movable(rules, read_cell(&moving.ship).map_err(Refusal::malformed)?).map_err(Refusal::illegal)?;
    Ok(Json(json!({ "refusals": refusals(rules, ocean, ocean.vessels()[index].ship().kind, Some(index)) })))
}

/// Each pose with its corner on the board that the ship can't take, and why.
fn refusals(rules: &Rules, ocean: &Ocean, kind: usize, moving: Option<usize>) -> Value {
    let poses = rules.size().cells().cartesian_product(Orientation::of(&rules.ships()[kind].shape));
    let refusal = |(corner, &orientation)| {
        let pose = Pose { corner, orientation };
        Some((pose.to_string(), ocean.find_berth(rules, kind, pose, moving).err()?.to_string()))
    };
    poses.filter_map(refusal).collect()
}
