//! From the digit that takes a Knight's Parry to the screen after it: the attack played again, and
//! the disk.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::report;
use crate::stopwatch::{FRAME, time};

const PARRIES: usize = 300;
const OFFER: &str = "1 Knight: Parry";

pub fn run() {
    let campaign = Campaign::after::<Dnd5e>([
        "option dice=ask",
        "pc Aria 40 15 at=20",
        "add knight at=10",
        "add ogre x6 at=5",
        "initiative",
        "attack Knight +5 1d8+3 slashing",
        "19",
        "7",
    ]);
    let mut fray = campaign.open().1;
    let mut samples = Vec::new();
    for _ in 0..PARRIES {
        fray.expect("45/52").expect(OFFER);
        // So that the last frame is over, and only the digit is left to time.
        std::thread::sleep(FRAME);
        let is_drawn = |screen: &str| screen.contains("52/52") && !screen.contains(OFFER);
        samples.push(time(&mut fray, "1", is_drawn));
        fray.press("u");
    }
    report::latency("offer, Parry among 8 creatures", samples, FRAME);
}
