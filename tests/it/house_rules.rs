//! A campaign's own tables.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;

use crate::support::{Folder, Table, assert_has, names};

/// Writes a table out, edits it, and returns the line of the edit.
fn edit<G: Describe>(table: &mut Table<G>, name: &str, from: &str, to: &str) -> usize {
    let file = format!("house-rules/game-{name}.ron");
    let _ = std::fs::remove_file(table.folder.file(&file));
    table.run(&[&format!("house export {name}")]);
    let text = table.folder.read(&file);
    table.folder.write(&file, text.replacen(from, to, 1));
    text.lines()
        .position(|line| line.contains(from))
        .expect(from)
        + 1
}

#[test]
fn an_edited_resolve_table_is_used_travels_and_can_be_undone() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15"]);
    edit(&mut table, "resolve", "Ac(-2)", "Ac(-5)");
    table.run(&["house use resolve", "resolve Aria", "53"]);
    assert_eq!(table.creature("Aria")["ac"], 10);

    let elsewhere = Folder::new();
    elsewhere.write("game.ron", table.folder.read("game.ron"));
    assert_eq!(elsewhere.state("game")["creatures"][0]["ac"], 10);

    table.run(&["house reset resolve"]);
    assert_eq!(table.creature("Aria")["ac"], 13);
    table.run(&["undo"]);
    assert_eq!(table.creature("Aria")["ac"], 10);
}

#[test]
fn a_campaigns_own_table_is_what_it_writes_out() {
    let mut table = Table::<L5r>::new(&["pc Akio", "stance a air"]);
    edit(
        &mut table,
        "critical",
        "[DamagesArmor]",
        "[Condition(\"prone\")]",
    );
    table.run(&["house use critical"]);
    edit(&mut table, "critical", "prone", "dazed");
    table.run(&["house use critical", "crit Akio 1", "0"]);
    assert_eq!(names(&table.creature("Akio")["conditions"]), ["dazed"]);
}

#[test]
fn a_result_that_leaves_the_table_leaves_those_who_hold_it() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15", "condition Aria selfish"]);
    edit(&mut table, "resolve", "Selfish", "Greedy");
    assert_has(&table.run(&["house use resolve"]), "Aria: Selfish ends");
}

#[test]
fn a_flaw_is_refused_with_its_line() {
    fn refuses<G: Describe>(name: &str, from: &str, to: &str, why: &str, lines_above: usize) {
        let mut table = Table::<G>::new(&[]);
        let line = edit(&mut table, name, from, to) - lines_above;
        let refusal = table.refusal(&format!("house use {name}"));
        assert_has(&refusal, &format!("game-{name}.ron, line {line}: "));
        assert_has(&refusal, why);
        assert_has(&table.refusal("undo"), "nothing to take back");
    }
    refuses::<Dnd5e>("resolve", "(45, 48)", "(46, 48)", "leaves a gap", 0);
    refuses::<Dnd5e>("resolve", "(45, 48)", "(44, 48)", "overlaps", 0);
    refuses::<Dnd5e>("resolve", "HpToTenth", "Explodes", "Explodes", 0);
    refuses::<Dnd5e>(
        "resolve",
        "frightened",
        "frightend",
        "did you mean frightened",
        2,
    );
    refuses::<Dnd5e>("resolve", "HpToTenth", "Ac(1)", "never held", 2);
    refuses::<Dnd5e>(
        "conditions",
        "\"Deafened\"",
        "\"Blinded\"",
        "named twice",
        0,
    );
    refuses::<L5r>("critical", "from: 5", "from: 6", "leaves a gap", 0);
    refuses::<L5r>("critical", "from: 16", "from: 16, to: 20", "from 21 up", 0);
    refuses::<L5r>(
        "conditions",
        "DoublesStrife",
        "TriplesStrife",
        "TriplesStrife",
        0,
    );
}

#[test]
fn writing_a_table_out_never_replaces_a_file() {
    let mut table = Table::<Dnd5e>::new(&["house export resolve"]);
    assert_has(&table.refusal("house export resolve"), "already exists");
}
