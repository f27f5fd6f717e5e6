use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::words::{Refusal, Text, refuse};

/// A key, with the terminals' differences taken out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

/// What `keys.ron` calls the keys that are no letter.
const NAMED: [(&str, Key); 15] = [
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("Shift-Tab", Key::BackTab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PgDn", Key::PageDown),
];

impl Key {
    /// Esc and a quick second key arrive as one key with Alt, so that is read as both.
    pub fn read(event: KeyEvent) -> impl Iterator<Item = Self> {
        let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
        let alt = event.modifiers.contains(KeyModifiers::ALT);
        let key = match event.code {
            _ if event.kind == KeyEventKind::Release => None,
            KeyCode::Char('j') if ctrl => Some(Self::Enter),
            KeyCode::Char('h') if ctrl => Some(Self::Backspace),
            // Windows sends AltGr as Ctrl with Alt.
            KeyCode::Char(letter) if ctrl && !alt => Some(Self::Ctrl(letter.to_ascii_lowercase())),
            KeyCode::Char(letter) => Some(Self::Char(letter)),
            KeyCode::F(number) => Some(Self::Function(number)),
            KeyCode::Enter => Some(Self::Enter),
            KeyCode::Esc => Some(Self::Esc),
            KeyCode::Tab => Some(Self::Tab),
            KeyCode::BackTab => Some(Self::BackTab),
            KeyCode::Backspace => Some(Self::Backspace),
            KeyCode::Delete => Some(Self::Delete),
            KeyCode::Up => Some(Self::Up),
            KeyCode::Down => Some(Self::Down),
            KeyCode::Left => Some(Self::Left),
            KeyCode::Right => Some(Self::Right),
            KeyCode::Home => Some(Self::Home),
            KeyCode::End => Some(Self::End),
            KeyCode::PageUp => Some(Self::PageUp),
            KeyCode::PageDown => Some(Self::PageDown),
            _ => None,
        };
        (alt && !ctrl && key.is_some())
            .then_some(Self::Esc)
            .into_iter()
            .chain(key)
    }

    /// Its name in a hint, where an arrow is drawn.
    pub fn label(self) -> String {
        match self {
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            key => key.to_string(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMED.iter().find(|(_, key)| key == self);
        match (self, named) {
            (Self::Char(letter), None) => write!(f, "{letter}"),
            (Self::Ctrl(letter), _) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            (Self::Function(number), _) => write!(f, "F{number}"),
            _ => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

impl FromStr for Key {
    type Err = Refusal;

    /// A letter's case counts, and a name's does not.
    fn from_str(name: &str) -> Result<Self, Refusal> {
        if let Some(letter) = only_letter(name).filter(|_| *Text::new(name) == *name) {
            return Ok(Self::Char(letter));
        }
        let mut named = NAMED.iter();
        if let Some(&(_, key)) = named.find(|(each, _)| each.eq_ignore_ascii_case(name)) {
            return Ok(key);
        }
        let lowered = name.to_lowercase().replace('+', "-");
        let with_ctrl = lowered.strip_prefix("ctrl-").and_then(only_letter);
        let function = lowered.strip_prefix('f').and_then(|it| it.parse().ok());
        match (with_ctrl, function) {
            (Some('h' | 'i' | 'j' | 'm'), _) => {
                refuse!("a terminal sends \"{name}\" as Backspace, Tab or Enter")
            }
            (Some(letter @ 'a'..='z'), _) => Ok(Self::Ctrl(letter)),
            (_, Some(number @ 1..=12)) => Ok(Self::Function(number)),
            _ => refuse!(
                "no key \"{name}\"; a key is one character, Ctrl-A to Ctrl-Z, F1 to F12, {}",
                NAMED.map(|(name, _)| name).join(", ")
            ),
        }
    }
}

fn only_letter(text: &str) -> Option<char> {
    text.parse().ok()
}

/// A place in a list of `length`, moved and kept within it.
pub fn moved(place: usize, by: isize, length: usize) -> usize {
    place
        .saturating_add_signed(by)
        .min(length.saturating_sub(1))
}

/// Like [`moved`], but going round at the ends.
pub fn cycled(place: usize, by: isize, length: usize) -> usize {
    (place as isize)
        .saturating_add(by)
        .checked_rem_euclid(length as isize)
        .unwrap_or(0) as usize
}
