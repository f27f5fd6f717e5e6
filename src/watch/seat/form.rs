//! A question as a phone puts it. It is built up from the question's shape, and never cut down from
//! the GM's words, so it holds only what is put in here.

use serde::Serialize;

use crate::model::{Choice, Game, Question, Shape};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PhoneForm {
    pub title: String,
    pub notes: Vec<String>,
    pub control: Control,
    /// The other answers, which are seldom wanted.
    pub extras: Vec<Button>,
}

/// What the player works to make an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Control {
    /// A number to type, or a tap to roll. With several `ways`, the answer starts with one of them.
    Roll {
        typed: String,
        ways: Vec<Button>,
        /// What the dice can give, if the sheet cannot be wrong about that.
        range: Option<[i64; 2]>,
    },
    Number {
        most: u16,
    },
    /// One tap answers.
    Buttons {
        buttons: Vec<Button>,
    },
    Pick {
        count: usize,
        choices: Vec<Button>,
    },
    /// The symbols that were kept of an L5R check, or a tap to roll it.
    Symbols,
    /// How many dice of each face are held, or a tap to roll them.
    Faces {
        faces: Vec<Button>,
        most: u8,
    },
    /// The answer is the places of the dice, from 1, after that of one of the `uses`.
    Dice {
        dice: Vec<ShownDie>,
        least: usize,
        most: usize,
        uses: Vec<Button>,
    },
    Spend {
        opportunities: u16,
        wares: Vec<Ware>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Button {
    pub label: String,
    pub detail: String,
    pub answer: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ShownDie {
    pub kind: &'static str,
    pub marks: &'static str,
    pub can_be_picked: bool,
}

/// Something that opportunities buy. It has a button for each thing that it can be aimed at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Ware {
    #[serde(flatten)]
    pub button: Button,
    pub cost: u16,
    pub most: u16,
    pub aims: Vec<Button>,
}

impl Button {
    pub fn new(label: impl Into<String>, answer: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            detail: String::new(),
            answer: answer.into(),
        }
    }

    pub fn saying(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub fn of(choice: &Choice) -> Self {
        Self::new(choice.id.title(), &*choice.id).saying(&choice.detail)
    }
}

impl Control {
    pub fn roll(typed: impl Into<String>) -> Self {
        Self::Roll {
            typed: typed.into(),
            ways: Vec::new(),
            range: None,
        }
    }

    /// With what comes of each.
    pub fn yes_or_no(yes: impl Into<String>, no: impl Into<String>) -> Self {
        let buttons = vec![
            Button::new("Yes", "yes").saying(yes),
            Button::new("No", "no").saying(no),
        ];
        Self::Buttons { buttons }
    }
}

impl PhoneForm {
    pub fn new(title: impl Into<String>, control: Control) -> Self {
        Self {
            title: title.into(),
            notes: Vec::new(),
            control,
            extras: Vec::new(),
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// For a shape that both games have. `own` makes the form of any other.
    pub fn of<G: Game>(
        title: String,
        question: &Question<G>,
        own: impl FnOnce(String, &G::Shape) -> Self,
    ) -> Self {
        match &question.shape {
            Shape::Total(dice) => {
                let control = Control::Roll {
                    typed: "Total".into(),
                    ways: Vec::new(),
                    range: Some([dice.min(), dice.max()]),
                };
                Self::new(title, control).noting(format!("Roll {dice}."))
            }
            Shape::Die { sides } => {
                Self::new(title, Control::roll("The die")).noting(format!("Roll a d{sides}."))
            }
            Shape::YesNo { .. } => Self::new(title, Control::yes_or_no("", "")),
            Shape::Number { most, .. } => Self::new(title, Control::Number { most: *most }),
            Shape::Pick { choices, count } => {
                let choices = choices.iter().map(Button::of).collect();
                let count = *count;
                Self::new(title, Control::Pick { count, choices })
            }
            Shape::Game(shape) => own(title, shape),
        }
    }
}
