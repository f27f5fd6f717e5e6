use serde::{Deserialize, Serialize};

use super::{Ability, DamageType};
use crate::dice::Dice;
use crate::model::CreatureId;
use crate::words::{Slug, Text, Word};

/// One thing that a condition or a Resolve result does. Standard conditions and a GM's own use the same words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Another condition, for as long as this one lasts.
    Brings(Slug),
    /// One level of Exhaustion, for as long as this lasts.
    Exhaustion,
    Ac(i16),
    Speed(Speed),
    HalvesMaxHp,
    Adds(Roll, Dice),
    Advantage(Roll),
    Disadvantage(Roll),
    Fails(Roll),
    /// A hit on it from within 5 ft is critical.
    Helpless,
    NoActions,
    Resists(DamageType),
    ResistsAll,
    ImmuneTo(Slug),
    /// Healing or aiding it shows a reminder.
    Unwilling,
    /// Something for the GM to apply.
    Reminder(Text),
    /// It ends with any healing or rest.
    UntilHealed,
    /// It ends once the creature has its initiative.
    UntilInitiative,
    /// The creature can do nothing until its next turn has ended, and then this ends.
    LosesTurn,
    /// It ends when its bearer is Incapacitated.
    NeedsWits,
    /// It ends when the creature that it is from is Incapacitated, or gone.
    EndsWithSource,
    /// Its bearer cannot attack the creature that it is from.
    SparesSource,
    ImmuneToDamage(DamageType),

    /// Of one instance: the creature that it is from.
    From(CreatureId),
    /// Of one instance: the creature whose concentration keeps it up.
    TiedTo(CreatureId),
    /// Of one instance: a save with this DC, as each of the bearer's turns ends.
    EndsOnSave(Ability, u8),
    /// Of one instance: Magic Resistance helps with that save.
    Magical,
    /// Of one instance: the DC to escape it.
    Escape(u8),

    /// Once, when gained: another condition, which stays afterwards.
    Leaves(Slug),
    /// Once, when gained: ends another condition.
    Replaces(Slug),
    /// Once, when gained.
    HealsHalf,
    /// Once, when gained.
    DropsToZero,
    /// Once, when gained.
    DropsStable,
    /// Once, when gained: HP become a tenth of the maximum.
    HpToTenth,
    /// In place of this result, this many others of its group.
    Picks(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Zero,
    Halved,
    Doubled,
    /// Plus half the base Speed.
    HalfAgain,
    Feet(i16),
}

/// The rolls that an effect applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    Attacks,
    /// On anyone but its grappler.
    AttacksOnOthers,
    AttacksOnIt,
    NearAttacksOnIt,
    FarAttacksOnIt,
    Damage,
    /// Death saves too.
    Saves,
    Save(Ability),
    DeathSaves,
    /// Initiative too.
    Checks,
    Check(Ability),
    Initiative,
}

impl Roll {
    /// Whether an effect on these rolls applies to `roll`.
    pub fn covers(self, roll: Self) -> bool {
        self == roll
            || matches!(
                (self, roll),
                (Self::Saves, Self::Save(_) | Self::DeathSaves)
                    | (Self::Attacks, Self::AttacksOnOthers)
                    | (Self::Checks, Self::Check(_) | Self::Initiative)
                    | (Self::Check(Ability::Dex), Self::Initiative)
                    | (
                        Self::AttacksOnIt,
                        Self::NearAttacksOnIt | Self::FarAttacksOnIt
                    )
            )
    }

    fn words(self) -> String {
        match self {
            Self::Attacks => "attacks".into(),
            Self::AttacksOnOthers => "attacks on others than its grappler".into(),
            Self::AttacksOnIt => "attacks on it".into(),
            Self::NearAttacksOnIt => "near attacks on it".into(),
            Self::FarAttacksOnIt => "far attacks on it".into(),
            Self::Damage => "damage".into(),
            Self::Saves => "saves".into(),
            Self::Save(ability) => format!("{ability} saves"),
            Self::DeathSaves => "death saves".into(),
            Self::Checks => "checks".into(),
            Self::Check(ability) => format!("{ability} checks"),
            Self::Initiative => "initiative".into(),
        }
    }
}

