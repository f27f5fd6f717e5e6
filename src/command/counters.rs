//! `counter`: the GM's own counters, and corrections to any pool.

use super::amend::amend;
use super::args::figure;
use super::complete::{Suggestion, Typing};
use super::fields::is_nothing;
use super::{Args, Commands, Context, Reading};
use crate::limits;
use crate::model::{Creature, Pool, Refill};
use crate::rules::pools_of;
use crate::words::{Refusal, Slug, fold, pick, quoted, refuse, search};

const REFILLS: [(&str, Option<Refill>); 5] = [
    ("turn", Some(Refill::Turn)),
    ("short", Some(Refill::Short)),
    ("long", Some(Refill::Long)),
    ("session", Some(Refill::Session)),
    ("none", None),
];

/// A shorter start of a name makes a new counter, rather than change a pool of the rules.
const SHORTEST_START: usize = 3;

/// What one command says of a pool.
struct Change<'a> {
    count: Option<&'a str>,
    max: Option<u32>,
    /// The word for it, and when that is.
    refill: Option<(&'static str, Option<Refill>)>,
}

pub(super) fn counter<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let name = args.need("the counter's name")?.text;
    if name.trim().is_empty() || name.chars().count() > limits::NAME {
        refuse!("a counter's name has 1 to {} characters", limits::NAME);
    }
    let refill = match args.value("refill") {
        Some(typed) => Some(pick(
            "refill",
            &typed,
            REFILLS.map(|refill| (refill.0, refill)),
        )?),
        None => None,
    };
    let value = match refill {
        Some(_) => args.take(),
        None => Some(args.need("the count")?),
    };
    let mut figures = value.iter().flat_map(|value| value.text.splitn(2, '/'));
    let count = figures.next();
    let max = figures
        .next()
        .map(|max| figure("the maximum", max, 0..=limits::AMOUNT));
    let change = Change {
        count,
        max: max.transpose()?,
        refill,
    };
    let context = args.context;
    amend(context, &who, |creature| {
        match pool_of_the_rules(context, creature, &name)? {
            Some(pool) => correct_pool(creature, pool, &change),
            None => change_counter(creature, &name, &change),
        }
    })
}

/// `None` if the name is that of one of the GM's counters, or is new.
fn pool_of_the_rules<G: Commands>(
    context: Context<G>,
    creature: &Creature<G>,
    typed: &str,
) -> Result<Option<Pool>, Refusal> {
    let mut pools = pools_of(context.campaign, context.content, creature);
    pools.retain(|pool| !creature.counters.contains(pool));
    if let Some(place) = pools.iter().position(|pool| pool.id() == Slug::new(typed)) {
        return Ok(Some(pools.remove(place)));
    }
    if fold(typed).len() < SHORTEST_START || place_of_counter(creature, typed)?.is_some() {
        return Ok(None);
    }
    search(typed, pools.into_iter().map(|pool| (pool.id(), pool)))
}

fn place_of_counter<G: Commands>(
    creature: &Creature<G>,
    typed: &str,
) -> Result<Option<usize>, Refusal> {
    search(
        typed,
        creature
            .counters
            .iter()
            .map(|counter| &counter.name)
            .zip(0..),
    )
}

fn correct_pool<G: Commands>(
    creature: &mut Creature<G>,
    mut pool: Pool,
    change: &Change,
) -> Result<String, Refusal> {
    let changes_max = change.max.is_some_and(|max| Some(max) != pool.max);
    if changes_max || change.refill.is_some() || change.count.is_some_and(is_nothing) {
        refuse!(
            "{pool} comes from {}'s sheet, so only its count can be changed here",
            creature.name
        );
    }
    pool.count = new_count(&pool, change.count)?;
    creature.set_count(&pool, pool.count);
    Ok(pool.to_string())
}

fn change_counter<G: Commands>(
    creature: &mut Creature<G>,
    name: &str,
    change: &Change,
) -> Result<String, Refusal> {
    let place = place_of_counter(creature, name)?;
    let is_whole_count = change
        .count
        .is_some_and(|count| !is_relative(count) && !is_nothing(count));
    let mut counter = match place {
        Some(place) => creature.counters.to_mut().remove(place),
        None if is_whole_count => Pool {
            name: name.into(),
            count: 0,
            max: None,
            refill: None,
        },
        None => refuse!(
            "{} has no counter \"{name}\"; give it a count first",
            creature.name
        ),
    };
    if change.count.is_some_and(is_nothing) {
        return Ok(format!("{} is no longer counted", counter.name));
    }
    counter.max = change.max.or(counter.max);
    counter.count = new_count(&counter, change.count)?;
    let mut refill_words = String::new();
    if let Some((word, refill)) = change.refill {
        // What it starts with is what it comes back to, unless the GM has said more.
        counter.max = counter.max.or(refill.map(|_| counter.count));
        counter.refill = refill;
        refill_words = format!(", refill={word}");
    }
    let words = format!("{counter}{refill_words}");
    let place = place.unwrap_or(creature.counters.len());
    creature.counters.to_mut().insert(place, counter);
    Ok(words)
}

fn is_relative(count: &str) -> bool {
    count.starts_with(['+', '-'])
}

fn new_count(pool: &Pool, typed: Option<&str>) -> Result<u32, Refusal> {
    let Some(typed) = typed else {
        return Ok(pool.count);
    };
    let bound = i64::from(limits::AMOUNT);
    let mut count = figure("the count", typed, -bound..=bound)?;
    if is_relative(typed) {
        count += i64::from(pool.count);
    }
    if is_relative(typed) && count < 0 {
        refuse!(
            "{} has only {} left; a count with no sign overrules that",
            pool.name,
            pool.count
        );
    }
    figure(
        &pool.name,
        &count.to_string(),
        0..=pool.max.unwrap_or(limits::AMOUNT),
    )
}

/// Those of the creatures that the line is about, each with what is left in it.
pub(super) fn pools<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let Context {
        campaign, content, ..
    } = typing.context;
    let mut all = Vec::new();
    for creature in typing.subjects() {
        for pool in pools_of(campaign, content, creature) {
            let name = match creature.counters.contains(&pool) {
                true => quoted(&pool.name),
                false => pool.id().into(),
            };
            let max = pool.max.map(|max| format!("/{max}")).unwrap_or_default();
            all.push(Suggestion::noted(name, format!("{}{max}", pool.count)));
        }
    }
    all
}
