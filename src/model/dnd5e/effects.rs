//! All that a condition does, and the ways in which it can end.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::effect_list::EffectList;
use super::{Ability, Feature, Modifier, Predicate, Roll, Skill, Step, Trigger};
use crate::model::{CreatureId, is_default};
use crate::words::Slug;

/// What a condition or a Resolve result does. A file has it as one list, in any order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "EffectList", into = "EffectList")]
pub struct Effects {
    /// Done to its bearer once, as it is gained.
    pub steps: Vec<Step>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    /// Its bearer has these for as long as it lasts.
    pub features: Vec<Feature>,
    pub endings: Vec<Ending>,
    pub record: Record,
}

/// What play has noted on one instance of a condition.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The level that it was cast at, if it is a spell.
    #[serde(skip_serializing_if = "is_default")]
    pub spell_level: Option<u8>,
    /// That spell is over, and this is what it left; or its bearer only keeps it up elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub is_past_dispelling: bool,
    /// Those that the action which it grants has been aimed at.
    #[serde(skip_serializing_if = "is_default")]
    pub aimed_at: Vec<CreatureId>,
    /// Those of them whose next strike has been made already, at the casting.
    #[serde(skip_serializing_if = "is_default")]
    pub struck_early: Vec<CreatureId>,
    /// It came with a legendary action, after its bearer's turn, which has yet to be passed on.
    #[serde(skip_serializing_if = "is_default")]
    pub came_after_turn: bool,
    /// It adds to those from other sources, where most conditions count once.
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// What its `Counts` steps have counted.
    #[serde(skip_serializing_if = "is_default")]
    pub counts: Vec<(Slug, u8)>,
    /// The damage that its bearer has dealt to its source in this turn, for `ThrownUp`.
    #[serde(skip_serializing_if = "is_default")]
    pub dealt_from_inside: u32,
}

impl Record {
    /// Whether it is a spell that is still going on, on its bearer.
    pub fn is_a_lasting_spell(&self) -> bool {
        self.spell_level.is_some() && !self.is_past_dispelling
    }
}

impl Effects {
    /// Whether all that it does is to better its bearer's AC or rolls.
    pub fn only_help(&self) -> bool {
        let is_its_own = |roll: &Roll| {
            !matches!(
                roll,
                Roll::AttacksOnIt | Roll::NearAttacksOnIt | Roll::FarAttacksOnIt
            )
        };
        let helps = |modifier: &Modifier| match modifier {
            Modifier::Ac(change) => *change > 0,
            Modifier::Advantage(roll) => is_its_own(roll),
            Modifier::Adds(roll, amount) => is_its_own(roll) && amount.average() > 0,
            _ => false,
        };
        let does_no_more = self.steps.is_empty() && self.triggers.is_empty();
        does_no_more && !self.modifiers.is_empty() && self.modifiers.iter().all(helps)
    }

    /// Whether all of it is over as soon as it is gained.
    pub fn is_instant(&self) -> bool {
        self.modifiers.is_empty()
            && self.triggers.is_empty()
            && self.features.is_empty()
            && self.endings.is_empty()
    }

    /// The conditions that it always brings.
    pub fn brings(&self) -> impl Iterator<Item = &Slug> {
        self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Brings(id) => Some(id),
            _ => None,
        })
    }

    /// Adds all that other effects do, ahead of its own.
    pub fn put_first(&mut self, other: &Self) {
        self.steps.splice(..0, other.steps.clone());
        self.modifiers.splice(..0, other.modifiers.clone());
        self.triggers.splice(..0, other.triggers.clone());
        self.features.splice(..0, other.features.clone());
        self.endings.splice(..0, other.endings.clone());
    }

    pub fn ending(ending: Ending) -> Self {
        Self {
            endings: vec![ending],
            ..Self::default()
        }
    }
}

/// A way for a condition to end, besides its timer and its casting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Ending {
    /// With any healing or rest.
    UntilHealed,
    /// With any rest.
    UntilRested,
    /// With healing from a spell or a magical feature, or that the GM gives.
    UntilHealedByMagic,
    /// The same, but for magic that is no spell.
    UntilHealedBySpell,
    /// Once its bearer has an initiative.
    UntilInitiative,
    /// On a save with this DC, made as each of its bearer's turns ends.
    EndsOnSave(Ability, u8),
    /// That save is against magic, as are those of its triggers.
    Magical,
    /// On an Athletics or Acrobatics check with this DC, which `escape` makes.
    Escape(u8),
    /// Likewise, on a plain check with this ability.
    EscapeBy(Ability, u8),
    /// Likewise, on a check with this skill.
    EscapeWith(Skill, u8),
    /// When its source has taken so much damage in one turn from those that it has swallowed, and
    /// then fails a CON save with this DC.
    ThrownUp(u16, u8),
    /// With whatever cures a curse.
    Curse,
    /// With whatever cures a disease.
    Disease,
    /// When the creature that it is from is Incapacitated, or gone.
    EndsWithSource,
    /// When that creature is at 0 HP, or gone.
    EndsWhenSourceFalls,
    /// When that creature dies. It outlasts one that leaves.
    EndsWhenSourceDies,
    /// When its bearer is Incapacitated.
    NeedsWits,
    /// When its bearer no longer has this other condition, without which it is not given.
    Needs(Slug),
    /// As soon as this is true of its bearer.
    EndsIf(Predicate),
    /// An `Escape`, whose DC a casting has yet to fill in.
    EscapeSpell,
    /// Likewise, an `EscapeBy`.
    EscapeSpellBy(Ability),
    /// Likewise, an `EscapeWith`.
    EscapeSpellWith(Skill),
    /// With the next such roll.
    UsedUp(Roll),
    /// With its source's next attack on its bearer.
    UsedUpBySource,
    /// When a `Dies` step would kill its bearer, which then lives.
    InsteadOfDeath,
    /// No way for it to end, but what follows: the casting that it is tied to ends too.
    EndsSpell,
    /// Likewise: its bearer leaves the roster.
    TakesBearer,
}

impl Ending {
    /// The mark that `Cures` looks for, if it is given the name of a whole kind of condition.
    pub fn mark_cured_by(name: &str) -> Option<Self> {
        match name {
            "curse" => Some(Self::Curse),
            "disease" => Some(Self::Disease),
            _ => None,
        }
    }

    pub fn is_a_save(&self) -> bool {
        matches!(self, Self::EndsOnSave(..))
    }

    /// The escape that this becomes once a spell's DC is known. `None` if it waits for no DC.
    pub fn with_spell_dc(&self, dc: u8) -> Option<Self> {
        match *self {
            Self::EscapeSpell => Some(Self::Escape(dc)),
            Self::EscapeSpellBy(ability) => Some(Self::EscapeBy(ability, dc)),
            Self::EscapeSpellWith(skill) => Some(Self::EscapeWith(skill, dc)),
            _ => None,
        }
    }
}
