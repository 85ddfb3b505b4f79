//! What an organiser's command adds to a night's log. Each names the round or the state that it answers, so that
//! a double tap or a stale form is known.

use std::collections::BTreeSet;

use whist_table::{Cause, Refusal};

use super::{Event, Format, Night, Place, Round, Terms, plan, screens};
use crate::{
    Club, MemberId, NightId, Secret,
    limits::{FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS},
    log::{Fold, already_done, illegal},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `seen` is the night's `seq` when the form was drawn.
    Change {
        seen: u32,
        title: String,
        season: u32,
        rounds: u32,
        minutes: Option<u32>,
        /// From the next round that is seated.
        place: Place,
        computers: bool,
    },
    /// Says who is here from the next round on, or from the round in `reseat`.
    Attend {
        seen: u32,
        members: Vec<MemberId>,
        reseat: Option<u32>,
    },
    Start {
        round: u32,
    },
    Move {
        round: u32,
        table: u32,
        to_screen: bool,
    },
    /// `anyway` goes on though results are missing or disputed.
    Close {
        round: u32,
        then: Then,
        anyway: bool,
    },
    Reopen {
        round: u32,
    },
}

/// What follows when the latest round is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// Even if that is one more than was planned.
    NextRound,
    Finish,
}

/// A night's first step, which seats its first round.
pub fn open(
    club: &Club,
    id: NightId,
    secret: Secret,
    terms: Terms,
    members: Vec<MemberId>,
) -> Result<Vec<Event>, Refusal> {
    let terms = check_opening(club, terms, &members)?;
    let mut events = vec![Event::Opened { id, club: club.id, secret, terms }, Event::Present { members }];
    let night = Night::first_step(events.clone(), 0).expect("it begins with the opening");
    events.push(plan::seat(&night, 1));
    Ok(events)
}

/// All that [`open`] refuses, without the cost of a schedule.
pub fn check_opening(club: &Club, terms: Terms, members: &[MemberId]) -> Result<Terms, Refusal> {
    check_company(&terms, members.len())?;
    check_members(club, members)?;
    terms.checked()
}

/// The caller has checked that an organiser asks.
pub fn decide(club: &Club, night: &Night, command: &Command) -> Result<Vec<Event>, Refusal> {
    match *command {
        Command::Change { seen, ref title, season, rounds, minutes, place, computers } => {
            let terms = Terms {
                title: title.clone(),
                season,
                rounds,
                minutes,
                place,
                computers,
                ..night.terms.clone()
            };
            change(club, night, seen, terms.checked()?)
        }
        Command::Attend { seen, ref members, reseat } => attend(club, night, seen, members, reseat),
        Command::Start { round } => match night.round(round)? {
            Round { started_at: None, closed: false, .. } => Ok(vec![Event::Started { round }]),
            _ => Err(Cause::Repeated.because(format!("Round {round} has already begun."))),
        },
        Command::Move { round, table, to_screen } => screens::move_table(night, round, table, to_screen),
        Command::Close { round, then, anyway } => close(night, night.round(round)?, then, anyway),
        Command::Reopen { round } => reopen(night, night.round(round)?),
    }
}

/// Whether a round can be seated with so many.
pub fn check_company(terms: &Terms, count: usize) -> Result<(), Refusal> {
    if count < FEWEST_PLAYERS {
        let count = ["there are none", "there is one", "there are two", "there are three"][count];
        illegal(format!("A round needs at least four players, and {count}."))
    } else if count > MOST_PLAYERS {
        illegal(format!("A night can have at most {MOST_PLAYERS} players, and there are {count}."))
    } else if terms.format == Format::Pairs && count % 2 == 1 {
        illegal(format!("In pairs everyone needs a partner, and there are {count} players."))
    } else {
        Ok(())
    }
}

fn check_members(club: &Club, members: &[MemberId]) -> Result<(), Refusal> {
    let mut seen = BTreeSet::new();
    for &id in members {
        let Some(member) = club.member(id) else {
            return illegal("One of those is not a member of this club.");
        };
        if !seen.insert(member.id) {
            return illegal(format!("“{}” is in the list twice.", member.name));
        }
    }
    Ok(())
}

fn check_fresh(night: &Night, seen: u32) -> Result<(), Refusal> {
    if seen >= night.arranged {
        return Ok(());
    }
    Err(Cause::Late.because(
        "The night was changed while this page was open, so nothing was saved. Please check, and send it again.",
    ))
}

