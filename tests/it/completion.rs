//! Completion offers what fits the place in the line.

use std::fs;

use fray::command::{Completion, complete};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;

use crate::support::{Screen, Table, assert_has};

/// Ilse is a, the Wolf b, the Mage c and the Ogre e. It is the Wolf's turn.
const FIGHT: [&str; 6] = [
    "option dice=auto resolve=off",
    "pc \"Ilse Vane\" 30 14",
    "add wolf at=30",
    "add mage at=20",
    "add ogre at=10",
    "initiative a 1",
];

fn fight() -> Table<Dnd5e> {
    let mut table = Table::new(&FIGHT);
    table.run(&["initiative"]);
    table
}

/// Sae is a and acts, Ren is b, and the Bandit is c.
fn skirmish() -> Table<L5r> {
    Table::new(&[
        "option dice=auto",
        "pc Sae weapon=katana fire=4 distinctions=keen-eyes",
        "pc Ren weapon=yumi",
        "add bandit at=1",
        "technique a spark skill=theology tn=2 attack damage=2",
        "technique b gust skill=theology tn=2 attack damage=1",
        "initiative a 30",
        "initiative b 20",
        "stance all water",
        "initiative",
    ])
}

impl<G: Describe> Table<G> {
    fn completion(&mut self, line: &str) -> Completion {
        complete(self.play().context(), line, &[])
    }

    fn suggested(&mut self, line: &str) -> Vec<String> {
        texts(self.completion(line))
    }

    #[track_caller]
    fn note(&mut self, line: &str, text: &str) -> String {
        let mut choices = self.completion(line).choices.into_iter();
        choices.find(|it| it.text == text).expect(text).note
    }

    /// The line with the first suggestion put in.
    fn completed(&mut self, line: &str) -> String {
        let Completion { start, choices } = self.completion(line);
        format!("{}{}", &line[..start], choices.first().expect(line).text)
    }
}

fn texts(completion: Completion) -> Vec<String> {
    completion.choices.into_iter().map(|it| it.text).collect()
}

#[test]
fn actions_are_the_acting_creatures_or_those_of_by() {
    let mut table = fight();
    assert_eq!(table.suggested("use "), ["bite"]);
    assert_eq!(table.note("t ", "bite"), "+4, 1d6+2 piercing");
    assert_eq!(table.suggested("use by=ogre "), ["greatclub", "javelin"]);
    assert_eq!(table.suggested("attack a with="), ["bite"]);
    assert_eq!(table.suggested("attack a by=e with=j"), ["javelin"]);
    assert_eq!(table.suggested("use by=nobody "), [""; 0]);
}

#[test]
fn a_target_is_a_tag_with_its_name_and_never_the_attacker_or_the_dead() {
    let mut table = fight();
    table.run(&["damage e 999"]);
    assert_eq!(
        table.suggested("use bite "),
        ["a", "c", "pcs", "foes", "all"]
    );
    assert_eq!(table.note("attack ", "a"), "Ilse Vane");
    assert_eq!(table.completed("attack van"), "attack a");
    assert_eq!(table.completed("attack \"Ilse V"), "attack a");
    assert_eq!(table.completed("damage a,ma"), "damage a,c");
    assert_eq!(table.completed("attack a by=og"), "attack a by=e");
    assert_eq!(table.suggested("remove de"), ["dead"]);
}

#[test]
fn qualifiers_come_after_the_target_and_only_once() {
    let mut table = fight();
    let after_target = table.suggested("attack a adv ");
    let has = |word: &str| after_target.iter().any(|it| it == word);
    assert!(
        has("pack") && has("dis") && has("with="),
        "{after_target:?}"
    );
    assert!(!has("adv") && !has("c") && !has("fire"), "{after_target:?}");
    assert_eq!(table.suggested("attack a by=e pa"), [""; 0]);
    assert_has(&table.note("attack a ", "far"), "5 ft");
}

#[test]
fn a_damage_type_follows_only_an_amount() {
    let mut table = fight();
    assert_eq!(table.suggested("damage a "), [""; 0]);
    assert_eq!(table.suggested("damage a 2d6 fi"), ["fire"]);
    assert_eq!(table.suggested("damage a 2d6 fire co"), ["cold"; 0]);
    assert_eq!(table.suggested("save a d"), ["dex"]);
    assert_eq!(table.suggested("save a dex 12 fi"), [""; 0]);
    assert_eq!(table.suggested("save a dex 12 8 fi"), ["fire"]);
    assert_eq!(table.suggested("save a dex 12 fail=pro"), ["prone"]);
}

#[test]
fn conditions_follow_who_and_clear_offers_only_those_held() {
    let mut table = fight();
    table.run(&["condition a poisoned", "condition b blinded"]);
    assert_eq!(
        table.completed("condition a blinded,res"),
        "condition a blinded,restrained"
    );
    assert_has(&table.note("condition a ", "restrained"), "Speed 0");
    assert_eq!(table.suggested("clear a "), ["poisoned"]);
    assert_eq!(
        table.suggested("condition a prone until="),
        ["start:", "end:"]
    );
    assert_eq!(
        table.completed("c a prone until=end:wo"),
        "c a prone until=end:b"
    );
}

