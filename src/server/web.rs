//! The server's HTTP: who may open a WebSocket, and the site's files.

use std::{
    net::IpAddr,
    path::{self, PathBuf},
    sync::Arc,
    time::Duration,
};

use axum::{
    Extension, Router,
    extract::{Path, Request, State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use percent_encoding::percent_decode_str;
use tokio::{
    net::TcpListener,
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    time,
};
use tower_http::services::ServeDir;

use super::{
    Options,
    addresses::{Share, Use},
    connection::Connection,
    limits::{TIME_FOR_DOWNLOADS, TIME_FOR_HEADERS},
    rooms::Rooms,
};
use crate::room::LONGEST_REQUEST;

const NO_SITE: &str = "This is a Beaconfall server, with no site to play in a browser.\n\
                       Join it from the desktop game, or start it with --site FOLDER.\n";
const LONGEST_HEADERS: usize = 16 << 10;

pub struct Web {
    pub options: Options,
    pub rooms: Arc<Rooms>,
    pub connections: Arc<Semaphore>,
    pub stopping: watch::Sender<()>,
}

/// A TCP connection, which holds its place under the limits for as long as it lasts, as a WebSocket too.
struct Peer {
    address: IpAddr,
    _held: (OwnedSemaphorePermit, Option<Share>),
}

impl Web {
    pub async fn accept(self: Arc<Self>, listener: TcpListener) {
        let routes =
            Router::new().route("/rooms/{code}", get(open_socket)).fallback(get(site_file)).with_state(self.clone());
        loop {
            // It fails while the process is out of files, which passes.
            let Ok((stream, from)) = listener.accept().await else {
                time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let Some(peer) = self.admit(from.ip().to_canonical()) else { continue };
            // Otherwise each small message would wait for the one before to be acknowledged.
            let _ = stream.set_nodelay(true);
            let service = TowerToHyperService::new(routes.clone().layer(Extension(Arc::new(peer))));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS).max_buf_size(LONGEST_HEADERS);
            let serving = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
            tokio::spawn(time::timeout(TIME_FOR_DOWNLOADS, serving));
        }
    }

    fn admit(&self, address: IpAddr) -> Option<Peer> {
        let permit = self.connections.clone().try_acquire_owned().ok()?;
        let share = match self.is_proxy(address) {
            true => None,
            false => Some(self.rooms.addresses.take_share(address.into(), Use::Connection)?),
        };
        Some(Peer { address, _held: (permit, share) })
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        address.is_loopback() || self.options.proxies.contains(&address)
    }

    /// A program sends no origin. A page must be one that this server served, or one that it was told of.
    fn allows_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let is_own = |page: Uri| {
            // Anybody can point a public name of theirs at this server, so such a name proves nothing.
            let name = page.host().unwrap_or_default();
            let is_local = !name.contains('.') || name.ends_with(".local") || name.parse::<IpAddr>().is_ok();
            is_local
                && page.authority().zip(headers.get(header::HOST)).is_some_and(|(page, host)| page.as_str() == host)
        };
        self.options.origins.iter().any(|allowed| allowed.origin() == *origin)
            || Uri::try_from(origin.as_bytes()).is_ok_and(|page| page.scheme().is_some() && is_own(page))
    }
}

/// The last entry is the one that the proxy added. Those before it are whatever the client claimed.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

async fn open_socket(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<Arc<Peer>>,
    Path(code): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !web.allows_origin(&headers) {
        return (StatusCode::FORBIDDEN, "Pages of that origin may not play here. See --origin.\n").into_response();
    }
    let is_proxied = web.is_proxy(peer.address);
    let from = forwarded_for(&headers).filter(|_| is_proxied).unwrap_or(peer.address).into();
    let share = is_proxied.then(|| web.rooms.addresses.take_share(from, Use::Connection));
    if matches!(share, Some(None)) {
        return (StatusCode::TOO_MANY_REQUESTS, "Your network has too many connections open.\n").into_response();
    }
    let (rooms, stopping) = (web.rooms.clone(), web.stopping.subscribe());
    let upgrade =
        upgrade.read_buffer_size(LONGEST_REQUEST).max_message_size(LONGEST_REQUEST).max_frame_size(LONGEST_REQUEST);
    upgrade.on_upgrade(move |socket| async move {
        let _held = (peer, share);
        Connection::run(socket, rooms, code, from, stopping).await;
    })
}

async fn site_file(State(web): State<Arc<Web>>, request: Request) -> Response {
    let Some(site) = &web.options.site else { return (StatusCode::NOT_FOUND, NO_SITE).into_response() };
    if !is_in_site(site, request.uri().path()).await {
        return StatusCode::NOT_FOUND.into_response();
    }
    let Ok(response) = ServeDir::new(site).try_call(request).await else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let headers = [(header::CACHE_CONTROL, "no-cache"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers.map(|(name, value)| (name, HeaderValue::from_static(value))), response).into_response()
}

/// `ServeDir` refuses `..`, but it would serve hidden files, and follow a symbolic link out of the site.
async fn is_in_site(site: &path::Path, path: &str) -> bool {
    let path = PathBuf::from(&*percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy());
    let is_plain = |part| matches!(part, path::Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    if !path.components().all(is_plain) {
        return false;
    }
    let file = if path.as_os_str().is_empty() { site.to_owned() } else { site.join(path) };
    let is_folder = tokio::fs::metadata(&file).await.is_ok_and(|found| found.is_dir());
    let file = if is_folder { file.join("index.html") } else { file };
    tokio::fs::canonicalize(file).await.is_ok_and(|real| real.starts_with(site))
}
