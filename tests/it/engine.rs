//! The engine as another crate uses it.

use fray::dice::{Random, Roller};
use fray::engine::{Automatic, ByHand, Decider, Engine};
use fray::model::dnd5e::{Answer, Dnd5e, Question};
use fray::model::l5r::L5r;
use fray::model::{Action, Campaign, State};
use fray::rules::Rules;

use crate::support::Table;

/// Gives these totals, last first, and then leaves questions open.
struct Totals(Vec<i64>);

impl Decider<Dnd5e> for Totals {
    fn roller(&mut self) -> Option<&mut dyn Roller> {
        None
    }

    fn answer(&mut self, _: &Campaign<Dnd5e>, _: &Question) -> Option<Answer> {
        self.0.pop().map(|total| Answer::Total { total, bonus: 0 })
    }
}

fn party() -> (State<Dnd5e>, <Dnd5e as Rules>::Content) {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15", "pc Bram 40 15"]);
    let state = table.play().state().clone();
    let content = Dnd5e::content(&state.campaign).unwrap();
    (state, content)
}

fn initiatives(campaign: &Campaign<Dnd5e>) -> Vec<Option<i32>> {
    campaign.roster.iter().map(|each| each.initiative).collect()
}

#[test]
fn it_can_be_sent_to_another_thread() {
    fn is_send<T: Send>() {}
    is_send::<Engine<L5r, Automatic<Random>>>();

    let (state, content) = party();
    let mut engine = Engine::new(state, &content, Automatic(Random::new(Some(1))));
    let play = move || {
        engine.play(vec![Action::CallInitiative]).unwrap();
        engine.campaign().fight.round
    };
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(play).join().unwrap()),
        1
    );
}

#[test]
fn what_the_decider_leaves_open_is_answered_afterwards() {
    let (state, content) = party();
    let mut engine = Engine::new(state, &content, Totals(vec![17]));
    engine.play(vec![Action::CallInitiative]).unwrap();
    let [ask] = &engine.asks().to_vec()[..] else {
        panic!("{:?}", engine.asks());
    };
    assert!(engine.play(vec![Action::Next]).is_err());
    assert!(engine.answer(ask, Answer::Yes).is_err());
    engine.answer(ask, Answer::Face(4)).unwrap();
    assert_eq!(initiatives(engine.campaign()), [Some(17), Some(4)]);
    assert!(engine.answer(ask, Answer::Face(4)).is_err());
}

#[test]
fn a_refused_action_changes_nothing() {
    let (state, content) = party();
    let mut engine = Engine::new(state.clone(), &content, ByHand::without_dice());
    assert!(engine.play(vec![Action::Next]).is_err());
    assert_eq!(*engine.state(), state);
    assert_eq!(engine.log(), []);
}

#[test]
fn the_fight_is_the_same_without_a_log() {
    let (state, content) = party();
    let engine = || Engine::new(state.clone(), &content, Automatic(Random::new(Some(1))));
    let mut logged = engine();
    let mut silent = engine().without_log();
    for action in [Action::CallInitiative, Action::Next, Action::Next] {
        logged.play(vec![action.clone()]).unwrap();
        silent.play(vec![action]).unwrap();
    }
    // Only a fight with a log has players who watch it.
    let mut unwatched = logged.state().clone();
    unwatched.campaign.fight.turn_in_sight = None;
    assert_eq!(*silent.state(), unwatched);
    assert_eq!(silent.log(), []);
    assert_ne!(logged.log(), []);
}
