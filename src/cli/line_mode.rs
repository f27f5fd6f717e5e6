//! `fray run`: everything that the screen does, for screen readers, scripts and tests.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Instant;

use super::output::complain;
use super::phones::Phones;
use super::{Failure, Output};
use crate::command::ImportOrder;
use crate::forecast::Request;
use crate::limits;
use crate::model::{CreatureId, Line};
use crate::play::{ImportOptions, ImportText, Play, Response};
use crate::view::{import_report, status};
use crate::watch::{Lookout, Watched};
use crate::words::{Text, refuse};

const MOST_BYTES: usize = 8 * limits::LINE;

/// A person is told of a refused line and goes on. A script stops there, since its later lines rest
/// on that one.
pub fn run<G: Watched>(mut play: Play<G>, out: &mut Output) -> Result<(), Failure> {
    let at_keyboard = io::stdin().is_terminal();
    if at_keyboard {
        out.lines(status::table(&play.position()))?;
        out.line("Type `help` for the commands, and `quit` to leave.")?;
    }
    out.questions(&play.position())?;
    let mut phones = Phones::default();
    let mut input = Lookout::new(read_line);
    for number in 1u64.. {
        prompt(&mut play, at_keyboard)?;
        let (begun, text) = loop {
            let before = play.campaign().fight.round_and_turn();
            if phones.take_call(&mut play, out)? {
                show_what_is_next(&play, before, out)?;
                prompt(&mut play, at_keyboard)?;
            } else if let Some(line) = input.wait(phones.has_seats())? {
                break line;
            }
        };
        let text = match text.len() {
            0 => break,
            MOST_BYTES => refuse!("a line has at most {} characters", limits::LINE),
            _ => Text::new(text),
        };
        if text.trim().eq_ignore_ascii_case("quit") {
            break;
        }
        // A terminal holds a line back until Enter.
        let begun = (!at_keyboard).then_some(begun);
        let Some(text) = phones.vet(&play, text, begun, out)? else {
            continue;
        };
        let before = play.campaign().fight.round_and_turn();
        match take(&mut play, &mut phones, text.trim(), out) {
            Ok(()) => {}
            Err(Failure::Io(error)) => return Err(error.into()),
            Err(why) if at_keyboard => complain(&Text::new(why.to_string())),
            Err(why) => refuse!("line {number}: {why}"),
        }
        show_what_is_next(&play, before, out)?;
    }
    Ok(())
}

fn prompt<G: Watched>(play: &mut Play<G>, at_keyboard: bool) -> io::Result<()> {
    for notice in play.take_notices() {
        complain(&Text::new(notice));
    }
    if at_keyboard {
        write!(io::stdout(), "> ")?;
        io::stdout().flush()?;
    }
    Ok(())
}

fn show_what_is_next<G: Watched>(
    play: &Play<G>,
    turn_before: (u32, Option<CreatureId>),
    out: &mut Output,
) -> io::Result<()> {
    if play.campaign().fight.round_and_turn() != turn_before {
        out.lines(status::reminder(play.context()))?;
        out.lines(status::waiting_for_the_turn(&play.position()))?;
    }
    out.questions(&play.position())
}

fn take<G: Watched>(
    play: &mut Play<G>,
    phones: &mut Phones,
    line: &str,
    out: &mut Output,
) -> Result<(), Failure> {
    let response = play.enter(&Line::from(line));
    // Whoever reads the output finds the pages up to date with it.
    phones.publish(play);
    Ok(match response? {
        Response::Played(entries) => out.entries(&entries),
        Response::Told(words) => out.line(words),
        Response::Shown(showing) => out.lines(status::showing(&play.position(), &showing)),
        Response::Forecast(encounter) => {
            let state = play.position().state_to_forecast();
            return super::forecast::print(&state, &Request::new(encounter), out);
        }
        Response::Share(order) => {
            phones.share(&order, play)?;
            phones.show(&order, play, out)
        }
        Response::Import(ImportOrder { path, update }) => {
            let text = ImportText::from_file(&path)?;
            let import_source = text.read(&play.known_foes(), &mut super::import::show_progress)?;
            let options = ImportOptions {
                update,
                ..ImportOptions::default()
            };
            let report = play.import(vec![import_source], options)?;
            phones.publish(play);
            out.lines(import_report::report(&report))
        }
    }?)
}

/// With the time at which it began to arrive. It is empty at the end of the input.
fn read_line() -> io::Result<(Instant, String)> {
    let mut line = String::new();
    let mut input = io::stdin().lock().take(MOST_BYTES as u64);
    let is_at_the_end = input.fill_buf()?.is_empty();
    let begun = Instant::now();
    if !is_at_the_end {
        input.read_line(&mut line)?;
    }
    Ok((begun, line))
}
