//! Whatever a house table can say, the rules run.

use fray::model::dnd5e::Dnd5e;
use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, names};

/// Aria's turn in a fight with Bram and Cora, with every roll asked.
fn fight() -> Table<Dnd5e> {
    Table::new(&[
        "option dice=ask resolve=off",
        "pc Aria 40 15 at=20",
        "pc Bram 40 15 at=10",
        "pc Cora 40 15 at=5",
        "initiative",
    ])
}

fn write_rows(table: &mut Table<Dnd5e>, rows: &str) {
    table.run(&["house export conditions"]);
    let file = "house-rules/game-conditions.ron";
    let standard = table.folder.read(file);
    let edited = standard.replacen("conditions: [", &format!("conditions: [{rows},"), 1);
    table.folder.write(file, edited);
}

/// The fight, with Aria under a condition of the house that has these effects.
fn with_effects(effects: &str) -> Table<Dnd5e> {
    let mut table = fight();
    write_rows(
        &mut table,
        &format!("(name: \"Odd\", effects: [{effects}])"),
    );
    table.run(&["house use conditions", "condition Aria odd by=Cora"]);
    table
}

fn is_odd(table: &Table<Dnd5e>) -> bool {
    names(&table.creature("Aria")["conditions"]).contains(&"odd")
}

fn hp(table: &Table<Dnd5e>) -> [serde_json::Value; 3] {
    ["Aria", "Bram", "Cora"].map(|name| table.creature(name)["hp"].clone())
}

#[test]
fn every_ending_in_a_table_ends_its_condition() {
    for (ending, lines) in [
        ("UntilHealed", &["damage Aria 2", "heal Aria 1"][..]),
        ("UntilHealed", &["rest short"]),
        ("EndsOnSave(Wis, 13)", &["next", "pass"]),
        ("NeedsWits", &["condition Aria stunned"]),
        ("EndsWithSource", &["remove Cora"]),
        ("EndsIf(Bloodied)", &["damage Aria 19", "damage Aria 1"]),
        ("LosesTurn", &["next"]),
    ] {
        let mut table = with_effects(ending);
        for line in lines {
            assert!(is_odd(&table), "{ending}, before {line}");
            table.run(&[line]);
        }
        assert!(!is_odd(&table), "{ending}");
    }
}

#[test]
fn any_roll_can_be_failed_outright() {
    for (roll, line) in [
        ("Attacks", "attack Bram +5 1d6"),
        ("AttacksOnIt", "attack Aria by=Bram +5 1d6"),
        ("Checks", "check Aria str 5"),
        ("Damage", "damage Bram 2d6 by=Aria"),
    ] {
        let mut table = with_effects(&format!("Fails({roll})"));
        assert_has(&table.run(&[line]), "Odd");
        assert_eq!(table.state()["ask"], json!(null), "{roll}");
        assert_eq!(hp(&table), [40, 40, 40], "{roll}");
    }
}

#[test]
fn advantage_on_damage_keeps_the_higher_roll() {
    let mut table = with_effects("Advantage(Damage)");
    table.run(&["damage Bram 2d6 by=Aria", "4", "9"]);
    assert_eq!(hp(&table), [40, 31, 40]);
}

#[test]
fn every_event_sets_its_trigger_off() {
    let hit_aria = &["attack Aria by=Bram +5 2", "hit"][..];
    for (event, lines) in [
        ("TurnEnds", &["next"][..]),
        ("SourceTurnStarts", &["next", "next"]),
        ("SourceTurnEnds", &["next", "next", "next"]),
        ("TurnStarts", &["next", "next", "next"]),
        ("IsAttacked", &["attack Aria by=Bram +5 2", "miss"]),
        ("IsHit", hit_aria),
        ("WouldTakeDamage", hit_aria),
        ("TakesDamage", hit_aria),
        ("Hits", &["attack Bram +5 2", "hit"]),
        ("Misses", &["attack Bram +5 2", "miss"]),
        ("FailsSave", &["save Aria wis 10", "fail"]),
        ("DropsToZero", &["damage Aria 39", "damage Aria 1"]),
        ("Dies", &["damage Aria 80"]),
        ("Ends", &["clear Aria odd"]),
    ] {
        let mut table = with_effects(&format!("On((on: {event}, steps: [Say(\"glows\")]))"));
        let (last, earlier) = lines.split_last().unwrap();
        assert_lacks(&table.run(earlier), "glows");
        assert_eq!(
            table.run(&[last]).matches("Aria glows").count(),
            1,
            "{event}"
        );
    }
}

