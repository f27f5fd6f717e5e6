//! Nested entries as paragraphs. Their tags stay in.

use serde_json::Value;

use crate::import::value::{fields, first, items, joined, text, unwrapped};

pub fn prose(entries: &Value) -> String {
    let paragraph = |entry: &Value| match entry {
        Value::Array(_) => prose(entry),
        Value::Object(_) => {
            let name = text(&entry["name"]);
            let body = prose(first(entry, &["entries", "entry", "items", "rows"]));
            if name.is_empty() {
                body
            } else {
                format!("{}. {body}", name.trim_end_matches(['.', ':']))
            }
        }
        _ => text(entry),
    };
    joined(items(entries).iter().map(paragraph), "\n")
}

pub fn spellcasting(casting: &Value) -> String {
    let line = |label: String, spells: &Value| {
        let spells = joined(
            items(spells)
                .iter()
                .map(|spell| text(unwrapped(spell, "entry"))),
            ", ",
        );
        if spells.is_empty() {
            spells
        } else {
            format!("{label}: {spells}.")
        }
    };
    // A hidden list repeats what the sentences say.
    let shown = |key: &str| match items(&casting["hidden"]).iter().any(|each| each == key) {
        true => &Value::Null,
        false => &casting[key],
    };
    let mut lines = vec![
        prose(&casting["headerEntries"]),
        line("At will".into(), shown("will")),
    ];
    for (key, period) in [
        ("daily", "day"),
        ("rest", "rest"),
        ("restLong", "long rest"),
        ("weekly", "week"),
        ("monthly", "month"),
        ("yearly", "year"),
    ] {
        lines.extend(
            fields(shown(key)).map(|(uses, spells)| match uses.strip_suffix('e') {
                Some(uses) => line(format!("{uses}/{period} each"), spells),
                None => line(format!("{uses}/{period}"), spells),
            }),
        );
    }
    lines.extend(fields(shown("spells")).map(|(level, known)| {
        let label = match (level.as_str(), text(&known["slots"]).as_str()) {
            ("0", _) => "Cantrips".into(),
            (_, "") => format!("Level {level}"),
            (_, slots) if known.get("lower").is_some() => {
                format!("Prepared spells ({slots} pact slots of level {level})")
            }
            (_, slots) => format!("Level {level} ({slots} slots)"),
        };
        line(label, &known["spells"])
    }));
    lines.push(prose(&casting["footerEntries"]));
    joined(lines, "\n")
}
