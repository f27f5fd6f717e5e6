//! Whom an action reaches.

use super::manual::{self, Manual};
use crate::import::pattern::Pattern;
use crate::import::prose::term;
use crate::model::dnd5e::Size;
use crate::words::{Text, Word, capitalised};

/// `60-ft cone`, `one within 30 ft`. `targets` is the phrase that names them, and `lead` is the
/// text before it.
pub fn read(lead: &str, targets: &str) -> Text {
    static SHAPE: Pattern<2> = Pattern::new(concat!(
        r"(\d+) ft(?:[- ](?:long|radius), \d+ ft[- ]?(?:wide|high|tall)|-radius)?",
        "[- ](cone|line|cube|sphere|cylinder|emanation|radius)",
    ));
    static LINE: Pattern<1> = Pattern::new(r"line [a-z ]*that is (\d+) ft long");
    static WITHIN: Pattern<1> = Pattern::new(r"within (\d+) ft");
    static MANY: Pattern = Pattern::new(r"\b(?:each|every|any|all|creatures)\b");
    let shape = |text| {
        SHAPE
            .groups(text)
            .or_else(|| LINE.groups(text).map(|[feet]| [feet, "line"]))
    };
    let is_many =
        MANY.is_in(&targets.replace("each other", "")) && !targets.trim_start().starts_with("one ");
    let who = if is_many || lead.contains("each of which") {
        "each"
    } else {
        "one"
    };
    if let Some([feet, shape]) = shape(targets).or_else(|| shape(lead)) {
        format!("{feet}-ft {shape}").into()
    } else if let Some([feet]) = WITHIN
        .groups(targets)
        .or_else(|| WITHIN.groups(lead).filter(|_| !targets.contains("space")))
    {
        format!("{who} within {feet} ft").into()
    } else if targets.contains("grappled by") || lead.contains("creatures grappled by") {
        format!("{who} that it grapples").into()
    } else if targets.contains("'s space") || targets.contains("'s destination space") {
        format!("{who} in its space").into()
    } else {
        Text::default()
    }
}

/// Notes what a target must be, for the GM who picks it, and gives the largest size allowed.
///
/// Conditions check the size for themselves. Damage does not, so the size is noted too if the
/// action `hurts`.
pub fn limits(targets: &str, hurts: bool, manual: &mut Manual) -> Option<Size> {
    static SIZE: Pattern<1> = Pattern::new("(<size>) or smaller");
    static STATE: Pattern<1> = Pattern::new(r"\b((?:not )?<condition>|willing)\b");
    static KIND: Pattern<2> = Pattern::new(
        r"(non-|isn't an? )?\b(humanoid|beast|giant|undead|aberration|demon|living)\b",
    );
    static ABOUT_ITSELF: Pattern = Pattern::new(
        r"(?:isn't|unless [a-z ]+ is) incapacitated|\([^)]*\)|(?:the|this) (?:giant|beast|demon)",
    );
    let targets = ABOUT_ITSELF.replace(targets, "");
    let size = SIZE.groups(&targets).and_then(|[size]| term::<Size>(size));
    let states: Vec<_> = STATE.all(&targets).map(|[state]| state).collect();
    let sized = size
        .filter(|_| hurts)
        .map(|size| format!("up to {}", capitalised(size.word())));
    let needs: Vec<_> = sized
        .into_iter()
        .chain((!states.is_empty()).then(|| states.join(" or ")))
        .collect();
    if !needs.is_empty() {
        manual.add_with(manual::SOME_TARGETS, needs.join(", "));
    }
    let kind =
        |[not, kind]: [&str; 2]| format!("{}{kind}", if not.is_empty() { "" } else { "not " });
    let kinds: Vec<_> = KIND.all(&targets).map(kind).collect();
    if !kinds.is_empty() {
        manual.add_with(manual::SOME_KINDS, kinds.join(" or "));
    }
    size
}
