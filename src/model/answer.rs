use serde::{Deserialize, Serialize};

use super::{CreatureId, Decision, Game, LineNumber, Origin, Question, Tag, is_default};
use crate::words::{Slug, Text};

/// One reply to a question. A typed line may hold several: `cha 14`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Answer<G: Game> {
    /// Roll for me, or take what is offered.
    Default,
    Skip,
    /// Puts the question off. No rule sees this: it is kept so that a replay puts the question off
    /// again.
    Later,
    /// It was put off until its moment had passed. It counts as skipped.
    Lapsed,
    /// A total from the table, with the flat bonus that it was taken to include.
    Total {
        total: i64,
        bonus: i64,
    },
    /// The face of one die.
    Face(u16),
    Number(u16),
    Yes,
    No,
    Names(Vec<Slug>),
    Game(G::Answer),
}

/// All that an action was told, in order. With it, the action comes out the same again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Tape<G: Game> {
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Given<G>>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<RolledDie<G>>,
    #[serde(skip_serializing_if = "is_default")]
    pub decisions: Vec<Decision>,
    #[serde(skip_serializing_if = "is_default")]
    pub joined: Vec<Joined>,
}

impl<G: Game> Tape<G> {
    pub fn extend(&mut self, later: Self) {
        self.answers.extend(later.answers);
        self.dice.extend(later.dice);
        self.decisions.extend(later.decisions);
        self.joined.extend(later.joined);
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The origin of each answer, die and decision.
    pub fn origins_mut(&mut self) -> impl Iterator<Item = &mut Origin> {
        let answers = self.answers.iter_mut().map(|each| &mut each.origin);
        let dice = self.dice.iter_mut().map(|each| &mut each.origin);
        let decisions = self.decisions.iter_mut().map(|each| &mut each.origin);
        answers.chain(dice).chain(decisions)
    }

    /// Takes out all that belongs to some lines.
    pub fn take_lines(&mut self, is_wanted: impl Fn(LineNumber) -> bool) -> Self {
        Self {
            answers: self
                .answers
                .extract_if(.., |each| is_wanted(each.origin.line))
                .collect(),
            dice: self
                .dice
                .extract_if(.., |each| is_wanted(each.origin.line))
                .collect(),
            decisions: self
                .decisions
                .extract_if(.., |each| is_wanted(each.origin.line))
                .collect(),
            joined: self
                .joined
                .extract_if(.., |each| is_wanted(each.origin.line))
                .collect(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Given<G: Game> {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: G::Kind,
    pub answer: Answer<G>,
    /// What the answer took for granted, such as the dice behind a total. If that changes, it is
    /// asked again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Via,
}

/// How an answer came.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Via {
    #[default]
    Gm,
    Phone,
}

impl<G: Game> Given<G> {
    pub fn is_to(&self, question: &Question<G>) -> bool {
        self.who == question.who && self.kind == question.kind
    }

    /// Whether a replay gives it again, when the action from `origin` asks this.
    pub fn replays_for(&self, origin: Origin, question: &Question<G>) -> bool {
        self.origin.covers(origin)
            && self.kind == question.kind
            && is_same_roller::<G>(self.kind, (self.origin, self.who), (origin, question.who))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct RolledDie<G: Game> {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: G::Kind,
    pub sides: u16,
    pub face: u16,
}

impl<G: Game> RolledDie<G> {
    /// Whether a replay uses it again, when the action from `origin` rolls such a die.
    pub fn replays_for(&self, origin: Origin, who: CreatureId, kind: G::Kind, sides: u16) -> bool {
        self.origin.covers(origin)
            && self.kind == kind
            && self.sides == sides
            && is_same_roller::<G>(kind, (self.origin, self.who), (origin, who))
    }
}

/// An attacker's rolls pass to whoever now attacks, and an amount is the same whoever rolls it.
fn is_same_roller<G: Game>(
    kind: G::Kind,
    (origin_then, who_then): (Origin, CreatureId),
    (origin_now, who_now): (Origin, CreatureId),
) -> bool {
    let are_attackers = origin_then.is_attack_by(who_then) && origin_now.is_attack_by(who_now);
    who_then == who_now || are_attackers || G::AMOUNTS.contains(&kind)
}

/// What a creature was called as it joined. A replay calls it the same, so that later commands
/// still mean it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joined {
    pub origin: Origin,
    /// Which of the groups that one action brings in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: usize,
    pub identity: Identity,
}

/// All that commands and actions know a creature by.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub id: CreatureId,
    pub tag: Tag,
    pub name: Text,
}
