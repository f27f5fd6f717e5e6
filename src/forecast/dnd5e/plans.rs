//! All that each creature could do, worked out before the first fight.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::moves::{Move, Time, WEAPON, awaited_score};
use super::risers::banes_of;
use super::worth::plain_damage;
use crate::content::dnd5e::Content;
use crate::forecast::{Ability, Lack, Player};
use crate::model::dnd5e::{
    Block, Cost, Creature, Dnd5e, Feature, Fill, Modifier, Predicate, Step, Taken,
};
use crate::model::{Campaign, CreatureId, SharedList, Side};
use crate::rules::dnd5e::InEffect;
use crate::words::{Slug, Text};

/// The one fact that is stated of an attack: that an ally is beside its target.
const PACK: &str = "pack";
/// The damage in a round that even the feeblest is taken to threaten.
const LEAST_THREAT: f64 = 3.0;

/// One creature's moves.
pub struct Plan {
    /// The stat block that they are from.
    block: Arc<Block>,
    pub moves: Vec<Move>,
    /// Each spell or feature that cannot be used, with the field that the sheet lacks for it.
    incomplete: Vec<(Text, &'static str)>,
    /// The damage that it deals in a round, at no cost.
    pub threat: f64,
    /// What it says of each attack while it has an ally.
    pub facts: SharedList<Slug>,
}

/// The plans of those who are there from the start.
pub struct Plans {
    by_id: BTreeMap<CreatureId, Rc<Plan>>,
    pub with_legendary_actions: Vec<CreatureId>,
    /// Those who may regenerate from 0 HP.
    pub risers: Vec<CreatureId>,
}

/// The plans of those who have come into one fight, or changed their form in it.
pub type Replanned = BTreeMap<CreatureId, Rc<Plan>>;

impl Plans {
    pub fn new(campaign: &Campaign<Dnd5e>, content: &Content) -> Self {
        let plan_of = |it: &Creature| (it.id, Rc::new(Plan::new(campaign, content, it)));
        let by_id: BTreeMap<_, _> = campaign.roster.iter().map(plan_of).collect();
        let is_legendary = |it: &Creature| it.sheet.true_sheet().block.legendary_actions > 0;
        Self {
            by_id,
            with_legendary_actions: campaign.roster.ids(is_legendary),
            risers: campaign.roster.ids(|it| !banes_of(it).is_empty()),
        }
    }

    pub fn of(&self, who: CreatureId) -> Option<&Rc<Plan>> {
        self.by_id.get(&who)
    }

    pub fn threat_of(&self, creature: &Creature) -> f64 {
        self.of(creature.id)
            .map_or(LEAST_THREAT, |plan| plan.threat)
    }
}

impl Player<'_, Dnd5e> {
    pub(super) fn plan_of(&mut self, campaign: &Campaign<Dnd5e>, creature: &Creature) -> Rc<Plan> {
        let is_current = |plan: &&Rc<Plan>| Arc::ptr_eq(&plan.block, &creature.sheet.block);
        let first = self.plans.of(creature.id).filter(is_current);
        let later = || self.memory.replanned.get(&creature.id).filter(is_current);
        if let Some(plan) = first.or_else(later) {
            return plan.clone();
        }
        let plan = Rc::new(Plan::new(campaign, self.content, creature));
        self.memory.replanned.insert(creature.id, plan.clone());
        plan
    }
}

impl Plan {
    fn new(campaign: &Campaign<Dnd5e>, content: &Content, creature: &Creature) -> Self {
        let user = InEffect::of(campaign, content, creature);
        let mut moves = Vec::new();
        let mut incomplete = Vec::new();
        for feature in creature.sheet.block.all_features() {
            moves.extend(Move::of_feature(content, &user, feature));
            let score = awaited_score(feature);
            incomplete.extend(score.map(|field| (feature.name.clone(), field)));
        }
        for known in creature.sheet.spells() {
            match Move::of_spell(content, &user, known) {
                Ok(castings) => moves.extend(castings),
                Err(field) => incomplete.push((known.spell.clone(), field)),
            }
        }
        drop_parts_of_routines(&mut moves);
        let at_will = moves.iter().filter(|it| !it.is_limited && it.is_hostile);
        let threats = at_will.map(|it| plain_damage(&it.steps));
        let mut facts = user.facts();
        facts.retain(|fact| *fact == *PACK);
        Self {
            block: creature.sheet.block.clone(),
            threat: threats.fold(LEAST_THREAT, f64::max),
            moves,
            incomplete,
            facts: facts.into(),
        }
    }

    pub fn can_use(&self, name: &Text) -> bool {
        self.incomplete.iter().all(|(each, _)| each != name)
            || self.moves.iter().any(|it| it.name == *name)
    }

