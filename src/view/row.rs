use std::fmt;

use crate::model::Tone;

/// How a piece of text is stressed. The screen chooses the colours; the words alone must carry the
/// meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Faint,
    Strong,
    Good,
    Warn,
    Bad,
    Accent,
    /// Black on white in any theme, for a camera.
    Print,
}

impl From<Tone> for Ink {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::Plain,
            Tone::Good => Self::Good,
            Tone::Bad => Self::Bad,
            Tone::Heading => Self::Accent,
        }
    }
}

/// One line of text, in pieces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row(pub Vec<(Ink, String)>);

impl Row {
    pub fn new(ink: Ink, text: impl Into<String>) -> Self {
        Self::default().and(ink, text)
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(Ink::Plain, text)
    }

    /// A label and its value. Nothing, if there is no value.
    pub fn labelled(label: &str, value: impl Into<String>) -> Option<Self> {
        let value = Some(value.into()).filter(|value| !value.is_empty())?;
        Some(Self::new(Ink::Strong, format!("{label} ")).and(Ink::Plain, value))
    }

    pub fn and(mut self, ink: Ink, text: impl Into<String>) -> Self {
        self.0.push((ink, text.into()));
        self
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}

/// What `--ascii` draws in place of one of the program's own symbols.
pub fn ascii(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' | '╮' | '╰' | '╯' | '┏' | '┓' | '┗' | '┛' | '✓' => '+',
        '─' | '—' | '–' | '∞' => '-',
        '━' => '=',
        '│' | '┃' | '▏' => '|',
        '▶' | '›' | '→' => '>',
        '←' => '<',
        '▆' => '#',
        '·' => '.',
        '…' => '~',
        '▼' => '-',
        '↓' => 'v',
        '▲' => '+',
        '↑' => '^',
        '✗' | '×' => 'x',
        '◆' | '●' => '*',
        '“' | '”' => '"',
        _ => return None,
    })
}
