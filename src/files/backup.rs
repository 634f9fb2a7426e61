//! Everything that the game keeps, in one file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::json::{self, JsonError};

/// The text of each kept file, by a name such as `record.json`. Each has a version of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backup(pub BTreeMap<String, String>);

/// Version 1 of the file. Its fields must never change.
#[derive(Serialize, Deserialize)]
struct Version1 {
    version: u64,
    beaconfall_files: BTreeMap<String, String>,
}

impl Backup {
    pub fn from_json(text: &str) -> Result<Self, JsonError> {
        match json::version_of(text)? {
            1 => Ok(Self(json::read::<Version1>(text)?.beaconfall_files)),
            other => Err(JsonError::Version(other)),
        }
    }

    pub fn into_json(self) -> String {
        json::write(&Version1 { version: 1, beaconfall_files: self.0 })
    }
}
