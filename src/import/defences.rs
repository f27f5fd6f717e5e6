//! Lists of resistances, immunities and vulnerabilities.

use super::pattern::Pattern;
use super::prose::{plain, term};
use crate::model::dnd5e::{DamageType, Defence, Protection, Sheet, Weaponry};
use crate::words::{Slug, Text, Word, listed};

/// What books call a condition in a list of immunities, besides its name.
const CONDITION_NOUNS: [(&str, &str); 12] = [
    ("blind", "blinded"),
    ("blindness", "blinded"),
    ("charm", "charmed"),
    ("deaf", "deafened"),
    ("deafness", "deafened"),
    ("exhausted", "exhaustion"),
    ("fear", "frightened"),
    ("grapple", "grappled"),
    ("paralysed", "paralyzed"),
    ("paralysis", "paralyzed"),
    ("petrification", "petrified"),
    ("stun", "stunned"),
];

/// Puts on the sheet what the rules can apply, and returns the rest.
pub fn read(lists: [(Protection, &str); 3], condition_immunities: &str, sheet: &mut Sheet) -> Text {
    // A choice, a list of exceptions, or a proviso that comes first is about the whole list.
    static NOT_A_PLAIN_LIST: Pattern = Pattern::new(concat!(
        r"one of|choice|chosen|\bor <type>|\([^)]*,|^ ?\(?(?:while|when|if|in|unless|only)\b",
        r"|\b(?:but|except|other than)(?: for)? (?:<type>|<condition>|exhaustion)",
    ));
    static POISON: Pattern<2> = Pattern::new(r"(^|[,;] ?|and )poison($|[,;]| and)");
    let conditions = POISON
        .replace(
            condition_immunities.trim().to_lowercase().as_str(),
            "${1}poisoned$2",
        )
        .into_owned();
    let mut others = Vec::new();
    for (is, text) in lists
        .into_iter()
        .chain([(Protection::Immune, &*conditions)])
    {
        if !text.contains(char::is_alphanumeric) {
            continue;
        }
        for list in in_usual_wording(text).split(';') {
            let unread = if NOT_A_PLAIN_LIST.is_in(list) {
                vec![list.trim().into()]
            } else {
                read_list(is, list, sheet)
            };
            others.extend(
                unread
                    .into_iter()
                    .map(|other| format!("{} {other}", is.word())),
            );
        }
    }
    others.join("; ").into()
}

/// With each proviso right after the types that it is about.
fn in_usual_wording(text: &str) -> String {
    // Tools that keep a list of words split this one defence at its commas.
    static SPLIT_WEAPONS: Pattern<1> =
        Pattern::new(r"bludgeoning ?[;/] ?piercing ?[;/] ?(?:and )?slashing( [a-z(])");
    static LEADING: Pattern<1> = Pattern::new(
        "non[- ]?magical (<type>(?:,? (?:and )?<type>)*)(?: damage)?(?: attacks| weapons)?",
    );
    static STRAY_PROVISO: Pattern<1> =
        Pattern::new(r"[,;] ?(\(|(?:from|that|not|except|unless|while|when|if|but|only)\b)");
    let text = plain(text)
        .replace(" & ", " and ")
        .replace("mundane", "nonmagical")
        .replace("or slashing", "and slashing");
    let text = SPLIT_WEAPONS.replace(&text, "bludgeoning, piercing, slashing$1");
    let text = LEADING.replace(&text, "$1 from nonmagical attacks");
    STRAY_PROVISO.replace(&text, " $1").into_owned()
}

fn read_list(is: Protection, list: &str, sheet: &mut Sheet) -> Vec<String> {
    static TYPE: Pattern<1> = Pattern::new(r"^ ?(?:and )?(<type>)\b(?: damage)?");
    let mut types = Vec::<DamageType>::new();
    let mut others = Vec::new();
    for item in list.split(',').map(|item| item.trim_matches([' ', '.'])) {
        let mut proviso = item;
        let earlier = types.len();
        while let Some([kind]) = TYPE.take(&mut proviso) {
            types.extend(term::<DamageType>(kind));
        }
        if matches!(proviso, "" | "none" | "-" | "—") {
            continue;
        }
        if types.len() > earlier {
            // Some tools join lists with commas, so a proviso about weapons reaches back only over
            // weapons' damage.
            let first = match types.iter().rposition(|&kind| !is_physical(kind)) {
                None => 0,
                Some(last) if last < earlier => last + 1,
                Some(_) if item.contains("and ") || proviso.starts_with(" (only") => 0,
                Some(_) => earlier,
            };
            let covered = types.split_off(first);
            match passed_by(proviso) {
                Some(unless) => add(sheet, is, covered, &unless),
                None => others.push(listed(covered.into_iter().map(Word::word), "and") + proviso),
            }
        } else if let Some(conditions) = conditions(item).filter(|_| is == Protection::Immune) {
            for condition in conditions {
                if !sheet.condition_immunities.contains(&condition) {
                    sheet.condition_immunities.push(condition);
                }
            }
        } else {
            others.push(item.to_owned());
        }
    }
    add(sheet, is, types, &[]);
    others
}

/// `charmed`, `and fear` or `prone and stunned`. `None` if any of its words is no condition.
fn conditions(item: &str) -> Option<Vec<Slug>> {
    static CONDITION: Pattern = Pattern::new("^(?:<condition>|exhaustion)$");
    let condition = |word: &str| {
        let by_noun = CONDITION_NOUNS.iter().find(|(noun, _)| *noun == word);
        let name = by_noun.map_or(word, |(_, name)| name);
        CONDITION.is_in(name).then(|| Slug::new(name))
    };
    item.split(' ')
        .filter(|word| *word != "and")
        .map(condition)
        .collect()
}

