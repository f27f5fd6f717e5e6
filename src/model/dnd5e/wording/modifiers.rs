//! Modifiers in words.

use super::predicates;
use crate::model::Rest;
use crate::model::dnd5e::{Modifier, Roll, Speed};
use crate::words::{Word, counted};

/// A modifier as what it touches, and what it does to that: `WIS saves`, `advantage`.
pub(super) struct Phrase {
    touches: String,
    does: Option<String>,
}

impl Phrase {
    pub fn whole(self) -> String {
        match self.does {
            Some(does) => format!("{}: {does}", self.touches),
            None => self.touches,
        }
    }

    /// `WIS checks` and `WIS saves` come to `WIS checks and saves`.
    fn also_touches(&mut self, more: &str) {
        let ability = self.touches.get(..4).filter(|start| start.ends_with(' '));
        let short = ability.and_then(|ability| more.strip_prefix(ability));
        self.touches = match short {
            Some(short) => format!("{} and {short}", self.touches),
            None => format!("{}, {more}", self.touches),
        };
    }
}

/// Neighbours that do the same are joined: `WIS checks and saves: advantage`.
pub fn modifiers<'a>(modifiers: impl IntoIterator<Item = &'a Modifier>) -> Vec<String> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for next in modifiers.into_iter().map(modifier) {
        match phrases.last_mut() {
            Some(last) if next.does.is_some() && last.does == next.does => {
                last.also_touches(&next.touches);
            }
            _ => phrases.push(next),
        }
    }
    phrases.into_iter().map(Phrase::whole).collect()
}

