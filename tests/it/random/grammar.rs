//! Random lines that a GM might type, drawn from the text files beside this one.

use std::collections::HashMap;

use fray::model::{Game, System};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub struct Grammar {
    rules: HashMap<&'static str, Vec<&'static str>>,
    pub random: StdRng,
}

impl Grammar {
    pub fn new<G: Game>(seed: u64) -> Self {
        let own = match G::SYSTEM {
            System::Dnd5e => include_str!("dnd5e.txt"),
            System::L5r => include_str!("l5r.txt"),
        };
        let mut rules = HashMap::<_, Vec<_>>::new();
        for line in include_str!("shared.txt")
            .lines()
            .chain(own.lines())
            .filter(|line| !line.starts_with('#'))
        {
            let (name, choices) = line.split_once(" =").unwrap();
            rules
                .entry(name)
                .or_default()
                .extend(choices.split('|').map(str::trim));
        }
        Self {
            rules,
            random: StdRng::seed_from_u64(seed),
        }
    }

    pub fn has_command(&self, name: &str) -> bool {
        self.rules
            .values()
            .flatten()
            .any(|choice| choice.split(' ').next() == Some(name))
    }

    pub fn draw(&mut self, rule: &str) -> String {
        let (mut rest, mut drawn) = (
            *self.rules[rule].choose(&mut self.random).unwrap(),
            String::new(),
        );
        while let Some((before, slot)) = rest.split_once('{') {
            let (inner, after) = slot.split_once('}').unwrap();
            drawn = drawn + before + &self.draw(inner);
            rest = after;
        }
        drawn + rest
    }

    /// A party and some foes, up to the call for initiative.
    pub fn opening(&mut self) -> Vec<String> {
        self.draw("opening").split(';').map(String::from).collect()
    }

    /// A reply or a command. One in eight has an odd word or value in it.
    pub fn line(&mut self, is_asked: bool) -> String {
        let line = self.draw(if is_asked { "reply" } else { "command" });
        if !self.random.random_ratio(1, 8) {
            return line;
        }
        let mut words: Vec<_> = line.split_inclusive([' ', '=']).map(String::from).collect();
        let place = self
            .random
            .random_range(0..=words.len())
            .max(words.len().min(1));
        words.splice(
            place..words.len().min(place + 1),
            [format!("{} ", self.draw("odd"))],
        );
        words.concat()
    }
}
