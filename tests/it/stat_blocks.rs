//! The words that stat blocks need, each on a feature that is written by hand.

use fray::model::dnd5e::Dnd5e;
use fray::view::status;
use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, names};

type Fight = Table<Dnd5e>;

/// Brute's turn in a fight with Aria and Bram, with every roll asked. Brute has these features.
fn fight(features: &str) -> Fight {
    let mut table = Table::new(&[
        "option dice=ask resolve=off",
        "pc Aria 40 15 dex=16 at=20",
        "pc Bram 40 15 at=10",
        "add \"Brute\" 100 12 cr=5 str=18 at=25",
        "initiative",
    ]);
    table.close();
    let saved = table.folder.read("game.ron");
    let edited = saved.replacen(
        "cr: \"5\"",
        &format!("cr: \"5\", features: [{features}]"),
        1,
    );
    table.folder.write("game.ron", edited);
    table.restart();
    table
}

/// Brute's Bite is an attack with these steps on a hit.
fn bite(hit: &str) -> Fight {
    fight(&format!(
        "(name: \"Bite\", steps: [Attack((bonus: \"5\", reach: 5, hit: [{hit}]))])"
    ))
}

/// Brute's Glare is a CON save, DC 12, with these terms.
fn glare(terms: &str) -> Fight {
    fight(&format!(
        "(name: \"Glare\", magical: true, steps: [Save((ability: Con, dc: Fixed(12), {terms}))])"
    ))
}

fn hp_and_maximum(table: &Fight, name: &str) -> [Value; 2] {
    ["hp", "max_hp"].map(|field| table.creature(name)[field].clone())
}

fn conditions(table: &Fight, name: &str) -> String {
    names(&table.creature(name)["conditions"]).join(",")
}

fn asked(table: &Fight, field: &str) -> Value {
    table.state()["ask"][field].clone()
}

fn stakes(table: &mut Fight) -> String {
    format!("{:?}", table.play().asks()[0].question)
}

fn sheet(table: &mut Fight, name: &str) -> String {
    let context = table.play().context();
    let mut roster = context.campaign.roster.iter();
    let creature = roster.find(|it| *it.name == *name).unwrap();
    let rows = status::sheet(context, creature);
    rows.iter().map(|row| format!("{row}\n")).collect()
}

fn turn_line(table: &mut Fight) -> String {
    status::reminder(table.play().context()).unwrap_or_default()
}

const HIT: [&str; 2] = ["attack Aria", "hit"];

mod drains {
    use super::*;

