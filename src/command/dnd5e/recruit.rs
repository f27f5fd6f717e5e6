//! New rows for the roster.

use super::fields::block;
use crate::command::args::{figure, is_dice, is_signed};
use crate::command::fields::{Changes, fields};
use crate::command::recruit::Name;
use crate::command::{Args, Context, Order, Reading, profile_search};
use crate::dice::Dice;
use crate::limits;
use crate::model::dnd5e::{self, Creature, Dnd5e, FeatureKind, Sheet};
use crate::model::{Action, Arrival, CreatureId, Side};
use crate::words::{Refusal, refuse};

/// A profile changed by the fields; or, with bare figures or a name that is no profile's, a new
/// creature.
pub(super) fn recruit(
    args: &mut Args<Dnd5e>,
    name: &Name,
    side: Side,
) -> Result<Creature, Refusal> {
    if !name.quoted
        && name
            .text
            .rsplit(' ')
            .next()
            .is_some_and(|last| last.eq_ignore_ascii_case("cr"))
    {
        refuse!(
            "a rating finds monsters but names none: pick one with the arrows, or type its name"
        );
    }
    let bare: Vec<_> = ["hp", "ac"]
        .into_iter()
        .map_while(|key| Some((key.to_owned(), args.take_if(is_dice)?.text)))
        .collect();
    let profile = if bare.is_empty() {
        profile_search::look_up(args.context, name, side)?
    } else {
        None
    };
    let mut pairs = [bare, args.pairs()].concat();
    let mut hit_dice = None;
    for (_, hp) in pairs
        .iter_mut()
        .filter(|(key, hp)| key.eq_ignore_ascii_case("hp") && hp.contains(['d', 'D']))
    {
        *hp = hit_dice
            .insert(hp.parse::<Dice>()?)
            .average()
            .max(1)
            .to_string();
    }
    let changes = Changes::read("field", fields(), pairs)?;
    let name = &name.text;
    let mut creature = match (profile, given_hp(&changes)?) {
        (Some(profile), _) => profile,
        (None, Some(_)) => Creature::new(name.clone(), side, Sheet::default()),
        (None, None) if side == Side::Pc => {
            refuse!("{name} needs HP: `pc {name} 24 15` gives 24 HP and AC 15")
        }
        (None, None) => {
            refuse!(
                "{} (`add {name} 32 11` makes your own, with HP and AC)",
                profile_search::not_found(args.context, name)?
            )
        }
    };
    revise(&changes, &mut creature, args.context)?;
    if hit_dice.is_some() {
        (creature.sheet.hp, block(&mut creature).hit_dice) = (0, hit_dice);
    }
    Ok(creature)
}

fn given_hp(changes: &Changes<Creature, Dnd5e>) -> Result<Option<u32>, Refusal> {
    if let Some(change) = changes.value("hp").filter(|hp| is_signed(hp)) {
        refuse!("hp is the maximum too here: give the figure, or max-hp={change} for a change");
    }
    changes
        .value("max-hp")
        .filter(|max_hp| !is_signed(max_hp))
        .or(changes.value("hp"))
        .map(|hp| figure("hp", hp, 1..=limits::AMOUNT))
        .transpose()
}

/// Before a fight, `hp` alone is the maximum too, and is never rolled over.
pub(super) fn revise(
    changes: &Changes<Creature, Dnd5e>,
    creature: &mut Creature,
    context: Context<Dnd5e>,
) -> Result<(), Refusal> {
    if let Some(hp) = given_hp(changes)? {
        (
            creature.sheet.hp,
            creature.sheet.max_hp,
            block(creature).hit_dice,
        ) = (hp, hp, None);
    } else if changes.value("max-hp").is_some() {
        block(creature).hit_dice = None;
    }
    changes.apply(creature, context).map(drop)
}

pub(super) fn lair(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let owner = args.one()?;
    let roster = &args.context.campaign.roster;
    if roster.iter().any(|row| row.sheet.lair_of == Some(owner)) {
        refuse!(
            "the lair of {} already has a turn; `remove` takes it away",
            roster.name(owner)
        );
    }
    let mut actions = Vec::new();
    let mut needs_a_turn = true;
    if let Some(Creature { sheet, name, .. }) = roster.get(owner).map(|it| &**it)
        && sheet.block.has_more_uses_in_lair()
    {
        let mut features = sheet.block.features.iter();
        needs_a_turn = features.any(|feature| feature.kind == FeatureKind::Lair);
        match (sheet.in_lair, needs_a_turn) {
            (false, _) => actions.push(Action::Game(dnd5e::Action::EnterLair(owner))),
            (true, false) => refuse!("{name} is in its lair already; `in-lair=no` takes it out"),
            (true, true) => {}
        }
    }
    if needs_a_turn {
        actions.push(Action::Join(Box::new(turn_of_lair(owner))));
    }
    Ok(Order::Act(actions))
}

fn turn_of_lair(owner: CreatureId) -> Arrival<Dnd5e> {
    let sheet = Sheet {
        hp: 1,
        max_hp: 1,
        exempt_from_resolve: true,
        lair_of: Some(owner),
        ..Sheet::default()
    };
    let creature = Creature {
        initiative: Some(20),
        ..Creature::new("Lair".into(), Side::Foe, sheet)
    };
    Arrival { creature, count: 1 }
}
