//! From the Enter that slips a command in 20 back to the screen after it: reading the history,
//! playing those commands again, and the disk.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::{Campaign, HP};
use crate::report;
use crate::stopwatch::{FRAME, time};

const CORRECTIONS: usize = 300;
const BACK: usize = 20;

pub fn run() {
    let aria = format!("pc Aria {HP} 15 at=20");
    let opening = [
        "option dice=auto",
        &aria,
        "pc Bram 900 18 at=15",
        "add ogre x6 max-hp=900 hp=900 at=10",
        "initiative",
    ];
    let turn = [
        "attack Bram by=c",
        "attack c by=Bram +7 2d6+4 slashing",
        "save foes dex 15 2d6 fire",
        "next",
    ];
    let commands = turn.into_iter().cycle().take(BACK);
    let campaign = Campaign::after::<Dnd5e>(opening.into_iter().chain(commands));
    let mut fray = campaign.open().1;

    let line = format!("but -{BACK} damage Aria 1");
    let whole = format!("{HP}/{HP}");
    let hurt = format!("{}/{HP}", HP - 1);
    let mut samples = Vec::new();
    for _ in 0..CORRECTIONS {
        fray.press(&format!(":{line}")).expect(&line);
        // So that the typing has been dealt with, and only Enter is left to time.
        std::thread::sleep(FRAME);
        // The key bar is the last row, and gets its usual keys back once the line has closed.
        let is_drawn = |screen: &str| screen.contains(&hurt) && screen.contains("Space next");
        samples.push(time(&mut fray, "<enter>", is_drawn));
        fray.press("u").expect(&whole).expect("Undone");
    }
    report::latency(&format!("correction, {BACK} commands back"), samples, FRAME);
}
