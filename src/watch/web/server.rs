//! The thread that takes connections, and the limits on the size and time of each.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::time::{sleep, timeout};

use super::rooms::{Connection, Room, Rooms};
use super::{Scene, Switchboard, routes};
use crate::limits;
use crate::store::PageSecret;
use crate::watch::GLANCE;

pub const PATIENCE: Duration = Duration::from_secs(limits::PATIENCE);

/// All that a request is answered from.
pub struct Site {
    pub campaign: PathBuf,
    pub scenes: watch::Receiver<Arc<Scene>>,
    pub rooms: Rooms,
    /// With none, nothing can be changed.
    pub switchboard: Option<Switchboard>,
}

impl Site {
    pub fn new(
        campaign: &Path,
        scenes: watch::Receiver<Arc<Scene>>,
        switchboard: Option<Switchboard>,
    ) -> Self {
        Self {
            campaign: campaign.into(),
            scenes,
            rooms: Rooms::default(),
            switchboard,
        }
    }

    /// Whose link it is. The table's is read each time, since another Fray may have changed it.
    pub fn viewer(&self, scene: &Scene, secret: PageSecret) -> Option<Room> {
        match scene.seat(secret) {
            Some(seat) => Some(Room::Seat(seat.who)),
            None => (PageSecret::current(&self.campaign) == Some(secret)).then_some(Room::Table),
        }
    }
}

/// Dropping it closes the port and every connection.
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub fn start(listener: std::net::TcpListener, site: Arc<Site>) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(admit(listener, site));
        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || drop(runtime.block_on(stopped)))?;
        Ok(Self(Some((running, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.0.take() {
            drop(running);
            // However it ended, the port is free.
            let _ = thread.join();
        }
    }
}

async fn admit(listener: TcpListener, site: Arc<Site>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of files: give the others time to end.
            sleep(GLANCE).await;
            continue;
        };
        let connection = Arc::new(Connection::default());
        let task = tokio::spawn(serve(stream, site.clone(), connection.clone()));
        connection.task.get_or_init(|| task.abort_handle());
        site.rooms.enter(Room::Hall, &connection);
    }
}

/// One request and its reply. A browser that has gone needs no more, and one that has not will call
/// again, so no failure is reported.
async fn serve(stream: TcpStream, site: Arc<Site>, connection: Arc<Connection>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(routes::respond(&site, &connection, request).await)
    });
    let exchange = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(limits::REQUEST)
        .keep_alive(false)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(stream), service);
    let mut exchange = pin!(exchange);
    // The head, the body and the reply each have their time. Only a feed goes on after that.
    let is_late = timeout(3 * PATIENCE, &mut exchange).await.is_err();
    if is_late && connection.follows.get().is_some() {
        let _ = exchange.await;
    }
}
