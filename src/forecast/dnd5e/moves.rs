//! A creature's features and spells, each reduced to what its tactics need to know.

use crate::content::dnd5e::Content;
use crate::model::dnd5e::{
    Action, Aim, Call, Cast, CastingTime, Clause, Cost, Dc, Effects, Feature, FeatureKind, Figure,
    Fill, Known, NamedPart, Part, Spell, Step, Targets, Walk, sequences, settle_words,
};
use crate::model::{CreatureId, Ids, SharedList};
use crate::rules::dnd5e::{InEffect, may_harm};
use crate::words::{Slug, Text, Word};

use super::worth::plain_damage;

/// The part of a round that a move takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Time {
    Action,
    Bonus,
    /// In its own turn, beside those.
    Free,
    Legendary,
    Lair,
    /// Never by choice, though the rules may offer it, or a Multiattack may make it.
    Never,
}

/// Whom a move is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Itself,
    UpTo(usize),
    /// So many attacks, each of which may have a target of its own.
    Attacks(usize),
    /// So many darts, which strike at once.
    Darts(usize),
    Area,
}

/// One thing that a creature could do.
pub struct Move {
    pub name: Text,
    pub time: Time,
    pub reach: Reach,
    pub is_hostile: bool,
    /// With their figures filled in. For a Multiattack, those of its parts.
    pub steps: Vec<Step>,
    pub casting: Option<Casting>,
    pub needs_concentration: bool,
    /// It draws on a pool.
    pub is_limited: bool,
    /// The pool that it takes any amount from, as Lay on Hands does.
    pub measured_from: Option<Text>,
    pub choice: Option<Slug>,
    /// The features that it is made of.
    pub parts: SharedList<Text>,
    /// Those of them that it would not use unless they were named.
    named_parts: SharedList<NamedPart>,
}

/// How a move that is a spell is cast.
pub struct Casting {
    pub spell: Spell,
    pub through: Option<Text>,
    pub takes_a_slot: bool,
}

/// The field of a sheet that a spell such as True Strike needs.
pub const WEAPON: &str = "weapon";
/// What is assumed of an amount that a creature is free to name.
pub const USUAL_AMOUNT: u16 = 15;

impl Move {
    /// One for each of its choices. There is none if the tactics cannot use it.
    pub fn of_feature(content: &Content, user: &InEffect, feature: &Feature) -> Vec<Self> {
        let mut steps = feature.steps.clone();
        let is_measured = steps.open_figures().contains(&Figure::Typed);
        steps.fill(&|figure| match figure {
            Figure::Typed => Some(USUAL_AMOUNT.into()),
            _ => user.creature.sheet.figure(figure),
        });
        let is_incomplete = missing_field(&steps).or(awaited_score(feature)).is_some();
        if steps.is_empty() || is_incomplete || needs_a_form(&steps) {
            return Vec::new();
        }
        let time = match feature.kind {
            FeatureKind::Trait if feature.targets == Targets::Itself => Time::Free,
            kind => time_of(kind),
        };
        let make = |(choice, steps): (Option<Slug>, Vec<Step>)| {
            let mut made = Self {
                name: feature.name.clone(),
                time,
                reach: reach_of_feature(feature, &steps),
                is_hostile: is_hostile(content, &steps),
                steps,
                casting: None,
                needs_concentration: feature.concentration,
                is_limited: !feature.is_free(),
                measured_from: feature.pool_name().filter(|_| is_measured).cloned(),
                choice,
                parts: SharedList::default(),
                named_parts: SharedList::default(),
            };
            if feature.uses_others() {
                made.take_in_parts(user);
            }
            made
        };
        branches(steps).into_iter().map(make).collect()
    }

