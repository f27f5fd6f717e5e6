//! How an action gets its answers, its offers and its dice.

use super::{Cx, Flow, Stop, unless_skipped};
use crate::dice::{Dice, Rolled};
use crate::model::{Answer, Choice, CreatureId, DicePolicy, Offer, Question, Shape, Taking};
use crate::rules::Rules;
use crate::words::{Slug, refuse};

impl<G: Rules> Cx<'_, G> {
    /// Whether a creature's roll or choice is put to the table. That depends on whose it is, and on
    /// the `dice` option.
    pub fn is_asked(&self, question: &Question<G>) -> Flow<bool> {
        let players = self.peek(question.who)?.is_pc();
        Ok(match self.campaign.options.dice {
            DicePolicy::Ask => true,
            DicePolicy::Players => players,
            DicePolicy::Auto => players && !question.is_roll(),
        })
    }

    /// A creature's roll or choice.
    pub fn ask(&mut self, question: &Question<G>) -> Flow<Answer<G>> {
        self.answer(question, self.is_asked(question)?)
    }

    /// The GM's own roll or choice. The choice is always asked.
    pub fn ask_gm(&mut self, question: &Question<G>) -> Flow<Answer<G>> {
        let is_asked = !question.is_roll() || self.campaign.options.dice == DicePolicy::Ask;
        let answer = self.answer(question, is_asked);
        if let (Err(Stop::Asks), Some(open)) = (&answer, &mut self.question) {
            open.is_gms_roll = open.is_roll();
        }
        answer
    }

    fn answer(&mut self, question: &Question<G>, asked: bool) -> Flow<Answer<G>> {
        match self.answers.to(&self.campaign, question, asked) {
            Some(Answer::Skip) => {
                self.say(format_args!("Skipped: {}", question.title));
                Err(Stop::Skipped)
            }
            Some(Answer::Lapsed) => {
                self.say(format_args!("Lapses: {}", question.title));
                Err(Stop::Skipped)
            }
            Some(answer) => Ok(answer),
            None => {
                self.question = Some(Box::new(question.clone()));
                Err(Stop::Asks)
            }
        }
    }

    /// Marks the moment when something optional could happen. A rule calls it only if the owner can
    /// afford it, and it would change something. If it is taken, this returns its terms, and the
    /// rule pays for it and applies it.
    pub fn offer(&mut self, offer: Offer) -> Option<Taking> {
        self.answers.offer(&self.campaign, offer)
    }

    /// See [`Decider::aim_again`](crate::rules::Decider::aim_again).
    pub fn aim_again(&mut self, by: CreatureId) -> Option<CreatureId> {
        self.answers.decider()?.aim_again(&self.campaign, by)
    }

    /// A yes or no with no default, which is always asked. `None` if it was skipped.
    pub fn decide(
        &mut self,
        kind: G::Kind,
        who: CreatureId,
        title: String,
        stakes: String,
    ) -> Flow<Option<bool>> {
        self.yes_or_no(&Question::yes_or_no(kind, who, title).noting(stakes))
    }

    /// `None` if it was skipped.
    pub fn yes_or_no(&mut self, question: &Question<G>) -> Flow<Option<bool>> {
        Ok(unless_skipped(self.ask_gm(question))?.map(|answer| answer == Answer::Yes))
    }

    /// A creature's pick of `count` choices. With no more than that to choose from, nothing is
    /// asked.
    pub fn pick(
        &mut self,
        kind: G::Kind,
        who: CreatureId,
        title: String,
        choices: Vec<Choice>,
        count: usize,
    ) -> Flow<Vec<Slug>> {
        self.picked(&Question::new(
            kind,
            who,
            title,
            Shape::Pick { choices, count },
        ))
    }

    /// Like [`Self::pick`], for a question that is ready.
    pub fn picked(&mut self, question: &Question<G>) -> Flow<Vec<Slug>> {
        let Shape::Pick { choices, count } = &question.shape else {
            refuse!("that question has nothing to pick from");
        };
        let first = choices.iter().take(*count).map(|choice| choice.id.clone());
        if choices.len() <= *count {
            return Ok(first.collect());
        }
        match self.ask(question)? {
            Answer::Names(picked) => Ok(picked),
            _ => Ok(first.collect()),
        }
    }

    pub fn die(&mut self, who: CreatureId, kind: G::Kind, sides: u16) -> Flow<u16> {
        self.answers.die(who, kind, sides).ok_or(Stop::Unrolled)
    }

    /// The face of the die that a question asks for, and how the log marks it.
    pub fn face(&mut self, question: &Question<G>) -> Flow<(u16, &'static str)> {
        match (self.ask(question)?, &question.shape) {
            (Answer::Face(face), _) => Ok((face, " (typed)")),
            (_, Shape::Die { sides }) => Ok((self.die(question.who, question.kind, *sides)?, "")),
            _ => refuse!("that does not answer this roll"),
        }
    }

    /// Rolls without asking.
    pub fn throw(&mut self, who: CreatureId, kind: G::Kind, dice: &Dice) -> Flow<Rolled> {
        let is_worded = self.keeps_log;
        let mut rolled = Rolled::default();
        let working = is_worded.then_some(&mut rolled.working);
        rolled.total = dice.roll(working, |sides| self.die(who, kind, sides))?;
        Ok(rolled)
    }

    /// The total of the `dice` that a question asks for: its creature's `own`, or the GM's. A flat
    /// amount is not asked.
    pub fn total(&mut self, question: &Question<G>, dice: &Dice, own: bool) -> Flow<Rolled> {
        let answer = match own {
            _ if !dice.has_dice() => Answer::Default,
            true => self.ask(question)?,
            false => self.ask_gm(question)?,
        };
        match answer {
            Answer::Total { total, bonus } => {
                let total = total - bonus + dice.bonus();
                Ok(Rolled {
                    total,
                    working: format!("{dice} {}", typed(total, dice.min(), dice.max())),
                })
            }
            _ => self.throw(question.who, question.kind, dice),
        }
    }

    /// An amount that the GM gave as dice or a number, logged if it was rolled. Never below 0.
    pub fn amount(
        &mut self,
        kind: G::Kind,
        about: CreatureId,
        what: &str,
        dice: &Dice,
    ) -> Flow<u32> {
        let rolled = self.total(
            &Question::new(
                kind,
                about,
                format!("{what}: {dice}"),
                Shape::Total(dice.clone()),
            ),
            dice,
            false,
        )?;
        if dice.has_dice() {
            self.say(format_args!(
                "{what}: {} = {}",
                rolled.working, rolled.total
            ));
        }
        Ok(at_least_zero(rolled.total))
    }
}

/// How the log marks a total from the table, with a remark if the dice could not have given it.
pub fn typed(total: i64, min: i64, max: i64) -> String {
    match (min..=max).contains(&total) {
        true => "(typed)".into(),
        false => format!("(typed; the sheet allows {min} to {max})"),
    }
}

pub fn at_least_zero(total: i64) -> u32 {
    total.clamp(0, u32::MAX.into()) as u32
}
