//! What a player does from a phone. It is committed as the GM's own lines are, and marked in the log.

use super::Play;
use super::plan::Plan;
use crate::command::Commands;
use crate::engine::Run;
use crate::model::{Answer, Line, LogEntry, Question, RolledDie};
use crate::store::{Error, Seats};
use crate::words::refuse;

/// What came of an answer.
pub struct Answered<G: Commands> {
    pub log: Vec<LogEntry>,
    /// The dice that were then rolled in the name of the one who answered, in order.
    pub dice: Vec<RolledDie<G>>,
}

impl<G: Commands> Play<G> {
    /// For any run that is about to be committed, whether or not a page is being served.
    pub(super) fn keep_seats_in_step(&mut self, run: &Run<G>) -> Result<(), Error> {
        // After an undo, a newcomer gets the id of another creature, and must not get its seat too.
        let last_id = self.campaign().last_id;
        if run.state.campaign.last_id > last_id {
            Seats::end_after(self.path(), last_id)?;
        }
        let given = run.heard().flat_map(|heard| &heard.answers);
        for given in given.filter(|given| given.answer != Answer::Later) {
            *self
                .answers_given
                .entry((given.who, given.kind))
                .or_default() += 1;
        }
        Ok(())
    }

    /// How many questions like this one have been answered, which tells it from those.
    pub fn answers_before(&self, question: &Question<G>) -> u64 {
        let count = self.answers_given.get(&(question.who, question.kind));
        count.copied().unwrap_or(0)
    }

    /// Answers this very question, whether it is open or was put off. A routine question that
    /// follows is left for the player, who would otherwise never see its die.
    pub fn answer_by_phone(
        &mut self,
        question: &Question<G>,
        answers: Vec<Answer<G>>,
    ) -> Result<Answered<G>, Error> {
        self.unless_changed(|play| {
            let (engine, planner) = play.ready();
            let (run, resume) = planner.reply_by_phone(engine, question, answers)?;
            let rolled = run.heard().flat_map(|heard| &heard.dice);
            let dice = rolled
                .filter(|die| die.who == question.who)
                .copied()
                .collect();
            let log = play.commit(run, resume, None)?;
            Ok(Answered { log, dice })
        })
    }

    /// Plays a command that takes an offer or ends a turn. `mark` is the log's line for that.
    pub fn command_by_phone(&mut self, line: &Line, mark: &str) -> Result<Vec<LogEntry>, Error> {
        let mark = LogEntry {
            round: self.campaign().fight.round,
            text: mark.into(),
            ..LogEntry::default()
        };
        self.unless_changed(|play| {
            let (engine, mut planner) = play.ready();
            let Plan::Commit {
                mut run,
                typed,
                replacing,
            } = planner.plan(engine, line)?
            else {
                refuse!("`{}` changes nothing", line.text);
            };
            // The start of a replay's log belongs to the commands that it played again.
            let place = if replacing.is_some() {
                run.log.len()
            } else {
                0
            };
            run.log.insert(place, mark);
            play.commit(*run, typed, replacing.as_deref())
        })
    }
}
