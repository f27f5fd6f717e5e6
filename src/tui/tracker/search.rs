//! The list that opens under `add` and `cast`, with the figures of one entry beside it.

use super::dock::Dock;
use super::{CommandLine, Tracker};
use crate::tui::canvas::keep_in_view;
use crate::tui::editor::Editor;
use crate::tui::key::moved;
use crate::tui::{Act, Scope};
use crate::view::search::{Entry, Search, search};
use crate::view::text::{padded, width, wrap_all};
use crate::view::{Ink, Row};
use crate::watch::Watched;

/// The most rows under the line.
const TALLEST: u16 = 18;
const WIDEST_LIST: u16 = 44;
const DIVIDER: &str = " │ ";

impl<G: Watched> Tracker<G> {
    /// The arrows pick an entry, and Tab or Enter writes its name in. Returns whether the key is
    /// used up.
    pub(super) fn press_in_search(&self, line: &mut CommandLine, act: Act) -> bool {
        if !matches!(act, Act::NextChoice | Act::Accept) && act.travel(1).is_none() {
            return false;
        }
        let Some(search) = search(self.play.context(), line.editor.text()) else {
            return false;
        };
        if let Some(by) = act.travel(8) {
            let count = search.findings.count();
            line.picked = Some(line.picked.map_or(0, |place| moved(place, by, count)));
            return true;
        }
        let first = (act == Act::NextChoice && search.tab_takes_first).then_some(0);
        let chosen = line.picked.or(first);
        let Some(text) = chosen.and_then(|place| search.findings.line_with(place)) else {
            return false;
        };
        line.editor = Editor::new(text);
        line.picked = None;
        act == Act::NextChoice || search.runs.is_none()
    }

    /// Puts the list under the first row of the preview.
    pub(super) fn show_search(
        &self,
        dock: &mut Dock,
        search: &Search,
        picked: Option<usize>,
        room: u16,
        height: u16,
    ) {
        let hint = |act| self.keymap.hint(Scope::CommandLine, act);
        let arrows = self.keymap.pair(Scope::CommandLine, Act::Up, Act::Down);
        let enter_does = search.runs.unwrap_or("take");
        if let Some(entry) = picked.and_then(|place| search.findings.entry(place)) {
            dock.below = vec![Row::plain(format!(
                "{} {enter_does}s {}",
                hint(Act::Accept).keys,
                entry.name
            ))];
        } else if self.message.is_none() && dock.is_refused {
            dock.below = vec![Row::plain(format!(
                "Type on, or pick one with {}.",
                arrows.keys
            ))];
        }
        dock.below
            .truncate(if self.message.is_some() { 2 } else { 1 });
        let height = usize::from(height.min(TALLEST)).saturating_sub(dock.below.len());
        dock.below.extend(rows(search, picked, room, height));
        let without_pick = search.runs.unwrap_or("do it");
        dock.keys = vec![
            hint(Act::Accept).saying(picked.map_or(without_pick, |_| enter_does)),
            arrows.saying("pick"),
            hint(Act::NextChoice).saying(search.tab_does),
            hint(Act::Close),
        ];
        dock.footnote = format!("{} found {}", search.findings.count(), search.found_by);
    }
}

fn rows(search: &Search, picked: Option<usize>, room: u16, height: usize) -> Vec<Row> {
    let findings = &search.findings;
    let place = picked.unwrap_or(0);
    let list_width = (room * 2 / 5).min(WIDEST_LIST);
    let mut figures = wrap_all(
        &findings.figures(place),
        room.saturating_sub(list_width + 3),
    );
    if figures.len() > height && height > 1 {
        figures.truncate(height - 1);
        figures.push(Row::new(Ink::Faint, "…"));
    }
    let mut figures = figures.into_iter();
    let first = keep_in_view(0, place, height, findings.count());
    let row = |at: usize| {
        let (ink, sign) = match (at == place, picked) {
            (true, Some(_)) => (Ink::Accent, '›'),
            (true, None) => (Ink::Strong, ' '),
            (false, _) => (Ink::Plain, ' '),
        };
        let entry = findings.entry(at);
        let entry = entry.map(|entry| entry_row(entry, ink, sign, list_width.into()));
        padded(&entry.unwrap_or_default(), list_width.into())
            .and(Ink::Faint, DIVIDER)
            .then(figures.next().unwrap_or_default())
    };
    (first..first + height).map(row).collect()
}

fn entry_row(entry: Entry, ink: Ink, sign: char, room: usize) -> Row {
    let room = room.saturating_sub(width(&entry.note) + 1);
    let bare = Row::new(ink, format!("{sign}{}", entry.name));
    let marked = bare.clone().and(Ink::Faint, " (yours)");
    let is_marked = entry.is_own && width(&marked) <= room;
    let name = padded(if is_marked { &marked } else { &bare }, room);
    name.and(Ink::Plain, " ").then(entry.note)
}
