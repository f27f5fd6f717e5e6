use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Attack, Clause, Condition, DamageType, Ending, Event, Form, Group, Modifier,
    NamedPart, Skill, Spell, Step, Weaponry, Wielding,
};
use crate::dice::{Dice, Mode};
use crate::model::{
    CreatureId, Ids, Payment, Rest, Serial, SharedList, Tie, TriggerId, is_default,
};
use crate::words::{Slug, Text, Word};

/// One piece of the 5e rules that can wait in the queue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Pays for a feature of `by`'s, and queues its steps.
    Use {
        by: CreatureId,
        feature: Text,
        targets: Ids,
        call: Box<Call>,
    },
    /// A part of a Multiattack that is decided at its own moment.
    Clause {
        by: CreatureId,
        clause: Clause,
        targets: Ids,
        call: Box<Call>,
    },
    Cast(Box<Cast>),
    Attack {
        by: CreatureId,
        target: CreatureId,
        attack: Attack,
        call: Box<Call>,
    },
    /// Rolls the damage in the steps once, then applies them to each target.
    Steps {
        targets: Ids,
        steps: SharedList<Step>,
        blow: Box<Blow>,
    },
    /// Steps whose damage has been rolled, for one target.
    Apply {
        who: CreatureId,
        steps: Vec<Step>,
        blow: Box<Blow>,
    },
    Hit {
        who: CreatureId,
        harm: Vec<Harm>,
        blow: Box<Blow>,
    },
    /// What happens to a creature that a hit has just taken to 0 HP.
    Fall {
        who: CreatureId,
        taken: u32,
        left_over: u32,
        /// The steps of the hit's `Felling`.
        #[serde(default, skip_serializing_if = "is_default")]
        felling: Vec<Step>,
        blow: Box<Blow>,
    },
    Concentrate {
        who: CreatureId,
        spell: Text,
    },
    KeepConcentration {
        who: CreatureId,
        casting: Serial,
        taken: u32,
    },
    /// All that a casting does to this target has been decided.
    Landed {
        who: CreatureId,
        tie: Tie,
    },
    /// The save at the end of a turn, against one instance of a condition.
    ShakeOff {
        who: CreatureId,
        condition: Serial,
        ability: Ability,
        dc: u8,
    },
    Recharge {
        who: CreatureId,
        pool: Slug,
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
    /// The rest itself, once whatever its first minutes set off is done.
    FinishRest(CreatureId, Rest),
    DeathSave(CreatureId),
    Check {
        who: CreatureId,
        ability: Ability,
        #[serde(default, skip_serializing_if = "is_default")]
        skill: Option<Skill>,
        /// The facts that the GM has stated: `smell`.
        #[serde(default, skip_serializing_if = "is_default")]
        said: Vec<Slug>,
        dc: Option<u8>,
    },
    /// A check to end one of the holds on `who`, which `by` makes. `dc` overrules the hold's own.
    Escape {
        who: CreatureId,
        by: CreatureId,
        from: Option<CreatureId>,
        dc: Option<u8>,
    },
    /// The save to keep down those that it has swallowed.
    KeepDown {
        who: CreatureId,
        dc: u8,
    },
    /// `by` is who gives it, if a feature does.
    Heal {
        targets: Vec<CreatureId>,
        amount: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<CreatureId>,
        #[serde(default, skip_serializing_if = "is_default")]
        cure: Cure,
    },
    Temp {
        targets: Vec<CreatureId>,
        amount: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<CreatureId>,
    },
    Stabilize(CreatureId),
    Revive(CreatureId),
    EnterLair(CreatureId),
    Session,
}

impl Action {
    pub fn blow(&self) -> Option<&Blow> {
        match self {
            Self::Use { call, .. } | Self::Clause { call, .. } | Self::Attack { call, .. } => {
                Some(&call.blow)
            }
            Self::Cast(cast) => Some(&cast.call.blow),
            Self::Steps { blow, .. }
            | Self::Apply { blow, .. }
            | Self::Hit { blow, .. }
            | Self::Fall { blow, .. } => Some(blow),
            _ => None,
        }
    }
}

/// A spell that the GM has said is cast.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cast {
    pub by: CreatureId,
    pub spell: Text,
    /// The spell itself, if it is from the library.
    #[serde(skip_serializing_if = "is_default")]
    pub own: Option<Arc<Spell>>,
    pub targets: Vec<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub payment: Payment,
    /// The feature that it is cast by, if the GM named one.
    #[serde(skip_serializing_if = "is_default")]
    pub through: Option<Text>,
    pub call: Call,
}

/// How HP come back. What the GM gives is taken for a spell's or a potion's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cure {
    /// A spell, or the GM's `heal`.
    #[default]
    Magical,
    /// Magic that is no spell, such as Lay on Hands.
    OtherMagic,
    Natural,
}

/// Damage of one type, rolled, before any defence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harm(pub u32, pub Option<DamageType>);

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.1.map_or(Ok(()), |kind| write!(f, " {}", kind.word()))
    }
}

impl Harm {
    pub fn halved(self) -> Self {
        Self(self.0 / 2, self.1)
    }
}

