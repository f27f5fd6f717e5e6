//! Seats in line mode, where Fray cannot see a line until it is whole.

use std::io;
use std::time::Instant;

use super::Output;
use super::output::complain;
use crate::command::{SeatChange, Sharing};
use crate::model::Question;
use crate::play::{Addressee, Play};
use crate::store::Error;
use crate::watch::{Host, Typing, Watched};
use crate::words::Text;

#[derive(Default)]
pub struct Phones {
    host: Option<Host>,
    /// Whom the GM can no longer be answering for, because of what phones have done since the last
    /// line, and from when.
    overtaken: Vec<(Addressee, Instant)>,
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
        let before: Vec<Question<G>> = play.asks().iter().map(|ask| ask.question.clone()).collect();
        let played = match host.take_call(play, Typing::Nothing) {
            None => return Ok(false),
            Some(Ok(played)) => played,
            Some(Err(why)) => {
                complain(&Text::new(format!("a phone was refused: {why}")));
                return Ok(true);
            }
        };
        let closed = played.overtaken(&before, play);
        let first = before.first().map(|question| question.who);
        let first_now = play.asks().first().map(|ask| ask.question.who);
        let has_lost_the_first =
            first.is_some_and(|who| closed.contains(&who) || first != first_now);
        let lost = closed.into_iter().map(Addressee::Creature);
        let lost = lost.chain(has_lost_the_first.then_some(Addressee::FirstQuestion));
        self.overtaken
            .extend(lost.map(|addressee| (addressee, Instant::now())));
        out.entries(&played.log)?;
        Ok(true)
    }

    /// Whether a line may be for a question that a phone has closed. With no time at which it was
    /// `begun`, it may have been begun at any since the last.
    pub fn has_overtaken<G: Watched>(
        &mut self,
        play: &Play<G>,
        line: &str,
        begun: Option<Instant>,
    ) -> bool {
        let mut overtaken = std::mem::take(&mut self.overtaken).into_iter();
        overtaken.any(|(addressee, when)| {
            begun.is_none_or(|begun| begun <= when) && addressee == play.addressee(line)
        })
    }
}
