//! Seats in line mode, where Fray cannot see a line until it is whole.

use std::io;
use std::time::Instant;

use super::Output;
use super::output::complain;
use crate::command::{SeatChange, Sharing};
use crate::play::{Play, RestsOn};
use crate::store::Error;
use crate::watch::{HalfTyped, Host, Watched};
use crate::words::Text;

#[derive(Default)]
pub struct Phones {
    host: Option<Host>,
    /// What phones have changed since the GM's last line, and when.
    overtaken: Vec<(RestsOn, Instant)>,
    /// A command that waits for the GM to confirm it.
    held: Option<Text>,
}

impl Phones {
    pub fn has_seats(&self) -> bool {
        self.host.as_ref().is_some_and(Host::has_seats)
    }

    pub fn publish<G: Watched>(&mut self, play: &Play<G>) {
        if let Some(host) = &mut self.host {
            host.publish(play);
        }
    }

    pub fn share<G: Watched>(&mut self, order: &Sharing, play: &Play<G>) -> Result<(), Error> {
        Host::apply(&mut self.host, order, play)
    }

    /// What has come of a `watch` or a `seat`.
    pub fn show<G: Watched>(
        &self,
        order: &Sharing,
        play: &Play<G>,
        out: &mut Output,
    ) -> io::Result<()> {
        let roster = &play.campaign().roster;
        match (order, &self.host) {
            (Sharing::Seats(who, SeatChange::TakeAway), _) => out.lines(
                who.iter()
                    .map(|&who| format!("{} has no seat", roster.name(who))),
            ),
            (_, None) => out.line("The players' page is off"),
            (Sharing::Seats(who, _), Some(host)) => {
                for (who, link) in who
                    .iter()
                    .filter_map(|&who| Some((who, host.link_of(who)?)))
                {
                    out.link(&link, "watch lan")?;
                    let name = roster.name(who);
                    out.line(format!("That is {name}'s own link: {}", host.presence(who)))?;
                }
                Ok(())
            }
            (_, Some(host)) => {
                out.link(host.link(), "watch lan")?;
                let seated = roster
                    .iter()
                    .filter(|it| host.is_connected(it.id).is_some());
                out.lines(seated.map(|it| format!("{}'s seat: {}", it.name, host.presence(it.id))))
            }
        }
    }

    /// Plays the next thing that a phone has sent. Returns whether there was one.
    pub fn take_call<G: Watched>(
        &mut self,
        play: &mut Play<G>,
        out: &mut Output,
    ) -> io::Result<bool> {
        let Some(host) = &mut self.host else {
            return Ok(false);
        };
        let played = match host.take_call(play, HalfTyped::Nothing) {
            None => return Ok(false),
            Some(Ok(played)) => played,
            Some(Err(why)) => {
                complain(&Text::new(format!("a phone was refused: {why}")));
                return Ok(true);
            }
        };
        let now = Instant::now();
        self.overtaken
            .extend(played.overtaken.iter().map(|&basis| (basis, now)));
        out.entries(&played.log)?;
        Ok(true)
    }

    /// The line to play for this one. There is none if it may have been begun before a phone changed
    /// what it rests on. A terminal does not tell when it was `begun`.
    pub fn vet<G: Watched>(
        &mut self,
        play: &Play<G>,
        line: Text,
        begun: Option<Instant>,
        out: &mut Output,
    ) -> io::Result<Option<Text>> {
        let line = match self.held.take() {
            Some(held) if line.trim().is_empty() => held,
            _ => line,
        };
        if is_idle(play, &line) {
            return Ok(None);
        }
        let mut overtaken = std::mem::take(&mut self.overtaken).into_iter();
        let lost = overtaken.find(|&(basis, when)| {
            begun.is_none_or(|begun| begun <= when) && basis == play.rests_on(line.trim())
        });
        match lost {
            None => return Ok(Some(line)),
            Some((RestsOn::Turn | RestsOn::Past, _)) => {
                out.line("A phone may have been ahead of that line. Enter plays it all the same.")?;
                self.held = Some(line);
            }
            Some(_) => out.line(
                "That line is left out, since a phone answered first. If it is for what is asked now, give it again.",
            )?,
        }
        Ok(None)
    }
}

/// A comment, or a blank line that answers nothing.
fn is_idle<G: Watched>(play: &Play<G>, line: &str) -> bool {
    let line = line.trim();
    line.starts_with('#') || (line.is_empty() && play.asks().is_empty())
}
