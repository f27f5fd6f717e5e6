//! Saves of each released format open whole. The files in `tests/frozen` are never edited or made again.

mod format_2;

use serde_json::{Value, json};

use crate::support::{Folder, assert_has, assert_lacks, names};

fn creature(folder: &Folder, campaign: &str, name: &str) -> Value {
    folder.state(campaign)["creatures"]
        .as_array()
        .unwrap()
        .iter()
        .find(|each| each["name"] == name)
        .expect(name)
        .clone()
}

#[test]
fn each_format_keeps_its_log_and_undoes_to_the_start_and_back() {
    for (version, campaign, commands) in [
        (1, "vale", 26),
        (1, "road", 16),
        (2, "tower", 25),
        (2, "shrine", 21),
    ] {
        let folder = Folder::frozen(&version.to_string());
        let (state, log) = (
            folder.state(campaign),
            folder.output(&["log", campaign], ""),
        );
        insta::assert_snapshot!(format!("format_{version}_{campaign}"), log);
        let undone = folder.fray(&["run", campaign], "undo\n".repeat(commands + 1));
        assert_has(
            &undone.err,
            &format!("line {}: there is nothing to take back", commands + 1),
        );
        assert_eq!(folder.state(campaign)["creatures"], json!([]));
        folder.output(&["run", campaign], &"redo\n".repeat(commands));
        assert_eq!(
            (
                folder.state(campaign),
                folder.output(&["log", campaign], "")
            ),
            (state, log)
        );
    }
}

#[test]
fn format_1_plays_on_in_5e() {
    let folder = Folder::frozen("1");
    let state = folder.state("vale");
    assert_eq!(
        [&state["ask"]["kind"], &state["waiting"]],
        [&json!("resolve-table"), &json!(["Bram"])]
    );
    folder.output(
        &["run", "vale"],
        "53\nresume\npass\noption dice=auto\nencounter start Gate\nadd Bog Hound\n",
    );
    assert_eq!(
        creature(&folder, "vale", "Aria")["ac"],
        10,
        "by the house rule"
    );
    assert_eq!(
        creature(&folder, "vale", "Wolf 2")["hp"],
        11,
        "from the encounter"
    );
    assert_eq!(
        creature(&folder, "vale", "Bog Hound")["hp"],
        45,
        "from the library"
    );
}

#[test]
fn format_1_plays_on_in_l5r() {
    let folder = Folder::frozen("1");
    assert_eq!(folder.state("road")["ask"]["faces"], json!([1, 1, 1]));
    folder.output(
        &["run", "road"],
        "\noption dice=auto\nencounter start Ford\nadd Old Goro\n",
    );
    assert!(
        names(&creature(&folder, "road", "Akio")["conditions"]).contains(&"dazed"),
        "by the house rule"
    );
    assert_eq!(
        creature(&folder, "road", "Botan")["scars"],
        json!(["lost-eye"])
    );
    assert_eq!(
        creature(&folder, "road", "Ashigaru 2")["state"],
        "up",
        "from the encounter"
    );
    assert_eq!(
        creature(&folder, "road", "Old Goro")["endurance"],
        14,
        "from the library"
    );
}

/// Format 1 queued a correction as a copy of the whole creature, which the blow before it then left stale.
#[test]
fn format_1_corrections_that_wait_behind_a_blow_do_not_undo_it() {
    let folder = Folder::frozen("1");
    let waiting = folder.state("ferry");
    folder.output(&["run", "ferry"], "fail\n");
    let aria = creature(&folder, "ferry", "Aria");
    assert_eq!(
        [&aria["hp"], &aria["ac"], &aria["note"]],
        [&json!(28), &json!(17), &json!("hello, ferryman")]
    );
    let sheet = folder.output(&["run", "ferry"], "status a\n");
    ["ki 2/3", "Sword", "cold"]
        .iter()
        .for_each(|part| assert_has(&sheet, part));
    assert_eq!(creature(&folder, "ferry", "Skeleton")["hidden"], true);

    let answered = folder.state("ferry");
    folder.output(&["run", "ferry"], "back\n");
    assert_eq!(folder.state("ferry"), waiting);
    folder.output(&["run", "ferry"], "redo\n");
    assert_eq!(folder.state("ferry"), answered);
}

#[test]
fn a_foes_card_of_format_1_tells_the_players_nothing_of_its_sheet() {
    let folder = Folder::frozen("1");
    assert_has(
        &folder.output(&["log", "ferry"], "").to_lowercase(),
        "immune",
    );
    for arguments in [["log", "ferry", "--markdown"], ["watch", "ferry", "--json"]] {
        assert_lacks(&folder.output(&arguments, "").to_lowercase(), "immune");
    }
}

