//! A row that several creatures share: copies, the dead, or whoever there is no other room for.

use std::ops::Range;

use super::folding::Kind;
use super::own_row::{SIGNS, Shown};
use crate::tui::text::{shortened, width};
use crate::view::{Describe, Gravity, Ink, Row};
use crate::words::without_repeats;

/// No row holds more than so many creatures for each of its columns.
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
    /// All of `12/30`, or only the 12.
    has_maximum: bool,
    /// Its first flag is shown if it is at least this grave.
    least: Gravity,
}

impl Detail {
    const fn new(name: usize, has_maximum: bool, least: Gravity) -> Self {
        Self {
            name,
            has_maximum,
            least,
        }
    }
}

const WHOLE: Detail = Detail::new(20, true, Gravity::Concentration);
const BARE: Detail = Detail::new(0, false, Gravity::Disabling);

const FOR_THE_PACKED: &[Detail] = &[
    WHOLE,
    Detail::new(20, true, Gravity::Harmful),
    Detail::new(14, false, Gravity::Harmful),
    Detail::new(10, false, Gravity::Harmful),
    Detail::new(7, false, Gravity::Harmful),
    Detail::new(7, false, Gravity::Disabling),
    Detail::new(4, false, Gravity::Disabling),
    BARE,
];

/// Some are left off sooner than none is named.
const FOR_THE_REST: &[Detail] = &[
    WHOLE,
    Detail::new(14, false, Gravity::Harmful),
    Detail::new(9, false, Gravity::Disabling),
];

const FOR_COPIES: &[Detail] = &[
    Detail::new(0, true, Gravity::Concentration),
    Detail::new(0, false, Gravity::Harmful),
    BARE,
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
        Kind::Dead => &[WHOLE, BARE],
    };
    let mut fitted = LitRow::default();
    for &detail in details {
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
            Row::plain(format!("{} ×{count}:", shortened(name, room / 4 + 1)))
        }
        Kind::Rest => Row::plain(format!("{count} more:")),
        Kind::Dead => {
            let states = first.iter().filter_map(|shown| G::out(shown.creature));
            let states = without_repeats(states.collect()).join(" or ");
            Row::new(Ink::Faint, format!("{count} {states}:"))
        }
    }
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
    // A copy's number would run into a bare figure.
    let is_known_by_tag = creature.is_nameless() && !detail.has_maximum;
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
    let health = match health.split_once('/') {
        Some((figure, _)) if !detail.has_maximum => figure,
        _ => health,
    };
    let mut figures = Row::new(shown.glance.gauge.ink, format!(" {health}"));
    if let Some(flag) = shown
        .flags
        .first()
        .filter(|flag| flag.gravity >= detail.least)
    {
        figures = figures.and(flag.ink, format!(" {}", flag.words));
    }
    (who, figures)
}
