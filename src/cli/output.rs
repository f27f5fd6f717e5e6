use std::fmt::Display;
use std::io::{self, Write};

use crate::model::Entry;
use crate::play::Position;
use crate::view::question::{self, Draft};
use crate::view::{Describe, ascii};
use crate::words::Text;

/// Plain lines on standard output.
pub struct Output {
    ascii: bool,
}

/// With nowhere left to complain to, a failure here can only be dropped.
pub fn complain(why: &Text) {
    let _ = writeln!(io::stderr(), "fray: {why}");
}

impl Output {
    pub fn new(ascii: bool) -> Self {
        Self { ascii }
    }

    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        let mut text = String::from(Text::new(line.to_string()));
        if self.ascii {
            text = text.replace('→', "->").chars().map(|symbol| ascii(symbol).unwrap_or(symbol)).collect();
        }
        writeln!(io::stdout(), "{}", text.trim_end())
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.line(line))
    }

    pub fn json(&mut self, value: &serde_json::Value) -> io::Result<()> {
        writeln!(io::stdout(), "{value:#}")
    }

    pub fn entries(&mut self, entries: &[Entry]) -> io::Result<()> {
        for entry in entries {
            self.line(&entry.text)?;
            self.lines(entry.card().map(|(_, card)| format!("  “{}”", card.line)))?;
        }
        Ok(())
    }

    /// The first open question in full, and the others by name.
    pub fn questions<G: Describe>(&mut self, position: &Position<G>) -> io::Result<()> {
        let Some((first, others)) = position.asks.split_first() else { return Ok(()) };
        let (cells, lines) = question::body(&first.question, &Draft::default());
        let words = Some(question::words(&first.question).join(", ")).filter(|words| !words.is_empty());
        self.line(format!("? {}", first.question.title))?;
        self.lines(cells.iter().chain(&lines).map(|row| format!("  {row}")))?;
        self.line(format!(
            "  {}{}",
            question::prompt(&first.question),
            words.map(|words| format!(". Also: {words}")).unwrap_or_default()
        ))?;
        self.lines(others.iter().map(|ask| format!("  Also open: {}", ask.question.title)))
    }
}
