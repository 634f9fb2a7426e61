//! The services of the desktop.

use std::{env, net::IpAddr, path::PathBuf};

use bevy::prelude::*;

use super::location::Location;
use crate::{
    room::Dial,
    server::{DEFAULT_PORT, network_addresses},
    socket,
};

#[derive(Resource, Clone)]
pub struct Host {
    /// Where the first file dialog starts.
    pub documents_folder: Location,
    pub golly_patterns: Option<Location>,
    /// Whether there are file dialogs and a clipboard to try.
    pub has_desktop: bool,
    /// Where a game is hosted: the port to try first, and this computer's addresses for other devices.
    pub port: u16,
    pub network_addresses: fn() -> Vec<IpAddr>,
    pub dial: fn() -> Dial,
}

impl Host {
    pub fn detect() -> Self {
        Self {
            documents_folder: dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().into(),
            golly_patterns: find_golly_patterns(),
            has_desktop: true,
            port: DEFAULT_PORT,
            network_addresses,
            dial: socket::dial,
        }
    }
}

/// A package manager puts Golly's patterns under `share`. Golly's own downloads have them beside the program.
fn find_golly_patterns() -> Option<Location> {
    let programs: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let places = programs.iter().flat_map(|folder| [folder.join("../share/golly/Patterns"), folder.join("Patterns")]);
    Some(places.into_iter().find(|place| place.join("Life").is_dir())?.canonicalize().ok()?.into())
}
