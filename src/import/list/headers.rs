//! What a column's header may be called.

use crate::import::prose::term;
use crate::limits;
use crate::model::dnd5e::Ability;
use crate::model::l5r::{Ring, Skill};
use crate::words::{Word, fold};

/// Each meaning, and its other spellings without their spaces or marks.
const HEADERS: &[(&str, &str)] = &[
    (
        "name",
        "character charactername charname pcname partymember partymembername member hero heroes party adventurer creature creaturename \
         combatant combatantname samurai fullname",
    ),
    (
        "player",
        "playername playedby isplayer pc ispc playercharacter",
    ),
    ("monster", "ismonster npc isnpc enemy isenemy foe isfoe"),
    (
        "monster-name",
        "npcname enemyname foename monsters npcs enemies foes",
    ),
    ("hidden", "ishidden"),
    ("public-name", ""),
    ("side", "team faction allegiance"),
    (
        "hp",
        "hitpoints hitpoint health hps hits life avghp averagehp hpmaxcurrent hpcurrentmax maxcurrenthp currentmaxhp",
    ),
    (
        "max-hp",
        "hpmax maximumhp hpmaximum maxhitpoints maximumhitpoints hitpointsmax hitpointmax hitpointmaximum \
         maxhealth totalhp",
    ),
    (
        "current-hp",
        "hpcurrent curhp currhp currenthitpoints currenthealth",
    ),
    ("temp-hp", "temp temporaryhp temporaryhitpoints thp"),
    ("hit-dice", "hpdice hpformula"),
    ("ac", "armorclass armourclass"),
    ("armor", "armour"),
    ("speed", "speeds movement move walk walkspeed walkingspeed"),
    ("initiative", "init ini"),
    (
        "init-bonus",
        "initiativebonus initiativemodifier initiativemod initmod initmodifier bonus modifier",
    ),
    ("str", "strength"),
    ("dex", "dexterity"),
    ("con", "constitution"),
    ("int", "intelligence"),
    ("wis", "wisdom"),
    ("cha", "charisma"),
    ("saves", "savingthrows savthrows"),
    ("skills", ""),
    ("senses", ""),
    ("passive", "passiveperception passivewisdom pp"),
    ("resistances", "resistance resist damageresistances"),
    ("immunities", "immunity immune damageimmunities"),
    ("condition-immunities", ""),
    (
        "vulnerabilities",
        "vulnerability vulnerable damagevulnerabilities",
    ),
    ("size", ""),
    ("type", "creaturetype monstertype kind"),
    ("class", "school classlevel classandlevel"),
    ("level", "lvl lv characterlevel"),
    ("cr", "challenge challengerating"),
    ("xp", "exp experience experiencepoints"),
    ("source", "book"),
    ("note", "notes comment comments"),
    ("to-hit", "attackbonus atkbonus hitbonus attackmod hitmod"),
    ("damage", "dmg damagedice"),
    ("traits", "specialabilities"),
    ("actions", "attacks"),
    ("bonus actions", ""),
    ("reactions", ""),
    ("legendary actions", ""),
    ("endurance", "end"),
    ("composure", "comp"),
    ("focus", ""),
    ("vigilance", "vig"),
    ("honor", "honour"),
    ("rank", "schoolrank conflictrank"),
    ("glory", ""),
    ("martial", ""),
    ("scholar", ""),
    ("social", ""),
    ("artisan", ""),
    ("trade", ""),
    ("minion", "isminion"),
    ("fatigue", ""),
    ("strife", ""),
    ("void-points", "vp"),
    ("stance", ""),
    ("weapon", "weapons"),
];

/// For each ability, the columns that say they are its score, its modifier and its save.
pub const ABILITIES: [[&str; 3]; 6] = [
    ["str-score", "str-mod", "str-save"],
    ["dex-score", "dex-mod", "dex-save"],
    ["con-score", "con-mod", "con-save"],
    ["int-score", "int-mod", "int-save"],
    ["wis-score", "wis-mod", "wis-save"],
    ["cha-score", "cha-mod", "cha-save"],
];

pub fn meaning(header: &str) -> Option<&'static str> {
    if header.len() > limits::NAME {
        return None;
    }
    // `HP (max)` needs its brackets, and `Speed (ft)` does not.
    [header, header.split(['(', '[']).next()?]
        .into_iter()
        .find_map(|header| {
            let key: String = fold(header)
                .chars()
                .filter(|letter| letter.is_alphanumeric())
                .collect();
            spelt(&key)
                .or_else(|| of_ability(&key))
                .or_else(|| of_l5r(&key))
                .or_else(|| spelt(key.strip_suffix('s')?))
        })
}

fn spelt(key: &str) -> Option<&'static str> {
    let is_it = |&(meaning, others): &(&str, &str)| {
        meaning
            .chars()
            .filter(char::is_ascii_alphabetic)
            .eq(key.chars())
            || others.split_whitespace().any(|other| other == key)
    };
    HEADERS
        .iter()
        .copied()
        .find(is_it)
        .map(|(meaning, _)| meaning)
}

fn of_ability(key: &str) -> Option<&'static str> {
    let endings = [
        ("score", 0),
        ("mod", 1),
        ("modifier", 1),
        ("bonus", 1),
        ("save", 2),
        ("savingthrow", 2),
    ];
    let (name, column) = endings
        .into_iter()
        .find_map(|(ending, column)| Some((key.strip_suffix(ending)?, column)))?;
    Some(ABILITIES[term::<Ability>(spelt(name)?)? as usize][column])
}

fn of_l5r(key: &str) -> Option<&'static str> {
    let ring = term(key.trim_end_matches("ring")).map(Ring::word);
    ring.or_else(|| term(key.trim_start_matches("martialarts")).map(Skill::word))
}
