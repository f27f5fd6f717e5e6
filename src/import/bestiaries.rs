//! Checks on what the readers made of the two System Reference Documents.

use std::collections::HashSet;

use crate::content::Catalog;
use crate::content::dnd5e::{Content, Regeneration};
use crate::model::Profile;
use crate::model::dnd5e::{
    Ability, Dc, Dnd5e, Edition, Ending, Feature, Give, Lasts, Limit, Part, Save, Sheet, Step,
    Walk, Weaponry, wording,
};
use crate::words::{Word, fold};

fn bestiary(edition: Edition) -> Vec<Profile<Dnd5e>> {
    let catalog = Catalog::new(match edition {
        Edition::Of2024 => include_str!("../../assets/dnd5e/bestiary-2024.ron"),
        Edition::Of2014 => include_str!("../../assets/dnd5e/bestiary-2014.ron"),
    })
    .unwrap();
    catalog
        .headings()
        .iter()
        .map(|heading| catalog.profile(heading).unwrap())
        .collect()
}

fn sheet<'a>(bestiary: &'a [Profile<Dnd5e>], name: &str) -> &'a Sheet {
    &bestiary
        .iter()
        .find(|monster| *monster.name == *name)
        .expect(name)
        .sheet
}

fn feature<'a>(sheet: &'a Sheet, name: &str) -> &'a Feature {
    sheet
        .block
        .features
        .iter()
        .find(|feature| *feature.name == *name)
        .expect(name)
}

fn save(feature: &Feature) -> Option<&Save> {
    Step::all_within(&feature.steps)
        .into_iter()
        .find_map(|step| match step {
            Step::Save(save) => Some(save),
            _ => None,
        })
}

/// The conditions that it gives with no effects of their own, and those that any bring.
fn conditions_named(feature: &Feature) -> Vec<&str> {
    let mut names = Vec::new();
    for step in Step::all_within(&feature.steps) {
        let Step::Give(give) = step else { continue };
        // One that only marks a time is for the GM to go by.
        let is_a_timer = give.lasts.is_some() && !feature.manual.is_empty();
        if give.effects.is_instant() && !is_a_timer && give.condition != *"exhaustion" {
            names.push(&*give.condition);
        }
        names.extend(give.effects.brings().map(|brought| &**brought));
    }
    names
}

fn legendary_resistance(sheet: &Sheet) -> Option<Limit> {
    sheet
        .block
        .feature("Legendary Resistance")
        .filter(|it| it.is_automated())?
        .limit
}

#[test]
fn every_monster_is_there_once_and_in_order() {
    for (edition, count) in [(Edition::Of2024, 330), (Edition::Of2014, 334)] {
        let monsters = bestiary(edition);
        assert_eq!(monsters.len(), count);
        assert!(
            monsters.is_sorted_by(|one, next| one.name.to_lowercase() < next.name.to_lowercase())
        );
    }
}

#[test]
fn every_feature_can_be_run_as_it_stands() {
    let content = Content::load(&Default::default()).unwrap();
    for Profile { name, sheet, .. } in Edition::ALL.iter().flat_map(|&edition| bestiary(edition)) {
        let mut names = HashSet::new();
        for each in &sheet.block.features {
            assert!(
                names.insert(fold(&each.name)) && each.text.is_empty(),
                "{name}: {}",
                each.name
            );
            for condition in conditions_named(each) {
                assert!(
                    content.condition(condition).is_some(),
                    "{name}: {condition}"
                );
            }
            for part in each.parts() {
                let is_a_spell = sheet.spells().any(|known| known.spell == part);
                let runs = |it: &Feature| !it.steps.is_empty() || sheet.casts_by(it);
                assert!(is_a_spell || runs(feature(&sheet, &part)), "{name}: {part}");
            }
            assert!(
                !each.uses_others() || each.manual.is_empty(),
                "{name}: {}",
                each.manual
            );
            let does_nothing = save(each).is_some_and(|save| save.fail.is_empty());
            assert!(
                !does_nothing || !each.manual.is_empty(),
                "{name}: {} does not say what is left",
                each.name
            );
        }
    }
}

/// Its attack counts once, and so does its save, however often that is repeated.
fn rolls_in(feature: &Feature) -> usize {
    let mut has_save = false;
    feature.clone().walk(&mut |part| {
        has_save |= matches!(part, Part::Dc(_) | Part::Ending(Ending::ThrownUp(..)));
    });
    if let ([Step::By(_, roars)], true) = (&feature.steps[..], has_save) {
        return roars.len();
    }
    // The roll of a 2014 Swallow is printed under the Bite.
    let has_attack = feature.attack().is_some() && feature.name != *"Swallow";
    usize::from(has_attack) + usize::from(has_save)
}

