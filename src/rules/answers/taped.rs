//! Answers, dice and decisions that go on a tape, and come from one in a rerun.

use rustc_hash::FxHashMap;

use super::{Answers, new_answer, still_fits};
use crate::model::{
    Answer, Campaign, CreatureId, Decision, Given, Identity, Joined, Offer, Origin, Question,
    RolledDie, Taking, Tape,
};
use crate::rules::{Decider, Rules};
use crate::words::Slug;

/// Where an action turns for what is not on its own tape.
pub struct Sources<'a, G: Rules> {
    /// What a correction has left to be used again.
    pub spare: &'a mut Tape<G>,
    /// Takes a copy of everything that is new to the action, for the history.
    pub heard: &'a mut Tape<G>,
    pub offers: &'a mut Vec<Offer>,
    pub decider: &'a mut dyn Decider<G>,
}

/// Where one run of an action gets its answers, dice and decisions.
///
/// They are found by creature, kind and occurrence: first on the action's own tape, then among the
/// spare ones, and only then made anew. Whatever is new to the action goes on its tape, so a rerun
/// sees the same.
pub struct Taped<'a, G: Rules> {
    pub(super) origin: Origin,
    own: &'a mut Tape<G>,
    sources: Option<Sources<'a, G>>,
    asked: FxHashMap<(CreatureId, G::Kind), usize>,
    thrown: FxHashMap<(CreatureId, G::Kind, u16), usize>,
    offered: FxHashMap<(CreatureId, Slug), usize>,
    groups_joined: usize,
}

/// How often `key` has come up before. Counts this time too.
fn occurrence<K: Eq + std::hash::Hash>(counts: &mut FxHashMap<K, usize>, key: K) -> usize {
    let count = counts.entry(key).or_default();
    *count += 1;
    *count - 1
}

fn take_first<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    let place = items.iter().position(is_wanted)?;
    Some(items.remove(place))
}

impl<'a, G: Rules> Taped<'a, G> {
    pub(super) fn new(
        origin: Origin,
        own: &'a mut Tape<G>,
        sources: Option<Sources<'a, G>>,
    ) -> Self {
        Self {
            origin,
            own,
            sources,
            asked: FxHashMap::default(),
            thrown: FxHashMap::default(),
            offered: FxHashMap::default(),
            groups_joined: 0,
        }
    }

    pub(super) fn decider(&mut self) -> Option<&mut dyn Decider<G>> {
        Some(self.sources.as_mut()?.decider)
    }

    pub(super) fn to(
        &mut self,
        campaign: &Campaign<G>,
        question: &Question<G>,
        asked: bool,
    ) -> Option<Answer<G>> {
        if let Some(answer) = self.own_answer(question) {
            return Some(answer);
        }
        let answer = match self.spare_answer(question) {
            // The engine gives these once the question is open, so that all finishes in the order
            // that it did before.
            Some(given) if asked || given.answer == Answer::Later => return None,
            Some(_) => self.take_spare_answer(question),
            None => None,
        };
        let answer = answer.or_else(|| new_answer(self.decider(), campaign, question, asked))?;
        let given = Answers::record(self.origin, question, answer.clone());
        if let Some(sources) = &mut self.sources {
            sources.heard.answers.push(given.clone());
        }
        self.own.answers.push(given);
        Some(answer)
    }

    fn own_answer(&mut self, question: &Question<G>) -> Option<Answer<G>> {
        let occurrence = occurrence(&mut self.asked, (question.who, question.kind));
        let answers = self.own.answers.iter().enumerate();
        let (place, given) = answers
            .filter(|(_, given)| given.is_to(question))
            .nth(occurrence)?;
        if still_fits(given, question) {
            return Some(given.answer.clone());
        }
        // What was said after an answer that no longer fits rested on it.
        self.own.answers.truncate(place);
        None
    }

    fn spare_answer(&self, question: &Question<G>) -> Option<&Given<G>> {
        let mut spare = self.sources.as_ref()?.spare.answers.iter();
        spare.find(|given| given.replays_for(self.origin, question))
    }

    fn take_spare_answer(&mut self, question: &Question<G>) -> Option<Answer<G>> {
        let spare = &mut self.sources.as_mut()?.spare.answers;
        let given = take_first(spare, |given| given.replays_for(self.origin, question))?;
        still_fits(&given, question).then_some(given.answer)
    }

