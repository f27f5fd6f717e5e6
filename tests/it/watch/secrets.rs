//! Changing a secret changes nothing that the players get: the JSON, the page's feed, the recap, or
//! any seat.

use std::sync::LazyLock;

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Creature, Roster, Side};
use fray::watch::recap::Reader;
use fray::watch::{Follower, Watched};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{board, recap, seats};
use crate::random::games::{Choice, Steps, play_games, runner};
use crate::random::grammar::Grammar;
use crate::support::{Table, assert_lacks, share};

/// Whose secret a line changes. `@` stands for that creature, and `#` for a number.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Whose {
    Anyone,
    NoPlayers,
    Foe,
    /// As a foe's, but the words for its state may change.
    Health,
    /// A foe that the players see as down, dead or not.
    Fallen,
    Disguised,
    Hidden,
}

type Secrets = &'static [(Whose, &'static [&'static str])];

const SHARED: Secrets = &[
    (
        Whose::Anyone,
        &[
            "note @ Zzyzx #",
            "title Zzyzx #",
            "roll #d6",
            "encounter new Zzyzx#",
        ],
    ),
    (
        Whose::Anyone,
        &[
            "add Zzyzx 9 hidden=yes at=#",
            "add Zzyzx hidden=yes at=#",
            "add Zzyzx x# into=Zzyzx",
        ],
    ),
    // A player sees the counters of their own character.
    (Whose::NoPlayers, &["counter @ Zzyzx #/9"]),
    (Whose::Disguised, &["set @ name=Zzyzx#"]),
    (
        Whose::Hidden,
        &[
            "condition @ Zzyzx",
            "set @ name=Zzyzx#",
            "set @ public-name=Zzyzx",
            "damage @ 1",
        ],
    ),
    (
        Whose::Hidden,
        &[
            "move @ up",
            "move @ down",
            "initiative @ #",
            "initiative @ #0",
        ],
    ),
];
const IN_5E: Secrets = &[
    (
        Whose::Foe,
        &[
            "set @ ac=#",
            "set @ dex=# wis-save=# init=#",
            // Fast enough that Exhaustion cannot stop it, which would end a Dodge in plain sight.
            "set @ speed=3# cr=#",
            "set @ resist=fire",
            "temp @ #",
        ],
    ),
    (
        Whose::Foe,
        &[
            "set @ legendary-resistance=#/9",
            "set @ spent=none",
            "action @ Zzyzx +# 1d6",
            "set @ evasion=yes",
        ],
    ),
    (
        Whose::Anyone,
        &[
            "add goblin warrior x2 hidden=yes at=#",
            "add wolf hidden=yes at=#",
        ],
    ),
    (
        Whose::Foe,
        &[
            "set @ immune=fire,frightened",
            "set @ vulnerable=cold",
            "set @ regeneration=#,fire",
        ],
    ),
    (
        Whose::Fallen,
        &[
            "damage @ 9000",
            "stabilize @",
            "set @ death-saves=yes",
            "set @ regeneration=#,zero",
        ],
    ),
    (Whose::Health, &["set @ max-hp=#00", "heal @ #"]),
];
const IN_L5R: Secrets = &[
    (
        Whose::Foe,
        &[
            "set @ armor=#",
            "set @ martial=# fitness=#",
            "set @ focus=# vigilance=# honor=#",
            "set @ weapon=yari",
        ],
    ),
    (
        Whose::Foe,
        &[
            "set @ damaged=armor",
            "set @ weapon=tetsubo grip=2",
            "set @ parry=yes",
        ],
    ),
    (
        Whose::Fallen,
        &[
            "set @ dead=yes",
            "condition @ dying #",
            "condition @ bleeding",
        ],
    ),
    (
        Whose::Anyone,
        &["add bandit x2 hidden=yes at=#", "add ronin hidden=yes at=#"],
    ),
];

fn fits<G: Watched>(whose: Whose, creature: &Creature<G>, roster: &Roster<G>) -> bool {
    match whose {
        Whose::Anyone => true,
        Whose::NoPlayers => !creature.is_pc(),
        Whose::Foe => creature.side == Side::Foe,
        Whose::Health => {
            creature.side == Side::Foe && G::takes_turns(creature) && creature.conditions.is_empty()
        }
        Whose::Fallen => creature.side == Side::Foe && G::is_down(creature),
        Whose::Disguised => !creature.public_name.is_empty(),
        Whose::Hidden => {
            // What it has summoned moves with it, in plain sight.
            let has_summoned = roster
                .iter()
                .any(|other| other.summoner == Some(creature.id));
            creature.hidden && creature.conditions.is_empty() && !has_summoned
        }
    }
}

fn told<G: Watched>(table: &mut Table<G>) -> (serde_json::Value, String, serde_json::Value) {
    (board(table), recap(table, Reader::Players), seats(table))
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Step {
    Line(String),
    /// Changed, and then undone. `place` counts round the creatures that fit.
    Secret {
        whose: Whose,
        place: usize,
        line: String,
    },
}

fn game(grammar: &Grammar, own: Secrets) -> impl Strategy<Value = Vec<Choice<Step>>> {
    let template =
        select([SHARED, own].concat()).prop_flat_map(|(whose, lines)| (Just(whose), select(lines)));
    let secret = (template, 0..60_usize, 1..=9_u8).prop_map(|((whose, line), place, number)| {
        let line = line.replace('#', &number.to_string());
        Step::Secret { whose, place, line }
    });
    let pair = (grammar.command_or_reply(), secret)
        .prop_map(|(line, secret)| [line.map(Step::Line), Choice::always(secret)]);
    grammar.game(Step::Line, vec(pair, 100).prop_map(|pairs| pairs.concat()))
}

fn tag_of<G: Watched>(table: &mut Table<G>, whose: Whose, place: usize) -> Option<String> {
    let roster = &table.play().campaign().roster;
    let fitting: Vec<_> = roster
        .iter()
        .filter(|each| fits(whose, each, roster))
        .collect();
    let place = place.checked_rem(fitting.len())?;
    Some(fitting[place].tag.to_string())
}

fn blank_the_states_of_foes(board: &mut serde_json::Value) {
    for creature in board["creatures"].as_array_mut().unwrap() {
        if creature["side"] == "foe" {
            creature["state"] = "".into();
        }
    }
}

fn assert_has_no_target_number(seats: &serde_json::Value) {
    static FIGURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(DC|TN|AC|severity) [0-9]|[0-9]%").unwrap());
    for seat in seats.as_array().unwrap() {
        let asked = format!("{} {}", seat["questions"], seat["offers"]);
        assert!(!FIGURE.is_match(&asked), "{asked}");
    }
}

/// Returns how many secrets were changed.
fn play<G: Watched>(steps: &mut Steps<Step>) -> usize {
    let mut table = Table::<G>::new(&[]);
    let path = table.play().path().to_owned();
    let mut page = Follower::new(&path, &table.folder.saves()).unwrap();
    let mut changed = 0;
    while let Some(step) = steps.next_for(table.is_asked()) {
        let (whose, place, line) = match step {
            Step::Secret { whose, place, line } => (whose, place, line),
            // It would bring back the secret that was undone, which a later line may reveal.
            Step::Line(line) if line == "redo" => continue,
            Step::Line(line) => {
                let _ = table.enter(&line);
                assert_has_no_target_number(&seats(&mut table));
                continue;
            }
        };
        let Some(tag) = tag_of(&mut table, whose, place) else {
            continue;
        };
        let secret = line.replace('@', &tag);
        let mut before = told(&mut table);
        page.look();
        if table.enter(&secret).is_err() {
            continue;
        }
        let mut after = told(&mut table);
        assert_lacks(&format!("{after:?}"), "Zzyzx");
        assert_eq!(
            page.look(),
            before.0 != after.0,
            "the page is sent the board, when that changes: {secret}"
        );
        if matches!(whose, Whose::Health) {
            blank_the_states_of_foes(&mut before.0);
            blank_the_states_of_foes(&mut after.0);
        }
        // Any command lets the offers lapse.
        for seat in before
            .2
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .chain(after.2.as_array_mut().unwrap())
        {
            seat["offers"].take();
        }
        assert_eq!(before, after, "{secret}");
        table.run(&["undo"]);
        changed += 1;
    }
    changed
}

fn holds<G: Watched>(own: Secrets) {
    let games = share(3, 300);
    let changed = play_games(games, game(&Grammar::new::<G>(), own), 10, play::<G>);
    println!(
        "{}: {changed} secrets changed in {games} games",
        G::SYSTEM.title()
    );
}

#[test]
fn no_secret_shows_in_5e() {
    holds::<Dnd5e>(IN_5E);
}

#[test]
fn no_secret_shows_in_l5r() {
    holds::<L5r>(IN_L5R);
}

/// The test above changes a secret after the fact. Here the secrets differ from the start, and are
/// played through.
#[test]
fn fights_that_differ_only_in_secrets_are_told_alike() {
    let story = |(number, [hp, ac, score, blow], defence): (u32, [u32; 4], &str)| {
        let lines = format!(
            "pc Aria 40 15;add Wight{number} {hp} {ac} dex={score} {defence}=fire public-name=Stranger at={score}\
             ;add Shade{number} {hp} {ac} hidden=yes at=1;initiative a 30;initiative;attack b by=a +5 2d6 fire;hit;9\
             ;damage c {blow};condition b prone until=end:c;next;damage a 3;next;damage a 20;4;53;damage b {blow};next;end"
        );
        let mut table = Table::<Dnd5e>::new(&[]);
        let mut story = Vec::new();
        for line in lines.split(';') {
            table.run(&[line]);
            story.push(told(&mut table));
        }
        story
    };
    let first = story((0, [200, 5, 3, 1], "resist"));
    let figures = [200..900_u32, 5..25, 3..20, 1..40];
    let secrets = (1..100_u32, figures, select(&["resist", "vulnerable"]));
    let outcome = runner(share(4, 100)).run(&secrets, |secrets| {
        prop_assert_eq!(&story(secrets), &first);
        Ok(())
    });
    outcome.unwrap();
}

fn a_duel() -> Table<L5r> {
    Table::new(&[
        "pc Akio composure=3 at=5",
        "add Goro composure=3 at=6",
        "stance all water",
        "duel a,b",
    ])
}

#[test]
fn a_bid_shows_nowhere_until_both_are_made() {
    let after = |first_bid: &str| {
        let mut table = a_duel();
        table.run(&[first_bid]);
        board(&mut table)
    };
    assert_eq!(after("Akio: 0"), after("Akio: 4"));
    assert_eq!(after("Goro: 0"), after("Goro: 4"));
}

#[test]
fn a_prediction_and_a_foes_own_technique_are_not_named() {
    let mut table = a_duel();
    table.run(&["0", "0", "option dice=ask"]);
    let before = board(&mut table);
    table.run(&[
        "predict Goro fire",
        "technique Goro zzyzx skill=fitness tn=1 armor=+1",
        "use zzyzx by=Goro",
        "1s",
    ]);
    assert_eq!(board(&mut table), before);
}
