//! The qualifiers of 5e's commands. Those of `condition` and `spell` are beside their readers.

use crate::command::Term;

pub(super) const BY: &[Term] = &[("by=WHO", "who does it, if not the acting creature")];

pub(super) const ATTACK: &[Term] = &[
    ("with=ACTION", "the action that it attacks with"),
    (
        "by=WHO",
        "who attacks; several do so in turn, until the target falls",
    ),
    ("x2", "so many attacks, until the target falls"),
];

/// How an attack is made, whichever command makes it.
pub(super) const AIM: &[Term] = &[
    ("adv", "a source of Advantage"),
    ("dis", "a source of Disadvantage"),
    ("plain", "sets aside all Advantage and Disadvantage"),
    ("far", "the attack comes from more than 5 ft away"),
    ("near", "the attack comes from within 5 ft"),
    ("anyway", "overrules a limit on its targets"),
];

pub(super) const BLOW: &[Term] = &[
    (
        "knockout",
        "at 0 HP the target is knocked out, and not dying or dead",
    ),
    ("magical", "the blow is magical, for the defences that ask"),
    (
        "silvered",
        "the weapon is silvered, for the 2014 defences that ask",
    ),
    (
        "adamantine",
        "the weapon is adamantine, for the 2014 defences that ask",
    ),
];

pub(super) const AS_A_SPELL: &[Term] = &[("spell", "it counts as a spell, and so as magical")];

pub(super) const DAMAGE: &[Term] = &[
    ("crit", "it is a critical hit; the amount is taken as given"),
    ("half", "halves it, as a passed save does"),
    ("by=WHO", "who deals it, and adds its own damage dice"),
];

pub(super) const CAST: &[Term] = &[
    ("level=N", "casts it with a slot of that level"),
    ("free", "spends no slot or use, as for a scroll or a ritual"),
    ("willing", "skips the targets' save"),
];

pub(super) const FAILURE: &[Term] = &[
    ("none", "a pass takes no damage, in the place of half"),
    ("fail=CONDITION", "conditions on a failed save"),
    ("rounds=N", "how long those conditions last"),
    (
        "repeats",
        "the save comes again as each of the bearer's turns ends",
    ),
];

pub(super) const SAVE: &[Term] = &[
    ("conc=WHO", "it ends with that creature's concentration"),
    ("by=WHO", "who forces the save"),
    ("adv", "a source of Advantage"),
    ("dis", "a source of Disadvantage"),
    ("magical", "Magic Resistance helps against it"),
];

pub(super) const ACTION: &[Term] = &[
    ("range=N", "makes the attack a ranged one: range=80/320"),
    ("hit=CONDITION", "conditions on a hit"),
    ("save=con:13", "a save that follows a hit, for fail="),
    ("makes=A,B", "the actions that a Multiattack makes"),
    (
        "recharge=N",
        "the least roll of a d6 that brings it back; 0 lifts the limit",
    ),
    ("uses=N", "so many uses a day; 0 lifts the limit"),
    ("kind=legendary", "what kind of action it is"),
    ("cost=N", "how many legendary actions it takes"),
];

pub(super) const ESCAPE: &[Term] = &[
    ("from=WHO", "whose hold, of several"),
    (
        "by=WHO",
        "another who makes the check, where the hold allows that",
    ),
];
