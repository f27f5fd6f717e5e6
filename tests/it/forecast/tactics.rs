//! What the creatures of a forecast choose to do.

use fray::forecast::{Report, Request};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use super::{CASTERS, SKIRMISH, STANDARD, fight, logs, report, request, spread, try_forecast};
use crate::support::{assert_has, assert_lacks};

fn unplayed(report: &Report) -> String {
    let each = report.unplayed().into_iter();
    each.map(|it| format!("{}: {it}\n", it.owner)).collect()
}

#[test]
fn casters_cast_heal_and_react() {
    let casters = fight::<Dnd5e>(CASTERS);
    let logs = logs(&casters, 12).concat();
    for deed in [
        "Dain casts Fireball",
        "Cora casts Healing Word",
        "casts Counterspell",
        "casts Shield",
        "Sneak Attack",
        "Action Surge",
    ] {
        assert_has(&logs, deed);
    }
}

#[test]
fn what_no_fight_uses_is_listed() {
    let unplayed = unplayed(&report(&fight::<Dnd5e>(CASTERS), 20));
    assert_has(&unplayed, "Mage: Invisibility\n");
    assert_lacks(&unplayed, "Fireball");
    assert_lacks(&unplayed, "Sneak Attack");
}

#[test]
fn an_area_covers_half_of_the_other_side() {
    let mut party =
        fight::<Dnd5e>("pc Dain 90 12 class=wizard level=5 int=16 spells=fireball at=20");
    party.run("add ogre x5 at=1");
    let log = logs(&party, 1).concat();
    let first_turn = log.split("Ogre 1's turn").next().unwrap();
    assert_eq!(first_turn.matches("DEX save").count(), 3, "{first_turn}");
}

#[test]
fn a_slot_is_spent_even_on_a_trifle_if_there_is_nothing_else() {
    let duel = fight::<Dnd5e>(
        "pc Dain 90 12 class=wizard level=1 spells=magic-missile at=20
        add rat at=1",
    );
    let report = report(&duel, 10);
    assert_eq!((spread(&report).wins, spread(&report).lengths[0]), (10, 10));
}

#[test]
fn a_dragon_breathes_and_takes_legendary_actions() {
    let mut lair = fight::<Dnd5e>(&CASTERS.replace(" 44 ", " 440 ").replace(" 38 ", " 380 "));
    lair.run("remove foes");
    lair.run("add \"adult red dragon\"");
    let logs = logs(&lair, 2).concat();
    assert_has(&logs, "Fire Breath");
    assert_has(&logs, "Pounce");
}

#[test]
fn a_shugenja_invokes() {
    assert_has(&logs(&fight::<L5r>(SKIRMISH), 3).concat(), "Ember Fan");
}

#[test]
fn wounds_count_and_a_fight_goes_on_from_where_it_stands() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    let fresh = report(&fight, 200);
    for line in ["initiative", "next", "next", "set pcs hp=3"] {
        fight.run(line);
    }
    let worn = report(&fight, 200);
    assert!(spread(&worn).anyone.down > 5 * spread(&fresh).anyone.down);
    assert_lacks(&logs(&fight, 1).concat(), "The fight begins");
}

#[test]
fn an_encounter_takes_the_place_of_the_present_foes() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    fight.run("add tarrasque");
    fight.run("initiative");
    fight.run("add rat into=Cellar");
    let request = Request {
        encounter: Some("Cellar".into()),
        ..request(50)
    };
    let report = try_forecast(&fight, &request).unwrap();
    assert_eq!((spread(&report).wins, spread(&report).anyone.down), (50, 0));
}

#[test]
fn the_campaigns_options_hold() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    assert!(report(&fight, 1).by_targeting(true).is_empty());
    let without = report(&fight, 100);
    fight.run("option resolve=all");
    let with = report(&fight, 100);
    assert_eq!(with.by_targeting(true), without.by_targeting(false));
    assert_ne!(with.by_targeting(false), without.by_targeting(false));
}

#[test]
fn what_is_left_to_the_gm_or_lacks_a_score_is_listed() {
    let monk = "pc Mon 44 18 class=monk level=5 dex=18 weapon=unarmed\nadd shadow x3";
    let unplayed = unplayed(&report(&fight::<Dnd5e>(monk), 5));
    assert_has(&unplayed, "Shadow: part of Draining Swipe\n");
    assert_has(&unplayed, "Mon: Stunning Strike (needs wis)\n");
}

