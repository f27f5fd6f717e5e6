use super::CreatureId;
use super::dnd5e::D20Test;
use super::l5r::{DicePool, Keeping, SpendMenu};
use crate::dice::Dice;
use crate::words::{Slug, vocabulary};

vocabulary! {
    /// What a question is about.
    Kind, "question" {
        ResolveSave = "resolve-save", ResolveTable = "resolve-table", LastStand = "last-stand",
        Indomitable = "indomitable", DeathSave = "death-save", Save = "save", Check = "check", Attack = "attack",
        Damage = "damage", Healing = "healing", Initiative = "initiative", Concentration = "concentration",
        Fortitude = "fortitude", Recharge = "recharge", LegendaryResistance = "legendary-resistance",
        Resist = "resist", Ring = "ring", Keep = "keep", Explode = "explode", KeepExtra = "keep-extra",
        Spend = "spend", Defend = "defend", Deadliness = "deadliness", Scar = "scar", MortalBlow = "mortal-blow",
        ParryWeapon = "parry-weapon", LimbScar = "limb-scar", Strike = "strike", Bid = "bid",
        FinishingBlow = "finishing-blow",
    }
}

/// What an action needs to know before it can finish. Never saved: running the action again asks it again.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub kind: Kind,
    /// The one who rolls or chooses.
    pub who: CreatureId,
    pub title: String,
    /// What is at stake, or why the roll is as it is.
    pub notes: Vec<String>,
    pub shape: Shape,
}

/// The shape of the answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    D20(D20Test),
    Total(Dice),
    Die {
        sides: u16,
    },
    /// With no default, a stray Enter spends nothing.
    YesNo {
        default: Option<bool>,
    },
    /// The default is the first `count` offers.
    Pick {
        choices: Vec<Choice>,
        count: usize,
    },
    Number {
        most: u16,
        default: Option<u16>,
    },
    DicePool(DicePool),
    Keep(Keeping),
    Spend(SpendMenu),
}

/// One thing that can be picked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub id: Slug,
    pub detail: String,
}

impl Choice {
    pub fn new(id: impl AsRef<str>, detail: impl Into<String>) -> Self {
        Self {
            id: Slug::new(id),
            detail: detail.into(),
        }
    }
}

impl Question {
    pub fn new(kind: Kind, who: CreatureId, title: String, shape: Shape) -> Self {
        Self {
            kind,
            who,
            title,
            notes: Vec::new(),
            shape,
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes
            .extend(Some(note.into()).filter(|note| !note.is_empty()));
        self
    }

    /// A roll, as opposed to a choice.
    pub fn is_roll(&self) -> bool {
        matches!(
            self.shape,
            Shape::D20(_) | Shape::Total(_) | Shape::Die { .. } | Shape::DicePool(_)
        )
    }
}
