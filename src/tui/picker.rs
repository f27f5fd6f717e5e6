//! The list of campaigns, of those that were deleted, or of one's backups.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::app::{Go, Screen};
use super::canvas::{Canvas, bottom, keep_in_view, right, top};
use super::editor::Editor;
use super::key::moved;
use super::keymap::Hint;
use super::{Act, Key, Keymap, Scope};
use crate::model::{System, with_game};
use crate::store::{Backup, EXAMPLES, Error, Saves, backups, name_of};
use crate::view::campaigns::{ago, date_of, summary};
use crate::view::text::{width, wrapped};
use crate::view::{Ink, Row};

pub struct Picker {
    saves: Saves,
    keymap: Rc<Keymap>,
    listing: Listing,
    items: Vec<Item>,
    place: usize,
    /// The campaign that Esc returns to.
    left: Option<PathBuf>,
    naming: Option<(Editor, Naming)>,
    message: Option<Row>,
}

#[derive(Clone, PartialEq)]
enum Listing {
    Campaigns,
    Deleted,
    Backups(PathBuf),
}

struct Item {
    file: Backup,
    name: String,
    /// Read only once it is in view.
    summary: OnceCell<Row>,
}

/// What a name is being typed for.
enum Naming {
    New(System),
    Rename(PathBuf),
    Copy(PathBuf),
}

impl Picker {
    pub fn new(
        saves: Saves,
        keymap: Rc<Keymap>,
        left: Option<PathBuf>,
        failure: Option<(PathBuf, Error)>,
    ) -> Self {
        let mut picker = Self {
            saves,
            keymap,
            listing: Listing::Campaigns,
            items: Vec::new(),
            place: 0,
            left,
            naming: None,
            message: None,
        };
        match failure {
            Some((path, why)) if why.restorable().is_some() => {
                picker.list(Listing::Backups(path), None);
                picker.message = Some(Row::new(
                    Ink::Bad,
                    format!(
                        "{why}. Mend the file, or restore a backup with {}.",
                        picker.key(Act::Accept)
                    ),
                ));
            }
            Some((path, why)) => {
                picker.list(Listing::Campaigns, Some(&path));
                picker.message = Some(Row::new(Ink::Bad, why.to_string()));
            }
            None => picker.list(Listing::Campaigns, picker.left.clone().as_ref()),
        }
        picker
    }

    fn key(&self, act: Act) -> String {
        self.keymap.label(Scope::Campaigns, act)
    }

    fn example_key(&self, place: usize) -> String {
        let key = self.keymap.keys(Scope::Campaigns, Act::Example).get(place);
        key.map(|key| key.label()).unwrap_or_default()
    }

    fn list(&mut self, listing: Listing, current: Option<&PathBuf>) {
        let item = |name: String, file| Item {
            file,
            name,
            summary: OnceCell::new(),
        };
        let of = |saves: &Saves| {
            saves
                .list()
                .into_iter()
                .map(|(path, taken)| item(name_of(&path).into(), Backup { path, taken }))
                .collect()
        };
        self.items = match &listing {
            Listing::Campaigns => of(&self.saves),
            Listing::Deleted => of(&self.saves.deleted()),
            Listing::Backups(campaign) => backups(campaign)
                .into_iter()
                .map(|backup| item(date_of(&backup), backup))
                .collect(),
        };
        self.place = self
            .items
            .iter()
            .position(|item| Some(&item.file.path) == current)
            .unwrap_or(0);
        self.listing = listing;
    }

    fn done(&mut self, current: &PathBuf, words: String) -> Go {
        self.list(Listing::Campaigns, Some(current));
        (self.naming, self.message) = (None, Some(Row::new(Ink::Warn, words)));
        Go::Stay
    }

