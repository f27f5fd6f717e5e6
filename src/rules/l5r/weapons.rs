//! Weapons in hand: which one is used, sheathing and readying, and the qualities that bear on that.

use super::{Cx, actions};
use crate::content::l5r::Content;
use crate::model::CreatureId;
use crate::model::l5r::{Check, Checks, Creature, Quality, Readiness, Skill, Technique, Weapon};
use crate::rules::Flow;
use crate::words::{Refusal, Slug, listed, refuse};

/// The scars that forbid a two-handed grip.
const LOST_HANDS: [&str; 2] = ["lost-arm", "lost-hand"];

/// Its own weapons, and then its limbs.
fn at_hand<'a>(content: &'a Content, wielder: &'a Creature) -> impl Iterator<Item = &'a Weapon> {
    wielder
        .sheet
        .weapons
        .iter()
        .chain(content.equipment.unarmed())
}

/// The first that it could Strike with, as it is gripped.
pub(super) fn in_hand(content: &Content, wielder: &Creature) -> Option<Weapon> {
    let mut ready = at_hand(content, wielder).filter(|weapon| weapon.is_in_hand());
    ready.find_map(|weapon| gripped(wielder, weapon).ok())
}

/// One who has lost a hand takes the grip that needs only the other.
fn gripped(wielder: &Creature, weapon: &Weapon) -> Result<Weapon, Refusal> {
    let sheet = &wielder.sheet;
    let lost = sheet
        .scars
        .iter()
        .find(|scar| LOST_HANDS.contains(&&***scar));
    let Some(scar) = lost.filter(|_| {
        weapon
            .grip(sheet.grip)
            .is_some_and(|grip| grip.needs_both_hands())
    }) else {
        return Ok(weapon.gripped(sheet.grip));
    };
    match weapon.grips.iter().find(|grip| !grip.needs_both_hands()) {
        Some(grip) => Ok(weapon.gripped(Some(grip.hands))),
        None => refuse!(
            "the {} needs two hands, and {} has the scar {}; with=WEAPON names another, and `set {} scars=` overrules that",
            weapon.name,
            wielder.name,
            scar.title(),
            wielder.tag
        ),
    }
}

/// The weapon that a technique is used with, as it is gripped: the one named, else the first that
/// is ready for it.
pub fn weapon_for(
    content: &Content,
    user: &Creature,
    technique: &Technique,
    named: Option<&Slug>,
) -> Result<Option<Weapon>, Refusal> {
    let Some(attempt) = technique.attempt() else {
        return Ok(None);
    };
    let is_armed_attack = attempt.is_attack()
        && attempt
            .skills
            .iter()
            .any(|skill| matches!(skill, Skill::Melee | Skill::Ranged));
    let is_needed = technique.needs_weapon() || named.is_some();
    if !is_needed && !is_armed_attack {
        return Ok(None);
    }
    let arts: Vec<Skill> = attempt
        .skills
        .iter()
        .copied()
        .filter(|skill| skill.is_martial_art())
        .collect();
    let suits = |weapon: &&Weapon| match named {
        Some(named) => weapon.id() == *named,
        None => arts.is_empty() || arts.contains(&weapon.gripped(user.sheet.grip).skill),
    };
    let can_be_drawn = |weapon: &Weapon| {
        attempt.is_iaijutsu || (attempt.is_attack() && weapon.has(Quality::Concealable))
    };
    let suitable: Vec<&Weapon> = at_hand(content, user)
        .filter(suits)
        .filter(|weapon| weapon.is_usable())
        .collect();
    let is_own = |weapon: &Weapon| user.sheet.weapons.contains(weapon);
    // Iaijutsu draws if it can. Anything else takes what is in hand before it draws a hidden blade.
    let preference = |weapon: &&&Weapon| match weapon.is_in_hand() {
        false if attempt.is_iaijutsu => 0,
        true if is_own(weapon) => 1,
        false if can_be_drawn(weapon) => 2,
        true => 3,
        false => 4,
    };
    let Creature { name, tag, .. } = user;
    let weapon = match suitable.iter().min_by_key(preference) {
        Some(weapon) => *weapon,
        None if !is_needed => return Ok(None),
        None if named.is_some() => {
            refuse!("that weapon is Destroyed; `set {tag} destroyed=none` mends it")
        }
        None => refuse!(
            "{} needs a {} weapon, and {name} has none",
            technique.name.title(),
            listed(arts.iter().map(Skill::to_string), "or")
        ),
    };
    match weapon.readiness {
        Readiness::Sheathed if can_be_drawn(weapon) => {}
        Readiness::Sheathed => refuse!(
            "{name}'s {} is sheathed; `prepare {tag} {}` draws it",
            weapon.name,
            weapon.id()
        ),
        Readiness::Unloaded => refuse!(
            "{name}'s {} has been used; `prepare {tag} {}` readies it again",
            weapon.name,
            weapon.id()
        ),
        Readiness::Ready => {}
    }
    gripped(user, weapon).map(Some)
}

