//! The class and weapon tables, and how a character is shown.

use fray::content::dnd5e::classes::ClassBook;
use fray::content::dnd5e::weapons::Armory;
use fray::model::dnd5e::{Class, Dnd5e, Edition};
use fray::words::Word;

use crate::support::{Folder, Table, assert_has, assert_lacks};

fn output(lines: &str) -> String {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.output(&["run", "game"], lines)
}

#[test]
fn every_class_is_saved_and_shown_in_80_columns_at_every_stage() {
    for edition in Edition::ALL {
        let mut lines = format!("option edition={}\n", edition.word());
        for class in Class::ALL.iter().map(|class| class.word()) {
            lines += &format!("pc {class} 50 15 class={class} wis=16 cha=16 weapon=mace\n");
            for level in [1, 3, 7, 13, 20] {
                lines += &format!("set {class} level={level}\nstatus {class}\n");
            }
        }
        let folder = Folder::new();
        folder.output(&["new", "game"], "");
        let shown = folder.output(&["run", "game"], &lines);
        // The screen breaks a row of pools or slots between them.
        let rows = shown.lines().filter(|row| !row.contains(" · "));
        let too_long: Vec<_> = rows.filter(|row| row.chars().count() > 80).collect();
        assert!(too_long.is_empty(), "{too_long:#?}");
        assert_lacks(&shown, "rank");
        assert_has(&folder.output(&["show", "game"], ""), "wizard");
    }
}

#[test]
fn every_weapon_mastery_and_class_feature_can_be_given_at_once() {
    for &edition in Edition::ALL {
        let armory = Armory::of(edition).unwrap();
        for weapon in &armory.weapons {
            assert!(weapon.mastery.iter().all(|it| armory.mastery(it).is_some()));
        }
        let weapons: Vec<_> = armory
            .every_weapon()
            .map(|it| it.id().to_string())
            .collect();
        let features = ClassBook::of(edition).unwrap().feature_ids();
        let features: Vec<_> = features.iter().map(ToString::to_string).collect();
        let table = Table::<Dnd5e>::new(&[
            &format!("option edition={}", edition.word()),
            &format!("pc Aria 50 15 weapon={0} mastery={0}", weapons.join(",")),
            &format!("set Aria features={}", features.join(",")),
        ]);
        let actions = table.creature("Aria")["actions"].as_array().unwrap().len();
        assert!(actions > weapons.len());
    }
}

#[test]
fn the_turn_line_says_what_is_left() {
    let shown = output("pc Dara 50 15 at=9 class=fighter level=5 weapon=longsword\ninitiative\n");
    assert_has(
        &shown,
        "Extra Attack: Longsword x2 (`use`), Second Wind 3, Action Surge 1",
    );
    assert_lacks(&shown, "Hit Dice");
}

#[test]
fn a_long_rest_names_the_conditions_that_are_still_on() {
    let shown = output("pc Aria 50 15\ncondition Aria poisoned\ncondition Aria bless\nrest long\n");
    assert_has(&shown, "Aria still has Poisoned\n");
}
