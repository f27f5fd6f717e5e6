//! `damage`, `attack`, `use` and `save`.

use super::conditions::ability_and_dc;
use crate::command::args::{figure, is_dice, not_negative};
use crate::command::conditions::condition;
use crate::command::fields::items;
use crate::command::tokens::Token;
use crate::command::{Args, Commands, Context, Order, Reading, offers, one, strings};
use crate::dice::{Dice, Mode};
use crate::limits;
use crate::model::dnd5e::{
    Ability, Action, Attack, Blow, Call, Creature, Damage, DamageType, Dnd5e, Feature, FeatureKind,
    Give, Lasts, Save, Step, Weaponry,
};
use crate::model::{self, CreatureId, Offer, Tie};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Slug, Word, fold, listed, refuse, search, unknown};

/// The most times that one command repeats an attack.
const MOST_ATTACKS: u16 = 100;

/// `2d6+3 slashing + 1d6 fire`. The flags must have been taken first.
pub(super) fn parts(args: &mut Args<Dnd5e>) -> Result<Vec<Step>, Refusal> {
    let mut parts = Vec::new();
    loop {
        let dice = args.amount()?;
        let word = args
            .take_if(|word| !is_dice(word) && !word.is("+"))
            .map(|word| args.split_at_plus(word));
        let kind = word
            .map(|word| DamageType::parse(&word.text).map_err(|why| args.misplaced(&word, why)));
        parts.push(Step::Damage(Damage(not_negative(dice)?, kind.transpose()?)));
        let joined = args
            .take_if(|word| word.is("+") || word.is("plus"))
            .is_some();
        if !joined && !args.peek().is_some_and(|word| word.text.starts_with('+')) {
            return Ok(parts);
        }
    }
}

fn blow(args: &mut Args<Dnd5e>) -> Blow {
    let weaponry: Vec<_> = Weaponry::ALL
        .iter()
        .copied()
        .filter(|kind| args.flag(kind.word()))
        .collect();
    Blow {
        during: args.context.campaign.fight.turn,
        magical: weaponry.contains(&Weaponry::Magical),
        knockout: args.flag("knockout"),
        weaponry,
        ..Blow::default()
    }
}

pub(super) fn dc(args: &mut Args<Dnd5e>) -> Result<u8, Refusal> {
    args.take_if(|word| word.is("dc"));
    figure(
        "the DC",
        args.need("the DC")?
            .text
            .to_lowercase()
            .trim_start_matches("dc"),
        1..=99,
    )
}

pub(super) fn damage(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow {
        by: args.creature_of("by")?,
        critical: args.flag("crit"),
        half: args.flag("half"),
        ..blow(args)
    };
    one(model::Action::Game(Action::Steps {
        targets,
        steps: parts(args)?,
        blow: Box::new(blow),
    }))
}

fn mode(args: &mut Args<Dnd5e>) -> Option<Mode> {
    let advantage = args.flag("adv") | args.flag("advantage");
    let disadvantage = args.flag("dis") | args.flag("disadvantage");
    (args.flag("plain").then_some(Mode::Plain))
        .or((advantage || disadvantage).then(|| Mode::of(advantage, disadvantage)))
}

/// What the GM says of an attack or a use by `by`. Its facts are those that any in it can have.
fn call(args: &mut Args<Dnd5e>, by: CreatureId, targets: &[CreatureId]) -> Call {
    let far = args.flag("far").then_some(true);
    let near = args.flag("near").then_some(false);
    let mut call = Call {
        mode: mode(args),
        far: far.or(near),
        while_up: false,
        blow: blow(args),
    };
    let context = args.context;
    let involved = [by].into_iter().chain(targets.iter().copied());
    for creature in involved.filter_map(|id| context.campaign.roster.get(id)) {
        for fact in in_effect(context, creature).facts() {
            if args.take_any(|word| word.is(&fact)).is_some() {
                call.blow.said.push(fact);
            }
        }
    }
    call
}

pub(super) fn in_effect<'a>(context: Context<'a, Dnd5e>, creature: &'a Creature) -> InEffect<'a> {
    InEffect::of(context.campaign, context.content, creature)
}

pub(super) fn is_bonus(word: &Token) -> bool {
    is_dice(word) && word.text.starts_with(['+', '-', '−'])
}

/// By its name, its start, or the start of a later word of it: `breath`.
pub(super) fn find_feature<'a>(
    features: impl IntoIterator<Item = &'a Feature>,
    typed: &str,
) -> Result<Option<&'a Feature>, Refusal> {
    let features: Vec<_> = features.into_iter().collect();
    if let Some(feature) = search(typed, features.iter().map(|&each| (&each.name, each)))? {
        return Ok(Some(feature));
    }
    let has_word = |feature: &&Feature| {
        let mut words = feature.name.split(' ');
        typed.len() > 2 && words.any(|word| fold(word).starts_with(&fold(typed)))
    };
    match features.into_iter().filter(has_word).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [feature] => Ok(Some(feature)),
        ref several => {
            let names = several.iter().map(|feature| &feature.name);
            refuse!("\"{typed}\" could be {}", listed(names, "or"))
        }
    }
}

