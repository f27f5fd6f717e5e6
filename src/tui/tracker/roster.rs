//! The roster pane.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Pane, Tracker};
use crate::model::{Creature, CreatureId};
use crate::tui::canvas::{Canvas, bar, keep_in_view};
use crate::tui::text::{padded, shortened, width, wrap_all};
use crate::view::{Describe, Glance, Ink, Row};

/// The room that conditions keep before names and bars may grow.
const LEAST_FLAGS: usize = 11;

type Shown<'a, G> = (&'a Creature<G>, Glance);

/// The widths of the columns, from the rows that are in view.
struct Columns {
    tag: usize,
    initiative: usize,
    name: usize,
    bar: usize,
    figures: Vec<usize>,
}

impl Columns {
    fn new<G: Describe>(shown: &[Shown<G>], room: usize) -> Self {
        let widest = |of: &dyn Fn(&Shown<G>) -> usize| shown.iter().map(of).max().unwrap_or(0);
        let figure = |(place, (heading, _)): (usize, &(&str, &str))| {
            widest(&|(_, glance)| glance.columns[place].width()).max(heading.len())
        };
        let mut columns = Self {
            tag: widest(&|(creature, _)| creature.tag.to_string().len()),
            initiative: widest(&|(creature, _)| {
                creature
                    .initiative
                    .map_or(0, |value| value.to_string().len())
            }),
            name: 0,
            bar: 0,
            figures: G::COLUMNS.iter().enumerate().map(figure).collect(),
        };
        let spare = room.saturating_sub(
            columns.start_of_figures()
                + columns.figures.iter().map(|width| width + 1).sum::<usize>(),
        );
        columns.name = widest(&|(creature, _)| creature.name.width())
            .min(spare.saturating_sub(LEAST_FLAGS + 5).max(12).min(spare))
            .min(28);
        let left = spare.saturating_sub(columns.name + LEAST_FLAGS - 1);
        columns.bar = Some(left.min(5 + left / 4).min(13))
            .filter(|&cells| cells >= 5)
            .unwrap_or(0);
        columns
    }

    fn start_of_figures(&self) -> usize {
        3 + self.tag + 1 + self.initiative + 1 + self.name + 1 + self.bar
    }

    fn figures<'a>(&self, cells: impl Iterator<Item = &'a str>) -> String {
        cells
            .zip(&self.figures)
            .map(|(cell, width)| format!("{cell:>width$} "))
            .collect()
    }
}

impl<G: Describe> Tracker<G> {
    pub(super) fn order_on_screen(&self) -> Vec<CreatureId> {
        self.play.campaign().roster.ids(|_| true)
    }

    pub(super) fn draw_roster(&mut self, canvas: &mut Canvas, area: Rect, targets: &[CreatureId]) {
        let mut inner = self.frame(canvas, area, Pane::Roster, "Roster");
        if inner.is_empty() {
            inner = area;
        } else {
            // The markers take the place of the margin.
            (inner.x, inner.width) = (inner.x - 1, inner.width + 2);
        }
        let context = self.play.context();
        let cursor = self.at_cursor().map(|creature| creature.id);
        let roster = &context.campaign.roster;
        let height = usize::from(inner.height);
        if roster.is_empty() {
            let steps = G::FIRST_STEPS.map(|(verb, does)| {
                Row::plain(format!(
                    " {}  {does}",
                    self.key_for(crate::tui::Act::Type(verb))
                ))
            });
            return canvas.rows(inner, &wrap_all(&steps, inner.width));
        }
        let place = targets
            .first()
            .copied()
            .or(cursor)
            .and_then(|id| roster.place(id))
            .unwrap_or(0);
        // The row after it is kept in view too: that is who acts next.
        let ahead = keep_in_view(self.roster_scroll, place + 1, height, roster.len());
        self.roster_scroll = keep_in_view(ahead, place, height, roster.len());
        let shown: Vec<_> = roster
            .iter()
            .skip(self.roster_scroll)
            .take(height)
            .map(|creature| (creature, G::glance(context, creature)))
            .collect();
        let columns = Columns::new(&shown, inner.width.into());

        for (line, (creature, glance)) in inner.rows().zip(&shown) {
            canvas.row(
                line,
                &self.roster_row(creature, glance, &columns, cursor, line.width.into()),
            );
            if targets.contains(&creature.id) {
                let lit = columns.start_of_figures() - columns.bar - 3;
                canvas.highlight(
                    Rect {
                        x: line.x + 2,
                        width: lit as u16 + 1,
                        ..line
                    }
                    .intersection(line),
                );
            }
        }
        if inner != area {
            let headings = Row::new(
                Ink::Faint,
                format!(
                    " {}",
                    columns.figures(G::COLUMNS.iter().map(|&(heading, _)| heading))
                ),
            );
            let at = Rect {
                x: inner.x + columns.start_of_figures() as u16 - 1,
                y: area.y,
                width: width(&headings) as u16,
                height: 1,
            };
            if at.right() <= inner.right() && at.x > area.x + 8 {
                canvas.row(at, &headings);
            }
            canvas.overflow(
                inner,
                self.roster_scroll,
                roster.len() - self.roster_scroll - shown.len(),
            );
        }
    }

