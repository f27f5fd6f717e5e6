//! `Melee Weapon Attack: +4 to hit` and `Melee Attack Roll: +4`.

use super::manual::Manual;
use super::outcome::{Reader, lists_more};
use super::{area, clause};
use crate::dice::Dice;
use crate::import::pattern::Pattern;
use crate::import::prose::number;
use crate::model::dnd5e::{Attack, Damage, Predicate, Step};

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
    let aim = hit.before;
    let mut rest = &text[text.len() - hit.after.len() - hit.groups.concat().len()..];
    let mut attack = Attack {
        bonus: bonus.replace(' ', "").parse::<Dice>().ok()?.into(),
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
    let mut damage = read_damage(&mut rest, manual);
    let outcome = Reader::of_hit(up_to, manual).read(rest);
    for part in outcome.damage {
        damage.add(part);
    }
    attack.hit = damage.steps();
    attack
        .hit
        .extend(outcome.riders.into_iter().map(Step::Give));
    attack.hit.extend(outcome.save.map(Step::Save));
    Some(attack)
}

/// Damage as stat blocks print it.
#[derive(Default)]
pub struct PrintedDamage {
    pub usual: Vec<Damage>,
    /// Added when the roll had Advantage.
    pub on_advantage: Vec<Damage>,
    /// What stands in for the usual damage, and when.
    pub alternatives: Vec<(Predicate, Vec<Damage>)>,
}

impl PrintedDamage {
    fn add(&mut self, part: Damage) {
        for (_, instead) in &mut self.alternatives {
            instead.push(part.clone());
        }
        self.usual.push(part);
    }

    fn steps(self) -> Vec<Step> {
        let as_steps = |parts: Vec<Damage>| parts.into_iter().map(Step::Damage).collect();
        let mut steps: Vec<Step> = as_steps(self.usual);
        for (when, instead) in self.alternatives {
            steps = vec![Step::If(vec![when], as_steps(instead), steps)];
        }
        if !self.on_advantage.is_empty() {
            let more = as_steps(self.on_advantage);
            steps.push(Step::If(vec![Predicate::HadAdvantage], more, Vec::new()));
        }
        steps
    }
}

/// Takes the damage that a hit or a failure starts with: parts joined by `plus`, and their
/// alternatives.
pub fn read_damage(rest: &mut &str, manual: &mut Manual) -> PrintedDamage {
    static PLUS: Pattern = Pattern::new("^(?:,? | ?— ?)(?:plus|and) ");
    static ADVANTAGE: Pattern = Pattern::new(r"^ if the attack roll had advantage");
    static END: Pattern = Pattern::new(r"^(?:$|\.|—|,? (?:and|plus) |(?: in melee)?,? or \d|, \d)");
    let mut printed = PrintedDamage::default();
    let mut ahead = *rest;
    while let Some(damage) = clause::damage_of_chosen_type(&mut ahead)
        .inspect(|_| manual.add("the type of its damage"))
        .or_else(|| clause::damage(&mut ahead))
    {
        if ADVANTAGE.skip(&mut ahead) && END.is_in(ahead) {
            printed.on_advantage.push(damage);
        } else if END.is_in(ahead) || lists_more(ahead) {
            printed.add(damage);
            read_alternatives(&mut ahead, &mut printed, manual);
        } else {
            break;
        }
        *rest = ahead;
        if !PLUS.skip(&mut ahead) {
            break;
        }
    }
    printed
}

/// `, or 2 (1d4) piercing damage if the swarm is Bloodied`.
fn read_alternatives(rest: &mut &str, printed: &mut PrintedDamage, manual: &mut Manual) {
    static OR: Pattern<1> = Pattern::new("^(?: in melee)?(?:,? or |, | ?— ?or )(<damage>[^,.—]*)");
    static BLOODIED: Pattern<1> =
        Pattern::new("^ if (<self>) (?:is bloodied|has half (?:of )?its hit points or fewer)$");
    static FAR: Pattern = Pattern::new("^ (?:at range|if (?:used as |it is )?a ranged attack)$");
    while let Some([alternative]) = OR.take(rest) {
        let mut when = alternative;
        // After several parts, it is not clear which of them the alternative stands in for.
        let damage = clause::damage(&mut when).filter(|_| printed.usual.len() == 1);
        let is_bloodied = BLOODIED
            .groups(when)
            .is_some_and(|[who]| !who.contains("target") && !who.contains("creature"));
        let predicate = match is_bloodied {
            true => Some(Predicate::Bloodied),
            false => FAR.is_in(when).then_some(Predicate::Far),
        };
        match predicate.zip(damage) {
            Some((predicate, damage)) => {
                printed.alternatives.retain(|(each, _)| *each != predicate);
                printed.alternatives.push((predicate, vec![damage]));
            }
            None => manual.note(alternative),
        }
    }
}
