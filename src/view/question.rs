//! A question as it is put to the GM.

use serde_json::Value;

use super::{Describe, Ink, Row};
use crate::model::{Choice, Game, Question, Shape};
use crate::words::Word;

/// What the GM has chosen so far on the screen, short of answering.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Selection {
    /// The dice to keep, counted from 1, once they differ from those advised.
    pub kept: Option<Vec<usize>>,
    /// The choice, ability or die that the cursor is on.
    pub place: Option<usize>,
}

/// What stands between the title and the answer.
#[derive(Default)]
pub struct Body {
    /// These may share a line.
    pub cells: Vec<Row>,
    pub lines: Vec<Row>,
}

/// What the keys of the screen do in a question, besides typing its answer.
pub enum Controls {
    Typing,
    YesNo,
    /// Tab moves through so many choices.
    OneOf(usize),
    /// Tab moves through so many choices, and yes takes the one that is marked.
    YesNoOrOneOf(usize),
    /// Tab completes these words.
    Words(Vec<String>),
    /// Tab moves through the abilities that the roll can be made with, from the `usual` one.
    Abilities {
        words: Vec<&'static str>,
        usual: usize,
    },
    /// A digit keeps or drops one of `count` dice.
    Dice {
        count: usize,
        advised: Vec<usize>,
        can_parry: bool,
        can_channel: bool,
    },
}

/// How a game's own shapes of question are shown. The functions of this module say what each part
/// is.
pub trait DescribeQuestion: Game {
    /// `None` where the question's kind says enough.
    fn name(question: &Question<Self>) -> Option<String>;

    fn outlook(kind: Self::Kind, shape: &Self::Shape) -> String;

    fn body(shape: &Self::Shape, selection: &Selection) -> Body;

    fn prompt(kind: Self::Kind, shape: &Self::Shape) -> &'static str;

    fn prompt_to_pick(_: Self::Kind) -> &'static str {
        ASK_FOR_ONE
    }

    fn words(kind: Self::Kind, shape: &Self::Shape) -> Vec<&'static str>;

    fn controls(shape: &Self::Shape) -> Controls;

    /// Its own fields of `ask` in `fray show --json`.
    fn question_json(kind: Self::Kind, shape: &Self::Shape) -> Value;
}

pub(super) const ASK_FOR_ONE: &str = "A name or number, or Enter for the one marked";
pub(super) const ASK_FOR_TOTAL: &str = "The total rolled, or Enter to roll";

/// What is asked, in a word or two, for a list: `DEX save`.
pub fn name<G: Describe>(question: &Question<G>) -> String {
    G::name(question).unwrap_or_else(|| question.kind_in_words())
}

/// How it is likely to go, for a preview: ` (65% to hit)`.
pub fn outlook<G: Describe>(question: &Question<G>) -> String {
    match &question.shape {
        Shape::Game(shape) => G::outlook(question.kind, shape),
        Shape::Total(dice) => {
            let notes: String = question
                .notes
                .iter()
                .map(|note| format!(" · {note}"))
                .collect();
            format!(" ({} to {}){notes}", dice.min(), dice.max())
        }
        _ => String::new(),
    }
}

pub fn body<G: Describe>(question: &Question<G>, selection: &Selection) -> Body {
    let mut body = match &question.shape {
        Shape::Game(shape) => G::body(shape, selection),
        Shape::Pick {
            choices: all,
            count,
        } => choices(all, *count, selection),
        Shape::Total(_) | Shape::Die { .. } | Shape::YesNo { .. } | Shape::Number { .. } => {
            Body::default()
        }
    };
    body.lines.extend(question.notes.iter().map(Row::plain));
    body
}

/// Until the GM picks another, the first `count` are marked.
pub(super) fn choices(choices: &[Choice], count: usize, selection: &Selection) -> Body {
    let cell = |(place, choice): (usize, &Choice)| {
        let is_chosen = selection
            .place
            .map_or(place < count, |chosen| chosen == place);
        marked(is_chosen, format!("{} {}", place + 1, choice.id.title()))
            .and(Ink::Faint, format!(" {}", choice.detail))
    };
    Body {
        cells: choices.iter().enumerate().map(cell).collect(),
        lines: Vec::new(),
    }
}

pub(super) fn marked(is_chosen: bool, text: String) -> Row {
    if is_chosen {
        Row::new(Ink::Accent, format!("› {text}"))
    } else {
        Row::plain(format!("  {text}"))
    }
}

/// What to type.
pub fn prompt<G: Describe>(question: &Question<G>) -> String {
    match &question.shape {
        Shape::Game(shape) => G::prompt(question.kind, shape).into(),
        Shape::Total(_) => ASK_FOR_TOTAL.into(),
        Shape::Die { sides } => format!("The d{sides} rolled, or Enter to roll"),
        Shape::YesNo { default: None } => "Yes or no".into(),
        Shape::YesNo {
            default: Some(default),
        } => format!("Yes or no, or Enter for {}", default.word()),
        Shape::Pick { count: 1, .. } => G::prompt_to_pick(question.kind).into(),
        Shape::Pick { count, .. } => format!("{count} names or numbers, or Enter for those marked"),
        Shape::Number { default: None, .. } => "A number".into(),
        Shape::Number {
            default: Some(default),
            ..
        } => format!("A number, or Enter for {default}"),
    }
}

/// The other words that answer it.
pub fn words<G: Describe>(question: &Question<G>) -> Vec<&'static str> {
    match &question.shape {
        Shape::Game(shape) => G::words(question.kind, shape),
        _ => Vec::new(),
    }
}

pub fn controls<G: Describe>(question: &Question<G>) -> Controls {
    match &question.shape {
        Shape::Game(shape) => G::controls(shape),
        Shape::YesNo { .. } => Controls::YesNo,
        Shape::Pick { choices, count: 1 } => Controls::OneOf(choices.len()),
        Shape::Pick { choices, .. } => {
            Controls::Words(choices.iter().map(|choice| choice.id.to_string()).collect())
        }
        Shape::Total(_) | Shape::Die { .. } | Shape::Number { .. } => Controls::Typing,
    }
}
