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

    /// Types the keys, and waits for a saved state that is new and has the outcome.
    #[track_caller]
    fn change(&mut self, keys: &str, outcome: impl Fn(&Value) -> bool) {
        let before = self.folder.state("game");
        self.fray.press(keys).expect_that(keys, |_| {
            let state = self.folder.state("game");
            state != before && outcome(&state)
        });
    }

    /// Like [`Self::step`], for one line after which a question may be open.
    #[track_caller]
    fn begin(&mut self, keys: &str, count: usize, logged: &str) {
        assert_eq!(key_count(keys), count, "{keys}");
        self.change(keys, |_| true);
        assert_has(&self.log(), logged);
    }

    /// Types keys that open a question, in which the screen shows these words.
    #[track_caller]
    fn raise(&mut self, keys: &str, words: &str) {
        self.change(keys, |state| !state["ask"].is_null());
        self.fray.expect(words);
    }

    /// Types what was rolled at the table. That is no part of a step's count.
    #[track_caller]
    fn answer(&mut self, answers: &[&str]) {
        for answer in answers {
            self.change(&format!("{answer}<enter>"), |_| true);
        }
    }

    /// What is left in one of a creature's pools.
    fn left(&self, tag: &str, pool: &str) -> Value {
        let pools = of(&self.folder.state("game"), tag, "pools");
        let mut pools = pools[0].as_array().unwrap().iter();
        pools.find(|each| each["name"] == pool).expect(pool)["count"].clone()
    }

    fn field(&self, tags: &str, field: &str) -> Value {
        of(&self.folder.state("game"), tags, field)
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

    gm.fray
        .press("ac<enter>")
        .expect("attacks Cora, Scimitar: ");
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

#[test]
fn an_invocation_on_three() {
    let script = "pc Mei fire=3 theology=2 techniques=ember-fan stance=fire at=9
        pc Oru x4 at=8
        add Thug x3 endurance=20 at=5
        initiative";
    let mut gm = Typist::new("l5r", script);
    gm.step("zemb g-i<enter>4s 3t<enter>", 15, |state| {
        of(state, "ghi", "fatigue") == json!([7, 7, 7])
    });
    assert_has(&gm.log(), "damage 7 (ring 3 + bonus 4)");
    assert_has(&gm.log(), "Backlash");
}

#[test]
fn initiative_for_five_samurai() {
    let called = ["a 2s", "e 1s 1o none", "f 2s 1t", "w 0", "v 1s 1t"];
    let rolled = ["a roll", "keep none"].repeat(5);
    for answers in [&called[..], &rolled] {
        let mut gm = Typist::new("l5r", "pc Akio\npc Botan\npc Chie\npc Daiki\npc Emi");
        gm.raise("i<enter>", "which ring?");
        gm.answer(answers);
        let state = gm.folder.state("game");
        assert_eq!((&state["round"], &state["ask"]), (&json!(1), &Value::Null));
    }
}

/// A wizard (a), a cleric (b) and a rogue (c) of level 7, with three foes (f-h) and one more (e).
/// Whoever has the tag `first` is acting.
fn spell_fight(foe: &str, first: char) -> Typist {
    let script = format!(
        "option resolve=off
        pc Ilse 60 12 class=wizard level=7 int=18 at=10
        pc Bram 60 18 class=cleric level=7 wis=18 at=9
        pc Rook 60 15 class=rogue level=7 dex=18 weapon=rapier at=8
        add {foe} at=7
        add Thug x3 80 11 at=6
        initiative {first} 20
        initiative"
    );
    Typist::new("5e", &script)
}

#[test]
fn a_mages_fireball_on_three_takes_nine_keys_and_counts_its_use() {
    let mut gm = spell_fight("mage", 'e');
    gm.begin("zfir a-c<enter>", 9, "Mage casts Fireball at level 4 on 3");
    gm.answer(&["fail", "fail", "fail"]);
    assert_has(&gm.log(), "9d6");
    assert_eq!(gm.left("e", "fireball"), 1);
}

#[test]
fn hold_person_takes_ten_keys_and_its_slot_takes_none() {
    let mut gm = spell_fight("ogre", 'a');
    gm.begin("zhold-p c<enter>", 10, "Ilse casts Hold Person on Rook");
    gm.answer(&["fail"]);
    assert_has(&gm.field("c", "conditions").to_string(), "paralyzed");
    assert_eq!(gm.field("a", "concentration"), json!(["hold-person"]));
    assert_eq!(gm.left("a", "slot-2"), 2);

    // The save comes again by itself, as Rook's turn ends.
    gm.raise("   ", "WIS save, DC 15");
    gm.answer(&["pass"]);
    assert_eq!(gm.field("c", "conditions"), json!([[]]));
    assert_eq!(gm.field("a", "concentration"), json!([null]));

    gm.press(":end<enter>", |state| state["turn"].is_null());
    gm.begin("Rlong<enter>", 6, "Long Rest");
    assert_eq!(gm.left("a", "slot-2"), 3);
}

#[test]
fn magic_missile_takes_eleven_keys() {
    let mut gm = spell_fight("ogre", 'a');
    gm.begin(
        "zmagic-m f<enter>",
        11,
        "Ilse casts Magic Missile on Thug 1",
    );
    gm.answer(&["10"]);
    assert_eq!(gm.field("f", "hp"), json!([70]));
}

#[test]
fn spirit_guardians_on_three_takes_fourteen_keys_and_one_for_each_again() {
    let mut gm = spell_fight("ogre", 'b');
    gm.begin(
        "zspirit-g f-h<enter>",
        14,
        "Bram casts Spirit Guardians on 3",
    );
    gm.answer(&["10"]);
    gm.press("    ", |state| state["turn"] == "Thug 1");
    for (tag, name) in [("f", "Thug 1"), ("g", "Thug 2"), ("h", "Thug 3")] {
        let hp = gm.field(tag, "hp");
        gm.press(" ", |state| {
            state["turn"] != name && state["offers"] != json!([])
        });
        gm.raise("1", "Bram's damage");
        gm.answer(&["10"]);
        assert_ne!(gm.field(tag, "hp"), hp);
    }
    assert_eq!(gm.left("b", "slot-3"), 2);
}

#[test]
fn counterspell_takes_one_key() {
    let mut gm = spell_fight("mage", 'a');
    gm.begin("zbless a,b<enter>", 11, "Ilse casts Bless");
    gm.raise("1", "A failure loses Bless");
    gm.answer(&["fail"]);
    assert_has(&gm.log(), "Mage casts Counterspell");
    assert_eq!(gm.field("ab", "conditions"), json!([[], []]));
}

#[test]
fn counterspell_is_on_offer_while_the_spells_question_is_open() {
    let mut gm = spell_fight("mage", 'a');
    gm.begin("zfireball f-h<enter>", 14, "Ilse casts Fireball");
    gm.raise("<ctrl-o>1", "A failure loses Fireball");
    gm.answer(&["fail"]);
    assert_eq!(gm.field("fgh", "hp"), json!([80, 80, 80]));
}

#[test]
fn shield_takes_one_key() {
    let mut gm = spell_fight("mage", 'b');
    gm.raise("ae +5 1d6<enter>", "Bram attacks Mage");
    gm.answer(&["16", "4"]);
    assert_eq!(gm.field("e", "hp"), json!([77]));
    gm.step("1", 1, |state| of(state, "e", "hp") == json!([81]));
    assert_has(&gm.log(), "Mage casts Shield");
}

#[test]
fn uncanny_dodge_takes_one_key() {
    let mut gm = spell_fight("ogre", 'a');
    gm.raise("ac +5 2d6<enter>", "Ilse attacks Rook");
    gm.answer(&["18", "10"]);
    gm.step("1", 1, |state| of(state, "c", "hp") == json!([55]));
}

#[test]
fn sneak_attack_takes_one_key() {
    let mut gm = spell_fight("ogre", 'c');
    gm.raise("af<enter>", "Rook attacks Thug 1");
    gm.answer(&["18", "8"]);
    gm.raise("1", "4d6");
    gm.answer(&["14"]);
    assert_eq!(gm.field("f", "hp"), json!([58]));
}

#[test]
fn polymorph_and_back_is_within_twenty_eight_keys() {
    let mut gm = spell_fight("ogre", 'a');
    let (there, back) = ("zpoly c giant-ap<enter>", "Cc poly<enter>");
    assert!(key_count(there) + key_count(back) <= 28);
    gm.begin(there, 17, "Ilse casts Polymorph on Rook");
    gm.answer(&["fail"]);
    assert_eq!(gm.field("c", "ac"), json!([12]));
    gm.step(back, 8, |state| of(state, "c", "ac") == json!([15]));
    assert_eq!(gm.field("a", "concentration"), json!([null]));
}
