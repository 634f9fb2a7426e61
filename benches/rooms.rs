//! Holds many duels on a real `beaconfall serve` over loopback, and measures how late their generations arrive.
//!
//!     cargo bench --no-default-features --bench rooms -- [ROOMS ...]
//!
//! It reads the server's memory and time from /proc, so it runs on Linux.

use std::{
    error::Error,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep, timeout_at},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

type Failure = Box<dyn Error + Send + Sync>;

const SPEED: f64 = 15.0;
const TIME_TO_FILL: Duration = Duration::from_secs(5);
/// Long enough for most matches to be in their middle, and for many to end and start again.
const TIME_TO_PLAY: Duration = Duration::from_secs(120);
/// Each player orders a ship after this many generations, which is as often as its energy allows.
const FIRING_GAP: u64 = 72;
const ON_TIME_MS: f64 = 20.0;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    following: Value,
    orders: u32,
    /// For each stretch of unbroken play, when each generation came, in milliseconds after its place in the stretch.
    stretches: Vec<Vec<f64>>,
    generation: u64,
    ordered_at: u64,
    moves: usize,
}

impl Player {
    /// Returns the player and its room's code.
    async fn enter(url: &str, code: Option<&str>) -> Result<(Self, String), Failure> {
        let address = format!("{}/rooms/{}", url.replacen("http", "ws", 1), code.unwrap_or("new"));
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = connect_async_with_config(address, Some(config), true).await?;
        let stretches = Vec::new();
        let mut player =
            Self { socket, following: Value::Null, orders: 0, stretches, generation: 0, ordered_at: 0, moves: 0 };
        let guest = json!({ "name": "Player", "kind": "person", "plays": true });
        let entry = match code {
            Some(_) => json!({ "join": guest }),
            None => json!({ "open": { "guest": guest, "is_tournament": false } }),
        };
        player.send(json!({ "version": beaconfall::bench::protocol_version(), "entry": entry })).await?;
        let welcome = player.receive().await?;
        let code = welcome["welcome"]["code"].as_str().ok_or(welcome.to_string())?.to_owned();
        player.send(json!({ "ready": true })).await.map(|()| (player, code))
    }

    async fn send(&mut self, message: Value) -> Result<(), Failure> {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    async fn receive(&mut self) -> Result<Value, Failure> {
        Ok(serde_json::from_str(self.socket.next().await.ok_or("the line has closed")??.to_text()?)?)
    }

    async fn play(mut self, start: Instant, end: Instant) -> Result<Self, Failure> {
        while let Ok(update) = timeout_at(end, self.receive()).await {
            let (update, now) = (update?, start.elapsed().as_secs_f64());
            let latest = update["room"]["matches"].as_array().and_then(|matches| matches.last());
            if let Some(latest) = latest.filter(|latest| latest["id"] != self.following) {
                (self.following, self.generation, self.ordered_at) = (latest["id"].clone(), 0, 0);
                self.stretches.push(Vec::new());
                self.send(json!({ "follow": { "id": self.following, "from": 0 } })).await?;
            } else if !update["beat"].is_null() {
                self.send(json!({ "echo": update["beat"] })).await?;
            } else if !update["progress"].is_null() {
                self.follow(&update["progress"], now).await?;
            }
        }
        Ok(self)
    }

    async fn follow(&mut self, progress: &Value, now: f64) -> Result<(), Failure> {
        let generation = progress["status"]["generation"].as_u64().ok_or("there is no generation")?;
        if !progress["status"]["hold"].is_null() && generation > 0 {
            return Err("a match was held, so a player was too slow to count as present".into());
        }
        // Generations that come in one message are each counted, as late as they are.
        let offsets = (self.generation + 1..=generation).map(|generation| 1000.0 * (now - generation as f64 / SPEED));
        self.stretches.last_mut().ok_or("no match was asked for")?.extend(offsets);
        self.generation = generation;
        let events = progress["events"].as_array().map_or(&[][..], Vec::as_slice);
        self.moves += events.iter().filter(|event| !event["moved"].is_null()).count();
        if events.iter().any(|event| !event["ended"].is_null()) {
            self.send(json!({ "ready": true })).await?;
        } else if generation >= self.ordered_at + FIRING_GAP {
            (self.ordered_at, self.orders) = (generation, self.orders + 1);
            let order = json!({ "arm": { "ship": "light", "row": rand::random_range(5..=84), "flipped": false } });
            let order = json!({ "id": self.following, "number": self.orders, "seen": generation, "order": order });
            self.send(json!({ "order": order })).await?;
        }
        Ok(())
    }

    /// A match's clock is taken from its promptest generation.
    fn lateness(&self) -> impl Iterator<Item = f64> {
        self.stretches.iter().flat_map(|stretch| {
            let promptest = stretch.iter().copied().fold(f64::INFINITY, f64::min);
            stretch.iter().map(move |offset| offset - promptest)
        })
    }
}

async fn measure(rooms: u32) -> Result<(), Failure> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
    let mut server = Server(command.args(["serve", "--port", "0", "--json"]).stdout(Stdio::piped()).spawn()?);
    let first_line =
        BufReader::new(server.0.stdout.take().ok_or("no output")?).lines().next().ok_or("no address")??;
    let url = serde_json::from_str::<Value>(&first_line)?["url"].as_str().ok_or("no address")?.to_owned();

    let (start, mut tasks) = (Instant::now(), Vec::new());
    for _ in 0..rooms {
        let (left, code) = Player::enter(&url, None).await?;
        let (right, _) = Player::enter(&url, Some(&code)).await?;
        tasks.extend([left, right].map(|player| tokio::spawn(player.play(start, start + TIME_TO_FILL + TIME_TO_PLAY))));
        sleep(TIME_TO_FILL / rooms).await;
    }
    let mut players = Vec::new();
    for task in tasks {
        players.push(task.await??);
    }

    let status = fs::read_to_string(format!("/proc/{}/status", server.0.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak of memory")?;
    let megabytes = peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6;
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.0.id()))?;
    let hundredths: f64 = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
    let mut late: Vec<_> = players.iter().flat_map(Player::lateness).collect();
    late.sort_by(f64::total_cmp);
    let at = |share: f64| late[((late.len() - 1) as f64 * share) as usize];
    let on_time = 100.0 * late.partition_point(|&ms| ms <= ON_TIME_MS) as f64 / late.len() as f64;
    let moves = players.iter().map(|player| player.moves).sum::<usize>() / 2;
    println!(
        "{rooms} rooms, {} players, {moves} moves: {on_time:.2}% of {} generations within {ON_TIME_MS} ms. Late by \
         {:.1} ms at the median, {:.1} at 99%, {:.1} at most. {megabytes:.0} MB at most, and {:.0}% of a core.",
        players.len(),
        late.len(),
        at(0.5),
        at(0.99),
        at(1.0),
        hundredths / start.elapsed().as_secs_f64(),
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    rlimit::increase_nofile_limit(8192)?;
    let sizes: Vec<u32> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    for rooms in if sizes.is_empty() { vec![50, 500] } else { sizes } {
        measure(rooms.clamp(1, 2000)).await?;
    }
    Ok(())
}
