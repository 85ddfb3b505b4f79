//! How a principle applies to the cards in hand. Each clause says only what the principle's test has made sure of.

use super::{
    Principle,
    Principle::*,
    look::Look,
    words::{count, name_in, number, one_of, the},
};
use crate::situation::{bottom, top};

/// A clause that names the card of `look`, of which `principle` is true. A warning speaks of `other` if it can.
pub fn applies(principle: Principle, look: &Look, other: &Look) -> String {
    let is_breaker = other.breaks(principle) == Some(true);
    match if is_breaker { Some(*other) } else { look.breaker(principle) } {
        Some(breaker) => warning(principle, look, &breaker),
        None if !look.is_high() => in_low(principle, look),
        None if look.leads() => on_lead(principle, look),
        None => in_trick(principle, look, other),
    }
}

fn warning(principle: Principle, look: &Look, breaker: &Look) -> String {
    let (card, suits) = (the(look.card), breaker.suit.name());
    let kept = |card: Option<_>| name_in(look.suit, card.unwrap_or(breaker.card));
    let verb = match (look.leads(), look.follows(), look.ruffs()) {
        (true, ..) => "lead",
        (_, true, _) => "play",
        (_, _, true) => "trump with",
        _ => "throw",
    };
    match principle {
        LeaveTheirSuit => format!("lead {card}: the opponents opened {suits}, and want them led"),
        WaitWithHonours => {
            format!(
                "lead {card}, and wait for {suits} to come round to your {}",
                name_in(breaker.suit, breaker.waiting_honour().unwrap_or(breaker.card))
            )
        }
        KeepControl if look.at.hand.len() == 2 => {
            format!("lead {card}, and keep your {} for the last trick", kept(None))
        }
        KeepControl => format!("lead {card}, and your {} can still win the lead back later", kept(None)),
        KeepWinners => {
            format!("{verb} {card}, and keep the {}, which no {} can beat", kept(None), one_of(breaker.suit))
        }
        KeepAGuard => {
            format!("{verb} {card}: your {} needs every card beside it", kept(breaker.barely_guarded()))
        }
        KeepLength => {
            format!(
                "{verb} {card}: your {} may outlast everyone else's",
                count(breaker.mine.len(), one_of(breaker.suit))
            )
        }
        KeepPartnersSuit => format!("{verb} {card}, and keep your {suits} to lead back to partner"),
        KeepTrumps if look.they_may_have_trumps() => {
            format!(
                "lead {card}: with only {}, you do better to trump than to lead them",
                count(look.own_trumps(), "trump")
            )
        }
        KeepTrumps => format!("lead {card}: the opponents have no trumps left to draw"),
        GiveNoRuff => format!("lead {card}, since an opponent is out of {suits} and may trump them"),
        GiveThemNoDiscard => {
            format!("lead {card} and not a {}, since an opponent is out of {suits}", one_of(breaker.suit))
        }
        _ => {
            format!("{verb} {card} now, and save the {} to lose a later trick with", kept(None))
        }
    }
}

