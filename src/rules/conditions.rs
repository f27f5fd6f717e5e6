//! Putting conditions on and taking them off, in either game.

use super::{Cx, Flow, Rules, timer_words};
use crate::limits;
use crate::model::{Condition, CreatureId, Duration, Timer};
use crate::words::{Refusal, Slug, listed, refuse};

/// Adds a condition with its timer, and logs it. The same one from the same source is not added
/// twice.
pub(super) fn gain<G: Rules>(
    cx: &mut Cx<G>,
    who: CreatureId,
    condition: &Condition<G>,
    lasts: Option<Duration>,
) -> Flow {
    let timer = attach(cx, who, condition, lasts)?;
    if !cx.keeps_log {
        return Ok(());
    }
    let lasting = timer
        .map(|timer| format!(" ({})", timer_words(&cx.campaign, timer)))
        .unwrap_or_default();
    // One that a creature's feature gives has a source, and is no slip of the GM's.
    let is_bare = condition.source.is_none()
        && condition.effects == Default::default()
        && G::condition_name(cx.content, &condition.id).is_none();
    let remark = match &G::brought_by(condition)[..] {
        _ if is_bare => ", a condition of your own".into(),
        [] => String::new(),
        brought => format!(": {}", listed(brought, "and")),
    };
    let name = G::name_of(cx.content, condition);
    cx.say(format_args!(
        "{} gains {name}{lasting}{remark}",
        cx.name(who)
    ));
    match is_bare {
        true => cx.in_brief(who, format_args!("gains {name}")),
        false => cx.in_brief(who, format_args!("gains {name}{remark}")),
    }
    Ok(())
}

/// Like [`gain`], for a rule that has its own words for it.
pub(super) fn attach<G: Rules>(
    cx: &mut Cx<G>,
    who: CreatureId,
    condition: &Condition<G>,
    lasts: Option<Duration>,
) -> Flow<Option<Timer>> {
    let acting = cx.campaign.fight.turn;
    let timer = lasts.map(|lasts| match lasts {
        Duration::Rounds(turns) => {
            acting.map_or(Timer::Rounds(turns), |of| Timer::TurnStart { of, turns })
        }
        Duration::UntilStart(of) => Timer::TurnStart { of, turns: 1 },
        Duration::UntilEnd(of) => Timer::TurnEnd { of, begun: false },
    });
    // A creature that has left has no turn to wait for.
    let timer = timer.map(|timer| match timer.anchor() {
        Some(anchor) if cx.get(anchor).is_err() => Timer::Rounds(timer.rounds()),
        _ => timer,
    });
    let condition = Condition {
        timer,
        ..condition.clone()
    };
    let bearer = cx.edit(who)?;
    if !bearer
        .conditions
        .iter()
        .any(|held| held.repeats(&condition))
    {
        if bearer.conditions.len() >= limits::PER_CREATURE {
            refuse!(
                "{} can hold at most {} conditions",
                bearer.name,
                limits::PER_CREATURE
            );
        }
        bearer.conditions.push(condition);
    }
    Ok(timer)
}

/// Ends the conditions that `ends` picks, and logs that. Returns how many ended.
pub(super) fn end_where<G: Rules>(
    cx: &mut Cx<G>,
    who: CreatureId,
    ends: impl Fn(&Condition<G>) -> bool,
) -> Flow<usize> {
    if !cx.peek(who)?.conditions.iter().any(&ends) {
        return Ok(0);
    }
    let conditions = &mut cx.edit(who)?.conditions;
    let ended: Vec<_> = conditions
        .to_mut()
        .extract_if(.., |held| ends(held))
        .collect();
    if cx.keeps_log {
        tell_of_ending(cx, who, &ended)?;
    }
    G::conditions_ended(cx, who, &ended)?;
    Ok(ended.len())
}

fn tell_of_ending<G: Rules>(cx: &mut Cx<G>, who: CreatureId, ended: &[Condition<G>]) -> Flow {
    let bearer = cx.get(who)?;
    let is_kept_up = |condition: &Condition<G>| bearer.holds(&condition.id);
    let gone = ended.iter().filter(|each| !is_kept_up(each));
    let mut names: Vec<String> = gone
        .map(|condition| G::name_of(cx.content, condition))
        .collect();
    names.dedup();
    if !names.is_empty() {
        let verb = if names.len() == 1 { "ends" } else { "end" };
        let names = listed(names, "and");
        cx.say(format_args!("{}: {names} {verb}", bearer.name));
        cx.in_brief(who, format_args!("{names} {verb}"));
    }
    for condition in ended.iter().filter(|each| is_kept_up(each)) {
        let from = match condition.source.and_then(|source| cx.get(source).ok()) {
            Some(source) => format!(" from {}", source.name),
            None => String::new(),
        };
        cx.say(format_args!(
            "{}: {}{from} ends, but another of its kind stays",
            bearer.name,
            G::name_of(cx.content, condition)
        ));
    }
    Ok(())
}

pub(super) fn clear_from<G: Rules>(
    cx: &mut Cx<G>,
    who: CreatureId,
    id: &Slug,
    source: CreatureId,
) -> Flow {
    if end_where(cx, who, |held| {
        held.id == *id && held.source == Some(source)
    })? == 0
    {
        refuse!(
            "{} has no {} from {}",
            cx.name(who),
            id.title(),
            cx.name(source)
        );
    }
    Ok(())
}

/// After a change of house rules, ends the conditions that have lost their rule, and so could never
/// end by it.
pub(super) fn end_unknown<G: Rules>(cx: &mut Cx<G>) -> Flow {
    let before = cx.content;
    let now = G::content(&cx.campaign).map_err(Refusal::from)?;
    let is_lost = |held: &Condition<G>| {
        G::condition_name(before, &held.id).is_some() && G::condition_name(&now, &held.id).is_none()
    };
    cx.campaign
        .roster
        .ids(|_| true)
        .into_iter()
        .try_for_each(|who| end_where(cx, who, is_lost).map(drop))
}
