//! The finishing blow.

use crate::model::l5r::{
    Action, Answer, CheckShape, Creature, Duel, Kind, L5r, Question, Shape, Skill, TechniqueUse,
};
use crate::model::{Campaign, Choice, CreatureId};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::rules::l5r::{Cx, technique};
use crate::words::Slug;

/// What opens a duelist to a finishing blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faltering {
    Compromised,
    Unmasked,
}

/// A duelist gives only one opening in a duel.
pub fn falter(cx: &mut Cx, who: CreatureId, cause: Faltering) -> Flow {
    if let Some(duel) = cx.get(who)?.sheet.duel_in_hand()
        && !duel.faltered
    {
        cx.then(Action::Opening {
            who,
            opponent: duel.opponent,
            unmasked: cause == Faltering::Unmasked,
        });
    }
    Ok(())
}

/// Strife that both take at once lands on both before either finishing blow, and then the lower
/// honor strikes first.
pub fn gives_way(
    campaign: &Campaign<L5r>,
    done: &Action,
    follow_up: &Action,
    queued: &Action,
) -> bool {
    let Action::Opening {
        opponent: striker, ..
    } = follow_up
    else {
        return false;
    };
    let honor = |who: &CreatureId| Some(campaign.roster.get(*who)?.sheet.honor);
    match (done, queued) {
        (Action::Staredown(_), Action::Staredown(_))
        | (Action::Bid(_), Action::Bid(_))
        | (Action::Strife { .. }, Action::Strife { .. })
        | (Action::Unmask(_), Action::Unmask(_)) => true,
        (
            _,
            Action::Opening {
                opponent: rival, ..
            },
        ) => honor(rival) < honor(striker),
        _ => false,
    }
}

pub fn opening(cx: &mut Cx, who: CreatureId, unmasked: bool) -> Flow {
    let creature = cx.get(who)?;
    // The strife may have gone again while the question was put off.
    let is_open = (unmasked || creature.sheet.is_compromised()) && !creature.sheet.dead;
    let Some(duel) = creature.sheet.duel.filter(|duel| is_open && !duel.faltered) else {
        return Ok(());
    };
    cx.sheet(who)?.duel = Some(Duel {
        faltered: true,
        ..duel
    });
    let Ok(opponent) = cx.living(duel.opponent) else {
        return Ok(());
    };
    let attacks = attacks(cx, &opponent, who);
    let title = format!(
        "{} falters: does {} make a finishing blow?",
        creature.name, opponent.name
    );
    if let Some(attack) = choose(cx, opponent.id, title, attacks)? {
        cx.then(Action::Use(blow(opponent.id, &attack, who)));
    }
    Ok(())
}

fn blow(by: CreatureId, attack: &str, target: CreatureId) -> TechniqueUse {
    TechniqueUse {
        finishing: true,
        ..TechniqueUse::new(by, attack, vec![target])
    }
}

/// The Attacks that it could make now. A Strike comes first, unless that would be a punch.
fn attacks(cx: &Cx, striker: &Creature, target: CreatureId) -> Vec<Choice> {
    let own = striker
        .sheet
        .techniques
        .iter()
        .map(|technique| &*technique.name);
    let mut attacks = Vec::new();
    for name in [TechniqueUse::STRIKE].into_iter().chain(own) {
        let check = technique::check_for(cx, &blow(striker.id, name, target));
        let Some(check) = check.ok().filter(|check| check.is_attack()) else {
            continue;
        };
        let with = check
            .weapon()
            .map_or(check.skill.to_string(), |weapon| weapon.name.to_string());
        let is_a_last_resort = name == TechniqueUse::STRIKE && check.skill == Skill::Unarmed;
        attacks.push((is_a_last_resort, Choice::new(name, with)));
    }
    attacks.sort_by_key(|(is_a_last_resort, _)| *is_a_last_resort);
    attacks.into_iter().map(|(_, choice)| choice).collect()
}

/// `None` if it makes no finishing blow.
fn choose(
    cx: &mut Cx,
    striker: CreatureId,
    title: String,
    attacks: Vec<Choice>,
) -> Flow<Option<Slug>> {
    let Some(first) = attacks.first().map(|attack| attack.id.clone()) else {
        return Ok(None);
    };
    let (what, shape) = match &attacks[..] {
        [only] => (
            format!("A {} ({})", only.id.title(), only.detail),
            Shape::YesNo { default: None },
        ),
        _ => ("An Attack".into(), Shape::Game(CheckShape::Finish(attacks))),
    };
    let stakes = format!(
        "{what} out of turn. A hit is a critical strike of twice the deadliness, plus bonus successes."
    );
    let question = Question::new(Kind::FinishingBlow, striker, title, shape).noting(stakes);
    Ok(match unless_skipped(cx.ask_gm(&question))? {
        Some(Answer::Yes) => Some(first),
        Some(Answer::Names(mut named)) => named.pop(),
        _ => None,
    })
}
