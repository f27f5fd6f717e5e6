//! The additions, Advantage and Disadvantage on one roll, each with its source.

use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{Ability, D20Test};
use crate::words::Word;

#[derive(Debug, Clone, Copy)]
pub(super) enum RollChange<'a> {
    Adds(&'a Dice),
    Mode(Mode),
    NoAdvantage,
    CriticalDice(usize),
    Fails,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Source<'a> {
    name: &'a str,
    /// It is the target's, rather than the roller's own.
    is_of_target: bool,
}

impl std::fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whose = if self.is_of_target { "target " } else { "" };
        write!(f, "{whose}{}", self.name)
    }
}

#[derive(Debug, Default)]
pub struct RollModifiers<'a>(Vec<(Source<'a>, RollChange<'a>)>);

impl<'a> RollModifiers<'a> {
    pub(super) fn add(&mut self, name: &'a str, change: RollChange<'a>) {
        let source = Source {
            name,
            is_of_target: false,
        };
        self.0.push((source, change));
    }

    /// Takes in what bears on the same roll from the side of its target.
    pub(super) fn add_targets(&mut self, targets: Self) {
        for (mut source, change) in targets.0 {
            source.is_of_target = true;
            self.0.push((source, change));
        }
    }

    fn additions(&self) -> impl Iterator<Item = (Source<'a>, &'a Dice)> {
        self.0.iter().filter_map(|&(source, change)| match change {
            RollChange::Adds(dice) => Some((source, dice)),
            _ => None,
        })
    }

    fn modes(&self) -> impl Iterator<Item = (Source<'a>, Mode)> {
        self.0.iter().filter_map(|&(source, change)| match change {
            RollChange::Mode(mode) => Some((source, mode)),
            _ => None,
        })
    }

    /// `dice`, with all that is added to them.
    pub fn added_to(&self, dice: &Dice) -> Dice {
        self.additions()
            .fold(dice.clone(), |sum, (_, more)| sum.plus(more))
    }

    pub fn added(&self) -> Dice {
        self.added_to(&Dice::default())
    }

    pub fn mode(&self) -> Mode {
        if self.0.is_empty() {
            return Mode::Plain;
        }
        let has = |mode| self.modes().any(|(_, each)| each == mode);
        let mut changes = self.0.iter().map(|(_, change)| change);
        let may_have_advantage = !changes.any(|it| matches!(it, RollChange::NoAdvantage));
        let has_advantage = has(Mode::Advantage) && may_have_advantage;
        match has(Mode::Plain) {
            true => Mode::Plain,
            false => Mode::of(has_advantage, has(Mode::Disadvantage)),
        }
    }

    /// `dice` as a critical hit rolls them.
    pub(super) fn on_a_critical_hit(&self, dice: &Dice) -> Dice {
        let counts = self.0.iter().filter_map(|(_, change)| match change {
            RollChange::CriticalDice(count) => i32::try_from(*count).ok(),
            _ => None,
        });
        let doubled = dice.doubled();
        let more = counts.max().and_then(|more| doubled.with_more_dice(more));
        more.unwrap_or(doubled)
    }

    /// What fails it without a roll.
    pub(super) fn fails(&self) -> Option<String> {
        let found = self
            .0
            .iter()
            .rfind(|(_, change)| matches!(change, RollChange::Fails));
        found.map(|(source, _)| source.to_string())
    }

    /// `Focused +1d8`, `Mania: disadvantage`.
    pub(super) fn reasons(&self) -> Vec<String> {
        let mut sums: Vec<(Source, Dice)> = Vec::new();
        for (source, dice) in self.additions() {
            match sums.iter_mut().find(|(each, _)| *each == source) {
                Some((_, sum)) => *sum = sum.plus(dice),
                None => sums.push((source, dice.clone())),
            }
        }
        let added = sums
            .iter()
            .map(|(source, dice)| format!("{source} {}", dice.signed()));
        let modes = self
            .modes()
            .map(|(source, mode)| format!("{source}: {}", mode.word()));
        let changes = self.0.iter();
        let bars = changes.filter(|(_, change)| matches!(change, RollChange::NoAdvantage));
        let bars = bars.map(|(source, _)| format!("{source}: no advantage"));
        added.chain(modes).chain(bars).collect()
    }

    pub(super) fn test(
        &self,
        ability: Option<Ability>,
        modifier: &Dice,
        target: Option<i64>,
    ) -> D20Test {
        if self.0.is_empty() {
            return D20Test::plain(ability, modifier.clone(), target);
        }
        D20Test {
            mode: self.mode(),
            reasons: self.reasons(),
            fails: self.fails(),
            ..D20Test::plain(ability, self.added_to(modifier), target)
        }
    }
}
