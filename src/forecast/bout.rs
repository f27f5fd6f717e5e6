//! One fight, from where it stands to its end.

use std::sync::atomic::{AtomicBool, Ordering};

use super::tally::{Ending, Fate, Verdict};
use super::{Player, Tactics};
use crate::engine::{Engine, Halt};
use crate::model::{Action, Campaign, Creature, CreatureId, LogEntry, Revision, Side};
use crate::words::{Refusal, Text};

/// A fight that is not over after so many rounds counts as unfinished.
pub const MOST_ROUNDS: usize = 100;

/// Why play goes no further.
#[derive(Debug)]
pub enum Interruption {
    Over(Verdict),
    /// See [`Halt::Spoilt`].
    Spoilt,
    Cancelled,
    Stuck(Refusal),
}

pub type Played<T = ()> = Result<T, Interruption>;

/// How the engine plays. With the same dice, both give the same fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Straight,
    AsAtTheTable,
}

/// A fight in play.
pub struct Bout<'a, G: Tactics> {
    engine: Engine<'a, G, Player<'a, G>>,
    pace: Pace,
    /// The player characters who have been down.
    fallen: Vec<CreatureId>,
    /// Of the roster, when they were last counted.
    counted_at: Option<Revision>,
    /// The first command that the rules did not take.
    refusal: Option<Refusal>,
}

impl<'a, G: Tactics> Bout<'a, G> {
    pub(super) fn new(engine: Engine<'a, G, Player<'a, G>>, pace: Pace) -> Self {
        Self {
            engine,
            pace,
            fallen: Vec::new(),
            counted_at: None,
            refusal: None,
        }
    }

    pub(super) fn campaign(&self) -> &Campaign<G> {
        self.engine.campaign()
    }

    pub(super) fn player(&mut self) -> (&mut Player<'a, G>, &Campaign<G>) {
        self.engine.decider()
    }

    pub(super) fn log(&self) -> &[LogEntry] {
        self.engine.log()
    }

    /// Plays a command, and returns whether the rules took it. If it ends the fight, that
    /// interrupts whoever gave it.
    pub(super) fn act(&mut self, command: Action<G>) -> Played<bool> {
        let refusal = self.try_command(command)?;
        let is_taken = refusal.is_none();
        self.refusal = self.refusal.take().or(refusal);
        Ok(is_taken)
    }

    /// Likewise for a use of these abilities, which then count as used.
    pub(super) fn use_abilities<'n>(
        &mut self,
        who: CreatureId,
        names: impl IntoIterator<Item = &'n Text>,
        command: Action<G>,
    ) -> Played<bool> {
        let played = self.act(command);
        if !matches!(played, Ok(false)) {
            let (player, _) = self.player();
            names.into_iter().for_each(|it| player.note_use(who, it));
        }
        played
    }

    /// For a command that the fight cannot go on without.
    fn insist(&mut self, command: Action<G>) -> Played {
        match self.try_command(command)? {
            Some(why) => Err(Interruption::Stuck(why)),
            None => Ok(()),
        }
    }

    /// Returns why the rules refused it, if they did.
    fn try_command(&mut self, command: Action<G>) -> Played<Option<Refusal>> {
        let result = match self.pace {
            Pace::Straight => self.engine.play_straight(&command),
            Pace::AsAtTheTable => self.engine.play(vec![command]).map_err(Halt::Refused),
        };
        match result {
            Ok(()) => self.take_stock().map(|()| None),
            Err(Halt::Spoilt) => Err(Interruption::Spoilt),
            Err(Halt::Refused(why)) => Ok(Some(why)),
        }
    }

    /// Notes who is down, and interrupts if a side has nobody left standing.
    fn take_stock(&mut self) -> Played {
        let (player, campaign) = self.engine.decider();
        let revision = Some(campaign.roster.revision());
        if std::mem::replace(&mut self.counted_at, revision) == revision {
            return Ok(());
        }
        let mut party_stands = false;
        let mut foes_stand = false;
        for creature in campaign.roster.iter() {
            match (player.is_standing(campaign, creature), creature.side) {
                // It only looks on.
                (true, _) if !G::takes_turns(creature) => {}
                (true, Side::Foe) => foes_stand = true,
                (true, _) => party_stands = true,
                (false, Side::Pc) if !self.fallen.contains(&creature.id) => {
                    self.fallen.push(creature.id);
                }
                (false, _) => {}
            }
        }
        if let Some(verdict) = G::verdict(player.plans, campaign) {
            return Err(Interruption::Over(verdict));
        }
        match (party_stands, foes_stand) {
            (true, true) => Ok(()),
            (true, false) => Err(Interruption::Over(Verdict::Won)),
            (false, _) => Err(Interruption::Over(Verdict::Lost)),
        }
    }

    /// Plays it out, and tells what became of these `characters`.
    pub(super) fn play(
        &mut self,
        characters: &[CreatureId],
        is_cancelled: &AtomicBool,
    ) -> Played<Ending> {
        let first_round = self.campaign().fight.round.max(1);
        let verdict = match self.take_turns(first_round, is_cancelled) {
            Ok(()) => Verdict::Unfinished,
            Err(Interruption::Over(verdict)) => verdict,
            Err(other) => return Err(other),
        };
        let rounds = self.rounds_since(first_round).min(MOST_ROUNDS);
        let (player, campaign) = self.engine.decider();
        let fate_of = |who: &CreatureId| Fate {
            was_down: self.fallen.contains(who),
            is_dead: campaign.roster.get(*who).is_none_or(|it| G::is_dead(it)),
            was_marked: player.marked.contains(who),
        };
        Ok(Ending {
            verdict,
            rounds,
            fates: characters.iter().map(fate_of).collect(),
            refusal: self.refusal.take(),
        })
    }

    /// The present round counts.
    fn rounds_since(&self, first_round: u32) -> usize {
        let later_rounds = self.campaign().fight.round.saturating_sub(first_round);
        later_rounds as usize + 1
    }

    fn take_turns(&mut self, first_round: u32, is_cancelled: &AtomicBool) -> Played {
        self.begin()?;
        while self.rounds_since(first_round) <= MOST_ROUNDS {
            if is_cancelled.load(Ordering::Relaxed) {
                return Err(Interruption::Cancelled);
            }
            if let Some(who) = self.campaign().fight.turn {
                G::take_turn(self, who)?;
                G::after_turn(self, who)?;
            }
            self.insist(Action::Next)?;
        }
        Ok(())
    }

    /// Answers whatever is open or was put off, and calls for initiative.
    fn begin(&mut self) -> Played {
        if !self.engine.state().queue.pending.is_empty() {
            self.engine.work().map_err(Interruption::Stuck)?;
        }
        while !self.engine.state().queue.waiting.is_empty() {
            self.engine.take_up(None).map_err(Interruption::Stuck)?;
        }
        self.take_stock()?;
        let campaign = self.campaign();
        let has_no_place = |it: &Creature<G>| it.initiative.is_none() && G::takes_turns(it);
        if !campaign.fight.is_on() || campaign.roster.iter().any(has_no_place) {
            self.insist(Action::CallInitiative)?;
        }
        Ok(())
    }
}
