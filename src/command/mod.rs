//! Text to actions. One table of commands feeds the parser, the keys, completion, help and the
//! reference in `docs/`.

mod amend;
mod answer;
mod args;
mod attackers;
mod complete;
mod conditions;
mod counters;
pub mod dnd5e;
mod encounters;
mod entry;
mod fields;
mod file_commands;
mod form;
mod help;
pub mod l5r;
pub mod offers;
mod profile_search;
mod recruit;
mod sharing;
mod table;
mod who;

pub use crate::words::quoted;
pub use answer::{REPLIES_TO_DICE, Reply, Split, interrupts, read_reply, split_reply};
pub use args::Args;
pub use complete::{Completion, Suggestion, complete};
pub use encounters::encounter_called;
pub use entry::{Command, Term, word_of};
pub use fields::{Changes, Field, Part, Setting, fields, settings};
pub use file_commands::{FileCommand, ImportOrder, ShelfEntry};
pub use form::{Form, FormTerm, Spelling};
pub use help::{Subject, TopicKind, subjects, topic_key};
pub use profile_search::{Found, browse};
pub use sharing::{Address, SeatChange, Sharing, is_about_sharing};
pub use table::commands;

use crate::content::Catalog;
use crate::forecast::Tactics;
use crate::import::{Import, Imported};
use crate::limits;
use crate::model::{
    Action, Answer, Campaign, Condition, Creature, CreatureId, Line, Offer, Question, Rest, Side,
    Taking,
};
use crate::rules::{Rules, SheetEdit};
use crate::store::Library;
use crate::words::{Refusal, Slug, Text, pick, refuse};
use recruit::Name;

/// What a line is read against.
pub struct Context<'a, G: Rules> {
    pub campaign: &'a Campaign<G>,
    pub content: &'a G::Content,
    pub library: &'a Library,
    pub offers: &'a [Offer],
}

impl<G: Rules> Clone for Context<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Rules> Copy for Context<'_, G> {}

/// What a command asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum Order<G: Commands> {
    Act(Vec<Action<G>>),
    EditSheets(Vec<SheetEdit<G>>),
    /// Edits sheets, and changes the library too. A replay makes only the edits.
    EditAndKeep(Vec<SheetEdit<G>>, FileCommand<G>),
    Undo,
    Redo,
    Back,
    Resume(Option<CreatureId>),
    /// A command to slip in before the one that is so many `back`, counted from 1.
    But {
        back: usize,
        command: Text,
    },
    /// A command to put in the place of that one.
    Instead {
        back: usize,
        command: Text,
    },
    /// Takes an offer.
    Take {
        who: CreatureId,
        name: Slug,
        taking: Taking,
    },
    Show(Showing),
    /// Of an encounter, by its whole name, or else of the fight.
    Forecast(Option<Text>),
    FileCommand(FileCommand<G>),
}

/// Something to look at, which changes nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Showing {
    /// All that have one name; with none, the list of commands.
    Help(Vec<Subject>),
    /// By its whole name.
    Spell(Text),
    /// A trait, an action or a technique, by its whole name.
    Feature(Text),
    /// The spells of the library.
    OwnSpells,
    /// Those of the library, and the built-in ones.
    Techniques,
    /// The sheets of these creatures; with none, the whole table.
    Status(Vec<CreatureId>),
    Options,
    /// One encounter, or all.
    Encounters(Option<Text>),
    /// The entries that these words find.
    Library(String),
    Entry(Text),
    House,
}

pub type Reading<G> = Result<Order<G>, Refusal>;

/// What one game adds to the commands that both share.
pub trait Commands: Tactics {
    /// What `condition` may say of one beyond its name and duration, each with its help.
    const QUALIFIERS: &[Term] = &[];

    /// Words that are no conditions, though a GM may take them for one, each with what to type
    /// instead.
    const NOT_CONDITIONS: &[(&str, &str)];
    /// The rests that it has.
    const RESTS: &[Rest];

    /// The usage of `pc` and of `add`.
    const RECRUITING: [&str; 2];

    /// The help of `pc` and of `help`, with this game's examples.
    const PC_HELP: &str;
    const HELP_HELP: &str;
    /// What `help` looks among, for its refusal.
    const HELP_COVERS: &str;

    fn commands() -> Vec<Command<Self>>;

    /// Reads what is said to a question of the game's own shape.
    fn read_answer(
        kind: Self::Kind,
        shape: &Self::Shape,
        words: &[&str],
    ) -> Result<Vec<Answer<Self>>, Refusal>;

    /// Parts a line that also answers the questions after this one.
    fn split_reply(_question: &Question<Self>, _words: &[&str]) -> Option<Split<Self>> {
        None
    }

    /// Whether a lone letter answers this question, so that a tag must have its colon.
    fn needs_colon(_question: &Question<Self>) -> bool {
        false
    }

    /// The form that the screen opens for this line, in place of entering it.
    fn form(_context: Context<Self>, _line: &Line) -> Option<Form> {
        None
    }

