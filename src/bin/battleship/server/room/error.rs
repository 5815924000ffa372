//! Why a room turns a request down.

use battleship::ai::PlayerError;
use battleship::game::{Illegal, NotationError};

use crate::server::limits::MAX_TURNS;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RoomError {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("send the whole fleet at once, as in `fleet A0H B0H`")]
    PiecemealFleet,
    #[error("the fleet lacks some of its ships")]
    ShortFleet,
    #[error("the fleet is already placed")]
    SecondFleet,
    #[error("a watcher's only action is `go`")]
    OnlyWatching,
    #[error("a game may last {MAX_TURNS} turns; all that is left is to resign")]
    TooManyTurns,
    #[error("this action is for step {given}, but the next is step {next}; fetch the game again")]
    WrongStep { given: usize, next: usize },
    #[error("this game is over")]
    TooLateToJoin,
    #[error("both seats in this game are taken")]
    SeatsTaken,
    #[error("a rematch follows a finished game")]
    TooEarlyForRematch,
    #[error("someone has just joined, so the game is on")]
    TooLateToClose,
    #[error("that needs an opponent who has been gone or idle for long enough")]
    TooEarlyToClaim,
    #[error("this game was called off")]
    CalledOff,
    #[error("this game has become part of another; ask again")]
    Merged,
    #[error("that seat has no computer")]
    NoComputer,
    #[error(transparent)]
    ComputerFailed(#[from] PlayerError),
}