#[test]
fn format_1_at_a_question_of_opportunities_goes_on_or_back() {
    for (line, question, fatigue) in [("none\n", Value::Null, 4), ("back\n", "strike".into(), 0)] {
        let folder = Folder::frozen("1");
        folder.output(&["run", "yard"], line);
        assert_eq!(folder.state("yard")["ask"]["kind"], question);
        assert_eq!(creature(&folder, "yard", "Goro")["fatigue"], fatigue);
    }
}

/// The parts of `fray show --json` that the `.played` files record.
fn outline(state: &Value) -> String {
    let words = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let list = |value: &Value| value.as_array().unwrap().clone();
    let ask = match &state["ask"] {
        Value::Null => "nothing".into(),
        ask => ["kind", "who", "dc", "ac", "min", "max"]
            .map(|key| words(&ask[key]))
            .join(" "),
    };
    let mut waiting = names(&state["waiting"]);
    waiting.sort_unstable();
    let mut parts = vec![
        format!("round {}", state["round"]),
        format!("asks {ask}"),
        format!("waiting {}", waiting.join(",")),
    ];
    for creature in list(&state["creatures"]) {
        let mut facts = ["name", "hp", "state"]
            .map(|key| words(&creature[key]))
            .to_vec();
        facts.push(format!("ac={}", creature["ac"]));
        facts.push(format!(
            "legendary={}/{}",
            creature["legendary_actions"], creature["legendary_resistance"]
        ));
        facts.extend(list(&creature["conditions"]).iter().map(words));
        facts.extend(
            creature["concentration"]
                .as_str()
                .map(|spell| format!("concentrates={spell}")),
        );
        for action in list(&creature["actions"]) {
            if !action["uses_left"].is_null() && action["kind"] != "trait" {
                facts.push(format!(
                    "{}={}",
                    words(&action["name"]),
                    action["uses_left"]
                ));
            }
        }
        for counter in list(&creature["counters"]) {
            facts.push(format!("{}={}", words(&counter["name"]), counter["count"]));
        }
        parts.push(facts.join(" "));
    }
    parts.join("; ")
}

/// `NAME.played` has each line that 0.1.0 was given, and what it then showed. Nearly every question
/// in it is put off, taken up and answered. From each converted state, the next line must lead where
/// it did then.
fn goes_back_and_plays_on_at_every_step(campaign: &str, compared: fn(&str) -> String) {
    let folder = Folder::frozen("1/more");
    let record = folder.read(&format!("{campaign}.played"));
    let steps: Vec<_> = record
        .lines()
        .map(|step| step.split_once('\t').unwrap())
        .collect();
    let shown = || compared(&outline(&folder.state(campaign)));
    assert_eq!(shown(), compared(steps[steps.len() - 1].1));
    for (number, pair) in steps.windows(2).enumerate().rev() {
        let (_, before) = pair[0];
        let (line, after) = pair[1];
        folder.output(&["run", campaign], "back\n");
        assert_eq!(shown(), compared(before), "back to line {}", number + 1);
        folder.output(&["run", campaign], &format!("{line}\n"));
        assert_eq!(shown(), compared(after), "line {}: {line}", number + 2);
        folder.output(&["run", campaign], "back\n");
    }
}

#[test]
fn format_1_goes_on_from_each_question_of_an_attack() {
    goes_back_and_plays_on_at_every_step("blows", str::to_owned);
}

#[test]
fn format_1_goes_on_from_each_question_of_a_fall() {
    goes_back_and_plays_on_at_every_step("falls", str::to_owned);
}

#[test]
fn format_1_goes_on_from_each_question_of_a_spell() {
    // A casting now begins before its save and ends with its last condition, as 0.1.0's did not.
    goes_back_and_plays_on_at_every_step("spells", |outline| {
        let words = outline.split_inclusive([' ', ';']).map(str::trim);
        words
            .filter(|word| !word.starts_with("concentrates="))
            .collect::<String>()
            .replace(';', "")
    });
}

#[test]
fn format_1_keeps_a_condition_tied_to_its_caster() {
    for (answer, conditions) in [
        ("b: pass\n", json!(["frightened"])),
        ("b: fail\n", json!([])),
    ] {
        let folder = Folder::frozen("1/more");
        folder.output(&["run", "spells"], answer);
        assert_eq!(
            creature(&folder, "spells", "Ogre")["conditions"],
            conditions
        );
    }
}

#[test]
fn format_1_answers_the_questions_that_it_had_put_off() {
    for (campaign, answers, name, hp) in [
        ("blows", "a: pass\n", "Aria", 10),
        ("falls", "e: pass\n", "Zombie 2", 1),
        ("spells", "c: yes\n", "Adult Brass Dragon", 162),
    ] {
        let folder = Folder::frozen("1/more");
        folder.output(&["run", campaign], answers);
        assert_eq!(creature(&folder, campaign, name)["hp"], hp, "{campaign}");
    }
}

