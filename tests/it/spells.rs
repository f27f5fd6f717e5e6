//! Every spell that comes with the program is sound, and can be cast with no figure typed.

use fray::content::dnd5e::{SpellBook, standard_conditions};
use fray::model::dnd5e::{
    Aim, Change, Dnd5e, Edition, Effects, Figure, Fill, Modifier, Part, Predicate, Span, Spell,
    Step, Summoned, Walk,
};
use fray::model::{Campaign, dnd5e::Creature};
use fray::words::{Slug, Word};

use crate::support::{Sandbox, assert_has};

fn spells(edition: Edition) -> Vec<&'static Spell> {
    let book = SpellBook::of(edition);
    let read = |name: &str| {
        book.spell(name)
            .unwrap_or_else(|| panic!("{name} cannot be read"))
    };
    book.headings().iter().map(|it| read(&it.name)).collect()
}

fn has_step(spell: &Spell, is_wanted: impl Fn(&Step) -> bool) -> bool {
    let mut is_found = false;
    spell.clone().walk(&mut |part| {
        is_found |= matches!(part, Part::Steps(steps) if steps.iter().any(&is_wanted));
    });
    is_found
}

/// Whether Fray rolls an attack, a save, damage or healing for it.
fn rolls(spell: &Spell) -> bool {
    let mut changes = spell.triggers.iter().filter_map(|it| it.change.as_ref());
    changes.any(|change| matches!(change, Change::CountersBySave(..)))
        || has_step(spell, |step| {
            use Step::*;
            matches!(
                step,
                Attack(_) | Rays(..) | Darts(..) | WeaponAttack(_) | Save(_)
            ) || matches!(
                step,
                Damage(_) | Heal(_) | HealsFully | HpPool(..) | Temp(_)
            )
        })
}

/// Whether it gives anyone a modifier that is more than a reminder.
fn changes_a_figure(spell: &Spell) -> bool {
    let has_one = |effects: &Effects| {
        let mut modifiers = effects.modifiers.iter();
        modifiers
            .any(|modifier| !modifier.is_a_reminder() && !matches!(modifier, Modifier::Brings(_)))
    };
    has_one(&spell.keeps)
        || has_step(
            spell,
            |step| matches!(step, Step::Give(it) if has_one(&it.effects)),
        )
}

#[test]
fn the_docs_give_the_counts_and_95_in_100_run() {
    let docs = include_str!("../../docs/spells.md");
    for (edition, total) in [(Edition::Of2024, 339), (Edition::Of2014, 319)] {
        let spells = spells(edition);
        assert_eq!(spells.len(), total);
        let needs_a_figure = |spell: &Spell| spell.steps.open_figures().contains(&Figure::Typed);
        let (by_hand, others): (Vec<&Spell>, Vec<&Spell>) = spells
            .into_iter()
            .partition(|spell| spell.by_hand || needs_a_figure(spell));
        let run = others.iter().filter(|spell| rolls(spell)).count();
        let buffs = others
            .iter()
            .filter(|it| !rolls(it) && changes_a_figure(it))
            .count();
        let all = run + by_hand.len();
        let percent = run * 100 / all;
        assert!(percent >= 95, "{run} of {all}");
        let names: Vec<&str> = by_hand.iter().map(|spell| &*spell.name).collect();
        let names = names.join(", ");
        let row = format!(
            "| {} | {total} | {run} of {all}, {percent}% | {buffs} | {names} |",
            edition.word()
        );
        assert!(docs.contains(&row), "docs/spells.md lacks this row:\n{row}");
    }
}

#[test]
fn each_is_sound_and_says_what_it_leaves_to_the_gm() {
    let table = standard_conditions().unwrap();
    let standard: Vec<Slug> = table
        .conditions
        .iter()
        .map(|it| Slug::new(&it.name))
        .collect();
    for spell in Edition::ALL.iter().flat_map(|&edition| spells(edition)) {
        let name = &spell.name;
        spell.check().unwrap();
        assert!(!spell.range.is_empty() && !spell.about.is_empty(), "{name}");
        assert!(
            !spell.concentration || spell.lasts != Span::Instant,
            "{name}"
        );
        if spell.by_hand || !spell.is_automated() {
            assert!(!spell.manual.is_empty(), "{name} says nothing");
        }
        let is_one_sentence = spell.manual.ends_with('.') && !spell.manual.contains(". ");
        assert!(
            spell.manual.is_empty() || is_one_sentence,
            "{name}: {}",
            spell.manual
        );
        spell.clone().walk(&mut |part| {
            let Part::Give(give) = part else { return };
            for modifier in &give.effects.modifiers {
                if let Modifier::Brings(id) = modifier {
                    assert!(standard.contains(id), "{name} brings {id}");
                }
            }
        });
    }
}

/// A caster, one target that fails every save and one that passes all, and a corpse.
fn fight(edition: Edition) -> Sandbox<Dnd5e> {
    let saves = |bonus| {
        let each =
            ["str", "dex", "con", "int", "wis", "cha"].map(|it| format!("{it}-save={bonus}"));
        each.join(" ")
    };
    Sandbox::new(&[
        &format!("option edition={}", edition.word()),
        "option resolve=off",
        "pc Ilse 9000 10 at=20 level=17 spell-dc=15 spell-attack=7 spell-mod=4 slots=2,2,2,2,2,2,2,2,2 \
         weapon=dagger con-save=99",
        &format!("add Frail 9000 0 at=15 size=tiny {}", saves(-99)),
        &format!("add Stout 9000 99 at=10 {}", saves(99)),
        "add Corpse 1 at=5",
        "damage Corpse 1",
        "initiative",
    ])
}

