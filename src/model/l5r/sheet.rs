use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Armor, Checks, Duel, FARTHEST_BAND, Peculiarity, Quality, Readiness, Ring, Skill, SkillGroup,
    Technique, Verdict, Weapon, Wear,
};
use crate::model::{check_length, is_default};
use crate::words::{Refusal, Slug, Text, Word, fold, refuse};

/// What a creature has done with its action in this round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartInRound {
    #[default]
    Nothing,
    Acted,
    /// It has helped its squad before its own turn, which is passed over.
    Helped,
}

/// A creature's own figures. Those that are `None` follow from its rings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub rings: Rings,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<(Skill, u8)>,
    /// Each group's rank serves for those of its skills that are not listed.
    #[serde(skip_serializing_if = "is_default")]
    pub martial: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub scholar: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub social: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub artisan: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub trade: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub endurance: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub composure: Option<Composure>,
    #[serde(skip_serializing_if = "is_default")]
    pub focus: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub vigilance: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub honor: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub glory: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub minion: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub tainted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub otherworldly: bool,
    pub fatigue: u16,
    pub strife: u16,
    pub void_points: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Option<Ring>,
    /// Its band from the thick of the fight.
    #[serde(skip_serializing_if = "is_default")]
    pub range: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<Weapon>,
    #[serde(skip_serializing_if = "is_default")]
    pub grip: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Option<Armor>,
    #[serde(skip_serializing_if = "is_default")]
    pub scars: Vec<Slug>,
    #[serde(skip_serializing_if = "is_default")]
    pub peculiarities: Vec<Peculiarity>,
    #[serde(skip_serializing_if = "is_default")]
    pub techniques: Vec<Arc<Technique>>,
    /// Techniques that a file has named, and that still need a line.
    #[serde(skip_serializing_if = "is_default")]
    pub unwritten: Vec<Text>,
    /// The rings whose wounds have had their treatment this week.
    #[serde(skip_serializing_if = "is_default")]
    pub treated: Vec<Ring>,
    /// Turns left to live.
    #[serde(skip_serializing_if = "is_default")]
    pub dying: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub dead: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub parry_spent: bool,
    /// In this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub unmasked: bool,
    /// A kill has given it a Void point in this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub has_killed: bool,
    /// An anxiety has given it a Void point in this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub was_anxious: bool,
    /// In this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub used_unholy: bool,
    /// The sorts of action that it has taken in this turn of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub acted: Vec<Checks>,
    #[serde(skip_serializing_if = "is_default")]
    pub this_round: PartInRound,
    #[serde(skip_serializing_if = "is_default")]
    pub duel: Option<Duel>,
    /// How the scene's latest duel came out for it, with its score.
    #[serde(skip_serializing_if = "is_default")]
    pub verdict: Option<(Verdict, i32)>,
    /// It watches a duel, and takes no turn unless it is given an initiative.
    #[serde(skip_serializing_if = "is_default")]
    pub onlooker: bool,
    /// What it is, for a search: `beast`.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Text,
}

impl Sheet {
    /// The highest ring or skill rank.
    pub const MOST_RANKS: u8 = 10;

    pub fn ranks(&self, skill: Skill) -> u8 {
        match self.skills.iter().find(|&&(listed, _)| listed == skill) {
            Some(&(_, ranks)) => ranks,
            None => self.group_ranks(skill.group()),
        }
    }

    pub fn group_ranks(&self, group: SkillGroup) -> u8 {
        match group {
            SkillGroup::Martial => self.martial,
            SkillGroup::Scholar => self.scholar,
            SkillGroup::Social => self.social,
            SkillGroup::Artisan => self.artisan,
            SkillGroup::Trade => self.trade,
        }
    }

    pub fn set_group_ranks(&mut self, group: SkillGroup, ranks: u8) {
        match group {
            SkillGroup::Martial => self.martial = ranks,
            SkillGroup::Scholar => self.scholar = ranks,
            SkillGroup::Social => self.social = ranks,
            SkillGroup::Artisan => self.artisan = ranks,
            SkillGroup::Trade => self.trade = ranks,
        }
    }

    pub fn set_ranks(&mut self, skill: Skill, ranks: Option<u8>) {
        self.skills.retain(|&(listed, _)| listed != skill);
        self.skills.extend(ranks.map(|ranks| (skill, ranks)));
        self.skills.sort_unstable();
    }

    fn ring_sum(&self, one: Ring, other: Ring) -> u16 {
        u16::from(self.rings.get(one)) + u16::from(self.rings.get(other))
    }

    pub fn endurance(&self) -> u16 {
        self.endurance
            .unwrap_or(self.ring_sum(Ring::Earth, Ring::Fire) * 2)
    }

    pub fn composure(&self) -> Composure {
        self.composure
            .unwrap_or(Composure::Of(self.ring_sum(Ring::Earth, Ring::Water) * 2))
    }

    pub fn focus(&self) -> u16 {
        self.focus.unwrap_or(self.ring_sum(Ring::Fire, Ring::Air))
    }

    pub fn vigilance(&self) -> u16 {
        self.vigilance
            .unwrap_or(self.ring_sum(Ring::Air, Ring::Water).div_ceil(2))
    }