    pub(super) fn die(&mut self, who: CreatureId, kind: G::Kind, sides: u16) -> Option<u16> {
        let origin = self.origin;
        let is_alike =
            |die: &RolledDie<G>| die.who == who && die.kind == kind && die.sides == sides;
        let occurrence = occurrence(&mut self.thrown, (who, kind, sides));
        if let Some(die) = self
            .own
            .dice
            .iter()
            .filter(|die| is_alike(die))
            .nth(occurrence)
        {
            return Some(die.face.clamp(1, sides.max(1)));
        }
        let sources = self.sources.as_mut()?;
        let spare = take_first(&mut sources.spare.dice, |die| {
            die.replays_for(origin, who, kind, sides)
        });
        let face = match spare {
            Some(die) => die.face.clamp(1, sides.max(1)),
            None => sources.decider.roller()?.die(sides),
        };
        let die = RolledDie {
            origin,
            who,
            kind,
            sides,
            face,
        };
        self.own.dice.push(die);
        sources.heard.dice.push(die);
        Some(face)
    }

    /// Its terms, if the offer is taken at this moment. If not, it goes on offer, but only the
    /// first time round.
    pub(super) fn offer(&mut self, campaign: &Campaign<G>, offer: Offer) -> Option<Taking> {
        let origin = self.origin;
        let who = offer.who;
        let name = offer.slug();
        let occurrence = occurrence(&mut self.offered, (who, name.clone()));
        let mut own = self
            .own
            .decisions
            .iter()
            .filter(|each| each.is_about(who, &name));
        if let Some(decision) = own.nth(occurrence) {
            return decision.taken.clone();
        }
        let sources = self.sources.as_mut()?;
        let spare = take_first(&mut sources.spare.decisions, |each| {
            each.origin == origin && each.is_about(who, &name)
        });
        let taken = match spare {
            Some(decision) => decision.taken,
            None => sources.decider.take_offer(campaign, &offer),
        };
        let decision = Decision {
            origin,
            who,
            name,
            spends: offer.spends.clone(),
            preference: offer.preference,
            taken: taken.clone(),
        };
        let is_the_same = |other: &Offer| decision.is_about(other.who, &other.slug());
        let stays =
            |other: &Offer| taken.is_none() && !offer.preference.displaces(other.preference);
        let is_outranked = sources
            .offers
            .iter()
            .any(|other| is_the_same(other) && stays(other));
        let is_withdrawn =
            |other: &Offer| (is_the_same(other) && !stays(other)) || decision.rules_out(other);
        sources.offers.retain(|other| !is_withdrawn(other));
        // A replay may stop at a question before it comes to the one that was taken.
        let mut yet_to_come = sources.spare.decisions.iter();
        let is_ruled_out =
            yet_to_come.any(|later| later.origin.line == origin.line && later.rules_out(&offer));
        if taken.is_none() && !is_ruled_out && !is_outranked {
            sources.offers.push(offer);
        }
        sources.heard.decisions.push(decision.clone());
        self.own.decisions.push(decision);
        taken
    }

    pub(super) fn joined_before(&mut self) -> Vec<Identity> {
        let is_of_this_group =
            |each: &Joined| each.origin == self.origin && each.group == self.groups_joined;
        let mut before: Vec<Joined> = self
            .own
            .joined
            .iter()
            .filter(|each| is_of_this_group(each))
            .cloned()
            .collect();
        if let Some(sources) = &mut self.sources {
            before.extend(
                sources
                    .spare
                    .joined
                    .extract_if(.., |each| is_of_this_group(each)),
            );
        }
        before.into_iter().map(|each| each.identity).collect()
    }

    pub(super) fn yet_to_join(&self) -> Vec<Identity> {
        let spare = self
            .sources
            .iter()
            .flat_map(|sources| &sources.spare.joined);
        spare.map(|each| each.identity.clone()).collect()
    }

    /// Puts the group that has just joined on the tape, unless an earlier run of the action has.
    pub(super) fn note_joined(&mut self, newcomers: &[Identity]) {
        let group = self.groups_joined;
        self.groups_joined += 1;
        if self.own.joined.iter().any(|each| each.group == group) {
            return;
        }
        for identity in newcomers {
            let joined = Joined {
                origin: self.origin,
                group,
                identity: identity.clone(),
            };
            if let Some(sources) = &mut self.sources {
                sources.heard.joined.push(joined.clone());
            }
            self.own.joined.push(joined);
        }
    }
}
