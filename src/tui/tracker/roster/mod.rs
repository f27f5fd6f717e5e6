//! The roster pane.

mod figures;
mod folding;
mod own_row;
mod shared_row;

use std::collections::HashSet;

use ratatui::layout::Rect;

use super::Tracker;
use crate::model::{Creature, CreatureId};
use crate::rules::up_next;
use crate::tui::Act;
use crate::tui::canvas::Canvas;
use crate::view::text::{width, wrap_all};
use crate::view::{Describe, Gravity, Ink, Row};
use crate::watch::Watched;
use figures::Figures;
pub use figures::KeptFigures;
use folding::{Claim, Fold, Kind, Seat};
use own_row::{Columns, Flag, SIGNS, Shown};
use shared_row::{LitRow, NARROWEST_CELL, shared_row};

/// Whom the GM is dealing with just now.
#[derive(Default)]
pub struct Attention {
    /// The creature that the side panes show.
    pub subject: Option<CreatureId>,
    /// Those that the line or the question in view is for.
    pub lit: HashSet<CreatureId>,
    /// Those with an open question, and whoever the one in view is aimed at.
    pub involved: HashSet<CreatureId>,
}

/// The roster as it is about to be drawn.
pub struct RosterRows {
    rows: Vec<LitRow>,
    /// Those of the figures, and the column at which they start.
    headings: Option<(usize, String)>,
    /// It counts the creatures that are in no row at all.
    pub title: String,
}

impl RosterRows {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// `area` is the pane with its border, and `inner` the room for the rows.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, inner: Rect) {
        for (line, LitRow { row, lit }) in inner.rows().zip(&self.rows) {
            canvas.row(line, row);
            for columns in lit {
                canvas.highlight(columns_of(line, columns.start, columns.len()));
            }
        }
        if inner == area {
            return;
        }
        let border = Rect {
            y: area.y,
            height: 1,
            ..inner
        };
        if let Some((start, headings)) = &self.headings {
            let headings = Row::new(Ink::Faint, format!(" {headings}"));
            let at = columns_of(border, start - 1, width(&headings));
            if usize::from(at.width) == width(&headings) && *start > self.title.len() + 2 {
                canvas.row(at, &headings);
            }
        }
    }
}

fn columns_of(line: Rect, start: usize, count: usize) -> Rect {
    let in_cells = |columns: usize| u16::try_from(columns).unwrap_or(u16::MAX);
    let x = line.x.saturating_add(in_cells(start)).min(line.right());
    let width = in_cells(count).min(line.right() - x);
    Rect { x, width, ..line }
}

impl<G: Watched> Tracker<G> {
    /// Where the cursor can go, which is past the dead.
    pub(super) fn stops_of_the_cursor(&self) -> Vec<CreatureId> {
        let here = self.at_cursor().map(|here| here.id);
        let has_a_row = |it: &Creature<G>| !G::is_finished(it) || it.is_pc() || Some(it.id) == here;
        self.play.campaign().roster.ids(has_a_row)
    }

    /// At most `height` rows of `room` columns.
    pub(super) fn roster_rows(
        &self,
        attention: &Attention,
        height: usize,
        room: u16,
    ) -> RosterRows {
        let roster = &self.play.campaign().roster;
        if roster.is_empty() {
            return self.first_steps(room);
        }
        let room = usize::from(room);
        let cursor = self.at_cursor().and_then(|here| roster.place(here.id));
        let folds = folding::fold(&self.seats(attention), cursor.unwrap_or(0), height, room);
        let members = |fold: &Fold| -> Vec<Shown<G>> {
            let mut creatures =
                Vec::from_iter(fold.places.iter().filter_map(|&place| roster.at(place)));
            match fold.kind {
                Kind::Rest => creatures.sort_by_key(|it| it.is_nameless()),
                Kind::Dead => creatures.sort_by_key(|it| it.tag),
                _ => {}
            }
            let in_view = creatures.into_iter().take(room / NARROWEST_CELL + 1);
            let figures = in_view.filter_map(|creature| self.figures.of(creature.id));
            figures
                .map(|figures| self.shown(figures, attention))
                .collect()
        };
        let folds: Vec<(&Fold, Vec<Shown<G>>)> = folds.iter().map(|it| (it, members(it))).collect();
        let alone = folds.iter().filter(|(fold, _)| fold.kind == Kind::One);
        let alone: Vec<&Shown<G>> = alone.flat_map(|(_, members)| members).collect();
        let columns = Columns::new(&self.figures, room);
        let mut spare = share_out(height - folds.len(), &alone, &columns).into_iter();

        let mut rows = Vec::new();
        for (fold, members) in &folds {
            match (fold.kind, &members[..]) {
                (Kind::One, [shown]) => {
                    let mut lit =
                        Vec::from_iter(shown.is_lit.then(|| SIGNS - 1..SIGNS + columns.who()));
                    for row in columns.rows(shown, spare.next().unwrap_or(0)) {
                        let lit = std::mem::take(&mut lit);
                        rows.push(LitRow { row, lit });
                    }
                }
                (kind, _) => rows.push(shared_row(kind, members, fold.places.len(), room)),
            }
        }
        let in_a_row: usize = folds.iter().map(|(fold, _)| fold.places.len()).sum();
        RosterRows {
            rows,
            headings: Some((columns.start_of_figures(), columns.headings::<G>())),
            title: match roster.len() - in_a_row {
                0 => "Roster".into(),
                left_out => format!("Roster +{left_out}"),
            },
        }
    }

