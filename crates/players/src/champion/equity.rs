//! What each end of a hand is worth: mostly the chance of winning the match, and a little for the points.

use std::sync::LazyLock;

use whist_rules::{BySide, Contract, Game, Length, Outcome, Play, Rules, Score, Side, View};

use super::math::logistic;
use super::seen::{Hands, Seen};

/// The worth of the match, so that a point of an even Minnesota match is worth about 1 in all.
const MATCH: f32 = 19.0;
/// Points count for themselves too, so that play stays keen when the match is as good as decided.
const POINT: f32 = 0.2;

/// Roughly how often a hand's winners score 1, 2, 3… points.
const MINNESOTA_GAINS: [f32; 10] = [0.27, 0.29, 0.14, 0.14, 0.05, 0.06, 0.015, 0.025, 0.0, 0.01];
const TRUMP_GAINS: [f32; 7] = [0.35, 0.29, 0.19, 0.11, 0.045, 0.012, 0.003];
/// The logistic scale of what one hand does to the lead: 0.6 of the root mean square of those gains.
const SWING: f32 = 1.55;
const DOUBLED_SWING: f32 = 2.0;
const MOST_NEEDED: usize = 100;

/// The chance of reaching the target first, between equals, by the points that we and they still need.
struct TargetChances(Vec<[f32; MOST_NEEDED + 1]>);

static MINNESOTA: LazyLock<TargetChances> = LazyLock::new(|| TargetChances::new(&MINNESOTA_GAINS));
static TRUMPS: LazyLock<TargetChances> = LazyLock::new(|| TargetChances::new(&TRUMP_GAINS));

impl TargetChances {
    fn new(gains: &[f32]) -> Self {
        let mut chances = vec![[0.0; MOST_NEEDED + 1]; MOST_NEEDED + 1];
        chances[0] = [1.0; MOST_NEEDED + 1];
        for we in 1..=MOST_NEEDED {
            for they in 1..=MOST_NEEDED {
                let after =
                    |gain| chances[we.saturating_sub(gain)][they] + chances[we][they.saturating_sub(gain)];
                chances[we][they] = (1..).zip(gains).map(|(gain, share)| share / 2.0 * after(gain)).sum();
            }
        }
        Self(chances)
    }

    fn chance(&self, [we, they]: [i32; 2]) -> f32 {
        let index = |needed: i32| needed.clamp(0, MOST_NEEDED as i32) as usize;
        self.0[index(we)][index(they)]
    }
}

/// The chance that `side` wins the match from `score`, between equal players.
pub fn match_chance(rules: &Rules, score: &Score, side: Side) -> f32 {
    if let Some(winner) = score.winner {
        return winner.side().map_or(0.5, |winner| f32::from(winner == side));
    }
    let sides = [side, side.other()];
    let lead = (score.total[side] - score.total[side.other()]) as f32;
    let needs = |target: u8| sides.map(|side| i32::from(target) - score.total[side]);
    let holds_out = |hands: u8, swing: f32| {
        let to_play = u32::from(hands).saturating_sub(score.hands).max(1);
        logistic(lead / (swing * (to_play as f32).sqrt()))
    };
    let game_needs = sides.map(|side| 5 - i32::from(score.game[side]));
    let games = sides.map(|side| score.games[side]);
    match rules.game() {
        Game::Minnesota(rules) => match rules.length {
            // Scores fall as well as rise, so that the lead matters more than the distance to the target.
            Length::Target(target) if rules.can_lose_points() => {
                let reach = sides.map(|side| score.total[side].abs()).into_iter().max().unwrap_or(0);
                logistic(lead / (2.5 + 0.35 * (i32::from(target) - reach) as f32))
            }
            Length::Target(target) => MINNESOTA.chance(needs(target)),
            Length::Hands(hands, _) if rules.set_points > 1 => holds_out(hands, DOUBLED_SWING),
            Length::Hands(hands, _) => holds_out(hands, SWING),
        },
        Game::Classic(length) | Game::Rotating { length, .. } => match length {
            Length::Target(target) => TRUMPS.chance(needs(target)),
            Length::Hands(hands, _) => holds_out(hands, SWING),
        },
        Game::Short => {
            let rubber = |we: u8, they: u8| 0.5 + 0.25 * (f32::from(we) - f32::from(they));
            let won = if games[0] == 1 { 1.0 } else { rubber(1, games[1]) };
            let lost = if games[1] == 1 { 0.0 } else { rubber(games[0], 1) };
            // Honours add to the odd tricks, which makes the steps about as long as Minnesota's.
            lost + (won - lost) * MINNESOTA.chance(game_needs)
        }
        Game::Robber => german_rubber(lead, games, TRUMPS.chance(game_needs)),
    }
}

