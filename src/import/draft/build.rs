//! The sheet that a draft comes to.

use std::sync::Arc;

use super::{Draft, doubts, leftovers, rating};
use crate::content::dnd5e::ready_made;
use crate::import::gather::{Built, clipped};
use crate::import::pattern::Pattern;
use crate::import::prose::{ability, in_feet, number, plain, term, tidy};
use crate::import::{Candidate, Remark, defences, feature, traits};
use crate::limits;
use crate::model::dnd5e::{
    Ability, Block, Dnd5e, Effects, Feature, FeatureKind, Protection, Sheet,
};
use crate::model::{Game, Profile, Side};
use crate::words::{Refusal, Text, Word, capitalised, fold, listed, refuse};

impl From<Draft> for Candidate<Dnd5e> {
    fn from(draft: Draft) -> Self {
        let built = draft.build();
        draft.into_candidate(built)
    }
}

impl Draft {
    pub(super) fn into_candidate(
        mut self,
        built: Result<Built<Dnd5e>, Refusal>,
    ) -> Candidate<Dnd5e> {
        let mut remarks = std::mem::take(&mut self.remarks);
        remarks.extend(leftovers::remarks(&self));
        if let Ok((Profile { sheet, .. }, _)) = &built {
            remarks.extend(doubts::remarks(sheet));
            let defences = &sheet.block.other_defences;
            if !defences.is_empty() {
                remarks.push(Remark::left_to_gm(
                    "a defence that the rules cannot apply",
                    defences,
                ));
            }
        }
        let mut candidate = Candidate::new(self.name.clone(), built);
        candidate.source = self.source.clone();
        candidate.remarks = remarks;
        if self.side == Side::Pc {
            candidate.revision = Some(Box::new(self));
        }
        candidate
    }

    pub(super) fn build(&self) -> Result<Built<Dnd5e>, Refusal> {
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
        block.cr = rating::read(&self.cr);
        if block.cr.is_none() && !self.cr.trim().is_empty() {
            assumed.push("no CR".into());
        }
        let lists = [
            (Protection::Resistant, &*self.resistances),
            (Protection::Immune, &self.immunities),
            (Protection::Vulnerable, &self.vulnerabilities),
        ];
        block.other_defences = defences::read(lists, &self.condition_immunities, &mut sheet);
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
            block.legendary_actions_in_lair = self.legendary_actions_in_lair.unwrap_or(0);
        }
        sheet.block = Arc::new(block);
        *sheet.spellcasting_mut() = feature::spellcasting(&castings, &sheet, &mut assumed);
        let features = &mut Arc::make_mut(&mut sheet.block).features;
        ready_made::share_breaths(features);
        traits::apply(features);
        self.add_passages(features);
        if Dnd5e::check(&sheet).is_err() {
            let features = &mut Arc::make_mut(&mut sheet.block).features;
            features.iter_mut().for_each(leave_if_refused);
        }
        Ok((
            Profile {
                note: self.note.trim().into(),
                ..Profile::new(self.name.as_str().into(), self.side, sheet)
            },
            assumed,
        ))
    }

    /// They come after the entries have been read, so that nothing in them runs.
    fn add_passages(&self, features: &mut Vec<Feature>) {
        for passage in &self.passages {
            let title = &passage.title;
            let is_free = |name: &String| features.iter().all(|it| fold(&it.name) != fold(name));
            let numbered =
                (2..).map(|copy: usize| format!("{} {copy}", clipped(title, limits::NAME - 4)));
            let name = [title.clone()].into_iter().chain(numbered).find(is_free);
            features.push(Feature {
                name: name.unwrap_or_default().into(),
                kind: FeatureKind::Trait,
                text: passage.text.as_str().into(),
                ..Feature::default()
            });
        }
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

    fn read_kind(&self, sheet: &mut Sheet, block: &mut Block, assumed: &mut Vec<String>) {
        static KIND: Pattern<2> = Pattern::new(
            r"^(?:((?i-u:<size>))(?: or (?i-u:<size>))*(?:[ ,.]|$))?([^,(]*(?:\([^)]*\))?)",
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

/// An entry that is more than the rules can run is the GM's, and the rest of its sheet comes in.
fn leave_if_refused(feature: &mut Feature) {
    let alone = Effects {
        features: vec![feature.clone()],
        ..Effects::default()
    };
    if Dnd5e::check_effects(&alone).is_err() {
        feature.steps.clear();
        feature.triggers.clear();
        feature.modifiers.clear();
        feature.manual = Text::default();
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
    fn an_entry_that_is_too_deep_to_run_keeps_its_text_and_its_creature() {
        let provisos = "if it is prone, ".repeat(20);
        let text = format!("+5 to hit. Hit: 3 fire damage. {provisos}it dies.");
        let mut draft = with_hp("9");
        draft.push(FeatureKind::Action, "Nip", &text);
        let import = gather([draft.into()], &mut |_| {}).unwrap();
        let nip = &import.creatures[0].sheet.block.features[0];
        assert_eq!((nip.is_automated(), &*nip.text), (false, &*text));
    }

    #[test]
    fn a_list_of_current_hp_changes_no_maximum() {
        let held = with_hp("44").build().unwrap().0.sheet;
        let wounded = Draft {
            lacks_max_hp: true,
            ac: "17".into(),
            ..with_hp("20")
        };
        let sheet = crate::import::Revision::applied_to(&wounded, &held).unwrap();
        assert_eq!((sheet.max_hp, sheet.ac), (44, 17));
    }

    #[test]
    fn a_multiattack_with_a_choice_stops_when_one_of_its_attacks_is_removed() {
        let mut draft = with_hp("9");
        let choice = "It makes two attacks, using Nip or Kick in any combination.";
        draft.push(FeatureKind::Action, "Multiattack", choice);
        for name in ["Nip", "Kick"] {
            draft.push(FeatureKind::Action, name, "+5 to hit. Hit: 3 fire damage.");
        }
        let held = draft.build().unwrap().0.sheet;
        assert!(held.block.features[0].is_automated());
        let toothless = Draft {
            removed_entries: vec!["Nip".into()],
            ..with_hp("9")
        };
        let sheet = crate::import::Revision::applied_to(&toothless, &held).unwrap();
        let multiattack = &sheet.block.features[0];
        assert_eq!(
            (multiattack.is_automated(), &*multiattack.manual),
            (false, "Its nip was removed, so choose what it does.")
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
            (sheet.saves.to_vec(), sheet.init),
            (vec![(Ability::Con, 0), (Ability::Wis, -1)], None)
        );
    }
}
