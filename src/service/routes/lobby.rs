//! Before a game: opening one, and taking a seat.

use itertools::Itertools;

use super::{Reply, player};
use crate::ai::{Builtin, Effort, PlayerKind};
use crate::game::{Rules, Seat};
use crate::service::call::Call;
use crate::service::exchange::{Answer, Request};
use crate::service::limits::{CLOCK_SECONDS, MAX_NAME_LENGTH};
use crate::service::protocol::{
    ApiError, Guest, Invitation, Mode, NewGame, Offer, Phase, QuickMatches, Ticket,
};
use crate::service::room::Room;
use crate::service::secret::SecretHash;
use crate::service::stored::{Header, Occupant, Standing};
use crate::text::{capitalised, printable, quote};

const DEFAULT_RULES: &str = "v2";

pub(super) fn waiting(call: &Call) -> Answer {
    Answer::json(&QuickMatches {
        waiting: on_offer(call).map(offer).collect(),
    })
}

pub(super) fn invitation(call: &mut Call, request: &Request, game: &str) -> Reply {
    let player = player::of(call, request)?;
    let room = call.room(game)?;
    let header = &room.header;
    Ok(Answer::json(&Invitation {
        offer: offer(header),
        open: room.phase() == Phase::Waiting,
        closed: header.is_over()
            && header.occupants.contains(&None)
            && header.standing.merged_into.is_none(),
        seats: player.iter().flat_map(|it| header.seats_of(it)).collect(),
    }))
}

pub(super) fn join(call: &mut Call, request: &Request, game: &str) -> Reply {
    let guest = request.json()?;
    admit(call, request, game, &guest)
}

pub(super) fn create(call: &mut Call, request: &Request) -> Reply {
    let wanted: NewGame = request.json()?;
    let rules = preset(wanted.rules.as_deref().unwrap_or(DEFAULT_RULES))?;
    let (mut first, mut second) = occupants(&wanted, &rules, call.service.settings.effort)?;
    check_clock(&wanted)?;
    let mut tokens = vec![hand_over(
        call,
        request,
        &mut first,
        wanted.token.as_deref(),
    )?];
    if let Some(second) = second.as_mut().filter(|_| wanted.mode == Mode::Local) {
        tokens.push(hand_over(call, request, second, None)?);
    } else if let Some((game, seat)) = first.token.as_ref().and_then(|it| open_seat(call, it)) {
        return Ok(ticket(game, tokens, seat));
    }
    if wanted.mode == Mode::Quick {
        let has_rules = |it: &Header| wanted.rules.is_none() || it.rules_name == rules.name();
        let suitable = on_offer(call).find(|it| it.clock == wanted.clock && has_rules(it));
        if let Some(game) = suitable.map(|it| it.id.clone()) {
            let guest = Guest {
                name: wanted.name,
                token: wanted.token,
            };
            return admit(call, request, &game, &guest);
        }
    }
    call.check_capacity()?;
    let game = call.service.secrets.game_id();
    let header = Header {
        id: game.clone(),
        mode: wanted.mode,
        rules_name: rules.name().to_owned(),
        rules: rules.text().into(),
        seed: call.service.secrets.seed(),
        clock: wanted.clock,
        occupants: [Some(first), second],
        standing: Standing::default(),
        waits: None,
    };
    let mut room = Room::new(header, rules, call.now());
    room.see(Seat::A, call.now());
    call.open(room);
    call.start_computer(&game)?;
    Ok(ticket(game, tokens, Seat::A))
}

fn occupants(
    wanted: &NewGame,
    rules: &Rules,
    effort: Effort,
) -> Result<(Occupant, Option<Occupant>), ApiError> {
    let (name, opponent) = (wanted.name.as_deref(), wanted.opponent.as_deref());
    let mut first = match wanted.mode {
        Mode::Watch => computer_named(name, rules, effort)?,
        _ => person_named(name, Seat::A)?,
    };
    let mut second = match wanted.mode {
        Mode::Computer | Mode::Watch => computer_named(opponent, rules, effort)?,
        Mode::Local => person_named(opponent, Seat::B)?,
        Mode::Invite | Mode::Quick => return Ok((first, None)),
    };
    if first.is_computer() && second.name == first.name {
        first.name += " 1";
        second.name += " 2";
    }
    Ok((first, Some(second)))
}

