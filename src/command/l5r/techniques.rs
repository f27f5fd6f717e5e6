//! `technique`: defining one, and the library of them.

use std::sync::Arc;

use super::catalog::{self, Entry};
use crate::command::amend::amend;
use crate::command::complete::{Suggestion, Typing, bare, of_terms};
use crate::command::file_commands::path;
use crate::command::{Args, Context, FileCommand, Order, Reading, ShelfEntry, Showing, conditions};
use crate::limits;
use crate::model::l5r::{Creature, L5r, Lasting, Moment, Period, Ring, Skill, TERMS, Technique};
use crate::rules::SheetEdit;
use crate::words::{
    Refusal, Slug, Word, fold, listed, pick, refuse, search, unknown, vocabulary, without_repeats,
};

vocabulary! {
    Subcommand, "technique command" {
        List = "list", Keep = "keep", Remove = "remove", Restore = "restore", Export = "export", Import = "import",
    }
}

/// The conditions that follow from figures, or need a count.
const NOT_GIVEN: [&str; 3] = ["compromised", "incapacitated", "dying"];

const FILE_HEADING: &str =
    "# Fray techniques, one on each line. `technique import FILE` reads them in.\n";

pub(super) fn subcommand(typed: &str) -> Option<Subcommand> {
    Subcommand::ALL
        .iter()
        .copied()
        .find(|each| each.word().eq_ignore_ascii_case(typed))
}

pub(super) fn technique(args: &mut Args<L5r>) -> Reading<L5r> {
    let context = args.context;
    let first = args.take_front(|word| !word.quoted && subcommand(&word.text).is_some());
    match first.and_then(|word| subcommand(&word.text)) {
        None if args.is_empty() => Ok(Order::Show(Showing::Techniques)),
        None => on_sheets(args),
        Some(Subcommand::List) => Ok(Order::Show(Showing::Techniques)),
        Some(Subcommand::Keep) => {
            let name = args.need("NAME")?.text;
            let technique = read(args, &name)?;
            for_all_holders(context, vec![technique])
        }
        Some(Subcommand::Remove) => {
            let headings = context.library.techniques.catalog()?.headings();
            let named = headings
                .iter()
                .map(|heading| (&heading.name, &heading.name));
            let name = pick("technique of yours called", &args.need("NAME")?.text, named)?;
            let entry = ShelfEntry {
                name: name.clone(),
                text: None,
            };
            Ok(Order::FileCommand(FileCommand::PutTechniques(vec![entry])))
        }
        Some(Subcommand::Restore) => {
            let earlier: Entry = context
                .library
                .techniques
                .last_removed(&args.need("NAME")?.text)?;
            for_all_holders(context, vec![earlier.line])
        }
        Some(Subcommand::Export) => {
            let path = path(args).ok_or_else(|| args.missing("the file"))?;
            let own = catalog::in_library(context)?;
            if own.is_empty() {
                refuse!("the library has no technique of yours yet");
            }
            let lines: String = own
                .iter()
                .map(|technique| format!("{technique}\n"))
                .collect();
            Ok(Order::FileCommand(FileCommand::ExportTechniques(
                path,
                format!("{FILE_HEADING}{lines}"),
            )))
        }
        Some(Subcommand::Import) => {
            let path = path(args).ok_or_else(|| args.missing("the file"))?;
            Ok(Order::FileCommand(FileCommand::ImportTechniques(path)))
        }
    }
}

