//! The one place where a table's state leaves its host. A hand in play is shown from its public part and
//! the viewer's own [`View`], never from the deal.

use whist_rules::{Bid, Call, CardSet, Plays, PublicHand, Rules, Seat, View};

use crate::{
    Chair, People, Stage, Table, decide,
    group::{self, Viewer},
    log::{Booking, Contest, Opening},
    protocol::{Action, BookingInfo, ContestInfo, FinishedHand, HandInfo, Mine, Now, SeatInfo, TableInfo},
};

pub fn table_info(table: &Table, people: &People, viewer: Viewer, now: i64) -> TableInfo {
    let (standing, can_join) = group::standing(table, people, viewer);
    let (is_invited, viewer) = (table.invites(viewer), viewer.player);
    let insider = viewer.filter(|&viewer| table.is_of_company(viewer));
    let person = |id| group::person_info(people, viewer, id);
    let you = viewer.and_then(|viewer| table.seat_of(viewer));
    let occupants = whist_rules::BySeat::from_fn(|seat| Some(table.chairs[seat].as_ref()?.occupant.clone()));
    let seat_info = |seat: Seat, chair: &Chair| {
        let (name, avatar) = people.face_at(&occupants, seat).expect("it has a chair");
        SeatInfo {
            name,
            avatar,
            player: chair.person().map(|id| id.0),
            connected: chair.link.is_some() || chair.person().is_none(),
            covered: chair.covered && table.stage() == Stage::Playing,
            relation: viewer.zip(chair.person()).and_then(|(viewer, other)| people.relation(viewer, other)),
            rating: people.ratings[seat].clone(),
        }
    };
    TableInfo {
        id: table.id.to_string(),
        kind: table.kind(),
        name: table.group.as_ref().filter(|_| is_invited).and_then(|group| group.name.clone()),
        stage: table.stage(),
        code: insider.and(
            table.group.as_ref().map(|group| group.invitation.code.clone()).or(table.opening.code.clone()),
        ),
        setup: table.terms.into(),
        seats: whist_rules::BySeat::from_fn(|seat| {
            table.chairs[seat].as_ref().map(|chair| seat_info(seat, chair))
        }),
        you,
        standing,
        can_join,
        can_invite: insider.is_some_and(|id| group::check_may_invite(table, id, &Action::Invite) == Ok(true)),
        host: table.host.filter(|_| table.policy().has_host()).map(person),
        held: table.held.map(|held| held.filter(|_| table.stage() == Stage::Waiting).map(person)),
        group: viewer.and_then(|viewer| group::group_info(table, people, viewer, now)),
        moved_on: table.rematch.is_some(),
        muted: viewer.into_iter().flat_map(|viewer| people.muted_by(viewer)).map(|id| id.0).collect(),
        can_start: viewer.is_some_and(|viewer| decide::can_start(table, viewer, now)),
        can_practise: you.is_some() && table.allows_help(),
        pace: people.pace(table),
        cut: table.cut.as_deref().cloned(),
        rematch_by: insider.and(table.rematch).map(|(_, by)| people.name(by)),
        practice: table.is_practice(),
        origin: you.and(table.opening.origin).map(|id| id.to_string()),
        contest: contest_info(&table.opening),
        booking: table.opening.booking.map(|Booking { night, round, table, duplicate }| BookingInfo {
            night: night.to_string(),
            round,
            table,
            duplicate,
        }),
    }
}

fn contest_info(opening: &Opening) -> Option<ContestInfo> {
    Some(match opening.contest.as_ref()? {
        Contest::Daily => ContestInfo::Daily { day: opening.day?.to_string(), hands: opening.deals.len() },
        Contest::Challenge { link, .. } | Contest::Sent { link } => {
            ContestInfo::Challenge { link: link.clone() }
        }
    })
}

/// What a watcher sees.
pub fn public(table: &Table, time_left: Option<u32>) -> Now {
    let hand = table.hand().zip(table.notes.last()).map(|(hand, notes)| {
        let public = hand.public();
        let (plays, winners) = cards_and_winners(public.plays.as_ref());
        HandInfo {
            number: table.notes.len() as u32,
            dealer: public.dealer,
            hash: notes.seal,
            laid: public.laid,
            shown: shown(table.terms.rules, public),
            turned: public.turned,
            contract: public.plays.as_ref().map(Plays::contract),
            plays,
            winners,
            helped: notes.helped,
            thrown_in_by: table
                .thrown_in
                .filter(|&(hand, _)| hand + 1 == table.notes.len())
                .map(|(_, seat)| seat),
            mine: None,
        }
    });
    Now {
        position: table.position,
        score: table.game.as_ref().map(|game| game.score()).unwrap_or_default(),
        awaiting: table.awaited().map(|(seat, _)| seat).collect(),
        time_left,
        hand,
    }
}

/// Adds to what a watcher sees whatever else `seat` does.
pub fn personalised(mut now: Now, table: &Table, seat: Option<Seat>) -> Now {
    if let Some((info, hand)) = now.hand.as_mut().zip(table.hand()) {
        info.mine = seat.map(|seat| mine(&hand.view(seat), table));
    }
    now
}

fn mine(view: &View, table: &Table) -> Mine {
    let [grand, low] = [Call::Grand, Call::Low].map(|call| view.is_to_bid().then(|| view.plain_bid(call)));
    let legal = match view.is_to_bid() {
        true if table.terms.rated => {
            [grand, low].into_iter().flatten().filter_map(Bid::card).collect::<CardSet>()
        }
        true => view.hand,
        false => view.legal_cards(),
    };
    let (can_take_back, can_throw_in) =
        (table.take_back_point(view.seat).is_some(), table.may_throw_in(view.seat));
    Mine { cards: view.hand, bid: view.bid, legal, grand, low, can_take_back, can_throw_in }
}

pub fn history(table: &Table) -> Vec<FinishedHand> {
    let hands = table.finished_hands().iter().zip(&table.notes).zip(1..);
    let finished = hands.filter_map(|((hand, notes), number)| {
        let (public, outcome) = (hand.public(), hand.outcome()?);
        let (plays, winners) = cards_and_winners(public.plays.as_ref());
        Some(FinishedHand {
            number,
            dealer: public.dealer,
            shown: shown(table.terms.rules, public),
            turned: public.turned,
            contract: outcome.contract,
            plays,
            winners,
            tricks: outcome.tricks,
            score: hand.score()?,
            helped: notes.helped,
        })
    });
    finished.collect()
}

pub fn shown(rules: Rules, public: &PublicHand) -> Vec<(Seat, Bid)> {
    let order = rules.minnesota().into_iter().flat_map(|rules| rules.reveal_order(public.dealer));
    order.filter_map(|seat| Some((seat, public.shown[seat]?))).collect()
}

pub fn cards_and_winners(plays: Option<&Plays>) -> (Vec<whist_rules::Card>, Vec<Seat>) {
    let of = |plays: &Plays| (plays.cards().to_vec(), plays.tricks().map(|trick| trick.winner).collect());
    plays.map(of).unwrap_or_default()
}
