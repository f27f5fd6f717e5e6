//! One rule for every word: an exact match wins, else a unique prefix of three letters or more.

use std::hash::Hash;

use compact_str::CompactString;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::{Refusal, listed};

pub const SHORTEST_PREFIX: usize = 3;
const MOST_SHOWN: usize = 6;

/// Lower case, without accents or apostrophes.
pub(super) fn plain_letters(text: &str) -> CompactString {
    // Normalising is most of the cost of opening a large library, and most names need none.
    if text.is_ascii() && !text.contains('\'') {
        return CompactString::new(text).to_ascii_lowercase();
    }
    let kept = |c: &char| !matches!(c, '\u{300}'..='\u{36f}' | '\'' | '‘' | '’' | 'ʼ');
    text.nfkd()
        .filter(kept)
        .flat_map(char::to_lowercase)
        .nfc()
        .collect()
}

/// The form in which names are compared: blind to case, accents, apostrophes, spaces and hyphens.
pub fn fold(text: &str) -> String {
    let mut letters = plain_letters(text);
    letters.retain(counts_in_a_name);
    letters.into()
}

fn counts_in_a_name(letter: char) -> bool {
    !letter.is_whitespace() && !matches!(letter, '-' | '_' | '(' | ')' | '\'')
}

/// Whether the two fold to the same.
pub fn is_same_name(one: &str, other: &str) -> bool {
    if !one.is_ascii() || !other.is_ascii() {
        return fold(one) == fold(other);
    }
    let [one, other] = [one, other].map(|name| {
        let letters = name.bytes().filter(|&byte| counts_in_a_name(byte.into()));
        letters.map(|byte| byte.to_ascii_lowercase())
    });
    one.eq(other)
}

/// In the order in which each first comes.
pub fn without_repeats<T: Clone + Eq + Hash>(mut names: Vec<T>) -> Vec<T> {
    if names.len() < 2 {
        return names;
    }
    let mut seen = FxHashSet::default();
    names.retain(|name| seen.insert(name.clone()));
    names
}

/// Finds what `typed` names, or `None`. Refuses a word that could name several things.
pub fn search<N: AsRef<str>, T>(
    typed: &str,
    options: impl IntoIterator<Item = (N, T)>,
) -> Result<Option<T>, Refusal> {
    let key = fold(typed);
    let mut begun = Vec::new();
    for (name, value) in options {
        let folded = fold(name.as_ref());
        if folded == key {
            return Ok(Some(value));
        }
        if key.chars().count() >= SHORTEST_PREFIX && folded.starts_with(&key) {
            begun.push((name, value));
        }
    }
    if begun.len() > 1 {
        return Err(ambiguous(typed, begun.iter().map(|(name, _)| name)));
    }
    Ok(begun.pop().map(|(_, value)| value))
}

/// The refusal for a word that could be any of `names`.
pub fn ambiguous<N: AsRef<str>>(typed: &str, names: impl ExactSizeIterator<Item = N>) -> Refusal {
    let others = names.len().saturating_sub(MOST_SHOWN);
    let shown = names.take(MOST_SHOWN).map(|name| name.as_ref().to_owned());
    let shown = shown.chain((others > 0).then(|| format!("{others} more")));
    Refusal::new(format!("\"{typed}\" could be {}", listed(shown, "or")))
}

/// Like [`search`], but a word that names nothing is refused too, with the nearest names.
pub fn pick<N: AsRef<str>, T>(
    what: &str,
    typed: &str,
    options: impl IntoIterator<Item = (N, T)>,
) -> Result<T, Refusal> {
    let (names, values): (Vec<N>, Vec<T>) = options.into_iter().unzip();
    search(typed, names.iter().zip(values))?.ok_or_else(|| unknown(what, typed, &names))
}

/// The refusal for a word that is none of `names`.
pub fn unknown<N: AsRef<str>>(what: &str, typed: &str, names: &[N]) -> Refusal {
    let mut near = nearest(typed, names);
    if near.is_empty() {
        // So that `anxiety` finds `anxieties`.
        let key = fold(typed.strip_suffix('y').unwrap_or(typed));
        near = names
            .iter()
            .map(N::as_ref)
            .filter(|name| fold(name).starts_with(&key))
            .take(MOST_SHOWN)
            .collect();
    }
    if near.is_empty() && typed.len() > 2 {
        near = names
            .iter()
            .map(N::as_ref)
            .filter(|name| abbreviates(&fold(typed), &fold(name)))
            .take(3)
            .collect();
    }
    let hint = if !near.is_empty() {
        format!("; did you mean {}?", listed(near, "or"))
    } else if (1..=2 * MOST_SHOWN + 1).contains(&names.len()) {
        format!("; try {}", listed(names, "or"))
    } else if names.is_empty() {
        String::new()
    } else {
        format!(
            "; there are {}, such as {}",
            names.len(),
            listed(&names[..3], "and")
        )
    };
    Refusal::new(format!("no {what} \"{typed}\"{hint}"))
}

/// `dmg` for `damage`.
fn abbreviates(short: &str, name: &str) -> bool {
    let mut letters = name.chars();
    short.chars().next() == name.chars().next()
        && short
            .chars()
            .all(|letter| letters.any(|each| each == letter))
}

/// The names that `typed` looks like a misspelling of, nearest first.
pub fn nearest<'a, N: AsRef<str>>(typed: &str, names: &'a [N]) -> Vec<&'a str> {
    let key = fold(typed);
    let slips = match key.chars().count() {
        0..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let measured = names.iter().map(|name| {
        (
            strsim::osa_distance(&key, &fold(name.as_ref())),
            name.as_ref(),
        )
    });
    let mut near: Vec<_> = measured
        .filter(|&(distance, _)| distance <= slips)
        .collect();
    near.sort_by_key(|&(distance, _)| distance);
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(typed: &str) -> Result<&'static str, String> {
        let names = ["Marabel", "Mara", "Ryū", "D’Arcy", "Goblin 2"];
        pick("creature", typed, names.map(|name| (name, name))).map_err(|why| why.to_string())
    }

    #[test]
    fn case_accents_apostrophes_and_spaces_do_not_matter() {
        assert_eq!(find("RYU"), Ok("Ryū"));
        assert_eq!(find("d'arcy"), Ok("D’Arcy"));
        assert_eq!(find("goblin2"), Ok("Goblin 2"));
    }

    #[test]
    fn exact_beats_prefix_and_two_readings_are_refused() {
        assert_eq!(find("mara"), Ok("Mara"));
        assert_eq!(find("marab"), Ok("Marabel"));
        assert_eq!(find("mar").unwrap_err(), "\"mar\" could be Marabel or Mara");
    }

    #[test]
    fn a_slip_gets_the_nearest_name() {
        assert_eq!(
            find("marbel").unwrap_err(),
            "no creature \"marbel\"; did you mean Marabel?"
        );
        assert_eq!(
            find("go").unwrap_err(),
            "no creature \"go\"; did you mean Goblin 2?"
        );
    }
}
