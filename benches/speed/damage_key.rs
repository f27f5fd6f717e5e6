//! From the Enter that deals damage to the new HP on the terminal. Fray syncs before it draws, so that takes in the disk.

use crate::campaign::{Campaign, HP, blow};
use crate::report;
use crate::stopwatch::FRAME;

const BLOWS: u32 = 500;

pub fn run() {
    for creatures in [8, 50] {
        let campaign = Campaign::new(creatures, 0);
        let mut fray = campaign.open().1;
        let checked = |hp| {
            let taken = blow(&mut fray, hp);
            let saved = std::fs::read_to_string(campaign.path().join("game.ron")).unwrap();
            assert!(
                saved.contains(&format!(" hp: {hp},")),
                "the screen was ahead of the disk"
            );
            taken
        };
        let blows = (HP - BLOWS..HP).rev().map(checked).collect();
        report::latency(&format!("damage key, {creatures} creatures"), blows, FRAME);
    }
}
