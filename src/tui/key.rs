use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// A key, with the terminals' differences taken out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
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

    /// `j` and `k` as arrows, where nothing is being typed.
    pub fn vi(self) -> Self {
        match self {
            Self::Char('j') => Self::Down,
            Self::Char('k') => Self::Up,
            key => key,
        }
    }

    /// How far it moves through a list, of which `page` rows show.
    pub fn travel(self, page: isize) -> Option<isize> {
        match self {
            Self::Up => Some(-1),
            Self::Down => Some(1),
            Self::PageUp => Some(-page),
            Self::PageDown => Some(page),
            _ => None,
        }
    }
}

/// A place in a list of `length`, moved and kept within it.
pub fn moved(place: usize, by: isize, length: usize) -> usize {
    place
        .saturating_add_signed(by)
        .min(length.saturating_sub(1))
}

/// Like [`moved`], but going round at the ends.
pub fn cycled(place: usize, by: isize, length: usize) -> usize {
    (place as isize + by)
        .checked_rem_euclid(length as isize)
        .unwrap_or(0) as usize
}
