//! Reads our versioned JSON files, and says in plain words what is wrong with one.

use std::fmt::Display;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::error::Category;

use crate::text::excerpt;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("it is empty or cut short")]
    CutShort,
    #[error("line {0} is not valid JSON")]
    Syntax(usize),
    #[error("\"{0}\" is missing")]
    Missing(String),
    #[error("\"{0}\" is not a field that it can have")]
    Unknown(String),
    #[error("\"{field}\", on line {line}, is the wrong kind of value or out of range")]
    WrongValue { field: String, line: usize },
    #[error("\"{field}\", on line {line}, cannot be \"{word}\"")]
    WrongWord { field: String, line: usize, word: String },
    #[error("it is version {0}, which this Beaconfall does not know; a newer release may open it")]
    Version(u64),
}

pub fn version_of(text: &str) -> Result<u64, JsonError> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    read(text).map(|Header { version }| version)
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, JsonError> {
    let mut source = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut source);
    let value = value.map_err(|error| explain(error.inner(), &error.path().to_string()))?;
    source.end().map_err(|error| explain(&error, ""))?;
    Ok(value)
}

/// Returns the value as JSON on one line.
pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is always valid JSON")
}

/// Turns serde's error into ours. `path` leads to the value that was being read.
fn explain(error: &serde_json::Error, path: &str) -> JsonError {
    match error.classify() {
        Category::Eof => return JsonError::CutShort,
        Category::Syntax | Category::Io => return JsonError::Syntax(error.line()),
        Category::Data => {}
    }
    // Serde names a missing field only in its message.
    let message = error.to_string();
    if let Some(name) = message.strip_prefix("missing field `").and_then(|rest| rest.split('`').next()) {
        JsonError::Missing(excerpt(format!("{path}.{name}").trim_start_matches('.')))
    } else if let Some(word) = message.strip_prefix("unknown variant `").and_then(|rest| rest.split('`').next()) {
        JsonError::WrongWord { field: excerpt(path), line: error.line(), word: excerpt(word) }
    } else if message.starts_with("unknown field") {
        JsonError::Unknown(excerpt(path))
    } else {
        JsonError::WrongValue { field: excerpt(path), line: error.line() }
    }
}

/// Checks a value that was read. The error names its field, and says what it must be.
pub fn require(field: &str, holds: bool, limits: impl Display) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("\"{field}\" must be {limits}")) }
}
