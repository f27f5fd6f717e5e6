//! House rules: a campaign's own version of a table.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::words::{Refusal, Slug, Text};

/// What is wrong with a table, and the name of the row at fault.
#[derive(Debug)]
pub struct Flaw {
    row: Text,
    why: String,
}

impl Flaw {
    pub(super) fn new(row: &Text, why: impl AsRef<str>) -> Self {
        Self {
            row: row.clone(),
            why: format!("{row} {}", why.as_ref()).trim().into(),
        }
    }

    /// The refusal, starting with the line of that row in `text`. Of two rows with one name, the
    /// later is at fault.
    pub fn at_line_in(self, text: &str) -> Refusal {
        let name = format!(
            "name:{}",
            super::ron().to_string(&self.row).unwrap_or_default()
        )
        .replace(' ', "");
        let lines = text
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim_start().starts_with("//"));
        match lines
            .filter(|(line, _)| line.replace(' ', "").contains(&name))
            .last()
        {
            Some((_, number)) => Refusal::new(format!("line {number}: {}", self.why)),
            None => self.into(),
        }
    }
}

impl From<Refusal> for Flaw {
    fn from(why: Refusal) -> Self {
        Self {
            row: Text::default(),
            why: why.to_string(),
        }
    }
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        Self::new(flaw.why)
    }
}

/// Refuses a row with no name, or with one that an earlier row has.
pub(super) fn check_names<'a>(names: impl IntoIterator<Item = &'a Text>) -> Result<(), Flaw> {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        let id = Slug::new(name);
        if id.is_empty() || name.chars().count() > crate::limits::NAME {
            return Err(Flaw::new(
                name,
                format!("needs a name of 1 to {} letters", crate::limits::NAME),
            ));
        }
        if !seen.insert(id) || seen.len() > crate::limits::ROWS {
            return Err(Flaw::new(
                name,
                format!(
                    "is named twice, or the table has over {} rows",
                    crate::limits::ROWS
                ),
            ));
        }
    }
    Ok(())
}

/// One table that a campaign may replace, within its house rules `H`.
pub struct HouseTable<H> {
    pub name: &'static str,
    /// The campaign's own version as RON, if it has one.
    pub own: fn(&H) -> Option<String>,
    /// The standard version, as it stands in `assets/`.
    pub standard: &'static str,
    /// Reads a version into the house rules; with `None`, goes back to the standard one.
    pub set: fn(&mut H, Option<&str>) -> Result<(), Refusal>,
}

pub(super) fn written(table: Option<&impl Serialize>, depth: usize) -> Option<String> {
    super::ron()
        .to_string_pretty(table?, ron::ser::PrettyConfig::new().depth_limit(depth))
        .ok()
}

pub(super) fn read_into<T: DeserializeOwned>(
    slot: &mut Option<T>,
    text: Option<&str>,
) -> Result<(), Refusal> {
    text.map(super::read).transpose().map(|table| *slot = table)
}
