//! The exact test of each principle of play.

use whist_rules::Rank;

use super::{Principle, Principle::*, look::Look};
use crate::{conventions::trumps_called, situation::above};

impl<'a> Look<'a> {
    /// Whether `principle` is true of the card.
    pub fn keeps(&self, principle: Principle) -> bool {
        if self.breaks(principle).is_some() {
            return self.breaks(principle) == Some(false) && self.breaker(principle).is_some();
        }
        match principle {
            ReturnPartnersSuit => self.leads() && self.partner_led_it(),
            ShortSuit => self.leads() && self.lengths().min() == Some(self.mine.len()),
            _ if !self.is_high() => self.keeps_in_low(principle),
            _ if self.leads() => self.keeps_on_lead(principle),
            _ => self.keeps_in_trick(principle),
        }
    }

    /// For a principle that warns against something, whether this card does it. Such a principle is true of a
    /// card that does not, where another would.
    pub fn breaks(&self, principle: Principle) -> Option<bool> {
        let (high, leads) = (self.is_high(), self.leads());
        let (high_lead, throws) = (high && leads && !self.is_trump(), high && self.discards());
        Some(match principle {
            LeaveTheirSuit => {
                let may_have_more =
                    self.opener().is_some_and(|opener| self.is_their_suit() && !self.lacks(opener));
                high_lead && may_have_more && !self.is_master()
            }
            WaitWithHonours => high && leads && self.waiting_honour().is_some(),
            KeepControl => high && leads && self.is_master() && self.run.len() == 1 && self.under.len() >= 2,
            KeepWinners => throws && self.is_master(),
            KeepAGuard => throws && self.barely_guarded().is_some(),
            KeepLength => throws && self.is_long(),
            KeepPartnersSuit => {
                let partner = self.at.seat.partner();
                let is_partners = self.opener() == Some(partner) && !self.lacks(partner);
                throws && is_partners && self.mine.len() <= 2 && !self.is_master()
            }
            KeepTrumps => {
                leads && self.is_trump() && (self.own_trumps() <= 3 || !self.they_may_have_trumps())
            }
            GiveNoRuff => high_lead && self.may_be_ruffed(),
            KeepAnExit => !high && self.is_exit(),
            GiveThemNoDiscard => !high && leads && self.opponents_out() > 0,
            _ => return None,
        })
    }