/// `WHO NAME TERMS`. With no terms it shows the technique, and with no name the sheet.
fn on_sheets(args: &mut Args<L5r>) -> Reading<L5r> {
    let context = args.context;
    let alone = args
        .peek()
        .filter(|_| args.count() == 1)
        .map(|word| Slug::new(&word.text));
    if let Some(name) = alone.filter(|name| catalog::names(context).contains(name)) {
        args.take();
        return Ok(Order::Show(Showing::Feature(name.title().into())));
    }
    let who = args.who()?;
    if args.is_empty() {
        return Ok(Order::Show(Showing::Status(who)));
    }
    let Some(name) = args.take_front(|word| word.pair().is_none()) else {
        return Err(args.missing("the technique's name"));
    };
    if args.take_only("none") {
        return amend(context, &who, |creature| {
            forget(creature, &Slug::new(&name.text))
        });
    }
    if args.is_empty()
        && let Some(known) = catalog::named(context, &Slug::new(&name.text))?
    {
        return Ok(Order::Show(Showing::Feature(known.name.title().into())));
    }
    let technique = Arc::new(read(args, &name.text)?);

    // Those who had the very same line have had it corrected too.
    let roster = &context.campaign.roster;
    let owners = who.iter().filter_map(|&id| roster.get(id));
    let corrected: Vec<_> = owners
        .filter_map(|owner| owner.sheet.technique(&technique.name))
        .collect();
    let mut edits = learners(
        context,
        std::slice::from_ref(&technique),
        |creature, new| {
            let own = creature.sheet.technique(&new.name);
            who.contains(&creature.id) || own.is_some_and(|own| corrected.contains(&own))
        },
    )?;
    // A damaged entry is no reason to refuse the line that would mend it.
    let earlier = catalog::in_library_called(context.library, &technique.name).unwrap_or(None);
    if let Some(edit) = edits.last_mut()
        && earlier.is_some_and(|earlier| earlier != technique)
    {
        let notice = format!(
            "It replaces the library's; `technique restore {}` takes that back",
            technique.name
        );
        edit.change = format!("{}. {notice}", edit.change).into();
    }
    Ok(Order::EditAndKeep(
        edits,
        FileCommand::PutTechniques(vec![catalog::shelf_entry(&technique)?]),
    ))
}

fn forget(creature: &mut Creature, name: &Slug) -> Result<String, Refusal> {
    let sheet = &mut creature.sheet;
    if sheet.technique(name).is_none() && !sheet.awaits(name) {
        refuse!("{} does not have {}", creature.name, name.title());
    }
    sheet.forget(name);
    Ok(format!("no longer has {}", name.title()))
}

fn read(args: &mut Args<L5r>, name: &str) -> Result<Technique, Refusal> {
    let mut technique = Technique::read(name, args.take_all())?;
    fit(args.context, &mut technique)?;
    Ok(technique)
}

/// Checks what only the campaign's tables can tell, and spells out the conditions that it gives.
fn fit(context: Context<L5r>, technique: &mut Technique) -> Result<(), Refusal> {
    let content = context.content;
    let name = technique.name.clone();
    let taken = [
        (
            "an action that everyone has",
            content.basic_action(&Slug::new(fold(&name))).is_some(),
        ),
        ("a condition", content.condition(&name).is_some()),
        ("this command", name == *"technique"),
        (
            "a use of opportunities",
            content.opportunities.iter().any(|each| each.word == name),
        ),
        (
            "a word that answers a question",
            super::answer::is_reserved(&name),
        ),
    ];
    if let Some((what, _)) = taken.iter().find(|(_, is)| *is) {
        return Err(technique.refusal(&Refusal::new(format!(
            "\"{name}\" is {what}, so give it another name"
        ))));
    }
    let conditions: Vec<&Slug> = content.conditions().map(|(id, _)| id).collect();
    let spelt_out = |typed: &Slug| -> Result<Slug, Refusal> {
        match search(typed, conditions.iter().map(|&id| (id, id)))? {
            Some(id) if NOT_GIVEN.contains(&&**id) => {
                refuse!("gives={typed}: that follows from fatigue, strife or a critical strike")
            }
            Some(id) => Ok(id.clone()),
            None => refuse!(
                "gives={typed}: {}",
                unknown("condition", typed, &conditions)
            ),
        }
    };
    let gives: Result<Vec<Slug>, Refusal> = technique.results.gives.iter().map(spelt_out).collect();
    technique.results.gives = without_repeats(gives.map_err(|why| technique.refusal(&why))?);
    if let Some(called) = &technique.results.called
        && content.condition(called).is_some()
        && *called != *"guarded"
    {
        let why = format!("as={called}: that is a condition of the game's, which gives= gives");
        return Err(technique.refusal(&Refusal::new(why)));
    }
    // A campaign stores it as its line, and must open again.
    if Technique::try_from(technique.to_string())? != *technique {
        refuse!("{name} would not be the same once it was saved; write it more plainly");
    }
    Ok(())
}

