//! A room's code, a member's name and a seat's secret. Each is checked as it is made, however it arrives.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::{excerpt, is_plain};

/// There are no vowels, so that no code is a word, and none has an O or an I to mistake for a digit.
pub const CODE_LETTERS: &str = "BCDFGHJKLMNPQRSTVWXZ";
const LONGEST_NAME: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = text.trim().to_ascii_uppercase();
        match code.len() == 4 && code.bytes().all(|letter| letter.is_ascii_uppercase()) {
            true => Ok(Self(code)),
            false => Err(format!("\"{}\" is not a room's code, which is four letters", excerpt(text))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.chars().count() > LONGEST_NAME {
            Err(format!("a name has at most {LONGEST_NAME} characters"))
        } else if !name.contains(char::is_alphanumeric) {
            Err("a name needs a letter or a digit".to_owned())
        } else if !is_plain(&name) {
            Err("a name cannot have control characters".to_owned())
        } else {
            Ok(Self(name))
        }
    }
}

impl Name {
    /// Makes a name from as much of some text as fits.
    pub fn shortened(text: &str) -> Option<Self> {
        text.chars().take(LONGEST_NAME).collect::<String>().parse().ok()
    }

    /// Returns this name, with a number after it if that is what it takes to be free.
    pub fn made_unique(&self, is_taken: impl Fn(&Name) -> bool) -> Self {
        let numbered = (2_u32..).map(|number| {
            let stem: String = self.0.chars().take(LONGEST_NAME - 2 - number.ilog10() as usize).collect();
            Self(format!("{} {number}", stem.trim_end()))
        });
        [self.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).expect("numbers do not run out")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whoever has this has the seat. It has no `Display`, and its `Debug` is blank, so that it reaches no log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub fn new(random: u128) -> Self {
        Self(format!("{random:032x}"))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret")
    }
}

macro_rules! impl_text {
    ($($kind:ty),*) => {$(
        impl TryFrom<String> for $kind {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )*};
}
impl_text!(Code, Name);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_and_visible() {
        assert_eq!(" Ann \t Lee\n".parse::<Name>().unwrap().as_str(), "Ann Lee");
        for (name, cause) in [
            ("", "a letter"),
            ("\u{200b}", "a letter"),
            ("Ann\x1b[2J", "control"),
            ("Ann\u{202e}", "control"),
            ("Seventeen letters", "at most 16"),
        ] {
            assert!(name.parse::<Name>().unwrap_err().contains(cause), "{name:?}");
        }
    }

    #[test]
    fn a_class_with_one_long_name_gets_names_that_differ_and_fit() {
        let (name, mut names) = ("Wolfgang Amadeus".parse::<Name>().unwrap(), Vec::new());
        (0..130).for_each(|_| names.push(name.made_unique(|name| names.contains(name))));
        assert!(names.iter().all(|name| name.as_str().parse().as_ref() == Ok(name)));
        assert_eq!([1, 129].map(|index| names[index].as_str()), ["Wolfgang Amade 2", "Wolfgang Ama 130"]);
    }
}