#[test]
fn a_monk_takes_its_best_bonus_action_and_stuns_nobody_twice() {
    let monk = fight::<Dnd5e>(
        "option edition=2014
        pc Mon 400 16 class=monk level=9 dex=18 wis=30 weapon=unarmed at=20
        add ogre hp=300 at=1",
    );
    for log in logs(&monk, 3) {
        let first_turn = log.split("Ogre's turn").next().unwrap();
        assert_has(first_turn, "Flurry of Blows");
        assert!(first_turn.matches("gains Stunned").count() <= 1, "{log}");
    }
}

#[test]
fn an_attack_that_only_seems_useless_is_made() {
    let hunt = fight::<Dnd5e>(
        "option edition=2014
        pc Mon 200 15 class=monk level=6 dex=18 wis=14 weapon=unarmed
        add \"werewolf, hybrid form\"",
    );
    assert_eq!(spread(&report(&hunt, 5)).wins, 5);
}

#[test]
fn cleave_needs_a_second_creature() {
    let mut brawl = fight::<Dnd5e>(
        "pc Bar 300 15 class=barbarian level=5 str=18 weapon=greataxe mastery=greataxe
        add ogre",
    );
    assert_lacks(&logs(&brawl, 2).concat(), "Cleave");
    brawl.run("add ogre");
    assert_has(&logs(&brawl, 2).concat(), "Cleave");
}

#[test]
fn no_slot_goes_on_a_foe_that_is_immune() {
    let warlock = "pc Wyn 300 10 class=warlock level=5 cha=18 spells=eldritch-blast,hellish-rebuke";
    let against = |foe| logs(&fight::<Dnd5e>(&format!("{warlock}\nadd {foe}")), 2).concat();
    assert_has(&against("ogre"), "Hellish Rebuke");
    assert_lacks(&against("azer"), "Hellish Rebuke");
}

#[test]
fn nobody_banishes_or_strikes_the_banished() {
    let mut giants = fight::<Dnd5e>(
        "pc Wiz 500 14 class=wizard level=9 int=20 spells=fire-bolt,banishment at=20
        add ogre cha-save=-50 at=2
        add rat at=1",
    );
    assert_lacks(&logs(&giants, 2).concat(), "Banishment");
    giants.run("initiative");
    giants.run("cast banishment ogre");
    let log = logs(&giants, 1).concat();
    let while_away = log.split("Banishment").next().unwrap();
    assert_has(while_away, "attacks Rat");
    assert_lacks(while_away, "attacks Ogre");
}

#[test]
fn a_spell_that_gives_an_attack_is_cast_once_and_then_used() {
    for (spell, name) in [
        ("produce-flame", "Produce Flame"),
        ("shillelagh", "Shillelagh"),
        ("flame-blade", "Flame Blade"),
    ] {
        for weapon in ["", "weapon=club"] {
            let druid = fight::<Dnd5e>(&format!(
                "pc Dru 400 30 class=druid level=5 wis=18 con=30 str=8 spells={spell} {weapon} at=20
                add ogre at=1"
            ));
            let log = logs(&druid, 1).concat();
            assert_has(
                log.split("Ogre's turn").next().unwrap(),
                &format!("Ogre, {name}"),
            );
            assert_eq!(log.matches(&format!("casts {name}")).count(), 1, "{log}");
            assert_lacks(&log, "Dru attacks Ogre, Club");
        }
    }
}

#[test]
fn an_attack_is_conjured_though_the_weakest_foe_is_immune_to_it() {
    let druid = fight::<Dnd5e>(
        "pc Dru 60 15 class=druid level=5 wis=18 spells=produce-flame at=20
        add magmin hp=5 at=1
        add ogre hp=30 at=2",
    );
    assert_has(&logs(&druid, 1).concat(), "Ogre, Produce Flame");
}

#[test]
fn a_spell_for_the_willing_is_not_cast_on_a_foe_and_stops_nobody_from_fighting() {
    let mut party = fight::<Dnd5e>(
        "pc Dru 400 15 class=druid level=11 wis=18 spells=starry-wisp,gaseous-form,wind-walk
        add oni",
    );
    assert_lacks(&logs(&party, 2).concat(), "casts Gaseous Form");
    party.run("cast wind-walk dru by=dru");
    assert_has(&logs(&party, 1).concat(), "casts Starry Wisp");
}

/// The log of a fight against one foe that has just failed its save, until that spell ends.
fn after_failing_against(spell: &str, foe: &str) -> String {
    let mut duel = fight::<Dnd5e>(&format!(
        "option resolve=off edition=2014
        pc Wiz 900 40 class=wizard level=9 int=20 con=30 spells=fire-bolt at=20
        pc Fig 900 40 weapon=club at=10
        add {foe} name=Foe hp=900 wis-save=-50 at=2
        initiative"
    ));
    duel.run(&format!("cast \"{spell}\" c by=wiz"));
    let log = logs(&duel, 1).concat();
    let (under_it, _) = log.split_once(&format!("{spell} ends")).expect(&log);
    under_it.to_owned()
}

