//! Sharing the screen out. As it shrinks the panes fold away, the roster last.

use ratatui::layout::Rect;

use super::{Mode, Page, Pane, Tracker, Unsaved};
use crate::model::CreatureId;
use crate::store::name_of;
use crate::tui::canvas::{Canvas, bottom, right, top};
use crate::tui::keymap::Hint;
use crate::tui::text::{width, wrapped};
use crate::tui::{Act, Scope};
use crate::view::{Describe, Ink, Row, status};

/// From this width a third column holds the sheet.
const WIDE: u16 = 120;
/// Below this width the roster has the top to itself.
const NARROW: u16 = 64;
/// The rows that the roster keeps, with its border, when a question needs room.
const LEAST_TOP: u16 = 8;
const LEAST_LOG: u16 = 3;

/// The box at the bottom, where a command or an answer is typed.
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
}

impl<G: Describe> Tracker<G> {
    pub(super) fn lay_out(&mut self, canvas: &mut Canvas) {
        if let Mode::Link = self.mode {
            return self.draw_link(canvas);
        }
        let mut area = canvas.area();
        let is_tiny = area.height < 10;
        let bar = bottom(&mut area, u16::from(!is_tiny));
        self.draw_header(canvas, top(&mut area, 1));
        let keymap = &self.keymap;
        match &mut self.mode {
            Mode::Reader(reader) => return reader.draw(canvas, area, bar, keymap),
            Mode::Log(reader) => {
                return reader.draw(canvas, area, bar, keymap, &mut self.play.journal);
            }
            Mode::PickCommand(picker) => return picker.draw(canvas, area, bar, keymap),
            Mode::ImportQuestion(question) => return question.draw(canvas, area, bar, keymap),
            Mode::EditForm(form) => {
                return form.draw(canvas, area, bar, keymap, self.message.as_ref());
            }
            _ => {}
        }
        let whole = area.height;
        let targets = self.draw_dock(canvas, &mut area, bar);
        self.draw_offers(canvas, &mut area);
        self.draw_import_report(canvas, &mut area);

        if self.page != Page::Fight {
            return self.draw_page(canvas, area);
        }
        self.panes.clear();
        let touched = self
            .touched
            .filter(|&id| self.play.campaign().roster.get(id).is_some());
        let subject = targets
            .first()
            .copied()
            .or(touched)
            .or(self.at_cursor().map(|creature| creature.id));
        let sheet = right(
            &mut area,
            if canvas.area().width >= WIDE {
                (canvas.area().width / 3).min(64)
            } else {
                0
            },
        );
        let filled = self.play.campaign().roster.len() as u16 + 2;
        let wanted = filled.clamp(whole / 2, whole * 2 / 3);
        let card = self.card_rows(area.width.saturating_sub(4));
        let card_height = Some(card.len() as u16 + 2)
            .filter(|height| !card.is_empty() && area.height >= LEAST_TOP + LEAST_LOG + height);
        self.draw_card(canvas, bottom(&mut area, card_height.unwrap_or(0)), &card);
        let height = match area.height.checked_sub(LEAST_LOG) {
            // Rows that the roster does not fill go to the log, before that is squeezed.
            Some(most) if most >= 5 => wanted
                .min(most.saturating_sub(3).max(filled))
                .max(LEAST_TOP)
                .min(most),
            _ => area.height,
        };
        let mut upper = top(&mut area, height);
        let mut side = right(
            &mut upper,
            if area.width >= NARROW {
                (area.width * 3 / 8).min(40)
            } else {
                0
            },
        );
        self.draw_roster(canvas, upper, &targets);
        let health = if side.height >= LEAST_TOP {
            let pools = self.pool_rows(subject, side.width).len();
            let spare = side.height - LEAST_TOP;
            5 + spare.min(pools.try_into().unwrap_or(spare))
        } else {
            side.height
        };
        self.draw_health(canvas, top(&mut side, health), subject);
        self.draw_conditions(canvas, side, subject);
        self.draw_log(canvas, area);
        self.draw_sheet(canvas, sheet);
    }

    /// Draws a pane's border, heavy if it has the focus, and returns the room inside.
    pub(super) fn frame(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        pane: Pane,
        title: &str,
    ) -> Rect {
        let is_focused = self.focus == pane && pane != Pane::Roster;
        let found = if is_focused && !self.finding.is_empty() {
            format!(" /{}", self.finding.text())
        } else {
            String::new()
        };
        let inner = canvas.pane(
            area,
            &format!("{title}{found}"),
            if is_focused { Ink::Accent } else { Ink::Faint },
        );
        self.panes.extend((!inner.is_empty()).then_some(pane));
        inner
    }

