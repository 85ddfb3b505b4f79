//! Reads a request. Players trust their view, so one that no real deal could give is refused here.

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;
use whist_rules::{
    Bid, BySeat, BySide, Call, CardSet, Contract, Game, Illegal, Length, Play, Plays, PublicHand, Rules,
    Score, Seat, View,
};

use super::{Ask, Common, InPlay, legal_moves, spelling};

/// What is wrong with a request.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRequest(String);

macro_rules! require {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err(BadRequest(format!($($cause)*)));
        }
    };
}

#[derive(Deserialize)]
struct Offered {
    legal: Vec<Bid>,
}

/// Rules as a bot reads them: an unknown option is ignored like any other unknown field.
pub(super) fn known_rules<'de, D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "rules such as {\"preset\": \"minnesota\"}")]
    struct Known {
        #[serde(flatten)]
        rules: Rules,
    }
    Ok(Known::deserialize(from)?.rules)
}

/// The view that a request describes, in which its seat is to bid or to play.
pub fn read_request(line: &str) -> Result<View, BadRequest> {
    let json: Value = serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        BadRequest(format!("not valid JSON: {cause}"))
    })?;
    require!(json.is_object(), "a request is a JSON object");
    let common: Common = fields(&json)?;
    let (laid, shown) = (BySeat::default(), BySeat::default());
    let public = PublicHand { dealer: common.dealer, laid, shown, turned: None, plays: None };
    let (rules, seat, hand) = (common.rules, common.seat, common.hand);
    let mut view = View { rules, score: score_of(&common)?, seat, hand, bid: None, public };
    match common.ask {
        Ask::Bid => require!(rules.minnesota().is_some(), "{}", Illegal::NoBidding),
        Ask::Play => view.public = public_of(&view, &fields(&json)?)?,
    }
    let due = still_held(&view, seat);
    require!(hand.len() == due, "`hand` has {} different cards, where {due} are due", hand.len());
    check_cards(&view)?;
    check_legal(&view, &fields::<Offered>(&json)?.legal)?;
    Ok(view)
}

fn fields<T: DeserializeOwned>(json: &Value) -> Result<T, BadRequest> {
    serde_path_to_error::deserialize(json).map_err(|error| match error.path().iter().next() {
        Some(_) => BadRequest(format!("`{}`: {}", error.path().to_string().escape_debug(), error.inner())),
        None => BadRequest(error.inner().to_string()),
    })
}

fn score_of(common: &Common) -> Result<Score, BadRequest> {
    const NO_TARGET: i32 = 1_000_000;
    let (end, most_games) = match (common.rules.length(), common.rules.game()) {
        (Some(Length::Target(target)), _) => (target.into(), 0),
        (Some(Length::Hands(..)), _) => (NO_TARGET, 0),
        (None, Game::Short) => (1, 1),
        (None, _) => (NO_TARGET, 2),
    };
    let can_fall = common.rules.minnesota().is_some_and(|rules| rules.can_lose_points());
    let totals = if can_fall { 1 - end..end } else { 0..end };
    let in_range = common.score.0.iter().all(|total| totals.contains(total));
    require!(in_range, "`score` must be from {} to {} while the match goes on", totals.start, totals.end - 1);
    let score = Score { total: common.score, hands: common.hands_played.into(), ..Score::default() };
    if most_games == 0 {
        return Ok(score);
    }
    let (game, games) = (common.game.unwrap_or_default(), common.games.unwrap_or_default());
    let is_short = common.rules.game() == Game::Short;
    require!(game.0.iter().all(|&count| count < 5), "`game` must be from 0 to 4");
    let goes_on = games.0.iter().all(|&won| won <= most_games) && (is_short || games.0.contains(&0));
    require!(goes_on, "with these `games` the rubber is over");
    // Where the worth of a game won is not given, it is taken to be the middle one.
    let worth = if is_short { common.worth.unwrap_or(games.map(|won| 2 * won)) } else { BySide::default() };
    require!(worth.0.iter().all(|&worth| worth <= 3), "`worth` must be from 0 to 3");
    Ok(Score { game, games, worth, ..score })
}

fn public_of(view: &View, given: &InPlay) -> Result<PublicHand, BadRequest> {
    check_contract(view, given)?;
    require!(given.plays.len() < 52, "`plays` has {} cards, so the hand is over", given.plays.len());
    let &InPlay { play, grander, trump, leader, turned, .. } = given;
    let mut plays = Plays::new(Contract { play, grander, trump, leader });
    let mut seen = view.hand;
    for &card in &given.plays {
        require!(!seen.contains(card), "the {} appears twice in `hand` and `plays`", card.name());
        seen.insert(card);
        plays.push(card);
    }
    let due = plays.to_play().expect("the hand is not over");
    require!(due == view.seat, "{}", Illegal::OutOfTurn { seat: view.seat, due });
    Ok(PublicHand {
        dealer: view.public.dealer,
        laid: BySeat([view.rules.minnesota().is_some(); 4]),
        shown: BySeat::from_fn(|seat| given.shown.get(&seat).copied()),
        turned,
        plays: Some(plays),
    })
}

