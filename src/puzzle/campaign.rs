//! The levels that come with the game.

use std::sync::LazyLock;

use super::level::Level;

pub const CHAPTERS: [&str; 6] = ["Stop it", "Turn it", "Off the wall", "Clear the lane", "Timing", "The gun"];

/// The levels, in the order of play.
pub static CAMPAIGN: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/puzzles.jsonl").lines();
    lines.map(|line| Level::draft_from_json(line).expect("the built-in levels are tested")).collect()
});

pub fn named(id: &str) -> Option<&'static Level> {
    CAMPAIGN.iter().find(|level| level.id == id)
}

/// Returns a level's place in the campaign. A level that shares only its id with one there gives `None`.
pub fn index_of(level: &Level) -> Option<usize> {
    // A link from an earlier release may word the hint differently.
    let is_same = |other: &Level| other.id == level.id && *other == Level { hint: other.hint.clone(), ..level.clone() };
    CAMPAIGN.iter().position(is_same)
}

/// Returns a level's chapter and its place in that chapter, as in "2-5".
pub fn number(index: usize) -> String {
    let chapter = CAMPAIGN[index].chapter;
    let place = CAMPAIGN[..=index].iter().filter(|level| level.chapter == chapter).count();
    format!("{}-{place}", chapter.unwrap_or_default())
}
