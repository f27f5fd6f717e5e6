//! Format 1's types for 5e.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{
    Ability, Challenge, Damage, DamageType, Defence, Edition, Group, Harm, HitPoints, Lasts, Life,
    Limit, ResolveFor, Roll, Scores, Size, Speed, Weaponry,
};
use crate::model::{CreatureId, is_default};
use crate::words::{Slug, Text};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub edition: Edition,
    pub resolve: ResolveFor,
    pub hp: HitPoints,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub hp: u32,
    pub max_hp: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub temp_hp: u32,
    pub ac: u8,
    pub speed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub scores: Scores,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Vec<(Ability, i16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub init: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition_immunities: Vec<Slug>,
    #[serde(skip_serializing_if = "is_default")]
    pub life: Life,
    #[serde(skip_serializing_if = "is_default")]
    pub exhaustion: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub death_saves: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub exempt_from_resolve: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub last_stand_spent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub size: Size,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
    #[serde(skip_serializing_if = "is_default")]
    pub lair_of: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub block: Block,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            hp: 0,
            max_hp: 0,
            temp_hp: 0,
            ac: 10,
            speed: 30,
            level: None,
            scores: Scores::default(),
            saves: Vec::new(),
            init: None,
            defences: Vec::new(),
            condition_immunities: Vec::new(),
            life: Life::Up,
            exhaustion: 0,
            death_saves: None,
            exempt_from_resolve: false,
            last_stand_spent: false,
            size: Size::Medium,
            concentration: None,
            spent: Spent::default(),
            lair_of: None,
            block: Block::default(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spent {
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_resistance: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_actions: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub regeneration: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Block {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub cr: Option<Challenge>,
    #[serde(skip_serializing_if = "is_default")]
    pub hit_dice: Option<Dice>,
    #[serde(skip_serializing_if = "is_default")]
    pub speeds: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub senses: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub other_defences: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub page: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_resistance: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_actions: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub regeneration: Option<Regeneration>,
    #[serde(skip_serializing_if = "is_default")]
    pub undead_fortitude: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magic_resistance: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub evasion: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Regeneration {
    pub amount: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub stopped_by: Vec<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_zero: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub name: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Slot,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub does: Option<Does>,
    #[serde(skip_serializing_if = "is_default")]
    pub left: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Text,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Trait,
    #[default]
    Action,
    Bonus,
    Reaction,
    Legendary,
    Lair,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Does {
    Attack(Attack),
    Save(Save),
    Routine(Vec<(Text, u8)>),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    pub bonus: Dice,
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<(u16, u16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub on_advantage: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub if_bloodied: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub if_far: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub riders: Vec<Rider>,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<Save>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    pub dc: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_fail: Vec<Rider>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rider {
    pub condition: Slug,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brings: Vec<Slug>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub escape: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: Option<Size>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Brings(Slug),
    Exhaustion,
    Ac(i16),
    Speed(Speed),
    HalvesMaxHp,
    Adds(Roll, Dice),
    Advantage(Roll),
    Disadvantage(Roll),
    Fails(Roll),
    Helpless,
    NoActions,
    Resists(DamageType),
    ResistsAll,
    ImmuneTo(Slug),
    Unwilling,
    Reminder(Text),
    UntilHealed,
    UntilInitiative,
    LosesTurn,
    NeedsWits,
    EndsWithSource,
    SparesSource,
    ImmuneToDamage(DamageType),
    From(CreatureId),
    TiedTo(CreatureId),
    EndsOnSave(Ability, u8),
    Magical,
    Escape(u8),
    Leaves(Slug),
    Replaces(Slug),
    HealsHalf,
    DropsToZero,
    DropsStable,
    HpToTenth,
    Picks(u8),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct House {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolve: Option<Vec<ResolveRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<ConditionTable>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResolveRow {
    pub d100: (u16, u16),
    pub group: Group,
    pub name: Text,
    pub line: Text,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionTable {
    pub conditions: Vec<ConditionRule>,
    pub exhaustion: Vec<Vec<Effect>>,
    pub exhaustion_in_2014: Vec<Vec<Effect>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionRule {
    pub name: Text,
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_2014: Option<Vec<Effect>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helpful: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Use {
        by: CreatureId,
        feature: Text,
        targets: Vec<CreatureId>,
        call: Call,
    },
    Attack {
        by: CreatureId,
        target: CreatureId,
        name: Text,
        attack: Box<Attack>,
        call: Call,
    },
    Damage {
        targets: Vec<CreatureId>,
        damage: Vec<Damage>,
        blow: Blow,
    },
    Effect {
        targets: Vec<CreatureId>,
        save: Save,
        blow: Blow,
    },
    Envenom {
        who: CreatureId,
        damage: Vec<Damage>,
        save: Save,
        blow: Blow,
    },
    Save {
        who: CreatureId,
        save: Save,
        harm: Vec<Harm>,
        sure: Vec<Harm>,
        blow: Blow,
    },
    Hit {
        who: CreatureId,
        harm: Vec<Harm>,
        blow: Blow,
    },
    Afflict {
        who: CreatureId,
        riders: Vec<Rider>,
        save: Option<Save>,
        blow: Blow,
    },
    Fall {
        who: CreatureId,
        taken: u32,
        left_over: u32,
        fortitude: bool,
    },
    Concentrate {
        who: CreatureId,
        spell: Text,
    },
    KeepConcentration {
        who: CreatureId,
        taken: u32,
    },
    ShakeOff {
        who: CreatureId,
        condition: Slug,
        ability: Ability,
        dc: u8,
    },
    Recharge {
        who: CreatureId,
        feature: Text,
    },
    ResolveSave {
        who: CreatureId,
        taken: u32,
    },
    ResolveRoll {
        who: CreatureId,
        group: Option<Group>,
    },
    Calm(CreatureId),
    DeathSave(CreatureId),
    Check {
        who: CreatureId,
        ability: Ability,
        dc: Option<u8>,
    },
    Heal {
        targets: Vec<CreatureId>,
        amount: Dice,
    },
    Temp {
        targets: Vec<CreatureId>,
        amount: Dice,
    },
    Stabilize(CreatureId),
    Revive(CreatureId),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blow {
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub doubled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub knockout: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weaponry: Vec<Weaponry>,
    #[serde(skip_serializing_if = "is_default")]
    pub secondary: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub left: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub saved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub tied_to: Option<CreatureId>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    pub mode: Option<Mode>,
    pub far: Option<bool>,
    pub while_up: bool,
    pub blow: Blow,
}
