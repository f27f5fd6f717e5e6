//! One monster, written in every format, comes to one sheet.

use fray::model::Side;
use fray::model::dnd5e::{
    Ability, DamageType, Dc, FeatureKind, Limit, Protection, Size, Step, Weaponry,
};
use serde_json::{Value, json};

use super::{assumed, attack, feature, names, read, read_as, skipped};

pub const FILES: [(&str, &str); 13] = [
    ("stat block text", include_str!("files/page-2014.txt")),
    ("stat block text", include_str!("files/pdf-2024.txt")),
    (
        "stat block text",
        include_str!("files/homebrewery-legacy.md"),
    ),
    ("stat block text", include_str!("files/homebrewery-v3.md")),
    ("stat block text", include_str!("files/notes.md")),
    (
        "Improved Initiative",
        include_str!("files/improved-initiative.json"),
    ),
    ("5e-bits", include_str!("files/5e-bits.json")),
    ("Open5e v1", include_str!("files/open5e-v1.json")),
    ("Open5e v2", include_str!("files/open5e-v2.json")),
    ("5etools", include_str!("files/5etools.json")),
    ("Fight Club 5", include_str!("files/fight-club.xml")),
    ("Fantasy Statblocks", include_str!("files/obsidian.md")),
    ("CSV", include_str!("files/monsters.csv")),
];

#[test]
fn the_monster_has_its_figures_and_runs_its_actions() {
    let import = read(FILES[0].1);
    let sheet = &import.creatures[0].sheet;
    assert_eq!(
        (sheet.ac, sheet.max_hp, sheet.speed, sheet.size),
        (14, 45, 40, Size::Large)
    );
    assert_eq!(
        [Ability::Str, Ability::Dex, Ability::Int].map(|each| sheet.save_modifier(each)),
        [3, 4, -4]
    );
    assert_eq!(
        (sheet.block.cr, &sheet.block.hit_dice),
        ("2".parse().ok(), &"6d10+12".parse().ok())
    );
    let defence = |to| {
        sheet
            .defences
            .iter()
            .find(|each| each.to == to)
            .map(|each| (each.is, &each.unless[..]))
    };
    assert_eq!(
        defence(DamageType::Bludgeoning),
        Some((Protection::Resistant, &[Weaponry::Magical][..]))
    );
    assert_eq!(
        defence(DamageType::Fire),
        Some((Protection::Immune, &[][..]))
    );
    assert_eq!(attack(sheet, "Bite"), "5: 1d8+3 piercing, 1d4 fire");
    assert_eq!(
        feature(sheet, "Multiattack").steps,
        [Step::Use("Bite".into(), 2)]
    );
    let cinders = feature(sheet, "Cinders");
    let [Step::Save(save)] = &cinders.steps[..] else {
        panic!("no save")
    };
    assert_eq!(
        (cinders.limit, save.ability, save.dc, save.half),
        (Some(Limit::Recharge(5)), Ability::Dex, Dc::Fixed(12), true)
    );
    assert!(cinders.text.starts_with("The newt spits cinders"));
}

#[test]
fn every_format_gives_the_same_sheet() {
    let figures = |text| {
        let import = read(text);
        assert_eq!(
            (names(&import), skipped(&import)),
            (vec!["Kiln Newt"], vec![]),
            "{text}"
        );
        let mut sheet = import.creatures[0].sheet.clone();
        for feature in &mut std::sync::Arc::make_mut(&mut sheet.block).features {
            assert!(!std::mem::take(&mut feature.text).is_empty(), "{text}");
        }
        (import.creatures[0].side, sheet)
    };
    for (format, text) in FILES {
        assert_eq!(read_as(text).0, format);
        assert_eq!(figures(text), figures(FILES[0].1), "{text}");
    }
}

#[test]
fn improved_initiative_has_characters_and_json_in_strings() {
    let block = json!({"Name": "Wren", "Player": "player", "Challenge": "4", "HP": {"Value": 30}, "AC": {"Value": 15},
        "Abilities": {"Dex": 16}, "InitiativeModifier": 5});
    let character = json!({"StatBlock": block, "CurrentHP": 12}).to_string();
    let import = read(&json!({"ImprovedInitiative.PersistentCharacters.w": character}).to_string());
    let (side, sheet) = (import.creatures[0].side, &import.creatures[0].sheet);
    assert_eq!(
        (side, sheet.level, sheet.hp, sheet.max_hp, sheet.init),
        (Side::Pc, Some(4), 12, 30, Some(8))
    );
}

