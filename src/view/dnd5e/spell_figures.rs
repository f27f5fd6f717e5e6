//! A spell's figures, for `help`, `spell` and the search.

use crate::command::Context;
use crate::command::dnd5e::{CastLine, spell_being_written, spell_called};
use crate::model::dnd5e::{Dnd5e, Fill, Spell, wording};
use crate::rules::dnd5e::InEffect;
use crate::view::{Ink, Row};
use crate::words::{Refusal, capitalised, listed};

pub(super) fn trouble(why: &Refusal) -> Row {
    Row::new(Ink::Bad, capitalised(&why.to_string()))
}

fn title(spell: &Spell) -> Row {
    let heading = wording::spell_heading(spell);
    Row::new(Ink::Strong, &*spell.name).and(Ink::Faint, format!("  {heading}"))
}

/// With what the table of conditions has for it.
fn in_full(context: Context<Dnd5e>, spell: &Spell) -> Spell {
    let edition = context.campaign.options.game.edition;
    context.content.with_its_condition(spell, edition)
}

/// With a caster, its DC and its bonuses stand in the place of their names.
pub(super) fn figures(
    context: Context<Dnd5e>,
    spell: &Spell,
    caster: Option<&InEffect>,
) -> Vec<Row> {
    let mut spell = in_full(context, spell);
    if let Some(caster) = caster {
        spell = caster.as_it_casts(&spell);
    }
    let terms = capitalised(&wording::spell_terms(&spell));
    let mut rows = vec![title(&spell), Row::new(Ink::Faint, terms)];
    let effects = wording::spell_effects(&spell).into_iter();
    rows.extend(effects.map(|phrase| Row::plain(capitalised(&phrase))));
    if !spell.manual.is_empty() {
        rows.push(Row::new(Ink::Warn, "Left to you: ").and(Ink::Plain, &*spell.manual));
    }
    rows
}

/// For `help fireball`.
pub(super) fn page(context: Context<Dnd5e>, name: &str) -> Vec<Row> {
    match spell_called(context, None, name) {
        Ok(found) => {
            let mut rows = figures(context, &found.spell, None);
            rows.extend(words_it_takes(&found.spell));
            rows
        }
        Err(why) => vec![trouble(&why)],
    }
}

/// The library's spells.
pub(super) fn own_list(context: Context<Dnd5e>) -> Vec<Row> {
    let headings = match context.library.spells.catalog() {
        Ok(catalog) => catalog.headings(),
        Err(why) => return vec![trouble(&why)],
    };
    if headings.is_empty() {
        let first = "spell \"Frost Lance\" level=2 attack 3d8 cold up=1d8";
        return vec![Row::plain(format!("None yet. `{first}` makes one."))];
    }
    let rows = |name: &str| match spell_called(context, None, name) {
        Ok(found) => figures(context, &found.spell, None),
        Err(why) => vec![trouble(&why)],
    };
    let all: Vec<_> = headings.iter().map(|heading| rows(&heading.name)).collect();
    all.join(&Row::default())
}

/// What stands under the preview of a `cast` or a `spell` line.
pub(super) fn hints(context: Context<Dnd5e>, line: &str) -> Vec<Row> {
    if let Some(spell) = spell_being_written(context, line) {
        return figures(context, &spell, None);
    }
    let spell = CastLine::read(context, line).and_then(|line| line.named_spell());
    Vec::from_iter(spell.and_then(|spell| words_it_takes(&spell)))
}

fn words_it_takes(spell: &Spell) -> Option<Row> {
    let mut row = Row::default();
    for (label, words) in [("Choose ", spell.choices()), ("May add ", spell.facts())] {
        if !words.is_empty() {
            let words = listed(words, "or");
            row = row.and(Ink::Faint, label).and(Ink::Accent, words + "  ");
        }
    }
    (row != Row::default()).then_some(row)
}
