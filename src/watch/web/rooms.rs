//! The limits on connections, and on how fast a seat may answer.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

use tokio::task::AbortHandle;

use super::Switchboard;
use crate::limits;
use crate::model::CreatureId;

/// Connections are counted in rooms, so that no number of strangers can put a page out, and no
/// number of the table's pages a player's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Room {
    /// Those that follow nothing.
    Hall,
    Table,
    Seat(CreatureId),
}

/// It lives as long as its task does.
#[derive(Default)]
pub struct Connection {
    pub task: OnceLock<AbortHandle>,
    /// The page that it has come to follow.
    pub follows: OnceLock<Room>,
    /// Told as it closes, so that the GM sees a phone go.
    pub switchboard: OnceLock<Switchboard>,
}

impl Connection {
    pub fn hang_up(&self) {
        if let Some(task) = self.task.get() {
            task.abort();
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(switchboard) = self.switchboard.get() {
            switchboard.wake();
        }
    }
}

#[derive(Default)]
pub struct Rooms {
    /// The oldest first.
    guests: Mutex<HashMap<Room, VecDeque<Weak<Connection>>>>,
    /// When each seat's answers of the last second came.
    answers: Mutex<HashMap<CreatureId, VecDeque<Instant>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rooms {
    /// In a full room the oldest gives way, so those that vanished never keep a newcomer out.
    pub fn enter(&self, room: Room, newcomer: &Arc<Connection>) {
        let most = match room {
            Room::Hall | Room::Table => limits::PAGES,
            Room::Seat(_) => limits::PAGES_OF_A_SEAT,
        };
        let is_still_here = |guest: &Weak<Connection>| {
            let guest = guest.upgrade();
            guest.is_some_and(|guest| *guest.follows.get().unwrap_or(&Room::Hall) == room)
        };
        let mut rooms = locked(&self.guests);
        let guests = rooms.entry(room).or_default();
        guests.retain(is_still_here);
        guests.push_back(Arc::downgrade(newcomer));
        let excess = guests.len().saturating_sub(most);
        for oldest in guests.drain(..excess).filter_map(|guest| guest.upgrade()) {
            oldest.hang_up();
        }
    }

    pub fn has_a_page(&self, who: CreatureId) -> bool {
        let rooms = locked(&self.guests);
        let mut pages = rooms.get(&Room::Seat(who)).into_iter().flatten();
        pages.any(|page| page.strong_count() > 0)
    }

    /// Counts an answer, unless the seat has sent all that it may in the last second.
    pub fn has_time_for(&self, who: CreatureId, now: Instant) -> bool {
        let mut answers = locked(&self.answers);
        let times = answers.entry(who).or_default();
        times.retain(|&then| now.duration_since(then) < Duration::from_secs(1));
        let has_time = times.len() < limits::ANSWERS_A_SECOND;
        times.extend(has_time.then_some(now));
        has_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_has_twenty_answers_in_any_second_whatever_the_others_send() {
        let rooms = Rooms::default();
        let start = Instant::now();
        let taken = |who, millis| {
            let now = start + Duration::from_millis(millis);
            (0..30)
                .filter(|_| rooms.has_time_for(CreatureId(who), now))
                .count()
        };
        assert_eq!(
            [taken(1, 0), taken(1, 999), taken(2, 999), taken(1, 1000)],
            [20, 0, 20, 20]
        );
    }
}
