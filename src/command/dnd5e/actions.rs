//! Writing actions on a sheet, by the `action` command or field.

use super::blows::{self, is_bonus};
use super::conditions::ability_and_dc;
use super::feature_names::find_feature;
use super::fields::block;
use crate::command::amend::amend;
use crate::command::args::{figure, is_dice};
use crate::command::fields::{is_nothing, items};
use crate::command::{Args, Context, Part, Reading, strings};
use crate::content::dnd5e::ready_made;
use crate::limits;
use crate::model::dnd5e::{
    Ability, Attack, Creature, Dc, Dnd5e, Feature, FeatureKind, Give, Limit, Save, Step,
    forget_part, sequences,
};
use crate::words::{Refusal, Slug, Text, Word, capitalised, fold, refuse};

pub(super) const USAGE: &str = "WHO NAME [+BONUS DAMAGE [range=N] [hit=CONDITION] [save=con:13] | \
    ABILITY DC [DAMAGE] [none] | makes=A,B] [fail=CONDITION] [recharge=N] [uses=N] \
    [kind=legendary] [cost=N]";

pub(super) fn command(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let who = args.who()?;
    let context = args.context;
    let typed = args.rest();
    amend(context, &who, |creature| {
        set(creature, &typed, context).map(|()| format!("action {typed}"))
    })
}

/// What is not given stays as it was, so changing a bite's damage keeps its poison.
pub(super) fn set(
    creature: &mut Creature,
    typed: &str,
    context: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let args = &mut Args::new(context, format!("action {USAGE}"), typed, &[]);
    let mut words: Vec<_> =
        std::iter::from_fn(|| args.take_front(|word| word.pair().is_none() && !is_dice(word)))
            .map(|word| word.text)
            .collect();
    let removes =
        words.len() > 1 && args.peek().is_none() && words.pop_if(|last| is_nothing(last)).is_some();
    words.pop_if(|last| last.eq_ignore_ascii_case("dc"));
    let ability = args
        .peek()
        .is_some_and(|next| !is_bonus(next))
        .then(|| Ability::read(&words.pop().unwrap_or_default()));
    let ability = ability.transpose().map_err(|_| {
        Refusal::new("give an attack's bonus with its sign, or a save's ability and DC")
    })?;
    let name = Text::new(capitalised(words.join(" ").trim()));
    if Slug::new(&name).is_empty() || name.chars().count() > limits::NAME {
        return Err(args.missing("the action's name"));
    }

    let features = &mut block(creature).features;
    let place = features
        .iter()
        .position(|feature| fold(&Slug::new(&feature.name)) == fold(&Slug::new(&name)));
    if removes {
        let Some(place) = place else {
            refuse!("there is no action \"{name}\" to remove")
        };
        let gone = features.remove(place).name;
        for feature in features.iter_mut() {
            forget_part(&mut feature.steps, &gone);
        }
        ready_made::share_breaths(features);
        return Ok(());
    }
    let mut feature = place.map_or(
        Feature {
            name,
            ..Feature::default()
        },
        |place| features[place].clone(),
    );
    feature.kind = args
        .value("kind")
        .map_or(Ok(feature.kind), |kind| FeatureKind::parse(&kind))?;
    feature.cost = args.figure_of("cost", 1..=9)?.or(feature.cost);
    let limit = args
        .figure_of("recharge", 0..=6)?
        .map(Limit::Recharge)
        .or(args.figure_of("uses", 0..=99)?.map(Limit::PerDay));
    feature.limit = limit
        .or(feature.limit)
        .filter(|limit| !matches!(limit, Limit::Recharge(0) | Limit::PerDay(0)));
    // It could be untrue of what the action becomes.
    feature.summary = Text::default();
    let had = feature.steps.first().cloned();
    match (ability, args.value("makes"), had) {
        (Some(ability), _, had) => {
            let save = save(args, ability, had)?;
            feature.steps = vec![Step::Save(save)];
        }
        (_, Some(typed), _) => set_parts(&mut feature, features, &typed)?,
        (_, _, Some(Step::Attack(had))) => feature.steps[0] = Step::Attack(attack(args, had)?),
        _ if args.has_dice() => {
            feature.steps = vec![Step::Attack(attack(args, Attack::default())?)]
        }
        _ => {}
    }
    if feature.attack().is_some() || feature.uses_others() {
        feature.targets = Default::default();
        feature.area = Text::default();
    }
    args.finish()?;
    let is_legendary = feature.kind == FeatureKind::Legendary;
    match place {
        Some(place) => features[place] = feature,
        None => features.push(feature),
    }
    ready_made::share_breaths(features);
    if is_legendary && creature.sheet.block.legendary_actions == 0 {
        block(creature).legendary_actions = 3;
    }
    Ok(())
}

fn take_conditions(steps: &mut Vec<Step>) -> Vec<Give> {
    let taken = steps.extract_if(.., |step| matches!(step, Step::Give(_)));
    let conditions = taken.filter_map(|step| match step {
        Step::Give(give) => Some(give),
        _ => None,
    });
    conditions.collect()
}

/// With none given they stay. One that is only named keeps the terms that it had, such as its
/// duration.
fn revised(had: Vec<Give>, given: Vec<Give>) -> impl Iterator<Item = Step> {
    let with_terms = |give: Give| {
        let old = had.iter().find(|old| Give::new(&old.condition) == give);
        old.cloned().unwrap_or(give)
    };
    let conditions = match given.is_empty() {
        true => had.clone(),
        false => given.into_iter().map(with_terms).collect(),
    };
    conditions.into_iter().map(Step::Give)
}

