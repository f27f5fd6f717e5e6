//! A forecast, in rows and as JSON.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::text::{padded, shortened, width};
use super::{Ink, Row};
use crate::forecast::{Estimate, Harms, MOST_ROUNDS, Report, Tally, Targeting};
use crate::words::{Text, Word, capitalised, counted, percent};

/// The widths of the table of chances: its labels, and one of its figures.
const LABEL: usize = 14;
const FIGURE: usize = 7;
/// Likewise for the characters' table.
const SHORTEST_NAME: usize = 7;
const LONGEST_NAME: usize = 24;
const PAIR: usize = 8;
const GAP: usize = 3;

const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
/// The width of the chart, and the least of one of its columns.
const CHART: usize = 4 * FIGURE;
const CHART_COLUMN: usize = 4;
/// The share of fights that the chart may leave out, at its long end.
const RARE: f64 = 0.005;

/// `Forecast: Bridge`, with how far it has got and its margin of error.
pub fn title(report: &Report) -> String {
    let about = report.encounter.as_deref();
    let fights = match report.is_complete() {
        true => counted(report.played(), "fight"),
        false => format!("{} of {} fights", report.played(), report.wanted),
    };
    let (points, _) = widest_margins(report);
    let about = about.unwrap_or("this fight");
    format!("Forecast: {about} · {fights} · margin {points:.1} points")
}

/// All of it but the title. The characters stand beside the rest if `room` allows.
pub fn rows(report: &Report, room: usize) -> Vec<Row> {
    let mut rows = chances(report);
    rows.extend(chart(report));
    let used = rows.iter().map(width).max().unwrap_or(0) + GAP;
    match room.checked_sub(used + 3 * PAIR) {
        Some(name @ SHORTEST_NAME..) if tells_names_apart(report, name) => {
            put_beside(&mut rows, used, characters(report, name));
        }
        _ => {
            rows.push(Row::default());
            rows.extend(characters(report, room.saturating_sub(3 * PAIR)));
        }
    }
    rows.push(margin(report));
    rows.extend(Row::labelled("Never used:", never_used(report)));
    rows
}

fn tells_names_apart(report: &Report, room: usize) -> bool {
    let names: HashSet<_> = short_names(report, room).into_iter().collect();
    names.len() == report.characters.len()
}

/// Those that would be cut to the same start go by their last words.
fn short_names(report: &Report, room: usize) -> Vec<String> {
    let names = report.characters.iter();
    let starts: Vec<_> = names.clone().map(|name| shortened(name, room)).collect();
    let short_name = |(name, start): (&Text, &String)| {
        let is_shared = starts.iter().filter(|other| *other == start).count() > 1;
        match name.rsplit_once(' ') {
            Some((_, last_word)) if is_shared => shortened(last_word, room),
            _ => start.clone(),
        }
    };
    names.zip(&starts).map(short_name).collect()
}

fn put_beside(rows: &mut Vec<Row>, column: usize, others: Vec<Row>) {
    rows.resize(rows.len().max(others.len()), Row::default());
    for (row, other) in rows.iter_mut().zip(others) {
        let gap = " ".repeat(column.saturating_sub(width(row)));
        *row = std::mem::take(row).and(Ink::Plain, gap).then(other);
    }
}

fn chances(report: &Report) -> Vec<Row> {
    let mut rows = Vec::new();
    if !report.by_targeting(true).is_empty() {
        let heading = format!("{:>width$}", "No Resolve", width = LABEL + 4 * FIGURE);
        rows.push(Row::new(Ink::Faint, heading));
    }
    let mut heading = Row::new(Ink::Faint, format!("{:LABEL$}", "If foes"));
    for (scenario, _) in &report.tallies {
        heading = heading.and(
            Ink::Faint,
            format!("{:>FIGURE$}", scenario.targeting.word()),
        );
    }
    rows.push(heading);

    let row = |label: &str, figure: &dyn Fn(&Tally) -> String| {
        let mut row = Row::plain(format!("{label:LABEL$}"));
        for (scenario, tally) in &report.tallies {
            let ink = match scenario.is_without_resolve {
                true => Ink::Plain,
                false => Ink::Strong,
            };
            row = row.and(ink, format!("{:>FIGURE$}", figure(tally)));
        }
        row
    };
    let share = |tally: &Tally, times| percent(tally.chance(times).value);
    rows.push(row("Party wins", &|it| share(it, it.wins)));
    rows.push(row("Someone down", &|it| share(it, it.anyone.down)));
    rows.push(row("Someone dead", &|it| share(it, it.anyone.dead)));
    let mark = capitalised(report.mark);
    rows.push(row(&mark, &|it| share(it, it.anyone.marked)));
    if report.tallies.iter().any(|(_, it)| it.unfinished > 0) {
        rows.push(row("Unfinished", &|it| share(it, it.unfinished)));
    }
    if report.tallies.iter().any(|(_, it)| it.refusals > 0) {
        rows.push(row("A move refused", &|it| share(it, it.refusals)));
    }
    rows.push(row("Mean rounds", &|it| {
        format!("{:.1}", it.rounds().value)
    }));
    rows
}

