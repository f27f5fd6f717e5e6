//! Creatures joining and leaving.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Cx, Flow, Rules, check_name, naming, order, secrets, timers};
use crate::limits;
use crate::model::{
    Action, Arrival, Campaign, Creature, CreatureId, Deed, Game, Identity, Vacancy,
};
use crate::words::{Text, listed, refuse};

pub(super) fn join<G: Rules>(cx: &mut Cx<G>, Arrival { creature, count }: &Arrival<G>) -> Flow {
    let count = usize::from(*count);
    if cx.campaign.roster.len() + count > limits::CREATURES {
        refuse!("the roster holds at most {} creatures", limits::CREATURES);
    }
    let newcomers = naming::identify(cx, creature, count)?;
    let initiative = match creature.summoner {
        Some(summoner) => cx.get(summoner)?.initiative,
        None => creature.initiative,
    };

    let has_own_number = naming::has_own_number(&cx.campaign, &creature.name, None);
    let public_name = disguise(&cx.campaign, creature)
        .unwrap_or(&creature.public_name)
        .clone();

    let mut ids = Vec::new();
    let mut shown = Vec::new();
    let mut first_place = None;
    for Identity { id, tag, name } in newcomers {
        ids.push(id);
        shown.push(format!("{name} ({tag})"));
        let squad = ids
            .first()
            .copied()
            .filter(|_| count > 1 && G::shares_initiative(creature));
        let copy = Creature {
            id,
            tag,
            has_own_number: has_own_number && name == creature.name,
            name,
            squad,
            initiative,
            public_name: public_name.clone(),
            ..creature.clone()
        };
        // Copies rank alike, so each goes right after the one before.
        let first_place =
            *first_place.get_or_insert_with(|| order::place_for(&cx.campaign.roster, &copy));
        cx.insert(first_place + ids.len() - 1, copy);
        cx.campaign.last_id = cx.campaign.last_id.max(id);
    }
    match shown.as_slice() {
        [one] => cx.say(format_args!("{one} joins")),
        [first, _, _, _, .., last] => cx.say(format_args!("{first} to {last} join")),
        _ => cx.say(format_args!("{} join", listed(shown, "and"))),
    }
    ids.iter().try_for_each(|&id| G::arrives(cx, id))?;
    order::admit(&mut cx.campaign, &ids);
    if cx.campaign.fight.is_on() && order::ask_initiative(cx, &ids) > 0 {
        Arc::make_mut(&mut cx.campaign.fight.latecomers).extend(ids);
    }
    Ok(())
}

/// The public name that all of a newcomer's like in sight go by. Arriving under its own would give
/// them away.
fn disguise<'a, G: Game>(campaign: &'a Campaign<G>, newcomer: &Creature<G>) -> Option<&'a Text> {
    let alike = campaign
        .roster
        .iter()
        .filter(|other| !other.hidden && other.stem() == newcomer.stem());
    let mut names = alike.map(|other| &other.public_name);
    names
        .next()
        .filter(|&first| newcomer.public_name.is_empty() && names.all(|other| other == first))
}

/// A creature as the GM has just corrected it. This is no [`Action`]: it is made at once, and never
/// waits in the queue, where it would go out of date.
#[derive(Debug, Clone, PartialEq)]
pub struct SheetEdit<G: Game> {
    pub creature: Creature<G>,
    /// What was changed, in words.
    pub change: Text,
}

pub(super) fn edit_sheet<G: Rules>(
    cx: &mut Cx<G>,
    SheetEdit { creature, change }: &SheetEdit<G>,
) -> Flow {
    let before = cx.get(creature.id)?;
    let mut after = creature.clone();
    if before.name != after.name {
        check_name(&cx.campaign, &after.name, Some(after.id))?;
        after.has_own_number = naming::has_own_number(&cx.campaign, &after.name, Some(after.id));
    }
    secrets::keep_numbers(&mut cx.campaign, &before, &after);
    *cx.edit(creature.id)? = after;
    cx.say(format_args!("{}: {change}", before.name));
    Ok(())
}

pub(super) fn remove<G: Rules>(cx: &mut Cx<G>, who: &[CreatureId]) -> Flow {
    let counted_by_timers = timers::anchors(&cx.campaign);
    let mut gone = HashSet::new();
    for &id in who {
        let leaver = cx.get(id)?;
        gone.insert(id);
        cx.say(format_args!("{} leaves", leaver.name));
        cx.in_brief(id, "removed");
        cx.record(id, Deed::TookPart);
        let Campaign { roster, fight, .. } = &mut *cx.campaign;
        if fight.turn == Some(id) || (fight.is_on() && counted_by_timers.contains(&id)) {
            let later = roster.iter().skip_while(|other| other.id != id).skip(1);
            let tied = later.take_while(|other| other.initiative == leaver.initiative);
            let ahead_of = tied
                .map(|other| other.id)
                .filter(|other| !gone.contains(other))
                .collect();
            Arc::make_mut(&mut fight.vacancies).push(Vacancy {
                id,
                initiative: leaver.initiative,
                ahead_of,
            });
        }
        if let Some(known_as) = leaver.known_as().filter(|_| !leaver.is_pc()) {
            Arc::make_mut(&mut fight.departed).push((id, known_as.into()));
        }
        fight.earned = fight.earned.saturating_add(G::bounty(&leaver));
    }
    cx.campaign
        .roster
        .retain(|creature| !gone.contains(&creature.id));
    if cx
        .campaign
        .fight
        .turn
        .is_some_and(|turn| gone.contains(&turn))
    {
        cx.queue(Action::PassTurn);
    }
    // Whatever was tied to those who left goes with them.
    for id in cx.campaign.roster.ids(|_| true) {
        cx.recheck(id);
    }
    Ok(())
}