/// The game in play where `token` holds a seat, which makes a request with it a repeat.
fn open_seat(call: &Call, token: &SecretHash) -> Option<(String, Seat)> {
    let mut open = call
        .service
        .rooms
        .values()
        .map(|it| &it.header)
        .filter(|it| !it.is_over());
    open.find_map(|it| it.seats_of(token).next().map(|seat| (it.id.clone(), seat)))
}

fn on_offer<'a>(call: &'a Call) -> impl Iterator<Item = &'a Header> {
    call.service
        .rooms
        .values()
        .filter(|it| it.is_on_offer(call.now()))
        .map(|it| &it.header)
}

fn offer(header: &Header) -> Offer {
    Offer {
        host: header.occupant(Seat::A).map(|host| host.name.clone()),
        rules: header.rules_name.clone(),
        game: header.id.clone(),
        clock: header.clock,
    }
}

fn ticket(game: String, tokens: Vec<String>, seat: Seat) -> Answer {
    let seat = Some(seat);
    Answer::json(&Ticket { game, tokens, seat })
}

fn check_clock(request: &NewGame) -> Result<(), ApiError> {
    let is_between_people = matches!(request.mode, Mode::Invite | Mode::Quick);
    let is_allowed = |seconds| is_between_people && CLOCK_SECONDS.contains(&seconds);
    if !request.clock.is_none_or(is_allowed) {
        let (least, most) = CLOCK_SECONDS.into_inner();
        return Err(ApiError::malformed(format!(
            "a clock is for an invitation or a quick match, and gives {least} to {most} seconds"
        )));
    }
    Ok(())
}

fn admit(call: &mut Call, request: &Request, game: &str, guest: &Guest) -> Reply {
    let mut occupant = person_named(guest.name.as_deref(), Seat::B)?;
    let token = hand_over(call, request, &mut occupant, guest.token.as_deref())?;
    let now = call.now();
    call.room(game)?.admit(occupant, now)?;
    Ok(ticket(game.to_owned(), vec![token], Seat::B))
}

pub(super) fn preset(name: &str) -> Result<Rules, ApiError> {
    Rules::preset(name).ok_or_else(|| {
        let name = quote(name);
        let choices = Rules::preset_names().join(", ");
        ApiError::malformed(format!("{name} is not a rule set: choose {choices}"))
    })
}

/// Gives a seat to the request's player, and to a token, of which the occupant keeps only the hash.
fn hand_over(
    call: &mut Call,
    request: &Request,
    occupant: &mut Occupant,
    chosen: Option<&str>,
) -> Result<String, ApiError> {
    let token = chosen.map_or_else(|| call.service.secrets.token(), str::to_owned);
    occupant.token = Some(SecretHash::of_chosen("token", &token)?);
    occupant.player = player::of(call, request)?;
    Ok(token)
}

fn person_named(name: Option<&str>, seat: Seat) -> Result<Occupant, ApiError> {
    let name = name.unwrap_or_default().trim();
    if name.is_empty() {
        return Ok(Occupant::nameless(seat));
    }
    if name.chars().count() > MAX_NAME_LENGTH || printable(name) != name {
        return Err(ApiError::malformed(format!(
            "a name has at most {MAX_NAME_LENGTH} characters, and no control characters"
        )));
    }
    Ok(Occupant::new(name.to_owned(), PlayerKind::Human))
}

fn computer_named(name: Option<&str>, rules: &Rules, effort: Effort) -> Result<Occupant, ApiError> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("computer")) else {
        let strategy = Builtin::computer(rules);
        return Ok(Occupant::new(
            "Computer".to_owned(),
            PlayerKind::Computer(strategy, effort),
        ));
    };
    let strategy = name
        .parse()
        .map_err(|error| ApiError::malformed(format!("for a computer player, {error}")))?;
    let name = format!("{} AI", capitalised(&name.to_ascii_lowercase()));
    Ok(Occupant::new(name, PlayerKind::Computer(strategy, effort)))
}
