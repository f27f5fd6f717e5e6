//! A bonus that is both in a character's file and in the rules counts once.

use serde_json::{Value, json};

use super::characters::{odile, pell, push, saves, sheet};
use super::{assumed, attack, read};
use crate::support::assert_has;

/// A paladin 6 with CHA 18. The rules add her aura to any save that is not on her sheet.
fn paladin(change: impl FnOnce(&mut Value)) -> String {
    pell(|it| {
        it["items"][1]["system"]["identifier"] = json!("paladin");
        it["items"][1]["system"]["levels"] = json!(6);
        it["items"][1]["system"]["advancement"][0]["value"] =
            json!({"1": "max", "2": 6, "3": 6, "4": 6, "5": 6, "6": 6});
        it["system"]["abilities"]["cha"]["value"] = json!(18);
        change(it);
    })
}

fn with_save_bonus(formula: &str) -> String {
    paladin(|it| it["system"]["bonuses"]["abilities"]["save"] = json!(formula))
}

#[test]
fn an_aura_that_was_entered_as_a_bonus_counts_once() {
    // STR 10, a Proficiency Bonus of 4, a cloak and the aura.
    for formula in ["", "+4", "@abilities.cha.mod", "max(1, @abilities.cha.mod)"] {
        assert_eq!(saves(&sheet(&with_save_bonus(formula)))[0], 9, "{formula}");
    }
    assert_eq!(
        saves(&sheet(&with_save_bonus("1 + @abilities.cha.mod")))[0],
        10
    );
    assert!(assumed(&read(&with_save_bonus("@abilities.cha.mod"))).is_empty());
}

#[test]
fn a_plain_number_that_may_be_the_aura_is_reported() {
    assert_has(
        assumed(&read(&with_save_bonus("+4")))[0],
        "is its Aura of Protection",
    );
    let other = with_save_bonus("+5");
    assert_eq!(saves(&sheet(&other))[0], 14);
    assert_has(
        assumed(&read(&other))[0],
        "has none of its Aura of Protection",
    );
}

#[test]
fn an_aura_that_is_an_effect_of_another_name_counts_once() {
    let change =
        json!({"key": "system.bonuses.abilities.save", "mode": 2, "value": "+@abilities.cha.mod"});
    let file = paladin(|it| it["effects"] = json!([{"name": "Schutzaura", "changes": [change]}]));
    assert_eq!(saves(&sheet(&file))[0], 9);
}

#[test]
fn a_save_that_is_overridden_on_beyond_has_its_aura_already() {
    let overridden = json!([{"typeId": 38, "value": 12, "valueId": "1"}]);
    let file = odile(|it| it["characterValues"] = overridden);
    assert_eq!(saves(&sheet(&file))[0], 12);
}

#[test]
fn a_fighting_style_that_was_entered_as_a_bonus_is_left_to_the_rules() {
    let file = pell(|it| {
        push(&mut it["items"], json!({"name": "Dueling", "type": "feat"}));
        it["system"]["bonuses"]["mwak"]["damage"] = json!("+2");
    });
    assert_eq!(attack(&sheet(&file), "Quarterstaff"), "3: 1d6 bludgeoning");
    assert_has(assumed(&read(&file))[0], "is its Dueling");
}
