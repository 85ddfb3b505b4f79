//! Reasons that teach: a principle, how it applies to these cards, and what goes wrong otherwise.
//!
//! Nothing here sees more than a [`View`]. `docs/review.md` describes the method.

mod applies;
mod bidding;
mod choose;
mod evidence;
mod hint;
mod holds;
mod look;
mod otherwise;
mod principle;
mod show_me;
pub(crate) mod words;

use whist_rules::{Call, Card, CardSet, View};

use crate::{champion::Estimate, situation::Situation};
use applies::applies;
use evidence::Evidence;
pub use hint::{Hint, hint};
pub(crate) use hint::{commend, prefer};
use look::Look;
use otherwise::otherwise;
pub use principle::{Lesson, Principle, PrincipleInfo, UnknownId};
pub use show_me::{Line, LineTrick, ShowMe, show_me};
use words::{sentence, the};

const LAYOUTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub principle: Option<Principle>,
    /// It begins with the principle's name.
    pub reason: String,
}

/// The seat's cards that are worth the same as `card`, itself among them.
///
/// # Panics
/// During the bidding.
pub fn touching(view: &View, card: Card) -> CardSet {
    Situation::of(view).equals(card)
}

/// Why `better` is better than `other`. The principle is true of the first and not of the second.
///
/// # Panics
/// Unless the seat is on turn and both cards are legal.
pub fn explain(view: &View, better: Card, other: Card, seed: u64) -> Explanation {
    let evidence = Evidence::gather(view, better, other, LAYOUTS, seed);
    let (better, other) = (Look::at(view, better), Look::at(view, other));
    let principle = choose::setting_apart(&better, &other, Some(&evidence));
    let parts =
        [Some(lesson(principle, &better, &other)), contrast(principle, &better, &other, Some(&evidence))];
    Explanation { principle, reason: join(parts) }
}

/// The same by a principle that is already known to be true of `better`, with no play-outs.
///
/// # Panics
/// During the bidding.
pub fn explain_as(principle: Principle, view: &View, better: Card, other: Card) -> String {
    let (principle, better, other) = (Some(principle), Look::at(view, better), Look::at(view, other));
    join([Some(lesson(principle, &better, &other)), contrast(principle, &better, &other, None)])
}

/// Why the `better` call is better, from the estimates of [`crate::Champion::weigh_calls`].
pub fn explain_calls(view: &View, better: &Estimate<Call>, other: &Estimate<Call>) -> Explanation {
    let (principle, short, figures) = bidding::reason(view, better, other);
    Explanation { principle, reason: format!("{short} {figures}") }
}

/// The principle, and how it applies.
fn lesson(principle: Option<Principle>, better: &Look, other: &Look) -> String {
    match principle {
        Some(principle) => format!("{}. {}", principle.name(), sentence(&applies(principle, better, other))),
        None => sentence(&format!("no rule of thumb settles this, but {}", plainly(better))),
    }
}

/// What a card does, where no principle speaks for it.
fn plainly(look: &Look) -> String {
    let (card, suits) = (the(look.card), look.suit.name());
    let best = words::name_in(look.suit, look.best());
    match (look.leads(), look.follows(), look.beats()) {
        (true, ..) => format!("{suits} are the suit to lead, starting with {card}"),
        (_, _, true) => format!("it pays to go over the {best} with {card}"),
        (_, true, _) => format!("it pays to stay under the {best} with {card}"),
        _ if look.is_high() => format!("{card} is the card that you can best spare"),
        _ => format!("{card} is the card to get rid of first"),
    }
}

/// What goes wrong with the other card, and the maxim that it would keep.
fn contrast(
    principle: Option<Principle>,
    better: &Look,
    other: &Look,
    evidence: Option<&Evidence>,
) -> Option<String> {
    let certain = otherwise(principle, better, other);
    let is_about_this_trick = principle.is_some_and(choose::is_about_this_trick);
    let likely = evidence.and_then(|evidence| evidence.clearest(better, other, is_about_this_trick));
    let clauses = match (certain, likely) {
        (None, Some(likely)) => [Some(format!("{} does worse: {likely}", the(other.card))), None],
        (None, None) => [evidence.map(|evidence| evidence.roughly(better, other)), None],
        (certain, likely) => [certain, likely],
    };
    let exception = choose::exception(better, other).map(|maxim| {
        format!("this is an exception to \u{201c}{}\u{201d}", maxim.name().to_ascii_lowercase())
    });
    let sentences: Vec<_> =
        [exception].into_iter().chain(clauses).flatten().map(|clause| sentence(&clause)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn join(parts: [Option<String>; 2]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
