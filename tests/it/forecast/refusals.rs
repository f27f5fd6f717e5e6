//! A fight that cannot be played gets no figure, and is told what it lacks.

use fray::forecast::Request;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;

use super::{fight, report, request, try_forecast};
use crate::support::assert_has;

#[track_caller]
fn refusal<G: Describe>(lines: &str) -> String {
    let refused = try_forecast(&fight::<G>(lines), &request(1));
    refused.expect_err(lines).to_string()
}

#[test]
fn a_side_with_nobody_is_named() {
    let armed = "pc Aria 9 weapon=dagger";
    for (lines, why) in [
        ("", "the party has nobody in it: `pc NAME`"),
        ("add ogre", "the party has nobody in it"),
        (armed, "there is no foe to fight: `add NAME`"),
        (&format!("{armed}\nadd ogre\nset ogre hp=0"), "no foe"),
        (
            &format!("{armed}\nadd ogre\nset aria hp=0"),
            "on their feet",
        ),
    ] {
        assert_has(&refusal::<Dnd5e>(lines), why);
    }
}

/// Each command that the refusal quotes must mend what it names.
fn is_mended_as_advised<G: Describe>(lines: &str, who: &str) {
    let why = refusal::<G>(lines);
    assert_has(&why, &format!("{who} has nothing to attack with"));
    let quoted = why.split('`').skip(1).step_by(2);
    let commands: Vec<_> = quoted.filter(|it| it.contains(who)).collect();
    assert!(!commands.is_empty(), "{why}");
    for command in commands {
        let mut fight = fight::<G>(lines);
        fight.run(command);
        assert_eq!(report(&fight, 1).played(), 1, "{command}");
    }
}

#[test]
fn a_creature_with_no_attack_is_told_what_to_give_it() {
    is_mended_as_advised::<Dnd5e>("pc Aria 9\nadd ogre", "Aria");
    is_mended_as_advised::<Dnd5e>("pc Aria 9 weapon=dagger\nadd \"Old Tom\" 9", "Old Tom");
    is_mended_as_advised::<L5r>("pc Akio\nadd ronin", "Akio");
}

fn is_prepared_again_as_advised<G: Describe>(party: &str, foe: &str) {
    let request = Request {
        encounter: Some("Crypt".into()),
        ..request(1)
    };
    let with = |field: &str| {
        let lines = format!("{party}\nadd {foe} {field} into=Crypt");
        try_forecast(&fight::<G>(&lines), &request)
    };
    let why = with("").unwrap_err().to_string();
    assert_has(&why, "add it again");
    assert_eq!(with(why.split('`').nth(1).unwrap()).unwrap().played(), 1);
}

#[test]
fn a_prepared_foe_with_no_attack_is_to_be_added_again() {
    is_prepared_again_as_advised::<Dnd5e>("pc Aria 9 weapon=dagger", "Tom 9");
    is_prepared_again_as_advised::<L5r>("pc Akio weapon=katana", "Tom");
}
