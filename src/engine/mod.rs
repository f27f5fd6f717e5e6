//! Plays actions on a state in memory. It needs no disk, parser or terminal.
//!
//! A [`Decider`] rolls, answers and takes offers. Whatever it leaves open waits for
//! [`Engine::answer`].
//!
//! ```
//! use fray::dice::Random;
//! use fray::engine::{Automatic, Engine};
//! use fray::model::l5r::{self, Damage, L5r};
//! use fray::model::{Action, Arrival, Creature, State};
//! use fray::rules::Rules;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let state = State::<L5r>::default();
//! let content = L5r::content(&state.campaign).map_err(|_| "the tables are unsound")?;
//! let mut engine = Engine::new(state, &content, Automatic(Random::new(Some(7))));
//!
//! let creature = Creature { name: "Bandit".into(), ..Creature::default() };
//! engine.play(vec![Action::Join(Box::new(Arrival { creature, count: 2 }))])?;
//! engine.play(vec![Action::CallInitiative])?;
//!
//! let is_standing = |creature: &Creature<L5r>| !L5r::is_down(creature);
//! while let [target, _] = engine.campaign().roster.ids(is_standing)[..] {
//!     let blow = l5r::Action::Damage {
//!         targets: vec![target],
//!         amount: "1d6".parse()?,
//!         damage: Damage::default(),
//!     };
//!     engine.play(vec![Action::Game(blow), Action::Next])?;
//! }
//! engine.play(vec![Action::End])?;
//! assert!(engine.campaign().roster.is_empty());
//! assert!(engine.log().iter().any(|entry| entry.text.contains("fatigue")));
//! # Ok(())
//! # }
//! ```

mod answering;
mod deciders;
mod offers;
mod origins;
mod replay;
mod retarget;
mod run;
mod straight;
mod waiting;
mod work;

pub use crate::rules::{Decider, Halt};
pub use deciders::{Automatic, ByHand};
pub use replay::{LineReader, Past, Played, Revision};
pub use run::{Ask, Part, Run};
pub use waiting::waiting_question;

use crate::limits;
use crate::model::{
    Action, Campaign, CreatureId, Game, Line, LineNumber, LogEntry, Offer, Replay, State, Tape,
};
use crate::rules::{Keeps, Rules, SheetEdit};
use crate::words::{Refusal, refuse};
use offers::LostOffer;

/// What a command does to the fight.
pub enum Intent<G: Game> {
    Act(Vec<Action<G>>),
    EditSheets(Vec<SheetEdit<G>>),
    /// Takes up a creature's waiting question, or the oldest.
    Resume(Option<CreatureId>),
}

/// What a line means, in the fight as it stands.
pub struct Meaning<G: Game> {
    pub intent: Intent<G>,
    /// The creatures that it names.
    pub named: Vec<CreatureId>,
}

/// A state in play. It is `Send` if its decider is.
///
/// A refusal from [`Self::play`] changes nothing. After one from any other method, throw the engine
/// away.
pub struct Engine<'a, G: Rules, D> {
    run: Run<G>,
    content: &'a G::Content,
    decider: D,
    keeps: Keeps,
    /// The campaign before the command in hand.
    earlier: Campaign<G>,
    actions_run: usize,
    lost_offers: Vec<LostOffer>,
    lists: straight::Lists<G>,
}

impl<'a, G: Rules, D: Decider<G>> Engine<'a, G, D> {
    /// If the state has actions queued, [`Self::work`] finds their questions.
    pub fn new(state: State<G>, content: &'a G::Content, decider: D) -> Self {
        Self {
            earlier: state.campaign.clone(),
            run: Run::new(state),
            content,
            decider,
            keeps: Keeps::BackupAndLog,
            actions_run: 0,
            lost_offers: Vec::new(),
            lists: straight::Lists::default(),
        }
    }

    /// For play that nobody reads. Nothing is logged, and a question may have no words.
    pub fn without_log(mut self) -> Self {
        self.keeps = Keeps::Backup;
        self
    }

