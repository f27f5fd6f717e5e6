use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Answers, Done, Outcome, Rules, secrets};
use crate::dice::{Dice, Rolled};
use crate::model::{
    Action, Answer, Campaign, Card, Chapter, Choice, Creature, CreatureId, Deed, DicePolicy, Fact,
    LogEntry, Offer, Question, Shape, Tone, TriggerId, TurningPoint,
};
use crate::words::{Refusal, Slug, Text, refuse};

/// Why a rule stopped short.
#[derive(Debug)]
pub enum Stop {
    /// It has put a question, which its [`Cx`] holds.
    Asks,
    /// The GM left this step out, and with it whatever would have followed.
    Skipped,
    Unrolled,
    Refused(Refusal),
}

impl From<Refusal> for Stop {
    fn from(why: Refusal) -> Self {
        Self::Refused(why)
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

/// All that one running action can see and do.
pub struct Cx<'a, G: Rules> {
    pub campaign: Campaign<G>,
    pub content: &'a G::Content,
    /// The triggers that led to this action, oldest first.
    pub(super) chain: Vec<TriggerId>,
    pub(super) answers: Answers<'a, G>,
    /// Off, nothing is logged, so a rule need not word anything.
    pub keeps_log: bool,
    question: Option<Box<Question<G>>>,
    log: Vec<LogEntry>,
    /// A creature has been changed since the last line of the log, so the next line tells of a change.
    has_untold_change: bool,
    /// The places of such lines. While a question is open the changes are not made, so these are held back.
    lines_of_change: Vec<usize>,
    follow_ups: Vec<Action<G>>,
    last: Vec<Action<G>>,
    cut_short: Vec<CreatureId>,
    edited: BTreeSet<CreatureId>,
    corrected: Option<Campaign<G>>,
}

impl<'a, G: Rules> Cx<'a, G> {
    pub(super) fn new(
        campaign: Campaign<G>,
        content: &'a G::Content,
        answers: Answers<'a, G>,
        keeps_log: bool,
    ) -> Self {
        Self {
            campaign,
            content,
            chain: Vec::new(),
            answers,
            keeps_log,
            question: None,
            log: Vec::new(),
            has_untold_change: false,
            lines_of_change: Vec::new(),
            follow_ups: Vec::new(),
            last: Vec::new(),
            cut_short: Vec::new(),
            edited: BTreeSet::new(),
            corrected: None,
        }
    }

    pub(super) fn settle(&mut self, before: &Campaign<G>) -> Flow {
        while let Some(&who) = self.edited.first() {
            if self.campaign.roster.get(who).is_some() {
                super::pools::settle(self, who)?;
                G::settle(self, who, before.roster.get(who).map(Arc::as_ref))?;
            }
            self.edited.remove(&who);
        }
        Ok(())
    }

    pub(super) fn finish(self, before: &Campaign<G>, result: Flow) -> Outcome<G> {
        let Self {
            mut campaign,
            question,
            mut log,
            lines_of_change,
            mut follow_ups,
            last,
            cut_short,
            corrected,
            ..
        } = self;
        secrets::mark(&mut log, before, &campaign);
        match result {
            Ok(()) | Err(Stop::Skipped) => {
                secrets::show_latest_card(&mut campaign, &log);
                follow_ups.extend(last);
                Outcome::Done(Box::new(Done {
                    campaign,
                    log,
                    follow_ups,
                    cut_short,
                }))
            }
            Err(Stop::Asks) => {
                let Some(question) = question else {
                    return Outcome::Refused(Refusal::new("a rule stopped with no question"));
                };
                for place in lines_of_change.into_iter().rev() {
                    log.remove(place);
                }
                Outcome::Asks {
                    question,
                    log,
                    corrected: corrected.map(Box::new),
                }
            }
            Err(Stop::Unrolled) => Outcome::Unrolled,
            Err(Stop::Refused(why)) => Outcome::Refused(why),
        }
    }

