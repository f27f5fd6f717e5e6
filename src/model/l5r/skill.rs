//! The skills, and the five groups that they fall in.

use std::fmt;

use crate::words::{Word, capitalised, vocabulary};

vocabulary! {
    /// Those that a conflict calls on come first.
    Skill, "skill" {
        Fitness = "fitness", Melee = "melee", Ranged = "ranged", Unarmed = "unarmed",
        Tactics = "tactics", Meditation = "meditation",
        Medicine = "medicine", Theology = "theology", Culture = "culture",
        Government = "government", Sentiment = "sentiment",
        Command = "command", Courtesy = "courtesy", Games = "games", Performance = "performance",
        Aesthetics = "aesthetics", Composition = "composition", Design = "design",
        Smithing = "smithing",
        Commerce = "commerce", Labor = "labor", Seafaring = "seafaring",
        Skulduggery = "skulduggery", Survival = "survival",
    }
}

vocabulary! {
    SkillGroup, "group of skills" {
        Martial = "martial", Scholar = "scholar", Social = "social", Artisan = "artisan",
        Trade = "trade",
    }
}

impl Skill {
    pub fn group(self) -> SkillGroup {
        use Skill::*;
        match self {
            Fitness | Melee | Ranged | Unarmed | Tactics | Meditation => SkillGroup::Martial,
            Medicine | Theology | Culture | Government | Sentiment => SkillGroup::Scholar,
            Command | Courtesy | Games | Performance => SkillGroup::Social,
            Aesthetics | Composition | Design | Smithing => SkillGroup::Artisan,
            Commerce | Labor | Seafaring | Skulduggery | Survival => SkillGroup::Trade,
        }
    }

    pub fn is_martial_art(self) -> bool {
        matches!(self, Self::Melee | Self::Ranged | Self::Unarmed)
    }
}

impl SkillGroup {
    pub fn skills(self) -> impl Iterator<Item = Skill> {
        let all = Skill::ALL.iter().copied();
        all.filter(move |skill| skill.group() == self)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&capitalised(self.word()))
    }
}

impl fmt::Display for SkillGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&capitalised(self.word()))
    }
}
