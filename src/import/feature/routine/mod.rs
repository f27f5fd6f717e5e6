//! Multiattack, and the other actions that are made of actions.

mod attacks;
mod deeds;
mod menu;
mod riders;
mod swaps;
#[cfg(test)]
mod tests;
mod words;

use self::deeds::{Place, in_turn, makes_any};
use self::menu::{Manner, Menu};
use self::words::{Subject, any};
use super::Reading;
use crate::import::cursor::Cursor;
use crate::import::left::Left;
use crate::import::pattern::Pattern;
use crate::model::dnd5e::{
    Clause, Event, Feature, FeatureKind, Predicate, Sequence, Step, Taken, Targets, Trigger,
};
use crate::words::fold;

pub fn is_multiattack(feature: &Feature) -> bool {
    fold(&feature.name).starts_with("multiattack")
}

/// Returns whether the entry at this place is made of the others. If not, it is as it was.
pub(super) fn read(readings: &mut [Reading], place: usize) -> bool {
    static MAY_BE_ONE: Pattern = Pattern::new("^[^.]* (?:makes?|attacks|uses) ");
    let Reading { feature, prose, .. } = &readings[place];
    let is_an_action = feature.kind != FeatureKind::Trait;
    if !(is_multiattack(feature) || is_an_action && MAY_BE_ONE.is_in(prose)) {
        return false;
    }
    let menu = Menu::new(feature, readings);
    let draft = Draft::new(feature, &menu).read(Cursor::new(prose));
    let Some((feature, left)) = draft.map(|draft| draft.put_on(feature.clone(), prose)) else {
        return false;
    };
    readings[place].feature = feature;
    readings[place].left = left;
    true
}

/// A routine, as far as it has been read.
#[derive(Clone)]
struct Draft<'a> {
    menu: &'a Menu<'a>,
    name: &'a str,
    is_multiattack: bool,
    subject: Subject,
    sequences: Vec<Sequence>,
    /// Its moves.
    before: Vec<Step>,
    after: Vec<Step>,
    triggers: Vec<Trigger>,
    left: Left,
}

impl<'a> Draft<'a> {
    fn new(feature: &'a Feature, menu: &'a Menu) -> Self {
        Self {
            menu,
            name: &feature.name,
            is_multiattack: is_multiattack(feature),
            subject: Subject::new(is_multiattack(feature)),
            sequences: Vec::new(),
            before: Vec::new(),
            after: Vec::new(),
            triggers: Vec::new(),
            left: Left::default(),
        }
    }

    /// Runs a reader, and keeps what it did only if that succeeds.
    fn attempt<T>(
        &mut self,
        cursor: &mut Cursor,
        read: impl FnOnce(&mut Self, &mut Cursor) -> Option<T>,
    ) -> Option<T> {
        let mut draft = self.clone();
        let read = cursor.attempt(|ahead| read(&mut draft, ahead))?;
        *self = draft;
        Some(read)
    }

    fn read(mut self, mut cursor: Cursor) -> Option<Self> {
        // More than any routine has. Each attempt copies the draft, so their number needs a bound.
        const MOST_SENTENCES: usize = 12;
        if !self.is_multiattack {
            self.rampage(&mut cursor);
            self.sentence_of_deeds(&mut cursor)?;
        }
        let readers = [
            Self::option,
            Self::remark,
            Self::sentence_of_deeds,
            Self::rider,
        ];
        for _ in 0..MOST_SENTENCES {
            let is_read = |read| self.attempt(&mut cursor, read).is_some();
            if !readers.into_iter().any(is_read) {
                cursor.leave_sentence(&mut self.left);
            }
        }
        cursor.leave_rest(&mut self.left);
        let is_whole = !self.sequences.is_empty() && self.sequences.iter().all(makes_any);
        is_whole.then_some(self)
    }

