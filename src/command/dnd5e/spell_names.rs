//! Finding a spell by what the GM types.

use std::sync::Arc;

use super::feature_names::in_effect;
use crate::command::{Args, Context};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{Creature, Dnd5e, Spell};
use crate::words::{Refusal, Slug, Text, fold, search, unknown};

/// The most words in a spell's name.
const MOST_WORDS: usize = 5;

pub(super) struct FoundSpell {
    pub spell: Arc<Spell>,
    /// It does not come with the program, so it must travel with the command.
    pub is_own: bool,
}

fn built_in_names<'a>(context: Context<'a, Dnd5e>) -> impl Iterator<Item = &'a Text> {
    let book = SpellBook::of(context.campaign.options.game.edition);
    book.headings().iter().map(|heading| &heading.name)
}

fn listed_names(caster: Option<&Creature>) -> Vec<&Text> {
    let list = caster.into_iter().flat_map(|caster| caster.sheet.spells());
    let mut names: Vec<_> = list.map(|known| &known.spell).collect();
    names.sort_by_key(|&name| &**name);
    names.dedup();
    names
}

/// The caster's own, and then the others.
fn all_names<'a>(context: Context<'a, Dnd5e>, caster: Option<&'a Creature>) -> Vec<&'a Text> {
    let mut names = listed_names(caster);
    let listed = names.len();
    for name in built_in_names(context) {
        if !names[..listed].contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Takes a spell's name from the line. One that is typed in full may have spaces.
pub(super) fn take_name(args: &mut Args<Dnd5e>) -> Result<String, Refusal> {
    let context = args.context;
    let words = args.next_words(MOST_WORDS);
    let on_a_list = context
        .campaign
        .roster
        .iter()
        .flat_map(|it| it.sheet.spells());
    let names = on_a_list
        .map(|known| &known.spell)
        .chain(built_in_names(context));
    let keys: Vec<String> = names.map(|name| fold(name)).collect();
    let is_a_name = |&count: &usize| keys.contains(&fold(&words[..count].concat()));
    let count = (2..=words.len()).rfind(is_a_name).unwrap_or(1);
    let taken = (0..count).map(|_| args.need("the spell").map(|word| word.text));
    Ok(taken.collect::<Result<Vec<_>, _>>()?.join(" "))
}

/// A whole name wins. Then the caster's own list is searched, so that a short start serves.
pub(super) fn find_spell(
    context: Context<Dnd5e>,
    caster: Option<&Creature>,
    typed: &str,
) -> Result<FoundSpell, Refusal> {
    let names = all_names(context, caster);
    let key = fold(typed);
    let named = |names: &[&Text]| search(typed, names.iter().map(|&name| (name, name.clone())));
    let name = match names.iter().find(|name| fold(name) == key) {
        Some(&whole) => Some(whole.clone()),
        None => named(&listed_names(caster))?,
    };
    let name = match name {
        Some(name) => name,
        None => named(&names)?.ok_or_else(|| unknown("spell", typed, &names))?,
    };
    let entries = caster.map(|caster| in_effect(context, caster).entries_for(&name));
    let own = entries.iter().flatten().find_map(|known| known.own.clone());
    let is_own = own.is_some();
    let edition = context.campaign.options.game.edition;
    let built_in = || SpellBook::find(edition, &name).cloned().map(Arc::new);
    match own.or_else(built_in) {
        Some(spell) => Ok(FoundSpell { spell, is_own }),
        None => Err(Refusal::new(format!(
            "Fray has no figures for {name}: `spell` gives it some"
        ))),
    }
}

/// For Tab. The acting creature's first.
pub(super) fn spell_names(context: Context<Dnd5e>) -> Vec<String> {
    let names = all_names(context, context.campaign.acting()).into_iter();
    names.map(|name| Slug::new(name).into()).collect()
}