    /// Likewise for an entry of a spell list. The error is the field that the sheet lacks for it.
    pub fn of_spell(
        content: &Content,
        caster: &InEffect,
        known: &Known,
    ) -> Result<Vec<Self>, &'static str> {
        let Some(written) = caster.spell_of(known) else {
            return Ok(Vec::new());
        };
        let spell = caster.as_cast_by(known, written);
        let takes_a_slot = known.takes_a_slot_too || (known.cost == Cost::Slot && spell.level > 0);
        // Such a sheet could cast it without end.
        if takes_a_slot && caster.counts_nothing() {
            return Err("slots");
        }
        if let Some(field) = missing_field(&spell) {
            return Err(field);
        }
        let through = match &known.cost {
            Cost::Through(name) => caster.features().find(|it| it.name == *name),
            _ => None,
        };
        let time = match (through, spell.time) {
            _ if !spell.triggers.is_empty() => Time::Never,
            (Some(feature), _) if !feature.steps.is_empty() => Time::Never,
            (Some(feature), _) => time_of(feature.kind),
            (None, CastingTime::Action) => Time::Action,
            (None, CastingTime::Bonus) => Time::Bonus,
            (None, _) => Time::Never,
        };
        if needs_a_form(&spell.steps) {
            return Ok(Vec::new());
        }
        let make = |(choice, steps): (Option<Slug>, Vec<Step>)| Self {
            name: spell.name.clone(),
            time,
            reach: match known.variation.self_only {
                true => Reach::Itself,
                false => reach_of_spell(&spell, &steps),
            },
            is_hostile: is_hostile(content, &steps),
            steps,
            needs_concentration: spell.concentration,
            is_limited: takes_a_slot || !matches!(known.cost, Cost::AtWill | Cost::Slot),
            measured_from: None,
            choice,
            parts: SharedList::default(),
            named_parts: SharedList::default(),
            casting: Some(Casting {
                spell: spell.clone(),
                through: through.map(|feature| feature.name.clone()),
                takes_a_slot,
            }),
        };
        let mut steps = spell.steps.clone();
        name_conditions(&mut steps, &spell.id());
        if let [Step::WeaponAttack(terms)] = &steps[..] {
            let attack = caster.weapon_attack(terms).ok_or(WEAPON)?;
            steps = vec![Step::Attack(attack)];
        }
        Ok(branches(steps).into_iter().map(make).collect())
    }

    /// Puts the steps of a Multiattack's parts in the place of its own. Where there is a choice of
    /// parts, it takes the one that deals the most.
    fn take_in_parts(&mut self, user: &InEffect) {
        let sequences = sequences(&self.steps).into_owned();
        let usual = sequences.into_iter().next().unwrap_or_default();
        let part_called = |name: &Text| user.features().find(|it| it.name == *name);
        let is_sure = |part: &&Feature| part.affects.is_empty() && part.pool_name().is_none();
        let steps_of = |part: &Feature| {
            let mut steps = part.steps.clone();
            steps.fill(&|figure| user.creature.sheet.figure(figure));
            steps
        };
        self.steps.clear();
        let mut attacks = 0;
        for clause in usual.iter().filter(|clause| clause.usual_count() > 0) {
            let options = clause.names().iter().filter_map(part_called);
            let first = options.clone().next();
            let damage = |part: &&Feature| plain_damage(&steps_of(part)).round() as i64;
            // Of equals, `max_by_key` takes the last.
            let best = options.filter(is_sure).rev().max_by_key(damage);
            // The rules try the first by themselves. One that is sure is used unless another is named.
            match (first, best) {
                (Some(first), _) if !is_sure(&first) => self.parts.push(first.name.clone()),
                (Some(first), Some(best)) if first.name != best.name => {
                    self.named_parts.push((best.name.clone(), Vec::new()));
                }
                _ => {}
            }
            let Some(best) = best else { continue };
            self.parts.push(best.name.clone());
            for _ in 0..clause.usual_count() {
                self.steps.extend(steps_of(best));
                attacks += 1;
            }
        }
        let counts_hits = usual.iter().any(|it| matches!(it, Clause::OnHits(..)));
        let has_one_target = counts_hits || self.reach == Reach::UpTo(1);
        self.reach = Reach::Attacks(if has_one_target { 1 } else { attacks });
    }

    /// What its caster has while it lasts.
    pub fn kept(&self) -> Option<&Effects> {
        self.casting.as_ref().map(|casting| &casting.spell.keeps)
    }

    pub fn action(&self, by: CreatureId, targets: Ids, mut call: Box<Call>) -> Action {
        call.choice.clone_from(&self.choice);
        call.parts.clone_from(&self.named_parts);
        call.while_up = matches!(self.reach, Reach::Attacks(_));
        match &self.casting {
            None => Action::Use {
                by,
                feature: self.name.clone(),
                targets,
                call,
            },
            Some(casting) => Action::Cast(Box::new(Cast {
                by,
                spell: self.name.clone(),
                targets: targets.into_vec(),
                through: casting.through.clone(),
                call: *call,
                ..Cast::default()
            })),
        }
    }
}

