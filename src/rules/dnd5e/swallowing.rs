//! Being inside a creature, and being thrown up when that has been hurt enough from there.

use super::Cx;
use super::save::{self, Demand};
use super::table::Table;
use crate::model::dnd5e::{
    Ability, Action, Blow, Condition, Creature, Dnd5e, Ending, Kind, Modifier,
};
use crate::model::{CreatureId, Ids, Roster, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{listed, without_repeats};

/// The damage and the DC, if this condition keeps its bearer inside `swallower`.
fn terms(table: Table, held: &Condition, swallower: CreatureId) -> Option<(u16, u8)> {
    if held.source != Some(swallower) {
        return None;
    }
    let mut endings = table.effects_of(held).flat_map(|effects| &effects.endings);
    endings.find_map(|ending| match *ending {
        Ending::ThrownUp(damage, dc) => Some((damage, dc)),
        _ => None,
    })
}

/// Counts damage that `dealer` has done to `target`, if it is inside that.
pub(super) fn note_damage(cx: &mut Cx, dealer: &Creature, target: CreatureId, taken: u32) -> Flow {
    let table = cx.table();
    let is_inside = |held: &Condition| terms(table, held, target).is_some();
    if cx.campaign.fight.is_on() && dealer.conditions.iter().any(is_inside) {
        let mut conditions = cx.edit(dealer.id)?.conditions.iter_mut();
        if let Some(held) = conditions.find(|held| is_inside(held)) {
            let dealt = &mut held.effects.record.dealt_from_inside;
            *dealt = dealt.saturating_add(taken);
        }
    }
    Ok(())
}

/// Calls for the save of each creature that has been hurt enough, and begins the count anew.
pub(super) fn turn_ends(cx: &mut Cx) -> Flow {
    let has_dealt = |held: &Condition| held.effects.record.dealt_from_inside > 0;
    if !cx
        .campaign
        .roster
        .any(|it| it.conditions.iter().any(has_dealt))
    {
        return Ok(());
    }
    let mut counted = Vec::new();
    for who in cx
        .campaign
        .roster
        .ids(|it| it.conditions.iter().any(has_dealt))
    {
        for held in cx
            .edit(who)?
            .conditions
            .iter_mut()
            .filter(|held| has_dealt(held))
        {
            counted.push(held.clone());
            held.effects.record.dealt_from_inside = 0;
        }
    }
    for who in without_repeats(counted.iter().filter_map(|held| held.source).collect()) {
        let inside = || counted.iter().filter(|held| held.source == Some(who));
        let dealt = inside().map(|held| held.effects.record.dealt_from_inside);
        let taken = dealt.fold(0, u32::saturating_add);
        if let Some((least, dc)) = inside().find_map(|held| terms(cx.table(), held, who))
            && taken >= least.into()
            && cx.living(who).is_ok()
        {
            cx.say(format_args!(
                "{} has taken {taken} from inside in this turn, which is at least {least}",
                cx.name(who)
            ));
            cx.then(Action::KeepDown { who, dc });
        }
    }
    Ok(())
}

pub(super) fn keep_down(cx: &mut Cx, who: CreatureId, dc: u8) -> Flow {
    let table = cx.table();
    let is_inside = |held: &Condition| terms(table, held, who).is_some();
    let swallowed = cx
        .campaign
        .roster
        .ids(|it| it.conditions.iter().any(is_inside));
    if swallowed.is_empty() || cx.living(who).is_err() {
        return Ok(());
    }
    let names = listed(swallowed.iter().map(|&each| cx.name(each)), "and");
    let demand = Demand {
        stakes: format!("On a failure it throws up {names}."),
        ..Demand::new(
            Kind::Save,
            Ability::Con.capitals(),
            &[Ability::Con],
            dc.into(),
        )
    };
    if !save::make(cx, who, &demand)? {
        cx.say(format_args!("{} throws up {names}", cx.name(who)));
        for each in swallowed {
            end_where(cx, each, is_inside)?;
        }
    }
    Ok(())
}

/// The creature inside which this one has Total Cover.
fn swallower_of(table: Table, creature: &Creature) -> Option<CreatureId> {
    let is_inside = |held: &&Condition| {
        let mut effects = table.effects_of(held);
        effects.any(|effects| effects.modifiers.contains(&Modifier::InsideSource))
    };
    creature.conditions.iter().find(is_inside)?.source
}

/// Why one creature cannot reach another, if a body is between them.
pub(super) fn why_covered(
    roster: &Roster<Dnd5e>,
    table: Table,
    user: &Creature,
    target: CreatureId,
) -> Option<String> {
    let target = roster.get(target)?;
    if user.conditions.is_empty() && target.conditions.is_empty() {
        return None;
    }
    let around_user = swallower_of(table, user);
    let around_target = swallower_of(table, target);
    if around_user == around_target || around_user == Some(target.id) {
        return None;
    }
    Some(match around_target {
        Some(swallower) => has_total_cover(roster, target, swallower),
        None => format!(
            "{} cannot reach {} from inside {}",
            user.name,
            target.name,
            roster.name(around_user?)
        ),
    })
}

/// Those of `targets` that `user` can reach. The log names the rest.
pub(super) fn without_the_covered(cx: &mut Cx, user: &Creature, targets: Ids) -> Ids {
    let mut reached = Ids::new();
    for target in targets {
        match why_covered(&cx.campaign.roster, cx.table(), user, target) {
            Some(why) => cx.say(why),
            None => reached.push(target),
        }
    }
    reached
}

fn has_total_cover(roster: &Roster<Dnd5e>, creature: &Creature, swallower: CreatureId) -> String {
    let swallower = roster.name(swallower);
    format!("{} has Total Cover inside {swallower}", creature.name)
}

/// Damage that the GM types may come from anywhere, so it is only remarked on.
pub(super) fn remind_of_cover(cx: &mut Cx, target: &Creature, blow: &Blow) {
    let is_only_typed = blow.cause.is_none() && blow.attack.is_none() && blow.name.is_empty();
    if is_only_typed && let Some(swallower) = swallower_of(cx.table(), target) {
        let cover = has_total_cover(&cx.campaign.roster, target, swallower);
        cx.tell(
            Tone::Bad,
            format_args!("{cover}. Undo if this came from outside"),
        );
    }
}
