//! Bonuses that a player has entered for a feature that the rules run themselves. Foundry adds an
//! aura or a fighting style only if it is told to, so many sheets have one as a plain bonus.

use super::Actor;
use crate::import::character::names_feature;
use crate::import::value::{name, text};
use crate::model::dnd5e::Ability;
use crate::words::{Word, fold};

const AURA: &str = "Aura of Protection";
const CHA_MODIFIER: &str = "@abilities.cha.mod";
/// Each with the path of its bonus.
const FIGHTING_STYLES: [(&str, &str); 2] = [
    ("Archery", "bonuses.rwak.attack"),
    ("Dueling", "bonuses.mwak.damage"),
];
const STYLE_BONUS: i64 = 2;

fn paths_of_save_bonuses() -> Vec<String> {
    let own = |ability: &Ability| format!("abilities.{}.bonuses.save", ability.word());
    let mut paths: Vec<_> = Ability::ALL.iter().map(own).collect();
    paths.push("bonuses.abilities.save".into());
    paths
}

impl Actor<'_> {
    pub(super) fn take_out_doubles(&mut self) {
        if let Some(aura) = self.levels.aura_bonus(self.scores) {
            for path in paths_of_save_bonuses() {
                self.take_aura_out_of_effects(&path, aura);
                self.take_aura_out_of_entry(&path, aura);
            }
        }
        for (style, path) in FIGHTING_STYLES {
            if self.has_feat_without_effect(style) {
                self.take_out_if_equal(style, path, STYLE_BONUS);
            }
        }
    }

    fn has_feat_without_effect(&self, feat: &str) -> bool {
        let mut feats = self.items_of_type("feat");
        let has_effect = self
            .changes
            .iter()
            .any(|it| names_feature(&it.source, feat));
        !has_effect && feats.any(|it| names_feature(&name(it), feat))
    }

    /// How much of a formula is certainly the aura, since nothing else adds CHA to a save.
    fn aura_in(&self, formula: &str, aura: i64) -> Option<i64> {
        let share = match formula.contains("max(") {
            true => aura,
            false => self.modifier(Ability::Cha),
        };
        formula.contains(CHA_MODIFIER).then_some(share)
    }

    fn take_aura_out_of_effects(&mut self, path: &str, aura: i64) {
        let mut changes = std::mem::take(&mut self.changes);
        for change in changes.iter_mut().filter(|it| it.path == path && it.adds()) {
            if let Some(share) = self.aura_in(&change.value, aura) {
                change.value = format!("{} - ({share})", change.value);
            } else if fold(&change.source).contains(&fold(AURA)) {
                change.value = "0".into();
            }
        }
        self.changes = changes;
    }

    fn take_aura_out_of_entry(&mut self, path: &str, aura: i64) {
        match self.aura_in(&text(self.stored(path)), aura) {
            Some(share) => self.note_doubled(path, share),
            None => self.take_out_if_equal(AURA, path, aura),
        }
    }

    /// A plain number does not say what it is for, so the report gives the choice that was made.
    fn take_out_if_equal(&mut self, feature: &str, path: &str, bonus: i64) {
        let entered = self.evaluate_to_number(&text(self.stored(path)));
        let Some(entered) = entered.filter(|&entered| entered > 0) else {
            return;
        };
        let verdict = if entered == bonus {
            self.note_doubled(path, bonus);
            format!("is its {feature}, which counts once")
        } else {
            format!("has none of its {feature}, which adds {bonus:+} more")
        };
        self.assumed
            .push(format!("that the {entered:+} in `{path}` {verdict}"));
    }

    fn note_doubled(&mut self, path: &str, share: i64) {
        self.doubled.insert(path.into(), share);
    }
}
