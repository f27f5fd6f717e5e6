//! Changes that fit in no figure, as modifiers and triggers that the rules apply in play.

use super::Actor;
use super::effects::Change;
use crate::import::character::{Perk, Workup};
use crate::import::prose::term;
use crate::model::dnd5e::{self, Amount, DamageType, Event, Modifier, Predicate, Roll, Trigger};
use crate::words::fold;

fn not(predicate: Predicate) -> Predicate {
    Predicate::Not(Box::new(predicate))
}

/// What makes an attack one of Foundry's four kinds.
fn attacks_of_kind(kind: &str) -> Option<Vec<Predicate>> {
    use Predicate::{Attack, Melee, Weapon};
    match kind {
        "mwak" => Some(vec![Weapon, Melee]),
        "rwak" => Some(vec![Weapon, not(Melee)]),
        "msak" => Some(vec![Attack, not(Weapon), Melee]),
        "rsak" => Some(vec![Attack, not(Weapon), not(Melee)]),
        _ => None,
    }
}

fn only_on(kind_of_attack: &str, modifier: Modifier) -> Option<Modifier> {
    Some(Modifier::When(
        attacks_of_kind(kind_of_attack)?,
        Box::new(modifier),
    ))
}

/// The Advantage or Disadvantage that a change gives.
fn roll_mode(change: &Change) -> Option<Modifier> {
    let keys: Vec<&str> = change.path.split('.').collect();
    let roll = match keys[..] {
        ["abilities", ability, "save", "roll", "mode"] => Roll::Save(term(ability)?),
        ["abilities", ability, "check", "roll", "mode"] => Roll::Check(term(ability)?),
        ["attributes", "death", "roll", "mode"] => Roll::DeathSaves,
        ["attributes", "init", "roll", "mode"] | ["flags", "dnd5e", "initiativeAdv"] => {
            Roll::Initiative
        }
        _ => return None,
    };
    match change.value.trim() {
        "1" | "+1" | "true" => Some(Modifier::Advantage(roll)),
        "-1" => Some(Modifier::Disadvantage(roll)),
        _ => None,
    }
}

impl Actor<'_> {
    pub(super) fn write_effects_in_play(&self, workup: &mut Workup) {
        for change in self.changes.iter().filter(|it| !it.is_used.get()) {
            if let Some(perk) = self.perk_in_play(change) {
                change.is_used.set(true);
                workup.perks.push(perk);
            }
        }
    }

    /// `None` if the rules have no words for the change.
    pub(super) fn perk_in_play(&self, change: &Change) -> Option<Perk> {
        if let Some(modifier) = roll_mode(change).or_else(|| self.bonus_in_play(change)) {
            return Some(Perk::that_holds(&change.source, modifier));
        }
        Some(Perk {
            name: change.source.clone(),
            triggers: vec![self.damage_reduction(change)?],
            is_accounted_for: true,
            ..Perk::default()
        })
    }

    fn bonus_in_play(&self, change: &Change) -> Option<Modifier> {
        // A modifier cannot carry the damage type of `1d6[fire]`.
        if !change.adds() || change.value.contains('[') {
            return None;
        }
        let amount = Amount::from(self.evaluate(&change.value)?);
        let keys: Vec<&str> = change.path.split('.').collect();
        let roll = match keys[..] {
            ["bonuses", kind, "attack"] => {
                return only_on(kind, Modifier::Adds(Roll::Attacks, amount));
            }
            ["bonuses", kind, "damage"] => {
                return only_on(kind, Modifier::Adds(Roll::Damage, amount));
            }
            ["flags", "dnd5e", "meleeCriticalDamageDice"] => return self.critical_dice(amount),
            ["bonuses", "abilities", "save"] => Roll::Saves,
            ["bonuses", "abilities", "check"] => Roll::Checks,
            ["abilities", ability, "bonuses", "save"] => Roll::Save(term(ability)?),
            ["abilities", ability, "bonuses", "check"] => Roll::Check(term(ability)?),
            ["attributes", "death", "bonuses", "save"] => Roll::DeathSaves,
            ["attributes", "init", "bonus"] => Roll::Initiative,
            _ => return None,
        };
        Some(Modifier::Adds(roll, amount))
    }

    /// A barbarian's may be the dice of Brutal Critical, which the rules add already.
    fn critical_dice(&self, count: Amount) -> Option<Modifier> {
        let may_be_doubled = self.levels.run_in_play().contains(&fold("Brutal Critical"));
        if may_be_doubled || count.has_dice() || count.bonus() < 1 {
            return None;
        }
        only_on("mwak", Modifier::CriticalDice(count))
    }

    /// Foundry's "damage modification", where it lessens the damage.
    fn damage_reduction(&self, change: &Change) -> Option<Trigger> {
        use DamageType::{Bludgeoning, Piercing, Slashing};
        let kind = term(change.path.strip_prefix("traits.dm.amount.")?)?;
        let added = self
            .evaluate_to_number(&change.value)
            .filter(|&it| it < 0)?;
        let mut when = vec![Predicate::Deals(kind)];
        if matches!(kind, Bludgeoning | Piercing | Slashing) {
            let bypasses = self.words("traits.dm.bypasses");
            if bypasses.iter().any(|bypass| bypass != "mgc") {
                return None;
            }
            if !bypasses.is_empty() {
                when.push(not(Predicate::Magical));
            }
        }
        Some(Trigger {
            change: Some(dnd5e::Change::LessDamage(Amount::flat(-added))),
            ..Trigger::new(Event::WouldTakeDamage, when, Vec::new())
        })
    }

    /// Returns the bonus that all its spell attacks have. What one kind has beyond that holds in play.
    pub(super) fn write_spell_attack_bonuses(&self, workup: &mut Workup) -> i64 {
        let melee = self.number("bonuses.msak.attack");
        let ranged = self.number("bonuses.rsak.attack");
        let shared = melee.min(ranged);
        for (kind, name, bonus) in [
            ("msak", "Melee Spell Attacks", melee),
            ("rsak", "Ranged Spell Attacks", ranged),
        ] {
            if bonus > shared {
                let adds = Modifier::Adds(Roll::Attacks, Amount::flat(bonus - shared));
                let perk = only_on(kind, adds).map(|it| Perk::that_holds(name, it));
                workup.perks.extend(perk);
            }
        }
        shared
    }
}
