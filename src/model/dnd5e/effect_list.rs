//! [`Effects`] as a file has them: `[Ac(2), HealsHalf, On((...)), UntilHealed]`.
//!
//! A GM who writes a table need not know which of them are modifiers, steps or endings. No two of
//! those share a name, so the name says which one each is.

use std::fmt;

use serde::de::value::{EnumAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantNames;

use super::{Effects, Ending, Feature, Modifier, Record, Step, Trigger};
use crate::words::unknown;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct EffectList(Vec<Item>);

#[derive(Serialize)]
#[serde(untagged)]
enum Item {
    Step(Step),
    Modifier(Modifier),
    Ending(Ending),
    Wrapped(Wrapped),
}

/// The items that have no names of their own.
#[derive(Serialize, Deserialize, VariantNames)]
enum Wrapped {
    On(Trigger),
    Grants(Feature),
    Record(Record),
}

impl From<EffectList> for Effects {
    fn from(EffectList(items): EffectList) -> Self {
        let mut effects = Self::default();
        for item in items {
            match item {
                Item::Step(step) => effects.steps.push(step),
                Item::Modifier(modifier) => effects.modifiers.push(modifier),
                Item::Ending(ending) => effects.endings.push(ending),
                Item::Wrapped(Wrapped::On(trigger)) => effects.triggers.push(trigger),
                Item::Wrapped(Wrapped::Grants(feature)) => effects.features.push(feature),
                Item::Wrapped(Wrapped::Record(record)) => effects.record = record,
            }
        }
        effects
    }
}

impl From<Effects> for EffectList {
    fn from(effects: Effects) -> Self {
        let triggers = effects.triggers.into_iter().map(Wrapped::On);
        let features = effects.features.into_iter().map(Wrapped::Grants);
        let mut items = Vec::new();
        items.extend(effects.steps.into_iter().map(Item::Step));
        items.extend(effects.modifiers.into_iter().map(Item::Modifier));
        items.extend(triggers.chain(features).map(Item::Wrapped));
        items.extend(effects.endings.into_iter().map(Item::Ending));
        if effects.record != Record::default() {
            items.push(Item::Wrapped(Wrapped::Record(effects.record)));
        }
        Self(items)
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_enum("Effect", &[], ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an effect")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Item, A::Error> {
        let (Name(name), contents) = access.variant()?;
        let item = EnumAccessDeserializer::new(Named(name, contents));
        if Step::VARIANTS.contains(&name) {
            Step::deserialize(item).map(Item::Step)
        } else if Modifier::VARIANTS.contains(&name) {
            Modifier::deserialize(item).map(Item::Modifier)
        } else if Ending::VARIANTS.contains(&name) {
            Ending::deserialize(item).map(Item::Ending)
        } else {
            Wrapped::deserialize(item).map(Item::Wrapped)
        }
    }
}

fn names() -> Vec<&'static str> {
    [
        Step::VARIANTS,
        Modifier::VARIANTS,
        Ending::VARIANTS,
        Wrapped::VARIANTS,
    ]
    .concat()
}

/// One of [`names`].
struct Name(&'static str);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(NameVisitor)
    }
}

struct NameVisitor;

impl Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of an effect")
    }

    fn visit_str<E: Error>(self, typed: &str) -> Result<Name, E> {
        let names = names();
        match names.iter().find(|name| **name == typed) {
            Some(name) => Ok(Name(name)),
            None => Err(E::custom(unknown("effect", typed, &names))),
        }
    }
}

/// An item whose name has been read, so that its own type can read it as if from the start.
struct Named<V>(&'static str, V);

impl<'de, V: serde::de::VariantAccess<'de>> EnumAccess<'de> for Named<V> {
    type Error = V::Error;
    type Variant = V;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, V), V::Error> {
        let name = seed.deserialize(StrDeserializer::new(self.0))?;
        Ok((name, self.1))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_effects_share_a_name() {
        assert_eq!(names().iter().collect::<HashSet<_>>().len(), names().len());
    }

    #[test]
    fn a_list_is_sorted_by_kind_and_survives_ron_and_json() {
        let list = r#"[UntilHealed, Ac(2), On((on: Dies, steps: [Dies])), HealsHalf, Grants((name: "Kick"))]"#;
        let effects: Effects = ron::from_str(list).unwrap();
        assert_eq!(effects.steps, [Step::HealsHalf]);
        assert_eq!(effects.modifiers, [Modifier::Ac(2)]);
        assert_eq!(effects.endings, [Ending::UntilHealed]);
        assert_eq!((effects.triggers.len(), effects.features.len()), (1, 1));
        let as_ron = ron::to_string(&effects).unwrap();
        assert_eq!(ron::from_str::<Effects>(&as_ron).unwrap(), effects);
        let as_json = serde_json::to_value(&effects).unwrap();
        assert_eq!(serde_json::from_value::<Effects>(as_json).unwrap(), effects);
    }
}
