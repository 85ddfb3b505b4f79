use crate::{Card, Colour, Seat, Suit};

/// Why the rules refuse a deal, a bid or a card. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the match is already over")]
    MatchOver,
    #[error("the hand before it is not finished")]
    HandUnfinished,
    #[error("no hand is in play")]
    NoHand,
    #[error("the deal is {}'s, not {}'s", due.name(), dealer.name())]
    WrongDealer { dealer: Seat, due: Seat },
    #[error("this game needs a turned card")]
    TurnedMissing,
    #[error("this game has no turned card")]
    TurnedUnwanted,
    #[error("the turned card, the {}, is not the dealer's", .0.name())]
    TurnedNotDealers(Card),
    #[error("this game has no bidding")]
    NoBidding,
    #[error("the bidding is over")]
    BiddingOver,
    #[error("{} has already bid", .0.name())]
    AlreadyBid(Seat),
    #[error("{}'s bid is missing", .0.name())]
    BidMissing(Seat),
    #[error("{} holds a {colour} card, and must lay that instead of a marker", seat.name())]
    MarkerUnneeded { seat: Seat, colour: Colour },
    #[error("this hand cannot be thrown in")]
    NoRedeal,
    #[error("the bidding is not finished")]
    StillBidding,
    #[error("it is {}'s turn, not {}'s", due.name(), seat.name())]
    OutOfTurn { seat: Seat, due: Seat },
    #[error("{} does not hold the {}", seat.name(), card.name())]
    NotHeld { seat: Seat, card: Card },
    #[error("{} must follow suit in {}, and cannot play the {}", seat.name(), led.name(), card.name())]
    MustFollow { seat: Seat, card: Card, led: Suit },
}
