//! Offers on the screen, in line mode and in the engine. `tests/cases/offers.txt` has the rules.

use fray::command::{self, Order};
use fray::dice::{Random, Roller};
use fray::engine::{Decider, Engine};
use fray::model::dnd5e::{Answer, Dnd5e, Question};
use fray::model::{Campaign, Offer, Taking};
use serde_json::json;

use crate::support::{PLAIN, Screen, Table, assert_has, assert_lacks};

/// Aria's 19 has hit the Knight, and her damage is being asked.
const HIT: [&str; 6] = [
    "pc Aria 40 15 at=20",
    "pc Bram 40 15 at=15",
    "add knight at=10",
    "initiative",
    "attack c +5 1d8+3 slashing",
    "19",
];

/// Aria has a condition that offers a burst on targets of the GM's choice, whenever she is hurt.
fn with_a_burst() -> Table<Dnd5e> {
    let mut table = Table::new(&["pc Aria 40 15", "pc Bram 40 15"]);
    let row = r#"(name: "Volatile", effects: [Grants((name: "Burst", kind: Trait,
        triggers: [(on: TakesDamage, taken: Offered)], steps: [Damage(("3", Fire))]))])"#;
    table.write_house_conditions(row);
    table.run(&["house use conditions", "condition a volatile", "damage a 1"]);
    table
}

#[test]
fn a_digit_takes_an_offer_and_undo_offers_it_again() {
    let mut screen = Screen::after::<Dnd5e>(&HIT);
    assert_has(
        &screen.press("7<enter>").text(),
        " 1 Knight: Parry → AC 20, a miss",
    );
    assert_has(&screen.press("2").text(), "45/52");
    let taken = screen.press("1").text();
    assert_has(&taken, "52/52");
    assert_lacks(&taken, "1 Knight: Parry");
    assert_has(
        &screen.press("u").text(),
        " 1 Knight: Parry → AC 20, a miss",
    );
}

#[test]
fn at_a_question_a_digit_answers_unless_ctrl_o_came_first() {
    let mut screen = Screen::after::<Dnd5e>(&HIT);
    insta::assert_snapshot!(screen.press("1").text());
    assert_has(&screen.press("<ctrl-o><esc>").text(), "to roll: 1");
    let taken = screen.press("<ctrl-o>1").text();
    assert_has(&taken, "Knight uses Parry");
    assert_lacks(&taken, "to roll");
}

#[test]
fn an_offer_that_needs_targets_leaves_the_command_line_open() {
    let mut table = with_a_burst();
    assert_has(&table.refusal("use burst by=a"), "WHO is missing");
    table.close();
    let mut screen = Screen::open(table.folder, PLAIN);
    assert_has(&screen.text(), "1 Aria: Burst…");
    assert_has(&screen.press("1").text(), ": use burst by=a");
    assert_has(&screen.press("b<enter>").text(), "37/40");
}

#[test]
fn line_mode_and_json_give_the_command() {
    let mut table = Table::<Dnd5e>::new(&HIT[..5]);
    table.close();
    let printed = table.folder.output(&["run", "game"], "19\n");
    assert_has(
        &printed,
        "On offer: Knight: Parry → AC 20, a miss (`use parry by=c`)",
    );
    assert_eq!(
        table.folder.state("game")["offers"],
        json!([{"who": "Knight", "name": "parry", "command": "use parry by=c"}])
    );
}

#[test]
fn an_offer_of_extra_damage_names_who_would_take_it() {
    let mut table = Table::<Dnd5e>::new(&[
        "pc Rook 40 15 class=rogue level=5 dex=18 weapon=rapier",
        "add ogre",
    ]);
    table.close();
    let printed = table
        .folder
        .output(&["run", "game"], "attack Ogre by=Rook adv\nhit\n8\n");
    assert_has(&printed, "Sneak Attack → +3d6 to Ogre");
}

