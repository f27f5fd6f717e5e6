//! From a technique to its line.

use std::fmt;

use super::{Attempt, Price, Resistance, Results, TERMS, Technique, Usage};
use crate::model::l5r::reach_words;
use crate::words::{Word, quoted};

/// The words of a line. One that is bare has no value.
#[derive(Default)]
struct Written(Vec<(&'static str, Option<String>)>);

impl Written {
    fn pair(&mut self, key: &'static str, value: Option<impl ToString>) {
        let value = value.map(|value| value.to_string());
        let value = value.filter(|value| !value.is_empty());
        self.0.extend(value.map(|value| (key, Some(value))));
    }

    fn word(&mut self, key: &'static str, value: Option<impl Word>) {
        self.pair(key, value.map(Word::word));
    }

    fn flag(&mut self, word: &'static str, is_set: bool) {
        self.0.extend(is_set.then_some((word, None)));
    }

    fn attempt(&mut self, attempt: &Attempt) {
        let skills = match attempt.skills.is_empty() {
            true => "weapon".into(),
            false => words(&attempt.skills).join(","),
        };
        self.pair("skill", Some(skills));
        self.pair("tn", Some(&attempt.tn));
        let discipline = attempt.discipline.map(Word::word);
        for word in words(&attempt.types).into_iter().chain(discipline) {
            self.flag(word, true);
        }
        self.flag("strike", attempt.is_strike);
        self.flag("iaijutsu", attempt.is_iaijutsu);
        self.pair("targets", attempt.targets.as_ref());
        self.pair("range", attempt.reach.map(reach_words));
        self.pair("burst", attempt.burst);
    }

    fn price(&mut self, price: &Price) {
        self.pair("cost", Some(price.cost_words()));
        let mut occasions = [
            words(&price.skills),
            words(&price.groups),
            words(&price.types),
        ]
        .concat();
        occasions.extend(price.needs_hit.then_some("hit"));
        self.pair("when", Some(occasions.join(",")));
    }

    fn results(&mut self, results: &Results) {
        self.pair("damage", results.damage.as_ref());
        self.flag("supernatural", results.supernatural);
        self.flag("direct", results.direct);
        self.pair("deadliness", results.deadliness.as_ref());
        self.pair("crit", results.critical.as_ref());
        self.pair("heal", results.heal.as_ref());
        self.pair("strife", results.strife.as_ref());
        let gives: Vec<&str> = results.gives.iter().map(|id| &**id).collect();
        self.pair("gives", Some(gives.join(",")));
        self.pair("resist", results.resist.as_ref().map(resistance));
        for (change, amount) in &results.changes {
            self.pair(change.word(), Some(amount.signed()));
        }
        self.word("against", results.against);
        self.word("until", results.until);
        self.pair("as", results.called.as_ref());
        self.word("to", results.to);
        self.pair("say", Some(&results.say));
    }
}

fn words<W: Word>(list: &[W]) -> Vec<&'static str> {
    list.iter().map(|each| each.word()).collect()
}

fn resistance(resist: &Resistance) -> String {
    let mut text = format!("{}:{}", resist.skill.word(), resist.tn);
    for (ring, tn) in &resist.tn_by_ring {
        text += &format!(",{}:{tn}", ring.word());
    }
    text
}

impl Price {
    /// `2`, or `1+`.
    pub fn cost_words(&self) -> String {
        format!("{}{}", self.cost, if self.repeats { "+" } else { "" })
    }
}

impl Technique {
    /// The words of its line after the name: each key with its value, and each bare word with none.
    pub fn terms(&self) -> Vec<(&'static str, Option<String>)> {
        let mut written = Written::default();
        match &self.usage {
            Usage::Action(attempt) => written.attempt(attempt),
            Usage::Purchase(price) => written.price(price),
            Usage::Trigger(moment) => written.word("on", Some(*moment)),
        }
        written.word("ring", self.ring);
        written.results(&self.results);
        written.word("per", self.per);
        // A bare word that `TERMS` does not list stands with the types of action.
        let place = |key: &str| {
            TERMS
                .iter()
                .position(|(form, _)| form.split('=').next() == Some(key))
        };
        let Written(mut terms) = written;
        terms.sort_by_key(|(key, _)| place(key).or(place("attack")));
        terms
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        for (key, value) in self.terms() {
            match value {
                Some(value) => write!(f, " {key}={}", quoted(&value))?,
                None => write!(f, " {key}")?,
            }
        }
        Ok(())
    }
}

impl From<Technique> for String {
    fn from(technique: Technique) -> Self {
        technique.to_string()
    }
}
