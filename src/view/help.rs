//! Help, made from the command table.

use super::{Describe, Ink, Row};
use crate::command::{self, Command, fields, settings};

pub const WHO: &str = "WHO is a tag or a name, or several: a,c  f-i  gob*  pcs  foes  allies  all.";

/// What every question takes, besides its answer.
pub const REPLIES: [(&str, &str); 6] = [
    ("(nothing)", "rolls for you, or takes what is offered"),
    (
        "later",
        "puts it off while play goes on; `later all` puts off every one, and `resume` takes one up",
    ),
    (
        "WHO: ANSWER",
        "answers another creature's question, a waiting one too",
    ),
    (
        "skip",
        "leaves out this step, and what would follow from it",
    ),
    ("back", "reopens the last answer"),
    ("cancel", "takes back the whole command"),
];

pub fn described(name: impl Into<String>, help: &str) -> Row {
    Row::new(Ink::Strong, name).and(Ink::Plain, format!("  {help}"))
}

fn entry<G: Describe>(command: &Command<G>) -> Row {
    Row::new(Ink::Strong, command.name)
        .and(Ink::Accent, format!(" {}", command.usage))
        .and(Ink::Plain, format!("  {}", command.help))
}

pub fn commands<G: Describe>() -> Vec<Row> {
    let mut rows: Vec<Row> = command::commands::<G>().iter().map(entry).collect();
    rows.extend([
        Row::default(),
        Row::plain(WHO),
        Row::plain("Every question also takes:"),
    ]);
    rows.extend(REPLIES.map(|(reply, help)| described(reply, help)));
    rows
}

/// Neighbours with the same help share a line.
pub fn field_list<G: Describe>() -> Vec<(String, &'static str)> {
    let names = |run: &[command::Field<G>]| {
        run.iter()
            .map(|field| &*field.name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    fields::<G>()
        .chunk_by(|one, next| one.help == next.help)
        .map(|run| (names(run), run[0].help))
        .collect()
}

pub fn command<G: Describe>(name: &str) -> Vec<Row> {
    let Some(command) = command::commands::<G>()
        .into_iter()
        .find(|command| command.name == name)
    else {
        return Vec::new();
    };
    let mut rows = vec![entry(&command)];
    rows.extend(command.usage.contains("WHO").then(|| Row::plain(WHO)));
    let terms = command.terms.iter();
    rows.extend(terms.map(|&(form, help)| described(form, help)));
    if command.usage.contains("FIELD") {
        rows.extend(
            field_list::<G>()
                .into_iter()
                .map(|(names, help)| described(names, help)),
        );
    } else if name == "condition" {
        rows.extend(
            G::QUALIFIERS
                .iter()
                .map(|&(form, help)| described(form, help)),
        );
    } else if name == "option" {
        rows.extend(
            settings::<G>()
                .into_iter()
                .map(|setting| described(setting.name, setting.help)),
        );
    }
    rows
}