fn on_lead(principle: Principle, look: &Look) -> String {
    let (card, suits, one) = (the(look.card), look.suit.name(), one_of(look.suit));
    let rank = |card: Option<_>| name_in(look.suit, card.unwrap_or(look.card));
    match principle {
        CashWinners if look.is_trump() => format!("no trump can beat {card}, so it is a sure trick"),
        CashWinners if look.out.is_empty() && !look.is_sure() => {
            format!("nobody else has a {one}, so {card} wins unless it is trumped")
        }
        CashWinners if look.out.is_empty() => {
            format!("nobody else has a {one}, so {card} wins, but only while you have the lead")
        }
        CashWinners if !look.is_sure() => {
            format!("no {one} can beat {card}: take it before it can be trumped")
        }
        CashWinners => format!("no {one} can beat {card}, and you may not get the lead again"),
        TopOfSequence => {
            let next = rank(top(look.run - look.card.into()));
            match look.rivals.len() {
                1 => format!(
                    "{card} wins or drives out the {}, and then your {next} is high",
                    rank(top(look.rivals))
                ),
                _ => format!("{card} wins or drives out a higher {one}, and your {next} moves up"),
            }
        }
        LongSuit => format!(
            "lead {card}: you hold {}, and the other three have {} between them",
            count(look.mine.len(), one),
            number(look.out.len())
        ),
        ReturnPartnersSuit if look.is_trump() => {
            format!("partner led trumps, and {card} goes on drawing them")
        }
        ReturnPartnersSuit if look.is_master() => {
            format!("partner led {suits}, and no {one} can beat {card}")
        }
        ReturnPartnersSuit => format!("partner led {suits}, and {card} helps to set up the rest of them"),
        LeadToPartner => match look.opponents_out() {
            0 => format!("they let your side win a {one} trick, so partner may be high there: lead {card}"),
            1 => {
                format!("one opponent has no {suits}, so partner has a good chance to win if you lead {card}")
            }
            _ => format!("neither opponent has a {one}, so {card} goes safely to partner"),
        },
        LeadThroughStrength => {
            format!("the player on your left opened {suits}, and must play to {card} before partner does")
        }
        LeadLow => format!("lead {card}, and keep your {} for a later round", rank(top(look.mine))),
        SafeLead => {
            format!("you have little to lose in {suits}, so {card} leaves them to open your other suits")
        }
        DrawTrumps if look.mine.len() < 4 && look.has_side_winner() => {
            format!("{card} pulls trumps out, so that your winners in other suits are not trumped")
        }
        DrawTrumps => format!(
            "you hold {} of the {} trumps left, and {card} pulls theirs out",
            number(look.mine.len()),
            number(look.mine.len() + look.out.len())
        ),
        AnswerTheCall => format!("partner played high and then low, which asks for trumps, so lead {card}"),
        GivePartnerARuff if !look.lacks(look.at.seat.partner()) && !look.partner_threw_it() => {
            format!(
                "the others have only {} left, so partner may be able to trump {card}",
                count(look.out.len(), one)
            )
        }
        GivePartnerARuff if !look.lacks(look.at.seat.partner()) => {
            format!("partner has thrown a {one} away, and may by now be able to trump {card}")
        }
        GivePartnerARuff => format!("partner has no {suits}, and may be able to trump {card}"),
        ForceTheirTrumps => {
            format!("an opponent has no {suits}, so {card} tempts that hand to use up a trump")
        }
        MakeAVoid => shortens(look),
        _ => short_suit(look),
    }
}

fn shortens(look: &Look) -> String {
    let (card, one) = (the(look.card), one_of(look.suit));
    match look.mine.len() {
        1 => format!("{card} is your last {one}, so you can trump the next one"),
        _ => format!("{card} leaves you one {one}, and after that you can trump them"),
    }
}

fn short_suit(look: &Look) -> String {
    let (card, suits, one) = (the(look.card), look.suit.name(), one_of(look.suit));
    match look.mine.len() {
        1 => format!("{card} is your last {one}, so you can throw a high card whenever {suits} are led"),
        length => format!(
            "{card} is one of only {}: once they are gone, you can throw high cards",
            count(length, one)
        ),
    }
}

