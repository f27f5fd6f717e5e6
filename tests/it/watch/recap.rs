use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::recap::Reader;

use super::{FIGHT, recap};
use crate::support::{Table, assert_has, assert_lacks};

fn two_fights() -> Table<Dnd5e> {
    let mut table = Table::new(&FIGHT);
    let first = "title The traitor's ambush;set Ogre resist=fire resolve=no;add Spy 9 9 hidden=yes at=1;counter Bram slots 2/3\
                 ;damage Ogre 14 fire;next;damage Aria 20;4;53;next;damage Ogre 99;undo;next;damage Bram 6;next\
                 ;damage Ogre 53;end";
    table.run(&first.split(';').collect::<Vec<_>>());
    table.run(&[
        "add Wolf 11 13 x2 at=9",
        "initiative Aria 8",
        "initiative Bram 7",
        "initiative",
        "damage Bram 2",
    ]);
    table
}

#[test]
fn the_players_get_the_story_and_the_gm_everything() {
    let mut table = two_fights();
    insta::assert_snapshot!(recap(&mut table, Reader::Players));
    let full = table
        .folder
        .output(&["log", "game", "--markdown", "--gm"], "");
    for secret in [
        "Fight 1: The traitor's ambush",
        "| Aria | 60 | 20 |",
        "| Spy | 6 | 0 |",
        "slots 2/3",
        "60 → 53",
    ] {
        assert_has(&full, secret);
    }
    assert_lacks(&full, "99");
}

#[test]
fn one_fight_can_be_told() {
    let table = two_fights();
    let told = |fight| {
        table
            .folder
            .output(&["log", "game", "--markdown", "--fight", fight], "")
    };
    let headings = |text: String| {
        text.lines()
            .filter(|line| line.starts_with("## "))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(headings(told("1")), "## Fight 1");
    assert_eq!(
        headings(told("last")),
        "## Fight 2 ## What the party still carries"
    );
    assert_lacks(
        &table.folder.output(&["log", "game", "--fight", "2"], ""),
        "Ogre",
    );
    assert_has(
        &table.folder.fray(&["log", "game", "--fight", "3"], "").err,
        "the log holds 2 fights",
    );
}

#[test]
fn critical_strikes_and_scars_are_told_and_carried() {
    let mut table = Table::<L5r>::new(&["pc Akio stance=water", "crit Akio 7", "0", "1"]);
    let told = recap(&mut table, Reader::Players);
    for part in [
        "Critical strike, severity 7: **Permanent Injury**",
        "**Akio** is scarred: ",
        "Bleeding",
        "Scar: ",
    ] {
        assert_has(&told, part);
    }
}

#[test]
fn what_follows_a_fight_is_no_fight() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=auto",
        "pc Aria 40 15",
        "add ogre",
        "add Guard 9 9 x2 side=ally",
    ]);
    table.run(&[
        "initiative",
        "damage ogre 12 by=Aria",
        "hide ogre",
        "damage guard2 99",
        "end",
        "damage Aria 6",
    ]);
    let told = recap(&mut table, Reader::Players);
    for part in [
        "1 round, with Guard ×2.",
        "**Guard 2** goes down.",
        "| Aria | 12 |",
        "## Between fights",
    ] {
        assert_has(&told, part);
    }
    ["Ogre", "Fight 2"]
        .into_iter()
        .for_each(|part| assert_lacks(&told, part));
    table.run(&["reveal ogre", "initiative", "damage ogre 99", "end"]);
    assert_has(
        &table.folder.output(&["log", "game", "--fight", "last"], ""),
        "Ogre dies",
    );
}

#[test]
fn duels_and_a_minions_critical_strike_are_told() {
    let mut table = Table::<L5r>::new(&[
        "option dice=auto",
        "pc Akio",
        "add Thug minion=yes",
        "crit Thug 3 by=Akio",
    ]);
    table.run(&["duel Akio,Thug"]);
    let told = recap(&mut table, Reader::Players);
    for part in [
        "**Thug** takes a critical strike.",
        "| Akio | 3 |",
        "**Akio** steps up to a duel.",
    ] {
        assert_has(&told, part);
    }
}

#[test]
fn a_name_cannot_become_markup() {
    let mut table = Table::<Dnd5e>::new(&[
        "pc \"<img>|*x*[a](b)\" 40 15",
        "damage a 3",
        "condition a \"`y`\"",
    ]);
    for reader in [Reader::Players, Reader::Gm] {
        let told = recap(&mut table, reader);
        assert_has(&told, r"| &lt;img&gt;\|\*x\*\[a\](b) | 0 | 3 |");
        assert_has(&told, r"\`y\`");
        assert_lacks(&told, "<");
    }
}
