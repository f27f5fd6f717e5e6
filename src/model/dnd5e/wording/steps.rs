//! Steps in words.

use super::modifiers::modifier;
use super::{amounts, branches, effects, joined, modifiers, predicates, trigger};
use crate::model::dnd5e::{
    Ability, Amount, Attack, Challenge, Contest, CreatureType, Dc, Ending, Feature, Figure, Give,
    Lasts, Modifier, Predicate, Save, Step, Summoned, Summons,
};
use crate::words::{Slug, Word, capitalised, listed, rounds_in_words};

pub fn steps(steps: &[Step]) -> String {
    let are_alike = |one: &Step, next: &Step| {
        matches!(
            (one, next),
            (Step::Damage(_), Step::Damage(_)) | (Step::Cures(_), Step::Cures(_))
        )
    };
    let cured = |step: &Step| match step {
        Step::Cures(condition) => Some(cured_name(condition)),
        _ => None,
    };
    let together = |run: &[Step]| match run {
        [only] => step(only),
        [Step::Cures(_), ..] => format!("ends {}", listed(run.iter().filter_map(cured), "and")),
        _ => amounts::damage(&Step::usual_damage(run)),
    };
    let mut words = String::new();
    let mut last = None;
    for run in steps.chunk_by(are_alike) {
        let phrase = together(run);
        if let Some(last) = last.filter(|_| !phrase.is_empty() && !words.is_empty()) {
            words += separator(last, &run[0]);
        }
        words += &phrase;
        last = run.last();
    }
    words
}

fn separator(before: &Step, after: &Step) -> &'static str {
    match (before, after) {
        (_, Step::Felling(..)) => "; ",
        (Step::Replaces(_), Step::Give(_)) => ", and gives ",
        _ if has_its_test_first(before) || has_its_test_first(after) => "; ",
        (Step::If(..), Step::Damage(_)) if before.does_damage() => ", + ",
        _ => ", ",
    }
}

/// At the end of a long branch, the test would seem to be about its last part alone.
fn has_its_test_first(step: &Step) -> bool {
    matches!(step, Step::If(_, then, otherwise) if otherwise.is_empty() && is_long(then))
}

