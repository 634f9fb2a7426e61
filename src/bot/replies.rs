//! What a bot may say. An error ends the sentence "line 3 of its output ...".

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    duel::{Move, Shot},
    pieces::Piece,
    text::{clipped, excerpt},
};

#[derive(Deserialize)]
pub struct Hello {
    pub name: String,
    /// Whether the game blocks on contact for it. Left out, it does.
    pub reflex: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Play(Move),
    /// The bot is asked again after so many generations.
    Wait(u32),
    Forecast(Shot),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Written {
    Fire(WrittenShot),
    Block([i64; 2]),
    Purge([i64; 2]),
    Wait(u64),
    Forecast(WrittenShot),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a shot like {\"ship\": \"light\", \"row\": 44}")]
struct WrittenShot {
    ship: String,
    row: i64,
    #[serde(default)]
    flipped: bool,
}

pub fn hello(line: &str) -> Result<Hello, String> {
    from_object(object(line)?).map_err(|problem| problem + "; a bot begins with {\"name\": \"mine\"}")
}

/// `ships` are the arena's.
pub fn reply(line: &str, ships: &[Piece]) -> Result<Reply, String> {
    let object = object(line)?;
    match object.len() {
        0 => return Ok(Reply::Wait(1)),
        1 => {}
        _ => return Err("has several keys, and must have just one of fire, block, purge, wait and forecast".to_owned()),
    }
    Ok(match from_object(object)? {
        Written::Fire(shot) => Reply::Play(Move::Fire(shot.checked(ships)?)),
        Written::Block(corner) => Reply::Play(Move::Block(corner.into())),
        Written::Purge(centre) => Reply::Play(Move::Purge(centre.into())),
        Written::Wait(generations) => Reply::Wait(generations.try_into().unwrap_or(u32::MAX)),
        Written::Forecast(shot) => Reply::Forecast(shot.checked(ships)?),
    })
}

impl WrittenShot {
    fn checked(self, ships: &[Piece]) -> Result<Shot, String> {
        let ship = ships.iter().copied().find(|ship| ship.name() == self.ship);
        let unknown = || {
            let names: Vec<_> = ships.iter().map(|ship| ship.name()).collect();
            format!("names the ship \"{}\", but this arena has only {}", excerpt(&self.ship), names.join(", "))
        };
        Ok(Shot { ship: ship.ok_or_else(unknown)?, row: self.row, flipped: self.flipped })
    }
}

fn object(line: &str) -> Result<serde_json::Map<String, Value>, String> {
    match serde_json::from_str(line.trim_start_matches('\u{feff}')) {
        Ok(Value::Object(object)) => Ok(object),
        _ if line.trim_start().starts_with("{'") => {
            Err("is not JSON, which has double quotes; use json.dumps".to_owned())
        }
        Err(error) if line.trim_start().starts_with('{') => {
            Err(format!("is not valid JSON, from column {}", error.column()))
        }
        _ => Err("is not a JSON object; anything else goes to standard error".to_owned()),
    }
}

/// JSON has one kind of number, so `12.0` and `1e3` are whole. Many languages write the result of a division so.
fn make_whole(value: &mut Value) {
    match value {
        Value::Object(object) => object.values_mut().for_each(make_whole),
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|number| number.fract() == 0.0) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

fn from_object<T: DeserializeOwned>(object: serde_json::Map<String, Value>) -> Result<T, String> {
    let mut object = Value::Object(object);
    make_whole(&mut object);
    serde_path_to_error::deserialize(object).map_err(|error| {
        let cause = error
            .inner()
            .to_string()
            .replace("i64", "a whole number")
            .replace("u64", "a whole number from 0")
            .replace("variant", "key");
        let place =
            Some(error.path().to_string()).filter(|path| path != ".").map(|path| format!(" at {}", excerpt(&path)));
        format!("is wrong{}: {}", place.unwrap_or_default(), clipped(&cause, 160))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        duel::{Arena, DuelState, Side, judge},
        life::Cell,
        testing,
    };

    #[test]
    fn every_kind_of_reply_is_read() {
        for (line, expected) in [
            (r#"{"fire": {"ship": "light", "row": 44}}"#, Reply::Play(Move::Fire(Shot::light(44)))),
            ("\u{feff}{\"block\": [3, 4]}\r\n", Reply::Play(Move::Block(Cell::new(3, 4)))),
            (r#"{"wait": 99999999999}"#, Reply::Wait(u32::MAX)),
            (r#"{"purge": [20, 44]}"#, Reply::Play(Move::Purge(Cell::new(20, 44)))),
            ("{}", Reply::Wait(1)),
            (r#"{"wait": 12.0}"#, Reply::Wait(12)),
            (r#"{"wait": 1e30}"#, Reply::Wait(u32::MAX)),
            (r#"{"block": [3.0, 4e0]}"#, Reply::Play(Move::Block(Cell::new(3, 4)))),
            (r#"{"fire": {"ship": "light", "row": 44.0}}"#, Reply::Play(Move::Fire(Shot::light(44)))),
            (
                r#"{"forecast": {"ship": "light", "row": 9, "flipped": true}}"#,
                Reply::Forecast(Shot { flipped: true, ..Shot::light(9) }),
            ),
        ] {
            assert_eq!(reply(line, &Arena::arsenal().ships()), Ok(expected));
        }
    }

    #[test]
    fn nonsense_is_explained() {
        for (line, cause) in [
            ("thinking...", "goes to standard error"),
            ("[1]", "not a JSON object"),
            ("{'wait': 1}", "json.dumps"),
            (r#"{"wait": 1"#, "from column 10"),
            (r#"{"fier": 1}"#, "unknown key `fier`, expected one of `fire`"),
            (r#"{"wait": 1, "block": [1, 1]}"#, "just one of"),
            (r#"{"wait": -1}"#, "a whole number from 0"),
            (
                r#"{"fire": {"ship": "light", "row": 4.5}}"#,
                "at fire.row: invalid type: floating point `4.5`, expected a whole number",
            ),
            (r#"{"fire": {"ship": "light"}}"#, "missing field `row`"),
            (r#"{"fire": "light"}"#, r#"a shot like {"ship""#),
            (r#"{"fire": {"ship": "block", "row": 4}}"#, "this arena has only light, middle, heavy"),
        ] {
            let problem = reply(line, &Arena::arsenal().ships()).unwrap_err();
            assert!(problem.contains(cause), "{line}: {problem}");
        }
    }

    #[test]
    fn fuzzed_lines_are_explained_or_judged() {
        let duel = DuelState::new(Arena::fleet().clone(), 1);
        let position = duel.position().left_alone(100);
        let samples = [
            r#"{"fire": {"ship": "heavy", "row": 44, "flipped": true}}"#,
            r#"{"forecast": {"ship": "light", "row": 5}}"#,
            r#"{"block": [30, 4]}"#,
            r#"{"purge": [30, 4]}"#,
            r#"{"wait": 12}"#,
            r#"{"name": "mine", "reflex": false}"#,
        ];
        testing::fuzz(&samples, |line| {
            let action = match reply(line, &Arena::fleet().ships()) {
                Ok(Reply::Play(action)) => action,
                Ok(Reply::Forecast(shot)) => Move::Fire(shot),
                Ok(Reply::Wait(_)) => return Ok(()),
                Err(problem) => return hello(line).map(drop).map_err(|other| problem + &other),
            };
            judge(&position, Side::Left, action).map_err(|refusal| refusal.to_string())?;
            assert!(position.arena().board().encloses(position.bounds(Side::Left, action)));
            Ok(())
        });
    }
}
