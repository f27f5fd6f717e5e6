//! `but -N` and `instead`: the log, the bounds and the screen. `tests/cases/corrections.txt` has
//! the rules.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use crate::support::{Screen, Table, assert_has, assert_lacks};

const PARTY: [&str; 3] = ["option resolve=off", "pc Aria 100 15", "pc Bram 100 15"];

fn played(lines: &str) -> Table<Dnd5e> {
    let mut table = Table::new(&PARTY);
    table.run(&lines.split("; ").collect::<Vec<_>>());
    table
}

fn log(table: &Table<Dnd5e>, options: &[&str]) -> String {
    table
        .folder
        .output(&[&["log", "game"], options].concat(), "")
}

#[test]
fn the_log_reads_as_if_it_had_been_played_that_way() {
    let corrected = played(
        "add Rat 9 10 at=1; initiative; 12; 8; damage a 5; next; damage b 6; end; damage a 1; \
         instead -5 damage c 4; but -3 condition b prone; instead -2 end; instead damage a 2",
    );
    let straight = played(
        "add Rat 9 10 at=1; initiative; 12; 8; damage c 4; next; condition b prone; damage b 6; \
         end; damage a 2",
    );
    assert_eq!(corrected.state(), straight.state());
    for options in [&[][..], &["--fight", "1"], &["--markdown"]] {
        assert_eq!(log(&corrected, options), log(&straight, options));
    }
}

#[test]
fn what_is_left_out_is_named() {
    let mut table = played("add Rat 9 10; note a x; damage c 1; heal a 1");
    let said = table.run(&["instead -3 remove c"]);
    assert_has(&said, "So `damage c 1` does not happen");
    assert_lacks(&said, "So `heal");
}

#[test]
fn the_start_of_the_log_is_a_bound() {
    let why = played("damage a 1").refusal("but -9 damage b 1");
    assert_has(
        &why,
        "only 4 commands can be played again, since the log begins there",
    );
}

#[test]
fn a_file_command_is_a_bound() {
    let mut table = played("house export resolve; house use resolve; damage a 1");
    table.run(&["but damage b 1"]);
    let why = table.refusal("but -3 damage b 1");
    assert_has(&why, "only 2 commands");
    assert_has(&why, "`house use resolve` cannot be played again");
}

#[test]
fn a_hand_edit_is_a_bound() {
    let mut table = played("damage a 1");
    table.close();
    let edited = table.folder.read("game.ron").replace("hp: 99", "hp: 50");
    table.folder.write("game.ron", edited);
    table.restart();
    assert_has(&table.refusal("instead damage a 2"), "edited by hand");
    table.run(&["damage a 1", "instead damage a 2"]);
    assert_has(&table.refusal("instead -2 damage a 3"), "edited by hand");
    assert_eq!(table.creature("Aria")["hp"], 48);
}

#[test]
fn a_preview_does_not_outlive_the_history_that_it_read() {
    let mut table = played("damage a 1; damage a 2");
    for line in ["damage a 4", "undo", "undo"] {
        table.play().preview(&"instead damage b 1".into());
        table.run(&[line]);
    }
    table.run(&["instead damage b 1"]);
    assert_eq!(table.creature("Aria")["hp"], 100);
}

#[test]
fn the_third_last_command_is_edited_as_it_was_typed() {
    let mut screen = Screen::after::<Dnd5e>(&PARTY);
    // The first goes to Aria, at the cursor, which then moves on.
    screen.press("d17<enter>jd2<enter>d3<enter>");
    insta::assert_snapshot!(screen.press("B<up><up>").text());
    assert_has(&screen.press("<enter>").text(), "instead -3 damage 17");
    assert_has(&screen.press("<backspace>9").text(), "Aria takes 19");
    let text = screen.press("<enter>").text();
    assert_has(&text, "81/100");
    assert_has(&text, "95/100");
}

#[test]
fn a_command_is_slipped_in_from_the_list_while_a_question_is_open() {
    let mut screen = Screen::after::<Dnd5e>(&PARTY);
    screen.press("da 10<enter>sb dex 10<enter>");
    let text = screen.press("<ctrl-r>kbca rage<enter>").text();
    assert_has(&text, "Rage");
    assert_has(&text, "DEX save");
}

