//! A paste never acts as hotkeys, even where the terminal sends it as plain keys, as on Windows.

use fray::model::dnd5e::Dnd5e;
use fray::tui::{Bursts, Key};
use serde_json::json;

use crate::support::{Screen, assert_has};

const UNMARKED: [Bursts; 2] = [Bursts::Pastes, Bursts::Either];

/// As hotkeys, its first lines would open the picker, make a campaign and edit a creature.
const BLOCK: &str = "Moonlit Eel\nMedium beast, unaligned\nArmor Class 13\nHit Points 27 (5d8 + 5)\nSpeed 30 ft.\n\
    STR DEX CON INT WIS CHA\n14 (+2) 16 (+3) 12 (+1) 2 (-4) 10 (+0) 4 (-3)\nChallenge 1 (200 XP)\nActions\n\
    Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.\n";

fn burst(screen: &mut Screen, text: &str, bursts: Bursts) {
    let keys: Vec<_> = text
        .chars()
        .map(|letter| {
            if letter == '\n' {
                Key::Enter
            } else {
                Key::Char(letter)
            }
        })
        .collect();
    screen.text();
    screen.app.press_all(&keys, bursts);
    screen.app.work(&mut |_| {});
}

fn table() -> Screen {
    Screen::after::<Dnd5e>(&["pc Aria 40 15"])
}

#[test]
fn a_stat_block_that_arrives_as_keys_is_read_as_a_marked_paste_is() {
    let mut marked = table();
    marked.paste(BLOCK).app.work(&mut |_| {});
    assert_has(&marked.text(), "Moonlit Eel");
    for bursts in UNMARKED {
        let mut screen = table();
        burst(&mut screen, BLOCK, bursts);
        assert_eq!(screen.text(), marked.text(), "{bursts:?}");
        assert_eq!(screen.folder.state("game"), marked.folder.state("game"));
    }
}

#[test]
fn prose_that_arrives_as_keys_changes_nothing() {
    let texts = [
        "cultist\nMedium humanoid\n",
        "paladin 5\nwizard 3\n",
        "\n\nquiet roads and long days\n",
        "once upon a time\nnew roads\n",
        "e\nquite a name\n",
        "Under the hill\nq\n",
        "dear diary,\nnext time\n",
    ];
    for (bursts, text) in UNMARKED
        .into_iter()
        .flat_map(|bursts| texts.map(|text| (bursts, text)))
    {
        let mut screen = table();
        let (state, campaigns) = (
            screen.folder.state("game"),
            screen.folder.output(&["campaign", "list"], ""),
        );
        burst(&mut screen, text, bursts);
        assert!(screen.app.is_running(), "{bursts:?}: {text}");
        assert_eq!(screen.folder.state("game"), state, "{bursts:?}: {text}");
        assert_eq!(
            screen
                .folder
                .output(&["campaign", "list"], "")
                .lines()
                .count(),
            campaigns.lines().count()
        );
    }
}

#[test]
fn a_paste_into_the_picker_opens_and_makes_nothing() {
    for bursts in UNMARKED {
        let mut screen = Screen::new();
        burst(&mut screen, BLOCK, bursts);
        assert_has(&screen.text(), "Campaigns");
        assert_eq!(
            std::fs::read_dir(screen.folder.path()).unwrap().count(),
            0,
            "{bursts:?}"
        );
    }
}

#[test]
fn typing_that_a_slow_connection_bunches_up_is_still_typing() {
    for bursts in [Bursts::Typing, Bursts::Either] {
        let mut screen = table();
        burst(&mut screen, "da 20\n4\n53\n", bursts);
        assert_eq!(
            screen.folder.state("game")["creatures"][0]["ac"],
            json!(13),
            "{bursts:?}"
        );
    }
}

#[test]
fn a_quick_answer_is_no_paste_anywhere() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15", "resolve Aria"]);
    burst(&mut screen, "53\n", Bursts::Pastes);
    assert_has(&screen.text(), "Masochistic");
}

#[test]
fn bunched_typing_may_start_with_enter_or_go_through_the_search() {
    for (typed, bunched, hp) in [
        ("d5", "\nd3\n", 32),
        ("", "daria 5\nd3\n", 32),
        ("", "/aria\nd5\n", 35),
        ("/", "aria\nd5\n", 35),
    ] {
        let mut screen = table();
        screen.press(typed);
        burst(&mut screen, bunched, Bursts::Either);
        assert_eq!(
            screen.folder.state("game")["creatures"][0]["hp"],
            hp,
            "{bunched}"
        );
    }
}
