//! A stat block as its source words it, and the sheet that is built from that.

use std::rc::Rc;

use super::pattern::Pattern;
use super::prose::{ability, number, plain, term, tidy};
use super::{defences, feature, traits};
use crate::dice::Dice;
use crate::limits;
use crate::model::dnd5e::{Ability, Block, Dnd5e, Protection, Sheet, Slot};
use crate::model::{Game, Profile, Side};
use crate::words::{Refusal, Text, Word, capitalised, listed, refuse};

/// The fields of a stat block, each as it would be printed. One that the source lacks stays empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub name: String,
    pub side: Side,
    /// `Small humanoid (goblinoid), neutral evil`, or any part of that.
    pub kind: String,
    /// `15 (leather armor, shield)`.
    pub ac: String,
    /// `45 (6d10 + 12)`.
    pub hp: String,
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
    pub level: Option<u8>,
    pub page: Option<u16>,
    pub entries: Vec<Entry>,
}

/// A trait or an action.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub slot: Slot,
    /// With its limit and cost: `Fire Breath (Recharge 5-6)`.
    pub name: String,
    pub text: String,
}

impl Draft {
    /// The creature, and what had to be assumed about it.
    pub(super) fn build(&self) -> Result<(Profile<Dnd5e>, Vec<String>), Refusal> {
        let name = Text::new(Text::new(&self.name).trim());
        if name.is_empty() || name.chars().count() > limits::NAME {
            refuse!("a name has 1 to {} characters", limits::NAME);
        }
        let (mut sheet, mut assumed) = (Sheet { level: self.level, ..Sheet::default() }, Vec::new());
        let mut block = Block {
            senses: plain(&self.senses).replace(" ft", "").replace(';', ",").trim_end_matches('.').into(),
            skills: tidy(&self.skills).into(),
            page: self.page,
            ..Block::default()
        };
        self.read_hp(&mut sheet, &mut block, &mut assumed)?;
        self.read_kind(&mut sheet, &mut block, &mut assumed);
        self.read_speed(&mut sheet, &mut block, &mut assumed);
        self.read_modifiers(&mut sheet, &mut assumed);
        match number(&self.ac) {
            Some(ac) => sheet.ac = ac,
            None => assumed.push(format!("AC {}", sheet.ac)),
        }
        if let Some(rating) = self.cr.split([' ', '(', ';', ',']).find(|word| !word.is_empty()) {
            block.cr = rating.parse().inspect_err(|_| assumed.push("no CR".into())).ok();
        }
        let lists = [
            (Protection::Resistant, &*self.resistances),
            (Protection::Immune, &self.immunities),
            (Protection::Vulnerable, &self.vulnerabilities),
        ];
        block.other_defences = defences::read(lists, &mut sheet);
        block.features = feature::read_all(&self.entries)?;
        traits::apply(&mut block);
        if block.features.iter().any(|feature| feature.slot == Slot::Legendary) {
            block.legendary_actions = self.legendary_actions.unwrap_or_else(|| {
                assumed.push("3 legendary actions a round".into());
                3
            });
        }
        sheet.block = Rc::new(block);
        Dnd5e::check(&sheet)?;
        Ok((Profile::new(name, self.side, sheet), assumed))
    }

    fn read_hp(&self, sheet: &mut Sheet, block: &mut Block, assumed: &mut Vec<String>) -> Result<(), Refusal> {
        static HP: Pattern<3> = Pattern::new(r"^(?:(<dice>)$|([\d,]+(?:\.0)?) ?(?:$|\((<dice>)\)|\(|hp|hit points))");
        let text = plain(&self.hp);
        let Some([only_dice, average, dice]) = HP.groups(&text) else {
            refuse!("its HP {}", if text.is_empty() { "are not given" } else { "are not a number" });
        };
        block.hit_dice = dice.parse().or_else(|_| only_dice.parse()).ok();
        let of_dice = block.hit_dice.as_ref().filter(|_| average.is_empty()).map(Dice::average);
        assumed.extend(of_dice.map(|hp| format!("{hp} HP, the average of its Hit Dice")));
        match number(average).or(of_dice).and_then(|hp| u32::try_from(hp).ok()) {
            Some(hp @ 1..=limits::AMOUNT) => (sheet.hp, sheet.max_hp) = (hp, hp),
            _ => refuse!("its HP are not from 1 to {}", limits::AMOUNT),
        }
        Ok(())
    }

