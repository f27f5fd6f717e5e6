//! `Dexterity Saving Throw: DC 14` and `must make a DC 14 Dexterity saving throw`.

use super::manual::Manual;
use super::outcome::Reader;
use super::{area, attack, clause};
use crate::import::pattern::Pattern;
use crate::import::prose::ability;
use crate::model::dnd5e::{Save, Size, Step};
use crate::words::Text;

static OF_2024: Pattern<3> = Pattern::new(r"(<ability>) saving throw: ?dc (\d+),? ?([^.]*)\. ?");
static OF_2014: Pattern<2> = Pattern::new(concat!(
    r"(?:must (?:then )?(?:succeed on|make(?: on)?)|to make|to succeed on|makes) an? dc (\d+) (<ability>) sav(?:ing throw|e)",
    "(?: against (?:this magic|disease|poison|being [a-z]+(?: petrified)?))?",
));

/// An action that is a saving throw, and whom it reaches.
pub fn read(text: &str, manual: &mut Manual) -> Option<(Save, Text)> {
    // These saves are the creature's own, or befall a bystander, or are not the first.
    static NOT_THE_ACTION: Pattern =
        Pattern::new("damage or more|thrown at|if damage reduces|saving throw|to hit,|hit:");
    let (lead, targets, save, rest, is_2024) = if let Some(found) = OF_2024.find(text) {
        // Of several saves, it is not known which is meant.
        let [name, dc, targets] = Some(found.groups).filter(|_| !OF_2024.is_in(found.after))?;
        (
            found.before,
            targets,
            Save::new(ability(name)?, dc.parse().ok()?),
            found.after,
            true,
        )
    } else {
        let found = OF_2014
            .find(text)
            .filter(|found| !NOT_THE_ACTION.is_in(found.before))?;
        let ([dc, name], (lead, targets)) = (
            found.groups,
            found.before.rsplit_once('.').unwrap_or(("", found.before)),
        );
        (
            lead,
            targets,
            Save::new(ability(name)?, dc.parse().ok()?),
            found.after,
            false,
        )
    };
    let area = area::read(lead, targets);
    manual.note_lead(lead);
    if targets.contains("straight toward") {
        manual.note(targets);
    }
    // The older wording often names its target a sentence early.
    let chosen = lead
        .rsplit_once(" targets ")
        .map_or("", |(_, chosen)| chosen);
    let up_to = area::limits(
        &format!("{chosen} {targets}"),
        rest.contains(") ") && rest.contains(" damage"),
        manual,
    );
    let save = match is_2024 {
        true => labelled(save, rest, up_to, manual),
        false => in_prose(save, rest, up_to, manual),
    };
    Some((save?, area))
}

fn does_damage(save: &Save) -> bool {
    save.fail.iter().any(Step::does_damage)
}

/// The save that the rest of a hit's text calls for. If it is `only_if_small`, its damage could not
/// be held back.
pub fn after_hit(
    mut text: &str,
    up_to: Option<Size>,
    only_if_small: bool,
    manual: &mut Manual,
) -> Option<Save> {
    static FOLLOWING: Pattern = Pattern::new(
        r"^<target> (?:is subjected to the following effect|must make the following saving throw)[.:] ",
    );
    static TARGET: Pattern = Pattern::new("^(?:<target> )?$");
    let mut noted = manual.clone();
    FOLLOWING.skip(&mut text);
    let save = if let Some(found) = OF_2024.find(text).filter(|found| found.before.is_empty()) {
        let [name, dc, _] = found.groups;
        labelled(
            Save::new(ability(name)?, dc.parse().ok()?),
            found.after,
            up_to,
            &mut noted,
        )
    } else {
        let found = OF_2014
            .find(text)
            .filter(|found| TARGET.is_in(found.before))?;
        let [dc, name] = found.groups;
        in_prose(
            Save::new(ability(name)?, dc.parse().ok()?),
            found.after,
            up_to,
            &mut noted,
        )
    };
    save.filter(|save| !only_if_small || !does_damage(save))
        .inspect(|_| *manual = noted)
}

