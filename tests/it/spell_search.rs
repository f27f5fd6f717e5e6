//! The list that opens under `z`.

use fray::model::dnd5e::Dnd5e;
use insta::assert_snapshot;

use crate::support::{Screen, assert_has, assert_lacks};

const LIST: &str = "found by name";

fn fight() -> Screen {
    Screen::after::<Dnd5e>(&[
        "pc Aria 40 15 level=7 spell-dc=15 spell-attack=7 slots=4,3,2,1 at=20",
        "set a spells=fireball,fire-bolt,hold-person,polymorph,chromatic-orb",
        "pc Bram 50 18 slots=2 spells=bless at=15",
        "add Thug x14 32 11 at=10",
        "initiative",
    ])
}

#[test]
fn the_casters_own_spells_come_first_with_its_figures() {
    assert_snapshot!(fight().press("zfi<down><down>").text());
}

#[test]
fn a_wide_list() {
    assert_snapshot!(fight().press("z").text_at(140, 40));
}

#[test]
fn the_list_gives_way_to_the_preview_once_the_spell_is_named() {
    let mut screen = fight();
    assert_has(&screen.press("zhold-p").text(), LIST);
    let text = screen.press(" c").text();
    assert_lacks(&text, LIST);
    assert_has(&text, "Aria casts Hold Person on Thug 1");
}

#[test]
fn a_name_may_have_spaces_and_a_school_finds_its_spells() {
    let mut screen = fight();
    assert_has(&screen.press("zhold mo").text(), "Hold Monster");
    assert_has(&screen.press("<tab>").text(), ": cast hold-monster");
    assert_has(&screen.press("<esc>znecro").text(), "Animate Dead");
}

#[test]
fn a_pick_keeps_the_rest_of_the_line_and_casts_nothing_yet() {
    let mut screen = fight();
    let text = screen.press("zfire c-f<down><enter>").text();
    assert_has(&text, ": cast fireball c-f");
    assert_has(&screen.press("<enter>").text(), "Aria casts Fireball on 3");
}

#[test]
fn only_in_a_fight_does_a_slow_spell_give_way_to_a_quick_one() {
    let mut screen = fight();
    assert_has(&screen.press("zmagic-m c").text(), "casts Magic Missile");
    let text = screen
        .press("<esc>:end<enter>zmagic-m b by=a<enter>")
        .text();
    assert_has(&text, "could be Magic Missile or Magic Mouth");
}

#[test]
fn by_chooses_whose_list_it_is() {
    let text = fight().press("zby=b ").text();
    assert_has(&text, "L1: 2 left │ Bless");
}

#[test]
fn a_spell_that_has_run_out_says_so() {
    let text = fight().press(":counter a slot-4 0<enter>zpol").text();
    assert_has(&text, "none left │ Polymorph");
}

#[test]
fn choices_and_facts_are_shown_and_completed() {
    let mut screen = fight();
    assert_has(&screen.press("zchrom c ").text(), "Choose acid, cold, fire");
    assert_has(&screen.press("th<tab>").text(), "cast chrom c thunder");
    assert_has(
        &screen.press("<esc>zspirit-g c ").text(),
        "May add necrotic",
    );
}

#[test]
fn only_the_forms_that_a_spell_allows_are_listed() {
    let mut screen = fight();
    let text = screen.press("zpol c gia").text();
    assert_has(&text, "Giant Ape");
    assert_lacks(&screen.press("nt").text_at(80, 60), "Fire Giant");
    let text = screen.press(" a<tab>").text();
    assert_has(&text, "cast polymorph c \"Giant Ape\"");
    assert_lacks(&text, LIST);
}

#[test]
fn a_spell_of_ones_own_shows_as_it_is_typed_and_is_then_found() {
    let mut screen = fight();
    let text = screen.press(":spell Zap level=1 dex 2d8 cold").text();
    assert_has(&text, "DEX save, 2d8 cold");
    let text = screen.press("<enter>zza").text();
    assert_has(&text, "Zap (yours)");
    assert_has(&text, "DEX DC 15, 2d8 cold");
}

#[test]
fn the_key_bar_and_help_name_the_key() {
    let mut screen = fight();
    assert_has(&screen.text(), "z cast");
    assert_has(&screen.press("?cast").text(), "cast: Casts a spell");
    assert_has(
        &screen.press("<esc>:help fireball<enter>").text(),
        "8d6 fire",
    );
}
