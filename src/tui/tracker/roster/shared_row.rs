//! A row that several creatures share: copies, the dead, or whoever there is no other room for.

use std::ops::Range;

use super::folding::Kind;
use super::own_row::{Flag, SIGNS, Shown};
use crate::view::text::{shortened, width};
use crate::view::{Describe, Gravity, Ink, Row};
use crate::words::without_repeats;

/// The columns of a bare tag and its space.
pub const NARROWEST_CELL: usize = 2;
const GAP: &str = "  ";

/// A row, and the columns in it that light up.
#[derive(Default)]
pub struct LitRow {
    pub row: Row,
    pub lit: Vec<Range<usize>>,
}

/// How much a cell says beside the creature's tag.
#[derive(Clone, Copy)]
struct Detail {
    /// The columns for its name.
    name: usize,
    health: Health,
    /// Its first flag is shown if it is at least this grave.
    flag: Option<Gravity>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    /// `12/30`.
    Whole,
    /// `12`.
    Short,
    Omitted,
}

const fn detail(name: usize, health: Health, least: Gravity) -> Detail {
    Detail {
        name,
        health,
        flag: Some(least),
    }
}

const WHOLE: Detail = detail(20, Health::Whole, Gravity::Helpful);
/// With this, everyone fits whom the folding has put in a row.
const TAG_ALONE: Detail = Detail {
    name: 0,
    health: Health::Omitted,
    flag: None,
};

const FOR_THE_PACKED: &[Detail] = &[
    WHOLE,
    detail(14, Health::Whole, Gravity::Harmful),
    detail(10, Health::Whole, Gravity::Harmful),
    detail(7, Health::Whole, Gravity::Harmful),
    detail(7, Health::Omitted, Gravity::Harmful),
    detail(4, Health::Omitted, Gravity::Harmful),
    detail(0, Health::Omitted, Gravity::Disabling),
    TAG_ALONE,
];

/// Some are left off sooner than none is named.
const FOR_THE_REST: &[Detail] = &[
    WHOLE,
    detail(14, Health::Whole, Gravity::Harmful),
    detail(9, Health::Whole, Gravity::Disabling),
];

const FOR_COPIES: &[Detail] = &[
    detail(0, Health::Whole, Gravity::Helpful),
    detail(0, Health::Short, Gravity::Harmful),
    detail(0, Health::Short, Gravity::Disabling),
    detail(0, Health::Omitted, Gravity::Disabling),
    TAG_ALONE,
];

/// The row in the most detail that fits. `first` are the first of its `count` creatures.
pub fn shared_row<G: Describe>(
    kind: Kind,
    first: &[Shown<G>],
    count: usize,
    room: usize,
) -> LitRow {
    let label = Row::plain(" ".repeat(SIGNS)).then(label(kind, first, count, room));
    let details = match kind {
        Kind::One | Kind::Packed => FOR_THE_PACKED,
        Kind::Copies => FOR_COPIES,
        Kind::Rest => FOR_THE_REST,
        Kind::Dead => &[WHOLE, TAG_ALONE],
    };
    let mut fitted = LitRow::default();
    let has_state_in_label = kind == Kind::Copies && shared_flag(first).is_some();
    for &(mut detail) in details {
        detail.flag = detail.flag.filter(|_| !has_state_in_label);
        let left_off;
        (fitted, left_off) = filled(label.clone(), first, count, detail, room);
        if left_off == 0 {
            break;
        }
    }
    fitted
}

fn label<G: Describe>(kind: Kind, first: &[Shown<G>], count: usize, room: usize) -> Row {
    match kind {
        Kind::One | Kind::Packed => Row::default(),
        Kind::Copies => {
            let name = first.first().map_or("", |shown| shown.creature.stem());
            let label = Row::plain(format!("{} ×{count}", shortened(name, room / 4 + 1)));
            let state =
                shared_flag(first).map(|flag| Row::new(flag.ink, format!(" {}", flag.words)));
            label.then(state.unwrap_or_default()).and(Ink::Plain, ":")
        }
        Kind::Rest => Row::plain(format!("{count} more:")),
        Kind::Dead => {
            let states = first.iter().filter_map(|shown| G::out(shown.creature));
            let states = without_repeats(states.collect()).join(" or ");
            Row::new(Ink::Faint, format!("{count} {states}:"))
        }
    }
}

/// The gravest flag of them all, if it is the same for each.
fn shared_flag<'a, G: Describe>(all: &'a [Shown<G>]) -> Option<&'a Flag> {
    let flag = all.first()?.flags.first()?;
    let has_it = |shown: &Shown<G>| shown.flags.first().is_some_and(|it| it.words == flag.words);
    all.iter().all(has_it).then_some(flag)
}

/// Returns too how many were left off.
fn filled<G: Describe>(
    label: Row,
    first: &[Shown<G>],
    count: usize,
    detail: Detail,
    room: usize,
) -> (LitRow, usize) {
    let mut filled = LitRow {
        row: label,
        lit: Vec::new(),
    };
    let mut used = width(&filled.row);
    let mut left_off = count;
    for shown in first {
        let (who, figures) = cell(shown, detail);
        let is_bare = detail.name == 0 && figures.0.is_empty();
        let gap = match used {
            SIGNS => "",
            _ if is_bare || left_off == count => " ",
            _ => GAP,
        };
        let start = used + gap.len();
        let end = start + width(&who) + width(&figures);
        if end + more(left_off - 1).len() > room {
            continue;
        }
        filled
            .lit
            .extend(shown.is_lit.then(|| start..start + width(&who)));
        filled.row = filled.row.and(Ink::Plain, gap).then(who).then(figures);
        used = end;
        left_off -= 1;
    }
    filled.row = filled.row.and(Ink::Faint, more(left_off));
    (filled, left_off)
}

fn more(left_off: usize) -> String {
    match left_off {
        0 => String::new(),
        count => format!(" +{count}"),
    }
}

/// Who it is, and how it stands.
fn cell<G: Describe>(shown: &Shown<G>, detail: Detail) -> (Row, Row) {
    let creature = shown.creature;
    let out = G::out(creature);
    let tag_ink = match (out, &shown.change) {
        (None, _) => Ink::Accent,
        (Some(_), Some(_)) => Ink::Warn,
        (Some(_), None) => Ink::Faint,
    };
    let mut who = Row::new(tag_ink, format!("{}{}", shown.signs.trim(), creature.tag));
    // A copy's name cut short says less than its tag does.
    let is_known_by_tag = creature.is_nameless() && detail.name < WHOLE.name;
    if detail.name > 0 && !is_known_by_tag {
        who = who.and(
            shown.ink,
            format!(" {}", shortened(&creature.name, detail.name)),
        );
    }
    if let Some(out) = out {
        let is_among_the_living = creature.is_pc();
        let state = is_among_the_living.then(|| Row::new(Ink::Bad, format!(" {out}")));
        return (who, state.unwrap_or_default());
    }
    let health = shown.glance.columns.first().map_or("", String::as_str);
    let health = match (detail.health, health.split_once('/')) {
        (Health::Omitted, _) => None,
        (Health::Short, Some((figure, _))) => Some(figure),
        _ => Some(health),
    };
    let mut figures = Row::default();
    if let Some(health) = health {
        figures = figures.and(shown.glance.gauge.ink, format!(" {health}"));
    }
    let is_shown = |flag: &&Flag| detail.flag.is_some_and(|least| flag.gravity >= least);
    if let Some(flag) = shown.flags.first().filter(is_shown) {
        figures = figures.and(flag.ink, format!(" {}", flag.words));
    }
    (who, figures)
}
