//! Commands that reach beyond the campaign's own file: the library, imports and house rules.

use std::path::PathBuf;

use super::complete::{Suggestion, Typing, bare};
use super::fields::{Changes, fields};
use super::recruit::Name;
use super::{Args, Commands, Context, Order, Reading, Sharing, Showing, quoted};
use crate::model::{Creature, Profile, Side};
use crate::rules::check_name;
use crate::words::{Refusal, Text, Word, pick, refuse, vocabulary};

/// Work on files, which `play` does. A preview never does it.
#[derive(Debug, Clone, PartialEq)]
pub enum FileCommand<G: Commands> {
    Keep(Vec<Profile<G>>),
    /// Replaces the library's entry of this name, or removes it.
    Put(Text, Option<Box<Profile<G>>>),
    Restore(String),
    /// Sets the library's spell of this name to an entry that is laid out, or removes it.
    PutSpell(Text, Option<String>),
    RestoreSpell(String),
    PutTechniques(Vec<ShelfEntry>),
    /// Writes this text to a new file.
    ExportTechniques(PathBuf, String),
    ImportTechniques(PathBuf),
    Import(ImportOrder),
    Share(Sharing),
    /// With no path, the campaign's usual file for that table.
    ExportTable(&'static str, Option<PathBuf>),
    UseTable(&'static str, Option<PathBuf>),
    ResetTable(&'static str),
}

/// An entry of the library, laid out; or with no text, its removal.
#[derive(Debug, Clone, PartialEq)]
pub struct ShelfEntry {
    pub name: Text,
    pub text: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ImportOrder {
    pub path: PathBuf,
    /// Characters in the roster take the figures that a list gives.
    pub update: bool,
}

vocabulary! {
    LibraryCommand, "library command" {
        List = "list", Show = "show", Set = "set", Remove = "remove", Restore = "restore",
    }
}

vocabulary! {
    HouseCommand, "house command" { List = "list", Export = "export", Use = "use", Reset = "reset" }
}

pub(super) fn keep<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let roster = &args.context.campaign.roster;
    let mut profiles: Vec<Profile<G>> = Vec::new();
    for creature in who.iter().filter_map(|&id| roster.get(id)) {
        let name = Text::new(if creature.is_nameless() {
            creature.stem()
        } else {
            &creature.name
        });
        let side = if creature.is_pc() {
            Side::Pc
        } else {
            Side::Foe
        };
        if profiles.iter().all(|kept| kept.name != name) {
            profiles.push(Profile::of(Creature {
                name,
                side,
                sheet: G::rested(&creature.sheet),
                ..Creature::clone(creature)
            }));
        }
    }
    Ok(Order::FileCommand(FileCommand::Keep(profiles)))
}

fn entry<G: Commands>(context: Context<G>, typed: &str) -> Result<Profile<G>, Refusal> {
    let catalog = context.library.catalog()?;
    if catalog.headings().is_empty() {
        refuse!("the library is empty: `keep` and `import` fill it");
    }
    catalog.profile(pick(
        "library entry",
        typed,
        catalog
            .headings()
            .iter()
            .map(|heading| (&heading.name, heading)),
    )?)
}

pub(super) fn library<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let context = args.context;
    let command = if args.peek().is_some() {
        args.word()?
    } else {
        LibraryCommand::List
    };
    let file_command = match command {
        LibraryCommand::List => return Ok(Order::Show(Showing::Library(args.rest()))),
        LibraryCommand::Show => {
            return Ok(Order::Show(Showing::Entry(
                entry(context, &args.rest())?.name,
            )));
        }
        LibraryCommand::Remove => FileCommand::Put(entry(context, &args.rest())?.name, None),
        LibraryCommand::Restore => FileCommand::Restore(args.rest()),
        LibraryCommand::Set => {
            let mut creature = entry(context, &Name::read(args)?.text)?.creature();
            let name = creature.name.clone();
            let changes = Changes::read("field", fields(), args.pairs())?;
            if changes.is_empty() {
                return Err(args.missing("FIELD=VALUE"));
            }
            G::revise(&changes, &mut creature, context)?;
            check_name::<G>(&Default::default(), &creature.name, None)?;
            G::check(&creature.sheet)?;
            FileCommand::Put(name, Some(Box::new(Profile::of(creature))))
        }
    };
    Ok(Order::FileCommand(file_command))
}

pub(super) fn library_suggestions<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let Some((verb, name)) = typing.words.split_first() else {
        return bare(LibraryCommand::words());
    };
    match (LibraryCommand::parse(verb), name) {
        (Ok(LibraryCommand::Show | LibraryCommand::Remove | LibraryCommand::Set), []) => {
            let catalog = typing.context.library.catalog();
            let headings = catalog.into_iter().flat_map(|catalog| catalog.headings());
            headings
                .map(|it| Suggestion::noted(quoted(&it.name), &*it.about))
                .collect()
        }
        (Ok(LibraryCommand::Set), _) => super::fields::field_names(typing),
        _ => Vec::new(),
    }
}

/// No shell has seen the path, so `~` is expanded here.
pub(super) fn expanded(typed: &str) -> PathBuf {
    let in_home = typed
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| typed.into())
}

/// The rest of the line.
pub(super) fn path<G: Commands>(args: &mut Args<G>) -> Option<PathBuf> {
    let typed = args.rest();
    (!typed.is_empty()).then(|| expanded(&typed))
}

pub(super) fn import<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let update = args.flag("--update");
    path(args)
        .map(|path| Order::FileCommand(FileCommand::Import(ImportOrder { path, update })))
        .ok_or_else(|| args.missing("the file"))
}

pub(super) fn house<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let verb = if args.peek().is_some() {
        args.word()?
    } else {
        HouseCommand::List
    };
    let mut table = || {
        pick(
            "table",
            &args.need("the table")?.text,
            G::house_tables()
                .iter()
                .map(|table| (table.name, table.name)),
        )
    };
    Ok(match verb {
        HouseCommand::List => Order::Show(Showing::House),
        HouseCommand::Export => Order::FileCommand(FileCommand::ExportTable(table()?, path(args))),
        HouseCommand::Use => Order::FileCommand(FileCommand::UseTable(table()?, path(args))),
        HouseCommand::Reset => Order::FileCommand(FileCommand::ResetTable(table()?)),
    })
}

pub(super) fn house_suggestions<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    match &typing.words[..] {
        [] => bare(HouseCommand::words()),
        [verb] if HouseCommand::parse(verb) != Ok(HouseCommand::List) => {
            bare(G::house_tables().iter().map(|table| table.name))
        }
        _ => Vec::new(),
    }
}

/// The verb and the table.
pub(super) fn words_before_house_file(verb: &str) -> Option<usize> {
    let takes_a_file = matches!(
        HouseCommand::parse(verb),
        Ok(HouseCommand::Export | HouseCommand::Use)
    );
    takes_a_file.then_some(2)
}
