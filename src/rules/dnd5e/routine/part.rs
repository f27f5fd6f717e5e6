//! One part of a Multiattack, at its own moment: earlier parts may have changed whom it can affect.

use crate::model::dnd5e::{
    Action, Aim, CHARGE, Call, Cast, Clause, Cost, Feature, Fill, Spell, Step, Targets, sequences,
};
use crate::model::{CreatureId, Offer, Payment};
use crate::rules::dnd5e::{Cx, InEffect, features, steps, targets};
use crate::rules::{Flow, Stop};
use crate::words::{Refusal, Slug, Text, listed, refuse, without_repeats};

/// What a routine's name for a part stands for.
pub(super) enum Part<'a> {
    Feature(&'a Feature),
    Spell {
        spell: &'a Spell,
        payment: Payment,
        through: Option<Text>,
    },
}

impl<'a> Part<'a> {
    /// `whole` is the routine's own name.
    pub fn find(user: &InEffect<'a>, name: &Text, whole: &Text) -> Result<Self, Refusal> {
        let feature = user.feature_called(name);
        let (spell, through) = match (feature, &user.spells_of_part(name)[..]) {
            (Some(feature), []) => return Ok(Self::Feature(feature)),
            (Some(feature), [only]) => (*only, Some(name).filter(|_| !feature.has_spell_list)),
            (Some(_), spells) => refuse!("{name} casts {}: say which", listed(spells, "or")),
            (None, _) => (name, None),
        };
        let entries = user.entries_for(spell);
        let Some(spell) = entries.first().and_then(|known| user.spell_of(known)) else {
            refuse!("{} has no {name}", user.creature.name);
        };
        // The routine has paid for the spells that are its own.
        let of_the_whole = Cost::Through(whole.clone());
        let is_paid_for = entries.iter().any(|known| known.cost == of_the_whole);
        let level = level_within(user, whole, &spell.name);
        // One that is cast at will has no slot to raise its level with.
        let is_raised = level.is_some() && entries.iter().any(|known| known.cost == Cost::AtWill);
        Ok(Self::Spell {
            spell,
            payment: Payment {
                level,
                is_free: is_paid_for || is_raised,
            },
            through: if is_paid_for { Some(whole) } else { through }.cloned(),
        })
    }

    /// Such parts go round the targets in turn.
    pub fn has_one_target(&self) -> bool {
        match self {
            Self::Feature(it) => it.attack().is_some() || it.targets == Targets::One,
            Self::Spell { spell, .. } => matches!(spell.targets, Aim::UpTo(_)),
        }
    }

    /// Whether nothing but its target's fall could stop it, so that it need not wait to be aimed.
    pub fn is_sure(&self) -> bool {
        let is_free = |it: &Feature| it.affects.is_empty() && it.pool_name().is_none();
        matches!(self, Self::Feature(it) if it.attack().is_some() && is_free(it))
    }

    /// An attack whose own text has a charge wants it just before the hit, so it serves only once.
    pub fn uses_up_a_charge(&self, said: &[Slug]) -> bool {
        let has_charge = |words: &[Slug]| words.iter().any(|word| *word == *CHARGE);
        has_charge(said) && matches!(self, Self::Feature(it) if has_charge(&it.steps.facts()))
    }

    /// A spell that only helps is not for those whom the rest attacks.
    pub fn is_for_its_user(&self, cx: &Cx) -> bool {
        matches!(self, Self::Spell { spell, .. } if !steps::may_harm(cx.content, &spell.steps))
    }

    pub fn must_be_affordable(&self, cx: &Cx, user: &InEffect, call: &Call) -> Flow {
        match self {
            Self::Feature(it) => features::must_be_usable(cx, user.creature.id, it, &call.blow),
            Self::Spell {
                spell,
                payment,
                through,
            } => {
                user.way_to_cast(spell, *payment, through.as_deref())?;
                Ok(())
            }
        }
    }

    fn needs_targets(&self) -> bool {
        match self {
            Self::Feature(feature) => feature.needs_targets(),
            Self::Spell { spell, .. } => !spell.needs_nobody(),
        }
    }

    fn why_unaffected(
        &self,
        cx: &Cx,
        user: &InEffect,
        call: &Call,
        target: CreatureId,
    ) -> Option<String> {
        match self {
            _ if call.anyway => None,
            Self::Feature(it) => {
                targets::why_passed_over(&cx.campaign.roster, user, it, &call.blow.said, target)
            }
            Self::Spell { spell, .. } => {
                targets::why_out_of_reach(&cx.campaign.roster, user, spell, target)
            }
        }
    }

