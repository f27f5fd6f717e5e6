//! Resolve: what a creature becomes when it is pushed past its limit.

use super::life::{makes_death_saves, set_hp};
use super::save::{self, Demand};
use super::{Cx, InEffect, conditions};
use crate::model::dnd5e::{
    Ability, Action, Condition, Creature, Dnd5e, Effect, Group, Kind, Question, ResolveFor,
    ResolveRow, Shape,
};
use crate::model::{Campaign, Card, Choice, CreatureId, Outward, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::words::{Text, Word, capitalised, listed, refuse};

fn applies(campaign: &Campaign<Dnd5e>, creature: &Creature) -> bool {
    let by_option = match campaign.options.game.resolve {
        ResolveFor::All => true,
        ResolveFor::Pcs => creature.is_pc(),
        ResolveFor::Off => false,
    };
    by_option && !creature.sheet.exempt_from_resolve
}

/// The least damage that calls for a Resolve save, if this creature makes them.
pub fn massive_at(campaign: &Campaign<Dnd5e>, in_effect: &InEffect) -> Option<u32> {
    applies(campaign, in_effect.creature).then(|| (in_effect.max_hp() / 2).max(1))
}

pub fn has_last_stand(campaign: &Campaign<Dnd5e>, creature: &Creature) -> bool {
    applies(campaign, creature) && makes_death_saves(creature) && !creature.sheet.last_stand_spent
}

/// Returns whether it was taken.
pub(super) fn offer_last_stand(cx: &mut Cx, who: CreatureId) -> Flow<bool> {
    let creature = cx.get(who)?;
    if !has_last_stand(&cx.campaign, &creature) {
        return Ok(false);
    }
    let title = format!("{} is at 0 HP: make a last stand?", creature.name);
    let stakes = "Yes: 1 HP and a roll on the Resolve table, once per Long Rest. No: dying.";
    let taken = cx.decide(Kind::LastStand, who, title, stakes.into())? == Some(true);
    if taken {
        cx.sheet(who)?.last_stand_spent = true;
        cx.turn(
            who,
            TurningPoint::LastStand,
            format!("{} makes a last stand, at 1 HP", creature.name),
        );
        set_hp(cx, who, 1)?;
    }
    Ok(taken)
}

pub(super) fn save(cx: &mut Cx, who: CreatureId, taken: u32) -> Flow {
    if !applies(&cx.campaign, &*cx.living(who)?) {
        return Ok(());
    }
    let abilities = [Ability::Wis, Ability::Cha, Ability::Int];
    let demand = Demand::new(
        Kind::ResolveSave,
        "Resolve",
        &abilities,
        (taken / 2).clamp(10, 30).into(),
    );
    if !save::make(cx, who, &demand)? {
        cx.then(Action::ResolveRoll { who, group: None });
    }
    Ok(())
}

pub(super) fn roll(cx: &mut Cx, who: CreatureId, group: Option<Group>) -> Flow {
    let (creature, content) = (cx.living(who)?, cx.content);
    let sides = group.map_or(100, |_| content.results(group).count() as u16);
    let table = group.map_or("Resolve".into(), |group| capitalised(group.word()));
    if sides == 0 {
        refuse!("this campaign's table has no {table} results");
    }
    let title = format!("{}: {table} table, d{sides}", creature.name);
    let (face, mark) = cx.face(&Question::new(
        Kind::ResolveTable,
        who,
        title.clone(),
        Shape::Die { sides },
    ))?;
    let Some(row) = content.result(group, face) else {
        refuse!("the {table} table has no {face}")
    };

    let (mut gained, mut effect) = (vec![row], words(row));
    let mut can_be_seen = true;
    let mut tone = if row.group == Group::Resolute {
        Tone::Good
    } else {
        Tone::Bad
    };
    if row.is_held() && creature.holds(&row.id()) {
        (gained, effect, tone) = (Vec::new(), "rolled again, so it ends".into(), Tone::Plain);
        cx.edit(who)?.lose(&row.id());
    } else if is_immune(&cx.in_effect(&creature), row) {
        (gained, effect, tone) = (Vec::new(), "immune, so nothing happens".into(), Tone::Plain);
        can_be_seen = false;
    } else if let Some(&Effect::Picks(count)) = row
        .effects
        .iter()
        .find(|effect| matches!(effect, Effect::Picks(_)))
    {
        gained = picks(cx, who, row, count)?;
        let each = gained
            .iter()
            .map(|row| format!("{} ({})", row.name, words(row)));
        effect = if gained.is_empty() {
            "nothing is left to gain".into()
        } else {
            listed(each, "and")
        };
    }

    let heading = Text::new(capitalised(row.group.word()));
    let card_effect = Text::new(capitalised(&effect));
    let outward = can_be_seen.then(|| Outward {
        heading: heading.clone(),
        effect: card_effect.clone(),
    });
    let card = Card {
        heading,
        name: row.name.clone(),
        effect: card_effect,
        line: row.line.clone(),
        outward,
    };
    cx.announce(
        who,
        tone,
        format!("{title} [{face}]{mark}: {}, {effect}", row.name),
        card,
    );
    for row in gained {
        if row.is_held() {
            attach(cx, who, &Condition::new(&row.name), None)?;
        }
        conditions::take_effect(cx, who, &row.effects)?;
    }
    Ok(())
}

fn words(row: &ResolveRow) -> String {
    if row.effects.is_empty() {
        "no effect".into()
    } else {
        Effect::phrases(&row.effects).join("; ")
    }
}

fn is_immune(in_effect: &InEffect, row: &ResolveRow) -> bool {
    conditions::is_immune(in_effect, &row.id(), &row.effects)
}

fn picks<'a>(
    cx: &mut Cx<'a>,
    who: CreatureId,
    from: &ResolveRow,
    count: u8,
) -> Flow<Vec<&'a ResolveRow>> {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let open = |row: &&ResolveRow| {
        row.is_held() && !creature.holds(&row.id()) && !is_immune(&in_effect, row)
    };
    let rows: Vec<_> = cx.content.results(Some(from.group)).filter(open).collect();
    let choices = rows
        .iter()
        .map(|row| Choice::new(&row.name, words(row)))
        .collect();
    let title = format!("{} is {}: pick {count}", creature.name, from.name);
    let picked = cx.pick(Kind::Indomitable, who, title, choices, count.into())?;
    Ok(rows
        .into_iter()
        .filter(|row| picked.contains(&row.id()))
        .collect())
}

/// Ends every result, good and bad. Returns how many.
pub(super) fn end_results(cx: &mut Cx, who: CreatureId) -> Flow<usize> {
    let content = cx.content;
    end_where(cx, who, |held| content.is_result(&held.id))
}

pub(super) fn calm(cx: &mut Cx, who: CreatureId) -> Flow {
    cx.say(format!("Calm Emotions on {}", cx.living(who)?.name));
    if end_results(cx, who)? == 0 {
        cx.say(format!("{} holds no Resolve result", cx.name(who)));
    }
    Ok(())
}
