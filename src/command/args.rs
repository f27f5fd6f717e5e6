use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::table::MINUS;
use super::who::{self, Naming};
use super::{Commands, Context};
use crate::dice::Dice;
use crate::limits;
use crate::model::{Creature, CreatureId};
use crate::words::{Refusal, Token, Word, listed, nearest, refuse, tokens};

/// The words after a command's name. A parser takes what it knows, and whatever is left over
/// refuses the line.
#[derive(Clone)]
pub struct Args<'a, G: Commands> {
    pub context: Context<'a, G>,
    /// The command's usage, for refusals.
    usage: String,
    line: &'a str,
    words: VecDeque<Token>,
    implied: &'a [CreatureId],
    /// The screen's cursor or marks, for a command whose WHO may be left out altogether.
    pub(super) pointed_at: &'a [CreatureId],
    /// The flags and keys that the parser looked for, to suggest one for a misspelling.
    sought: Vec<&'static str>,
    pub(super) targets: Vec<CreatureId>,
    pub(super) naming: Naming,
}

/// A whole number within bounds.
pub fn figure<N>(what: &str, typed: &str, bounds: RangeInclusive<N>) -> Result<N, Refusal>
where
    N: TryFrom<i64> + PartialOrd + Display,
{
    let number = typed
        .replace(['−', '–'], "-")
        .parse::<i64>()
        .ok()
        .and_then(|number| N::try_from(number).ok());
    match number {
        Some(number) if bounds.contains(&number) => Ok(number),
        _ => refuse!(
            "{what} is a whole number from {} to {}, not \"{typed}\"",
            bounds.start(),
            bounds.end()
        ),
    }
}

pub fn is_signed(typed: &str) -> bool {
    typed.starts_with('+') || typed.starts_with(MINUS)
}

/// Like [`figure`], but a sign makes it a change to `old`.
pub fn figure_or_change<N>(
    what: &str,
    typed: &str,
    old: N,
    bounds: RangeInclusive<N>,
) -> Result<N, Refusal>
where
    N: TryFrom<i64> + Into<i64> + PartialOrd + Display + Copy,
{
    if !is_signed(typed) {
        return figure(what, typed, bounds);
    }
    let most = i64::from(limits::AMOUNT);
    let changed = old.into() + figure(&format!("a change of {what}"), typed, -most..=most)?;
    match N::try_from(changed) {
        Ok(changed) if bounds.contains(&changed) => Ok(changed),
        _ => refuse!(
            "{what}={typed} would take {old} to {changed}, and {what} is from {} to {}",
            bounds.start(),
            bounds.end()
        ),
    }
}

impl<'a, G: Commands> Args<'a, G> {
    pub(super) fn new(
        context: Context<'a, G>,
        usage: String,
        line: &'a str,
        implied: &'a [CreatureId],
    ) -> Self {
        let (sought, targets, naming) = Default::default();
        Self {
            context,
            usage,
            line,
            words: tokens(line).into(),
            implied,
            pointed_at: implied,
            sought,
            targets,
            naming,
        }
    }

    pub(super) fn missing(&self, what: &str) -> Refusal {
        Refusal::new(format!("{what} is missing: {}", self.usage))
    }

