//! The names that well-known rules go by.

use super::Rule;

/// These names are understood in files, but are not offered as presets.
const OTHER_NAMES: [(&str, Rule); 36] = [
    ("Conway", Rule::LIFE),
    ("Conway's Life", Rule::LIFE),
    ("Conway's Game of Life", Rule::LIFE),
    ("Game of Life", Rule::LIFE),
    ("2x2", Rule::new(&[3, 6], &[1, 2, 5])),
    ("34 Life", Rule::new(&[3, 4], &[3, 4])),
    ("Amoeba", Rule::new(&[3, 5, 7], &[1, 3, 5, 8])),
    ("Anneal", Rule::new(&[4, 6, 7, 8], &[3, 5, 6, 7, 8])),
    ("Assimilation", Rule::new(&[3, 4, 5], &[4, 5, 6, 7])),
    ("Bacteria", Rule::new(&[3, 4], &[4, 5, 6])),
    ("Coagulations", Rule::new(&[3, 7, 8], &[2, 3, 5, 6, 7, 8])),
    ("Coral", Rule::new(&[3], &[4, 5, 6, 7, 8])),
    ("DotLife", Rule::new(&[3], &[0, 2, 3])),
    ("DrighLife", Rule::new(&[3, 6, 7], &[2, 3])),
    ("DryLife", Rule::new(&[3, 7], &[2, 3])),
    ("EightLife", Rule::new(&[3], &[2, 3, 8])),
    ("Flakes", Rule::new(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("Flock", Rule::new(&[3], &[1, 2])),
    ("Fredkin", Rule::new(&[1, 3, 5, 7], &[0, 2, 4, 6, 8])),
    ("Gnarl", Rule::new(&[1], &[1])),
    ("Holstein", Rule::new(&[3, 5, 6, 7, 8], &[4, 6, 7, 8])),
    ("HoneyLife", Rule::new(&[3, 8], &[2, 3, 8])),
    ("Iceballs", Rule::new(&[2, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("Live Free or Die", Rule::new(&[2], &[0])),
    ("LongLife", Rule::new(&[3, 4, 5], &[5])),
    ("LowDeath", Rule::new(&[3, 6, 8], &[2, 3, 8])),
    ("LowLife", Rule::new(&[3], &[1, 3])),
    ("Mazectric", Rule::new(&[3], &[1, 2, 3, 4])),
    ("Move", Rule::new(&[3, 6, 8], &[2, 4, 5])),
    ("Pedestrian Life", Rule::new(&[3, 8], &[2, 3])),
    ("Persian Rug", Rule::new(&[2, 3, 4], &[])),
    ("Pseudo Life", Rule::new(&[3, 5, 7], &[2, 3, 8])),
    ("Serviettes", Rule::new(&[2, 3, 4], &[])),
    ("Stains", Rule::new(&[3, 6, 7, 8], &[2, 3, 5, 6, 7, 8])),
    ("Vote", Rule::new(&[5, 6, 7, 8], &[4, 5, 6, 7, 8])),
    ("Walled Cities", Rule::new(&[4, 5, 6, 7, 8], &[2, 3, 4, 5])),
];

/// The names of rules that are not plain counts.
pub const OTHER_NOTATIONS: [(&str, &str); 12] = [
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("Salad", "B2i34c/S2-i3"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("tlife", "B3/S2-i34q"),
    ("AntiLife", "B0123478/S01234678"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
];

/// The notation of the rule that has this name. Any other text comes back as it is.
pub fn notation(text: &str) -> String {
    let wanted = normalised(text);
    let counts = Rule::PRESETS.iter().chain(&OTHER_NAMES).find(|(name, _)| normalised(name) == wanted);
    let other = || OTHER_NOTATIONS.iter().find(|(name, _)| normalised(name) == wanted).map_or(text, |(_, it)| it);
    counts.map_or_else(|| other().to_owned(), |(_, rule)| rule.to_string())
}

/// Drops what spellings of a name differ in, so that "Day & Night" matches "DayAndNight".
fn normalised(name: &str) -> String {
    name.to_lowercase().replace("and", "").replace(|c: char| !c.is_alphanumeric(), "")
}
