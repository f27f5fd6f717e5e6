//! The question in view, and the list of those that are open.

use unicode_width::UnicodeWidthStr;

use super::dock::Dock;
use super::{Mode, Tracker};
use crate::model::{Question, Shape};
use crate::tui::keymap::Hint;
use crate::tui::{Act, Scope};
use crate::view::question::{self, Body, Controls};
use crate::view::text::{flowed, wrap_all, wrapped};
use crate::view::{Ink, Row, preview};
use crate::watch::Watched;

/// The rows that the list of open questions may take.
const LIST_HEIGHT: usize = 2;
/// More questions than these rows hold at any width.
const MOST_LISTED: usize = 24;

impl<G: Watched> Tracker<G> {
    pub(super) fn question_dock(&self, question: &Question<G>, room: u16, height: u16) -> Dock {
        let keys = self.question_keys(question);
        let mut dock = Dock::new(&question.title, &self.prompt(question), keys);
        // What a border cannot hold goes inside.
        if question.title.width() > room.into() && height >= 7 {
            dock.above = wrapped(&Row::new(Ink::Strong, &question.title), room.into());
            dock.title = self.play.campaign().roster.name(question.who).into();
        }
        dock.above.extend(self.open_questions(room));
        let Body { cells, lines } = question::body(question, &self.asking.selection);
        dock.above
            .extend(wrap_all(flowed(cells, room).iter().chain(&lines), room));
        dock.below = wrapped(&self.outcome(question), room.into());
        dock.below.truncate(self.message_height());
        if !matches!(question::controls(question), Controls::Dice { .. }) {
            dock.footnote = question::words(question).join(" · ");
        }
        dock.targets = vec![question.who];
        dock
    }

    fn prompt(&self, question: &Question<G>) -> String {
        let key = |act| self.keymap.label(Scope::Question, act);
        // One key answers it, so it must not look like a line that waits for Enter.
        if question.shape == (Shape::YesNo { default: None }) && self.asking.editor.is_empty() {
            return format!("Press {} or {} ", key(Act::Yes), key(Act::No));
        }
        question::prompt(question).replace("Enter", &key(Act::Accept)) + ": "
    }

    /// `3 open:  › Wren DEX save   Cedric Resolve save`, from where the one in view is among them.
    fn open_questions(&self, room: u16) -> Vec<Row> {
        let asks = self.play.asks();
        if asks.len() < 2 {
            return Vec::new();
        }
        let in_view = self.place_in_view();
        let cell = |place: usize| {
            let question = &asks.get(place)?.question;
            let name = self.play.campaign().roster.name(question.who);
            let roll = format!(" {}", question::name(question));
            let cell = match place == in_view {
                true => Row::new(Ink::Accent, format!("› {name}{roll}")),
                false => Row::new(Ink::Strong, name).and(Ink::Plain, roll),
            };
            Some(if self.is_on_a_phone(question) {
                cell.and(Ink::Good, " (phone)")
            } else {
                cell
            })
        };
        let list = |first: usize, last: usize| {
            let mut cells = vec![Row::new(Ink::Faint, format!("{} open:", asks.len()))];
            cells.extend((first..=last).map_while(cell));
            flowed(cells, room)
        };
        let mut starts = in_view.saturating_sub(MOST_LISTED)..in_view;
        let first = starts.find(|&first| list(first, in_view).len() <= LIST_HEIGHT);
        let first = first.unwrap_or(in_view);
        let mut rows = list(first, first + MOST_LISTED);
        rows.truncate(LIST_HEIGHT);
        rows
    }

    /// What the answer would do, or why it was refused.
    fn outcome(&self, question: &Question<G>) -> Row {
        if let Some(refusal) = &self.message {
            return refusal.clone();
        }
        let is_blank = self.asking.editor.is_empty();
        if is_blank && self.asking.selection.kept.is_none() {
            return match self.play.behind() {
                Some(behind) => Row::new(Ink::Warn, self.with_keys(behind)),
                None if self.is_on_a_phone(question) => Row::new(
                    Ink::Good,
                    "Its player has this on a phone. Wait, or answer it yourself.",
                ),
                None => Row::default(),
            };
        }
        let line = self.addressed(&self.answer(question));
        match self.play.preview(&line).outcome {
            Ok(Some(run)) if !is_blank => preview::preview(&run, self.play.asks(), &[]),
            Ok(_) => Row::default(),
            Err(why) => Row::plain(why.to_string()),
        }
    }

    fn question_keys(&self, question: &Question<G>) -> Vec<Hint> {
        if let Mode::Offers = self.mode {
            let back = Hint::typed("any other key", "back to the question");
            return vec![self.offer_hint().saying("take that offer"), back];
        }
        let mut keys = self.keys_of(question::controls(question));
        if self.play.asks().len() > 1 {
            keys.push(self.keymap.pair(Scope::Question, Act::Up, Act::Down));
        }
        let common = [
            Act::Later,
            Act::Cancel,
            Act::Back,
            Act::Skip,
            Act::But,
            Act::PutRight,
            Act::Help,
        ];
        keys.extend(self.keymap.hints(Scope::Question, &common));
        keys
    }

    /// The keys that a form of question has to itself.
    fn keys_of(&self, controls: Controls) -> Vec<Hint> {
        let hint = |act| self.keymap.hint(Scope::Question, act);
        let dice = |count| self.keymap.hint_for_first(Scope::Question, Act::Die, count);
        match controls {
            Controls::Typing => Vec::new(),
            Controls::Abilities { .. } => vec![hint(Act::NextChoice).saying("ability")],
            Controls::Words(_) => vec![hint(Act::NextChoice).saying("complete")],
            Controls::OneOf(_) => vec![hint(Act::NextChoice)],
            Controls::YesNo => vec![hint(Act::Yes), hint(Act::No)],
            Controls::YesNoOrOneOf(_) => vec![hint(Act::Yes), hint(Act::No), hint(Act::NextChoice)],
            Controls::Dice {
                count: count @ 10..,
                ..
            } => {
                vec![
                    dice(count),
                    hint(Act::NextChoice).saying("any die"),
                    hint(Act::ThisDie).saying("that one"),
                ]
            }
            Controls::Dice {
                count,
                can_parry: true,
                ..
            } => {
                let keys = format!("p {}", hint(Act::Accept).keys);
                vec![dice(count), Hint::typed(&keys, "Shattering Parry")]
            }
            Controls::Dice {
                count,
                can_channel: true,
                ..
            } => vec![dice(count), Hint::typed("channel", "hold them")],
            Controls::Dice { count, .. } => vec![dice(count)],
        }
    }
}
