//! How many a creature can grapple, and what becomes of those that it swallows.

use super::Outcome;
use crate::import::cursor::Cursor;
use crate::import::feature::aim::has_room_for;
use crate::import::pattern::Pattern;
use crate::import::prose::{count, number};
use crate::model::dnd5e::{Effects, Ending, Event, Give, Modifier, Predicate, Roll, Step, Trigger};
use crate::words::Slug;

const GRAPPLED: &str = "grappled";
const SWALLOWED: &str = "swallowed";

impl Outcome<'_> {
    /// However it gets out, it comes out Prone.
    pub fn swallow(&mut self) {
        let falls = vec![Step::Leaves(Slug::new("prone"))];
        let effects = Effects {
            triggers: vec![Trigger::new(Event::Ends, Vec::new(), falls)],
            ..Effects::ending(Ending::EndsWhenSourceFalls)
        };
        self.steps.push(Step::Replaces(Slug::new(GRAPPLED)));
        self.steps.push(Step::Give(Give {
            effects,
            ..Give::new(SWALLOWED)
        }));
    }
}

pub fn clause(outcome: &mut Outcome, cursor: &mut Cursor) -> Option<()> {
    static SWALLOWS: Pattern = Pattern::new(
        "^(?:(?:<target> )?(?:is|be) (?:also )?swallowed|<itself> swallows the target)",
    );
    static NO_GRAPPLE: Pattern = Pattern::new(
        "^(?:, which is no longer grappled| and no longer grappled|,? and the (?:grapple|grappled condition) ends)",
    );
    static IS_NOT_GRAPPLED: Pattern = Pattern::new("^<target> isn't grappled");
    match outcome.held.as_deref() {
        None => {
            cursor.take(&SWALLOWS)?;
            cursor.attempt(|ahead| ahead.expect(" by ").and(ahead.expect_itself()));
            cursor.skip(&NO_GRAPPLE);
            outcome.swallow();
        }
        Some(SWALLOWED) => {
            cursor.take(&IS_NOT_GRAPPLED)?;
        }
        Some(GRAPPLED) => while_it_grapples(outcome, cursor)?,
        Some(_) => return None,
    }
    Some(())
}

/// What a grapple means for the attack that made it.
fn while_it_grapples(outcome: &mut Outcome, cursor: &mut Cursor) -> Option<()> {
    static NO_OTHER: Pattern<1> = Pattern::new(concat!(
        "^(?:it|<itself>) can't (?:bite|claw|constrict|smother|sting|grab|grapple",
        "|use (?:its|(the same|that)) [a-z]+(?: [a-z]+)? (?:on|against)|make [a-z]+(?: [a-z]+)? attacks against) ",
        "(?:another|a different|other) (?:target|creature)s?",
    ));
    static HAS_LIMBS: Pattern = Pattern::new("each of which can grapple");
    static ALWAYS_HITS: Pattern<1> =
        Pattern::new("^<itself> can automatically hit the target with its ([a-z]+(?: [a-z]+)?)");
    static ADVANTAGE: Pattern<1> =
        Pattern::new("^(?:it|<itself>) has advantage on ([a-z]+) attacks against <target>");
    if let Some([one_of_several]) = cursor.take(&NO_OTHER) {
        // A later sentence that counts its limbs is the limit.
        if !HAS_LIMBS.is_in(cursor.rest()) {
            one_of_several.is_empty().then_some(())?;
            outcome.whole.affects.push(has_room_for(GRAPPLED, 1));
        }
        return Some(());
    }
    let ([attack], modifier) = match cursor.take(&ALWAYS_HITS) {
        Some(attack) => (attack, Modifier::AlwaysHits),
        None => (cursor.take(&ADVANTAGE)?, Modifier::Advantage(Roll::Attacks)),
    };
    let name = outcome.name.to_lowercase();
    let is_this_attack = name.trim_end_matches('s') == attack.trim_end_matches('s');
    (is_this_attack && outcome.save.is_none()).then_some(())?;
    let holds_it = vec![Predicate::Marks(Slug::new(GRAPPLED))];
    outcome
        .whole
        .modifiers
        .push(Modifier::When(holds_it, Box::new(modifier)));
    Some(())
}

pub fn sentence(outcome: &mut Outcome, cursor: &mut Cursor) -> Option<()> {
    static LIMBS: Pattern<1> = Pattern::new(
        "^<itself> has (<count>) [a-z]+(?: [a-z]+)?,? each of which can grapple (?:only )?one (?:target|creature)",
    );
    static ROOM: Pattern<1> = Pattern::new(
        "^(?:a )?<itself> can have (?:only|up to) (<count>) (?:target|creature)s? swallowed at (?:a|one) time",
    );
    static THROWS_UP: Pattern<2> = Pattern::new(concat!(
        r"^if <itself> takes (\d+) damage or more on a single turn from (?:the swallowed creature|a creature inside it), ",
        r"(?:it|<itself>) must (?:succeed on|make) a dc (\d+) constitution saving throw at the end of that turn ",
        "or regurgitate (?:the (?:swallowed )?creature|all swallowed creatures), (?:each of )?which falls? (?:prone )?",
        r"in a space within \d+ ft of ",
    ));
    static PRONE: Pattern = Pattern::new("^ (?:and has|with) the prone condition");
    static DIES: Pattern<1> = Pattern::new(concat!(
        "^if <itself> dies, (?:a|any|the) (?:swallowed )?(?:creature|target) ",
        "(?:is no longer restrained(?: by it)?|no longer has the restrained condition) ",
        r"and can escape from the corpse (?:by )?using (\d+) ft of movement, exiting (?:prone|with the prone condition)",
    ));
    if let Some([most]) = cursor.take(&LIMBS) {
        outcome.give_of(GRAPPLED)?.most = count(most);
    } else if let Some([most]) = cursor.take(&ROOM) {
        outcome.give_of(SWALLOWED)?;
        outcome
            .whole
            .affects
            .push(has_room_for(SWALLOWED, count(most)?));
    } else if let Some([damage, dc]) = cursor.take(&THROWS_UP) {
        cursor.expect_itself()?;
        cursor.skip(&PRONE);
        let ending = Ending::ThrownUp(number(damage)?, number(dc)?);
        outcome.give_of(SWALLOWED)?.effects.endings.push(ending);
    } else {
        let [feet] = cursor.take(&DIES)?;
        let inside = &outcome.give_of(SWALLOWED)?.effects;
        let blind = match inside.brings().any(|it| *it == *"blinded") {
            true => "Blinded and ",
            false => "",
        };
        let told = format!(
            "needs {feet} ft of movement to climb out; until then, treat it as {blind}behind Total Cover"
        );
        let told = Step::Say(told.into());
        let is_dead = vec![Predicate::AtZero.of_other()];
        let trigger = Trigger::new(Event::Ends, is_dead, vec![told]);
        outcome.give_of(SWALLOWED)?.effects.triggers.push(trigger);
    }
    Some(())
}
