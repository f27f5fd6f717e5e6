//! The L5R foe profiles. They are written by hand, and repeat what other files hold.

use fray::content::l5r::Content;
use fray::model::l5r::L5r;
use fray::model::{Game, Profile};

use crate::support::{Sandbox, assert_has};

fn profiles(content: &Content) -> Vec<Profile<L5r>> {
    let foes = content.foes().unwrap();
    assert!(foes.headings().len() >= 15);
    foes.headings()
        .iter()
        .map(|heading| foes.profile(heading).unwrap())
        .collect()
}

#[test]
fn each_is_found_by_what_its_sheet_says() {
    for Profile {
        name, about, sheet, ..
    } in profiles(&Content::load(&Default::default()).unwrap())
    {
        assert_eq!(*about, *L5r::about(&sheet), "{name}");
    }
}

#[test]
fn stock_equipment_has_its_stock_figures() {
    let content = Content::load(&Default::default()).unwrap();
    let mut own = Vec::new();
    for Profile { name, sheet, .. } in profiles(&content) {
        for weapon in sheet.weapons {
            match content
                .equipment
                .weapons
                .iter()
                .find(|stock| stock.id() == weapon.id())
            {
                Some(stock) => assert_eq!(weapon, *stock, "{name}"),
                None => own.push(weapon.name.to_string()),
            }
        }
        let Some(armor) = sheet.armor else { continue };
        match content
            .equipment
            .armor
            .iter()
            .find(|stock| stock.id() == armor.id())
        {
            Some(stock) => assert_eq!(armor, *stock, "{name}"),
            None => own.push(armor.name.to_string()),
        }
    }
    // Listed, so that a misspelt stock item cannot pass for one of a foe's own.
    let natural = "Maul, Jaws, Thick fur, Claws, Warty hide, Grasp, Dead flesh, Rending limb, Coils, Crust of shells, Bone shard, Fangs, Fur";
    assert_eq!(own.join(", "), natural);
}

#[test]
fn each_can_be_added_and_strike_with_every_weapon() {
    let empty = Sandbox::<L5r>::new(&["add Dummy minion=yes endurance=999"]);
    for Profile { name, sheet, .. } in profiles(empty.context().content) {
        let mut fight = empty.fork();
        fight.run(&format!("add \"{name}\""));
        for weapon in sheet.weapons {
            let log = fight
                .fork()
                .run(&format!("strike Dummy by=\"{name}\" with={}", weapon.id()));
            assert_has(&log, &format!("{name} strikes Dummy, {}", weapon.name));
        }
    }
}

#[test]
fn every_built_in_technique_is_on_a_foe_as_its_line_has_it() {
    let content = Content::load(&Default::default()).unwrap();
    let profiles = profiles(&content);
    let mut held: Vec<String> = profiles
        .iter()
        .flat_map(|foe| &foe.sheet.techniques)
        .map(ToString::to_string)
        .collect();
    let mut built_in: Vec<String> = content
        .techniques()
        .unwrap()
        .iter()
        .map(ToString::to_string)
        .collect();
    held.sort();
    built_in.sort();
    assert_eq!(held, built_in);
}
