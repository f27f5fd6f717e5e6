//! The form in which a technique is written on the screen.

use super::catalog;
use super::techniques::subcommand;
use crate::command::{Context, Form, FormTerm, Spelling, split, who};
use crate::model::l5r::{ActionType, Discipline, L5r, TERMS};
use crate::model::{CreatureId, Line};
use crate::words::{Slug, Word, tokens};

/// For `technique [WHO] NAME` with no terms.
pub(super) fn form(context: Context<L5r>, line: &Line) -> Option<Form> {
    let (_, rest) = split::<L5r>(&line.text)
        .ok()
        .filter(|(command, _)| command.name == "technique")?;
    let roster = &context.campaign.roster;
    let words = tokens(rest);
    if words
        .iter()
        .any(|word| word.pair().is_some() || word.is("none"))
        || subcommand(&words.first()?.text).is_some()
    {
        return None;
    }
    let (first, rest) = words.split_first()?;
    // The Sword of Sword Dance is only the start of a name, and the A of A Thousand Cuts is no tag.
    let is_a_capital = first.text.len() == 1 && first.text != first.text.to_lowercase();
    let names_its_owner = who::naming(roster, &first.text) == who::Naming::Exact && !is_a_capital;
    let (owner, name): (CreatureId, _) = match line.implied[..] {
        [owner] if !names_its_owner => (owner, &words[..]),
        _ if rest.is_empty() => return None,
        _ => (who::one(roster, &first.text).ok()?, rest),
    };
    let owner = roster.get(owner)?;
    let name: Vec<&str> = name.iter().map(|word| &*word.text).collect();
    let name = Slug::new(name.join(" "));
    let known = owner
        .sheet
        .technique(&name)
        .cloned()
        .or_else(|| catalog::named(context, &name).ok()?);
    let written = known.map(|technique| technique.terms()).unwrap_or_default();
    Some(Form {
        title: format!("{}'s {}", owner.name, name.title()),
        command: format!("technique {} {name}", owner.tag),
        terms: TERMS
            .iter()
            .map(|(example, help)| term(example, help, &written))
            .collect(),
    })
}

/// One slot, with what the technique's line now has for it. An action's types share a slot, and so
/// do its kinds.
fn term(example: &'static str, help: &str, written: &[(&str, Option<String>)]) -> FormTerm {
    let those_written = |words: Vec<String>| {
        let own = words
            .into_iter()
            .filter(|word| written.iter().any(|(key, _)| key == word));
        own.collect::<Vec<_>>().join(" ")
    };
    let (label, spelling, value) = match example.split_once('=') {
        Some((key, _)) => {
            let value = written
                .iter()
                .find(|(each, _)| *each == key)
                .and_then(|(_, value)| value.clone());
            (key, Spelling::Pair, value.unwrap_or_default())
        }
        None if ActionType::parse(example).is_ok() => {
            ("types", Spelling::Words, those_written(ActionType::words()))
        }
        None if Discipline::parse(example).is_ok() => {
            ("kind", Spelling::Words, those_written(Discipline::words()))
        }
        None if written.iter().any(|(key, _)| *key == example) => {
            (example, Spelling::Flag, "yes".into())
        }
        None => (example, Spelling::Flag, String::new()),
    };
    let example = match spelling {
        Spelling::Flag => "yes",
        Spelling::Pair | Spelling::Words => example.rsplit('=').next().unwrap_or(example),
    };
    FormTerm {
        label,
        spelling,
        help: format!("{help}. For example: {example}"),
        value,
    }
}
