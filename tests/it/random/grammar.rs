//! Random lines that a GM might type, drawn from the text files beside this one.

use std::collections::HashMap;
use std::rc::Rc;

use fray::model::{Game, System};
use proptest::prelude::{BoxedStrategy, Just, Strategy};
use proptest::test_runner::TestRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::games::{Choice, Step};

#[derive(Clone)]
pub struct Grammar {
    rules: Rc<HashMap<&'static str, Vec<&'static str>>>,
}

impl Grammar {
    pub fn new<G: Game>() -> Self {
        let own = match G::SYSTEM {
            System::Dnd5e => include_str!("dnd5e.txt"),
            System::L5r => include_str!("l5r.txt"),
        };
        let lines = include_str!("shared.txt").lines().chain(own.lines());
        let mut rules = HashMap::<_, Vec<_>>::new();
        for line in lines.filter(|line| !line.starts_with('#')) {
            let (name, choices) = line.split_once(" =").unwrap();
            let choices = choices.split('|').map(str::trim);
            rules.entry(name).or_default().extend(choices);
        }
        Self {
            rules: Rc::new(rules),
        }
    }

    pub fn has_command(&self, name: &str) -> bool {
        self.rules
            .values()
            .flatten()
            .any(|choice| choice.split(' ').next() == Some(name))
    }

    /// The text of a rule.
    pub fn text(&self, rule: &'static str) -> BoxedStrategy<String> {
        let grammar = self.clone();
        let draw = move |(), mut random| grammar.draw(rule, &mut random);
        Just(()).prop_perturb(draw).boxed()
    }

    /// Like `text`, but one in eight has an odd word or value in it.
    pub fn line(&self, rule: &'static str) -> BoxedStrategy<String> {
        let grammar = self.clone();
        let spoil_some = move |line: String, mut random: TestRng| {
            if random.random_ratio(1, 8) {
                grammar.with_odd_word(&line, &mut random)
            } else {
                line
            }
        };
        self.text(rule).prop_perturb(spoil_some).boxed()
    }

    /// A command, or a reply if a question is open.
    pub fn command_or_reply(&self) -> BoxedStrategy<Choice<String>> {
        (self.line("command"), self.line("reply"))
            .prop_map(|(idle, asked)| Choice { idle, asked })
            .boxed()
    }

    /// A party and some foes up to the call for initiative, and then the rest of a game.
    pub fn game<T: Step>(
        &self,
        opening_step: fn(String) -> T,
        rest: impl Strategy<Value = Vec<Choice<T>>> + 'static,
    ) -> BoxedStrategy<Vec<Choice<T>>> {
        let join = move |(opening, rest): (String, Vec<_>)| {
            let opening = opening.split(';').map(|line| opening_step(line.into()));
            opening.map(Choice::always).chain(rest).collect()
        };
        (self.text("opening"), rest).prop_map(join).boxed()
    }

    fn draw(&self, rule: &str, random: &mut TestRng) -> String {
        let mut rest = *self.rules[rule].choose(random).unwrap();
        let mut drawn = String::new();
        while let Some((before, slot)) = rest.split_once('{') {
            let (inner, after) = slot.split_once('}').unwrap();
            drawn += before;
            drawn += &self.draw(inner, random);
            rest = after;
        }
        drawn + rest
    }

    /// Replaces a word other than the first, or adds one at the end.
    fn with_odd_word(&self, line: &str, random: &mut TestRng) -> String {
        let odd = format!("{} ", self.draw("odd", random));
        let mut words: Vec<_> = line.split_inclusive([' ', '=']).collect();
        let place = random.random_range(0..=words.len()).max(1);
        match words.get_mut(place) {
            Some(word) => *word = &odd,
            None => words.push(&odd),
        }
        words.concat()
    }
}
