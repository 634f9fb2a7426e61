//! A page's line to its server.

use super::page;
use crate::room::{Arrival, Dial, Line, ServerAddress};

/// The number by which the page knows a WebSocket.
struct Socket(u32);

pub fn dial(_: &bevy::prelude::World) -> Dial {
    Box::new(|address| Box::new(Socket(page::open_socket(address))))
}

/// The only server that a page may use: the one that served it, or the one that its site was built for.
pub fn only_server() -> Option<ServerAddress> {
    page::server().parse().ok()
}

impl Line for Socket {
    fn send(&mut self, text: String) {
        page::send_on_socket(self.0, &text);
    }

    fn receive(&mut self) -> Option<Arrival> {
        // A browser does not tell a page why a line has closed.
        let closed = || page::is_socket_closed(self.0).then(|| Arrival::Closed("no game server answers there".into()));
        page::receive_from_socket(self.0).map(Arrival::Text).or_else(closed)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        page::close_socket(self.0);
    }
}
