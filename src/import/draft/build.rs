//! The sheet that a draft comes to.

use std::sync::Arc;

use super::Draft;
use crate::dice::Dice;
use crate::import::gather::{Built, clipped};
use crate::import::pattern::Pattern;
use crate::import::prose::{ability, in_feet, number, plain, term, tidy};
use crate::import::{Candidate, defences, feature, traits};
use crate::limits;
use crate::model::Profile;
use crate::model::dnd5e::{Ability, Block, Dnd5e, FeatureKind, Protection, Sheet};
use crate::words::{Refusal, Word, capitalised, listed, refuse};

impl From<Draft> for Candidate<Dnd5e> {
    fn from(draft: Draft) -> Self {
        Self {
            edition: None,
            built: draft.build(),
            name: draft.name,
            source: draft.source,
            assumed_side: None,
        }
    }
}

impl Draft {
    fn build(&self) -> Result<Built<Dnd5e>, Refusal> {
        let level = number(&self.level).filter(|level| (1..=30).contains(level));
        let mut sheet = Sheet {
            level,
            ..Sheet::default()
        };
        let mut assumed = self.assumed.clone();
        if level.is_none() && !self.level.trim().is_empty() {
            assumed.push("no level".into());
        }
        let mut block = Block {
            senses: plain(&self.senses)
                .replace(" ft", "")
                .replace(';', ",")
                .trim_end_matches('.')
                .into(),
            skills: tidy(&self.skills).into(),
            page: self.page,
            ..Block::default()
        };
        self.read_hp(&mut sheet, &mut block, &mut assumed)?;
        self.read_kind(&mut sheet, &mut block, &mut assumed);
        self.read_speed(&mut sheet, &mut block, &mut assumed);
        self.read_modifiers(&mut sheet, &mut assumed);
        self.read_ac(&mut sheet, &mut assumed)?;
        if let Some(rating) = self
            .cr
            .split([' ', '(', ';', ','])
            .find(|word| !word.is_empty())
        {
            block.cr = rating
                .parse()
                .inspect_err(|_| assumed.push("no CR".into()))
                .ok();
        }
        let lists = [
            (Protection::Resistant, &*self.resistances),
            (Protection::Immune, &self.immunities),
            (Protection::Vulnerable, &self.vulnerabilities),
        ];
        block.other_defences = defences::read(lists, &mut sheet);
        let (features, castings) = feature::read_all(&self.entries)?;
        block.features = features;
        if block
            .features
            .iter()
            .any(|feature| feature.kind == FeatureKind::Legendary)
        {
            block.legendary_actions = self.legendary_actions.unwrap_or_else(|| {
                assumed.push("3 legendary actions a round".into());
                3
            });
        }
        sheet.block = Arc::new(block);
        *sheet.spellcasting_mut() = feature::spellcasting(&castings, &sheet, &mut assumed);
        let proficiency = sheet.proficiency();
        traits::apply(&mut Arc::make_mut(&mut sheet.block).features, proficiency);
        Ok((
            Profile {
                note: self.note.trim().into(),
                ..Profile::new(self.name.as_str().into(), self.side, sheet)
            },
            assumed,
        ))
    }

    fn read_ac(&self, sheet: &mut Sheet, assumed: &mut Vec<String>) -> Result<(), Refusal> {
        static FORMULA: Pattern = Pattern::new(r"^\s*\d+ ?(?:\+|plus)");
        let printed = clipped(&self.ac, limits::NAME);
        match number(&self.ac) {
            Some(ac @ 0..=99) => sheet.ac = ac,
            _ if printed.is_empty() => assumed.push(format!("AC {}", sheet.ac)),
            _ => refuse!("its AC is \"{printed}\", and not a number from 0 to 99"),
        }
        if FORMULA.is_in(&printed) {
            assumed.push(format!("AC {} for \"{printed}\"", sheet.ac));
        }
        Ok(())
    }

