//! The foot of the screen: the box in which a command or an answer is typed, or else a message.

use ratatui::layout::Rect;

use super::roster::Attention;
use super::{Mode, Page, Tracker};
use crate::model::CreatureId;
use crate::tui::canvas::{Canvas, bottom, inside, top};
use crate::tui::editor::Editor;
use crate::tui::keymap::Hint;
use crate::tui::{Act, Scope};
use crate::view::text::{width, wrapped};
use crate::view::{Ink, Row, status};
use crate::watch::Watched;

#[derive(Default)]
pub struct Dock {
    pub title: String,
    pub above: Vec<Row>,
    pub label: String,
    pub below: Vec<Row>,
    /// The line as it stands would not be taken.
    pub is_refused: bool,
    pub footnote: String,
    pub keys: Vec<Hint>,
    /// The creatures to light up in the roster.
    pub targets: Vec<CreatureId>,
}

impl Dock {
    pub fn new(title: &str, label: &str, keys: Vec<Hint>) -> Self {
        Self {
            title: title.into(),
            label: label.into(),
            keys,
            ..Self::default()
        }
    }

    /// The rows inside its border.
    pub fn height(&self) -> u16 {
        u16::try_from(self.above.len() + 1 + self.below.len()).unwrap_or(u16::MAX)
    }

    /// With only the first row of what is under the line.
    pub fn least_height(&self) -> u16 {
        u16::try_from(self.above.len() + 2).unwrap_or(u16::MAX)
    }

    /// Its border has been drawn.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, editor: &Editor) {
        canvas.title(area, &self.title, Ink::Accent);
        let mut inner = inside(area);
        if !self.footnote.is_empty() {
            canvas.footnote(inner, &self.footnote);
        }
        let has_outcome = self.below.first().is_some_and(|row| width(row) > 0);
        let room_above = inner.height.saturating_sub(1 + u16::from(has_outcome));
        let above = self.above.len().min(room_above.into());
        canvas.rows(top(&mut inner, above), &self.above);
        editor.draw(canvas, top(&mut inner, 1), &self.label);
        canvas.rows(inner, &self.below);
    }
}

impl<G: Watched> Tracker<G> {
    /// `height` is what it may use beside the line itself. `None` if nothing is typed or asked.
    pub(super) fn dock(&self, room: u16, height: u16) -> Option<Dock> {
        match &self.mode {
            Mode::Command(line) => Some(self.command_dock(line, room, height)),
            Mode::Overtaken(late) => Some(self.overtaken_dock(late)),
            Mode::Find => {
                let keys = self.keymap.hints(Scope::Search, &[Act::Accept, Act::Close]);
                Some(Dock::new("Search", "/", keys))
            }
            _ => Some(self.question_dock(self.question()?, room, height)),
        }
    }

    /// What is being typed in the dock.
    pub(super) fn editor(&self) -> &Editor {
        match &self.mode {
            Mode::Command(line) => &line.editor,
            Mode::Overtaken(late) => &late.editor,
            Mode::Find => &self.finding,
            _ => &self.asking.editor,
        }
    }

    /// The side panes show the first target, else what the last command changed, else the cursor's
    /// creature.
    pub(super) fn attention(&self, targets: &[CreatureId]) -> Attention {
        let roster = &self.play.campaign().roster;
        let touched = self.touched.filter(|&id| roster.get(id).is_some());
        let cursor = self.at_cursor().map(|here| here.id);
        let asks = self.play.asks();
        let mut involved = Vec::from_iter(asks.iter().map(|ask| ask.question.who));
        if let Some(in_view) = asks.get(self.place_in_view()) {
            involved.extend(in_view.involves(&self.play.state().queue));
        }
        Attention {
            subject: targets.first().copied().or(touched).or(cursor),
            lit: targets.iter().copied().collect(),
            involved: involved.into_iter().collect(),
        }
    }

    /// The rows that a message may take. One about the file names a path, and its advice comes
    /// last.
    pub(super) fn message_height(&self) -> usize {
        if self.awaits_redo() { 7 } else { 3 }
    }

    /// Takes the bottom of `area` for what came of the last key, or else for the turn's reminder.
    pub(super) fn draw_message(&self, canvas: &mut Canvas, area: &mut Rect) {
        let reminder = || {
            let about_the_file = self.play.behind().map(String::from);
            let words = about_the_file.or_else(|| status::reminder(self.play.context()))?;
            Some(Row::new(Ink::Warn, self.with_keys(&words)))
        };
        let message = self.message.clone().or_else(reminder).unwrap_or_default();
        let mut rows = wrapped(&Row::plain(" ").then(message), area.width.into());
        rows.truncate(self.message_height());
        canvas.rows(bottom(area, rows.len()), &rows);
    }

    /// Names the rolls that were put off, on the lower border of the fight.
    pub(super) fn draw_waiting(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(waiting) =
            status::waiting(&self.play.position()).filter(|_| self.page == Page::Fight)
        {
            canvas.footer(inside(area), &Row::new(Ink::Warn, format!(" {waiting} ")));
        }
    }
}
