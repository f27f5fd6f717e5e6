//! How many keys the commonest steps take, typed into the real program.

use serde_json::{Value, json};

use crate::support::pty::Pty;
use crate::support::{Folder, assert_has, keys};

/// A campaign on the screen. Its dice are seeded, but no check rests on what they show.
struct Typist {
    fray: Pty,
    folder: Folder,
}

impl Typist {
    fn new(system: &str, script: &str) -> Self {
        let folder = Folder::new();
        folder.output(&["new", "game", "--system", system], "");
        folder.output(&["run", "game"], script);
        let mut fray = Pty::start(folder.path(), &["game", "--seed", "1"], &[]);
        fray.expect("? help");
        Self { fray, folder }
    }

    /// Types the keys, and waits for a saved state that has the outcome and no open question.
    #[track_caller]
    fn press(&mut self, keys: &str, outcome: impl Fn(&Value) -> bool) {
        self.fray.press(keys).expect_that(keys, |_| {
            let state = self.folder.state("game");
            outcome(&state) && state["ask"].is_null()
        });
    }

    #[track_caller]
    fn step(&mut self, keys: &str, count: usize, outcome: impl Fn(&Value) -> bool) {
        assert_eq!(key_count(keys), count, "{keys}");
        self.press(keys, outcome);
    }

    fn log(&self) -> String {
        self.folder.output(&["log", "game"], "")
    }
}

fn key_count(script: &str) -> usize {
    keys::parse(script).len()
}

/// One field of each creature with these tags, as a list. A tag that nobody has gives null.
fn of(state: &Value, tags: &str, field: &str) -> Value {
    let find = |tag: char| {
        state["creatures"]
            .as_array()
            .unwrap()
            .iter()
            .find(|each| each["tag"] == tag.to_string())
    };
    tags.chars()
        .map(|tag| find(tag).map_or(Value::Null, |creature| creature[field].clone()))
        .collect()
}

#[test]
fn the_steps_of_a_5e_fight() {
    // With Resolve on, a lucky blow would add a question that is no part of the step.
    let mut gm = Typist::new("5e", "option resolve=off");
    let party = "pAria 24 15<enter>pBram 24 15<enter>pCora 24 15<enter>pDain 24 15<enter>";
    gm.step(party, 48, |state| {
        of(state, "abce", "hp") == json!([24, 24, 24, 24])
    });
    gm.step("+goblin w x4<enter>+ogre<enter>", 19, |state| {
        of(state, "fghij", "hp") == json!([10, 10, 10, 10, 68])
    });

    let order = ":initiative all 5<enter>:initiative a 20<enter>:initiative f 15<enter>:set c ac=1<enter>i<enter>";
    gm.press(order, |state| state["turn"] == "Aria");
    gm.step(" ", 1, |state| state["turn"] == "Goblin Warrior 1");
    gm.step("d7<enter>", 3, |state| of(state, "f", "hp") == json!([3]));
    gm.step("u", 1, |state| of(state, "f", "hp") == json!([10]));
    gm.step("df 7<enter>", 5, |state| of(state, "f", "hp") == json!([3]));

    gm.fray.press("ac<enter>").expect("against AC 1,");
    assert_eq!(key_count("ac<enter>"), 3);
    let (log, state) = (gm.log(), gm.folder.state("game"));
    assert_has(&log, "Goblin Warrior 1 attacks Cora, Scimitar: d20");
    assert_eq!(
        of(&state, "c", "hp") == json!([24]),
        log.contains("a natural 1"),
        "{log}"
    );

    // Half of the least that 8d6 can roll is 4.
    let is_burnt = |hp: &Value| hp.as_u64().unwrap() <= 6;
    gm.step("sf-i dex 15 8d6<enter>", 16, |state| {
        of(state, "fghi", "hp")
            .as_array()
            .unwrap()
            .iter()
            .all(is_burnt)
    });
    assert_eq!(
        (
            gm.log().matches("DEX save, DC 15").count(),
            gm.log().matches("8d6 [").count()
        ),
        (4, 1)
    );

    gm.step("cb poi 3<enter>", 9, |state| {
        of(state, "b", "conditions") == json!([["poisoned"]])
    });
    assert_has(&gm.log(), "3 rounds");
}

#[test]
fn a_foes_strike_ends_in_a_critical_strike_within_six_keys() {
    let mut gm = Typist::new(
        "l5r",
        "add duelist at=9 stance=air air=6\nadd ronin at=5 stance=water\ninitiative",
    );
    let keys = "ab<enter>";
    assert!(key_count(keys) <= 6);
    let untouched = gm.folder.state("game");
    // Whether a Strike can buy one is up to the dice.
    for _ in 0..30 {
        gm.press(keys, |state| *state != untouched);
        if gm.log().contains("Critical strike on Ronin") {
            return assert_has(&gm.log(), "Ronin resists");
        }
        gm.press("u", |state| *state == untouched);
    }
    panic!("30 Strikes bought no critical strike");
}
