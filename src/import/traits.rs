//! The traits that the rules run, moved from a block's features to its fields.

use super::pattern::Pattern;
use super::prose::{plain, term};
use crate::model::dnd5e::{Block, Does, Feature, Limit, Regeneration, Slot};

pub fn apply(block: &mut Block) {
    static MAGIC_WEAPONS: Pattern =
        Pattern::new(r"(?:^|\. )[^,.]* weapon attacks are magical(?:\.| and|$)");
    let mut features = std::mem::take(&mut block.features);
    features.retain_mut(|feature| feature.slot != Slot::Trait || !absorb(block, feature));
    let arms = |feature: &Feature| {
        feature.slot == Slot::Trait
            && feature.name.contains("Weapon")
            && MAGIC_WEAPONS.is_in(&plain(&feature.text))
    };
    if features.iter().any(arms) {
        for feature in &mut features {
            if let Some(Does::Attack(attack)) = &mut feature.does {
                attack.magical = true;
            }
        }
    }
    block.features = features;
}

/// Whether the block's fields now say all that the trait does.
fn absorb(block: &mut Block, feature: &mut Feature) -> bool {
    // A name is not enough: homebrew gives old names to new traits.
    let says = |words: &str| feature.text.is_empty() || plain(&feature.text).contains(words);
    match (feature.name.to_lowercase().as_str(), feature.limit) {
        ("legendary resistance", Some(Limit::PerDay(uses))) => block.legendary_resistance = uses,
        ("magic resistance", None)
            if says("against spells") && !feature.text.starts_with("While") =>
        {
            block.magic_resistance = true;
        }
        ("undead fortitude", None) if says("radiant") => block.undead_fortitude = true,
        ("evasion", None) if says("half damage") => block.evasion = true,
        ("regeneration", None) => {
            let Some((regeneration, is_all)) = regeneration(&plain(&feature.text)) else {
                return false;
            };
            block.regeneration = Some(regeneration);
            feature.manual = "what else stops it".into();
            return is_all;
        }
        _ => return false,
    }
    true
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

    fn with_trait(name: &str, text: &str) -> Block {
        let feature = Feature {
            name: name.into(),
            slot: Slot::Trait,
            text: text.into(),
            ..Feature::default()
        };
        let mut block = Block {
            features: vec![feature],
            ..Block::default()
        };
        apply(&mut block);
        block
    }

    #[test]
    fn regeneration_knows_what_stops_it() {
        let block = with_trait(
            "Regeneration",
            "The bog hulk regains 7 hit points at the start of its turn. If it takes cold or thunder damage, this \
             trait doesn't function on its next turn. It dies only if it starts its turn with 0 hit points.",
        );
        let stopped_by = vec![DamageType::Cold, DamageType::Thunder];
        assert_eq!(
            block.regeneration,
            Some(Regeneration {
                amount: 7,
                stopped_by,
                at_zero: true
            })
        );
        assert_eq!(block.features, []);
    }

    #[test]
    fn a_known_name_on_another_trait_is_not_run() {
        let block = with_trait(
            "Regeneration",
            "It regains 7 hit points at the start of its turn if it is in mud.",
        );
        assert_eq!((block.regeneration, block.features.len()), (None, 1));
        assert!(!with_trait("Evasion", "It slips out of any net.").evasion);
    }
}
