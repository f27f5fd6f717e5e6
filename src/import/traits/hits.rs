//! Traits that add to a creature's own hits.

use super::advantage::has_surprised_it;
use super::rules::{Rules, changing, damage, is, offered};
use super::{Entry, Reader};
use crate::import::cursor::Cursor;
use crate::import::pattern::Pattern;
use crate::import::prose::ability;
use crate::model::dnd5e::{
    Change, Event, Feature, Give, Modifier, Predicate, Save, Step, Taken, Targets, Trigger,
};
use crate::words::{Text, fold};

pub const READERS: &[Reader] = &[
    charge,
    surprise_attack,
    sneak_attack,
    martial_advantage,
    rampage,
    magic_weapons,
    included_in_the_attack,
];

const IF_BESIDE_AN_ALLY: &str = "Take the offer only if an ally that can act is beside the target.";

impl Entry<'_> {
    /// The name of its one attack that the words stand for. `claw` may be `Claws`.
    pub(super) fn attack_called(&self, words: &str) -> Option<Text> {
        let stem = |name: &str| fold(name).trim_end_matches('s').to_owned();
        let is_it = |it: &&Feature| it.attack().is_some() && stem(&it.name) == stem(words);
        self.sheet.iter().find(is_it).map(|it| it.name.clone())
    }
}

/// A charge, a trampling charge or a pounce.
fn charge(cursor: &mut Cursor, entry: &Entry) -> Option<Rules> {
    static MOVES: Pattern<3> = Pattern::new(concat!(
        r"^if <it> moves at least (\d+) ft straight towards? a (?:target|creature) and then hits it with ",
        "(?:an? ([a-z]+(?: [a-z]+)?) attack|(?:its|his|her) ([a-z]+)(?: attack)?) on the same turn, ",
    ));
    static TAKES: Pattern = Pattern::new("^(?:the|that) target takes an extra ");
    static THEN: Pattern = Pattern::new(r"^\. if the target is a creature, ");
    let [feet, attack, own_attack] = cursor.take(&MOVES)?;
    let attack = entry.attack_called(&[attack, own_attack].concat())?;
    let when = vec![
        Predicate::Charged(feet.parse().ok()?),
        Predicate::With(attack),
    ];
    let mut trigger = Trigger::new(Event::Hits, when, Vec::new());
    let mut on_target = Vec::new();
    if cursor.skip(&TAKES) {
        trigger.change = Some(Change::ExtraDamage(damage(cursor)?));
        on_target.extend(cursor.attempt(|ahead| ahead.take(&THEN).and(knocks_down(ahead))));
    } else {
        on_target.push(knocks_down(cursor)?);
        let news = format!("charges with its {}", entry.name);
        trigger.steps.push(Step::Say(news.into()));
    }
    if !on_target.is_empty() {
        on_target.extend(cursor.attempt(|ahead| attacks_the_prone(ahead, entry)));
        trigger.steps.push(Step::OnOther(on_target));
    }
    Some(Rules::of_triggers([trigger]))
}

fn knocks_down(cursor: &mut Cursor) -> Option<Step> {
    static SAVE: Pattern<3> = Pattern::new(concat!(
        r"^(?:it|(?:the|that) target) must (?:succeed on|make) a dc (\d+) (<ability>) sav(?:ing throw|e) ",
        r"or be (?:pushed up to (\d+) ft away and )?knocked prone",
    ));
    let [dc, ability_name, feet] = cursor.take(&SAVE)?;
    let mut save = Save::new(ability(ability_name)?, dc.parse().ok()?);
    if !feet.is_empty() {
        let push = format!("is pushed up to {feet} ft away");
        save.fail.push(Step::Say(push.into()));
    }
    save.fail.push(Step::Give(Give::new("prone")));
    Some(Step::Save(save))
}

fn attacks_the_prone(cursor: &mut Cursor, entry: &Entry) -> Option<Step> {
    static FOLLOWS: Pattern<2> = Pattern::new(concat!(
        r"^\. if the target is prone, <it> can make (?:one|an?|another) ",
        "(?:([a-z]+) attack|attack with (?:its|his|her) ([a-z]+)) against it as a bonus action",
    ));
    let attack = entry.attack_called(&cursor.take(&FOLLOWS)?.concat())?;
    let is_prone = vec![is("prone").of_other()];
    Some(Step::If(is_prone, vec![Step::Offers(attack)], Vec::new()))
}

