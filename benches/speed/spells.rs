//! A key in the spell search, of which the first also reads the spells' index; and a Fireball that is cast on 20.

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::{fireball, search};

/// Each key changes how many are found.
const SEARCHES: [&str; 4] = ["fir", "hol", "mag", "wal"];

pub fn run() {
    // A foe's dice are Fray's to roll, so Enter goes through to the last ogre.
    let campaign = Campaign::after::<Dnd5e>([
        "add Witch 40 15 spell-dc=15 slots=4,3,3 spells=fireball,fly,hold-person,shield at=20",
        "add ogre x20 at=10",
        "initiative",
    ]);
    // So that the first key reads the library's spells too.
    campaign.fray(&["run", "game"], "spell Lance level=2 attack 3d8 cold");
    search::measure("spell search", &campaign, "z", SEARCHES);
    fireball::measure("cast Fireball, 20 creatures", &campaign, "zfireball ogre*");
}