fn is_usable(feature: &&Feature) -> bool {
    feature.kind != FeatureKind::Trait || !feature.steps.is_empty()
}

/// What works by itself is found last, so that it makes no start of a name ambiguous.
fn feature<'a>(user: &InEffect<'a>, typed: &str) -> Result<&'a Feature, Refusal> {
    let works_by_itself = |feature: &&Feature| !is_usable(feature) && feature.is_automated();
    let found = match find_feature(user.features().filter(|each| !works_by_itself(each)), typed)? {
        None => find_feature(user.features(), typed)?,
        found => found,
    };
    found.ok_or_else(|| {
        let names: Vec<_> = user
            .features()
            .filter(is_usable)
            .map(|feature| &feature.name)
            .collect();
        unknown(
            &format!("action of {}'s called", user.creature.name),
            typed,
            &names,
        )
    })
}

/// The N of `xN`. Too many in all are refused here, before any is rolled.
fn times(args: &mut Args<Dnd5e>, targets: &[CreatureId]) -> Result<u16, Refusal> {
    let times = args.times(MOST_ATTACKS)?.unwrap_or(1);
    let attacks = targets.len() * usize::from(times);
    if attacks > limits::ATTACKS {
        refuse!(
            "that would be {attacks} attacks, and one line makes at most {}",
            limits::ATTACKS
        );
    }
    Ok(times)
}

/// `times` of an action on the same targets. The later ones are not made on a target that the earlier have felled.
fn repeated(
    context: Context<Dnd5e>,
    targets: &[CreatureId],
    times: u16,
    call: &Call,
    action: impl Fn(Call) -> Action,
) -> Vec<model::Action<Dnd5e>> {
    let are_up = targets
        .iter()
        .filter_map(|&id| context.campaign.roster.get(id))
        .all(|target| target.sheet.hp > 0);
    (0..times)
        .map(|time| {
            model::Action::Game(action(Call {
                while_up: are_up && time > 0,
                ..call.clone()
            }))
        })
        .collect()
}

fn using(
    args: &mut Args<Dnd5e>,
    by: CreatureId,
    feature: &Feature,
    targets: Vec<CreatureId>,
) -> Reading<Dnd5e> {
    let call = call(args, by, &targets);
    let times = times(args, &targets)?;
    let action = |call| Action::Use {
        by,
        feature: feature.name.clone(),
        targets: targets.clone(),
        call: Box::new(call),
    };
    Ok(Order::Act(repeated(
        args.context,
        &targets,
        times,
        &call,
        action,
    )))
}

pub(super) fn attack(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let attacker = args.actor()?;
    args.refuse_own_target(attacker, &targets)?;
    if let Some(bonus) = args.take_any(is_bonus) {
        return typed_attack(args, attacker.id, targets, bonus.text.parse()?);
    }
    let in_effect = in_effect(args.context, attacker);
    let attacks = in_effect
        .features()
        .filter(|feature| feature.attack().is_some());
    let first = attacks.min_by_key(|feature| feature.kind != FeatureKind::Action);
    let feature = match (args.value("with"), first) {
        (Some(typed), _) => feature(&in_effect, &typed)?,
        (None, Some(first)) => first,
        (None, None) => refuse!(
            "{} has no attack on its sheet: type one, as +5 1d8+3 slashing, or save one with `action {} Sword +5 1d8+3`",
            attacker.name,
            attacker.tag
        ),
    };
    using(args, attacker.id, feature, targets)
}

fn typed_attack(
    args: &mut Args<Dnd5e>,
    by: CreatureId,
    targets: Vec<CreatureId>,
    bonus: Dice,
) -> Reading<Dnd5e> {
    let call = call(args, by, &targets);
    let times = times(args, &targets)?;
    let attack = Attack {
        bonus,
        hit: parts(args)?,
        ..Attack::default()
    };
    let on = |target| {
        let action = |call| Action::Attack {
            by,
            target,
            attack: attack.clone(),
            call: Box::new(call),
        };
        repeated(args.context, &[target], times, &call, action)
    };
    Ok(Order::Act(targets.into_iter().flat_map(on).collect()))
}

pub(super) fn use_feature(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let typed = args.need("the action's name")?.text;
    if let Some(order) = offers::take(args, &typed)? {
        return Ok(order);
    }
    let user = user_of(args, &typed)?;
    let in_effect = in_effect(args.context, user);
    let mut feature = feature(&in_effect, &typed)?;
    let is_it = |offer: &&Offer| offer.who == user.id && offer.name == feature.name;
    if let Some(offer) = args.context.offers.iter().find(is_it) {
        return offers::order_for(args, offer);
    }
    let turn = args.context.campaign.fight.turn;
    if turn.is_some_and(|turn| turn != user.id) && feature.kind == FeatureKind::Action {
        // Out of its turn, Tail means the legendary Tail Attack.
        let is_twin = |twin: &&Feature| {
            twin.kind == FeatureKind::Legendary && twin.name.starts_with(&*feature.name)
        };
        feature = in_effect.features().find(is_twin).unwrap_or(feature);
    }
    let targets = match feature.needs_targets() {
        true => args.who()?,
        false => args.who_if_named()?.unwrap_or_default(),
    };
    if feature.needs_targets() && !feature.steps.iter().all(Step::is_help) {
        args.refuse_own_target(user, &targets)?;
    }
    using(args, user.id, feature, targets)
}

