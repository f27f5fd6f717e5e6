use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crossterm::style::{Color, Stylize};

use crate::model::LogEntry;
use crate::play::Position;
use crate::tui::Look;
use crate::view::offers;
use crate::view::question::{self, Selection};
use crate::view::{Describe, ascii};
use crate::watch::Link;
use crate::words::Text;

/// Plain lines on standard output.
pub struct Output {
    pub look: Look,
}

/// With nowhere left to complain to, a failure here can only be dropped.
pub fn complain(why: &Text) {
    let _ = writeln!(io::stderr(), "fray: {why}");
}

impl Output {
    pub fn new(look: Look) -> Self {
        Self { look }
    }

    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        let mut text = String::from(Text::new(line.to_string()));
        if self.look.ascii {
            text = text
                .replace('→', "->")
                .chars()
                .map(|symbol| ascii(symbol).unwrap_or(symbol))
                .collect();
        }
        writeln!(io::stdout(), "{}", text.trim_end())
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.line(line))
    }

    pub fn json(&mut self, value: &serde_json::Value) -> io::Result<()> {
        writeln!(io::stdout(), "{value:#}")
    }

    /// The link comes first, for scripts. Its QR code is dark on light whatever the terminal's
    /// theme.
    pub fn link(&mut self, link: &Link, widen: &str) -> io::Result<()> {
        self.line(&link.url)?;
        for line in link.qr_code(self.look.ascii) {
            match self.look.colour && io::stdout().is_terminal() {
                true => writeln!(
                    io::stdout(),
                    "{}",
                    line.with(Color::AnsiValue(16)).on(Color::AnsiValue(231))
                )?,
                false => writeln!(io::stdout(), "{line}")?,
            }
        }
        self.line(link.reach(widen))
    }

    pub fn entries(&mut self, entries: &[LogEntry]) -> io::Result<()> {
        for entry in entries {
            self.line(&entry.text)?;
            self.lines(entry.card().map(|(_, card)| format!("  “{}”", card.line)))?;
        }
        Ok(())
    }

    /// What is on offer, then the first open question in full, and the others by name.
    pub fn questions<G: Describe>(&mut self, position: &Position<G>) -> io::Result<()> {
        self.lines(offers::lines(position.context))?;
        let Some((first, others)) = position.asks.split_first() else {
            return Ok(());
        };
        let question::Body { cells, lines } =
            question::body(&first.question, &Selection::default());
        let words =
            Some(question::words(&first.question).join(", ")).filter(|words| !words.is_empty());
        self.line(format!("? {}", first.question.title))?;
        self.lines(cells.iter().chain(&lines).map(|row| format!("  {row}")))?;
        self.line(format!(
            "  {}{}",
            question::prompt(&first.question),
            words
                .map(|words| format!(". Also: {words}"))
                .unwrap_or_default()
        ))?;
        self.lines(
            others
                .iter()
                .map(|ask| format!("  Also open: {}", ask.question.title)),
        )
    }
}