    /// It is offered after damage to a creature that was Bloodied before.
    fn rampage(&mut self, cursor: &mut Cursor) {
        static RAMPAGE: Pattern = Pattern::new(
            "^immediately after dealing damage to a creature that (?:is|was) already bloodied, ",
        );
        if cursor.skip(&RAMPAGE) {
            let when = vec![
                Predicate::OwnTurn,
                Predicate::Bloodied.of_other(),
                Predicate::NewlyBloodied.of_other().negated(),
            ];
            self.triggers.push(Trigger {
                taken: Taken::Offered,
                ..Trigger::new(Event::DealsDamage, when, Vec::new())
            });
        }
    }

    /// Its unknown end is left to the GM, if that is a clause of its own.
    fn sentence_of_deeds(&mut self, cursor: &mut Cursor) -> Option<()> {
        static OTHER_WAY: Pattern = Pattern::new(
            "^(?:or,? |alternatively,? |(?:while |when )?in (?:its )?[a-z ]+ form, (?:it can attack like an? [a-z]+ or )?)",
        );
        static GOES_ON: Pattern =
            Pattern::new("^(?:[^ ,]+ ){0,6}?(?:then|also) (?:can |mak|use|attack|cast)|^then,? ");
        static MORE: Pattern = Pattern::new("^,? (?:and|or) ");
        let has_attacks = self.sequences.iter().any(makes_any);
        if cursor.skip(&OTHER_WAY) {
            let others = self.deeds(cursor, Place::AfterOr)?;
            others.iter().all(makes_any).then_some(())?;
            self.sequences.retain(makes_any);
            self.sequences.extend(others);
        } else if has_attacks {
            GOES_ON.is_in(cursor.rest()).then_some(())?;
            cursor.skip_words("then, ");
            let more = self.deeds(cursor, Place::AfterAttacks)?;
            self.sequences = in_turn(&self.sequences, &more)?;
        } else {
            let first = self.deeds(cursor, Place::Start)?;
            self.sequences = match self.sequences.is_empty() {
                true => first,
                false => in_turn(&self.sequences, &first)?,
            };
        }
        self.attempt(cursor, Self::swap_among_them);
        let apart = [
            ", each against a different target",
            " against different targets",
        ];
        if any(cursor, &apart).is_some() {
            self.add_to_each(&Clause::Apart);
        }
        if !cursor.end_sentence() {
            let is_a_clause =
                cursor.sees(&MORE) || self.is_multiattack && words::ends_a_clause(*cursor);
            is_a_clause.then_some(())?;
            cursor.leave_sentence(&mut self.left);
        }
        Some(())
    }

    /// A sentence that adds something optional. That is the GM's to take, so a proviso on it needs
    /// only to be shown.
    fn option(&mut self, cursor: &mut Cursor) -> Option<()> {
        static PROVISO: Pattern<1> = Pattern::new("^(?:if|while|when) ([^,.]+), ");
        static AVAILABLE: Pattern = Pattern::new("^(?:available|its [a-z ]+ is available)$");
        static NOTE: Pattern<2> = Pattern::new(concat!(
            "^(?:(?:it is |<itself> is )?(flying|mounted|raging|underwater|grappling)(?: a creature)?",
            "|it has an? [a-z]+ (drawn))$",
        ));
        let sentence = cursor.sentence();
        let [proviso] = cursor.take(&PROVISO).unwrap_or_default();
        // That is a rider's.
        if proviso
            .split(' ')
            .any(|word| matches!(word, "hit" | "hits"))
        {
            return None;
        }
        let lengths: Vec<_> = self.sequences.iter().map(Vec::len).collect();
        self.attempt(cursor, |draft, ahead| {
            ahead.sentence_by(|it| draft.swap(it))
        })
        .or_else(|| cursor.sentence_by(|ahead| self.extra(ahead)))?;
        if let Some(state) = NOTE.groups(proviso).map(|it| it.concat()) {
            let longer = self.sequences.iter_mut().zip(lengths);
            for (sequence, _) in longer.filter(|(sequence, was)| sequence.len() > *was) {
                sequence.push(Clause::Note(format!("if {state}").into()));
            }
        } else if !proviso.is_empty() && !AVAILABLE.is_in(proviso) {
            self.left.quote(sentence);
        }
        Some(())
    }

