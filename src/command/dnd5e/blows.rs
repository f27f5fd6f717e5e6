//! `damage`, `attack`, `use` and `save`.

use super::conditions::ability_and_dc;
use crate::command::args::{figure, is_dice, not_negative};
use crate::command::conditions::condition;
use crate::command::fields::items;
use crate::command::tokens::Token;
use crate::command::{Args, Commands, Context, Order, Reading, one, strings};
use crate::dice::Mode;
use crate::limits;
use crate::model::dnd5e::{
    Ability, Action, Attack, Blow, Call, Creature, Damage, DamageType, Dnd5e, Does, Feature,
};
use crate::model::dnd5e::{Lasts, Rider, Save, Slot, Weaponry};
use crate::model::{self, CreatureId};
use crate::words::{Refusal, Slug, Text, Word, fold, listed, refuse, search, unknown};

/// The most times that one command repeats an attack.
const MOST_ATTACKS: u16 = 100;

/// `2d6+3 slashing + 1d6 fire`. The flags must have been taken first.
pub(super) fn parts(args: &mut Args<Dnd5e>) -> Result<Vec<Damage>, Refusal> {
    let mut parts = Vec::new();
    loop {
        let dice = args.amount()?;
        let word = args
            .take_if(|word| !is_dice(word) && !word.is("+"))
            .map(|word| args.split_at_plus(word));
        let kind = word
            .map(|word| DamageType::parse(&word.text).map_err(|why| args.misplaced(&word, why)));
        parts.push(Damage(not_negative(dice)?, kind.transpose()?));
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
    one(model::Action::Game(Action::Damage {
        targets,
        damage: parts(args)?,
        blow,
    }))
}

fn mode(args: &mut Args<Dnd5e>) -> Option<Mode> {
    let advantage = args.flag("adv") | args.flag("advantage");
    let disadvantage = args.flag("dis") | args.flag("disadvantage");
    (args.flag("plain").then_some(Mode::Plain))
        .or((advantage || disadvantage).then(|| Mode::of(advantage, disadvantage)))
}

fn call(args: &mut Args<Dnd5e>) -> Call {
    let far = args
        .flag("far")
        .then_some(true)
        .or(args.flag("near").then_some(false));
    Call {
        mode: mode(args),
        far,
        while_up: false,
        blow: blow(args),
    }
}

pub(super) fn is_bonus(word: &Token) -> bool {
    is_dice(word) && word.text.starts_with(['+', '-', '−'])
}

/// By its name, its start, or the start of a later word of it: `breath`.
pub(super) fn find_feature<'a>(
    features: &'a [Feature],
    typed: &str,
) -> Result<Option<&'a Feature>, Refusal> {
    let has_word = |feature: &&Feature| {
        typed.len() > 2
            && feature
                .name
                .split(' ')
                .any(|word| fold(word).starts_with(&fold(typed)))
    };
    match (
        search(typed, features.iter().map(|each| (&each.name, each)))?,
        &features.iter().filter(has_word).collect::<Vec<_>>()[..],
    ) {
        (Some(feature), _) | (None, &[feature]) => Ok(Some(feature)),
        (None, []) => Ok(None),
        (None, several) => {
            refuse!(
                "\"{typed}\" could be {}",
                listed(several.iter().map(|feature| &feature.name), "or")
            )
        }
    }
}

fn feature<'a>(user: &'a Creature, typed: &str) -> Result<&'a Feature, Refusal> {
    let features = &user.sheet.block.features;
    let usable = features
        .iter()
        .filter(|feature| feature.slot != Slot::Trait || feature.does.is_some());
    let names: Vec<_> = usable.map(|feature| &feature.name).collect();
    find_feature(features, typed)?
        .ok_or_else(|| unknown(&format!("action of {}'s called", user.name), typed, &names))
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
    let (call, times) = (call(args), times(args, &targets)?);
    let action = |call| Action::Use {
        by,
        feature: feature.name.clone(),
        targets: targets.clone(),
        call,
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
    let (context, targets, attacker) = (args.context, args.who()?, args.actor()?);
    let by = attacker.id;
    args.refuse_own_target(attacker, &targets)?;
    if let Some(bonus) = args.take_any(is_bonus) {
        let (call, times) = (call(args), times(args, &targets)?);
        let attack = Box::new(Attack {
            bonus: bonus.text.parse()?,
            damage: parts(args)?,
            ..Attack::default()
        });
        let on = |target| {
            let action = |call| Action::Attack {
                by,
                target,
                name: Text::default(),
                attack: attack.clone(),
                call,
            };
            repeated(context, &[target], times, &call, action)
        };
        return Ok(Order::Act(targets.into_iter().flat_map(on).collect()));
    }
    let attacks = attacker
        .sheet
        .block
        .features
        .iter()
        .filter(|feature| matches!(feature.does, Some(Does::Attack(_))));
    let feature = match (
        args.value("with"),
        attacks.min_by_key(|feature| feature.slot != Slot::Action),
    ) {
        (Some(typed), _) => feature(attacker, &typed)?,
        (None, Some(first)) => first,
        (None, None) => refuse!(
            "{} has no attack on its sheet: type one, as +5 1d8+3 slashing, or save one with `action {} Sword +5 1d8+3`",
            attacker.name,
            attacker.tag
        ),
    };
    using(args, by, feature, targets)
}

