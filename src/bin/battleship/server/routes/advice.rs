//! The AI's view of a game: heat maps while it lasts, and the review after it.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use battleship::ai::Belief;
use battleship::ai::review::{Review, Turn, moments};
use battleship::game::{Coordinate, Numbering, Seat};
use battleship::seeded_rng;
use serde::Deserialize;

use super::error::Reply;
use super::extract::{Body, Options, Seated, Shared};
use super::games::check_over;
use super::lobby::preset;
use crate::adviser::{Advice, Refusal};
use crate::server::protocol::{
    AdviceAnswer, AdviceRequest, ApiError, GameReview, HeatMap, LuckBySeat, Mode, ReviewFrame,
    ReviewedShot, ReviewedTurn, SeatLuck, Side,
};
use crate::server::room::Room;
use crate::server::room::oceans::Oceans;

#[derive(Deserialize)]
pub(super) struct HeatQuery {
    #[serde(default)]
    ocean: Side,
}

pub(super) async fn heat(
    State(server): Shared,
    Seated { loaded, seat, .. }: Seated,
    Options(query): Options<HeatQuery>,
) -> Reply<HeatMap> {
    let room = loaded.room();
    if !matches!(room.mode, Mode::Computer | Mode::Watch) {
        return Err(ApiError::forbidden("advice is off in games between people"));
    }
    let effort = server.settings.effort;
    let infer = move || {
        let game = room.game();
        let evidence = match query.ocean {
            Side::Other => game.view(seat).observations(),
            Side::Own if room.mode == Mode::Watch => game.view(seat.other()).observations(),
            // Without the computer's scans, which would show which special actions weren't moves.
            Side::Own => game.view(seat).revealed(),
        };
        Belief::infer(game.rules(), evidence, effort, &mut seeded_rng(0, 0))
    };
    let belief = server.pools.advice.run(infer).await?;
    Ok(Json(heat_map(&belief.map_err(ApiError::illegal)?)))
}

/// For a game that is played on paper or in another program.
pub(super) async fn elsewhere(
    State(server): Shared,
    Body(request): Body<AdviceRequest>,
) -> Reply<AdviceAnswer> {
    let rules = preset(&request.rules)?;
    let effort = server.settings.effort;
    let work = move || match Advice::new(&rules, &request.entries, Numbering::FromZero, effort) {
        Ok(advice) => AdviceAnswer::Advice {
            ocean: Box::new(Oceans::known_to(&advice.view).other),
            heat: heat_map(&advice.belief),
            position: advice.position(rules.name()),
            rest_of_blast: advice.rest_of_blast(),
            reason: advice
                .best
                .as_ref()
                .and_then(|it| Some(it.reason?.to_string())),
            best: advice.best.map(|it| it.action),
        },
        Err(refusal) => AdviceAnswer::Refusal {
            reason: refusal.reason(),
            conflict: match refusal {
                Refusal::Impossible(conflict) => conflict,
                Refusal::Unreadable(_) => Vec::new(),
            },
        },
    };
    Ok(Json(server.pools.advice.run(work).await?))
}

fn heat_map(belief: &Belief) -> HeatMap {
    let round_row = |row: &[f64]| row.iter().copied().map(rounded).collect();
    HeatMap {
        chances: belief.damage_chances().rows().map(round_row).collect(),
        exact: belief.layouts().is_some(),
        layouts: belief.layouts().map(|layouts| layouts.to_string()),
        error: rounded(belief.error()),
        moved: rounded(belief.moved()),
    }
}

#[derive(Deserialize)]
pub(super) struct ReviewQuery {
    /// Asks for one frame, in place of the whole review.
    turn: Option<usize>,
}

pub(super) async fn review(
    State(server): Shared,
    Seated { loaded, seat, .. }: Seated,
    Options(query): Options<ReviewQuery>,
) -> Result<Response, ApiError> {
    let room = loaded.room();
    check_over(&room)?;
    let pool = &server.pools.advice;
    if let Some(turn) = query.turn {
        let frame = pool.run(move || frame(&room, seat, turn)).await?;
        let frame = frame.ok_or_else(|| ApiError::not_found("turn"))?;
        return Ok(Json(frame).into_response());
    }
    let work_out = || pool.run(move || Review::of_record(room.record()));
    let review = loaded.review.get_or_try_init(work_out).await?;
    let review = GameReview {
        luck: LuckBySeat {
            a: describe_luck(review, Seat::A),
            b: describe_luck(review, Seat::B),
        },
        turns: review.turns.iter().map(describe_turn).collect(),
        noticed: review.noticed[seat as usize].clone(),
    };
    Ok(Json(review).into_response())
}

fn frame(room: &Room, seat: Seat, turn: usize) -> Option<ReviewFrame> {
    let moment = moments(room.game()).nth(turn)?;
    let Oceans { own, other } = Oceans::revealed(&moment.after, seat);
    let heat = moment.belief().as_ref().map(heat_map);
    Some(ReviewFrame { own, other, heat })
}

fn describe_luck(review: &Review, seat: Seat) -> SeatLuck {
    let luck = review.luck(seat);
    SeatLuck {
        shots: luck.shots,
        hits: luck.hits,
        expected: rounded(luck.expected),
        deviations: rounded(luck.deviations),
    }
}

fn describe_turn(turn: &Turn) -> ReviewedTurn {
    ReviewedTurn {
        seat: turn.seat,
        action: turn.action.clone(),
        shot: turn.shot.as_ref().map(|shot| ReviewedShot {
            hit: shot.did_damage,
            outcome: shot.outcome.to_string(),
            chance: rounded(shot.chance),
            best: rounded(shot.best),
            best_cell: Coordinate(shot.best_cell).to_string(),
            exact: shot.is_exact,
            error: rounded(shot.error),
            flagged: shot.is_flagged,
        }),
    }
}

/// To four decimals, which keeps a heat map's JSON short.
fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}
