//! What a player does from a phone. It is committed as the GM's own lines are, and marked in the log.

use super::Play;
use super::plan::Plan;
use crate::command::Commands;
use crate::model::{Answer, Line, LogEntry, Question, RolledDie};
use crate::store::Error;
use crate::words::refuse;

/// What came of an answer.
pub struct Answered<G: Commands> {
    pub log: Vec<LogEntry>,
    /// The dice that were then rolled in the name of the one who answered, in order.
    pub dice: Vec<RolledDie<G>>,
}

impl<G: Commands> Play<G> {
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
