//! The figures that a stat block casts with: those that it prints, and those that follow from them.

use crate::import::pattern::Pattern;
use crate::import::prose::ability;
use crate::model::dnd5e::{Ability, Sheet};

/// A spell save DC is this much above the spell attack bonus.
const DC_OVER_ATTACK: i16 = 8;

#[derive(Debug, Clone, Copy, Default)]
pub struct PrintedFigures {
    pub ability: Option<Ability>,
    dc: Option<u8>,
    /// The 12 of a coven's `12 + the hag's Intelligence modifier`.
    dc_before_modifier: Option<u8>,
    attack: Option<i8>,
    pub caster_level: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures {
    pub dc: u8,
    pub attack: i16,
    pub modifier: i16,
}

impl PrintedFigures {
    pub fn read(prose: &str) -> Self {
        static ABILITY: Pattern<2> = Pattern::new(concat!(
            r"casting (?:ability|modifier)[a-z ]*? is (<ability>)\b",
            r"|\b(<ability>) as (?:[a-z]+ ){0,2}spell ?casting",
        ));
        static DC: Pattern<1> = Pattern::new(r"(?:spell save|\(save|\(spell) dc:? ?(\d+)");
        static DC_SUM: Pattern<1> =
            Pattern::new(r"spell save dc is (\d+) ?\+ ?the [a-z' ]+ modifier");
        static ATTACK: Pattern<2> = Pattern::new(
            r"([-+]? ?\d+) (?:to hit )?with spell|spell attack(?: bonus| modifier)?:? ([-+]\d+)",
        );
        static LEVEL: Pattern<2> =
            Pattern::new(r"(\d+)[a-z]{2}[- ]*level spell ?caster|level (\d+) spell ?caster");
        let attack = ATTACK
            .groups(prose)
            .map(|either| either.concat().replace(' ', ""));
        let level = LEVEL
            .groups(prose)
            .and_then(|either| either.concat().parse().ok());
        Self {
            ability: ABILITY
                .groups(prose)
                .and_then(|either| ability(&either.concat())),
            dc: DC.groups(prose).and_then(|[dc]| dc.parse().ok()),
            dc_before_modifier: DC_SUM.groups(prose).and_then(|[dc]| dc.parse().ok()),
            attack: attack.and_then(|bonus| bonus.parse().ok()),
            caster_level: level.filter(|level| (1..=30).contains(level)),
        }
    }

    pub fn of_ability(ability: Ability) -> Self {
        Self {
            ability: Some(ability),
            ..Self::default()
        }
    }

    pub fn are_given(&self) -> bool {
        self.ability.is_some() || self.has_a_number()
    }

    pub fn has_a_number(&self) -> bool {
        self.dc.or(self.dc_before_modifier).is_some() || self.attack.is_some()
    }

    /// What is printed stands, and the rest follows from it by the usual sums.
    pub fn completed(&self, sheet: &Sheet) -> Figures {
        let of_ability = self.ability.map(|ability| sheet.scores.modifier(ability));
        let summed = self
            .dc_before_modifier
            .map(|dc| i16::from(dc) + of_ability.unwrap_or(0));
        let dc = self.dc.map(i16::from).or(summed);
        let attack = self.attack.map(i16::from);
        let attack = attack.or(dc.map(|dc| dc - DC_OVER_ATTACK));
        let attack = attack.unwrap_or(sheet.proficiency() + of_ability.unwrap_or(0));
        let dc = dc.unwrap_or(attack + DC_OVER_ATTACK);
        Figures {
            dc: u8::try_from(dc.clamp(1, 99)).unwrap_or_default(),
            attack,
            modifier: of_ability.unwrap_or(attack - sheet.proficiency()),
        }
    }
}