fn surprise_attack(cursor: &mut Cursor, _: &Entry) -> Option<Rules> {
    static SURPRISES: Pattern = Pattern::new(concat!(
        "^if <it> surprises a creature and hits it with an attack during the first round of combat, ",
        "the target takes an extra ",
    ));
    cursor.take(&SURPRISES)?;
    let extra = Change::ExtraDamage(damage(cursor)?);
    cursor.skip_words(" from the attack");
    let when = vec![has_surprised_it()];
    let adds = changing(Event::Hits, when, Taken::Always, extra);
    Some(Rules::of_triggers([adds]))
}

/// With Advantage it just happens. Without, only the GM knows whether an ally is beside the target.
fn sneak_attack(cursor: &mut Cursor, entry: &Entry) -> Option<Rules> {
    static DEALS: Pattern<1> = Pattern::new("^(once per turn, )?<it> deals an extra ");
    static WHEN: Pattern = Pattern::new(concat!(
        "^ when <it> hits a target with a weapon attack and has advantage on the attack roll, or when ",
        "the target is within 5 ft of an ally of <whom> that isn't incapacitated and <it> doesn't have ",
        "disadvantage on the attack roll",
    ));
    let [once] = cursor.take(&DEALS)?;
    let extra = Change::ExtraDamage(damage(cursor)?);
    cursor.take(&WHEN)?;
    let with_advantage = vec![Predicate::Weapon, Predicate::HadAdvantage];
    let plainly = vec![
        Predicate::Weapon,
        Predicate::HadAdvantage.negated(),
        Predicate::HadDisadvantage.negated(),
    ];
    let mut rules = Rules::of_triggers([
        changing(Event::Hits, with_advantage, Taken::Always, extra.clone()),
        changing(Event::Hits, plainly, Taken::Offered, extra),
    ]);
    rules.feature.once_a_turn = !once.is_empty() || fold(entry.name).ends_with("turn");
    Some(rules.saying(IF_BESIDE_AN_ALLY))
}

fn martial_advantage(cursor: &mut Cursor, _: &Entry) -> Option<Rules> {
    static CAN_DEAL: Pattern = Pattern::new("^once per turn, <it> can deal an extra ");
    static WHEN: Pattern = Pattern::new(concat!(
        "^ to a creature (?:it|he|she) hits with a weapon attack if that creature is within 5 ft of an ",
        "ally of <whom> that isn't incapacitated",
    ));
    cursor.take(&CAN_DEAL)?;
    let extra = Change::ExtraDamage(damage(cursor)?);
    cursor.take(&WHEN)?;
    let adds = changing(Event::Hits, vec![Predicate::Weapon], Taken::Offered, extra);
    let mut rules = Rules::of_triggers([adds]);
    rules.feature.once_a_turn = true;
    Some(rules.saying(IF_BESIDE_AN_ALLY))
}

fn rampage(cursor: &mut Cursor, entry: &Entry) -> Option<Rules> {
    static FELLS: Pattern<1> = Pattern::new(concat!(
        "^when <it> reduces a creature to 0 (?:hit points|hp) with a melee attack on its turn, <it> can ",
        "take a bonus action to move up to half its speed and make an? ([a-z]+) attack",
    ));
    let [attack] = cursor.take(&FELLS)?;
    let steps = vec![Step::Use(entry.attack_called(attack)?, 1)];
    let mut rules = Rules::of_steps(Targets::One, steps);
    let has_felled = Predicate::NewlyAtZero.of_other();
    let when = vec![Predicate::Melee, Predicate::OwnTurn, has_felled];
    rules.feature.triggers = vec![offered(Event::DealsDamage, when, Vec::new())];
    rules.feature.once_a_turn = true;
    rules.feature.area = "after a move of up to half its Speed".into();
    Some(rules)
}

fn magic_weapons(cursor: &mut Cursor, _: &Entry) -> Option<Rules> {
    static ARE_MAGICAL: Pattern = Pattern::new(concat!(
        "^(?:its|his|her|<itself>'s?) weapon attacks are magical",
        r"(?: and deal an extra <damage> on a hit \(included in the attacks?\))?",
    ));
    cursor.take(&ARE_MAGICAL)?;
    Some(Rules::of_modifiers([Modifier::MagicWeapons]))
}

/// Its attacks have this damage already.
fn included_in_the_attack(cursor: &mut Cursor, _: &Entry) -> Option<Rules> {
    static INCLUDED: Pattern = Pattern::new(
        r"^when <it> hits with any weapon, the weapon deals an extra <damage> \(included in the attacks?\)",
    );
    cursor.take(&INCLUDED).map(|[]| Rules::default())
}
