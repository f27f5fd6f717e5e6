//! What a creature casts with, and what is left of it. Only the list is read, and never a spell.

use serde_json::{Value, json};

use crate::model::Pool;
use crate::model::dnd5e::{Cost, Feature, FeatureKind, Known, Limit, Sheet, Slots, wording};
use crate::rules::dnd5e::InEffect;
use crate::view::{Ink, Row};
use crate::words::{Slug, capitalised, listed};

/// The columns that the turn line gives to spells with uses, before it only counts the rest.
const ROOM_FOR_USES: usize = 36;

pub(super) fn is_of_slots(sheet: &Sheet, pool: &Pool) -> bool {
    sheet
        .slots()
        .iter()
        .any(|slots| slots.pool.name == pool.name)
}

/// Whether [`rows`] shows this pool among the spells.
pub(super) fn shows(sheet: &Sheet, pool: &Pool) -> bool {
    let mut pools = sheet.spells().filter_map(Known::own_pool);
    pools.any(|each| each.name == pool.name)
}

pub(super) fn rows(in_effect: &InEffect) -> Vec<Row> {
    let sheet = &in_effect.creature.sheet;
    let slots = sheet.slots();
    let figures = figures(sheet);
    if figures.is_empty() && slots.is_empty() && sheet.spells().next().is_none() {
        return Vec::new();
    }
    let figures = if figures.is_empty() {
        "no DC yet".into()
    } else {
        figures
    };
    // The feature that has the list gets no row of its own.
    let list = in_effect
        .features()
        .find(|it| it.has_spell_list && it.name.contains("Spellcasting"));
    let terms = wording::joined([
        figures,
        list.map(|it| it.area.to_string()).unwrap_or_default(),
    ]);
    let mut rows = vec![Row::new(Ink::Accent, "Spells ").and(Ink::Plain, terms)];

    let mut costs: Vec<&Cost> = Vec::new();
    for known in sheet.spells() {
        if !costs.contains(&&known.cost) {
            costs.push(&known.cost);
        }
    }
    for cost in costs {
        let of_this_cost: Vec<_> = sheet.spells().filter(|known| known.cost == *cost).collect();
        let label = match cost {
            Cost::Slot => "List".into(),
            Cost::AtWill => "At will".into(),
            Cost::Uses(limit) if of_this_cost.len() == 1 => limit.to_string(),
            Cost::Uses(limit) => format!("{limit} each"),
            // Its feature's row has it.
            Cost::Through(_) => continue,
        };
        let mut row = Row::new(Ink::Strong, label);
        for (place, known) in of_this_cost.into_iter().enumerate() {
            let is_spent = uses_left(in_effect, known) == Some(0);
            row = row.and(Ink::Plain, if place == 0 { " " } else { ", " });
            row = row.and(
                if is_spent { Ink::Faint } else { Ink::Plain },
                entry(in_effect, known),
            );
        }
        rows.push(row);
    }
    rows
}

/// `DC 14, +6 to hit, modifier +3, caster level 9`.
fn figures(sheet: &Sheet) -> String {
    let printed_level = sheet.true_sheet().block.spellcasting.level;
    let figures = [
        sheet.spell_dc().map(|dc| format!("DC {dc}")),
        sheet
            .spell_attack()
            .map(|bonus| format!("{bonus:+} to hit")),
        sheet.spell_modifier().map(|it| format!("modifier {it:+}")),
        printed_level
            .and(sheet.caster_level())
            .map(|level| format!("level {level}")),
    ];
    wording::joined(figures.map(Option::unwrap_or_default))
}

/// `Slots 1st 3/4 · 2nd 3/3`, or in less `room` `Slots 3/3`.
pub(super) fn slots_in(in_effect: &InEffect, room: usize) -> Vec<String> {
    let slots = in_effect.creature.sheet.slots();
    let counts: Vec<_> = slots.iter().map(|it| slots_left(in_effect, it)).collect();
    let in_full = format!("Slots {}", counts.join(" · "));
    if !slots.is_empty() && in_full.chars().count() <= room {
        return vec![in_full];
    }
    slot_notes(in_effect)
        .iter()
        .map(|note| capitalised(note))
        .collect()
}