    #[test]
    fn they_add_up_and_end_with_a_long_rest_before_its_healing() {
        let mut table = bite(r#"Damage(("11", Necrotic)), FromDamage([Drains("damage")])"#);
        table.run(&["set Aria resist=necrotic"]);
        assert_has(&table.run(&HIT), "its HP maximum falls from 40 to 35");
        table.run(&HIT);
        assert_eq!(hp_and_maximum(&table, "Aria"), [30, 30]);
        assert_has(&sheet(&mut table, "Aria"), "Drained 10");
        table.run(&["end", "rest short"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [30, 30]);
        table.run(&["rest long"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [40, 40]);
    }

    #[test]
    fn clear_and_greater_restoration_end_them() {
        for cure in [
            "clear Aria drained",
            "cast greater-restoration Aria maximum by=Bram free",
        ] {
            let mut table = bite(r#"Drains("2d6")"#);
            table.run(&["attack Aria", "hit", "7"]);
            assert_eq!(hp_and_maximum(&table, "Aria"), [33, 33]);
            table.run(&[cure]);
            assert_eq!(hp_and_maximum(&table, "Aria"), [33, 40], "{cure}");
        }
    }

    #[test]
    fn a_maximum_of_0_kills() {
        let mut table = bite(r#"Drains("20")"#);
        table.run(&HIT);
        assert_has(&table.run(&HIT), "Aria dies: its HP maximum is 0");
    }

    #[test]
    fn the_drain_of_a_hit_does_not_make_that_hit_kill_outright() {
        let mut table = bite(r#"Damage(("30", Necrotic)), FromDamage([Drains("damage")])"#);
        table.run(&["set Aria hp=15", "attack Aria", "hit"]);
        assert_eq!(table.creature("Aria")["state"], "dying");
        assert_eq!(hp_and_maximum(&table, "Aria"), [0, 10]);
    }

    #[test]
    fn a_save_after_the_hit_knows_its_damage_and_is_not_made_without_any() {
        let mut table = bite(
            r#"Damage(("9", Necrotic)),
            Save((ability: Con, dc: Fixed(10), fail: [FromDamage([Drains("damage")])]))"#,
        );
        table.run(&HIT);
        assert_has(&stakes(&mut table), "lowers its HP maximum by 9");
        table.run(&["pass", "attack Aria", "hit", "fail"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [22, 31]);
        table.run(&["set Aria immune=necrotic", "attack Aria", "hit"]);
        assert!(!table.is_asked());
    }

    #[test]
    fn one_type_of_damage_drains_and_heals_even_from_the_dead() {
        let mut table = glare(
            r#"fail: [Damage(("6", Piercing)), Damage(("13", Necrotic)),
            FromDamageOf(Necrotic, [Drains("damage"), OnItself([Heal("damage")])])]"#,
        );
        table.run(&["damage Brute 30", "use glare Aria", "fail"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [21, 27]);
        assert_eq!(table.creature("Brute")["hp"], 83);
        let log = table.run(&["add \"Pup\" 5 10 at=1", "use glare Pup", "fail"]);
        assert_lacks(&log, "Left out");
        assert_eq!(table.creature("Brute")["hp"], 96);
        assert_has(&sheet(&mut table, "Brute"), "falls by the necrotic damage");
    }

    #[test]
    fn beside_a_save_they_follow_the_half_damage_of_a_pass() {
        let mut table = fight(
            r#"(name: "Kiss", steps: [Save((ability: Con, dc: Fixed(12), half: true,
            fail: [Damage(("13", Psychic))])), FromDamage([Drains("damage")])])"#,
        );
        table.run(&["use kiss Aria,Bram", "pass", "fail"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [34, 34]);
        assert_eq!(hp_and_maximum(&table, "Bram"), [27, 27]);
    }

    #[test]
    fn the_damage_of_a_trigger_can_drain() {
        let mut table = bite(
            r#"Give((condition: "sapped", effects: [On((on: TurnStarts,
            steps: [Damage(("4", Necrotic)), FromDamage([Drains("damage")])]))]))"#,
        );
        table.run(&["attack Aria", "hit", "next"]);
        assert_eq!(hp_and_maximum(&table, "Aria"), [36, 36]);
    }

    #[test]
    fn a_rot_spoils_each_night_until_its_curse_is_lifted() {
        for no_good in ["NoRest(Long)", "NoHealing, StaysDrained"] {
            let mut table = bite(&format!(
                r#"Damage(("15", Necrotic)), Give((condition: "cursed", effects: [Curse, {no_good},
                On((on: EndsLongRest, steps: [Drains("1d6")]))]))"#
            ));
            table.run(&["attack Aria", "hit", "condition Aria bless 99", "end"]);
            table.run(&["rest long", "3", "rest long", "4"]);
            assert_eq!(hp_and_maximum(&table, "Aria"), [25, 33], "{no_good}");
            assert_eq!(conditions(&table, "Aria"), "cursed,drained");
            table.run(&["cast remove-curse Aria by=Bram free", "rest long"]);
            assert_eq!(hp_and_maximum(&table, "Aria"), [40, 40]);
        }
    }

    #[test]
    fn a_short_rest_that_does_no_good_fills_nothing() {
        let mut table = bite(r#"Give((condition: "restless", effects: [NoRest(Short)]))"#);
        table.run(&[
            "set Aria class=fighter level=2",
            "attack Aria",
            "hit",
            "end",
        ]);
        table.run(&["counter Aria action-surge 0"]);
        assert_has(
            &table.run(&["rest short"]),
            "Aria gains nothing from the rest",
        );
        assert_has(&table.refusal("use action-surge Aria"), "spent");
    }
}

