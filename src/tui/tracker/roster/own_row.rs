//! The row of a creature that has one to itself.

use unicode_width::UnicodeWidthStr;

use super::KeptFigures;
use crate::model::Creature;
use crate::tui::canvas::bar;
use crate::view::text::{clipped, padded, shortened, width};
use crate::view::{Describe, Glance, Gravity, Ink, Row};

/// The columns for who acts, the cursor and a mark.
pub const SIGNS: usize = 3;
/// The room that flags keep before a bar is drawn, before names may grow, and before bars may.
const LEAST_FLAGS: usize = 11;
const FAIR_FLAGS: usize = 14;
const AMPLE_FLAGS: usize = 18;
const LEAST_NAME: usize = 12;
const LONGEST_NAME: usize = 28;
/// A bar's least and most columns, with the space after it.
const LEAST_BAR: usize = 5;
const LONGEST_BAR: usize = 13;
const COMMA: &str = ", ";

/// All that the roster says of one creature.
pub struct Shown<'a, G: Describe> {
    pub creature: &'a Creature<G>,
    pub glance: &'a Glance,
    pub signs: String,
    /// Of its name.
    pub ink: Ink,
    pub is_lit: bool,
    /// Its states and conditions, the gravest first.
    pub flags: Vec<Flag>,
    /// What the last command did to its health: `(-7)`.
    pub change: Option<String>,
}

pub struct Flag {
    pub ink: Ink,
    pub words: String,
    pub gravity: Gravity,
}

/// The widths of the columns. They are not those of only the rows in view, or they would shift as
/// the cursor moved.
pub struct Columns {
    tag: usize,
    initiative: usize,
    name: usize,
    bar: usize,
    figures: Vec<usize>,
    room: usize,
}

impl Columns {
    pub fn new<G: Describe>(figures: &KeptFigures<G>, room: usize) -> Self {
        let widest = |of: fn(&Creature<G>) -> usize| {
            figures.all().map(|it| of(&it.creature)).max().unwrap_or(0)
        };
        let figure = |(place, (heading, _)): (usize, &(&str, &str))| {
            let widths = figures.all().map(|it| it.glance.columns[place].width());
            widths.fold(heading.len(), usize::max)
        };
        let mut columns = Self {
            tag: widest(|it| it.tag.to_string().len()),
            initiative: widest(|it| initiative(it).len()),
            name: 0,
            bar: 0,
            figures: G::COLUMNS.iter().enumerate().map(figure).collect(),
            room,
        };
        let spare = room.saturating_sub(columns.start_of_flags());
        let most_for_names = spare
            .saturating_sub(FAIR_FLAGS + LEAST_BAR)
            .clamp(LEAST_NAME, LONGEST_NAME);
        let longest_name = widest(|it| it.name.width());
        columns.name = longest_name.min(most_for_names).min(spare);
        let left = spare.saturating_sub(columns.name + LEAST_FLAGS - 1);
        if left >= LEAST_BAR {
            let beyond_ample = left.saturating_sub(LEAST_BAR + AMPLE_FLAGS - LEAST_FLAGS);
            columns.bar = (LEAST_BAR + beyond_ample.min(left / 4)).min(LONGEST_BAR);
        }
        columns
    }

    /// From the tag to the end of the name, which is what lights up.
    pub fn who(&self) -> usize {
        self.tag + 1 + self.initiative + 1 + self.name
    }

    pub fn start_of_figures(&self) -> usize {
        SIGNS + self.who() + 1 + self.bar
    }

    fn start_of_flags(&self) -> usize {
        let figures: usize = self.figures.iter().map(|width| width + 1).sum();
        self.start_of_figures() + figures
    }

    pub fn headings<G: Describe>(&self) -> String {
        self.figures(G::COLUMNS.iter().map(|&(heading, _)| heading))
            .collect()
    }

