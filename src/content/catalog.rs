//! A list of profiles that can be searched without being read.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{read, ron};
use crate::model::{Game, Profile};
use crate::words::{Refusal, Slug, Text, fold};

/// A RON list of [`Profile`]s, in which each starts a line with its `name` and `about` and ends
/// that line there.
///
/// Only those lines are parsed until a profile is wanted, so thousands of sheets cost a search next
/// to nothing.
#[derive(Debug, Default)]
pub struct Catalog {
    text: Cow<'static, str>,
    headings: Vec<Heading>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Heading {
    pub name: Text,
    pub about: Text,
    /// The name as names are compared.
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    name_words: OnceLock<String>,
    #[serde(skip)]
    about_words: OnceLock<String>,
    #[serde(skip)]
    span: Range<usize>,
    /// Why the entry cannot be used, if that is known without reading it.
    #[serde(skip)]
    fault: Option<Refusal>,
}

const OPENING: &str = "(name:";

impl Heading {
    /// One that belongs to no catalog, so that a bare name can be searched too.
    pub fn named(name: Text) -> Self {
        Self {
            key: fold(&name),
            name,
            ..Self::default()
        }
    }

    fn damaged(&self, why: &Refusal) -> Refusal {
        Refusal::new(format!(
            "the entry for {} is damaged at its {why}",
            self.name
        ))
    }

    fn name_words(&self) -> &str {
        self.name_words.get_or_init(|| hyphenated(&self.name))
    }

    fn about_words(&self) -> &str {
        self.about_words.get_or_init(|| hyphenated(&self.about))
    }

    /// Nearly every line is two plain strings, and cutting those out is much quicker than parsing
    /// them.
    fn read(line: &str) -> Result<Self, ron::Error> {
        match line.split('"').collect::<Vec<_>>()[..] {
            ["(name: ", name, ", about: ", about, ",\n"] if !line.contains('\\') => Ok(Self {
                name: name.into(),
                about: about.into(),
                ..Self::default()
            }),
            _ => ron()
                .from_str(&format!("{line})"))
                .map_err(|error| error.code),
        }
    }
}

/// Words between hyphens, so that the start of any word can be found by its hyphen.
fn hyphenated(text: &str) -> String {
    ["-", &Slug::new(text.replace('/', "over")), "-"].concat()
}

/// Typed words, each of which must start a word of what it finds.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(typed: &str) -> Self {
        let words = hyphenated(typed).replace("-cr-", "-cr");
        let term = |word: &str| match word
            .strip_prefix("cr")
            .filter(|rating| rating.starts_with(|c: char| c.is_ascii_digit()))
        {
            Some(rating) => format!("-cr-{rating}-"),
            None => format!("-{word}"),
        };
        Self(
            words
                .split('-')
                .filter(|word| !word.is_empty())
                .map(term)
                .collect(),
        )
    }

    /// Whether it starts the name, word by word: `goblin w`.
    pub fn begins(&self, heading: &Heading) -> bool {
        let mut words = std::iter::once_with(|| heading.name_words())
            .flat_map(|words| words.split('-').skip(1));
        self.0.iter().all(|term| {
            words
                .next()
                .is_some_and(|word| word.starts_with(&term[1..]))
        })
    }

    pub fn is_in_name(&self, heading: &Heading) -> bool {
        self.0
            .iter()
            .all(|term| heading.name_words().contains(term))
    }

    pub fn is_words_of(&self, heading: &Heading) -> bool {
        self.0
            .iter()
            .all(|term| heading.name_words().contains(&format!("{term}-")))
    }

    pub fn is_in_about(&self, heading: &Heading) -> bool {
        let about = heading.about_words();
        self.0.iter().all(|term| about.contains(term))
    }

    /// In the name, the type or the rating.
    pub fn finds(&self, heading: &Heading) -> bool {
        self.0
            .iter()
            .all(|term| heading.name_words().contains(term) || heading.about_words().contains(term))
    }
}

impl Catalog {
    /// A refusal starts with the line at fault.
    pub fn new(text: impl Into<Cow<'static, str>>) -> Result<Self, Refusal> {
        let text = text.into();
        let mut headings = Vec::<Heading>::new();
        let mut at = 0;
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let span = at..at + line.len();
            at = span.end;
            if line.starts_with(OPENING) {
                let heading = Heading::read(line)
                    .map_err(|why| Refusal::new(format!("line {number}: {why}")))?;
                headings.push(Heading {
                    key: fold(&heading.name),
                    span,
                    ..heading
                });
            } else if let Some(last) = headings
                .last_mut()
                .filter(|_| line.starts_with([' ', '\t']))
            {
                last.span.end = span.end;
            } else if !["[", "]", "])", ""].contains(&line.trim())
                && !["//", "#!", "(version:"]
                    .iter()
                    .any(|start| line.starts_with(start))
            {
                return Err(Refusal::new(format!(
                    "line {number}: an entry starts a line with {OPENING} and indents the rest"
                )));
            }
        }
        Ok(Self { text, headings })
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// One entry as it stands in the file.
    pub fn source(&self, heading: &Heading) -> &str {
        self.text.get(heading.span.clone()).unwrap_or_default()
    }

    pub fn profile<G: Game>(&self, heading: &Heading) -> Result<Profile<G>, Refusal> {
        let profile: Profile<G> = self.read_entry(heading)?;
        G::check(&profile.sheet).map_err(|why| heading.damaged(&why))?;
        Ok(profile)
    }

    pub fn read_entry<T: DeserializeOwned>(&self, heading: &Heading) -> Result<T, Refusal> {
        if let Some(fault) = &heading.fault {
            return Err(fault.clone());
        }
        let entry = self.source(heading).trim_end().trim_end_matches(',');
        read(entry).map_err(|why| heading.damaged(&why))
    }

    pub fn mark_damaged(&mut self, place: usize, fault: Refusal) {
        if let Some(heading) = self.headings.get_mut(place) {
            heading.fault = Some(fault);
        }
    }

    pub fn is_marked_damaged(&self) -> bool {
        self.headings.iter().any(|heading| heading.fault.is_some())
    }

    /// A profile in the layout that [`Self::new`] reads.
    pub fn entry<G: Game>(profile: &Profile<G>) -> Result<String, Refusal> {
        Self::laid_out(&profile.name, &profile.about, profile)
    }

    /// An entry whose first two fields are these.
    pub fn laid_out(
        name: &Text,
        about: &Text,
        profile: &impl Serialize,
    ) -> Result<String, Refusal> {
        let write = |error: ron::Error| Refusal::new(error.to_string());
        let name = ron().to_string(name).map_err(write)?;
        let about = ron().to_string(about).map_err(write)?;
        let whole = ron().to_string(profile).map_err(write)?;
        let rest = whole
            .strip_prefix(&format!("(name:{name},about:{about},"))
            .unwrap_or(&whole);
        Ok(format!("{OPENING} {name}, about: {about},\n {rest},\n"))
    }
}

/// A catalog that is embedded in the program. It is not looked at until it is wanted.
#[derive(Debug)]
pub(super) struct Bundled(&'static str, OnceLock<Result<Catalog, Refusal>>);

impl Bundled {
    pub fn new(text: &'static str) -> Self {
        Self(text, OnceLock::new())
    }

    pub fn catalog(&self) -> Result<&Catalog, Refusal> {
        self.1
            .get_or_init(|| Catalog::new(self.0))
            .as_ref()
            .map_err(Clone::clone)
    }
}
