//! The text of a player's action request, parsed.

use crate::ai::RemoteSeat;
use crate::game::{Action, Rules, read_fleet, write_fleet};

use crate::service::protocol::{ApiError, Ending, LoggedAction, is_fleet_line};

pub(super) enum Command {
    /// A fleet that is known to be whole and legal.
    Fleet {
        /// As the log would write it, whatever the request's case and spacing.
        line: String,
        actions: Vec<Action>,
    },
    /// A shot, a move or a scan.
    Turn(Action),
    Resign,
    /// Gives up waiting for an opponent. Unlike resigning, it fails if one has come.
    Close,
    /// Ends a game whose opponent is gone or idle.
    End(Ending),
}

impl Command {
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, ApiError> {
        if is_fleet_line(text) {
            return Self::parse_fleet(rules, text);
        }
        match text.trim().to_ascii_lowercase().as_str() {
            "close" => return Ok(Self::Close),
            "claim" => return Ok(Self::End(Ending::Claimed)),
            "call-off" => return Ok(Self::End(Ending::CalledOff)),
            _ => {}
        }
        match text.parse()? {
            Action::Resign => Ok(Self::Resign),
            turn @ (Action::Fire(_) | Action::Volley(_) | Action::Move(..) | Action::Sonar(_)) => {
                Ok(Self::Turn(turn))
            }
            _ => Err(ApiError::illegal(
                "send the whole fleet at once, as in `fleet A0H B0H`",
            )),
        }
    }

    fn parse_fleet(rules: &Rules, text: &str) -> Result<Self, ApiError> {
        let actions = read_fleet(rules, text)?;
        let mut trial = RemoteSeat::new(rules.clone());
        for action in &actions {
            trial.apply(action)?;
        }
        if trial.view().stage().is_deploying() {
            return Err(ApiError::illegal("the fleet lacks some of its ships"));
        }
        let line = write_fleet(trial.view());
        Ok(Self::Fleet { line, actions })
    }

    /// What the log holds once this is played.
    pub fn logged(&self) -> LoggedAction {
        match self {
            Self::Fleet { line, .. } => LoggedAction::Fleet(line.clone()),
            Self::Turn(action) => LoggedAction::Plain(action.clone()),
            Self::Resign | Self::Close | Self::End(_) => LoggedAction::Plain(Action::Resign),
        }
    }
}
