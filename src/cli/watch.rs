//! `fray watch`.

use std::path::PathBuf;

use super::arguments::Watch;
use super::{Failure, Output};
use crate::store::{PageSecret, RealDisk, Saves, Source};
use crate::tui;
use crate::watch::{Broadcast, Follower, GLANCE};
use crate::words::refuse;

pub fn run(
    Watch {
        campaign,
        json,
        web,
        new_link,
    }: Watch,
    saves: &Saves,
    keys: Option<PathBuf>,
    out: &mut Output,
) -> Result<(), Failure> {
    let named = campaign.map(|campaign| saves.find(&campaign)).transpose()?;
    let Some(path) = named.or_else(|| saves.last()) else {
        refuse!("there is no campaign to watch; `fray` makes one")
    };
    if new_link {
        // With a mistyped path, the GM must not be told that the old link is dead.
        Source::read(&RealDisk, &path)?;
        PageSecret::renew(&path)?;
    }
    let Some(address) = web else {
        if new_link {
            return Ok(out.line("The link is changed, and the old one no longer works.")?);
        }
        let follower = Follower::new(&path, saves)?;
        return Ok(if json {
            out.json(&serde_json::json!(follower.sight.board))
        } else {
            tui::watch(follower, out.look, &super::keys::load(keys)?)
        }?);
    };
    let mut follower = Follower::new(&path, saves)?;
    let mut broadcast = Broadcast::read_only(&path, address, follower.sight.clone())?;
    out.link(&broadcast.link, "--web lan")?;
    out.line("Ctrl-C stops it.")?;
    loop {
        std::thread::sleep(GLANCE);
        if follower.look() {
            broadcast.publish(follower.sight.clone());
        }
        if broadcast.follow_link() {
            // Whoever read the first link may be gone, and that must not stop the page.
            let _ = out
                .line("The link has been changed:")
                .and_then(|()| out.link(&broadcast.link, "--web lan"));
        }
    }
}
