//! Actions that swallow one who is grappled, with a bite or with no roll.

use super::aim::Aim;
use super::effects::Outcome;
use super::roll::Roll;
use crate::import::cursor::Cursor;
use crate::import::pattern::Pattern;
use crate::model::dnd5e::{Attack, Feature, Step};

/// `The toad swallows a Medium or smaller target it is grappling.`
pub fn with_no_roll(mut cursor: Cursor, name: &str) -> Option<Roll> {
    static SWALLOWS: Pattern = Pattern::new("^<itself> swallows ");
    cursor.take(&SWALLOWS)?;
    let aim = cursor.sentence_by(Aim::read)?;
    let mut outcome = Outcome::of_hit(name);
    outcome.swallow();
    outcome.read_sentences(&mut cursor);
    let mut roll = Roll::default();
    let steps = outcome.finish(&mut roll);
    roll.steps.splice(..0, steps);
    cursor.leave_rest(&mut roll.left);
    Some(roll.aimed(aim.of_one()))
}

/// `The toad makes one bite attack against a target it is grappling. If the attack hits, ...`
pub fn with_a_bite<'a>(
    mut cursor: Cursor,
    name: &str,
    mut sheet: impl Iterator<Item = &'a Feature>,
) -> Option<Roll> {
    static BITES: Pattern<1> = Pattern::new("^<itself> makes (?:one|a) ([a-z]+) attack against ");
    static HITS: Pattern = Pattern::new(
        "^if (?:the|that|this) attack hits, (?:<target> takes the [a-z]+'s damage(?:,| and) )?",
    );
    let [bite] = cursor.take(&BITES)?;
    let aim = cursor.sentence_by(Aim::read)?;
    cursor.take(&HITS)?;
    let bite = sheet
        .find(|it| it.name.eq_ignore_ascii_case(bite))?
        .attack()?;
    // The bite does all that it usually does, but for the grapple, which this ends.
    let is_a_grapple = |step: &Step| matches!(step, Step::Give(it) if it.condition == *"grappled");
    let on_hit = bite.hit.iter().filter(|step| !is_a_grapple(step));

    let mut outcome = Outcome::of_hit(name);
    outcome.read_sentences(&mut cursor);
    let mut roll = Roll::default();
    let mut attack = Attack {
        hit: on_hit.cloned().chain(outcome.finish(&mut roll)).collect(),
        ..bite.clone()
    };
    attack.modifiers.to_mut().append(&mut roll.modifiers);
    roll.steps.insert(0, Step::Attack(attack));
    roll.affects.splice(..0, aim.affects);
    cursor.leave_rest(&mut roll.left);
    Some(roll)
}