/// For a weapon that the GM has named, and that is not of the skill which is rolled.
pub(super) fn remark_on_skill(cx: &mut Cx, check: &Check) {
    if let Some(weapon) = check.weapon()
        && check.skill.is_martial_art()
        && weapon.skill != check.skill
    {
        cx.say(format_args!(
            "The {} is no {} weapon",
            weapon.name, check.skill
        ));
    }
}

/// Says why one who has a weapon strikes with a limb.
pub(super) fn remark_on_sheath(cx: &mut Cx, check: &Check) -> Flow {
    let user = cx.get(check.who)?;
    let weapons = &user.sheet.weapons;
    let uses_a_limb = check.is_strike()
        && check
            .weapon()
            .is_some_and(|used| weapons.iter().all(|own| own.name != used.name));
    let sheathed = weapons
        .iter()
        .find(|weapon| weapon.readiness == Readiness::Sheathed);
    if let Some(weapon) = sheathed.filter(|_| uses_a_limb) {
        cx.say(format_args!(
            "{}'s {} is sheathed; `prepare {}` draws it",
            user.name, weapon.name, user.tag
        ));
    }
    Ok(())
}

/// It is out of its sheath now, and may need to be readied again.
pub(super) fn after_use(cx: &mut Cx, who: CreatureId, used: &Weapon) -> Flow {
    let name = cx.name(who);
    if used.has(Quality::Unholy) {
        cx.sheet(who)?.used_unholy = true;
    }
    let readiness = if used.has(Quality::Prepare) {
        Readiness::Unloaded
    } else {
        Readiness::Ready
    };
    if readiness == used.readiness {
        return Ok(());
    }
    let weapons = &mut cx.sheet(who)?.weapons;
    let is_it = |own: &&mut Weapon| {
        own.name == used.name && own.is_usable() && own.readiness == used.readiness
    };
    if let Some(weapon) = weapons.iter_mut().find(is_it) {
        weapon.readiness = readiness;
    }
    match readiness {
        Readiness::Unloaded => cx.say(format_args!(
            "{name}'s {} needs `prepare` before its next use",
            used.name
        )),
        _ => cx.say(format_args!("{name} draws the {}", used.name)),
    }
    Ok(())
}

/// The quality by which a weapon ignores this target's resistance, if it has one.
pub(super) fn passes_resistance(weapon: &Weapon, target: &Creature) -> Option<Quality> {
    let sheet = &target.sheet;
    let qualities = [
        (Quality::Sacred, sheet.otherworldly || sheet.tainted),
        (Quality::Unholy, sheet.otherworldly),
    ];
    let mut passing = qualities
        .into_iter()
        .filter(|&(quality, applies)| applies && weapon.has(quality));
    passing.next().map(|(quality, _)| quality)
}

/// Prepare Item. With no weapon named it readies the first that is not ready, or else some other item.
pub(super) fn prepare(cx: &mut Cx, who: CreatureId, named: Option<&Slug>) -> Flow {
    let creature = actions::able(cx, who)?;
    let name = &creature.name;
    let is_meant = |weapon: &&mut Weapon| {
        weapon.readiness != Readiness::Ready && named.is_none_or(|named| weapon.id() == *named)
    };
    let line = match (cx.sheet(who)?.weapons.iter_mut().find(is_meant), named) {
        (Some(weapon), _) => {
            weapon.readiness = Readiness::Ready;
            format!("{name} readies the {}", weapon.name)
        }
        (None, Some(named)) => format!("{name}'s {} is ready already", named.title()),
        (None, None) => format!("{name} prepares an item"),
    };
    cx.say(line);
    actions::finish(cx, who, &[Checks::Support])
}

/// To stow one weapon is Prepare Item. To start with all of them sheathed is no action.
pub(super) fn sheathe(cx: &mut Cx, who: CreatureId, named: Option<&Slug>) -> Flow {
    let name = cx.living(who)?.name.clone();
    let mut stowed = Vec::new();
    for weapon in &mut cx.sheet(who)?.weapons {
        if weapon.skill != Skill::Unarmed && named.is_none_or(|named| weapon.id() == *named) {
            weapon.readiness = Readiness::Sheathed;
            stowed.push(weapon.name.clone());
        }
    }
    if stowed.is_empty() {
        refuse!("{name} has no weapon to sheathe");
    }
    cx.say(format_args!(
        "{name} has sheathed the {}",
        listed(stowed, "and")
    ));
    if named.is_some() {
        actions::able(cx, who)?;
        actions::finish(cx, who, &[Checks::Support])?;
    }
    Ok(())
}
