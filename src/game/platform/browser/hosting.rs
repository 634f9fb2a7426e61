//! A page cannot listen for others, so it never hosts.

use std::io;

use bevy::prelude::*;

use crate::room::ServerAddress;

pub enum Hosting {}

impl Hosting {
    pub fn start(_: &World) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn open_to_network(&mut self) -> Result<(), &'static str> {
        match *self {}
    }

    pub fn own_address(&self) -> ServerAddress {
        match *self {}
    }

    pub fn on_network(&self) -> &[ServerAddress] {
        match *self {}
    }

    pub fn has_site(&self) -> bool {
        match *self {}
    }
}
