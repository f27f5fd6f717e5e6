//! Triggers in words.

use super::steps::{contest, save_against};
use super::{joined, predicates, steps};
use crate::dice::Dice;
use crate::model::dnd5e::{Change, Event, Predicate, Step, Taken, Trigger};
use crate::words::Word;

/// `when it is hit, in melee: AC +2`.
pub fn trigger(trigger: &Trigger) -> String {
    let offered = if trigger.taken == Taken::Offered {
        " (offered)"
    } else {
        ""
    };
    if trigger.steps == [Step::EndsItself] && trigger.change.is_none() {
        return format!("ends {}{offered}", moment(trigger));
    }
    if let [Step::StaysAt(hp), Step::Say(change), .., Step::EndsItself] = &trigger.steps[..] {
        return format!("{}, it instead has {hp} HP, {change}", moment(trigger));
    }
    let then = steps(&trigger.steps).replace("the other", other(trigger.on));
    let does = joined(trigger.change.iter().map(change).chain([then]));
    match does.is_empty() {
        true => format!("{}{offered}", moment(trigger)),
        false => format!("{}: {does}{offered}", moment(trigger)),
    }
}

/// `when it is hit, in melee`.
pub fn moment(trigger: &Trigger) -> String {
    let event = match trigger.on {
        Event::TurnStarts => "as its turn starts",
        Event::TurnEnds => "as its turn ends",
        Event::RollsInitiative => "as it rolls initiative",
        Event::EndsShortRest => "after a Short Rest",
        Event::EndsLongRest => "after a Long Rest",
        Event::SourceTurnStarts => "as its source's turn starts",
        Event::SourceTurnEnds => "as its source's turn ends",
        Event::TargetTurnStarts => "as a target's turn starts",
        Event::TargetTurnEnds => "as a target's turn ends",
        Event::OtherTurnStarts => "as another's turn starts",
        Event::TurnOfDamageEnds => "as any turn ends",
        Event::WardIsHit => "when another is hit",
        Event::IsSubjectedToDamage => "when damage is dealt to it",
        Event::AllyFailsCheck => "when an ally fails a check",
        Event::IsTargeted => "when it is targeted",
        Event::DealsDamage => "when it deals damage",
        Event::AllyFailsSave => "when an ally fails a save",
        Event::FailsCheck => "when it fails a check",
        Event::Casts => "when it casts a spell",
        Event::FoeCasts => "when a foe casts a spell",
        Event::IsAttacked => "when it is attacked",
        Event::IsHit => "when it is hit",
        Event::Hits => "when it hits",
        Event::Misses => "when it misses",
        Event::WouldTakeDamage => "before it takes damage",
        Event::TakesDamage => "when it takes damage",
        Event::FailsSave => "when it fails a save",
        Event::DropsToZero => "when it drops to 0 HP",
        Event::Dies => "when it dies",
        Event::Ends => "when this ends",
        Event::IsPulledAt => "when another tries to free it",
        Event::TimeIsUp => "when its time is up",
    };
    if let (Event::TakesDamage, [Predicate::Deals(kind)]) = (trigger.on, &trigger.when[..]) {
        return format!("when it takes {} damage", kind.word());
    }
    if let (Event::TakesDamage, [Predicate::Any(dealers), rest @ ..]) =
        (trigger.on, &trigger.when[..])
        && let [Predicate::Opposed, Predicate::Other(_)] = dealers[..]
    {
        let event = "when its source or one on the source's side damages it";
        return joined([event.into(), predicates(rest)]);
    }
    let mut when = trigger.when.clone();
    let mut take = |test: Predicate| when.extract_if(.., |it| *it == test).count() > 0;
    let event = match trigger.on {
        Event::OtherTurnStarts if take(Predicate::Opposed) => "as a foe's turn starts",
        Event::OtherTurnStarts if take(Predicate::Opposed.negated()) => "as an ally's turn starts",
        Event::Ends if take(Predicate::Other(Box::new(Predicate::AtZero))) => "if its source falls",
        Event::TakesDamage if take(Predicate::From("charmed".into()).negated()) => {
            "when anyone but its charmer damages it"
        }
        _ => event,
    };
    let when = predicates(&when).replace("the other", other(trigger.on));
    joined([event.into(), when])
}

/// What the other creature is, at this event.
fn other(event: Event) -> &'static str {
    match event {
        Event::Ends | Event::TimeIsUp | Event::TurnEnds => "its source",
        Event::IsPulledAt => "the helper",
        Event::TakesDamage => "the dealer",
        Event::IsTargeted | Event::IsAttacked | Event::IsHit => "the attacker",
        Event::Hits | Event::Misses | Event::DealsDamage => "the target",
        _ => "the other",
    }
}

pub fn change(change: &Change) -> String {
    match change {
        Change::Ac(change) => format!("AC {change:+}"),
        Change::Ripostes(change, attack) => format!("AC {change:+}, and on a miss {attack}"),
        Change::Redirects => {
            "a Small or Medium ally beside it swaps places, and is attacked".into()
        }
        Change::Corrodes(rolls) => format!(
            "a nonmagical weapon that harms it has -1 more on {}, and is destroyed at -5",
            super::modifiers::roll(*rolls)
        ),
        Change::Deflects(amount, feature) => {
            format!("{amount} less damage, and if none is left {feature}")
        }
        Change::Catches(ability, dc, kind) => {
            format!("{ability} {dc} for no {} damage", kind.word())
        }
        Change::AcByProficiency => "AC + its Proficiency Bonus".into(),
        Change::ExtraDamage(extra) => format!("+{}", steps(extra).trim_start_matches("+ ")),
        Change::ExtraDice(dice, _) => dice.signed(),
        Change::AddsOrRefunds(amount) => {
            format!("{} to the roll, free if it still fails", amount.signed())
        }
        Change::RollsTwenty => "a 20".into(),
        Change::TakesScore(ability) => format!("its {ability} score for a {ability} roll"),
        Change::NoDamage => "no damage".into(),
        Change::LessDamage(amount) => format!("{amount} less damage"),
        Change::AddsToRoll(amount) => format!("{} to the roll", amount.signed()),
        Change::Rerolls(amount) if **amount == Dice::default() => "a new roll".into(),
        Change::Rerolls(amount) => format!("a new roll at {}", amount.signed()),
        Change::Deters(ability, against) => {
            format!("{} or the attack is lost", save_against(*ability, *against))
        }
        Change::CountersBySave(ability, against) => {
            format!("{} or the spell fails", save_against(*ability, *against))
        }
        Change::CountersByCheck(terms) => format!("stops a spell {}", contest(terms)),
        Change::HalfDamage => "half damage".into(),
        Change::Pass => "a pass".into(),
    }
}