    fn name(&mut self, key: Key) -> Result<Go, Error> {
        let Some((editor, naming)) = &mut self.naming else {
            return Ok(Go::Stay);
        };
        let name = editor.text().trim().to_owned();
        let act = self
            .keymap
            .act_while_typing(Scope::Naming, key, editor.text());
        let (path, done) = match (act, &mut *naming) {
            (Some(Act::Accept), Naming::New(system)) => {
                return with_game!(*system, G => self.saves.create::<G>(&name)).map(Go::Open);
            }
            (Some(Act::Accept), Naming::Copy(campaign)) => {
                (self.saves.copy(campaign, &name)?, "Copied as")
            }
            (Some(Act::Accept), Naming::Rename(campaign)) => {
                let renamed = self.saves.rename(campaign, &name)?;
                self.left
                    .iter_mut()
                    .filter(|left| *left == campaign)
                    .for_each(|left| *left = renamed.clone());
                (renamed, "Renamed to")
            }
            (act, naming) => {
                match (act, naming) {
                    (Some(Act::Close), _) => self.naming = None,
                    (Some(Act::OtherGame), Naming::New(system)) => {
                        *system = if *system == System::L5r {
                            System::Dnd5e
                        } else {
                            System::L5r
                        }
                    }
                    _ => editor.press(&self.keymap, key),
                }
                return Ok(Go::Stay);
            }
        };
        Ok(self.done(&path, format!("{done} {}", name_of(&path))))
    }

