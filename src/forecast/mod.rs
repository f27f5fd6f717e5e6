//! How deadly a fight is, found by playing it many times on the table's own engine.
//!
//! No rule is written here. Each game's [`Tactics`] only choose what a creature does, from estimates
//! that may be rough; the rules then decide what comes of it.

mod bout;
mod dnd5e;
mod l5r;
mod player;
mod report;
mod run;
mod start;
mod tally;
mod worker;

pub use bout::{Bout, MOST_ROUNDS, Played};
pub use player::Player;
pub use report::{Report, Scenario, Targeting, Unplayed};
pub use run::{Request, Watcher, forecast, log_of_fight};
pub use tally::{Estimate, Harms, Tally, Verdict};

use crate::model::{
    Answer, Campaign, Creature, CreatureId, Deed, Offer, Options, Question, Taking,
};
use crate::rules::Rules;
use crate::words::Text;

/// How one game's creatures fight when nobody is at the table.
pub trait Tactics: Rules {
    /// What is worked out once, to serve every fight of one thread.
    type Plans;
    /// What is remembered within one fight.
    type Memory: Default;

    /// The lasting harm that is counted besides falling and dying: `scar`.
    const MARK: &str;

    fn plans(campaign: &Campaign<Self>, content: &Self::Content) -> Self::Plans;

    /// What to give a creature that cannot be played as it is.
    fn lack(plans: &Self::Plans, creature: &Creature<Self>) -> Option<Lack>;

    /// All that a creature has which counts only if it is used.
    fn abilities(plans: &Self::Plans, creature: &Creature<Self>) -> Vec<Ability>;

    /// Whether it is both up and conscious.
    fn is_standing(
        campaign: &Campaign<Self>,
        content: &Self::Content,
        creature: &Creature<Self>,
    ) -> bool;

    /// How the fight has come out, if something other than a side's fall has settled that.
    fn verdict(_plans: &Self::Plans, _campaign: &Campaign<Self>) -> Option<Verdict> {
        None
    }

    /// Frees a creature of the party from whatever binds it to the fight in hand.
    fn leave_fight(_creature: &mut Creature<Self>) {}

    /// Whether it stands, takes part, and is where an attack can reach it.
    fn can_be_attacked(
        campaign: &Campaign<Self>,
        content: &Self::Content,
        creature: &Creature<Self>,
    ) -> bool {
        Self::takes_turns(creature) && Self::is_standing(campaign, content, creature)
    }

    /// Whether a blow would do it a favour, as one that wakes a sleeper does.
    fn is_best_left_alone(_campaign: &Campaign<Self>, _creature: &Creature<Self>) -> bool {
        false
    }

    fn is_dead(creature: &Creature<Self>) -> bool;

    /// How much more damage it can take and stay up.
    fn staying_power(creature: &Creature<Self>) -> u32;

    fn is_mark(deed: &Deed) -> bool;

    /// The same options with Resolve off. `None` if it is off already, or the game has none.
    fn without_resolve(_options: &Options<Self>) -> Option<Options<Self>> {
        None
    }

    fn take_turn(bout: &mut Bout<Self>, who: CreatureId) -> Played;

    /// What others do as the turn of `who` ends.
    fn after_turn(_bout: &mut Bout<Self>, _who: CreatureId) -> Played {
        Ok(())
    }

    fn answer(
        player: &mut Player<Self>,
        campaign: &Campaign<Self>,
        question: &Question<Self>,
    ) -> Answer<Self>;

    fn take_offer(
        player: &mut Player<Self>,
        campaign: &Campaign<Self>,
        offer: &Offer,
    ) -> Option<Taking>;
}

/// What would let a creature attack.
pub struct Lack {
    /// `weapon=katana`.
    pub assignment: String,
    /// The commands that give it that, in a sentence.
    pub advice: String,
}

/// An action, a trait, a spell or a technique.
pub struct Ability {
    pub name: Text,
    /// What its owner's sheet lacks for it, if anything.
    pub needs: Option<&'static str>,
    /// Some of what it does is left to the GM, and so is in no figure.
    pub is_partly_manual: bool,
}

impl Ability {
    fn named(name: impl AsRef<str>) -> Self {
        Self {
            name: Text::new(name),
            needs: None,
            is_partly_manual: false,
        }
    }
}
