//! From a line to a technique.

use super::terms::{Terms, known_words};
use super::{
    ActionType, Attempt, Change, Discipline, Lasting, Moment, Period, Price, Recipient, Resistance,
    Results, Technique, Usage,
};
use crate::limits;
use crate::model::l5r::{Amount, Ring, Skill, SkillGroup, read_reach};
use crate::words::{Refusal, Slug, Token, Word, pick, refuse, tokens, with_full_stop};

const ACTION: &str = "ash-dart skill=theology ring=fire tn=2 attack invocation damage=ring+bonus";
const PURCHASE: &str = "stone-guard cost=1+ when=martial ring=earth armor=+spent until=turn";
const TRIGGER: &str = "hard-shell on=crit-taken per=round severity=-armor-rank";

const GREATEST_COUNT: u8 = 20;

impl Technique {
    /// Reads the words after its name. A refusal has the word at fault, and a line that is right.
    pub fn read(name: &str, words: Vec<Token>) -> Result<Self, Refusal> {
        let mut example = ACTION;
        let technique = Terms::new(words).and_then(|terms| {
            if terms.has("cost") {
                example = PURCHASE;
            } else if terms.has("on") {
                example = TRIGGER;
            }
            Self::from_terms(name, terms)
        });
        technique.map_err(|why| with_example(&why, example))
    }

    /// A technique on each line. Empty lines, and those that start with #, are passed over.
    /// `fit` may refuse each, or change it.
    pub fn read_lines(
        text: &str,
        fit: impl Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Vec<Self>, Refusal> {
        let mut techniques: Vec<Self> = Vec::new();
        let text = text.replace("\r\n", "\n");
        for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let terms = match line.split_once(char::is_whitespace) {
                Some((first, rest)) if first.eq_ignore_ascii_case("technique") => rest,
                _ => line,
            };
            let read = Self::try_from(terms.to_owned())
                .and_then(|mut technique| fit(&mut technique).map(|()| technique));
            match read {
                Ok(technique)
                    if techniques
                        .iter()
                        .any(|earlier| earlier.is_called(&technique.name)) =>
                {
                    refuse!("line {number}: {} is defined twice", technique.name)
                }
                Ok(technique) => techniques.push(technique),
                Err(why) => refuse!("line {number}: {why}"),
            }
        }
        Ok(techniques)
    }

    /// A refusal of this technique, with a right line of its kind.
    pub fn refusal(&self, why: &Refusal) -> Refusal {
        let example = match self.usage {
            Usage::Action(_) => ACTION,
            Usage::Purchase(_) => PURCHASE,
            Usage::Trigger(_) => TRIGGER,
        };
        with_example(why, example)
    }

    /// Each bare word that a line can have, and each key with its equals sign.
    pub fn words() -> Vec<&'static str> {
        known_words()
    }

    fn from_terms(name: &str, mut terms: Terms) -> Result<Self, Refusal> {
        terms.refuse_unknown()?;
        let (usage, what) = match ["skill", "cost", "on"].map(|key| terms.has(key)) {
            [true, false, false] => (Usage::Action(attempt(&mut terms)?), "an action"),
            [false, true, false] => (Usage::Purchase(price(&mut terms)?), "a purchase"),
            [false, false, true] => {
                let moment = terms.value("on", Moment::parse)?;
                (Usage::Trigger(moment.unwrap_or(Moment::Hit)), "a trigger")
            }
            _ => refuse!(
                "give exactly one of skill= for an action, cost= for a purchase and on= for a trigger"
            ),
        };
        let technique = Self {
            name: self::name(name)?,
            usage,
            ring: terms.value("ring", Ring::parse)?,
            per: terms.value("per", Period::parse)?,
            results: results(&mut terms)?,
        };
        terms.finish(what)?;
        technique.check()?;
        Ok(technique)
    }
}

impl TryFrom<String> for Technique {
    type Error = Refusal;

    /// Its name, and then its terms.
    fn try_from(line: String) -> Result<Self, Refusal> {
        if line.chars().count() > limits::LINE {
            refuse!("a line has at most {} characters", limits::LINE);
        }
        let mut words = tokens(&line).into_iter();
        let name = words.next().unwrap_or_default();
        Self::read(&name.text, words.collect())
    }
}

fn with_example(why: &Refusal, example: &str) -> Refusal {
    let why = with_full_stop(&why.to_string());
    Refusal::new(format!("{why} For example: {example}"))
}

fn name(typed: &str) -> Result<Slug, Refusal> {
    let name = Slug::new(typed);
    if !name.starts_with(char::is_alphabetic) || name.chars().count() > limits::NAME {
        refuse!(
            "\"{typed}\" is no name: one starts with a letter, and has at most {}",
            limits::NAME
        );
    }
    Ok(name)
}

fn items(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(',').map(str::trim)
}

fn count(typed: &str) -> Result<u8, Refusal> {
    match typed.parse() {
        Ok(count @ 1..=GREATEST_COUNT) => Ok(count),
        _ => refuse!("it takes a whole number from 1 to {GREATEST_COUNT}"),
    }
}

/// A TN or a number of targets.
fn at_least_one(typed: &str) -> Result<Amount, Refusal> {
    let amount = Amount::read(typed)?;
    if amount.fixed().is_some_and(|fixed| fixed < 1) {
        refuse!("it must be at least 1");
    }
    Ok(amount)
}

