//! Which parts a Multiattack has this time, from what the GM has said.

use crate::model::CreatureId;
use crate::model::dnd5e::{Attack, Call, Clause, Feature, NamedPart, Sequence, Step, wording};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Slug, Text, listed, refuse, without_repeats};

/// One use within a routine.
#[derive(Debug, Clone)]
pub(super) struct Slot {
    /// The first that can be used is used.
    pub options: Vec<Text>,
    /// Empty unless the GM has aimed it apart from the rest.
    pub aim: Vec<CreatureId>,
    pub is_named: bool,
    pub is_offered: bool,
    /// The place of the clause that it comes from.
    clause: usize,
}

impl Slot {
    fn open(options: &[Text], clause: usize) -> Self {
        Self {
            options: options.to_vec(),
            aim: Vec::new(),
            is_named: false,
            is_offered: false,
            clause,
        }
    }

    fn named((name, aim): &NamedPart, clause: usize) -> Self {
        Self {
            aim: aim.clone(),
            is_named: true,
            ..Self::open(std::slice::from_ref(name), clause)
        }
    }
}

impl<'a> InEffect<'a> {
    /// The spells that a part stands for, if it is an action that only casts.
    pub(super) fn spells_of_part(&self, name: &Text) -> Vec<&'a Text> {
        let casts = self.feature_called(name).filter(|it| it.steps.is_empty());
        casts.map_or_else(Vec::new, |it| self.creature.sheet.spells_cast_by(it))
    }

    /// All that the GM may name in using a routine.
    pub fn words_of_routine(&self, feature: &Feature) -> Vec<Text> {
        let mut words = Vec::new();
        for part in feature.parts() {
            match &self.spells_of_part(&part)[..] {
                [] | [_] => words.push(part),
                spells => words.extend(spells.iter().copied().cloned()),
            }
        }
        for clause in crate::model::dnd5e::sequences(&feature.steps)
            .iter()
            .flatten()
        {
            if let Clause::Needs(word) = clause {
                words.push(Text::new(word));
            }
        }
        without_repeats(words)
    }

    fn is_among(&self, name: &Text, options: &[Text]) -> bool {
        let covers = |option: &Text| option == name || self.spells_of_part(option).contains(&name);
        options.iter().any(covers)
    }

    fn attack_heeds(&self, name: &Text, said: &[Slug]) -> bool {
        let feature = self.feature_called(name);
        feature.is_some_and(|it| it.attack().is_some() && self.heeds_any(it, said))
    }

    fn attack_called(&self, name: &Text) -> Option<&'a Attack> {
        self.feature_called(name)?.attack()
    }
}

fn is_ranged(attack: &Attack) -> bool {
    attack.range.is_some()
}

fn is_only_ranged(attack: &Attack) -> bool {
    attack.range.is_some() && attack.reach.is_none()
}

/// The first sequence that has room for all that the GM has named, unless a later one suits better.
pub(super) fn choose<'s>(
    user: &InEffect,
    sequences: &'s [Sequence],
    call: &Call,
) -> Result<&'s Sequence, Refusal> {
    if let ([only], []) = (sequences, &call.parts[..]) {
        return Ok(only);
    }
    let is_far = call.far == Some(true);
    let is_said = |name: &Text| call.parts.iter().any(|(said, _)| said == name);
    let suitability = |sequence: &'s Sequence| {
        let slots = slots(user, sequence, call)?;
        let made = slots.iter().filter(|slot| !slot.is_offered);
        let names = made.filter_map(|slot| slot.options.first());
        let attacks = names.clone().filter_map(|name| user.attack_called(name));
        let is_afar = sequence.contains(&Clause::Afar);
        let best_first = [
            is_far && is_afar,
            is_far && attacks.clone().all(is_ranged),
            is_far && attacks.clone().any(is_ranged),
            !(is_afar && call.far == Some(false)),
            names.clone().all(is_said),
        ];
        Some((best_first, sequence))
    };
    // Of those that suit equally, `max_by_key` takes the last.
    let fitting = sequences.iter().rev().filter_map(suitability);
    if let Some((_, sequence)) = fitting.max_by_key(|(suitability, _)| *suitability) {
        return Ok(sequence);
    }
    let named = listed(call.parts.iter().map(|(name, _)| name), "and");
    let all = wording::steps(&[Step::Routine(sequences.to_vec())]);
    match named.is_empty() {
        true => refuse!("say which way to take it: {all}"),
        false => refuse!("there is no room for {named}: it is {all}"),
    }
}

/// The uses of a sequence, in order. `None` if it has no room for what the GM has named.
pub(super) fn slots(user: &InEffect, sequence: &[Clause], call: &Call) -> Option<Vec<Slot>> {
    let mut slots = Vec::new();
    let mut named: Vec<&NamedPart> = call.parts.iter().collect();
    for (place, clause) in sequence.iter().enumerate() {
        let slot = Slot::open(clause.names(), place);
        match clause {
            Clause::Offers(_) => slots.push(Slot {
                is_offered: true,
                ..slot
            }),
            Clause::Needs(word) => {
                named.remove(named.iter().position(|(said, _)| **said == **word)?);
            }
            _ => slots.extend(std::iter::repeat_n(slot, clause.usual_count().into())),
        }
    }
    for part in named {
        let is_a_choice = |slot: &Slot| slot.options.len() > 1 || slot.is_offered;
        put_in(user, &mut slots, part, is_a_choice)
            .or_else(|| swap_in(user, sequence, &mut slots, part))
            .or_else(|| put_in(user, &mut slots, part, |_| true))?;
    }
    repeat_last_named(&mut slots);
    let is_far = call.far == Some(true) || sequence.contains(&Clause::Afar);
    for slot in &mut slots {
        put_suitable_first(user, &mut slot.options, is_far);
        put_heeding_first(user, &mut slot.options, &call.blow.said);
    }
    if is_far {
        swap_in_ranged(user, sequence, &mut slots);
    }
    put_named_in_order(&mut slots, &call.parts);
    swap_in_heeding(user, sequence, &mut slots, &call.blow.said);
    Some(slots)
}

