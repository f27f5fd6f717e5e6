//! How one creature's casting of a spell differs from the spell as it is written.

use serde::{Deserialize, Serialize};

use super::{Aim, Event, FormHp, Give, Part, Predicate, Span, Spell, Step, Walk};
use crate::model::is_default;
use crate::words::{Slug, Text};

/// What a stat block says in brackets after a spell's name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variation {
    #[serde(skip_serializing_if = "is_default")]
    pub self_only: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Option<Span>,
    #[serde(skip_serializing_if = "is_default")]
    pub no_concentration: bool,
    /// A form that it gives brings no temporary HP.
    #[serde(skip_serializing_if = "is_default")]
    pub no_temp_hp: bool,
    /// A new casting ends what its caster's last one left.
    #[serde(skip_serializing_if = "is_default")]
    pub ends_the_last: bool,
    /// A feature of its caster's whose damage does not end it.
    #[serde(skip_serializing_if = "is_default")]
    pub outlasts: Text,
    /// What the rules do not run, in a few words: `air elemental only`.
    #[serde(skip_serializing_if = "is_default")]
    pub note: Text,
}

impl Variation {
    pub fn of(&self, written: &Spell) -> Spell {
        let mut spell = written.clone();
        if self.self_only {
            spell.targets = Aim::Itself;
        }
        if let Some(span) = self.lasts {
            spell.lasts = span;
            spell.lasts_from.clear();
        }
        if self.no_concentration {
            spell.concentration = false;
        }
        if self.no_temp_hp {
            spell.walk(&mut |part| {
                let Part::Steps(steps) = part else { return };
                for step in steps {
                    if let Step::Transforms(transform) = step {
                        transform.hp = FormHp::Kept;
                    }
                }
            });
        }
        if !self.outlasts.is_empty() {
            spell.walk(&mut |part| {
                if let Part::Give(give) = part {
                    self.ignore_that_damage(give, &written.name);
                }
            });
        }
        spell
    }

    fn ignore_that_damage(&self, give: &mut Give, spell: &str) {
        for trigger in &mut give.effects.triggers {
            if trigger.on == Event::TakesDamage {
                let by_another_feature = Predicate::With(self.outlasts.clone()).negated();
                let by_another_creature = Predicate::From(Slug::new(spell)).negated();
                let is_other_damage = Predicate::Any(vec![by_another_feature, by_another_creature]);
                trigger.when.push(is_other_damage);
            }
        }
    }
}
