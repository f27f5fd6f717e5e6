//! Finding a spell by what the GM types.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::command::{Args, Context};
use crate::content::dnd5e::SpellBook;
use crate::content::{Catalog, Heading};
use crate::model::dnd5e::{Creature, Dnd5e, Known, Sheet, Spell, wording};
use crate::words::{Refusal, Slug, Text, fold, search, unknown};

/// The most words of a name that is typed without quotes.
const MOST_WORDS: usize = 6;

pub struct FoundSpell {
    pub spell: Arc<Spell>,
    /// It does not come with the program, so it must travel with the command.
    pub is_own: bool,
}

/// The form in which whole names are compared. Tab writes Enlarge/Reduce as `enlarge-reduce`.
pub(super) fn name_key(name: &str) -> String {
    fold(&Slug::new(name))
}

/// The library's. A file that cannot be read has none, so that it stops no other spell.
pub(super) fn own_headings<'a>(context: Context<'a, Dnd5e>) -> &'a [Heading] {
    let catalog = context.library.spells.catalog();
    catalog.map_or(&[], Catalog::headings)
}

pub(super) fn built_in_headings(context: Context<Dnd5e>) -> &'static [Heading] {
    SpellBook::of(context.campaign.options.game.edition).headings()
}

/// The entries of anyone's list that hold a spell of the GM's own.
fn carried<'a>(context: Context<'a, Dnd5e>) -> impl Iterator<Item = &'a Known> {
    let roster = context.campaign.roster.iter();
    let entries = roster.flat_map(|creature| creature.sheet.spells());
    entries.filter(|known| known.own.is_some())
}

pub(super) fn listed_names(caster: Option<&Creature>) -> Vec<&Text> {
    let list = caster.into_iter().flat_map(|caster| caster.sheet.spells());
    let mut names: Vec<_> = list.map(|known| &known.spell).collect();
    names.sort_by_key(|&name| &**name);
    names.dedup();
    names
}

/// Each name once: the caster's list, the GM's own spells, and then the others.
pub(super) fn all_names<'a>(
    context: Context<'a, Dnd5e>,
    caster: Option<&'a Creature>,
) -> Vec<&'a Text> {
    let mut names = listed_names(caster);
    names.extend(own_headings(context).iter().map(|heading| &heading.name));
    names.extend(carried(context).map(|known| &known.spell));
    names.extend(built_in_headings(context).iter().map(|it| &it.name));
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(fold(name)));
    names
}

/// How many of these words are a spell's name. One that is typed in full may have spaces.
pub(super) fn words_in_name(context: Context<Dnd5e>, words: &[String]) -> usize {
    if words.len() < 2 {
        return 1;
    }
    let names = all_names(context, None).into_iter();
    let keys: Vec<String> = names.map(|name| name_key(name)).collect();
    let is_a_name = |&count: &usize| {
        let typed = words[..count].concat();
        keys.contains(&name_key(&typed)) || SpellBook::spelling_of(&typed).is_some()
    };
    let most = words.len().min(MOST_WORDS);
    (2..=most).rfind(is_a_name).unwrap_or(1)
}

/// Takes a spell's name from the line.
pub(super) fn take_name(args: &mut Args<Dnd5e>) -> Result<String, Refusal> {
    let first = args.need("the spell")?.text;
    Ok(take_rest_of_name(args, first))
}

/// The whole name, of which the first word has been taken.
pub(super) fn take_rest_of_name(args: &mut Args<Dnd5e>, first: String) -> String {
    let mut words = [vec![first], args.next_words(MOST_WORDS)].concat();
    words.truncate(words_in_name(args.context, &words));
    for _ in 1..words.len() {
        args.take();
    }
    words.join(" ")
}

/// A whole name wins. Then the caster's own list is searched, so that a short start serves.
pub(super) fn find_spell(
    context: Context<Dnd5e>,
    caster: Option<&Creature>,
    typed: &str,
) -> Result<FoundSpell, Refusal> {
    let names = all_names(context, caster);
    let key = name_key(typed);
    let named = |names: &[&Text]| begun_by(typed, names);
    let whole = names.iter().copied().find(|name| name_key(name) == key);
    let name = match whole.or_else(|| SpellBook::spelling_of(typed)) {
        Some(whole) => Some(whole.clone()),
        None => named(&listed_names(caster))?,
    };
    let name = match name.map_or_else(|| named(&names), |name| Ok(Some(name))) {
        Err(ambiguous) => Some(only_quick_one(context, &names, typed).ok_or(ambiguous)?),
        Ok(name) => name,
    };
    match name {
        Some(name) => spell_called(context, caster, &name),
        None => Err(or_library_fault(context, unknown("spell", typed, &names))),
    }
}

