//! The tactics of L5R. They read what a technique does, and name none.

mod answers;
mod turn;
mod worth;

use super::{Ability, Bout, Lack, Played, Player, Tactics, Verdict};
use crate::content::l5r::Content;
use crate::model::l5r::{self, Answer, Creature, L5r, Question, Technique};
use crate::model::{Campaign, CreatureId, Deed, Offer, Side, Taking};
use crate::rules::l5r::has_fallen;
use crate::words::quoted;
use worth::Prospects;

pub struct Plans {
    prospects: Prospects,
    /// Whoever fights a duel for the party. The fight ends with that duel.
    champion: Option<CreatureId>,
}

#[derive(Default)]
pub struct Memory {
    /// Of the weapon in the latest attack, if it had one.
    deadliness: Option<u8>,
}

impl Tactics for L5r {
    type Plans = Plans;
    type Memory = Memory;

    const MARK: &str = "scar";

    fn plans(campaign: &Campaign<Self>, _: &Content) -> Plans {
        let is_duelling = |it: &&Creature| it.sheet.duel.is_some_and(|duel| duel.clash.is_none());
        let mut party = campaign.roster.iter().filter(|it| it.side != Side::Foe);
        Plans {
            prospects: Prospects::default(),
            champion: party.find(is_duelling).map(|it| it.id),
        }
    }

    fn verdict(plans: &Plans, campaign: &Campaign<Self>) -> Option<Verdict> {
        let sheet = &campaign.roster.get(plans.champion?)?.sheet;
        match sheet.verdict.filter(|_| sheet.duel.is_none())? {
            (l5r::Verdict::Won, _) => Some(Verdict::Won),
            _ => Some(Verdict::Lost),
        }
    }

    fn leave_fight(creature: &mut Creature) {
        creature.sheet.duel = None;
        creature.sheet.onlooker = false;
    }

    /// Anyone can punch, but a sheet with no weapon is more likely unfinished.
    fn lack(_: &Plans, creature: &Creature) -> Option<Lack> {
        let sheet = &creature.sheet;
        let wounds = |it: &Technique| it.attempt().is_some() && it.results.wounds();
        let is_armed = !sheet.weapons.is_empty() || sheet.techniques.iter().any(|it| wounds(it));
        let who = quoted(&creature.name);
        (!is_armed && creature.side != Side::Ally).then(|| Lack {
            assignment: "weapon=katana".into(),
            advice: format!("`set {who} weapon=katana` gives a weapon, or `weapon=punch` a fist"),
        })
    }

    fn abilities(_: &Plans, creature: &Creature) -> Vec<Ability> {
        let sheet = &creature.sheet;
        let written = sheet.techniques.iter();
        let written = written.map(|technique| Ability::named(technique.name.title()));
        let unwritten = sheet.unwritten.iter().map(|name| Ability {
            needs: Some("its line"),
            ..Ability::named(name)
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
