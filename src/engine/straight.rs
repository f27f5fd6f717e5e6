//! Playing straight through, for a decider that leaves nothing open.
//!
//! With no question to wait for, no action is ever run twice. So nothing goes on a tape, and the
//! campaign is changed with no backup.

use super::Engine;
use super::work::{gives_way, is_cut_short};
use crate::model::Action;
use crate::rules::{self, Answers, Decider, Keeps, Outcome, Rules};
use crate::words::Refusal;

/// Why a command that was played straight through did not finish.
#[derive(Debug)]
pub enum Halt {
    /// Nothing has changed.
    Refused(Refusal),
    /// An action stopped half done. Throw the engine away, and use [`Engine::play`] instead.
    Spoilt,
}

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Does what [`Self::play`] does with the log off, in a fraction of the time. Nothing may be
    /// queued or put off.
    pub fn play_straight(&mut self, command: Action<G>) -> Result<(), Halt> {
        self.actions_run = 0;
        self.run_straight(&command)?;
        while let Some(action) = self.stack.pop() {
            if let Err(Halt::Spoilt) = self.run_straight(&action) {
                return Err(Halt::Spoilt);
            }
        }
        Ok(())
    }

    fn run_straight(&mut self, action: &Action<G>) -> Result<(), Halt> {
        self.must_have_room_for(1).map_err(|_| Halt::Spoilt)?;
        self.actions_run += 1;
        let campaign = &mut self.run.state.campaign;
        let answers = Answers::Direct(&mut self.decider);
        let done = match rules::run(campaign, self.content, action, answers, Keeps::Nothing) {
            Outcome::Done(done) => done,
            Outcome::Refused(why) => return Err(Halt::Refused(why)),
            Outcome::Asks { .. } | Outcome::Unrolled | Outcome::Spoilt => return Err(Halt::Spoilt),
        };
        let stack = &mut self.stack;
        if !done.cut_short.is_empty() {
            stack.retain(|queued| !is_cut_short(queued, &done.cut_short));
        }
        for follow_up in done.follow_ups.into_iter().rev() {
            let goes_first = |queued: &&Action<G>| gives_way(campaign, action, &follow_up, queued);
            let ahead = stack.iter().rev().take_while(goes_first).count();
            stack.insert(stack.len() - ahead, follow_up);
        }
        Ok(())
    }
}