pub(super) fn modifier(modifier: &Modifier) -> Phrase {
    let on = |touches: String, does: &str| Phrase {
        touches,
        does: Some(does.into()),
    };
    let alone = match modifier {
        Modifier::Adds(rolls, dice) => return on(roll(*rolls), &dice.signed()),
        Modifier::Advantage(rolls) => return on(roll(*rolls), "advantage"),
        Modifier::Disadvantage(rolls) => return on(roll(*rolls), "disadvantage"),
        Modifier::NoAdvantage(rolls) => return on(roll(*rolls), "no advantage"),
        Modifier::CriticalDice(count) => format!("critical hits: +{count} of the weapon's dice"),
        Modifier::DealsAs(kind) => format!("deals {}", kind.word()),
        Modifier::SpellDc(bonus) => format!("spell DC +{bonus}"),
        Modifier::Persists(condition) => format!("{} lasts until Unconscious", condition.title()),
        Modifier::ExtraDamageOf(source, dice) => format!("{} deals {dice}", source.title()),
        Modifier::KeepsConcentration(spell) => format!("damage cannot end {}", spell.title()),
        Modifier::Fails(rolls) => return on(roll(*rolls), "fail"),
        Modifier::Resists(kind) => return on(kind.word().into(), "resisted"),
        Modifier::When(when, inner) => match self::modifier(inner) {
            Phrase {
                touches,
                does: Some(does),
            } => return on(touches, &format!("{does} {}", predicates(when))),
            alone => format!("{} {}", alone.whole(), predicates(when)),
        },
        Modifier::Brings(condition) => condition.title(),
        Modifier::Exhaustion => "1 level of Exhaustion".into(),
        Modifier::Ac(change) => format!("AC {change:+}"),
        Modifier::Speed(Speed::Zero) => "Speed 0".into(),
        Modifier::Speed(Speed::Halved) => "Speed halved".into(),
        Modifier::Speed(Speed::Doubled) => "Speed doubled".into(),
        Modifier::Speed(Speed::HalfAgain) => "Speed up by half".into(),
        Modifier::Speed(Speed::Feet(feet)) => format!("Speed {feet:+}"),
        Modifier::BaseAc(base) => format!("AC {base} + DEX"),
        Modifier::LeastAc(least) => format!("AC at least {least}"),
        Modifier::MaxHp(change) => format!("HP maximum {}", change.signed()),
        Modifier::NoNaturalHealing => "only magic heals it".into(),
        Modifier::InsideSource => "Total Cover from outside".into(),
        Modifier::NoHealing => "regains no HP".into(),
        Modifier::NoTemp => "gains no temporary HP".into(),
        Modifier::Absorbs(kind) => format!("is healed by {} damage", kind.word()),
        Modifier::SharesDamageWith(condition) | Modifier::SharesEvenlyWith(condition) => {
            format!("one that it has {} takes half its damage", condition.title())
        }
        Modifier::SourceSharesDamage => "its source takes half its damage".into(),
        Modifier::Heads(count, damage) => {
            format!("{count} heads, and {damage} damage in a turn kills one")
        }
        Modifier::AwakeAtZero => "stays awake at 0 HP".into(),
        Modifier::HitsAreCritical => "its hits are critical".into(),
        Modifier::PassesSaves => "passes saves".into(),
        Modifier::IgnoresSpells(level) => format!("ignores spells up to level {level}, unless it is `willing`"),
        Modifier::ReflectsSpells => {
            "Magic Missile and ranged spell attacks fail, as do line spells by the 2014 rules; on a 6 of a d6 they strike their caster".into()
        }
        Modifier::FallsToDispelling => "Dispel Magic: CON save or Unconscious for 1 minute".into(),
        Modifier::KeepsForm => "cannot be given another form".into(),
        Modifier::StaysDrained => "no rest restores its HP maximum".into(),
        Modifier::NoRest(Rest::Short) => "gains nothing from a Short Rest".into(),
        Modifier::NoRest(Rest::Long | Rest::Week) => "gains nothing from a Long Rest".into(),
        Modifier::AlwaysHits => "hits with no roll".into(),
        Modifier::HealsMost => "is healed for the most".into(),
        Modifier::DealsHalf => "its attacks deal half".into(),
        Modifier::MagicWeapons => "its attacks are magical".into(),
        Modifier::Duplicates(count) => counted(count, "duplicate"),
        Modifier::NoSpells => "no spells".into(),
        Modifier::NoReactions => "no reactions".into(),
        Modifier::VulnerableTo(kind) => return on(kind.word().into(), "doubled"),
        Modifier::HalvesMaxHp => "HP maximum halved".into(),
        Modifier::Helpless => "near hits are critical".into(),
        Modifier::NoActions => "no actions".into(),
        Modifier::OnlyReactions => "no actions but reactions".into(),
        Modifier::LosesTurn => "loses its first turn".into(),
        Modifier::NoConcentration => "cannot concentrate".into(),
        Modifier::ResistsAll => "resists all damage".into(),
        Modifier::ImmuneToDamage(kind) => format!("immune to {}", kind.word()),
        Modifier::ImmuneTo(condition) => format!("immune to {}", condition.title()),
        Modifier::Evades(ability) => format!("takes none or half on {ability} saves"),
        Modifier::SurvivesAtZero => "survives at 0 HP".into(),
        Modifier::SparesSource => "cannot harm its charmer".into(),
        Modifier::Unwilling => "never a willing target".into(),
        Modifier::Reminder(text) | Modifier::Away(text) | Modifier::DoesNotFight(text) => text.to_string(),
    };
    Phrase {
        touches: alone,
        does: None,
    }
}

pub(super) fn roll(roll: Roll) -> String {
    match roll {
        Roll::Attacks => "attacks".into(),
        Roll::AttacksOnOthers => "attacks on others than its grappler".into(),
        Roll::AttacksOnIt => "attacks on it".into(),
        Roll::NearAttacksOnIt => "near attacks on it".into(),
        Roll::FarAttacksOnIt => "far attacks on it".into(),
        Roll::Damage => "damage".into(),
        Roll::Saves => "saves".into(),
        Roll::Save(ability) => format!("{ability} saves"),
        Roll::DeathSaves => "death saves".into(),
        Roll::ConcentrationSaves => "concentration saves".into(),
        Roll::Escapes => "checks to escape".into(),
        Roll::Checks => "checks".into(),
        Roll::Check(ability) => format!("{ability} checks"),
        Roll::Skill(skill) => format!("{skill} checks"),
        Roll::Initiative => "initiative".into(),
    }
}
