//! A `NAME.history` of format 1, converted line for line.

mod findings;
mod lines;
mod states;

use serde::Serialize;
use serde_json::{Value, json};

use super::convert::{self, Numbering, OldGame};
use super::shapes::Input;
use super::snapshot::OldSnapshot;
use crate::model::Identity;
use crate::store::history::{Fights, Move, Record, line_for};
use crate::store::patch::Patch;
use crate::store::{Error, History, HistoryStep, LineRef, Place};
use findings::Findings;
pub use lines::Lines;
use lines::{Content, Numbers, Step, Undoing};

/// A history of the present format.
#[derive(Default)]
pub struct Converted {
    pub bytes: Vec<u8>,
    /// One for each line that was read.
    lines: Vec<NewLine>,
    /// By the links of format 1.
    numbers: Numbers,
    id: Option<u32>,
    writes: u64,
    /// The count for a step that follows the latest one so far.
    fights: Fights,
}

#[derive(Clone, Copy)]
struct NewLine {
    link: LineRef,
    writes: u64,
    /// The count for a step that follows it in the log.
    fights: Fights,
    /// For a step: where an undo of its command leads.
    before_command: Option<LineRef>,
}

pub fn convert<O: OldGame>(
    lines: &Lines,
    snapshots: impl Iterator<Item = OldSnapshot<O>>,
) -> Converted {
    let findings = Findings::new(lines, snapshots);
    Converted::new(lines, findings, convert::history_step::<O>)
}

/// The history and the place to read a log from, if either is of format 1. Nothing is written.
pub fn for_reading(history: &History, place: Place) -> Result<(History, Place), Error> {
    let lines = Lines::read(&history.whole()?);
    let log_only = |input: &Input, _, _| HistoryStep {
        log: input.log.clone(),
        ..HistoryStep::default()
    };
    let converted = Converted::new(&lines, Findings::default(), log_only);
    let place = converted.place_of(place);
    if !lines.has_old() {
        return Ok((history.clone(), place));
    }
    Ok((history.holding(converted.bytes), place))
}

impl Converted {
    fn new(
        lines: &Lines,
        mut findings: Findings,
        convert_input: impl Fn(&Input, Numbering, Vec<Vec<Identity>>) -> HistoryStep,
    ) -> Self {
        let mut converted = Self::default();
        for (number, line) in lines.all.iter().enumerate() {
            // Not drawn at random, so that two machines make the same history from the same files.
            let (_, checksum) = line.link.identity();
            converted.id.get_or_insert(checksum);
            match &line.content {
                Content::Step(step) => {
                    let patch = findings.patches.remove(&number);
                    let state = findings.whole_states.remove(&number);
                    let numbering = findings
                        .numberings
                        .get(&number)
                        .copied()
                        .unwrap_or_default();
                    let newcomers = findings.newcomers.remove(&number).unwrap_or_default();
                    let mut input = convert_input(&step.input, numbering, newcomers);
                    input
                        .log
                        .extend(findings.late_log.remove(&number).unwrap_or_default());
                    converted.add_step(line.link, step, input, patch, state);
                }
                Content::Undoing(undoing) => converted.add_undoing(line.link, undoing),
                Content::Present { bytes, outline } => converted.add_unchanged(bytes, outline),
            }
        }
        let ends_with_old = lines.all.last().is_some_and(lines::Line::is_old);
        if let Some((place, state)) = findings.end.filter(|_| ends_with_old) {
            converted.add_end(place, state);
        }
        converted
    }

    /// Where a snapshot stands in this history. A link that leads to no old line stays as it is.
    pub fn place_of(&self, old: Place) -> Place {
        let known = [old.head, old.redo]
            .into_iter()
            .filter_map(|link| self.line(link));
        Place {
            head: self.link(old.head),
            redo: self.link(old.redo),
            floor: self.link(old.floor),
            id: old.id.or(self.id),
            writes: known.map(|line| line.writes).fold(old.writes, u64::max),
        }
    }

    fn line(&self, old: Option<LineRef>) -> Option<NewLine> {
        self.lines.get(self.numbers.get(old?)?).copied()
    }

    fn link(&self, old: Option<LineRef>) -> Option<LineRef> {
        self.line(old).map(|line| line.link).or(old)
    }

    /// The place that the next line leads to, before that line's own changes.
    fn next_place(&mut self) -> Place {
        self.writes = self.writes.saturating_add(1);
        Place {
            id: self.id,
            writes: self.writes,
            ..Place::default()
        }
    }

    fn add_step(
        &mut self,
        was: LineRef,
        old: &Step,
        step: HistoryStep,
        patch: Option<Patch>,
        state: Option<Value>,
    ) {
        let fights = match (old.earlier, self.line(old.earlier)) {
            (None, _) => Fights::default(),
            (Some(_), Some(earlier)) => earlier.fights,
            (Some(_), None) => self.fights,
        };
        let previous = self.link(old.previous);
        let before_command = match self.line(old.previous) {
            Some(before) if old.input.lines.is_empty() => before.before_command,
            _ => previous,
        };
        let log = step.log.clone();
        let is_patch_lost = patch.is_none();
        let mut line = json!(Record {
            previous,
            earlier: self.link(old.earlier),
            step,
            patch: patch.unwrap_or_default(),
            fights,
            place: self.next_place(),
            state,
        });
        if is_patch_lost {
            line["patch"] = Value::Null;
        }
        line["was"] = json!(was);
        let link = self.append(&line);
        self.fights = fights.after(link, &log);
        self.note(Some(was), link, before_command);
    }

    /// Format 1 does not say where an undo led, so it is taken to have undone a whole command.
    fn add_undoing(&mut self, was: LineRef, old: &Undoing) {
        let head = self
            .line(Some(old.undone))
            .and_then(|undone| undone.before_command);
        let mut line = json!(Move {
            undone: self.link(Some(old.undone)),
            below: self.link(old.below),
            place: Place {
                head,
                ..self.next_place()
            },
            state: None,
        });
        line["was"] = json!(was);
        let link = self.append(&line);
        self.note(Some(was), link, None);
    }

    fn add_unchanged(&mut self, bytes: &[u8], outline: &lines::Outline) {
        self.id = outline.place.id.or(self.id);
        self.writes = self.writes.max(outline.place.writes);
        let link = self.append_bytes(bytes);
        self.note(outline.was, link, None);
    }

    /// Format 1 has no line for a redo or a hand edit, so one more line says where all of it led.
    fn add_end(&mut self, old: Place, state: Value) {
        let Place { id, writes, .. } = self.next_place();
        let place = Place {
            id,
            writes,
            ..self.place_of(old)
        };
        self.append(&Move {
            place,
            state: Some(state),
            ..Move::default()
        });
    }

    fn append(&mut self, object: &impl Serialize) -> LineRef {
        // These lines hold only JSON values, which can always be written.
        let line = line_for(object).unwrap_or_default();
        self.append_bytes(&line)
    }

    fn append_bytes(&mut self, line: &[u8]) -> LineRef {
        let link = LineRef::to(self.bytes.len() as u64, line);
        self.bytes.extend(line);
        link
    }

    fn note(&mut self, was: Option<LineRef>, link: LineRef, before_command: Option<LineRef>) {
        if let Some(was) = was {
            self.numbers.insert(was, self.lines.len());
        }
        self.lines.push(NewLine {
            link,
            writes: self.writes,
            fights: self.fights,
            before_command,
        });
    }
}
