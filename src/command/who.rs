//! WHO: a tag or a name, or several: `a,c`, `f-i`, `wolf*`, `pcs`, `foes`, `allies`, `all`, `dead`.

use crate::dice::Dice;
use crate::model::{Creature, CreatureId, Roster, Side, Tag};
use crate::rules::Rules;
use crate::words::{
    Refusal, SHORTEST_PREFIX, ambiguous, fold, listed, nearest, pick, refuse, search,
};

const GROUPS: [&str; 4] = ["pcs", "foes", "allies", "all"];
/// The foes that are finished. Unlike the other groups, it may be the start of a name.
pub const DEAD: &str = "dead";

/// How surely a word is meant as a WHO.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    Not,
    /// It begins a name or a word of one, or is a slip for a name.
    Near,
    Exact,
}

pub fn naming<G: Rules>(roster: &Roster<G>, typed: &str) -> Naming {
    let names: Vec<&str> = roster.iter().map(|creature| &*creature.name).collect();
    let key = fold(typed);
    let looks_like_tag = typed.chars().count() == 1 && Tag::read(typed).is_some();
    if exact(roster, typed).is_some()
        || typed.contains('*')
        || GROUPS.contains(&&*key)
        || looks_like_tag
    {
        Naming::Exact
    } else if typed.contains(',') {
        // `blinded,restrained` is a list too, but not of creatures.
        let has_creature = typed
            .split(',')
            .any(|each| naming(roster, each.trim()) == Naming::Exact);
        let first = typed.split(',').next().unwrap_or_default();
        if has_creature || several(roster, typed).is_ok() {
            Naming::Exact
        } else {
            naming(roster, first)
        }
    } else if range(roster, typed).is_some()
        || key == DEAD
        || run_together(roster, typed).is_some()
        || !matches!(by_later_word(roster.iter(), typed), Ok(None))
        || names.iter().any(|name| fold(name).starts_with(&key))
        || !nearest(typed, &names).is_empty()
    {
        Naming::Near
    } else {
        Naming::Not
    }
}

/// `a7` as `a 7`.
fn run_together<G: Rules>(roster: &Roster<G>, typed: &str) -> Option<String> {
    let (tag, figure) = typed.split_at(typed.find(|letter: char| letter.is_ascii_digit())?);
    exact(roster, tag).map(|_| format!("{tag} {figure}"))
}

fn exact<G: Rules>(roster: &Roster<G>, typed: &str) -> Option<CreatureId> {
    let tag = Tag::read(typed);
    let key = fold(typed);
    let by_tag = roster.iter().find(|creature| Some(creature.tag) == tag);
    by_tag
        .or_else(|| roster.iter().find(|creature| fold(&creature.name) == key))
        .map(|creature| creature.id)
}

/// Both ends must be tags in use.
fn range<G: Rules>(roster: &Roster<G>, typed: &str) -> Option<Vec<CreatureId>> {
    let held = |letters| {
        Tag::read(letters).filter(|&tag| roster.iter().any(|creature| creature.tag == tag))
    };
    let (from, to) = typed
        .split_once('-')
        .and_then(|(from, to)| held(from).zip(held(to)))?;
    let mut within: Vec<_> = roster
        .iter()
        .filter(|creature| (from.min(to)..=from.max(to)).contains(&creature.tag))
        .collect();
    within.sort_by_key(|creature| creature.tag);
    Some(within.into_iter().map(|creature| creature.id).collect())
}

/// `gob2` for `Goblin Warrior 2`: the start of the name, then its number.
fn numbered<G: Rules>(roster: &Roster<G>, typed: &str) -> Result<Option<CreatureId>, Refusal> {
    let stem = typed.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = format!(" {}", &typed[stem.len()..]);
    let copies = roster
        .iter()
        .filter(|creature| creature.name.ends_with(&number));
    let names = copies.clone().map(|creature| (&creature.name, creature.id));
    match search(stem, names)? {
        None if stem != typed => by_later_word(copies, stem),
        found => Ok(found),
    }
}

/// The words of a name after its first, as they are compared. A copy's number is none, and nor is a
/// lone letter, which would be taken for a tag.
pub fn later_words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split([' ', '-']).skip(1);
    let bare = words.map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    bare.filter(|word| !Dice::is_attempt(word) && word.len() > 1)
        .map(fold)
}

