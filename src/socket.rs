//! A desktop's line to a server: a WebSocket on a thread of its own.

use std::{io, thread};

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Error, Message, protocol::WebSocketConfig},
};

use crate::room::{Arrival, Dial, Line};

/// The longest message is a whole match, for somebody who joins at its end.
const LONGEST_UPDATE: usize = 1 << 20;
const MOST_WAITING: usize = 256;

struct Socket {
    outgoing: UnboundedSender<String>,
    incoming: Receiver<Arrival>,
}

/// Each arrival unparks the thread that dialled.
pub fn dial() -> Dial {
    Box::new(|address| {
        let ((outgoing, to_send), (arrived, incoming)) = (mpsc::unbounded_channel(), mpsc::channel(MOST_WAITING));
        let (address, reader) = (address.to_owned(), thread::current());
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ended =
                runtime.map_err(Error::Io).and_then(|it| it.block_on(run(&address, to_send, &arrived, &reader)));
            let _ =
                arrived.blocking_send(Arrival::Closed(ended.map_or_else(explain, |()| "it closed the line".into())));
            reader.unpark();
        });
        Box::new(Socket { outgoing, incoming })
    })
}

impl Line for Socket {
    fn send(&mut self, text: String) {
        // It fails only once the line has closed, which `receive` reports.
        let _ = self.outgoing.send(text);
    }

    fn receive(&mut self) -> Option<Arrival> {
        self.incoming.try_recv().ok()
    }
}

async fn run(
    address: &str,
    mut to_send: UnboundedReceiver<String>,
    arrived: &Sender<Arrival>,
    reader: &thread::Thread,
) -> Result<(), Error> {
    let config = WebSocketConfig::default().max_message_size(Some(LONGEST_UPDATE)).max_frame_size(Some(LONGEST_UPDATE));
    let (mut socket, _) = tokio::select! {
        opened = connect_async_with_config(address, Some(config), true) => opened?,
        () = arrived.closed() => return Ok(()),
    };
    loop {
        tokio::select! {
            biased;
            text = to_send.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await?,
                None => return socket.close(None).await,
            },
            message = socket.next() => match message.transpose()? {
                Some(Message::Text(text)) => {
                    let _ = arrived.send(Arrival::Text(text.to_string())).await;
                    reader.unpark();
                }
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

fn explain(error: Error) -> String {
    match error {
        Error::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => "no server is running there".to_owned(),
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered {}, and may not be a Beaconfall server", response.status()),
        other => other.to_string(),
    }
}