    /// The first of those named that it can affect, as many as it takes.
    fn aim(
        &self,
        cx: &Cx,
        user: &InEffect,
        named: &[CreatureId],
        call: &Call,
    ) -> Flow<Vec<CreatureId>> {
        if !self.needs_targets() {
            return Ok(Vec::new());
        }
        let (first, living) = cx.those_living(named)?;
        let why_not = |target| self.why_unaffected(cx, user, call, target);
        let mut affected = without_repeats(living.to_vec());
        affected.retain(|&target| why_not(target).is_none());
        if let Some(why) = why_not(first).filter(|_| affected.is_empty()) {
            refuse!("{why}");
        }
        affected.truncate(self.most_targets(user).max(1));
        Ok(affected)
    }

    fn most_targets(&self, user: &InEffect) -> usize {
        match self {
            Self::Spell { spell, .. } => match user.as_it_casts(spell).targets {
                Aim::UpTo(most) => most.count(),
                _ => usize::MAX,
            },
            Self::Feature(_) if self.has_one_target() => 1,
            Self::Feature(_) => usize::MAX,
        }
    }

    pub fn action(self, by: CreatureId, targets: &[CreatureId], mut call: Call) -> Action {
        match self {
            Self::Feature(feature) => Action::Use {
                by,
                feature: feature.name.clone(),
                targets: targets.into(),
                call: Box::new(call),
            },
            Self::Spell {
                spell,
                payment,
                through,
            } => {
                call.blow.manual = Text::default();
                Action::Cast(Box::new(Cast {
                    by,
                    spell: spell.name.clone(),
                    own: None,
                    targets: targets.to_vec(),
                    payment,
                    through,
                    call,
                }))
            }
        }
    }
}

fn level_within(user: &InEffect, whole: &Text, spell: &Text) -> Option<u8> {
    let sequences = sequences(&user.feature_called(whole)?.steps);
    sequences.iter().flatten().find_map(|clause| match clause {
        Clause::AtLevel(name, level) if name == spell => Some(*level),
        _ => None,
    })
}

/// The action of the first option that can be used on any of those named.
pub(super) fn first_possible(
    cx: &Cx,
    user: &InEffect,
    options: &[Text],
    named: &[CreatureId],
    call: &Call,
) -> Flow<Action> {
    let attempt = |name: &Text| -> Flow<Action> {
        let part = Part::find(user, name, &call.blow.name)?;
        part.must_be_affordable(cx, user, call)?;
        let targets = part.aim(cx, user, named, call)?;
        Ok(part.action(user.creature.id, &targets, call.clone()))
    };
    let mut reasons = Vec::new();
    for name in options {
        match attempt(name) {
            Err(Stop::Refused(why)) => reasons.push(why.to_string()),
            done => return done,
        }
    }
    refuse!("{}", reasons.join(". "))
}

pub(super) fn make(
    cx: &mut Cx,
    user: &InEffect,
    options: &[Text],
    named: &[CreatureId],
    call: &Call,
) -> Flow {
    let is_down = |&target: &CreatureId| cx.get(target).is_ok_and(|it| it.sheet.hp == 0);
    let another = match call.while_up && named.iter().all(is_down) {
        true => cx.aim_again(user.creature.id),
        false => None,
    };
    let named = another.as_ref().map_or(named, std::slice::from_ref);
    match first_possible(cx, user, options, named, call) {
        Ok(action) => cx.then(action),
        Err(Stop::Refused(why)) => cx.say(format_args!("Left out of {}: {why}", call.blow.name)),
        Err(stop) => return Err(stop),
    }
    Ok(())
}

/// Offers each option that its user can afford, and that could affect anyone.
pub(super) fn offer(cx: &mut Cx, user: &InEffect, options: &[Text], call: &Call) -> Flow {
    let by = user.creature.id;
    let whole = &call.blow.name;
    let roster = cx.campaign.roster.iter();
    let others: Vec<_> = roster.map(|it| it.id).filter(|&id| id != by).collect();
    for name in options {
        let Ok(part) = Part::find(user, name, whole) else {
            continue;
        };
        let is_possible = part.must_be_affordable(cx, user, call).is_ok()
            && part.aim(cx, user, &others, call).is_ok();
        let offer = Offer {
            needs_targets: part.needs_targets(),
            is_spell: user.feature_called(name).is_none(),
            // Taking one of the options withdraws the others.
            spends: Vec::from_iter((options.len() > 1).then(|| Slug::new(whole))),
            ..Offer::new(by, name, &format!("part of its {whole}"))
        };
        if is_possible && let Some(taking) = cx.offer(offer) {
            let call = Call {
                while_up: false,
                ..call.clone()
            };
            cx.then(part.action(by, &taking.targets, call));
            break;
        }
    }
    Ok(())
}

/// What follows when enough of the attacks have hit one target.
pub(super) fn follow_hits(cx: &mut Cx, hit: &[CreatureId], then: &[Step], call: &Call) -> Flow {
    for &target in hit {
        if cx.living(target).is_ok() {
            steps::queue(cx, &[target], then, call)?;
        }
    }
    Ok(())
}