    /// A legal card that goes against the warning.
    pub fn breaker(&self, principle: Principle) -> Option<Look<'a>> {
        self.choices().find(|other| other.breaks(principle) == Some(true))
    }

    /// The seat's only card of its suit that is under all, or all but one, of those out.
    fn is_exit(&self) -> bool {
        let is_low = self.under.len() <= 1 && self.rivals.len() > self.under.len();
        is_low && self.is_bottom() && self.run.len() == 1 && (self.discards() || !self.is_top())
    }

    fn keeps_on_lead(&self, principle: Principle) -> bool {
        let (seat, length) = (self.at.seat, self.mine.len());
        let (plain, head) = (!self.is_trump(), self.head());
        match principle {
            CashWinners => self.is_master(),
            TopOfSequence => {
                self.is_top()
                    && self.run.len() >= 2
                    && self.is_honour()
                    && (1..=3).contains(&self.rivals.len())
            }
            LongSuit => {
                let is_longest = self.choices().all(|other| other.is_trump() || other.mine.len() <= length);
                plain && !self.out.is_empty() && (length >= 4 && is_longest || length >= 3 && self.is_long())
            }
            LeadToPartner => {
                let partner_may_win = !(self.at.may_hold(seat.partner()) & self.rivals).is_empty();
                let are_weak = self.opponents_out() > 0 || self.they_let_it_win();
                plain && partner_may_win && are_weak && !self.may_be_ruffed()
            }
            LeadThroughStrength => {
                plain
                    && self.opener() == Some(seat.left())
                    && !head.is_master()
                    && !self.lacks(seat.left())
                    && !self.lacks(seat.partner())
            }
            LeadLow => {
                !self.is_top() && head.run.len() == 1 && head.rivals.len() <= 3 && self.rivals.len() >= 2
            }
            SafeLead => {
                plain
                    && !self.may_be_ruffed()
                    && head.rivals.len() >= length.min(3)
                    && self.opponents_out() < 2
            }
            DrawTrumps => {
                let is_strong = length >= 4 || self.at.can_draw_trumps() || head.is_master();
                !plain && self.they_may_have_trumps() && (is_strong || self.has_side_winner())
            }
            AnswerTheCall => !plain && trumps_called(self.view),
            GivePartnerARuff => {
                let may_trump = !self.at.trumps(self.at.may_hold(seat.partner())).is_empty();
                let is_short = self.lacks(seat.partner()) || self.partner_threw_it() || self.out.len() <= 2;
                plain && !self.is_master() && may_trump && is_short
            }
            ForceTheirTrumps => self.may_be_ruffed(),
            MakeAVoid => self.shortens_for_ruff(),
            _ => false,
        }
    }

    fn shortens_for_ruff(&self) -> bool {
        let is_short = self.mine.len() <= 2 && self.out.len() >= self.mine.len() + 3;
        !self.is_trump() && self.own_trumps() > 0 && is_short && !self.head().is_master()
    }

    fn keeps_in_trick(&self, principle: Principle) -> bool {
        let (place, follows, beats, best) = (self.place(), self.follows(), self.beats(), self.best());
        let could_beat = !self.beating().is_empty();
        let cheaper = || (self.lower & self.beating()).into_iter().map(|card| self.with(card));
        match principle {
            SecondHandLow => place == 1 && follows && self.is_bottom(),
            ThirdHandHigh => {
                let trick = self.view.plays().map_or(&[][..], |plays| plays.current());
                let is_highest = above(trick.iter().copied().collect(), self.card).is_empty();
                place == 2 && follows && self.is_top() && is_highest
            }
            CoverAnHonour => {
                let is_honour = best.rank() >= Rank::TEN;
                place == 1 && follows && beats && is_honour && !self.is_master() && cheaper().next().is_none()
            }
            TakeTheTrick => self.wins() && !self.partner_wins(),
            MakeThemPay => follows && beats && !self.wins() && !self.partner_wins(),
            WinCheaply => {
                let is_enough = self.wins() && !cheaper().any(|card| card.wins())
                    || self.ruffs() && beats && !self.wins();
                is_enough && !self.partner_wins() && !self.is_top()
            }
            Overtake => self.partner_wins() && beats,
            RuffHigh => {
                self.ruffs()
                    && place < 3
                    && cheaper().any(|card| !(self.threats(card.card) - self.rivals).is_empty())
            }
            Finesse => {
                let head = self.head();
                let between = (self.rivals - head.rivals).len();
                follows && beats && !self.wins() && place == 2 && head.rivals.len() <= 1 && between == 1
            }
            HoldUp => {
                follows && self.they_are_winning() && !beats && could_beat && self.head().rivals.len() <= 1
            }
            TrustPartner => self.partner_is_winning() && !beats && could_beat && self.is_bottom(),
            Unblock => {
                let partners =
                    self.partner_led_it() && !self.is_trump() && !self.lacks(self.at.seat.partner());
                let is_in_the_way = self.is_top() && !self.is_bottom() && self.rivals.len() <= 2;
                follows
                    && partners
                    && is_in_the_way
                    && self.mine.len() <= 3
                    && (!beats || self.partner_wins())
            }
            SaveHighCards => !beats && self.is_bottom() && !self.is_top(),
            DiscardFromWeakness => {
                let weakness = |card: &Look| card.head().rivals.len();
                let is_weakest =
                    self.choices().all(|card| card.is_trump() || weakness(&card) <= weakness(self));
                let is_weak = weakness(self) >= self.mine.len().min(4) || weakness(self) > 0 && is_weakest;
                self.discards() && self.is_bottom() && is_weak
            }
            Ruff => self.ruffs() && beats && !self.partner_wins(),
            WasteNoTrump => self.discards() && self.own_trumps() > 0,
            MakeAVoid => self.discards() && self.shortens_for_ruff(),
            _ => false,
        }
    }

    fn keeps_in_low(&self, principle: Principle) -> bool {
        let (leads, follows, beats) = (self.leads(), self.follows(), self.beats());
        let must_beat = self.beating() == self.mine;
        let is_ours_anyway = || self.choices().all(|card| card.is_sure());
        match principle {
            DuckHigh => follows && !beats && (self.higher - self.beating()).is_empty(),
            StayUnder => follows && !beats && !self.beating().is_empty(),
            WinHigh => follows && self.is_top() && !self.is_bottom() && (must_beat || is_ours_anyway()),
            LetThemOvertake => follows && must_beat && self.is_bottom() && !self.is_top() && !self.is_sure(),
            TakeOneEarly => {
                let is_high =
                    self.is_top() && !self.under.is_empty() && self.under.len() >= self.rivals.len();
                is_high && (leads && self.opponents_out() < 2 || follows && beats && !must_beat)
            }
            LeadToLose => {
                let is_low = self.threats(self.card).len() > self.under.len();
                leads && is_low && self.opponents_out() < 2
            }
            GivePartnerADiscard => leads && self.lacks(self.at.seat.partner()) && !self.is_sure(),
            ShedDanger => {
                let is_worst =
                    self.danger() > 0 && self.choices().all(|other| other.danger() <= self.danger() + 15);
                self.discards() && self.is_top() && (is_worst || self.danger() >= 50)
            }
            ShedTheLiveSuit => {
                let is_dangerous = |card: &Look| card.is_top() && card.under.len() > card.rivals.len();
                let is_livest =
                    self.choices().filter(is_dangerous).all(|card| card.out.len() <= self.out.len());
                self.discards() && is_dangerous(self) && is_livest
            }
            EmptyASuit => {
                self.discards() && self.is_top() && self.mine.len() <= 2 && self.out.len() > self.mine.len()
            }
            _ => false,
        }
    }

    /// Whether a true principle is also to the point. Some are true in places where no teacher would quote them.
    pub fn is_apt(&self, principle: Principle) -> bool {
        match principle {
            ReturnPartnersSuit if self.is_trump() => self.they_may_have_trumps(),
            ReturnPartnersSuit => self.is_high() && !self.lacks(self.at.seat.partner()),
            ShortSuit => {
                !self.is_high() && !self.out.is_empty() && self.mine.len() <= 3 && self.mine != self.at.hand
            }
            SecondHandLow => !self.is_top() && !self.wins() && !self.beating().is_empty(),
            CashWinners => !self.may_be_ruffed() || self.out.is_empty(),
            ThirdHandHigh => self.beats() && !self.partner_wins(),
            _ => true,
        }
    }
}