fn is_long(steps: &[Step]) -> bool {
    steps.len() > 1 || matches!(steps, [Step::Save(_) | Step::If(..) | Step::Say(_)])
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
        Step::Temp(amount) => amounts::of(amount, "temporary HP"),
        Step::Give(terms) => give(terms),
        Step::Routine(sequences) => super::routines::routine(sequences),
        Step::Use(name, 1) => name.to_string(),
        Step::Use(name, times) => format!("{name} x{times}"),
        Step::If(when, then, otherwise) => exception(when, then, otherwise),
        Step::OnItself(inner) if matches!(inner[..], [Step::Say(_)]) => {
            format!("it {}", steps(inner))
        }
        Step::OnItself(inner) if matches!(inner[..], [Step::Replaces(_)]) => {
            steps(inner).replacen("ends", "using it ends the user's", 1)
        }
        Step::OnItself(inner) => format!("on itself {}", steps(inner)),
        Step::OnOther(inner) => format!("on the other {}", steps(inner)),
        Step::Rays(count, figures) => format!(
            "{}, each {}",
            amounts::number_of(count, "ray"),
            attack(figures)
        ),
        Step::Darts(count, damage) => {
            format!("{}, each {damage}", amounts::number_of(count, "dart"))
        }
        Step::WeaponAttack(terms) => {
            let attack = format!("its weapon at {}", terms.bonus.signed());
            joined([attack, steps(&terms.extra)])
        }
        Step::OnSource(inner) => format!("on its source {}", steps(inner)),
        Step::OnEach(when, inner) => {
            format!("on each other, {}: {}", predicates(when), steps(inner))
        }
        Step::Offers(feature) => format!("offers {feature}"),
        Step::Splits => "becomes two, a size smaller and with half its HP".into(),
        Step::GrowsHeads(0, ..) => "grows no heads".into(),
        Step::GrowsHeads(count, once, 0) => {
            format!("grows {count} heads for each lost, and then regains {once}")
        }
        Step::GrowsHeads(count, once, each) => {
            let more = Some(once)
                .filter(|&&hp| hp > 0)
                .map(|hp| format!("{hp} and "));
            let more = more.unwrap_or_default();
            format!("grows {count} heads for each lost, and regains {more}{each} for each new one")
        }
        Step::OnFirst(inner) => format!("on the first target: {}", steps(inner)),
        Step::FromDamage(inner) => format!("then {}", steps(inner)),
        Step::FromDamageOf(kind, inner) => {
            let taken = format!("the {} damage", kind.word());
            format!("then {}", steps(inner).replace("the damage", &taken))
        }
        Step::Felling(None, inner) => format!("if the hit takes it to 0 HP: {}", on_target(inner)),
        Step::Felling(Some(kind), inner) => format!(
            "if the {} damage takes it to 0 HP: {}",
            kind.word(),
            on_target(inner)
        ),
        Step::LosesHp(amount) => format!("loses {amount} HP"),
        Step::Drains(amount) => format!("its HP maximum falls by {amount}"),
        Step::GrowsImmune(_) => "is spared this save until a Long Rest".into(),
        Step::Checks(skill) => format!("{skill} check"),
        Step::HpPool(amount, inner) => format!(
            "{}, weakest first: {}",
            amounts::of(amount, "HP"),
            steps(inner)
        ),
        Step::RollOn(sides, table) => {
            format!("d{sides} ({})", branches::faces(*sides, table).join("; "))
        }
        Step::By(amount, table) => branches::rows(amount, table).join("; "),
        Step::Choose(options) => branches::choices(options).join("; "),
        Step::Either(options) => branches::named(options).join("; or "),
        Step::BreaksConcentration => "loses its concentration".into(),
        Step::EndsItself => "it ends".into(),
        Step::Becomes(next) => format!("it becomes {}", effects(next).join(", ")),
        Step::Counts(what, count, inner) => format!("at {count} {what} {}", steps(inner)),
        Step::Cures(condition) => format!("ends {}", cured_name(condition)),
        Step::Dispels(terms) => format!("ends spells {}", contest(terms)),
        Step::Calms => "ends Resolve results".into(),
        Step::Transforms(terms) => match &terms.into {
            Some(form) => format!("the form of a {}", form.name),
            None => format!("the form of any {}", types(&terms.types)),
        },
        Step::Summons(terms) => summons(terms),
        Step::Stabilizes => "is stable".into(),
        Step::Revives => "lives again".into(),
        Step::HealsFully => "regains all its HP".into(),
        Step::Say(text) | Step::ActsAgain(text) => text.to_string(),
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

fn cured_name(condition: &Slug) -> String {
    match Ending::mark_cured_by(condition) {
        Some(_) => format!("any {condition}"),
        None => condition.title(),
    }
}

fn exception(when: &[Predicate], then: &[Step], otherwise: &[Step]) -> String {
    let is_damage = matches!(then.first(), Some(Step::Damage(_)));
    let plus = if is_damage { "+ " } else { "" };
    // Beside its damage, a bare "if Bloodied" would seem to be said of the target.
    let test = match when {
        [Predicate::Bloodied] if is_damage => "if the attacker is Bloodied".into(),
        _ => predicates(when),
    };
    match (test, steps(then), steps(otherwise)) {
        (when, then, usual) if then.is_empty() => format!("{usual} (not {when})"),
        (when, words, usual) if usual.is_empty() && is_long(then) => {
            format!("{when}: {plus}{words}")
        }
        (when, then, usual) if usual.is_empty() => format!("{plus}{then} {when}"),
        (when, then, usual) if then.contains(',') => format!("{usual}; or {when}: {then}"),
        (when, then, usual) => format!("{usual}, or {then} {when}"),
    }
}

fn summons(summons: &Summons) -> String {
    let creature = match &summons.creature {
        Summoned::Chosen(kinds) => format!("any {}", types(kinds)),
        Summoned::Named(name) => name.to_string(),
        Summoned::Own(spirit) => format!("{} (AC {}, HP {})", spirit.name, spirit.ac, spirit.hp),
    };
    let mut parts = vec![format!("summons {creature}")];
    if summons.count != Amount::flat(1) {
        parts.push(amounts::of(&summons.count, "of them"));
    }
    let limit = |(rating, times): &(Challenge, u8)| match times {
        1 => format!("up to CR {rating}"),
        _ => format!("x{times} up to CR {rating}"),
    };
    parts.push(listed(summons.by_cr.iter().map(limit), "or"));
    joined(parts)
}

fn types(types: &[CreatureType]) -> String {
    match types {
        [] => "creature".into(),
        _ => listed(types.iter().map(|each| capitalised(each.word())), "or"),
    }
}

pub(super) fn contest(Contest(level, bonus): &Contest) -> String {
    format!(
        "up to level {level}; above that, on a check at {}",
        bonus.signed()
    )
}

/// `DEX DC 15`.
pub(super) fn save_against(ability: Ability, dc: Dc) -> String {
    match dc {
        Dc::Fixed(dc) => format!("{ability} DC {dc}"),
        Dc::Spell => format!("{ability} save"),
        Dc::Rising(first, rise) => format!("{ability} DC {first}, +{rise} each time"),
        Dc::Of(score) | Dc::AwaitsScore(score) => {
            format!("{ability} DC 8 + {score} + its Proficiency Bonus")
        }
        Dc::DamagePlus(base) => format!("{ability} DC {base} + the damage"),
    }
}

fn attack(attack: &Attack) -> String {
    let mut parts = match attack.bonus.figures().eq([Figure::SpellAttack]) {
        true if attack.reach.is_some() => vec!["melee spell attack".into()],
        true => vec!["ranged spell attack".into()],
        false => bonus_and_reach(attack),
    };
    let changes = modifiers(&attack.modifiers).into_iter();
    parts.extend(changes.map(|change| {
        change
            .replace("attacks: +", "another +")
            .replace("attacks: ", "")
    }));
    parts.push(on_target(&attack.hit));
    parts.extend(attack.half.then(|| "half on a miss".into()));
    joined(parts)
}

/// In the steps of an attack or a save, the other creature is the target.
fn on_target(inner: &[Step]) -> String {
    steps(inner).replace("the other is", "the target is")
}

fn bonus_and_reach(attack: &Attack) -> Vec<String> {
    let reach = attack
        .reach
        .filter(|&feet| feet != 5 || attack.range.is_some());
    let is_rolled = !attack.modifiers.contains(&Modifier::AlwaysHits);
    let mut parts = Vec::from_iter(is_rolled.then(|| attack.bonus.signed()));
    parts.extend(reach.map(|feet| format!("reach {feet}")));
    if let Some((normal, long)) = attack.range {
        let or_far = if reach.is_some() { "or `far` " } else { "" };
        parts.push(match normal == long {
            true if normal == 0 => "ranged".into(),
            true => format!("{or_far}range {normal}"),
            false => format!("{or_far}range {normal}/{long}"),
        });
    }
    parts
}

/// With whom it reaches, if that is known.
pub fn save(save: &Save, area: &str) -> String {
    let mut roll = save_against(save.ability, save.dc);
    if let Some(other) = save.or {
        roll = format!("{} or {}", save.ability, save_against(other, save.dc));
    }
    if !save.modifiers.is_empty() {
        let changes = joined(modifiers(&save.modifiers));
        let changes = changes.replace(&format!("{} saves: ", save.ability), "");
        roll += &format!(" ({})", changes.replace("saves: ", ""));
    }
    let may_hurt = |step: &&Step| {
        let ways = Step::alternatives(std::slice::from_ref(step));
        step.does_damage()
            || (matches!(step, Step::Choose(_)) && ways.iter().all(|way| way.does_damage()))
    };
    let damaging = save.fail.iter().take_while(may_hurt);
    let (damage, rest_steps) = save.fail.split_at(damaging.count());
    let mut damage = on_target(damage);
    if save.half && !damage.is_empty() {
        damage = match damage.contains(';') {
            true => format!("half on a pass: {damage}"),
            false => format!("{damage} (half on a pass)"),
        };
    }
    let rest = on_target(rest_steps);
    // With no damage before it, "then" would seem to follow the save whatever came of that.
    let rest = match rest.strip_prefix("then ") {
        Some(bare) if damage.is_empty() => bare.into(),
        _ => rest,
    };
    let goes_on = !damage.is_empty() && rest_steps.first().is_some_and(has_its_test_first);
    let parts = match goes_on {
        true => [roll, area.into(), format!("{damage}; {rest}")],
        false => [roll, area.into(), joined([damage, rest])],
    };
    match save.pass.is_empty() {
        true => joined(parts),
        false => format!("{}; on a pass {}", joined(parts), steps(&save.pass)),
    }
}

/// `Grappled and Restrained (up to large, escape DC 13)`.
fn give(give: &Give) -> String {
    let mut names = vec![give.condition.title()];
    let mut effects = give.effects.clone();
    let brought = effects
        .modifiers
        .extract_if(.., |each| matches!(each, Modifier::Brings(_)));
    names.extend(brought.map(|each| modifier(&each).whole()));
    let granted = std::mem::take(&mut effects.features);
    names.retain(|name| !name.is_empty());
    let mut terms = Vec::new();
    terms.extend(give.up_to.map(|size| format!("up to {}", size.word())));
    terms.extend(give.stacks.then(|| "adds up".into()));
    terms.extend(give.most.map(|most| format!("{most} at a time")));
    terms.extend(give.moves.then(|| "a new one frees the last".into()));
    terms.extend(self::effects(&effects));
    terms.extend(granted.iter().map(feature));
    let mut ends = Vec::from_iter(give.lasts.map(lasts));
    ends.extend(give.repeats.then(|| "save ends".into()));
    let (main, aside) = match names.is_empty() {
        true => (joined(terms), joined(ends)),
        false if effects.triggers.is_empty() => {
            (listed(names, "and"), joined([terms, ends].concat()))
        }
        // After a comma, the next term would seem to be one more of a trigger's steps.
        false => (listed(names, "and"), [ends, terms].concat().join("; ")),
    };
    match main.is_empty() || aside.is_empty() {
        true => main + &aside,
        false => format!("{main} ({aside})"),
    }
}

/// One that a condition grants.
pub(super) fn feature(feature: &Feature) -> String {
    let triggers = feature.triggers.iter().map(trigger);
    let does = joined([steps(&feature.steps)].into_iter().chain(triggers));
    match does.is_empty() {
        true => format!("has {}", feature.name),
        false => format!("has {} ({does})", feature.name),
    }
}

pub fn lasts(lasts: Lasts) -> String {
    match lasts {
        Lasts::Rounds(rounds) => rounds_in_words(rounds),
        Lasts::TargetTurnStart => "until its next turn".into(),
        Lasts::TargetTurnEnd => "until its next turn ends".into(),
        Lasts::OwnTurnStart => "until the user's next turn".into(),
        Lasts::OwnTurnEnd => "until the user's next turn ends".into(),
    }
}
