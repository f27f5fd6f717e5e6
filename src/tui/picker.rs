//! The list of campaigns.

use std::path::PathBuf;

use super::Key;
use super::app::{Go, Screen};
use super::canvas::{Canvas, bottom, keep_in_view, top};
use super::editor::Editor;
use super::key::moved;
use super::text::wrapped;
use crate::model::{System, with_game};
use crate::store::{EXAMPLES, Error, Saves, name_of};
use crate::view::{Ink, Row};

pub struct Picker {
    saves: Saves,
    campaigns: Vec<PathBuf>,
    place: usize,
    /// The campaign that Esc returns to.
    left: Option<PathBuf>,
    /// The name and game of a campaign that is being made.
    making: Option<(Editor, System)>,
    trouble: Option<String>,
}

impl Picker {
    pub fn new(saves: Saves, left: Option<PathBuf>, failure: Option<(PathBuf, Error)>) -> Self {
        let campaigns: Vec<_> = saves.list().into_iter().map(|(path, _)| path).collect();
        let current = failure.as_ref().map(|(path, _)| path).or(left.as_ref());
        let place = campaigns.iter().position(|path| Some(path) == current).unwrap_or(0);
        Self { saves, campaigns, place, left, making: None, trouble: failure.map(|(_, why)| why.to_string()) }
    }

    fn open(&mut self, made: Result<PathBuf, Error>) -> Go {
        made.map(Go::Open).unwrap_or_else(|why| {
            self.trouble = Some(why.to_string());
            Go::Stay
        })
    }
}

impl Screen for Picker {
    fn press(&mut self, key: Key) -> Go {
        self.trouble = None;
        match (&mut self.making, key) {
            (Some(_), Key::Esc) => self.making = None,
            (Some((_, system)), Key::Tab) => *system = if *system == System::L5r { System::Dnd5e } else { System::L5r },
            (Some((name, system)), Key::Enter) => {
                let made = with_game!(*system, G => self.saves.create::<G>(name.text()));
                return self.open(made);
            }
            (Some((name, _)), key) => name.press(key),
            (None, Key::Char('q')) => return Go::Quit,
            (None, Key::Esc) => return self.left.clone().map_or(Go::Stay, Go::Open),
            (None, Key::Enter) => return self.campaigns.get(self.place).cloned().map_or(Go::Stay, Go::Open),
            (None, Key::Char('n')) => self.making = Some((Editor::default(), System::Dnd5e)),
            (None, Key::Char(digit @ ('1' | '2'))) => {
                return self.open(self.saves.copy_example(&EXAMPLES[usize::from(digit == '2')]));
            }
            (None, key) => self.place = moved(self.place, key.vi().travel(10).unwrap_or(0), self.campaigns.len()),
        }
        Go::Stay
    }

    fn paste(&mut self, text: &str) {
        self.making.iter_mut().for_each(|(name, _)| name.paste(text.trim()));
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        canvas.row(
            top(&mut area, 1),
            &Row::new(Ink::Accent, " Fray").and(Ink::Plain, "  a combat tracker for D&D 5e and L5R"),
        );
        let bar = bottom(&mut area, 1);
        let trouble = self
            .trouble
            .as_ref()
            .map(|why| wrapped(&Row::new(Ink::Bad, format!(" {why}")), area.width.into()))
            .unwrap_or_default();
        canvas.rows(bottom(&mut area, trouble.len()), &trouble);
        match &self.making {
            Some((name, system)) => {
                let mut inner = canvas.pane(bottom(&mut area, 4), "New campaign", Ink::Accent);
                name.draw(canvas, top(&mut inner, 1), "Name: ");
                canvas.row(inner, &Row::plain("Game: ").and(Ink::Accent, system.title()));
                canvas.key_bar(bar, &[("Enter", "make it"), ("Tab", "the other game"), ("Esc", "back")]);
            }
            None => canvas
                .key_bar(bar, &[("Enter", "open"), ("j k", "move"), ("n", "new"), ("1 2", "examples"), ("q", "quit")]),
        }

        let inner = canvas.pane(top(&mut area, 5), "Start", Ink::Faint);
        let examples = EXAMPLES.iter().zip(1..).map(|(example, key)| {
            Row::new(Ink::Accent, format!("{key}  "))
                .and(Ink::Plain, format!("{} example: {}", example.system.title(), example.about))
        });
        canvas.rows(
            inner,
            &examples.chain([Row::new(Ink::Accent, "n  ").and(Ink::Plain, "a new campaign")]).collect::<Vec<_>>(),
        );

        let inner = canvas.pane(area, "Campaigns", Ink::Faint);
        canvas.footnote(inner, &format!("in {}", self.saves.folder().display()));
        let first = keep_in_view(0, self.place, inner.height.into(), self.campaigns.len());
        let row = |(place, path): (usize, &PathBuf)| match place == self.place {
            true => Row::new(Ink::Accent, format!("› {}", name_of(path))),
            false => Row::plain(format!("  {}", name_of(path))),
        };
        let mut rows: Vec<Row> = self.campaigns.iter().enumerate().skip(first).map(row).collect();
        rows.extend(
            rows.is_empty().then(|| Row::new(Ink::Faint, "None yet. Press 1 or 2 for an example, or n for your own.")),
        );
        canvas.rows(inner, &rows);
    }
}