fn is_physical(kind: DamageType) -> bool {
    matches!(
        kind,
        DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing
    )
}

/// What gets past a defence `from nonmagical attacks that aren't silvered`.
fn passed_by(proviso: &str) -> Option<Vec<Weaponry>> {
    static NONMAGICAL: Pattern = Pattern::new(concat!(
        "^ (?:(?:from |by |dealt by )?non[- ]?magic(?:al)?|that (?:is|are) non[- ]?magical)",
        "(?: weapon attacks| attacks?| weapons?| sources| damage)?",
    ));
    static NOT_OF_METAL: Pattern<2> = Pattern::new(concat!(
        "^(?: (?:that |which )?(?:aren't|are not|isn't|is not|not|except)(?: made (?:with|of|from))?",
        "|,? (?:and |or )?non-?) ?(silver|adamantine)(?:ed)?",
        "(?: (?:or|and) (silver|adamantine)(?:ed)?)?(?: weapons?| attacks)?$",
    ));
    let proviso = proviso.replace(['(', ')'], "");
    let rest = NONMAGICAL.find(&proviso)?.after;
    let metals = match rest {
        "" => ["", ""],
        _ => NOT_OF_METAL.groups(rest)?,
    };
    let metals = metals.into_iter().filter_map(|metal| match metal {
        "silver" => Some(Weaponry::Silvered),
        _ => term(metal),
    });
    Some([Weaponry::Magical].into_iter().chain(metals).collect())
}

fn add(sheet: &mut Sheet, is: Protection, types: Vec<DamageType>, unless: &[Weaponry]) {
    for to in types {
        let defence = Defence {
            is,
            to,
            unless: unless.to_vec(),
        };
        if !sheet.defences.contains(&defence) {
            sheet.defences.push(defence);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn immune(text: &str) -> (Sheet, Text) {
        let mut sheet = Sheet::default();
        let lists = [
            (Protection::Immune, text),
            (Protection::Resistant, ""),
            (Protection::Vulnerable, "None"),
        ];
        let others = read(lists, "", &mut sheet);
        (sheet, others)
    }

    #[test]
    fn a_proviso_about_weapons_covers_only_their_damage() {
        let (sheet, _) = immune(
            "cold, bludgeoning, piercing, and slashing from nonmagical attacks that aren’t silvered",
        );
        let unless = |to| {
            &sheet
                .defences
                .iter()
                .find(|defence| defence.to == to)
                .unwrap()
                .unless
        };
        assert_eq!(
            unless(DamageType::Bludgeoning),
            &[Weaponry::Magical, Weaponry::Silvered]
        );
        assert_eq!(unless(DamageType::Cold), &[]);
    }

    #[test]
    fn each_wording_of_a_proviso_gives_the_same_defence() {
        let weapons = "bludgeoning, piercing, and slashing";
        let usual = immune(&format!(
            "{weapons} from nonmagical attacks that aren't silvered"
        ));
        for text in [
            format!("{weapons} from nonmagical attacks not made with silver weapons"),
            format!("{weapons} damage from non magical weapons, that are not made of silver"),
            format!("{weapons} from nonmagical attacks (except silvered)"),
            format!("{weapons}, from nonmagical non-silvered weapons"),
            format!("nonmagical {weapons} attacks that aren't silvered"),
            "Bludgeoning; Piercing; Slashing from Nonmagical Attacks that aren't Silvered".into(),
        ] {
            assert_eq!(immune(&text), usual, "{text}");
        }
    }

    #[test]
    fn a_proviso_after_a_comma_still_holds_its_types_back() {
        let (sheet, others) = immune("fire, except in rain");
        assert_eq!(
            (sheet.defences.len(), &*others),
            (0, "immune fire except in rain")
        );
    }

    #[test]
    fn poison_among_the_conditions_is_no_damage() {
        let mut sheet = Sheet::default();
        let lists = [(Protection::Immune, ""); 3];
        let others = read(
            lists,
            "Exhausted, poison, charm and fear, dazed",
            &mut sheet,
        );
        let wanted = ["exhaustion", "poisoned", "charmed", "frightened"].map(Slug::new);
        assert_eq!(*sheet.condition_immunities, wanted);
        assert_eq!((sheet.defences.len(), &*others), (0, "immune dazed"));
    }

    #[test]
    fn a_choice_of_types_is_left_to_the_gm() {
        let (sheet, others) = immune("poison; one of the following: acid, cold, or fire");
        assert_eq!(
            (sheet.defences.len(), &*others),
            (1, "immune one of the following: acid, cold, or fire")
        );
    }

    #[test]
    fn exceptions_and_types_after_a_proviso_are_no_defences() {
        for text in [
            "all except radiant, force",
            "all damage but force, psychic, and radiant",
            "all except prone, stunned",
            "while in darkness, cold, fire",
        ] {
            assert_eq!(
                immune(text),
                (Sheet::default(), format!("immune {text}").into())
            );
        }
    }

    #[test]
    fn any_other_proviso_is_left_to_the_gm() {
        let (sheet, others) =
            immune("Poison; fire, cold, and acid while asleep; Poisoned, Charmed (by day)");
        assert_eq!(
            (sheet.defences.len(), sheet.condition_immunities.to_vec()),
            (1, vec![Slug::new("poisoned")])
        );
        assert_eq!(
            &*others,
            "immune fire, cold and acid while asleep; immune charmed (by day)"
        );
    }
}
