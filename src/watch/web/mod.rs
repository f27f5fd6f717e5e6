//! The players' page, served by the program itself, on one thread of its own.

mod call;
mod feed;
mod link;
mod network;
mod pages;
mod rooms;
mod routes;
mod server;

use std::path::Path;
use std::sync::Arc;

use tokio::sync::watch;

use super::Sight;
use crate::command::Address;
use crate::model::CreatureId;
use crate::store::{Error, PageSecret};
use crate::words::Refusal;
pub use call::{Call, SeatRequest, Switchboard};
pub use feed::{Scene, SeatScene};
pub use link::Link;
use server::{Server, Site};

/// A campaign's page, which is served until this is dropped. It sleeps until it is given a scene or
/// visited.
pub struct Broadcast {
    /// The table's.
    pub link: Link,
    site: Arc<Site>,
    scenes: watch::Sender<Arc<Scene>>,
    _server: Server,
}

impl Broadcast {
    /// Of the table's page alone, so that nothing can be changed through it.
    pub fn read_only(campaign: &Path, address: Address, sight: Sight) -> Result<Self, Error> {
        Self::start(campaign, address, sight.into(), None)
    }

    pub(super) fn start(
        campaign: &Path,
        address: Address,
        first: Scene,
        switchboard: Option<Switchboard>,
    ) -> Result<Self, Error> {
        let listener = network::listen(address)?;
        let token = PageSecret::of(campaign)?;
        let failed = |why| Refusal::new(format!("cannot serve the page: {why}"));
        let link = Link::new(listener.local_addr().map_err(failed)?, token);
        let (scenes, latest) = watch::channel(Arc::new(first));
        let site = Arc::new(Site::new(campaign, latest, switchboard));
        Ok(Self {
            link,
            _server: Server::start(listener, site.clone()).map_err(failed)?,
            site,
            scenes,
        })
    }

    /// Takes up a link that has been changed, perhaps by another Fray. Returns whether it has.
    pub fn follow_link(&mut self) -> bool {
        let current = PageSecret::current(&self.site.campaign);
        let changed = current.filter(|&token| token != self.link.token);
        if let Some(token) = changed {
            self.link = self.link.with(token);
            // Those who had the old one are shut out as they wake.
            self.scenes.send_modify(|_| {});
        }
        changed.is_some()
    }

    /// It never waits for a page.
    pub fn publish(&self, scene: impl Into<Scene>) {
        self.scenes.send_replace(Arc::new(scene.into()));
    }

    pub(super) fn is_connected(&self, who: CreatureId) -> bool {
        self.site.rooms.has_a_page(who)
    }
}