    fn choose(&mut self, key: Key) -> Result<Go, Error> {
        let here = self
            .items
            .get(self.place)
            .map(|item| item.file.path.clone());
        let Some(act) = self.keymap.act(Scope::Campaigns, key) else {
            return Ok(Go::Stay);
        };
        match (self.listing.clone(), act, here) {
            (_, Act::Quit, _) => return Ok(Go::Quit),
            (_, Act::New, _) => self.naming = Some((Editor::default(), Naming::New(System::Dnd5e))),
            (_, Act::Example, _) => {
                let place = self.keymap.place_of(Scope::Campaigns, act, key);
                if let Some(example) = place.and_then(|place| EXAMPLES.get(place)) {
                    return self.saves.copy_example(example).map(Go::Open);
                }
            }
            (Listing::Campaigns, Act::Close, _) => {
                return Ok(self
                    .left
                    .clone()
                    .filter(|left| left.exists())
                    .map_or(Go::Stay, Go::Open));
            }
            (Listing::Campaigns, Act::Accept, Some(path)) => return Ok(Go::Open(path)),
            (Listing::Campaigns, Act::Rename, Some(path)) => {
                self.naming = Some((Editor::default(), Naming::Rename(path)))
            }
            (Listing::Campaigns, Act::Copy, Some(path)) => {
                self.naming = Some((Editor::default(), Naming::Copy(path)))
            }
            (Listing::Campaigns, Act::Backups, Some(path)) => {
                self.list(Listing::Backups(path), None)
            }
            (Listing::Campaigns, Act::Undelete, _) => self.list(Listing::Deleted, None),
            (Listing::Campaigns, Act::Remove, Some(path)) => {
                self.saves.delete(&path)?;
                return Ok(self.done(
                    &path,
                    format!(
                        "Deleted {}. Press {} to bring it back.",
                        name_of(&path),
                        self.key(Act::Undelete)
                    ),
                ));
            }
            (Listing::Deleted, Act::Accept, Some(path)) => {
                let back = self.saves.bring_back(&path)?;
                return Ok(self.done(&back, format!("{} is back", name_of(&back))));
            }
            (Listing::Backups(campaign), Act::Accept, Some(_)) => {
                self.saves
                    .restore(&campaign, &self.items[self.place].file)?;
                return Ok(Go::Open(campaign));
            }
            (_, Act::Close, _) => self.list(Listing::Campaigns, None),
            (_, act, _) => {
                self.place = moved(self.place, act.travel(5).unwrap_or(0), self.items.len())
            }
        }
        Ok(Go::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        let naming = |act| self.keymap.hint(Scope::Naming, act);
        let listing = |act| self.keymap.hint(Scope::Campaigns, act);
        match (&self.naming, &self.listing) {
            (Some((_, Naming::New(_))), _) => vec![
                naming(Act::Accept).saying("make it"),
                naming(Act::OtherGame),
                naming(Act::Close),
            ],
            (Some(_), _) => vec![naming(Act::Accept), naming(Act::Close)],
            (None, Listing::Deleted) => vec![
                listing(Act::Accept).saying("bring back"),
                listing(Act::Close),
                listing(Act::Quit),
            ],
            (None, Listing::Backups(_)) => vec![
                listing(Act::Accept).saying("restore; what it replaces goes among the deleted"),
                listing(Act::Close),
            ],
            (None, Listing::Campaigns) => self.keymap.hints(
                Scope::Campaigns,
                &[
                    Act::Accept,
                    Act::Rename,
                    Act::Copy,
                    Act::Remove,
                    Act::Undelete,
                    Act::Backups,
                    Act::Quit,
                ],
            ),
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: ratatui::layout::Rect) {
        let (title, empty) = match &self.listing {
            Listing::Campaigns => (
                "Campaigns".into(),
                format!(
                    "None yet. Press {} or {} for an example, or {} for your own.",
                    self.example_key(0),
                    self.example_key(1),
                    self.key(Act::New)
                ),
            ),
            Listing::Deleted => ("Deleted campaigns".into(), "None.".into()),
            Listing::Backups(campaign) => (
                format!("Backups of {}", name_of(campaign)),
                "None yet: they are taken as you play.".into(),
            ),
        };
        let mut inner = canvas.pane(area, &title, Ink::Faint);
        canvas.footnote(inner, &format!("in {}", self.saves.folder().display()));
        if self.items.is_empty() {
            canvas.row(inner, &Row::plain(empty));
        }
        let shown = usize::from(inner.height / 2).max(1);
        for (place, item) in self
            .items
            .iter()
            .enumerate()
            .skip(keep_in_view(0, self.place, shown, self.items.len()))
            .take(shown)
        {
            let mut line = top(&mut inner, 1);
            let when = Row::plain(format!(" {}", ago(item.file.taken)));
            canvas.row(right(&mut line, width(&when)), &when);
            let (ink, sign) = if place == self.place {
                (Ink::Accent, '›')
            } else {
                (Ink::Strong, ' ')
            };
            canvas.row(line, &Row::new(ink, format!("{sign} {}", item.name)));
            canvas.row(
                top(&mut inner, 1),
                &Row::plain("    ").then(
                    item.summary
                        .get_or_init(|| summary(&item.file.path))
                        .clone(),
                ),
            );
        }
    }
}

impl Screen for Picker {
    fn press(&mut self, key: Key) -> Go {
        self.message = None;
        if self.naming.is_some() {
            self.name(key)
        } else {
            self.choose(key)
        }
        .unwrap_or_else(|why| {
            self.message = Some(Row::new(Ink::Bad, why.to_string()));
            Go::Stay
        })
    }

    fn paste(&mut self, text: &str) {
        self.naming
            .iter_mut()
            .for_each(|(name, _)| name.paste(text.trim()));
    }

    fn is_typed(&self, line: &str, is_last: bool) -> bool {
        let act = |letter| self.keymap.act(Scope::Campaigns, Key::Char(letter));
        let is_moves = line
            .chars()
            .all(|letter| matches!(act(letter), Some(Act::Up | Act::Down)));
        let begins_one = matches!(
            line.chars().next().and_then(act),
            Some(Act::New | Act::Example)
        );
        is_moves || (is_last && (self.naming.is_some() || begins_one))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        canvas.row(
            top(&mut area, 1),
            &Row::new(Ink::Accent, " Fray")
                .and(Ink::Plain, "  a combat tracker for D&D 5e and L5R"),
        );
        let bar = bottom(&mut area, 1);
        let message = self
            .message
            .clone()
            .map(|message| wrapped(&Row::plain(" ").then(message), area.width.into()))
            .unwrap_or_default();
        canvas.rows(bottom(&mut area, message.len()), &message);
        canvas.key_bar(bar, &self.hints());
        if let Some((name, naming)) = &self.naming {
            let (title, game) = match naming {
                Naming::New(system) => (
                    "New campaign".into(),
                    Row::labelled("Game:", system.title()),
                ),
                Naming::Rename(path) => (format!("Rename {}", name_of(path)), None),
                Naming::Copy(path) => (format!("Copy {}", name_of(path)), None),
            };
            let mut inner = canvas.pane(bottom(&mut area, 4), &title, Ink::Accent);
            name.draw(canvas, top(&mut inner, 1), "Name: ");
            canvas.rows(inner, &game);
        }

        let inner = canvas.pane(top(&mut area, 5), "Start", Ink::Faint);
        let start = |key: &dyn std::fmt::Display, what: String| {
            Row::new(Ink::Accent, format!("{key}  ")).and(Ink::Plain, what)
        };
        let examples = EXAMPLES.iter().enumerate().map(|(place, example)| {
            start(
                &self.example_key(place),
                format!("{} example: {}", example.system.title(), example.about),
            )
        });
        canvas.rows(
            inner,
            &examples
                .chain([start(&self.key(Act::New), "a new campaign".into())])
                .collect::<Vec<_>>(),
        );
        self.draw_list(canvas, area);
    }
}
