//! A challenge: sending it, taking it up, and the two plays side by side.

use std::cmp::Ordering;

use maud::{Markup, html};
use serde::Deserialize;
use whist_rules::{Card, Colour, Hand, Play, Seat};
use whist_table::{
    Cause, MatchId, Refusal, Table,
    challenge::{Challenge, Progress, UNNAMED},
    daily::net,
    log::Contest,
};

use crate::{
    Addresses, Visit,
    layout::Page,
    parts::{ago, corner, counted, game, icon, signed, to_share},
};

pub struct Shown<'a> {
    /// What follows `/challenge/` in its address.
    pub link: &'a str,
    pub challenge: &'a Challenge,
    pub sender: &'a str,
    pub progress: Progress,
    /// Whether this host keeps the challenge, and so hears of those who take it. Otherwise the link carries it.
    pub held: bool,
    /// For the sender of one that is held.
    pub answers: Vec<Answer>,
    /// What goes before an address for someone else to open, where the host knows it.
    pub origin: &'a str,
}

pub struct Answer {
    pub name: String,
    pub table: MatchId,
    pub hand: Hand,
}

/// One that the visitor has sent.
pub struct Sent {
    pub id: MatchId,
    pub at: i64,
    pub answers: u32,
}

#[derive(Deserialize)]
pub struct Pasted {
    pub link: String,
}

impl Pasted {
    /// What follows `/challenge/`, from a link to any host, perhaps with the words of a message around it.
    pub fn tail(&self) -> Result<&str, Refusal> {
        let rest = self.link.rsplit_once("/challenge/").map_or("", |(_, rest)| rest);
        let tail = rest.split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it)).next();
        tail.filter(|tail| !tail.is_empty()).ok_or_else(|| {
            Cause::Malformed
                .because("That is not a challenge’s link. Copy the whole link, and paste it here.")
        })
    }
}

/// For a short link, which only the server that made it can open.
pub fn not_held() -> Refusal {
    Cause::NotFound.because(
        "There is no such challenge here. The link may be incomplete, or for another Whist site. Ask your friend to send it again.",
    )
}

pub fn not_yet() -> Refusal {
    Cause::Forbidden.because("Play the hand first. Then you can see how your friend played it.")
}

/// Where to go in place of a challenge's table that is not for playing at.
pub fn page_of(at: &Addresses, table: &Table) -> Option<String> {
    match table.opening.contest.as_ref()? {
        Contest::Challenge { link, .. } | Contest::Sent { link } => Some(at.challenge(link)),
        Contest::Daily => None,
    }
}

fn frame<'a>(visit: Visit<'a>, title: &'a str) -> Page<'a> {
    Page::new(visit, title).with("css/contest.css").with("js/site/contest.js")
}

pub fn page(visit: Visit, shown: &Shown) -> Markup {
    let (at, challenge) = (visit.at, shown.challenge);
    let Progress::Played(table, own) = &shown.progress else { return invitation(visit, shown) };
    let own = Played { name: "You", hand: own, replay: at.hand(*table, challenge.number()) };
    if challenge.is_sent(*table, own.hand) {
        return frame(visit, "Challenge a friend").show(sending(visit, shown, &own));
    }
    let replay = format!("{}/replay", at.challenge(shown.link));
    frame(visit, "The two plays").show(html! {
        (comparison(challenge.seat, &own, &Played { name: shown.sender, hand: &challenge.hand(), replay }))
        @if shown.held {
            p.aside.contest { bdi { (shown.sender) } " can see this too, by the same link." }
        } @else if *table != challenge.origin {
            section.box.stack.contest {
                p { bdi { (shown.sender) } " cannot see your play until you send it back." }
                a.button.primary href=(at.send_challenge(*table, challenge.number())) { (icon("share")) "Send your play back" }
            }
        }
    })
}

fn invitation(visit: Visit, shown: &Shown) -> Markup {
    let challenge = shown.challenge;
    frame(visit, "A challenge").show(html! {
        form.box.stack.contest method="post" action=(visit.at.challenge(shown.link)) {
            p.verdict { strong { bdi { (shown.sender) } } " has sent you a hand. Can you play it better?" }
            button.button.primary.large {
                @if shown.progress == Progress::New { "Play the hand" } @else { "Go on with the hand" }
            }
            p {
                "The game is " (game(challenge.rules(), false)) ". You get the same cards, in the same seat. "
                @if challenge.had_other_people() { "Computer players take the other seats. " }
                @else { "The same computer players answer in the same way. " }
                "Afterwards you see both plays side by side."
            }
            p.aside { "You have one try, with no hints or take-backs. " a href=(visit.at.rules()) { "How to play" } }
        }
    })
}

fn sending(visit: Visit, shown: &Shown, own: &Played) -> Markup {
    let (at, challenge) = (visit.at, shown.challenge);
    html! {
        section.box.stack.contest {
            p { "Send this link. Your friend plays your hand without seeing the other cards, and then sees how you did." }
            (to_share("Link to the challenge", &format!("{}{}", shown.origin, at.challenge(shown.link)), shown.answers.is_empty()))
            p.aside {
                @if shown.held {
                    "When they have played, both plays are shown on this page. You will find it again under "
                    a href=(at.challenges()) { "Challenges" } "."
                } @else {
                    "The link holds the whole hand. If it does not open for your friend, they can paste it under "
                    "“Challenges” at any Whist site. When they have played, they can send a link back to you."
                }
            }
            a.button href=(at.table(challenge.from)) { (icon("previous")) "Back to the table" }
        }
        @for answer in &shown.answers {
            @let replay = at.hand(answer.table, challenge.number());
            (comparison(challenge.seat, own, &Played { name: &answer.name, hand: &answer.hand, replay }))
        }
    }
}

