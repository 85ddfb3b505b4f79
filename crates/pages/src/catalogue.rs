//! What there is to choose from, with its defaults and limits, so that scripts need know none of them.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use whist_players::{
    CAST,
    coach::{Principle, PrincipleInfo},
};
use whist_rules::{Preset, Rules};
use whist_table::{
    Name, Settings,
    group::LONGEST_TABLE_NAME,
    player::AVATARS,
    protocol::{LONGEST_LINE, PHRASES, PUBLIC_CLOCK},
};

use crate::rules::{self, HouseRule};

const CLOCKS: [u16; 4] = [15, 30, 60, 120];
const LEVELS: [&str; 5] = ["beginners", "casual players", "good players", "experts", "the champion"];

#[derive(Debug, Serialize, TS)]
pub struct Catalogue {
    pub presets: Vec<PresetInfo>,
    pub cast: Vec<CharacterInfo>,
    /// Each level of the cast, with its label.
    pub levels: Vec<(u8, String)>,
    pub principles: Vec<PrincipleInfo>,
    pub avatars: Vec<&'static str>,
    pub phrases: Vec<&'static str>,
    /// The most characters in a line of chat.
    pub longest_line: usize,
    pub longest_name: usize,
    pub longest_table_name: usize,
    /// The seconds for a turn that a host is offered.
    pub clocks: Vec<u16>,
    /// For a table that needs a clock and was given none.
    pub usual_clock: u16,
    /// For a visitor who has none of their own.
    pub settings: Settings,
}

#[derive(Debug, Serialize, TS)]
pub struct PresetInfo {
    pub title: &'static str,
    pub blurb: &'static str,
    /// With the preset's own value for each of its options.
    pub rules: Rules,
    pub house_rules: Vec<HouseRule>,
}

#[derive(Debug, Serialize, TS)]
pub struct CharacterInfo {
    /// Also its avatar.
    pub id: &'static str,
    pub name: &'static str,
    pub level: u8,
    pub style: &'static str,
}

pub fn catalogue() -> Catalogue {
    let presets = Preset::ALL.map(|preset| PresetInfo {
        title: preset.title(),
        blurb: rules::blurb(preset),
        rules: preset.into(),
        house_rules: HouseRule::of(preset),
    });
    let cast =
        CAST.iter().map(|it| CharacterInfo { id: it.id, name: it.name, level: it.level, style: it.style });
    let levels: BTreeSet<_> = CAST.iter().map(|character| character.level).collect();
    let label = |level: u8| (level, format!("Level {level}: {}", LEVELS[usize::from(level) - 1]));
    Catalogue {
        presets: presets.into(),
        cast: cast.collect(),
        levels: levels.into_iter().map(label).collect(),
        principles: Principle::ALL.map(Principle::info).into(),
        avatars: AVATARS.into(),
        phrases: PHRASES.into(),
        longest_line: LONGEST_LINE,
        longest_name: Name::LONGEST,
        longest_table_name: LONGEST_TABLE_NAME,
        clocks: CLOCKS.into(),
        usual_clock: PUBLIC_CLOCK,
        settings: Settings::default(),
    }
}
