//! Files that are broken, or that ask for more than an import should do. `limits.rs` has those that are too large.

use serde_json::json;

use super::formats::FILES;
use super::{names, read, refusal, skipped};
use crate::support::{Folder, assert_has, assert_lacks};

#[test]
fn one_bad_creature_is_skipped_by_name_in_every_family() {
    for text in [
        "Rat\nAC 10\nHP 4\n\nWisp\nAC 12\nHP half its maker's\n\nBat\nAC 12\nHP 2\n",
        r#"[{"name": "Rat", "hit_points": 4}, {"name": "Wisp", "hit_points": "?"}, {"name": "Bat", "hit_points": 2}]"#,
        "<compendium><monster><name>Rat</name><hp>4</hp></monster><monster><name>Wisp</name><hp>?</hp></monster>\
         <monster><name>Bat</name><hp>2</hp></monster></compendium>",
        "- name: Rat\n  hp: 4\n- name: Wisp\n  hp: some\n- name: Bat\n  hp: 2\n",
        "name,hp\nRat,4\nWisp,#REF!\nBat,2\n",
    ] {
        let import = read(text);
        assert_eq!(names(&import), ["Rat", "Bat"], "{text}");
        assert_eq!(
            skipped(&import),
            ["Wisp: its HP are not a number"],
            "{text}"
        );
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (text, why) in [
        (
            "[{\"name\": \"Rat\",\n\"hit_points\": 4,}]",
            "line 2: the JSON is broken",
        ),
        (
            "// Mine\n[{\"name\": \"Rat\", \"hit_points\": 4}]",
            "line 1: the JSON is broken",
        ),
        (
            "<compendium>\n<monster><name>Rat</hp>",
            "line 2: the XML is broken",
        ),
        (
            "```statblock\nname: Rat\nhp: [4\n```",
            "the YAML cannot be read",
        ),
        ("{\"title\": \"Shopping\"}", "this JSON has no creature"),
        ("Dear diary.", "no creature was found"),
        (" \n", "it is empty"),
    ] {
        assert_has(&refusal(text), why);
    }
}

#[test]
fn nesting_has_one_limit() {
    let nest = "[".repeat(65) + &"]".repeat(65);
    let xml = format!("<compendium>{}", "<monster>".repeat(65));
    for text in [
        format!("{{\"monster\": {nest}}}"),
        format!("```statblock\nname: {nest}\n```"),
        xml,
    ] {
        assert_has(&refusal(&text), "nested more than 64 deep");
    }
}

#[test]
fn a_file_that_is_cut_short_gives_its_true_hp_or_none() {
    for (_, text) in FILES {
        for (end, _) in text.match_indices('\n') {
            if let Ok((_, fray::import::Imported::Dnd5e(import))) =
                fray::import::read(&text[..end], &mut |_| {})
            {
                assert!(
                    import
                        .creatures
                        .iter()
                        .all(|creature| creature.sheet.max_hp == 45),
                    "{}",
                    &text[..end]
                );
            }
        }
    }
}

#[test]
fn no_other_file_is_read_because_the_content_says_so() {
    let folder = Folder::new();
    folder.write("other.txt", "Hidden Name");
    let monster = "<compendium><monster><name>&other;</name><hp>4</hp></monster></compendium>";
    folder.write(
        "entity.xml",
        format!("<!DOCTYPE compendium [<!ENTITY other SYSTEM \"other.txt\">]>{monster}"),
    );
    folder.write(
        "include.md",
        "```statblock\nname: !include other.txt\nhp: 4\n```",
    );
    assert_has(
        &folder.fray(&["import", "entity.xml"], "").err,
        "declares entities",
    );
    let included = folder.fray(&["import", "include.md"], "");
    assert_lacks(&(included.out + &included.err), "Hidden Name");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    let creatures = json!([
        {"name": "Rat\u{1b}]0;title\u{7}\u{9b}", "hit_points": 4, "actions": [{"name": "Ni\u{1b}[2Jp", "desc": "\u{8}"}]},
        {"name": "Wisp\u{1b}[2J", "hit_points": 4, "armor_class": "\u{1b}[H"},
    ]);
    folder.write("foes.json", creatures.to_string());
    folder.output(&["new", "game"], "");
    let shown = folder.output(&["import", "foes.json"], "")
        + &folder.output(&["run", "game"], "library show rat\n");
    assert_has(&shown, "Skipped Wisp");
    assert!(
        !shown.contains(|letter: char| letter.is_control() && letter != '\n'),
        "{shown:?}"
    );
}

#[test]
fn an_import_with_nothing_readable_fails_and_says_why() {
    let folder = Folder::new();
    folder.write("party.csv", "Party Member Name,Dex Score\nAria,16\n");
    let failed = folder.fray(&["import", "party.csv"], "");
    assert_eq!(failed.code, Some(1));
    assert_has(&failed.err, "Aria: its HP are not given");
    assert!(!folder.file("library").exists());
}
