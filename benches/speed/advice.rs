//! Odds and advice for 6 ring and 8 skill dice. A resist in Fire stance is the worst case, since strife counts too.
//! A technique has a higher TN, and a backlash to weigh.

use fray::model::l5r::L5r;

use crate::campaign::Campaign;
use crate::report;
use crate::stopwatch::{FRAME, time};

const ROLLS: usize = 300;
const INFERNO: &str =
    "Mei inferno skill=theology tn=7 attack invocation targets=ring damage=ring+2*bonus";

fn forecast(screen: &str) -> Option<String> {
    Some(screen.split_once("┃ Keep ")?.1.split_once(" (up")?.0.into())
}

pub fn run() {
    resist();
    technique();
}

fn technique() {
    let campaign = Campaign::after::<L5r>([
        "pc Mei fire=6 theology=8 stance=fire at=9",
        "add bandit x3 at=1",
        "initiative",
    ]);
    let mut fray = campaign.open().1;
    fray.press(&format!("T{INFERNO}<enter>"))
        .expect("Inferno: Attack");
    let (mut odds, mut advice) = (Vec::new(), Vec::new());
    for _ in 0..ROLLS {
        fray.press("zinf b-").expect("inf b-");
        odds.push(time(&mut fray, "e", |screen| {
            screen.contains("3 targets") && screen.contains("to pass")
        }));
        fray.press("<enter>").expect("Roll 6 ring and 8 skill");
        advice.push(time(&mut fray, "<enter>", |screen| {
            screen.contains("keep or drop")
        }));
        fray.press("<ctrl-z>").expect("Undone");
    }
    report::latency("L5R technique's odds, 6 + 8 dice", odds, FRAME);
    report::latency("L5R technique's advice, 6 + 8 dice", advice, FRAME);
}

fn resist() {
    let campaign = Campaign::after::<L5r>(["pc Akio fire=6 fitness=8 weapon=katana stance=fire"]);
    let mut fray = campaign.open().1;
    let (mut odds, mut advice, mut changes) = (Vec::new(), Vec::new(), Vec::new());
    for severity in (10..30).cycle().take(ROLLS) {
        fray.press(&format!("xa {severity}"))
            .expect(&format!("crit a {severity}"))
            .expect("to pass");
        odds.push(time(&mut fray, "<enter>", |screen| {
            screen.contains("Roll 6 ring and 8 skill")
        }));
        advice.push(time(&mut fray, "<enter>", |screen| {
            screen.contains("keep or drop")
        }));
        let advised = forecast(&fray.screen().contents());
        changes.push(time(&mut fray, "1", |screen| forecast(screen) != advised));
        fray.press("<ctrl-z>").expect("Undone");
    }
    report::latency("L5R odds, 6 + 8 dice", odds, FRAME);
    report::latency("L5R advice, 6 + 8 dice", advice, FRAME);
    report::latency("L5R change of dice kept", changes, FRAME);
}
