//! A pattern's comments as paragraphs to show.

use super::{Notes, plaintext};

/// Only this many lines of comments are shown. All of them are kept for saving.
const MAX_LINES: usize = 400;
/// Nobody wraps text narrower than this, so a shorter line was ended on purpose.
const NARROWEST_WRAP: usize = 40;

impl Notes {
    /// Returns a string for each paragraph, and an empty one for a gap. Viewer scripts are left out.
    pub fn description(&self) -> Vec<String> {
        let text = without_scripts(&self.comments.join("\n"));
        let mut lines = text.lines().map(str::trim_end).skip_while(|line| line.is_empty());
        let mut paragraphs: Vec<String> = Vec::new();
        let mut previous = "";
        for line in lines.by_ref().take(MAX_LINES) {
            match paragraphs.last_mut() {
                Some(_) if line.is_empty() && previous.is_empty() => {}
                Some(paragraph) if continues(paragraph, previous, line) => {
                    paragraph.push(' ');
                    paragraph.push_str(line.trim_start());
                }
                _ => paragraphs.push(line.to_owned()),
            }
            previous = line;
        }
        paragraphs.pop_if(|last| last.is_empty());
        if lines.any(|line| !line.is_empty()) {
            paragraphs.push("…".to_owned());
        }
        paragraphs
    }
}

/// LifeViewer's scripts stand between `[[ ` and `]]`. Without the space, it is a wiki link.
fn without_scripts(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(start) = find_script(rest)
        && let Some((_script, after)) = rest[start..].split_once("]]")
    {
        kept.push_str(&rest[..start]);
        rest = after.trim_start_matches(' ');
    }
    kept + rest
}

fn find_script(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices("[[").map(|(offset, _)| offset);
    brackets.find(|&offset| text[offset + 2..].starts_with(char::is_whitespace))
}

/// Whether `line` was split from `previous`, the last line of `paragraph`, only by wrapping.
fn continues(paragraph: &str, previous: &str, line: &str) -> bool {
    if stands_alone(previous) || stands_alone(line) || is_list_item(line) {
        return false;
    }
    let is_mid_sentence = line.trim_start().starts_with(char::is_lowercase);
    if is_list_item(paragraph) {
        return is_mid_sentence || line.starts_with(' ');
    }
    is_mid_sentence || previous.chars().count() >= NARROWEST_WRAP
}

fn stands_alone(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || has_address(line) || is_picture(line) || has_columns(line)
}

fn has_address(line: &str) -> bool {
    line.contains("://") || line.contains("www.") || line.contains(".com/") || line.contains(".org/")
}

fn is_picture(line: &str) -> bool {
    let marks = line.chars().filter(|c| !c.is_whitespace()).count();
    let letters_and_digits = line.chars().filter(|c| c.is_alphanumeric()).count();
    let is_rle = line.contains('$') && !line.contains(' ');
    plaintext::is_row(line) || is_rle || letters_and_digits * 2 < marks
}

fn has_columns(line: &str) -> bool {
    // Typists put two spaces after a sentence.
    let is_gap = |(offset, _)| !line[..offset].ends_with(['.', '!', '?', ':', ')', '"']);
    line.contains('|') || line.contains("   ") || line.match_indices("  ").any(is_gap)
}

/// A list item starts like `- `, `1. `, `2) ` or `(a) `.
fn is_list_item(line: &str) -> bool {
    let Some((marker, _)) = line.trim_start().split_once(' ') else { return false };
    let is_bullet = matches!(marker, "-" | "--" | "*" | "+" | "•");
    let label = marker.trim_start_matches('(').strip_suffix(['.', ')', ':']).unwrap_or_default();
    // A longer number is more likely a year that ends a sentence.
    let is_number = label.len() <= 2 && label.parse::<u8>().is_ok();
    let is_letter = label.len() == 1 && marker.ends_with(')');
    is_bullet || is_number || is_letter
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(comments: &str) -> Vec<String> {
        Notes { name: None, comments: comments.lines().map(str::to_owned).collect() }.description()
    }

    #[test]
    fn wrapped_lines_are_joined() {
        let comments = "\nA. N. Author\nThis gun fires a glider every 30 ticks.  It was found in\n\
                        1970. Two shuttles\nmake it.\n\n\n- an item that\n  Goes on\n2) another\nThe end.\n\n";
        let story = "This gun fires a glider every 30 ticks.  It was found in 1970. Two shuttles make it.";
        assert_eq!(describe(comments), ["A. N. Author", story, "", "- an item that Goes on", "2) another", "The end."]);
    }

    #[test]
    fn addresses_pictures_and_tables_keep_their_lines() {
        let prose = "a line of prose that is long enough to have been wrapped";
        for line in ["https://example.org/gun", "www.example.net", ".O.", "ooo", " +--+", "bo$2bo$3o!", "gun  30"] {
            assert_eq!(describe(&format!("{prose}\n{line}\n{prose}")), [prose, line, prose]);
        }
    }

    #[test]
    fn scripts_are_left_out() {
        assert_eq!(describe("A gun [[ ZOOM 4 ]] of note.\n[[\nTHEME 2\nGPS 20 ]]"), ["A gun of note."]);
        assert_eq!(describe("[[ AUTOSTART ]]"), [""; 0]);
        assert_eq!(describe("See [[Glider]] and [[ this"), ["See [[Glider]] and [[ this"]);
    }

    #[test]
    fn a_long_description_is_cut() {
        let description = describe(&"- item\n".repeat(5000));
        assert_eq!((description.len(), description[MAX_LINES].as_str()), (MAX_LINES + 1, "…"));
    }
}