/// The named parts trade places among themselves, so that they come as they were typed.
fn put_named_in_order(slots: &mut [Slot], typed: &[NamedPart]) {
    let mut places: Vec<usize> = (0..slots.len()).filter(|&at| slots[at].is_named).collect();
    for (name, aim) in typed {
        let is_it = |slot: &Slot| slot.options.contains(name) && slot.aim == *aim;
        if let Some(&place) = places.iter().find(|&&at| is_it(&slots[at])) {
            let earliest = places.remove(0);
            slots.swap(earliest, place);
        }
    }
}

fn put_in(
    user: &InEffect,
    slots: &mut [Slot],
    part: &NamedPart,
    is_wanted: impl Fn(&Slot) -> bool,
) -> Option<()> {
    let has_room = |slot: &Slot| !slot.is_named && user.is_among(&part.0, &slot.options);
    let slot = slots.iter_mut().find(|it| has_room(it) && is_wanted(it))?;
    *slot = Slot::named(part, slot.clause);
    Some(())
}

fn swap_in(
    user: &InEffect,
    sequence: &[Clause],
    slots: &mut Vec<Slot>,
    part: &NamedPart,
) -> Option<()> {
    sequence.iter().enumerate().find_map(|(place, clause)| {
        let Clause::Swap {
            with,
            of,
            takes,
            most,
        } = clause
        else {
            return None;
        };
        let so_far = slots.iter().filter(|slot| slot.clause == place).count();
        let gives_way = |name: &Text| match of.is_empty() {
            true => user.attack_called(name).is_some(),
            false => of.contains(name),
        };
        let is_free = |&at: &usize| {
            let slot = &slots[at];
            !slot.is_named && !slot.is_offered && slot.options.iter().any(gives_way)
        };
        let last_first = (0..slots.len()).rev().filter(is_free);
        let taken: Vec<usize> = last_first.take((*takes).into()).collect();
        let has_room = so_far < usize::from(*most) && taken.len() == usize::from(*takes);
        if !has_room || !user.is_among(&part.0, with) {
            return None;
        }
        for at in taken {
            slots.remove(at);
        }
        slots.push(Slot::named(part, place));
        Some(())
    })
}

/// Naming one of a clause's alternatives picks it for the rest of that clause.
fn repeat_last_named(slots: &mut [Slot]) {
    for of_a_clause in slots.chunk_by_mut(|one, next| one.clause == next.clause) {
        let Some(last) = of_a_clause.iter().rfind(|slot| slot.is_named) else {
            continue;
        };
        let options = last.options.clone();
        for slot in of_a_clause.iter_mut().filter(|slot| !slot.is_named) {
            slot.options.clone_from(&options);
        }
    }
}

fn put_suitable_first(user: &InEffect, options: &mut [Text], is_far: bool) {
    let suits = |attack: &Attack| match is_far {
        true => is_ranged(attack),
        false => !is_only_ranged(attack),
    };
    let suitable = |name: &Text| user.attack_called(name).is_some_and(suits);
    let starts_with_an_attack = |it: &[Text]| it.len() > 1 && user.attack_called(&it[0]).is_some();
    if starts_with_an_attack(options)
        && let Some(place) = options.iter().position(suitable)
    {
        options[..=place].rotate_right(1);
    }
}

/// A word such as `charge` picks the attack that it is for.
fn put_heeding_first(user: &InEffect, options: &mut [Text], said: &[Slug]) {
    let heeds = |name: &Text| user.attack_heeds(name, said);
    if let Some(place) = options.iter().position(heeds) {
        options[..=place].rotate_right(1);
    }
}

/// Likewise, for one that may take the place of another.
fn swap_in_heeding(user: &InEffect, sequence: &[Clause], slots: &mut Vec<Slot>, said: &[Slug]) {
    let heeds = |name: &&Text| user.attack_heeds(name, said);
    let mut made = slots.iter().filter_map(|slot| slot.options.first());
    if made.any(|name| heeds(&name)) {
        return;
    }
    if let Some(name) = sequence.iter().flat_map(Clause::names).find(heeds) {
        swap_in(user, sequence, slots, &(name.clone(), Vec::new()));
    }
}

/// From afar, a ranged attack takes the place of all the melee attacks that it may.
fn swap_in_ranged(user: &InEffect, sequence: &[Clause], slots: &mut Vec<Slot>) {
    let is_at_will = |name: &&Text| {
        user.feature_called(name)
            .is_some_and(|it| it.limit.is_none())
    };
    let is_shot = |name: &&Text| user.attack_called(name).is_some_and(is_only_ranged);
    let is_melee = |slot: &Slot| {
        let attack = slot.options.first().and_then(|it| user.attack_called(it));
        attack.is_some_and(|attack| !is_ranged(attack))
    };
    let swaps = sequence
        .iter()
        .filter(|it| matches!(it, Clause::Swap { takes: 1, .. }));
    for shot in swaps
        .flat_map(Clause::names)
        .filter(is_shot)
        .filter(is_at_will)
    {
        let part = (shot.clone(), Vec::new());
        while slots.iter().any(is_melee) && swap_in(user, sequence, slots, &part).is_some() {}
    }
}
