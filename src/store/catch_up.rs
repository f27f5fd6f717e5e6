//! A snapshot and a history that are out of step, as sync tools and restored backups leave them.

use serde::Deserialize;

use super::history::{Cursor, Found, Latest, Move, Record};
use super::patch::Patch;
use super::snapshot::SnapshotWriter;
use super::{Error, LineRef, Place, Store};
use crate::model::{Game, State};
use crate::words::{Refusal, counted, refuse};

/// Where the GM last was, by a history that is ahead of the snapshot.
pub(super) struct Ahead<G: Game> {
    place: Place,
    /// Or why it cannot be worked out.
    state: Result<State<G>, Refusal>,
    notice: String,
}

/// The way from one step to another: back to the last step that both follow from, then forward.
#[derive(Default)]
struct Route {
    /// Both lists have the latest step first.
    back: Vec<Found<Record>>,
    forward: Vec<Found<Record>>,
    fork: Option<LineRef>,
}

impl<G: Game> Store<G> {
    /// Finds out how a snapshot that has just been read stands to the history, and tells the GM
    /// what matters.
    pub(super) fn compare_with_history(
        &mut self,
        latest: Option<Latest>,
        is_edited: bool,
    ) -> Result<(), Error> {
        if latest
            .as_ref()
            .is_some_and(|latest| latest.is_of_another_campaign_than(self.place))
        {
            let aside = self.history.set_aside()?;
            self.place = Place::default();
            self.notices.push(format!(
                "The campaign is whole, but the history beside it was another's, and was set aside as {}. Undo and the log start afresh.",
                aside.display()
            ));
            return Ok(());
        }
        if let Some(latest) = &latest {
            self.ahead = self.ahead_by(latest, is_edited)?;
            self.place.id = self.place.id.or(latest.place.id);
            self.place.writes = self.place.writes.max(latest.place.writes);
        }
        if let Some(ahead) = &self.ahead {
            self.notices.push(ahead.notice.clone());
        } else if self.history_lacks_head()? {
            self.notices.push(lacking_history(latest.is_some()).into());
        } else if let Some(latest) = latest.filter(|_| is_edited)
            && let Err(why) = self.take_in_edit(&latest)
        {
            self.notices.push(format!(
                "Your edit is read, but the history has no note of it: {why}"
            ));
        }
        Ok(())
    }

    fn take_in_edit(&mut self, latest: &Latest) -> Result<(), Error> {
        match self.state_on(latest)? {
            Some(noted) if noted == self.state => return Ok(()),
            // Nothing tells which of two edits at one step is the later, so the one that gives way
            // is kept.
            Some(noted) if latest.place.floor == latest.place.head => {
                self.keep_for_good(&SnapshotWriter::default().write(&noted, latest.place)?)?;
            }
            _ => {}
        }
        self.note_edit()
    }

    fn ahead_by(&self, latest: &Latest, is_edited: bool) -> Result<Option<Ahead<G>>, Error> {
        let place = latest.place;
        if place.writes <= self.place.writes {
            return Ok(None);
        }
        let noted = self.state_on(latest)?;
        // At the same step, only an edit can have come between: and if this file is edited, its
        // edit is the later.
        if place.head == self.place.head
            && (is_edited || noted.as_ref().is_none_or(|noted| *noted == self.state))
        {
            return Ok(None);
        }
        let route = refusal_of(self.route(self.place.head, place.head))?;
        let is_elsewhere = self.history_lacks_head()?;
        let how_far = match route
            .as_ref()
            .map(|route| route.back.len() + route.forward.len())
        {
            Ok(0) => "lacks an edit that is in".into(),
            Ok(steps) => format!("is {} behind", counted(steps, "step")),
            Err(_) if is_elsewhere => {
                "may have been played on elsewhere: it holds steps that are not in".into()
            }
            Err(_) => "is behind".into(),
        };
        let state = match noted {
            Some(state) => Ok(state),
            None => refusal_of(self.state_at(place, route.ok().filter(|_| !is_edited)))?,
        };
        let advice = match &state {
            Ok(_) if is_elsewhere => {
                "Play on from it, or `redo` now to go where the history ends. The other then \
                 goes among the backups."
                    .into()
            }
            Ok(_) if is_edited => {
                "To catch up, `redo` now; your edited file then goes among the backups.".into()
            }
            Ok(_) => "To catch up, `redo` now.".into(),
            Err(why) => {
                format!("It cannot catch up, since {why}. A later backup may have what it lacks.")
            }
        };
        let end = if latest.is_cut_short {
            " The end of the history cannot be read, so there may have been more."
        } else {
            ""
        };
        let notice = format!("The campaign's file {how_far} its history. {advice}{end}");
        Ok(Some(Ahead {
            place,
            state,
            notice,
        }))
    }

    /// Whether the step at which the snapshot stands is missing from the history, or damaged there.
    fn history_lacks_head(&self) -> Result<bool, Error> {
        let Some(head) = self.place.head else {
            return Ok(false);
        };
        Ok(self
            .history
            .find::<serde::de::IgnoredAny>(Cursor::at(head))?
            .is_none())
    }

