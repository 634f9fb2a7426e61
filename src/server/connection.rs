//! One client's WebSocket, from its hello to its end.

use std::{error::Error, sync::Arc};

use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use tokio::{sync::watch, time::timeout};
use tokio_tungstenite::tungstenite;

use super::{
    addresses::Address,
    limits::{Allowance, COST_OF_FOLLOWING, TIME_FOR_HELLO, TIME_TO_WRITE},
    room::{Parting, Pass},
    rooms::{OpenRoom, Rooms},
};
use crate::{
    json,
    lock::locked,
    room::{LONGEST_REQUEST, Request, Update, read_hello, read_request},
};

pub struct Connection {
    socket: WebSocket,
    allowance: Allowance,
}

/// Tells the room when a connection ends, however that comes about.
struct Visiting(Arc<OpenRoom>, Pass);

impl Drop for Visiting {
    fn drop(&mut self) {
        locked(&self.0.room).end_visit(self.1);
    }
}

impl Connection {
    /// Serves a client until either of them is done, or `stopping` changes.
    pub async fn run(
        socket: WebSocket,
        rooms: Arc<Rooms>,
        code: String,
        from: Address,
        mut stopping: watch::Receiver<()>,
    ) {
        let mut connection = Self { socket, allowance: Allowance::for_messages(rooms.pace.speed) };
        let parting = tokio::select! {
            Err(parting) = connection.visit(&rooms, &code, from) => parting,
            _ = stopping.changed() => Parting::ForGood("the server has been stopped, so the room is gone".to_owned()),
        };
        if let Parting::ForGood(reason) = parting {
            let _ = connection.send(vec![json::write(&Update::Closed(reason))]).await;
            let _ = timeout(TIME_FOR_HELLO, connection.close()).await;
        }
    }

    async fn visit(
        &mut self,
        rooms: &Arc<Rooms>,
        code: &str,
        from: Address,
    ) -> Result<std::convert::Infallible, Parting> {
        // A page that is still loading can be this slow, and must not take it for the loss of its seat.
        let hello = timeout(TIME_FOR_HELLO, self.receive()).await.map_err(|_| Parting::Quietly)??;
        let entered = read_hello(&hello).and_then(|entry| rooms.enter(code, entry, from));
        let Visiting(open, pass) = &entered.map(|(open, pass)| Visiting(open, pass)).map_err(Parting::ForGood)?;
        let mut ticks = open.ticks.subscribe();
        loop {
            let updates = locked(&open.room).take_updates(*pass)?;
            self.send(updates).await?;
            tokio::select! {
                _ = ticks.changed() => {}
                text = self.receive() => {
                    let request = read_request(&text?).map_err(Parting::ForGood)?;
                    if matches!(request, Request::Follow { .. }) {
                        self.allowance.spend(COST_OF_FOLLOWING - 1);
                    }
                    locked(&open.room).handle(*pass, request)?;
                }
            }
        }
    }

    async fn receive(&mut self) -> Result<String, Parting> {
        let refuse = |reason: &str| Err(Parting::ForGood(reason.to_owned()));
        loop {
            let message = self.socket.recv().await.ok_or(Parting::Quietly)?;
            if self.allowance.is_spent() {
                return refuse("too many messages came at once");
            }
            self.allowance.spend(1);
            match message {
                Ok(Message::Text(text)) => return Ok(text.to_string()),
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Binary(_)) => return refuse("the server reads only text"),
                Err(error)
                    if matches!(
                        error.source().and_then(|it| it.downcast_ref()),
                        Some(tungstenite::Error::Capacity(_))
                    ) =>
                {
                    return refuse(&format!("a message was over the limit of {LONGEST_REQUEST} bytes"));
                }
                Ok(Message::Close(_)) | Err(_) => return Err(Parting::Quietly),
            }
        }
    }

    async fn send(&mut self, messages: Vec<String>) -> Result<(), Parting> {
        if messages.is_empty() {
            return Ok(());
        }
        let mut messages = futures_util::stream::iter(messages.into_iter().map(|text| Ok(Message::text(text))));
        timeout(TIME_TO_WRITE, self.socket.send_all(&mut messages))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(Parting::Quietly)
    }

    /// Waits for the client to close too. A socket that is dropped with something unread is reset, and the client may
    /// then never see the last message.
    async fn close(&mut self) {
        const MOST_MESSAGES_IGNORED: usize = 1000;
        let _ = self.socket.close().await;
        for _ in 0..MOST_MESSAGES_IGNORED {
            let Some(Ok(_)) = self.socket.recv().await else { return };
        }
    }
}