    /// The creature as it is now. Later edits do not show in it.
    pub fn get(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        self.campaign.roster.get(who).cloned().ok_or_else(has_left)
    }

    pub fn living(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        let creature = self.get(who)?;
        if let Some(why) = G::beyond_reach(&creature) {
            refuse!("{} {why}", creature.name);
        }
        Ok(creature)
    }

    /// The first living target, and all of them. Refused only if there is none.
    pub fn those_living(&self, targets: &[CreatureId]) -> Flow<(CreatureId, Vec<CreatureId>)> {
        let alive: Vec<_> = targets
            .iter()
            .copied()
            .filter(|&who| self.living(who).is_ok())
            .collect();
        let first = alive.first().or(targets.first()).ok_or_else(has_left)?;
        Ok((self.living(*first)?.id, alive))
    }

    pub fn edit(&mut self, who: CreatureId) -> Flow<&mut Creature<G>> {
        self.edited.insert(who);
        self.has_untold_change = true;
        self.campaign.roster.get_mut(who).ok_or_else(has_left)
    }

    /// Has a creature settled after this action, for when something that it depends on has changed.
    pub fn recheck(&mut self, who: CreatureId) {
        self.edited.insert(who);
    }

    pub fn sheet(&mut self, who: CreatureId) -> Flow<&mut G::Sheet> {
        self.edit(who).map(|creature| &mut creature.sheet)
    }

    pub fn name(&self, who: CreatureId) -> String {
        self.campaign.roster.name(who).to_owned()
    }

    /// Lets the changes so far stand while a question is open. The action will make them again when it is rerun.
    pub fn keep_correction(&mut self) {
        self.corrected = Some(self.campaign.clone());
        self.lines_of_change.clear();
    }

    /// Queues an action to run as soon as this one is done.
    pub fn then(&mut self, action: G::Action) {
        self.queue(Action::Game(action));
    }

    pub fn queue(&mut self, action: Action<G>) {
        self.follow_ups.push(action);
    }

    /// Queues an action behind all the other follow-ups.
    pub fn afterwards(&mut self, action: G::Action) {
        self.last.push(Action::Game(action));
    }

    /// Drops the game's actions that are queued behind this one for any of these creatures.
    pub fn cut_short(&mut self, creatures: &[CreatureId]) {
        self.cut_short.extend(creatures);
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.tell(Tone::Plain, text);
    }

    pub fn tell(&mut self, tone: Tone, text: impl AsRef<str>) {
        if !self.keeps_log {
            return;
        }
        if std::mem::take(&mut self.has_untold_change) {
            self.lines_of_change.push(self.log.len());
        }
        self.log.push(LogEntry {
            round: self.campaign.fight.round,
            text: Text::new(text),
            tone,
            ..LogEntry::default()
        });
    }

    /// Adds to the last line a fact about a creature, for the recap.
    pub fn record(&mut self, who: CreatureId, deed: Deed) {
        if let (Some(entry), Some(creature)) = (self.log.last_mut(), self.campaign.roster.get(who))
            && !G::is_backstage(&creature.sheet)
        {
            entry.facts.push(Fact {
                who: creature.who(),
                deed,
                secret: false,
            });
        }
    }

    /// Logs a turning point.
    pub fn turn(&mut self, who: CreatureId, turn: TurningPoint, text: impl AsRef<str>) {
        self.tell(
            if matches!(turn, TurningPoint::Rises | TurningPoint::LastStand) {
                Tone::Good
            } else {
                Tone::Bad
            },
            text,
        );
        self.record(who, Deed::Turned(turn));
    }

    /// Logs damage, and credits it to `by`.
    pub fn hurt(
        &mut self,
        who: CreatureId,
        by: Option<CreatureId>,
        [dealt, taken]: [u32; 2],
        text: impl AsRef<str>,
    ) {
        self.say(text);
        self.record(
            who,
            Deed::Hurt {
                by: by
                    .and_then(|by| self.campaign.roster.get(by))
                    .map(|by| by.who()),
                dealt,
                taken,
            },
        );
    }

