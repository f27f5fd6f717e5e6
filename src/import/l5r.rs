//! An L5R sheet from figures as text, for every format that has them.

use std::fmt::Display;
use std::str::FromStr;

use super::gather::clipped;
use super::prose::{number, term};
use crate::limits;
use crate::model::l5r::{Composure, Ring, Sheet, Skill, SkillGroup};
use crate::words::{Refusal, Word, refuse};

/// `field` gives what the source says under each of the names that `set` takes, or nothing.
pub fn sheet(field: impl Fn(&str) -> String, assumed: &mut Vec<String>) -> Result<Sheet, Refusal> {
    let small = |key: &str, most: u8| figure(key, &field(key), most);
    // Only a Challenge weighs glory, so a sheet is not lost for it.
    let glory = small("glory", 100).unwrap_or_else(|why| {
        assumed.push(format!("glory 0, since {why}"));
        None
    });
    let mut sheet = Sheet {
        glory: glory.unwrap_or(0),
        honor: small("honor", 100)?.unwrap_or(0),
        rank: small("rank", 99)?.unwrap_or(0),
        fatigue: figure("fatigue", &field("fatigue"), 9999)?.unwrap_or(0),
        strife: figure("strife", &field("strife"), 9999)?.unwrap_or(0),
        stance: term(&field("stance")),
        minion: term(&field("minion")).unwrap_or(false),
        ..Sheet::default()
    };
    for &ring in Ring::ALL {
        let Some(ranks) = small(ring.word(), Sheet::MOST_RANKS)? else {
            refuse!("its {ring} ring is not given")
        };
        sheet.rings.set(ring, ranks);
    }
    for &group in SkillGroup::ALL {
        sheet.set_group_ranks(group, small(group.word(), Sheet::MOST_RANKS)?.unwrap_or(0));
    }
    for &skill in Skill::ALL {
        let ranks = small(skill.word(), Sheet::MOST_RANKS)?;
        sheet.set_ranks(skill, ranks.filter(|&ranks| ranks != sheet.ranks(skill)));
    }

    // One that matches the rings is left to follow them. Tools write 0 for one that was never
    // filled in.
    let mut own = |key: &str, derived: u16| {
        let given = figure(key, &field(key), 999)?;
        if given == Some(0) {
            assumed.push(format!("{key} {derived}, from its rings"));
        }
        Ok::<_, Refusal>(given.filter(|&given| given != 0 && given != derived))
    };
    sheet.endurance = own("endurance", sheet.endurance())?;
    sheet.focus = own("focus", sheet.focus())?;
    sheet.vigilance = own("vigilance", sheet.vigilance())?;
    sheet.composure = match field("composure").trim().to_lowercase().as_str() {
        "∞" | "unlimited" | "infinite" | "infinity" => Some(Composure::Unlimited),
        _ => own("composure", sheet.composure().limit().unwrap_or(0))?.map(Composure::Of),
    };

    let most = sheet.most_void_points();
    sheet.void_points = small("void-points", Sheet::MOST_RANKS)?
        .unwrap_or(most.div_ceil(2))
        .min(most);
    Ok(sheet)
}

/// `None` if it is not given. One that is given must be read.
pub fn figure<T: FromStr + PartialOrd + Display>(
    what: &str,
    printed: &str,
    most: T,
) -> Result<Option<T>, Refusal> {
    match number(printed) {
        Some(figure) if figure <= most => Ok(Some(figure)),
        None if printed.trim().is_empty() => Ok(None),
        _ => refuse!(
            "its {what} is \"{}\", and not a number from 0 to {most}",
            clipped(printed, limits::NAME)
        ),
    }
}
