//! What the screen asks before an import changes anything.

use ratatui::layout::Rect;

use crate::model::Side;
use crate::play::ImportText;
use crate::tui::canvas::Canvas;
use crate::tui::{Act, Keymap, Scope};
use crate::view::text::wrap_all;
use crate::view::{Ink, Row, import_report};
use crate::words::Text;

pub enum Subject {
    Sides,
    Update,
}

#[derive(Clone, Copy)]
pub enum Answer {
    Side(Side),
    Update(bool),
    Nothing,
}

struct Choice {
    act: Act,
    effect: &'static str,
    answer: Answer,
}

struct Wording {
    title: &'static str,
    lead: &'static str,
    choices: [Choice; 2],
}

const SIDES: Wording = Wording {
    title: "Player characters, or foes?",
    lead: "The list does not say whose side these are on:",
    choices: [
        Choice {
            act: Act::Characters,
            effect: "Player characters. They join the roster, and the players see their figures.",
            answer: Answer::Side(Side::Pc),
        },
        Choice {
            act: Act::Foes,
            effect: "Foes. They go in the library, for `add`.",
            answer: Answer::Side(Side::Foe),
        },
    ],
};

const UPDATE: Wording = Wording {
    title: "Update the roster?",
    lead: "The roster has these with other figures:",
    choices: [
        Choice {
            act: Act::Update,
            effect: "Update them. They take the figures that the file gives, and keep all else.",
            answer: Answer::Update(true),
        },
        Choice {
            act: Act::Keep,
            effect: "Keep them as they are, and import the rest.",
            answer: Answer::Update(false),
        },
    ],
};

pub struct ImportQuestion {
    wording: &'static Wording,
    names: Vec<Text>,
    pub text: ImportText,
    /// Whether the roster takes a list's figures, if the GM has said.
    pub update: Option<bool>,
}

impl ImportQuestion {
    pub fn new(subject: Subject, names: Vec<Text>, text: ImportText, update: Option<bool>) -> Self {
        let wording = match subject {
            Subject::Sides => &SIDES,
            Subject::Update => &UPDATE,
        };
        Self {
            wording,
            names,
            text,
            update,
        }
    }

    pub fn answer(&self, act: Act) -> Option<Answer> {
        if act == Act::Close {
            return Some(Answer::Nothing);
        }
        let mut choices = self.wording.choices.iter();
        choices.find(|it| it.act == act).map(|it| it.answer)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, bar: Rect, keymap: &Keymap) {
        let Wording {
            title,
            lead,
            choices,
        } = self.wording;
        let inner = canvas.pane(area, title, Ink::Accent);
        let names: Vec<&Text> = self.names.iter().collect();
        let mut rows = vec![
            Row::plain(*lead),
            Row::new(Ink::Strong, import_report::some_of(&names)),
            Row::default(),
        ];
        let row = |it: &Choice| {
            Row::new(
                Ink::Accent,
                format!("{}  ", keymap.label(Scope::Import, it.act)),
            )
            .and(Ink::Plain, it.effect)
        };
        rows.extend(choices.iter().map(row));
        canvas.rows(inner, &wrap_all(&rows, inner.width));
        let [first, second] = choices.each_ref().map(|choice| choice.act);
        canvas.key_bar(
            bar,
            &keymap.hints(Scope::Import, &[first, second, Act::Close]),
        );
    }
}
