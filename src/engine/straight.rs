//! Playing straight through, for a decider that leaves nothing open.
//!
//! With no question to wait for, no action is ever run twice. So nothing goes on a tape, and the
//! campaign is changed with no backup.

use super::Engine;
use super::work::{gives_way, is_cut_short};
use crate::limits;
use crate::model::Action;
use crate::rules::{Decider, Finished, Halt, Rules, StraightRun};

/// What [`Engine::play_straight`] keeps between commands, so that it need not allocate.
#[derive(Default)]
pub(super) struct Lists<G: Rules> {
    /// The actions that have yet to run, the next one last.
    stack: Vec<Action<G>>,
    spare: Vec<Action<G>>,
}

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Does what [`Self::play`] does with the log off, in a fraction of the time. Nothing may be
    /// queued or put off. After [`Halt::Spoilt`], throw the engine away.
    pub fn play_straight(&mut self, command: &Action<G>) -> Result<(), Halt> {
        let Lists { stack, spare } = &mut self.lists;
        let campaign = &mut self.run.state.campaign;
        let spare_list = std::mem::take(spare);
        let mut run = StraightRun::new(campaign, self.content, &mut self.decider, spare_list);
        follow_up(command, run.run(command)?, stack);
        self.actions_run = 1;
        while let Some(action) = &stack.pop() {
            self.actions_run += 1;
            match run.run(action) {
                Ok(finished) if self.actions_run < limits::ACTIONS => {
                    follow_up(action, finished, stack);
                }
                // It is left out, as at the table.
                Err(Halt::Refused(_)) => {}
                _ => return Err(Halt::Spoilt),
            }
        }
        *spare = run.into_spare();
        Ok(())
    }
}

fn follow_up<G: Rules>(done: &Action<G>, finished: Finished<G>, stack: &mut Vec<Action<G>>) {
    if !finished.cut_short.is_empty() {
        stack.retain(|queued| !is_cut_short(queued, finished.cut_short));
    }
    if stack.is_empty() && finished.follow_ups.len() == 1 {
        return std::mem::swap(stack, finished.follow_ups);
    }
    while let Some(follow_up) = finished.follow_ups.pop() {
        let goes_first =
            |queued: &&Action<G>| gives_way(finished.campaign, done, &follow_up, queued);
        let ahead = stack.iter().rev().take_while(goes_first).count();
        stack.insert(stack.len() - ahead, follow_up);
    }
}
