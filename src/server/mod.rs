//! The server of rooms, which `beaconfall serve` and the window's Host a game both start.

mod addresses;
mod connection;
mod hosted;
mod limits;
mod pace;
mod room;
mod rooms;
mod seat;
#[cfg(test)]
pub mod tests;
mod web;

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio::{
    runtime::Runtime,
    sync::{Semaphore, watch},
};

use self::{limits::MOST_CONNECTIONS, pace::Pace, rooms::Rooms, web::Web};
use crate::room::{CODE_LETTERS, ServerAddress};

/// For B3/S23.
pub const DEFAULT_PORT: u16 = 3323;
pub const DEFAULT_SPEED: u32 = 15;
/// How long a server that is stopping gives its clients to hear of that.
const TIME_TO_STOP: Duration = Duration::from_millis(500);

pub struct Options {
    /// From [`find_site`].
    pub site: Option<PathBuf>,
    /// In generations a second.
    pub speed: u32,
    pub origins: Vec<ServerAddress>,
    pub proxies: Vec<IpAddr>,
    /// The letters that codes may begin with.
    pub letters: String,
}

impl Default for Options {
    /// The site is the one beside the program, as a release archive has it.
    fn default() -> Self {
        let site =
            std::env::current_exe().and_then(|program| find_site(&program.canonicalize()?.with_file_name("site")));
        Self {
            site: site.ok(),
            speed: DEFAULT_SPEED,
            origins: Vec::new(),
            proxies: Vec::new(),
            letters: CODE_LETTERS.into(),
        }
    }
}

/// Returns a folder's real path, if it holds a site.
pub fn find_site(folder: &Path) -> io::Result<PathBuf> {
    folder.join("index.html").metadata().and_then(|_| folder.canonicalize())
}

/// This computer's IPv4 addresses on its networks. Those of a home or a school come first.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    let mut addresses: Vec<_> =
        usable.filter_map(|it| if let IpAddr::V4(ip) = it.ip() { Some(ip) } else { None }).collect();
    // Containers and virtual machines mostly take theirs from 172.16.0.0/12.
    addresses.sort_by_key(|ip| (!ip.is_private(), ip.octets()[0] == 172, ip.octets()[0] == 10));
    addresses.into_iter().map(IpAddr::V4).collect()
}

/// It serves on threads of its own until it is dropped, and then tells its clients so.
pub struct Server {
    web: Arc<Web>,
    runtime: Runtime,
}

impl Server {
    /// It listens nowhere yet.
    pub fn new(options: Options) -> io::Result<Self> {
        // Many systems allow a process only 1,024 files unless it asks. If it gets no more, it serves fewer clients.
        let _ = rlimit::increase_nofile_limit(2 * MOST_CONNECTIONS as u64);
        let rooms = Arc::new(Rooms::new(Pace { speed: options.speed }, options.letters.clone()));
        let (connections, stopping) = (Arc::new(Semaphore::new(MOST_CONNECTIONS)), watch::Sender::new(()));
        Ok(Self { web: Arc::new(Web { options, rooms, connections, stopping }), runtime: Runtime::new()? })
    }

    /// Listens at one more address, and returns it with its real port.
    pub fn listen(&self, address: SocketAddr) -> io::Result<SocketAddr> {
        let (listener, _entered) = (TcpListener::bind(address)?, self.runtime.enter());
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        self.runtime.spawn(self.web.clone().accept(listener.try_into()?));
        Ok(address)
    }

    pub fn has_site(&self) -> bool {
        self.web.options.site.is_some()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.web.stopping.send_replace(());
        let _ = self.runtime.block_on(async { tokio::time::timeout(TIME_TO_STOP, self.web.stopping.closed()).await });
    }
}
