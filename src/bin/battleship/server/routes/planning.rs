//! Where ships may go, so that the page can show it without knowing the rules. Nothing here is stored.

use axum::Json;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::extract::{Body, Options, Seated};
use crate::server::refusal::Refusal;
use crate::server::{secret, snapshot};
use battleship::ai::RemoteSeat;
use battleship::game::{
    Action, Coordinate, Habit, Illegal, Ocean, Orientation, Pose, Rules, Stage,
};
use battleship::seeded_rng;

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
    let kind = |ship: &Planned| {
        rules
            .find_ship(&ship.letter.to_string())
            .map_err(Refusal::malformed)
    };
    let mut seat = RemoteSeat::new(rules.clone());
    for ship in plan.ships.iter().filter(|_| rules.draft_budget().is_some()) {
        seat.apply(&Action::Draft(ship.letter))
            .map_err(Refusal::illegal)?;
    }
    let mut ocean = Ocean::new(&rules);
    for (_, ship) in plan
        .ships
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != plan.lift)
    {
        if let Some(pose) = &ship.pose {
            ocean
                .place(kind(ship)?, pose.parse().map_err(Refusal::malformed)?)
                .map_err(Refusal::illegal)?;
        }
    }
    let lifted = plan.lift.map(|index| {
        plan.ships
            .get(index)
            .ok_or_else(|| Refusal::malformed("`lift` is not a ship"))
    });
    let refusals = lifted
        .transpose()?
        .map(kind)
        .transpose()?
        .map(|kind| refusals(&rules, kind, |pose| ocean.check_placement(kind, pose)));
    let random = plan
        .random
        .then(|| finish_at_random(&mut seat))
        .transpose()?;
    let budget = if let Stage::Drafting(budget) = seat.view().stage() {
        budget
    } else {
        0
    };
    let affordable = Value::from_iter(
        rules
            .affordable(budget)
            .map(|kind| rules.ships()[kind].letter.to_string()),
    );
    Ok(Json(
        json!({ "affordable": affordable, "refusals": refusals, "random": random }),
    ))
}

fn finish_at_random(seat: &mut RemoteSeat) -> Result<Value, Refusal> {
    // Not the game's own seed, which the answer would say something about.
    let rng = &mut seeded_rng(secret::seed()?, 0);
    for action in seat
        .view()
        .random_set_up(Habit::Uniform, rng)
        .map_err(Refusal::illegal)?
    {
        seat.apply(&action).map_err(Refusal::illegal)?;
    }
    let view = seat.view();
    Ok(json!(
        view.ocean()
            .vessels()
            .iter()
            .map(|vessel| snapshot::hull(view.rules(), vessel))
            .collect_vec()
    ))
}

#[derive(Deserialize)]
pub(super) struct Moving {
    /// Any cell of the ship.
    ship: String,
}

pub(super) async fn berths(
    Seated { live, seat }: Seated,
    Options(moving): Options<Moving>,
) -> Reply {
    let room = live.room();
    let (rules, ocean) = (room.game().rules(), room.game().view(seat).ocean());
    let Coordinate(cell) = moving.ship.parse().map_err(Refusal::malformed)?;
    let kind = ocean.movable(cell).map_err(Refusal::illegal)?.ship().kind;
    Ok(Json(
        json!({ "refusals": refusals(rules, kind, |pose| ocean.check_move(cell, pose)) }),
    ))
}

/// Each pose with its corner on the board that the ship can't take, and why.
fn refusals(rules: &Rules, kind: usize, check: impl Fn(Pose) -> Result<(), Illegal>) -> Value {
    let poses = rules
        .size()
        .cells()
        .cartesian_product(Orientation::of(&rules.ships()[kind].shape));
    let refusal = |(corner, &orientation)| {
        let pose = Pose {
            corner,
            orientation,
        };
        Some((pose.to_string(), check(pose).err()?.to_string()))
    };
    poses.filter_map(refusal).collect()
}