/// How many of the fights end in each round. Where they are long, a column stands for several.
fn chart(report: &Report) -> Vec<Row> {
    let tallies = report.by_targeting(false);
    let finished = tallies.iter().filter(|(_, it)| it.unfinished < it.fights);
    let ends = |share| finished.clone().map(move |(_, it)| it.rounds_within(share));
    let (Some(first), Some(last)) = (ends(RARE).min(), ends(1.0 - RARE).max()) else {
        return Vec::new();
    };
    let starts_by = |step| (first..=last).step_by(step);
    let label = |start: usize, step: usize| match (start + step - 1).min(MOST_ROUNDS) {
        end if end == start => start.to_string(),
        end => format!("{start}-{end}"),
    };
    let column_for = |step| {
        let labels = starts_by(step).map(|start| label(start, step).len() + 1);
        labels.fold(CHART_COLUMN, usize::max)
    };
    let fits = |&step: &usize| starts_by(step).count() * column_for(step) <= CHART;
    let step = (1..MOST_ROUNDS).find(fits).unwrap_or(MOST_ROUNDS);
    let column = column_for(step);
    let starts: Vec<usize> = starts_by(step).collect();
    let share = |tally: &Tally, start: usize| {
        let lengths = tally.lengths.iter().skip(start - 1).take(step);
        tally.chance(lengths.sum()).value
    };
    let all = tallies.iter();
    let all = all.flat_map(|(_, tally)| starts.iter().map(|&start| share(tally, start)));
    let tallest = all.fold(RARE, f64::max);

    let mut axis = format!("{:LABEL$}", "Ends in round");
    for &start in &starts {
        axis += &format!("{:>column$}", label(start, step));
    }
    let mut rows = vec![Row::new(Ink::Faint, axis)];
    for (targeting, tally) in &tallies {
        let bars = starts
            .iter()
            .map(|&start| bar(share(tally, start), tallest, column));
        let label = format!("  {:width$}", targeting.word(), width = LABEL - 2);
        rows.push(Row::new(Ink::Faint, label).and(Ink::Accent, bars.collect::<String>()));
    }
    rows
}

fn bar(share: f64, tallest: f64, column: usize) -> String {
    let height = (share / tallest * (BARS.len() - 1) as f64).round() as usize;
    let symbol = BARS.get(height).filter(|_| share >= RARE);
    let bar = symbol.unwrap_or(&' ').to_string().repeat(column - 1);
    format!(" {bar}")
}

/// `room` is for a name.
fn characters(report: &Report, room: usize) -> Vec<Row> {
    if report.characters.is_empty() {
        return Vec::new();
    }
    let names = report.characters.iter().map(|name| name.width());
    let room = room.clamp(SHORTEST_NAME, LONGEST_NAME);
    let room = names.max().unwrap_or(0).clamp(SHORTEST_NAME, room);
    let mark = capitalised(report.mark.split(' ').next().unwrap_or_default());
    let heading = format!(
        "{:room$}{:>PAIR$}{:>PAIR$}{mark:>PAIR$}",
        "", "Down", "Dead"
    );
    let key = format!(
        "{:>width$}",
        "% under spread/focus",
        width = room + 3 * PAIR
    );
    let mut rows = vec![Row::new(Ink::Faint, key), Row::new(Ink::Faint, heading)];

    let tallies = report.by_targeting(false);
    for (place, name) in short_names(report, room).into_iter().enumerate() {
        let pair = |harm: fn(&Harms) -> u64| {
            let figures = tallies.iter().map(|(_, tally)| {
                let times = tally.characters.get(place).map_or(0, harm);
                percent(tally.chance(times).value).replace('%', "")
            });
            format!("{:>PAIR$}", figures.collect::<Vec<_>>().join("/"))
        };
        let figures = [pair(|it| it.down), pair(|it| it.dead), pair(|it| it.marked)];
        let name = padded(&Row::plain(name), room);
        rows.push(name.and(Ink::Strong, figures.concat()));
    }
    rows
}