    /// The rows that a message may take. One about the file names a path, and its advice comes
    /// last.
    pub(super) fn message_height(&self) -> usize {
        if self.awaits_redo() { 7 } else { 3 }
    }

    fn draw_header(&self, canvas: &mut Canvas, mut area: Rect) {
        let campaign = self.play.campaign();
        let begin = match self.question() {
            Some(question) if question.kind == G::INITIATIVE => "Initiative",
            Some(_) => "No fight yet",
            None if campaign.roster.is_empty() => "p and + add creatures",
            None => "i begins the fight",
        };
        let saved = match self.unsaved {
            Some(Unsaved::WriteFailed) => Row::new(Ink::Bad, " · WRITE FAILED "),
            Some(Unsaved::Spoilt) => Row::new(Ink::Bad, " · FILE DAMAGED "),
            None if self.play.behind().is_some() => Row::new(Ink::Warn, " · OLDER FILE "),
            None => Row::new(Ink::Faint, " · saved "),
        };
        let saved = Row::new(
            Ink::Good,
            if self.serving.is_some() {
                " · watched"
            } else {
                ""
            },
        )
        .then(saved);
        canvas.row_right(right(&mut area, width(&saved)), &saved);
        let progress = Row::new(
            Ink::Strong,
            format!(
                " {}",
                status::progress(self.play.context()).unwrap_or(begin.into())
            ),
        );
        canvas.row(right(&mut area, width(&progress)), &progress);
        let title = if campaign.fight.title.is_empty() {
            String::new()
        } else {
            format!(" · {}", campaign.fight.title)
        };
        canvas.row(
            area,
            &Row::new(Ink::Accent, format!(" {}", name_of(self.play.path())))
                .and(Ink::Plain, title),
        );
    }

    /// Takes the bottom of `area` for whatever is being typed, or else for the turn's reminder.
    /// Returns the targets.
    fn draw_dock(&self, canvas: &mut Canvas, area: &mut Rect, bar: Rect) -> Vec<CreatureId> {
        let room = area.width.saturating_sub(4);
        let most = area
            .height
            .saturating_sub(if area.height >= 20 {
                LEAST_TOP + LEAST_LOG
            } else {
                3
            })
            .max(3);
        let (dock, editor) = match (&self.mode, self.question()) {
            (Mode::Command(line), _) => (self.command_dock(line, room, most - 3), &line.editor),
            (Mode::Find, _) => (
                Dock::new(
                    "Search",
                    "/",
                    self.keymap.hints(Scope::Search, &[Act::Accept, Act::Close]),
                ),
                &self.finding,
            ),
            (_, Some(question)) => (
                self.question_dock(question, room, most - 3),
                &self.asking.editor,
            ),
            (_, None) => {
                let reminder = self
                    .play
                    .behind()
                    .map(String::from)
                    .or_else(|| status::reminder(self.play.context()));
                let reminder =
                    reminder.map(|reminder| Row::new(Ink::Warn, self.with_keys(&reminder)));
                let line =
                    Row::plain(" ").then(self.message.clone().or(reminder).unwrap_or_default());
                let rows: Vec<Row> = wrapped(&line, area.width.into())
                    .into_iter()
                    .take(self.message_height())
                    .collect();
                canvas.rows(bottom(area, rows.len()), &rows);
                canvas.key_bar(bar, &self.table_keys());
                return Vec::new();
            }
        };
        // A question is shown whole, even if the log must fold for it.
        let most = most.max(
            (dock.above.len() + 4).min(area.height.saturating_sub(LEAST_TOP - 3).into()) as u16,
        );
        let mut inner = canvas.pane(
            bottom(
                area,
                (dock.above.len() + dock.below.len() + 3).min(most.into()),
            ),
            &dock.title,
            Ink::Accent,
        );
        if !dock.footnote.is_empty() {
            canvas.footnote(inner, &dock.footnote);
        }
        let has_outcome = dock.below.first().is_some_and(|row| width(row) > 0);
        let above = dock.above.len().min(
            inner
                .height
                .saturating_sub(1 + u16::from(has_outcome))
                .into(),
        );
        canvas.rows(top(&mut inner, above), &dock.above);
        editor.draw(canvas, top(&mut inner, 1), &dock.label);
        canvas.rows(inner, &dock.below);
        canvas.key_bar(bar, &dock.keys);
        dock.targets
    }
}
