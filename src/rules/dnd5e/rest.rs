use super::{Cx, concentration, features, life, resolve};
use crate::model::dnd5e::{Effect, Life, Limit, Spent};
use crate::model::{CreatureId, Rest, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;

pub(super) fn rest(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
    let creature = cx.get(who)?;
    let name = &creature.name;
    if creature.sheet.hp == 0 && creature.sheet.life != Life::Stable {
        let state = if creature.sheet.is_falling() {
            "at 0 HP"
        } else {
            creature.sheet.life.word()
        };
        cx.say(format!("{name} is {state}, and gains nothing from a rest"));
        return Ok(());
    }
    end_where(cx, who, |held| held.effects.contains(&Effect::UntilHealed))?;
    let sheet = cx.sheet(who)?;
    features::restore(sheet, |limit| !matches!(limit, Limit::PerDay(_)));
    (sheet.spent.legendary_actions, sheet.spent.regeneration) = (0, false);
    if length == Rest::Short {
        cx.say(format!("{name} takes a Short Rest"));
        return Ok(());
    }

    resolve::end_results(cx, who)?;
    concentration::end(cx, who)?;
    end_where(cx, who, |held| held.timer.is_some())?;
    let sheet = cx.sheet(who)?;
    (sheet.temp_hp, sheet.last_stand_spent, sheet.spent) = (0, false, Spent::default());
    sheet.exhaustion = sheet.exhaustion.saturating_sub(1);
    let rested = cx.get(who)?;
    let max_hp = cx.in_effect(&rested).max_hp();
    let exhaustion = match creature.sheet.exhaustion {
        0 => String::new(),
        level => format!(", Exhaustion {level} → {}", level - 1),
    };
    cx.tell(
        Tone::Good,
        format!(
            "{name} finishes a Long Rest: {} → {max_hp}{exhaustion}",
            creature.sheet.hp
        ),
    );
    life::set_hp(cx, who, max_hp)
}
