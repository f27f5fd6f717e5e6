//! The shapes of the tables in `assets/l5r`.

use serde::{Deserialize, Serialize};

use super::{Effect, Ring, Severity, Skill, Wound};
use crate::model::is_default;
use crate::words::{Slug, Text, Word};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CriticalTable {
    pub bands: Vec<Band>,
    /// The result of any wound on a ring that is already Severely Wounded.
    pub wound_on_severe: Severity,
    /// The Dying count of a mortal blow.
    pub mortal_blow: u16,
    /// What a Shattering Parry with each limb may cost.
    pub limb_scars: Vec<(Slug, Vec<Slug>)>,
}

/// One result of the critical strike table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub from: Severity,
    /// The last band has no top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Severity>,
    pub name: Text,
    pub line: Text,
    pub effects: Vec<Injury>,
}

impl Band {
    pub fn is_mortal(&self) -> bool {
        let kills = |injury: &Injury| matches!(injury, Injury::Dying(_) | Injury::Death);
        self.effects.iter().any(kills)
    }
}

/// One thing that a critical strike does. Wounds and scars go on the ring that resisted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Injury {
    DamagesArmor,
    Wound(Wound),
    Condition(Slug),
    IfRazorEdged(Slug),
    Scar(Scars),
    Dying(u16),
    Death,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scars {
    pub air: Vec<Slug>,
    pub earth: Vec<Slug>,
    pub fire: Vec<Slug>,
    pub water: Vec<Slug>,
    pub void: Vec<Slug>,
}

impl Scars {
    pub fn of(&self, ring: Ring) -> &[Slug] {
        match ring {
            Ring::Air => &self.air,
            Ring::Earth => &self.earth,
            Ring::Fire => &self.fire,
            Ring::Water => &self.water,
            Ring::Void => &self.void,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionRule {
    pub name: Text,
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helpful: bool,
}

impl CriticalTable {
    /// The ring whose adversity a scar is.
    pub fn ring_of(&self, scar: &Slug) -> Option<Ring> {
        let mut injuries = self.bands.iter().flat_map(|band| &band.effects);
        injuries.find_map(|injury| {
            let Injury::Scar(scars) = injury else {
                return None;
            };
            let mut rings = Ring::ALL.iter().copied();
            rings.find(|&ring| scars.of(ring).contains(scar))
        })
    }
}

impl ConditionRule {
    pub fn is_terrain(&self) -> bool {
        self.effects.contains(&Effect::Terrain)
    }

    /// The ring that the game names for the check that ends it.
    pub fn treated_with(&self) -> Option<Ring> {
        self.effects.iter().find_map(|effect| match *effect {
            Effect::TreatedWith(ring) => Some(ring),
            _ => None,
        })
    }

    /// The skill and TN of the check that ends it.
    pub fn treatment(&self) -> Option<(Skill, u8)> {
        self.effects.iter().find_map(|effect| match *effect {
            Effect::Treated(skill, tn) => Some((skill, tn)),
            _ => None,
        })
    }
}

/// One way to spend opportunities.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opportunity {
    /// What answers the question.
    pub word: Slug,
    /// The ring that the check must be made with.
    #[serde(default)]
    pub ring: Option<Ring>,
    pub cost: u16,
    /// It may be bought more than once in a check.
    #[serde(default)]
    pub repeats: bool,
    #[serde(default)]
    pub needs: Option<Circumstance>,
    pub text: Text,
    pub does: Benefit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Circumstance {
    Shadowlands,
    TaintedThreat,
    Tainted,
}

/// What one purchase of an opportunity does.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Benefit {
    /// It changes no number, and goes into the log.
    Story,
    /// An item of this rarity, and 1 more for each further purchase.
    Finds(u16),
    /// Removes 1 strife that this check gave.
    Steadies,
    RemovesFatigue(u16),
    RemovesStrife(u16),
    /// A condition, whose effects grow with each further purchase.
    Grants {
        to: Whom,
        name: Text,
        effects: Vec<Effect>,
        #[serde(default)]
        until: Option<Until>,
    },
    Critical,
    Deadlier,
    Pierces,
    Snares,
    GainsStrife,
    StrifeOfAnother(i16),
    /// 1 strife for every Tainted being, and 1 more for each 2 further purchases.
    TroublesTainted,
    Distracts,
    Attunes,
    Ignores,
    /// Removes one of these conditions. A name covers that wound on any ring.
    Sheds(Vec<Slug>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Whom {
    Itself,
    /// Of the Attack.
    Target,
    /// One that is named for each purchase.
    Another,
}

/// The next turn of the creature that spends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Until {
    ItsTurn,
    ItsTurnEnds,
}
