//! All that is being shown, and the stream of events that keeps one page up with it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use http_body_util::channel::Sender;
use hyper::body::Bytes;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::server::{PATIENCE, Site};
use crate::model::CreatureId;
use crate::store::PageSecret;
use crate::watch::{Seat, Sight};

/// The page takes a silence of over twice this for a lost connection.
const HEARTBEAT: Duration = Duration::from_secs(3);
const BEAT: Bytes = Bytes::from_static(b"event: beat\ndata:\n\n");
/// How long the GM's terminal has the processor to itself.
const COURTESY: Duration = Duration::from_millis(10);

pub struct Scene {
    sight: Sight,
    seats: Vec<SeatScene>,
    /// The table's event, once a page has wanted it.
    event: OnceLock<Bytes>,
}

pub struct SeatScene {
    pub who: CreatureId,
    pub secret: PageSecret,
    pub seat: Seat,
}

impl From<Sight> for Scene {
    fn from(sight: Sight) -> Self {
        Self::new(sight, Vec::new())
    }
}

impl Scene {
    pub fn new(sight: Sight, seats: Vec<SeatScene>) -> Self {
        let event = OnceLock::new();
        Self {
            sight,
            seats,
            event,
        }
    }

    pub(super) fn seat(&self, secret: PageSecret) -> Option<&SeatScene> {
        self.seats.iter().find(|seat| seat.secret == secret)
    }

    /// The board, with `me` for a seat.
    pub(super) fn state(&self, secret: PageSecret) -> Value {
        let mut state = json!(self.sight.board);
        if let Some(own) = self.seat(secret) {
            state["me"] = json!(own.seat);
        }
        state
    }

    fn event(&self, secret: PageSecret) -> Bytes {
        let sight = &self.sight;
        match self.seat(secret) {
            Some(own) => event(sight, Some(&own.seat)),
            None => self.event.get_or_init(|| event(sight, None)).clone(),
        }
    }
}

/// JSON holds no line break, so no name can end the event early.
fn event(sight: &Sight, me: Option<&Seat>) -> Bytes {
    #[derive(Serialize)]
    struct Event<'a> {
        #[serde(flatten)]
        sight: &'a Sight,
        #[serde(skip_serializing_if = "Option::is_none")]
        me: Option<&'a Seat>,
    }
    let json = serde_json::to_string(&Event { sight, me }).unwrap_or_default();
    format!("data: {json}\n\n").into()
}

/// Sends the latest scene whenever it has anything new for this page, so a slow page misses those
/// between and a change to a secret sends nothing. It ends once the link no longer works.
///
/// It fails if the page has gone or has stalled.
pub(super) async fn stream(
    site: Arc<Site>,
    secret: PageSecret,
    mut page: Sender<Bytes>,
) -> Result<(), ()> {
    let mut scenes = site.scenes.clone();
    let mut seen = Bytes::new();
    let mut next_beat = Instant::now();
    loop {
        let scene = scenes.borrow_and_update().clone();
        if site.viewer(&scene, secret).is_none() {
            return Ok(());
        }
        let latest = scene.event(secret);
        if latest != seen || Instant::now() >= next_beat {
            let event = if latest == seen { BEAT } else { latest.clone() };
            let sent = timeout(PATIENCE, page.send_data(event)).await;
            sent.map_err(drop)?.map_err(drop)?;
            seen = latest;
            next_beat = Instant::now() + HEARTBEAT;
        }
        match timeout_at(next_beat, scenes.changed()).await {
            Ok(Ok(())) => sleep(COURTESY).await,
            Ok(Err(_no_more_scenes)) => return Ok(()),
            Err(_time_for_a_beat) => {}
        }
    }
}
