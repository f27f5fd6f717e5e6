//! Lists of resistances, immunities and vulnerabilities.

use super::pattern::Pattern;
use super::prose::{plain, term};
use crate::model::dnd5e::{DamageType, Defence, Protection, Sheet, Weaponry};
use crate::words::{Slug, Text, Word, listed};

/// Puts on the sheet what the rules can apply, and returns the rest.
pub fn read(lists: [(Protection, &str); 3], sheet: &mut Sheet) -> Text {
    static LEADING: Pattern<1> =
        Pattern::new("non-?magical (<type>(?:,? (?:and )?<type>)*)(?: damage)?");
    static CHOICE: Pattern = Pattern::new(r"one of|choice|chosen|\bor <type>|\([^)]*,");
    let mut others = Vec::new();
    for (is, text) in lists {
        let text = plain(text).replace("or slashing", "and slashing");
        for list in LEADING
            .replace(&text, "$1 from nonmagical attacks")
            .split(';')
        {
            let unread = if CHOICE.is_in(list) {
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

fn read_list(is: Protection, list: &str, sheet: &mut Sheet) -> Vec<String> {
    static TYPE: Pattern<1> = Pattern::new(r"^ ?(?:and )?(<type>)\b(?: damage)?");
    static CONDITION: Pattern<1> = Pattern::new("^(?:and )?(<condition>|exhaustion)$");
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
        } else if let Some([condition]) =
            CONDITION.groups(item).filter(|_| is == Protection::Immune)
        {
            let condition = Slug::new(condition);
            if !sheet.condition_immunities.contains(&condition) {
                sheet.condition_immunities.push(condition);
            }
        } else {
            others.push(item.to_owned());
        }
    }
    add(sheet, is, types, &[]);
    others
}

fn is_physical(kind: DamageType) -> bool {
    matches!(
        kind,
        DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing
    )
}

/// What gets past a defence `from nonmagical attacks that aren't silvered`.
fn passed_by(proviso: &str) -> Option<Vec<Weaponry>> {
    static NONMAGICAL: Pattern<2> = Pattern::new(concat!(
        "^ (?:from non-?magical (?:attacks|weapons|weapon attacks)|that is non-?magical)",
        "(?: (?:that aren't|that are not|not made with) (silvered|adamantine)(?: or (silvered|adamantine))?",
        "(?: weapons)?)?$",
    ));
    let metals = NONMAGICAL.groups(proviso)?.into_iter().filter_map(term);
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
        let others = read(lists, &mut sheet);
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
    fn a_choice_of_types_is_left_to_the_gm() {
        let (sheet, others) = immune("poison; one of the following: acid, cold, or fire");
        assert_eq!(
            (sheet.defences.len(), &*others),
            (1, "immune one of the following: acid, cold, or fire")
        );
    }

    #[test]
    fn any_other_proviso_is_left_to_the_gm() {
        let (sheet, others) =
            immune("Poison; fire, cold, and acid while asleep; Poisoned, Charmed (by day)");
        assert_eq!(
            (sheet.defences.len(), sheet.condition_immunities),
            (1, vec![Slug::new("poisoned")])
        );
        assert_eq!(
            &*others,
            "immune fire, cold and acid while asleep; immune charmed (by day)"
        );
    }
}