fn not_negative(typed: &str) -> Result<Amount, Refusal> {
    let amount = Amount::read(typed)?;
    if amount.fixed().is_some_and(|fixed| fixed < 0) {
        refuse!("it cannot be less than 0");
    }
    Ok(amount)
}

fn attempt(terms: &mut Terms) -> Result<Attempt, Refusal> {
    let skills = terms.value("skill", |typed| {
        match typed.eq_ignore_ascii_case("weapon") {
            true => Ok(Vec::new()),
            false => items(typed).map(Skill::parse).collect(),
        }
    })?;
    let Some(tn) = terms.value("tn", at_least_one)? else {
        refuse!("an action needs tn=");
    };
    let discipline = match terms.flags::<Discipline>()[..] {
        [] => None,
        [only] => Some(only),
        [one, other, ..] => refuse!("it cannot be both {} and {}", one.word(), other.word()),
    };
    Ok(Attempt {
        skills: skills.unwrap_or_default(),
        tn,
        targets: terms.value("targets", at_least_one)?,
        reach: terms.value("range", read_reach)?,
        types: terms.flags(),
        discipline,
        is_strike: terms.flag("strike"),
        is_iaijutsu: terms.flag("iaijutsu"),
        burst: terms.value("burst", count)?,
    })
}

/// One word of `when=`.
#[derive(Clone, Copy)]
enum Occasion {
    Skill(Skill),
    Group(SkillGroup),
    Type(ActionType),
    Hit,
}

fn occasion(typed: &str) -> Result<Occasion, Refusal> {
    let mut all = vec![("hit", Occasion::Hit)];
    all.extend(
        ActionType::ALL
            .iter()
            .map(|&it| (it.word(), Occasion::Type(it))),
    );
    all.extend(
        SkillGroup::ALL
            .iter()
            .map(|&it| (it.word(), Occasion::Group(it))),
    );
    all.extend(
        Skill::ALL
            .iter()
            .map(|&it| (it.word(), Occasion::Skill(it))),
    );
    pick("skill, group or kind of check", typed, all)
}

fn price(terms: &mut Terms) -> Result<Price, Refusal> {
    let cost = terms.value("cost", |typed| {
        let once = typed.strip_suffix('+');
        Ok((count(once.unwrap_or(typed))?, once.is_some()))
    })?;
    let (cost, repeats) = cost.unwrap_or((1, false));
    let mut price = Price {
        cost,
        repeats,
        skills: Vec::new(),
        groups: Vec::new(),
        types: Vec::new(),
        needs_hit: false,
    };
    let occasions: Option<Vec<_>> =
        terms.value("when", |typed| items(typed).map(occasion).collect())?;
    for occasion in occasions.unwrap_or_default() {
        match occasion {
            Occasion::Skill(skill) => price.skills.push(skill),
            Occasion::Group(group) => price.groups.push(group),
            Occasion::Type(action_type) => price.types.push(action_type),
            Occasion::Hit => price.needs_hit = true,
        }
    }
    Ok(price)
}

fn results(terms: &mut Terms) -> Result<Results, Refusal> {
    let mut changes = Vec::new();
    for &change in Change::ALL {
        let amount = terms.value(change.word(), Amount::read)?;
        changes.extend(amount.map(|amount| (change, amount)));
    }
    let gives = terms.value("gives", |typed| items(typed).map(name).collect())?;
    Ok(Results {
        damage: terms.value("damage", not_negative)?,
        supernatural: terms.flag("supernatural"),
        direct: terms.flag("direct"),
        deadliness: terms.value("deadliness", not_negative)?,
        critical: terms.value("crit", not_negative)?,
        heal: terms.value("heal", not_negative)?,
        strife: terms.value("strife", Amount::read)?,
        gives: gives.unwrap_or_default(),
        resist: terms.value("resist", resistance)?,
        changes,
        against: terms.value("against", ActionType::parse)?,
        until: terms.value("until", Lasting::parse)?,
        called: terms.value("as", name)?,
        to: terms.value("to", Recipient::parse)?,
        say: terms
            .value("say", |typed| Ok(typed.into()))?
            .unwrap_or_default(),
    })
}

/// `fitness:3,air:4,water:1`.
fn resistance(typed: &str) -> Result<Resistance, Refusal> {
    let mut parts = items(typed).map(|part| match part.split_once(':') {
        Some((name, tn)) => Ok((name, at_least_one(tn)?)),
        None => Err(Refusal::new("write it as SKILL:TN, and then any RING:TN")),
    });
    let Some((skill, tn)) = parts.next().transpose()? else {
        refuse!("it is empty");
    };
    let mut resistance = Resistance {
        skill: Skill::parse(skill)?,
        tn,
        tn_by_ring: Vec::new(),
    };
    for part in parts {
        let (ring, tn) = part?;
        let ring = Ring::parse(ring)?;
        if resistance
            .tn_by_ring
            .iter()
            .any(|(earlier, _)| *earlier == ring)
        {
            refuse!("{ring} is given twice");
        }
        resistance.tn_by_ring.push((ring, tn));
    }
    Ok(resistance)
}