/// `docs/bestiary.md` prints these figures, and says how the sources' totals were counted.
#[test]
fn nearly_every_attack_and_save_leaves_nothing_to_the_gm() {
    for (edition, in_source, expected) in [
        (Edition::Of2024, 423 + 200, [626, 620]),
        (Edition::Of2014, 533 + 278, [808, 789]),
    ] {
        let monsters = bestiary(edition);
        let features = monsters.iter().flat_map(|it| &it.sheet.block.features);
        let all: usize = features.clone().map(rolls_in).sum();
        let whole = features.filter(|feature| feature.manual.is_empty());
        let whole: usize = whole.map(rolls_in).sum();
        assert!(whole * 100 >= all.max(in_source) * 95);
        assert_eq!([all, whole], expected, "{edition:?}");
    }
}

#[test]
fn the_2024_totals_match_the_document() {
    let monsters = bestiary(Edition::Of2024);
    let having = |has: fn(&Sheet) -> bool| {
        monsters
            .iter()
            .filter(|monster| has(&monster.sheet))
            .count()
    };
    assert_eq!(having(|sheet| sheet.init.is_some()), 110);
    assert_eq!(having(|sheet| sheet.block.legendary_actions > 0), 30);
    assert_eq!(having(|sheet| legendary_resistance(sheet).is_some()), 32);
    let features = monsters
        .iter()
        .flat_map(|monster| &monster.sheet.block.features);
    assert_eq!(
        features
            .filter(|feature| matches!(feature.limit, Some(Limit::Recharge(_))))
            .count(),
        86
    );
}

#[test]
fn well_known_monsters_of_2024() {
    let monsters = bestiary(Edition::Of2024);
    let dragon = sheet(&monsters, "Adult Red Dragon");
    assert_eq!(
        (
            dragon.ac,
            dragon.max_hp,
            dragon.init,
            legendary_resistance(dragon)
        ),
        (19, 256, Some(12), Some(Limit::PerDay(3)))
    );
    assert_eq!(
        wording::steps(&feature(dragon, "Multiattack").steps),
        "Rend x3, `scorching-ray` for one"
    );
    let breath = save(feature(dragon, "Fire Breath")).unwrap();
    assert_eq!(
        (
            breath.dc,
            &*feature(dragon, "Fire Breath").area,
            breath.half
        ),
        (Dc::Fixed(21), "60-ft cone", true)
    );
    assert_eq!(wording::steps(&breath.fail), "17d6 fire");

    let goblin = sheet(&monsters, "Goblin Warrior");
    assert_eq!(
        (goblin.ac, goblin.max_hp, goblin.block.page),
        (15, 10, Some(290))
    );
    assert_eq!(
        wording::steps(&feature(goblin, "Scimitar").steps),
        "+4, 1d6+2 slashing, + 1d4 slashing with Advantage"
    );
    let troll = Regeneration::of(feature(sheet(&monsters, "Troll"), "Regeneration")).unwrap();
    assert_eq!((troll.amount, troll.at_zero), (15, true));
    assert!(feature(sheet(&monsters, "Zombie"), "Undead Fortitude").is_automated());
    assert_eq!(
        sheet(&monsters, "Young White Dragon").save_modifier(Ability::Int),
        -2
    );
}

#[test]
fn well_known_monsters_of_2014() {
    let monsters = bestiary(Edition::Of2014);
    assert_eq!(
        (
            sheet(&monsters, "Basilisk").ac,
            sheet(&monsters, "Cult Fanatic").max_hp
        ),
        (15, 33)
    );
    for (name, breath) in [
        ("Adult Red Dragon", "Fire Breath"),
        ("Ancient White Dragon", "Cold Breath"),
        ("Green Dragon Wyrmling", "Poison Breath"),
        ("Winter Wolf", "Cold Breath"),
    ] {
        assert!(
            save(feature(sheet(&monsters, name), breath)).unwrap().half,
            "{name}"
        );
    }
    let paralysis = Give {
        lasts: Some(Lasts::Rounds(10)),
        repeats: true,
        ..Give::new("paralyzed")
    };
    assert_eq!(
        save(feature(sheet(&monsters, "Ghoul"), "Claws"))
            .unwrap()
            .fail,
        [Step::Give(paralysis)]
    );
    assert_eq!(
        sheet(&monsters, "Werewolf, Wolf Form").defences[0].unless,
        [Weaponry::Magical, Weaponry::Silvered]
    );
    assert!(feature(sheet(&monsters, "Balor"), "Magic Weapons").is_automated());
}