    fn read_hp(
        &self,
        sheet: &mut Sheet,
        block: &mut Block,
        assumed: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        static HP: Pattern<4> = Pattern::new(concat!(
            r"^(?:(<dice>)(?:$| \()",
            r"|(?:(\d+) ?/ ?)?(\d+(?:,\d{3})*)(?:[.,]00?)? ?(?:$|\((<dice>)\)|\(|hp|hit points))",
        ));
        let text = plain(&self.hp);
        let Some([only_dice, mut current, mut average, dice]) = HP.groups(&text) else {
            refuse!(
                "its HP {}",
                if text.is_empty() {
                    "are not given"
                } else {
                    "are not a number"
                }
            );
        };
        // `44/30` can only be the maximum first.
        if number::<u32>(current) > number(average) {
            (current, average) = (average, current);
        }
        if text.contains(" or ") || text.contains(" for each ") {
            assumed.push(format!(
                "the first figure of its HP, \"{}\"",
                clipped(&self.hp, limits::NAME)
            ));
        }
        block.hit_dice = dice.parse().or_else(|_| only_dice.parse()).ok();
        let of_dice = block
            .hit_dice
            .as_ref()
            .filter(|_| average.is_empty())
            .map(Dice::average);
        assumed.extend(of_dice.map(|hp| format!("{hp} HP, the average of its Hit Dice")));
        match number(average)
            .or(of_dice)
            .and_then(|hp| u32::try_from(hp).ok())
        {
            Some(hp @ 1..=limits::AMOUNT) => (sheet.hp, sheet.max_hp) = (hp, hp),
            _ => refuse!("its HP are not from 1 to {}", limits::AMOUNT),
        }
        match number::<i64>(current)
            .or(number(&self.current_hp))
            .map(u32::try_from)
        {
            Some(Ok(hp)) if (1..=sheet.max_hp).contains(&hp) => sheet.hp = hp,
            Some(_) => assumed.push("full HP".into()),
            None => {}
        }
        // Some sources leave the CON out of the dice, and HP rolled from those would be too few.
        if let Some(dice) = block.hit_dice.as_mut().filter(|dice| dice.bonus() == 0) {
            let con = number::<u8>(&self.scores[Ability::Con as usize])
                .map_or(0, |score| i64::from(score / 2) - 5);
            let whole = dice.plus(&Dice::flat(con * dice.min()));
            if whole.average() == i64::from(sheet.max_hp) {
                *dice = whole;
            }
        }
        Ok(())
    }

    fn read_kind(&self, sheet: &mut Sheet, block: &mut Block, assumed: &mut Vec<String>) {
        static KIND: Pattern<2> = Pattern::new(
            r"^(?:((?i-u:<size>))(?: or (?i-u:<size>))*(?: |,|$))?([^,(]*(?:\([^)]*\))?)",
        );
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
        let text = in_feet(&plain(&self.speed));
        let (walk, others) = match WALK.find(&text) {
            Some(found) => (
                number(found.groups[0]),
                [found.before.trim_end_matches([',', ' ']), found.after].concat(),
            ),
            // A creature that is given only other speeds does not walk.
            None => (text.contains(" ft").then_some(0), text.clone()),
        };
        block.speeds = others
            .replace(" ft", "")
            .trim_matches([',', ';', '.', ' '])
            .into();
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
        let scores = sheet.scores;
        let saves = plain(&self.saves);
        let mut own = |ability, printed: &str, what: &str| {
            let modifier = number::<i8>(printed).map(i16::from);
            if modifier.is_none() && !printed.trim().is_empty() {
                assumed.push(format!("its {ability} modifier for {what}"));
            }
            modifier.filter(|&modifier| modifier != scores.modifier(ability))
        };
        sheet.init = own(Ability::Dex, &self.initiative, "initiative");
        for (ability, printed) in SAVE
            .all(&saves)
            .filter_map(|[name, printed]| Some((ability(name)?, printed)))
        {
            sheet.set_save_modifier(ability, own(ability, printed, "that save"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::gather;

    fn with_hp(hp: &str) -> Draft {
        Draft {
            name: "Mire Hound".into(),
            hp: hp.into(),
            ..Draft::default()
        }
    }

    #[test]
    fn hp_are_never_made_up() {
        let unreadable = [
            "",
            "half its summoner's",
            "5 + five times its level",
            "0",
            "99999999999999999999999",
        ];
        let drafts = unreadable.into_iter().chain(["45(6d10 + 12)"]).map(with_hp);
        let import = gather(drafts.map(Candidate::from), &mut |_| {}).unwrap();
        assert_eq!(import.skipped.len(), unreadable.len());
        assert_eq!(
            (&*import.skipped[0].name, &*import.skipped[0].why),
            ("Mire Hound", "its HP are not given")
        );
        assert_eq!(
            import.creatures[0].sheet.block.hit_dice,
            "6d10+12".parse().ok()
        );
    }

    #[test]
    fn every_default_is_reported() {
        let (_, assumed) = Draft {
            cr: "99".into(),
            ..with_hp("2d8")
        }
        .build()
        .unwrap();
        let scores = "10 for STR, DEX, CON, INT, WIS and CHA";
        assert_eq!(
            assumed,
            [
                "9 HP, the average of its Hit Dice",
                "Medium size",
                "Speed 30",
                scores,
                "AC 10",
                "no CR"
            ]
        );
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
        assert_eq!(
            (sheet.saves, sheet.init),
            (vec![(Ability::Con, 0), (Ability::Wis, -1)], None)
        );
    }
}