/// `sae` for Hiruma Sae. A whole word wins over the start of one.
fn by_later_word<'a, G: Rules>(
    creatures: impl Iterator<Item = &'a Creature<G>>,
    typed: &str,
) -> Result<Option<CreatureId>, Refusal> {
    let key = fold(typed);
    let is_long_enough = key.chars().count() >= SHORTEST_PREFIX;
    let mut whole = Vec::new();
    let mut begun = Vec::new();
    for creature in creatures {
        let words: Vec<String> = later_words(&creature.name).collect();
        if words.contains(&key) {
            whole.push(creature);
        } else if is_long_enough && words.iter().any(|word| word.starts_with(&key)) {
            begun.push(creature);
        }
    }
    let found = if whole.is_empty() { begun } else { whole };
    match found[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.id)),
        _ => Err(ambiguous(typed, found.iter().map(|it| &it.name))),
    }
}

pub fn is_dead_foe<G: Rules>(creature: &Creature<G>) -> bool {
    creature.side == Side::Foe && G::is_finished(creature)
}

fn dead<G: Rules>(roster: &Roster<G>) -> Result<Vec<CreatureId>, Refusal> {
    let starts_so = |creature: &&Creature<G>| fold(&creature.name).starts_with(DEAD);
    if let Some(Creature { name, tag, .. }) = roster.iter().find(starts_so) {
        refuse!("\"{DEAD}\" could be the dead foes or {name}: use tags, such as {tag} for {name}");
    }
    let found = roster.ids(is_dead_foe);
    if found.is_empty() {
        refuse!("no foe is dead");
    }
    Ok(found)
}

fn by_name<G: Rules>(roster: &Roster<G>, typed: &str) -> Result<CreatureId, Refusal> {
    if let Some(spaced) = run_together(roster, typed) {
        refuse!("no creature \"{typed}\"; did you mean `{spaced}`?");
    }
    let names = || roster.iter().map(|creature| (&creature.name, creature.id));
    let unclear = |why| Refusal::new(format!("{why}: use its tag, or the name with no spaces"));
    if let Some(id) = search(typed, names()).map_err(unclear)? {
        return Ok(id);
    }
    match by_later_word(roster.iter(), typed).map_err(unclear)? {
        Some(id) => Ok(id),
        None => pick("creature", typed, names()),
    }
}

fn part<G: Rules>(roster: &Roster<G>, typed: &str) -> Result<Vec<CreatureId>, Refusal> {
    let side = |side| roster.ids(|creature| creature.side == side);
    let found = match (fold(typed).as_str(), typed.strip_suffix('*').map(fold)) {
        ("pcs", _) => side(Side::Pc),
        ("foes", _) => side(Side::Foe),
        ("allies", _) => side(Side::Ally),
        ("all", _) => roster.ids(|_| true),
        (DEAD, _) => dead(roster)?,
        (_, Some(start)) => roster.ids(|creature| fold(&creature.name).starts_with(&start)),
        _ => match range(roster, typed) {
            Some(within) => within,
            None => vec![match exact(roster, typed)
                .map_or_else(|| numbered(roster, typed), |id| Ok(Some(id)))?
            {
                Some(id) => id,
                None => by_name(roster, typed)?,
            }],
        },
    };
    if found.is_empty() {
        refuse!("\"{typed}\" is nobody in the roster");
    }
    Ok(found)
}

pub fn several<G: Rules>(roster: &Roster<G>, typed: &str) -> Result<Vec<CreatureId>, Refusal> {
    if roster.is_empty() {
        refuse!("the roster is empty: `pc` and `add` bring creatures in");
    }
    // A name may itself hold a comma.
    if let Some(id) = exact(roster, typed).filter(|_| typed.contains(',')) {
        return Ok(vec![id]);
    }
    let mut all = Vec::new();
    for typed in typed.split(',').filter(|typed| !typed.trim().is_empty()) {
        let new: Vec<_> = part(roster, typed.trim())?
            .into_iter()
            .filter(|id| !all.contains(id))
            .collect();
        all.extend(new);
    }
    if all.is_empty() {
        refuse!("a creature's tag or name is missing");
    }
    Ok(all)
}

pub fn one<G: Rules>(roster: &Roster<G>, typed: &str) -> Result<CreatureId, Refusal> {
    only(roster, &several(roster, typed)?)
}

pub fn only<G: Rules>(roster: &Roster<G>, found: &[CreatureId]) -> Result<CreatureId, Refusal> {
    match found {
        [one] => Ok(*one),
        _ => refuse!(
            "this takes one creature, not {}",
            listed(found.iter().take(4).map(|&id| roster.name(id)), "and")
        ),
    }
}
