//! A bad line on loopback: it delays, and can be cut and restored.

use std::{net::SocketAddr, ops::Range, sync::Arc, time::Duration};

use rand::RngExt;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    runtime::Runtime,
    sync::{mpsc, watch},
    time::{Instant, sleep_until},
};

pub struct Proxy {
    pub address: SocketAddr,
    /// Where it leads, or `None` while it is cut. A change ends every connection.
    target: Arc<watch::Sender<Option<SocketAddr>>>,
    _runtime: Runtime,
}

impl Proxy {
    /// Each way takes a time from a range, in milliseconds.
    pub fn new(target: SocketAddr, delay: Range<u64>) -> Self {
        let (runtime, target) = (Runtime::new().unwrap(), Arc::new(watch::Sender::new(Some(target))));
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, targets) = (listener.local_addr().unwrap(), target.clone());
        runtime.spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(relay(near, targets.subscribe(), delay.clone()));
            }
        });
        Self { address, target, _runtime: runtime }
    }

    pub fn cut(&self) {
        self.target.send_replace(None);
    }

    pub fn lead_to(&self, target: SocketAddr) {
        self.target.send_replace(Some(target));
    }
}

async fn relay(near: TcpStream, mut targets: watch::Receiver<Option<SocketAddr>>, delay: Range<u64>) -> Option<()> {
    let target = (*targets.borrow())?;
    let far = TcpStream::connect(target).await.ok()?;
    [&near, &far].into_iter().for_each(|stream| stream.set_nodelay(true).unwrap());
    let ((from_near, to_near), (from_far, to_far)) = (near.into_split(), far.into_split());
    tokio::select! {
        _ = async { tokio::join!(carry(from_near, to_far, delay.clone()), carry(from_far, to_near, delay.clone())) } => None,
        _ = targets.changed() => None,
    }
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Range<u64>) {
    let ((queue, mut queued), mut chance) = (mpsc::unbounded_channel(), crate::random::stream(1, &[]));
    let read = async move {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let due = Instant::now() + Duration::from_millis(chance.random_range(delay.clone()));
            let _ = queue.send((due, buffer[..length].to_vec()));
        }
    };
    let write = async move {
        while let Some((due, bytes)) = queued.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
