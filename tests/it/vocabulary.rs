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

/// The fight, with Aria under a condition of the house that has these effects.
fn with_effects(effects: &str) -> Table<Dnd5e> {
    let mut table = fight();
    table.write_house_conditions(&format!("(name: \"Odd\", effects: [{effects}])"));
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
        triggers: [(on: Hits, taken: Offered, change: ExtraDamage([Damage(("1d4", Poison))]))])"#;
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
    table.write_house_conditions(&format!("{tick}, {tock}"));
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
        (
            "On((on: Dies, steps: [OnOther([Dies])]))",
            "no other creature",
        ),
        (
            "On((on: Hits, steps: [Save((ability: Con, dc: DamagePlus(5)))]))",
            "no damage",
        ),
        (
            "Grants((name: \"Zap\", limit: Recharge(9)))",
            "a d6 has no 9",
        ),
        ("UntilHeald", "did you mean UntilHealed"),
    ] {
        let mut table = fight();
        table.write_house_conditions(&format!("(name: \"Odd\", effects: [{effects}])"));
        let refusal = table.refusal("house use conditions");
        assert_has(&refusal, "line 3");
        assert_has(&refusal, why);
    }
}

/// The fight, with these rows in its table of conditions.
fn with_rows(rows: &str) -> Table<Dnd5e> {
    let mut table = fight();
    table.write_house_conditions(rows);
    table.run(&["house use conditions"]);
    table
}

#[test]
fn conditions_that_leave_each_other_are_stopped() {
    let mut table = with_rows(
        r#"(name: "Bee", effects: [Brings("cee")]),
        (name: "Cee", effects: [Replaces("bee"), Leaves("bee")])"#,
    );
    assert_has(&table.run(&["condition Aria bee"]), "A loop of triggers");
}

#[test]
fn a_step_that_cannot_be_done_costs_nothing_else() {
    let steps = r#"steps: [Use("Bite", 1), Say("growls")]"#;
    let mut table = with_effects(&format!(
        "On((on: TakesDamage, {steps})), On((on: TurnEnds, {steps}))"
    ));
    let log = table.run(&["damage Aria 5", "next"]);
    assert_has(&log, "Left out of Odd: Aria has no Bite");
    assert_eq!(log.matches("Aria growls").count(), 2);
    assert_eq!(hp(&table), [35, 40, 40]);
    assert_eq!(table.state()["turn"], "Bram");
}

#[test]
fn an_if_in_a_trigger_knows_the_blow_that_set_it_off() {
    for (event, predicate, line) in [
        ("Hits", r#"Said("sneak")"#, "attack Bram +5 2 sneak"),
        ("Hits", "Melee", "attack Bram +5 2"),
        (
            "TakesDamage",
            "Deals(Fire)",
            "attack Aria by=Bram +5 2 fire",
        ),
    ] {
        let steps = format!(r#"[If([{predicate}], [Say("glows")], [Say("dims")])]"#);
        let mut table = with_effects(&format!("On((on: {event}, steps: {steps}))"));
        assert_has(&table.run(&[line, "hit"]), "Aria glows");
        let others = ["attack Bram +5 2 far", "hit", "damage Aria 1 cold"];
        assert_has(&table.run(&others), "Aria dims");
    }
}

#[test]
fn a_brought_condition_has_the_source_of_its_bringer_and_does_not_stack() {
    let mut table = with_rows(
        r#"(name: "Gnawed", effects: [On((on: SourceTurnEnds, steps: [Damage(("3", Acid))])),
            On((on: Ends, steps: [Damage(("1", Acid))]))]),
        (name: "Smitten", effects: [Brings("charmed"), Brings("gnawed")])"#,
    );
    table.run(&[
        "condition Bram smitten 5 by=Aria",
        "condition Bram smitten 4 by=Aria",
        "next",
    ]);
    assert_eq!(hp(&table), [40, 37, 40]);
    assert_has(&table.refusal("attack Aria +5 1"), "cannot harm");
    table.run(&["clear Bram smitten"]);
    assert_eq!(hp(&table), [40, 36, 40]);
}

#[test]
fn an_immunity_holds_against_what_is_brought_and_in_its_situation() {
    let mut table = with_rows(
        r#"(name: "Shaken", effects: [Brings("frightened"), Ac(-1)]),
        (name: "Brave", effects: [ImmuneTo("frightened"), When([Magical], ImmuneTo("charmed"))])"#,
    );
    table.run(&["condition Aria shaken", "condition Aria brave"]);
    table.run(&["save Aria wis 10 magical fail=charmed", "fail"]);
    let conditions = |table: &Table<Dnd5e>| table.creature("Aria")["conditions"].clone();
    assert_eq!(conditions(&table), json!(["shaken", "brave"]));
    table.run(&["save Aria wis 10 fail=charmed", "fail"]);
    assert_eq!(conditions(&table), json!(["shaken", "brave", "charmed"]));
}

#[test]
fn the_end_of_one_condition_ends_the_next() {
    let mut table = with_rows(
        r#"(name: "One", effects: [EndsIf(Is("poisoned"))]),
        (name: "Two", effects: [EndsIf(Not(Is("one")))])"#,
    );
    table.run(&[
        "condition Aria one",
        "condition Aria two",
        "condition Aria poisoned",
    ]);
    assert_eq!(table.creature("Aria")["conditions"], json!(["poisoned"]));
}

#[test]
fn a_creature_with_only_reactions_can_attack_in_one() {
    let mut table = with_effects(
        r#"OnlyReactions, Grants((name: "Riposte", kind: Reaction, steps: [Use("Jab", 1)])),
        Grants((name: "Jab", steps: [Attack((bonus: "5", hit: [Damage(("2", Piercing))]))]))"#,
    );
    assert_has(&table.refusal("use jab Bram"), "cannot act because of Odd");
    table.run(&["use riposte Bram", "hit"]);
    assert_eq!(hp(&table), [40, 38, 40]);
}

#[test]
fn the_charmed_can_help_the_charmer() {
    let mut table = with_effects(r#"SparesSource, Grants((name: "Mend", steps: [Heal("5")]))"#);
    table.run(&["damage Cora 9 by=Bram", "use mend Cora"]);
    assert_eq!(hp(&table), [40, 40, 36]);
}

#[test]
fn a_brought_grapple_knows_its_grappler() {
    let mut table = with_effects(r#"Brings("grappled")"#);
    table.run(&["attack Cora +5 1"]);
    assert_eq!(table.state()["ask"]["mode"], "plain");
    table.run(&["miss", "attack Bram +5 1"]);
    assert_eq!(table.state()["ask"]["mode"], "disadvantage");
}
