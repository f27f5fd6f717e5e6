//! The tactics of L5R. They read what a technique does, and name none.

mod answers;
mod turn;
mod worth;

use super::{Ability, Bout, Played, Player, Tactics};
use crate::content::l5r::Content;
use crate::model::l5r::{Answer, Creature, L5r, Question, Technique};
use crate::model::{Campaign, CreatureId, Deed, Offer, Side, Taking};
use crate::rules::l5r::has_fallen;
use crate::words::quoted;
use worth::Prospects;

#[derive(Default)]
pub struct Memory {
    /// Of the weapon in the latest attack, if it had one.
    deadliness: Option<u8>,
}

impl Tactics for L5r {
    type Plans = Prospects;
    type Memory = Memory;

    const MARK: &str = "scar";

    fn plans(_: &Campaign<Self>, _: &Content) -> Prospects {
        Prospects::default()
    }

    /// Anyone can punch, but a sheet with no weapon is more likely unfinished.
    fn lack(_: &Prospects, creature: &Creature) -> Option<String> {
        let sheet = &creature.sheet;
        let wounds = |it: &Technique| it.attempt().is_some() && it.results.wounds();
        let is_armed = !sheet.weapons.is_empty() || sheet.techniques.iter().any(|it| wounds(it));
        let who = quoted(&creature.name);
        (!is_armed && creature.side != Side::Ally)
            .then(|| format!("`set {who} weapon=katana` gives a weapon, or `weapon=punch` a fist"))
    }

    fn abilities(_: &Prospects, creature: &Creature) -> Vec<Ability> {
        let sheet = &creature.sheet;
        let written = sheet.techniques.iter();
        let written = written.map(|technique| Ability::named(technique.name.title()));
        let unwritten = sheet.unwritten.iter().map(|name| Ability {
            name: name.clone(),
            needs: Some("its line"),
        });
        written.chain(unwritten).collect()
    }

    fn is_standing(_: &Campaign<Self>, _: &Content, creature: &Creature) -> bool {
        !has_fallen(creature)
    }

    fn is_dead(creature: &Creature) -> bool {
        creature.sheet.dead
    }

    fn staying_power(creature: &Creature) -> u32 {
        let sheet = &creature.sheet;
        sheet.endurance().saturating_sub(sheet.fatigue).into()
    }

    fn is_mark(deed: &Deed) -> bool {
        matches!(deed, Deed::Scarred(_))
    }

    fn take_turn(bout: &mut Bout<Self>, who: CreatureId) -> Played {
        turn::take(bout, who)
    }

    fn answer(player: &mut Player<Self>, campaign: &Campaign<Self>, question: &Question) -> Answer {
        answers::to(player, campaign, question)
    }

    /// A trigger is offered only when it would do its owner some good.
    fn take_offer(_: &mut Player<Self>, _: &Campaign<Self>, _: &Offer) -> Option<Taking> {
        Some(Taking::default())
    }
}
