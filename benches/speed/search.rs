//! From a key in the bestiary search to the new list and sheet. The first key of a run also reads the bestiary's index.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::report;
use crate::stopwatch::{FRAME, time};

const RUNS: usize = 100;
/// Each key changes how many are found, which is how its frame is told from the last.
const SEARCHES: [&str; 4] = ["dra", "gob", "sk", "gia"];

fn found(screen: &str) -> Option<String> {
    Some(
        screen
            .split_once(" found by name")?
            .0
            .rsplit(' ')
            .next()?
            .into(),
    )
}

pub fn run() {
    let campaign = Campaign::after::<Dnd5e>(["pc Aria 40 15"]);
    measure("bestiary search", &campaign, "+", SEARCHES);
}

/// Times the key that opens a search, in a program that has just started, and each letter after it.
pub fn measure(subject: &str, campaign: &Campaign, opening: &str, searches: [&str; 4]) {
    let (mut first, mut later) = (Vec::new(), Vec::new());
    for search in searches.iter().cycle().take(RUNS) {
        let mut fray = campaign.open().1;
        first.push(time(&mut fray, opening, |screen| found(screen).is_some()));
        for letter in search.chars() {
            let before = found(&fray.screen().contents());
            later.push(time(&mut fray, &letter.to_string(), |screen| {
                found(screen) != before
            }));
        }
    }
    report::latency(&format!("{subject}, first key"), first, FRAME);
    report::latency(&format!("{subject}, later keys"), later, FRAME);
}
