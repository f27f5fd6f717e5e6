//! The traits and reactions that the rules run.

use super::pattern::Pattern;
use super::prose::{plain, term};
use crate::content::dnd5e::{Regeneration, ready_made};
use crate::model::dnd5e::{Feature, FeatureKind, Step};

pub fn apply(features: &mut [Feature], proficiency: i16) {
    ready_made::share_breaths(features);
    for feature in features.iter_mut() {
        if !matches!(feature.kind, FeatureKind::Trait | FeatureKind::Reaction) {
            continue;
        }
        let text = plain(&feature.text);
        let known = ready_made::recognise(feature, &text, proficiency);
        if let Some(known) = known.or_else(|| as_regeneration(feature, &text)) {
            *feature = known;
        }
    }
    if features.iter().any(makes_weapons_magical) {
        for step in features.iter_mut().flat_map(|feature| &mut feature.steps) {
            if let Step::Attack(attack) = step {
                attack.magical = true;
            }
        }
    }
}

fn makes_weapons_magical(feature: &Feature) -> bool {
    static SAYS_SO: Pattern =
        Pattern::new(r"(?:^|\. )[^,.]* weapon attacks are magical(?:\.| and|$)");
    feature.kind == FeatureKind::Trait
        && feature.name.contains("Weapon")
        && SAYS_SO.is_in(&plain(&feature.text))
}

fn as_regeneration(printed: &Feature, text: &str) -> Option<Feature> {
    let is_it = printed.kind == FeatureKind::Trait
        && printed.limit.is_none()
        && printed.name.eq_ignore_ascii_case(Regeneration::NAME);
    let (regeneration, is_all) = is_it.then(|| regeneration(text))??;
    Some(Feature {
        manual: if is_all { "" } else { "what else stops it" }.into(),
        text: printed.text.clone(),
        ..regeneration.feature()
    })
}

/// With whether that is all the text says.
fn regeneration(mut text: &str) -> Option<(Regeneration, bool)> {
    static REGAINS: Pattern<2> = Pattern::new(concat!(
        r"^<self> regains (\d+) (?:hit points|hp) at the start of (?:its turn|each of its turns)",
        r"(?: if it has at least 1 (?:hit\.? point|hp))?( and isn't in [^.]*)?(?:\. ?|$)",
    ));
    static STOPPED: Pattern<2> = Pattern::new(concat!(
        r"^if <self> takes (<type>(?:,? (?:or )?<type>)*) damage( or [^,]*)?, ",
        r"this trait doesn't function [^.]*next turn\.? ?",
    ));
    static AT_ZERO: Pattern =
        Pattern::new(r"^<self> (?:dies|is destroyed) only if it starts its turn with 0 [^.]*\.?");
    let [amount, unless] = REGAINS.take(&mut text)?;
    let [types, other_damage] = STOPPED.take(&mut text).unwrap_or_default();
    let regeneration = Regeneration {
        amount: amount.parse().ok()?,
        stopped_by: types.split([' ', ',']).filter_map(term).collect(),
        at_zero: AT_ZERO.skip(&mut text),
    };
    Some((regeneration, [unless, other_damage, text] == [""; 3]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::dnd5e::DamageType;

    fn read(name: &str, kind: FeatureKind, text: &str) -> Feature {
        let mut features = [Feature {
            name: name.into(),
            kind,
            text: text.into(),
            ..Feature::default()
        }];
        apply(&mut features, 2);
        features[0].clone()
    }

    #[test]
    fn regeneration_knows_what_stops_it() {
        let text = "The bog hulk regains 7 hit points at the start of its turn. If it takes cold or thunder damage, this \
             trait doesn't function on its next turn. It dies only if it starts its turn with 0 hit points.";
        let feature = read("Regeneration", FeatureKind::Trait, text);
        let figures = Regeneration {
            amount: 7,
            stopped_by: vec![DamageType::Cold, DamageType::Thunder],
            at_zero: true,
        };
        assert_eq!(Regeneration::of(&feature), Some(figures));
        assert!(feature.manual.is_empty());
    }

    #[test]
    fn a_known_name_on_another_trait_is_not_run() {
        let in_mud = "It regains 7 hit points at the start of its turn if it is in mud.";
        assert!(!read("Regeneration", FeatureKind::Trait, in_mud).is_automated());
        assert!(!read("Evasion", FeatureKind::Trait, "It slips out of any net.").is_automated());
    }
}
