//! Reading the log out of the history: backwards, across any damage, and from fight to fight.

use serde::{Deserialize, Serialize};

use super::{Cursor, Found, History, LineRef, Place};
use crate::model::{Chapter, LogEntry, is_default};
use crate::store::{Error, format_1};

/// What lets one fight be found and numbered without reading the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fights {
    /// The fights that had ended before this step.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: usize,
    /// The latest step before this one in which a fight or a scene ended.
    #[serde(skip_serializing_if = "is_default")]
    last_end: Option<LineRef>,
}

impl Fights {
    /// The count for the step that follows one with this count, this link and this log.
    pub(in crate::store) fn after(self, link: LineRef, log: &[LogEntry]) -> Self {
        Self {
            ended: self.ended.saturating_add(fights_that_end(log)),
            last_end: endings(log).next().map(|_| link).or(self.last_end),
        }
    }
}

fn endings(log: &[LogEntry]) -> impl Iterator<Item = &LogEntry> {
    log.iter()
        .filter(|entry| matches!(entry.chapter, Some(Chapter::Ends { .. })))
}

/// A scene in which nobody rolled initiative ends in round 0, and is no fight.
fn fights_that_end(log: &[LogEntry]) -> usize {
    endings(log).filter(|ending| ending.round > 0).count()
}

/// The parts of a step's line that the log needs.
#[derive(Deserialize)]
struct LogRecord {
    earlier: Option<LineRef>,
    step: LogOnly,
    fights: Fights,
}

#[derive(Deserialize)]
struct LogOnly {
    #[serde(default)]
    log: Vec<LogEntry>,
}

/// One step's lines of the log.
pub struct Logged {
    pub entries: Vec<LogEntry>,
    pub fights: Fights,
    link: LineRef,
}

impl Logged {
    pub fn ends_a_scene(&self) -> bool {
        endings(&self.entries).next().is_some()
    }

    /// The fights that have ended, up to and including this step.
    pub fn fights_ended(&self) -> usize {
        self.fights.after(self.link, &self.entries).ended
    }
}

/// A walk back through the log, a step at a time.
#[derive(Clone)]
pub struct LogWalk {
    history: History,
    next: Option<Cursor>,
    /// How often it has had to pass over steps that cannot be read.
    pub gaps: usize,
}

impl History {
    /// The log of a snapshot that stands at this place.
    pub fn log(&self, place: Place) -> LogWalk {
        let Some(head) = place.head else {
            return self.log_from(None);
        };
        // A disk that fails does so again in the walk, which reports it.
        if !matches!(self.find::<LogRecord>(Cursor::at(head)), Ok(None)) {
            return self.log_from(place.head);
        }
        let Ok((history, place)) = format_1::history_for_reading(self, place) else {
            return self.log_from(place.head);
        };
        let is_foreign = matches!(
            history.latest(),
            Ok(Some(latest)) if latest.is_of_another_campaign_than(place)
        );
        history.log_from(place.head.filter(|_| !is_foreign))
    }

    pub(in crate::store) fn log_from(&self, head: Option<LineRef>) -> LogWalk {
        LogWalk {
            history: self.clone(),
            next: head.map(Cursor::at),
            gaps: 0,
        }
    }
}

impl LogWalk {
    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    pub fn step(&mut self) -> Result<Option<Logged>, Error> {
        while let Some(cursor) = self.next.take() {
            if let Some(found) = self.history.find::<LogRecord>(cursor)? {
                self.next = found.follow(found.content.earlier);
                let Found { content, link } = found;
                return Ok(Some(Logged {
                    entries: content.step.log,
                    fights: content.fights,
                    link,
                }));
            }
            // The last line that can be read before the lost one says where the campaign stood
            // then. The lost one's offset may be out of date, but it stood just before the first
            // line that links to it.
            self.gaps += 1;
            let mention = self.history.lines.first_mention(cursor.link, cursor.from)?;
            let latest = self.history.latest_before(mention.unwrap_or(cursor.from))?;
            self.next = latest.and_then(|latest| {
                let link = latest.place.head?;
                // A step is its own head, so it must stay within reach. Any other head lies before
                // its line.
                Some(Cursor {
                    link,
                    from: latest.line.offset() + u64::from(link == latest.line),
                })
            });
        }
        Ok(None)
    }

    /// Goes on from the latest step before this one in which a scene ended.
    pub fn skip_to_end_before(&mut self, step: &Logged) {
        self.next = step.fights.last_end.map(|link| Cursor {
            link,
            from: step.link.offset(),
        });
    }

    /// The count for a step that is to follow the latest.
    pub(in crate::store) fn fights_so_far(&mut self) -> Result<Fights, Error> {
        Ok(match self.step()? {
            Some(step) => step.fights.after(step.link, &step.entries),
            None => Fights::default(),
        })
    }
}
