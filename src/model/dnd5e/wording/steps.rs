//! Steps in words.

use super::modifiers::modifier;
use super::{effects, joined, modifiers, predicates};
use crate::model::dnd5e::{
    Attack, Contest, CreatureType, Dc, Give, Lasts, Modifier, Save, Step, Summoned,
};
use crate::words::{Slug, Word, capitalised, listed, rounds_in_words};

pub fn steps(steps: &[Step]) -> String {
    let are_damage =
        |one: &Step, next: &Step| matches!((one, next), (Step::Damage(_), Step::Damage(_)));
    let summed = |parts: &[Step]| parts.iter().map(step).collect::<Vec<_>>().join(" + ");
    joined(steps.chunk_by(are_damage).map(summed))
}

pub(super) fn step(step: &Step) -> String {
    match step {
        Step::Attack(figures) => attack(figures),
        Step::Save(figures) => save(figures, ""),
        Step::Damage(damage) => damage.to_string(),
        Step::Heal(amount) => format!("regains {amount}"),
        Step::HitDice(_) => "regains a Hit Die + CON for each".into(),
        Step::Spends(pool, amount) => format!("{pool} -{amount}"),
        Step::Regains(pool, amount) => format!("{pool} +{amount}"),
        Step::RefillsTo(pool, amount) => format!("{pool} back to {amount}"),
        Step::Temp(amount) => format!("{amount} temporary HP"),
        Step::Give(terms) => give(terms),
        Step::Use(name, 1) => name.to_string(),
        Step::Use(name, times) => format!("{name} x{times}"),
        Step::If(when, then, otherwise) if otherwise.is_empty() => {
            let plus = if matches!(then.first(), Some(Step::Damage(_))) {
                "+ "
            } else {
                ""
            };
            format!("{plus}{} {}", steps(then), predicates(when))
        }
        Step::If(when, then, otherwise) => {
            format!(
                "{}, or {} {}",
                steps(otherwise),
                steps(then),
                predicates(when)
            )
        }
        Step::OnItself(inner) => format!("on itself {}", steps(inner)),
        Step::OnOther(inner) => format!("on the other {}", steps(inner)),
        Step::Rays(count, figures) => format!("rays ({count}), each {}", attack(figures)),
        Step::Darts(count, damage) => format!("darts ({count}), each {damage}"),
        Step::WeaponAttack(terms) => {
            let attack = format!("its weapon at {}", terms.bonus.signed());
            joined([attack, steps(&terms.extra)])
        }
        Step::OnSource(inner) => format!("on its source {}", steps(inner)),
        Step::OnFirst(inner) => format!("on the first {}", steps(inner)),
        Step::FromDamage(inner) => format!("then {}", steps(inner)),
        Step::HpPool(amount, inner) => format!("{amount} HP, weakest first: {}", steps(inner)),
        Step::RollOn(sides, table) => format!("d{sides} ({})", rows(table)),
        Step::By(amount, table) => format!("by {amount} ({})", rows(table)),
        Step::Choose(branches) => choice(branches),
        Step::Either(branches) => {
            let way = |(word, inner): &(Slug, Vec<Step>)| format!("`{word}`: {}", steps(inner));
            branches.iter().map(way).collect::<Vec<_>>().join("; or ")
        }
        Step::BreaksConcentration => "loses its concentration".into(),
        Step::EndsItself => "it ends".into(),
        Step::Becomes(next) => format!("it becomes {}", effects(next).join(", ")),
        Step::Counts(what, count, inner) => format!("at {count} {what} {}", steps(inner)),
        Step::Cures(condition) => format!("ends {}", condition.title()),
        Step::Dispels(terms) => format!("ends spells {}", contest(terms)),
        Step::Calms => "ends Resolve results".into(),
        Step::Transforms(terms) => match &terms.into {
            Some(form) => format!("the form of a {}", form.name),
            None => format!("the form of any {}", types(&terms.types)),
        },
        Step::Summons(summons) => match &summons.creature {
            Summoned::Chosen(kinds) => format!("summons any {}", types(kinds)),
            Summoned::Named(name) => format!("summons {name}"),
            Summoned::Own(spirit) => {
                format!(
                    "summons {} (AC {}, HP {})",
                    spirit.name, spirit.ac, spirit.hp
                )
            }
        },
        Step::Stabilizes => "is stable".into(),
        Step::Revives => "lives again".into(),
        Step::HealsFully => "regains all its HP".into(),
        Step::Say(text) => text.to_string(),
        Step::Leaves(condition) => condition.title(),
        Step::Replaces(condition) => format!("ends {}", condition.title()),
        Step::HealsHalf => "regains half its HP maximum".into(),
        Step::HpToTenth => "HP become a tenth of the maximum".into(),
        Step::StaysAt(hp) => format!("stays at {hp} HP"),
        Step::DropsToZero => "drops to 0 HP".into(),
        Step::DropsStable => "drops to 0 HP, stable".into(),
        Step::Dies => "dies".into(),
        Step::Picks(count) => format!("{count} results of its choice"),
    }
}

