//! What a creature does with its turn, and with its legendary actions.

use rand::seq::IndexedRandom;

use super::aiming::{Aimed, Aimer};
use super::moves::{Move, Reach, Time, USUAL_AMOUNT};
use super::plans::Plan;
use super::sits_out;
use super::worth::Appraiser;
use crate::forecast::{Bout, Played, Player};
use crate::model::dnd5e::{Action, Call, Creature, Dnd5e, Edition, Step};
use crate::model::{self, Campaign, CreatureId, Ids, Payment, SharedList};
use crate::rules::dnd5e::InEffect;
use crate::words::{Slug, Text};

/// What the acting creature has used in its turn.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spent {
    pub action: bool,
    pub bonus_action: bool,
    pub slot: bool,
    /// It cast a spell as a Bonus Action.
    bonus_spell: bool,
}

/// A move that is ready to be made.
struct Choice {
    name: Text,
    parts: SharedList<Text>,
    action: Action,
}

/// Which moves to choose among.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Wanted {
    /// Whatever its turn still has room for.
    OwnTurn,
    Only(Time),
    /// The action of an Action Surge, which is no spell.
    OneMoreAttack,
}

pub(super) fn take(bout: &mut Bout<Dnd5e>, who: CreatureId) -> Played {
    let (player, campaign) = bout.player();
    player.memory.spent = Spent::default();
    let Some(creature) = campaign.roster.get(who) else {
        return Ok(());
    };
    if let Some(owner) = creature.sheet.lair_of {
        return make_best_move(bout, owner, Wanted::Only(Time::Lair)).map(drop);
    }
    if !player.is_standing(campaign, creature) {
        return Ok(());
    }
    let plan = player.plan_of(campaign, creature);
    let has_conditions = !creature.conditions.is_empty();
    if has_conditions {
        get_up(bout, who)?;
    }
    let has_move = |time| plan.moves.iter().any(|it| it.time == time);
    if has_move(Time::Free) {
        make_best_move(bout, who, Wanted::Only(Time::Free))?;
    }
    let has_second_move = has_move(Time::Bonus) || has_conditions;
    if make_best_move(bout, who, Wanted::OwnTurn)? && has_second_move {
        make_best_move(bout, who, Wanted::OwnTurn)?;
    }
    if has_move(Time::Free) {
        act_again(bout, who, &plan)?;
    }
    Ok(())
}

/// Each creature that has any takes one after every other's turn.
pub(super) fn take_legendary_actions(bout: &mut Bout<Dnd5e>, acting: CreatureId) -> Played {
    let (player, campaign) = bout.player();
    let plans = player.plans;
    let is_a_lair = |it: &Creature| it.sheet.lair_of.is_some();
    if plans.with_legendary_actions.is_empty() || campaign.acting().is_none_or(is_a_lair) {
        return Ok(());
    }
    for &who in &plans.with_legendary_actions {
        if who != acting {
            make_best_move(bout, who, Wanted::Only(Time::Legendary))?;
        }
    }
    Ok(())
}

fn get_up(bout: &mut Bout<Dnd5e>, who: CreatureId) -> Played {
    let (player, campaign) = bout.player();
    let can_get_up = |creature: &Creature| {
        creature.holds("prone") && !InEffect::of(campaign, player.content, creature).is_immobile()
    };
    if campaign.roster.get(who).is_some_and(|it| can_get_up(it)) {
        let condition = Slug::new("prone");
        bout.act(model::Action::Clear { who, condition })?;
    }
    Ok(())
}

fn act_again(bout: &mut Bout<Dnd5e>, who: CreatureId, plan: &Plan) -> Played {
    let (player, campaign) = bout.player();
    let Some(creature) = campaign.roster.get(who) else {
        return Ok(());
    };
    let user = InEffect::of(campaign, player.content, creature);
    let is_it = |it: &&Move| matches!(it.steps[..], [Step::ActsAgain(_)]);
    let has_acted = player.memory.spent.action && user.states.cannot_act.is_none();
    let surge = plan.moves.iter().find(is_it);
    let Some(surge) = surge.filter(|it| has_acted && can_pay(&user, it)) else {
        return Ok(());
    };
    drop(user);
    let action = surge.action(who, Ids::new(), Box::default());
    if bout.use_abilities(who, [&surge.name], model::Action::Game(action))? {
        make_best_move(bout, who, Wanted::OneMoreAttack)?;
    }
    Ok(())
}

/// Returns whether it made one.
fn make_best_move(bout: &mut Bout<Dnd5e>, who: CreatureId, wanted: Wanted) -> Played<bool> {
    let (player, campaign) = bout.player();
    match best_move(player, campaign, who, wanted) {
        Some(Choice {
            name,
            parts,
            action,
        }) => {
            let names = [&name].into_iter().chain(&parts);
            bout.use_abilities(who, names, model::Action::Game(action))
        }
        None => Ok(false),
    }
}

