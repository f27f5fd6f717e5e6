//! The clauses that say what befalls a target. Each reader takes its clause from the start of
//! `rest`, or takes nothing.

use crate::import::pattern::Pattern;
use crate::import::prose::{count, term};
use crate::model::dnd5e::{Damage, Effects, Ending, Give, Lasts};

/// `7 (2d4 + 2) fire damage`.
pub fn damage(rest: &mut &str) -> Option<Damage> {
    static DAMAGE: Pattern<3> =
        Pattern::new(r"^(?:\d+ ?\((<dice>)\)|(<dice>|\d+))(?: magical)?(?: (<type>))? damage");
    let found = DAMAGE.find(rest)?;
    let [dice, bare, kind] = found.groups;
    let damage = Damage([dice, bare].concat().parse().ok()?, term(kind));
    *rest = found.after;
    Some(damage)
}

/// `3 (1d6) cold or fire damage`: its dice are known, and its type is the GM's to give.
pub fn damage_of_chosen_type(rest: &mut &str) -> Option<Damage> {
    static CHOSEN: Pattern<1> = Pattern::new(concat!(
        r"^\d+ ?\((<dice>)\) ",
        r"(?:<type>(?:, <type>)*,? or <type> damage(?: \([^)]*choice\))?|damage of the type chosen[^,.]*",
        r"|damage of (?:an?|the|one of the following) types?[^.\d]*)",
    ));
    let found = CHOSEN.find(rest)?;
    let damage = Damage(found.groups[0].parse().ok()?, None);
    *rest = found.after;
    Some(damage)
}

/// `the target takes 3 (1d6) fire damage plus 2 (1d4) cold damage`.
pub fn takes_damage(rest: &mut &str) -> Option<Vec<Damage>> {
    static TAKES: Pattern =
        Pattern::new("^(?:<target> )?(?:also )?tak(?:es?|ing) (?:an (?:extra|additional) )?");
    static PLUS: Pattern = Pattern::new("^,? (?:plus|and) ");
    let mut after = TAKES.find(rest)?.after;
    let mut all = vec![damage(&mut after)?];
    *rest = after;
    while let Some(more) = PLUS.take(&mut after).and_then(|[]| damage(&mut after)) {
        all.push(more);
        *rest = after;
    }
    Some(all)
}

/// `it has the Grappled condition (escape DC 14)`, `be knocked prone`, `become poisoned for 1
/// minute`.
pub fn conditions(rest: &mut &str) -> Option<Vec<Give>> {
    static CONDITIONS: Pattern<2> = Pattern::new(concat!(
        "^(?:<target> )?(?:also )?(?:(?:magically )?begins to turn to stone and )?",
        "(?:(?:has|have) the |(?:is|be|becomes?|falls?) (?:also )?)?(?:magically |knocked )?",
        r"(<condition>(?:(?:, |,? and )<condition>)*)(?: conditions?)?(?: \(escape dc (\d+)\))?",
        "(?: from (?:one of [a-z]+|all [a-z]+|both(?: of the [a-z]+'s [a-z]+)?) [a-z]+| by (?:the )?[a-z]+)?",
    ));
    let [names, escape] = CONDITIONS.take(rest)?;
    let lasts = duration(rest);
    let rider = |name| match name {
        "prone" => Give::new(name),
        "grappled" => Give {
            lasts,
            effects: escape
                .parse()
                .map(Ending::Escape)
                .map(Effects::ending)
                .unwrap_or_default(),
            ..Give::new(name)
        },
        _ => Give {
            lasts,
            ..Give::new(name)
        },
    };
    Some(
        names
            .split([' ', ','])
            .filter(|&word| !matches!(word, "" | "and"))
            .map(rider)
            .collect(),
    )
}

fn duration(rest: &mut &str) -> Option<Lasts> {
    static TURN: Pattern<2> = Pattern::new(
        "^ until the (start|beginning|end) of (?:(its|their|the target's|the creature's)|<self>'s?) next turn",
    );
    static TIME: Pattern<2> = Pattern::new("^ for (<count>) (round|minute|hour|day)s?");
    if let Some([edge, target]) = TURN.take(rest) {
        return Some(match (target.is_empty(), edge == "end") {
            (false, false) => Lasts::TargetTurnStart,
            (false, true) => Lasts::TargetTurnEnd,
            (true, false) => Lasts::OwnTurnStart,
            (true, true) => Lasts::OwnTurnEnd,
        });
    }
    let found = TIME.find(rest)?;
    let lasts = rounds(found.groups)?;
    *rest = found.after;
    Some(lasts)
}

/// `["10", "minute"]` as a duration.
pub fn rounds([amount, unit]: [&str; 2]) -> Option<Lasts> {
    let each = match unit {
        "round" => 1,
        "minute" => 10,
        "hour" => 600,
        _ => 14_400,
    };
    u16::from(count(amount)?)
        .checked_mul(each)
        .map(Lasts::Rounds)
}

/// `it is pushed 10 ft away`. The tracker has no map, but what follows a push can still be run.
pub fn forced_movement<'a>(rest: &mut &'a str) -> Option<&'a str> {
    static MOVED: Pattern<1> = Pattern::new(concat!(
        r"^((?:(?:<target> )?(?:is|be) (?:pushed|pulled|flung)|the [a-z ]+ (?:pushes|pulls) the target) ",
        r"[^,.]*?)(?:,| and |\.|$)",
    ));
    let [clause] = MOVED
        .groups(rest)
        .filter(|[clause]| !clause.contains(" if ") && !clause.contains(" or "))?;
    *rest = &rest[clause.len()..];
    Some(clause)
}
