//! `{@hit 4}` and its kind, as the words that they are shown as.

use crate::import::prose::ability;
use crate::limits;
use crate::model::dnd5e::Ability;
use crate::words::capitalised;

pub fn strip(mut text: &str) -> String {
    // Where each tag that is still open starts in `shown`.
    let mut shown = String::with_capacity(text.len());
    let mut open = Vec::new();
    while let Some((before, rest)) = text.find(['{', '}']).map(|at| text.split_at(at)) {
        shown += before;
        let (brace, after) = rest.split_at(1);
        if rest.starts_with("{@") && open.len() < limits::DEPTH {
            open.push(shown.len());
        } else if let Some(start) = open.pop_if(|_| brace == "}") {
            let tag = shown.split_off(start);
            shown += &words(tag.trim_start_matches('@'));
        } else {
            shown += brace;
        }
        text = after;
    }
    shown + text
}

fn words(tag: &str) -> String {
    let (name, body) = tag.split_once(' ').unwrap_or((tag, ""));
    let parts: Vec<_> = body.split('|').map(str::trim).collect();
    let first = parts[0];
    let label = |place: usize| {
        *parts
            .get(place)
            .filter(|part| !part.is_empty())
            .unwrap_or(&parts[0])
    };
    match name {
        "atk" | "atkr" => {
            let has = |letter, word| if first.contains(letter) { word } else { "" };
            let manner = [has('m', "Melee"), has('r', "Ranged")].join(" or ");
            let manner = manner.trim_start_matches(" or ").trim_end_matches(" or ");
            format!(
                "{manner} {}{}Attack{}:",
                has('w', "Weapon "),
                has('s', "Spell "),
                if name == "atk" { "" } else { " Roll" }
            )
        }
        "hit" | "d20" if first.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("+{first}")
        }
        "h" => "Hit: ".into(),
        "m" => "Miss: ".into(),
        "hom" => "Hit or Miss: ".into(),
        "dc" => format!("DC {first}"),
        "recharge" if matches!(first, "" | "6") => "(Recharge 6)".into(),
        "recharge" => format!("(Recharge {first}-6)"),
        "actSave" => {
            format!(
                "{} Saving Throw:",
                capitalised(
                    ability(first).map_or(first, |each| Ability::FULL_NAMES[each as usize])
                )
            )
        }
        "actSaveFail" => match first {
            "" => "Failure:".into(),
            "1" => "First Failure:".into(),
            "2" => "Second Failure:".into(),
            _ => "Subsequent Failure:".into(),
        },
        "actSaveFailBy" => format!("Failure by {first} or More:"),
        "actSaveSuccess" => "Success:".into(),
        "actSaveSuccessOrFail" => "Failure or Success:".into(),
        "actTrigger" => "Trigger:".into(),
        "actResponse" => "Response:".into(),
        "hitYourSpellAttack" if first.is_empty() => "your spell attack modifier".into(),
        "dcYourSpellSave" if first.is_empty() => "your spell save DC".into(),
        "chance" => format!("{first} percent"),
        "skillCheck" | "savingThrow" => first.rsplit(' ').next().unwrap_or(first).into(),
        "damage" | "dice" => label(1).into(),
        "filter" | "link" | "book" | "adventure" | "footnote" | "color" | "hit" | "d20" => {
            first.into()
        }
        "quickref" => label(4).into(),
        // A link to a spell, a condition or the like: its name, its source, and the words to show.
        _ => label(2).into(),
    }
}
