use super::{CreatureId, Game};
use crate::dice::Dice;
use crate::words::{Slug, Word};

/// What an action needs to know before it can finish. Never saved: running the action again asks it
/// again.
#[derive(Debug, Clone, PartialEq)]
pub struct Question<G: Game> {
    pub kind: G::Kind,
    /// The one who rolls or chooses.
    pub who: CreatureId,
    pub title: String,
    /// What is at stake, or why the roll is as it is.
    pub notes: Vec<String>,
    pub shape: Shape<G>,
    /// The table takes its default unasked, as a step of its own, so that `back` opens it.
    pub is_routine: bool,
    /// The GM rolls it, though it is asked in the name of its target.
    pub is_gms_roll: bool,
    /// What it is about, for its player. The title and the notes may hold the GM's secrets.
    pub topic: String,
    /// Whom a check is aimed at.
    pub targets: Vec<CreatureId>,
}

/// The shape of the answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape<G: Game> {
    Total(Dice),
    Die {
        sides: u16,
    },
    /// With no default, a stray Enter spends nothing.
    YesNo {
        default: Option<bool>,
    },
    /// The default is the first `count` choices.
    Pick {
        choices: Vec<Choice>,
        count: usize,
    },
    Number {
        most: u16,
        default: Option<u16>,
    },
    Game(G::Shape),
}

/// One thing that can be picked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub id: Slug,
    pub detail: String,
}

impl Choice {
    pub fn new(id: impl AsRef<str>, detail: impl Into<String>) -> Self {
        Self {
            id: Slug::new(id),
            detail: detail.into(),
        }
    }
}

impl<G: Game> Question<G> {
    pub fn new(kind: G::Kind, who: CreatureId, title: String, shape: Shape<G>) -> Self {
        Self {
            kind,
            who,
            title,
            notes: Vec::new(),
            shape,
            is_routine: false,
            is_gms_roll: false,
            topic: String::new(),
            targets: Vec::new(),
        }
    }

    pub fn yes_or_no(kind: G::Kind, who: CreatureId, title: String) -> Self {
        Self::new(kind, who, title, Shape::YesNo { default: None })
    }

    pub fn about(self, topic: impl Into<String>) -> Self {
        Self {
            topic: topic.into(),
            ..self
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes
            .extend(Some(note.into()).filter(|note| !note.is_empty()));
        self
    }

    /// `death save`.
    pub fn kind_in_words(&self) -> String {
        self.kind.word().replace('-', " ")
    }

    /// Whether Enter answers it.
    pub fn has_default(&self) -> bool {
        match &self.shape {
            Shape::YesNo { default } => default.is_some(),
            Shape::Number { default, .. } => default.is_some(),
            Shape::Total(_) | Shape::Die { .. } | Shape::Pick { .. } => true,
            Shape::Game(shape) => G::has_default(shape),
        }
    }

    /// A roll, as opposed to a choice.
    pub fn is_roll(&self) -> bool {
        match &self.shape {
            Shape::Total(_) | Shape::Die { .. } => true,
            Shape::YesNo { .. } | Shape::Pick { .. } | Shape::Number { .. } => false,
            Shape::Game(shape) => G::is_roll(shape),
        }
    }
}
