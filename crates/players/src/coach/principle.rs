//! The principles and their lessons. Their ids are stored, and printed by `whist review --json`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Bid, Call, Card, View};

use super::{bidding, look::Look};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    FirstHand,
    Grand,
    High,
    Low,
    Trumps,
    Partner,
}

impl Lesson {
    /// In the order that they are best taken.
    pub const ALL: [Lesson; 6] =
        [Lesson::FirstHand, Lesson::Grand, Lesson::High, Lesson::Low, Lesson::Trumps, Lesson::Partner];

    pub const fn id(self) -> &'static str {
        ["first-hand", "grand", "high", "low", "trumps", "partner"][self as usize]
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no {kind} called {id:?}")]
pub struct UnknownId {
    kind: &'static str,
    id: String,
}

impl FromStr for Lesson {
    type Err = UnknownId;

    fn from_str(id: &str) -> Result<Lesson, UnknownId> {
        let lesson = Lesson::ALL.into_iter().find(|lesson| lesson.id() == id);
        lesson.ok_or_else(|| UnknownId { kind: "lesson", id: id.into() })
    }
}

/// A principle as the page shows it.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct PrincipleInfo {
    pub id: Principle,
    pub name: &'static str,
    pub lesson: Lesson,
}

macro_rules! principles {
    ($($variant:ident, $id:literal, $lesson:ident, $name:literal, $maxim:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
        #[serde(rename_all = "snake_case")]
        pub enum Principle {
            $($variant),*
        }

        impl Principle {
            pub const ALL: [Principle; [$($id),*].len()] = [$(Principle::$variant),*];

            pub const fn id(self) -> &'static str {
                [$($id),*][self as usize]
            }

            /// A few words, with no full stop.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The rule of thumb in a sentence, about no cards in particular.
            pub const fn maxim(self) -> &'static str {
                [$($maxim),*][self as usize]
            }

            pub const fn lesson(self) -> Lesson {
                [$(Lesson::$lesson),*][self as usize]
            }
        }
    };
}

