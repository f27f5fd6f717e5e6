//! What the engine has made of a state.

use crate::model::{CreatureId, Game, LogEntry, Pending, Question, Queue, Replay, State, Tape};
use crate::rules::{self, Rules};
use crate::words::Text;

/// An open question, and the place in the queue of the action that asks it.
#[derive(Debug, Clone, PartialEq)]
pub struct Ask<G: Game> {
    pub question: Question<G>,
    pub(super) place: usize,
}

impl<G: Rules> Ask<G> {
    /// The action that asks it.
    pub fn asked_by<'a>(&self, queue: &'a Queue<G>) -> Option<&'a Pending<G>> {
        queue.pending.get(self.place)
    }

    /// Those that the action which asks it is by, or aimed at.
    pub fn involves(&self, queue: &Queue<G>) -> Vec<CreatureId> {
        self.asked_by(queue)
            .and_then(|asking| rules::involves(&asking.action))
            .unwrap_or_default()
    }
}

/// A state, and what has happened to it. Committed, it is a step of history; thrown away, a
/// preview.
pub struct Run<G: Game> {
    pub state: State<G>,
    pub log: Vec<LogEntry>,
    pub asks: Vec<Ask<G>>,
    /// The lines of the log that name what a replay could not play again.
    pub left_out: Vec<Text>,
    /// The parts that are over. Only a replay, which plays several commands, has any.
    parts: Vec<Part<G>>,
    /// The command that began the part in hand, and what that part has been told.
    command: Option<Replay<G>>,
    pub(super) heard: Tape<G>,
}

/// What one command did within a run. A later correction can go back to the start of any part.
pub struct Part<G: Game> {
    /// `None` if the part carries on with an earlier command, as an answer does.
    pub command: Option<Replay<G>>,
    pub heard: Tape<G>,
    /// How many of the run's lines of log are its own.
    pub log_lines: usize,
    pub after: State<G>,
}

impl<G: Game> Run<G> {
    pub(super) fn new(state: State<G>) -> Self {
        Self {
            state,
            log: Vec::new(),
            asks: Vec::new(),
            left_out: Vec::new(),
            parts: Vec::new(),
            command: None,
            heard: Tape::default(),
        }
    }

    /// Whether it has begun a command, or taken in an answer or a die.
    pub fn has_played(&self) -> bool {
        self.command.is_some() || !self.heard.is_empty()
    }

    /// All that it has been told, a part at a time.
    pub fn heard(&self) -> impl Iterator<Item = &Tape<G>> {
        let earlier = self.parts.iter().map(|part| &part.heard);
        earlier.chain([&self.heard])
    }

    pub(super) fn begin_part(&mut self, command: Replay<G>) {
        if self.has_played() || !self.log.is_empty() {
            self.end_part(self.state_between_parts());
        }
        self.command = Some(command);
    }

    /// What a replay has yet to use is left out, since the later parts hold all of it.
    fn state_between_parts(&self) -> State<G> {
        let queue = &self.state.queue;
        State {
            campaign: self.state.campaign.clone(),
            queue: Queue {
                pending: queue.pending.clone(),
                waiting: queue.waiting.clone(),
                replays: Vec::new(),
                spare: Tape::default(),
                known_as: None,
                offers: queue.offers.clone(),
                last_line: queue.last_line,
            },
        }
    }

    fn end_part(&mut self, after: State<G>) {
        let earlier_lines: usize = self.parts.iter().map(|part| part.log_lines).sum();
        self.parts.push(Part {
            command: self.command.take(),
            heard: std::mem::take(&mut self.heard),
            log_lines: self.log.len() - earlier_lines,
            after,
        });
    }

    /// At least one, and the last leads to the run's own state.
    pub fn into_parts(mut self) -> Vec<Part<G>> {
        let state = std::mem::take(&mut self.state);
        self.end_part(state);
        self.parts
    }
}