mod felling {
    use super::*;

    const VENOM: &str = r#"Damage(("6", Piercing)), Save((ability: Con, dc: Fixed(11), half: true,
        fail: [Damage(("8", Poison))])), Felling(Poison,
        [Stabilizes, Give((condition: "poisoned", effects: [Brings("paralyzed")]))])"#;

    #[test]
    fn a_type_must_have_been_needed_for_the_fall() {
        for (hp, state) in [(15, "up"), (14, "stable"), (7, "stable"), (6, "dying")] {
            let mut table = bite(VENOM);
            table.run(&[&format!("set Aria hp={hp}"), "attack Aria", "hit", "fail"]);
            assert_eq!(table.creature("Aria")["state"], state, "from {hp}");
            let is_paralyzed = conditions(&table, "Aria").contains("paralyzed");
            assert_eq!(is_paralyzed, state == "stable", "from {hp}");
        }
    }

    #[test]
    fn a_monster_is_left_stable_unless_it_is_killed_outright() {
        for (hp, state) in [(8, "stable"), (7, "dead")] {
            let mut table = bite(VENOM);
            table.run(&[
                &format!("add \"Pup\" {hp} 10 at=1"),
                "attack Pup",
                "hit",
                "fail",
            ]);
            assert_eq!(table.creature("Pup")["state"], state);
        }
    }

    #[test]
    fn whatever_keeps_a_creature_up_comes_first() {
        let deadly = r#"Damage(("45", Necrotic)), Felling(None, [Dies])"#;
        let mut table = bite(deadly);
        table.run(&["cast death-ward Aria by=Bram free", "attack Aria", "hit"]);
        assert_eq!(table.creature("Aria")["hp"], 1);

        let mut table = bite(deadly);
        table.run(&["option resolve=all", "attack Aria", "hit"]);
        assert_has(&stakes(&mut table), "No: dead.");
        let log = table.run(&["no"]);
        assert_has(&log, "Aria dies: Bite");
        assert_lacks(&log, "Left out");
        table.run(&["attack Bram", "hit", "yes"]);
        assert_eq!(table.creature("Bram")["hp"], 1);
    }

    #[test]
    fn it_can_speak_of_the_dead() {
        let mut table = bite(
            r#"Damage(("45", Necrotic)),
            Felling(None, [If([Other(Type([Humanoid])), Other(Dead)], [Say("will rise")], [])])"#,
        );
        assert_lacks(&table.run(&HIT), "will rise");
        let log = table.run(&["add \"Monk\" 30 10 at=1", "attack Monk", "hit"]);
        assert_has(&log, "Monk will rise");
    }
}

mod immunity {
    use super::*;