/// `game_chance` is ours for the game under way.
fn german_rubber(lead: f32, games: [u8; 2], game_chance: f32) -> f32 {
    /// About what a game's winners gain on its losers in tricks and honours.
    const MARGIN: f32 = 8.0;
    let after_win = |lead: f32, [winners, losers]: [u8; 2]| {
        let lead = lead + MARGIN + if winners == 0 { 50.0 } else { 70.0 };
        if winners >= 2 || losers > 0 {
            logistic(lead / 6.0)
        } else {
            german_rubber(lead, [winners + 1, 0], 0.5)
        }
    };
    game_chance * after_win(lead, games)
        + (1.0 - game_chance) * (1.0 - after_win(-lead, [games[1], games[0]]))
}

/// One end of a hand, for the player's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub worth: f32,
    pub points: f32,
    pub tricks: f32,
    /// What one trick or point for the better is worth near this ending.
    pub trick_worth: f32,
    pub point_worth: f32,
}

/// Every way that a hand with one contract can end.
pub struct Stakes {
    side: usize,
    honours: u64,
    honours_are_captured: bool,
    /// By the side's honours, then by its tricks.
    endings: Vec<[Ending; 14]>,
}

impl Stakes {
    pub fn new(view: &View, contract: Contract) -> Self {
        let honours = view.rules.honours(contract.trump);
        let endings =
            (0..=honours.len() as u8).map(|held| endings(view, contract, held, honours.len() as u8 - held));
        Self {
            side: view.seat.side().index(),
            honours: honours.bits(),
            honours_are_captured: view.rules.game() == Game::Robber,
            endings: endings.collect(),
        }
    }

    /// `table` is at the end of the hand, and `dealt` holds all 52 cards.
    pub fn ending(&self, seen: &Seen, dealt: &Hands) -> Ending {
        let of_first_side = if self.honours_are_captured { seen.captured } else { dealt[0] | dealt[2] };
        let honours = self.honours & if self.side == 0 { of_first_side } else { !of_first_side };
        self.endings[honours.count_ones() as usize][usize::from(seen.tricks[self.side])]
    }
}

fn endings(view: &View, contract: Contract, our_honours: u8, their_honours: u8) -> [Ending; 14] {
    let side = view.seat.side();
    let split = |ours, theirs| BySide::from_fn(|each| if each == side { ours } else { theirs });
    let plain: [Ending; 14] = std::array::from_fn(|tricks| {
        let tricks = tricks as u8;
        let outcome = Outcome {
            contract,
            tricks: split(tricks, 13 - tricks),
            honours: split(our_honours, their_honours),
        };
        let sheet = view.score.after(&view.rules, &outcome);
        let points = (sheet.points[side] - sheet.points[side.other()]) as f32;
        let rubber = |side: Side| f32::from(sheet.after.worth[side]);
        let counted = match view.rules.game() {
            Game::Robber => points / 4.0,
            // The English rubber is paid by the worth of its games.
            Game::Short => points + 4.0 * (rubber(side) - rubber(side.other())),
            _ => points,
        };
        let worth = MATCH * match_chance(&view.rules, &sheet.after, side) + POINT * counted;
        Ending { worth, points, tricks: tricks.into(), ..Ending::default() }
    });
    std::array::from_fn(|tricks| {
        let (fewer, more) = (plain[tricks.max(1) - 1], plain[(tricks + 1).min(13)]);
        let rise = more.worth - fewer.worth;
        let trick_worth =
            rise / (more.tricks - fewer.tricks) * if contract.play == Play::Low { -1.0 } else { 1.0 };
        let point_worth = rise.abs() / (more.points - fewer.points).abs().max(1.0);
        Ending { trick_worth: trick_worth.max(POINT), point_worth, ..plain[tricks] }
    })
}