fn caster(campaign: &Campaign<Dnd5e>) -> &Creature {
    campaign.roster.iter().find(|it| it.is_pc()).unwrap()
}

/// The words that a casting needs besides its choice, or that lead down another of its branches.
pub fn ways_to_type(spell: &Spell) -> Vec<String> {
    let takes_a_form = has_step(spell, |step| match step {
        Step::Summons(summons) => matches!(summons.creature, Summoned::Chosen(_)),
        step => matches!(step, Step::Transforms(_)),
    });
    let needs_an_amount = spell.steps.open_figures().contains(&Figure::Typed);
    let last = match (takes_a_form, needs_an_amount) {
        (true, _) => "wolf",
        (_, true) => "9",
        _ => "",
    };
    let choices = spell.choices();
    let first_choice = choices.first().map_or("", |word| word);
    let with_facts = spell
        .facts()
        .into_iter()
        .map(|fact| format!("{fact} {first_choice}"));
    let others = choices
        .iter()
        .skip(1)
        .map(ToString::to_string)
        .chain(with_facts);
    let all = [first_choice.to_owned()].into_iter().chain(others);
    all.map(|words| format!("{words} {last}")).collect()
}

fn targets(spell: &Spell) -> &'static [&'static str] {
    let is_unaimed = spell.targets == Aim::Itself
        || (spell.is_automated() && spell.needs_nobody() && spell.again.is_none());
    match () {
        _ if is_unaimed => &[""],
        _ if spell.reaches_the_dead() => &["Corpse"],
        _ => &["Frail", "Stout"],
    }
}

/// Casts it, uses what it grants, plays two rounds, and rests it away.
fn cast_and_play_on(mut fight: Sandbox<Dnd5e>, spell: &Spell, level: u8, words: &str) {
    let name = &spell.name;
    let line = format!("cast \"{name}\" {words} level={level} anyway");
    let log = fight.run(&line);
    assert_has(&log, &format!("Ilse casts {name}"));
    assert!(log.contains(&*spell.manual), "{line}:\n{log}");
    let ilse = caster(fight.context().campaign).clone();
    let slot = (Slug::new(format!("slot-{level}")), 1);
    assert_eq!(ilse.spent.contains(&slot), level > 0, "{line}");
    assert_eq!(
        log.contains("concentrates on"),
        spell.needs_concentration_at(level),
        "{line}"
    );
    let is_sure_to_last = spell.again.is_some() || !spell.is_automated();
    if is_sure_to_last && spell.lasts != Span::Instant {
        assert_has(&log, &format!("gains {name}"));
    }

    let granted = ilse
        .conditions
        .iter()
        .flat_map(|held| &held.effects.features);
    for feature in granted.filter(|feature| !feature.steps.is_empty()) {
        let target = if feature.needs_targets() { "Frail" } else { "" };
        let amount = if feature.open_figures().contains(&Figure::Typed) {
            "2"
        } else {
            ""
        };
        let is_there = |fight: &Sandbox<Dnd5e>| {
            fight
                .context()
                .campaign
                .roster
                .iter()
                .any(|it| it.name == *"Frail" && !it.sheet.is_dead())
        };
        if is_there(&fight) && ilse.sheet.true_form.is_none() {
            fight.fork().run(&format!(
                "use \"{}\" {target} {amount} by=Ilse anyway",
                feature.name
            ));
        }
    }
    for _ in 0..6 {
        fight.run("next");
    }
    let saved = ron::to_string(fight.context().campaign).unwrap();
    let opened: Campaign<Dnd5e> = ron::from_str(&saved).unwrap();
    assert_eq!(opened, *fight.context().campaign, "{line}");
    fight.run("rest long all");
    let rested = caster(fight.context().campaign);
    assert_eq!(
        (&rested.sheet.concentration, &rested.spent[..]),
        (&None, &[][..]),
        "{line}"
    );
}

fn cast_every_spell(edition: Edition) {
    let start = fight(edition);
    let mut dying = start.fork();
    dying.run("add Faller 5 death-saves=yes at=1");
    dying.run("damage Faller 5");
    for spell in spells(edition) {
        if spell.affects.contains(&Predicate::AtZero) {
            cast_and_play_on(dying.fork(), spell, spell.level, "Faller");
            continue;
        }
        let highest = if spell.level == 0 { 0 } else { 9 };
        for (place, words) in ways_to_type(spell).iter().enumerate() {
            for (target, level) in targets(spell).iter().zip([spell.level, highest]) {
                let level = if place == 0 { level } else { highest };
                cast_and_play_on(start.fork(), spell, level, &format!("{target} {words}"));
            }
        }
    }
}

#[test]
fn every_spell_of_2024_is_cast() {
    cast_every_spell(Edition::Of2024);
}

#[test]
fn every_spell_of_2014_is_cast() {
    cast_every_spell(Edition::Of2014);
}

#[test]
fn an_area_that_struck_early_says_so_in_its_first_offer() {
    let mut fight = fight(Edition::Of2014);
    fight.run("cast spirit-guardians Frail");
    let mut outcomes = Vec::new();
    for _ in 0..4 {
        fight.run("next");
        let offers = fight.context().offers.iter();
        outcomes.extend(offers.map(|offer| offer.outcome.contains("the casting has struck it")));
    }
    assert_eq!(outcomes, [true, false]);
}
