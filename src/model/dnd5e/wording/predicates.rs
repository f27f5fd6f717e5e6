//! Predicates in words.

use super::joined;
use super::targets::others_held;
use crate::model::dnd5e::{Predicate, surroundings};
use crate::words::{Slug, Word, capitalised, listed};

const OF_THE_OTHER: &str = "if the other is ";

pub fn predicates(all: &[Predicate]) -> String {
    let mut phrases: Vec<String> = Vec::new();
    for next in all.iter().map(predicate) {
        match (phrases.last_mut(), next.strip_prefix(OF_THE_OTHER)) {
            (Some(last), Some(state)) if last.starts_with(OF_THE_OTHER) => {
                *last = format!("{last} and {state}");
            }
            _ => phrases.push(next),
        }
    }
    joined(phrases)
}

pub(super) fn predicate(test: &Predicate) -> String {
    match test {
        Predicate::Is(condition) => match surroundings::in_words(condition) {
            Some(place) => place.into(),
            None => format!("if {}", being(condition)),
        },
        Predicate::Incapacitated => "if Incapacitated".into(),
        Predicate::CannotHeal => "if it cannot regain HP".into(),
        Predicate::KeepsForm => "if its form cannot change".into(),
        Predicate::Immobile => "at Speed 0".into(),
        Predicate::Bloodied => "if Bloodied".into(),
        Predicate::Wounded => "if wounded".into(),
        Predicate::AtZero => "at 0 HP".into(),
        Predicate::Dead => "if dead".into(),
        Predicate::MakesDeathSaves => "if it makes death saves".into(),
        Predicate::RecentlyTook(kinds) => {
            format!(
                "after {}",
                listed(kinds.iter().map(|kind| kind.word()), "or")
            )
        }
        Predicate::FirstRound => "in round 1".into(),
        Predicate::InFight => "in a fight".into(),
        Predicate::OwnTurn => "in its turn".into(),
        Predicate::PoolBelow(pool, count) => format!("with {pool} below {count}"),
        Predicate::PoolAtLeast(pool, count) => format!("with {count} or more {pool}"),
        Predicate::StrikesFirst => "in its first turn, on one that has had none".into(),
        Predicate::Against(threat) => format!("against {}", threat.title()),
        Predicate::Spell => "against a spell".into(),
        Predicate::DamageAtMost(most) => format!("from {most} damage or less"),
        Predicate::DealsAtLeast(kind, least) => format!("after {least} or more {}", kind.word()),
        Predicate::NewlyAtZero => "if felled by it".into(),
        Predicate::NewlyBloodied => "if that makes it Bloodied".into(),
        Predicate::CrAtMost(rating) => format!("if CR {rating} or lower"),
        Predicate::Cantrip => "with a cantrip".into(),
        Predicate::Overkill => "if killed outright".into(),
        Predicate::HpAtMost(hp) => format!("if at {hp} HP or fewer"),
        Predicate::Concentrating => "if concentrating".into(),
        Predicate::TrueSighted => "with Blindsight or Truesight".into(),
        Predicate::Another => "if it is another creature".into(),
        Predicate::Opposed => "by an enemy".into(),
        Predicate::NoTempHp => "with no temporary HP".into(),
        Predicate::ScoreAtMost(ability, score) => format!("if {ability} is {score} or less"),
        Predicate::Type(types) => {
            let names = types.iter().map(|each| capitalised(each.word()));
            format!("if {}", listed(names, "or"))
        }
        Predicate::UpTo(size) => format!("if {} or smaller", capitalised(size.word())),
        Predicate::ImmuneTo(condition) => format!("if immune to {}", condition.title()),
        Predicate::Marks(condition) if *condition == *"grappled" => {
            "against one that it is grappling".into()
        }
        Predicate::Marks(condition) => format!("against its {}", condition.title()),
        Predicate::From(condition) => format!("if {} by the other", condition.title()),
        Predicate::Holds(condition, count) => {
            format!("if it has {}", others_held(condition, *count))
        }
        Predicate::FailedBy(margin) => format!("if it fails by {margin} or more"),
        Predicate::Attack => "by an attack".into(),
        Predicate::Weapon => "with a weapon".into(),
        Predicate::Finesse => "with a Finesse or Ranged weapon".into(),
        Predicate::Using(ability) => format!("using {ability}"),
        Predicate::With(name) if name.is_empty() => "in a typed attack".into(),
        Predicate::With(name) => format!("with {name}"),
        Predicate::HadDisadvantage => "with Disadvantage".into(),
        Predicate::Any(options) => any(options),
        Predicate::SeesOther => "if it sees the other".into(),
        Predicate::Melee => "in melee".into(),
        Predicate::MeleeWeapon => "with a Melee weapon".into(),
        Predicate::Far => "from afar".into(),
        Predicate::HadAdvantage => "with Advantage".into(),
        Predicate::Critical => "on a critical hit".into(),
        Predicate::Magical => "against magic".into(),
        Predicate::Deals(kind) => format!("against {}", kind.word()),
        Predicate::Tag(tag) => format!("if tagged `{tag}`"),
        Predicate::Charged(feet) => format!("with a `charge` of {feet} ft"),
        Predicate::Said(word) => format!("with `{word}`"),
        Predicate::Other(inner) => {
            let words = predicate(inner);
            match words.split_once(' ') {
                Some((word @ ("if" | "unless"), state)) if !state.starts_with("it ") => {
                    format!("{word} the other is {state}")
                }
                _ => match &**inner {
                    Predicate::Marks(mark) => format!("against the source of its {}", mark.title()),
                    _ => format!("{words} (the other)"),
                },
            }
        }
        Predicate::Not(inner) if **inner == Predicate::Wounded => "at full HP".into(),
        Predicate::Not(inner) if **inner == Predicate::Far => "from within 5 ft".into(),
        Predicate::Not(inner) => {
            if let Predicate::Other(of_other) = &**inner
                && let Predicate::UpTo(size) = **of_other
            {
                return format!("if the other is bigger than {}", capitalised(size.word()));
            }
            let words = predicate(inner);
            match words.split_once(' ') {
                Some(("if", clause)) => format!("unless {clause}"),
                Some(("with", what)) => format!("without {what}"),
                Some(("against", _)) => format!("except {words}"),
                _ => format!("not {words}"),
            }
        }
        Predicate::In2024(inner) => format!("{} (2024)", predicate(inner)),
        Predicate::In2014(inner) => format!("{} (2014)", predicate(inner)),
    }
}

/// A first word that they share is said once: `against Charmed or Frightened`.
fn any(options: &[Predicate]) -> String {
    if let [Predicate::Not(named), Predicate::Not(from)] = options
        && let (Predicate::With(name), Predicate::From(_)) = (&**named, &**from)
    {
        return format!("but not by its source's {name}");
    }
    if let [_, Predicate::Said(word)] = options
        && *word == *"surprise"
    {
        return "in round 1, if it surprised the other (say `surprise` once that one's turn has passed)"
            .into();
    }
    let all: Vec<String> = options.iter().map(predicate).collect();
    for shared in ["against ", "with `", OF_THE_OTHER, "if "] {
        if all.iter().all(|words| words.starts_with(shared)) {
            let first_word = shared.trim_end_matches('`');
            let rest = all.iter().map(|words| &words[first_word.len()..]);
            return format!("{first_word}{}", listed(rest, "or"));
        }
    }
    listed(all, "or")
}

/// What follows "is": `Prone`, or `under Infernal Wound` for a name that is no adjective.
pub(super) fn being(condition: &Slug) -> String {
    match condition.contains('-') {
        true => format!("under {}", condition.title()),
        false => condition.title(),
    }
}