    /// How many words are left.
    pub(super) fn count(&self) -> usize {
        self.words.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Takes this word if it is all that is left.
    pub(super) fn take_only(&mut self, word: &str) -> bool {
        self.count() == 1 && self.take_if(|only| only.is(word)).is_some()
    }

    /// The next word that is no `KEY=VALUE`.
    pub(super) fn peek(&self) -> Option<&Token> {
        self.words.iter().find(|word| word.pair().is_none())
    }

    pub(super) fn take(&mut self) -> Option<Token> {
        self.take_any(|word| word.pair().is_none())
    }

    pub(super) fn take_if(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        self.peek()
            .is_some_and(wanted)
            .then(|| self.take())
            .flatten()
    }

    /// The first word anywhere in the line that is wanted.
    pub(super) fn take_any(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        self.words
            .iter()
            .position(wanted)
            .and_then(|place| self.words.remove(place))
    }

    /// Likewise, the last.
    pub(super) fn take_last(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        let place = self.words.iter().rposition(wanted)?;
        self.words.remove(place)
    }

    pub(super) fn take_all(&mut self) -> Vec<Token> {
        self.words.drain(..).collect()
    }

    /// Drops the words that a copy of the line has taken.
    pub(super) fn catch_up_with(&mut self, copy: Self) {
        self.words.retain(|word| copy.words.contains(word));
        self.sought = copy.sought;
    }

    /// Moves the next word to the end of the line.
    pub(super) fn put_off(&mut self) {
        let word = self.take();
        self.words.extend(word);
    }

    /// Up to so many of the next words, which stay in the line.
    pub(super) fn next_words(&self, most: usize) -> Vec<String> {
        let words = self.words.iter().filter(|word| word.pair().is_none());
        words.take(most).map(|word| word.text.clone()).collect()
    }

    /// Whether a word stands straight after dice, as their damage type does.
    pub(super) fn follows_dice(&self, word: &str) -> bool {
        let mut neighbours = self.words.iter().zip(self.words.iter().skip(1));
        neighbours.any(|(before, after)| is_dice(before) && after.is(word))
    }

    /// The one creature that the next word names, or else that the screen supplies.
    pub(super) fn peek_one(&self) -> Option<CreatureId> {
        let named = self
            .peek()
            .and_then(|word| who::one(&self.context.campaign.roster, &word.text).ok());
        let implied = self
            .implied
            .first()
            .copied()
            .filter(|_| self.implied.len() == 1);
        named.or(implied)
    }

    /// Whether the screen supplies the WHO.
    pub(super) fn has_implied(&self) -> bool {
        !self.implied.is_empty()
    }

    /// The very next word, which may be a `KEY=VALUE`, if it is wanted.
    pub(super) fn take_front(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        self.words
            .front()
            .is_some_and(wanted)
            .then(|| self.words.pop_front())
            .flatten()
    }

    /// Splits a word at a plus sign within it: `fire+1d6`.
    pub(super) fn split_at_plus(&mut self, mut word: Token) -> Token {
        if let Some(plus) = word.text.find('+') {
            let rest = word.text.split_off(plus);
            self.words.push_front(Token {
                text: rest,
                ..word.clone()
            });
        }
        word
    }

    /// A word that is out of place may be a creature, which must come first.
    pub(super) fn misplaced(&self, word: &Token, why: Refusal) -> Refusal {
        match who::naming(&self.context.campaign.roster, &word.text) {
            Naming::Exact if who::several(&self.context.campaign.roster, &word.text).is_ok() => {
                Refusal::new(format!(
                    "\"{}\" is out of place, for WHO comes first: {}",
                    word.text, self.usage
                ))
            }
            _ => why,
        }
    }

    pub(super) fn need(&mut self, what: &str) -> Result<Token, Refusal> {
        self.take().ok_or_else(|| self.missing(what))
    }

    /// The rest of the line as it was typed.
    pub(super) fn rest(&mut self) -> String {
        match self.words.drain(..).collect::<Vec<_>>().as_slice() {
            [] => String::new(),
            [only] if only.quoted => only.text.clone(),
            [first, ..] => self.line[first.start..].trim().into(),
        }
    }

    pub(super) fn who(&mut self) -> Result<Vec<CreatureId>, Refusal> {
        self.targets = self.implied.to_vec();
        if self.implied.is_empty() {
            let word = self.need("WHO")?;
            self.naming = who::naming(&self.context.campaign.roster, &word.text);
            self.targets = who::several(&self.context.campaign.roster, &word.text)?;
        }
        Ok(self.targets.clone())
    }

    /// For what goes round its targets in turn, where `a,c,c` gives c two of three.
    pub(super) fn who_in_turn(&mut self) -> Result<Vec<CreatureId>, Refusal> {
        let typed = self
            .peek()
            .filter(|_| self.implied.is_empty())
            .map(|word| word.text.clone());
        let each_once = self.who()?;
        let roster = &self.context.campaign.roster;
        let parts = typed.iter().flat_map(|typed| typed.split(','));
        let in_turn: Result<Vec<_>, _> = parts
            .map(|part| who::several(roster, part.trim()))
            .collect();
        // A name may itself hold a comma.
        let in_turn = in_turn.unwrap_or_default().concat();
        let is_the_same = !in_turn.is_empty() && in_turn.iter().all(|who| each_once.contains(who));
        Ok(if is_the_same { in_turn } else { each_once })
    }

    /// A WHO that may be left out, whatever the screen implies.
    pub(super) fn who_if_named(&mut self) -> Result<Option<Vec<CreatureId>>, Refusal> {
        self.implied = &[];
        self.peek().is_some().then(|| self.who()).transpose()
    }

    pub(super) fn one(&mut self) -> Result<CreatureId, Refusal> {
        who::only(&self.context.campaign.roster, &self.who()?)
    }

    pub(super) fn word<W: Word>(&mut self) -> Result<W, Refusal> {
        W::parse(&self.need(&format!("the {}", W::WHAT))?.text)
    }

    pub(super) fn figure<N>(&mut self, what: &str, bounds: RangeInclusive<N>) -> Result<N, Refusal>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        figure(what, &self.need(what)?.text, bounds)
    }

    pub(super) fn has_dice(&self) -> bool {
        self.peek().is_some_and(is_dice)
    }

    pub(super) fn dice(&mut self, what: &str) -> Result<Dice, Refusal> {
        self.sum(what)?.parse()
    }

