//! Resolve: what a creature becomes when it is pushed past its limit.

use super::life::{makes_death_saves, set_hp};
use super::save::{self, Demand};
use super::{Cx, InEffect, conditions, endings};
use crate::model::dnd5e::{
    Ability, Action, Condition, Creature, Dnd5e, Group, Kind, Question, ResolveFor, ResolveRow,
    Shape, Step, wording,
};
use crate::model::{Campaign, Card, Choice, CreatureId, Outward, Side, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::words::{Slug, Text, Word, capitalised, listed, refuse};

/// Lines to read aloud when a result does not take hold, since its own line says that it does.
const MELTDOWN_ENDS: &str = "One shock too many, and the head is suddenly clear.";
const BOON_ENDS: &str = "Whatever was carrying them sets them down.";
const NOTHING_TAKES_HOLD: &str = "It looks for a way in, and finds none.";

fn applies(campaign: &Campaign<Dnd5e>, creature: &Creature) -> bool {
    let by_option = match campaign.options.game.resolve {
        ResolveFor::All => true,
        ResolveFor::Named => creature.side != Side::Foe || creature.squad.is_none(),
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

fn save_dc(taken: u32) -> u32 {
    (taken / 2).clamp(10, 30)
}

/// What a creature at 0 HP comes to without a last stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Dying,
    Stable,
    Dead,
}

impl Fate {
    pub fn word(self) -> &'static str {
        match self {
            Self::Dying => "dying",
            Self::Stable => "stable",
            Self::Dead => "dead",
        }
    }
}

/// What each answer to the last stand leads to, after a hit of so much damage.
fn stakes(cx: &Cx, creature: &Creature, fate: Fate, taken: u32) -> String {
    let massive = massive_at(&cx.campaign, &cx.in_effect(creature));
    let is_massive = massive.is_some_and(|massive| taken >= massive);
    let save = match fate {
        Fate::Dead => String::new(),
        _ if is_massive => format!(", then a DC {} Resolve save", save_dc(taken)),
        _ => ", with no Resolve save".into(),
    };
    let fate = fate.word();
    format!("Yes: 1 HP and a roll on the Resolve table, once per Long Rest. No: {fate}{save}.")
}

/// Returns whether it was taken.
pub(super) fn ask_last_stand(cx: &mut Cx, who: CreatureId, fate: Fate, damage: u32) -> Flow<bool> {
    let creature = cx.get(who)?;
    if !has_last_stand(&cx.campaign, &creature) {
        return Ok(false);
    }
    let title = format!("{} is at 0 HP: make a last stand?", creature.name);
    let stakes = stakes(cx, &creature, fate, damage);
    let question = Question::yes_or_no(Kind::LastStand, who, title);
    let taken = cx.yes_or_no(&question.noting(stakes).about(fate.word()))? == Some(true);
    if taken {
        cx.sheet(who)?.last_stand_spent = true;
        cx.turn(
            who,
            TurningPoint::LastStand,
            format_args!("{} makes a last stand, at 1 HP", creature.name),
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
        save_dc(taken).into(),
    );
    if !save::make(cx, who, &demand)? {
        cx.then(Action::ResolveRoll { who, group: None });
    }
    Ok(())
}

pub(super) fn roll(cx: &mut Cx, who: CreatureId, group: Option<Group>) -> Flow {
    let creature = cx.living(who)?;
    let content = cx.content;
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

    let line = format!("{title} [{face}]{mark}: {}", row.name);
    let tone = match row.group {
        _ if wording::effects(&row.effects).is_empty() => Tone::Plain,
        Group::Resolute => Tone::Good,
        _ => Tone::Bad,
    };
    if row.is_held() && creature.holds(&row.id()) {
        let (tone, aloud) = match row.group {
            Group::Resolute => (Tone::Bad, BOON_ENDS),
            _ => (Tone::Good, MELTDOWN_ENDS),
        };
        let ending = Card {
            line: aloud.into(),
            ..card(row, "rolled again, so it ends")
        };
        announce(cx, who, &line, ending, tone);
        cx.in_brief(who, format_args!("{} ends", row.name));
        let id = row.id();
        cx.edit(who)?.lose(&id);
        let mut ended = creature.conditions.clone();
        ended.retain(|held| held.id == id);
        endings::conditions_ended(cx, who, &ended)?;
    } else if is_immune(&cx.in_effect(&creature), row) {
        // The players would learn of an immunity from it.
        let unseen = Card {
            outward: None,
            line: NOTHING_TAKES_HOLD.into(),
            ..card(row, "immune, so nothing happens")
        };
        announce(cx, who, &line, unseen, Tone::Plain);
        cx.in_brief(who, format_args!("immune to {}", row.name));
    } else if let Some(count) = row.picks() {
        let picked = picks(cx, who, row.group, &row.name, count)?;
        let of_picks = Card {
            claims: held_among(&picked),
            ..card(row, &picks_in_words(&picked))
        };
        announce(cx, who, &line, of_picks, tone);
        picked.into_iter().try_for_each(|row| gain(cx, who, row))?;
        let mut others = row.effects.steps.clone();
        others.retain(|step| !matches!(step, Step::Picks(_)));
        conditions::run_steps(cx, who, &row.name, &others, None)?;
    } else {
        let of_result = Card {
            claims: held_among(&[row]),
            ..card(row, &words(row))
        };
        announce(cx, who, &line, of_result, tone);
        cx.in_brief(who, &row.name);
        gain(cx, who, row)?;
    }
    Ok(())
}

fn held_among(rows: &[&ResolveRow]) -> Vec<Slug> {
    let held = rows.iter().filter(|row| row.is_held());
    held.map(|row| row.id()).collect()
}

fn card(row: &ResolveRow, effect: &str) -> Card {
    let heading = Text::new(capitalised(row.group.word()));
    Card {
        heading: heading.clone(),
        name: row.name.clone(),
        effect: effect.into(),
        line: row.line.clone(),
        claims: Vec::new(),
        outward: Some(Outward {
            heading,
            effect: capitalised(effect).into(),
        }),
    }
}

fn announce(cx: &mut Cx, who: CreatureId, roll: &str, mut card: Card, tone: Tone) {
    let line = format!("{roll}, {}", card.effect);
    card.effect = capitalised(&card.effect).into();
    cx.announce(who, tone, line, card);
}

fn gain(cx: &mut Cx, who: CreatureId, row: &ResolveRow) -> Flow {
    if !row.is_held() {
        return conditions::run_steps(cx, who, &row.name, &row.effects.steps, None);
    }
    let creature = cx.get(who)?;
    let result = Condition {
        serial: cx.campaign.next_serial(),
        ..Condition::new(&row.name)
    };
    attach(cx, who, &result, None)?;
    conditions::take_effect(cx, &cx.in_effect(&creature), &result)
}

pub(super) fn gain_picks(cx: &mut Cx, who: CreatureId, group: Group, count: u8) -> Flow {
    let picked = picks(cx, who, group, &capitalised(group.word()), count)?;
    cx.say(format_args!(
        "{} picks: {}",
        cx.name(who),
        picks_in_words(&picked)
    ));
    picked.into_iter().try_for_each(|row| gain(cx, who, row))
}

fn picks_in_words(picked: &[&ResolveRow]) -> String {
    match picked {
        [] => "nothing is left to gain".into(),
        _ => listed(
            picked
                .iter()
                .map(|row| format!("{} ({})", row.name, words(row))),
            "and",
        ),
    }
}

fn words(row: &ResolveRow) -> String {
    let phrases = wording::effects(&row.effects);
    if phrases.is_empty() {
        "no effect".into()
    } else {
        phrases.join("; ")
    }
}

fn is_immune(in_effect: &InEffect, row: &ResolveRow) -> bool {
    conditions::is_immune(in_effect, &row.id(), &row.effects)
}

fn picks<'a>(
    cx: &mut Cx<'a>,
    who: CreatureId,
    group: Group,
    name: &str,
    count: u8,
) -> Flow<Vec<&'a ResolveRow>> {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let open = |row: &&ResolveRow| {
        row.is_held() && !creature.holds(&row.id()) && !is_immune(&in_effect, row)
    };
    let rows: Vec<_> = cx.content.results(Some(group)).filter(open).collect();
    let choices = rows
        .iter()
        .map(|row| Choice::new(&row.name, words(row)))
        .collect();
    let title = format!("{} is {name}: pick {count}", creature.name);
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
    cx.say(format_args!("Calm Emotions on {}", cx.living(who)?.name));
    if end_results(cx, who)? == 0 {
        cx.say(format_args!("{} holds no Resolve result", cx.name(who)));
    }
    Ok(())
}
