//! Putting the past right: going back some commands, changing one thing, and playing them again
//! with the same tape.

use std::collections::HashSet;
use std::fmt::Display;

use super::{Engine, Intent, Meaning, Run};
use crate::model::{
    Campaign, CreatureId, Game, Given, Line, LineNumber, LogEntry, Replay, State, Taking, Tape,
};
use crate::rules::{Decider, Rules};
use crate::words::{Refusal, Slug, Text, refuse};

/// Reads a command anew, against the campaign as a replay has left it.
pub trait LineReader<G: Game> {
    fn read(&self, campaign: &Campaign<G>, line: &Line) -> Result<Meaning<G>, Refusal>;
}

/// A command in the log, with its answers.
#[derive(Clone)]
pub struct Played<G: Game> {
    pub command: Replay<G>,
    pub heard: Tape<G>,
    pub log: Vec<LogEntry>,
}

/// An earlier state, and every command since, oldest first.
#[derive(Clone)]
pub struct Past<G: Game> {
    pub state: State<G>,
    pub commands: Vec<Played<G>>,
}

/// What is to be different this time.
pub enum Revision {
    /// A command goes before the first.
    SlipIn(Line),
    /// A command takes the place of the first, and shares its rolls.
    Replace(Line),
    /// An offer is taken, at the moment that it prefers.
    Take {
        who: CreatureId,
        name: Slug,
        taking: Taking,
    },
}

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Goes back to `past`, and plays it again with one change. Returns the creatures that the
    /// change names.
    pub fn revise(
        &mut self,
        past: Past<G>,
        revision: Revision,
        reader: &dyn LineReader<G>,
    ) -> Result<Vec<CreatureId>, Refusal> {
        let named = match revision {
            Revision::SlipIn(line) => {
                let number = self.run.state.queue.number_a_line();
                self.go_back(past);
                self.play_first(Replay::new(line, number), reader)?
            }
            Revision::Replace(line) => self.replace_first(past, line, reader)?,
            Revision::Take { who, name, taking } => {
                return self.take_offer(past, who, &name, taking, reader);
            }
        };
        self.work()?;
        self.play_replays(reader)?;
        Ok(named)
    }

    /// The old command may have taken up an earlier one's question. If the new one does not, that
    /// answer is dropped, or it would be given unasked when the GM next takes the question up.
    fn replace_first(
        &mut self,
        mut past: Past<G>,
        line: Line,
        reader: &dyn LineReader<G>,
    ) -> Result<Vec<CreatureId>, Refusal> {
        if past.commands.is_empty() {
            refuse!("there is no command to replace");
        }
        let Played {
            command, mut heard, ..
        } = past.commands.remove(0);
        let number = command.number;
        self.go_back(past);
        let spare = &mut self.run.state.queue.spare;
        let given_later = spare.answers.clone();
        heard.extend(std::mem::take(spare));
        *spare = heard;

        let named = self.play_first(Replay { line, ..command }, reader)?;
        if self.state().queue.pending.is_empty() {
            self.drop_answers_for_others(number, given_later);
        }
        Ok(named)
    }

    /// Of the spare answers to questions of other commands than `number`, keeps only those that
    /// were `given_later`. Two may be alike, so it goes from the latest back.
    fn drop_answers_for_others(&mut self, number: LineNumber, mut given_later: Vec<Given<G>>) {
        let spare = &mut self.run.state.queue.spare.answers;
        spare.reverse();
        spare.retain(|given| {
            let Some(place) = given_later.iter().rposition(|later| later == given) else {
                return given.origin.line == number;
            };
            given_later.remove(place);
            true
        });
        spare.reverse();
    }

    fn take_offer(
        &mut self,
        mut past: Past<G>,
        who: CreatureId,
        name: &Slug,
        taking: Taking,
        reader: &dyn LineReader<G>,
    ) -> Result<Vec<CreatureId>, Refusal> {
        let decisions = past
            .commands
            .iter_mut()
            .flat_map(|played| &mut played.heard.decisions);
        let moments = decisions.filter(|each| each.is_about(who, name));
        let preferred = moments.reduce(|earlier, later| {
            let is_better =
                earlier.taken.is_some() || later.preference.displaces(earlier.preference);
            if is_better { later } else { earlier }
        });
        let Some(decision) = preferred else {
            refuse!("{} is not on offer", name.title());
        };
        decision.taken = Some(taking.clone());
        let decision = decision.clone();
        self.go_back(past);
        self.work()?;
        self.play_replays(reader)?;
        match self
            .lost_offers
            .iter()
            .find(|lost| lost.decision == decision)
        {
            Some(lost) => Err(lost.why.clone()),
            None => Ok(taking.targets),
        }
    }

    /// Takes up the earlier state, with its commands queued to replay ahead of any that still wait
    /// to.
    fn go_back(&mut self, past: Past<G>) {
        let now = std::mem::take(&mut self.run.state);
        let mut replays = Vec::new();
        let mut spare = Tape::default();
        for played in past.commands {
            replays.push(played.command);
            spare.extend(played.heard);
        }
        replays.extend(now.queue.replays);
        spare.extend(now.queue.spare);

        let mut state = past.state;
        state.queue.replays = replays;
        state.queue.spare = spare;
        state.queue.known_as = now.queue.known_as.or_else(|| Some(now.campaign.known_as()));
        // The replayed commands keep their numbers and their creatures' ids, so new ones must come
        // after those.
        state.queue.last_line = now.queue.last_line;
        state.campaign.last_id = state.campaign.last_id.max(now.campaign.last_id);
        self.earlier = state.campaign.clone();
        self.run = Run::new(state);
    }

    /// Plays the command that has just been typed. Unlike a replayed one, it is refused if it
    /// cannot be played.
    fn play_first(
        &mut self,
        typed: Replay<G>,
        reader: &dyn LineReader<G>,
    ) -> Result<Vec<CreatureId>, Refusal> {
        self.work_up_to(&typed, reader)?;
        let meaning = reader.read(self.campaign(), &typed.line)?;
        self.retarget(&typed, &meaning);
        let command = self.record(typed.line, typed.number, &meaning);
        if self.can_begin(&command) {
            self.run.begin_part(command);
            self.carry_out(typed.number, meaning.intent)?;
            self.settle()?;
        } else {
            self.remark(format!(
                "`{}`, and what it goes before, wait for the open question",
                command.line.text
            ));
            self.run.state.queue.replays.insert(0, command);
        }
        Ok(meaning.named)
    }

    /// Works with `typed` as the next command, since a `resume` that cuts in holds answers back.
    fn work_up_to(&mut self, typed: &Replay<G>, reader: &dyn LineReader<G>) -> Result<(), Refusal> {
        let mut next = typed.clone();
        if next.cuts_in {
            let meaning = reader.read(self.campaign(), &next.line);
            next.cuts_in = meaning.is_ok_and(|meaning| matches!(meaning.intent, Intent::Resume(_)));
        }
        self.run.state.queue.replays.insert(0, next);
        self.work()?;
        self.run.state.queue.replays.remove(0);
        Ok(())
    }

    fn can_begin(&self, command: &Replay<G>) -> bool {
        command.cuts_in || self.state().queue.pending.is_empty()
    }

    /// Plays the commands that wait to be replayed, until one of them asks a question.
    pub fn play_replays(&mut self, reader: &dyn LineReader<G>) -> Result<(), Refusal> {
        while self
            .state()
            .queue
            .replays
            .first()
            .is_some_and(|next| self.can_begin(next))
        {
            let replay = self.run.state.queue.replays.remove(0);
            self.replay(replay, reader)?;
            self.settle()?;
        }
        if self.state().queue.replays.is_empty() {
            self.run.state.queue.known_as = None;
        }
        Ok(())
    }

    /// A command that can no longer be played keeps its place and its tape, so that another
    /// correction can revive it.
    fn replay(&mut self, mut replay: Replay<G>, reader: &dyn LineReader<G>) -> Result<(), Refusal> {
        let number = replay.number;
        let text = replay.line.text.clone();
        let meaning = self.read_again(&replay, reader);
        if let Ok(meaning) = &meaning {
            self.retarget(&replay, meaning);
            if meaning.named != replay.named {
                replay = self.record(replay.line, number, meaning);
            }
        }
        self.run.begin_part(replay);
        if let Err(why) = meaning.and_then(|meaning| self.carry_out(number, meaning.intent)) {
            self.run.state.queue.offers.clear();
            self.leave_out(&format!("`{text}`"), why);
            // Any answers that were held back for it are now due.
            self.work()?;
        }
        Ok(())
    }

    pub(super) fn leave_out(&mut self, what: &str, why: impl Display) {
        let remark = format!("So {what} does not happen: {why}");
        self.run.left_out.push(Text::new(&remark));
        self.remark(remark);
    }

    fn read_again(
        &self,
        replay: &Replay<G>,
        reader: &dyn LineReader<G>,
    ) -> Result<Meaning<G>, Refusal> {
        let reading = reader
            .read(self.campaign(), &replay.line)
            .and_then(|meaning| {
                self.must_mean_the_same(&replay.named, &meaning.named)?;
                Ok(meaning)
            });
        match reading {
            Err(_) if !replay.meant.is_empty() => Ok(Meaning {
                intent: Intent::Act(replay.meant.clone()),
                named: replay.named.clone(),
            }),
            reading => reading,
        }
    }

    /// A group may have grown or shrunk, but no creature may stand in for another, as when a tag
    /// has changed hands.
    fn must_mean_the_same(&self, before: &[CreatureId], now: &[CreatureId]) -> Result<(), Refusal> {
        let has_lost_one = before.iter().any(|who| !now.contains(who));
        match now.iter().find(|who| !before.contains(who)) {
            Some(&other) if has_lost_one => {
                refuse!("it would now mean {}", self.campaign().roster.name(other))
            }
            _ => Ok(()),
        }
    }

    /// What a finished command did not use goes back into the history, in case a later correction
    /// calls for it.
    pub(super) fn put_by_unused(&mut self) {
        let queue = &mut self.run.state.queue;
        if queue.spare.is_empty() {
            return;
        }
        let waiting = queue.waiting.iter().flat_map(|put_off| &put_off.actions);
        let queued = queue
            .pending
            .iter()
            .chain(waiting)
            .map(|pending| pending.origin.line);
        let unfinished: HashSet<LineNumber> = queued
            .chain(queue.replays.iter().map(|replay| replay.number))
            .collect();
        let mut unused = queue.spare.take_lines(|line| !unfinished.contains(&line));
        self.name_lost_offers(std::mem::take(&mut unused.decisions));
        self.run.heard.extend(unused);
    }
}
