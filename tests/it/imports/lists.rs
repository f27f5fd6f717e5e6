//! Parties and monsters from a spreadsheet.

use fray::model::Side;
use fray::model::dnd5e::Ability;

use super::{assumed, attack, names, read, refusal, skipped};
use crate::support::{Folder, assert_has};

const PARTY: &str = "name,hp,ac,initiative bonus\nZoë,44,15,3\nBorin,43,18,-1\n";

#[test]
fn a_party_is_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let report = |bytes: Vec<u8>| {
        folder.write("party", bytes);
        folder.output(&["import", "party"], "");
        let library = folder.read("library/5e.ron");
        std::fs::remove_dir_all(folder.file("library")).unwrap();
        library
    };
    let plain = report(PARTY.into());
    assert_has(&plain, "Zoë");
    assert_has(&plain, "hp:43,max_hp:43,ac:18,speed:30,init:-1");
    let marked = format!("\u{feff}{PARTY}");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    assert_eq!(
        [
            report(utf16(u16::to_le_bytes)),
            report(utf16(u16::to_be_bytes))
        ],
        [plain.as_str(); 2]
    );
    for text in [
        marked.clone(),
        PARTY.replace(',', ";"),
        PARTY.replace(',', "\t"),
        PARTY.replace('\n', "\r\n"),
        format!("The Tuesday party,,,\n\n{PARTY}"),
        PARTY.replace('\n', "\n,,,\n\n"),
        PARTY.replace("name,hp,ac,initiative bonus", "Character Name,Max HP,Armour Class,Init. Mod"),
        "AC,Init Bonus,Name,HP\n15,+3,\"Zoë\",44\n18,−1,Borin,43".into(),
        "Name,Zoë,Borin\nHP,44,43\nAC,15,18\nInit bonus,3,-1\n".into(),
        "| Name | HP | AC | Init mod |\n|--|--|--|--|\n| **Zoë** | 44 | 15 | 3 |\n| Borin | 43 | 18 | -1 |\n".into(),
    ] {
        assert_eq!(report(text.clone().into()), plain, "{text}");
    }
}

#[test]
fn a_column_that_could_mean_two_things_is_reported() {
    let rolls = read("name,hp,initiative,dex\nAria,9,17,16\nBo,9,4,8\n");
    assert_eq!(
        (
            rolls.creatures[1].sheet.init,
            rolls.creatures[1].sheet.scores.modifier(Ability::Dex)
        ),
        (None, -1)
    );
    assert!(assumed(&rolls).contains(&"its initiative is a past roll, and is left out"));
    assert!(assumed(&rolls).contains(&"a score in the column for DEX"));

    let bonuses = read("name,hp,initiative,dex\nAria,9,5,3\nBo,9,4,-1\n");
    assert_eq!(
        (
            bonuses.creatures[0].sheet.init,
            bonuses.creatures[0].sheet.scores.modifier(Ability::Dex)
        ),
        (Some(5), 3)
    );
    assert!(assumed(&bonuses).contains(&"its initiative is a modifier, and not a roll"));
}

#[test]
fn sides_and_attacks_come_from_their_columns() {
    let import =
        read("name,hp,is_player,to hit,damage\nAria,9,True,+5,12\nRat,4,False,+2,1d4 piercing\n");
    let [aria, rat] = &import.creatures[..] else {
        panic!("{import:?}")
    };
    assert_eq!(
        (aria.side, rat.side, aria.sheet.block.features.len()),
        (Side::Pc, Side::Foe, 0)
    );
    assert_eq!(attack(&rat.sheet, "Attack"), "2: 1d4 piercing");
}

#[test]
fn a_row_that_cannot_be_trusted_is_skipped() {
    let import = read(
        "name,hp,ac\nAria,44,15\nBo,lots,12\nCy,,12\nDee,9,high\nEd, the Bold,9,12\nTotal,53,\n",
    );
    assert_eq!(names(&import), ["Aria"]);
    assert_eq!(
        skipped(&import),
        [
            "Bo: its HP are not a number",
            "Cy: its HP are not given",
            "Dee: its AC is \"high\", and not a number from 0 to 99",
            "Ed: line 6 has more cells than the header; put quotes round one with a comma in it",
            "Total: line 7 sums up the others",
        ]
    );
}

#[test]
fn a_list_that_cannot_be_read_says_why() {
    for (text, why) in [
        ("Aria, 3\nBo, 1\n", "no header"),
        ("hp,ac\n9,12\n", "no column of names"),
        ("name,hp,ac\n", "no creature under it"),
        (
            "name,hp,note\nAria,9,\"owes\nBo,9,\n",
            "line 2: a quote is never closed",
        ),
    ] {
        assert_has(&refusal(text), why);
    }
}

#[test]
fn cells_are_read_as_people_and_spreadsheets_write_them() {
    let import = read(
        "Name,Class & Level,HP Max / Current,Speed,CR\nAria,Fighter 3 / Rogue 2,44/30,\"7,5m, fly 18 m\",4-Jan\n",
    );
    let sheet = &import.creatures[0].sheet;
    assert_eq!(
        (sheet.level, sheet.hp, sheet.max_hp, sheet.speed),
        (Some(5), 30, 44, 25)
    );
    assert_eq!(
        (&*sheet.block.speeds, sheet.block.cr),
        ("fly 60", "1/4".parse().ok())
    );
}
