//! The services of the desktop.

use std::net::IpAddr;

use bevy::prelude::*;

use super::location::Location;
use crate::{
    files::rule_folders::installed_golly,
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
            golly_patterns: installed_golly().map(|golly| golly.join("Patterns").into()),
            has_desktop: true,
            port: DEFAULT_PORT,
            network_addresses,
            dial: socket::dial,
        }
    }
}