#[test]
fn a_5etools_copy_is_resolved_only_within_its_file() {
    let mut brew: Value = serde_json::from_str(include_str!("files/5etools.json")).unwrap();
    let change = json!({"action": {"mode": "removeArr", "names": "Multiattack"}});
    brew["monster"].as_array_mut().unwrap().extend([
        json!({"name": "Eft", "ac": [11], "_copy": {"name": "Kiln Newt", "source": "Pots", "_mod": change}}),
        json!({"name": "Stray", "_copy": {"name": "Oven Toad", "source": "Pans"}}),
        json!({"name": "Ring", "_copy": {"name": "Ring"}}),
    ]);
    let import = read(&brew.to_string());
    assert_eq!(names(&import), ["Kiln Newt", "Eft"]);
    let eft = &import.creatures[1].sheet;
    assert_eq!((eft.ac, eft.max_hp, eft.block.features.len()), (11, 45, 2));
    assert_eq!(
        skipped(&import)[0],
        "Stray: it is a copy of Oven Toad, which is not in this file"
    );
    assert!(skipped(&import)[1].starts_with("Ring: it is a copy of itself"));
}

#[test]
fn open5e_keeps_namesakes_apart_and_its_own_rows_are_read() {
    let imp = |hp, book| json!({"slug": book, "name": "Soot Imp", "hit_points": hp, "document__title": book});
    let import = read(&json!({"results": [imp(5, "Pots"), imp(9, "Pans")]}).to_string());
    assert_eq!(names(&import), ["Soot Imp", "Soot Imp (Pans)"]);

    let actions =
        json!([{"name": "Poke", "desc": "+3 to hit, reach 5 ft. Hit: 3 (1d6) fire damage."}])
            .to_string();
    let row = json!([{"model": "api.monster", "fields": {"name": "Soot Imp", "hit_points": 5, "actions_json": actions}}]);
    assert_eq!(
        attack(&read(&row.to_string()).creatures[0].sheet, "Poke"),
        "3: 1d6 fire"
    );
}

#[test]
fn fight_club_has_characters_bare_attacks_and_lairs() {
    let import = read(
        "<pc version='5'><character><name>Tolk</name><race><name>Dwarf</name><speed>25</speed></race>\
         <class><level>3</level></class><class><name>Cleric</name></class>\
         <abilities>17,10,14,8,14,12,</abilities><hpMax>31</hpMax><hpCurrent>9</hpCurrent></character></pc>",
    );
    let (side, sheet) = (import.creatures[0].side, &import.creatures[0].sheet);
    assert_eq!(
        (side, sheet.level, sheet.hp, sheet.max_hp, sheet.speed),
        (Side::Pc, Some(4), 9, 31, 25)
    );
    assert!(assumed(&import).contains(&"AC 10"));

    let import = read(
        "<compendium><monster><name>Eel</name><hp>9</hp><action><name>Nip</name><attack>Nip|+4|1d6+2</attack></action>\
         <legendary><name>Lair Actions</name></legendary><legendary><text>The pool boils.</text></legendary>\
         </monster></compendium>",
    );
    let eel = &import.creatures[0].sheet;
    assert_eq!(attack(eel, "Nip"), "4: 1d6+2");
    assert_eq!(
        (
            feature(eel, "Lair Actions").kind,
            eel.block.legendary_actions
        ),
        (FeatureKind::Lair, 0)
    );
}

#[test]
fn obsidian_notes_extend_each_other_and_other_games_are_skipped() {
    let more = [
        "name: Old Newt\nextends: Kiln Newt\nhp: 60",
        "name: Cog\nlayout: Basic Pathfinder 2e Layout\nac: 36\nhp: 250",
        "name: Eel\nhp: 9\ndesc: Melee Attack: +4",
    ];
    let fences = more
        .map(|yaml| format!("```statblock\n{yaml}\n```\n"))
        .concat();
    let import = read(&(fences + include_str!("files/obsidian.md")));
    assert_eq!(names(&import), ["Old Newt", "Kiln Newt"]);
    assert_eq!(
        (
            import.creatures[0].sheet.max_hp,
            import.creatures[0].sheet.ac
        ),
        (60, 14)
    );
    assert_eq!(
        skipped(&import)[0],
        "Cog: its layout is for a game other than 5e"
    );
    assert!(
        skipped(&import)[1].starts_with("Eel: line 15: the YAML cannot be read"),
        "{:?}",
        import.skipped
    );
}

#[test]
fn hard_spaces_and_decimal_points_change_nothing() {
    let (notes, bits) = (
        include_str!("files/notes.md"),
        include_str!("files/5e-bits.json"),
    );
    assert_eq!(
        read(&notes.replace(' ', "\u{a0}")).creatures,
        read(notes).creatures
    );
    assert_eq!(
        read(&bits.replace("\"min_value\": 5", "\"min_value\": 5.0")).creatures,
        read(bits).creatures
    );
}
