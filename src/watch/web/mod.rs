//! The players' page, served by the program itself. Each browser has a thread, so a stalled one
//! holds up nobody.

mod feed;
mod http;
mod link;
mod seats;
mod server;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use super::Follower;
use crate::command::{Address, Sharing};
use crate::store::{Error, PageSecret, Saves};
use crate::words::Refusal;
pub use link::Link;
use server::Server;

/// How long the GM's own frame has the processor to itself.
const COURTESY: Duration = Duration::from_millis(10);

/// A campaign's page, which is served until this is dropped. It sleeps until it is nudged or
/// visited.
pub struct Broadcast {
    pub link: Link,
    address: Address,
    campaign: PathBuf,
    nudges: SyncSender<()>,
    _server: Server,
}

impl Broadcast {
    pub fn start(campaign: &Path, saves: &Saves, address: Address) -> Result<Self, Error> {
        let mut follower = Follower::new(campaign, saves)?;
        let listener = link::listen(address)?;
        let token = PageSecret::of(campaign)?;
        let failed = |why| Refusal::new(format!("cannot serve the page: {why}"));
        let link = Link::new(listener.local_addr().map_err(failed)?, token);
        let server = Server::start(listener, campaign, &follower.sight).map_err(failed)?;
        let (feed, (nudges, nudged)) = (server.feed(), mpsc::sync_channel(1));
        let follow = move || {
            for () in nudged {
                thread::sleep(COURTESY);
                if follower.look() {
                    feed.publish(&follower.sight);
                }
            }
        };
        thread::Builder::new().spawn(follow).map_err(failed)?;
        Ok(Self {
            link,
            address,
            campaign: campaign.into(),
            nudges,
            _server: server,
        })
    }

    /// Takes up a link that another Fray has changed. Returns whether one has.
    pub fn follow_link(&mut self) -> bool {
        let changed = PageSecret::current(&self.campaign).filter(|&token| token != self.link.token);
        if let Some(token) = changed {
            self.link = Link::new(self.link.listening, token);
        }
        changed.is_some()
    }

    /// Says that the campaign may have changed. It never waits: a nudge that is already queued will
    /// do.
    pub fn nudge(&self) {
        let _ = self.nudges.try_send(());
    }
}

/// Does what a `watch` command asks.
pub fn apply_sharing(
    serving: &mut Option<Broadcast>,
    order: Sharing,
    campaign: &Path,
    saves: &Saves,
) -> Result<(), Error> {
    let present = serving.as_ref().map(|broadcast| broadcast.address);
    let wanted = match order {
        Sharing::On(address) if present.is_some() && address.or(present) == present => {
            PageSecret::of(campaign)?;
            if let Some(broadcast) = serving {
                broadcast.follow_link();
            }
            return Ok(());
        }
        Sharing::On(address) => Some(address.unwrap_or(Address::LOOPBACK)),
        Sharing::New => {
            PageSecret::renew(campaign).map(|_| Some(present.unwrap_or(Address::LOOPBACK)))?
        }
        Sharing::Off => None,
    };
    // The old one must let go of its port first, and is put back if the new one cannot start.
    *serving = None;
    let start = |address| Broadcast::start(campaign, saves, address);
    match wanted.map(start).transpose() {
        Ok(started) => *serving = started,
        Err(why) => {
            *serving = present.and_then(|address| start(address).ok());
            return Err(why);
        }
    }
    Ok(())
}
