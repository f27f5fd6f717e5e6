//! The real program in a pseudo-terminal.

use crate::support::pty::Pty;
use crate::support::{Folder, assert_has};

fn at_picker(folder: &Folder, environment: &[(&str, &str)]) -> Pty {
    let mut fray = Pty::start(folder.path(), &["--seed", "1"], environment);
    fray.expect("Campaigns");
    fray
}

/// Whether Aria's row in the roster holds `figure` as a word.
fn aria_has(screen: &str, figure: &str) -> bool {
    let mut rows = screen.lines().filter_map(|line| line.split('│').nth(1));
    rows.any(|row| {
        row.contains("Aria") && row.contains("/40") && row.split(' ').any(|word| word == figure)
    })
}

#[test]
fn the_readmes_first_minute() {
    let readme = include_str!("../../README.md");
    let (blow, strike) = ("da 20", "da 9 deadliness=7 razor");
    assert_has(readme, &format!("`{blow}`"));
    assert_has(readme, &format!("`{strike}`"));

    let folder = Folder::new();
    let mut fray = at_picker(&folder, &[]);
    fray.press("1")
        .expect_that("AC 15", |screen| aria_has(screen, "15"));
    fray.press(blow)
        .press("<enter>")
        .expect("Resolve save, DC 10")
        .expect("The total rolled");
    fray.press("4<enter>").expect("The d100 rolled");
    fray.press("53<enter>")
        .expect("Masochistic")
        .expect_that("AC 13", |screen| aria_has(screen, "13"));
    fray.press("u").expect_that("all taken back", |screen| {
        aria_has(screen, "40/40") && aria_has(screen, "15")
    });

    fray.press("o")
        .expect("Campaigns")
        .press("2")
        .expect("Akio");
    // The faces are typed where the README rolls, so that no seed decides what follows.
    fray.press(strike).press("<enter>").expect("What was kept");
    fray.press("faces 5 1 3 / 10 2<enter>")
        .expect("A parry does better");
    fray.press("<enter>").expect("spend 2 opportunities");
    fray.press("<enter>").expect("Critical strike, severity 5");
    fray.press(" ").expect("Akio acts");
    fray.press("?").expect("A key types its verb");
    fray.press("<esc>").expect("Roster");
    assert!(fray.press("q").exit().success());
}

#[test]
fn killed_in_a_question_it_starts_again_at_that_question() {
    let folder = Folder::new();
    let mut fray = at_picker(&folder, &[]);
    // The program rolls these dice. Whatever they show, the same must come back.
    // The key bar is the last row, so once it is there the question above it is whole.
    fray.press("2xa 7<enter><enter>").expect("keep or drop");
    let question = |screen: &str| {
        screen
            .rsplit_once("┢ Akio resists")
            .map(|(_, question)| question.to_owned())
    };
    let asked = question(&fray.screen().contents()).unwrap();
    let asked = asked.split_once('┗').unwrap().0;
    assert!(fray.signal("KILL").exit().signal().is_some());

    // With the same seed, dice that were lost and rolled afresh would pass for the saved ones.
    let mut again = Pty::start(folder.path(), &["--seed", "2"], &[]);
    again.expect_that(asked, |screen| {
        question(screen).is_some_and(|found| found.starts_with(asked))
    });
    again.press("<ctrl-z>").expect("Undone: crit a 7");
}

#[test]
fn stopped_it_lends_the_terminal_back_and_continued_it_shows_the_screen_as_it_was() {
    let folder = Folder::new();
    let mut fray = at_picker(&folder, &[]);
    let letters = |screen: &str| screen.split_whitespace().collect::<String>();
    let shown = letters(
        &fray
            .press("1da 2")
            .expect("40 → 38")
            .expect_cursor_after("damage a 2")
            .screen()
            .contents(),
    );
    let taken = fray.changes();
    fray.signal("TSTP")
        .expect_that("the shell's screen", |screen| !screen.contains("Roster"));
    // It gives the screen back before it stops, and a shell continues only what has stopped.
    fray.until_stopped()
        .signal("CONT")
        .expect_that("the screen as it was", |screen| letters(screen) == shown)
        .expect_cursor_after("damage a 2");
    assert_eq!(fray.changes(), taken);
    fray.press("<enter>").expect("38/40");
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    type Ending = fn(&mut Pty) -> &mut Pty;
    let endings: [(&str, Ending, u32); 5] = [
        ("q", |fray| fray.press("q"), 0),
        ("Ctrl-C", |fray| fray.press("da 2<ctrl-c>"), 0),
        ("SIGTERM", |fray| fray.signal("TERM"), 143),
        ("SIGINT", |fray| fray.signal("INT"), 130),
        ("SIGHUP", |fray| fray.signal("HUP"), 129),
    ];
    for (name, end, code) in endings {
        let folder = Folder::new();
        let mut fray = at_picker(&folder, &[]);
        fray.press("1").expect("Roster");
        assert_eq!(
            fray.changes(),
            [
                "raw mode",
                "alternate screen",
                "bracketed paste",
                "hidden cursor"
            ]
        );
        assert_eq!(end(&mut fray).exit().exit_code(), code, "{name}");
        assert_eq!(fray.changes(), [""; 0], "{name}");
    }
}

#[test]
fn a_resize_redraws_with_no_key() {
    let folder = Folder::new();
    let mut fray = at_picker(&folder, &[]);
    fray.press("1").expect("? help");
    let fills = |screen: &str| {
        screen
            .lines()
            .any(|line| line.ends_with('╯') && line.chars().count() == 140)
    };
    fray.resize(140, 40).expect_that("a border 140 wide", fills);
}

/// The colours in use, besides the terminal's defaults, with a card on the screen.
fn colours(environment: &[(&str, &str)]) -> Vec<vt100::Color> {
    let folder = Folder::new();
    let mut fray = at_picker(&folder, environment);
    fray.press("1")
        .expect("Roster")
        .press("xa<enter>53<enter>")
        .expect("The guard drops");
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let cells = cells.filter_map(|(row, column)| fray.screen().cell(row, column));
    cells
        .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()])
        .filter(|&colour| colour != vt100::Color::Default)
        .collect()
}

#[test]
fn colours_are_the_terminals_own_and_no_color_drops_them() {
    let usual = colours(&[]);
    assert!(
        !usual.is_empty()
            && usual
                .iter()
                .all(|colour| matches!(colour, vt100::Color::Idx(..16))),
        "{usual:?}"
    );
    assert_eq!(colours(&[("NO_COLOR", "1")]), []);
}

#[test]
fn line_mode_at_a_keyboard_goes_on_after_a_refusal() {
    let folder = Folder::new();
    let mut fray = Pty::start(folder.path(), &["run", "ashen-vale"], &[]);
    fray.expect("`quit` to leave").expect_prompt();
    fray.press("damage Nobody 3<enter>");
    fray.expect("fray: ").expect_prompt();
    fray.press("damage Aria 3<enter>");
    fray.expect("40 → 37").expect_prompt();
    assert!(fray.press("quit<enter>").exit().success());
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_is_no_hotkeys() {
    let folder = Folder::new();
    let mut fray = at_picker(&folder, &[]);
    fray.press("1").expect("Roster");
    fray.press("quasit<enter>Tiny fiend<enter>Armor Class 13<enter>Hit Points 7 (3d4)<enter>Speed 40 ft.<enter>");
    fray.expect("New in the library");
}
