//! Taking the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyEvent};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use super::burst::Burst;
use super::signals::Signals;
use super::{Act, App, Bursts, Key, Keymap, Look, Scope, televise};
use crate::watch::{Follower, GLANCE, Lookout};

type Screen = Terminal<CrosstermBackend<BufWriter<io::Stdout>>>;

/// A long paste arrives in pieces, with no more than this between them.
const PAUSE_IN_A_PASTE: Duration = Duration::from_millis(40);
/// More keys than this at once may be a paste whose first line break is still to come.
const LONG_BURST: usize = 64;
/// Next to no wait. With none at all, crossterm on Unix would not look for input.
const INSTANT: Duration = Duration::from_micros(20);

/// Runs until the GM quits. It sleeps between keys, calls from phones and news of a forecast.
pub fn run(mut app: App) -> io::Result<()> {
    let otherwise = "the tracker needs a terminal; `fray run CAMPAIGN` is line mode";
    let (_taken, mut terminal) = take(otherwise, |frame| app.draw(frame))?;
    let mut bursts = if cfg!(windows) {
        Bursts::Pastes
    } else {
        Bursts::Either
    };
    let mut unhandled = None;
    let mut keyboard = Lookout::new(event::read);
    while app.is_running() {
        let event = match unhandled.take() {
            None if app.is_busy() => has_input_within(INSTANT)?.then(event::read).transpose()?,
            None => keyboard.wait(app.expects_news())?,
            read_in_passing => read_in_passing,
        };
        if let Some(event) = event {
            unhandled = respond(event, &mut app, &mut bursts, &mut terminal)?;
            import(&mut app, &mut terminal);
        }
        app.attend(Instant::now());
        terminal.draw(|frame| app.draw(frame))?;
        app.publish();
    }
    Ok(())
}

/// Returns an event that was read in passing, and is still to handle.
fn respond(
    event: Event,
    app: &mut App,
    bursts: &mut Bursts,
    terminal: &mut Screen,
) -> io::Result<Option<Event>> {
    match event {
        Event::Key(event) if does(app.keymap(), Scope::Everywhere, Act::Redraw, event) => {
            redraw(terminal)?
        }
        Event::Key(event) => {
            let mut burst = Burst::default();
            burst.add(event);
            let mut unhandled = read_burst(&mut burst, INSTANT)?;
            let may_be_a_paste =
                burst.keys.len() > LONG_BURST || app.paste_in(&burst.keys, *bursts).is_some();
            if unhandled.is_none() && may_be_a_paste {
                unhandled = read_burst(&mut burst, PAUSE_IN_A_PASTE)?;
            }
            app.press_all(&burst.keys, *bursts);
            return Ok(unhandled);
        }
        Event::Paste(text) => {
            *bursts = Bursts::Typing;
            app.paste(&text);
        }
        Event::Resize(..) => redraw(terminal)?,
        _ => {}
    }
    Ok(None)
}

fn does(keymap: &Keymap, scope: Scope, act: Act, event: KeyEvent) -> bool {
    Key::read(event).any(|key| keymap.act(scope, key) == Some(act))
}

/// Does any import that is waiting, and shows how far it has got.
fn import(app: &mut App, terminal: &mut Screen) {
    app.work(&mut |read| {
        if read > 0 && read.is_multiple_of(250) {
            let note = format!(" Importing: {read} creatures read");
            // A frame that fails will fail again, and be reported, once the import is done.
            let _ = terminal.draw(|frame| frame.render_widget(note, frame.area()));
        }
    });
}

/// Adds the keys that follow with no longer a pause than this. Returns any other event, which ends
/// the burst.
fn read_burst(burst: &mut Burst, pause: Duration) -> io::Result<Option<Event>> {
    while has_input_within(pause)? {
        match event::read()? {
            Event::Key(event) => burst.add(event),
            other => return Ok(Some(other)),
        }
    }
    Ok(None)
}

/// It looks twice, since on a busy machine the first wait can be over before crossterm has looked
/// at all.
fn has_input_within(wait: Duration) -> io::Result<bool> {
    Ok(event::poll(wait)? || event::poll(INSTANT)?)
}

/// Forgets what is on the screen, so that the next frame draws all of it.
fn redraw(terminal: &mut Screen) -> io::Result<()> {
    let area = terminal.size()?.into();
    terminal.resize(area)
}

/// Shows the players' screen until someone quits it.
pub fn watch(mut follower: Follower, look: Look, keymap: &Keymap) -> io::Result<()> {
    let otherwise = "the players' screen needs a terminal; --json prints it, and --web serves it";
    let (_taken, mut terminal) = take(otherwise, |frame| {
        televise(&follower.sight, look, keymap, frame)
    })?;
    let quits = |event| {
        does(keymap, Scope::Television, Act::Quit, event)
            || does(keymap, Scope::Everywhere, Act::Quit, event)
    };
    loop {
        while !follower.look() && !event::poll(GLANCE)? {}
        match has_input_within(INSTANT)?.then(event::read).transpose()? {
            Some(Event::Key(event)) if quits(event) => return Ok(()),
            Some(Event::Key(event)) if does(keymap, Scope::Everywhere, Act::Redraw, event) => {
                redraw(&mut terminal)?
            }
            Some(Event::Resize(..)) => redraw(&mut terminal)?,
            _ => {}
        }
        terminal.draw(|frame| televise(&follower.sight, look, keymap, frame))?;
    }
}

fn take(otherwise: &str, first_frame: impl FnOnce(&mut Frame)) -> io::Result<(Taken, Screen)> {
    if !io::stdout().is_terminal() {
        return Err(io::Error::other(otherwise));
    }
    let signals = Signals::hold()?;
    let taken = Taken::new()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
        1 << 15,
        io::stdout(),
    )))?;
    terminal.draw(first_frame)?;
    // Starting threads would hold up the first frame.
    signals.handle(set_up, restore)?;
    Ok((taken, terminal))
}

struct Taken;

impl Taken {
    fn new() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let taken = Self;
        set_up().map(|()| taken)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        // After a panic the hook has done it, and leaving the alternate screen twice would move the
        // cursor.
        if !std::thread::panicking() {
            restore();
        }
    }
}

fn set_up() -> io::Result<()> {
    // After a stop the shell has reset the terminal, though crossterm may still believe it raw.
    let _ = disable_raw_mode();
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // An older Windows console cannot mark pastes. They are then told from typing as bursts of
    // keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// The terminal may be gone, and then there is nothing to restore.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}
