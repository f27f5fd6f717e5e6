//! Taking another creature's form, and summoning one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Amount, Challenge, CreatureType, Sheet};
use crate::model::{Serial, is_default};
use crate::words::Text;

/// A creature of the bestiary or the library, which the GM has named in a command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub name: Text,
    pub sheet: Sheet,
}

/// The terms on which a creature takes a form.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    /// If empty, any.
    #[serde(skip_serializing_if = "is_default")]
    pub types: Vec<CreatureType>,
    #[serde(skip_serializing_if = "is_default")]
    pub hp: FormHp,
    /// It keeps its INT, WIS and CHA, and its class features.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_mind: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_spells: bool,
    /// If `None`, its own rating or level.
    #[serde(skip_serializing_if = "is_default")]
    pub most_cr: Option<Challenge>,
    /// Filled in as it is used.
    #[serde(skip_serializing_if = "is_default")]
    pub into: Option<Arc<Form>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormHp {
    /// It keeps its own.
    #[default]
    Kept,
    /// It keeps its own, and has the form's as temporary HP.
    Temporary,
    /// It has the form's until they are gone, and then its own again.
    Lent,
}

/// What a creature in another form goes back to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrueForm {
    /// The name of the form that it is in.
    pub form: Text,
    /// The condition that keeps it in that.
    pub condition: Serial,
    pub hp: FormHp,
    pub keeps_mind: bool,
    pub keeps_spells: bool,
    /// Only the figures that a form replaces are taken from this.
    pub sheet: Sheet,
}

impl Sheet {
    /// The sheet that has its own stat block.
    pub fn true_sheet(&self) -> &Self {
        self.true_form.as_ref().map_or(self, |form| &form.sheet)
    }

    pub fn true_sheet_mut(&mut self) -> &mut Self {
        match self.true_form {
            Some(ref mut form) => &mut Arc::make_mut(form).sheet,
            None => self,
        }
    }

    /// Whether its HP are a form's, so that it has its own again when they are gone.
    pub fn has_lent_hp(&self) -> bool {
        let true_form = self.true_form.as_ref();
        true_form.is_some_and(|form| form.hp == FormHp::Lent)
    }

    /// Takes the figures that a body has from another sheet.
    pub fn take_body_of(&mut self, other: &Self) {
        self.ac = other.ac;
        self.speed = other.speed;
        self.scores = other.scores;
        self.saves.clone_from(&other.saves);
        self.init = other.init;
        self.defences.clone_from(&other.defences);
        self.condition_immunities
            .clone_from(&other.condition_immunities);
        self.size = other.size;
        self.block = other.block.clone();
    }

    /// Puts it back in its own form, if it is in another.
    pub fn revert(&mut self) {
        let Some(true_form) = self.true_form.take() else {
            return;
        };
        self.take_body_of(&true_form.sheet);
        match true_form.hp {
            FormHp::Kept => {}
            FormHp::Temporary => self.temp_hp = 0,
            FormHp::Lent => {
                self.max_hp = true_form.sheet.max_hp;
                if !self.is_dead() {
                    self.hp = true_form.sheet.hp;
                    self.life = true_form.sheet.life;
                }
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summons {
    pub creature: Summoned,
    #[serde(default = "one")]
    pub count: Amount,
    /// How many times `count` come, of one that has each rating or a lower.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_cr: Vec<(Challenge, u8)>,
    /// They stay when the spell ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stays: bool,
    /// Filled in by a casting that lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: Option<Stay>,
}

/// The spell that keeps a summoned creature here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stay {
    pub spell_level: u8,
    pub rounds: Option<u16>,
}

fn one() -> Amount {
    Amount::flat(1)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Summoned {
    /// The GM names one of these types.
    Chosen(Vec<CreatureType>),
    /// From the bestiary.
    Named(Text),
    Own(Box<Spirit>),
}

/// A creature that a spell describes, with figures that follow from the casting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spirit {
    pub name: Text,
    pub ac: Amount,
    pub hp: Amount,
    pub sheet: Sheet,
}