fn margin(report: &Report) -> Row {
    let (points, rounds) = widest_margins(report);
    let words = format!("Margin of error: {points:.1} points, and {rounds:.2} rounds.");
    Row::new(Ink::Faint, words)
}

/// Of any chance, in percentage points, and of the mean rounds. Both are rounded up.
fn widest_margins(report: &Report) -> (f64, f64) {
    let mut of_chances: f64 = 0.0;
    let mut of_rounds: f64 = 0.0;
    for (_, tally) in &report.tallies {
        let harms = tally.characters.iter().chain([&tally.anyone]);
        let counts = harms.flat_map(|it| [it.down, it.dead, it.marked]);
        for times in counts.chain([tally.wins, tally.unfinished]) {
            of_chances = of_chances.max(tally.chance(times).margin);
        }
        of_rounds = of_rounds.max(tally.rounds().margin);
    }
    let points = (of_chances * 1000.0).ceil() / 10.0;
    let rounds = (of_rounds * 100.0).ceil() / 100.0;
    (points, rounds)
}

/// `Mage: Invisibility, Fly · Goblin: Nimble Escape`.
fn never_used(report: &Report) -> String {
    let unplayed = report.unplayed();
    let by_owner = unplayed.chunk_by(|one, next| one.owner == next.owner);
    let words = by_owner.filter_map(|own| {
        let abilities: Vec<_> = own.iter().map(ToString::to_string).collect();
        Some(format!("{}: {}", own.first()?.owner, abilities.join(", ")))
    });
    words.collect::<Vec<_>>().join(" · ")
}

pub fn json(report: &Report) -> Value {
    let by_targeting = |is_without_resolve| -> Map<String, Value> {
        let tallies = report.by_targeting(is_without_resolve).into_iter();
        let entry = |(targeting, tally): (Targeting, _)| {
            (targeting.word().into(), tally_json(report, tally))
        };
        tallies.map(entry).collect()
    };
    let unplayed = report.unplayed().into_iter();
    let unplayed = unplayed.map(|it| format!("{}: {it}", it.owner));
    let mut object = json!({
        "fights": report.played(),
        "seed": report.seed,
        "encounter": report.encounter,
        "unplayed": unplayed.collect::<Vec<_>>(),
        "tactics": by_targeting(false),
    });
    let without_resolve = by_targeting(true);
    if !without_resolve.is_empty() {
        object["without_resolve"] = without_resolve.into();
    }
    object
}

fn tally_json(report: &Report, tally: &Tally) -> Value {
    let mark = report.mark.to_lowercase().replace(' ', "_");
    let figures: [(String, Estimate); 6] = [
        ("win".into(), tally.chance(tally.wins)),
        ("rounds".into(), tally.rounds()),
        ("anyone_down".into(), tally.chance(tally.anyone.down)),
        ("anyone_dead".into(), tally.chance(tally.anyone.dead)),
        (format!("any_{mark}"), tally.chance(tally.anyone.marked)),
        ("unfinished".into(), tally.chance(tally.unfinished)),
    ];
    let mut object = json!({});
    let mut margins = json!({});
    for (name, estimate) in figures {
        object[&name] = estimate.value.into();
        margins[&name] = estimate.margin.into();
    }
    let chance = |times| tally.chance(times).value;
    let lengths = tally.lengths.iter().take(tally.rounds_within(1.0));
    let character = |(name, harms): (_, &Harms)| {
        json!({
            "name": name,
            "down": chance(harms.down),
            "dead": chance(harms.dead),
            &mark: chance(harms.marked),
        })
    };
    let characters = report.characters.iter().zip(&tally.characters);
    object["refused"] = chance(tally.refusals).into();
    object["margins"] = margins;
    object["ends_in_round"] = lengths.map(|&count| chance(count)).collect();
    object["characters"] = characters.map(character).collect();
    object
}