    /// A monster that has a rating may well be harmless, and so may an ally.
    pub fn lack(&self, creature: &Creature) -> Option<Lack> {
        let block = &creature.sheet.block;
        let must_be_armed = match creature.side {
            Side::Pc => true,
            Side::Foe => block.cr.is_none() && creature.sheet.lair_of.is_none(),
            Side::Ally => false,
        };
        let is_an_attack = |it: &Move| {
            let does_damage = it.is_hostile && plain_damage(&it.steps) > 0.0;
            matches!(it.time, Time::Action | Time::Bonus)
                && (does_damage || it.granted_attack().is_some())
        };
        if !must_be_armed || self.moves.iter().any(is_an_attack) {
            return None;
        }
        let who = crate::words::quoted(&creature.name);
        // Only a figure can be given as a number.
        let lacks_a_figure = |(_, field): &&(Text, &str)| *field != WEAPON;
        if let Some((name, field)) = self.incomplete.iter().find(lacks_a_figure) {
            return Some(Lack {
                assignment: format!("{field}=N"),
                advice: format!("{name} needs `set {who} {field}=N`"),
            });
        }
        let assignment = "weapon=longsword".to_owned();
        let advice = match creature.is_pc() {
            true => {
                format!("`set {who} {assignment}` or `action {who} Sword +5 1d8+3` gives an attack")
            }
            false => format!("`action {who} Sword +4 1d6+2` gives an attack"),
        };
        Some(Lack { assignment, advice })
    }

    pub fn abilities(&self, creature: &Creature) -> Vec<Ability> {
        let sheet = &creature.sheet;
        let ability = |name: &Text| {
            let lack = self.incomplete.iter().find(|(it, _)| it == name);
            Ability {
                needs: lack.map(|&(_, field)| field),
                ..Ability::named(name)
            }
        };
        let features = sheet.block.all_features();
        let features = features.filter(|it| !sheet.casts_by(it) && counts_only_if_used(it));
        let (traits, others): (Vec<_>, Vec<_>) = features.partition(|it| !it.is_automated());

        // These come first, since a subclass or a feat may well be among them.
        let mut of_its_file: Vec<&Text> = sheet.left_to_gm().iter().collect();
        // What has reached the sheet is listed from there.
        of_its_file.retain(|&name| sheet.block.all_features().all(|it| it.name != *name));
        of_its_file.retain(|name| sheet.spells().all(|it| !name.ends_with(&*it.spell)));
        let mut abilities: Vec<_> = of_its_file.into_iter().map(Ability::named).collect();
        for feature in others {
            abilities.push(Ability {
                is_partly_manual: !feature.manual.is_empty(),
                ..ability(&feature.name)
            });
        }
        for known in sheet.spells() {
            let is_of_a_routine = matches!(&known.cost, Cost::Through(whole)
                if sheet.block.feature(whole).is_some_and(Feature::uses_others));
            if !is_of_a_routine {
                abilities.push(ability(&known.spell));
            }
        }
        // What Fray does not run at all seldom bears on a fight, so it comes last.
        abilities.extend(traits.into_iter().map(|it| ability(&it.name)));
        abilities
    }
}

/// A Multiattack that costs nothing is always better than one of its attacks.
fn drop_parts_of_routines(moves: &mut [Move]) {
    let is_plain = |it: &Move| it.time == Time::Action && !it.is_limited;
    let routines = moves
        .iter()
        .filter(|it| is_plain(it) && !it.steps.is_empty());
    let parts: Vec<Text> = routines.flat_map(|it| it.parts.to_vec()).collect();
    for part in moves.iter_mut().filter(|it| parts.contains(&it.name)) {
        if is_plain(part) && matches!(part.steps.first(), Some(Step::Attack(_))) {
            part.time = Time::Never;
        }
    }
}

/// What works by itself needs no tactics, and Hit Dice are for a rest.
fn counts_only_if_used(feature: &Feature) -> bool {
    let needs_a_fact = |when: &[Predicate]| {
        let mut facts = when
            .iter()
            .filter(|it| matches!(it, Predicate::Said(_) | Predicate::Charged(_)));
        facts.any(|it| it.facts().iter().all(|fact| *fact != *PACK))
    };
    let always_holds = |modifier: &Modifier| match modifier {
        Modifier::When(when, _) => !needs_a_fact(when),
        _ => true,
    };
    let mut triggers = feature.triggers.iter();
    let is_set_off = triggers.any(|it| it.taken != Taken::Offered && !needs_a_fact(&it.when));
    let is_passive = feature.steps.is_empty() && feature.modifiers.iter().any(always_holds);
    let is_for_a_rest = matches!(feature.steps[..], [Step::HitDice(_)]);
    let is_only_a_pool = !feature.is_automated() && feature.pool.as_ref() == Some(&feature.name);
    !is_set_off && !is_passive && !is_for_a_rest && !is_only_a_pool
}
