//! A server inside the game, for Host a game.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use bevy::prelude::*;

use super::host::Host;
use crate::{
    room::ServerAddress,
    server::{Options, Server},
};

/// The server stops when this is dropped.
pub struct Hosting {
    server: Server,
    own: SocketAddr,
    find_addresses: fn() -> Vec<IpAddr>,
    on_network: Vec<ServerAddress>,
}

impl Hosting {
    /// Listens on loopback alone. The usual port is tried first, since a browser keeps its storage by port.
    pub fn start(world: &World) -> io::Result<Self> {
        let (host, server) = (world.resource::<Host>(), Server::new(Options::default())?);
        let listen = |port| server.listen((Ipv4Addr::LOCALHOST, port).into());
        let own = listen(host.port).or_else(|_| listen(0))?;
        Ok(Self { server, own, find_addresses: host.network_addresses, on_network: Vec::new() })
    }

    pub fn open_to_network(&mut self) -> Result<(), &'static str> {
        let listen = |ip| self.server.listen(SocketAddr::new(ip, self.own.port())).ok();
        self.on_network.extend((self.find_addresses)().into_iter().filter_map(listen).map(ServerAddress::from));
        if self.on_network.is_empty() { Err("this computer is on no network that it can listen on") } else { Ok(()) }
    }

    pub fn own_address(&self) -> ServerAddress {
        self.own.into()
    }

    /// The addresses at which other devices can join, the likeliest first.
    pub fn on_network(&self) -> &[ServerAddress] {
        &self.on_network
    }

    pub fn has_site(&self) -> bool {
        self.server.has_site()
    }
}
