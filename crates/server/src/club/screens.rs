//! Keeping a night's matches on screen in step with its log. All of it may be done twice, by any node.

use std::sync::Arc;

use futures_util::future::{join_all, try_join_all};
use whist_club::{MemberId, Night, night::Screen};
use whist_table::{MatchId, PlayerId, Refusal, protocol::Action};

use crate::{App, table::Letter};

impl App {
    async fn open_screen(&self, night: &Night, screen: Screen) -> Result<(), Refusal> {
        let Screen { id, booking, seats } = screen;
        let members = seats.map(|seat| seat.map(|member| member.0));
        let (rules, round) = (night.terms.rules, booking.round);
        self.tables
            .open_with(id, |opener| opener.booked(booking, rules, members, night.dealings(round)))
            .await?;
        // Its clock must run though nobody comes.
        self.tables.send(id, Letter::Wake);
        Ok(())
    }

    /// Opens those of `screens` that are missing, and enters what the others have played.
    pub(super) async fn settle(
        &self,
        night: &Arc<Night>,
        screens: Vec<Screen>,
    ) -> Result<Arc<Night>, Refusal> {
        let Some(round) = screens.first().map(|screen| screen.booking.round) else {
            return Ok(night.clone());
        };
        let ids: Vec<_> = screens.iter().map(|screen| screen.id).collect();
        let open = self.store.heads(&ids).await?;
        let missing = screens.into_iter().filter(|screen| open.iter().all(|&(id, _)| id != screen.id));
        try_join_all(missing.map(|screen| self.open_screen(night, screen))).await?;
        self.store.enter_played(night.id, round, &ids).await
    }

    /// Ends the matches that were in play at `before`, and have no place in `after`.
    pub(super) async fn call_off(&self, before: &Night, after: Option<&Night>, by: PlayerId) {
        let kept: Vec<_> = after.into_iter().flat_map(Night::screens).map(|screen| screen.id).collect();
        let ended = before.screens().filter(|screen| !kept.contains(&screen.id));
        // One that was never opened, or cannot be reached, is left to its clock.
        join_all(ended.map(|screen| self.tables.ask(screen.id, by, Action::CallOff))).await;
    }

    /// Gives a member's seat to `player`, and says where it is.
    pub(super) async fn take_seat(
        &self,
        night: &Night,
        member: MemberId,
        player: PlayerId,
    ) -> Result<Option<MatchId>, Refusal> {
        let place = night.screen_of(member).and_then(|screen| Some((screen, screen.seat_of(member)?)));
        let Some((screen, seat)) = place else { return Ok(None) };
        self.open_screen(night, screen).await?;
        self.tables.ask(screen.id, player, Action::TakeBooked { seat }).await?;
        Ok(Some(screen.id))
    }
}
