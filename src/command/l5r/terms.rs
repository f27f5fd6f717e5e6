//! The qualifiers of L5R's commands. Those of `condition` and `technique` are beside their readers.

use crate::command::Term;

pub(super) const BY: &[Term] = &[("by=WHO", "who does it, if not the acting creature")];

pub(super) const WEAPON: &[Term] = &[("with=WEAPON", "the weapon, if not the first that is ready")];

pub(super) const STRIKE: &[Term] = &[
    (
        "by=WHO",
        "who strikes; several do so in turn, until the target falls",
    ),
    (
        "squad",
        "those of its squad who have not acted help, and that is their turn",
    ),
];

/// What any check takes.
pub(super) const APPROACH: &[Term] = &[
    ("seize", "pays a Void point for one more ring die"),
    (
        "help=N",
        "so many skilled helpers, who each add a skill die",
    ),
    (
        "unskilled=N",
        "so many unskilled helpers, who each add a ring die",
    ),
    ("distinction", "rerolls up to two dice"),
    (
        "adversity",
        "rerolls two dice that show a success; failing earns a Void point",
    ),
    ("passion", "removes 3 strife after the check"),
    (
        "anxiety",
        "gives 3 strife after the check, and once a scene a Void point",
    ),
    (
        "adapted",
        "spends Adapted for TN -1; with adapted=WHO, its target's makes it TN +1",
    ),
    ("tn=+N", "changes the TN"),
];

pub(super) const CHECK: &[Term] = &[
    ("attack", "it is an Attack, for conditions and stances"),
    ("scheme", "it is a Scheme, for conditions and stances"),
    ("support", "it is a Support action, for conditions"),
    (
        "movement",
        "it is a Movement action, for conditions and terrain",
    ),
    ("hardship", "it is against hardship, and so is no action"),
    (
        "scrutiny",
        "it is a close look at someone, which `veil` makes harder",
    ),
    ("at=WHO", "whom it is aimed at"),
    (
        "ranks=N",
        "the ranks of a skill that the game does not have",
    ),
];

pub(super) const DAMAGE: &[Term] = &[
    (
        "deadliness=N",
        "the severity, if it becomes a critical strike",
    ),
    (
        "supernatural",
        "supernatural resistance lessens it, and not physical",
    ),
    ("direct", "no resistance lessens it"),
    (
        "undefended",
        "the target pays a Void point to take a critical strike instead",
    ),
];

pub(super) const WOUND: &[Term] = &[
    (
        "razor",
        "the weapon is Razor-Edged, so a wound brings Bleeding",
    ),
    ("by=WHO", "who deals it"),
];

pub(super) const MANEUVER: &[Term] = &[
    ("to=RANGE", "the band that it makes for, if not 0"),
    ("step", "moves one band, with no check"),
];

pub(super) const PREPARE: &[Term] = &[("stow", "sheathes the weapon")];
