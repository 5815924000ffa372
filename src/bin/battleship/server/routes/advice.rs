//! The AI's view of a game: heat maps while it lasts, and the review after it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::extract::{Options, Seated};
use super::games::expect_over;
use super::{Reply, Shared};
use crate::server::protocol::Mode;
use crate::server::refusal::Refusal;
use crate::server::snapshot;
use battleship::ai::Belief;
use battleship::ai::review::{Review, Turn, moments};
use battleship::game::{Coordinate, Seat};
use battleship::seeded_rng;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Own,
    #[default]
    Other,
}

#[derive(Deserialize)]
pub(super) struct Which {
    #[serde(default)]
    ocean: Side,
}

pub(super) async fn heat(
    State(server): Shared,
    Seated { live, seat }: Seated,
    Options(which): Options<Which>,
) -> Reply {
    let room = live.room();
    if !matches!(room.mode, Mode::Computer | Mode::Watch) {
        return Err(Refusal::Forbidden("advice is off in games between people"));
    }
    let thinker = Arc::clone(&server);
    let infer = move || {
        let view = room.game().view(seat);
        let evidence = match which.ocean {
            Side::Other => view.observations(),
            Side::Own if room.mode == Mode::Watch => room.game().view(seat.other()).observations(),
            // Without the computer's scans, which would show that its special actions weren't moves.
            Side::Own => view.revealed(),
        };
        let belief = thinker
            .lanes
            .think(|effort| Belief::infer(view.rules(), evidence, effort, &mut seeded_rng(0, 0)));
        belief
            .map(|belief| Json(heat_map(&belief)))
            .map_err(Refusal::illegal)
    };
    server.lanes.advice.run(infer).await
}

fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

fn heat_map(belief: &Belief) -> Value {
    json!({
        "chances": belief.damage_chances().rows().map(|row| row.iter().copied().map(rounded).collect_vec()).collect_vec(),
        "exact": belief.layouts().is_some(),
        "layouts": belief.layouts().map(|layouts| layouts.to_string()),
        "error": rounded(belief.error()),
        "moved": rounded(belief.moved()),
    })
}

#[derive(Deserialize)]
pub(super) struct Step {
    turn: Option<usize>,
}

pub(super) async fn review(
    State(server): Shared,
    Seated { live, seat }: Seated,
    Options(step): Options<Step>,
) -> Reply {
    let (room, lane) = (live.room(), &server.lanes.advice);
    expect_over(&room)?;
    if let Some(turn) = step.turn {
        let frame = move || {
            let moment = moments(room.game())
                .nth(turn)
                .ok_or(Refusal::NotFound("turn"))?;
            let [own, other] = snapshot::open_seas(&moment.after, seat);
            Ok(Json(
                json!({ "own": own, "other": other, "heat": moment.belief().as_ref().map(heat_map) }),
            ))
        };
        return lane.run(frame).await;
    }
    let review = live
        .review
        .get_or_try_init(|| lane.run(move || Ok(Review::of(room.game()))))
        .await?;
    let luck = |seat: Seat| {
        let luck = review.luck(seat);
        let (expected, deviations) = (rounded(luck.expected), rounded(luck.deviations));
        (
            seat.to_string(),
            json!({ "shots": luck.shots, "hits": luck.hits, "expected": expected, "deviations": deviations }),
        )
    };
    let turns = Value::from_iter(review.turns.iter().map(describe_turn));
    Ok(Json(
        json!({ "luck": Value::from_iter(Seat::BOTH.map(luck)), "turns": turns }),
    ))
}

fn describe_turn(turn: &Turn) -> Value {
    let shot = turn.shot.as_ref().map(|shot| {
        json!({
            "hit": shot.did_damage,
            "chance": rounded(shot.chance),
            "best": rounded(shot.best),
            "best_cell": Coordinate(shot.best_cell).to_string(),
            "exact": shot.is_exact,
            "error": rounded(shot.error),
            "flagged": shot.is_flagged,
        })
    });
    json!({ "seat": turn.seat, "action": turn.action.to_string(), "shot": shot })
}
