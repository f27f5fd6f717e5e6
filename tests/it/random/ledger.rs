//! What the log says is what happened: every change of HP, fatigue, strife or condition in the log
//! is on the sheet, and the reverse. The log is read as the GM reads it, by its words.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Creature, CreatureId};
use fray::view::Describe;
use proptest::collection::vec;
use proptest::prelude::*;
use regex::Regex;

use super::games::{Choice, Steps, play_games};
use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 200;

/// A figure on a sheet, and how the log tells of it.
struct Figure<G: Describe> {
    name: &'static str,
    on_sheet: fn(&Creature<G>) -> u32,
    /// Captures the figure before and after.
    change: Regex,
    /// Words that give the new figure without the old. It is what they capture, or else 0.
    outcome: Option<Regex>,
}

fn figures_of_5e() -> Vec<Figure<Dnd5e>> {
    let change = Regex::new(r"(?::|[:,] hp) (\d+) → (\d+)").unwrap();
    let outcome = Some(Regex::new(r" dies|(?:, at|: AC \d+,) (\d+) HP").unwrap());
    vec![Figure {
        name: "HP",
        on_sheet: |creature| creature.sheet.hp,
        change,
        outcome,
    }]
}

fn figures_of_l5r() -> Vec<Figure<L5r>> {
    let figure = |name, on_sheet| {
        let change = Regex::new(&format!(r"{name} (\d+) → (\d+)")).unwrap();
        Figure::<L5r> {
            name,
            on_sheet,
            change,
            outcome: None,
        }
    };
    vec![
        figure("fatigue", |creature| creature.sheet.fatigue.into()),
        figure("strife", |creature| creature.sheet.strife.into()),
    ]
}

#[derive(Debug, Clone, PartialEq)]
struct Sheet {
    name: String,
    figures: Vec<u32>,
    conditions: BTreeSet<String>,
}

type Sheets = BTreeMap<CreatureId, Sheet>;

fn sheets<G: Describe>(table: &mut Table<G>, figures: &[Figure<G>]) -> Sheets {
    let context = table.play().context();
    let sheet = |creature: &Creature<G>| Sheet {
        name: creature.name.to_string(),
        figures: figures
            .iter()
            .map(|figure| (figure.on_sheet)(creature))
            .collect(),
        conditions: creature
            .conditions
            .iter()
            .map(|held| G::name_of(context.content, held))
            .collect(),
    };
    context
        .campaign
        .roster
        .iter()
        .map(|creature| (creature.id, sheet(creature)))
        .collect()
}

/// The lines of each step that is in the log, oldest first.
fn log<G: Describe>(table: &mut Table<G>) -> Vec<Vec<String>> {
    let mut walk = table.play().log();
    let steps = std::iter::from_fn(|| walk.step().unwrap());
    let mut log: Vec<_> = steps
        .map(|step| {
            step.entries
                .iter()
                .map(|entry| entry.text.to_string())
                .collect()
        })
        .collect();
    log.reverse();
    log
}

/// The lines about one creature, without its name. Of `Thug` and `Thug 2`, a line is about the
/// longer that begins it.
fn lines_about<'a>(who: CreatureId, lines: &'a [String], sheets: [&Sheets; 2]) -> Vec<&'a str> {
    let about = |line: &'a String| {
        let rests = sheets
            .into_iter()
            .flatten()
            .filter_map(|(&id, sheet)| Some((id, line.strip_prefix(&sheet.name)?)));
        let rests = rests.filter(|(_, rest)| rest.starts_with([' ', ':', '\'']));
        let (id, rest) = rests.min_by_key(|(_, rest)| rest.len())?;
        // A numbered copy may have joined and left within the step, and so be on no sheet.
        let is_of_a_copy = rest.trim_start().starts_with(char::is_numeric);
        (id == who && !is_of_a_copy).then_some(rest)
    };
    lines.iter().filter_map(about).collect()
}

/// Follows a figure through the lines. Each change must start from where the last one left it.
fn follow<G: Describe>(figure: &Figure<G>, start: u32, lines: &[&str]) -> Result<u32, String> {
    let mut running = start;
    for line in lines {
        if let Some(change) = figure.change.captures(line) {
            if change[1] != running.to_string() {
                return Err(format!(
                    "{} was {running}, but the log has{line}",
                    figure.name
                ));
            }
            running = change[2].parse().unwrap();
        } else if let Some(outcome) = figure.outcome.as_ref().and_then(|it| it.captures(line)) {
            running = outcome.get(1).map_or(0, |it| it.as_str().parse().unwrap());
        }
    }
    Ok(running)
}

/// What stands before a condition's name in a text. Neither Hexed nor Hex Caster is Hex.
fn text_before<'a>(condition: &str, text: &'a str) -> Option<&'a str> {
    let goes_on = |rest: &str| rest.starts_with(char::is_alphabetic) || rest.starts_with(" Caster");
    let mut starts = text.match_indices(condition).map(|(start, _)| start);
    let start = starts.find(|start| !goes_on(&text[start + condition.len()..]))?;
    Some(&text[..start])
}

