//! Editing a sheet or a technique. The form only writes a line, so it obeys the same rules and is undone in
//! the same way.

use ratatui::layout::Rect;

use super::{Mode, Tracker};
use crate::command::{Form, Spelling, fields, quoted};
use crate::model::Creature;
use crate::tui::canvas::{Canvas, bottom, keep_in_view};
use crate::tui::editor::Editor;
use crate::tui::key::cycled;
use crate::tui::keymap::Hint;
use crate::tui::{Act, Key, Keymap, Scope};
use crate::view::text::{padded, wrapped};
use crate::view::{Describe, Ink, Row};
use crate::watch::Watched;
use crate::words::Slug;

const COLUMN: u16 = 36;
const LONGEST_LABEL: usize = 20;

pub struct EditForm {
    title: String,
    /// The start of the line that saves it.
    command: String,
    slots: Vec<Slot>,
    place: usize,
    /// Nothing has been typed since the cursor came here, so typing replaces the value.
    fresh: bool,
}

struct Slot {
    label: String,
    /// The field, and what goes before the typed value to say which of its parts this is.
    name: String,
    prefix: String,
    help: String,
    /// For a line that is written whole, with the slots that are unchanged too.
    spelling: Option<Spelling>,
    was: String,
    editor: Editor,
}

impl Slot {
    /// Its part of the line, if it has one.
    fn written(&self) -> Option<String> {
        let typed = self.editor.text().trim();
        if let Some(spelling) = self.spelling {
            return spelling.written(&self.name, typed);
        }
        let value = if typed.is_empty() && !self.prefix.is_empty() {
            "none"
        } else {
            typed
        };
        (typed != self.was).then(|| {
            format!(
                "{}={}",
                self.name,
                quoted(&format!("{}{value}", self.prefix))
            )
        })
    }
}

impl EditForm {
    pub fn new<G: Describe>(creature: &Creature<G>, command: String) -> Self {
        let slots = |field: crate::command::Field<G>| {
            let slot = |label: &str, prefix: String, was: String| Slot {
                label: label.into(),
                name: field.name.clone(),
                prefix,
                help: field.help.into(),
                spelling: None,
                editor: Editor::new(&was),
                was,
            };
            let parts = field.parts.map(|parts| parts(creature)).unwrap_or_default();
            let held = parts.into_iter().map(|part| {
                slot(
                    &part.name,
                    format!("{} ", Slug::new(&part.name)),
                    part.value,
                )
            });
            let label = if field.parts.is_some() {
                format!("new {}", field.name)
            } else {
                field.name.clone()
            };
            held.chain([slot(&label, String::new(), (field.get)(creature))])
                .collect::<Vec<_>>()
        };
        let slots = fields::<G>().into_iter().flat_map(slots).collect();
        Self {
            title: format!("Edit {}", creature.name),
            command,
            slots,
            place: 0,
            fresh: true,
        }
    }

    pub fn of(form: Form) -> Self {
        let slots = form.terms.into_iter().map(|term| Slot {
            label: term.label.into(),
            name: term.label.into(),
            prefix: String::new(),
            help: term.help,
            spelling: Some(term.spelling),
            editor: Editor::new(&term.value),
            was: term.value,
        });
        Self {
            title: form.title,
            command: form.command,
            slots: slots.collect(),
            place: 0,
            fresh: true,
        }
    }

    /// The editor that takes what is typed.
    pub fn typing(&mut self) -> &mut Editor {
        let editor = &mut self.slots[self.place].editor;
        if std::mem::take(&mut self.fresh) {
            *editor = Editor::default();
        }
        editor
    }

    fn line(&self) -> Option<String> {
        let words: Vec<String> = self.slots.iter().filter_map(Slot::written).collect();
        (!words.is_empty()).then(|| format!("{} {}", self.command, words.join(" ")))
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        bar: Rect,
        keymap: &Keymap,
        refusal: Option<&Row>,
    ) {
        let mut inner = canvas.pane(area, &self.title, Ink::Accent);
        let here = &self.slots[self.place];
        let note = refusal
            .cloned()
            .unwrap_or_else(|| Row::plain(format!("{}: {}", here.name, here.help)));
        let whole = inner;
        canvas.rows(bottom(&mut inner, 2), &wrapped(&note, inner.width.into()));
        let columns = (inner.width / COLUMN).max(1);
        let height = self.slots.len().div_ceil(columns.into());
        let first = keep_in_view(0, self.place % height, inner.height.into(), height);
        let below = height.saturating_sub(first + usize::from(inner.height));
        canvas.overflow(whole, first, below);
        for (column, slots) in (0..).zip(self.slots.chunks(height)) {
            let width = inner.width / columns;
            let labels = slots
                .iter()
                .map(|slot| slot.label.len())
                .max()
                .unwrap_or(0)
                .min(LONGEST_LABEL);
            let lines = Rect {
                x: inner.x + column * width,
                width: width.saturating_sub(1),
                ..inner
            }
            .rows();
            for (line, slot) in lines.zip(slots.iter().skip(first)) {
                let changed = if slot.editor.text() == slot.was {
                    ' '
                } else {
                    '*'
                };
                let label = padded(&Row::plain(&slot.label), labels);
                if std::ptr::eq(slot, here) {
                    slot.editor
                        .draw(canvas, line, &format!("› {label}{changed}"));
                    canvas.highlight(Rect {
                        width: line.width.min(labels as u16 + 2),
                        ..line
                    });
                } else {
                    canvas.row(
                        line,
                        &Row::plain(format!("  {label}{changed}"))
                            .and(Ink::Strong, slot.editor.text()),
                    );
                }
            }
        }
        canvas.key_bar(
            bar,
            &[
                keymap.pair(Scope::Form, Act::Up, Act::Down),
                Hint::typed("type", "to replace"),
                keymap
                    .pair(Scope::Typing, Act::Left, Act::Right)
                    .saying("to amend"),
                keymap.hint(Scope::Form, Act::Accept),
                keymap.hint(Scope::Form, Act::Close),
            ],
        );
    }
}

impl<G: Watched> Tracker<G> {
    pub(super) fn press_in_form(&mut self, mut form: EditForm, key: Key) {
        let typed = form.slots[form.place].editor.text();
        let act = self.keymap.act_while_typing(Scope::Form, key, typed);
        match (act, act.and_then(|act| act.travel(10))) {
            (Some(Act::Close), _) => return,
            (Some(Act::Accept), _) => {
                let Some(line) = form.line() else { return };
                if self.enter(&line.as_str().into()) {
                    return;
                }
                form.fresh = false;
            }
            (_, Some(by)) => {
                form.place = cycled(form.place, by, form.slots.len());
                form.fresh = true;
            }
            _ => {
                // A letter replaces the value, and any other key amends it.
                form.fresh &= matches!(key, Key::Char(_));
                form.typing().press(&self.keymap, key);
            }
        }
        self.mode = Mode::EditForm(form);
    }
}
