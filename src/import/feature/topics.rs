//! The fixed vocabulary for what is left to the GM, and the words that give each topic away.

use super::manual::{GRAPPLE_LIMIT, SPELLS};
use crate::import::pattern::Pattern;

/// A sentence that is about one of these is about nothing else.
static WHOLE: [(&str, Pattern); 26] = [
    (
        SPELLS,
        Pattern::new("spellcast|spell save|casts? one spell"),
    ),
    (
        "a charge",
        Pattern::new(
            r"move[sd] (?:at least )?\d+\+? ft straight|^if the target is prone.* as a bonus action$",
        ),
    ),
    (
        "failing badly",
        Pattern::new(r"by \d+ or more|result is \d+ or lower"),
    ),
    (
        "a second failure",
        Pattern::new(
            "(?:second|subsequent) failure|on a failure, [^.]*petrified|petrified on a failure",
        ),
    ),
    (
        "a second save as its next turn ends",
        Pattern::new(
            "repeats? the sav[a-z ]* at the end of its next turn|^on a success, the effect ends(?: on the target)?$",
        ),
    ),
    (
        "its reflection",
        Pattern::new("its reflection|sees itself reflected"),
    ),
    (
        "averted eyes",
        Pattern::new(
            "avert(?:s|ing)? its eyes|^if (?:it|the creature) (?:does so, it can't see|looks at)",
        ),
    ),
    ("attaching", Pattern::new(r"\battache[sd]|detach")),
    (
        "swallowing",
        Pattern::new("swallow|regurgitate|disgorge|engulf"),
    ),
    (
        "possession",
        Pattern::new("possess|controls the body|can't be targeted by any"),
    ),
    (
        "control of the target",
        Pattern::new("acts as an ally|trusted friend|obeys|requests|is under [a-z ']* control"),
    ),
    ("a curse", Pattern::new("curse")),
    ("a disease", Pattern::new("disease")),
    ("a wound", Pattern::new("wound")),
    ("immunity after a pass", Pattern::new("is immune to")),
    ("two hands", Pattern::new("two hands")),
    (
        "other damage",
        Pattern::new(
            r"^(?:or |plus |and )?<damage> (?:if|while|with|in|when)\b|otherwise[a-z, ]* takes \d",
        ),
    ),
    (
        "a grapple in place of damage",
        Pattern::new("instead of dealing damage"),
    ),
    ("a lower HP maximum", Pattern::new("hit point maximum")),
    (
        "a lower score",
        Pattern::new("<ability> score|reduces (?:its <ability>|that score)"),
    ),
    (
        "what follows 0 HP",
        Pattern::new("reduce[sd] [a-z ]*to 0 hit|is killed|slain|dies from|zombies|absorbed"),
    ),
    ("an HP threshold", Pattern::new(r"\d+ hit points or fewer")),
    ("death", Pattern::new("^die$|^the target dies,|^drop to 0")),
    ("Exhaustion", Pattern::new("exhaustion")),
    ("a lower AC", Pattern::new("penalty to ac")),
    (
        "harm to gear",
        Pattern::new(r"\barmor\b|metal|penalty can be removed"),
    ),
];

/// A sentence can be about several of these.
static PARTS: [(&str, Pattern); 17] = [
    (
        "ongoing damage",
        Pattern::new(r"(?:takes|loses) \d[^.]* of each of|of each of [^.]*(?:takes|loses) \d"),
    ),
    ("burning", Pattern::new("burning|ignite|catches fire")),
    (
        "forced movement",
        Pattern::new(
            r"\b(?:push|pull)(?:e[sd]|s)\b|flung|thrown|throws an? |moves the target|transported",
        ),
    ),
    (
        "its own movement",
        Pattern::new(r"(?:moves?|fly|flies|teleports) up to|\bjumps?\b"),
    ),
    (
        "a lower Speed",
        Pattern::new("speed (?:is|decreases|reduced)"),
    ),
    (
        "lost actions",
        Pattern::new(
            "can't (?:take|use) (?:a bonus|reactions)|either an action|can't (?:cast|teleport)",
        ),
    ),
    (
        "a roll for what it does",
        Pattern::new("to determine what it does|does nothing|takes no action"),
    ),
    ("no healing", Pattern::new("can't regain")),
    ("healing", Pattern::new(r"regains (?:\d|hit points)")),
    ("Disadvantage", Pattern::new("disadvantage")),
    ("Advantage", Pattern::new(r"\badvantage")),
    ("a penalty to rolls", Pattern::new("subtracts")),
    ("suffocation", Pattern::new("suffocat|unable to breathe")),
    ("targets under water", Pattern::new("being underwater")),
    (
        GRAPPLE_LIMIT,
        Pattern::new(
            "other targets?$|can grapple (?:only )?one|isn't already|other creatures grappled|only the grappled",
        ),
    ),
    ("a later save", Pattern::new(r"repeats? the sav")),
    (
        "how it ends",
        Pattern::new(
            r"^(?:or )?until|end the effect|demiplane|\bends\b|\blasts?\b|wake|\bweb(?:bing)?\b|destroyed|succeeds auto",
        ),
    ),
];

pub fn topics(text: &str) -> impl Iterator<Item = &'static str> {
    let found_in =
        |table: &'static [(&str, Pattern)]| table.iter().filter(|(_, words)| words.is_in(text));
    let whole = found_in(&WHOLE).next();
    let parts = found_in(if whole.is_some() { &[] } else { &PARTS });
    whole.into_iter().chain(parts).map(|&(topic, _)| topic)
}