/// Legendary actions, lair actions and reactions come in someone else's turn. So if the acting creature
/// lacks one, and just one other has it, that one needs no `by=`.
fn user_of<'a>(args: &mut Args<'a, Dnd5e>, typed: &str) -> Result<&'a Creature, Refusal> {
    let context = args.context;
    let campaign = context.campaign;
    let comes_out_of_turn = |feature: &Feature| {
        matches!(
            feature.kind,
            FeatureKind::Legendary | FeatureKind::Lair | FeatureKind::Reaction
        ) && find_feature([feature], typed).is_ok_and(|found| found.is_some())
    };
    let has_it = |user: &&Creature| {
        !user.sheet.is_dead() && in_effect(context, user).features().any(comes_out_of_turn)
    };
    let acting = campaign.acting();
    let acting_has_it =
        acting.is_some_and(|acting| feature(&in_effect(context, acting), typed).is_ok());
    match campaign.roster.iter().filter(has_it).collect::<Vec<_>>()[..] {
        [only] if !acting_has_it => {
            let named = args
                .creature_of("by")?
                .and_then(|by| campaign.roster.get(by));
            Ok(named.map_or(only, AsRef::as_ref))
        }
        _ => args.actor(),
    }
}

/// `ABILITY DC [DAMAGE [TYPE]] [none] [fail=CONDITION] [rounds=N] [repeats]`, with the ability already read.
pub(super) fn saving_throw(args: &mut Args<Dnd5e>, ability: Ability) -> Result<Save, Refusal> {
    let half = !args.flag("none");
    let repeats = args.flag("repeats");
    let lasts = args.figure_of("rounds", 1..=u16::MAX)?.map(Lasts::Rounds);
    args.flag("half");
    let dc = dc(args)?;
    let conditions = conditions_given(args, "fail")?;
    let repeats = match args
        .value("ends")
        .map(|typed| ability_and_dc(&typed))
        .transpose()?
    {
        Some(ends) if ends != (ability, dc) => {
            refuse!("ends= here repeats this same save; for another, use `condition`")
        }
        ends => repeats || ends.is_some(),
    };
    let mut fail = if args.peek().is_some() {
        parts(args)?
    } else {
        Vec::new()
    };
    for give in conditions {
        fail.push(Step::Give(Give {
            repeats,
            lasts,
            ..give
        }));
    }
    Ok(Save {
        half,
        fail,
        ..Save::new(ability, dc)
    })
}

pub(super) fn conditions_given(
    args: &mut Args<Dnd5e>,
    key: &'static str,
) -> Result<Vec<Give>, Refusal> {
    let typed = args.value(key).unwrap_or_default();
    let rider = |name: &str| {
        condition(
            args.context,
            &Token {
                text: name.into(),
                ..Token::default()
            },
        )
        .map(|found| Give::new(found.id))
    };
    items(&typed).map(rider).collect()
}

pub(super) fn save(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow {
        by: args.creature_of("by")?,
        tie: args.creature_of("conc")?.map(Tie::to),
        ..blow(args)
    };
    let ability = Ability::read(&args.need("the ability")?.text)?;
    one(model::Action::Game(Action::Steps {
        targets,
        steps: vec![Step::Save(saving_throw(args, ability)?)],
        blow: Box::new(blow),
    }))
}

/// The acting creature's first.
pub(super) fn feature_names(context: Context<Dnd5e>) -> Vec<String> {
    let users = context
        .campaign
        .acting()
        .into_iter()
        .chain(context.campaign.roster.iter());
    let mut names = offers::names(context);
    for user in users {
        let in_effect = in_effect(context, user);
        let usable = in_effect.features().filter(is_usable);
        names.extend(usable.map(|feature| Slug::new(&feature.name).to_string()));
    }
    names
}

pub(super) fn attack_completions(context: Context<Dnd5e>) -> Vec<String> {
    let with = feature_names(context)
        .into_iter()
        .map(|name| format!("with={name}"))
        .collect();
    let facts = context
        .campaign
        .roster
        .iter()
        .flat_map(|each| in_effect(context, each).facts());
    [
        with,
        strings(facts),
        strings(["by=", "adv", "dis", "plain", "far", "near", "knockout"]),
        Weaponry::words(),
    ]
    .concat()
}

pub(super) fn save_completions(context: Context<Dnd5e>) -> Vec<String> {
    let failing = Dnd5e::conditions(context)
        .into_iter()
        .map(|id| format!("fail={id}"));
    [
        Ability::words(),
        DamageType::words(),
        strings(["none", "magical", "by=", "conc=", "rounds=", "repeats"]),
        failing.collect(),
    ]
    .concat()
}
