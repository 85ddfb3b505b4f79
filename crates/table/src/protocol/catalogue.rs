//! What there is to choose from.

use serde::Serialize;
use ts_rs::TS;
use whist_rules::Rules;

/// The answer of `GET /api/catalogue`.
#[derive(Debug, Serialize, TS)]
pub struct Catalogue {
    pub presets: Vec<PresetInfo>,
    pub cast: Vec<CharacterInfo>,
    pub avatars: Vec<&'static str>,
    pub phrases: Vec<&'static str>,
}

#[derive(Debug, Serialize, TS)]
pub struct PresetInfo {
    pub title: &'static str,
    /// With the preset's own value for each of its options.
    pub rules: Rules,
}

#[derive(Debug, Serialize, TS)]
pub struct CharacterInfo {
    /// Also its avatar.
    pub id: &'static str,
    pub name: &'static str,
    pub level: u8,
    pub style: &'static str,
}