/// Where the letters alone leave several, the hyphens tell: `fireb` is Fireball, and `fire-b` is
/// Fire Bolt.
fn begun_by(typed: &str, names: &[&Text]) -> Result<Option<Text>, Refusal> {
    let found = search(typed, names.iter().map(|&name| (name, name.clone())));
    found.or_else(|ambiguous| {
        let start = Slug::new(typed);
        let mut spelt_so = names
            .iter()
            .filter(|name| Slug::new(name).starts_with(&*start));
        match (spelt_so.next(), spelt_so.next()) {
            (Some(&only), None) => Ok(Some(only.clone())),
            _ => Err(ambiguous),
        }
    })
}

/// In a fight, `magic-m` is Magic Missile, since Magic Mouth takes a minute to cast.
fn only_quick_one(context: Context<Dnd5e>, names: &[&Text], typed: &str) -> Option<Text> {
    let key = fold(typed);
    let begun = names.iter().filter(|name| fold(name).starts_with(&key));
    let is_slow =
        |name: &str| spell_called(context, None, name).is_ok_and(|it| it.spell.takes_long());
    let quick: Vec<_> = begun.filter(|name| !is_slow(name)).take(2).collect();
    match quick[..] {
        [&only] if context.campaign.fight.is_on() => Some(only.clone()),
        _ => None,
    }
}

/// By its whole name. The library has the latest version of a spell that a sheet carries too.
pub fn spell_called(
    context: Context<Dnd5e>,
    caster: Option<&Creature>,
    name: &str,
) -> Result<FoundSpell, Refusal> {
    let key = fold(name);
    let copy_in = |known: &Known| known.own.clone().filter(|_| fold(&known.spell) == key);
    let on_its_list = || caster?.sheet.spells().find_map(copy_in);
    let own = in_library(context, name)?
        .map(Arc::new)
        .or_else(on_its_list);
    let built_in = SpellBook::find(context.campaign.options.game.edition, name);
    if let (None, Some(spell)) = (&own, built_in) {
        return Ok(FoundSpell {
            spell: Arc::new(spell.clone()),
            is_own: false,
        });
    }
    match own.or_else(|| carried(context).find_map(copy_in)) {
        Some(spell) => Ok(FoundSpell {
            spell,
            is_own: true,
        }),
        None => {
            let why = format!("Fray has no figures for {name}: `spell` gives it some");
            Err(or_library_fault(context, Refusal::new(why)))
        }
    }
}

/// By its whole name. An entry that is damaged is refused.
pub(super) fn in_library(context: Context<Dnd5e>, name: &str) -> Result<Option<Spell>, Refusal> {
    let key = name_key(name);
    let mut headings = own_headings(context).iter();
    let Some(heading) = headings.find(|heading| name_key(&heading.name) == key) else {
        return Ok(None);
    };
    let spell: Spell = context.library.spells.catalog()?.read_entry(heading)?;
    spell.check()?;
    Ok(Some(spell))
}

/// A copy stays if the library has lost its spell, or cannot read it.
pub(super) fn bring_up_to_date(context: Context<Dnd5e>, sheet: &mut Sheet) {
    let has_copies = sheet
        .block
        .spellcasting
        .spells
        .iter()
        .any(|it| it.own.is_some());
    if !has_copies {
        return;
    }
    let list = &mut Arc::make_mut(&mut sheet.block).spellcasting.spells;
    for known in list.iter_mut().filter(|known| known.own.is_some()) {
        if let Ok(Some(spell)) = in_library(context, &known.spell) {
            known.own = Some(Arc::new(spell));
        }
    }
}

/// A spell that is not found may be in a file that cannot be read.
fn or_library_fault(context: Context<Dnd5e>, why: Refusal) -> Refusal {
    match context.library.spells.catalog() {
        Ok(_) => why,
        Err(fault) => Refusal::new(format!("{why} ({fault})")),
    }
}

/// What Tab completes in `spells=`.
pub(super) fn spell_names(context: Context<Dnd5e>) -> Vec<String> {
    let names = all_names(context, None).into_iter();
    names.map(|name| Slug::new(name).into()).collect()
}

/// `Level 3 Evocation`, for each of these. No spell is parsed for it.
pub fn spell_headings(context: Context<Dnd5e>, names: &[&Text]) -> Vec<String> {
    let in_library: HashSet<&str> = own_headings(context).iter().map(|it| &*it.key).collect();
    let copies =
        carried(context).filter_map(|known| Some((fold(&known.spell), known.own.as_ref()?)));
    let copies: HashMap<_, _> = copies.collect();
    let heading = |name: &&Text| {
        let key = fold(name);
        if let Some(spell) = copies.get(&key) {
            wording::spell_heading(spell)
        } else if in_library.contains(&*key) {
            "a spell of your own".into()
        } else {
            let book = SpellBook::of(context.campaign.options.game.edition);
            book.level_and_school(name).unwrap_or_default()
        }
    };
    names.iter().map(heading).collect()
}