    fn figures<'a>(&self, cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
        let aligned = |(cell, width): (&str, &usize)| format!("{cell:>width$} ");
        cells.zip(&self.figures).map(aligned)
    }

    /// Its row, and up to `spare` more for the flags that do not fit on that one.
    pub fn rows<G: Describe>(&self, shown: &Shown<G>, spare: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut row = self.start(shown);
        let mut flags = &shown.flags[..];
        let change = shown.change.as_deref().unwrap_or_default();
        loop {
            let room = self.room.saturating_sub(width(&row));

            let is_last = rows.len() == spare || length(flags) <= room;
            let count = fitting(flags, room);
            if is_last || (count == 0 && !rows.is_empty()) {
                // With a row to spare, no flag is left off for the change's sake.
                let least = match rows.len() < spare || !rows.is_empty() {
                    true => count,
                    false => 1,
                };
                rows.push(row.then(closing(flags, least, change, room)));
                return rows;
            }
            let (here, later) = flags.split_at(count.max(1).min(flags.len()));
            rows.push(row.then(listed(here)));
            flags = later;
            // Under the name, where they cannot be taken for the next creature's.
            row = Row::plain(" ".repeat(SIGNS + self.tag + self.initiative + 4));
        }
    }

    /// All but the flags. The figures give way to the gravest flag, from the last to the second.
    fn start<G: Describe>(&self, shown: &Shown<G>) -> Row {
        let Shown {
            creature, glance, ..
        } = shown;
        let name = Row::new(shown.ink, shortened(&creature.name, self.name));
        let who = Row::new(Ink::Accent, &shown.signs)
            .and(Ink::Accent, format!("{:<1$} ", creature.tag, self.tag))
            .and(
                Ink::Faint,
                format!("{:>1$} ", initiative(creature), self.initiative),
            )
            .then(padded(&name, self.name + 1));
        if let Some(out) = G::out(creature) {
            return who.and(Ink::Faint, format!("{out} "));
        }
        let mut parts = vec![padded(
            &bar(&glance.gauge, self.bar.saturating_sub(1)),
            self.bar,
        )];
        let figures = self.figures(glance.columns.iter().map(String::as_str));
        parts.extend(figures.map(Row::plain));
        let gravest = shown.flags.first().map_or(0, |flag| flag.words.width());
        let needed = width(&who) + gravest + count_of(shown.flags.len().saturating_sub(1)).len();
        let overflows = |parts: &[Row]| needed + parts.iter().map(width).sum::<usize>() > self.room;
        while parts.len() > 2 && overflows(&parts) {
            parts.pop();
        }
        if overflows(&parts) && gravest > 0 {
            parts.remove(0);
        }
        parts.into_iter().fold(who, Row::then)
    }
}

fn initiative<G: Describe>(creature: &Creature<G>) -> String {
    let value = creature.initiative.map(|value| value.to_string());
    value.unwrap_or_default()
}

fn length(flags: &[Flag]) -> usize {
    let with_commas: usize = flags
        .iter()
        .map(|flag| flag.words.width() + COMMA.len())
        .sum();
    with_commas.saturating_sub(COMMA.len())
}

fn fitting(flags: &[Flag], room: usize) -> usize {
    let fits = |&count: &usize| length(&flags[..count]) <= room;
    (1..=flags.len()).take_while(fits).count()
}

fn listed(flags: &[Flag]) -> Row {
    let mut row = Row::default();
    for (place, flag) in flags.iter().enumerate() {
        row = row.and(Ink::Faint, if place > 0 { COMMA } else { "" });
        row = row.and(flag.ink, &flag.words);
    }
    row
}

/// ` +2`, for flags that are left off.
fn count_of(left_off: usize) -> String {
    match left_off {
        0 => String::new(),
        count => format!(" +{count}"),
    }
}

/// As many flags as fit, how many more there are, and the change. The change gives way to the first
/// `least` flags, and the others to the change.
fn closing(flags: &[Flag], least: usize, change: &str, room: usize) -> Row {
    let ending = |count: usize, change: &str| {
        let row = listed(&flags[..count]).and(Ink::Faint, count_of(flags.len() - count));
        let gap = if width(&row) > 0 && !change.is_empty() {
            " "
        } else {
            ""
        };
        row.and(Ink::Warn, format!("{gap}{change}"))
    };
    let least = least.min(flags.len());
    let with_change = (least..=flags.len())
        .rev()
        .map(|count| ending(count, change));
    let mut endings = with_change.chain((1..=least).rev().map(|count| ending(count, "")));
    let fitted = endings.find(|row| width(row) <= room);
    fitted.unwrap_or_else(|| clipped(&listed(&flags[..least]), room))
}
