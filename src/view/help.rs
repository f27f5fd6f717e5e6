//! Help, made from the command table and the game's own tables.

use std::collections::HashSet;

use super::{Describe, Ink, Row};
pub use crate::command::TopicKind;
use crate::command::{self, Command, Context, Subject, Term, fields, settings, topic_key, word_of};
use crate::words::{Text, Word, listed};

pub const WHO: &str =
    "WHO is a tag or a name, or several: a,c  f-i  wolf*  pcs  foes  allies  all  dead.";

/// One thing that `help NAME` explains.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Topic {
    pub kind: TopicKind,
    pub name: Text,
    /// One line, for a list.
    pub summary: String,
}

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

fn command<G: Describe>(name: &str) -> Vec<Row> {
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
    } else if name == "option" {
        rows.extend(
            settings::<G>()
                .into_iter()
                .map(|setting| described(setting.name, setting.help)),
        );
    }
    rows
}

/// The first row of a page.
pub(super) fn heading(subject: &Subject) -> Row {
    Row::new(Ink::Strong, &*subject.name).and(Ink::Faint, format!("  {}", subject.kind.word()))
}

/// Each thing that a qualifier means, with the commands in which it means that.
fn meanings<G: Describe>(commands: &[Command<G>], word: &str) -> Vec<(Term, Vec<&'static str>)> {
    let mut meanings: Vec<(Term, Vec<_>)> = Vec::new();
    for command in commands {
        let terms = command.terms.iter();
        for term in terms.filter(|(form, _)| word_of(form) == Some(word)) {
            match meanings.iter_mut().find(|(known, _)| known == term) {
                Some((_, verbs)) => verbs.push(command.name),
                None => meanings.push((*term, vec![command.name])),
            }
        }
    }
    meanings
}

fn qualifier<G: Describe>(word: &str) -> Vec<Row> {
    let row = |((form, help), verbs): (Term, Vec<&str>)| {
        described(form, help).and(Ink::Faint, format!("  (in {})", listed(verbs, "and")))
    };
    let meanings = meanings(&command::commands::<G>(), word);
    meanings.into_iter().map(row).collect()
}

/// What `help` shows. With no subject, that is the list of commands.
pub fn pages<G: Describe>(context: Context<G>, subjects: &[Subject]) -> Vec<Row> {
    if subjects.is_empty() {
        return commands::<G>();
    }
    let page = |subject: &Subject| match subject.kind {
        TopicKind::Command => command::<G>(&subject.name),
        TopicKind::Qualifier => qualifier::<G>(&subject.name),
        _ => G::help_page(context, subject),
    };
    let pages: Vec<_> = subjects.iter().map(page).collect();
    pages.join(&Row::default())
}

/// All that `help NAME` explains in this campaign, kind by kind.
pub fn topics<G: Describe>(context: Context<G>) -> Vec<Topic> {
    let commands = command::commands::<G>();
    let mut subjects = command::subjects(context);
    let mut taken: HashSet<_> = subjects.iter().map(|it| topic_key(&it.name)).collect();
    for name in G::features_in_books(context) {
        if taken.insert(topic_key(&name)) {
            subjects.push(Subject::new(TopicKind::Feature, name));
        }
    }
    let is_shared = |it: &Subject| matches!(it.kind, TopicKind::Command | TopicKind::Qualifier);
    let (shared, of_game): (Vec<_>, Vec<_>) = subjects.into_iter().partition(is_shared);
    let mut summaries: Vec<_> = shared.iter().map(|it| summary(&commands, it)).collect();
    summaries.extend(G::help_summaries(context, &of_game));

    let topic = |(Subject { kind, name }, summary)| Topic {
        kind,
        name,
        summary,
    };
    let subjects = shared.into_iter().chain(of_game);
    let mut topics: Vec<_> = subjects.zip(summaries).map(topic).collect();
    topics.sort_by_key(|topic| topic.kind);
    topics
}

/// Of a command or a qualifier.
fn summary<G: Describe>(commands: &[Command<G>], subject: &Subject) -> String {
    if subject.kind == TopicKind::Command {
        let command = commands.iter().find(|it| it.name == &*subject.name);
        return command.map_or("", Command::summary).into();
    }
    let meaning = |((_, help), verbs): (Term, Vec<&str>)| format!("{help} ({})", verbs.join(", "));
    let meanings = meanings(commands, &subject.name).into_iter();
    meanings.map(meaning).collect::<Vec<_>>().join("; ")
}
