//! Every game in plain words: all of them on a page, and one table's in its dialog.

mod explain;
mod house;

pub(crate) use explain::blurb;
pub use house::{HouseRule, RuleChoice};
use maud::{Markup, html};
use whist_players::coach::Lesson;
use whist_rules::{Preset, Rules};
use whist_table::protocol::Setup;

use crate::{Visit, layout::Page};

pub fn page(visit: Visit) -> Markup {
    let at = visit.at;
    Page::new(visit, "How to play").show(html! {
        p.opening {
            "Whist takes five minutes to learn. Read the basics, then the game that you want to play. Or learn by playing: "
            a href=(at.lesson(Lesson::FirstHand.id())) { "your first hand, card by card" } "."
        }
        section.box.prose #basics {
            h2 { "The basics" }
            (explain::tricks())
            p { "In some games one suit is trumps. " (explain::trumps()) }
            (explain::cut())
        }
        nav.box.games aria-labelledby="games" {
            h2 #games { "The eight games" }
            @for preset in Preset::ALL { (link(preset)) }
        }
        form.stack method="post" action=(at.play()) {
            input type="hidden" name="kind" value="computer";
            @for preset in Preset::ALL {
                section.box.prose id=(preset.id()) {
                    h2 { (preset.title()) }
                    (game(preset))
                    button.button name="preset" value=(preset.id()) { "Try " (preset.title()) }
                }
            }
        }
    })
}

fn game(preset: Preset) -> Markup {
    let rules = Rules::from(preset);
    match preset {
        Preset::Minnesota => html! {
            (explain::high_or_low())
            h3 { "Bidding" }
            (explain::opening(rules))
            h3 { "Scoring" }
            (explain::scoring(rules))
            h3 { "House rules" }
            p { "Every family has its own. Before the deal you can choose:" }
            ul { @for rule in HouseRule::of(preset) { li { (rule.offer()) } } }
            p { "Where points can be lost, a side also loses the match by falling as far below zero as the target is above it." }
        },
        Preset::MinnesotaTraditional => variant(preset, Preset::Minnesota),
        Preset::Norwegian => variant(preset, Preset::MinnesotaTraditional),
        Preset::Dakota => html! {
            p { "The bids and cards are as in " (link(Preset::MinnesotaTraditional)) ", but the scoring differs." }
            (explain::scoring(rules))
        },
        Preset::Classic => html! {
            (explain::opening(rules))
            (explain::scoring(rules))
            p {
                "You can choose a different number of hands, let a tie stand, or play to a target instead. "
                "A target of " (house::AMERICAN_TARGET) " is American Whist."
            }
        },
        Preset::Rotating => html! {
            (explain::opening(rules))
            (explain::scoring(rules))
            p { "You can choose another order of trumps, another target, or a number of hands." }
        },
        Preset::Short | Preset::Robber => html! {
            p { "The cards are played as in " (link(Preset::Classic)) "." }
            (explain::scoring(rules))
        },
    }
}

fn link(preset: Preset) -> Markup {
    html! { a href={ "#" (preset.id()) } { (preset.title()) } }
}

/// A game that is another with some house rules.
fn variant(preset: Preset, base: Preset) -> Markup {
    let changed = |rule: &HouseRule| {
        rule.chosen_in(preset.into()).filter(|it| Some(it) != rule.chosen_in(base.into()).as_ref())
    };
    let changes: Vec<_> = HouseRule::of(preset).iter().filter_map(changed).collect();
    html! {
        p { "This is " (link(base)) " with " (if changes.len() == 1 { "this change" } else { "these changes" }) "." }
        ul { @for change in changes { li { (change) } } }
    }
}

/// The contents of a table's Rules dialog.
pub fn at_table(Setup { rules, rated, clock, .. }: Setup, daily: bool) -> Markup {
    html! {
        h3 { "Tricks" }
        (explain::tricks())
        @if rules.minnesota().is_some() {
            h3 { "Bidding" }
            (explain::high_or_low())
            (explain::opening(rules))
        } @else {
            h3 { "Trumps" }
            (explain::opening(rules))
            p { (explain::trumps()) }
        }
        h3 { "Scoring" }
        @if let Some(rules) = rules.minnesota().filter(|_| daily) {
            (explain::minnesota_points(rules))
            p { "The daily deals are four hands, whatever the score. What counts is your side’s points, less the other side’s." }
        } @else {
            (explain::scoring(rules))
        }
        h3 { "At this table" }
        p {
            @if rated { "The match is rated. " } @else { "The match is not rated. " }
            @if let Some(seconds) = clock { "After " (seconds) " seconds, a computer takes your turn." }
            @else { "There is no clock." }
        }
    }
}