    const DREAD: &str = r#"pass: [GrowsImmune("Glare")], fail: [Give((condition: "frightened",
        repeats: true, effects: [On((on: Ends, steps: [GrowsImmune("Glare")]))]))]"#;

    #[test]
    fn the_immune_are_passed_over_until_a_long_rest() {
        let mut table = glare(DREAD);
        table.run(&["use glare Aria", "pass"]);
        assert_eq!(conditions(&table, "Aria"), "");
        assert_has(
            &sheet(&mut table, "Aria"),
            "Immune until a Long Rest Brute's Glare",
        );
        assert_has(
            &table.refusal("use glare Aria"),
            "Aria is still immune to Brute's Glare; `anyway` overrules that",
        );
        assert_has(&table.run(&["use glare Aria,Bram"]), "Aria is still immune");
        assert_eq!(asked(&table, "who"), "Bram");
        table.run(&["pass", "use glare Aria anyway", "fail"]);
        assert_eq!(conditions(&table, "Aria"), "frightened");
        table.run(&["rest long", "use glare Bram"]);
        assert!(table.is_asked());
    }

    #[test]
    fn the_end_of_the_condition_gives_it_though_another_source_keeps_that_up() {
        let mut table = glare(DREAD);
        table.run(&["condition Aria frightened", "use glare Aria", "fail"]);
        let log = table.run(&["next", "next", "pass"]);
        assert_has(&log, "Aria is spared the save against Brute's Glare");
    }

    #[test]
    fn after_a_hit_only_the_save_is_left_out() {
        let mut table = bite(
            r#"Damage(("5", Piercing)), Save((ability: Con, dc: Fixed(12),
            fail: [Give((condition: "poisoned"))], pass: [GrowsImmune("Bite")]))"#,
        );
        table.run(&["attack Aria", "hit", "pass"]);
        assert_has(&table.run(&HIT), "makes no save");
        assert!(!table.is_asked());
        assert_eq!(table.creature("Aria")["hp"], 30);
    }

    #[test]
    fn an_offered_trait_passes_over_them_too() {
        let mut table = fight(
            r#"(name: "Reek", kind: Trait, triggers: [(on: TurnEnds, taken: Offered)],
            steps: [Save((ability: Con, dc: Fixed(12), pass: [GrowsImmune("Reek")]))])"#,
        );
        table.run(&["next", "use reek Aria", "pass", "next", "next", "next"]);
        assert_has(&table.run(&["use reek Aria,Bram"]), "Aria is still immune");
        assert_eq!(asked(&table, "who"), "Bram");
    }
}

mod staged_saves {
    use super::*;

    const WORSE_BY_5: &str = r#"fail: [Give((condition: "poisoned")),
        If([FailedBy(5)], [Damage(("3", Cold)), Give((condition: "stunned", repeats: true))], [])]"#;
    const STONE: &str = r#"fail: [Give((condition: "restrained", lasts: TargetTurnEnd, effects:
        [On((on: TimeIsUp, steps: [Save((ability: Con, dc: Fixed(12),
        fail: [Give((condition: "petrified"))]))]))]))]"#;

    #[test]
    fn a_margin_is_told_from_the_total() {
        let mut table = glare(WORSE_BY_5);
        table.run(&["use glare Aria,Bram"]);
        assert_has(&stakes(&mut table), "By 5 or more");
        table.run(&["7", "8"]);
        assert_eq!(conditions(&table, "Aria"), "incapacitated,poisoned,stunned");
        assert_eq!(conditions(&table, "Bram"), "poisoned");
        assert_eq!(
            [37, 40],
            ["Aria", "Bram"].map(|it| table.creature(it)["hp"].clone())
        );
        table.run(&["next", "next", "pass"]);
        assert_eq!(conditions(&table, "Aria"), "poisoned");
    }

    #[test]
    fn a_failure_with_no_total_is_a_plain_one_and_the_log_says_so() {
        let mut table = glare(WORSE_BY_5);
        let log = table.run(&["use glare Aria", "fail"]);
        assert_has(&log, "Failing by 5 or more would mean: 3 cold, Stunned");
        assert_eq!(conditions(&table, "Aria"), "poisoned");
    }

    #[test]
    fn the_second_save_comes_before_the_next_turn_and_is_against_the_same_magic() {
        let mut table = glare(STONE);
        table.run(&[
            "set Aria magic-resistance=yes",
            "use glare Aria",
            "fail",
            "next",
            "next",
        ]);
        assert_eq!(table.state()["turn"], "Aria");
        assert_eq!(asked(&table, "mode"), "advantage");
        table.run(&["fail"]);
        assert_eq!(conditions(&table, "Aria"), "incapacitated,petrified");
        assert_has(&sheet(&mut table, "Aria"), "from Brute");
    }

    #[test]
    fn the_sheet_tells_how_long_the_first_stage_lasts_before_what_follows() {
        assert_has(
            &sheet(&mut glare(STONE), "Brute"),
            "Restrained (until its next turn ends; when its time is up: CON DC 12, Petrified)",
        );
    }

    #[test]
    fn the_time_is_not_up_for_what_is_cleared_or_suspended() {
        for lines in [
            &["clear Aria restrained"][..],
            &["set Aria immune=restrained", "next", "next"],
        ] {
            let mut table = glare(STONE);
            table.run(&["use glare Aria", "fail"]);
            table.run(lines);
            assert!(!table.is_asked(), "{lines:?}");
            assert_eq!(conditions(&table, "Aria"), "");
        }
    }

    #[test]
    fn the_end_of_the_fight_calls_for_the_second_save() {
        let mut table = glare(STONE);
        let log = table.run(&["use glare Aria", "fail", "end", "fail"]);
        assert_has(
            &log,
            "The fight is over, so the time of Aria's Restrained is up now",
        );
        table.restart();
        assert_eq!(conditions(&table, "Aria"), "incapacitated,petrified");
    }
}

