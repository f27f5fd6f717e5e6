//! Every technique that a GM can name: the library's, those on sheets, and the built-in ones.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::command::{Context, ShelfEntry};
use crate::content::Catalog;
use crate::model::l5r::{L5r, Technique};
use crate::store::Library;
use crate::words::{Refusal, Slug, Text, fold, pick, without_repeats};

/// A technique as the library's file has it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    name: Text,
    about: Text,
    pub line: Technique,
}

pub(super) fn shelf_entry(technique: &Technique) -> Result<ShelfEntry, Refusal> {
    let entry = Entry {
        name: technique.name.to_string().into(),
        about: technique.usage.noun().into(),
        line: technique.clone(),
    };
    let text = Catalog::laid_out(&entry.name, &entry.about, &entry)?;
    Ok(ShelfEntry {
        name: entry.name,
        text: Some(text),
    })
}

/// All of the GM's own, by name.
pub fn in_library(context: Context<L5r>) -> Result<Vec<Technique>, Refusal> {
    let catalog = context.library.techniques.catalog()?;
    let entries = catalog
        .headings()
        .iter()
        .map(|heading| catalog.read_entry::<Entry>(heading));
    entries.map(|entry| Ok(entry?.line)).collect()
}

fn on_sheets(context: Context<'_, L5r>) -> impl Iterator<Item = &Arc<Technique>> {
    context
        .campaign
        .roster
        .iter()
        .flat_map(|creature| &creature.sheet.techniques)
}

pub fn names(context: Context<L5r>) -> Vec<Slug> {
    let library = context
        .library
        .techniques
        .catalog()
        .into_iter()
        .flat_map(Catalog::headings);
    let built_in = context.content.techniques().unwrap_or_default();
    let own = library.map(|heading| Slug::new(&heading.name));
    let others = on_sheets(context)
        .chain(built_in)
        .map(|technique| technique.name.clone());
    without_repeats(own.chain(others).collect())
}

/// By its whole name. The library's comes first, and the built-in one last.
pub fn named(context: Context<L5r>, name: &Slug) -> Result<Option<Arc<Technique>>, Refusal> {
    if let Some(technique) = in_library_called(context.library, name)? {
        return Ok(Some(technique));
    }
    let mut others = on_sheets(context).chain(context.content.techniques()?);
    Ok(others.find(|technique| technique.is_called(name)).cloned())
}

pub(super) fn in_library_called(
    library: &Library,
    name: &Slug,
) -> Result<Option<Arc<Technique>>, Refusal> {
    let catalog = library.techniques.catalog()?;
    let key = fold(name);
    match catalog.headings().iter().find(|heading| heading.key == key) {
        Some(heading) => Ok(Some(Arc::new(catalog.read_entry::<Entry>(heading)?.line))),
        None => Ok(None),
    }
}

/// By its name, or the start of that.
pub(super) fn find(context: Context<L5r>, typed: &str) -> Result<Arc<Technique>, Refusal> {
    context.library.techniques.catalog()?;
    let names = names(context);
    let name = pick("technique", typed, names.iter().map(|name| (name, name)))?;
    named(context, name)?.ok_or_else(|| Refusal::new(format!("no technique \"{typed}\"")))
}