principles! {
    CashWinners, "cash_winners", High, "Cash your winners",
        "Take your sure tricks while you have the lead, for it may not come back.";
    TopOfSequence, "top_of_sequence", High, "Lead from a sequence",
        "Lead from touching high cards: one drives out a higher card, and the next moves up.";
    LongSuit, "long_suit", High, "Work on your long suit",
        "Lead your longest suit and keep at it, until its small cards are winners.";
    ReturnPartnersSuit, "return_partners_suit", Partner, "Return partner's suit",
        "Partner led that suit for a reason, so lead it back when you can.";
    LeadToPartner, "lead_to_partner", Partner, "Put partner in",
        "Lead a suit in which an opponent has shown weakness, for partner may have the high cards.";
    LeaveTheirSuit, "leave_their_suit", High, "Leave their suit alone",
        "Leading a suit that the opponents opened does their work for them.";
    LeadThroughStrength, "lead_through_strength", High, "Lead through strength",
        "Lead a suit in which the player on your left is strong, so that partner plays after them.";
    WaitWithHonours, "wait_with_honours", High, "Let them lead to your honour",
        "A guarded king or queen wins more often when someone else leads its suit.";
    LeadLow, "lead_low", High, "Lead low from a broken suit",
        "Without touching high cards, lead a small one, and keep the high one to catch something.";
    KeepControl, "keep_control", High, "Keep your top card back",
        "A lone top card stops the suit and wins you the lead, so do not cash it too soon.";
    SafeLead, "safe_lead", High, "Give nothing away",
        "With no good suit to attack, lead one in which you have nothing to lose.";
    SecondHandLow, "second_hand_low", High, "Second hand low",
        "Playing second, play low: partner plays last, and your high cards can wait.";
    ThirdHandHigh, "third_hand_high", High, "Third hand high",
        "Playing third, play your highest, to win the trick or make the last player pay for it.";
    CoverAnHonour, "cover_an_honour", High, "Cover an honour",
        "Put an honour on theirs, so that they spend two high cards on one trick.";
    TakeTheTrick, "take_the_trick", High, "Take the trick",
        "When a trick is there for the taking, take it: the chance may not come again.";
    MakeThemPay, "make_them_pay", High, "Make them pay",
        "Do not let a small card win: play high enough to force out a good one.";
    WinCheaply, "win_cheaply", High, "Win cheaply",
        "Win with the lowest card that will do, and keep the higher one for another trick.";
    Finesse, "finesse", High, "Finesse",
        "Try the lower of two high cards: it wins if the card between lies on your right.";
    HoldUp, "hold_up", High, "Hold up",
        "Let them have an early trick, and keep your high card for when it hurts them more.";
    TrustPartner, "trust_partner", Partner, "Leave it to partner",
        "When partner is winning the trick, do not spend a good card on it.";
    Unblock, "unblock", Partner, "Unblock",
        "Play the high card from your short holding early, so that it does not block partner's long suit.";
    Overtake, "overtake", Partner, "Overtake partner",
        "Take partner's trick when the lead is worth more in your hand.";
    SaveHighCards, "save_high_cards", FirstHand, "Save your high cards",
        "When you are not going to win a trick, give it your lowest card.";
    KeepWinners, "keep_winners", High, "Keep your winners",
        "Throw away losers, and keep the cards that can still take a trick.";
    KeepAGuard, "keep_a_guard", High, "Keep a guard",
        "A high card needs small ones beside it, to outlast the cards above it.";
    KeepLength, "keep_length", High, "Keep your long suit",
        "The small cards of a long suit become winners, so throw from another.";
    KeepPartnersSuit, "keep_partners_suit", Partner, "Keep partner's suit",
        "Keep a card of the suit that partner led, to lead it back with.";
    DiscardFromWeakness, "discard_from_weakness", High, "Discard from weakness",
        "Throw from a suit in which you will take no trick anyway.";
    DrawTrumps, "draw_trumps", Trumps, "Draw their trumps",
        "With long or strong trumps, lead them, so that your winners cannot be trumped.";
    AnswerTheCall, "answer_the_call", Partner, "Answer the call",
        "When partner plays high and then low in a plain suit, lead a trump.";
    KeepTrumps, "keep_trumps", Trumps, "Do not lead trumps",
        "With few trumps, or none left to draw, keep yours for trumping.";
    Ruff, "ruff", Trumps, "Trump when you can",
        "Out of the suit led, a small trump takes a trick that it would not take otherwise.";
    RuffHigh, "ruff_high", Trumps, "Trump high enough",
        "When the next player may be out of the suit too, trump with a card that is hard to beat.";
    WasteNoTrump, "waste_no_trump", Trumps, "Waste no trump",
        "Throw a loser when trumping would gain nothing, or would weaken your trumps.";
    GivePartnerARuff, "give_partner_a_ruff", Trumps, "Let partner trump",
        "Lead a suit that partner is running out of, for partner to trump.";
    ForceTheirTrumps, "force_their_trumps", Trumps, "Force their trumps",
        "Make an opponent trump, and that hand has fewer trumps to draw yours with.";
    GiveNoRuff, "give_no_ruff", Trumps, "Do not let them trump",
        "Stay off a suit that an opponent has run out of, while they may have trumps.";
    MakeAVoid, "make_a_void", Trumps, "Get ready to trump",
        "Get rid of a short suit, so that you can trump it.";
    DuckHigh, "duck_high", Low, "Duck with your highest",
        "Stay under with the highest card that does, and keep the lower ones for later.";
    StayUnder, "stay_under", Low, "Stay under",
        "In a low hand, do not go over a card that you can stay under.";
    WinHigh, "win_high", Low, "Win with your highest",
        "When the trick is likely to be your side's anyway, get rid of your highest card on it.";
    LetThemOvertake, "let_them_overtake", Low, "Leave room above you",
        "When you cannot stay under, play low if an opponent may still have to go over you.";
    TakeOneEarly, "take_one_early", Low, "Take one trick early",
        "Spend a dangerous high card early: one trick now is better than several at the end.";
    KeepAnExit, "keep_an_exit", Low, "Keep a low card",
        "Keep a very low card, to stay under with or to get off lead with later.";
    ShortSuit, "short_suit", Low, "Lead your short suit",
        "Get rid of a short suit, and you can throw high cards when it is led.";
    LeadToLose, "lead_to_lose", Low, "Lead low where they must follow",
        "Lead a low card of a suit that the opponents still hold, so that they must go over it.";
    GivePartnerADiscard, "give_partner_a_discard", Low, "Give partner a discard",
        "Lead a suit that partner is out of: partner cannot win it, and throws a high card.";
    GiveThemNoDiscard, "give_them_no_discard", Low, "Give them no discard",
        "Stay off a suit that an opponent is out of: they cannot win it, and throw a high card.";
    ShedDanger, "shed_danger", Low, "Shed your dangerous cards",
        "Throw high cards from the suit that has too few low ones to protect them.";
    ShedTheLiveSuit, "shed_the_live_suit", Low, "Throw what they can lead",
        "Of two dangerous cards, throw the one whose suit the others still have plenty of.";
    EmptyASuit, "empty_a_suit", Low, "Empty a suit",
        "Throw from a short suit, and you can soon throw other cards when it is led.";
    CountYourTricks, "count_your_tricks", Grand, "Count your tricks",
        "Grand when your aces and kings, with a fair share from partner, come to seven tricks or more.";
    LengthMakesTricks, "length_makes_tricks", Grand, "Count your long suit",
        "A long suit with high cards at its head takes tricks with its small cards too.";
    BadForLow, "bad_for_low", Grand, "Too high for low",
        "A hand with few small cards takes tricks in a low hand too, so it may as well grand.";
    EvenIsNotEnough, "even_is_not_enough", Grand, "An even chance is not enough",
        "A middling hand does not grand: a set is dear, and partner or an opponent may still grand.";
    SmallCardsGoLow, "small_cards_go_low", Grand, "Small cards go low",
        "With plenty of small cards you can stay under, so bid low.";
    TooFewTricks, "too_few_tricks", Grand, "Too weak to grand",
        "Without aces and kings a grand will be set, so bid low.";
    MindTheScore, "mind_the_score", Grand, "Mind the score",
        "Near the end of a match, bid for the best chance of winning it, not for the most points.";
}

impl Principle {
    pub const fn info(self) -> PrincipleInfo {
        PrincipleInfo { id: self, name: self.name(), lesson: self.lesson() }
    }

    /// Whether it is true of playing `card`, or of laying it as a bid. False of a card that may not be chosen now.
    pub fn holds(self, view: &View, card: Card) -> bool {
        match view.rules.minnesota().filter(|_| view.is_to_bid()) {
            Some(rules) => {
                view.hand.contains(card) && self.holds_for_call(view, rules.call_of(Bid::Card(card)))
            }
            None => view.legal_cards().contains(card) && Look::at(view, card).keeps(self),
        }
    }

    /// Whether it is true of making `call`. False unless the seat is to bid.
    pub fn holds_for_call(self, view: &View, call: Call) -> bool {
        view.is_to_bid() && bidding::holds(self, view, call)
    }
}

impl FromStr for Principle {
    type Err = UnknownId;

    fn from_str(id: &str) -> Result<Principle, UnknownId> {
        let principle = Principle::ALL.into_iter().find(|principle| principle.id() == id);
        principle.ok_or_else(|| UnknownId { kind: "principle", id: id.into() })
    }
}
