//! `help NAME` explains every topic, and each game speaks only of itself.

use fray::command::{Showing, Subject, commands};
use fray::content::dnd5e::SpellBook;
use fray::model::dnd5e::{Dnd5e, Edition, wording};
use fray::model::l5r::L5r;
use fray::play::Response;
use fray::view::help::{Topic, TopicKind, pages, topics};
use fray::view::{Describe, status};

use crate::support::{Table, assert_has, assert_lacks};

fn topics_of<G: Describe>(table: &mut Table<G>) -> Vec<Topic> {
    topics(table.play().context())
}

fn every_topic_is_found<G: Describe>(lines: &[&str]) {
    let mut table = Table::<G>::new(lines);
    for Topic {
        kind,
        name,
        summary,
    } in topics_of(&mut table)
    {
        assert!(!summary.is_empty(), "{name} has no summary");
        let Ok(Response::Shown(Showing::Help(found))) = table.enter(&format!("help {name}")) else {
            panic!("`help {name}` is refused");
        };
        let is_it = |it: &&Subject| it.kind == kind && it.name == name;
        let subject = found.iter().find(is_it).expect(&name).clone();
        let page = pages(table.play().context(), &[subject]);
        assert!(!page.is_empty(), "{name} has no page");
    }
}

#[test]
fn help_finds_every_topic_of_2024() {
    every_topic_is_found::<Dnd5e>(&["pc Ilse 30 14 class=rogue level=5", "add mage"]);
}

#[test]
fn help_finds_every_topic_of_2014() {
    every_topic_is_found::<Dnd5e>(&["option edition=2014"]);
}

#[test]
fn help_finds_every_topic_of_l5r() {
    every_topic_is_found::<L5r>(&["technique keep spark skill=theology tn=2 damage=2"]);
}

#[test]
fn a_condition_is_explained_by_the_edition_in_play() {
    let mut table = Table::<Dnd5e>::new(&[]);
    assert_lacks(&table.shown("help stunned"), "Speed 0");
    assert_has(&table.shown("help exhaustion"), "Level 6 kills");
    table.run(&["option edition=2014"]);
    assert_has(&table.shown("help stun"), "Speed 0");
}

#[test]
fn a_resolve_result_has_its_faces_and_its_end() {
    let mut table = Table::<Dnd5e>::new(&[]);
    let page = table.shown("help masochistic");
    for words in ["Meltdown, 53 to 56 on the d100", "AC -2", "Long Rest"] {
        assert_has(&page, words);
    }
    assert_lacks(&table.shown("help barely standing"), "Long Rest");
}

#[test]
fn namesakes_are_all_shown() {
    let page = Table::<Dnd5e>::new(&[]).shown("help shield");
    assert_has(&page, "Shield  condition");
    assert_has(&page, "Level 1 Abjuration");
}

#[test]
fn a_qualifier_names_its_commands() {
    let mut table = Table::<Dnd5e>::new(&[]);
    assert_has(
        &table.shown("help willing"),
        "skips the targets' save  (in cast)",
    );
    assert_has(&table.shown("help each-turn="), "(in condition)");
    assert_has(&table.shown("help attack"), "knockout");
}

#[test]
fn a_class_feature_is_found_with_nobody_of_that_class() {
    let page = Table::<Dnd5e>::new(&[]).shown("help sneak attack");
    assert_has(&page, "Rogue, from level 1");
    assert_lacks(&page, "{rank}");
}

#[test]
fn a_monsters_trait_is_found_with_or_without_its_apostrophe() {
    let mut table = Table::<Dnd5e>::new(&["option edition=2014"]);
    assert_has(&table.shown("help devils-sight"), "Devil's Sight");
    assert_has(&table.shown("help devil's sight"), "Devil's Sight");
}

#[test]
fn each_game_has_only_its_own_topics() {
    let (mut dnd5e, mut l5r) = (Table::<Dnd5e>::new(&[]), Table::<L5r>::new(&[]));
    assert_has(&l5r.shown("help prone"), "one range band");
    assert_has(&l5r.shown("help seize"), "Void point");
    for name in ["fireball", "masochistic", "flyby", "knockout"] {
        l5r.refusal(&format!("help {name}"));
    }
    for name in ["seize", "obscuring", "ember-fan"] {
        dnd5e.refusal(&format!("help {name}"));
    }
    assert!(
        topics_of(&mut l5r)
            .iter()
            .all(|it| it.kind != TopicKind::Spell)
    );
}

#[test]
fn the_quick_heading_of_each_spell_is_its_own() {
    for book in [Edition::Of2024, Edition::Of2014].map(SpellBook::of) {
        for heading in book.headings() {
            let parsed = book.spell(&heading.name).map(wording::spell_heading);
            assert_eq!(book.level_and_school(&heading.name), parsed);
        }
    }
}

/// All of a game's help on its commands and qualifiers, and its refusals of each command misused.
fn help_and_refusals<G: Describe>(character: &str) -> Vec<String> {
    let mut table = Table::<G>::new(&["option dice=auto"]);
    let mut said = vec![table.shown("help"), table.shown("option")];
    let slips = [
        "", "a", "zz", "a zz", "a 1 zz", "zz 1", "a zz=1", "a zz zz", "show", "-1 zz",
    ];
    // These reach beyond the campaign.
    let verbs = commands::<G>().into_iter().map(|command| command.name);
    let verbs: Vec<_> = verbs
        .filter(|verb| !["watch", "import"].contains(verb))
        .collect();
    for scene in ["option dice=auto", character] {
        for verb in &verbs {
            for slip in slips {
                if table.play().campaign().roster.is_empty() {
                    table.run(&[scene]);
                }
                let preview = table
                    .play()
                    .preview(&format!("{verb} {slip}").as_str().into());
                said.extend(preview.outcome.err().map(|why| why.to_string()));
            }
        }
    }
    for command in commands::<G>() {
        said.push(table.shown(&format!("help {}", command.name)));
    }
    for line in ["house", "library", "encounter"] {
        if let Ok(Response::Shown(showing)) = table.enter(line) {
            let rows = status::showing(&table.play().position(), &showing);
            said.extend(rows.iter().map(ToString::to_string));
        }
    }
    said
}

#[track_caller]
fn assert_never_said(said: &[String], foreign: &str) {
    let foreign: Vec<_> = foreign.split_whitespace().collect();
    let is_foreign = |word: &str| foreign.iter().any(|it| it.eq_ignore_ascii_case(word));
    let lines = said.iter().flat_map(|text| text.lines());
    let mut strays: Vec<_> = lines
        .filter(|line| {
            line.split(|letter: char| !letter.is_alphanumeric())
                .any(is_foreign)
        })
        .collect();
    strays.dedup();
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn l5r_help_and_refusals_have_no_5e_examples() {
    let foreign = "5e hp ac dc d20 spell spells slot cantrip fireball flyby aria ogre gob goblin \
                   monster resolve dex wis saving concentration multiattack";
    assert_never_said(&help_and_refusals::<L5r>("pc Sae"), foreign);
}

#[test]
fn dnd5e_help_and_refusals_have_no_l5r_examples() {
    let foreign = "l5r tn ring rings strife fatigue technique techniques stance void katana samurai \
                   sae minion deadliness opportunity duel";
    assert_never_said(&help_and_refusals::<Dnd5e>("pc Ilse 30 14"), foreign);
}
