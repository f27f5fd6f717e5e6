//! The conditions that come with a hit or a failed save.

use super::Cx;
use crate::model::dnd5e::{Action, Blow, Condition, Effect, Rider, Save};
use crate::model::{self, CreatureId};
use crate::rules::Flow;
use crate::words::{Word, capitalised};

/// What a hit brings after its damage, unless that was the end of the target.
pub(super) fn afflict(
    cx: &mut Cx,
    who: CreatureId,
    riders: &[Rider],
    save: Option<&Save>,
    blow: &Blow,
) -> Flow {
    if cx.living(who).is_err() {
        return Ok(());
    }
    riders
        .iter()
        .try_for_each(|rider| attach(cx, who, rider, save, blow))?;
    if let Some(save) = save.filter(|_| !blow.saved) {
        cx.then(Action::Effect {
            targets: vec![who],
            save: save.clone(),
            blow: blow.clone(),
        });
    }
    Ok(())
}

fn attach(cx: &mut Cx, who: CreatureId, rider: &Rider, save: Option<&Save>, blow: &Blow) -> Flow {
    let target = cx.get(who)?;
    if rider
        .up_to
        .is_some_and(|largest| target.sheet.size > largest)
    {
        cx.say(format!(
            "{} is {}: too big to be {}",
            target.name,
            capitalised(target.sheet.size.word()),
            rider.condition.title()
        ));
        return Ok(());
    }
    let repeated = save
        .filter(|_| rider.repeats)
        .map(|save| Effect::EndsOnSave(save.ability, save.dc));
    let magical = (blow.magical && repeated.is_some()).then_some(Effect::Magical);
    let ties = [
        repeated,
        magical,
        rider.escape.map(Effect::Escape),
        blow.by.map(Effect::From),
        blow.tied_to.map(Effect::TiedTo),
    ];
    let effects = rider
        .brings
        .iter()
        .cloned()
        .map(Effect::Brings)
        .chain(ties.into_iter().flatten())
        .collect();
    let lasts = rider
        .lasts
        .map(|lasts| lasts.between(who, blow.by.unwrap_or(who)));
    cx.queue(model::Action::Impose {
        who,
        condition: Condition {
            effects,
            ..Condition::new(&rider.condition)
        },
        lasts,
    });
    Ok(())
}