    /// Reads a file of techniques. A refusal starts with the line at fault.
    fn import_techniques(_context: Context<Self>, _text: &str) -> Reading<Self> {
        refuse!("this game has no techniques")
    }

    /// Gives an imported sheet what its file only names, and the library has.
    fn complete_from(_library: &Library, _sheet: &mut Self::Sheet) -> Result<(), Refusal> {
        Ok(())
    }

    /// Replaces a sheet's copies of whatever a command would take from the library instead.
    fn bring_up_to_date(_context: Context<Self>, _sheet: &mut Self::Sheet) {}

    /// The fields of its sheet, in the order in which they are applied.
    fn fields() -> Vec<Field<Self>>;

    fn settings() -> Vec<Setting<Self>>;

    /// The foes that come with the program.
    fn bestiary(context: Context<'_, Self>) -> Result<&Catalog, Refusal>;

    /// A new creature, from its name and the rest of an `add` or `pc` line.
    fn recruit(args: &mut Args<Self>, name: &Name, side: Side) -> Result<Creature<Self>, Refusal>;

    /// What a file holds, if it is of this game.
    fn claim(imported: Imported) -> Option<Import<Self>>;

    /// The edition in play, for a game that has several.
    fn edition(_: &Campaign<Self>) -> Option<&'static str> {
        None
    }

    /// Changes a sheet that is in no fight.
    fn revise(
        changes: &Changes<Creature<Self>, Self>,
        creature: &mut Creature<Self>,
        context: Context<Self>,
    ) -> Result<(), Refusal> {
        changes.apply(creature, context).map(drop)
    }

    /// What `help` explains of this game, besides commands and qualifiers.
    fn subjects(context: Context<Self>) -> Vec<Subject>;

    /// The traits and actions of the built-in creatures and classes. They are looked for only when
    /// nothing else has the name.
    fn features_in_books(_context: Context<Self>) -> Vec<Text> {
        Vec::new()
    }

    /// What a condition with rules does, in a few words for each thing.
    fn condition_in_words(context: Context<Self>, id: &Slug) -> String;

    /// The conditions that have rules.
    fn conditions(context: Context<Self>) -> Vec<Slug>;

    /// The conditions that a creature has, implied ones too.
    fn conditions_of(context: Context<Self>, creature: &Creature<Self>) -> Vec<Slug>;

    /// Reads the [`Self::QUALIFIERS`] onto the conditions of one command.
    fn qualify(_args: &mut Args<Self>, _conditions: &mut [Condition<Self>]) -> Result<(), Refusal> {
        Ok(())
    }
}

/// A line's command, and the rest of the line.
pub fn split<G: Commands>(line: &str) -> Result<(Command<G>, &str), Refusal> {
    if line.chars().count() > limits::LINE {
        refuse!("a line has at most {} characters", limits::LINE);
    }
    let (verb, rest) = line
        .trim_start()
        .split_once(' ')
        .unwrap_or((line.trim_start(), ""));
    let is_key = |command: &Command<G>| command.key.is_some_and(|key| verb.chars().eq([key]));
    let named = commands::<G>()
        .into_iter()
        .map(|command| (if is_key(&command) { verb } else { command.name }, command));
    Ok((pick("command", verb, named)?, rest))
}

/// Reads a command. `implied` stands in for a WHO that is left out. Also returns the creatures that
/// it names.
pub fn read<G: Commands>(
    context: Context<G>,
    line: &str,
    implied: &[CreatureId],
) -> (Reading<G>, Vec<CreatureId>) {
    let (command, rest) = match split::<G>(line) {
        Ok(found) => found,
        Err(why) => return (Err(why), Vec::new()),
    };
    let pointed_at = implied;
    let attempt = |implied| {
        let mut args = Args::new(context, command.form(), rest, implied);
        args.pointed_at = pointed_at;
        let reading = (command.read)(&mut args).and_then(|order| args.finish().map(|()| order));
        (reading, args.targets, args.naming)
    };
    let (named, targets, naming) = attempt(&[]);
    if implied.is_empty() || naming == who::Naming::Exact {
        return (named, targets);
    }
    match (named, attempt(implied)) {
        (Ok(one), (Ok(other), ..)) if one != other && !targets.is_empty() => {
            let why = "that could start with a creature's name or not: name the creature in full, or by its tag";
            (Err(Refusal::new(why)), targets)
        }
        (Ok(order), _) => (Ok(order), targets),
        (Err(why), (Err(_), ..)) if naming == who::Naming::Near => (Err(why), targets),
        (_, (reading, targets, _)) => (reading, targets),
    }
}

/// An order for one action of the game's own on each creature.
fn each<G: Commands>(who: Vec<CreatureId>, action: impl Fn(CreatureId) -> G::Action) -> Reading<G> {
    Ok(Order::Act(
        who.into_iter().map(action).map(Action::Game).collect(),
    ))
}

fn one<G: Commands>(action: Action<G>) -> Reading<G> {
    Ok(Order::Act(vec![action]))
}

fn strings<S: ToString>(words: impl IntoIterator<Item = S>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}
