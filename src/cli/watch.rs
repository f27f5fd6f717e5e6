//! `fray watch`.

use super::arguments::Watch;
use super::{Failure, Output};
use crate::store::{Saves, Token};
use crate::tui;
use crate::watch::{Broadcast, Follower, GLANCE};

pub fn run(Watch { campaign, json, web, new_link }: Watch, saves: &Saves, out: &mut Output) -> Result<(), Failure> {
    let path = saves.find(&campaign)?;
    let follower = Follower::new(&path, saves)?;
    let Some(address) = web else {
        return Ok(if json {
            out.json(&serde_json::json!(follower.sight.board))
        } else {
            tui::watch(follower, out.look)
        }?);
    };
    if new_link {
        Token::renew(&path)?;
    }
    let broadcast = Broadcast::start(&path, saves, address)?;
    out.link(&broadcast.link, "--web lan")?;
    out.line("Ctrl-C stops it.")?;
    loop {
        std::thread::sleep(GLANCE);
        broadcast.nudge();
    }
}