    /// The whole state, if the latest line holds it.
    fn state_on(&self, latest: &Latest) -> Result<Option<State<G>>, Error> {
        let line = self.history.find::<Move>(Cursor::at(latest.line))?;
        Ok(line
            .and_then(|line| line.content.state)
            .and_then(|state| sound(state).ok()))
    }

    fn route(&self, from: Option<LineRef>, to: Option<LineRef>) -> Result<Route, Error> {
        let mut route = Route::default();
        let mut back = from.map(Cursor::at);
        let mut forward = to.map(Cursor::at);
        let link = |cursor: Option<Cursor>| cursor.map(|cursor| cursor.link);
        let mut behind = back
            .map(|cursor| self.history.find::<Record>(cursor))
            .transpose()?
            .flatten();
        while link(back) != link(forward) {
            let ahead = forward
                .map(|cursor| self.history.read::<Record>(cursor))
                .transpose()?;
            // The later of the two cannot be a step that both follow from.
            match (ahead, behind.take()) {
                (Some(ahead), still)
                    if still.as_ref().is_none_or(|behind| ahead.is_after(behind)) =>
                {
                    forward = ahead.follow(ahead.content.previous);
                    route.forward.push(ahead);
                    behind = still;
                }
                (_, Some(found)) => {
                    back = found.follow(found.content.previous);
                    route.back.push(found);
                    behind = back
                        .map(|cursor| self.history.find::<Record>(cursor))
                        .transpose()?
                        .flatten();
                }
                (_, None) => refuse!("the history lacks the step at which the file stands"),
            }
        }
        route.fork = link(back);
        Ok(route)
    }

    /// By the route from the present state if that is safe, and else from the last whole state in
    /// the history.
    fn state_at(&self, place: Place, route: Option<Route>) -> Result<State<G>, Error> {
        let crosses_an_edit = |route: &Route| {
            let is_floor = |link: LineRef| Some(link) == self.place.floor;
            let undoes_over_one = route.back.iter().any(|step| is_floor(step.link));
            let forks_at_one = route.fork.is_some_and(is_floor);
            let redoes_over_one = route
                .forward
                .iter()
                .any(|step| step.content.state.is_some());
            undoes_over_one || forks_at_one || redoes_over_one
        };
        if let Some(Route { back, forward, .. }) = route.filter(|route| !crosses_an_edit(route)) {
            let undone = back.into_iter().map(|step| step.content.patch.reversed());
            let redone = forward.into_iter().rev().map(|step| step.content.patch);
            return Ok(Patch::apply(undone.chain(redone), &self.state).ok_or_else(misfit)?);
        }
        let mut patches = Vec::new();
        let mut next = place.head.map(Cursor::at);
        while let Some(cursor) = next {
            let found = self.history.read::<Record>(cursor)?;
            next = found.follow(found.content.previous);
            if let Some(state) = found.content.state {
                return Ok(
                    Patch::apply(patches.into_iter().rev(), &sound(state)?).ok_or_else(misfit)?
                );
            }
            patches.push(found.content.patch);
        }
        Err(misfit().into())
    }

    /// What to tell the GM for as long as the file is behind its history.
    pub fn behind(&self) -> Option<&str> {
        self.ahead.as_ref().map(|ahead| &*ahead.notice)
    }

    /// Brings back the state that the history ends with, and says so. The file may hold play that
    /// no history here knows, so it is kept.
    pub fn catch_up(&mut self) -> Result<&'static str, Error> {
        let Some(Ahead { place, state, .. }) = &self.ahead else {
            refuse!("there is nothing to catch up with")
        };
        let place = *place;
        let state = state
            .clone()
            .map_err(|why| Refusal::new(format!("the campaign cannot catch up, since {why}")))?;
        self.keep_text()?;
        self.save(state, place)?;
        Ok("Caught up: the campaign is as you last saw it")
    }

    /// Playing on from an older copy leaves the later steps behind, so where they led is kept among
    /// the backups.
    pub(super) fn keep_steps_ahead(&mut self) -> Result<(), Error> {
        if let Some(Ahead {
            place,
            state: Ok(state),
            ..
        }) = &self.ahead
        {
            self.keep_for_good(&SnapshotWriter::default().write(state, *place)?)?;
            self.notices.push(
                "You have played on from the older file. The later one is among the backups."
                    .into(),
            );
        }
        Ok(())
    }
}

fn lacking_history(has_lines: bool) -> &'static str {
    match has_lines {
        true => {
            "The campaign is whole, but its latest steps are damaged in the history, or have yet to arrive there. The log has the others; undo stops here."
        }
        false => {
            "The campaign is whole, but its history is missing. Unless that is still to arrive, undo and the log start afresh."
        }
    }
}

fn sound<G: Game>(state: serde_json::Value) -> Result<State<G>, Refusal> {
    let state = State::<G>::deserialize(&state).map_err(|_| misfit())?;
    state.campaign.check().map(|()| state)
}

fn misfit() -> Refusal {
    Refusal::new(
        "the history's steps do not fit the file, which has been edited or is another campaign",
    )
}

/// Keeps a refusal to tell the GM, and passes on a failure of the disk.
fn refusal_of<T>(result: Result<T, Error>) -> Result<Result<T, Refusal>, Error> {
    match result {
        Err(Error::Refused(why)) => Ok(Err(why)),
        result => result.map(Ok),
    }
}
