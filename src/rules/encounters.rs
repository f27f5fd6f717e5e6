//! Preparing encounters, and starting them.

use std::sync::Arc;

use super::{Cx, Flow, Rules, roster};
use crate::limits;
use crate::model::{Arrival, Campaign, Encounter};
use crate::words::{Refusal, Text, counted, fold, refuse};

fn place<G: Rules>(cx: &Cx<G>, name: &str) -> Result<usize, Refusal> {
    let place = cx
        .campaign
        .encounters
        .iter()
        .position(|encounter| fold(&encounter.name) == fold(name));
    place.ok_or_else(|| Refusal::new(format!("no encounter \"{name}\"")))
}

/// Adds to an encounter, which is made if it is new.
pub(super) fn prepare<G: Rules>(cx: &mut Cx<G>, name: &Text, arrival: Option<&Arrival<G>>) -> Flow {
    if fold(name).is_empty() || name.chars().count() > limits::NAME {
        refuse!("an encounter's name has 1 to {} characters", limits::NAME);
    }
    let place = place(cx, name).unwrap_or(cx.campaign.encounters.len());
    let encounters = Arc::make_mut(&mut cx.campaign.encounters);
    match encounters.get(place) {
        None => encounters.push(Encounter {
            name: name.clone(),
            groups: Vec::new(),
        }),
        Some(held) if arrival.is_none() => refuse!("there is already an encounter {}", held.name),
        Some(_) => {}
    }
    if let Some(arrival) = arrival {
        super::check_name::<G>(&Campaign::default(), &arrival.creature.name, None)?;
        let groups = &mut encounters[place].groups;
        match groups
            .iter_mut()
            .find(|group| group.creature == arrival.creature)
        {
            Some(group) => group.count = group.count.saturating_add(arrival.count),
            None => groups.push(arrival.clone()),
        }
    }
    report(cx, place)
}

pub(super) fn recount<G: Rules>(cx: &mut Cx<G>, name: &str, group: usize, count: u16) -> Flow {
    let place = place(cx, name)?;
    let groups = &mut Arc::make_mut(&mut cx.campaign.encounters)[place].groups;
    match groups.get_mut(group) {
        None => refuse!("{name} has only {}", counted(groups.len(), "group")),
        Some(_) if count == 0 => drop(groups.remove(group)),
        Some(group) => group.count = count,
    }
    report(cx, place)
}

fn report<G: Rules>(cx: &mut Cx<G>, place: usize) -> Flow {
    cx.campaign.check()?;
    let encounter = &cx.campaign.encounters[place];
    cx.say(format!(
        "Encounter {}: {}",
        encounter.name,
        summary(&cx.campaign, cx.content, encounter)
    ));
    Ok(())
}

/// `3 creatures, 550 XP: moderate for this party`.
pub fn summary<G: Rules>(
    campaign: &Campaign<G>,
    content: &G::Content,
    encounter: &Encounter<G>,
) -> String {
    let weight = G::weigh(campaign, content, encounter).map(|weight| format!(", {weight}"));
    counted(encounter.headcount(), "creature") + &weight.unwrap_or_default()
}

pub(super) fn discard<G: Rules>(cx: &mut Cx<G>, name: &str) -> Flow {
    let place = place(cx, name)?;
    let dropped = Arc::make_mut(&mut cx.campaign.encounters).remove(place);
    cx.say(format_args!("Encounter {} is dropped", dropped.name));
    Ok(())
}

/// Copies it into the roster, so it can be used again.
pub(super) fn start<G: Rules>(cx: &mut Cx<G>, name: &str) -> Flow {
    let place = place(cx, name)?;
    let encounters = cx.campaign.encounters.clone();
    let Encounter { name, groups } = &encounters[place];
    if groups.is_empty() {
        refuse!("{name} is empty: `add NAME into=\"{name}\"` fills it");
    }
    cx.say(format_args!("Encounter {name} starts"));
    if cx.campaign.fight.title.is_empty() {
        cx.campaign.fight.title = name.clone();
    }
    groups.iter().try_for_each(|group| roster::join(cx, group))
}
