//! The log, its search and the last fight's recap, after 96,000 steps and after 1,000.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::floors::medians;
use crate::pty::Pty;
use crate::report;
use crate::stopwatch::time;

/// Fights of 100 steps each.
fn after_fights(fights: usize) -> Campaign {
    let blows = ["damage b 1", "heal b 1"].into_iter().cycle().take(96);
    let fight: Vec<_> = ["add Ogre 60 11", "initiative"]
        .into_iter()
        .chain(blows)
        .chain(["remove b", "end"])
        .collect();
    Campaign::after::<Dnd5e>(
        ["option dice=auto", "pc Aria 40 15"]
            .into_iter()
            .chain(fight.repeat(fights)),
    )
}

pub fn run() {
    let campaigns = [after_fights(960), after_fights(10)];
    let [mut old, mut new] = campaigns.each_ref().map(|campaign| campaign.open().1);
    let open = |fray: &mut Pty| time(fray, "l", |screen| screen.contains("type to search"));
    let search = |fray: &mut Pty| {
        let taken = time(fray, "g", |screen| screen.contains("go to the top match"));
        fray.press("<esc>").expect("? help");
        taken
    };
    let [opened, searched, opened_short, searched_short] = medians(|_| {
        [
            open(&mut old),
            search(&mut old),
            open(&mut new),
            search(&mut new),
        ]
    });
    report::ratio("the log after 96,000 steps", opened, opened_short, 1.2);
    report::ratio("a search in it", searched, searched_short, 1.2);

    let recap = ["log", "game", "--markdown", "--fight", "last"];
    let [long, short] = medians(|_| {
        campaigns
            .each_ref()
            .map(|campaign| campaign.fray(&recap, ""))
    });
    report::ratio("the last fight's recap", long, short, 1.2);
}
