//! The one form by which a night begins.

use maud::{Markup, html};
use whist_club::{
    Club, Night,
    limits::{LONGEST_ROUND_MINUTES, MOST_HANDS, MOST_ROUNDS},
    night::{Counts, Format, Place, Terms},
};
use whist_table::{MatchId, Refusal};

use super::{Reply, Typed, back_to_club, frame, game, names, typed::hidden};
use crate::Visit;

const FORMATS: [(&str, &str, &str); 3] = [
    ("drive", "Drive", "The winners move on after each round, and get new partners."),
    ("mixer", "Mixer", "A new partner every round, whoever wins."),
    ("pairs", "Pairs", "Partners stay together, and meet the other pairs."),
];

const PLACES: [(&str, &str, &str); 3] = [
    ("hall", "In a hall", "With real cards."),
    ("online", "Online", "Everyone plays on their own phone, tablet or computer."),
    ("both", "Both", "A table plays on screen if anyone at it is at home."),
];

pub(super) fn fill_place(typed: &mut Typed, terms: &Terms) {
    typed.set("place", PLACES[terms.place as usize].0);
    if terms.computers {
        typed.set("computers", "on");
    }
}

pub(super) fn place_fields(typed: &Typed) -> Markup {
    html! {
        (typed.tiles("place", "Where", &PLACES))
        .ticks.unless-hall { (typed.tick("computers", "Computer players fill the last table, so that nobody sits out")) }
    }
}

pub fn place(typed: &Typed) -> Place {
    match typed.text("place") {
        "online" => Place::Online,
        "both" => Place::Both,
        _ => Place::Hall,
    }
}

/// The choices of the club's last night.
fn as_before(terms: &Terms) -> Typed {
    let mut typed = Typed::default();
    typed.set("format", FORMATS[terms.format as usize].0);
    typed.set("hands", terms.hands());
    typed.set("rounds", terms.rounds);
    typed.set("minutes", terms.minutes.map(|it| it.to_string()).unwrap_or_default());
    let ticks = [("duplicate", terms.duplicate), ("losers", terms.losers_move)];
    ticks.into_iter().filter(|&(_, on)| on).for_each(|(name, _)| typed.set(name, "on"));
    game::fill(&mut typed, terms.rules);
    fill_place(&mut typed, terms);
    typed
}

/// Sending the form twice with one `key` makes one night.
pub fn page(visit: Visit, club: &Club, last: Option<&Night>, key: MatchId, reply: &Reply) -> Markup {
    let before = last
        .filter(|last| reply.refusal.is_none() && !last.terms.imported)
        .map(|last| as_before(&last.terms));
    let typed = before.as_ref().unwrap_or(&reply.typed);
    frame(visit, "Start a night", reply).with("js/club/names.js").show(html! {
        form.stack.night-form method="post" action=(visit.at.club_page(club.id, "new")) {
            (hidden("key", typed.or("key", &key.to_string())))
            section.box.stack {
                h2 { "1. What kind of night?" }
                (typed.tiles("format", "Seating", &FORMATS))
                (place_fields(typed))
            }
            section.box.stack { h2 { "2. Who is playing?" } (names::fields(club, typed, last)) }
            section.box.stack {
                h2 { "3. What do they play?" }
                (game::list(typed))
                .numbers {
                    (typed.number_field("hands", "Hands in a round", Some(4), MOST_HANDS))
                    (typed.number_field("rounds", "Rounds", Some(6), MOST_ROUNDS))
                    (typed.number_field("minutes", "Timer, in minutes", Some(20), LONGEST_ROUND_MINUTES))
                }
                .ticks {
                    (typed.tick("duplicate", "Duplicate: every table plays the same deals"))
                    .if-drive { (typed.tick("losers", "The losers move on, not the winners")) }
                }
                (game::house_rules(typed))
                (typed.text_field("title", "Name of the night", "Whist night"))
            }
            button.button.primary.large { "Begin" }
        }
        (back_to_club(visit, club))
    })
}

pub fn read(club: &Club, typed: &Typed) -> Result<Terms, Refusal> {
    let format = match typed.text("format") {
        "mixer" => Format::Mixer,
        "pairs" => Format::Pairs,
        _ => Format::Drive,
    };
    let duplicate = typed.is_ticked("duplicate");
    // Past the limit, so that the night's own sentence is the one given.
    let hands = match typed.number("hands", "the hands in a round")? {
        hands @ 1..=MOST_HANDS => hands,
        _ => MOST_HANDS + 1,
    };
    let rules = game::read(typed, hands, duplicate)?;
    Ok(Terms {
        title: typed.text("title").into(),
        season: club.current_season(),
        format,
        losers_move: format == Format::Drive && typed.is_ticked("losers"),
        duplicate,
        rules,
        counts: Counts::of(rules),
        rounds: typed.number("rounds", "the rounds")?,
        minutes: typed.optional_number("minutes", "the timer")?,
        place: place(typed),
        computers: typed.is_ticked("computers"),
        imported: false,
    })
}
