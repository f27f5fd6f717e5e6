//! From the Enter that casts a fireball on 20 monsters to the screen after it: the saves, damage, Resolve and the disk.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::report;
use crate::stopwatch::{FRAME, time};

const CASTS: usize = 300;

pub fn run() {
    let campaign =
        Campaign::after::<Dnd5e>(["pc Aria 40 15 at=20", "add ogre x20 at=10", "initiative"]);
    measure("fireball, 20 creatures", &campaign, "sfoes dex 15 8d6 fire");
}

/// Times the Enter after `keys`, whose first is the key of a command that burns the ogres.
pub fn measure(subject: &str, campaign: &Campaign, keys: &str) {
    let mut fray = campaign.open().1;
    let unhurt = |screen: &str| screen.matches("68/68").count();
    let all = unhurt(&fray.screen().contents());
    let cast = |_| {
        fray.press(keys).expect(&keys[1..]);
        // The key bar is the last row, and gets its usual keys back once the command line has closed.
        let taken = time(&mut fray, "<enter>", |screen| {
            unhurt(screen) < all && screen.contains("Space next")
        });
        fray.press("u").expect_that("every ogre whole", |screen| {
            unhurt(screen) >= all && screen.contains("Undone")
        });
        taken
    };
    report::latency(subject, (0..CASTS).map(cast).collect(), FRAME);
}
