//! The campaign in words and JSON. The screen and line mode both draw on this, so they never
//! disagree.

pub mod campaigns;
mod digest;
pub mod dnd5e;
pub mod forecast;
pub mod help;
pub mod import_report;
pub mod json;
pub mod l5r;
mod mark;
pub mod offers;
pub mod prepared;
pub mod preview;
pub mod question;
mod row;
pub mod search;
pub mod status;
pub(crate) mod text;

use serde_json::Value;

pub use digest::digest;
pub use mark::{Depth, Gravity, Mark, marks};
pub use row::{Ink, Row, ascii, is_box_drawing};

use crate::command::{Commands, Context, Subject};
use crate::model::{Creature, Pool};
use crate::rules::{pools_of, timer_words};
use crate::words::Slug;

/// A creature's row in the roster.
pub struct Glance {
    pub gauge: Gauge,
    /// One for each of [`Describe::COLUMNS`].
    pub columns: Vec<String>,
}

pub struct Gauge {
    pub filled: u32,
    pub whole: u32,
    pub ink: Ink,
}

/// How one game's creatures are shown.
pub trait Describe: Commands + question::DescribeQuestion {
    /// The roster's columns: a short heading, and the name in full.
    const COLUMNS: &[(&str, &str)];
    /// The title of the pane that shows a creature's health.
    const HEALTH: &str;
    /// The commands to type into an empty campaign, each with an example.
    const FIRST_STEPS: [(&str, &str); 2];

    fn glance(context: Context<Self>, creature: &Creature<Self>) -> Glance;

    /// Why it has no figures to show, such as being dead.
    fn out(creature: &Creature<Self>) -> Option<&'static str>;

    /// The figure whose change its row shows after a command.
    fn tracked(creature: &Creature<Self>) -> i64;

    /// Gauges, each with its figures, then lines of other figures.
    fn vitals(
        context: Context<Self>,
        creature: &Creature<Self>,
    ) -> (Vec<(Gauge, String)>, Vec<Row>);

    fn pools_to_show(context: Context<Self>, creature: &Creature<Self>) -> Vec<Pool> {
        pools_of(context.campaign, context.content, creature)
    }

    /// Sums of pools that [`Self::pools_to_show`] leaves out, each within `room` columns if it
    /// can be. They are shown first.
    fn pools_in_brief(
        _context: Context<Self>,
        _creature: &Creature<Self>,
        _room: usize,
    ) -> Vec<String> {
        Vec::new()
    }

    /// In any order. [`marks`] puts the gravest first.
    fn marks(context: Context<Self>, creature: &Creature<Self>, depth: Depth) -> Vec<Mark>;

    fn sheet(context: Context<Self>, creature: &Creature<Self>) -> Vec<Row>;

    /// Whether any of its actions does something that the rules will not run.
    fn has_unread(_sheet: &Self::Sheet) -> bool {
        false
    }

    /// What an import's report calls the parts of a sheet that it could not run.
    const LEFT_TO_GM: &str = "Left to you";

    /// The list to open under a line of one of this game's own commands.
    fn search<'a>(_context: Context<'a, Self>, _line: &str) -> Option<search::Search<'a>> {
        None
    }

    /// What to show under the preview of a line.
    fn hints(_context: Context<Self>, _line: &str) -> Vec<Row> {
        Vec::new()
    }

    /// What `help` says of one of [`Commands::subjects`] or [`Commands::features_in_books`].
    fn help_page(context: Context<Self>, subject: &Subject) -> Vec<Row>;

    /// A line for each of some of those.
    fn help_summaries(context: Context<Self>, subjects: &[Subject]) -> Vec<String>;

    /// The figures of the spell that has this whole name.
    fn spell(_context: Context<Self>, _name: &str) -> Vec<Row> {
        Vec::new()
    }

    /// What the trait or the action that has this whole name does.
    fn feature(_context: Context<Self>, _name: &str) -> Vec<Row> {
        Vec::new()
    }

    fn own_spells(_context: Context<Self>) -> Vec<Row> {
        Vec::new()
    }

    fn techniques(_context: Context<Self>) -> Vec<Row> {
        Vec::new()
    }

    /// This game's own fields at the top of `fray show --json`.
    fn table_json(_context: Context<Self>) -> Value {
        Value::Null
    }

    /// What must be remembered during this creature's turn.
    fn reminders(context: Context<Self>, acting: &Creature<Self>) -> Vec<String>;

    /// This game's fields of a creature in `fray show --json`.
    fn json(context: Context<Self>, creature: &Creature<Self>) -> Value;
}

/// A condition's name, and how long the longest of its sources lasts, if each has a timer.
pub fn name_and_timer<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    id: &Slug,
) -> (String, Option<String>) {
    let sources = || creature.conditions.iter().filter(|held| held.id == *id);
    let name = match sources().next() {
        Some(held) => G::name_of(context.content, held),
        None => G::condition_name(context.content, id).unwrap_or_else(|| id.title()),
    };
    let timers: Option<Vec<_>> = sources().map(|held| held.timer).collect();
    let longest = timers.and_then(|timers| timers.into_iter().max_by_key(|timer| timer.rounds()));
    (
        name,
        longest.map(|timer| timer_words(context.campaign, timer)),
    )
}