fn change(club: &Club, night: &Night, seen: u32, terms: Terms) -> Result<Vec<Event>, Refusal> {
    if terms == night.terms {
        return Err(already_done());
    }
    check_fresh(night, seen)?;
    if terms.season > club.current_season() {
        return illegal("The club has no such season.");
    }
    if (terms.rounds as usize) < night.rounds.len() {
        return illegal(format!("{} rounds have been seated already.", night.rounds.len()));
    }
    Ok(vec![Event::Changed { terms }])
}

fn attend(
    club: &Club,
    night: &Night,
    seen: u32,
    members: &[MemberId],
    reseat: Option<u32>,
) -> Result<Vec<Event>, Refusal> {
    check_members(club, members)?;
    let mut members: Vec<_> = members.iter().map(|&id| night.knows_as(club, id)).collect();
    if night.terms.format != Format::Pairs {
        members.sort_by_key(|id| night.present.iter().position(|it| it == id).unwrap_or(usize::MAX));
    }
    let reseat = reseat.map(|round| night.round(round)).transpose()?;
    let is_seated =
        |round: &Round| round.members().collect::<BTreeSet<_>>() == members.iter().copied().collect();
    if members == night.present && reseat.is_none_or(is_seated) {
        return Err(Cause::Repeated.because("Those are the people who are here already."));
    }
    check_fresh(night, seen)?;
    check_company(&night.terms, members.len())?;
    let mut events = vec![Event::Present { members: members.clone() }];
    if let Some(round) = reseat {
        if !round.is_untouched() || round.number as usize != night.rounds.len() {
            let sentence = format!(
                "Round {} is under way, so its seats stay. Save this for the next round.",
                round.number
            );
            return Err(Cause::Late.because(sentence));
        }
        events.push(plan::seat(&Night { present: members, ..night.clone() }, round.number));
    }
    Ok(events)
}

fn close(night: &Night, round: &Round, then: Then, anyway: bool) -> Result<Vec<Event>, Refusal> {
    let (number, terms) = (round.number, &night.terms);
    if round.closed {
        return Err(Cause::Repeated.because(format!("Round {number} is already over.")));
    }
    if !anyway && let Some(table) = round.tables.iter().find(|table| table.has_dispute(terms)) {
        return illegal(format!(
            "The entries for table {} disagree. Please enter the right result.",
            table.number
        ));
    }
    if !anyway && let Some(table) = round.tables.iter().find(|table| !table.is_complete(terms)) {
        return illegal(format!("Table {} has no result yet.", table.number));
    }
    let mut events = vec![Event::Closed { round: number }];
    match then {
        _ if (number as usize) < night.rounds.len() => {}
        Then::Finish => {
            // A round that nobody played earns nothing for sitting out, and is not listed.
            if round.is_untouched() && number > 1 {
                events = vec![Event::Withdrawn { round: number }];
            }
            let reopened = night.rounds.iter().filter(|it| !it.closed && it.number < number);
            events.extend(reopened.map(|it| Event::Closed { round: it.number }).chain([Event::Finished]));
        }
        Then::NextRound if number >= MOST_ROUNDS => {
            return illegal(format!("A night can have at most {MOST_ROUNDS} rounds."));
        }
        Then::NextRound => {
            check_company(terms, night.present.len())?;
            events.push(plan::seat(night, number + 1));
            // Online, nobody has a table to find.
            events.extend((terms.place == Place::Online).then_some(Event::Started { round: number + 1 }));
            if number >= terms.rounds {
                events.push(Event::Changed { terms: Terms { rounds: number + 1, ..terms.clone() } });
            }
        }
    }
    Ok(events)
}

/// A next round that has not been played is taken back, since its seats may rest on a wrong result.
fn reopen(night: &Night, round: &Round) -> Result<Vec<Event>, Refusal> {
    if !round.closed {
        return Err(Cause::Repeated.because(format!("Round {} is open already.", round.number)));
    }
    let next = night.rounds.last().filter(|last| last.number == round.number + 1 && last.is_untouched());
    let withdrawn = next.map(|next| Event::Withdrawn { round: next.number });
    Ok(withdrawn.into_iter().chain([Event::Reopened { round: round.number }]).collect())
}