/// `Failure: ... Success: ...`
fn labelled(mut save: Save, text: &str, up_to: Option<Size>, manual: &mut Manual) -> Option<Save> {
    static LABEL: Pattern<1> = Pattern::new(
        r"\b((?:first |second |subsequent )?failures?(?: by \d+ or more| or success)?|success): ?",
    );
    static HALF: Pattern =
        Pattern::new(r"^(?:<target> takes )?half (?:as much )?damage(?: only)?(?:, and |\.|$)");
    let mut parts = LABEL.split(text);
    manual.note(parts.next()?);
    let mut has_failure = false;
    let mut is_half_unread = false;
    for ([label], mut part) in LABEL.all(text).zip(parts) {
        match label {
            "failure" | "first failure" if !has_failure => {
                has_failure = true;
                fail(&mut save, part.trim_end(), up_to, manual);
            }
            "success" | "failure or success" => {
                save.half |= label == "success" && does_damage(&save) && HALF.skip(&mut part);
                is_half_unread |=
                    does_damage(&save) && part.contains("half") && part.contains("damage");
                manual.note(part);
            }
            _ => manual.note_whole(&format!("{label}: {part}")),
        }
    }
    has_failure.then_some(save).filter(|_| !is_half_unread)
}

/// What follows the words `saving throw` in the older wording.
fn in_prose(
    mut save: Save,
    mut text: &str,
    up_to: Option<Size>,
    manual: &mut Manual,
) -> Option<Save> {
    static TAKING: Pattern = Pattern::new(r"^(?:,|\.| and) ");
    static ON_FAILURE: Pattern<1> = Pattern::new(concat!(
        "^ on a fail(?:ed save|ure)",
        r"(,? (?:or|and) half(?: as much| that)?(?: damage)? on a success(?:ful (?:one|save))?)?(?:\. ?|$)",
    ));
    static OR: Pattern = Pattern::new(
        r"^(?:,? or |(?:,? (?:if|unless) [^.]*incapacitated[^.]*)?\. (?:on a fail(?:ed save|ure)|if it fails), )",
    );
    static HALF: Pattern<1> = Pattern::new(concat!(
        "(?:on a success(?:ful save)?|if the sav(?:e|ing throw) is successful), <target> takes (?:only )?half ",
        r"(?:as much |the )?(?:<type> )?damage(?: only)?(?:(?:,| and) isn't [a-z ]+)?([^.]*)\.? ?",
    ));
    let mut ahead = text;
    if TAKING.skip(&mut ahead)
        && let Some(damage) = clause::takes_damage(&mut ahead)
        && let Some([half]) = ON_FAILURE.take(&mut ahead)
    {
        manual.note(ahead);
        return Some(Save {
            fail: damage.into_iter().map(Step::Damage).collect(),
            half: !half.is_empty(),
            ..save
        });
    }
    OR.take(&mut text)?;
    match HALF.find(text) {
        Some(found) => {
            fail(
                &mut save,
                &[found.before, found.after].concat(),
                up_to,
                manual,
            );
            save.half = does_damage(&save);
            manual.note(found.groups[0]);
        }
        None => fail(&mut save, text, up_to, manual),
    }
    // A pass takes damage in words that were not understood, so the damage cannot be trusted.
    static ON_A_PASS: Pattern = Pattern::new(r"on a success(?:ful save)?, <target> takes \d");
    let halves = ON_A_PASS.is_in(text)
        || text
            .split('.')
            .any(|sentence| sentence.contains("half") && sentence.contains("succe"));
    (save.half || !does_damage(&save) || !halves).then_some(save)
}

fn fail(save: &mut Save, mut text: &str, up_to: Option<Size>, manual: &mut Manual) {
    let first = attack::read_damage(&mut text, manual);
    if !first.on_advantage.is_empty() || !first.alternatives.is_empty() {
        manual.add("other damage");
    }
    let outcome = Reader::of_failure(up_to, manual).read(text);
    let damage = first.usual.into_iter().chain(outcome.damage);
    save.fail = damage.map(Step::Damage).collect();
    save.fail.extend(outcome.riders.into_iter().map(Step::Give));
}
