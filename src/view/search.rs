//! The list that opens under a line while something in it is being named.

use super::{Describe, Ink, Row, status};
use crate::command::{Context, Found, browse};
use crate::words::quoted;

/// What a search has found, best first. An entry is read only when it is shown.
pub trait Findings {
    fn count(&self) -> usize;

    fn entry(&self, place: usize) -> Option<Entry>;

    /// What stands beside the list.
    fn figures(&self, place: usize) -> Vec<Row>;

    /// The whole line, with this name written in.
    fn line_with(&self, place: usize) -> Option<String>;
}

pub struct Entry {
    pub name: String,
    /// It is from the library.
    pub is_own: bool,
    /// It stands at the right: a rating, or what is left.
    pub note: Row,
}

pub struct Search<'a> {
    pub findings: Box<dyn Findings + 'a>,
    /// The command that Enter runs on a pick. With none, Enter only writes the name in.
    pub runs: Option<&'static str>,
    /// What Tab does, for the key bar.
    pub tab_does: &'static str,
    /// Whether Tab takes the first entry when none is picked.
    pub tab_takes_first: bool,
    /// `by name, type or rating`.
    pub found_by: &'static str,
}

/// `None` if the line is naming nothing, or its words find nothing.
pub fn search<'a, G: Describe>(context: Context<'a, G>, line: &str) -> Option<Search<'a>> {
    let search = of_add(context, line).or_else(|| G::search(context, line));
    search.filter(|search| search.findings.count() > 0)
}

fn of_add<'a, G: Describe>(context: Context<'a, G>, line: &str) -> Option<Search<'a>> {
    let (found, tail) = browse(context, line)?;
    Some(Search {
        tab_does: "take the name, to add x4",
        tab_takes_first: tail.is_empty() && !line.ends_with("\" "),
        ..of_profiles(context, found, "add", "add".into(), tail.into())
    })
}

/// A name goes between `before` and `after`.
pub(super) fn of_profiles<'a, G: Describe>(
    context: Context<'a, G>,
    found: Vec<Found<'a>>,
    verb: &'static str,
    before: String,
    after: String,
) -> Search<'a> {
    Search {
        findings: Box::new(Profiles {
            context,
            found,
            before,
            after,
        }),
        runs: Some(verb),
        tab_does: "take the name",
        tab_takes_first: true,
        found_by: "by name, type or rating",
    }
}

/// Always in quotes, so that a name is taken whole.
pub fn whole(name: &str) -> String {
    if name.contains('"') {
        quoted(name)
    } else {
        format!("\"{name}\"")
    }
}

struct Profiles<'a, G: Describe> {
    context: Context<'a, G>,
    found: Vec<Found<'a>>,
    before: String,
    after: String,
}

impl<G: Describe> Findings for Profiles<'_, G> {
    fn count(&self) -> usize {
        self.found.len()
    }

    fn entry(&self, place: usize) -> Option<Entry> {
        let found = self.found.get(place)?;
        let rating = found.heading.about.rsplit(", ").next().unwrap_or_default();
        Some(Entry {
            name: found.heading.name.to_string(),
            is_own: found.is_own,
            note: Row::new(Ink::Faint, rating),
        })
    }

    fn figures(&self, place: usize) -> Vec<Row> {
        match self.found.get(place).map(Found::profile::<G>) {
            Some(Ok(profile)) => status::sheet(self.context, &profile.creature()),
            Some(Err(why)) => vec![Row::new(Ink::Bad, why.to_string())],
            None => Vec::new(),
        }
    }

    fn line_with(&self, place: usize) -> Option<String> {
        let name = whole(&self.found.get(place)?.heading.name);
        Some(format!("{} {name} {}", self.before, self.after))
    }
}
