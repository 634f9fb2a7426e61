//! Each kind of bad client is refused, while a match goes on in another room.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::json;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

use super::*;
use crate::{
    json,
    room::{Request, Update, VERSION, Welcome},
    server::{find_site, limits::*},
};

/// Runs a test beside a match, which must go on with both its players connected throughout.
fn beside_a_match(options: Options, test: impl FnOnce(SocketAddr, Code) + Send) {
    let (_server, address) = serve(options);
    let mut left = Visitor::enter(address, None, Some(Strategy::Classic));
    let (code, mut right) = (left.code().unwrap(), Visitor::enter(address, left.code(), Some(Strategy::Classic)));
    thread::scope(|scope| {
        let (test, players) = (scope.spawn(|| test(address, code)), &mut [&mut left, &mut right]);
        run_until(players, |all| {
            assert!(all.iter().all(|it| it.client.is_connected()));
            test.is_finished()
        });
        let so_far = players[0].generation();
        run_until(players, |all| all[0].generation() > so_far + 2);
    });
}

struct Raw(WebSocket<TcpStream>);

impl Raw {
    /// An error is the HTTP status.
    fn open_with(address: SocketAddr, room: &str, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let host = headers.iter().find(|(name, _)| *name == "Host").map_or(address.to_string(), |it| it.1.to_owned());
        let request = ClientRequestBuilder::new(format!("ws://{host}/rooms/{room}").parse().unwrap());
        let others = headers.iter().filter(|(name, _)| *name != "Host");
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(
            others.fold(request, |request, &(name, value)| request.with_header(name, value)),
            stream,
        ) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    fn open(address: SocketAddr, room: &str) -> Self {
        Self::open_with(address, room, &[]).unwrap()
    }

    fn send(&mut self, message: impl Into<Message>) -> &mut Self {
        // The server may have hung up already.
        let _ = self.0.send(message.into());
        self
    }

    fn hello(&mut self, entry: serde_json::Value) -> Result<Welcome, String> {
        match self.send(json!({ "version": *VERSION, "entry": entry }).to_string()).next() {
            Some(Update::Welcome(welcome)) => Ok(welcome),
            Some(Update::Closed(reason)) => Err(reason),
            other => panic!("{other:?}"),
        }
    }

    fn open_room(&mut self) -> Result<Welcome, String> {
        self.hello(json!({ "open": { "guest": guest("Eve"), "is_tournament": false } }))
    }

    fn next(&mut self) -> Option<Update> {
        let text = std::iter::from_fn(|| self.0.read().ok()).find(Message::is_text)?;
        Some(json::read(text.to_text().unwrap()).unwrap())
    }

    /// Reads to the end, and returns the reason that was given for it.
    fn end(&mut self) -> String {
        let reason = |update| if let Update::Closed(reason) = update { Some(reason) } else { None };
        std::iter::from_fn(|| self.next()).find_map(reason).unwrap_or_default()
    }
}

fn guest(name: &str) -> serde_json::Value {
    json!({ "name": name, "kind": "person", "plays": true })
}

#[test]
fn junk_oversized_messages_floods_and_other_versions_end_the_connection_with_the_cause() {
    beside_a_match(Options::default(), |address, code| {
        let hello = |name| json!({ "version": *VERSION, "entry": { "join": guest(name) } }).to_string();
        for (message, cause) in [
            (Message::text("GET / HTTP/1.1"), "could not read"),
            (Message::text("[".repeat(2000)), "could not read"),
            (Message::binary(vec![0xff; 9]), "only text"),
            (Message::text(" ".repeat(4097)), "limit of 4096 bytes"),
            (Message::text(hello("\x1b[2J")), "could not read"),
            (Message::text(hello("A name that is too long")), "could not read"),
            (Message::text(r#"{"version": "9.0", "unheard": "of"}"#), "and you have 9.0"),
        ] {
            assert!(Raw::open(address, &code.to_string()).send(message).end().contains(cause), "{cause}");
        }
        let mut huge = Raw::open(address, "new");
        huge.0.get_mut().write_all(&[&[0x81, 0xff][..], &(1_u64 << 40).to_be_bytes(), &[0; 4]].concat()).unwrap();
        assert!(huge.end().contains("limit of 4096 bytes"));

        let follow = json::write(&Request::Follow { id: crate::room::MatchId(5), from: 0 });
        for (message, count, cause) in [
            (Message::text("{}"), 1, "could not read"),
            (Message::text(json::write(&Request::Ready(false))), 900, "too many messages"),
            (Message::Ping(Default::default()), 900, "too many messages"),
            (Message::text(follow), 90, "too many messages"),
        ] {
            let mut client = Raw::open(address, &code.to_string());
            client.hello(json!({ "join": guest("Eve") })).unwrap();
            (0..count).for_each(|_| client.0.write(message.clone()).unwrap());
            client.0.flush().unwrap();
            assert!(client.end().contains(cause), "{message}");
        }
    });
}

#[test]
fn a_wrong_secret_takes_no_seat_and_tells_nothing_of_the_room() {
    beside_a_match(Options::default(), |address, code| {
        let own = Raw::open(address, "new").open_room().unwrap();
        let come_back = |room: &str, secret| {
            Raw::open(address, room).hello(json!({ "return": { "secret": secret, "run": own.run } }))
        };
        let unknown = come_back("AAAA", json!(own.secret)).unwrap_err();
        for secret in [json!(own.secret), json!(""), json!("0".repeat(32))] {
            assert_eq!(come_back(&code.to_string(), secret), Err(unknown.clone()));
        }
        assert_eq!(come_back(&own.code.to_string(), json!(own.secret)).unwrap().you, own.you);
    });
}

#[test]
fn an_address_that_guesses_codes_is_locked_out_but_keeps_its_seats() {
    beside_a_match(Options::default(), |address, code| {
        let from = |claim: &str, room: &str| Raw::open_with(address, room, &[("X-Forwarded-For", claim)]).unwrap();
        let join = |claim: &str, room: &str| from(claim, room).hello(json!({ "join": guest("Eve") }));
        let seat = join("2001:db8::1", &code.to_string()).unwrap();
        // It changes its address within its network, and what it claims before the proxy's own entry.
        let guesses = (0..60).map(|n| join(&format!("192.0.2.{n}, 2001:db8::{n}"), "AAAA").unwrap_err());
        let answered = guesses.take_while(|reason| reason.contains("no room AAAA")).count();
        assert!((30..40).contains(&answered), "{answered}");
        let right_code =
            (0..5).find_map(|_| join("2001:db8::1", "AAAA").err().and(join("2001:db8::1", &code.to_string()).err()));
        assert!(right_code.unwrap().contains("too many wrong codes"));
        assert!(join("192.0.2.1", &code.to_string()).is_ok());
        let back = json!({ "return": { "secret": seat.secret, "run": seat.run } });
        assert!(from("2001:db8::1", &code.to_string()).hello(back).is_ok());
    });
}

#[test]
fn one_address_cannot_take_every_room_or_connection() {
    beside_a_match(Options::default(), |address, _| {
        let from = |claim| Raw::open_with(address, "new", &[("X-Forwarded-For", claim)]);
        assert!((0..ROOMS_OF_AN_ADDRESS).all(|_| from("192.0.2.1").unwrap().open_room().is_ok()));
        assert!(from("192.0.2.1").unwrap().open_room().unwrap_err().contains("too many rooms"));
        let held: Vec<_> = (0..=2 * CONNECTIONS_OF_AN_ADDRESS).map_while(|_| from("192.0.2.2").ok()).collect();
        assert!((CONNECTIONS_OF_AN_ADDRESS..2 * CONNECTIONS_OF_AN_ADDRESS).contains(&held.len()));
        assert!(from("192.0.2.3").unwrap().open_room().is_ok());
    });
}

#[test]
fn only_the_servers_own_pages_and_those_it_was_told_of_may_connect() {
    let origins = vec!["https://play.example.org/game/".parse().unwrap()];
    beside_a_match(Options { origins, ..Options::default() }, |address, _| {
        let own = address.to_string();
        for (origin, host, status) in [
            (&*format!("http://{own}"), &*own, None),
            ("http://classroom.local:3323", "classroom.local:3323", None),
            ("http://[::1]:3323", "[::1]:3323", None),
            ("https://play.example.org", &own, None),
            ("http://play.example.org", &own, Some(403)),
            ("https://other.example.org", &own, Some(403)),
            ("http://127.0.0.1:1", &own, Some(403)),
            ("null", "null", Some(403)),
            ("http://rebound.example.org:3323", "rebound.example.org:3323", Some(403)),
        ] {
            assert_eq!(Raw::open_with(address, "new", &[("Origin", origin), ("Host", host)]).err(), status, "{origin}");
        }
    });
}

#[test]
fn clients_that_never_read_or_never_speak_are_dropped() {
    beside_a_match(Options::default(), |address, code| {
        let (mut mute, mut deaf) = (Raw::open(address, "new"), Raw::open(address, &code.to_string()));
        let mut slow = TcpStream::connect(address).unwrap();
        slow.set_read_timeout(Some(PATIENCE)).unwrap();
        slow.write_all(b"GET / HTTP/1.1\r\nHost: x").unwrap();
        deaf.hello(json!({ "join": guest("Deaf") })).unwrap();
        let mut watcher = Visitor::enter(address, Some(code), None);
        let mut polls = 0..;
        run_until(&mut [&mut watcher], |all| {
            // Echoing blindly does not pass for reading.
            polls.next().filter(|poll| poll % 50 == 0).map(|poll| deaf.send(json::write(&Request::Echo(poll))));
            all[0].client.room().unwrap().0.members.iter().any(|it| it.name.as_str() == "Deaf" && !it.is_connected)
        });
        assert!(matches!(mute.0.read(), Err(Error::Protocol(_))), "it is dropped with no word that it is for good");
        assert!(slow.read_to_end(&mut Vec::new()).is_ok());
    });
}

#[test]
fn the_site_is_served_and_nothing_outside_it() {
    let home = tempfile::tempdir().unwrap();
    let site = home.path().join("site");
    fs::create_dir_all(site.join("game")).unwrap();
    for (name, text) in
        [("private", "secret"), ("site/.env", "secret"), ("site/index.html", "page"), ("site/game/a b.js", "code")]
    {
        fs::write(home.path().join(name), text).unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [("../private", "file"), ("..", "folder"), ("../../private", "game/index.html")] {
        std::os::unix::fs::symlink(target, site.join(link)).unwrap();
    }
    beside_a_match(Options { site: find_site(&site).ok(), ..Options::default() }, |address, _| {
        let get = |path: &str| {
            let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
            stream.read_to_string(&mut response).map(|_| response).unwrap()
        };
        assert!(get("/?log").ends_with("page") && get("/game/a%20b.js").contains("text/javascript"));
        let absolute = format!("/{}", home.path().join("private").display());
        for path in [
            "/../private",
            "/game/../../private",
            "/%2e%2e/private",
            "/..%2fprivate",
            "/..\\private",
            "/.env",
            "/%2Eenv",
            "/file",
            "/folder/private",
            "/game/",
            "/%00",
            &absolute,
            &absolute.replace('/', "%2f").replacen("%2f", "/", 1),
        ] {
            let response = get(path);
            assert!(response.starts_with("HTTP/1.1 40") && !response.contains("secret"), "{path}: {response}");
        }
    });
}
