//! The vocabulary in words. They are made from the data, so a sheet cannot disagree with what runs.

use super::{
    Attack, Change, Dc, Effects, Ending, Event, Give, Lasts, Modifier, Predicate, Roll, Save,
    Speed, Step, Taken, Trigger,
};
use crate::words::{Word, counted, listed};

/// All that a condition or a result does, in a few words for each thing.
pub fn effects(effects: &Effects) -> Vec<String> {
    let mut phrases: Vec<String> = effects.steps.iter().map(step).collect();
    phrases.extend(lasting_effects(effects));
    phrases
}

/// The same, without what it did as it was gained.
pub fn lasting_effects(effects: &Effects) -> Vec<String> {
    let mut phrases = modifiers(&effects.modifiers);
    phrases.extend(effects.triggers.iter().map(trigger));
    let granted = effects.features.iter();
    phrases.extend(granted.map(|feature| format!("has {}", feature.name)));
    phrases.extend(effects.endings.iter().filter_map(ending));
    phrases
}

/// A modifier as what it touches, and what it does to that: `WIS saves`, `advantage`.
struct Phrase {
    touches: String,
    does: Option<String>,
}

impl Phrase {
    fn whole(self) -> String {
        match self.does {
            Some(does) => format!("{}: {does}", self.touches),
            None => self.touches,
        }
    }

    /// `WIS checks` and `WIS saves` come to `WIS checks, saves`.
    fn also_touches(&mut self, more: &str) {
        let ability = self.touches.get(..4).filter(|start| start.ends_with(' '));
        let short = ability.and_then(|ability| more.strip_prefix(ability));
        self.touches = format!("{}, {}", self.touches, short.unwrap_or(more));
    }
}

/// Neighbours that do the same are joined: `WIS checks, saves: advantage`.
pub fn modifiers<'a>(modifiers: impl IntoIterator<Item = &'a Modifier>) -> Vec<String> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for next in modifiers.into_iter().map(modifier) {
        match phrases.last_mut() {
            Some(last) if next.does.is_some() && last.does == next.does => {
                last.also_touches(&next.touches);
            }
            _ => phrases.push(next),
        }
    }
    phrases.into_iter().map(Phrase::whole).collect()
}

fn modifier(modifier: &Modifier) -> Phrase {
    let on = |touches: String, does: &str| Phrase {
        touches,
        does: Some(does.into()),
    };
    let alone = match modifier {
        Modifier::Adds(rolls, dice) => return on(roll(*rolls), &dice.signed()),
        Modifier::Advantage(rolls) => return on(roll(*rolls), "advantage"),
        Modifier::Disadvantage(rolls) => return on(roll(*rolls), "disadvantage"),
        Modifier::Fails(rolls) => return on(roll(*rolls), "fail"),
        Modifier::Resists(kind) => return on(kind.word().into(), "resisted"),
        Modifier::When(when, inner) => {
            format!("{} {}", self::modifier(inner).whole(), predicates(when))
        }
        Modifier::Brings(condition) => condition.title(),
        Modifier::Exhaustion => "1 level of Exhaustion".into(),
        Modifier::Ac(change) => format!("AC {change:+}"),
        Modifier::Speed(Speed::Zero) => "Speed 0".into(),
        Modifier::Speed(Speed::Halved) => "Speed halved".into(),
        Modifier::Speed(Speed::Doubled) => "Speed doubled".into(),
        Modifier::Speed(Speed::HalfAgain) => "Speed up by half".into(),
        Modifier::Speed(Speed::Feet(feet)) => format!("Speed {feet:+}"),
        Modifier::HalvesMaxHp => "HP maximum halved".into(),
        Modifier::Helpless => "near hits are critical".into(),
        Modifier::NoActions => "no actions".into(),
        Modifier::OnlyReactions => "no actions but reactions".into(),
        Modifier::LosesTurn => "loses its first turn".into(),
        Modifier::NoConcentration => "cannot concentrate".into(),
        Modifier::ResistsAll => "resists all damage".into(),
        Modifier::ImmuneToDamage(kind) => format!("immune to {}", kind.word()),
        Modifier::ImmuneTo(condition) => format!("immune to {}", condition.title()),
        Modifier::Evades(ability) => format!("takes none or half on {ability} saves"),
        Modifier::SurvivesAtZero => "survives at 0 HP".into(),
        Modifier::SparesSource => "cannot harm its charmer".into(),
        Modifier::Unwilling => "never a willing target".into(),
        Modifier::Reminder(text) => text.to_string(),
    };
    Phrase {
        touches: alone,
        does: None,
    }
}

