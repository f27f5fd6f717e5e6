//! What the old states tell about the steps of a history.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::{Value, json};

use super::lines::Lines;
use super::states::{OldState, Point, Tree};
use crate::model::{Creature, Game, Identity, LogEntry, State};
use crate::store::Place;
use crate::store::format_1::convert::{Numbering, OldGame};
use crate::store::format_1::shapes::{Campaign, Queue};
use crate::store::format_1::snapshot::OldSnapshot;
use crate::store::patch::Patch;

/// Each step is known by the number of its line.
#[derive(Default)]
pub struct Findings {
    /// A step that no known state leads to has none. It is in the log, and undo stops at it.
    pub patches: HashMap<usize, Patch>,
    /// For the steps that follow the start or a hand edit.
    pub whole_states: HashMap<usize, Value>,
    /// For the step at which the campaign stands: what today's rules say as they take it up.
    pub late_log: HashMap<usize, Vec<LogEntry>>,
    /// Those that a step brought into the roster, in their groups.
    pub newcomers: HashMap<usize, Vec<Vec<Identity>>>,
    pub numberings: HashMap<usize, Numbering>,
    /// Where the campaign last stood, by the old links, and its state there.
    pub end: Option<(Place, Value)>,
}

impl Findings {
    /// `snapshots` are the states that are known, with the campaign's own first. The others are
    /// read only if a hand edit or a damaged line has cut some steps off from that.
    pub fn new<O: OldGame>(
        lines: &Lines,
        mut snapshots: impl Iterator<Item = OldSnapshot<O>>,
    ) -> Self {
        let mut findings = Self::default();
        let step_count = lines.steps().count();
        let tree = Tree::new(lines);
        let mut head = None;
        while findings.patches.len() < step_count
            && let Some(snapshot) = snapshots.next()
        {
            head.get_or_insert(tree.point(snapshot.place.head));
            findings.follow(&tree, lines, snapshot);
        }
        if findings.patches.len() < step_count {
            let empty = OldState::<O>::new(Campaign::default(), &Queue::default());
            tree.walk(Point::Start, empty, |step, before, after| {
                findings.compare(step, before, after);
            });
        }
        findings.numberings = numberings(lines, head);
        findings
    }

    fn compare<G: Game>(&mut self, step: usize, before: &State<G>, after: &State<G>) {
        if let Entry::Vacant(patch) = self.patches.entry(step) {
            patch.insert(Patch::between(before, after));
            self.newcomers.insert(step, newcomers(before, after));
        }
    }

    /// Takes in the steps that one snapshot leads to, and that no earlier one did.
    fn follow<O: OldGame>(&mut self, tree: &Tree, lines: &Lines, snapshot: OldSnapshot<O>) {
        let OldSnapshot { file, place, .. } = snapshot;
        let mut old = OldState::new(file.campaign, &file.queue);
        let start = tree.point(place.head);
        let step_ahead = last_step_after(lines, place);
        if self.end.is_none()
            && step_ahead.is_none()
            && let Some(settled) = old.converted()
        {
            self.end = Some((place, json!(settled.state)));
            if let Point::After(head) = start {
                self.late_log.insert(head, settled.log);
            }
        }
        tree.walk(start, old, |step, before, after| {
            self.compare(step, before, after);
            if tree.point_before(step) == tree.point(place.floor) {
                self.whole_states
                    .entry(step)
                    .or_insert_with(|| json!(after));
            }
            if self.end.is_none() && step_ahead == Some(step) {
                let head = lines.all.get(step).map(|line| line.link);
                self.end = Some((
                    Place {
                        head,
                        redo: None,
                        ..place
                    },
                    json!(after),
                ));
            }
        });
    }
}

/// Format 1 did not record them, and a replay needs them to give each creature its own dice again.
fn newcomers<G: Game>(before: &State<G>, after: &State<G>) -> Vec<Vec<Identity>> {
    let roster = after.campaign.roster.iter();
    let mut creatures: Vec<_> = roster
        .filter(|creature| creature.id > before.campaign.last_id)
        .collect();
    creatures.sort_by_key(|creature| creature.id);
    let identity = |creature: &&Creature<G>| Identity {
        id: creature.id,
        tag: creature.tag,
        name: creature.name.clone(),
    };
    let groups = creatures.chunk_by(|one, next| one.stem() == next.stem());
    groups
        .map(|group| group.iter().map(identity).collect())
        .collect()
}

/// Format 1 counts no writes. A snapshot is behind its history if a step follows all that it links
/// to.
fn last_step_after(lines: &Lines, place: Place) -> Option<usize> {
    let (last, _) = lines.steps().next_back()?;
    for link in [place.head, place.redo].into_iter().flatten() {
        if lines.numbers.get(link)? >= last {
            return None;
        }
    }
    Some(last)
}

/// An answer is numbered with its command. A `resume` takes up what is in the queue, and the
/// command at `head` may still be there.
fn numberings(lines: &Lines, head: Option<Point>) -> HashMap<usize, Numbering> {
    let mut commands = HashMap::new();
    for (number, step) in lines.steps() {
        let answered = lines.previous[number].filter(|_| step.input.lines.is_empty());
        let command = answered.and_then(|previous| commands.get(&previous).copied());
        commands.insert(number, command.unwrap_or(number));
    }
    let last_command = match head {
        Some(Point::After(step)) => commands.get(&step).copied(),
        _ => None,
    };
    let is_resume = |command| {
        let line = lines
            .step(command)
            .and_then(|step| step.input.lines.first());
        line.is_some_and(|line| line.text.to_lowercase().starts_with("resu"))
    };
    let numbering = |command| match Some(command) == last_command || is_resume(command) {
        true => Numbering::QUEUED,
        false => Numbering::of_command(command),
    };
    commands
        .into_iter()
        .map(|(step, command)| (step, numbering(command)))
        .collect()
}
