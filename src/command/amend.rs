//! Edits to a creature, which set off no rule.

use super::fields::{Changes, fields};
use super::{Args, Commands, Context, Order, Reading};
use crate::model::{Creature, CreatureId};
use crate::rules::SheetEdit;
use crate::words::{Refusal, Text, refuse};

/// Changes a copy of each creature. `change` returns what it did, in words.
pub(super) fn amend<G: Commands>(
    context: Context<G>,
    who: &[CreatureId],
    change: impl Fn(&mut Creature<G>) -> Result<String, Refusal>,
) -> Reading<G> {
    let amended = |creature: &Creature<G>| {
        let mut creature = creature.clone();
        let change = change(&mut creature)?.into();
        Ok(SheetEdit { creature, change })
    };
    let creatures = who.iter().filter_map(|&id| context.campaign.roster.get(id));
    creatures
        .map(|creature| amended(creature))
        .collect::<Result<_, _>>()
        .map(Order::EditSheets)
}

pub(super) fn set<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let context = args.context;
    let changes = Changes::read("field", fields(), args.pairs())?;
    if changes.is_empty() {
        return Err(args.missing("FIELD=VALUE"));
    }
    if who.len() > 1 && changes.value("name").is_some() {
        refuse!("only one creature can take a name");
    }
    amend(context, &who, |creature| changes.apply(creature, context))
}

pub(super) fn note<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let note = Text::new(args.rest());
    amend(args.context, &who, |creature| {
        creature.note = note.clone();
        Ok(if note.is_empty() {
            "note erased".into()
        } else {
            format!("note: {note}")
        })
    })
}

pub(super) fn hide<G: Commands>(args: &mut Args<G>, hidden: bool) -> Reading<G> {
    let who = args.who()?;
    amend(args.context, &who, |creature| {
        creature.hidden = hidden;
        Ok(if hidden {
            "hidden from the players"
        } else {
            "revealed"
        }
        .into())
    })
}
