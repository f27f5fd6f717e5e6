//! L5R's own types still read and write as they did in format 1, so they pass through.

use super::OldGame;
use crate::model::Campaign;
use crate::model::l5r::{
    Action, Answer, CheckAnswer, Condition, Effect, House, L5r, Options, Sheet,
};
use crate::store::format_1::shapes;

#[derive(Clone, Default, PartialEq)]
pub struct OldL5r;

impl OldGame for OldL5r {
    type Now = L5r;

    type Sheet = Sheet;
    type Effect = Effect;
    type Action = Action;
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

    fn actions(old: &Action, _: &mut Campaign<L5r>) -> Vec<Action> {
        vec![old.clone()]
    }
}