fn rows(rows: &[(u16, Vec<Step>)]) -> String {
    let row = |(from, inner): &(u16, Vec<Step>)| format!("from {from}: {}", steps(inner));
    rows.iter().map(row).collect::<Vec<_>>().join("; ")
}

/// The first branch stands for the others, which are mostly like it.
fn choice(branches: &[(Slug, Vec<Step>)]) -> String {
    let words = listed(branches.iter().map(|(word, _)| word), "or");
    match branches.first() {
        Some((word, first)) => format!("{words} ({word}: {})", steps(first)),
        None => words,
    }
}

fn types(types: &[CreatureType]) -> String {
    match types {
        [] => "creature".into(),
        _ => listed(types.iter().map(|each| capitalised(each.word())), "or"),
    }
}

pub(super) fn contest(Contest(level, bonus): &Contest) -> String {
    format!("up to level {level}, or on a check at {}", bonus.signed())
}

pub(super) fn dc(dc: Dc) -> String {
    match dc {
        Dc::Fixed(dc) => format!("DC {dc}"),
        Dc::Spell => "against its spell DC".into(),
        Dc::Rising(first, rise) => format!("DC {first}, +{rise} each time"),
        Dc::Of(ability) | Dc::AwaitsScore(ability) => {
            format!("DC 8 + {ability} + its Proficiency Bonus")
        }
        Dc::DamagePlus(base) => format!("DC {base} + the damage"),
    }
}

fn attack(attack: &Attack) -> String {
    let reach = attack
        .reach
        .filter(|&feet| feet > 5 || attack.range.is_some());
    let mut parts = vec![attack.bonus.signed()];
    parts.extend(reach.map(|feet| format!("reach {feet}")));
    if let Some((normal, long)) = attack.range {
        let or_far = if reach.is_some() { "or `far` " } else { "" };
        parts.push(match normal == long {
            true => format!("{or_far}range {normal}"),
            false => format!("{or_far}range {normal}/{long}"),
        });
    }
    parts.push(steps(&attack.hit));
    parts.extend(attack.half.then(|| "half on a miss".into()));
    joined(parts)
}

/// With whom it reaches, if that is known.
pub fn save(save: &Save, area: &str) -> String {
    let dc = dc(save.dc);
    let damaging = save.fail.iter().take_while(|step| step.does_damage());
    let (damage, rest) = save.fail.split_at(damaging.count());
    let mut damage = steps(damage);
    if save.half && save.fail.iter().any(Step::does_damage) {
        damage += " (half on a pass)";
    }
    let mut parts = vec![
        format!("{} {dc}", save.ability),
        area.into(),
        joined(modifiers(&save.modifiers)),
        damage,
        steps(rest),
    ];
    if !save.pass.is_empty() {
        parts.push(format!("on a pass {}", steps(&save.pass)));
    }
    joined(parts)
}

/// `Grappled and Restrained (up to large, escape DC 13)`.
fn give(give: &Give) -> String {
    let mut names = vec![give.condition.title()];
    let mut effects = give.effects.clone();
    let brought = effects
        .modifiers
        .extract_if(.., |each| matches!(each, Modifier::Brings(_)));
    names.extend(brought.map(|each| modifier(&each).whole()));
    names.retain(|name| !name.is_empty());
    let mut terms = Vec::new();
    terms.extend(give.up_to.map(|size| format!("up to {}", size.word())));
    terms.extend(self::effects(&effects));
    terms.extend(give.lasts.map(lasts));
    terms.extend(give.repeats.then(|| "save ends".into()));
    match terms.is_empty() {
        true => names.join(" and "),
        false if names.is_empty() => terms.join(", "),
        false => format!("{} ({})", names.join(" and "), terms.join(", ")),
    }
}

fn lasts(lasts: Lasts) -> String {
    match lasts {
        Lasts::Rounds(rounds) => rounds_in_words(rounds),
        Lasts::TargetTurnStart => "until its turn".into(),
        Lasts::TargetTurnEnd => "until its turn ends".into(),
        Lasts::OwnTurnStart => "until this one's turn".into(),
        Lasts::OwnTurnEnd => "until this one's turn ends".into(),
    }
}
