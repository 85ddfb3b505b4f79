//! What goes wrong with the other card, as far as the seat can tell without playing it out.

use super::{
    Principle,
    Principle::*,
    look::Look,
    words::{name_in, one_of, the},
};
use crate::situation::top;

/// A clause whose subject is the card of `other`, unless nothing certain sets it apart from `better`.
pub fn otherwise(principle: Option<Principle>, better: &Look, other: &Look) -> Option<String> {
    let broken = principle.filter(|&principle| other.breaks(principle) == Some(true));
    let does = match broken {
        Some(principle) => against_warning(principle, other),
        None if !other.is_high() => in_low(principle, better, other)?,
        None if other.leads() => on_lead(better, other)?,
        None => in_trick(better, other)?,
    };
    Some(format!("{} {does}", the(other.card)))
}

fn against_warning(principle: Principle, other: &Look) -> String {
    let rank = |card: Option<_>| name_in(other.suit, card.unwrap_or(other.card));
    let suits = other.suit.name();
    match principle {
        LeaveTheirSuit => "helps them to set up their suit".into(),
        WaitWithHonours if other.waiting_honour() == Some(other.card) => {
            format!("can be taken by the {}", rank(top(other.rivals)))
        }
        WaitWithHonours => "opens the suit, and lets an opponent play last".into(),
        KeepControl => format!("takes one trick now, but gives up your hold on {suits}"),
        KeepWinners => "throws a winner away".into(),
        KeepAGuard
            if other.barely_guarded().is_some_and(|card| other.run.contains(card)) || other.is_top() =>
        {
            format!("gives up your hold on {suits}")
        }
        KeepAGuard => format!("lets your {} fall under a higher card", rank(other.barely_guarded())),
        KeepLength => "throws away a card that could become a winner".into(),
        KeepPartnersSuit => "makes it harder to reach partner's hand".into(),
        KeepTrumps => "spends a trump, and draws partner's too if partner has any".into(),
        GiveNoRuff => "offers them a trick with a small trump".into(),
        GiveThemNoDiscard if other.is_sure() => "is sure to land your side with the trick".into(),
        GiveThemNoDiscard => "lets that opponent throw a high card for nothing".into(),
        _ => format!("spends your lowest {}", one_of(other.suit)),
    }
}

fn on_lead(better: &Look, other: &Look) -> Option<String> {
    let rank = |card: Option<_>| name_in(other.suit, card.unwrap_or(other.card));
    let (same_suit, threats) = (better.suit == other.suit, other.threats(other.card));
    Some(if other.may_be_ruffed() && !better.may_be_ruffed() {
        format!("may be trumped, since an opponent has no {}", other.suit.name())
    } else if same_suit && other.card < better.card && !threats.is_empty() {
        "may let them win with a smaller card".into()
    } else if better.is_master() && !threats.is_empty() {
        "may lose the lead before you have taken that trick".into()
    } else if other.is_honour() && other.is_top() && other.run.len() == 1 && !threats.is_empty() {
        format!("can be taken by the {}", rank(top(threats)))
    } else if same_suit && other.is_master() {
        "wins now, but catches only small cards if they have them".into()
    } else if same_suit {
        return None;
    } else if other.breaks(LeaveTheirSuit) == Some(true) {
        "goes back to the suit that they opened".into()
    } else if other.is_trump() && !better.is_trump() {
        "spends one of your trumps".into()
    } else if better.is_trump() && better.they_may_have_trumps() {
        "leaves them their trumps, to trump your winners with".into()
    } else if other.waiting_honour().is_some_and(|honour| honour > other.card) {
        format!("leads away from your {}", rank(other.waiting_honour()))
    } else if other.breaks(KeepControl) == Some(true) {
        format!("gives up your hold on {}", other.suit.name())
    } else if better.keeps(GivePartnerARuff) {
        "passes up the chance of a trick for partner's trumps".into()
    } else if better.keeps(LongSuit) || better.keeps(TopOfSequence) || better.keeps(ReturnPartnersSuit) {
        format!("spends your turn to lead without setting up {}", better.suit.name())
    } else {
        return None;
    })
}

fn in_trick(better: &Look, other: &Look) -> Option<String> {
    let rank = |card: Option<_>| name_in(other.suit, card.unwrap_or(other.card));
    let (best, threats) = (rank(Some(other.best())), other.threats(other.card));
    Some(if other.beats() {
        if other.partner_is_winning() && !better.beats() {
            format!(
                "is spent on a trick that partner {}",
                if other.partner_wins() { "is winning" } else { "may win" }
            )
        } else if better.beats() && other.card > better.card && !better.wins() {
            "spends a higher card that could wait".into()
        } else if better.beats() && other.card > better.card {
            "spends a higher card than the trick needs".into()
        } else if better.beats() && threats.is_empty() {
            format!("leaves your {} in the way", rank(Some(better.card)))
        } else if better.beats() {
            if other.ruffs() { "is easier to overtrump" } else { "is easier to beat" }.into()
        } else if other.ruffs() {
            "uses up one of your trumps".into()
        } else if !threats.is_empty() {
            format!("can still be beaten by the {}", rank(top(threats)))
        } else {
            format!("takes this trick, but is then gone when {} are led again", other.suit.name())
        }
    } else if better.beats() {
        match (other.they_are_winning(), other.place()) {
            (true, 1) => format!("leaves their {best} for partner to beat"),
            (true, _) => format!("lets their {best} take the trick"),
            (false, _) if other.partner_wins() => "leaves partner to lead next".into(),
            (false, _) => format!("lets the last player win by beating the {best}"),
        }
    } else if other.ruffs() {
        "wastes a trump that cannot win".into()
    } else if better.suit == other.suit && other.card > better.card {
        "throws a higher card away for nothing".into()
    } else if better.suit == other.suit {
        format!("leaves your {} in the way", rank(Some(better.card)))
    } else {
        let warnings = [KeepWinners, KeepAGuard, KeepLength, KeepPartnersSuit].into_iter();
        let mut broken = warnings.filter(|&warning| other.breaks(warning) > better.breaks(warning));
        broken
            .next()
            .map_or(format!("weakens your {}", other.suit.name()), |warning| against_warning(warning, other))
    })
}

fn in_low(principle: Option<Principle>, better: &Look, other: &Look) -> Option<String> {
    let kept = name_in(other.suit, better.card);
    let same_suit = better.suit == other.suit;
    Some(if other.is_sure() && !better.is_sure() {
        "is sure to land your side with the trick".into()
    } else if other.beats() && !better.beats() {
        if other.is_sure() { "puts you on lead".into() } else { "goes over, and may be left to win".into() }
    } else if same_suit && other.card > better.card {
        "is harder for them to go over".into()
    } else if same_suit || other.discards() && !better.under.is_empty() {
        format!("leaves you with the {kept}, which can win a trick later")
    } else if other.discards() {
        format!("leaves you still holding the {kept}")
    } else if other.opponents_out() > better.opponents_out() {
        format!("lets an opponent who has no {} throw a high card", other.suit.name())
    } else if other.under.len() > other.rivals.len() && better.under.len() < better.rivals.len() {
        "is easy for them to stay under".into()
    } else if other.breaks(KeepAnExit) == Some(true) {
        format!("spends your lowest {}, and leaves the higher ones exposed", one_of(other.suit))
    } else if principle == Some(ShortSuit) {
        format!("leaves you having to follow suit in {}", better.suit.name())
    } else {
        return None;
    })
}
