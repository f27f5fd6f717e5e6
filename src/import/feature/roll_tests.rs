//! Each kind of clause that an attack or a save can have.

use super::read_all;
use crate::content::ron;
use crate::import::PrintedFeature;
use crate::model::dnd5e::{Feature, FeatureKind};

const HIT: &str = "Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage";
const BITE: &str = r#"Attack((bonus:"5",reach:5,hit:[Damage(("1d6+3",Piercing))"#;
const SAVE: &str = "The target must succeed on a DC 12 Wisdom saving throw";

/// The first of a sheet's actions.
fn first_of(entries: &[(&str, &str)]) -> Feature {
    let entry = |&(name, text): &(&str, &str)| PrintedFeature {
        section: FeatureKind::Action,
        name: name.into(),
        text: text.into(),
    };
    let entries: Vec<_> = entries.iter().map(entry).collect();
    read_all(&entries).unwrap().0.remove(0)
}

fn read(text: &str) -> Feature {
    first_of(&[("Nip", text)])
}

/// Its steps in RON, then any area, then what its targets must be.
fn does(feature: &Feature) -> String {
    let steps = ron().to_string(&feature.steps).unwrap();
    let mut words = vec![steps[1..steps.len() - 1].into(), feature.area.to_string()];
    words.extend(
        feature
            .affects
            .iter()
            .map(|it| ron().to_string(it).unwrap()),
    );
    words.retain(|it| !it.is_empty());
    words.join(" ")
}

#[track_caller]
fn reads(text: &str, steps: &str, manual: &str) {
    let feature = read(text);
    assert_eq!((&*does(&feature), &*feature.manual), (steps, manual));
}

/// For a plain bite with more text after its damage.
#[track_caller]
fn bite_reads(more: &str, adds: &str, manual: &str) {
    reads(&format!("{HIT}{more}"), &format!("{BITE}{adds}]))"), manual);
}

/// For the words after `saving throw or`.
#[track_caller]
fn failure_reads(words: &str, fail: &str, manual: &str) {
    let steps = format!("Save((ability:Wis,dc:Fixed(12),fail:[{fail}]))");
    reads(&format!("{SAVE} or {words}"), &steps, manual);
}

#[test]
fn attacks_are_read_in_both_wordings() {
    bite_reads(".", "", "");
    reads(
        "Melee Attack Roll: +5, reach 5 ft. 6 (1d6 + 3) Piercing damage.",
        &format!("{BITE}]))"),
        "",
    );
    reads(
        "*Ranged Spell Attack:* −1 to hit, range 30/90 ft. *Hit:* 1 cold damage plus 2(1d4) acid damage.",
        r#"Attack((bonus:"-1",range:(30,90),magical:true,hit:[Damage(("1",Cold)),Damage(("1d4",Acid))]))"#,
        "",
    );
}

#[test]
fn slips_and_shorthand_in_damage_are_read() {
    for damage in [
        "6 (ld6 + 3) piercing damage",
        "6 (1 d6 + 3) piercing",
        "(1d6 + 3) piercing damage",
        "1d6+3 (6) piercing",
    ] {
        reads(
            &format!("Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: {damage}."),
            &format!("{BITE}]))"),
            "",
        );
    }
}

#[test]
fn half_on_a_pass_has_many_wordings() {
    for words in [
        "must make a DC l2 Dexterity saving throw, taking 7 (2d6) fire damage on failed save, or half as much on a success",
        "must succeed a DC 12 Dex save, taking 7 (2d6) fire damage, or half as much damage on a success",
        "must make a DC 12 Dexterity saving throw or take 7 (2d6) fire damage, or half as much on a successful save",
        "takes 7 (2d6) fire damage, or half damage with a successful DC 12 Dexterity saving throw",
    ] {
        let does = r#"Save((ability:Dex,dc:Fixed(12),fail:[Damage(("2d6",Fire))],half:true)) each within 5 ft"#;
        reads(&format!("Each creature within 5 feet {words}."), does, "");
    }
}