    /// `it can also use its roar`.
    fn extra(&mut self, cursor: &mut Cursor) -> Option<()> {
        static WHEN: Pattern =
            Pattern::new("^ before or after (?:(?:making )?(?:these|its|the) attacks|attacking)");
        self.sequences.iter().any(makes_any).then_some(())?;
        let more = self.deeds(cursor, Place::AfterAttacks)?;
        let [only] = &more[..] else { return None };
        let [offers @ Clause::Offers(_)] = &only[..] else {
            return None;
        };
        cursor.skip(&WHEN);
        self.add_to_each(offers);
        Some(())
    }

    fn remark(&mut self, cursor: &mut Cursor) -> Option<()> {
        static APART: Pattern = Pattern::new(concat!(
            "^(?:can't|cannot) (?:make|use) both (?:of these )?attacks (?:against|on) the same ",
            "(?:target|creature)",
        ));
        // Each form's attacks are a sequence already.
        static HYBRID: Pattern =
            Pattern::new("^in hybrid form, it can attack like an? [a-z]+ or an? [a-z]+");
        if self.sequences.len() > 1 && cursor.sentence_by(|it| it.take(&HYBRID)).is_some() {
            return Some(());
        }
        self.sequences.first()?;
        self.subject.skip(cursor).then_some(())?;
        cursor.sentence_by(|ahead| ahead.take(&APART))?;
        self.add_to_each(&Clause::Apart);
        Some(())
    }

    fn add_to_each(&mut self, clause: &Clause) {
        for sequence in &mut self.sequences {
            sequence.push(clause.clone());
        }
    }

    fn put_on(mut self, feature: Feature, prose: &str) -> (Feature, Left) {
        let menu = self.menu;
        for sequence in &mut self.sequences {
            offer_areas(sequence, menu);
            for (spell, level) in menu.levels(prose) {
                if sequence.iter().any(|it| it.names().contains(&spell)) {
                    sequence.push(Clause::AtLevel(spell, level));
                }
            }
        }
        if let Some(usual) = self.sequences.first_mut() {
            let names = || usual.iter().flat_map(Clause::names);
            if !names().any(|name| menu.suits(name, Manner::Melee)) {
                usual.retain(|clause| *clause != Clause::Afar);
            }
        }
        let mut parts = self.sequences.iter().flatten().flat_map(Clause::names);
        let needs_nobody = |name| {
            menu.feature(name)
                .is_some_and(|it| it.targets == Targets::Itself)
        };
        let targets = match parts.all(needs_nobody) {
            true => Targets::Itself,
            false => Targets::Any,
        };
        let steps = [self.before, steps_of(self.sequences, menu), self.after].concat();
        let feature = Feature {
            steps,
            targets,
            triggers: self.triggers,
            ..feature
        };
        (feature, self.left)
    }
}

/// An area that goes with attacks has other targets than theirs, so the GM must aim it.
fn offer_areas(sequence: &mut Sequence, menu: &Menu) {
    let is_area = |feature: &Feature| {
        matches!(feature.steps.first(), Some(Step::Save(_))) && feature.targets == Targets::Any
    };
    let made = sequence.iter().filter(|clause| clause.usual_count() > 0);
    if !made
        .flat_map(Clause::names)
        .any(|name| menu.is_attack(name))
    {
        return;
    }
    for clause in sequence {
        if let Clause::Makes(1, names) = clause
            && names
                .iter()
                .all(|name| menu.feature(name).is_some_and(is_area))
        {
            *clause = Clause::Offers(std::mem::take(names));
        }
    }
}

/// One that has no options is a plain list of uses.
fn steps_of(sequences: Vec<Sequence>, menu: &Menu) -> Vec<Step> {
    let plain = |clause: &Clause| match clause {
        Clause::Makes(count, names) if names.len() == 1 && !menu.casts(&names[0]) => {
            Some(Step::Use(names[0].clone(), *count))
        }
        _ => None,
    };
    let uses = match &sequences[..] {
        [only] => only.iter().map(plain).collect(),
        _ => None,
    };
    uses.unwrap_or_else(|| vec![Step::Routine(sequences)])
}
