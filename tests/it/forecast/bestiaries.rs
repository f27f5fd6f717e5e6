//! Every built-in foe fights a standard party, with no refusal and no endless fight.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;

use super::{CASTERS, SKIRMISH, assert_goes_as_at_the_table, fight, logs, request, try_forecast};
use crate::support::{Sandbox, share};

/// The characters of a fight, without its foes.
fn party_of(lines: &str) -> String {
    let characters = lines.lines().filter(|line| line.starts_with("pc "));
    characters.collect::<Vec<_>>().join("\n")
}

fn fault_of<G: Describe>(fight: &Sandbox<G>, fights: usize) -> Option<String> {
    let report = match try_forecast(fight, &request(fights)) {
        Ok(report) => report,
        Err(why) => return Some(why.to_string()),
    };
    let tallies = || report.tallies.iter().map(|(_, tally)| tally);
    if tallies().any(|tally| tally.unfinished > 0) {
        return Some("a fight was endless".into());
    }
    if tallies().any(|tally| tally.refusals > 0) {
        let logs = logs(fight, fights).concat();
        let refusal = logs.lines().find(|it| it.starts_with("The rules refused"));
        return Some(refusal.unwrap_or("something was refused").into());
    }
    None
}

/// Some foes are also played with a log, to see that the fight goes the same way.
fn fight_every_foe<G: Describe>(party: &str, least_foes: usize, fights: usize) {
    let party = fight::<G>(party);
    let foes = G::bestiary(party.context()).unwrap().headings();
    assert!(foes.len() >= least_foes);
    let mut faults = Vec::new();
    for (place, foe) in foes.iter().enumerate() {
        let mut fight = party.fork();
        fight.run(&format!("add \"{}\"", foe.name));
        faults.extend(fault_of(&fight, fights).map(|fault| format!("{}: {fault}", foe.name)));
        if place % share(20, 3) == 0 {
            assert_goes_as_at_the_table(&fight, &super::report(&fight, share(1, 3)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_monster_of_2024() {
    fight_every_foe::<Dnd5e>(&party_of(CASTERS), 300, share(1, 10));
}

#[test]
fn every_monster_of_2014() {
    let party = format!("option edition=2014\n{}", party_of(CASTERS));
    fight_every_foe::<Dnd5e>(&party, 300, share(1, 10));
}

#[test]
fn every_l5r_foe() {
    fight_every_foe::<L5r>(&party_of(SKIRMISH), 15, share(3, 100));
}
