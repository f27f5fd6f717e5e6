//! What `help` can be asked about, and which of that a name means.

use super::complete::{Suggestion, Typing};
use super::{Args, Commands, Context, Order, Reading, Showing, commands, split, word_of};
use crate::words::{Refusal, Slug, Text, Word, fold, search, unknown, vocabulary, without_repeats};

vocabulary! {
    /// In the order in which they win a name's start, and in which namesakes are shown.
    TopicKind, "kind of topic" {
        Command = "command",
        Condition = "condition",
        ResolveResult = "Resolve result",
        Spell = "spell",
        Feature = "trait or action",
        Technique = "technique",
        Qualifier = "qualifier",
    }
}

/// One thing that `help` explains, by its whole name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub kind: TopicKind,
    pub name: Text,
}

impl Subject {
    pub fn new(kind: TopicKind, name: impl AsRef<str>) -> Self {
        Self {
            kind,
            name: Text::new(name),
        }
    }
}

/// The form in which names are compared, so that `enlarge-reduce` is Enlarge/Reduce and `by=` is by.
pub fn topic_key(name: &str) -> String {
    fold(&Slug::new(name))
}

/// All but the features that nobody in the roster has, which are slow to list.
pub fn subjects<G: Commands>(context: Context<G>) -> Vec<Subject> {
    let commands = commands::<G>();
    let verbs = commands.iter().map(|command| command.name);
    let terms = commands.iter().flat_map(|command| &command.terms);
    let qualifiers = without_repeats(terms.filter_map(|(form, _)| word_of(form)).collect());
    let mut all: Vec<_> = verbs
        .map(|verb| Subject::new(TopicKind::Command, verb))
        .collect();
    all.extend(G::subjects(context));
    for word in qualifiers {
        all.push(Subject::new(TopicKind::Qualifier, word));
    }
    all.sort_by_key(|subject| subject.kind);
    all
}

/// A whole name wins, then the start of a command. The features of the books come after those of
/// the roster.
pub(super) fn read<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let typed = args.rest();
    if typed.is_empty() {
        return Ok(Order::Show(Showing::Help(Vec::new())));
    }
    let mut known = subjects(args.context);
    let mut found = called(&known, &typed);
    if found.is_empty() {
        found.extend(command_meant::<G>(&typed)?);
    }
    if found.is_empty() {
        let in_books = G::features_in_books(args.context).into_iter();
        let in_books: Vec<_> = in_books
            .map(|name| Subject::new(TopicKind::Feature, name))
            .collect();
        found = called(&in_books, &typed);
        if found.is_empty() {
            found = begun_by(&known, &in_books, &typed)?;
        }
        known.extend(in_books);
    }
    if found.is_empty() {
        let names: Vec<_> = known.into_iter().map(|subject| subject.name).collect();
        return Err(unknown(G::HELP_COVERS, &typed, &without_repeats(names)));
    }
    Ok(Order::Show(Showing::Help(found)))
}

/// Several things may share a name, as the spell Shield and its condition do.
fn called(known: &[Subject], name: &str) -> Vec<Subject> {
    let key = topic_key(name);
    let is_it = |subject: &&Subject| topic_key(&subject.name) == key;
    known.iter().filter(is_it).cloned().collect()
}

/// By its key or its start.
fn command_meant<G: Commands>(typed: &str) -> Result<Option<Subject>, Refusal> {
    let key = fold(typed);
    let begins_one = commands::<G>().iter().any(|it| it.name.starts_with(&key));
    match split::<G>(typed) {
        Ok((command, "")) => Ok(Some(Subject::new(TopicKind::Command, command.name))),
        Err(why) if begins_one && !key.is_empty() => Err(why),
        _ => Ok(None),
    }
}

/// The first kind that has a name with this start decides.
fn begun_by(known: &[Subject], in_books: &[Subject], typed: &str) -> Result<Vec<Subject>, Refusal> {
    for kind in known.chunk_by(|one, next| one.kind == next.kind) {
        if let Some(subject) = search(typed, kind.iter().map(|it| (&it.name, it)))? {
            return Ok(called(known, &subject.name));
        }
    }
    let in_books = in_books.iter().map(|it| (&it.name, it.clone()));
    Ok(Vec::from_iter(search(typed, in_books)?))
}

pub(super) fn suggestions<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let suggestion = |it: Subject| Suggestion::noted(Slug::new(&it.name), it.kind.word());
    subjects(typing.context)
        .into_iter()
        .map(suggestion)
        .collect()
}
