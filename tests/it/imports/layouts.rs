//! Stat blocks as people write them.

use super::{attack, names, read, skipped};

const FIGURES: &str = "**Armor Class** 12\n**Hit Points** 9 (2d8)\n";

#[test]
fn the_name_is_found_above_lore_labels_and_plain_headings() {
    for top in [
        "Lore Toad\n",
        "# Toads\n## Lore Toad\n\nIt lives in libraries.\n\nIt eats bookworms.\n\n",
        "# Lore Toad\n## Habits\nIt reads.\n## Statistics\n",
        "# Lore Toad\n**Size:** Small\n**Alignment:** Unaligned\n",
        "Name: Lore Toad\n",
        "Lore Toad CR 1/4\nSmall beast, unaligned\n",
    ] {
        assert_eq!(
            names(&read(&format!("{top}{FIGURES}"))),
            ["Lore Toad"],
            "{top}"
        );
    }
    assert_eq!(
        names(&read(&format!("## Giant Toad\n## Large Toad\n{FIGURES}"))),
        ["Large Toad"]
    );
}

#[test]
fn a_sentence_is_never_taken_for_a_name() {
    assert_eq!(
        skipped(&read(&format!("It eats bookworms.\n{FIGURES}"))),
        ["creature 1: it has no name"]
    );
}

#[test]
fn figures_may_share_a_line() {
    for line in [
        "**AC** 13 | **HP** 18 | **Speed** 35 ft. | **CR** 1",
        "AC 13 · HP 18 · Speed 35 ft. · CR 1",
    ] {
        let import = read(&format!(
            "Toad\n{line}\nAttacks\nBite. +4 to hit, 1d4+2 piercing.\n"
        ));
        let toad = &import.creatures[0].sheet;
        assert_eq!(
            (toad.ac, toad.max_hp, toad.speed, toad.block.cr),
            (13, 18, 35, "1".parse().ok()),
            "{line}"
        );
        assert_eq!(attack(toad, "Bite"), "4: 1d4+2 piercing");
    }
}

#[test]
fn each_block_of_a_document_keeps_its_own_actions() {
    let block = |name, bonus| {
        format!(
            "## {name}\nIt hops.\n\n{FIGURES}### Actions\n**Bite.** +{bonus} to hit, 1d4 acid.\n"
        )
    };
    let import = read(&(block("Toad", 2) + &block("Frog", 7)));
    assert_eq!(names(&import), ["Toad", "Frog"]);
    let bites: Vec<_> = import
        .creatures
        .iter()
        .map(|each| attack(&each.sheet, "Bite"))
        .collect();
    assert_eq!(bites, ["2: 1d4 acid", "7: 1d4 acid"]);
}

#[test]
fn a_note_under_the_hp_is_not_part_of_them() {
    assert_eq!(
        read("Toad\nAC 12\nHP 9\nFlees when hurt\n").creatures[0]
            .sheet
            .max_hp,
        9
    );
}
