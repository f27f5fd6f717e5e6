//! What the creatures of a forecast choose to do.

use fray::forecast::{Report, Request};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use super::{CASTERS, SKIRMISH, STANDARD, fight, logs, report, request, spread, try_forecast};
use crate::support::{assert_has, assert_lacks};

fn unplayed(report: &Report) -> String {
    let each = report.unplayed.iter();
    each.map(|(owner, ability)| format!("{owner}: {ability}\n"))
        .collect()
}

#[test]
fn casters_cast_heal_and_react() {
    let casters = fight::<Dnd5e>(CASTERS);
    let logs = logs(&casters, 12).concat();
    for deed in [
        "Dain casts Fireball",
        "Cora casts Healing Word",
        "casts Counterspell",
        "casts Shield",
        "Sneak Attack",
        "Action Surge",
    ] {
        assert_has(&logs, deed);
    }
}

#[test]
fn what_no_fight_uses_is_listed() {
    let unplayed = unplayed(&report(&fight::<Dnd5e>(CASTERS), 20));
    assert_has(&unplayed, "Mage: Invisibility\n");
    assert_lacks(&unplayed, "Fireball");
    assert_lacks(&unplayed, "Sneak Attack");
}

#[test]
fn an_area_covers_half_of_the_other_side() {
    let mut party =
        fight::<Dnd5e>("pc Dain 90 12 class=wizard level=5 int=16 spells=fireball at=20");
    party.run("add ogre x5 at=1");
    let log = logs(&party, 1).concat();
    let first_turn = log.split("Ogre 1's turn").next().unwrap();
    assert_eq!(first_turn.matches("DEX save").count(), 3, "{first_turn}");
}

#[test]
fn a_slot_is_spent_even_on_a_trifle_if_there_is_nothing_else() {
    let duel = fight::<Dnd5e>(
        "pc Dain 90 12 class=wizard level=1 spells=magic-missile at=20
        add rat at=1",
    );
    let report = report(&duel, 10);
    assert_eq!((spread(&report).wins, spread(&report).lengths[0]), (10, 10));
}

#[test]
fn a_dragon_breathes_and_takes_legendary_actions() {
    let mut lair = fight::<Dnd5e>(&CASTERS.replace(" 44 ", " 440 ").replace(" 38 ", " 380 "));
    lair.run("remove foes");
    lair.run("add \"adult red dragon\"");
    let logs = logs(&lair, 2).concat();
    assert_has(&logs, "Fire Breath");
    assert_has(&logs, "Pounce");
}

#[test]
fn a_shugenja_invokes() {
    assert_has(&logs(&fight::<L5r>(SKIRMISH), 3).concat(), "Ember Fan");
}

#[test]
fn wounds_count_and_a_fight_goes_on_from_where_it_stands() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    let fresh = report(&fight, 200);
    for line in ["initiative", "next", "next", "set pcs hp=3"] {
        fight.run(line);
    }
    let worn = report(&fight, 200);
    assert!(spread(&worn).anyone.down > 5 * spread(&fresh).anyone.down);
    assert_lacks(&logs(&fight, 1).concat(), "The fight begins");
}

#[test]
fn an_encounter_takes_the_place_of_the_present_foes() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    fight.run("add tarrasque");
    fight.run("initiative");
    fight.run("add rat into=Cellar");
    let request = Request {
        encounter: Some("Cellar".into()),
        ..request(50)
    };
    let report = try_forecast(&fight, &request).unwrap();
    assert_eq!((spread(&report).wins, spread(&report).anyone.down), (50, 0));
}

#[test]
fn the_campaigns_options_hold() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    assert!(report(&fight, 1).by_targeting(true).is_empty());
    let without = report(&fight, 100);
    fight.run("option resolve=all");
    let with = report(&fight, 100);
    assert_eq!(with.by_targeting(true), without.by_targeting(false));
    assert_ne!(with.by_targeting(false), without.by_targeting(false));
}
