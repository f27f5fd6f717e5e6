//! What can still turn a d20 test that has failed: a die that is added, or a new roll.

use rustc_hash::FxHashMap;

use super::d20::{self, D20Result};
use super::endings::{self, Moment};
use super::predicates::Situation;
use super::triggers::{self, Due};
use super::{Cx, pool_steps, swallowing};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Answer, Change, Creature, D20Test, Event, Kind, Question, Roll, Shape, wording,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;

/// A d20 test that has been rolled.
pub(super) struct Attempt {
    pub question: Question,
    pub test: D20Test,
    pub result: D20Result,
}

impl Attempt {
    /// Gives a save that has failed all its chances, and uses up what was for one save.
    pub fn improve_save(&mut self, cx: &mut Cx, roll: Roll, situation: Situation) -> Flow {
        self.improve_by_allies(cx, Event::AllyFailsSave)?;
        self.improve(cx, Event::FailsSave, situation)?;
        endings::end_at(cx, self.question.who, Moment::Rolled(roll))
    }

    /// Gives the roller's own triggers their moment, for as long as it has not passed.
    pub fn improve(&mut self, cx: &mut Cx, event: Event, situation: Situation) -> Flow {
        if !self.can_be_improved() {
            return Ok(());
        }
        let roller = cx.get(self.question.who)?;
        for (due, change) in cx.in_effect(&roller).changes(event, situation) {
            if !self.result.passed {
                unless_skipped(self.try_change(cx, &due, &change))?;
            }
        }
        Ok(())
    }

    fn can_be_improved(&self) -> bool {
        !self.result.passed && self.test.fails.is_none()
    }

    /// Two auras of one name do not add up, so the second adds only what it has over the first.
    pub fn improve_by_allies(&mut self, cx: &mut Cx, event: Event) -> Flow {
        if !self.can_be_improved() {
            return Ok(());
        }
        let roller = cx.get(self.question.who)?;
        let might_help = |other: &Creature| {
            let is_an_ally = other.id != roller.id && !other.opposes(&roller);
            is_an_ally
                && triggers::might_have(other, event)
                && swallowing::why_covered(&cx.campaign.roster, cx.table(), other, roller.id)
                    .is_none()
        };
        let allies = cx.campaign.roster.ids(might_help);
        if allies.is_empty() {
            return Ok(());
        }
        let situation = Situation {
            other: Some(&roller),
            ..Situation::default()
        };
        let mut counted = FxHashMap::default();
        for (due, change) in cx.in_effect(&roller).changes(event, situation) {
            if let Change::AddsToRoll(own) = change {
                counted.insert(due.owned.name.to_owned(), own.bonus());
            }
        }
        for ally in allies {
            let ally = cx.get(ally)?;
            for (due, change) in cx.in_effect(&ally).changes(event, situation) {
                let (Change::AddsToRoll(whole), false) = (change, self.result.passed) else {
                    continue;
                };
                let name = due.owned.name;
                let added = whole.plus(&Dice::flat(-counted.get(name).unwrap_or(&0)));
                if added.max() > 0
                    && let Some(outcome) = self.outcome_of_adding(&added)
                    && triggers::take(cx, &due, &outcome)?
                {
                    counted.insert(name.to_owned(), whole.bonus());
                    unless_skipped(self.add(cx, name, &added))?;
                }
            }
        }
        Ok(())
    }

    fn try_change(&mut self, cx: &mut Cx, due: &Due, change: &Change) -> Flow {
        let outcome = match change {
            Change::AddsToRoll(added) | Change::AddsOrRefunds(added) => {
                self.outcome_of_adding(added)
            }
            Change::Rerolls(_) => Some(wording::change(change)),
            Change::RollsTwenty => {
                let is_enough = self.test.naturals || self.reaches_target(self.test.max());
                is_enough.then(|| wording::change(change))
            }
            Change::TakesScore(ability) => {
                let score = self.score(cx, *ability)?;
                let is_enough = self.test.ability == Some(*ability) && self.reaches_target(score);
                is_enough.then(|| format!("a total of {score}"))
            }
            // `save` takes this for a save, since it also turns one that fails with no roll.
            Change::Pass if self.question.kind == Kind::Attack => Some("a hit".into()),
            _ => None,
        };
        let Some(outcome) = outcome else {
            return Ok(());
        };
        let name = due.owned.name;
        match triggers::take_change(cx, due, &outcome)? {
            Some(Change::AddsToRoll(added)) => self.add(cx, name, &added)?,
            Some(Change::AddsOrRefunds(added)) => {
                self.add(cx, name, &added)?;
                if let Some(feature) = due.owned.feature.filter(|_| !self.result.passed) {
                    pool_steps::refund(cx, due.cause.owner, feature)?;
                }
            }
            Some(Change::Rerolls(added)) => self.roll_again(cx, &added)?,
            Some(Change::RollsTwenty) => {
                self.result = d20::read(cx, &self.question, &self.test, &Answer::Face(20))?;
                self.report(cx);
            }
            Some(Change::TakesScore(_) | Change::Pass) => {
                self.result.passed = true;
                self.result.total = None;
                self.result.working = name.into();
                self.report(cx);
            }
            _ => {}
        }
        Ok(())
    }

    fn score(&self, cx: &Cx, ability: Ability) -> Flow<i64> {
        Ok(cx.get(self.question.who)?.sheet.scores.get(ability).into())
    }

    fn reaches_target(&self, total: i64) -> bool {
        self.test.target.is_none_or(|target| total >= target)
    }

    /// `None` if it could not be enough.
    fn outcome_of_adding(&self, added: &Dice) -> Option<String> {
        if self.test.naturals && self.result.natural == Some(1) {
            return None;
        }
        let Some((total, target)) = self.result.total.zip(self.test.target) else {
            return Some(added.signed());
        };
        let needed = target - total;
        match needed {
            _ if needed > added.max() => None,
            _ if needed <= added.min() => Some(format!("{}, enough", added.signed())),
            _ => Some(format!("{}, which needs {needed}", added.signed())),
        }
    }

    fn add(&mut self, cx: &mut Cx, name: &str, added: &Dice) -> Flow {
        // A failure that was only called at the table has no total to add to.
        let Some(total) = self.result.total else {
            return self.roll_again(cx, added);
        };
        let who = self.question.who;
        let title = format!("{}: {name}, {added}", cx.name(who));
        let question =
            Question::new(Kind::Die, who, title, Shape::Total(added.clone())).about(name);
        let rolled = cx.total(&question, added, true)?;
        let sum = total + rolled.total;
        self.result.total = Some(sum);
        self.result.passed = self.reaches_target(sum);
        self.result.working = format!("{total} + {} = {sum}", rolled.working);
        self.report(cx);
        Ok(())
    }

    fn roll_again(&mut self, cx: &mut Cx, added: &Dice) -> Flow {
        self.test.added = self.test.added.plus(added);
        self.question.shape = Shape::Game(self.test.clone());
        self.result = d20::roll(cx, &self.question, &self.test)?;
        self.report(cx);
        Ok(())
    }

    pub fn report(&self, cx: &mut Cx) {
        d20::report(cx, &self.question.title, self.question.kind, &self.result);
    }
}
