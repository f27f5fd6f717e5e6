//! `Melee Weapon Attack: +4 to hit` and `Melee Attack Roll: +4`.

use super::aim::Aim;
use super::effects::Outcome;
use super::roll::Roll;
use super::{lead, proviso};
use crate::dice::Dice;
use crate::import::cursor::Cursor;
use crate::import::left::Left;
use crate::import::pattern::Pattern;
use crate::import::prose::number;
use crate::model::dnd5e::{self, Amount, Attack, Modifier, Predicate, Step};
use crate::words::Slug;

static HEAD: Pattern<3> = Pattern::new(
    r"(?:(melee or ranged|melee|ranged) |^)(weapon |spell )?attack(?: roll)?[:.] ?([-+]? ?\d+(?:d\d+| ?[-+] ?[a-z\d]+)?)",
);

pub fn is_in(text: &str) -> bool {
    HEAD.is_in(text)
}

pub fn read(cursor: Cursor, name: &str) -> Option<Roll> {
    static OPTIONS: Pattern = Pattern::new(r"the following|at random|(?:^|[.:] )1(?:-\d)?[.:] ");
    static RETURNS: Pattern = Pattern::new(concat!(
        r"^hit or miss: the [a-z]+ magically returns to <itself>'s hand",
        r"(?: or hovers within 5 ft of <itself>)? immediately after a ranged attack(?:\. ?|$)",
    ));
    let text = cursor.rest();
    let head = HEAD.find(text).filter(|it| !OPTIONS.is_in(it.before))?;
    let [manner, means, bonus] = head.groups;
    let (terms, on_hit) = split_at_the_hit(head.after)?;

    let mut roll = Roll::default();
    let mut aim = Aim::default();
    let mut moves = lead::read(Cursor::new(head.before.trim()), &mut aim, &mut roll.left);
    let mut attack = Attack {
        bonus: bonus.replace(' ', "").parse::<Dice>().ok()?.into(),
        magical: means == "spell ",
        ..Attack::default()
    };
    read_terms(terms, &mut attack, &mut aim, &mut roll.left);
    if manner == "ranged" && attack.range.is_none() {
        // Some books call a range a reach.
        let feet = attack.reach.take().unwrap_or_default();
        attack.range = Some((feet, feet));
    }

    let mut cursor = Cursor::new(on_hit);
    let mut outcome = Outcome::of_hit(name);
    outcome.read_branch(&mut cursor);
    attack.hit = outcome.finish(&mut roll).into();
    attack.modifiers.to_mut().append(&mut roll.modifiers);
    if cursor.skip(&RETURNS) {
        roll.on_the_map.push("comes back when thrown");
    }
    cursor.leave_rest(&mut roll.left);
    // An attack is known by its first step, so a move that comes before it is told after it.
    moves.insert(0, Step::Attack(attack));
    roll.steps.splice(..0, moves);
    roll.area = aim.area();
    roll.affects.splice(..0, aim.affects);
    Some(roll)
}

/// The terms of an attack, and what its hit does.
fn split_at_the_hit(text: &str) -> Option<(&str, &str)> {
    static LABEL: Pattern<1> = Pattern::new(r"\b(critical )?hit: ?");
    // Some sources leave out the `Hit:`.
    static UNLABELLED: Pattern<2> = Pattern::new(r"\b(<damage>)|\. (the target (?:has|is) )");
    let mut rest = text;
    while let Some(label) = LABEL.find(rest) {
        let terms = &text[..text.len() - rest.len() + label.before.len()];
        // After another attack's bonus, the label is that attack's.
        if HEAD.is_in(terms) {
            break;
        }
        if label.groups == [""] {
            return Some((terms, label.after));
        }
        rest = label.after;
    }
    let hit = UNLABELLED.find(text)?;
    let start = text.len() - hit.after.len() - hit.groups.concat().len();
    let is_of_another_branch = hit.before.ends_with("miss: ") || hit.before.ends_with("hit: ");
    (!is_of_another_branch).then(|| (hit.before, &text[start..]))
}

/// What stands between the bonus and the hit: `to hit, reach 5 ft, one prone creature`.
fn read_terms(terms: &str, attack: &mut Attack, aim: &mut Aim, left: &mut Left) {
    static BETWEEN: Pattern = Pattern::new("^[ ,.;]*(?:to hit[ ,.;]*)?(?:(?:or|and) )?");
    static REACH: Pattern<1> = Pattern::new(r"^reach (\d+)(?: ?ft)?");
    static RANGE: Pattern<2> = Pattern::new(r"^ranged? (\d+)(?: ft)?(?: ?/ ?(\d+)(?: ft)?)?");
    static UNKNOWN_TARGET: Pattern<1> = Pattern::new(r"^((?:<count>|up to) [^.]+)");
    static UNKNOWN: Pattern<1> = Pattern::new(r"^(\([^)]*\)|[^,.]+)");
    let mut cursor = Cursor::new(terms);
    while cursor.skip(&BETWEEN) && !cursor.is_done() {
        if let Some([feet]) = cursor.take(&REACH) {
            attack.reach = number(feet);
        } else if let Some([normal, long]) = cursor.take(&RANGE) {
            attack.range = number(normal).zip(number(long).or(number(normal)));
        } else if let Some(modifier) = cursor.attempt(|it| aside(it, &attack.bonus)) {
            attack.modifiers.push(modifier);
        } else if let Some(whom) = cursor.attempt(Aim::read_to_a_stop) {
            aim.add(whom);
        } else if let Some([words]) = cursor.take(&UNKNOWN_TARGET) {
            left.quote_after("The attack is against", words);
        } else if let Some([words]) = cursor.take(&UNKNOWN) {
            left.quote_after(
                "Of the attack roll, the text adds:",
                words.trim_matches(['(', ')']),
            );
        } else {
            break;
        }
    }
    cursor.leave_rest(left);
}

/// `(with Advantage if the target is Prone)`, or `(+4 to hit with shillelagh)`.
fn aside(cursor: &mut Cursor, usual_bonus: &Amount) -> Option<Modifier> {
    static OTHER_BONUS: Pattern<2> = Pattern::new(r"^\(\+(\d+) to hit with ([a-z]+)\)");
    if let Some([bonus, word]) = cursor.take(&OTHER_BONUS) {
        let more = Amount::flat(i64::from(number::<i8>(bonus)?) - usual_bonus.bonus());
        let adds = Modifier::Adds(dnd5e::Roll::Attacks, more);
        let when = vec![Predicate::Said(Slug::new(word))];
        return Some(Modifier::When(when, Box::new(adds)));
    }
    cursor.expect("(with advantage if ")?;
    let when = proviso::read(cursor)?.predicates();
    cursor.expect(")")?;
    let advantage = Modifier::Advantage(dnd5e::Roll::Attacks);
    Some(Modifier::When(when, Box::new(advantage)))
}