struct Played<'a> {
    name: &'a str,
    hand: &'a Hand,
    replay: String,
}

impl Played<'_> {
    fn points(&self, seat: Seat) -> i32 {
        self.hand.score().map_or(0, |score| net(score.points, seat))
    }

    fn contract(&self, seat: Seat) -> String {
        let Some(contract) = self.hand.outcome().map(|outcome| outcome.contract) else {
            return String::new();
        };
        match (contract.play, contract.grander, contract.trump) {
            (Play::Low, ..) => "Low".into(),
            (_, Some(grander), _) if grander == seat => "Own grand".into(),
            (_, Some(grander), _) if grander == seat.partner() => "Partner’s grand".into(),
            (_, Some(_), _) => "Their grand".into(),
            (_, _, Some(trump)) => format!("Trumps: {}", trump.name()),
            _ => "No trumps".into(),
        }
    }

    /// For each trick, the seat's card and whether its side took the trick.
    fn tricks(&self, seat: Seat) -> Vec<(Card, bool)> {
        let Some(plays) = &self.hand.public().plays else { return Vec::new() };
        let cards = plays.by_seat().filter(|&(by, _)| by == seat).map(|(_, card)| card);
        cards.zip(plays.tricks().map(|trick| trick.winner.side() == seat.side())).collect()
    }
}

fn card(card: Card) -> Markup {
    html! { b.red[card.suit().colour() == Colour::Red] role="img" aria-label=(card.name()) { (corner(card)) } }
}

fn comparison(seat: Seat, own: &Played, other: &Played) -> Markup {
    let (both, first_word) = ([own, other], html! { bdi { (other.name) } });
    let name = if other.name == UNNAMED {
        html! { (UNNAMED.to_lowercase()) }
    } else {
        first_word.clone()
    };
    let gap = own.points(seat) - other.points(seat);
    let tricks: Vec<_> = own.tricks(seat).into_iter().zip(other.tricks(seat)).collect();
    let heading = html! { thead { tr { td {} th scope="col" { "You" } th scope="col" { (first_word) } } } };
    html! {
        section.box.stack.contest {
            h2 {
                @match gap.cmp(&0) {
                    Ordering::Greater => { "You beat " (name) " by " (counted(gap, "point", "points")) }
                    Ordering::Less => { (first_word) " beat you by " (counted(-gap, "point", "points")) }
                    Ordering::Equal => { "You and " (name) " did equally well" }
                }
            }
            table.compared.pair {
                (heading)
                tbody {
                    tr { th scope="row" { "Play" } @for it in both { td { (it.contract(seat)) } } }
                    tr { th scope="row" { "Tricks" } @for it in both { td { (it.tricks(seat).iter().filter(|trick| trick.1).count()) } } }
                    tr { th scope="row" { "Points" } @for it in both { td { strong { (signed(it.points(seat))) } } } }
                }
            }
            p {
                @match tricks.iter().position(|(ours, theirs)| ours.0 != theirs.0) {
                    _ if own.contract(seat) != other.contract(seat) => "You bid differently.",
                    Some(index) => {
                        "You first differed at trick " (index + 1) ": you played the " (tricks[index].0.0.name())
                        ", and " (name) " the " (tricks[index].1.0.name()) "."
                    }
                    None => "You played the same cards, in the same order.",
                }
            }
            .row {
                a.button href=(own.replay) { (icon("play")) "Replay yours" }
                a.button href=(other.replay) { (icon("play")) span { "Replay " (name) "’s" } }
            }
            details {
                summary { "Trick by trick" }
                table.compared.pair {
                    (heading)
                    tbody {
                        @for (number, &(ours, theirs)) in (1..).zip(&tricks) {
                            tr {
                                th scope="row" { (number) }
                                @for (played, taken) in [ours, theirs] { td { (card(played)) @if taken { " " span.tag { "taken" } } } }
                            }
                        }
                    }
                }
                p.aside { "“Taken” marks the tricks that went to your side." }
            }
        }
    }
}

/// The visitor's own challenges, and a way in for a link that was made elsewhere.
pub fn list(visit: Visit, sent: &[Sent], refusal: Option<&Refusal>) -> Markup {
    let at = visit.at;
    frame(visit, "Challenges").refused(refusal).show(html! {
        section.box.stack.contest {
            p { "After any hand, choose “Challenge a friend” on the score sheet. Your friend plays the same cards, and you can compare." }
            @if !sent.is_empty() {
                h2 { "Those you have sent" }
                ul.rows {
                    @for each in sent {
                        li {
                            .words id=(each.id) {
                                strong { @if each.answers == 0 { "Not played yet" } @else { "Played by " (counted(each.answers, "friend", "friends")) } }
                                p.aside { "Made " (ago(visit.now - each.at)) }
                            }
                            a.button href=(at.challenge(&each.id.to_string())) aria-describedby=(each.id) { "Open" }
                        }
                    }
                }
            }
        }
        form.box.stack.contest method="post" action=(at.challenges()) {
            h2 { "Open one that you were sent" }
            .field {
                label for="link" { "Paste its link" }
                input #link name="link" type="text" required autocomplete="off" spellcheck="false";
            }
            button.button { "Open the challenge" }
        }
    })
}
