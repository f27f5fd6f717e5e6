//! The screen in round 3 of a crowded fight. The frames use the terminal's own palette, so each
//! snapshot is that of a dark terminal and of a light one.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use insta::assert_snapshot;
use ratatui::style::Color;

use crate::support::{Folder, PLAIN, Screen, Table, assert_has, assert_lacks};

const SIZES: [(u16, u16); 3] = [(80, 24), (100, 30), (160, 45)];

fn crowded(system: &str, script: &str) -> Screen {
    let folder = Folder::new();
    folder.output(&["new", "Tuesday Night", "--system", system], "");
    folder.output(&["--seed", "1", "run", "Tuesday Night"], script);
    Screen::open(folder, PLAIN)
}

fn dnd5e() -> Screen {
    crowded("5e", include_str!("dnd5e.txt"))
}

fn l5r() -> Screen {
    crowded("l5r", include_str!("l5r.txt"))
}

/// The rows between the border that has this title and the next one.
fn pane<'a>(text: &'a str, title: &str) -> Vec<&'a str> {
    let is_a_border = |row: &&str| !row.starts_with(['│', '┃']);
    let from_its_border = text
        .lines()
        .skip_while(|row| !(is_a_border(row) && row.contains(title)));
    from_its_border
        .skip(1)
        .take_while(|row| !is_a_border(row))
        .collect()
}

fn row_of<'a>(text: &'a str, name: &str) -> &'a str {
    let roster = pane(text, "Roster").into_iter();
    let mut rows = roster.filter_map(|row| row.split('│').nth(1));
    rows.find(|row| row.contains(name))
        .unwrap_or_else(|| panic!("no {name} in:\n{text}"))
}

#[test]
fn round_three_in_both_games_and_at_three_sizes() {
    for (game, mut screen) in [("5e", dnd5e()), ("l5r", l5r())] {
        for (width, height) in SIZES {
            let text = screen.text_at(width, height);
            for part in ["Round 3", "3 open", "10 dead"] {
                assert_has(&text, part);
            }
            assert_snapshot!(format!("{game}_{width}x{height}"), text);
        }
    }
}

#[test]
fn the_party_and_the_log_stay_in_view_through_every_question() {
    let games = [
        (
            dnd5e(),
            ["Wren", "Cedric", "Marisol", "Pip", "Thokk", "Ilsabet"],
        ),
        (l5r(), ["Kaki", "Hiru", "Hida", "Isaw", "Toga", "Bayu"]),
    ];
    for (mut screen, party) in games {
        for _ in 0..12 {
            let text = screen.press("<enter>").text();
            for name in party {
                row_of(&text, name);
            }
            row_of(&text, "▶");
            assert!(pane(&text, " Log ").len() >= 3, "{text}");
        }
    }
}

#[test]
fn the_gravest_state_is_first_and_whole() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "option resolve=off",
        "pc \"Bartholomew Longshanks\" 100 15",
        "condition a blinded,poisoned,incapacitated",
    ]);
    assert_has(row_of(&screen.text(), "Barth"), "Incapacitated");
    let text = screen.press("da 100<enter>").text();
    assert_has(row_of(&text, "Barth"), "15 Dying");
    // The rest go on to a spare row.
    assert_has(row_of(&text, "Poisoned"), "Poisoned");
    assert_has(row_of(&l5r().text(), "Hiruma"), "Dying (3)");
}

#[test]
fn a_change_leaves_the_bar_whole() {
    let mut screen =
        Screen::after::<Dnd5e>(&["option resolve=off", "pc Aria 40 15", "damage a 35"]);
    let text = screen.press("ha 35<enter>").text();
    assert_has(row_of(&text, "Aria"), "▆ 40/40 15 (+35)");
    assert_lacks(row_of(&text, "Aria"), "·");
}

#[test]
fn the_cursor_passes_over_the_dead_and_search_finds_them() {
    let mut screen = Screen::after::<Dnd5e>(&["add Rat x4 4 10", "damage b,c 4"]);
    assert_has(row_of(&screen.press("j").text(), "›"), "Rat 4");
    assert_has(row_of(&screen.press("/rat 3<enter>").text(), "›"), "dead");
}

#[test]
fn the_side_panes_show_the_creature_that_is_asked_and_nothing_twice() {
    let text = dnd5e().press("<down><down>").text_at(160, 45);
    assert_has(&text, "Thokk · HP");
    assert_has(&text, "barbarian 7");
    let text = dnd5e().press(":<esc>/cedric<enter>").text_at(160, 45);
    assert_has(row_of(&text, "Cedric"), "conc: Bless");
    for once in ["Concentrating on Bless", "Slots", "Speed 30"] {
        assert_eq!(text.matches(once).count(), 1, "{once} in:\n{text}");
    }
}

