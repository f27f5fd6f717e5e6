//! Regular expressions that are compiled on first use, and that may name the game's words.

use std::borrow::Cow;
use std::sync::OnceLock;

use regex::Regex;

/// What a pattern may name in angle brackets. Each may use those below it, and none captures.
const TERMS: [(&str, &str); 9] = [
    (
        "<damage>",
        r"(?:\d+ ?\(<dice>\)|<dice>|\d+)(?: <type>)? damage",
    ),
    ("<dice>", r"\d*d\d+(?: ?[-+] ?\d+(?:d\d+)?)*"),
    (
        "<type>",
        "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder",
    ),
    (
        "<target>",
        "(?:the|a|that|each) (?:<condition> )?(?:target|creature)|target|it",
    ),
    (
        "<condition>",
        "blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|\
         restrained|stunned|unconscious",
    ),
    (
        "<ability>",
        "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha",
    ),
    ("<size>", "tiny|small|medium|large|huge|gargantuan"),
    (
        "<count>",
        r"one|two|three|four|five|six|seven|eight|nine|ten|an?|\d+",
    ),
    // The creature whose stat block it is: `the pit fiend`.
    ("<self>", "(?:the |this )?[^ ,.]+(?: [^ ,.]+){0,3}?"),
];

/// A pattern with `N` groups. A group that took no part in a match is empty.
pub struct Pattern<const N: usize = 0> {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

pub struct Found<'a, const N: usize> {
    pub before: &'a str,
    pub groups: [&'a str; N],
    pub after: &'a str,
}

impl<const N: usize> Pattern<N> {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = || {
            let expand = |source: String, &(term, meaning): &(&str, &str)| {
                source.replace(term, &format!("(?:{meaning})"))
            };
            let regex = Regex::new(&TERMS.iter().fold(self.source.to_owned(), expand));
            debug_assert_eq!(
                regex.as_ref().map(Regex::captures_len),
                Ok(N + 1),
                "{}",
                self.source
            );
            regex.ok()
        };
        self.compiled.get_or_init(compile).as_ref()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    pub fn find<'a>(&self, text: &'a str) -> Option<Found<'a, N>> {
        // Most tries fail, and this way they allocate nothing.
        let captures = self
            .regex()
            .filter(|regex| regex.is_match(text))?
            .captures(text)?;
        let whole = captures.get(0)?;
        let groups =
            std::array::from_fn(|place| captures.get(place + 1).map_or("", |group| group.as_str()));
        Some(Found {
            before: &text[..whole.start()],
            groups,
            after: &text[whole.end()..],
        })
    }

    pub fn groups<'a>(&self, text: &'a str) -> Option<[&'a str; N]> {
        self.find(text).map(|found| found.groups)
    }

    /// The groups of every match.
    pub fn all<'a>(&self, mut text: &'a str) -> impl Iterator<Item = [&'a str; N]> {
        std::iter::from_fn(move || self.take(&mut text))
    }

    /// Moves `rest` past the first match.
    pub fn take<'a>(&self, rest: &mut &'a str) -> Option<[&'a str; N]> {
        let found = self.find(rest)?;
        *rest = found.after;
        Some(found.groups)
    }

    pub fn skip(&self, rest: &mut &str) -> bool {
        self.take(rest).is_some()
    }

    pub fn replace<'a>(&self, text: &'a str, with: &str) -> Cow<'a, str> {
        self.regex()
            .map_or(text.into(), |regex| regex.replace_all(text, with))
    }

    pub fn split<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.regex()
            .into_iter()
            .flat_map(move |regex| regex.split(text))
    }
}
