//! L5R techniques beyond their rules, which `tests/cases` has: their lines, the library and the form.

use fray::content::l5r::Content;
use fray::model::l5r::{L5r, Technique};
use serde_json::json;

use crate::support::{Folder, Screen, Table, assert_has, assert_lacks};

const SPARK: &str = "spark skill=theology ring=fire tn=2 attack invocation damage=ring+2*bonus";

fn campaign(script: &str) -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game", "--system", "l5r"], "");
    folder.output(&["run", "game"], script);
    folder
}

fn techniques_of_the_first(folder: &Folder) -> serde_json::Value {
    folder.state("game")["creatures"][0]["techniques"].clone()
}

#[test]
fn a_technique_reads_back_from_the_line_that_it_writes() {
    let content = Content::load(&Default::default()).unwrap();
    let odd = Technique::try_from(r#"odd on=hit say='He says "no", = twice.'"#.to_owned()).unwrap();
    for technique in content
        .techniques()
        .unwrap()
        .iter()
        .map(AsRef::as_ref)
        .chain([&odd])
    {
        assert_eq!(
            Technique::try_from(technique.to_string()).as_ref(),
            Ok(technique)
        );
    }
}

#[test]
fn the_manuals_examples_are_taken() {
    let manual = include_str!("../../docs/techniques.md");
    let examples = manual
        .lines()
        .filter_map(|line| line.strip_suffix("` |")?.rsplit('`').next());
    let examples: Vec<_> = examples
        .filter(|example| example.matches('=').count() > 2)
        .collect();
    assert_eq!(examples.len(), 3);
    let mut table = Table::<L5r>::new(&["pc Mei"]);
    for example in examples {
        assert_has(&table.run(&[&format!("technique Mei {example}")]), "Mei: ");
    }
}

#[test]
fn a_refusal_has_the_word_at_fault_and_a_right_line() {
    let mut table = Table::<L5r>::new(&["pc Mei"]);
    for (terms, fault, example) in [
        (
            "skill=theology tn=2 damage=luck",
            "damage=luck",
            "skill=theology",
        ),
        (
            "skill=theology tn=2 atack",
            "did you mean attack",
            "skill=theology",
        ),
        ("cost=1 when=sunday heal=1", "when=sunday", "cost=1+"),
        ("on=hit gives=dased", "did you mean dazed", "on=crit-taken"),
    ] {
        let refusal = table.refusal(&format!("technique Mei odd {terms}"));
        assert_has(&refusal, fault);
        assert_has(refusal.split("For example: ").nth(1).unwrap(), example);
    }
}

#[test]
fn a_library_is_written_out_and_read_in_by_another_gm() {
    let giver = campaign(&format!(
        "pc Mei\ntechnique Mei {SPARK}\ntechnique keep duck on=crit-taken severity=-1"
    ));
    let file = giver.file("mine.txt");
    giver.output(
        &["run", "game"],
        &format!("technique export {}", file.display()),
    );
    assert_has(&giver.read("mine.txt"), &format!("\n{SPARK}\n"));

    // As another editor might save it.
    let saved = format!(
        "\u{feff}{}\r\n\r\n",
        giver
            .read("mine.txt")
            .replace('\n', "\r\n")
            .replace("spark skill", "Technique Spark SKILL")
    );
    giver.write("mine.txt", saved);
    let taker = campaign(&format!(
        "technique import {}\npc Oru techniques=spark,duck",
        file.display()
    ));
    assert_eq!(techniques_of_the_first(&taker), json!(["spark", "duck"]));
}

#[test]
fn a_file_with_one_bad_line_changes_nothing() {
    let folder = campaign("pc Mei");
    folder.write(
        "bad.txt",
        format!("{SPARK}\n\nduck on=crit-taken severity=lots"),
    );
    let refused = folder.fray(
        &["run", "game"],
        format!("technique import {}", folder.file("bad.txt").display()),
    );
    assert_has(&refused.err, "line 3: severity=lots");
    assert_lacks(&folder.output(&["run", "game"], "technique list"), "spark");
}

#[test]
fn what_is_replaced_or_removed_can_be_restored() {
    let folder = campaign(&format!(
        "pc Mei\ntechnique Mei {SPARK}\ntechnique Mei spark skill=theology tn=5 heal=1"
    ));
    assert_has(
        &folder.output(&["run", "game"], "technique restore spark\nstatus Mei"),
        "TN 2",
    );
    folder.output(&["run", "game"], "technique remove spark");
    assert_lacks(&folder.output(&["run", "game"], "technique list"), "spark");
    assert_eq!(techniques_of_the_first(&folder), json!(["spark"]));
}

#[test]
fn a_definition_that_is_slipped_in_reaches_the_library_too() {
    let folder = campaign(&format!("pc Mei\nstrife Mei +1\nbut technique Mei {SPARK}"));
    assert_has(&folder.output(&["run", "game"], "technique list"), "spark");
}

#[test]
fn the_form_writes_a_technique_and_opens_filled_in() {
    let mut screen = Screen::after::<L5r>(&["pc Mei"]);
    assert_has(&screen.press("Tspark<enter>").text(), "Mei's Spark");
    assert_has(&screen.press("theology<enter>").text(), "action needs tn=");
    screen.press("<down><down><down><down>2<down><down>attack<enter>");
    assert_has(&screen.text(), "Spark: Attack, TN 2 Theology");
    let again = screen.press("Tspark<enter>").text();
    assert_has(&again, "theology");
    assert_has(&again, "attack");
}

#[test]
fn back_reopens_an_explosion_that_fray_has_kept() {
    let mut table = Table::<L5r>::new(&["pc Mei stance=water"]);
    table.dice.push([6, 1, 4]);
    assert_has(
        &table.run(&["check Mei fitness 1", "", "1"]),
        "Explosion: ring [ST], kept",
    );
    assert_eq!(table.creature("Mei")["strife"], 2);
    table.run(&["back"]);
    assert_eq!(table.state()["ask"]["kind"], "keep-extra");
    table.run(&["no"]);
    assert_eq!(table.creature("Mei")["strife"], 1);
}

#[test]
fn what_cannot_reach_is_remarked_on_only_when_ranges_are_in_use() {
    let mut table = Table::<L5r>::new(&[
        "option dice=auto",
        "pc Mei weapon=yumi stance=water",
        "add bandit",
    ]);
    assert_lacks(&table.run(&["strike bandit by=Mei", "cancel"]), "reaches");
    table.run(&["set Mei range=6"]);
    assert_has(
        &table.run(&["strike bandit by=Mei"]),
        "Bandit is at range 6, and the Yumi reaches 2-5",
    );
}

#[test]
fn a_foundry_actors_techniques_wait_for_their_lines() {
    let technique = |name| json!({"type": "technique", "name": name, "system": {}});
    let actor = json!({"type": "character", "name": "Sae", "system": {
        "rings": {"air": 2, "earth": 2, "fire": 3, "water": 2, "void": 1},
        "skills": {"scholar": {"theology": 3}, "social": {"command": 1}},
        "social": {"glory": 44},
    }, "items": [
        technique("Spark"),
        {"type": "title", "name": "Envoy", "system": {"items": [technique("Lord’s Word")]}},
        {"type": "peculiarity", "name": "Keen Eyes", "system": {"peculiarity_type": "distinction", "ring": "air"}},
    ]});
    let folder = campaign(&format!("technique keep {SPARK}"));
    folder.write("sae.json", actor.to_string());
    let report = folder.output(
        &["run", "game"],
        &format!("import {}\nstatus Sae", folder.file("sae.json").display()),
    );
    for part in [
        "Techniques that need a line, of Sae (1): Lord’s Word",
        "Theology 3, Command 1",
        "glory 44",
        "Keen Eyes (Air)",
    ] {
        assert_has(&report, part);
    }
    folder.output(
        &["run", "game"],
        "technique keep lords-word skill=command tn=2 strife=-2",
    );
    assert_eq!(
        techniques_of_the_first(&folder),
        json!(["spark", "lords-word"])
    );
}

#[test]
fn a_line_that_is_taken_always_opens_again() {
    let gives = ["pro"; 900].join(",");
    let folder = campaign(&format!(
        "pc Mei\ntechnique Mei big cost=1 gives={gives} say=\"a,'b'\""
    ));
    assert_has(&folder.output(&["run", "game"], "help big"), "a,'b'");
}

#[test]
fn replacing_the_line_of_the_library_says_how_to_bring_it_back() {
    let folder = campaign(&format!("pc Mei\npc Oru\ntechnique Mei {SPARK}"));
    let told = folder.output(&["run", "game"], "technique Oru spark cost=1 heal=1");
    assert_has(&told, "`technique restore spark`");
}

#[test]
fn the_form_takes_a_name_of_several_words() {
    let mut screen = Screen::after::<L5r>(&["pc Mei", "add Falling Leaf"]);
    assert_has(
        &screen.press("TFalling Star<enter>").text(),
        "Mei's Falling Star",
    );
}

#[test]
fn a_purchase_that_starts_with_p_is_no_parry() {
    let mut screen = Screen::after::<L5r>(&["pc Mei stance=air air=3 fitness=2 weapon=katana"]);
    let text = screen
        .press("xa 5<enter>faces 5 3 3 / 8 3<enter>poise<enter>")
        .text();
    assert_has(&text, "Poise");
    assert_lacks(&text, "to parry");
}

#[test]
fn a_foe_buys_nothing_that_would_only_harm_itself() {
    let mut table = Table::<L5r>::new(&[
        "add Ken stance=water",
        "technique Ken trip cost=1 when=martial gives=prone",
    ]);
    table.dice.push([3, 3]);
    assert_lacks(&table.run(&["crit Ken 1"]), "Prone");
}

#[test]
fn any_line_end_parts_the_techniques_of_a_file() {
    let text = "# Mine\rone cost=1 heal=1\r\ntwo cost=1 heal=2\nthree cost=1 heal=3";
    assert_eq!(Technique::read_lines(text, |_| Ok(())).unwrap().len(), 3);
}
