//! An L5R sheet as changes to one that Fray already has.

use super::{Candidate, Revision};
use crate::model::Side;
use crate::model::l5r::{L5r, Sheet, Skill, SkillGroup};
use crate::words::{Refusal, Slug, Word};

/// A sheet as its source gives it, and which of the figures that a source may lack it does give.
#[derive(Debug)]
pub struct Figures {
    sheet: Sheet,
    given: Vec<&'static str>,
}

impl Figures {
    pub fn new(sheet: Sheet, is_given: impl Fn(&str) -> bool) -> Self {
        let keys = [
            "glory",
            "honor",
            "rank",
            "endurance",
            "composure",
            "focus",
            "vigilance",
            "minion",
        ];
        let skills = Skill::ALL.iter().map(|skill| skill.word());
        let groups = SkillGroup::ALL.iter().map(|group| group.word());
        let given = keys
            .into_iter()
            .chain(groups)
            .chain(skills)
            .filter(|key| is_given(key));
        Self {
            sheet,
            given: given.collect(),
        }
    }

    fn copy<T: Clone>(&self, key: &str, own: &T, held: &mut T) {
        if self.given.contains(&key) {
            held.clone_from(own);
        }
    }
}

impl Revision<L5r> for Figures {
    fn applied_to(&self, held: &Sheet) -> Result<Sheet, Refusal> {
        let own = &self.sheet;
        let mut sheet = held.clone();
        sheet.rings = own.rings;
        self.copy("glory", &own.glory, &mut sheet.glory);
        self.copy("honor", &own.honor, &mut sheet.honor);
        self.copy("rank", &own.rank, &mut sheet.rank);
        self.copy("endurance", &own.endurance, &mut sheet.endurance);
        self.copy("composure", &own.composure, &mut sheet.composure);
        self.copy("focus", &own.focus, &mut sheet.focus);
        self.copy("vigilance", &own.vigilance, &mut sheet.vigilance);
        self.copy("minion", &own.minion, &mut sheet.minion);
        for &group in SkillGroup::ALL {
            if self.given.contains(&group.word()) {
                sheet.set_group_ranks(group, own.group_ranks(group));
            }
        }
        for &skill in Skill::ALL {
            if self.given.contains(&skill.word()) && own.ranks(skill) != sheet.ranks(skill) {
                sheet.set_ranks(skill, Some(own.ranks(skill)));
            }
        }
        sheet.void_points = sheet.void_points.min(sheet.most_void_points());
        for new in &own.peculiarities {
            if held.peculiarities.iter().all(|each| each.name != new.name) {
                sheet.peculiarities.push(new.clone());
            }
        }
        for name in &own.unwritten {
            let id = Slug::new(name);
            if held.technique(&id).is_none() && !held.awaits(&id) {
                sheet.unwritten.push(name.clone());
            }
        }

        // Gear that it already has may have been damaged at the table.
        let new_weapons = own
            .weapons
            .iter()
            .filter(|new| held.weapons.iter().all(|it| it.id() != new.id()));
        sheet.weapons.extend(new_weapons.cloned());
        if let Some(armor) = &own.armor
            && held
                .armor
                .as_ref()
                .is_none_or(|worn| worn.name != armor.name)
        {
            sheet.armor = Some(armor.clone());
        }
        Ok(sheet)
    }
}

/// Lets a player character bring its namesake in the roster up to date.
pub fn with_revision(
    mut candidate: Candidate<L5r>,
    is_given: impl Fn(&str) -> bool,
) -> Candidate<L5r> {
    if let Ok((profile, _)) = &candidate.built
        && profile.side == Side::Pc
    {
        candidate.revision = Some(Box::new(Figures::new(profile.sheet.clone(), is_given)));
    }
    candidate
}
