//! A character's skills, as a stat block prints them.

use crate::model::dnd5e::Ability::{self, Cha, Dex, Int, Str, Wis};
use crate::model::dnd5e::Scores;

pub const SKILLS: [(&str, Ability); 18] = [
    ("Athletics", Str),
    ("Acrobatics", Dex),
    ("Sleight of Hand", Dex),
    ("Stealth", Dex),
    ("Arcana", Int),
    ("History", Int),
    ("Investigation", Int),
    ("Nature", Int),
    ("Religion", Int),
    ("Animal Handling", Wis),
    ("Insight", Wis),
    ("Medicine", Wis),
    ("Perception", Wis),
    ("Survival", Wis),
    ("Deception", Cha),
    ("Intimidation", Cha),
    ("Performance", Cha),
    ("Persuasion", Cha),
];

/// `Athletics +5, Stealth +4`, of those that differ from their ability. `totals` is in the order of
/// [`SKILLS`].
pub fn skills_line(scores: Scores, totals: impl IntoIterator<Item = i64>) -> String {
    let mut printed = Vec::new();
    for ((name, ability), total) in SKILLS.into_iter().zip(totals) {
        if total != i64::from(scores.modifier(ability)) {
            printed.push(format!("{name} {total:+}"));
        }
    }
    printed.sort();
    printed.join(", ")
}
