//! A stat block as its source words it.

mod build;

use super::pattern::Pattern;
use super::prose::{legendary_uses, number, uses_in_heading};
use super::value::joined;
use crate::model::Side;
use crate::model::dnd5e::{Ability, FeatureKind};

/// The parts of a stat block, as both 5etools and Fight Club name them.
pub const SECTIONS: [(&str, FeatureKind); 6] = [
    ("trait", FeatureKind::Trait),
    ("action", FeatureKind::Action),
    ("bonus", FeatureKind::Bonus),
    ("reaction", FeatureKind::Reaction),
    ("legendary", FeatureKind::Legendary),
    ("mythic", FeatureKind::Legendary),
];

/// The fields of a stat block, each as it would be printed. One that the source lacks stays empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub name: String,
    pub side: Side,
    /// Its book or publisher.
    pub source: String,
    /// `Small humanoid (goblinoid), neutral evil`, or any part of that.
    pub kind: String,
    /// `15 (leather armor, shield)`.
    pub ac: String,
    /// `45 (6d10 + 12)`, or `30/45` for one that is hurt.
    pub hp: String,
    pub current_hp: String,
    /// `30 ft., fly 60 ft.`
    pub speed: String,
    /// The whole modifier, with DEX in it.
    pub initiative: String,
    /// STR, DEX, CON, INT, WIS and CHA.
    pub scores: [String; 6],
    /// `Dex +5, Wisdom +3`.
    pub saves: String,
    pub skills: String,
    pub senses: String,
    /// `cold; bludgeoning, piercing, and slashing from nonmagical attacks`.
    pub resistances: String,
    /// To damage and to conditions, in lists parted by semicolons.
    pub immunities: String,
    pub vulnerabilities: String,
    /// `1/4 (50 XP)` or `0.25`.
    pub cr: String,
    /// Uses a round.
    pub legendary_actions: Option<u8>,
    pub level: String,
    pub page: Option<u16>,
    pub entries: Vec<PrintedFeature>,
    pub note: String,
    /// What the format's reader has had to assume.
    pub assumed: Vec<String>,
}

/// A trait or an action.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PrintedFeature {
    pub section: FeatureKind,
    /// With its limit and cost: `Fire Breath (Recharge 5-6)`.
    pub name: String,
    pub text: String,
}

/// The text of an attack that its source gives only as figures. It is empty unless both are there.
pub fn attack_text(bonus: &str, damage: &str) -> String {
    match (
        number::<i8>(bonus),
        damage.trim().trim_end_matches(" damage"),
    ) {
        (None, _) | (_, "") => String::new(),
        (Some(bonus), damage) => format!("{bonus:+} to hit. Hit: {damage} damage."),
    }
}

impl Draft {
    /// Adds an item of a format's list of traits or actions, which may be no entry of its own.
    pub fn push(&mut self, section: FeatureKind, name: &str, text: &str) {
        static BONUS: Pattern = Pattern::new(r" ?\((?i-u:bonus action)\)");
        static BREAK: Pattern = Pattern::new("<br ?/?>|</p>");
        static TAG: Pattern = Pattern::new("</?(?:[bipu]|em|strong|span)(?: [^<>]*)?>");
        let unbroken = BREAK.replace(text, "\n");
        let untagged = TAG.replace(&unbroken, "");
        let name = name.trim();
        let text = untagged.trim();
        // Formats that have no place for a lair list it among the legendary actions.
        let section = match name.trim_end_matches([':', '.']) {
            "Lair Actions" | "Regional Effects" if section == FeatureKind::Legendary => {
                FeatureKind::Lair
            }
            _ => section,
        };
        let goes_on = |above: FeatureKind| {
            above == section || (above, section) == (FeatureKind::Lair, FeatureKind::Legendary)
        };
        let above = self
            .entries
            .last_mut()
            .filter(|above| goes_on(above.section));
        let is_heading =
            name.starts_with("Legendary Actions") || name.is_empty() && above.is_none();
        if section == FeatureKind::Legendary && is_heading {
            self.legendary_actions = legendary_uses(text)
                .or(uses_in_heading(name))
                .or(self.legendary_actions);
        } else if let Some(above) = above.filter(|_| name.is_empty()) {
            above.text.extend(["\n", text]);
        } else if name.contains('(') && BONUS.is_in(name) {
            self.entries.push(PrintedFeature {
                section: FeatureKind::Bonus,
                name: BONUS.replace(name, "").into(),
                text: text.into(),
            });
        } else if !name.is_empty() || !text.is_empty() {
            self.entries.push(PrintedFeature {
                section,
                name: name.into(),
                text: text.into(),
            });
        }
    }

    /// For a format that gives only what is added to DEX.
    pub fn add_to_initiative(&mut self, bonus: i16) {
        let dex = number::<u8>(&self.scores[Ability::Dex as usize]).unwrap_or(10);
        self.initiative = (i16::from(dex / 2) - 5).saturating_add(bonus).to_string();
    }

    pub fn add_passive_perception(&mut self, printed: &str) {
        if let Some(score) =
            number::<u8>(printed).filter(|_| !self.senses.to_lowercase().contains("passive"))
        {
            self.senses = joined(
                [
                    std::mem::take(&mut self.senses),
                    format!("passive Perception {score}"),
                ],
                ", ",
            );
        }
    }

    pub fn assuming(mut self, assumed: impl IntoIterator<Item = String>) -> Self {
        self.assumed.extend(assumed);
        self
    }
}