impl Effect {
    /// The effect in a few words, as what it touches and what it does to that: `WIS saves`, `dis`.
    fn phrase(&self) -> (String, Option<String>) {
        let on = |roll: &Roll, does: &str| (roll.words(), Some(does.to_owned()));
        let alone = match self {
            Self::Adds(roll, dice) => return on(roll, &dice.signed()),
            Self::Advantage(roll) => return on(roll, "advantage"),
            Self::Disadvantage(roll) => return on(roll, "disadvantage"),
            Self::Fails(roll) => return on(roll, "fail"),
            Self::Resists(kind) => return (kind.word().into(), Some("resisted".into())),
            Self::Brings(condition) | Self::Leaves(condition) => condition.title(),
            Self::Exhaustion => "1 level of Exhaustion".into(),
            Self::Ac(change) => format!("AC {change:+}"),
            Self::Speed(Speed::Zero) => "Speed 0".into(),
            Self::Speed(Speed::Halved) => "Speed halved".into(),
            Self::Speed(Speed::Doubled) => "Speed doubled".into(),
            Self::Speed(Speed::HalfAgain) => "Speed up by half".into(),
            Self::Speed(Speed::Feet(feet)) => format!("Speed {feet:+}"),
            Self::HalvesMaxHp => "HP maximum halved".into(),
            Self::Helpless => "near hits are critical".into(),
            Self::NoActions => "no actions".into(),
            Self::ResistsAll => "resists all damage".into(),
            Self::ImmuneTo(condition) => format!("immune to {}", condition.title()),
            Self::Unwilling => "never a willing target".into(),
            Self::Reminder(text) => text.to_string(),
            Self::UntilHealed => "until healed or rested".into(),
            Self::LosesTurn => "loses its first turn".into(),
            Self::SparesSource => "cannot harm its charmer".into(),
            Self::ImmuneToDamage(kind) => format!("immune to {}", kind.word()),
            Self::EndsOnSave(ability, dc) => format!("{ability} DC {dc} as its turn ends"),
            Self::Escape(dc) => format!("escape DC {dc}"),
            Self::UntilInitiative | Self::NeedsWits | Self::EndsWithSource | Self::Magical => {
                String::new()
            }
            Self::From(_) | Self::TiedTo(_) | Self::Replaces(_) => String::new(),
            Self::HealsHalf => "regains half its HP maximum".into(),
            Self::DropsToZero => "drops to 0 HP".into(),
            Self::DropsStable => "drops to 0 HP, stable".into(),
            Self::HpToTenth => "HP become a tenth of the maximum".into(),
            Self::Picks(count) => format!("{count} results of its choice"),
        };
        (alone, None)
    }

    /// Effects in a few words each, with neighbours that do the same joined: `WIS checks, saves: advantage`.
    pub fn phrases<'a>(effects: impl IntoIterator<Item = &'a Self>) -> Vec<String> {
        let mut phrases: Vec<(String, Option<String>)> = Vec::new();
        for (touches, does) in effects
            .into_iter()
            .map(Self::phrase)
            .filter(|(touches, _)| !touches.is_empty())
        {
            match phrases.last_mut() {
                Some((joined, same)) if does.is_some() && *same == does => {
                    let same_ability = touches
                        .split_once(' ')
                        .filter(|(first, _)| joined.split(' ').next() == Some(first));
                    let short = same_ability
                        .filter(|(first, _)| first.len() == 3)
                        .map_or(&*touches, |(_, rest)| rest);
                    *joined = format!("{joined}, {short}");
                }
                _ => phrases.push((touches, does)),
            }
        }
        phrases
            .into_iter()
            .map(|(touches, does)| {
                does.map_or(touches.clone(), |does| format!("{touches}: {does}"))
            })
            .collect()
    }

    /// Adds another effect to this one, if they change the same figure.
    pub fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::Adds(roll, sum), Self::Adds(same, dice)) if roll == same => {
                *sum = sum.plus(dice)
            }
            (Self::Speed(Speed::Feet(sum)), Self::Speed(Speed::Feet(feet))) => {
                *sum = sum.saturating_add(*feet)
            }
            _ => return false,
        }
        true
    }

    /// Whether it acts only at the moment that it is gained.
    pub fn is_instant(&self) -> bool {
        use Effect::*;
        matches!(
            self,
            Leaves(_) | Replaces(_) | HealsHalf | DropsToZero | DropsStable | HpToTenth | Picks(_)
        )
    }
}