    fn read_kind(&self, sheet: &mut Sheet, block: &mut Block, assumed: &mut Vec<String>) {
        static KIND: Pattern<2> =
            Pattern::new(r"^(?:((?i:<size>))(?: or (?i:<size>))*(?: |,|$))?([^,(]*(?:\([^)]*\))?)");
        let text = tidy(&self.kind);
        let [size, kind] = KIND.groups(&text).unwrap_or_default();
        block.kind = capitalised(kind.trim()).into();
        match term(size) {
            Some(size) => sheet.size = size,
            None => assumed.push(format!("{} size", capitalised(sheet.size.word()))),
        }
    }

    fn read_speed(&self, sheet: &mut Sheet, block: &mut Block, assumed: &mut Vec<String>) {
        static WALK: Pattern<1> = Pattern::new(r"(?:^|\bwalk(?:ing)? )(\d+)(?: ft)?\.?");
        let text = plain(&self.speed);
        let (walk, others) = match WALK.find(&text) {
            Some(found) => (number(found.groups[0]), [found.before.trim_end_matches([',', ' ']), found.after].concat()),
            // A creature that is given only other speeds does not walk.
            None => (text.contains(" ft").then_some(0), text.clone()),
        };
        block.speeds = others.replace(" ft", "").trim_matches([',', ';', '.', ' ']).into();
        match walk {
            Some(feet) => sheet.speed = feet,
            None => assumed.push(format!("Speed {}", sheet.speed)),
        }
    }

    fn read_modifiers(&self, sheet: &mut Sheet, assumed: &mut Vec<String>) {
        static SAVE: Pattern<2> = Pattern::new(r"\b(<ability>):? ?([-+]? ?\d+)");
        let mut missing = Vec::new();
        for (&ability, score) in Ability::ALL.iter().zip(&self.scores) {
            match number(score) {
                Some(score) => sheet.scores.set(ability, score),
                None => missing.push(ability.to_string()),
            }
        }
        if !missing.is_empty() {
            assumed.push(format!("10 for {}", listed(missing, "and")));
        }
        let (scores, saves) = (sheet.scores, plain(&self.saves));
        let mut own = |ability, printed: &str, what: &str| {
            let modifier = number::<i8>(printed).map(i16::from);
            if modifier.is_none() && !printed.trim().is_empty() {
                assumed.push(format!("its {ability} modifier for {what}"));
            }
            modifier.filter(|&modifier| modifier != scores.modifier(ability))
        };
        sheet.init = own(Ability::Dex, &self.initiative, "initiative");
        for (ability, printed) in SAVE.all(&saves).filter_map(|[name, printed]| Some((ability(name)?, printed))) {
            sheet.set_save_modifier(ability, own(ability, printed, "that save"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::Import;

    fn with_hp(hp: &str) -> Draft {
        Draft { name: "Mire Hound".into(), hp: hp.into(), ..Draft::default() }
    }

    #[test]
    fn hp_are_never_made_up() {
        let unreadable = ["", "half its summoner's", "5 + five times its level", "0", "99999999999999999999999"];
        let import: Import = unreadable.into_iter().chain(["45(6d10 + 12)"]).map(with_hp).collect();
        assert_eq!(import.skipped.len(), unreadable.len());
        assert_eq!((&*import.skipped[0].name, &*import.skipped[0].why), ("Mire Hound", "its HP are not given"));
        assert_eq!(import.creatures[0].sheet.block.hit_dice, "6d10+12".parse().ok());
    }

    #[test]
    fn every_default_is_reported() {
        let (_, assumed) = Draft { cr: "99".into(), ac: "300".into(), ..with_hp("2d8") }.build().unwrap();
        let scores = "10 for STR, DEX, CON, INT, WIS and CHA";
        assert_eq!(assumed, ["9 HP, the average of its Hit Dice", "Medium size", "Speed 30", scores, "AC 10", "no CR"]);
    }

    #[test]
    fn modifiers_are_kept_only_where_they_differ() {
        let draft = Draft {
            scores: ["10", "14", "16", "10", "10", "10"].map(String::from),
            saves: "Dex +2, Constitution +0, WIS −1".into(),
            initiative: "+2 (12)".into(),
            ..with_hp("9")
        };
        let sheet = draft.build().unwrap().0.sheet;
        assert_eq!((sheet.saves, sheet.init), (vec![(Ability::Con, 0), (Ability::Wis, -1)], None));
    }
}
