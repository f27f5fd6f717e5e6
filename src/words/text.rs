use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::matching::plain_letters;
use super::phrase::capitalised;

/// One line of text that is safe to print: it holds no control or direction-changing characters.
///
/// Users' text becomes a `Text` where it enters, whether typed, pasted or read from a file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
#[serde(into = "String")]
pub struct Text(CompactString);

impl Text {
    pub fn new(raw: impl AsRef<str>) -> Self {
        if is_plain_ascii(raw.as_ref()) {
            return Self(raw.as_ref().into());
        }
        let spaced = raw
            .as_ref()
            .chars()
            .map(|c| if c.is_whitespace() { ' ' } else { c });
        Self(
            spaced
                .filter(|&c| !c.is_control() && !is_invisible(c))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        let is_clean =
            |c: char| c == ' ' || !(c.is_whitespace() || c.is_control() || is_invisible(c));
        match is_plain_ascii(&raw) || raw.chars().all(is_clean) {
            true => Self(raw.into()),
            false => Self::new(raw),
        }
    }
}

fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The stable name of a thing, in lower case with hyphens: `lost-eye`.
///
/// Like a [`Text`], one of up to 24 bytes is held inline, so making or copying it allocates
/// nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
#[serde(into = "String")]
pub struct Slug(CompactString);

impl Slug {
    pub fn new(name: impl AsRef<str>) -> Self {
        let name = name.as_ref();
        if is_slug(name) {
            return Self(name.into());
        }
        if is_plain_ascii(name) {
            let bytes: SmallVec<[u8; 32]> = slug_of_ascii(name).collect();
            return Self(CompactString::from_utf8(bytes).unwrap_or_default());
        }
        Self::of_any_script(name)
    }

    fn of_any_script(name: &str) -> Self {
        let letters = plain_letters(&Text::new(name));
        let mut slug = CompactString::default();
        for word in letters
            .split(|c: char| c == ' ' || c.is_ascii_punctuation())
            .filter(|word| !word.is_empty())
        {
            slug.extend([if slug.is_empty() { "" } else { "-" }, word]);
        }
        Self(slug)
    }

    /// Whether it is what [`Self::new`] makes of `name`.
    pub fn is_of(&self, name: &str) -> bool {
        // Mostly the first letter shows that it is not.
        let first = name.bytes().next().filter(u8::is_ascii_alphanumeric);
        if first.is_some_and(|it| self.0.bytes().next() != Some(it.to_ascii_lowercase())) {
            return false;
        }
        match is_plain_ascii(name) {
            true => self.0.bytes().eq(slug_of_ascii(name)),
            false => *self == Self::new(name),
        }
    }

    /// `lost-eye` as `Lost Eye`.
    pub fn title(&self) -> String {
        let words: Vec<_> = self.0.split('-').map(capitalised).collect();
        words.join(" ").replace(" Of ", " of ")
    }
}

fn is_slug(name: &str) -> bool {
    let is_word = |word: &[u8]| {
        let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        !word.is_empty() && word.iter().all(is_plain)
    };
    name.as_bytes().split(|&byte| byte == b'-').all(is_word)
}

/// The bytes of the slug, for a name that needs no normalising.
fn slug_of_ascii(name: &str) -> impl Iterator<Item = u8> {
    let name = name.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let mut is_between_words = false;
    name.bytes().filter_map(move |byte| match byte {
        b'\'' => None,
        _ if byte.is_ascii_alphanumeric() => {
            is_between_words = false;
            Some(byte.to_ascii_lowercase())
        }
        _ => (!std::mem::replace(&mut is_between_words, true)).then_some(b'-'),
    })
}

impl From<String> for Slug {
    fn from(raw: String) -> Self {
        Self::new(raw)
    }
}

macro_rules! reads_as_str {
    ($($name:ident),*) => {$(
        impl Deref for $name {
            type Target = str;
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                self.0 == other
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl From<&str> for $name {
            fn from(raw: &str) -> Self {
                Self::new(raw)
            }
        }

        impl From<$name> for String {
            fn from(clean: $name) -> Self {
                clean.0.into()
            }
        }
    )*};
}
reads_as_str!(Text, Slug);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_make_the_same_slugs() {
        let pieces = ["", "a", "B", "7", " ", "-", "'", "(", "_"];
        let mut names = vec![String::new()];
        for _ in 0..4 {
            let longer = |name: &String| pieces.map(|piece| format!("{name}{piece}"));
            names = names.iter().flat_map(longer).collect();
        }
        for name in names {
            let slug = Slug::of_any_script(&name);
            assert_eq!(Slug::new(&name), slug, "{name:?}");
            assert!(slug.is_of(&name) && !slug.is_of(&format!("{name}z")));
        }
    }

    #[test]
    fn text_loses_what_could_steer_a_terminal() {
        assert_eq!(&*Text::new("a\u{1b}[2J\u{202e}b\r\nc\u{9b}"), "a[2Jb  c");
    }

    #[test]
    fn slugs_are_plain_and_hyphenated() {
        assert_eq!(&*Slug::new("Hunter’s Mark"), "hunters-mark");
        assert_eq!(&*Slug::new("Collapse (Stable)"), "collapse-stable");
        assert_eq!(&*Slug::new("Ōtsuchi"), "otsuchi");
    }
}
