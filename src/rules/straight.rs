//! Running one action after another with no backup, tape or log.

use super::{Answers, Cx, Decider, Keeps, Rules, Stop, dispatch};
use crate::model::{Action, Campaign, CreatureId};
use crate::words::Refusal;

/// Why an action that was run straight through did not finish.
#[derive(Debug)]
pub enum Halt {
    /// Nothing has changed.
    Refused(Refusal),
    /// It has asked a question, or stopped after a change. The campaign is of no further use.
    Spoilt,
}

/// Runs actions in one context, which is cheaper than making a new one for each.
pub struct StraightRun<'a, G: Rules> {
    cx: Cx<'a, G>,
}

/// An action that has finished. Whoever runs it must take its follow-ups.
pub struct Finished<'a, G: Rules> {
    pub campaign: &'a Campaign<G>,
    pub follow_ups: &'a mut Vec<Action<G>>,
    /// The creatures whose queued actions it has put an end to.
    pub cut_short: &'a [CreatureId],
}

impl<'a, G: Rules> StraightRun<'a, G> {
    /// `spare` is an empty list, whose memory it uses and [`Self::into_spare`] gives back.
    pub fn new(
        campaign: &'a mut Campaign<G>,
        content: &'a G::Content,
        decider: &'a mut dyn Decider<G>,
        spare: Vec<Action<G>>,
    ) -> Self {
        let mut cx = Cx::new(campaign, content, Answers::Direct(decider), Keeps::Nothing);
        cx.follow_ups = spare;
        Self { cx }
    }

    pub fn run(&mut self, action: &Action<G>) -> Result<Finished<'_, G>, Halt> {
        let cx = &mut self.cx;
        cx.begin_afresh();
        let result = dispatch(cx, action);
        match cx.settle_after(result) {
            Ok(()) | Err(Stop::Skipped) => {
                cx.queue_the_last();
                Ok(Finished {
                    campaign: &cx.campaign,
                    follow_ups: &mut cx.follow_ups,
                    cut_short: &cx.cut_short,
                })
            }
            Err(Stop::Refused(why)) if !cx.campaign.is_changed() => {
                cx.queue_the_last();
                cx.follow_ups.clear();
                Err(Halt::Refused(why))
            }
            Err(_) => Err(Halt::Spoilt),
        }
    }

    pub fn into_spare(self) -> Vec<Action<G>> {
        self.cx.follow_ups
    }
}
