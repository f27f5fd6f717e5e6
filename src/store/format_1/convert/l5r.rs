//! L5R's own types still read and write as they did in format 1, so they pass through. Only
//! Strike and Guard have changed: they are techniques now.

use super::OldGame;
use crate::model::Campaign;
use crate::model::l5r::{
    Action, Answer, CheckAnswer, Condition, Effect, House, L5r, Options, Sheet, TechniqueUse,
};
use crate::store::format_1::shapes;
use crate::store::format_1::shapes::l5r::Action as Old;

#[derive(Clone, Default, PartialEq)]
pub struct OldL5r;

impl OldGame for OldL5r {
    type Now = L5r;

    type Sheet = Sheet;
    type Effect = Effect;
    type Action = Old;
    type Options = Options;
    type House = House;

    fn sheet(old: &Sheet) -> Sheet {
        old.clone()
    }

    fn add_effects(old: &[Effect], condition: &mut Condition) {
        condition.effects = old.to_vec();
    }

    fn options(old: &Options) -> Options {
        old.clone()
    }

    fn house(old: &House) -> House {
        old.clone()
    }

    fn answer(old: &shapes::Answer) -> Option<Answer> {
        Some(Answer::Game(match old.clone() {
            shapes::Answer::Kept(symbols) => CheckAnswer::Kept(symbols),
            shapes::Answer::Faces { ring, skill } => CheckAnswer::Faces { ring, skill },
            shapes::Answer::Positions(dice) => CheckAnswer::Positions(dice),
            shapes::Answer::Adjust(adjustment) => CheckAnswer::Adjust(adjustment),
            shapes::Answer::Parry(with) => CheckAnswer::Parry(with),
            shapes::Answer::Spend(spendings) => CheckAnswer::Spend(spendings),
            _ => return None,
        }))
    }

    fn actions(old: &Old, _: &mut Campaign<L5r>) -> Vec<Action> {
        vec![match old.clone() {
            Old::Strike(strike) => Action::Use(TechniqueUse {
                weapon: strike.weapon,
                approach: strike.approach,
                as_squad: strike.as_squad,
                finishing: strike.finishing,
                ..TechniqueUse::new(strike.by, TechniqueUse::STRIKE, vec![strike.target])
            }),
            Old::Guard { by, ward, approach } => Action::Use(TechniqueUse {
                approach,
                ..TechniqueUse::new(by, TechniqueUse::GUARD, vec![ward])
            }),
            Old::Damage {
                targets,
                amount,
                damage,
            } => Action::Damage {
                targets,
                amount,
                damage,
            },
            Old::Hit {
                who,
                amount,
                damage,
            } => Action::Hit {
                who,
                amount,
                damage,
            },
            Old::Critical { who, critical } => Action::Critical { who, critical },
            Old::Injure {
                who,
                ring,
                critical,
            } => Action::Injure {
                who,
                ring,
                critical,
            },
            Old::Wound { who, ring, wound } => Action::Wound { who, ring, wound },
            Old::Check {
                who,
                skill,
                tn,
                approach,
            } => Action::Check {
                who,
                skill,
                tn,
                approach,
            },
            Old::Stance { who, ring } => Action::Stance { who, ring },
            Old::Strife { who, change } => Action::Strife { who, change },
            Old::Heal { targets, amount } => Action::Heal { targets, amount },
            Old::Session => Action::Session,
            Old::Breathe(who) => Action::Breathe(who),
            Old::FirstAid { by, who, approach } => Action::FirstAid { by, who, approach },
            Old::Treat {
                by,
                who,
                condition,
                approach,
            } => Action::Treat {
                by,
                who,
                condition,
                approach,
            },
            Old::Burn {
                who,
                strife,
                damage,
                deadliness,
            } => Action::Burn {
                who,
                strife,
                damage,
                deadliness,
            },
            Old::Unmask(who) => Action::Unmask(who),
            Old::Wake(who) => Action::Wake(who),
            Old::Duel {
                duelists,
                objective,
            } => Action::Duel {
                duelists,
                objective,
            },
            Old::Bid(who) => Action::Bid(who),
            Old::Opening {
                who,
                opponent,
                unmasked,
            } => Action::Opening {
                who,
                opponent,
                unmasked,
            },
            Old::Staredown(who) => Action::Staredown(who),
        }]
    }
}
