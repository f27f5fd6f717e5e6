//! Taking the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{App, Key, Look, televise};
use crate::watch::{Follower, GLANCE};

/// Runs until the GM quits. Between keys it sleeps.
pub fn run(mut app: App) -> io::Result<()> {
    let (_taken, mut terminal) = take("the tracker needs a terminal; `fray run CAMPAIGN` is line mode")?;
    while app.is_running() {
        terminal.draw(|frame| app.draw(frame))?;
        match event::read()? {
            Event::Key(event) if Key::read(event).eq([Key::Ctrl('l')]) => terminal.clear()?,
            Event::Key(event) => Key::read(event).for_each(|key| app.press(key)),
            Event::Paste(text) => app.paste(&text),
            _ => {}
        }
        app.work(&mut |read| {
            if read > 0 && read.is_multiple_of(250) {
                let note = format!(" Importing: {read} creatures read");
                // A frame that fails will fail again, and be reported, at the top of the loop.
                let _ = terminal.draw(|frame| frame.render_widget(note, frame.area()));
            }
        });
    }
    Ok(())
}

/// Shows the players' screen until someone quits it.
pub fn watch(mut follower: Follower, look: Look) -> io::Result<()> {
    let (_taken, mut terminal) = take("the players' screen needs a terminal; --json prints it, and --web serves it")?;
    loop {
        terminal.draw(|frame| televise(&follower.sight, look, frame))?;
        while !follower.look() && !event::poll(GLANCE)? {}
        if event::poll(Duration::ZERO)?
            && let Event::Key(event) = event::read()?
            && Key::read(event).any(|key| matches!(key, Key::Char('q') | Key::Ctrl('c')))
        {
            return Ok(());
        }
    }
}

fn take(otherwise: &str) -> io::Result<(Taken, Terminal<CrosstermBackend<BufWriter<io::Stdout>>>)> {
    if !io::stdout().is_terminal() {
        return Err(io::Error::other(otherwise));
    }
    Ok((Taken::new()?, Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 15, io::stdout())))?))
}

struct Taken;

impl Taken {
    fn new() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        super::hangup::exit_through(restore)?;
        enable_raw_mode()?;
        let taken = Self;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)?;
        Ok(taken)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        // After a panic the hook has done it, and leaving the alternate screen twice would move the cursor.
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// The terminal may be gone, and then there is nothing to restore.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}