#[test]
fn the_roster_and_the_spend_question_agree_on_strife() {
    let mut screen = Screen::after::<L5r>(&["pc Rei fire=3 stance=fire", "set a strife=1"]);
    let text = screen.press("tfitness 1<enter>1s 2o 1t<enter>").text();
    assert_has(&text, "strife 2/8");
    assert_has(row_of(&text, "Rei"), "2/8");
}

#[test]
fn an_area_takes_a_row_for_each_target_and_its_dice_are_one_key_away() {
    let mut screen = Screen::after::<Dnd5e>(&["option dice=auto", "add Thug x8 40 12", "add mage"]);
    let text = screen.press("zfireball a-i by=j<enter>").text_at(100, 45);
    let log = pane(&text, " Log ");
    for thug in 1..=8 {
        let name = format!("Thug {thug}");
        let rows = log
            .iter()
            .filter(|row| row.contains(&name) && !row.contains("join"));
        assert_eq!(rows.count(), 1, "{name} in:\n{text}");
    }
    assert_lacks(&text, "d20");
    assert_has(&screen.press("l").text(), "d20 [");
    assert_has(&dnd5e().press("<ctrl-d>").text(), "d20 [");
}

const TWO_SHAKEN: [&str; 2] = ["pc Aria 40 15", "pc Bram 40 15"];

#[test]
fn a_card_waits_while_another_is_asked() {
    let mut screen = Screen::after::<Dnd5e>(&TWO_SHAKEN);
    let text = screen.press("da,b 20<enter>1<enter>53<enter>").text();
    assert_has(&text, "Bram: Resolve save");
    assert_lacks(&text, "Aria · Meltdown");
    assert_has(&screen.press("20<enter>").text(), "Aria · Meltdown");
}

#[test]
fn a_card_is_coloured_by_what_it_means() {
    let colour = |d100: u8| {
        let mut screen = Screen::after::<Dnd5e>(&TWO_SHAKEN);
        let text = screen
            .press(&format!("da 20<enter>1<enter>{d100}<enter><enter>"))
            .text();
        let row = text
            .lines()
            .position(|row| row.starts_with("├ Aria · "))
            .unwrap();
        screen.draw(80, 24)[(2, row as u16)].fg
    };
    assert_eq!(colour(53), Color::Red);
    assert_eq!(colour(100), Color::Green);
}

#[test]
fn a_waiting_question_is_named_and_comes_back_with_its_creatures_turn() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "pc Aria 40 15",
        "pc Bram 40 15",
        "initiative a 20",
        "initiative b 10",
        "initiative",
    ]);
    assert_has(
        &screen.press("db 20<enter><esc>").text(),
        "1 waiting: Bram's Resolve save",
    );
    assert_has(&screen.press(" ").text(), "Bram: Resolve save");
    // It can be put off again, and neither undo nor redo raises it.
    assert_has(
        &screen.press("<ctrl-z>").text(),
        "1 waiting: Bram's Resolve save",
    );
    assert_has(&screen.press("u").text(), "Aria acts");
    let text = screen.press("U").text();
    assert_has(&text, "Bram acts");
    assert_has(&text, "1 waiting: Bram's Resolve save");
}

#[test]
fn line_mode_only_reminds_of_a_waiting_question() {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    let script = "pc Aria 40 15\npc Bram 40 15\ninitiative a 20\ninitiative b 10\ninitiative\n\
                  damage b 20\nlater\nnext\ndamage a 1\n";
    let said = folder.output(&["run", "game"], script);
    assert_has(
        &said,
        "Bram's Resolve save still waits; `resume b` takes it up",
    );
    assert_has(&said, "40 → 39");
}

#[test]
fn completions_are_a_list_that_the_arrows_pick_from() {
    let mut screen = Screen::after::<Dnd5e>(&TWO_SHAKEN);
    assert_has(&screen.press("c").text(), "b  Bram");
    assert_has(&screen.press("<down><down>").text(), "›b  Bram");
    assert_has(&screen.press("<up>").text(), ": condition a");
    assert_has(&screen.press(" pro<tab>").text(), ": condition a prone");
}

#[test]
fn help_finds_a_condition_first_and_enter_explains_it() {
    let mut screen = Screen::after::<Dnd5e>(&TWO_SHAKEN);
    let text = screen.press("?prone").text();
    assert_has(pane(&text, "Help")[1], "Prone  condition");
    let text = screen.press("<enter>").text();
    assert_has(&text, "condition WHO prone gives it");
    assert_has(&screen.press("<esc>").text(), "Search: prone");
    for topic in ["Masochistic", "Fireball", "Flyby", "until"] {
        let text = screen.press(&format!("<ctrl-u>{topic}")).text();
        assert_has(&text, &format!("explain {topic}"));
    }
}

#[test]
fn a_backtick_in_a_name_stays() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Ka`l`ra 40 15"]);
    assert_has(&screen.press("da 3<enter>").text(), "Ka`l`ra takes 3");
}