    /// The text of a number or dice, which may be spaced out: `2d6 + 3`.
    pub(super) fn sum(&mut self, what: &str) -> Result<String, Refusal> {
        let mut text = self.need(what)?.text;
        let is_sign = |word: &Token| word.is("+") || word.is("-");
        while let Some(next) = self.take_if(|next| {
            text.ends_with(['+', '-'])
                || is_sign(next)
                || (is_dice(next) && next.text.starts_with(['+', '-']))
        }) {
            text += &next.text;
        }
        Ok(text)
    }

    /// Like [`Self::dice`], for what cannot be less than nothing.
    pub(super) fn amount(&mut self) -> Result<Dice, Refusal> {
        not_negative(self.dice("the amount")?)
    }

    pub(super) fn flag(&mut self, name: &'static str) -> bool {
        self.sought.push(name);
        self.take_any(|word| word.is(name)).is_some()
    }

    pub(super) fn value(&mut self, key: &'static str) -> Option<String> {
        self.sought.push(key);
        let found = self.take_any(|word| {
            word.pair()
                .is_some_and(|(typed, _)| typed.eq_ignore_ascii_case(key))
        })?;
        found.pair().map(|(_, value)| value.into())
    }

    /// Like [`Self::value`], but it leaves the word in the line.
    pub(super) fn peek_value(&self, key: &str) -> Option<&str> {
        let mut pairs = self.words.iter().filter_map(Token::pair);
        let (_, value) = pairs.find(|(typed, _)| typed.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    pub(super) fn figure_of<N>(
        &mut self,
        key: &'static str,
        bounds: RangeInclusive<N>,
    ) -> Result<Option<N>, Refusal>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        self.value(key)
            .map(|value| figure(key, &value, bounds))
            .transpose()
    }

    pub(super) fn creature_of(&mut self, key: &'static str) -> Result<Option<CreatureId>, Refusal> {
        self.value(key)
            .map(|value| who::one(&self.context.campaign.roster, &value))
            .transpose()
    }

    /// The creature named by `by=`, else the one whose turn it is.
    pub(super) fn actor(&mut self) -> Result<&'a Creature<G>, Refusal> {
        let campaign = self.context.campaign;
        let actor = self
            .creature_of("by")?
            .or(campaign.fight.turn)
            .and_then(|id| campaign.roster.get(id));
        let nobody = || {
            Refusal::new("it is nobody's turn: say who does this with by=WHO, or call `initiative`")
        };
        actor.map(AsRef::as_ref).ok_or_else(nobody)
    }

    /// The cursor follows the turn, so a target that was left out is often the attacker itself.
    pub(super) fn refuse_own_target(
        &self,
        actor: &Creature<G>,
        targets: &[CreatureId],
    ) -> Result<(), Refusal> {
        if targets.contains(&actor.id) {
            refuse!(
                "{} is the one who acts: name another by its tag, or move the cursor to it",
                actor.name
            );
        }
        Ok(())
    }

    /// The N of `xN`.
    pub(super) fn times(&mut self, most: u16) -> Result<Option<u16>, Refusal> {
        let count = self
            .take_any(is_count)
            .map(|word| word.text.chars().skip(1).collect::<String>());
        count
            .map(|count| figure("the count", &count, 1..=most))
            .transpose()
    }

    /// Every `KEY=VALUE` that is left.
    pub(super) fn pairs(&mut self) -> Vec<(String, String)> {
        let taken = std::iter::from_fn(|| self.take_any(|word| word.pair().is_some()));
        taken
            .filter_map(|word| word.pair().map(|(key, value)| (key.into(), value.into())))
            .collect()
    }

    pub(super) fn finish(&self) -> Result<(), Refusal> {
        let Some(stray) = self.words.front() else {
            return Ok(());
        };
        let key = stray.pair().map_or(&*stray.text, |(key, _)| key);
        let mut sought = self.sought.clone();
        sought.dedup();
        match nearest(key, &sought) {
            near if near.is_empty() || near.contains(&key) => {
                let hint = if self.usage.contains(" NAME") && !is_dice(stray) {
                    " (quote a name that has spaces)"
                } else {
                    ""
                };
                Err(self.misplaced(
                    stray,
                    Refusal::new(format!(
                        "\"{}\" does not fit{hint}: {}",
                        stray.text, self.usage
                    )),
                ))
            }
            near => refuse!(
                "\"{}\" does not fit; did you mean {}?",
                stray.text,
                listed(near, "or")
            ),
        }
    }
}

pub fn is_dice(word: &Token) -> bool {
    !word.quoted && Dice::is_attempt(&word.text)
}

pub fn is_count(word: &Token) -> bool {
    let digits = word
        .text
        .strip_prefix(['x', 'X', '×'])
        .filter(|_| !word.quoted);
    digits.is_some_and(|digits| {
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    })
}

pub fn not_negative(dice: Dice) -> Result<Dice, Refusal> {
    if dice.max() < 0 {
        refuse!("{dice} is less than nothing: `damage` takes away, and `heal` gives back");
    }
    Ok(dice)
}
