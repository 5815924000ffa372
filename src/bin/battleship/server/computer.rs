//! Lets the computers in a room play.

use std::sync::Arc;

use super::hall::Live;
use super::protocol::{Mode, Order, Phase};
use super::refusal::Refusal;
use super::room::Room;
use super::{Server, log};
use battleship::ai::Driver;
use battleship::game::Seat;

/// The computer that should act unasked. Those that are watched set up, and then wait for `go`.
fn due(room: &Room) -> Option<Seat> {
    let is_computer = |&seat: &Seat| room.occupant(seat).is_some_and(|it| it.strategy.is_some());
    match room.phase() {
        Phase::Setup => Seat::BOTH
            .into_iter()
            .filter(is_computer)
            .find(|&seat| !room.is_ready(seat)),
        Phase::Battle if room.mode != Mode::Watch => room.game().next_to_act().filter(is_computer),
        _ => None,
    }
}

impl Server {
    /// Starts any computer that is due. Every request for a game calls this, so a turn that a
    /// restart or a failure cut short is taken up again.
    pub(super) fn wake_computer(self: &Arc<Self>, live: &Arc<Live>) {
        if due(&live.room()).is_some() {
            tokio::spawn(Arc::clone(self).play_while_due(Arc::clone(live)));
        }
    }

    async fn play_while_due(self: Arc<Self>, live: Arc<Live>) {
        let _only_thinker = live.thinking.lock().await;
        while let Some(seat) = due(&live.room()) {
            match self.play_computer(&live, seat).await {
                Ok(()) => {}
                Err(Refusal::Failed(reason)) if !*self.stopping.borrow() => {
                    return log::failure(format_args!("a computer player failed: {reason}"));
                }
                // The game changed meanwhile, or the server is stopping.
                Err(_) => return,
            }
        }
    }

    /// A watcher's order to play the next turn.
    pub(super) async fn advance(
        self: &Arc<Self>,
        live: &Arc<Live>,
        seat: Seat,
        order: &Order,
    ) -> Result<(), Refusal> {
        if !order.action.trim().eq_ignore_ascii_case("go") {
            return Err(Refusal::illegal("a watcher's only action is `go`"));
        }
        let _only_thinker = live.thinking.lock().await;
        let room = live.room();
        if order.step < room.step(seat) {
            return Ok(());
        }
        room.expect_step(seat, order.step)?;
        self.play_computer(
            live,
            room.game()
                .next_to_act()
                .ok_or_else(|| Refusal::illegal("the game is over"))?,
        )
        .await
    }

    /// The room isn't held during the thinking. If it has changed by the end, the result is dropped.
    async fn play_computer(self: &Arc<Self>, live: &Arc<Live>, seat: Seat) -> Result<(), Refusal> {
        let server = Arc::clone(self);
        let room = live.room();
        let think = move || {
            server.lanes.think(|effort| {
                let strategy = room.occupant(seat).and_then(|occupant| occupant.strategy);
                let strategy =
                    strategy.ok_or_else(|| Refusal::failed("that seat has no computer"))?;
                let mut driver = Driver::new(room.record());
                driver
                    .step(seat, &mut strategy.player(effort))
                    .map_err(Refusal::failed)?;
                Ok(driver.game().clone())
            })
        };
        let later = self.lanes.players.run(think).await?;
        self.change(live, move |room: &mut Room| {
            room.catch_up(&later).map(|()| None)
        })
        .await
        .map(drop)
    }
}
