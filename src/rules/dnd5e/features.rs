//! Using a stat block's actions, and getting them back.

use super::{Cx, attack};
use crate::model::dnd5e::{
    Action, Blow, Call, Does, Feature, Kind, Limit, Question, Shape, Sheet, Slot,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::words::{Refusal, counted, refuse};

fn find<'a>(sheet: &'a Sheet, name: &str) -> Result<&'a Feature, Refusal> {
    let feature = sheet
        .block
        .features
        .iter()
        .find(|feature| feature.name == *name);
    feature.ok_or_else(|| Refusal::new(format!("the sheet no longer has {name}")))
}

pub(super) fn use_feature(
    cx: &mut Cx,
    by: CreatureId,
    name: &str,
    targets: &[CreatureId],
    call: &Call,
) -> Flow {
    let user = cx.get(by)?;
    let feature = find(&user.sheet, name)?;
    // A trait is no action: a mephit bursts when it is dead.
    if feature.slot != Slot::Trait {
        attack::must_be_able(&cx.in_effect(&*cx.living(by)?))?;
    }
    let targets = match feature.does {
        Some(_) => cx.those_living(targets)?.1,
        None => targets.to_vec(),
    };
    if feature.does.is_some() {
        attack::must_not_spare(cx, &cx.in_effect(&user), &targets)?;
    }
    if matches!(&feature.does, Some(save @ Does::Save(_)) if save.has_one_target())
        && targets.len() > 1
    {
        refuse!("{name} has one target; `save` with its figures overrules that");
    }
    let cost = spend(cx, by, feature)?;
    if !matches!(feature.does, Some(Does::Attack(_))) || !cost.is_empty() {
        cx.say(format!("{} uses {name}{cost}", user.name));
    }
    let mut call = call.clone();
    call.blow.left = feature.manual.clone();
    match &feature.does {
        Some(Does::Routine(steps)) => {
            let mut aims = targets.chunks(1).cycle();
            for step in steps
                .iter()
                .flat_map(|(name, times)| std::iter::repeat_n(name, (*times).into()))
            {
                let step = find(&user.sheet, step)?;
                let targets = match step.does {
                    Some(Does::Routine(_)) => continue,
                    Some(ref does) if does.has_one_target() => {
                        aims.next().unwrap_or_default().to_vec()
                    }
                    _ => targets.clone(),
                };
                let while_up = targets
                    .iter()
                    .all(|&target| cx.get(target).is_ok_and(|target| target.sheet.hp > 0));
                cx.then(Action::Use {
                    by,
                    feature: step.name.clone(),
                    targets,
                    call: Call {
                        while_up,
                        ..call.clone()
                    },
                });
            }
        }
        Some(Does::Attack(attack)) => {
            for target in targets {
                cx.then(Action::Attack {
                    by,
                    target,
                    name: feature.name.clone(),
                    attack: Box::new(attack.clone()),
                    call: call.clone(),
                });
            }
        }
        Some(Does::Save(save)) => cx.then(Action::Effect {
            targets,
            save: save.clone(),
            blow: Blow {
                by: Some(by),
                ..call.blow.clone()
            },
        }),
        None => cx.say(format!(
            "{name} is yours to run{}",
            user.sheet
                .block
                .page
                .map(|page| format!(" (SRD page {page})"))
                .unwrap_or_default()
        )),
    }
    // An attack says so only if it hits.
    if !feature.manual.is_empty() && !matches!(feature.does, Some(Does::Attack(_))) {
        cx.say(format!("{name} leaves to you: {}", feature.manual));
    }
    Ok(())
}

/// Takes a use of a limited feature, and its legendary cost. Returns what is left, in words.
fn spend(cx: &mut Cx, by: CreatureId, feature: &Feature) -> Flow<String> {
    let user = cx.get(by)?;
    let (sheet, mut left) = (&user.sheet, Vec::new());
    match sheet.uses_left(feature) {
        Some(0) => {
            refuse!(
                "{}'s {} is spent; `set {} spent=none` or `undo` overrules that",
                user.name,
                feature.name,
                user.tag
            )
        }
        Some(uses) => {
            cx.sheet(by)?
                .spent
                .features
                .push(sheet.block.pool_of(feature).clone());
            left.push(if uses > 1 {
                format!("{} left", counted(uses - 1, "use"))
            } else {
                "now spent".into()
            });
        }
        None => {}
    }
    if feature.slot == Slot::Legendary {
        let (cost, held) = (feature.cost.unwrap_or(1), sheet.legendary_actions_left());
        let Some(rest) = held.checked_sub(cost) else {
            refuse!(
                "{} costs {}, and {} has {held}; `set {} legendary-actions={cost}` overrules that",
                feature.name,
                counted(cost, "legendary action"),
                user.name,
                user.tag
            );
        };
        cx.sheet(by)?.spent.legendary_actions += cost;
        left.push(format!("{} left", counted(rest, "legendary action")));
        left.extend(
            (cx.campaign.fight.turn == Some(by))
                .then(|| "though these come after others' turns".into()),
        );
    }
    Ok(if left.is_empty() {
        String::new()
    } else {
        format!(" ({})", left.join(", "))
    })
}

/// Gives back every use of the features whose limit is picked.
pub(super) fn restore(sheet: &mut Sheet, restored: impl Fn(Limit) -> bool) {
    let features = &sheet.block.features;
    sheet.spent.features.retain(|name| {
        features
            .iter()
            .any(|feature| feature.name == *name && !feature.limit.is_none_or(&restored))
    });
}

/// As its turn starts.
pub(super) fn refresh(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if creature.sheet.spent == Default::default() {
        return Ok(());
    }
    let sheet = cx.sheet(who)?;
    sheet.spent.legendary_actions = 0;
    restore(sheet, |limit| limit == Limit::PerRound);
    for feature in &creature.sheet.spent.features {
        cx.then(Action::Recharge {
            who,
            feature: feature.clone(),
        });
    }
    Ok(())
}

pub(super) fn recharge(cx: &mut Cx, who: CreatureId, name: &str) -> Flow {
    let creature = cx.get(who)?;
    let spent = find(&creature.sheet, name)
        .ok()
        .filter(|feature| creature.sheet.uses_left(feature) == Some(0));
    let (Some(Limit::Recharge(least)), false) = (
        spent.and_then(|feature| feature.limit),
        creature.sheet.is_dead(),
    ) else {
        return Ok(());
    };
    let title = format!("{}: {name}, {}", creature.name, Limit::Recharge(least));
    let (face, mark) = cx.face(&Question::new(
        Kind::Recharge,
        who,
        title.clone(),
        Shape::Die { sides: 6 },
    ))?;
    if face < least.into() {
        cx.say(format!("{title}: d6 [{face}]{mark}, not yet"));
    } else {
        cx.sheet(who)?
            .spent
            .features
            .retain(|spent| *spent != *name);
        cx.tell(Tone::Good, format!("{title}: d6 [{face}]{mark}, ready"));
    }
    Ok(())
}