fn roll(roll: Roll) -> String {
    match roll {
        Roll::Attacks => "attacks".into(),
        Roll::AttacksOnOthers => "attacks on others than its grappler".into(),
        Roll::AttacksOnIt => "attacks on it".into(),
        Roll::NearAttacksOnIt => "near attacks on it".into(),
        Roll::FarAttacksOnIt => "far attacks on it".into(),
        Roll::Damage => "damage".into(),
        Roll::Saves => "saves".into(),
        Roll::Save(ability) => format!("{ability} saves"),
        Roll::DeathSaves => "death saves".into(),
        Roll::Checks => "checks".into(),
        Roll::Check(ability) => format!("{ability} checks"),
        Roll::Initiative => "initiative".into(),
    }
}

/// `None` for an ending that leaves the GM nothing to do or to expect.
pub fn ending(ending: &Ending) -> Option<String> {
    match ending {
        Ending::UntilHealed => Some("until healed or rested".into()),
        Ending::EndsOnSave(ability, dc) => Some(format!("{ability} DC {dc} as its turn ends")),
        Ending::Escape(dc) => Some(format!("escape DC {dc}")),
        Ending::EndsIf(when) => Some(format!("ends {}", predicate(when))),
        Ending::UntilInitiative | Ending::Magical | Ending::EndsWithSource | Ending::NeedsWits => {
            None
        }
    }
}

fn predicates(all: &[Predicate]) -> String {
    joined(all.iter().map(predicate))
}

fn predicate(test: &Predicate) -> String {
    match test {
        Predicate::Is(condition) => format!("if {}", condition.title()),
        Predicate::Incapacitated => "if Incapacitated".into(),
        Predicate::Immobile => "at Speed 0".into(),
        Predicate::Bloodied => "if Bloodied".into(),
        Predicate::Wounded => "if wounded".into(),
        Predicate::AtZero => "at 0 HP".into(),
        Predicate::Dead => "dead".into(),
        Predicate::MakesDeathSaves => "if it makes death saves".into(),
        Predicate::RecentlyTook(kinds) => {
            format!(
                "after {}",
                listed(kinds.iter().map(|kind| kind.word()), "or")
            )
        }
        Predicate::InFight => "in a fight".into(),
        Predicate::SeesOther => "if it sees the other".into(),
        Predicate::Melee => "in melee".into(),
        Predicate::Far => "from afar".into(),
        Predicate::HadAdvantage => "with Advantage".into(),
        Predicate::Critical => "on a critical hit".into(),
        Predicate::Magical => "against magic".into(),
        Predicate::Deals(kind) => format!("against {}", kind.word()),
        Predicate::Said(word) => format!("with `{word}`"),
        Predicate::Other(inner) => format!("{} (the other)", predicate(inner)),
        Predicate::Not(inner) => {
            let words = predicate(inner);
            match words.strip_prefix("if ") {
                Some(clause) => format!("unless {clause}"),
                None => format!("not {words}"),
            }
        }
        Predicate::In2024(inner) => format!("{} (2024)", predicate(inner)),
        Predicate::In2014(inner) => format!("{} (2014)", predicate(inner)),
    }
}

/// `when it is hit, in melee: AC +2`.
pub fn trigger(trigger: &Trigger) -> String {
    let offered = if trigger.taken == Taken::Offered {
        " (offered)"
    } else {
        ""
    };
    let does = joined(
        trigger
            .change
            .iter()
            .map(change)
            .chain([steps(&trigger.steps)]),
    );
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
        Event::SourceTurnStarts => "as its source's turn starts",
        Event::SourceTurnEnds => "as its source's turn ends",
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
    };
    joined([event.into(), predicates(&trigger.when)])
}

pub fn change(change: &Change) -> String {
    match change {
        Change::Ac(change) => format!("AC {change:+}"),
        Change::AcByProficiency => "AC + its Proficiency Bonus".into(),
        Change::ExtraDamage(damage) => format!("+{damage}"),
        Change::HalfDamage => "half damage".into(),
        Change::Pass => "a pass".into(),
    }
}

pub fn steps(steps: &[Step]) -> String {
    let are_damage =
        |one: &Step, next: &Step| matches!((one, next), (Step::Damage(_), Step::Damage(_)));
    let summed = |parts: &[Step]| parts.iter().map(step).collect::<Vec<_>>().join(" + ");
    joined(steps.chunk_by(are_damage).map(summed))
}

