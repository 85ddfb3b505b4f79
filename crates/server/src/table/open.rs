//! Opening tables: new ones, practice deals and rematches.

use std::sync::Arc;

use whist_rules::{BySeat, Dealing, HandRecord, Match, Rules, Seat};
use whist_table::{
    Cause, Computers, MatchId, Occupant, Player, Refusal, Settings, Stage, Table,
    log::{Event, Opening},
    protocol::{NewTable, PUBLIC_CLOCK, Practice, Setup, TableKind},
    seating,
};

use super::{
    effects,
    matchmaking::{self, Party},
};
use crate::{App, system_rng, table::read};

/// Against the computer, the clock only stops a player from walking away from a rated loss.
const LONE_CLOCK: u16 = 300;

/// A table's first step, while it is being put together.
struct Draft {
    empty: Table,
    table: Table,
    events: Vec<Event>,
}

impl Draft {
    async fn new(app: &App, mut opening: Opening) -> Result<Draft, Refusal> {
        seating::check_setup(&opening.setup, opening.kind)?;
        let id = MatchId::random(&mut system_rng());
        if matches!(opening.kind, TableKind::Friends | TableKind::Open) {
            opening.code = Some(app.store.reserve_code(id).await?);
        }
        let empty = Table::new(id, opening.clone(), whist_store::now());
        Ok(Draft { table: empty.clone(), empty, events: vec![Event::Opened(Box::new(opening))] })
    }

    fn add(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), Refusal> {
        self.events.extend(events);
        self.table = self.empty.after(&self.events, self.empty.opened_at)?;
        Ok(())
    }

    fn seat_computers(&mut self, person: Seat) -> Result<(), Refusal> {
        let Computers { partner, left, right, .. } = self.table.opening.computers.clone();
        for (seat, name) in [(person.partner(), partner), (person.left(), left), (person.right(), right)] {
            let Some(character) = name.as_deref().map(seating::character).transpose()? else { continue };
            self.add([Event::Seated { seat, occupant: Some(seating::computer(character)) }])?;
        }
        Ok(())
    }

    async fn commit(self, app: &App) -> Result<MatchId, Refusal> {
        check_capacity(app, &self.table)?;
        effects::append(&app.store, &self.empty, &self.events, &self.table, self.empty.opened_at).await?;
        Ok(self.table.id)
    }
}

/// Whether a rated match is in play against a searching player, which never falls back on a cheaper one.
pub(super) fn needs_full_strength(table: &Table) -> bool {
    let mut computers = table.occupied().filter_map(|(_, chair)| seating::character_of(&chair.occupant));
    table.setup.rated
        && table.game.as_ref().is_some_and(|game| !game.is_over())
        && computers.any(|character| character.searches())
}

pub(super) fn check_capacity(app: &App, starting: &Table) -> Result<(), Refusal> {
    if needs_full_strength(starting) && !app.thinkers.has_room_for_rated_table() {
        return Err(Cause::TooMany.because(
            "The strongest computer players are at too many rated tables just now. Choose a lower level, or play unrated.",
        ));
    }
    Ok(())
}

pub(super) fn opening(kind: TableKind, setup: Setup) -> Opening {
    Opening {
        kind,
        setup,
        code: None,
        computers: Computers::default(),
        expected: BySeat::default(),
        origin: None,
    }
}

/// Opens a table with `player` seated, or for "Play now" finds one. Remembers the choice of game.
pub async fn table(app: &Arc<App>, player: &Player, request: NewTable) -> Result<MatchId, Refusal> {
    let remembered = player.settings.clone();
    let rules = request.rules.unwrap_or(remembered.rules);
    let computers = request.computers.unwrap_or_else(|| remembered.computers.clone());
    if let Some(practice) = request.practice {
        return practise(app, player, practice, rules, computers).await;
    }
    let kind = request.kind;
    let rated = request.rated.unwrap_or(kind == TableKind::Quick && player.account);
    let id = if kind == TableKind::Quick {
        play_now(app, player, rules.preset().into(), rated).await?
    } else {
        let rules = if rated && request.rules.is_none() { rules.preset().into() } else { rules };
        hosted(app, player, kind, rules, rated, computers.clone()).await?
    };
    let chosen = Settings { rules, computers, ..remembered.clone() };
    if chosen != remembered && kind != TableKind::Quick {
        app.store.set_settings(player.id, &chosen).await?;
    }
    Ok(id)
}