#[test]
fn the_cursor_stands_in_for_who() {
    let mut table = fight();
    table.run(&["condition b blinded"]);
    let context = table.play().context();
    let wolf = [context.campaign.acting().unwrap().id];
    assert_eq!(texts(complete(context, "clear bl", &wolf)), ["blinded"]);
    assert_eq!(texts(complete(context, "clear a bl", &wolf)), [""; 0]);
    assert_eq!(texts(complete(context, "damage 7 fi", &wolf)), ["fire"]);
}

#[test]
fn spells_are_the_casters_own_until_none_of_those_fits() {
    let mut table = fight();
    assert_eq!(table.suggested("cast by=c fi"), ["fireball"]);
    assert_eq!(table.note("cast by=c ", "fireball"), "Level 3 Evocation");
    assert_eq!(table.suggested("cast by=c hold-p"), ["hold-person"]);
    assert_eq!(table.suggested("cast by=c hold person ")[0], "a");
    assert_eq!(table.suggested("cast chromatic-orb a th"), ["thunder"]);
    assert_eq!(table.suggested("cast fireball a le"), ["level="]);
}

#[test]
fn an_offer_is_suggested_while_it_stands() {
    let mut table = fight();
    table.run(&["add knight at=5", "option dice=ask"]);
    assert_eq!(table.suggested("use by=f par"), [""; 0]);
    table.run(&["attack f +5 1", "18"]);
    assert_eq!(table.note("use par", "parry"), "on offer to Knight");
}

#[test]
fn fields_options_and_pools_have_their_values_and_notes() {
    let mut table = fight();
    table.run(&["counter a ki 2/5"]);
    assert_eq!(table.completed("option resolve=na"), "option resolve=named");
    assert_eq!(table.completed("set a resist=+fi"), "set a resist=+fire");
    assert_has(&table.note("set a ", "max-hp="), "HP maximum");
    assert_eq!(table.note("counter a ", "ki"), "2/5");
    assert_eq!(table.suggested("counter b k"), [""; 0]);
    assert_eq!(table.suggested("add wolf at="), [""; 0]);
}

#[test]
fn a_correction_completes_its_command() {
    let mut table = fight();
    assert_eq!(table.completed("but -2 cond"), "but -2 condition");
    assert_eq!(
        table.completed("instead condition a pro"),
        "instead condition a prone"
    );
}

#[test]
fn in_l5r_techniques_weapons_and_advantages_are_the_actors_own() {
    let mut table = skirmish();
    assert_eq!(table.suggested("use "), ["spark"]);
    assert_eq!(table.suggested("use by=ren "), ["gust"]);
    assert_eq!(table.suggested("use spark ")[..2], ["c", "b"]);
    assert_eq!(
        table.note("strike c with=", "katana"),
        "damage 4, deadliness 5"
    );
    assert_eq!(table.suggested("strike c with=y"), [""; 0]);
    assert_eq!(table.suggested("strike c kee"), ["keen-eyes"]);
    assert_eq!(table.suggested("prepare b "), ["yumi", "none"]);
    assert_eq!(table.note("stance a ", "fire"), "4");
    assert_eq!(table.suggested("technique exp"), ["export"]);
    assert_eq!(table.suggested("technique a flare ring=fi"), ["fire"]);
}

#[test]
fn a_path_completes_one_folder_at_a_time() {
    let files = tempfile::tempdir().unwrap();
    fs::create_dir(files.path().join("my foes")).unwrap();
    for name in ["my foes/Orc.json", "my foes/.hidden", "party.csv"] {
        fs::write(files.path().join(name), "").unwrap();
    }
    let root = files.path().display();
    let mut table = fight();
    assert_eq!(
        table.suggested(&format!("import {root}/")),
        ["my foes/", "party.csv"]
    );
    assert_eq!(
        table.suggested(&format!("import {root}/my foes/")),
        ["Orc.json"]
    );
    for opening in ["import --update ", "import \"", "house use resolve "] {
        let completed = table.completed(&format!("{opening}{root}/my foes/o"));
        assert_eq!(completed, format!("{opening}{root}/my foes/Orc.json"));
    }
    assert_eq!(table.suggested("import --"), ["--update"]);
    assert_eq!(table.suggested(&format!("import {root}/absent/")), [""; 0]);
    assert_eq!(
        table.suggested(&format!("house reset resolve {root}/")),
        [""; 0]
    );
    assert_eq!(
        skirmish().suggested(&format!("technique export {root}/p")),
        ["party.csv"]
    );
}

#[test]
fn a_line_cut_anywhere_has_a_start_within_it() {
    let mut table = fight();
    for line in [
        "  attack “Ilse Vane”, ō by = 'c' with=é:ü, x",
        "but  −2  import 'é/ü",
        "set a name='Ōld Tom' resist = +fire , ",
        "use\u{3000}bite\u{a0}a =",
    ] {
        for (end, _) in line.char_indices().chain([(line.len(), ' ')]) {
            let typed = &line[..end];
            assert!(
                typed.is_char_boundary(table.completion(typed).start),
                "{typed}"
            );
        }
    }
}

#[test]
fn on_the_screen_tab_goes_from_the_action_to_its_target() {
    let mut screen = Screen::after::<Dnd5e>(&[&FIGHT[..], &["initiative"]].concat());
    assert_has(&screen.press("t<tab>il<tab>").text(), ": use bite a");
}
