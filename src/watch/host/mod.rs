//! The page of a campaign that is in play, with its seats. All of this runs on the GM's thread.

mod lookout;
mod playing;

use std::sync::mpsc::Receiver;

use super::seat::Moves;
use super::web::{Call, Scene, SeatScene, Switchboard};
use super::{Broadcast, Link, Projection, Sight, Watched};
use crate::command::{Address, SeatChange, Sharing};
use crate::model::CreatureId;
use crate::play::Play;
use crate::store::{Error, PageSecret, Seats};
pub use lookout::Lookout;
pub use playing::{HalfTyped, Moved};

/// It is served until this is dropped. A phone with news unparks the thread that started it.
pub struct Host {
    broadcast: Broadcast,
    address: Address,
    seats: Seats,
    /// The campaign's, when the seats were last read.
    last_id: CreatureId,
    moves: Moves,
    calls: Receiver<Call>,
    /// The revision of play that the pages have.
    shown: Option<u64>,
}

impl Host {
    /// Does what a `watch` or a `seat` asks.
    pub fn apply<G: Watched>(
        serving: &mut Option<Self>,
        order: &Sharing,
        play: &Play<G>,
    ) -> Result<(), Error> {
        let present = serving.as_ref().map(|host| host.address);
        let usual = present.unwrap_or(Address::LOOPBACK);
        let wanted = match order {
            Sharing::Off => None,
            Sharing::On(address) => {
                // Its file may have been deleted since the page was started.
                PageSecret::of(play.path())?;
                Some(address.unwrap_or(usual))
            }
            Sharing::New => {
                PageSecret::renew(play.path())?;
                Some(usual)
            }
            Sharing::Seats(who, change) => {
                let seats = change_seats(play, who, *change)?;
                if let Some(host) = serving {
                    host.seats = seats;
                    host.shown = None;
                }
                present.or((*change != SeatChange::TakeAway).then_some(usual))
            }
        };
        if wanted != present {
            // The old one must let go of its port first, and is put back if the new one cannot start.
            *serving = None;
            let start = |address| Self::start(play, address);
            match wanted.map(start).transpose() {
                Ok(started) => *serving = started,
                Err(why) => {
                    *serving = present.and_then(|address| start(address).ok());
                    return Err(why);
                }
            }
        }
        if let Some(host) = serving {
            host.broadcast.follow_link();
            host.publish(play);
        }
        Ok(())
    }

    fn start<G: Watched>(play: &Play<G>, address: Address) -> Result<Self, Error> {
        let seats = Seats::of(play.path())?;
        let mut moves = Moves::default();
        let first = scene(play, &seats, &mut moves);
        let (switchboard, calls) = Switchboard::to_this_thread();
        Ok(Self {
            broadcast: Broadcast::start(play.path(), address, first, Some(switchboard))?,
            address,
            seats,
            last_id: play.campaign().last_id,
            moves,
            calls,
            shown: Some(play.revision()),
        })
    }

    /// Brings the pages up to date. It costs nothing if play has not moved.
    pub fn publish<G: Watched>(&mut self, play: &Play<G>) {
        if self.shown.replace(play.revision()) == Some(play.revision()) {
            return;
        }
        // A newcomer may have ended a seat.
        let last_id = play.campaign().last_id;
        if std::mem::replace(&mut self.last_id, last_id) != last_id
            && let Ok(seats) = Seats::of(play.path())
        {
            self.seats = seats;
        }
        self.broadcast
            .publish(scene(play, &self.seats, &mut self.moves));
    }

    /// The table's.
    pub fn link(&self) -> &Link {
        &self.broadcast.link
    }

    /// `None` if it has no seat.
    pub fn link_of(&self, who: CreatureId) -> Option<Link> {
        Some(self.link().with(self.seats.secret(who)?))
    }

    pub fn has_seats(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Whether a phone has its seat's page open. `None` if it has no seat.
    pub fn is_connected(&self, who: CreatureId) -> Option<bool> {
        self.seats
            .secret(who)
            .map(|_| self.broadcast.is_connected(who))
    }

    pub fn presence(&self, who: CreatureId) -> &'static str {
        match self.is_connected(who) {
            Some(true) => "connected",
            Some(false) => "not connected",
            None => "no seat",
        }
    }
}

fn change_seats<G: Watched>(
    play: &Play<G>,
    who: &[CreatureId],
    change: SeatChange,
) -> Result<Seats, Error> {
    let mut seats = Seats::of(play.path())?;
    match change {
        SeatChange::Give => {
            let mut seatless = who.to_vec();
            seatless.retain(|&who| seats.secret(who).is_none());
            seats.renew(&seatless)?;
        }
        SeatChange::Renew => seats.renew(who)?,
        SeatChange::TakeAway => seats.retain(|each| !who.contains(&each))?,
    }
    Ok(seats)
}

fn scene<G: Watched>(play: &Play<G>, seats: &Seats, moves: &mut Moves) -> Scene {
    let view = Projection::of(&play.position());
    moves.start_afresh();
    let seat_scene = |(who, secret)| {
        let seat = view.seat(play, who, moves)?;
        Some(SeatScene { who, secret, seat })
    };
    let sight = Sight {
        board: view.board(),
        current: true,
    };
    Scene::new(sight, seats.iter().filter_map(seat_scene).collect())
}