pub(super) fn use_feature(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let (campaign, typed) = (args.context.campaign, args.need("the action's name")?.text);
    // Legendary actions, lair actions and reactions come in someone else's turn.
    let out_of_turn = |user: &&Creature| {
        let is_named = |feature: &&Feature| {
            find_feature(std::slice::from_ref(feature), &typed).is_ok_and(|found| found.is_some())
        };
        !user.sheet.is_dead()
            && user
                .sheet
                .block
                .features
                .iter()
                .filter(is_named)
                .any(|feature| {
                    matches!(feature.slot, Slot::Legendary | Slot::Lair | Slot::Reaction)
                })
    };
    let acting_has_it = campaign
        .acting()
        .is_some_and(|acting| feature(acting, &typed).is_ok());
    let user = match campaign
        .roster
        .iter()
        .filter(out_of_turn)
        .collect::<Vec<_>>()[..]
    {
        [only] if !acting_has_it => args
            .creature_of("by")?
            .and_then(|by| campaign.roster.get(by))
            .map_or(only, AsRef::as_ref),
        _ => args.actor()?,
    };
    let feature = feature(user, &typed)?;
    // Out of its turn, Tail means the legendary Tail Attack.
    let is_twin =
        |twin: &&Feature| twin.slot == Slot::Legendary && twin.name.starts_with(&*feature.name);
    let is_out_of_turn =
        campaign.fight.turn.is_some_and(|turn| turn != user.id) && feature.slot == Slot::Action;
    let feature = user
        .sheet
        .block
        .features
        .iter()
        .filter(|_| is_out_of_turn)
        .find(is_twin)
        .unwrap_or(feature);
    let targets = if feature.does.is_some() {
        args.who()?
    } else {
        args.who_if_named()?.unwrap_or_default()
    };
    if feature.does.is_some() {
        args.refuse_own_target(user, &targets)?;
    }
    using(args, user.id, feature, targets)
}

/// `ABILITY DC [DAMAGE [TYPE]] [none] [fail=CONDITION] [rounds=N] [repeats]`, with the ability already read.
pub(super) fn saving_throw(args: &mut Args<Dnd5e>, ability: Ability) -> Result<Save, Refusal> {
    let (half, repeats, rounds) = (
        !args.flag("none"),
        args.flag("repeats"),
        args.figure_of("rounds", 1..=u16::MAX)?,
    );
    args.flag("half");
    let (dc, on_fail) = (dc(args)?, riders(args, "fail")?);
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
    let damage = if args.peek().is_some() {
        parts(args)?
    } else {
        Vec::new()
    };
    let on_fail = on_fail
        .into_iter()
        .map(|rider| Rider {
            repeats,
            lasts: rounds.map(Lasts::Rounds),
            ..rider
        })
        .collect();
    Ok(Save {
        half,
        damage,
        on_fail,
        ..Save::new(ability, dc)
    })
}

pub(super) fn riders(args: &mut Args<Dnd5e>, key: &'static str) -> Result<Vec<Rider>, Refusal> {
    let typed = args.value(key).unwrap_or_default();
    let rider = |name: &str| {
        condition(
            args.context,
            &Token {
                text: name.into(),
                ..Token::default()
            },
        )
        .map(|found| Rider::new(found.id))
    };
    items(&typed).map(rider).collect()
}

pub(super) fn save(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow {
        by: args.creature_of("by")?,
        tied_to: args.creature_of("conc")?,
        ..blow(args)
    };
    let ability = Ability::read(&args.need("the ability")?.text)?;
    one(model::Action::Game(Action::Effect {
        targets,
        save: saving_throw(args, ability)?,
        blow,
    }))
}

/// The acting creature's first.
pub(super) fn feature_names(context: Context<Dnd5e>) -> Vec<String> {
    let users = context
        .campaign
        .acting()
        .into_iter()
        .chain(context.campaign.roster.iter());
    let features = users.flat_map(|user| &user.sheet.block.features);
    strings(
        features
            .filter(|feature| feature.slot != Slot::Trait || feature.does.is_some())
            .map(|feature| Slug::new(&feature.name)),
    )
}

pub(super) fn attack_completions(context: Context<Dnd5e>) -> Vec<String> {
    let with = feature_names(context)
        .into_iter()
        .map(|name| format!("with={name}"))
        .collect();
    [
        with,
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
