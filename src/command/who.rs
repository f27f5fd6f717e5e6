//! WHO: a tag or a name, or several: `a,c`, `f-i`, `gob*`, `pcs`, `foes`, `allies`, `all`.

use crate::model::{CreatureId, Game, Roster, Side, Tag};
use crate::words::{Refusal, fold, listed, nearest, pick, refuse, search};

pub const GROUPS: [&str; 4] = ["pcs", "foes", "allies", "all"];

/// How surely a word is meant as a WHO.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    Not,
    /// It begins a name, or is a slip for one.
    Near,
    Exact,
}

pub fn naming<G: Game>(roster: &Roster<G>, typed: &str) -> Naming {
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
        || run_together(roster, typed).is_some()
        || names.iter().any(|name| fold(name).starts_with(&key))
        || !nearest(typed, &names).is_empty()
    {
        Naming::Near
    } else {
        Naming::Not
    }
}

/// `a7` as `a 7`.
fn run_together<G: Game>(roster: &Roster<G>, typed: &str) -> Option<String> {
    let (tag, figure) = typed.split_at(typed.find(|letter: char| letter.is_ascii_digit())?);
    exact(roster, tag).map(|_| format!("{tag} {figure}"))
}

fn exact<G: Game>(roster: &Roster<G>, typed: &str) -> Option<CreatureId> {
    let tag = Tag::read(typed);
    let key = fold(typed);
    let by_tag = roster.iter().find(|creature| Some(creature.tag) == tag);
    by_tag
        .or_else(|| roster.iter().find(|creature| fold(&creature.name) == key))
        .map(|creature| creature.id)
}

/// Both ends must be tags in use.
fn range<G: Game>(roster: &Roster<G>, typed: &str) -> Option<Vec<CreatureId>> {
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
fn numbered<G: Game>(roster: &Roster<G>, typed: &str) -> Result<Option<CreatureId>, Refusal> {
    let stem = typed.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = format!(" {}", &typed[stem.len()..]);
    let copies = roster
        .iter()
        .filter(|creature| creature.name.ends_with(&number));
    search(stem, copies.map(|creature| (&creature.name, creature.id)))
}

fn by_name<G: Game>(roster: &Roster<G>, typed: &str) -> Result<CreatureId, Refusal> {
    if let Some(spaced) = run_together(roster, typed) {
        refuse!("no creature \"{typed}\"; did you mean `{spaced}`?");
    }
    let names = || roster.iter().map(|creature| (&creature.name, creature.id));
    let unclear = |why| Refusal::new(format!("{why}: use its tag, or the name with no spaces"));
    search(typed, names())
        .map_err(unclear)?
        .map_or_else(|| pick("creature", typed, names()), Ok)
}

fn part<G: Game>(roster: &Roster<G>, typed: &str) -> Result<Vec<CreatureId>, Refusal> {
    let side = |side| roster.ids(|creature| creature.side == side);
    let found = match (fold(typed).as_str(), typed.strip_suffix('*').map(fold)) {
        ("pcs", _) => side(Side::Pc),
        ("foes", _) => side(Side::Foe),
        ("allies", _) => side(Side::Ally),
        ("all", _) => roster.ids(|_| true),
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

pub fn several<G: Game>(roster: &Roster<G>, typed: &str) -> Result<Vec<CreatureId>, Refusal> {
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

pub fn one<G: Game>(roster: &Roster<G>, typed: &str) -> Result<CreatureId, Refusal> {
    only(roster, &several(roster, typed)?)
}

pub fn only<G: Game>(roster: &Roster<G>, found: &[CreatureId]) -> Result<CreatureId, Refusal> {
    match found {
        [one] => Ok(*one),
        _ => refuse!(
            "this takes one creature, not {}",
            listed(found.iter().take(4).map(|&id| roster.name(id)), "and")
        ),
    }
}