#[test]
fn format_1_plays_the_commands_that_waited_behind_but_in_their_order() {
    let folder = Folder::frozen("1/more");
    assert_eq!(creature(&folder, "queue", "Ogre")["conditions"], json!([]));
    folder.output(&["run", "queue"], "fail\n");
    let ogre = creature(&folder, "queue", "Big, Bad");
    assert_eq!(
        [&ogre["hp"], &ogre["conditions"]],
        [&json!(20), &json!(["prone"])]
    );
    for (name, hp) in [("Aria", 28), ("Bram", 25), ("Wolf", 11)] {
        assert_eq!(creature(&folder, "queue", name)["hp"], hp, "{name}");
    }
}

#[test]
fn format_1_keeps_its_house_tables_its_redo_stack_and_its_hand_edit() {
    let folder = Folder::frozen("1/more");
    folder.output(
        &["run", "abbey"],
        "redo\nredo\nresolve a\nundo\nundo\nredo\n",
    );
    let aria = creature(&folder, "abbey", "Aria");
    assert_eq!([&aria["note"], &aria["ac"]], [&json!("second"), &json!(13)]);
    assert_eq!(aria["counters"][0]["count"], 2);
    folder.output(
        &["run", "abbey"],
        "condition a masochistic\nencounter start Peak\n",
    );
    assert_eq!(creature(&folder, "abbey", "Aria")["ac"], 8);
    assert_eq!(creature(&folder, "abbey", "Adult Red Dragon 2")["hp"], 256);

    let undone = folder.fray(&["run", "abbey"], "undo\n".repeat(30));
    assert_has(&undone.err, "edited by hand");
    assert_eq!(creature(&folder, "abbey", "Aria")["hp"], 33);
}

#[test]
fn but_keeps_an_answer_that_was_given_after_the_upgrade() {
    let folder = Folder::frozen("1");
    folder.output(&["run", "vale"], "53\nbut note b watching\n");
    assert_eq!(folder.state("vale")["ask"], Value::Null);
    assert_eq!(creature(&folder, "vale", "Aria")["ac"], 10);
}

#[test]
fn a_correction_reaches_over_several_commands_of_format_1_but_not_over_its_but() {
    let folder = Folder::frozen("1/more");
    let refused = folder.fray(&["run", "abbey"], "but -2 title Late\n");
    assert_has(&refused.err, "only 1 command can be played again");

    folder.output(&["run", "abbey"], "undo\nundo\n");
    let before = folder.state("abbey");
    folder.output(&["run", "abbey"], "but -2 title Late\n");
    assert_eq!(folder.state("abbey"), before);
}

#[test]
fn but_plays_a_command_of_format_1_again_with_its_dice() {
    let folder = Folder::frozen("1/more");
    let shown = folder.output(&["run", "abbey"], "undo\nundo\nbut temp a 1\n");
    assert_has(&shown, "d20 [3] +20 = 23 against AC 16");
    assert_has(&shown, "2d6 [2 1] = 3");
    assert_eq!(creature(&folder, "abbey", "Aria")["hp"], 31);
}

#[test]
fn format_1_keeps_what_has_a_name_that_now_means_something_else() {
    let folder = Folder::frozen("1/names");
    folder.output(&["run", "names"], "note all x\n");
    let sheets = folder.output(&["run", "names"], "status Hydra\nstatus Thug\n");
    assert_has(&sheets, "reaction counter 4/5");
    assert_has(&sheets, "Regeneration Action");
    assert_has(&sheets, "regains 5");
    let dragon = creature(&folder, "names", "Adult Red Dragon");
    assert_eq!(dragon["legendary_resistance"], 1);
    assert_eq!(dragon["counters"], json!([]));
    folder.output(&["run", "names"], "condition Thug wave-of-lethargy\n");
    assert_eq!(
        creature(&folder, "names", "Thug")["speed"],
        25,
        "by the house rule"
    );
}

#[test]
fn format_1_opens_with_as_many_actions_as_it_allowed_and_a_trait_besides() {
    let folder = Folder::frozen("1/names");
    let more: String = (1..200)
        .map(|number| format!("(name: \"A{number}\"),"))
        .collect();
    let before_its_action = "(name: \"Regeneration\", does";
    let saved = folder.read("names.ron");
    assert_eq!(saved.matches(before_its_action).count(), 1);
    folder.write(
        "names.ron",
        saved.replace(before_its_action, &(more + before_its_action)),
    );
    assert_has(&folder.output(&["run", "names"], "status Thug\n"), "A199");
}

#[test]
fn but_keeps_the_roll_of_a_trigger_of_format_1() {
    let folder = Folder::frozen("1/names");
    let shown = folder.output(&["run", "names"], "option dice=ask\nbut -2 title Late\n");
    assert_has(&shown, "Zombie: Undead Fortitude save, DC 10: d20 [13]");
}
