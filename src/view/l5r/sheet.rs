//! An L5R sheet in rows.

use crate::command::Context;
use crate::model::l5r::{
    Creature, L5r, PeculiarityKind, Quality, Readiness, Ring, Sheet, Skill, SkillGroup, Weapon,
    Wear, reach_words,
};
use crate::rules::l5r::InEffect;
use crate::view::{Ink, Row};
use crate::words::{Word, capitalised};

fn qualities(qualities: &[Quality], wear: Wear) -> String {
    let wear = Some(wear.word()).filter(|_| wear != Wear::Whole);
    wear.into_iter()
        .chain(qualities.iter().map(|quality| quality.word()))
        .map(|word| format!(", {word}"))
        .collect()
}

fn weapon_words(weapon: &Weapon) -> String {
    let Weapon {
        skill,
        range,
        damage,
        deadliness,
        ..
    } = weapon;
    let range = reach_words(*range);
    let readiness = match weapon.readiness {
        Readiness::Ready => String::new(),
        other => format!(", {}", other.word()),
    };
    let grip: String = weapon
        .grips
        .iter()
        .map(|grip| format!(", grip {}", grip.hands))
        .collect();
    format!(
        "{skill}, range {range}, damage {damage}, deadliness {deadliness}{grip}{readiness}{}",
        qualities(&weapon.qualities, weapon.wear)
    )
}

/// Each group that has a rank, and each skill that differs from its group.
fn skill_words(sheet: &Sheet) -> String {
    let groups = SkillGroup::ALL
        .iter()
        .filter(|&&group| sheet.group_ranks(group) > 0);
    let groups = groups.map(|&group| format!("{group} {}", sheet.group_ranks(group)));
    let skills = Skill::ALL
        .iter()
        .filter(|&&skill| sheet.ranks(skill) != sheet.group_ranks(skill.group()));
    let skills = skills.map(|&skill| format!("{skill} {}", sheet.ranks(skill)));
    groups.chain(skills).collect::<Vec<_>>().join(", ")
}

fn peculiarity_words(sheet: &Sheet, kind: PeculiarityKind) -> String {
    let own = sheet.peculiarities.iter().filter(|each| each.kind == kind);
    let named = own.map(|each| match each.ring {
        Some(ring) => format!("{} ({ring})", each.name.title()),
        None => each.name.title(),
    });
    named.collect::<Vec<_>>().join(", ")
}

pub(super) fn rows(context: Context<L5r>, creature: &Creature) -> Vec<Row> {
    let sheet = &creature.sheet;
    let in_effect = InEffect::of(context.content, creature);
    let rings = Ring::ALL
        .iter()
        .map(|&ring| format!("{ring} {}", sheet.rings.get(ring)));
    let tainted = if sheet.tainted { ", Tainted" } else { "" };
    let otherworldly = if sheet.otherworldly {
        ", Otherworldly"
    } else {
        ""
    };
    let glory = if sheet.glory > 0 {
        format!(", glory {}", sheet.glory)
    } else {
        String::new()
    };
    let mut rows = vec![Row::new(Ink::Strong, rings.collect::<Vec<_>>().join("  "))];
    rows.extend(Row::labelled(
        "Stance",
        sheet
            .stance
            .map(|ring| ring.to_string())
            .unwrap_or_default(),
    ));
    rows.push(Row::plain(format!(
        "Focus {}, vigilance {}, honor {}{glory}, rank {}{tainted}{otherworldly}",
        sheet.focus(),
        in_effect.vigilance(),
        sheet.honor,
        sheet.rank
    )));
    rows.extend(Row::labelled("Skills", skill_words(sheet)));
    rows.extend(sheet.weapons.iter().filter_map(|weapon| {
        Row::labelled(&weapon.name, weapon_words(&weapon.gripped(sheet.grip)))
    }));
    rows.extend(sheet.armor.iter().filter_map(|armor| {
        let figures = format!(
            "physical {}, supernatural {}",
            armor.resistance(false),
            armor.resistance(true)
        );
        Row::labelled(
            &armor.name,
            figures + &qualities(&armor.qualities, armor.wear),
        )
    }));
    for technique in &sheet.techniques {
        rows.extend(Row::labelled(&technique.name.title(), technique.summary()));
    }
    let unwritten: Vec<&str> = sheet.unwritten.iter().map(|name| &**name).collect();
    rows.extend(Row::labelled("Needs a line", unwritten.join(", ")));
    for &kind in PeculiarityKind::ALL {
        rows.extend(Row::labelled(
            &capitalised(kind.plural()),
            peculiarity_words(sheet, kind),
        ));
    }
    rows
}