#[test]
fn the_terms_of_an_attack_say_whom_it_can_hit() {
    let against = |whom| {
        format!(
            "Melee Weapon Attack: +5 to hit, reach 5 ft., {whom}. Hit: 6 (1d6 + 3) piercing damage."
        )
    };
    reads(
        &against("one Small or smaller prone creature"),
        &format!(r#"{BITE}])) UpTo(Small) Is("prone")"#),
        "",
    );
    reads(
        &against("one creature that is grappled by the newt, prone, or stunned"),
        &format!(r#"{BITE}])) Any([From("grappled"),Is("prone"),Is("stunned")])"#),
        "",
    );
    reads(
        &against("one prone creature, or one that is wet"),
        &format!("{BITE}]))"),
        "The attack is against one prone creature, or one that is wet.",
    );
}

#[test]
fn damage_under_a_proviso_is_never_added_outright() {
    bite_reads(
        ", plus 2 (1d4) Fire damage if the attack roll had Advantage.",
        r#",If([HadAdvantage],[Damage(("1d4",Fire))],[])"#,
        "",
    );
    bite_reads(
        " plus 2 (1d4) Fire damage if the target is a Plant.",
        r#",If([Other(Type([Plant]))],[Damage(("1d4",Fire))],[])"#,
        "",
    );
    bite_reads(
        " plus 2 (1d4) Fire damage if it is dry.",
        "",
        "The target takes the damage that is rolled, plus 2 (1d4) Fire damage if it is dry.",
    );
    let if_wet = "It takes 2 (1d4) Cold damage and falls prone if it is wet.";
    bite_reads(&format!(". {if_wet}"), "", if_wet);
}

#[test]
fn other_damage_can_stand_in_for_the_usual() {
    reads(
        &format!("{HIT}, or 2 (1d4) Cold damage if the swarm is Bloodied."),
        r#"Attack((bonus:"5",reach:5,hit:[If([Bloodied],[Damage(("1d4",Cold))],[Damage(("1d6+3",Piercing))])]))"#,
        "",
    );
    reads(
        &format!(
            "{HIT} plus 1 fire damage, or 7 (1d8 + 3) piercing damage plus 2 fire damage if used with two hands."
        ),
        concat!(
            r#"Attack((bonus:"5",reach:5,hit:[If([Said("two-handed")],[Damage(("1d8+3",Piercing)),Damage(("2",Fire))],"#,
            r#"[Damage(("1d6+3",Piercing)),Damage(("1",Fire))])]))"#
        ),
        "",
    );
    reads(
        &format!("{HIT}, or half damage if the mob is bloodied."),
        &format!("{BITE}],modifiers:[When([Bloodied],DealsHalf)]))"),
        "",
    );
}

#[test]
fn a_damage_type_can_be_a_choice() {
    bite_reads(
        " plus 2 (1d4) cold damage or acid damage (the newt's choice).",
        r#",Either([("cold",[Damage(("1d4",Cold))]),("acid",[Damage(("1d4",Acid))])])"#,
        "",
    );
}

#[test]
fn a_charge_is_a_proviso() {
    bite_reads(
        ". If the elk moved 20+ feet straight toward it immediately before the hit, it takes an extra 2 (1d4) Cold \
         damage and is knocked prone.",
        r#",If([Charged(20)],[Damage(("1d4",Cold)),Give((condition:"prone"))],[])"#,
        "",
    );
    bite_reads(
        ". If the elk moves at least 10 feet straight towards the target before the attack the target makes a DC 12 \
         Strength saving throw falling prone on a failure.",
        r#",If([Charged(10)],[Save((ability:Str,dc:Fixed(12),fail:[Give((condition:"prone"))]))],[])"#,
        "",
    );
}

#[test]
fn a_proviso_can_have_an_otherwise() {
    bite_reads(
        ". If the target has 9 hp or fewer, it dies. Otherwise, it is knocked prone.",
        r#",If([Other(HpAtMost(9))],[Dies],[Give((condition:"prone"))])"#,
        "",
    );
}

#[test]
fn a_grapple_has_its_size_its_dc_and_what_it_brings() {
    for words in [
        ". If the target is Large or smaller, it is grappled (escape DC 13). Until this grapple ends, it is restrained.",
        ", and, if the target is Large or smaller, it is grappled (escape DC 13) and restrained.",
        " and, if the target is Large or smaller, it is grappled and restrained (escape DC 13).",
    ] {
        let grapple = r#",Give((condition:"grappled",effects:[Brings("restrained"),Escape(13)],up_to:Large))"#;
        bite_reads(words, grapple, "");
    }
    bite_reads(
        ". The target is blinded if it has eyes.",
        "",
        "The target is blinded if it has eyes.",
    );
}

#[test]
fn a_grappler_has_room_for_one_unless_its_limbs_are_counted() {
    let grab = format!(
        "{HIT}, and it is grappled. Until this grapple ends, the newt can't use its fin on a different target."
    );
    reads(
        &grab,
        &format!(r#"{BITE},Give((condition:"grappled"))])) Not(Other(Holds("grappled",1)))"#),
        "",
    );
    reads(
        &format!("{grab} The newt has three long fins, each of which can grapple one target."),
        &format!(r#"{BITE},Give((condition:"grappled",most:3))]))"#),
        "",
    );
}

#[test]
fn a_grapple_can_help_the_attack_that_made_it() {
    let grab = format!("{HIT}, and it is grappled. Until this grapple ends, the newt");
    let held = format!(r#"{BITE},Give((condition:"grappled"))]"#);
    reads(
        &format!("{grab} can automatically hit the target with its nip."),
        &format!(r#"{held},modifiers:[When([Marks("grappled")],AlwaysHits)]))"#),
        "",
    );
    reads(
        &format!("{grab} has advantage on nip attacks against it."),
        &format!(r#"{held},modifiers:[When([Marks("grappled")],Advantage(Attacks))]))"#),
        "",
    );
    let other = "Until this grapple ends, the newt can automatically hit the target with its tail.";
    reads(
        &format!("{HIT}, and it is grappled. {other}"),
        &format!("{held}))"),
        other,
    );
}

#[test]
fn a_check_can_free_the_restrained() {
    for words in [
        "As an action, the target can make a DC 11 Strength check, bursting the web on a success.",
        "A creature, including the target, can take its action to free it by succeeding on a DC 11 Strength check.",
    ] {
        let web = r#",Give((condition:"restrained",effects:[EscapeBy(Str,11)]))"#;
        bite_reads(&format!(", and it is restrained. {words}"), web, "");
    }
}

#[test]
fn a_swallow_bites_one_who_is_grappled() {
    let gulp = "The newt makes one bite attack against a creature it is grappling. If the attack hits, the target is \
                swallowed. While swallowed, it takes 2 (1d4) acid damage at the start of each of the newt's turns.";
    let feature = first_of(&[
        ("Gulp", gulp),
        ("Bite", &format!("{HIT}, and it is grappled.")),
    ]);
    let swallows = concat!(
        r#",Replaces("grappled"),Give((condition:"swallowed",effects:[On((on:Ends,steps:[Leaves("prone")])),"#,
        r#"On((on:SourceTurnStarts,steps:[Damage(("1d4",Acid))])),EndsWhenSourceFalls]))])) From("grappled")"#
    );
    assert_eq!(
        (does(&feature), &*feature.manual),
        (format!("{BITE}{swallows}"), "")
    );
}

#[test]
fn a_hit_can_call_for_a_save() {
    bite_reads(
        ", and the target must succeed on a DC 11 Constitution saving throw or be poisoned for 1 minute. It can repeat \
         the saving throw at the end of each of its turns. If the save fails by 5 or more, it is also stunned.",
        concat!(
            r#",Save((ability:Con,dc:Fixed(11),fail:[Give((condition:"poisoned",lasts:Rounds(10),repeats:true)),"#,
            r#"If([FailedBy(5)],[Give((condition:"stunned",effects:[Needs("poisoned")],lasts:Rounds(10)))],[])]))"#
        ),
        "",
    );
}

#[test]
fn a_save_after_a_hit_halves_only_its_own_damage() {
    bite_reads(
        " plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 11 Constitution saving throw.",
        r#",Save((ability:Con,dc:Fixed(11),fail:[Damage(("2d6",Poison))],half:true))"#,
        "",
    );
}

#[test]
fn saves_are_read_in_both_wordings() {
    for text in [
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 7 (2d6) Fire damage. Success: Half damage.",
        "The newt spits a 15-foot cone of sparks. Each creature there must make a DC 13 Dexterity saving throw, \
         taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
        "The newt fires sparks in a 15-foot cone. Creatures in the area make a DC 13 Dexterity saving throw taking \
         7 (2d6) fire damage on a failure or half damage on a success.",
        "Each creature in a 15-foot cone takes 7 (2d6) fire damage; a successful DC 13 Dexterity saving throw halves the damage.",
    ] {
        let fire =
            r#"Save((ability:Dex,dc:Fixed(13),fail:[Damage(("2d6",Fire))],half:true)) 15-ft cone"#;
        reads(text, fire, "");
    }
}

#[test]
fn a_failure_can_do_more_than_its_damage() {
    for words in [
        "makes a DC 12 Wisdom saving throw. On a failure, it takes 3 (1d6) cold damage and is blinded for 1 minute. On a \
         success, it takes half the damage and isn't blinded.",
        "makes a DC 12 Wisdom saving throw, taking 3 (1d6) cold damage on a failure or half on a success. A creature \
         that fails the save is blinded for 1 minute.",
        "takes 3 (1d6) cold damage and is blinded for 1 minute; a successful DC 12 Wisdom saving throw halves the damage \
         and negates the blindness.",
    ] {
        let steps = r#"Save((ability:Wis,dc:Fixed(12),fail:[Damage(("1d6",Cold)),Give((condition:"blinded",lasts:Rounds(10)))],half:true))"#;
        reads(&format!("The target {words}"), steps, "");
    }
}

#[test]
fn damage_before_a_save_is_dealt_whatever_comes_of_it() {
    reads(
        "The muck causes 3 (1d6) acid damage and each target must succeed on a DC 12 Wisdom saving throw or fall prone.",
        r#"Damage(("1d6",Acid)),Save((ability:Wis,dc:Fixed(12),fail:[Give((condition:"prone"))]))"#,
        "",
    );
}

#[test]
fn a_save_says_whom_it_reaches() {
    let dies = "Save((ability:Wis,dc:Fixed(12),fail:[Dies]))";
    reads(
        "Each hostile creature within 20 feet that can see or hear it and that isn't a plant must succeed on a DC 12 \
         Wisdom saving throw or die.",
        &format!(
            r#"{dies} each within 20 ft, those who see or hear it Opposed Any([Not(Is("blinded")),Not(Is("deafened"))]) Not(Is("unconscious")) Not(Type([Plant]))"#
        ),
        "",
    );
    reads(
        "The newt targets one creature within 20 feet, forcing it to make a DC 12 Wisdom saving throw. On a failure, it dies.",
        &format!("{dies} one within 20 ft"),
        "",
    );
    reads(
        "Each wet creature must succeed on a DC 12 Wisdom saving throw or die.",
        dies,
        "Each wet creature must succeed on a DC 12 Wisdom saving throw.",
    );
}

#[test]
fn a_second_failure_comes_as_the_next_turn_ends() {
    for text in [
        "Wisdom Saving Throw: DC 12. First Failure: It has the Charmed condition and repeats the save at the end of \
         its next turn. Second Failure: It has the Stunned condition.".into(),
        format!("{SAVE} or be charmed. It must repeat the saving throw at the end of its next turn, becoming stunned on \
         a failure or ending the effect on a success."),
    ] {
        let steps = concat!(
            r#"Save((ability:Wis,dc:Fixed(12),fail:[Give((condition:"charmed",effects:[On((on:TimeIsUp,steps:["#,
            r#"Save((ability:Wis,dc:Fixed(12),fail:[Give((condition:"stunned"))]))]))],lasts:TargetTurnEnd))]))"#
        );
        reads(&text, steps, "");
    }
}

#[test]
fn a_repeated_save_is_the_first_one_unless_it_says_otherwise() {
    let each_turn = "at the end of each of its turns, ending the effect on a success.";
    failure_reads(
        &format!("be blinded. It can make a DC 9 Constitution saving throw {each_turn}"),
        r#"Give((condition:"blinded",effects:[EndsOnSave(Con,9)]))"#,
        "",
    );
    failure_reads(
        &format!("be blinded and deafened. It repeats the Wisdom saving throw {each_turn}"),
        r#"Give((condition:"nip",effects:[Brings("blinded"),Brings("deafened")],repeats:true))"#,
        "",
    );
    let another = format!(
        "It must also make a DC 9 Charisma saving throw or babble. It repeats the save {each_turn}"
    );
    failure_reads(
        &format!("be blinded. {another}"),
        r#"Give((condition:"blinded"))"#,
        &another,
    );
}

#[test]
fn a_pass_can_make_the_target_immune() {
    let immune = r#"Save((ability:Wis,dc:Fixed(12),fail:[Dies],pass:[GrowsImmune("Nip")]))"#;
    for what in ["the newt's Nip", "Nip", "this effect"] {
        let text = format!(
            "{SAVE} or die. When it succeeds on the saving throw, it is immune to {what} for 24 hours."
        );
        reads(&text, immune, "");
    }
    let to_fire = "A creature that successfully saves is immune to fire for 24 hours.";
    failure_reads(&format!("die. {to_fire}"), "Dies", to_fire);
}

#[test]
fn a_condition_can_end_with_a_blow_a_cure_or_a_turn() {
    failure_reads(
        "fall unconscious for 1 hour or until it takes damage.",
        r#"Give((condition:"unconscious",effects:[On((on:TakesDamage,steps:[EndsItself]))],lasts:Rounds(600)))"#,
        "",
    );
    failure_reads(
        "be poisoned until the disease is cured.",
        r#"Give((condition:"poisoned",effects:[Disease]))"#,
        "",
    );
    failure_reads(
        "be cursed.",
        r#"Give((condition:"cursed",effects:[Curse]))"#,
        "",
    );
    failure_reads(
        "be charmed until the end of the newts next turn.",
        r#"Give((condition:"charmed",lasts:OwnTurnEnd))"#,
        "",
    );
    failure_reads(
        "be charmed until the end of the victim's next turn.",
        r#"Give((condition:"charmed",lasts:TargetTurnEnd))"#,
        "",
    );
}

#[test]
fn a_condition_is_not_given_without_a_duration_that_it_may_share() {
    bite_reads(
        ". It is blinded, deafened, and muddled for 1 minute.",
        "",
        "It is blinded, deafened, and muddled for 1 minute.",
    );
}

#[test]
fn a_lasting_effect_takes_the_name_of_its_entry() {
    for (words, effects) in [
        ("its speed is halved", "Speed(Halved)"),
        ("it can't take reactions", "NoReactions"),
        ("it becomes vulnerable to fire damage", "VulnerableTo(Fire)"),
        ("it can't regain hp", "NoHealing"),
        ("it can't speak", r#"Reminder("cannot speak")"#),
        ("it takes a -2 penalty to AC", "Ac(-2)"),
        (
            "it has disadvantage on Dexterity saves",
            "Disadvantage(Save(Dex))",
        ),
        (
            "it suffers disadvantage on weapon attack rolls",
            "When([Weapon],Disadvantage(Attacks))",
        ),
        (
            "it has disadvantage on its next attack roll",
            "Disadvantage(Attacks),UsedUp(Attacks)",
        ),
    ] {
        let give = format!(r#",Give((condition:"nip",effects:[{effects}],lasts:Rounds(10)))"#);
        bite_reads(&format!(", and {words} for 1 minute."), &give, "");
    }
    bite_reads(
        ", and it takes 2 (1d4) Acid damage at the start of each of its turns.",
        r#",Give((condition:"nip",effects:[On((on:TurnStarts,steps:[Damage(("1d4",Acid))]))]))"#,
        "`clear WHO nip` ends it, when that is due.",
    );
}

#[test]
fn an_entry_that_is_named_like_a_ready_made_condition_does_not_give_that() {
    let text = format!("{HIT}, and its speed is halved for 1 minute.");
    for name in ["Bane", "Haste", "Stalwart", "Exhaustion"] {
        let id = name.to_lowercase();
        let give =
            format!(r#"Give((condition:"{id}-effect",effects:[Speed(Halved)],lasts:Rounds(10)))"#);
        assert_eq!(
            does(&first_of(&[(name, &text)])),
            format!("{BITE},{give}]))")
        );
    }
}

#[test]
fn a_fire_burns_until_it_is_put_out() {
    bite_reads(
        ", and it ignites. Until someone takes an action to douse the fire, it takes 2 (1d4) fire damage at the start of its turn.",
        r#",Give((condition:"burning",effects:[Reminder("an action puts it out"),On((on:TurnStarts,steps:[Damage(("1d4",Fire))])),UntilRested]))"#,
        "",
    );
}

#[test]
fn a_hit_can_drain_and_feed() {
    bite_reads(
        ". The target's hp maximum is reduced by an amount equal to the damage taken, and the newt regains an equal \
         number of hit points. The target dies if this effect reduces its hp maximum to 0.",
        r#",FromDamage([Drains("damage"),OnItself([Heal("damage")])])"#,
        "",
    );
    bite_reads(
        ". The newt gains temporary HP equal to half the piercing damage dealt.",
        r#",FromDamageOf(Piercing,[OnItself([Temp("half_damage")])])"#,
        "",
    );
}

#[test]
fn a_hit_can_do_more_to_one_that_it_fells() {
    bite_reads(
        ". If this damage reduces the target to 0 HP, it is stable.",
        ",Felling(None,[Stabilizes])",
        "",
    );
}

#[test]
fn moves_are_told() {
    failure_reads(
        "be pushed 10 feet away from the newt.",
        r#"Say("is pushed 10 ft away")"#,
        "",
    );
    reads(
        &format!(
            "{SAVE} or gain one level of exhaustion. The newt can then swim up to half its speed."
        ),
        r#"Save((ability:Wis,dc:Fixed(12),fail:[Give((condition:"exhaustion"))])),OnItself([Say("may swim half its Speed")])"#,
        "",
    );
}

#[test]
fn the_rest_of_a_sentence_is_left_with_what_it_hangs_on() {
    bite_reads(" and is muddled.", "", "On a hit, the target is muddled.");
    bite_reads(
        ", and it is grappled. Until this grapple ends, it is blinded and can't hum.",
        r#",Give((condition:"grappled",effects:[Brings("blinded")]))"#,
        "While the target is Grappled, the target can't hum.",
    );
    failure_reads(
        "take 3 (1d6) cold damage and be muddled for 1 hour or until dawn.",
        r#"Damage(("1d6",Cold))"#,
        "The target must pass the save or be muddled for 1 hour or until dawn.",
    );
    failure_reads(
        "be blinded for 1d4 rounds.",
        r#"Give((condition:"blinded"))"#,
        "Blinded lasts for 1d4 rounds.",
    );
    reads(
        "The target makes a DC 12 Wisdom saving throw. On a failure, it takes 3 (1d6) cold damage and is muddled. On a \
         success, it takes half the damage and isn't muddled.",
        r#"Save((ability:Wis,dc:Fixed(12),fail:[Damage(("1d6",Cold))],half:true))"#,
        "On a failed save, the target is muddled. On a passed save, the target takes half damage and isn't muddled.",
    );
}

#[test]
fn a_save_that_might_be_run_wrongly_is_not_run() {
    let save = "must succeed on a DC 12 Wisdom saving throw or take 3 (1d6) cold damage";
    for text in [
        format!("It shoots one of the following rays. Frost. The target {save}."),
        format!("If the toad takes 10 damage or more in a turn, it {save}."),
        format!("The target {save}. Those who succeed suffer half."),
    ] {
        assert_eq!(read(&text).steps, [], "{text}");
    }
}

#[test]
fn options_stop_a_save_but_not_the_hit_before_them() {
    let options = format!("1. Daze. {SAVE} or be stunned. 2. Mock. It laughs.");
    assert_eq!(read(&format!("It shoots a ray: {options}")).steps, []);
    let more = format!("The target suffers one of the following: {options}");
    bite_reads(&format!(". {more}"), "", &more);
}

#[test]
fn damage_before_the_label_of_a_hit_is_not_the_hit() {
    for aside in ["Miss: 2 fire damage", "Critical Hit: 9 fire damage"] {
        reads(
            &format!(
                "Melee Attack Roll: +5, reach 5 ft. {aside}. Hit: 6 (1d6 + 3) Piercing damage."
            ),
            &format!("{BITE}]))"),
            &format!("Of the attack roll, the text adds: {aside}."),
        );
    }
}

#[test]
fn a_proviso_after_a_comma_holds_damage_back() {
    for proviso in [
        "but only against undead",
        "if it is wet",
        "unless it is wet",
    ] {
        let more = format!("plus 7 (2d6) fire damage, {proviso}.");
        let manual = format!("The target takes the damage that is rolled, {more}");
        bite_reads(&format!(" {more}"), "", &manual);
    }
}

#[test]
fn a_pass_that_halves_one_type_of_two_is_not_run() {
    let text = format!(
        "{SAVE}. On a failure, it takes 4 fire damage and 4 cold damage. On a success, it takes half the fire damage."
    );
    assert!(!read(&text).is_automated());
}

#[test]
fn a_forced_move_goes_the_way_that_it_says() {
    failure_reads(
        "be pushed 10 feet toward the newt.",
        r#"Say("is pushed 10 ft closer")"#,
        "",
    );
}

#[test]
fn a_duration_that_is_left_names_each_of_its_conditions() {
    failure_reads(
        "be blinded and deafened for 1d4 rounds.",
        r#"Give((condition:"blinded")),Give((condition:"deafened"))"#,
        "Each of Blinded and Deafened lasts for 1d4 rounds.",
    );
}

#[test]
fn an_escape_dc_that_does_not_fit_is_left() {
    let grapple = "the target is grappled (escape DC 999).";
    bite_reads(
        &format!(", and {grapple}"),
        "",
        &format!("On a hit, {grapple}"),
    );
}

#[test]
fn an_effect_has_a_name_even_if_its_entry_has_no_letters() {
    assert_eq!(&*super::effects::own_condition("???"), "effect");
}
