//! The pages for encounters and the library. They take the place of the panes, and their keys only
//! write lines.

use ratatui::layout::Rect;

use super::{CommandLine, EditForm, Mode, Page, Pane, Tracker};
use crate::model::{Arrival, Creature, Encounter};
use crate::tui::canvas::{Canvas, bottom, keep_in_view, right};
use crate::tui::key::moved;
use crate::tui::keymap::Hint;
use crate::tui::{Act, Key, Scope};
use crate::view::search::whole;
use crate::view::text::{wrap_all, wrapped};
use crate::view::{Ink, Row, prepared, status};
use crate::watch::Watched;
use crate::words::{Refusal, Text};

/// A row of the encounters page: an encounter, or one of its groups with that group's place.
type Spot<'a, G> = (&'a Encounter<G>, Option<(usize, &'a Arrival<G>)>);

impl<G: Watched> Tracker<G> {
    fn spots(&self) -> Vec<Spot<'_, G>> {
        let encounters = self.play.campaign().encounters.iter();
        encounters
            .flat_map(|each| {
                [None]
                    .into_iter()
                    .chain(each.groups.iter().enumerate().map(Some))
                    .map(move |group| (each, group))
            })
            .collect()
    }

    /// Its name, unless it is still empty.
    pub(super) fn encounter_at_cursor(&self) -> Option<Text> {
        let spots = self.spots();
        let (encounter, _) = spots.get(self.page_place).or(spots.last())?;
        (!encounter.groups.is_empty()).then(|| encounter.name.clone())
    }

    fn entry_at_cursor(&self) -> Result<Option<Creature<G>>, Refusal> {
        let context = self.play.context();
        let heading = prepared::entries(context, self.finding.text())?
            .get(self.page_place)
            .copied();
        Ok(heading
            .map(|heading| context.library.catalog()?.profile(heading))
            .transpose()?
            .map(|profile| profile.creature()))
    }

    pub(super) fn turn_to(&mut self, page: Page) {
        (self.page, self.page_place) = (page, 0);
        self.look_at(Pane::Roster);
    }

    pub(super) fn turn_to_encounter(&mut self, name: &Text) {
        self.turn_to(Page::Encounters);
        let place = self.spots().iter().position(|(it, _)| it.name == *name);
        self.page_place = place.unwrap_or(0);
    }

    /// Returns whether the key was this page's own. The rest work as they do at the table.
    pub(super) fn press_on_page(&mut self, key: Key) -> bool {
        let scope = match self.page {
            Page::Fight => return false,
            Page::Encounters => Scope::Encounters,
            Page::Library => Scope::Library,
        };
        let own = self.keymap.act(scope, key);
        let Some(act) = own.or(self.keymap.act(Scope::Table, key)) else {
            return true;
        };
        let is_on_forecast = self.focus == Pane::Forecast && self.forecasting.is_some();
        match (self.page, act, act.travel(10)) {
            (_, Act::CommandLine | Act::Help | Act::Quit, _)
            | (_, Act::Campaigns | Act::Encounters | Act::Library, _)
            | (Page::Encounters, Act::Undo | Act::Redo, _) => return false,
            (_, Act::Close | Act::NextPane | Act::PreviousPane, _) if is_on_forecast => {
                self.look_at(Pane::Roster);
            }
            (Page::Encounters, Act::NextPane | Act::PreviousPane, _) => {
                self.look_at(Pane::Forecast)
            }
            (_, _, Some(by)) if is_on_forecast => {
                self.scroll = self.scroll.saturating_add_signed(by)
            }
            (_, Act::Close, _) if self.finding.is_empty() => self.turn_to(Page::Fight),
            (page, Act::Close, _) => self.turn_to(page),
            (_, _, Some(by)) => self.page_place = moved(self.page_place, by, usize::MAX),
            (Page::Encounters, ..) => self.act_on_encounters(act),
            _ => self.act_on_library(act),
        }
        true
    }

    /// What sends an `add` to the encounter at the cursor, while those are on the screen.
    pub(super) fn destination(&self) -> String {
        let spot = self
            .spots()
            .get(self.page_place)
            .copied()
            .filter(|_| self.page == Page::Encounters);
        spot.map(|(encounter, _)| format!(" into={}", whole(&encounter.name)))
            .unwrap_or_default()
    }

    fn act_on_encounters(&mut self, act: Act) {
        let spot = self
            .spots()
            .get(self.page_place)
            .map(|&(encounter, group)| {
                (
                    whole(&encounter.name),
                    group.map(|(place, group)| (place + 1, group.count)),
                )
            });
        let line = match (act, spot) {
            (Act::New, _) | (Act::Add, None) => {
                return self.mode = Mode::Command(CommandLine::new("encounter new "));
            }
            (Act::Add, Some(_)) => {
                return self.mode =
                    Mode::Command(CommandLine::new("add ").ending(self.destination()));
            }
            (Act::Accept, Some((name, _))) => format!("encounter start {name}"),
            (Act::Remove, Some((name, None))) => format!("encounter drop {name}"),
            (Act::Remove, Some((name, Some((place, _))))) => {
                format!("encounter count {name} {place} 0")
            }
            (Act::More, Some((name, Some((place, count))))) => {
                format!("encounter count {name} {place} {}", count.saturating_add(1))
            }
            (Act::Fewer, Some((name, Some((place, count))))) => {
                format!("encounter count {name} {place} {}", count.saturating_sub(1))
            }
            _ => return,
        };
        if self.enter(&line.as_str().into()) && act == Act::Accept {
            self.turn_to(Page::Fight);
        }
    }

    /// A new encounter comes last, and is the one that the GM means to fill.
    pub(super) fn follow_new_encounter(&mut self, before: usize) {
        if self.page == Page::Encounters && self.play.campaign().encounters.len() > before {
            self.page_place = self
                .spots()
                .iter()
                .rposition(|(_, group)| group.is_none())
                .unwrap_or(0);
        }
    }

    fn act_on_library(&mut self, act: Act) {
        match (act, self.entry_at_cursor().ok().flatten()) {
            (Act::Search, _) => self.mode = Mode::Find,
            (Act::Import, _) => self.mode = Mode::Command(CommandLine::new("import ")),
            (Act::Accept, Some(entry)) => {
                self.turn_to(Page::Fight);
                self.mode =
                    Mode::Command(CommandLine::new(&format!("add {} ", whole(&entry.name))));
            }
            (Act::View, Some(entry)) => {
                self.enter(
                    &format!("library show {}", whole(&entry.name))
                        .as_str()
                        .into(),
                );
            }
            (Act::Edit, Some(entry)) => {
                self.mode = Mode::EditForm(EditForm::new(
                    &entry,
                    format!("library set {}", whole(&entry.name)),
                ))
            }
            (Act::Remove, Some(entry)) => {
                self.enter(
                    &format!("library remove {}", whole(&entry.name))
                        .as_str()
                        .into(),
                );
            }
            _ => {}
        }
    }

    pub(super) fn page_keys(&self) -> Option<Vec<Hint>> {
        let table = |act| self.keymap.hint(Scope::Table, act);
        let encounters = |act| self.keymap.hint(Scope::Encounters, act);
        let library = |act| self.keymap.hint(Scope::Library, act);
        Some(match self.page {
            Page::Fight => return None,
            Page::Encounters => vec![
                encounters(Act::New),
                encounters(Act::Add),
                self.keymap.pair(Scope::Encounters, Act::Fewer, Act::More),
                encounters(Act::Accept),
                encounters(Act::Remove),
                table(Act::Undo),
                table(Act::Close),
            ],
            Page::Library => vec![
                library(Act::Accept),
                table(Act::Search),
                library(Act::View),
                library(Act::Edit),
                library(Act::Remove),
                library(Act::Import),
                table(Act::Close),
            ],
        })
    }

    pub(super) fn draw_page(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let half = if area.width >= 70 { area.width / 2 } else { 0 };
        let side = right(&mut area, half);
        let context = self.play.context();
        let is_library = self.page == Page::Library;
        let title = if is_library {
            format!("Library {}", self.finding.text())
        } else {
            "Encounters".into()
        };
        let mut inner = canvas.pane(area, title.trim_end(), Ink::Faint);
        let spots = self.spots();
        let entries = if is_library {
            prepared::entries(context, self.finding.text())
        } else {
            Ok(Vec::new())
        };
        let length = if is_library {
            entries.as_ref().map_or(0, Vec::len)
        } else {
            spots.len()
        };
        let place = moved(self.page_place, 0, length);

        let note = match (&entries, spots.get(place)) {
            (Err(why), _) => Row::new(Ink::Bad, why.to_string()),
            _ if is_library && length == 0 => Row::plain(format!(
                "Nothing is here. {} imports a file; or paste a stat block, or `keep` a creature.",
                self.keymap.label(Scope::Library, Act::Import)
            )),
            _ if is_library => Row::default(),
            (_, Some((encounter, _))) => prepared::heading(context, encounter),
            (_, None) => Row::plain(format!(
                "None yet. {} makes one.",
                self.keymap.label(Scope::Encounters, Act::New)
            )),
        };
        let note = wrapped(&note, inner.width.into());
        canvas.rows(
            if length == 0 {
                inner
            } else {
                bottom(&mut inner, note.len())
            },
            &note,
        );
        let first = keep_in_view(0, place, inner.height.into(), length);
        let row = |at: usize| match (
            entries.as_ref().ok().and_then(|entries| entries.get(at)),
            spots.get(at),
        ) {
            (Some(heading), _) => {
                Row::plain(&*heading.name).and(Ink::Faint, format!("  {}", heading.about))
            }
            (_, Some((_, Some((place, group))))) => prepared::group(*place, group),
            (_, spot) => Row::new(
                Ink::Strong,
                spot.map_or("", |(encounter, _)| &encounter.name),
            ),
        };
        for (line, at) in inner.rows().zip(first..length) {
            canvas.row(
                line,
                &Row::new(Ink::Accent, if at == place { "› " } else { "  " }).then(row(at)),
            );
        }

        let group = spots.get(place).and_then(|(encounter, group)| {
            group.map(|(_, group)| group).or(encounter.groups.first())
        });
        let group = group.map(|group| group.creature.clone());
        self.page_place = place;
        let sheet = match if is_library {
            self.entry_at_cursor()
        } else {
            Ok(group)
        } {
            Ok(creature) => creature
                .map(|creature| status::sheet(self.play.context(), &creature))
                .unwrap_or_default(),
            Err(why) => vec![Row::new(Ink::Bad, why.to_string())],
        };
        let inner = canvas.pane(side, "Sheet", Ink::Faint);
        canvas.scrolled(inner, &wrap_all(&sheet, inner.width), &mut 0);
    }
}
