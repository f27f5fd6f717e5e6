//! Rewords the shorthand and the slips that real sources have, so that the readers need to know only the usual words.

use crate::import::pattern::Pattern;
use crate::import::prose::plain;

static SLIPS: [(Pattern<2>, &str); 5] = [
    // `+5 to hit` and `melee weapon attack +5 to hit`.
    (Pattern::new(r"(^|(?:melee|ranged|weapon|spell) )(?:attack )?([-+]\d+ to hit)"), "${1}attack: $2"),
    (Pattern::new(r"(\dd\d+) ?— ?(\d+\))"), "$1 - $2"),
    (Pattern::new(r"(\dd\d[-+\d ]*\)? <type>)(\.|$| plus )"), "$1 damage$2"),
    (Pattern::new(r"((?:first|second|subsequent) failures?|failure by \d+ or more) (the |it )"), "$1: $2"),
    // The plain failure is the one that is run, so it goes first.
    (
        Pattern::new(r"(if the saving throw fails by [^.]*)\. otherwise, a creature that fails the save ([^.]*)"),
        "on a failure, the target $2. $1",
    ),
];

pub fn usual(text: &str) -> String {
    let mend = |text: String, (slip, with): &(Pattern<2>, &str)| {
        if slip.is_in(&text) { slip.replace(&text, with).into_owned() } else { text }
    };
    SLIPS.iter().fold(plain(text), mend)
}
