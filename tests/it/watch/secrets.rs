//! Changing a secret changes nothing that the players get: the JSON, the page's feed, or the recap.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Creature, Side};
use fray::watch::recap::Reader;
use fray::watch::{Follower, Watched};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::{board, recap};
use crate::random::grammar::Grammar;
use crate::support::{Table, assert_lacks, share};

/// Whose secret a line changes. `@` stands for that creature, and `#` for a number.
#[derive(Clone, Copy)]
enum Whose {
    Anyone,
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
            "counter @ Zzyzx #/9",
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
            "set @ speed=# cr=#",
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

fn fits<G: Watched>(whose: Whose, creature: &Creature<G>) -> bool {
    match whose {
        Whose::Anyone => true,
        Whose::Foe => creature.side == Side::Foe,
        Whose::Health => {
            creature.side == Side::Foe && G::takes_turns(creature) && creature.conditions.is_empty()
        }
        Whose::Fallen => creature.side == Side::Foe && G::is_down(creature),
        Whose::Disguised => !creature.public_name.is_empty(),
        Whose::Hidden => creature.hidden && creature.conditions.is_empty(),
    }
}

fn told<G: Watched>(table: &mut Table<G>) -> (serde_json::Value, String) {
    (board(table), recap(table, Reader::Players))
}

/// Returns how many secrets were changed.
fn play<G: Watched>(own: Secrets, seed: u64) -> usize {
    let (mut grammar, mut table) = (Grammar::new::<G>(seed), Table::<G>::new(&[]));
    let (mut played, mut changed, mut opening) =
        (format!("seed {seed}\n"), 0, grammar.opening().into_iter());
    let mut page = Follower::new(
        table.play().path().to_owned().as_path(),
        &table.folder.saves(),
    )
    .unwrap();
    for _ in 0..100 {
        let line = opening
            .next()
            .unwrap_or_else(|| grammar.line(!table.play().asks().is_empty()));
        played += &format!("{line}\n");
        let _ = table.enter(&line);
        let random = &mut grammar.random;
        let &(whose, lines) = [SHARED, own].concat().choose(random).unwrap();
        let Some(tag) = table
            .play()
            .campaign()
            .roster
            .iter()
            .filter(|each| fits(whose, each))
            .map(|each| each.tag)
            .choose(random)
        else {
            continue;
        };
        let secret = lines
            .choose(random)
            .unwrap()
            .replace('@', &tag.to_string())
            .replace('#', &random.random_range(1..=9).to_string());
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
            "the page is sent the board, when that changes: {played}{secret}"
        );
        for (board, _) in [&mut before, &mut after]
            .into_iter()
            .filter(|_| matches!(whose, Whose::Health))
        {
            let foes = board["creatures"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .filter(|each| each["side"] == "foe");
            foes.for_each(|foe| foe["state"] = "".into());
        }
        assert_eq!(before, after, "{played}{secret}");
        table.run(&["undo"]);
        changed += 1;
    }
    changed
}

fn holds<G: Watched>(own: Secrets) {
    let games = share(3, 300);
    let changed: usize = (0..games as u64).map(|seed| play::<G>(own, seed)).sum();
    println!(
        "{}: {changed} secrets changed in {games} games",
        G::SYSTEM.title()
    );
    assert!(
        changed > games * 10,
        "so few secrets were changed that little was tested"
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

/// The test above changes a secret after the fact. Here the secrets differ from the start, and are played through.
#[test]
fn fights_that_differ_only_in_secrets_are_told_alike() {
    let story = |seed| {
        let mut random = rand::rngs::StdRng::seed_from_u64(seed);
        let [hp, ac, score, blow]: [u32; 4] =
            [200..900, 5..25, 3..20, 1..40].map(|range| random.random_range(range));
        let defence = ["resist", "vulnerable"].choose(&mut random).unwrap();
        let lines = format!(
            "pc Aria 40 15;add Wight{seed} {hp} {ac} dex={score} {defence}=fire public-name=Stranger at={score}\
             ;add Shade{seed} {hp} {ac} hidden=yes at=1;initiative a 30;initiative;attack b by=a +5 2d6 fire;hit;9\
             ;damage c {blow};condition b prone until=end:c;next;damage a 3;next;damage a 20;4;53;damage b {blow};next;end"
        );
        let mut table = Table::<Dnd5e>::new(&[]);
        lines
            .split(';')
            .map(|line| (table.run(&[line]), told(&mut table)).1)
            .collect::<Vec<_>>()
    };
    let first = story(0);
    (1..share(5, 100)).for_each(|seed| assert_eq!(story(seed as u64), first, "seed {seed}"));
}
