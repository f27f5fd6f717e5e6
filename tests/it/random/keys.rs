//! Random keys, pastes and resizes. Nothing may panic or hang, and every campaign must open
//! afterwards.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::with_game;
use fray::play::ReadOnlyCampaign;
use fray::store::{RealDisk, Source};
use fray::tui::{Key, Look};
use fray::view::Describe;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde::{Deserialize, Serialize};

use super::games::{Choice, Steps, play_games};
use super::grammar::Grammar;
use crate::support::{PLAIN, Screen, Table, keys, share};

const SITTING: usize = 1_000;
/// With no dot, since a campaign's name that ends in `.ron` is a path.
const LETTERS: &str =
    "abcdefghijklmnopqrstuvwxyzCEGJKLRUDN 0123456789 +-=,:/?*\"é鬼\u{301}\u{202e}";
const PASTES: [&str; 4] = [
    "Mire Hound\r\nLarge Beast\r\nAC 14\r\nHP 45 (6d10 + 12)\r\nActions\r\nBite. Melee Attack Roll: +5. Hit: 7 (1d8 + 3) Acid damage.",
    "name,hp,ac\nTess,20,14\n",
    "\u{1b}[2J\u{7}\t\r\n\r\n",
    "damage a 5\nnext",
];
/// A line that shows one of these could reach beyond the test's folder, so it is never entered.
const OUTWARD: [&str; 2] = ["export", "ADDRESS"];

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Input {
    /// A line that is played before the screen opens.
    Opening(String),
    /// As `Screen::press` takes them.
    Keys(String),
    Paste {
        text: String,
        times: usize,
    },
    Resize(u16, u16),
    /// How the screen looks when it next opens, after a key has quit.
    NextLook {
        colour: bool,
        ascii: bool,
    },
}

impl Input {
    /// How many keys, pastes and resizes it is.
    fn count(&self) -> usize {
        match self {
            Self::Keys(text) => keys::parse(text).len(),
            Self::Paste { .. } | Self::Resize(..) => 1,
            Self::Opening(_) | Self::NextLook { .. } => 0,
        }
    }
}

/// Whole lines are mixed in, since single keys would seldom get far into a fight.
fn input(grammar: &Grammar) -> impl Strategy<Value = Input> + use<> {
    let letters: Vec<_> = LETTERS.chars().collect();
    let names = keys::NAMED.map(|(name, ..)| name).to_vec();
    let keys = prop_oneof![
        8 => grammar.line("command").prop_map(|line| format!(":{line}<enter>")),
        6 => grammar.line("reply").prop_map(|line| format!("{line}<enter>")),
        5 => prop::char::range('a', 'z').prop_map(|letter| format!("<ctrl-{letter}>")),
        14 => Just("<enter>".to_owned()),
        9 => Just("<esc>".to_owned()),
        17 => select(names).prop_map(|name| format!("<{name}>")),
        35 => select(letters).prop_map(String::from),
    ];
    let paste = prop_oneof![
        2 => (grammar.line("command"), select(&[1, 1, 1, 500])),
        1 => select(&PASTES).prop_map(|text| (text.to_owned(), 1)),
    ];
    prop_oneof![
        94 => keys.prop_map(Input::Keys),
        3 => paste.prop_map(|(text, times)| Input::Paste { text, times }),
        3 => (0..200_u16, 0..60_u16).prop_map(|(width, height)| Input::Resize(width, height)),
        5 => any::<[bool; 2]>().prop_map(|[colour, ascii]| Input::NextLook { colour, ascii }),
    ]
}

fn game(grammar: &Grammar) -> impl Strategy<Value = Vec<Choice<Input>>> {
    let sitting = vec(input(grammar), SITTING).prop_map(|inputs| {
        let mut sitting = Vec::new();
        let mut count = 0;
        for input in inputs {
            if count >= SITTING {
                break;
            }
            count += input.count();
            sitting.push(Choice::always(input));
        }
        sitting
    });
    grammar.game(Input::Opening, sitting)
}

struct Sitting {
    screen: Screen,
    size: (u16, u16),
    next_look: Look,
}

impl Sitting {
    fn open<G: Describe>(inputs: &mut Steps<Input>) -> Self {
        let mut table = Table::<G>::new(&[]);
        while let Some(Input::Opening(line)) = inputs.peek().cloned() {
            inputs.next();
            // What is left of a shrunk opening may be refused.
            let _ = table.enter(&line);
        }
        table.close();
        Self {
            screen: Screen::open(table.folder, PLAIN),
            size: (80, 24),
            next_look: PLAIN,
        }
    }

    fn press(mut self, key: Key) -> Self {
        let reaches_out = key == Key::Enter && {
            let text = self.screen.text();
            OUTWARD.iter().any(|word| text.contains(word))
        };
        self.screen
            .app
            .press(if reaches_out { Key::Esc } else { key });
        if !self.screen.app.is_running() {
            self.screen = Screen::open(self.screen.folder, self.next_look);
        }
        self.draw();
        self
    }

    fn draw(&mut self) {
        let (width, height) = self.size;
        let frame = self.screen.draw(width, height);
        let is_unsafe = |letter: char| letter.is_control() || letter == '\u{202e}';
        let mut symbols = frame.content.iter().map(|cell| cell.symbol());
        let found = symbols.find(|symbol| symbol.contains(is_unsafe));
        assert_eq!(found, None, "a control character reached the screen");
    }
}

/// Returns how many keys, pastes and resizes there were.
fn sit<G: Describe>(inputs: &mut Steps<Input>) -> usize {
    let mut sitting = Sitting::open::<G>(inputs);
    let mut count = 0;
    for input in inputs {
        count += input.count();
        match input {
            Input::Opening(line) => panic!("`{line}` comes after the screen has opened"),
            Input::Keys(text) => {
                for key in keys::parse(&text) {
                    sitting = sitting.press(key);
                }
            }
            Input::Paste { text, times } => {
                sitting.screen.paste(&text.repeat(times));
                sitting.draw();
            }
            Input::Resize(width, height) => {
                sitting.size = (width, height);
                sitting.draw();
            }
            Input::NextLook { colour, ascii } => sitting.next_look = Look { colour, ascii },
        }
    }
    let saves = sitting.screen.folder.saves();
    for (path, _) in saves.list() {
        let source = Source::read(&RealDisk, &path).unwrap();
        with_game!(source.system, G => {
            ReadOnlyCampaign::<G>::new(&source, &saves).unwrap();
        });
    }
    count
}

fn survives<G: Describe>() {
    let grammar = Grammar::new::<G>();
    let count = play_games(share(2, 500), game(&grammar), SITTING - 1, sit::<G>);
    println!("{}: {count} keys, pastes and resizes", G::SYSTEM.title());
}

#[test]
fn any_keys_are_survived_in_5e() {
    survives::<Dnd5e>();
}

#[test]
fn any_keys_are_survived_in_l5r() {
    survives::<L5r>();
}