    fn roster_row(
        &self,
        creature: &Creature<G>,
        glance: &Glance,
        columns: &Columns,
        cursor: Option<CreatureId>,
        room: usize,
    ) -> Row {
        let context = self.play.context();
        let id = creature.id;
        let acts = context.campaign.fight.turn == Some(id);
        let sign = |on: bool, sign: char| if on { sign } else { ' ' };
        let ink = match glance.out {
            _ if acts => Ink::Accent,
            Some(_) => Ink::Faint,
            None if creature.is_pc() => Ink::Strong,
            None => Ink::Plain,
        };
        let initiative = creature
            .initiative
            .map(|value| value.to_string())
            .unwrap_or_default();
        let row = Row::new(
            Ink::Accent,
            String::from_iter([
                sign(acts, '▶'),
                sign(cursor == Some(id), '›'),
                sign(self.marked.contains(&id), '●'),
            ]),
        )
        .and(Ink::Accent, format!("{:<1$} ", creature.tag, columns.tag))
        .and(Ink::Faint, format!("{initiative:>0$} ", columns.initiative))
        .then(padded(
            &Row::new(ink, shortened(&creature.name, columns.name)),
            columns.name + 1,
        ));
        // The change goes just before the figure that changed, in room that the bar gives up.
        let change = self
            .before
            .get(&id)
            .map(|before| glance.tracked - before)
            .filter(|&change| change != 0);
        let change = change
            .map(|change| format!("({change:+})"))
            .unwrap_or_default();
        let cells = columns.bar.saturating_sub(1);
        let (within, after) = if change.len() <= cells && glance.out.is_none() {
            (&*change, "")
        } else {
            ("", &*change)
        };
        let row = match glance.out {
            Some(out) => row.and(Ink::Faint, format!("{out} ")),
            None => row
                .then(padded(
                    &bar(&glance.gauge, cells - within.len()).and(Ink::Warn, within),
                    columns.bar,
                ))
                .and(
                    Ink::Plain,
                    columns.figures(glance.columns.iter().map(String::as_str)),
                ),
        };
        let row = row.and(
            Ink::Warn,
            if after.is_empty() {
                String::new()
            } else {
                format!("{after} ")
            },
        );
        let waits = self.play.state().queue.has_put_off(id);
        let marks = G::marks(context, creature)
            .into_iter()
            .filter(|mark| !mark.implied && glance.out.is_none());
        let own = [
            (waits, Ink::Warn, "waits"),
            (creature.hidden, Ink::Faint, "hidden"),
        ]
        .into_iter()
        .filter(|&(holds, ..)| holds);
        let flags = own
            .map(|(_, ink, flag)| (ink, flag.to_owned()))
            .chain(marks.map(|mark| (mark.tone.into(), mark.name)));
        let left = room.saturating_sub(width(&row));
        row.then(fitted(flags.collect(), left))
    }
}

/// As many flags as fit, then how many more there are.
fn fitted(flags: Vec<(Ink, String)>, room: usize) -> Row {
    let mut row = Row::default();
    for (place, (ink, flag)) in flags.iter().enumerate() {
        let left = room.saturating_sub(width(&row) + if place + 1 < flags.len() { 3 } else { 0 });
        if flag.width() > left && (place > 0 || left < 3) {
            return row.and(Ink::Faint, format!("…{}", flags.len() - place));
        }
        row = row
            .and(*ink, shortened(flag, left))
            .and(Ink::Plain, if place + 1 < flags.len() { " " } else { "" });
    }
    row
}
