//! Seats in line mode, where Fray cannot see a line until it is whole.

use std::io;
use std::time::{Duration, Instant};

use super::Output;
use super::output::complain;
use crate::command::{SeatChange, Sharing};
use crate::play::{Play, RestsOn};
use crate::store::Error;
use crate::watch::{HalfTyped, Host, Watched};
use crate::words::Text;

/// A command that is entered this long after a phone has moved was begun, or read over, since then.
const TYPING_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Phones {
    host: Option<Host>,
    /// What phones have changed since the GM's last line, and when.
    overtaken: Vec<(RestsOn, Instant)>,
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

    /// Whether a line may have been begun before a phone changed what it rests on. A terminal does
    /// not tell when it was `begun`.
    pub fn has_overtaken<G: Watched>(
        &mut self,
        play: &Play<G>,
        line: &str,
        begun: Option<Instant>,
    ) -> bool {
        let came_after = |&(basis, when): &(RestsOn, Instant)| match (begun, basis) {
            (Some(begun), _) => begun <= when,
            (None, RestsOn::QuestionOf(_) | RestsOn::FirstQuestion) => true,
            (None, _) => when.elapsed() < TYPING_TIME,
        };
        let overtaken = std::mem::take(&mut self.overtaken).into_iter();
        overtaken
            .filter(came_after)
            .any(|(basis, _)| basis == play.rests_on(line))
    }
}