fn in_trick(principle: Principle, look: &Look, other: &Look) -> String {
    let (card, suits) = (the(look.card), look.suit.name());
    let rank = |card: Option<_>| name_in(look.suit, card.unwrap_or(look.card));
    let is_saved = principle != Finesse && look.higher.contains(other.card);
    let (best, head) =
        (rank(Some(look.best())), rank(if is_saved { Some(other.card) } else { top(look.mine) }));
    let unless = if look.is_sure() { "" } else { " unless it is trumped" };
    let unless = if look.ruffs() && !look.is_sure() { " unless it is overtrumped" } else { unless };
    match principle {
        SecondHandLow => format!("play {card}: partner still plays last, and your {head} can wait"),
        ThirdHandHigh if look.wins() => format!("you are your side's last chance, and {card} wins{unless}"),
        ThirdHandHigh => format!("{card} wins the trick, or makes the last player spend a higher card"),
        CoverAnHonour => {
            format!("put {card} on their {best}, and they need a second high card to win the trick")
        }
        TakeTheTrick if look.partner_is_winning() => {
            format!("partner's {best} could still be beaten, and {card} wins{unless}")
        }
        TakeTheTrick => format!("{card} beats their {best} and wins{unless}"),
        MakeThemPay if look.partner_is_winning() => {
            format!("partner's {best} is too easily beaten, and {card} forces a better card from them")
        }
        MakeThemPay => format!("{card} beats their {best}, so they need a better card to win the trick"),
        WinCheaply if !look.wins() => {
            format!("try {card}, and keep your {head}, which can win a trick later")
        }
        Overtake => format!("partner's {best} would win, but {card} puts you on lead instead"),
        RuffHigh => format!("the next player may be able to trump too, and {card} is harder to beat"),
        WinCheaply => format!("{card} is enough to win{unless}, and your {head} is kept for another trick"),
        Finesse => format!(
            "{card} wins if the last player has no higher {}, and your {head} is still there",
            one_of(look.suit)
        ),
        HoldUp => format!("play {card}, and keep your {head} for a later round of {suits}"),
        TrustPartner => format!("partner's {best} is winning, so {card} is enough"),
        Unblock => format!(
            "play {card} now, so that you do not win a later {} and cut partner off",
            one_of(look.suit)
        ),
        SaveHighCards if look.partner_is_winning() => {
            format!("partner's {best} is winning, so play {card} and keep your {head}")
        }
        SaveHighCards if look.beating().is_empty() => {
            format!("you cannot beat the {best}, so play {card} and keep your {head}")
        }
        SaveHighCards => format!("if you let the {best} pass, play {card} and keep your {head}"),
        DiscardFromWeakness if look.head().rivals.len() < look.mine.len().min(4) => {
            format!("you hold nothing weaker than your {suits}, so {card} can best be spared")
        }
        DiscardFromWeakness => format!("your {suits} are unlikely to take a trick, so {card} can be spared"),
        Ruff if look.partner_is_winning() => {
            format!("partner's {best} could still be beaten, so trump with {card}")
        }
        Ruff => format!("you cannot follow suit, and {card} trumps their {best}"),
        WasteNoTrump if look.partner_is_winning() => format!("partner's {best} is winning, so throw {card}"),
        WasteNoTrump if look.beating().is_empty() => format!("you cannot beat their {best}, so throw {card}"),
        WasteNoTrump if look.place() == 1 => {
            format!("throw {card}: partner plays last, and may win without your trump")
        }
        WasteNoTrump => format!("throw {card}, a loser, and keep your trumps for later tricks"),
        _ => shortens(look),
    }
}

fn in_low(principle: Principle, look: &Look) -> String {
    let (card, suits, one) = (the(look.card), look.suit.name(), one_of(look.suit));
    let rank = |card: Option<_>| name_in(look.suit, card.unwrap_or(look.card));
    let (best, foot) = (rank(Some(look.best())), rank(bottom(look.mine)));
    let whose = if look.partner_is_winning() { "partner's" } else { "their" };
    match principle {
        DuckHigh if !look.is_bottom() => {
            format!("{card} stays under {whose} {best}, and you keep the {foot} for later")
        }
        DuckHigh | StayUnder if look.is_sure() => {
            format!("{card} stays under partner's {best}, so that partner must lead next, and not you")
        }
        DuckHigh | StayUnder => format!("{card} stays under {whose} {best}, so the trick cannot be yours"),
        WinHigh if look.foot().is_sure() => {
            format!("your side takes this trick anyway, so get rid of {card} and keep the {foot}")
        }
        WinHigh => format!("you cannot stay under the {best}, so get rid of {card} and keep the {foot}"),
        LetThemOvertake => {
            format!("you cannot stay under the {best}, but an opponent may have to go over {card}")
        }
        TakeOneEarly if look.is_bottom() => {
            format!("{card} is likely to win some time, so get it over with now")
        }
        TakeOneEarly => format!("get rid of {card} now, and keep the {foot} to lose a later trick with"),
        LeadToLose if look.under.is_empty() => {
            format!("every {one} still out is higher than {card}, so someone must go over it")
        }
        LeadToLose => format!(
            "of the {} still out, only {} can stay under {card}",
            count(look.out.len(), one),
            number(look.under.len())
        ),
        GivePartnerADiscard => {
            format!("partner has no {suits}, so cannot win {card}, and can throw a high card")
        }
        ShedDanger if look.is_master() => format!("no {one} can beat {card}, so throw it while you can"),
        ShedDanger if look.is_bottom() => {
            format!("you have no low {one} to play instead of {card}, so throw it while you can")
        }
        ShedDanger => format!("you have too few low {suits} to protect {card}, so throw it while you can"),
        ShedTheLiveSuit => {
            format!("the others still hold {} to lead, so throw {card}", count(look.out.len(), one))
        }
        ReturnPartnersSuit => format!("partner led {suits}, and {card} leads them again"),
        _ => short_suit(look),
    }
}
