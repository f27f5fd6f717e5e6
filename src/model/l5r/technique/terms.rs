//! The words of a technique's line.

use crate::words::{Refusal, Token, Word, fold, listed, nearest, refuse, without_repeats};

/// Each word as an example, with its help. They are in the order in which a line is written.
pub const TERMS: &[(&str, &str)] = &[
    (
        "skill=theology",
        "makes it an action; `weapon` is the weapon's skill, and of several the best is rolled",
    ),
    (
        "cost=1+",
        "makes it a purchase with opportunities; with + it can be bought again",
    ),
    (
        "on=hit",
        "makes it a trigger: hit, damage-taken, crit-taken or crit-dealt",
    ),
    ("ring=fire", "the only ring that it can be used with"),
    ("tn=3", "an action's TN"),
    (
        "when=martial,hit",
        "the checks that can buy a purchase: skills, groups, types of action, `hit`",
    ),
    (
        "attack",
        "an action's type; also scheme, support and movement",
    ),
    ("invocation", "what an action is; or kiho, shuji or maho"),
    (
        "strike",
        "it counts as a Strike, so it can buy a critical strike",
    ),
    ("iaijutsu", "it draws a sheathed weapon"),
    (
        "targets=ring",
        "the most targets of an action; 1 unless given",
    ),
    (
        "range=1-3",
        "the bands that an action reaches, for a remark",
    ),
    (
        "damage=ring+2*bonus",
        "damage. A sum has numbers, ring, rank, ranks, bonus, pairs, spent, armor, damage, deadliness, vigilance, and names of rings and skills",
    ),
    ("supernatural", "the damage is of that kind"),
    ("direct", "the damage passes resistance"),
    (
        "deadliness=4",
        "of the damage, against one who cannot defend",
    ),
    (
        "crit=deadliness+bonus",
        "a critical strike of that severity",
    ),
    ("heal=ring", "fatigue that is removed"),
    ("strife=2", "strife that is given, or with a minus removed"),
    ("gives=dazed", "conditions"),
    (
        "resist=fitness:3,air:4",
        "each target's check, with other TNs for some stances; a pass avoids gives= and crit=",
    ),
    (
        "burst=2",
        "the bonus successes that an action needs for all but its changes",
    ),
    ("armor=+2", "a change to physical resistance"),
    (
        "severity=-1",
        "a change to critical strikes taken, or to those of one blow",
    ),
    ("extra-damage=+2", "a change to hits made, or to one blow"),
    ("own-tn=+1", "a change to its bearer's checks"),
    (
        "tn-at=+1",
        "a change to checks aimed at its bearer, but for Support",
    ),
    ("against=attack", "narrows tn-at= to one type of action"),
    (
        "until=scene",
        "how long changes last: `turn`, as its user's next starts, or `scene`",
    ),
    (
        "as=guarded",
        "the name of the condition that holds the changes",
    ),
    ("to=self", "who gets all of it: `self` or `other`"),
    ("per=scene", "one use in each round, scene or session"),
    (
        "say=\"...\"",
        "a line for the log, for whatever does not fit",
    ),
];

/// The words of a line that have not been read yet. Only a whole word is taken for a term.
pub(super) struct Terms {
    unread: Vec<Token>,
}

/// The key of a pair, or a bare word, as words are compared.
fn key_of(word: &Token) -> String {
    fold(word.pair().map_or(&word.text, |(key, _)| key))
}

impl Terms {
    pub fn new(words: Vec<Token>) -> Result<Self, Refusal> {
        let keys: Vec<String> = words.iter().map(key_of).collect();
        for (place, word) in words.iter().enumerate() {
            if keys[..place].contains(&keys[place]) {
                refuse!("\"{}\" repeats a word that came before", word.text);
            }
        }
        Ok(Self { unread: words })
    }

    pub fn has(&self, key: &str) -> bool {
        self.place_of(key, true).is_some()
    }

    fn place_of(&self, key: &str, is_pair: bool) -> Option<usize> {
        let key = fold(key);
        let is_it = |word: &Token| word.pair().is_some() == is_pair && key_of(word) == key;
        self.unread.iter().position(is_it)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let place = self.place_of(name, false);
        place.map(|place| self.unread.remove(place)).is_some()
    }

    /// Those of a vocabulary that stand in the line.
    pub fn flags<W: Word>(&mut self) -> Vec<W> {
        let all = W::ALL.iter().copied();
        all.filter(|each| self.flag(each.word())).collect()
    }

    /// A refusal starts with the word at fault.
    pub fn value<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let Some(place) = self.place_of(key, true) else {
            return Ok(None);
        };
        let word = self.unread.remove(place);
        let (_, typed) = word.pair().unwrap_or_default();
        match read(typed.trim()) {
            Ok(value) => Ok(Some(value)),
            Err(why) => refuse!("{}: {why}", word.text),
        }
    }

    /// Refuses whatever is left. `usage` is what the line defines: `a trigger`.
    pub fn finish(&self, usage: &str) -> Result<(), Refusal> {
        self.refuse_unknown()?;
        match self.unread.first() {
            Some(stray) => refuse!("\"{}\" does not go with {usage}", stray.text),
            None => Ok(()),
        }
    }

    pub fn refuse_unknown(&self) -> Result<(), Refusal> {
        let known = known_words();
        for word in &self.unread {
            let key = key_of(word);
            let form = if word.pair().is_some() {
                format!("{key}=")
            } else {
                key.clone()
            };
            if known.iter().any(|each| fold(each) == form) {
                continue;
            }
            let mut near = nearest(&form, &known);
            let begun = known.iter().filter(|each| fold(each).starts_with(&key));
            near.extend(
                begun
                    .filter(|_| near.is_empty())
                    .take(3)
                    .collect::<Vec<_>>(),
            );
            if near.is_empty() {
                refuse!(
                    "\"{}\" is no word of a technique, and a name of several words takes hyphens; `help technique` lists the words",
                    word.text
                );
            }
            refuse!(
                "\"{}\" does not fit; did you mean {}?",
                word.text,
                listed(near, "or")
            );
        }
        Ok(())
    }
}

/// Each bare word, and each key with its equals sign.
pub(super) fn known_words() -> Vec<&'static str> {
    let listed = TERMS
        .iter()
        .filter_map(|(form, _)| form.split_inclusive('=').next());
    let types = super::ActionType::ALL.iter().map(|each| each.word());
    let disciplines = super::Discipline::ALL.iter().map(|each| each.word());
    without_repeats(listed.chain(types).chain(disciplines).collect())
}