    fn first_steps(&self, room: u16) -> RosterRows {
        let step = |(verb, does)| Row::plain(format!(" {}  {does}", self.key_for(Act::Type(verb))));
        let rows = wrap_all(&G::FIRST_STEPS.map(step), room).into_iter();
        RosterRows {
            rows: rows
                .map(|row| LitRow {
                    row,
                    lit: Vec::new(),
                })
                .collect(),
            headings: None,
            title: "Roster".into(),
        }
    }

    fn seats(&self, attention: &Attention) -> Vec<Seat<'_>> {
        let campaign = self.play.campaign();
        let cursor = self.at_cursor().map(|here| here.id);
        let next = up_next(campaign).map(|next| next.id);
        let claim = |creature: &Creature<G>| {
            let id = creature.id;
            let is_aimed_at = attention.lit.contains(&id) || self.marked.contains(&id);
            // One that has only just died goes to the dead, though the side panes still show it.
            let is_subject = attention.subject == Some(id) && !G::is_finished(creature);
            if [campaign.fight.turn, cursor].contains(&Some(id)) || is_subject {
                Claim::Leading
            } else if creature.is_pc() && self.is_in_danger(creature) {
                Claim::PartyInDanger
            } else if creature.is_pc() {
                Claim::Party
            } else if is_aimed_at || attention.involved.contains(&id) {
                Claim::AskedOrAimedAt
            } else if next == Some(id) || self.change(creature) != 0 {
                Claim::Passing
            } else {
                Claim::None
            }
        };
        let seats = campaign.roster.iter().map(|creature| Seat {
            claim: claim(creature),
            copy_of: creature.is_nameless().then(|| creature.stem()),
            is_dead: G::is_finished(creature),
        });
        seats.collect()
    }

    fn is_in_danger(&self, creature: &Creature<G>) -> bool {
        let figures = self.figures.of(creature.id);
        let gravest = figures.and_then(|it| it.marks(self.play.context()).first());
        gravest.is_some_and(|gravest| gravest.gravity >= Gravity::Worsening)
    }

    /// What the last command did to its health.
    fn change(&self, creature: &Creature<G>) -> i64 {
        let before = self.before.get(&creature.id);
        before.map_or(0, |before| G::tracked(creature) - before)
    }

    fn shown<'a>(&self, figures: &'a Figures<G>, attention: &Attention) -> Shown<'a, G> {
        let creature = &*figures.creature;
        let id = creature.id;
        let acts = self.play.campaign().fight.turn == Some(id);
        let has_cursor = self.at_cursor().is_some_and(|here| here.id == id);
        let sign = |is_on: bool, sign: char| if is_on { sign } else { ' ' };
        let signs = [
            sign(acts, '▶'),
            sign(has_cursor, '›'),
            sign(self.marked.contains(&id), '●'),
        ];
        let change = Some(self.change(creature)).filter(|&change| change != 0);
        Shown {
            creature,
            glance: &figures.glance,
            signs: String::from_iter(signs),
            ink: match G::out(creature) {
                _ if acts => Ink::Accent,
                Some(_) => Ink::Faint,
                None if creature.is_pc() => Ink::Strong,
                None => Ink::Plain,
            },
            is_lit: attention.lit.contains(&id),
            flags: self.flags(figures),
            change: change.map(|change| format!("({change:+})")),
        }
    }

    fn flags(&self, figures: &Figures<G>) -> Vec<Flag> {
        let creature = &figures.creature;
        let marks = figures.marks(self.play.context());
        let is_harmed = marks
            .first()
            .is_some_and(|it| it.gravity >= Gravity::Harmful);
        let mut flags = Vec::from_iter(marks.iter().map(|mark| Flag {
            ink: mark.ink(),
            words: mark.in_brief(),
            gravity: mark.gravity,
        }));
        let mut insert = |ink, words: &str, gravity| {
            let flag = Flag {
                ink,
                words: words.into(),
                gravity,
            };
            flags.insert(is_harmed.into(), flag);
        };
        if creature.hidden {
            insert(Ink::Faint, "hidden", Gravity::Neutral);
        }
        if self.play.state().queue.has_put_off(creature.id) {
            insert(Ink::Warn, "waits", Gravity::Harmful);
        }
        flags
    }
}

/// How many of the `spare` rows each creature gets for its flags. Each has one before any has two.
fn share_out<G: Describe>(mut spare: usize, alone: &[&Shown<G>], columns: &Columns) -> Vec<usize> {
    let wanted = |shown: &&Shown<G>| columns.rows(shown, spare).len() - 1;
    let wanted: Vec<usize> = alone.iter().map(wanted).collect();
    let mut given = vec![0; alone.len()];
    while spare > 0 && given != wanted {
        for (given, &wanted) in given.iter_mut().zip(&wanted) {
            if spare > 0 && *given < wanted {
                *given += 1;
                spare -= 1;
            }
        }
    }
    given
}
