//! Each format's own way of listing a monster's spells.

use fray::model::dnd5e::{Cost, Limit, PactSlots, Spellcasting};

use super::read;
use crate::support::{Folder, assert_has};

fn casting(text: &str) -> Spellcasting {
    read(text).creatures[0].sheet.block.spellcasting.clone()
}

fn list(casting: &Spellcasting) -> Vec<(&str, Cost)> {
    let spells = casting.spells.iter();
    spells.map(|it| (&*it.spell, it.cost.clone())).collect()
}

#[test]
fn etools_has_pact_slots_and_lists_that_it_hides() {
    let casting = casting(
        r#"{"monster": [{"name": "Bog Seer", "size": ["M"], "ac": [12], "hp": {"average": 30}, "cha": 16,
        "spellcasting": [
          {"name": "Spellcasting", "headerEntries": ["Its spellcasting ability is Charisma (spell save {@dc 13})."],
           "spells": {"3": {"lower": 1, "slots": 2, "spells": ["{@spell hex}", "{@spell fear}"]}}},
          {"name": "Hop (2/Day)", "displayAs": "bonus", "headerEntries": ["The seer casts {@spell Misty Step|XPHB}."],
           "daily": {"2": ["{@spell Misty Step|XPHB}"]}, "hidden": ["daily"]}]}]}"#,
    );
    assert_eq!(casting.pact, Some(PactSlots { count: 2, level: 3 }));
    let hop = ("Misty Step", Cost::Through("Hop".into()));
    assert_eq!(
        list(&casting),
        [("Hex", Cost::Slot), ("Fear", Cost::Slot), hop]
    );
}

#[test]
fn fight_club_keeps_slots_and_spells_apart_from_the_text() {
    let casting = casting(
        "<compendium><monster><name>Bog Seer</name><ac>12</ac><hp>30</hp><trait><name>Spellcasting</name>\
         <text>It is a 3rd-level spellcaster (spell save DC 13). It has these prepared:</text></trait>\
         <slots>4,2,0,</slots><spells>Light,Melf's Acid Arrow</spells></monster></compendium>",
    );
    assert_eq!((&casting.slots[..], casting.level), (&[4, 2][..], Some(3)));
    assert_eq!(
        list(&casting),
        [("Light", Cost::AtWill), ("Acid Arrow", Cost::Slot)]
    );
}

#[test]
fn bits_gives_a_2024_list_as_data() {
    let casting = casting(
        r#"{"name": "Bog Seer", "armor_class": 12, "hit_points": 30, "strength": 10, "actions": [
          {"name": "Spellcasting", "desc": "It casts one of the following spells (spell save DC 13):",
           "spellcasting": {"spells": [{"name": "Web", "level": 3, "usage": {"type": "per day", "times": 2}}]}}]}"#,
    );
    assert_eq!(list(&casting), [("Web", Cost::Uses(Limit::PerDay(2)))]);
    assert_eq!(casting.spells[0].level, Some(3));
}

#[test]
fn fantasy_statblocks_runs_two_lists_together() {
    let casting = casting(
        "```statblock\nname: Bog Seer\nac: 12\nhp: 30\nspells:\n\
         \x20 - Its innate spellcasting ability is Charisma (spell save DC 11).\n\
         \x20 - 1/day: darkness\n\
         \x20 - Its spellcasting ability is Wisdom (spell save DC 14).\n\
         \x20 - 1st level (2 slots): bane, bless\n```\n",
    );
    assert_eq!((casting.dc, casting.spells[0].dc), (Some(14), Some(11)));
}

#[test]
fn a_spell_that_fray_lacks_still_spends_its_slot() {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    let block = "> ## Bog Seer\n> *Medium fey, neutral*\n> - **Armor Class** 12\n> - **Hit Points** 30\n>\n\
        > ***Spellcasting.*** Its spellcasting ability is Wisdom (spell save DC 14).\n>\n\
        > 1st level (2 slots): *bane*\n>\n> 2nd level (1 slot): *mire bolt*\n";
    folder.write("seer.md", block);
    assert_has(
        &folder.output(&["import", "seer.md"], ""),
        "no effect for Mire Bolt",
    );
    let lines = "pc Aria 20 10\nadd bog seer\ncast mire-bolt Aria by=bog\nstatus bog\n";
    let log = folder.output(&["run", "game"], lines);
    assert_has(&log, "Slots 1st 2/2 · 2nd 0/1");
    assert_has(&log, "Bog Seer casts Mire Bolt on Aria (slot 2, 0 left)");
}