#[test]
fn the_dominated_do_not_react_and_those_who_flee_in_plain_sight_get_no_save() {
    assert_lacks(
        &after_failing_against("Dominate Person", "mage"),
        "Foe casts",
    );
    assert_lacks(&after_failing_against("Fear", "ogre"), "WIS save");
}

#[test]
fn a_command_costs_a_turn_and_no_legendary_action() {
    let log = after_failing_against("Command", "gynosphinx");
    let (before, own_turn) = log.split_once("Foe's turn").expect(&log);
    assert_has(before, "legendary action");
    assert_lacks(own_turn, "Foe attacks");
}

#[test]
fn a_spell_that_uses_a_weapon_needs_one() {
    let mut wizard = fight::<Dnd5e>(
        "pc Wiz 400 12 class=wizard level=5 int=18 spells=true-strike,magic-missile\nadd ogre hp=200",
    );
    assert_has(&unplayed(&report(&wizard, 1)), "True Strike (needs weapon)");
    wizard.run("set wiz weapon=dagger");
    assert_has(&logs(&wizard, 1).concat(), "casts True Strike");
}

#[test]
fn an_area_whose_targets_have_fallen_is_cast_anew() {
    let mut druid = fight::<Dnd5e>(
        "pc Dru 400 30 class=druid level=7 wis=18 con=30 spells=conjure-animals at=20
        add ogre x2 at=1
        initiative",
    );
    druid.run("cast conjure-animals b");
    let first_turn = |fight: &_| {
        let log = logs::<Dnd5e>(fight, 1).concat();
        log.split("'s turn").next().unwrap().to_owned()
    };
    assert_lacks(&first_turn(&druid), "casts");
    druid.run("set b hp=0");
    assert_has(&first_turn(&druid), "casts Conjure Animals on Ogre 2");
}

/// The log of a fight in which the weaker of two gladiators is under a spell, until it ends.
fn while_under(spell: &str, name: &str) -> String {
    let mut arena = fight::<Dnd5e>(
        "option resolve=off
        pc Wiz 900 40 class=wizard level=9 int=20 con=30 spells=fire-bolt at=20
        pc Fig 900 15 class=fighter level=9 str=20 weapon=maul at=10
        add gladiator name=Weak hp=50 wis-save=-50 at=2
        add gladiator name=Strong hp=60 at=1
        initiative",
    );
    arena.run(&format!("cast {spell}"));
    let log = logs(&arena, 1).concat();
    log.split(&format!("{name} ends"))
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn a_foe_that_a_blow_would_free_is_left_for_last_and_does_not_fight() {
    for (spell, name) in [
        ("hypnotic-pattern weak", "Hypnotic Pattern"),
        ("dominate-person weak", "Dominate Person"),
    ] {
        let log = while_under(spell, name);
        let (while_strong_lives, _) = log.split_once("Strong dies").expect(&log);
        assert_lacks(while_strong_lives, "attacks Weak");
        assert_has(while_strong_lives, "Weak's turn");
        assert_lacks(&log, "Weak attacks");
    }
}

#[test]
fn the_petrified_are_down() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    fight.run("condition wizard petrified");
    assert_eq!(spread(&report(&fight, 9)).characters[3].down, 9);
    assert_lacks(&logs(&fight, 2).concat(), "attacks Wizard");
}

#[test]
fn a_fallen_troll_is_burnt_before_it_can_rise() {
    let mut trolls = fight::<Dnd5e>(
        "option resolve=off
        pc Wiz 500 14 class=wizard level=5 int=20 spells=fire-bolt,ray-of-frost at=20
        add troll x2 at=1
        initiative",
    );
    trolls.run("damage \"troll 2\" 94 slashing");
    let log = logs(&trolls, 1).concat();
    assert_has(log.lines().next().unwrap(), "Fire Bolt");
    assert_has(log.split("'s turn").next().unwrap(), "Troll 2");
}

#[test]
fn a_duel_is_between_two_and_ends_at_its_objective() {
    let mut duel = fight::<L5r>(SKIRMISH);
    duel.enter("duel Akio,\"ronin 1\" first-strike");
    let report = report(&duel, 30);
    let tally = spread(&report);
    assert!((1..30).contains(&tally.wins) && tally.unfinished == 0);
    assert_eq!(tally.characters[1..], [Default::default(); 3]);
    for log in logs(&duel, 5) {
        assert_lacks(&log, "Bandit");
        let after = log.split_once("the duel").map_or("", |(_, after)| after);
        assert_lacks(after, "strikes");
    }
}