fn step(step: &Step) -> String {
    match step {
        Step::Attack(figures) => attack(figures),
        Step::Save(figures) => save(figures, ""),
        Step::Damage(damage) => damage.to_string(),
        Step::Heal(amount) => format!("regains {amount}"),
        Step::Temp(amount) => format!("{amount} temporary HP"),
        Step::Give(terms) => give(terms),
        Step::Use(name, 1) => name.to_string(),
        Step::Use(name, times) => format!("{name} x{times}"),
        Step::If(when, then, otherwise) if otherwise.is_empty() => {
            let plus = if matches!(then.first(), Some(Step::Damage(_))) {
                "+ "
            } else {
                ""
            };
            format!("{plus}{} {}", steps(then), predicates(when))
        }
        Step::If(when, then, otherwise) => {
            format!(
                "{}, or {} {}",
                steps(otherwise),
                steps(then),
                predicates(when)
            )
        }
        Step::OnItself(inner) => format!("on itself {}", steps(inner)),
        Step::OnOther(inner) => format!("on the other {}", steps(inner)),
        Step::Say(text) => text.to_string(),
        Step::Leaves(condition) => condition.title(),
        Step::Replaces(condition) => format!("ends {}", condition.title()),
        Step::HealsHalf => "regains half its HP maximum".into(),
        Step::HpToTenth => "HP become a tenth of the maximum".into(),
        Step::StaysAt(hp) => format!("stays at {hp} HP"),
        Step::DropsToZero => "drops to 0 HP".into(),
        Step::DropsStable => "drops to 0 HP, stable".into(),
        Step::Dies => "dies".into(),
        Step::Picks(count) => format!("{count} results of its choice"),
    }
}

fn attack(attack: &Attack) -> String {
    let reach = attack
        .reach
        .filter(|&feet| feet > 5 || attack.range.is_some());
    let mut parts = vec![attack.bonus.signed()];
    parts.extend(reach.map(|feet| format!("reach {feet}")));
    if let Some((normal, long)) = attack.range {
        let or_far = if reach.is_some() { "or `far` " } else { "" };
        parts.push(match normal == long {
            true => format!("{or_far}range {normal}"),
            false => format!("{or_far}range {normal}/{long}"),
        });
    }
    parts.push(steps(&attack.hit));
    joined(parts)
}

/// With whom it reaches, if that is known.
pub fn save(save: &Save, area: &str) -> String {
    let dc = match save.dc {
        Dc::Fixed(dc) => format!("DC {dc}"),
        Dc::Spell => "against its spell DC".into(),
        Dc::DamagePlus(base) => format!("DC {base} + the damage"),
    };
    let damaging = save.fail.iter().take_while(|step| step.does_damage());
    let (damage, rest) = save.fail.split_at(damaging.count());
    let mut damage = steps(damage);
    if save.half && save.fail.iter().any(Step::does_damage) {
        damage += " (half on a pass)";
    }
    let mut parts = vec![
        format!("{} {dc}", save.ability),
        area.into(),
        damage,
        steps(rest),
    ];
    if !save.pass.is_empty() {
        parts.push(format!("on a pass {}", steps(&save.pass)));
    }
    joined(parts)
}

/// `Grappled and Restrained (up to large, escape DC 13)`.
fn give(give: &Give) -> String {
    let mut names = vec![give.condition.title()];
    let mut effects = give.effects.clone();
    let brought = effects
        .modifiers
        .extract_if(.., |each| matches!(each, Modifier::Brings(_)));
    names.extend(brought.map(|each| modifier(&each).whole()));
    let mut terms = Vec::new();
    terms.extend(give.up_to.map(|size| format!("up to {}", size.word())));
    terms.extend(self::effects(&effects));
    terms.extend(give.lasts.map(lasts));
    terms.extend(give.repeats.then(|| "save ends".into()));
    match terms.is_empty() {
        true => names.join(" and "),
        false => format!("{} ({})", names.join(" and "), terms.join(", ")),
    }
}

fn lasts(lasts: Lasts) -> String {
    match lasts {
        Lasts::Rounds(rounds) => counted(rounds, "round"),
        Lasts::TargetTurnStart => "until its turn".into(),
        Lasts::TargetTurnEnd => "until its turn ends".into(),
        Lasts::OwnTurnStart => "until this one's turn".into(),
        Lasts::OwnTurnEnd => "until this one's turn ends".into(),
    }
}

/// With commas, and without the parts that are empty.
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}