    pub fn most_void_points(&self) -> u8 {
        if self.minion {
            0
        } else {
            self.rings.get(Ring::Void)
        }
    }

    pub fn is_compromised(&self) -> bool {
        self.composure()
            .limit()
            .is_some_and(|composure| self.strife > composure)
    }

    pub fn is_incapacitated(&self) -> bool {
        self.fatigue > self.endurance()
    }

    /// A minion past its endurance.
    pub fn is_defeated(&self) -> bool {
        self.minion && self.is_incapacitated()
    }

    pub fn is_out(&self) -> bool {
        self.dead || self.is_defeated()
    }

    pub fn state(&self) -> &'static str {
        if self.dead {
            "dead"
        } else if self.is_defeated() {
            "defeated"
        } else {
            "up"
        }
    }

    /// What its armor gives. Conditions may change that.
    pub fn resistance(&self, supernatural: bool) -> u8 {
        self.armor
            .as_ref()
            .map_or(0, |armor| armor.resistance(supernatural))
    }

    pub fn wears(&self, quality: Quality) -> bool {
        self.armor
            .as_ref()
            .is_some_and(|armor| armor.is_usable() && armor.qualities.contains(&quality))
    }

    pub fn wields(&self, quality: Quality) -> bool {
        self.weapons
            .iter()
            .any(|weapon| weapon.is_in_hand() && weapon.has(quality))
    }

    /// Its duel, once that has begun.
    pub fn duel_in_hand(&self) -> Option<Duel> {
        self.duel.filter(Duel::has_begun)
    }

    pub fn technique(&self, name: &Slug) -> Option<&Arc<Technique>> {
        self.techniques.iter().find(|known| known.is_called(name))
    }

    /// Whether it has a technique of that name which still needs a line.
    pub fn awaits(&self, name: &Slug) -> bool {
        self.unwritten.iter().any(|each| fold(each) == fold(name))
    }

    pub fn forget(&mut self, name: &Slug) {
        self.techniques.retain(|known| !known.is_called(name));
        self.unwritten.retain(|each| fold(each) != fold(name));
    }

    /// It takes the place of any of the same name.
    pub fn learn(&mut self, technique: Arc<Technique>) {
        let name = &technique.name;
        self.unwritten.retain(|each| fold(each) != fold(name));
        match self
            .techniques
            .iter_mut()
            .find(|known| known.is_called(name))
        {
            Some(known) => *known = technique,
            None => self.techniques.push(technique),
        }
    }

    pub fn usable_weapon_mut(&mut self, id: &Slug) -> Option<&mut Weapon> {
        self.weapons
            .iter_mut()
            .find(|weapon| weapon.id() == *id && weapon.is_usable())
    }

    /// Forgets all that lasts only for a scene.
    pub fn leave_scene(&mut self) {
        self.stance = None;
        self.duel = None;
        self.unmasked = false;
        self.has_killed = false;
        self.onlooker = false;
        self.was_anxious = false;
        self.used_unholy = false;
        self.verdict = None;
        self.range = 0;
        for weapon in &mut self.weapons {
            weapon.readiness = Readiness::Ready;
        }
        self.acted.clear();
        self.this_round = PartInRound::default();
    }

    /// The weapons and armor that are in this state.
    pub fn gear(&self, wear: Wear) -> Vec<Slug> {
        let weapons = self.weapons.iter().filter(|weapon| weapon.wear == wear);
        let armor = self.armor.iter().filter(|armor| armor.wear == wear);
        weapons
            .map(Weapon::id)
            .chain(armor.map(Armor::id))
            .collect()
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        check_length("techniques", &self.techniques)?;
        check_length("advantages and disadvantages", &self.peculiarities)?;
        if self.range > FARTHEST_BAND {
            refuse!("range {} is beyond {FARTHEST_BAND}", self.range);
        }
        let skills = self.skills.iter().map(|&(_, ranks)| ranks);
        let groups = SkillGroup::ALL.iter().map(|&group| self.group_ranks(group));
        let mut all_ranks = self.rings.0.into_iter().chain(skills).chain(groups);
        match all_ranks.find(|&ranks| ranks > Self::MOST_RANKS) {
            Some(ranks) => refuse!("a ring or skill of {ranks} is above {}", Self::MOST_RANKS),
            None => Ok(()),
        }
    }
}

/// Air, Earth, Fire, Water and Void.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rings(pub [u8; 5]);

impl Default for Rings {
    fn default() -> Self {
        Self([2; 5])
    }
}

impl Rings {
    pub fn get(self, ring: Ring) -> u8 {
        self.0[ring as usize]
    }

    pub fn set(&mut self, ring: Ring, ranks: u8) {
        self.0[ring as usize] = ranks;
    }
}

/// How much strife a creature can bear. Some horrors are never Compromised.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Composure {
    Of(u16),
    Unlimited,
}

impl Composure {
    pub fn limit(self) -> Option<u16> {
        match self {
            Self::Of(limit) => Some(limit),
            Self::Unlimited => None,
        }
    }
}

impl fmt::Display for Composure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.limit().map_or("∞".into(), |limit| limit.to_string()))
    }
}
