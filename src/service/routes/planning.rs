//! Where ships may go, so that the page can show it without knowing the rules. Nothing here is
//! stored.

use crate::ai::RemoteSeat;
use crate::game::{
    Action, Coordinate, Habit, Illegal, NotationError, Ocean, Orientation, Pose, Rules, Stage,
};
use crate::seeded_rng;
use serde::Deserialize;

use super::{Reply, take_seat};
use crate::service::call::Call;
use crate::service::exchange::{Answer, Request};
use crate::service::protocol::{
    ApiError, Hull, IllegalMoves, IllegalPoses, PlanAnswer, PlanRequest, PlannedShip,
};
use crate::service::room::oceans::hulls;

pub(super) fn plan(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let request: PlanRequest = request.json()?;
    // Not the game's own seed, which a random fleet would say something about.
    let seed = call.service.secrets.seed();
    let room = call.room(&seated.game)?;
    let rules = room.game().rules();
    let mut seat = RemoteSeat::new(rules.clone());
    if rules.draft_budget().is_some() {
        for ship in &request.ships {
            seat.apply(&Action::Draft(ship.letter))?;
        }
    }
    let mut ocean = Ocean::new(rules);
    for (index, ship) in request.ships.iter().enumerate() {
        if let Some(pose) = &ship.pose
            && request.lift != Some(index)
        {
            ocean.place(kind_of(rules, ship)?, pose.parse()?)?;
        }
    }

    let mut refusals = None;
    if let Some(index) = request.lift {
        let Some(lifted) = request.ships.get(index) else {
            return Err(ApiError::malformed("`lift` is not a ship"));
        };
        let kind = kind_of(rules, lifted)?;
        let check = |pose| ocean.check_placement(kind, pose);
        refusals = Some(illegal_poses(rules, kind, check));
    }
    let random = request.random.then(|| random_fleet(&mut seat, seed));
    let budget = match seat.view().stage() {
        Stage::Drafting(budget) => budget,
        _ => 0,
    };
    let affordable = rules.affordable(budget);
    Ok(Answer::json(&PlanAnswer {
        affordable: affordable.map(|kind| rules.ships()[kind].letter).collect(),
        refusals,
        random: random.transpose()?,
    }))
}

fn kind_of(rules: &Rules, ship: &PlannedShip) -> Result<usize, NotationError> {
    rules.find_ship(&ship.letter.to_string())
}

fn random_fleet(seat: &mut RemoteSeat, seed: u64) -> Result<Vec<Hull>, ApiError> {
    let mut rng = seeded_rng(seed, 0);
    for action in seat.view().random_set_up(Habit::Uniform, &mut rng)? {
        seat.apply(&action)?;
    }
    Ok(hulls(seat.view().rules(), seat.view().ocean()))
}

#[derive(Deserialize)]
struct MoveQuery {
    /// Any cell of the ship.
    ship: String,
}

pub(super) fn illegal_moves(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let query: MoveQuery = request.options()?;
    let view = call.room(&seated.game)?.game().view(seated.seat);
    let Coordinate(cell) = query.ship.parse()?;
    let kind = view.ocean().movable(cell)?.ship().kind;
    let check = |pose| view.ocean().check_move(cell, pose);
    let refusals = illegal_poses(view.rules(), kind, check);
    Ok(Answer::json(&IllegalMoves { refusals }))
}

/// Each pose with its corner on the board that fails `check`.
fn illegal_poses(
    rules: &Rules,
    kind: usize,
    check: impl Fn(Pose) -> Result<(), Illegal>,
) -> IllegalPoses {
    let mut illegal = serde_json::Map::new();
    for corner in rules.size().cells() {
        for &orientation in Orientation::of(&rules.ships()[kind].shape) {
            let pose = Pose {
                corner,
                orientation,
            };
            if let Err(reason) = check(pose) {
                illegal.insert(pose.to_string(), reason.to_string().into());
            }
        }
    }
    IllegalPoses(illegal)
}
