//! `use`, `strike` and `guard`: the commands that use a technique.

use std::sync::Arc;

use super::catalog;
use super::checks::{self, approach};
use crate::command::attackers::{self, Place};
use crate::command::{Args, Context, Order, Reading, offers, one, who};
use crate::model::l5r::{Action, Creature, Discipline, L5r, Technique, TechniqueUse, Usage};
use crate::model::{self, CreatureId};
use crate::rules::l5r::has_fallen;
use crate::words::{Refusal, Slug, listed, pick, refuse, search, unknown, without_repeats};

/// Reads what is left of the line.
fn attempt(
    args: &mut Args<L5r>,
    user: &Creature,
    technique: &str,
    targets: Vec<CreatureId>,
) -> Result<TechniqueUse, Refusal> {
    let at_hand = user
        .sheet
        .weapons
        .iter()
        .chain(args.context.content.equipment.unarmed());
    let weapons = without_repeats(at_hand.map(|weapon| weapon.id()).collect());
    let named = args.value("with").map(|typed| {
        pick(
            "readied weapon",
            &typed,
            weapons.iter().map(|id| (id, id.clone())),
        )
    });
    Ok(TechniqueUse {
        weapon: named.transpose()?,
        as_squad: args.flag("squad"),
        approach: approach(args, user.id)?,
        ..TechniqueUse::new(user.id, technique, targets)
    })
}

pub(super) fn strike(args: &mut Args<L5r>) -> Reading<L5r> {
    let target = args.one()?;
    let attackers = attackers::take(args)?;
    if attackers.len() > 1 && args.flag("squad") {
        refuse!("with `squad` one strikes and the others help, so by= takes one creature");
    }
    let defender = args.context.campaign.roster.get(target);
    let is_up = defender.is_some_and(|defender| !has_fallen(defender));
    let actions = attackers::each_in_turn(args, &attackers, |args, attacker, place| {
        args.refuse_own_target(attacker, &[target])?;
        let using = TechniqueUse {
            while_up: is_up && place == Place::Later,
            ..attempt(args, attacker, TechniqueUse::STRIKE, vec![target])?
        };
        Ok(vec![model::Action::Game(Action::Use(using))])
    });
    actions.map(Order::Act)
}

pub(super) fn guard(args: &mut Args<L5r>) -> Reading<L5r> {
    let (ward, by, approach) = checks::helping(args)?;
    let using = TechniqueUse {
        approach,
        ..TechniqueUse::new(by, TechniqueUse::GUARD, vec![ward])
    };
    one(model::Action::Game(Action::Use(using)))
}

/// An offer, or an action of the one who acts.
pub(super) fn use_technique(args: &mut Args<L5r>) -> Reading<L5r> {
    let context = args.context;
    let typed = args.need("NAME")?.text;
    if let Some(order) = offers::take(args, &typed)? {
        return Ok(order);
    }
    let user = user(args, &typed);
    let own = user
        .iter()
        .flat_map(|user| &user.sheet.techniques)
        .map(|technique| technique.name.clone());
    let on_offer = context.offers.iter().map(|offer| offer.slug());
    let basic = [TechniqueUse::STRIKE, TechniqueUse::GUARD].map(Slug::new);
    let names = without_repeats(own.chain(on_offer).chain(basic).collect());
    let Some(name) = search(&typed, names.iter().map(|name| (name, name)))? else {
        return Err(lacks(context, user?, &typed));
    };
    if let Some(order) = offers::take(args, name)? {
        return Ok(order);
    }
    let user = user?;
    args.value("by");
    let Some(technique) = context
        .content
        .basic_action(name)
        .or(user.sheet.technique(name))
    else {
        return Err(lacks(context, user, name));
    };
    match technique.usage {
        Usage::Action(_) => {}
        Usage::Purchase(_) => refuse!(
            "{} is bought with opportunities: name it when they are spent, as in 3s 2o {name}",
            name.title()
        ),
        Usage::Trigger(_) => refuse!(
            "{} is not on offer now. {}",
            name.title(),
            technique.summary()
        ),
    }
    let targets = targets(args, user, technique)?;
    let using = attempt(args, user, name, targets)?;
    one(model::Action::Game(Action::Use(using)))
}

/// The one named, else the one whose turn it is, else the only one who has such a technique. This
/// leaves `by=` in the line.
fn user<'a>(args: &Args<'a, L5r>, typed: &str) -> Result<&'a Creature, Refusal> {
    let campaign = args.context.campaign;
    let has_it = |creature: &Creature| {
        let names = creature
            .sheet
            .techniques
            .iter()
            .map(|technique| (&technique.name, ()));
        matches!(search(typed, names), Ok(Some(())))
    };
    let named = args
        .peek_value("by")
        .map(|by| who::one(&campaign.roster, by));
    let only_owner = || match campaign.roster.ids(has_it)[..] {
        [only] => Some(only),
        _ => None,
    };
    let id = named
        .transpose()?
        .or(campaign.fight.turn)
        .or_else(only_owner);
    match id.and_then(|id| campaign.roster.get(id)) {
        Some(user) => Ok(user),
        None => refuse!("it is nobody's turn: say who does this with by=WHO, or call `initiative`"),
    }
}

fn lacks(context: Context<L5r>, user: &Creature, typed: &str) -> Refusal {
    let Creature { name, tag, .. } = user;
    let awaited = user
        .sheet
        .unwritten
        .iter()
        .map(|each| (each, Slug::new(each)));
    if let Ok(Some(id)) = search(typed, awaited) {
        return Refusal::new(format!(
            "{} still needs a line: `technique {tag} {id} ...`, and see `help technique`",
            id.title()
        ));
    }
    if let Ok(technique) = catalog::find(context, typed) {
        let id = &technique.name;
        let owners = context
            .campaign
            .roster
            .iter()
            .filter(|other| other.sheet.technique(id).is_some());
        let owners: Vec<_> = owners
            .take(3)
            .map(|owner| format!("by={}", owner.tag))
            .collect();
        let others = if owners.is_empty() {
            String::new()
        } else {
            format!(", and {} names one who has", listed(owners, "or"))
        };
        return Refusal::new(format!(
            "{name} does not have {}; `set {tag} techniques=+{id}` gives it{others}",
            id.title()
        ));
    }
    let own: Vec<_> = user
        .sheet
        .techniques
        .iter()
        .map(|technique| &technique.name)
        .collect();
    match own.is_empty() {
        true => Refusal::new(format!(
            "{name} has no techniques; `technique` lists some, and `help technique` says how to write one"
        )),
        false => unknown(&format!("technique of {name}'s called"), typed, &own),
    }
}

/// With no WHO, what helps goes to the friends that the screen points at, or else to its user.
fn targets(
    args: &mut Args<L5r>,
    user: &Creature,
    technique: &Arc<Technique>,
) -> Result<Vec<CreatureId>, Refusal> {
    let names_someone = args
        .peek()
        .is_some_and(|word| !checks::is_of_approach(user, &word.text));
    if technique.needs_target() || names_someone {
        let targets = args.who()?;
        if technique.needs_target() {
            args.refuse_own_target(user, &targets)?;
        }
        return Ok(targets);
    }
    let roster = &args.context.campaign.roster;
    let is_a_friend = |id: &CreatureId| {
        *id != user.id && roster.get(*id).is_some_and(|other| !other.opposes(user))
    };
    let is_for_others =
        technique.discipline() != Some(Discipline::Kiho) && technique.results.to.is_none();
    if is_for_others && args.pointed_at.iter().any(is_a_friend) {
        args.targets = args.pointed_at.to_vec();
    }
    Ok(args.targets.clone())
}
