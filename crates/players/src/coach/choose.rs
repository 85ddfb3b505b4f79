//! Which of the true principles to teach: the most particular one that the play-outs bear out.

use whist_rules::Card;

use super::{Principle, Principle::*, evidence::Evidence, look::Look};

/// Where a principle says that the tricks are to be gained.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stake {
    ThisTrick,
    /// In the suit of the better card.
    OwnSuit,
    /// In the suit of the other.
    OtherSuit,
    /// With the seat's own cards, in the suit of the other.
    KeptCards,
    /// With the better card itself.
    OwnCard,
    Ruffs,
    /// In the tricks after this one.
    Later,
}

/// How much a principle says, from 1 for one that is often true, and where it should show.
fn claim(principle: Principle) -> (u8, Stake) {
    use Stake::*;
    match principle {
        ThirdHandHigh => (6, ThisTrick),
        Ruff | StayUnder | LetThemOvertake => (5, ThisTrick),
        TakeTheTrick | LeadToLose => (4, ThisTrick),
        MakeThemPay => (3, OwnSuit),
        GivePartnerARuff | GiveNoRuff => (6, Ruffs),
        DrawTrumps => (5, Ruffs),
        MakeAVoid | KeepTrumps => (3, Ruffs),
        CashWinners | ShedDanger => (5, OwnCard),
        CoverAnHonour | Finesse | WinCheaply | LeadToPartner | SecondHandLow | Unblock => (6, OwnSuit),
        TopOfSequence | ReturnPartnersSuit => (5, OwnSuit),
        LongSuit | HoldUp => (4, OwnSuit),
        LeadLow => (3, OwnSuit),
        LeadThroughStrength => (1, OwnSuit),
        KeepWinners => (6, KeptCards),
        KeepAGuard | SaveHighCards => (5, KeptCards),
        KeepLength | WaitWithHonours => (4, KeptCards),
        LeaveTheirSuit | KeepPartnersSuit => (4, OtherSuit),
        KeepControl => (3, OtherSuit),
        DiscardFromWeakness => (2, OtherSuit),
        DuckHigh | WinHigh | TrustPartner | AnswerTheCall => (7, Later),
        GivePartnerADiscard | GiveThemNoDiscard | WasteNoTrump => (5, Later),
        ShortSuit => (4, Later),
        TakeOneEarly | EmptyASuit => (3, Later),
        KeepAnExit => (2, Later),
        _ => (1, Later),
    }
}

pub fn is_about_this_trick(principle: Principle) -> bool {
    claim(principle).1 == Stake::ThisTrick
}

/// Whether a principle speaks to the choice between these two cards, and not to some other.
fn bears_on(principle: Principle, better: &Look, other: &Look) -> bool {
    let same_suit = better.suit == other.suit;
    match principle {
        LeadLow | SaveHighCards | WinCheaply | Finesse => same_suit && other.card > better.card,
        SecondHandLow | HoldUp | TrustPartner => other.beats(),
        DuckHigh => !other.beats() || !better.is_bottom(),
        MakeThemPay | CoverAnHonour => other.card < better.card,
        TakeOneEarly => same_suit || better.mine.len() <= 2,
        DiscardFromWeakness | EmptyASuit | MakeAVoid | LongSuit | SafeLead | ShortSuit => !same_suit,
        KeepAnExit => same_suit || other.discards() || better.leads(),
        WasteNoTrump => other.ruffs(),
        _ => true,
    }
}

fn score(principle: Principle, better: &Look, other: &Look, evidence: Option<&Evidence>) -> f32 {
    let (weight, stake) = claim(principle);
    let share = evidence.map_or(0.0, |evidence| {
        let gain = match stake {
            Stake::ThisTrick => evidence.in_this_trick(),
            Stake::OwnSuit => evidence.in_suit(better.suit),
            Stake::OtherSuit => evidence.in_suit(other.suit),
            Stake::KeptCards => other.mine.into_iter().map(|card| evidence.by_card(card)).sum(),
            Stake::OwnCard => better.mine.into_iter().map(|card| evidence.by_card(card)).sum(),
            Stake::Ruffs => 2.0 * evidence.in_ruffs(),
            Stake::Later => (evidence.in_all() - evidence.in_this_trick()).min(evidence.in_all()) * 0.7,
        };
        (gain / evidence.in_all().max(0.2)).clamp(-1.0, 1.0)
    });
    f32::from(weight) + 4.0 * share
}

fn best_of(
    candidates: impl Iterator<Item = Principle>,
    better: &Look,
    other: &Look,
    evidence: Option<&Evidence>,
) -> Option<Principle> {
    let scored = candidates.map(|principle| (principle, score(principle, better, other, evidence)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(principle, _)| principle)
}

fn true_of(look: &Look) -> impl Iterator<Item = Principle> {
    Principle::ALL.into_iter().filter(|&principle| look.keeps(principle) && look.is_apt(principle))
}

/// One that is true of `better` and not of `other`.
pub fn setting_apart(better: &Look, other: &Look, evidence: Option<&Evidence>) -> Option<Principle> {
    let candidates = true_of(better).filter(|&each| !other.keeps(each) && bears_on(each, better, other));
    best_of(candidates, better, other, evidence)
}

/// One that is true of the card, and best of all one that some other legal card goes against.
pub fn commending(look: &Look) -> Option<(Principle, Card)> {
    let pairs = look.choices().filter_map(|other| Some((setting_apart(look, &other, None)?, other.card)));
    pairs.max_by_key(|&(principle, _)| (look.breaks(principle).is_none(), claim(principle).0))
}

/// The well-known maxim that `other` keeps and `better` goes against.
pub fn exception(better: &Look, other: &Look) -> Option<Principle> {
    let maxims = [SecondHandLow, ThirdHandHigh, CoverAnHonour, DuckHigh, ReturnPartnersSuit, ShortSuit];
    let goes_against = |maxim| match maxim {
        SecondHandLow | DuckHigh => better.beats(),
        ShortSuit => other.mine.len() <= 2,
        ReturnPartnersSuit => other.opener() == Some(other.at.seat.partner()),
        _ => true,
    };
    maxims.into_iter().find(|&maxim| {
        other.keeps(maxim) && other.is_apt(maxim) && !better.keeps(maxim) && goes_against(maxim)
    })
}
