//! Why some text or some action is refused. Each displays as a clause for the player.

/// Text that is not a coordinate, a placement or an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub(super) String);

/// An action that the rules don't allow. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// It is the other player's turn, or they are still placing ships.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The action belongs to another stage of the game.
    #[error("that can't be done now: {0}")]
    WrongStage(&'static str),
    /// The cell isn't on the board.
    #[error("{0}")]
    OffBoard(String),
    /// The shots are too few or too many, or two are at one cell.
    #[error("{0}")]
    BadVolley(String),
    /// The ship can't lie there.
    #[error("{0}")]
    BadPlacement(String),
    /// The ship can't be drafted.
    #[error("{0}")]
    BadPick(String),
    /// The barrels are too few, too many, or not on empty cells.
    #[error("barrels must be as many as the rules say, each on an empty cell")]
    BadBarrels,
    /// There is no ship that can move at that cell.
    #[error("{0}")]
    CannotMove(String),
    /// The special action is used up, or not in these rules.
    #[error("you have no {0} left")]
    UsedUp(&'static str),
    /// No random layout was found for the ships still to be placed.
    #[error("there is too little room left for the remaining ships")]
    NoRoom,
}