mod attacks {
    use super::*;

    fn with_modifiers(modifiers: &str) -> Fight {
        fight(&format!(
            r#"(name: "Club", steps: [Attack((bonus: "2", reach: 5, modifiers: [{modifiers}],
            hit: [Damage(("1d4", Bludgeoning))]))])"#
        ))
    }

    #[test]
    fn an_attack_has_modifiers_of_its_own() {
        let mut table = with_modifiers(
            r#"When([Marks("grappled")], Advantage(Attacks)),
            When([Said("charmed-wood")], Adds(Attacks, "2")),
            When([Said("charmed-wood")], Adds(Damage, "3"))"#,
        );
        assert_has(&turn_line(&mut table), "say `charmed-wood`");
        assert_has(&sheet(&mut table, "Brute"), "+2 with `charmed-wood`");
        table.run(&["condition Aria grappled by=Brute", "attack Bram"]);
        assert_eq!(
            [asked(&table, "mode"), asked(&table, "bonus")],
            [json!("plain"), json!(2)]
        );
        table.run(&["miss", "attack Aria charmed-wood"]);
        assert_eq!(
            [asked(&table, "mode"), asked(&table, "bonus")],
            [json!("advantage"), json!(4)]
        );
        table.run(&["hit"]);
        assert_eq!(asked(&table, "max"), 7);
    }

    #[test]
    fn one_that_always_hits_asks_only_for_its_damage() {
        let mut table = with_modifiers("AlwaysHits");
        assert_has(&table.run(&["attack Aria"]), "a hit, with no roll");
        assert_eq!(asked(&table, "max"), 4);
    }

    #[test]
    fn a_grappler_with_no_room_is_refused() {
        let mut table = fight(
            r#"(name: "Bite", affects: [Not(Other(Holds("grappled", 1)))], steps: [Attack((bonus: "5",
            hit: [Give((condition: "grappled", effects: [Escape(12)]))]))])"#,
        );
        table.run(&["attack Aria", "hit", "attack Aria", "miss"]);
        assert_eq!(
            table.refusal("attack Bram"),
            "Brute already has another creature Grappled, so Bite cannot take Bram; `anyway` overrules that"
        );
        assert_has(
            &sheet(&mut table, "Brute"),
            "not while it has another creature Grappled",
        );
        table.run(&["attack Bram anyway", "hit"]);
        assert_eq!(conditions(&table, "Bram"), "grappled");
    }

    #[test]
    fn an_if_counts_those_that_it_holds() {
        let mut table =
            bite(r#"If([Not(Holds("grappled", 1))], [Give((condition: "grappled"))], [])"#);
        table.run(&["attack Aria", "hit", "attack Bram", "hit"]);
        assert_eq!(
            ["Aria", "Bram"].map(|it| conditions(&table, it)),
            ["grappled", ""]
        );
    }

    #[test]
    fn a_refusal_says_what_the_target_must_be() {
        let mut table = fight(
            r#"(name: "Stomp", affects: [Is("prone")], steps: [Damage(("5", Bludgeoning))]),
            (name: "Sip", affects: [Any([From("grappled"), Said("willing")])],
            steps: [Damage(("1", Piercing))])"#,
        );
        assert_eq!(
            table.refusal("use stomp Aria"),
            "Stomp needs a Prone target, and Aria is not; `anyway` overrules that"
        );
        assert_has(&sheet(&mut table, "Brute"), "only if the target is Prone");
        table.run(&["condition Aria grappled by=Bram"]);
        assert_has(
            &table.refusal("use sip Aria"),
            "Grappled by it or said to be `willing`",
        );
        table.run(&["use sip Aria willing", "attack Aria with=sip willing"]);
        table.run(&["condition Aria grappled by=Brute", "use sip Aria"]);
        assert_eq!(table.creature("Aria")["hp"], 37);
    }

    #[test]
    fn a_charge_is_a_part_of_its_own_and_can_lead_to_another_attack() {
        let mut table = fight(
            r#"(name: "Gore", steps: [Attack((bonus: "5", hit: [Damage(("1d6", Piercing)),
            If([Said("charge"), Other(UpTo(Medium))],
            [Damage(("2d6", Piercing)), Give((condition: "prone")), Use("Nip", 1)], [])]))]),
            (name: "Nip", steps: [Attack((bonus: "3", hit: [Damage(("1d4", Piercing))]))])"#,
        );
        table.run(&["set Bram size=large", "attack Bram charge", "hit", "4"]);
        assert!(!table.is_asked());
        table.run(&["attack Aria charge", "crit", "4", "9"]);
        assert_eq!(
            [asked(&table, "mode"), asked(&table, "bonus")],
            [json!("advantage"), json!(3)]
        );
        table.run(&["hit"]);
        assert_eq!(asked(&table, "max"), 4);
        table.run(&["2"]);
        assert_eq!(table.creature("Aria")["hp"], 25);
    }

    #[test]
    fn two_hands_roll_only_the_larger_die() {
        let mut table = bite(
            r#"If([Said("two-handed")], [Damage(("1d10", Slashing))], [Damage(("1d8", Slashing))])"#,
        );
        for (line, most) in [("attack Aria", 8), ("attack Aria two-handed", 10)] {
            table.run(&[line, "hit"]);
            assert_eq!(asked(&table, "max"), most);
            table.run(&["1"]);
        }
        assert_eq!(table.creature("Aria")["hp"], 38);
    }

    #[test]
    fn a_save_can_hang_on_the_target_and_need_bring_nothing_but_words() {
        let mut table = bite(
            r#"Damage(("2", Slashing)), If([Other(UpTo(Medium))],
            [Save((ability: Str, dc: Fixed(10), fail: [Say("is pushed 10 ft")]))], [])"#,
        );
        table.run(&["set Bram size=large", "attack Bram", "hit"]);
        assert!(!table.is_asked());
        assert_has(
            &table.run(&["attack Aria", "hit", "fail"]),
            "Aria is pushed 10 ft",
        );
        assert_has(
            &glare("fail: []").run(&["use glare Aria", "fail"]),
            "failed",
        );
    }

    #[test]
    fn the_type_of_damage_can_be_chosen() {
        let choice =
            r#"Choose([("cold", [Damage(("4", Cold))]), ("fire", [Damage(("4", Fire))])])"#;
        let log = bite(choice).run(&["attack Aria fire", "hit"]);
        assert_has(&log, "takes 4 fire");
        let mut table = glare(&format!("half: true, fail: [{choice}]"));
        assert_has(
            &table.run(&["use glare Aria", "cold", "pass"]),
            "takes 2 cold",
        );
    }
}