#[test]
fn the_screen_warns_of_what_is_left_out_before_and_after() {
    let mut screen = Screen::after::<Dnd5e>(&PARTY);
    screen.press(&format!("db 1<enter>{}", "da 1<enter>".repeat(9)));
    let warning = "So damage b 1 does not happen";
    assert_has(&screen.press(":but -10 remove b").text(), warning);
    assert_has(&screen.press("<enter>").text(), warning);
}

#[test]
fn the_list_reads_further_back_as_the_gm_goes_there() {
    let mut screen = Screen::after::<Dnd5e>(&[&PARTY[..], &["heal a 1"; 50]].concat());
    screen.press("B").press(&"<up>".repeat(60));
    assert_has(
        &screen.press("<enter>").text(),
        "instead -53 option resolve=off",
    );
}

#[test]
fn those_who_rolled_while_a_question_was_open_still_roll_first() {
    let mut table = played("add Rat 9 10; note c x; save a,c dex 15 4 fire; 12");
    let before = log(&table, &[]);
    table.run(&["instead -2 note c x"]);
    assert_eq!(log(&table, &[]), before);
}

#[test]
fn a_resume_that_cut_in_does_not_wait_in_the_replay() {
    let table = played("save a,b dex 15 4 fire; later; a: 2; but -2 set a immune=fire");
    assert_eq!(table.state()["waiting"], serde_json::json!([]));
    assert_eq!(table.state()["ask"]["who"], "Bram");
}

/// Aria's save is put off, and taken up while Bram's is open. So she is hurt first.
fn a_resume_that_cut_in() -> Table<Dnd5e> {
    let mut table = Table::new(&["option resolve=off", "pc Aria 40 15", "pc Bram 40 15"]);
    table.run(&["save Aria dex 15 10", "later"]);
    table.run(&["save Bram dex 15 12", "resume", "fail", "fail"]);
    table
}

#[test]
fn answers_keep_their_order_around_a_resume_that_cut_in() {
    for correction in [
        "but -3 roll 1d4",
        "instead -2 save Bram dex 15 12",
        "instead resume Aria",
    ] {
        let log = a_resume_that_cut_in().run(&[correction]);
        let hurt: Vec<_> = log.lines().filter(|line| line.contains("takes")).collect();
        let expected = ["Aria takes 10: 40 → 30", "Bram takes 12: 40 → 28"];
        assert_eq!(hurt, expected, "{correction}");
    }
}

#[test]
fn an_answer_is_kept_when_the_resume_that_cut_in_goes() {
    for correction in ["instead note Aria waits", "but -2 remove Aria"] {
        let mut table = a_resume_that_cut_in();
        table.run(&[correction]);
        assert_eq!(table.creature("Bram")["hp"], 28, "{correction}");
        assert!(!table.is_asked(), "{correction}");
    }
}

#[test]
fn a_replay_releases_a_moot_question_at_the_same_moment() {
    let mut table = Table::<L5r>::new(&[
        "pc Aria weapon=katana melee=2",
        "pc Bram weapon=katana melee=2",
        "stance all water",
    ]);
    table.run(&[
        "duel a,b death",
        "water",
        "2s",
        "water",
        "faces 6 5",
        "1 2",
        "5",
        "later",
        "0",
        "0",
    ]);
    table.run(&["strife Bram +9", "yes", "later"]);
    let before = table.state();
    table.run(&["but -2 title Late"]);
    assert_eq!(table.state()["creatures"], before["creatures"]);
}

#[test]
fn a_strike_keeps_its_explosions_when_the_wrong_creature_made_it() {
    let mut table = Table::<L5r>::new(&["option dice=auto", "add ronin x2", "stance all fire"]);
    let mut explosions = 0;
    for _ in 0..10 {
        table.run(&["add Post endurance=90", "set foes strife=0"]);
        let first = table.run(&["strike Post by=a"]);
        let again = table.run(&["instead strike Post by=b"]);
        assert_eq!(again, first.replace("Ronin 1", "Ronin 2"));
        explosions += first.matches("Explosion").count();
        table.run(&["remove Post"]);
    }
    assert!(explosions > 0);
}