/// Damage that depends on a predicate stays, as a goblin's does with Advantage.
fn replace_usual_damage(steps: &mut Vec<Step>, damage: Vec<Step>) {
    steps.retain(|step| !matches!(step, Step::Damage(_)));
    match steps.first_mut() {
        Some(Step::If(_, _, otherwise)) if !otherwise.is_empty() => {
            replace_usual_damage(otherwise, damage)
        }
        _ => {
            steps.splice(..0, damage);
        }
    }
}

fn attack(args: &mut Args<Dnd5e>, mut attack: Attack) -> Result<Attack, Refusal> {
    attack.magical |= args.flag("magical");
    if let Some(bonus) = args.take_if(is_bonus) {
        attack.bonus = bonus.text.parse()?;
        let damage = if args.peek().is_some() {
            blows::parts(args)?
        } else {
            Vec::new()
        };
        replace_usual_damage(attack.hit.to_mut(), damage);
    }
    if let Some(typed) = args.value("range") {
        let (normal, long) = typed.split_once('/').unwrap_or((&typed, &typed));
        attack.range = Some((
            figure("range", normal, 1..=9999)?,
            figure("range", long, 1..=9999)?,
        ));
    }
    let mut save = match attack
        .hit
        .to_mut()
        .pop_if(|last| matches!(last, Step::Save(_)))
    {
        Some(Step::Save(save)) => Some(save),
        _ => None,
    };
    let had = take_conditions(attack.hit.to_mut());
    attack
        .hit
        .extend(revised(had, blows::conditions_given(args, "hit")?));
    if let Some(typed) = args.value("save") {
        let (ability, dc) = ability_and_dc(&typed)?;
        let save = save.get_or_insert(Save::new(ability, dc));
        save.ability = ability;
        save.dc = Dc::Fixed(dc);
        let had = take_conditions(&mut save.fail);
        save.fail
            .extend(revised(had, blows::conditions_given(args, "fail")?));
    }
    attack.hit.extend(save.map(Step::Save));
    Ok(attack)
}

fn save(args: &mut Args<Dnd5e>, ability: Ability, had: Option<Step>) -> Result<Save, Refusal> {
    let mut save = blows::saving_throw(args, ability)?;
    if let Some(Step::Save(mut had)) = had {
        let given = take_conditions(&mut save.fail);
        save.fail
            .extend(revised(take_conditions(&mut had.fail), given));
    }
    Ok(save)
}

/// Its options stay if its usual parts do. A move that goes with them always stays.
fn set_parts(routine: &mut Feature, features: &[Feature], typed: &str) -> Result<(), Refusal> {
    let usual = usual_parts(&routine.steps);
    if routine.uses_others() && items(typed).map(Slug::new).eq(usual) {
        return Ok(());
    }
    let uses = uses(features, &routine.parts(), typed)?;
    if !routine.uses_others() {
        routine.steps.clear();
    }
    let place = routine.steps.iter().position(Step::uses_others);
    let place = place.unwrap_or(0);
    routine.steps.retain(|step| !step.uses_others());
    routine.steps.splice(place..place, uses);
    Ok(())
}

/// What it uses if the GM names no option, once for each use.
fn usual_parts(steps: &[Step]) -> Vec<Slug> {
    let mut names = Vec::new();
    for clause in sequences(steps).first().into_iter().flatten() {
        if let Some(name) = clause.names().first() {
            names.extend(std::iter::repeat_n(
                Slug::new(name),
                clause.usual_count().into(),
            ));
        }
    }
    names
}

/// `had` may be named again, though they make no roll.
fn uses(features: &[Feature], had: &[Text], typed: &str) -> Result<Vec<Step>, Refusal> {
    let is_roll = |feature: &&Feature| {
        matches!(feature.steps.first(), Some(Step::Attack(_) | Step::Save(_)))
            || had.contains(&feature.name)
    };
    let mut steps = Vec::new();
    for item in items(typed) {
        let Some(Feature { name, .. }) = find_feature(features.iter().filter(is_roll), item)?
        else {
            refuse!("the sheet has no attack or save \"{item}\"; add that first")
        };
        match steps.last_mut() {
            Some(Step::Use(last, times)) if last == name => *times = times.saturating_add(1),
            _ => steps.push(Step::Use(name.clone(), 1)),
        }
    }
    Ok(steps)
}

/// Each action's main figures, as [`set`] reads them.
pub(super) fn parts(creature: &Creature) -> Vec<Part> {
    let part = |feature: &Feature| {
        Some(Part {
            name: feature.name.to_string(),
            value: figures(&feature.steps)?.trim().into(),
        })
    };
    creature
        .sheet
        .block
        .features
        .iter()
        .filter_map(part)
        .collect()
}

fn figures(steps: &[Step]) -> Option<String> {
    let damage = |steps: &[Step]| strings(Step::usual_damage(steps)).join(" + ");
    match steps.first()? {
        Step::Attack(attack) => Some(format!("{} {}", attack.bonus.signed(), damage(&attack.hit))),
        Step::Save(
            save @ Save {
                dc: Dc::Fixed(dc), ..
            },
        ) => {
            let none = if save.half { "" } else { " none" };
            Some(format!(
                "{} {dc} {}{none}",
                save.ability.word(),
                damage(&save.fail)
            ))
        }
        _ => {
            let names = Some(usual_parts(steps)).filter(|names| !names.is_empty())?;
            Some(format!("makes={}", strings(names).join(",")))
        }
    }
}