/// Whether the last line that names a condition gives it or ends it. `None` if no line names it.
fn is_held_by_the_log(condition: &str, lines: &[&str]) -> Option<bool> {
    let is_in_passing = |before: &str| {
        [
            "immune",
            "concentrat",
            " attacks ",
            " casts ",
            " is still ",
            " save ",
            " save,",
            " takes ",
            " resists ",
        ]
        .iter()
        .any(|word| before.contains(word))
            || before == "'s "
    };
    let is_told = |line: &&&str| {
        let predicts = condition == "Predicting" && line.starts_with(" secretly predicts ");
        predicts || text_before(condition, line).is_some_and(|before| !is_in_passing(before))
    };
    let last = lines.iter().rfind(is_told)?;
    Some(!last.ends_with(" ends") && !last.ends_with(" end"))
}

/// The conditions that some line says were gained or have ended.
fn conditions_named(lines: &[&str]) -> Vec<String> {
    let names_in = |line: &&str| {
        let gained = line
            .strip_prefix(" gains ")
            .filter(|what| what.starts_with(char::is_uppercase));
        let gained = gained.and_then(|what| what.split([',', '(', ':']).next());
        let ended = line
            .strip_prefix(": ")
            .and_then(|what| what.strip_suffix(" ends"));
        gained.or(ended).map(|name| name.trim().to_owned())
    };
    lines.iter().filter_map(names_in).collect()
}

fn audit<G: Describe>(
    figures: &[Figure<G>],
    before: &Sheets,
    step: &[String],
    after: &Sheets,
) -> Result<usize, String> {
    let mut changes = 0;
    for (id, was) in before {
        let Some(is) = after.get(id) else { continue };
        let lines = lines_about(*id, step, [before, after]);
        for (place, figure) in figures.iter().enumerate() {
            let logged = follow(figure, was.figures[place], &lines)
                .map_err(|why| format!("{}: {why}", was.name))?;
            if logged != is.figures[place] {
                return Err(format!(
                    "{}: the log has {} {logged}, and the sheet {}",
                    was.name, figure.name, is.figures[place]
                ));
            }
        }
        let changed = was.conditions.symmetric_difference(&is.conditions).cloned();
        for condition in changed.chain(conditions_named(&lines)) {
            let is_held = is
                .conditions
                .iter()
                .any(|held| text_before(&condition, held) == Some(""));
            if is_held_by_the_log(&condition, &lines) != Some(is_held) {
                return Err(format!(
                    "{}: the log and the sheet differ on {condition}",
                    was.name
                ));
            }
        }
        changes += usize::from(was != is);
    }
    Ok(changes)
}

fn game(grammar: &Grammar) -> impl Strategy<Value = Vec<Choice<String>>> {
    let disturbance = (grammar.text("rewrite"), grammar.text("out-of-turn"))
        .prop_map(|(idle, asked)| Choice { idle, asked });
    let line = prop_oneof![3 => grammar.command_or_reply(), 1 => disturbance];
    grammar.game(String::from, vec(line, LINES))
}

/// Returns how many changes to a sheet were checked.
fn play<G: Describe>(figures: &[Figure<G>], lines: &mut Steps<String>) -> usize {
    let mut table = Table::<G>::new(&[]);
    let mut changes = 0;
    // `but`, `undo` and `redo` rewrite the end of the log, so each log that was seen is kept with
    // its sheets.
    let mut sheets_after = HashMap::from([(Vec::new(), Sheets::new())]);
    while let Some(line) = lines.next_for(table.is_asked()) {
        if table.enter(&line).is_err() {
            continue;
        }
        let log = log(&mut table);
        let after = sheets(&mut table, figures);
        // A line makes a second step if it takes routine answers.
        if let Some(known) = (0..log.len()).rfind(|&known| sheets_after.contains_key(&log[..known]))
        {
            let step = log[known..].concat();
            let audited = audit(figures, &sheets_after[&log[..known]], &step, &after);
            changes += audited.unwrap_or_else(|why| panic!("{why}\n\n{}", step.join("\n")));
        }
        sheets_after.insert(log, after);
    }
    changes
}

fn holds<G: Describe>(figures: &[Figure<G>]) {
    let games = share(4, 500);
    let grammar = Grammar::new::<G>();
    let changes = play_games(games, game(&grammar), 10, |lines| play(figures, lines));
    println!(
        "{}: {changes} changes to a sheet in {games} games",
        G::SYSTEM.title()
    );
}

#[test]
fn the_log_and_the_sheets_agree_in_5e() {
    holds(&figures_of_5e());
}

#[test]
fn the_log_and_the_sheets_agree_in_l5r() {
    holds(&figures_of_l5r());
}
