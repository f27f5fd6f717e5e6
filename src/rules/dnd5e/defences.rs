//! What a creature's defences leave of the damage of one type.

use std::fmt;

use super::InEffect;
use crate::model::dnd5e::{Blow, Harm, Protection};

const HALVED: &str = "halved";

/// The damage of one type that a creature takes, and how it came to that.
pub(super) struct Share {
    pub harm: Harm,
    rolled: u32,
    reasons: Vec<&'static str>,
}

impl Share {
    /// Takes some of it away, for a reason that its line will show.
    pub fn give_up(&mut self, amount: u32, reason: &'static str) {
        self.harm.0 = self.harm.0.saturating_sub(amount);
        self.reasons.push(reason);
    }

    /// `12 fire`, with any reason but the halving that its save has shown.
    pub fn in_brief(&self) -> String {
        let mut words = match self.harm {
            Harm(amount, None) => format!("{amount} damage"),
            typed => typed.to_string(),
        };
        for reason in self.reasons.iter().filter(|&&reason| reason != HALVED) {
            words += ", ";
            words += reason;
        }
        words
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.harm)?;
        if !self.reasons.is_empty() {
            write!(f, " ({}, {})", self.rolled, self.reasons.join(", "))?;
        }
        Ok(())
    }
}

pub(super) fn after_defences(target: &InEffect, Harm(rolled, kind): Harm, blow: &Blow) -> Share {
    let is = |protection| target.is(protection, kind, blow.passes_defences_as());
    let mut amount = rolled;
    let mut reasons = Vec::new();
    if blow.half {
        amount /= 2;
        reasons.push(HALVED);
    }
    if is(Protection::Resistant) {
        amount /= 2;
        reasons.push("resisted");
    }
    if is(Protection::Vulnerable) {
        amount = amount.saturating_mul(2);
        reasons.push("vulnerable");
    }
    if is(Protection::Immune) {
        amount = 0;
        reasons.push("immune");
    }
    Share {
        harm: Harm(amount, kind),
        rolled,
        reasons,
    }
}