async fn hosted(
    app: &App,
    host: &Player,
    kind: TableKind,
    rules: Rules,
    rated: bool,
    computers: Computers,
) -> Result<MatchId, Refusal> {
    let alone = kind == TableKind::Computer;
    let named = [&computers.partner, &computers.left, &computers.right].iter().any(|name| name.is_some());
    let clock = match kind {
        TableKind::Computer => rated.then_some(LONE_CLOCK),
        TableKind::Friends => rated.then_some(PUBLIC_CLOCK),
        TableKind::Open | TableKind::Quick => Some(PUBLIC_CLOCK),
    };
    let setup =
        Setup { rules, cut_for_partners: rated || !(alone && named), clock, rated, level: computers.level };
    let mut draft = Draft::new(app, Opening { computers, ..opening(kind, setup) }).await?;
    draft.add([seating::sit(&draft.table, host, Some(Seat::South))?])?;
    if alone {
        draft.seat_computers(Seat::South)?;
        draft.add(seating::start(&draft.table, &mut system_rng()))?;
    }
    draft.commit(app).await
}

async fn play_now(app: &Arc<App>, player: &Player, rules: Rules, rated: bool) -> Result<MatchId, Refusal> {
    let unfinished = app.store.unfinished_matches(player.id).await?;
    let mut queued =
        unfinished.iter().filter(|table| table.listing.quick && table.listing.stage == Stage::Waiting);
    if let Some(table) = queued.find(|table| table.listing.rules == rules && table.listing.rated == rated) {
        return Ok(table.id);
    }
    let tables =
        matchmaking::suitable(app, &Party { people: &[player.id], rules, rated, table: None }).await?;
    match matchmaking::join(app, tables, player).await {
        Some(id) => Ok(id),
        None => hosted(app, player, TableKind::Quick, rules, rated, Computers::default()).await,
    }
}

/// Where a practice table begins.
struct Known {
    rules: Rules,
    earlier: Vec<HandRecord>,
    dealer: Seat,
    dealing: Dealing,
    seat: Seat,
    origin: Option<Table>,
}

async fn practise(
    app: &App,
    player: &Player,
    practice: Practice,
    rules: Rules,
    computers: Computers,
) -> Result<MatchId, Refusal> {
    let known = match practice {
        Practice::Deal { deal, dealer, seat } => {
            let dealing = Match::new(rules, dealer).turn_up(deal, &mut system_rng());
            Known { rules, earlier: Vec::new(), dealer, dealing, seat, origin: None }
        }
        Practice::Hand { table, hand, seat } => {
            let origin = read::table(&app.store, table.parse().map_err(|_| Table::not_found())?).await?;
            let mut earlier = origin.record().hands;
            let found = (1..=earlier.len()).contains(&(hand as usize));
            earlier.truncate(hand as usize);
            let again = earlier.pop().filter(|_| found);
            let again =
                again.ok_or_else(|| Cause::NotFound.because("That hand has not been played to its end."))?;
            let (rules, dealer, dealing) = (origin.setup.rules, again.dealer, again.dealing());
            Known { rules, earlier, dealer, dealing, seat, origin: Some(origin) }
        }
    };
    let Known { rules, earlier, dealer, dealing, seat, origin } = known;
    let same_computer = |seat: Seat| {
        let chair = origin.as_ref()?.chairs[seat].as_ref()?;
        seating::character_of(&chair.occupant).map(|character| character.id.to_string())
    };
    let [_, left, partner, right] = seat.clockwise().map(same_computer);
    let computers =
        if origin.is_some() { Computers { partner, left, right, ..computers } } else { computers };
    let setup = Setup { rules, cut_for_partners: false, clock: None, rated: false, level: computers.level };
    let origin = origin.map(|table| table.opening.origin.unwrap_or(table.id));

    let mut draft =
        Draft::new(app, Opening { computers, origin, ..opening(TableKind::Computer, setup) }).await?;
    draft.add([seating::sit(&draft.table, player, Some(seat))?])?;
    draft.seat_computers(seat)?;
    draft.add(seating::fill(&draft.table, &mut system_rng()))?;
    draft.add([Event::Started { came_from: BySeat(Seat::ALL), dealer, cut: None }])?;
    draft.add((!earlier.is_empty()).then_some(Event::Inherited { hands: earlier }))?;
    draft.add([seating::dealt(dealing, true, &mut system_rng())])?;
    draft.commit(app).await
}

/// The same game again: at once against the computer, and among people once they have all come.
pub(super) async fn rematch(app: &App, last: &Table, host: &Player) -> Result<MatchId, Refusal> {
    let Setup { rules, rated, .. } = last.setup;
    if last.people().count() == 1 {
        return hosted(app, host, TableKind::Computer, rules, rated, last.opening.computers.clone()).await;
    }
    let expected = last.chairs.clone().map(|chair| chair?.person());
    let mut draft = Draft::new(app, Opening { expected, ..opening(TableKind::Friends, last.setup) }).await?;
    draft.add([seating::sit(&draft.table, host, None)?])?;
    for (seat, chair) in last.occupied() {
        let occupant: Option<Occupant> = seating::character_of(&chair.occupant).map(seating::computer);
        draft.add(occupant.is_some().then_some(Event::Seated { seat, occupant }))?;
    }
    draft.commit(app).await
}
