//! Which of the true principles to teach: the most particular one that the play-outs bear out.

use whist_rules::{Card, Suit};

use super::{Principle, Principle::*, evidence::Evidence, look::Look};

/// In tricks: a smaller loss may be the luck of the layouts.
const NOISE: f32 = 0.05;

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
    /// In fewer ruffs for them, or with the seat's top cards in the plain suits.
    SideWinners,
    Anywhere,
    /// In the tricks after this one.
    Later,
}

/// How much a principle says, from 1 for one that is often true, and where it should show.
fn claim(principle: Principle) -> (u8, Stake) {
    use Stake::*;
    match principle {
        ThirdHandHigh => (6, ThisTrick),
        Ruff | StayUnder | LetThemOvertake => (5, ThisTrick),
        TakeTheTrick | LeadToLose | LeadToPartner => (4, ThisTrick),
        RuffHigh => (5, Anywhere),
        Overtake => (3, Later),
        DrawTrumps => (5, SideWinners),
        MakeThemPay => (3, OwnSuit),
        GivePartnerARuff => (6, ThisTrick),
        GiveNoRuff => (5, Ruffs),
        MakeAVoid => (3, Ruffs),
        CashWinners | ShedDanger => (5, OwnCard),
        ShedTheLiveSuit => (4, OwnCard),
        CoverAnHonour | Finesse | SecondHandLow => (6, OwnSuit),
        WinCheaply | Unblock => (6, Anywhere),
        TopOfSequence | ReturnPartnersSuit => (6, OwnSuit),
        LongSuit | HoldUp => (4, OwnSuit),
        LeadLow => (3, OwnSuit),
        LeadThroughStrength => (1, OwnSuit),
        KeepWinners => (6, KeptCards),
        KeepAGuard | SaveHighCards | KeepTrumps => (5, KeptCards),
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
    let takes_partners_trick = better.is_high() && better.partner_wins() && better.beats() && !other.beats();
    match principle {
        // It looks like a blunder, so a reason that passes over it explains nothing.
        _ if takes_partners_trick => matches!(principle, Overtake | Unblock),
        LeadLow | SaveHighCards | WinCheaply | Finesse => same_suit && other.card > better.card,
        SecondHandLow | HoldUp | TrustPartner => other.beats(),
        DuckHigh => !other.beats() || !better.is_bottom(),
        MakeThemPay | CoverAnHonour => other.card < better.card,
        TakeOneEarly => same_suit || better.mine.len() <= 2,
        DiscardFromWeakness | MakeAVoid => !same_suit && !other.ruffs(),
        EmptyASuit | LongSuit | SafeLead | ShortSuit => !same_suit,
        KeepAnExit => same_suit || other.discards() || better.leads(),
        WasteNoTrump => other.ruffs(),
        CashWinners => same_suit || !better.is_trump() || !better.they_may_have_trumps(),
        RuffHigh => other.ruffs(),
        LeaveTheirSuit => !other.may_be_ruffed(),
        ShedTheLiveSuit => !same_suit,
        GivePartnerARuff | LeadToPartner | ReturnPartnersSuit => !same_suit,
        _ => true,
    }
}

/// `None` if the play-outs show a loss just where the principle promises a gain.
fn score(principle: Principle, better: &Look, other: &Look, evidence: Option<&Evidence>) -> Option<f32> {
    let (weight, stake) = claim(principle);
    let Some(evidence) = evidence else { return Some(weight.into()) };
    let gain = match stake {
        Stake::ThisTrick => evidence.in_this_trick(),
        Stake::OwnSuit => evidence.in_suit(better.suit),
        Stake::OtherSuit => evidence.in_suit(other.suit),
        Stake::KeptCards => evidence.by_cards(other.mine).max(evidence.in_suit(other.suit)),
        Stake::OwnCard => evidence.by_cards(better.mine).max(evidence.in_suit(better.suit)),
        Stake::Ruffs => 2.0 * evidence.in_ruffs(),
        Stake::SideWinners => {
            let winners = Suit::ALL
                .into_iter()
                .filter(|&suit| suit != better.suit)
                .flat_map(|suit| better.at.masters(suit));
            evidence.by_cards(winners.collect()).max(2.0 * evidence.in_ruffs())
        }
        Stake::Anywhere => 0.7 * evidence.in_all(),
        Stake::Later => 0.7 * (evidence.in_all() - evidence.in_this_trick().max(0.0)).max(0.0),
    };
    (gain > -NOISE).then(|| f32::from(weight) + 6.0 * (gain / evidence.in_all().max(0.2)).min(1.0))
}

/// A top card that never takes a trick in the play-outs is no winner.
pub fn is_empty_promise(principle: Principle, other: &Look, evidence: &Evidence) -> bool {
    principle == KeepWinners && evidence.by_cards(other.mine) <= 0.0
}

fn true_of(look: &Look) -> impl Iterator<Item = Principle> {
    Principle::ALL.into_iter().filter(|&principle| look.keeps(principle) && look.is_apt(principle))
}

/// One that is true of `better` and not of `other`.
pub fn setting_apart(better: &Look, other: &Look, evidence: Option<&Evidence>) -> Option<Principle> {
    let candidates = true_of(better).filter(|&each| !other.keeps(each) && bears_on(each, better, other));
    let scored = candidates.filter_map(|each| Some((each, score(each, better, other, evidence)?)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(principle, _)| principle)
}

/// One that is true of the card, with a legal card that it is not true of. Advice is preferred to a warning.
pub fn commending(look: &Look) -> Option<(Principle, Card)> {
    let pairs = look.choices().filter_map(|other| Some((setting_apart(look, &other, None)?, other.card)));
    pairs.max_by_key(|&(principle, _)| (look.breaks(principle).is_none(), claim(principle).0))
}

/// One that is true of the card, though it may be true of every other as well.
pub fn describing(look: &Look) -> Option<Principle> {
    true_of(look).filter(|&each| look.breaks(each).is_none()).max_by_key(|&each| claim(each).0)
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