fn check_contract(view: &View, given: &InPlay) -> Result<(), BadRequest> {
    match (view.rules.turns_a_card(), given.turned) {
        (true, Some(card)) => {
            require!(given.trump == Some(card.suit()), "`trump` is not the suit of `turned`")
        }
        (true, None) => require!(given.trump.is_some(), "this game needs a `trump`"),
        (false, turned) => require!(turned.is_none(), "{}", Illegal::TurnedUnwanted),
    }
    let Some(rules) = view.rules.minnesota() else {
        let is_unbid = given.play == Play::High && given.grander.is_none() && given.shown.is_empty();
        require!(is_unbid, "this game has no bidding: `play` is high, with no `grander` and nothing `shown`");
        return Ok(());
    };
    require!(given.trump.is_none(), "this game has no `trump`");
    require!(
        given.grander.is_some() == (given.play == Play::High),
        "only a high hand has a `grander`, and it must"
    );
    for (&seat, &bid) in &given.shown {
        let agrees = (rules.call_of(bid) == Call::Grand) == (given.grander == Some(seat));
        require!(agrees, "{}'s bid in `shown` does not agree with `grander`", seat.name());
    }
    Ok(())
}

fn played_by(view: &View, seat: Seat) -> CardSet {
    let plays = view.plays().into_iter().flat_map(Plays::by_seat);
    plays.filter(|&(player, _)| player == seat).map(|(_, card)| card).collect()
}

fn still_held(view: &View, seat: Seat) -> usize {
    13 - played_by(view, seat).len()
}

fn check_cards(view: &View) -> Result<(), BadRequest> {
    let Some(plays) = view.plays() else { return Ok(()) };
    let known = view.known();
    let mut held = BySeat::from_fn(|seat| known[seat] | played_by(view, seat));
    let shown = view.public.shown.iter().filter_map(|(seat, &bid)| Some((seat, bid?)));
    for (seat, bid) in shown.chain(view.public.turned.map(|card| (view.public.dealer, Bid::Card(card)))) {
        match (bid, view.rules.minnesota()) {
            (Bid::Card(card), _) => {
                let is_theirs = Seat::ALL.iter().all(|&any| held[any].contains(card) == (any == seat));
                require!(is_theirs, "{} showed the {}, which is not theirs", seat.name(), card.name());
            }
            (Bid::Marker(call), Some(rules)) => {
                let colour = rules.colour_of(call);
                require!(
                    held[seat].in_colour(colour).is_empty(),
                    "{}",
                    Illegal::MarkerUnneeded { seat, colour }
                );
            }
            (Bid::Marker(_), None) => {}
        }
    }
    for (i, (seat, card)) in plays.by_seat().enumerate() {
        let led = plays.cards()[i & !3].suit();
        let follows = held[seat].playable(Some(led)).contains(card);
        require!(follows, "trick {}: {}", i / 4 + 1, Illegal::MustFollow { seat, card, led });
        held[seat].remove(card);
    }
    require!(
        can_be_laid_out(view),
        "no layout of the unseen cards fits the suits that seats have failed to follow"
    );
    Ok(())
}

/// Hall's condition: each group of the other seats has as many cards open to it as it must hold.
fn can_be_laid_out(view: &View) -> bool {
    let (known, ruled_out) = (view.known(), view.ruled_out());
    let free = known.0.into_iter().fold(view.unseen(), |free, cards| free - cards);
    (1..8).all(|group| {
        let seats = (0..3).filter(|place| group >> place & 1 == 1).map(|place| view.seat.after(place + 1));
        let open = seats.clone().fold(CardSet::EMPTY, |open, seat| open | (free - ruled_out[seat]));
        let room = seats.map(|seat| still_held(view, seat).checked_sub(known[seat].len()));
        room.sum::<Option<usize>>().is_some_and(|room| room <= open.len())
    })
}

fn check_legal(view: &View, offered: &[Bid]) -> Result<(), BadRequest> {
    let legal: Vec<Bid> = legal_moves(view).into_iter().map(spelling).collect();
    let agree =
        offered.iter().all(|bid| legal.contains(bid)) && legal.iter().all(|bid| offered.contains(bid));
    require!(agree, "`legal` should be {}", legal.iter().map(Bid::to_string).collect::<Vec<_>>().join(", "));
    Ok(())
}
