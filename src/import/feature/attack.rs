//! `Melee Weapon Attack: +4 to hit` and `Melee Attack Roll: +4`.

use super::manual::Manual;
use super::outcome::{Reader, lists_more};
use super::{area, clause};
use crate::dice::Dice;
use crate::import::pattern::Pattern;
use crate::import::prose::number;
use crate::model::dnd5e::Attack;

static HEAD: Pattern<3> = Pattern::new(
    r"(?:(melee or ranged|melee|ranged) |^)(weapon |spell )?attack(?: roll)?[:.] ?([-+]? ?\d+(?:d\d+| ?[-+] ?[a-z\d]+)?)",
);

pub fn is_in(text: &str) -> bool {
    HEAD.is_in(text)
}

pub fn read(text: &str, manual: &mut Manual) -> Option<Attack> {
    // Some sources leave out the `Hit:`.
    static HIT: Pattern<2> = Pattern::new(r"\bhit: ?|\b(<damage>)|\. (the target (?:has|is) )");
    static REACH: Pattern<1> = Pattern::new(r"reach (\d+)");
    static RANGE: Pattern<2> = Pattern::new(r"ranged? (\d+)(?: ft)?(?: ?/ ?(\d+))?");
    static ASIDE: Pattern<1> = Pattern::new(r"\(([^)]*)\)");
    let head = HEAD.find(text)?;
    let [manner, means, bonus] = head.groups;
    let hit = HIT.find(head.after)?;
    let (aim, mut rest) = (
        hit.before,
        &text[text.len() - hit.after.len() - hit.groups.concat().len()..],
    );
    let mut attack = Attack {
        bonus: bonus.replace(' ', "").parse::<Dice>().ok()?,
        reach: REACH.groups(aim).and_then(|[feet]| number(feet)),
        range: RANGE
            .groups(aim)
            .and_then(|[normal, long]| Some((number(normal)?, number(long).or(number(normal))?))),
        magical: means == "spell ",
        ..Attack::default()
    };
    if manner == "ranged" && attack.range.is_none() {
        attack.range = attack.reach.take().map(|feet| (feet, feet));
        manual.add("its range");
    }
    manual.note_lead(head.before);
    for [aside] in ASIDE.all(aim) {
        manual.add(if aside.contains("advantage") {
            "when it has Advantage"
        } else {
            "another bonus"
        });
    }
    let up_to = area::limits(&ASIDE.replace(aim, ""), true, manual);
    read_damage(&mut rest, &mut attack, manual);
    let outcome = Reader::of_hit(up_to, manual).read(rest);
    for damage in [&mut attack.if_bloodied, &mut attack.if_far]
        .into_iter()
        .filter(|damage| !damage.is_empty())
    {
        damage.extend_from_slice(&outcome.damage);
    }
    attack.damage.extend(outcome.damage);
    Some(Attack {
        riders: outcome.riders,
        save: outcome.save,
        ..attack
    })
}

/// Takes the damage that a hit or a failure starts with: parts joined by `plus`, and their alternatives.
pub fn read_damage(rest: &mut &str, attack: &mut Attack, manual: &mut Manual) {
    static PLUS: Pattern = Pattern::new("^(?:,? | ?— ?)(?:plus|and) ");
    static ADVANTAGE: Pattern = Pattern::new(r"^ if the attack roll had advantage");
    static END: Pattern = Pattern::new(r"^(?:$|\.|—|,? (?:and|plus) |(?: in melee)?,? or \d|, \d)");
    let mut ahead = *rest;
    while let Some(damage) = clause::damage_of_chosen_type(&mut ahead)
        .inspect(|_| manual.add("the type of its damage"))
        .or_else(|| clause::damage(&mut ahead))
    {
        if ADVANTAGE.skip(&mut ahead) && END.is_in(ahead) {
            attack.on_advantage.push(damage);
        } else if END.is_in(ahead) || lists_more(ahead) {
            for instead in [&mut attack.if_bloodied, &mut attack.if_far]
                .into_iter()
                .filter(|list| !list.is_empty())
            {
                instead.push(damage.clone());
            }
            attack.damage.push(damage);
            read_alternatives(&mut ahead, attack, manual);
        } else {
            return;
        }
        *rest = ahead;
        if !PLUS.skip(&mut ahead) {
            return;
        }
    }
}

/// `, or 2 (1d4) piercing damage if the swarm is Bloodied`.
fn read_alternatives(rest: &mut &str, attack: &mut Attack, manual: &mut Manual) {
    static OR: Pattern<1> = Pattern::new("^(?: in melee)?(?:,? or |, | ?— ?or )(<damage>[^,.—]*)");
    static BLOODIED: Pattern<1> =
        Pattern::new("^ if (<self>) (?:is bloodied|has half (?:of )?its hit points or fewer)$");
    static FAR: Pattern = Pattern::new("^ (?:at range|if (?:used as |it is )?a ranged attack)$");
    while let Some([alternative]) = OR.take(rest) {
        let mut when = alternative;
        // After several parts, it is not clear which of them the alternative stands in for.
        let damage = clause::damage(&mut when).filter(|_| attack.damage.len() == 1);
        let is_bloodied = BLOODIED
            .groups(when)
            .is_some_and(|[who]| !who.contains("target") && !who.contains("creature"));
        match damage {
            Some(damage) if is_bloodied => attack.if_bloodied = vec![damage],
            Some(damage) if FAR.is_in(when) => attack.if_far = vec![damage],
            _ => manual.note(alternative),
        }
    }
}