/// `3rd 2/3`.
fn slots_left(in_effect: &InEffect, slots: &Slots) -> String {
    let ending = match slots.level {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    let pact = if slots.are_of_a_pact() { "pact " } else { "" };
    let left = in_effect.left_in(&slots.pool.name);
    format!("{pact}{}{ending} {left}/{}", slots.level, slots.pool.count)
}

fn uses_left(in_effect: &InEffect, known: &Known) -> Option<u32> {
    known.own_pool().map(|pool| in_effect.left_in(&pool.name))
}

/// `Fireball (level 4, 1 left)`.
fn entry(in_effect: &InEffect, known: &Known) -> String {
    let most = known.own_pool().map(|pool| pool.count);
    let left = match uses_left(in_effect, known) {
        Some(0) => Some("spent".into()),
        Some(left) if Some(left) != most => Some(format!("{left} left")),
        _ => None,
    };
    let terms = [
        known.level.map(|level| format!("level {level}")),
        known.dc.map(|dc| format!("DC {dc}")),
        Some(wording::variation(&known.variation)),
        left,
    ];
    match wording::joined(terms.map(Option::unwrap_or_default)) {
        terms if terms.is_empty() => known.spell.to_string(),
        terms => format!("{} ({terms})", known.spell),
    }
}

/// `casts Counterspell or Shield`, or nothing.
pub(super) fn cast_by(feature: &Feature, in_effect: &InEffect) -> String {
    let entries = in_effect.creature.sheet.spells_through(&feature.name);
    // What a spell grants has that spell's name, as may the action that casts it.
    if entries.is_empty() || in_effect.creature.has_by_a_spell(feature) {
        return String::new();
    }
    if entries.iter().any(|known| known.takes_a_slot_too) {
        return "casts a spell of its list, with the usual slot".into();
    }
    let names = entries.into_iter().map(|known| entry(in_effect, known));
    format!("casts {}", listed(names, "or"))
}

/// For the turn line: `slots 4/3/0, Fireball 2, 3 more (`cast`)`.
pub(super) fn what_is_left(in_effect: &InEffect) -> Option<String> {
    if in_effect.form_without_spells().is_some() {
        return None;
    }
    let sheet = &in_effect.creature.sheet;
    let mut notes = slot_notes(in_effect);
    let mut room = ROOM_FOR_USES.saturating_sub(notes.concat().len());
    let mut uses = use_notes(in_effect).into_iter().peekable();
    while let Some(note) = uses.next_if(|note| note.len() <= room || notes.is_empty()) {
        room = room.saturating_sub(note.len() + ", ".len());
        notes.push(note);
    }
    let more = uses.count();
    if more > 0 {
        notes.push(format!("{more} more"));
    }
    if notes.is_empty() && sheet.spells().any(|known| known.cost == Cost::AtWill) {
        notes.push("spells at will".into());
    }
    (!notes.is_empty()).then(|| format!("{} (`cast`)", notes.join(", ")))
}

fn slot_notes(in_effect: &InEffect) -> Vec<String> {
    let mut notes = Vec::new();
    let mut by_level = Vec::new();
    for slots in in_effect.creature.sheet.slots() {
        let left = in_effect.left_in(&slots.pool.name);
        if slots.are_of_a_pact() {
            notes.push(format!("pact slots {left}"));
        } else {
            by_level.resize(usize::from(slots.level).saturating_sub(1), "0".to_owned());
            by_level.push(left.to_string());
        }
    }
    if !by_level.is_empty() {
        notes.push(format!("slots {}", by_level.join("/")));
    }
    notes
}

/// The spells and the actions that cast one which have uses left. A spell that is cast at a higher
/// level comes first, since it is what the monster fights with.
fn use_notes(in_effect: &InEffect) -> Vec<String> {
    let sheet = &in_effect.creature.sheet;
    let mut spells: Vec<&Known> = sheet.spells().collect();
    spells.sort_by_key(|known| known.level.is_none());
    let of_spells = spells
        .into_iter()
        .map(|known| (&known.spell, uses_left(in_effect, known)));
    let is_for_its_turn = |feature: &&Feature| {
        matches!(feature.kind, FeatureKind::Action | FeatureKind::Bonus)
            && matches!(feature.limit, Some(Limit::PerDay(_) | Limit::PerRest(_)))
            && !sheet.spells_through(&feature.name).is_empty()
    };
    let features = in_effect.features().filter(is_for_its_turn);
    let of_features = features.map(|feature| (&feature.name, in_effect.uses_left(feature)));
    let note =
        |(name, left): (_, Option<u32>)| left.filter(|&it| it > 0).map(|it| format!("{name} {it}"));
    of_spells.chain(of_features).filter_map(note).collect()
}

/// The fields of a creature's JSON.
pub(super) fn json(in_effect: &InEffect) -> Value {
    let sheet = &in_effect.creature.sheet;
    let slots = sheet.slots().into_iter().map(|Slots { level, pool }| {
        json!({"level": level, "pool": pool.id(), "count": in_effect.left_in(&pool.name), "max": pool.max})
    });
    let spells = sheet.spells().map(|known| known_json(in_effect, known));
    json!({
        "spell_dc": sheet.spell_dc(),
        "spell_attack": sheet.spell_attack(),
        "spell_mod": sheet.spell_modifier(),
        "caster_level": sheet.spells().next().and(sheet.caster_level()),
        "slots": Value::from_iter(slots),
        "spells": Value::from_iter(spells),
    })
}

fn known_json(in_effect: &InEffect, known: &Known) -> Value {
    let (cost, through) = match &known.cost {
        Cost::Slot => ("slot", None),
        Cost::AtWill => ("at-will", None),
        Cost::Uses(_) => ("uses", None),
        Cost::Through(name) => ("action", in_effect.features().find(|it| it.name == *name)),
    };
    let left = through.and_then(|feature| in_effect.uses_left(feature));
    json!({
        "name": known.id(),
        "cost": cost,
        "action": through.map(|feature| Slug::new(&feature.name)),
        "uses_left": left.or(uses_left(in_effect, known)),
        "level": known.level,
        "dc": known.dc,
        "note": Some(wording::variation(&known.variation)).filter(|note| !note.is_empty()),
    })
}
