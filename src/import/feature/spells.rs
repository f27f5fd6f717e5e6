//! The names of the spells that a feature casts, and its figures for them.

use crate::import::pattern::Pattern;
use crate::import::value::joined;

/// `DC 14, +6 to hit; at will: light; 1/day each: fear, sleep`, or `None` if the feature casts
/// nothing.
pub fn summary(text: &str) -> Option<String> {
    static CASTS: Pattern = Pattern::new("spell save|spellcasting (?:ability|to cast)");
    static DC: Pattern<1> = Pattern::new(r"spell save dc (\d+)");
    static TO_HIT: Pattern<1> = Pattern::new(r"([-+]\d+ to hit) with spell");
    static LABEL: Pattern<1> = Pattern::new(
        r"\b(at will|cantrips|\d+/(?:day|week|(?:long |short )?rest)(?: each)?|(?:\d[a-z]{2} level|level \d)(?: \([^)]*\))?)(?: \(at will\))?: ?",
    );
    if !CASTS.is_in(text) {
        return None;
    }
    let figures = DC.groups(text).map(|[dc]| format!("DC {dc}")).into_iter();
    let figures = joined(
        figures.chain(TO_HIT.groups(text).map(|[bonus]| bonus.into())),
        ", ",
    );
    let lists = LABEL
        .all(text)
        .zip(LABEL.split(text).skip(1))
        .map(|([label], list)| (label, names(list)));
    let lists = joined(
        lists
            .filter(|(_, names)| !names.is_empty())
            .map(|(label, names)| format!("{label}: {names}")),
        "; ",
    );
    Some(joined(
        [
            figures,
            if lists.is_empty() {
                cast_in(text)
            } else {
                lists
            },
        ],
        "; ",
    ))
    .filter(|all| !all.is_empty())
}

/// The spells that are named in a sentence rather than in a list.
pub fn cast_in(text: &str) -> String {
    static CAST: Pattern<1> = Pattern::new(concat!(
        r"(?:dc \d+\): |\bcasts? )(?:the )?([^.:]*?)",
        r"(?: spell\b| twice| on | in response| at will|,? or \([a-z]\)|,? (?:requiring|using|and (?:it|the)) |[.:]|$)",
    ));
    static NO_NAME: Pattern =
        Pattern::new(r"^(?:one|an?|any|following|spells?|that|this|these|it)\b");
    CAST.all(text)
        .find(|[list]| !NO_NAME.is_in(list))
        .map(|[list]| names(list))
        .unwrap_or_default()
}

/// A list without its asides, but for the level that a spell is cast at.
fn names(list: &str) -> String {
    static LEVEL: Pattern<1> = Pattern::new(r"\(level (\d) version[^)]*\)");
    static ASIDE: Pattern = Pattern::new(r" ?\([^)]*\)|\bthe [a-z]+ casts these.*");
    static COMMA: Pattern = Pattern::new(",? or |, ?");
    const MOST_WORDS: usize = 8;
    let list = ASIDE
        .replace(&LEVEL.replace(list, "at level $1"), "")
        .into_owned();
    let names = COMMA
        .split(list.split('.').next().unwrap_or_default())
        .map(|name| name.trim_matches([' ', '-', '•']));
    joined(
        names
            .filter(|name| name.split(' ').count() <= MOST_WORDS)
            .map(String::from),
        ", ",
    )
}
