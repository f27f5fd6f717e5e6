//! What the screen shows of a Multiattack's options. `tests/cases/multiattacks.txt` has its rules.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Sandbox, Screen, Table, assert_has};

#[test]
fn its_options_are_shown_and_completed() {
    let options = "Spear x3, shield-bash for one";
    let mut screen =
        Screen::after::<Dnd5e>(&["pc Aria 40 15 at=5", "add gladiator at=20", "initiative"]);
    assert_has(&screen.text_at(140, 40), options);
    let typed = screen.press("tmulti a ").text_at(140, 40);
    assert!(
        typed
            .lines()
            .any(|line| line.starts_with(&format!("┃ Multiattack: {options}"))),
        "{typed}"
    );
    assert_has(&screen.press("sh<tab>").text(), "use multi a shield-bash");
}

#[test]
fn a_part_that_cannot_be_used_is_left_out_by_name() {
    let mut fight = Sandbox::<Dnd5e>::new(&["pc Aria 400 15 size=huge", "add behir"]);
    let log = fight.run("use multi Aria by=Behir");
    assert_has(&log, "Behir attacks Aria, Bite");
    assert_has(&log, "Left out of Multiattack: Constrict");
}

#[test]
fn a_spell_is_cast_at_the_level_that_only_the_multiattack_prints() {
    let block = "Bog Hag\nMedium fey, unaligned\nArmor Class 14\nHit Points 45\nSpeed 30 ft.\n\
        STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) 6 (-2) 10 (+0) 8 (-1)\nChallenge 3\nActions\n\
        Multiattack. The hag makes two Claw attacks. It can replace one attack with a use of Spellcasting \
        to cast Shatter (level 4 version).\n\
        Claw. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Slashing damage.\n\
        Spellcasting. The hag casts one of the following spells (spell save DC 12):\nAt Will: Shatter\n";
    let mut table = Table::<Dnd5e>::new(&["option dice=auto", "pc Aria 400 15"]);
    table.close();
    table.folder.write("hag.txt", block);
    let script = "import hag.txt\nadd bog-hag\nuse multi Aria by=Bog shatter\n";
    let log = table.folder.output(&["run", "game"], script);
    assert_has(&log, "casts Shatter at level 4");
    assert_eq!(log.matches("attacks Aria, Claw: d20").count(), 1, "{log}");
}