#[test]
fn a_trigger_can_strike_back_at_a_melee_attacker() {
    let mut table =
        with_effects(r#"On((on: IsHit, when: [Melee], steps: [OnOther([Damage(("3", Fire))])]))"#);
    table.run(&[
        "attack Aria by=Bram +5 2 far",
        "hit",
        "attack Aria by=Bram +5 2",
        "hit",
    ]);
    assert_eq!(hp(&table), [36, 37, 40]);
}

#[test]
fn offered_changes_are_made_with_the_same_dice() {
    let sneak = r#"(name: "Sneak", kind: Trait, limit: PerRound,
        triggers: [(on: Hits, taken: Offered, change: ExtraDamage(("1d4", Poison)))])"#;
    let duck = r#"(name: "Duck", kind: Reaction,
        triggers: [(on: WouldTakeDamage, taken: Offered, change: HalfDamage)])"#;
    let mut table = with_effects(&format!("Grants({sneak}), Grants({duck})"));
    table.run(&["attack Bram +5 1d8", "nat 20", "7", "use sneak"]);
    assert_eq!(table.state()["ask"]["dice"], "2d4");
    table.run(&["5", "damage Aria 9", "use duck"]);
    assert_eq!(hp(&table), [36, 28, 40]);
    table.run(&["attack Bram +5 1", "hit"]);
    assert_eq!(table.state()["offers"], json!([]));
}

#[test]
fn an_offer_with_no_steps_aims_its_feature_at_those_named() {
    let burst = r#"(name: "Burst", kind: Trait, triggers: [(on: Dies, taken: Offered)],
        steps: [Save((ability: Dex, dc: Fixed(10), fail: [Damage(("1d6", Fire))], half: true))])"#;
    let mut table = with_effects(&format!("Grants({burst})"));
    table.run(&["damage Aria 80", "use burst Bram,Cora", "6", "fail", "pass"]);
    assert_eq!(hp(&table), [0, 34, 37]);
}

#[test]
fn damage_that_depends_on_the_target_is_still_rolled_once() {
    let toll = r#"(name: "Toll", steps: [Damage(("1d6", Cold)), If([Other(Wounded)], [Damage(("1d4", Fire))], []),
        If([Other(Bloodied)], [Give((condition: "prone"))], [])])"#;
    let mut table = with_effects(&format!("Grants({toll})"));
    table.run(&["damage Cora 15", "use toll Bram,Cora", "2", "3"]);
    assert_eq!(hp(&table), [40, 38, 20]);
    assert_eq!(table.creature("Bram")["conditions"], json!([]));
    assert_eq!(table.creature("Cora")["conditions"], json!(["prone"]));
}

#[test]
fn a_loop_is_stopped_and_named() {
    let mut table = with_effects(r#"On((on: TakesDamage, steps: [Damage(("1", Fire))]))"#);
    let log = table.run(&["damage Aria 5"]);
    assert_has(
        &log,
        "A loop of triggers is stopped: Aria's Odd → Aria's Odd",
    );
    assert_eq!(hp(&table), [34, 40, 40]);

    let mut table = with_effects(r#"Grants((name: "Flurry", steps: [Use("Flurry", 2)]))"#);
    assert_has(
        &table.run(&["use flurry Bram"]),
        "Aria's Flurry → Aria's Flurry",
    );

    let mut table = fight();
    let tick = r#"(name: "Tick", effects: [Replaces("tock"), On((on: Ends, steps: [Give((condition: "tick"))]))])"#;
    let tock = r#"(name: "Tock", effects: [Replaces("tick"), On((on: Ends, steps: [Give((condition: "tock"))]))])"#;
    write_rows(&mut table, &format!("{tick}, {tock}"));
    let log = table.run(&[
        "house use conditions",
        "condition Aria tick",
        "condition Aria tock",
    ]);
    assert_has(&log, "A loop of triggers is stopped");
}

#[test]
fn data_that_could_not_run_is_refused_with_its_row() {
    for (effects, why) in [
        ("On((on: Dies, change: Ac(2)))", "needs on: IsHit"),
        ("On((on: Dies, taken: Asked))", "can be Asked"),
        ("EndsIf(Melee)", "only about the condition's bearer"),
        ("When([Is(\"prome\")], Ac(1))", "did you mean prone"),
        ("UntilHeald", "did you mean UntilHealed"),
    ] {
        let mut table = fight();
        write_rows(
            &mut table,
            &format!("(name: \"Odd\", effects: [{effects}])"),
        );
        let refusal = table.refusal("house use conditions");
        assert_has(&refusal, "line 3");
        assert_has(&refusal, why);
    }
}