/// Gives each technique to those that `learns` picks, and to those whose file had named it.
fn learners(
    context: Context<L5r>,
    techniques: &[Arc<Technique>],
    learns: impl Fn(&Creature, &Technique) -> bool,
) -> Result<Vec<SheetEdit<L5r>>, Refusal> {
    let mut edits = Vec::new();
    for creature in context.campaign.roster.iter() {
        let is_for_it =
            |new: &&Arc<Technique>| creature.sheet.awaits(&new.name) || learns(creature, new);
        let learnt: Vec<_> = techniques.iter().filter(is_for_it).collect();
        let change = match learnt[..] {
            [] => continue,
            [only] => format!("{}: {}", only.name.title(), only.summary()),
            _ => listed(learnt.iter().map(|each| each.name.title()), "and"),
        };
        let mut creature = creature.clone();
        for technique in learnt {
            creature.sheet.learn(technique.clone());
        }
        if creature.sheet.techniques.len() > limits::PER_CREATURE {
            refuse!(
                "{} can have at most {} techniques",
                creature.name,
                limits::PER_CREATURE
            );
        }
        edits.push(SheetEdit {
            creature,
            change: change.into(),
        });
    }
    Ok(edits)
}

/// Puts techniques in the library, and brings the roster's copies up to date.
fn for_all_holders(context: Context<L5r>, techniques: Vec<Technique>) -> Reading<L5r> {
    let entries = techniques
        .iter()
        .map(catalog::shelf_entry)
        .collect::<Result<_, _>>()?;
    let keeping = FileCommand::PutTechniques(entries);
    let techniques: Vec<_> = techniques.into_iter().map(Arc::new).collect();
    let is_outdated = |creature: &Creature, new: &Technique| {
        creature
            .sheet
            .technique(&new.name)
            .is_some_and(|own| **own != *new)
    };
    let edits = learners(context, &techniques, is_outdated)?;
    Ok(match edits.is_empty() {
        true => Order::FileCommand(keeping),
        false => Order::EditAndKeep(edits, keeping),
    })
}

/// The whole file is checked before any of it is taken.
pub(super) fn import(context: Context<L5r>, text: &str) -> Reading<L5r> {
    let techniques = Technique::read_lines(text, |technique| fit(context, technique))?;
    if techniques.is_empty() {
        refuse!("line 1: it holds no technique");
    }
    for_all_holders(context, techniques)
}

pub(super) fn suggestions(typing: &Typing<L5r>) -> Vec<Suggestion> {
    let context = typing.context;
    let unwritten = typing.subjects().flat_map(|owner| &owner.sheet.unwritten);
    let names = || bare(unwritten.map(Slug::new).chain(catalog::names(context)));
    match typing.after_slots() {
        [] if typing.words.is_empty() => [bare(Subcommand::words()), names()].concat(),
        [] => names(),
        [verb] if subcommand(verb).is_some() => names(),
        _ => [of_terms(TERMS), bare(Technique::words())].concat(),
    }
}

pub(super) fn values(typing: &Typing<L5r>, key: &str) -> Vec<Suggestion> {
    match key {
        "skill" | "resist" => bare(Skill::words()),
        "ring" => bare(Ring::words()),
        "on" => bare(Moment::words()),
        "per" => bare(Period::words()),
        "until" => bare(Lasting::words()),
        "gives" => conditions::standard(typing),
        _ => Vec::new(),
    }
}

pub(super) fn words_before_file(verb: &str) -> Option<usize> {
    matches!(
        subcommand(verb),
        Some(Subcommand::Export | Subcommand::Import)
    )
    .then_some(1)
}