    /// Saves finding again the open questions that an earlier run found in this very state.
    pub fn with_asks(mut self, asks: Vec<Ask<G>>) -> Self {
        self.run.asks = asks;
        self
    }

    pub fn state(&self) -> &State<G> {
        &self.run.state
    }

    pub fn campaign(&self) -> &Campaign<G> {
        &self.run.state.campaign
    }

    /// The decider, with the campaign that it decides about.
    pub fn decider(&mut self) -> (&mut D, &Campaign<G>) {
        (&mut self.decider, &self.run.state.campaign)
    }

    pub fn asks(&self) -> &[Ask<G>] {
        &self.run.asks
    }

    pub fn offers(&self) -> &[Offer] {
        &self.run.state.queue.offers
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.run.log
    }

    /// How many queued actions have been tried, counted afresh by each [`Self::play`].
    pub fn actions_run(&self) -> usize {
        self.actions_run
    }

    pub fn into_run(self) -> Run<G> {
        self.run
    }

    /// Plays actions as one command, and keeps no record for a replay. It is refused if the rules
    /// take none of them.
    pub fn play(&mut self, actions: Vec<Action<G>>) -> Result<(), Refusal> {
        if !self.run.state.queue.pending.is_empty() {
            refuse!("a question is open: answer it, or put it off");
        }
        self.actions_run = 0;
        self.run.heard = Tape::default();
        let number = self.state().queue.last_line.next();
        self.carry_out(number, Intent::Act(actions))?;
        self.run.state.queue.last_line = number;
        self.settle()
    }

    /// Plays a typed command, so that it can be played again.
    pub fn enter(&mut self, line: Line, meaning: Meaning<G>) -> Result<(), Refusal> {
        let number = self.run.state.queue.number_a_line();
        let command = self.record(line, number, &meaning);
        self.run.begin_part(command);
        self.carry_out(number, meaning.intent)?;
        self.settle()
    }

    /// A refusal changes nothing.
    fn carry_out(&mut self, number: LineNumber, intent: Intent<G>) -> Result<(), Refusal> {
        let state = self.run.state.clone();
        let heard = self.run.heard.clone();
        let asks = self.run.asks.clone();
        let log_lines = self.run.log.len();
        let earlier = std::mem::replace(&mut self.earlier, state.campaign.clone());
        let result = match intent {
            Intent::Act(actions) => {
                self.run.state.queue.offers.clear();
                self.act(number, actions)
            }
            Intent::EditSheets(edits) => {
                self.run.state.queue.offers.clear();
                self.edit_sheets(number, &edits)
            }
            Intent::Resume(who) => self.take_up(who),
        };
        if result.is_err() {
            self.earlier = earlier;
            self.run.state = state;
            self.run.heard = heard;
            self.run.asks = asks;
            self.run.log.truncate(log_lines);
        }
        result
    }

    /// Ends a command or an answer: questions that no longer apply go, and so does what a replay
    /// did not need.
    fn settle(&mut self) -> Result<(), Refusal> {
        while self.release_moot() {
            self.work()?;
        }
        self.put_by_unused();
        Ok(())
    }

    /// A command as a replay needs it.
    fn record(&self, line: Line, number: LineNumber, meaning: &Meaning<G>) -> Replay<G> {
        let mut replay = Replay::new(line, number);
        replay.named.clone_from(&meaning.named);
        let is_resume = matches!(meaning.intent, Intent::Resume(_));
        replay.cuts_in = is_resume && !self.state().queue.pending.is_empty();
        if let Intent::Act(actions) = &meaning.intent
            && meaning.named.len() > 1
            && actions.len() <= limits::PER_CREATURE
        {
            let is_of_the_game = |action: &&Action<G>| matches!(action, Action::Game(_));
            replay
                .meant
                .extend(actions.iter().filter(is_of_the_game).cloned());
        }
        replay
    }
}
