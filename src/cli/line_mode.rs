//! `fray run`: everything that the screen does, for screen readers, scripts and tests.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::output::complain;
use super::{Failure, Output};
use crate::command::ImportOrder;
use crate::limits;
use crate::model::Line;
use crate::play::{ImportOptions, ImportText, Play, Response};
use crate::view::{Describe, import_report, status};
use crate::watch::{self, Broadcast};
use crate::words::{Text, refuse};

/// A person is told of a refused line and goes on. A script stops there, since its later lines rest
/// on that one.
pub fn run<G: Describe>(mut play: Play<G>, out: &mut Output) -> Result<(), Failure> {
    let at_keyboard = io::stdin().is_terminal();
    if at_keyboard {
        out.lines(status::table(&play.position()))?;
        out.line("Type `help` for the commands, and `quit` to leave.")?;
    }
    out.questions(&play.position())?;
    let mut serving = None;
    for number in 1u64.. {
        serving.iter().for_each(Broadcast::nudge);
        play.take_notices()
            .iter()
            .for_each(|notice| complain(&Text::new(notice)));
        if at_keyboard {
            write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        }
        let Some(text) = next_line()? else { break };
        let is_idle = text.trim().is_empty() && play.asks().is_empty();
        if is_idle || text.trim_start().starts_with('#') {
            continue;
        }
        if text.trim().eq_ignore_ascii_case("quit") {
            break;
        }
        let turn = |play: &Play<G>| (play.campaign().fight.round, play.campaign().fight.turn);
        let before = turn(&play);
        match take(&mut play, &mut serving, text.trim(), out) {
            Ok(()) => {}
            Err(Failure::Io(error)) => return Err(error.into()),
            Err(why) if at_keyboard => complain(&Text::new(why.to_string())),
            Err(why) => refuse!("line {number}: {why}"),
        }
        if turn(&play) != before {
            out.lines(status::reminder(play.context()))?;
            out.lines(status::waiting_for_the_turn(&play.position()))?;
        }
        out.questions(&play.position())?;
    }
    Ok(())
}

fn take<G: Describe>(
    play: &mut Play<G>,
    serving: &mut Option<Broadcast>,
    line: &str,
    out: &mut Output,
) -> Result<(), Failure> {
    Ok(match play.enter(&Line::from(line))? {
        Response::Played(entries) => out.entries(&entries),
        Response::Told(words) => out.line(words),
        Response::Shown(showing) => out.lines(status::showing(&play.position(), &showing)),
        Response::Share(order) => {
            watch::apply_sharing(serving, order, play.path(), play.saves())?;
            match serving {
                Some(broadcast) => out.link(&broadcast.link, "watch lan"),
                None => out.line("The players' page is off"),
            }
        }
        Response::Import(ImportOrder { path, update }) => {
            let text = ImportText::from_file(&path)?;
            let import_source = text.read(&play.known_foes(), &mut super::import::show_progress)?;
            let options = ImportOptions {
                update,
                ..ImportOptions::default()
            };
            out.lines(import_report::report(
                &play.import(vec![import_source], options)?,
            ))
        }
    }?)
}

fn next_line() -> Result<Option<Text>, Failure> {
    const MOST_BYTES: usize = 8 * limits::LINE;
    let mut line = String::new();
    match io::stdin()
        .lock()
        .take(MOST_BYTES as u64)
        .read_line(&mut line)?
    {
        0 => Ok(None),
        MOST_BYTES => refuse!("a line has at most {} characters", limits::LINE),
        _ => Ok(Some(Text::new(line))),
    }
}
