//! Writing actions on a sheet, by the `action` command or field.

use super::blows::{self, find_feature, is_bonus};
use super::conditions::ability_and_dc;
use super::fields::block;
use crate::command::amend::amend;
use crate::command::args::{figure, is_dice};
use crate::command::fields::{is_nothing, items};
use crate::command::{Args, Context, Part, Reading, strings};
use crate::limits;
use crate::model::dnd5e::{
    Ability, Attack, Creature, Damage, DamageType, Dnd5e, Does, Feature, Limit, Rider, Save, Slot,
};
use crate::words::{Refusal, Slug, Text, Word, capitalised, fold, refuse};

pub(super) const USAGE: &str = "WHO NAME [+BONUS DAMAGE [range=N] [hit=CONDITION] [save=con:13] | ABILITY DC [DAMAGE] [none] \
    | makes=A,B] [fail=CONDITION] [recharge=N] [uses=N] [kind=legendary] [cost=N]";

pub(super) fn completions(context: Context<Dnd5e>) -> Vec<String> {
    let keys = strings([
        "range=",
        "hit=",
        "save=",
        "fail=",
        "makes=",
        "recharge=",
        "uses=",
        "cost=",
    ]);
    let kinds = Slot::words()
        .into_iter()
        .map(|slot| format!("kind={slot}"))
        .collect();
    [
        blows::feature_names(context),
        keys,
        kinds,
        DamageType::words(),
    ]
    .concat()
}

pub(super) fn command(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let (who, context) = (args.who()?, args.context);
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
        for feature in features {
            if let Some(Does::Routine(steps)) = &mut feature.does {
                steps.retain(|(step, _)| *step != gone);
            }
            feature
                .does
                .take_if(|does| *does == Does::Routine(Vec::new()));
        }
        return Ok(());
    }
    let mut feature = place.map_or(
        Feature {
            name,
            ..Feature::default()
        },
        |place| features[place].clone(),
    );
    feature.slot = args
        .value("kind")
        .map_or(Ok(feature.slot), |kind| Slot::parse(&kind))?;
    feature.cost = args.figure_of("cost", 1..=9)?.or(feature.cost);
    let limit = args
        .figure_of("recharge", 0..=6)?
        .map(Limit::Recharge)
        .or(args.figure_of("uses", 0..=99)?.map(Limit::PerDay));
    feature.limit = limit
        .or(feature.limit)
        .filter(|limit| !matches!(limit, Limit::Recharge(0) | Limit::PerDay(0)));
    feature.does = match (ability, args.value("makes"), feature.does) {
        (Some(ability), _, had) => Some(Does::Save(save(args, ability, had)?)),
        (_, Some(steps), _) => Some(Does::Routine(routine(features, &steps)?)),
        (_, _, Some(Does::Attack(had))) => Some(Does::Attack(attack(args, had)?)),
        _ if args.has_dice() => Some(Does::Attack(attack(args, Attack::default())?)),
        (_, _, had) => had,
    };
    args.finish()?;
    let is_legendary = feature.slot == Slot::Legendary;
    match place {
        Some(place) => features[place] = feature,
        None => features.push(feature),
    }
    if is_legendary && creature.sheet.block.legendary_actions == 0 {
        block(creature).legendary_actions = 3;
    }
    Ok(())
}

/// With none given they stay. One that is only named keeps the terms that it had, such as its duration.
fn revised(had: Vec<Rider>, given: Vec<Rider>) -> Vec<Rider> {
    let with_terms = |rider: Rider| {
        had.iter()
            .find(|old| Rider::new(&old.condition) == rider)
            .cloned()
            .unwrap_or(rider)
    };
    if given.is_empty() {
        had.clone()
    } else {
        given.into_iter().map(with_terms).collect()
    }
}

fn attack(args: &mut Args<Dnd5e>, mut attack: Attack) -> Result<Attack, Refusal> {
    attack.magical |= args.flag("magical");
    if let Some(bonus) = args.take_if(is_bonus) {
        attack.bonus = bonus.text.parse()?;
        attack.damage = if args.peek().is_some() {
            blows::parts(args)?
        } else {
            Vec::new()
        };
    }
    if let Some(typed) = args.value("range") {
        let (normal, long) = typed.split_once('/').unwrap_or((&typed, &typed));
        attack.range = Some((
            figure("range", normal, 1..=9999)?,
            figure("range", long, 1..=9999)?,
        ));
    }
    attack.riders = revised(attack.riders, blows::riders(args, "hit")?);
    if let Some((ability, dc)) = args
        .value("save")
        .map(|typed| ability_and_dc(&typed))
        .transpose()?
    {
        let had = attack.save.take().unwrap_or(Save::new(ability, dc));
        attack.save = Some(Save {
            ability,
            dc,
            on_fail: revised(had.on_fail.clone(), blows::riders(args, "fail")?),
            ..had
        });
    }
    Ok(attack)
}

fn save(args: &mut Args<Dnd5e>, ability: Ability, had: Option<Does>) -> Result<Save, Refusal> {
    let save = blows::saving_throw(args, ability)?;
    Ok(match had {
        Some(Does::Save(had)) => Save {
            area: had.area,
            on_fail: revised(had.on_fail, save.on_fail),
            ..save
        },
        _ => save,
    })
}

fn routine(features: &[Feature], typed: &str) -> Result<Vec<(Text, u8)>, Refusal> {
    let mut steps: Vec<(Text, u8)> = Vec::new();
    for item in items(typed) {
        let found = find_feature(features, item)?
            .filter(|feature| matches!(feature.does, Some(Does::Attack(_) | Does::Save(_))));
        let Some(Feature { name, .. }) = found else {
            refuse!("the sheet has no attack or save \"{item}\"; add that first")
        };
        match steps.last_mut().filter(|(last, _)| last == name) {
            Some((_, times)) => *times = times.saturating_add(1),
            None => steps.push((name.clone(), 1)),
        }
    }
    Ok(steps)
}

/// Each action's main figures, as [`set`] reads them.
pub(super) fn parts(creature: &Creature) -> Vec<Part> {
    let damage = |parts: &[Damage]| strings(parts).join(" + ");
    let part = |feature: &Feature| {
        let value = match feature.does.as_ref()? {
            Does::Attack(attack) => format!("{} {}", attack.bonus.signed(), damage(&attack.damage)),
            Does::Save(save) => format!(
                "{} {} {}{}",
                save.ability.word(),
                save.dc,
                damage(&save.damage),
                if save.half { "" } else { " none" }
            ),
            Does::Routine(steps) => {
                let names = steps.iter().flat_map(|(name, times)| {
                    std::iter::repeat_n(Slug::new(name), (*times).into())
                });
                format!("makes={}", strings(names).join(","))
            }
        };
        Some(Part {
            name: feature.name.to_string(),
            value: value.trim().into(),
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