#[test]
fn the_players_learn_nothing_from_an_offer() {
    let [offered, spent] = ["note c ready", "counter c reaction 0"].map(|line| {
        let mut table = Table::<Dnd5e>::new(&HIT[..4]);
        table.run(&[line, HIT[4], HIT[5], "7"]);
        table
    });
    assert_ne!(offered.state()["offers"], spent.state()["offers"]);
    for view in [&["watch", "game", "--json"], &["log", "game", "--markdown"]] {
        assert_eq!(
            offered.folder.output(view, ""),
            spent.folder.output(view, "")
        );
    }
}

#[test]
fn an_offer_that_a_correction_rules_out_is_named() {
    let mut table = Table::<Dnd5e>::new(&HIT);
    let log = table.run(&["7", "use parry", "but set c ac=10"]);
    assert_has(&log, "So Knight's Parry does not happen");
}

/// Rolls 19 for everything, and takes every offer.
struct Eager(Random);

impl Decider<Dnd5e> for Eager {
    fn roller(&mut self) -> Option<&mut dyn Roller> {
        Some(&mut self.0)
    }

    fn answer(&mut self, _: &Campaign<Dnd5e>, _: &Question) -> Option<Answer> {
        Some(Answer::Total {
            total: 19,
            bonus: 5,
        })
    }

    fn take_offer(&mut self, _: &Campaign<Dnd5e>, _: &Offer) -> Option<Taking> {
        Some(Taking::default())
    }
}

#[test]
fn a_decider_takes_an_offer_at_its_moment() {
    let mut table = Table::<Dnd5e>::new(&HIT[..4]);
    let play = table.play();
    let Ok(Order::Act(actions)) = command::read(play.context(), HIT[4], &[]).0 else {
        panic!("that is no attack");
    };
    let decider = Eager(Random::new(Some(1)));
    let mut engine = Engine::new(play.state().clone(), play.context().content, decider);
    engine.play(actions).unwrap();
    assert_eq!(engine.campaign().roster.at(2).unwrap().sheet.hp, 52);
    assert!(
        engine
            .log()
            .iter()
            .any(|line| line.text.contains("uses Parry"))
    );
    assert_eq!(engine.offers(), []);
}

/// Aria can add to a hit in three ways, and the Knight can also duck.
fn with_five_offers() -> Table<Dnd5e> {
    let smite = |name: &str| {
        format!(
            r#"Grants((name: "{name} Smite", kind: Trait,
            triggers: [(on: Hits, taken: Offered, change: ExtraDamage([Damage(("2d8", Radiant))]))]))"#
        )
    };
    let smites = ["Divine", "Searing", "Thunderous"].map(smite).join(", ");
    let rows = format!(
        r#"(name: "Holy", effects: [{smites}]),
        (name: "Nimble", effects: [Grants((name: "Uncanny Dodge", kind: Reaction,
            triggers: [(on: WouldTakeDamage, taken: Offered, change: HalfDamage)]))])"#
    );
    let mut table = Table::new(&HIT[..4]);
    table.write_house_conditions(&rows);
    table.run(&[
        "house use conditions",
        "condition a holy",
        "condition c nimble",
    ]);
    table.run(&[HIT[4], HIT[5], "8"]);
    table
}

#[test]
fn offers_that_do_not_fit_one_row_take_another() {
    let mut table = with_five_offers();
    table.close();
    let screen = Screen::open(table.folder, PLAIN).text();
    assert_has(&screen, "1 Knight: Parry");
    assert_has(&screen, "5 Knight: Uncanny Dodge");
}

#[test]
fn a_withdrawn_offer_stays_withdrawn_while_a_replay_waits() {
    let mut table = with_five_offers();
    table.run(&["use uncanny-dodge", "use divine-smite"]);
    assert_eq!(table.state()["ask"]["dice"], "2d8");
    assert_lacks(&table.state()["offers"].to_string(), "Parry");
}

#[test]
fn a_lapsed_offer_is_refused_with_the_way_back_whoever_else_has_it() {
    let mut table = Table::<Dnd5e>::new(&HIT);
    table.run(&["7", "add knight"]);
    assert_has(&table.refusal("use parry"), "`undo` brings it back");
}