    pub fn chapter(&mut self, chapter: Chapter, text: impl AsRef<str>) {
        self.tell(Tone::Heading, text);
        self.log
            .last_mut()
            .into_iter()
            .for_each(|entry| entry.chapter = Some(chapter.clone()));
    }

    /// Logs a line with its card.
    pub fn announce(&mut self, who: CreatureId, tone: Tone, text: String, card: Card) {
        self.tell(tone, text);
        self.record(who, Deed::Card(card));
    }

    /// Whether a creature's roll or choice is put to the table. That depends on whose it is, and on the `dice` option.
    pub fn is_asked(&self, question: &Question<G>) -> Flow<bool> {
        let players = self.get(question.who)?.is_pc();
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
        self.answer(
            question,
            !question.is_roll() || self.campaign.options.dice == DicePolicy::Ask,
        )
    }

    fn answer(&mut self, question: &Question<G>, asked: bool) -> Flow<Answer<G>> {
        match self.answers.to(&self.campaign, question, asked) {
            Some(Answer::Skip) => {
                self.say(format!("Skipped: {}", question.title));
                Err(Stop::Skipped)
            }
            Some(Answer::Lapsed) => {
                self.say(format!("Lapses: {}", question.title));
                Err(Stop::Skipped)
            }
            Some(answer) => Ok(answer),
            None => {
                if let Some(Answer::Total { total, .. }) = self.answers.outdated.take() {
                    self.say(format!(
                        "That was rolled as {total}, with other dice: roll only what is new, and give the total"
                    ));
                }
                self.question = Some(Box::new(question.clone()));
                Err(Stop::Asks)
            }
        }
    }

    /// Marks the moment when something optional could happen. A rule calls it only if the owner can afford it, and it
    /// would change something. If it is taken, this returns its targets, and the rule pays for it and applies it.
    pub fn offer(&mut self, offer: Offer) -> Option<Vec<CreatureId>> {
        self.answers.offer(&self.campaign, offer)
    }

    /// A yes or no with no default, which is always asked. `None` if it was skipped.
    pub fn decide(
        &mut self,
        kind: G::Kind,
        who: CreatureId,
        title: String,
        stakes: String,
    ) -> Flow<Option<bool>> {
        let question =
            Question::new(kind, who, title, Shape::YesNo { default: None }).noting(stakes);
        Ok(unless_skipped(self.ask_gm(&question))?.map(|answer| answer == Answer::Yes))
    }

    /// A creature's pick of `count` choices. With no more than that to choose from, nothing is asked.
    pub fn pick(
        &mut self,
        kind: G::Kind,
        who: CreatureId,
        title: String,
        choices: Vec<Choice>,
        count: usize,
    ) -> Flow<Vec<Slug>> {
        let first = choices
            .iter()
            .take(count)
            .map(|choice| choice.id.clone())
            .collect();
        if choices.len() <= count {
            return Ok(first);
        }
        match self.ask(&Question::new(
            kind,
            who,
            title,
            Shape::Pick { choices, count },
        ))? {
            Answer::Names(picked) => Ok(picked),
            _ => Ok(first),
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
        dice.roll(|sides| self.die(who, kind, sides))
    }

    /// The total of the `dice` that a question asks for: its creature's `own`, or the GM's. A flat amount is not asked.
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
            self.say(format!("{what}: {} = {}", rolled.working, rolled.total));
        }
        Ok(at_least_zero(rolled.total))
    }
}

fn has_left() -> Stop {
    Stop::Refused(Refusal::new("that creature has left the roster"))
}

/// For a step that the rule can go on without.
pub fn unless_skipped<T>(step: Flow<T>) -> Flow<Option<T>> {
    match step {
        Err(Stop::Skipped) => Ok(None),
        step => step.map(Some),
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
