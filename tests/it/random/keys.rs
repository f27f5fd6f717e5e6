//! Random keys, pastes and resizes. Nothing may panic or hang, and every campaign must open afterwards.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::with_game;
use fray::play::ReadOnlyCampaign;
use fray::store::{RealDisk, Source};
use fray::tui::{Key, Look};
use fray::view::Describe;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::grammar::Grammar;
use crate::support::{Screen, share};

const SITTING: usize = 1_000;
/// With no dot, since a campaign's name that ends in `.ron` is a path.
const LETTERS: &str =
    "abcdefghijklmnopqrstuvwxyzCEGJKLRUDN 0123456789 +-=,:/?*\"é鬼\u{301}\u{202e}";
const NAMED: [Key; 14] = {
    use Key::*;
    [
        Esc, Tab, BackTab, Backspace, Delete, Up, Down, Left, Right, Home, End, PageUp, PageDown,
        Esc,
    ]
};
const PASTES: [&str; 4] = [
    "Mire Hound\r\nLarge Beast\r\nAC 14\r\nHP 45 (6d10 + 12)\r\nActions\r\nBite. Melee Attack Roll: +5. Hit: 7 (1d8 + 3) Acid damage.",
    "name,hp,ac\nTess,20,14\n",
    "\u{1b}[2J\u{7}\t\r\n\r\n",
    "damage a 5\nnext",
];
/// A line that shows one of these could reach beyond the test's folder, so it is never entered.
const OUTWARD: [&str; 2] = ["export", "ADDRESS"];

#[derive(Debug)]
enum Input {
    Key(Key),
    Paste(String),
    Resize(u16, u16),
}

/// Whole lines are mixed in, since single keys would seldom get far into a fight.
fn burst(grammar: &mut Grammar) -> Vec<Input> {
    let typed = |line: String| {
        line.chars()
            .map(Key::Char)
            .chain([Key::Enter])
            .map(Input::Key)
            .collect()
    };
    let (letters, random): (Vec<_>, _) = (LETTERS.chars().collect(), &mut grammar.random);
    let one = match random.random_range(0..100) {
        0..8 => return typed(format!(":{}", grammar.line(false))),
        8..14 => return typed(grammar.line(true)),
        14..16 => Input::Paste(
            grammar
                .line(false)
                .repeat(*[1, 1, 1, 500].choose(&mut grammar.random).unwrap()),
        ),
        16..17 => Input::Paste(PASTES.choose(random).unwrap().to_string()),
        17..20 => Input::Resize(random.random_range(0..200), random.random_range(0..60)),
        20..25 => Input::Key(Key::Ctrl(random.random_range('a'..='z'))),
        25..40 => Input::Key(Key::Enter),
        40..48 => Input::Key(Key::Esc),
        48..65 => Input::Key(*NAMED.choose(random).unwrap()),
        _ => Input::Key(Key::Char(*letters.choose(random).unwrap())),
    };
    vec![one]
}

fn sit<G: Describe>(seed: u64) {
    let mut grammar = Grammar::new::<G>(seed);
    let opening = grammar.opening();
    let mut screen = Screen::after::<G>(&opening.iter().map(String::as_str).collect::<Vec<_>>());
    let mut size = (80, 24);
    for (input, number) in std::iter::repeat_with(|| burst(&mut grammar))
        .flatten()
        .zip(0..SITTING)
    {
        match input {
            Input::Key(Key::Enter) if OUTWARD.iter().any(|word| screen.text().contains(word)) => {
                screen.app.press(Key::Esc)
            }
            Input::Key(key) => screen.app.press(key),
            Input::Paste(text) => screen.app.paste(&text),
            Input::Resize(width, height) => size = (width, height),
        }
        if !screen.app.is_running() {
            screen = Screen::open(
                screen.folder,
                Look {
                    colour: number % 2 == 0,
                    ascii: number % 3 == 0,
                },
            );
        }
        let frame = screen.draw(size.0, size.1);
        let is_unsafe = |letter: char| letter.is_control() || letter == '\u{202e}';
        assert!(
            !frame
                .content
                .iter()
                .any(|cell| cell.symbol().contains(is_unsafe)),
            "seed {seed}, input {number}"
        );
    }
    let saves = screen.folder.saves();
    for (path, _) in saves.list() {
        let source = Source::read(&RealDisk, &path).unwrap();
        with_game!(source.system, G => ReadOnlyCampaign::<G>::new(&source, &saves).map(drop))
            .unwrap();
    }
}

fn survives<G: Describe>() {
    let sittings = share(2, 500);
    for seed in 0..sittings as u64 {
        assert!(
            std::panic::catch_unwind(|| sit::<G>(seed)).is_ok(),
            "seed {seed}"
        );
    }
    println!(
        "{}: {} keys, pastes and resizes",
        G::SYSTEM.title(),
        sittings * SITTING
    );
}

#[test]
fn any_keys_are_survived_in_5e() {
    survives::<Dnd5e>();
}

#[test]
fn any_keys_are_survived_in_l5r() {
    survives::<L5r>();
}
