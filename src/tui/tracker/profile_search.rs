//! The list of profiles that opens under `add`, with the sheet of one beside it.

use super::layout::Dock;
use super::preparing::whole;
use super::{CommandLine, Tracker};
use crate::command::browse;
use crate::tui::Key;
use crate::tui::canvas::keep_in_view;
use crate::tui::editor::Editor;
use crate::tui::key::moved;
use crate::tui::text::{padded, wrap_all};
use crate::view::{Describe, Ink, Row, status};

impl<G: Describe> Tracker<G> {
    /// The arrows pick a profile, and Tab or Enter writes its name in. Returns whether the key is
    /// used up.
    pub(super) fn press_in_shelf(&self, line: &mut CommandLine, key: Key) -> bool {
        if !matches!(key, Key::Tab | Key::Enter) && key.travel(1).is_none() {
            return false;
        }
        let Some((found, tail)) =
            browse(self.play.context(), line.editor.text()).filter(|(found, _)| !found.is_empty())
        else {
            return false;
        };
        let chosen = match (key, key.travel(8)) {
            (_, Some(by)) => {
                line.picked = Some(line.picked.map_or(0, |place| moved(place, by, found.len())));
                return true;
            }
            (Key::Tab, _)
                if line.picked.is_none()
                    && tail.is_empty()
                    && !line.editor.text().ends_with("\" ") =>
            {
                Some(0)
            }
            _ => line.picked,
        };
        let Some(name) = chosen
            .and_then(|place| found.get(place))
            .map(|found| &found.heading.name)
        else {
            return false;
        };
        (line.editor, line.picked) = (Editor::new(format!("add {} {tail}", whole(name))), None);
        key == Key::Tab
    }

    pub(super) fn add_shelf(&self, dock: &mut Dock, line: &CommandLine, room: u16, height: u16) {
        let context = self.play.context();
        let Some((found, _)) =
            browse(context, line.editor.text()).filter(|(found, _)| !found.is_empty())
        else {
            return;
        };
        if self.message.is_none() && dock.is_refused {
            dock.below = vec![Row::plain("Type on, or pick one with the arrows.")];
        }
        dock.below
            .truncate(if self.message.is_some() { 2 } else { 1 });
        if let Some(picked) = line.picked.and_then(|place| found.get(place)) {
            dock.below = vec![Row::plain(format!("Enter adds {}", picked.heading.name))];
        }
        let place = line.picked.unwrap_or(0);
        let height = usize::from(height.min(18)).saturating_sub(dock.below.len());
        let width = (room * 2 / 5).min(44);
        let sheet = match found.get(place).map(|found| found.profile::<G>()) {
            Some(Ok(profile)) => status::sheet(context, &profile.creature()),
            Some(Err(why)) => vec![Row::new(Ink::Bad, why.to_string())],
            None => Vec::new(),
        };
        let mut sheet = wrap_all(&sheet, room.saturating_sub(width + 3)).into_iter();
        let first = keep_in_view(0, place, height, found.len());
        for at in first..first + height {
            let entry = found.get(at).map(|found| {
                let (ink, sign) = if line.picked == Some(at) {
                    (Ink::Accent, '›')
                } else {
                    (if at == place { Ink::Strong } else { Ink::Plain }, ' ')
                };
                let rating = found.heading.about.rsplit(", ").next().unwrap_or_default();
                let name = Row::new(ink, format!("{sign}{}", found.heading.name))
                    .and(Ink::Faint, if found.is_own { " (yours)" } else { "" });
                padded(&name, usize::from(width).saturating_sub(rating.len() + 1))
                    .and(Ink::Faint, format!(" {rating}"))
            });
            dock.below.push(
                padded(&entry.unwrap_or_default(), width.into())
                    .and(Ink::Faint, " │ ")
                    .then(sheet.next().unwrap_or_default()),
            );
        }
        dock.keys = vec![
            ("Enter", "add"),
            ("↑↓", "pick"),
            ("Tab", "take the name, to add x4"),
            ("Esc", "close"),
        ];
        dock.footnote = format!("{} found by name, type or rating", found.len());
    }
}