/// Where some steps come from, and how they land.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blow {
    /// Who rolls its dice and adds their own. Without one they are the GM's.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<CreatureId>,
    /// Whose turn it was dealt in, though a save that is put off may land it later.
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<CreatureId>,
    /// The feature or the condition whose steps these are.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Text,
    /// The attack that has hit, if they follow one.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<AttackMade>,
    /// What set them off, if they are a trigger's.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<Cause>,
    /// The triggers and features that led here, oldest first. One that comes up twice is a loop.
    #[serde(skip_serializing_if = "is_default")]
    pub chain: SharedList<TriggerId>,
    /// They are part of a reaction, which a creature with no actions may still have.
    #[serde(skip_serializing_if = "is_default")]
    pub reaction: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub knockout: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weaponry: SharedList<Weaponry>,
    /// The facts that the GM has stated: `pack`.
    #[serde(skip_serializing_if = "is_default")]
    pub said: SharedList<Slug>,
    /// What its feature leaves to the GM.
    #[serde(skip_serializing_if = "is_default")]
    pub manual: Text,
    /// The casting that keeps up its conditions. If that ends first, they are not given.
    #[serde(skip_serializing_if = "is_default")]
    pub tie: Option<Tie>,
    /// They are a spell's.
    #[serde(skip_serializing_if = "is_default")]
    pub is_spell: bool,
    /// What is left of its damage at 0 HP is its target's HP maximum or more.
    #[serde(skip_serializing_if = "is_default")]
    pub is_overkill: bool,
    /// Its targets make no save.
    #[serde(skip_serializing_if = "is_default")]
    pub is_willing: bool,
    /// What the GM has said of its targets' saves, as `Call::mode` is of an attack.
    #[serde(skip_serializing_if = "is_default")]
    pub save_mode: Option<Mode>,
    /// They are one target's share of a spell's darts.
    #[serde(skip_serializing_if = "is_default")]
    pub is_share: bool,
    /// The condition whose steps these are.
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<Serial>,
    /// The GM has overruled any immunity that its targets have grown, and how many it can hold.
    #[serde(skip_serializing_if = "is_default")]
    pub overrules_limits: bool,
    /// Its dealer has these, for this one attack.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: SharedList<Modifier>,
    /// The steps that wait to learn what its hit has dealt.
    #[serde(skip_serializing_if = "is_default")]
    pub after_damage: SharedList<Step>,
}

impl Blow {
    /// Makes these the steps of a condition, or of a feature that it grants.
    pub fn take_from(&mut self, held: &Condition) {
        self.tie = held.tie;
        self.condition = Some(held.serial);
        self.magical |= held.effects.endings.contains(&Ending::Magical);
        if held.effects.record.spell_level.is_some() {
            self.mark_as_spell();
        }
    }

    /// Whether it is a spell's that has been cast, and not one that the GM has only typed out.
    pub fn is_of_a_casting(&self) -> bool {
        self.is_spell && !self.name.is_empty()
    }

    pub fn mark_as_spell(&mut self) {
        self.is_spell = true;
        self.magical = true;
        self.weaponry.push(Weaponry::Magical);
    }

    /// What it has that can pass a defence against plain attacks. Any such defence lets a feature
    /// through that is no attack, such as a dragon's wings. What the GM types is taken for an attack.
    pub fn passes_defences_as(&self) -> &[Weaponry] {
        let event = self.cause.and_then(|cause| cause.event);
        let follows_an_attack = matches!(event, Some(Event::Hits | Event::Misses));
        match self.attack.is_some() || follows_an_attack || self.name.is_empty() {
            true => &self.weaponry,
            false => Weaponry::ALL,
        }
    }

    /// Whoever has the feature or the condition.
    pub fn owner(&self) -> Option<CreatureId> {
        self.cause.map(|cause| cause.owner).or(self.by)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackMade {
    pub melee: bool,
    pub far: bool,
    /// It is made from afar with what could have struck in melee.
    #[serde(skip_serializing_if = "is_default")]
    pub thrown: bool,
    pub had_advantage: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub had_disadvantage: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub wielding: Option<Wielding>,
    /// The ability that a monster's bonus to hit shows it to use.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
}

/// What set off some steps that nobody aimed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cause {
    /// `None` for the gaining of a condition.
    pub event: Option<Event>,
    pub owner: CreatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u32,
}

/// What the GM says about one attack, use or casting.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    /// Advantage or Disadvantage is one more source; plain overrules them all.
    pub mode: Option<Mode>,
    /// From beyond 5 ft. Unless the GM says, that is so for a ranged attack.
    pub far: Option<bool>,
    /// It is one of several, and is not made if the target has fallen since.
    pub while_up: bool,
    /// The branch of a `Choose`.
    #[serde(skip_serializing_if = "is_default")]
    pub choice: Option<Slug>,
    /// The figure `amount`; or how many are summoned.
    #[serde(skip_serializing_if = "is_default")]
    pub amount: Option<u16>,
    /// The form to take, or the creature to summon.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<Arc<Form>>,
    /// It overrules the limits on its targets and on its moment.
    #[serde(skip_serializing_if = "is_default")]
    pub anyway: bool,
    /// The options of a Multiattack that the GM has named.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: SharedList<NamedPart>,
    /// It is part of a Multiattack in which something follows from the hits.
    #[serde(skip_serializing_if = "is_default")]
    pub counts_hits: bool,
    pub blow: Blow,
}
