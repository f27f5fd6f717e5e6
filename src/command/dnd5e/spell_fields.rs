//! The fields that a creature casts with.

use super::fields::Field;
use super::spell_names::{find_spell, in_library, spell_names};
use crate::command::args::figure;
use crate::command::fields::items;
use crate::command::{Context, strings};
use crate::model::dnd5e::{Cost, Creature, Dnd5e, HIGHEST_SPELL_LEVEL, Known};
use crate::words::{Refusal, Slug, refuse};

pub(super) fn fields() -> Vec<Field> {
    let signed = |figure: Option<i16>| figure.map(|it| format!("{it:+}")).unwrap_or_default();
    vec![
        Field::optional(
            "spell-dc",
            "its spell save DC",
            1..=99,
            |c| strings(c.sheet.spell_dc()).concat(),
            |c, dc| c.sheet.spellcasting_mut().dc = dc,
        ),
        Field::optional(
            "spell-attack",
            "its spell attack bonus",
            -99..=99,
            move |c| signed(c.sheet.spell_attack()),
            |c, bonus| c.sheet.spellcasting_mut().attack = bonus,
        ),
        Field::optional(
            "spell-mod",
            "its spellcasting modifier",
            -99..=99,
            move |c| signed(c.sheet.spell_modifier()),
            |c, modifier| c.sheet.spellcasting_mut().modifier = modifier,
        ),
        Field::new(
            "slots",
            "the most slots of each level: 4,3,2. If empty, its class's",
            |c| strings(&c.sheet.true_sheet().block.spellcasting.slots).join(","),
            set_slots,
        ),
        Field::new(
            "spells",
            "its list: shield,fireball. +shield adds one, and -shield takes one off",
            spell_list,
            set_spells,
        )
        .choices(spell_names),
    ]
}

fn set_slots(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let typed = typed.replace('/', ",");
    let slots = items(&typed).map(|count| figure("a number of slots", count, 0..=99));
    let slots: Vec<u8> = slots.collect::<Result<_, _>>()?;
    if slots.len() > HIGHEST_SPELL_LEVEL.into() {
        refuse!(
            "slots go up to level {HIGHEST_SPELL_LEVEL}, and that is {} levels",
            slots.len()
        );
    }
    creature.sheet.spellcasting_mut().slots = slots;
    Ok(())
}

fn spell_list(creature: &Creature) -> String {
    let mut ids: Vec<Slug> = Vec::new();
    for known in &creature.sheet.true_sheet().block.spellcasting.spells {
        if !ids.contains(&known.id()) {
            ids.push(known.id());
        }
    }
    strings(ids).join(",")
}

/// A spell that is on the list already keeps its level and its uses.
fn set_spells(
    creature: &mut Creature,
    typed: &str,
    context: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let old = creature.sheet.spellcasting_mut().spells.clone();
    // A monster that casts so many times a day has no slots to take a new spell from.
    let casts_by_uses = !creature.is_pc()
        && creature.sheet.slots().is_empty()
        && old.iter().any(|known| known.cost != Cost::Slot);
    let cost = if casts_by_uses {
        Cost::AtWill
    } else {
        Cost::Slot
    };
    let is_a_change = typed.trim_start().starts_with(['+', '-']);
    let mut list = if is_a_change { old.clone() } else { Vec::new() };
    for item in items(typed) {
        let name = item.trim_start_matches(['+', '-']);
        let mut entries: Vec<Known> = old.clone();
        entries.retain(|known| known.id() == Slug::new(name));
        if entries.is_empty() {
            let found = find_spell(context, Some(creature), name)?;
            entries.push(Known {
                own: found.is_own.then(|| found.spell.clone()),
                ..Known::new(&found.spell.name, cost.clone())
            });
        }
        // Naming a spell again brings its copy up to date.
        for known in entries.iter_mut().filter(|_| !item.starts_with('-')) {
            if let Ok(Some(latest)) = in_library(context, &known.spell) {
                known.own = Some(latest.into());
            }
        }
        list.retain(|known| entries.iter().all(|entry| entry.spell != known.spell));
        if !item.starts_with('-') {
            list.extend(entries);
        }
    }
    creature.sheet.spellcasting_mut().spells = list;
    Ok(())
}
