//! The AI's view of a game: heat maps while it lasts, and the review after it.

use std::sync::Arc;

use serde::Deserialize;

use super::games::check_over;
use super::lobby::preset;
use super::{Reply, take_seat};
use crate::ai::Belief;
use crate::ai::adviser::{Adviser, Refusal};
use crate::ai::review::{Review, Turn, moments};
use crate::ai::wrecks::{Wreck, wrecks};
use crate::game::{Coordinate, Game, Numbering, Seat, write_observation};
use crate::seeded_rng;
use crate::service::call::Call;
use crate::service::exchange::{Answer, JobKind, Request};
use crate::service::protocol::{
    AdviceAnswer, AdviceRequest, ApiError, Doubt, GameReview, HeatMap, LuckBySeat, Mode,
    ReviewFrame, ReviewedShot, ReviewedTurn, SeatLuck, Side,
};
use crate::service::room::oceans::{Oceans, with_wrecks};

#[derive(Deserialize)]
struct HeatQuery {
    #[serde(default)]
    ocean: Side,
}

pub(super) fn heat(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let query: HeatQuery = request.options()?;
    let effort = call.service.settings.effort;
    let room = call.room(&seated.game)?;
    let (game, mode) = (room.game(), room.header.mode);
    if !matches!(mode, Mode::Computer | Mode::Watch) {
        return Err(ApiError::forbidden("advice is off in games between people"));
    }
    let evidence = match query.ocean {
        Side::Other => game.view(seated.seat).observations(),
        Side::Own if mode == Mode::Watch => game.view(seated.seat.other()).observations(),
        // Without the computer's scans, which would show which special actions weren't moves.
        Side::Own => game.view(seated.seat).revealed(),
    };
    let (rules, evidence) = (game.rules().clone(), evidence.to_vec());
    Ok(Answer::slow(JobKind::Advice, move |_| {
        let belief = Belief::infer(&rules, &evidence, effort, &mut seeded_rng(0, 0));
        Ok(heat_map(&belief.map_err(ApiError::illegal)?))
    }))
}

/// For a game that is played on paper or in another program.
pub(super) fn elsewhere(call: &Call, request: &Request) -> Reply {
    let AdviceRequest { rules, entries } = request.json()?;
    let rules = preset(&rules)?;
    let effort = call.service.settings.effort;
    let advise = move || match Adviser::new(&rules, &entries, Numbering::FromZero, effort) {
        Ok(adviser) => advice(adviser),
        Err(refusal) => AdviceAnswer::Refusal {
            reason: refusal.reason(),
            conflict: match refusal {
                Refusal::Impossible(conflict) => conflict,
                Refusal::Unreadable(_) => Vec::new(),
            },
        },
    };
    Ok(Answer::slow(JobKind::Advice, move |_| Ok(advise())))
}

fn advice(adviser: Adviser) -> AdviceAnswer {
    let rules = adviser.view.rules();
    let wrecks = wrecks(&adviser.view, &adviser.belief);
    let doubt = |wreck: &Wreck| Doubt {
        entry: wreck.report,
        readings: Vec::from_iter(wreck.readings.iter().map(|it| write_observation(rules, it))),
    };
    let in_doubt = wrecks.iter().filter(|it| it.readings.len() > 1);
    AdviceAnswer::Advice {
        ocean: Box::new(with_wrecks(&adviser.view, &wrecks)),
        heat: heat_map(&adviser.belief),
        position: adviser.position(rules.name()),
        rest_of_blast: adviser.rest_of_blast(),
        doubts: in_doubt.map(doubt).collect(),
        reason: (adviser.best.as_ref()).and_then(|it| Some(it.reason?.to_string())),
        best: adviser.best.map(|it| it.action),
    }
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
struct ReviewQuery {
    /// Asks for one frame, in place of the whole review.
    turn: Option<usize>,
}

pub(super) fn review(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let query: ReviewQuery = request.options()?;
    let room = call.room(&seated.game)?;
    check_over(room)?;
    let (record, review, seat) = (room.record().clone(), Arc::clone(&room.review), seated.seat);
    if let Some(turn) = query.turn {
        let frame =
            move || frame(&record.game, seat, turn).ok_or_else(|| ApiError::not_found("turn"));
        return Ok(Answer::slow(JobKind::Advice, move |_| frame()));
    }
    Ok(Answer::slow(JobKind::Advice, move |_| {
        let review = review.get_or_init(|| Review::of_record(&record));
        Ok(GameReview {
            luck: LuckBySeat {
                a: describe_luck(review, Seat::A),
                b: describe_luck(review, Seat::B),
            },
            turns: review.turns.iter().map(describe_turn).collect(),
            noticed: review.noticed[seat as usize].clone(),
        })
    }))
}

fn frame(game: &Game, seat: Seat, turn: usize) -> Option<ReviewFrame> {
    let moment = moments(game).nth(turn)?;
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
        remembered: review.remembered[seat as usize],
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