#[test]
fn the_header_says_initiative_at_each_of_its_questions() {
    let mut screen = Screen::after::<L5r>(&["pc Rei"]);
    assert_has(&screen.press("i<enter>").text(), "Initiative · saved");
    assert_has(&screen.press("<enter>").text(), "Initiative · saved");
}

#[test]
fn an_effect_on_another_is_in_that_ones_row() {
    let mut screen = Screen::after::<L5r>(&["pc Akio stance=air", "pc Botan"]);
    let text = screen.press(":guard b by=a<enter>2s<enter>").text();
    assert_has(&text, "Botan: gains Guarded");
}

#[test]
fn a_lost_concentration_names_who_is_freed() {
    let lines = [
        "pc Cora 40 15 class=cleric level=3",
        "add Thug x4 30 12",
        "cast bless b,c,e by=a",
    ];
    let text = Screen::after::<Dnd5e>(&lines)
        .press(":concentrate a none<enter>")
        .text();
    assert_has(&text, "Cora: stops concentrating on Bless");
    assert_has(&text, "Thug 1, Thug 2 and Thug 3: Bless ends");
}

#[test]
fn a_reaction_comes_before_what_it_does() {
    let text = Screen::new()
        .press("1de 14 fire<enter><ctrl-o>19<enter>19<enter>")
        .text();
    let row = |part| text.lines().position(|row| row.contains(part));
    assert!(
        row("Dain: 14 fire").unwrap() < row("Toll-Taker: DEX").unwrap(),
        "{text}"
    );
}

#[test]
fn temporary_hp_are_in_the_sum() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15 temp=5", "pc Bram 40 15"]);
    assert_has(
        &screen.press("da,b 8 fire<enter>").text(),
        "Aria: 8 fire, 5 to temporary HP → 37",
    );
}

#[test]
fn every_target_is_drawn_however_many_are_paralyzed() {
    let party = ["Ann", "Bea", "Cyd", "Dot", "Eve", "Fay"].map(|name| format!("pc {name} 40 15"));
    let mut lines: Vec<&str> = party.iter().map(String::as_str).collect();
    lines.extend([
        "add ogre x12",
        "add wolf x8",
        "condition a-c,ogre* paralyzed",
    ]);
    let text = Screen::after::<Dnd5e>(&lines)
        .press("sogre* con 12 5")
        .text();
    let roster: String = pane(&text, "Roster")
        .iter()
        .filter_map(|row| row.split('│').nth(1))
        .collect();
    let words: Vec<&str> = roster.split([' ', '›']).collect();
    for wanted in "Ann Bea Cyd Dot Eve Fay h i j k l m n o p q r s".split(' ') {
        assert!(words.contains(&wanted), "{wanted} is not in:\n{text}");
    }
}

#[test]
fn a_spell_is_shown_by_the_state_that_it_brings() {
    let lines = [
        "pc Dain 40 15 class=wizard level=3 int=16",
        "add Thug 30 12",
        "option dice=ask",
    ];
    let text = Screen::after::<Dnd5e>(&lines)
        .press("zhold-person b by=a<enter>fail<enter>")
        .text();
    assert_has(row_of(&text, "Thug"), "12 Paralyzed");
    assert_has(&text, "gains Hold Person: Paralyzed");
}

#[test]
fn a_tag_with_no_colon_answers_beside_l5r_dice() {
    let mut screen = Screen::after::<L5r>(&["pc Akio stance=air", "pc Botan stance=air"]);
    let text = screen
        .press("ta,b fitness 2<enter><enter>b 2s<enter>")
        .text();
    assert_has(&text, "Botan: makes a check ✓");
    assert_lacks(&text, "2 open");
}

#[test]
fn the_roster_follows_a_change_of_the_rules() {
    let lines = ["option edition=2014", "pc Aria 40 15 exhaustion=4"];
    let mut screen = Screen::after::<Dnd5e>(&lines);
    assert_has(row_of(&screen.text(), "Aria"), "/20");
    assert_has(
        row_of(&screen.press(":option edition=2024<enter>").text(), "Aria"),
        "/40",
    );
}

#[test]
fn a_figure_that_depends_on_the_turn_or_the_round_follows_them() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15 at=20", "pc Bram 40 15 at=10"]);
    table.write_house_conditions(
        r#"(name: "Wary", effects: [When([OwnTurn], Ac(1)), When([FirstRound], Ac(2))])"#,
    );
    table.run(&["house use conditions", "condition a wary", "initiative"]);
    table.close();

    let mut screen = Screen::open(table.folder, PLAIN);
    for ac in [18, 17, 16, 15] {
        assert_has(row_of(&screen.text(), "Aria"), &format!("40/40 {ac}"));
        screen.press(" ");
    }
}
