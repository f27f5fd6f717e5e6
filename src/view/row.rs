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
    /// A spell that its caster keeps up.
    Spell,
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

    /// Words between backticks are something to type. This stresses them instead.
    pub fn with_commands_stressed(&self) -> Self {
        let mut row = Self::default();
        for (ink, text) in &self.0 {
            let mut rest = &**text;
            while let Some((before, command, after)) = split_at_command(rest) {
                row = row.and(*ink, before).and(Ink::Accent, command);
                rest = after;
            }
            row = row.and(*ink, rest);
        }
        row
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

/// A backtick within a word, as in some names, is no command's.
fn split_at_command(text: &str) -> Option<(&str, &str, &str)> {
    let starts_a_word = |&at: &usize| !text[..at].ends_with(char::is_alphanumeric);
    let start = text
        .match_indices('`')
        .map(|(at, _)| at)
        .find(starts_a_word)?;
    let (command, after) = text[start + 1..].split_once('`')?;
    Some((&text[..start], command, after))
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}

pub fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

/// What `--ascii` draws in place of one of the program's own symbols.
pub fn ascii(symbol: char) -> Option<char> {
    Some(match symbol {
        '✓' => '+',
        '─' | '—' | '–' | '∞' => '-',
        '━' => '=',
        '│' | '┃' | '▏' => '|',
        '▶' | '›' | '→' => '>',
        '←' => '<',
        '▁' => '_',
        '▂' | '▃' => '-',
        '▄' | '▅' => '=',
        '▆' | '▇' => '#',
        '·' => '.',
        '…' => '~',
        '▼' => '-',
        '↓' => 'v',
        '▲' => '+',
        '↑' => '^',
        '✗' | '×' => 'x',
        '◆' | '●' => '*',
        '“' | '”' => '"',
        joint if is_box_drawing(joint) => '+',
        _ => return None,
    })
}