fn best_move(
    player: &mut Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    who: CreatureId,
    wanted: Wanted,
) -> Option<Choice> {
    let creature = campaign.roster.get(who)?;
    let user = InEffect::of(campaign, player.content, creature);
    let is_kept_out = user.states.cannot_act.is_some() || sits_out(campaign, &user);
    if is_kept_out || !player.is_standing(campaign, creature) {
        return None;
    }
    let plan = player.plan_of(campaign, creature);
    let granted = user.granted_features();
    let granted = granted.flat_map(|feature| Move::of_feature(player.content, &user, feature));
    let granted: Vec<Move> = granted.collect();
    let enemies = player.targets(campaign, creature);
    let aimer = aimer(player, campaign, &user, &enemies);
    let moves = || plan.moves.iter().chain(&granted);

    let spent = player.memory.spent;
    let edition = campaign.options.game.edition;
    let is_wanted = |it: &&Move| match wanted {
        Wanted::OwnTurn => spent.has_room_for(it, edition),
        Wanted::Only(time) => it.time == time,
        Wanted::OneMoreAttack => it.time == Time::Action && it.casting.is_none(),
    };
    let mut best = best_of(aimer, &mut moves().filter(is_wanted))?;
    // A Rage, a mark or a Shillelagh comes before the attacks that gain by it.
    if wanted == Wanted::OwnTurn && best.0.time == Time::Action {
        let (action, _) = best;
        let then = spent.after(action);
        let goes_with_it = |it: &&Move| {
            let both_concentrate = it.needs_concentration && action.needs_concentration;
            it.time == Time::Bonus && then.has_room_for(it, edition) && !both_concentrate
        };
        let gives = |it: &Move| {
            matches!(it.steps.first(), Some(Step::Give(_))) || it.granted_attack().is_some()
        };
        if moves().filter(goes_with_it).any(gives) {
            let bonus = best_of(aimer, &mut moves().filter(goes_with_it));
            best = bonus.filter(|(it, _)| gives(it)).unwrap_or(best);
        }
    }

    let (chosen, aimed) = best;
    if wanted == Wanted::OwnTurn {
        player.memory.spent = spent.after(chosen);
    }
    let targets = targets_of(player, aimer, chosen, &aimed);
    let call = call_for(player, campaign, &user, &plan, chosen);
    Some(Choice {
        name: chosen.name.clone(),
        parts: chosen.parts.clone(),
        action: chosen.action(who, targets, call),
    })
}

pub(super) fn aimer<'a, 'p: 'a>(
    player: &Player<'p, Dnd5e>,
    campaign: &'a Campaign<Dnd5e>,
    user: &'a InEffect<'a>,
    enemies: &'a [&'a Creature],
) -> Aimer<'a> {
    let appraiser = Appraiser {
        content: player.content,
        edition: campaign.options.game.edition,
        plans: player.plans,
        user,
    };
    Aimer {
        appraiser,
        campaign,
        enemies,
    }
}

/// Of those that it can pay for, the one that it expects the most from; of equals, the first.
fn best_of<'m>(
    aimer: Aimer,
    moves: &mut dyn Iterator<Item = &'m Move>,
) -> Option<(&'m Move, Aimed)> {
    let user = aimer.appraiser.user;
    let mut best: Option<(&Move, Aimed)> = None;
    for each in moves.filter(|it| aimer.would_lose_nothing(it)) {
        let Some(aimed) = aimer.aim(each) else {
            continue;
        };
        let is_better = best.as_ref().is_none_or(|(_, it)| aimed.worth > it.worth);
        if is_better && can_pay(user, each) {
            best = Some((each, aimed));
        }
    }
    best
}

fn can_pay(user: &InEffect, chosen: &Move) -> bool {
    if let Some(pool) = &chosen.measured_from {
        return user.left_in(pool) > 0;
    }
    match &chosen.casting {
        _ if !chosen.is_limited => true,
        Some(casting) => {
            let through = casting.through.as_deref();
            let way = user.way_to_cast(&casting.spell, Payment::default(), through);
            way.is_ok_and(|way| way.through() == through)
        }
        None => {
            let feature = user.feature_called(&chosen.name);
            feature.is_some_and(|it| user.can_pay_for(it))
        }
    }
}

fn targets_of(player: &mut Player<Dnd5e>, aimer: Aimer, chosen: &Move, aimed: &Aimed) -> Ids {
    let mut targets = aimed.targets.clone();
    match chosen.reach {
        Reach::Darts(count) => targets = aimer.share_darts(chosen, count).into(),
        Reach::Attacks(count @ 2..) if player.picks_at_random(aimer.appraiser.user.creature) => {
            let mut open = aimer.enemies.to_vec();
            open.retain(|enemy| aimer.can_affect(chosen, enemy));
            for _ in 1..count {
                targets.extend(open.choose(&mut player.dice).map(|enemy| enemy.id));
            }
        }
        _ => {}
    }
    targets
}

fn call_for(
    player: &Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    user: &InEffect,
    plan: &Plan,
    chosen: &Move,
) -> Box<Call> {
    let mut call = Box::<Call>::default();
    let is_ally = |other: &Creature| {
        let is_beside_it = other.id != user.creature.id && !other.opposes(user.creature);
        is_beside_it && player.is_standing(campaign, other)
    };
    if !plan.facts.is_empty() && campaign.roster.iter().any(is_ally) {
        call.blow.said.clone_from(&plan.facts);
    }
    if let Some(pool) = &chosen.measured_from {
        let left = user.left_in(pool).try_into().unwrap_or(u16::MAX);
        call.amount = Some(USUAL_AMOUNT.min(left));
    }
    call
}

impl Spent {
    fn has_room_for(self, chosen: &Move, edition: Edition) -> bool {
        let has_time = match chosen.time {
            Time::Action => !self.action,
            Time::Bonus => !self.bonus_action,
            _ => false,
        };
        let Some(casting) = &chosen.casting else {
            return has_time;
        };
        let is_barred = match (edition, chosen.time) {
            (Edition::Of2024, _) => self.slot && casting.takes_a_slot,
            (Edition::Of2014, Time::Bonus) => self.slot,
            (Edition::Of2014, _) => self.bonus_spell && casting.spell.level > 0,
        };
        has_time && !is_barred
    }

    fn after(mut self, chosen: &Move) -> Self {
        self.action |= chosen.time == Time::Action;
        self.bonus_action |= chosen.time == Time::Bonus;
        if let Some(casting) = &chosen.casting {
            self.slot |= casting.takes_a_slot;
            self.bonus_spell |= chosen.time == Time::Bonus;
        }
        self
    }
}
