//! Keys that arrive together. A terminal that marks no pastes, as on Windows, sends a paste that
//! way.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Key;

/// Fewer keys than this are just quick fingers.
const SHORTEST_PASTE: usize = 4;
/// More keys than this behind an Enter are no typing that a slow connection has bunched up.
pub const MOST_BUNCHED: usize = 16;

/// What a terminal's bursts of keys may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bursts {
    /// The terminal marks its pastes, so a burst is none.
    Typing,
    /// It never does, so a burst with a line break is one.
    Pastes,
    /// It has marked none yet. A slow connection bunches up typing too, so a burst is judged by
    /// what it says.
    Either,
}

#[derive(Default)]
pub struct Burst {
    pub keys: Vec<Key>,
    follows_return: bool,
}

impl Burst {
    pub fn add(&mut self, event: KeyEvent) {
        let is_control = event.modifiers.contains(KeyModifiers::CONTROL);
        let is_line_feed = is_control && matches!(event.code, KeyCode::Enter | KeyCode::Char('j'));
        for key in Key::read(event) {
            // The LF of a CRLF is no second line break.
            if !(is_line_feed && self.follows_return) {
                self.keys.push(key);
            }
            self.follows_return = key == Key::Enter && !is_line_feed;
        }
    }
}

fn letter_of(key: Key) -> Option<char> {
    match key {
        Key::Char(letter) => Some(letter),
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

/// The text of a burst, if it could be a paste: it has a line break, and starts with no key that
/// text cannot hold.
pub fn text_of(keys: &[Key]) -> Option<String> {
    let first_break = keys.iter().position(|&key| key == Key::Enter)?;
    // A page break in text from a PDF arrives as Ctrl-L, and other marks as other control keys.
    let starts_as_text = keys[..first_break]
        .iter()
        .all(|&key| letter_of(key).is_some() || key == Key::Ctrl('l'));
    let goes_on_as_text = keys
        .iter()
        .all(|&key| letter_of(key).is_some() || matches!(key, Key::Ctrl(_)));
    let text: String = keys.iter().copied().filter_map(letter_of).collect();
    let has_words = text.contains(char::is_alphabetic);
    (starts_as_text && goes_on_as_text && has_words && keys.len() >= SHORTEST_PASTE).then_some(text)
}
