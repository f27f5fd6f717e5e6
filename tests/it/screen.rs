//! What the screen shows. After a change that is meant, `INSTA_UPDATE=always cargo test screen` rewrites the snapshots.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::tui::Look;
use insta::assert_snapshot;

use crate::support::{Folder, PLAIN, Screen, assert_has, assert_lacks};

/// The README's critical strike, as far as the dice to keep.
const TO_KEEP: &str = "2da 9 deadliness=7 razor<enter>faces 4 1 3 / 10 2<enter>";

#[test]
fn the_5e_example() {
    assert_snapshot!(Screen::new().press("1").text());
}

#[test]
fn the_l5r_example() {
    assert_snapshot!(Screen::new().press("2").text());
}

#[test]
fn an_empty_campaign() {
    assert_snapshot!(Screen::after::<Dnd5e>(&[]).text());
}

#[test]
fn a_preview() {
    assert_snapshot!(Screen::new().press("1da 20").text());
}

#[test]
fn a_question() {
    assert_snapshot!(Screen::new().press("1da 20<enter>").text());
}

#[test]
fn a_card() {
    assert_snapshot!(Screen::new().press("1da 20<enter>4<enter>53<enter>").text());
}

#[test]
fn the_keep_question() {
    assert_snapshot!(Screen::new().press(TO_KEEP).text());
}

#[test]
fn fifty_creatures_scroll_with_the_turn() {
    let mut screen = Screen::after::<Dnd5e>(&["add Rat x50 4 10 at=10", "initiative"]);
    assert_snapshot!(screen.press(&" ".repeat(30)).text());
}

#[test]
fn long_and_wide_names_keep_the_columns_straight() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "pc 侍 30 12",
        "pc 影の中を歩く名もなき浪人の亡霊 120 18",
        "pc Ryu\u{304} 8 9",
        "pc Волк 30 12",
        "add \"Sir Reginald Featherstonehaugh the Unready\" 1000 20",
    ]);
    assert_snapshot!(screen.press("j").text());
}

#[test]
fn ascii() {
    let mut screen = Screen::open(
        Folder::new(),
        Look {
            ascii: true,
            ..PLAIN
        },
    );
    assert_snapshot!(screen.press("1da 20<enter>4<enter>53<enter>").text());
    for keys in ["?", "<esc>e", "<esc>:", "<esc>o", TO_KEEP, "<enter>"] {
        let text = screen.press(keys).text_at(140, 40);
        assert!(text.is_ascii(), "after {keys}:\n{text}");
    }
}

#[test]
fn narrow() {
    assert_snapshot!(Screen::new().press("1da 20<enter>").text_at(44, 16));
}

#[test]
fn wide() {
    assert_snapshot!(Screen::new().press("1").text_at(140, 32));
}

#[test]
fn the_list_of_monsters() {
    assert_snapshot!(Screen::after::<Dnd5e>(&[]).press("+gob<down><down>").text());
}

#[test]
fn a_wide_stat_block() {
    let lines = [
        "pc Aria 40 15 at=5",
        "add adult red dragon at=20",
        "condition adult haste",
        "initiative",
    ];
    assert_snapshot!(Screen::after::<Dnd5e>(&lines).text_at(140, 40));
}

#[test]
fn the_spend_question() {
    let mut screen = Screen::after::<L5r>(&[
        "pc Akio water=3 melee=2 weapon=katana stance=water",
        "add ronin",
    ]);
    assert_snapshot!(screen.press("aronin by=a<enter>2s 3o 1t<enter>").text());
}

#[test]
fn monsters_are_found_by_type_and_by_rating() {
    let mut screen = Screen::after::<Dnd5e>(&[]);
    assert_has(&screen.press("+ooze").text(), "Gelatinous Cube");
    assert_has(&screen.press("<esc>+cr 30").text(), "Tarrasque");
}

#[test]
fn the_turn_line_reminds_of_legendary_actions_that_can_be_taken() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "pc Aria 40 15 at=20",
        "add adult red dragon at=5",
        "initiative",
    ]);
    assert_has(&screen.text(), "3 legendary actions");
    assert_lacks(
        &screen.press("cb stunned<enter>").text(),
        "legendary action",
    );
}

#[test]
fn the_forecast_follows_the_dice_that_are_kept() {
    let akio = "pc Akio water=3 fitness=2 strife=10 stance=water";
    let mut screen = Screen::after::<L5r>(&[akio, "condition Akio bleeding"]);
    let text = screen.press("xa 6<enter>faces 4 5 1 / 1 1<enter>").text();
    for part in [
        "6 → 4, Flesh Wound",
        "leaves it Compromised",
        "Bleeding: it takes 1",
    ] {
        assert_has(&text, part);
    }
    let text = screen.press("1").text();
    assert_has(&text, "6 → 5, Debilitating Gash");
    assert_lacks(&text, "leaves it Compromised");
    assert_lacks(&text, "bleeds for");
}

#[test]
fn the_preview_of_a_strike_gives_its_chance() {
    let mut screen = Screen::after::<L5r>(&[
        "pc Akio water=3 melee=2 weapon=katana stance=water",
        "add ronin",
    ]);
    assert_has(&screen.press("aronin by=a").text(), "87%");
}

#[test]
fn a_refused_line_stays_to_be_mended() {
    let mut screen = Screen::new();
    let text = screen.press("1da 7 fyre<enter>").text();
    for part in ["damage a 7 fyre", "fire", "40/40"] {
        assert_has(&text, part);
    }
    assert_has(
        &screen
            .press("<backspace><backspace><backspace>ire<enter>")
            .text(),
        "33/40",
    );
}

#[test]
fn a_key_acts_on_the_marked_creatures_once_and_then_on_the_cursor() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15", "pc Bram 50 15", "pc Cora 60 15"]);
    let text = screen.press("mjmjd3<enter>d1<enter>").text();
    for part in ["37/40", "47/50", "59/60"] {
        assert_has(&text, part);
    }
}

#[test]
fn esc_puts_a_question_off_and_enter_takes_it_up() {
    let mut screen = Screen::new();
    let text = screen.press("1da 20<enter><esc>").text();
    assert_has(&text, "waits");
    assert_lacks(&text, "DC 10");
    assert_has(&screen.press("<enter>").text(), "DC 10");
}
