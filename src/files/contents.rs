//! What a text holds, whether it is a file as the game wrote it or one that has been through a chat or a mail.

use super::{
    error::Cause,
    link::{self, Purpose},
};
use crate::{pattern, room::Invite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Any text that is not JSON is tried as a pattern.
    Pattern,
    Rule,
    Replay,
    Level,
    Arena,
    Design,
    Search,
    Backup,
}

pub struct Contents {
    /// The file's text, without any link or message that it came in.
    pub text: String,
    pub holds: Holds,
    /// What the link was for, if it came in one.
    pub link: Option<Purpose>,
}

/// Whether the text holds a link, even a damaged one.
pub fn is_link(text: &str) -> bool {
    link::find(text).is_some()
}

/// Whether the text holds one of the game's JSON files, even a damaged one.
pub fn is_json(text: &str) -> bool {
    json_start(text).is_some()
}

pub fn is_rule(text: &str) -> bool {
    text.trim_start().starts_with("@RULE")
}

/// Finds a link to a room, unless that is only a remark in a file.
pub fn invite(text: &str) -> Option<Invite> {
    Invite::find(text).filter(|_| !is_link(text) && !is_json(text) && !is_rule(text) && !link::holds_cells(text))
}

impl Contents {
    pub fn of(bytes: Vec<u8>) -> Result<Self, Cause> {
        let text = pattern::decode(bytes)?;
        let (link, text) = match link::find(&text).transpose()? {
            Some((purpose, file)) => (Some(purpose), pattern::decode(file)?),
            None => (None, text),
        };
        if is_rule(&text) {
            return Ok(Self { text, holds: Holds::Rule, link });
        }
        let Some(start) = json_start(&text) else { return Ok(Self { text, holds: Holds::Pattern, link }) };
        let text = if text[..start].trim().is_empty() && text.trim_end().ends_with('}') {
            text
        } else {
            unwrapped(&text, start)
        };
        // A damaged file is told by its fields too, so that the message can say what is wrong with it.
        let has = |field: &str| {
            let name = format!("\"{field}\"");
            text.split(&name).skip(1).any(|rest| rest.trim_start().starts_with(':'))
        };
        let holds = match () {
            () if has("beaconfall_files") => Holds::Backup,
            () if has("soups") || has("density") => Holds::Search,
            () if !has("moves") && !has("seed") && (has("design") || has("emblem")) => Holds::Design,
            () if !has("moves") && ["id", "zones", "solution"].into_iter().any(has) => Holds::Level,
            () if !has("moves") && !has("seed") && (has("arena") || has("opponent")) => Holds::Arena,
            () => Holds::Replay,
        };
        Ok(Self { text, holds, link })
    }
}

/// The offset of a brace that starts the text, or that starts a line or a code fence and opens one of our files.
fn json_start(text: &str) -> Option<usize> {
    let start = text.find('{')?;
    let (before, after) = (&text[..start], &text[start + 1..]);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let lead = line.trim_end().trim_end_matches("json").trim_end_matches([' ', '>']);
    let has_field = after.trim_start_matches(|c: char| c.is_whitespace() || c == '>').starts_with('"');
    let is_set_off = (lead.is_empty() || lead.ends_with(['`', ':'])) && !line.trim_start().starts_with(['#', '!']);
    (before.trim().is_empty() || has_field && is_set_off && after.contains("\"version\"")).then_some(start)
}

/// Returns the JSON from `start` on, without its quoting or what follows it. Lines keep their numbers, for messages.
fn unwrapped(text: &str, start: usize) -> String {
    let lines: Vec<_> = text[start..].lines().map(|line| line.trim_start_matches([' ', '>'])).collect();
    let mut json = "\n".repeat(text[..start].matches('\n').count()) + &lines.join("\n");
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<serde::de::IgnoredAny>();
    if let Some(Ok(_)) = values.next() {
        json.truncate(values.byte_offset());
    }
    json
}

#[cfg(test)]
mod tests {
    use crate::files::{Document, NamedBytes};

    const REPLAY: &str = include_str!("../../tests/samples/replay-v2.json");
    const LEVEL: &str = include_str!("../../tests/samples/level-v1.json");

    #[test]
    fn a_replay_or_a_level_opens_as_people_pass_it_on() {
        let open = |bytes: Vec<u8>| match (NamedBytes { name: "chat".to_owned(), bytes }).into_document() {
            Ok(Document::Replay(replay)) => replay.to_json(),
            Ok(Document::Level(level)) => level.to_json(),
            other => panic!("{other:?}"),
        };
        for file in [REPLAY, LEVEL] {
            let utf_16 = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(open(utf_16), open(file.into()));
            for text in [
                format!("```json\n{file}\n```"),
                format!("Look at this!\n```\n{file}```\nGood, isn't it? :-}}"),
                format!("Mine: `{}`", file.trim()),
                format!("{file}\nSent from my phone"),
                file.lines().fold("Ann wrote:\n".to_owned(), |text, line| text + "> " + line + "\r\n"),
            ] {
                assert_eq!(open(text.into()), open(file.into()));
            }
        }
    }

    #[test]
    fn utf_16_without_a_mark_and_utf_32_are_refused_with_the_remedy() {
        for file in ["上\nx = 3, y = 3\nbo$2bo$3o!", ".O\n..O\nOOO\n", "#N A\ro!", "o!", REPLAY, LEVEL] {
            let utf_32 = |mark: &str, bytes: fn(u32) -> [u8; 4]| {
                mark.chars().chain(file.chars()).map(u32::from).flat_map(bytes).collect()
            };
            for bytes in [
                file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                file.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                utf_32("", u32::to_le_bytes),
                utf_32("", u32::to_be_bytes),
                utf_32("\u{feff}", u32::to_le_bytes),
                utf_32("\u{feff}", u32::to_be_bytes),
            ] {
                let error = NamedBytes { name: "a".to_owned(), bytes }.into_document().unwrap_err();
                assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
            }
        }
    }

    #[test]
    fn json_in_a_patterns_comment_is_a_comment() {
        let bytes = "#C made with: {\"id\": 4}\nx = 3, y = 1\n3o!".into();
        assert_eq!(
            NamedBytes { name: "a".to_owned(), bytes }.into_pattern(&Default::default()).unwrap().cells.population(),
            3
        );
    }
}
