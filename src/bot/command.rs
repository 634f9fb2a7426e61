//! What the user typed to start a bot.

use std::{
    fmt,
    path::Path,
    str::FromStr,
    sync::{Arc, OnceLock, atomic::AtomicBool},
};

use crate::{
    duel::Strategy,
    text::{clipped, path_excerpt},
};

const LONGEST_NAME: usize = 24;

/// A command can only be parsed from typed text and is never stored, so no file or link can start a program.
#[derive(Clone, Debug)]
pub struct BotCommand {
    program: String,
    arguments: Vec<String>,
    /// The name of the bot's script or program file. It is used until the bot has announced a name.
    file_name: String,
    announced_name: Arc<OnceLock<String>>,
    /// Whether the bot has ever failed to exit in time after a match. If so, later matches hardly wait for it.
    pub(super) was_slow_to_exit: Arc<AtomicBool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("a bot needs a command, such as python3 mine.py")]
    Empty,
    #[error("the command has a quote that is not closed")]
    OpenQuote,
}

impl FromStr for BotCommand {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let words = split(text, !cfg!(windows))?;
        let (program, arguments) = words.split_first().ok_or(CommandError::Empty)?;
        let script = arguments.iter().find(|word| Path::new(word).extension().is_some() && !word.contains(' '));
        let stem = Path::new(script.unwrap_or(program)).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            program: program.clone(),
            arguments: arguments.to_vec(),
            file_name: display_name(&stem),
            announced_name: Arc::default(),
            was_slow_to_exit: Arc::default(),
        })
    }
}

impl BotCommand {
    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    pub fn name(&self) -> &str {
        self.announced_name.get().unwrap_or(&self.file_name)
    }

    /// Records the name that the bot announced, for every clone of the command. Only the first name is kept.
    pub(super) fn learn_name(&self, name: &str) {
        self.announced_name.get_or_init(|| display_name(name));
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&path_excerpt([std::slice::from_ref(&self.program), &self.arguments].concat().join(" ")))
    }
}

impl PartialEq for BotCommand {
    fn eq(&self, other: &Self) -> bool {
        (&self.program, &self.arguments) == (&other.program, &other.arguments)
    }
}

impl Eq for BotCommand {}

/// Splits at spaces outside quotes. A shell's splitter will not do: it takes `#` for a comment, and eats backslashes.
///
/// With `has_escapes`, a backslash makes a space, a quote or another backslash plain. Any other backslash is kept.
fn split(text: &str, has_escapes: bool) -> Result<Vec<String>, CommandError> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let can_escape = has_escapes && letter == '\\' && quote != Some('\'');
        let escaped =
            letters.next_if(|&next| can_escape && matches!((next, quote), ('"' | '\\', _) | (' ' | '\'', None)));
        match (escaped, quote) {
            (Some(plain), _) => word.get_or_insert_default().push(plain),
            (_, Some(open)) if letter == open => quote = None,
            (_, None) if letter.is_whitespace() => words.extend(word.take()),
            // An apostrophe after a letter, as in O'Neil, is a letter too.
            (_, None) if letter == '"' || letter == '\'' && !word.as_deref().is_some_and(ends_in_a_letter) => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    if quote.is_some() { Err(CommandError::OpenQuote) } else { Ok(words) }
}

/// Whether a word ends in a letter or digit. An option does not count, so the quote in `-c'print(1)'` opens.
fn ends_in_a_letter(word: &str) -> bool {
    word.ends_with(char::is_alphanumeric) && !word.starts_with('-')
}

/// Shortens a bot's name, and marks it if one of the game's own players has it, since replays know those by name.
fn display_name(name: &str) -> String {
    let name = clipped(name.trim(), LONGEST_NAME);
    let lower = name.to_lowercase();
    match lower.as_str() {
        "" => "bot".to_owned(),
        "person" | "trainer" | "you" => name + " (bot)",
        _ if Strategy::named(&lower).is_some() => name + " (bot)",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_into_words_and_nothing_in_it_is_expanded() {
        let command: BotCommand = "python3 -u 'my bots/deep.py' \"a b\" $HOME; rm *".parse().unwrap();
        assert_eq!(command.arguments(), ["-u", "my bots/deep.py", "a b", "$HOME;", "rm", "*"]);
        assert_eq!(
            ["  ", "run 'away"].map(|text| text.parse::<BotCommand>().err()),
            [Some(CommandError::Empty), Some(CommandError::OpenQuote)]
        );
    }

    #[test]
    fn colours_and_paths_arrive_as_they_were_typed() {
        let on_unix = split(r#"bot --colour #f00 "" my\ bot.py "say \"hi\"" --name='a b' C:\bots\new.py"#, true);
        assert_eq!(
            on_unix.unwrap(),
            ["bot", "--colour", "#f00", "", "my bot.py", "say \"hi\"", "--name=a b", r"C:\bots\new.py"]
        );
        let on_windows = split(r#""C:\Program Files\py.exe" C:\Users\O'Neil\bot.py \\host\share "D:\a b\" #1"#, false);
        assert_eq!(
            on_windows.unwrap(),
            [r"C:\Program Files\py.exe", r"C:\Users\O'Neil\bot.py", r"\\host\share", r"D:\a b\", "#1"]
        );
    }

    #[test]
    fn a_name_is_plain_short_and_not_one_of_the_games_own() {
        assert_eq!("python3 bots/mine.py".parse::<BotCommand>().unwrap().name(), "mine");
        assert_eq!(["Master", " ", "a\u{1b}[2Jb"].map(display_name), ["Master (bot)", "bot", "a?[2Jb"]);
        assert_eq!(display_name(&"x".repeat(99)).chars().count(), 25);
    }
}
