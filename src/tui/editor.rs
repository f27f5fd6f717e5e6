use ratatui::layout::{Position, Rect};
use tui_input::{Input, InputRequest};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Key;
use super::canvas::Canvas;
use crate::command::{Completion, Suggestion};
use crate::limits;
use crate::view::{Ink, Row};
use crate::words::Text;

/// One line of typing.
#[derive(Debug, Default)]
pub struct Editor {
    input: Input,
    /// While Tab is going through choices: what they replace, and which one is in place.
    cycle: Option<(Completion, usize)>,
}

impl Editor {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            input: Input::new(text.into()),
            cycle: None,
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub fn press(&mut self, key: Key) {
        let request = match key {
            Key::Char(letter) => return self.paste(&letter.to_string()),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            _ => return,
        };
        self.cycle = None;
        self.input.handle(request);
    }

    /// Takes one character more than a line may hold, so that too long a line is refused rather
    /// than run cut short.
    pub fn paste(&mut self, text: &str) {
        let room = (limits::LINE + 1).saturating_sub(self.text().chars().count());
        let typed = Text::new(text.chars().take(room).collect::<String>());
        let cursor = self.input.cursor();
        let letters = || self.text().chars();
        let value = letters()
            .take(cursor)
            .chain(typed.chars())
            .chain(letters().skip(cursor))
            .collect();
        *self = Self {
            input: Input::new(value).with_cursor(cursor + typed.chars().count()),
            cycle: None,
        };
    }

    /// Puts in the next choice. A sole choice is finished off with a space.
    pub fn complete(&mut self, by: isize, choices: impl FnOnce(&str) -> Completion) {
        let (place, completion) = match self.cycle.take() {
            Some((completion, place)) => (
                super::key::cycled(place, by, completion.choices.len()),
                completion,
            ),
            None => (0, choices(self.text())),
        };
        let (Some(kept), Some(choice)) = (
            self.text().get(..completion.start),
            completion.choices.get(place).map(|choice| &choice.text),
        ) else {
            return;
        };
        let is_sole = completion.choices.len() == 1;
        *self = Self::new(format!(
            "{kept}{choice}{}",
            if is_sole && !choice.ends_with(['=', ':', '/']) {
                " "
            } else {
                ""
            }
        ));
        self.cycle = (!is_sole).then_some((completion, place));
    }

    /// The choices that Tab is going through, and which is in place.
    pub fn choices(&self) -> Option<(&[Suggestion], usize)> {
        self.cycle
            .as_ref()
            .map(|(completion, place)| (&completion.choices[..], *place))
    }

    /// Draws a label and the line, scrolled so that the cursor is in view.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let label = if label.width() + 6 > area.width.into() {
            "> "
        } else {
            label
        };
        let room = usize::from(area.width).saturating_sub(label.width() + 2);
        let scroll = self.input.visual_scroll(room);
        let mut passed = 0;
        let shown = self.text().chars().skip_while(|letter| {
            passed += letter.width().unwrap_or(0);
            passed <= scroll && scroll > 0
        });
        canvas.row(
            area,
            &Row::plain(label).and(Ink::Strong, shown.collect::<String>()),
        );
        let offset = label.width() + self.input.visual_cursor().saturating_sub(scroll);
        canvas.cursor = u16::try_from(offset)
            .ok()
            .filter(|&x| x < area.width && area.height > 0)
            .map(|x| Position::new(area.x + x, area.y));
    }
}