mod conditions {
    use super::*;

    #[test]
    fn a_weakness_weighs_on_strength_until_it_is_shaken_off() {
        let mut table = glare(
            r#"fail: [Give((condition: "weakened", repeats: true, effects: [Adds(Damage, "-1d4"),
            When([Using(Str)], Disadvantage(Attacks))]))]"#,
        );
        table.run(&[
            "use glare Aria",
            "fail",
            "next",
            "attack Brute +5 1d8+6 far",
        ]);
        assert_eq!(asked(&table, "mode"), "plain");
        table.run(&["miss", "attack Brute +5 1d8+6 slashing"]);
        assert_eq!(asked(&table, "mode"), "disadvantage");
        table.run(&["hit"]);
        assert_eq!([asked(&table, "min"), asked(&table, "max")], [3, 13]);
        table.run(&["5", "next", "pass"]);
        assert_eq!(conditions(&table, "Aria"), "");
    }

    #[test]
    fn one_that_is_for_an_attack_also_ends_with_its_time() {
        let mut table = bite(
            r#"Give((condition: "hampered", lasts: OwnTurnStart,
            effects: [Speed(Feet(-10)), Disadvantage(Attacks), UsedUp(Attacks)]))"#,
        );
        table.run(&[
            "attack Aria,Bram",
            "hit",
            "hit",
            "next",
            "attack Brute +5 1",
            "miss",
            "next",
        ]);
        assert_eq!(
            [30, 20],
            ["Aria", "Bram"].map(|it| table.creature(it)["speed"].clone())
        );
        table.run(&["next"]);
        assert_eq!(table.creature("Bram")["speed"], 30);
    }

    #[test]
    fn a_wound_bleeds_with_no_warning_until_another_stanches_it() {
        let mut table = bite(
            r#"Give((condition: "wound", effects: [EscapeWith(Medicine, 12),
            On((on: TurnStarts, steps: [Damage(("3", None))]))]))"#,
        );
        let log = table.run(&["set Aria resist=fire", "attack Aria", "hit", "next"]);
        assert_lacks(&log, "With no type");
        assert_eq!(table.creature("Aria")["hp"], 37);
        assert_has(
            &turn_line(&mut table),
            "escape with Medicine DC 12 (`escape a`)",
        );
        table.run(&["set Bram skills=medicine:4", "escape Aria by=Bram"]);
        assert_eq!(
            [asked(&table, "who"), asked(&table, "bonus")],
            [json!("Bram"), json!(4)]
        );
        table.run(&["12"]);
        assert_eq!(conditions(&table, "Aria"), "");
    }

    #[test]
    fn damage_can_call_for_the_save_that_ends_a_charm() {
        let mut table = glare(
            r#"fail: [Give((condition: "charmed", effects: [On((on: TakesDamage,
            steps: [Save((ability: Wis, dc: Fixed(12), pass: [EndsItself]))]))]))]"#,
        );
        table.run(&[
            "use glare Aria",
            "fail",
            "damage Aria 1",
            "fail",
            "damage Aria 1",
        ]);
        assert_has(&stakes(&mut table), "A pass ends Charmed.");
        table.run(&["pass"]);
        assert_eq!(conditions(&table, "Aria"), "");
    }

    const SWALLOW: &str = r#"Give((condition: "swallowed", effects: [Brings("restrained"),
        ThrownUp(20, 14), EndsWhenSourceFalls, On((on: SourceTurnStarts, steps: [Damage(("2", Acid))])),
        On((on: Ends, steps: [Leaves("prone")]))]))"#;

    #[test]
    fn enough_damage_from_inside_in_one_turn_may_free_all_who_are_swallowed() {
        let mut table = bite(SWALLOW);
        table.run(&[
            "attack Aria,Bram",
            "hit",
            "hit",
            "next",
            "damage Brute 19",
            "next",
        ]);
        table.run(&["damage Brute 19", "next", "next"]);
        assert!(!table.is_asked());
        assert_eq!(table.creature("Aria")["hp"], 38);
        table.run(&["damage Brute 10", "damage Brute 10", "next"]);
        assert_eq!(
            [asked(&table, "who"), asked(&table, "dc")],
            [json!("Brute"), json!(14)]
        );
        assert_has(&table.run(&["fail"]), "Brute throws up Aria and Bram");
        assert_eq!(
            ["Aria", "Bram"].map(|it| conditions(&table, it)),
            ["prone"; 2]
        );
    }

    #[test]
    fn damage_from_outside_frees_the_swallowed_only_by_killing() {
        let mut table = bite(SWALLOW);
        table.run(&[
            "attack Aria",
            "hit",
            "next",
            "next",
            "damage Brute 50",
            "next",
        ]);
        assert!(!table.is_asked());
        table.run(&["damage Brute 50"]);
        assert_eq!(conditions(&table, "Aria"), "prone");
    }

    #[test]
    fn a_feature_can_take_concentration() {
        let mut table = fight(
            r#"(name: "Song", concentration: true, steps: [Save((ability: Wis, dc: Fixed(11),
            fail: [Give((condition: "charmed"))]))]),
            (name: "Fade", concentration: true, targets: Itself, steps: [Give((condition: "invisible"))]),
            (name: "Gloom", concentration: true, targets: Itself, steps: [Say("darkens the room")])"#,
        );
        table.run(&["use song Aria,Bram", "pass", "fail"]);
        assert_eq!(conditions(&table, "Bram"), "charmed");
        table.run(&["use fade"]);
        assert_eq!(conditions(&table, "Bram"), "");
        table.run(&["damage Brute 1", "fail"]);
        assert_eq!(conditions(&table, "Brute"), "");
        table.run(&["use gloom"]);
        assert_eq!(table.creature("Brute")["concentration"], "gloom");
    }

    #[test]
    fn what_cures_a_disease_ends_one_that_is_so_marked() {
        for cure in [
            "cast lesser-restoration Aria disease by=Bram free",
            "cast heal Aria by=Bram free",
            "use cure-disease Aria by=Bram",
        ] {
            let mut table = bite(r#"Give((condition: "fever", effects: [Disease, NoHealing]))"#);
            table.run(&["option edition=2014", "set Bram class=paladin level=3"]);
            let log = table.run(&["attack Aria,Bram", "hit", "hit"]);
            assert_has(&log, "Bram is immune to Fever");
            table.run(&["cast remove-curse Aria by=Bram free"]);
            assert_eq!(conditions(&table, "Aria"), "fever");
            table.run(&[cure]);
            assert_eq!(conditions(&table, "Aria"), "", "{cure}");
        }
    }

    #[test]
    fn a_step_can_make_a_check() {
        let mut table = fight(r#"(name: "Sniff", targets: Itself, steps: [Checks(Perception)])"#);
        let log = table.run(&["set Brute skills=perception:9", "use sniff", "nat 5"]);
        assert_has(&log, "Brute: Perception check: d20 [5] (typed) +9 = 14");
    }

    #[test]
    fn one_of_several_holds_is_escaped_at_a_time() {
        let mut table = bite(r#"Give((condition: "grappled", effects: [Escape(12)]))"#);
        table.run(&["attack Aria", "hit", "condition Aria grappled by=Bram"]);
        assert_has(
            &table.refusal("escape Aria by=Bram"),
            "only Aria can escape",
        );
        assert_has(
            &table.refusal("escape Bram from=Brute"),
            "nothing from Brute",
        );
        table.run(&["escape Aria from=Bram", "14"]);
        assert_eq!(asked(&table, "dc"), 12);
        assert_has(
            &table.run(&["pass"]),
            "Aria has yet to escape Grappled from Brute",
        );
        table.run(&["escape Aria", "12"]);
        assert_eq!(conditions(&table, "Aria"), "");
    }
}
