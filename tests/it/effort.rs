//! Work grows in step with the roster, and no more history is read than is needed. These tests count; the benchmark times.

use std::rc::Rc;

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::Watched;
use fray::watch::recap::{Excerpt, Fight, Reader, write};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::games::{Choice, Steps, play_games};
use crate::random::grammar::Grammar;
use crate::support::disk::FlakyDisk;
use crate::support::{PLAIN, Screen, Table, assert_has, assert_lacks, share};

#[test]
fn a_line_of_too_many_attacks_is_refused_before_a_die_is_rolled() {
    let mut table =
        Table::<Dnd5e>::new(&["option dice=auto", "pc Aria 40 15", "add G x1999 1000000 5"]);
    table.dice.push([7]);
    assert_has(&table.refusal("attack foes by=a +99 1d2 x40"), "20000");
    assert_eq!(table.dice.left(), [7]);
}

#[test]
fn a_question_for_each_of_a_full_roster_can_be_put_off_at_once() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=ask",
        "add G x2000 50 5",
        "save all dex 12 6 fire",
    ]);
    assert_eq!(table.play().asks().len(), 2000);
    table.run(&["later all"]);
    assert_eq!(table.play().asks().len(), 0);
    assert_eq!(table.state()["waiting"].as_array().unwrap().len(), 2000);
}

/// A campaign on a disk in memory, with so many fights of 20 blows each.
fn after_fights(fights: usize) -> (Rc<FlakyDisk>, Table<Dnd5e>) {
    let disk = Rc::new(FlakyDisk::default());
    let mut table = Table::<Dnd5e>::on(disk.clone(), &["option dice=auto", "pc Aria 900000 15"]);
    for _ in 0..fights {
        table.run(&["add Ogre 900 11", "initiative"]);
        table.run(&["damage Ogre 1"; 20]);
        table.run(&["end"]);
    }
    (disk, table)
}

#[test]
fn the_recap_of_the_last_fight_reads_as_much_of_a_long_history_as_of_a_short_one() {
    let bytes_read = |fights| {
        let (disk, mut table) = after_fights(fights);
        let before = disk.bytes_read();
        let excerpt = Excerpt::read(
            table.play().log(),
            table.play().campaign(),
            Some(Fight::Last),
        )
        .unwrap();
        assert!(excerpt.entries.len() > 20);
        disk.bytes_read() - before
    };
    let (short, long) = (bytes_read(10), bytes_read(100));
    assert!(
        long < 2 * short,
        "{short} bytes of 10 fights, and {long} of 100"
    );
}

#[test]
fn the_log_on_the_screen_reads_back_only_as_far_as_a_page_of_it_or_of_matches() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 900000 15", "roll 77d4", "roll 88d4"]);
    table.run(&["damage a 1"; 600]);
    table.close();
    let mut screen = Screen::open(table.folder, PLAIN);
    assert_has(&screen.press("ltakes").text(), "→ 899400");
    // Had it read the whole log by now, it would not notice that a line at the start is spoilt.
    screen.folder.write(
        "game.history",
        screen.folder.read("game.history").replace("77d4", "00d4"),
    );
    let from_the_start = screen.press(&"<backspace>".repeat(5)).press("d4").text();
    assert_has(&from_the_start, "88d4");
    assert_lacks(&from_the_start, "77d4");
}

fn four_fights<G: Watched>() -> impl Strategy<Value = Vec<Choice<String>>> {
    let grammar = Grammar::new::<G>();
    let commands = vec(grammar.line("command"), 25).prop_map(|mut lines| {
        lines.push("end".into());
        lines.into_iter().map(Choice::always).collect()
    });
    vec(grammar.game(String::from, commands), 4).prop_map(|fights| fights.concat())
}

/// Returns how many recaps were compared.
fn each_fight_is_told_as_from_the_whole_log<G: Watched>(lines: &mut Steps<String>) -> usize {
    let mut table = Table::<G>::new(&["option dice=auto"]);
    for line in lines {
        let _ = table.enter(&line);
        while table.is_asked() && table.enter("").or_else(|_| table.enter("skip")).is_ok() {}
    }
    let mut told = 0;
    for fight in (1..8).map(Fight::Number).chain([Fight::Last]) {
        for reader in [Reader::Players, Reader::Gm] {
            let [whole, excerpted] = [None, Some(fight)].map(|wanted| {
                let log =
                    Excerpt::read(table.play().log(), table.play().campaign(), wanted).unwrap();
                write("game", &table.play().position(), &log, Some(fight), reader)
            });
            assert_eq!(excerpted, whole, "{fight:?}");
            told += usize::from(whole.is_ok());
        }
    }
    told
}

#[test]
fn one_fights_recap_is_what_the_whole_log_would_give() {
    fn holds<G: Watched>() {
        let test = each_fight_is_told_as_from_the_whole_log::<G>;
        play_games(share(2, 200), four_fights::<G>(), 5, test);
    }
    holds::<Dnd5e>();
    holds::<L5r>();
}

#[test]
fn a_line_of_too_many_conditions_is_refused_before_one_is_given() {
    let mut table = Table::<Dnd5e>::new(&["add G x1990 100 5"]);
    for (count, limit) in [(51, "100000 actions"), (251, "250 conditions")] {
        let list: Vec<_> = (0..count).map(|number| format!("z{number}")).collect();
        assert_has(
            &table.refusal(&format!("condition foes {}", list.join(","))),
            limit,
        );
    }
}
