use fray::model::dnd5e::Dnd5e;
use fray::tui::{Keymap, televise};
use fray::watch::Follower;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::FIGHT;
use crate::support::pty::Pty;
use crate::support::{PLAIN, Table, assert_has};

#[test]
fn it_keeps_up_through_undo_a_restart_and_the_next_fight() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let mut television = Pty::start(table.folder.path(), &["watch", "game"], &[]);
    television.expect("▶ ARIA");
    for (lines, shown) in [
        (&["next"][..], "▶ OGRE"),
        (&["damage Aria 20"], "Aria to roll: Resolve save"),
        (&["4", "53"], "MASOCHISTIC"),
        (&["undo"], "40/40"),
        (&["end"], "No fight yet"),
        (
            &["option dice=auto", "add Wolf 11 13 at=99", "initiative"],
            "▶ WOLF",
        ),
    ] {
        table.restart();
        table.run(lines);
        television.expect(shown);
    }
    table.folder.write("game.ron", "(");
    television.expect("Not up to date");
    assert!(television.press("q").exit().success());
    assert_eq!(television.changes(), [""; 0]);
}

#[test]
fn the_turn_and_the_party_are_in_view_at_any_size() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&["add 鬼武者 9 9 x30 at=15", "damage Aria 20", "4", "53"]);
    table.run(&["next"; 31]);
    let follower = Follower::new(&table.folder.file("game.ron"), &table.folder.saves()).unwrap();
    for (width, height) in (0..200)
        .step_by(7)
        .flat_map(|width| (0..50).step_by(3).map(move |height| (width, height)))
    {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal
            .draw(|frame| televise(&follower.sight, PLAIN, &Keymap::default(), frame))
            .unwrap();
        let screen = terminal.backend();
        assert!(
            width < 40 || height < 12 || screen.to_string().contains("▶ Ogre"),
            "{screen}"
        );
        assert!(
            width < 40 || height < 18 || screen.to_string().contains("20/40"),
            "{screen}"
        );
    }
}

#[test]
fn an_earlier_card_gives_way_to_the_party() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    for name in [
        "Cora", "Dain", "Edda", "Finn", "Gale", "Hugh", "Ivor", "Jory",
    ] {
        table.run(&[&format!("pc {name} 9 9 at=1")]);
    }
    table.run(&["resolve Aria", "53", "resolve Bram", "60"]);
    let follower = Follower::new(&table.folder.file("game.ron"), &table.folder.saves()).unwrap();
    let shown = |height| {
        let mut terminal = Terminal::new(TestBackend::new(80, height)).unwrap();
        terminal
            .draw(|frame| televise(&follower.sight, PLAIN, &Keymap::default(), frame))
            .unwrap();
        terminal.backend().to_string()
    };
    assert_eq!(shown(23).matches("9/9").count(), 8);
    assert_has(&shown(45), "MASOCHISTIC");
}
