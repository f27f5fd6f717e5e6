//! Each mode survives any size of terminal.

use crate::support::{Screen, assert_has};

/// Every size up to 12 by 12, where the arithmetic runs out. Beyond that, every width and every height is crossed
/// with a few of the other, since all their pairs are slow. `ALL_SIZES=1` tries them all.
fn sizes() -> impl Iterator<Item = (u16, u16)> {
    let (wide, high) = if std::env::var_os("ALL_SIZES").is_some() {
        (125, 30)
    } else {
        (12, 12)
    };
    let all = (0..=wide).flat_map(move |width| (0..=high).map(move |height| (width, height)));
    let widths = (13..=125).flat_map(|width| [(width, width % 10), (width, 10 + width % 15)]);
    let heights = (0..=30).flat_map(|height| [1, 30, 64, 120].map(|width| (width, height)));
    all.chain(widths)
        .chain(heights)
        .chain([(400, 100), (1000, 2), (2, 1000)])
}

/// `shows` proves that the keys reached the mode, and that it is still there afterwards.
fn survives(keys: &str, shows: &str) {
    let mut screen = Screen::new();
    assert_has(&screen.press(keys).text(), shows);
    for (width, height) in sizes() {
        let drawn =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| screen.draw(width, height)));
        assert!(drawn.is_ok(), "drawing at {width} by {height} panicked");
    }
    assert_has(&screen.text(), shows);
}

macro_rules! modes {
    ($($name:ident: $keys:literal shows $shows:literal,)*) => {$(
        #[test]
        fn $name() {
            survives($keys, $shows);
        }
    )*};
}

modes! {
    picker: "1o" shows "Campaigns",
    naming_a_campaign: "n侍の道" shows "New campaign",
    table: "2" shows "Roster",
    command_list: "1:" shows "damage",
    spell_search: "1zfi" shows "Fireball",
    refusal: "1da 7 fyre<enter>" shows "fyre",
    questions: "1da-c 25<enter>" shows "Resolve save",
    card: "1xa<enter>53<enter>" shows "Masochistic",
    keep: "2xa 7<enter>faces 4 1 3 / 10 2<enter>" shows "A parry does better",
    spend: "2xa 7<enter>2o<enter>" shows "spend 2",
    search: "1d1<enter><tab><tab><tab>/takes" shows "Search",
    command_picker: "1d1<enter>B" shows "Put a command right",
    form: "1e" shows "max-hp",
    help: "2?" shows "Help",
}