fn time_of(kind: FeatureKind) -> Time {
    match kind {
        FeatureKind::Action => Time::Action,
        FeatureKind::Bonus => Time::Bonus,
        FeatureKind::Legendary => Time::Legendary,
        FeatureKind::Lair => Time::Lair,
        FeatureKind::Trait | FeatureKind::Reaction => Time::Never,
    }
}

/// A mark, such as a hunter's, does no harm by itself, and moves from one foe to the next.
fn is_hostile(content: &Content, steps: &[Step]) -> bool {
    let is_a_mark = |step: &Step| matches!(step, Step::Give(give) if give.moves);
    may_harm(content, steps) || steps.iter().any(is_a_mark)
}

fn reach_of_feature(feature: &Feature, steps: &[Step]) -> Reach {
    match (feature.targets, steps.first()) {
        (Targets::Itself, _) => Reach::Itself,
        (_, Some(Step::Rays(count, _))) => Reach::Attacks(count.count()),
        (Targets::One, _) | (_, Some(Step::Attack(_))) => Reach::UpTo(1),
        (Targets::Any, _) => Reach::Area,
    }
}

fn reach_of_spell(spell: &Spell, steps: &[Step]) -> Reach {
    match (&spell.targets, steps.first()) {
        _ if spell.needs_nobody() => Reach::Itself,
        (_, Some(Step::Rays(count, _))) => Reach::Attacks(count.count()),
        (_, Some(Step::Darts(count, _))) => Reach::Darts(count.count()),
        (Aim::UpTo(most), _) => Reach::UpTo(most.count().max(1)),
        (_, Some(Step::Attack(_))) => Reach::UpTo(1),
        _ => Reach::Area,
    }
}

/// The steps that each choice leads to, when the GM states no fact.
fn branches(mut steps: Vec<Step>) -> Vec<(Option<Slug>, Vec<Step>)> {
    settle_words(&mut steps, &[]);
    let choices = steps.choices();
    if choices.is_empty() {
        return vec![(None, steps)];
    }
    let with = |choice: Slug| {
        let mut chosen = steps.clone();
        chosen.choose(&choice);
        (Some(choice), chosen)
    };
    choices.into_iter().map(with).collect()
}

/// A spell's conditions have its name, unless they have their own.
fn name_conditions(steps: &mut Vec<Step>, spell: &Slug) {
    steps.walk(&mut |part| {
        if let Part::Give(give) = part
            && give.condition.is_empty()
        {
            give.condition = spell.clone();
        }
    });
}

/// The field of a sheet that some rules still wait for.
fn missing_field(rules: &impl Fill) -> Option<&'static str> {
    let field = |figure| match figure {
        Figure::SpellDc => Some("spell-dc"),
        Figure::SpellAttack => Some("spell-attack"),
        Figure::SpellModifier => Some("spell-mod"),
        Figure::Level | Figure::Tier => Some("level"),
        _ => None,
    };
    rules.open_figures().into_iter().find_map(field)
}

/// The ability score that a feature's DC comes from, if the sheet lacks it.
pub fn awaited_score(feature: &Feature) -> Option<&'static str> {
    let mut score = None;
    feature.clone().walk(&mut |part| {
        if let Part::Dc(Dc::AwaitsScore(ability)) = part {
            score = Some(ability.word());
        }
    });
    score
}

/// The GM would have to name a creature, or say how it fights.
fn needs_a_form(steps: &[Step]) -> bool {
    let mut all = Step::all_within(steps).into_iter();
    all.any(|step| match step {
        Step::Summons(_) | Step::Transforms(_) => true,
        Step::Give(give) => needs_a_form(&give.effects.steps),
        _ => false,
    })
}
