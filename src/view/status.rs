//! The table, a sheet and the log as lines of text.

use unicode_width::UnicodeWidthStr;

use super::{Depth, Describe, Ink, Mark, Row, help, marks, prepared, question};
use crate::command::{Context, Showing, settings};
use crate::engine::waiting_question;
use crate::model::{Creature, LogEntry, PublicNames, PutOff, Tone};
use crate::play::Position;
use crate::rules::up_next;
use crate::words::{Word, capitalised, listed};

/// `Round 3 · Ogre acts · Bram next`. `None` outside a fight.
pub fn progress<G: Describe>(context: Context<G>) -> Option<String> {
    let campaign = context.campaign;
    let acting = campaign
        .acting()
        .map(|acting| format!(" · {} acts", acting.name))
        .unwrap_or_default();
    let next = up_next(campaign)
        .map(|next| format!(" · {} next", next.name))
        .unwrap_or_default();
    campaign
        .fight
        .is_on()
        .then(|| format!("Round {}{acting}{next}", campaign.fight.round))
}

/// What must be remembered this turn: `Aria: +1d8 damage, -1d8 to hit`.
pub fn reminder<G: Describe>(context: Context<G>) -> Option<String> {
    let acting = context
        .campaign
        .acting()
        .filter(|acting| G::takes_turns(acting))?;
    let mut notes = G::reminders(context, acting);
    notes.extend(Some(acting.note.to_string()).filter(|note| !note.is_empty()));
    (!notes.is_empty()).then(|| format!("{}: {}", acting.name, notes.join(", ")))
}

/// `Aria's Resolve save`.
fn roll_put_off<G: Describe>(position: &Position<G>, put_off: &PutOff<G>) -> String {
    let Context {
        campaign, content, ..
    } = position.context;
    let asked = waiting_question(campaign, content, put_off);
    let roll = asked.map_or("question".into(), |asked| question::name(&asked));
    format!("{}'s {roll}", campaign.roster.name(put_off.who))
}

/// For line mode, where a question that opened by itself would swallow a script's next line.
pub fn waiting_for_the_turn<G: Describe>(position: &Position<G>) -> Option<String> {
    let acting = position.context.campaign.acting()?;
    let put_off = position
        .queue
        .waiting
        .iter()
        .find(|it| it.who == acting.id)?;
    let roll = roll_put_off(position, put_off);
    Some(format!(
        "{roll} still waits; `resume {}` takes it up",
        acting.tag
    ))
}

/// `2 waiting: Aria's Resolve save and Bram's DEX save`.
pub fn waiting<G: Describe>(position: &Position<G>) -> Option<String> {
    const NAMED: usize = 3;
    let all = &position.queue.waiting;
    let mut rolls: Vec<String> = all
        .iter()
        .take(NAMED)
        .map(|it| roll_put_off(position, it))
        .collect();
    if all.len() > NAMED {
        rolls.push(format!("{} more", all.len() - NAMED));
    }
    (!all.is_empty()).then(|| format!("{} waiting: {}", all.len(), listed(rolls, "and")))
}

/// A creature's conditions with what they do, then its note and any other name that it goes by.
pub fn conditions<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    explained: bool,
) -> Vec<Row> {
    conditions_among(
        context,
        creature,
        explained,
        &context.campaign.public_names(),
    )
}

fn conditions_among<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    explained: bool,
    public_names: &PublicNames,
) -> Vec<Row> {
    let mut rows = Vec::new();
    for mark in marks(context, creature, Depth::InFull) {
        rows.push(mark.heading());
        rows.extend(
            (explained && !mark.effects.is_empty())
                .then(|| Row::plain(format!("  {}", mark.effects.join(" · ")))),
        );
    }
    rows.extend(Row::labelled("Note", &*creature.note));
    let public = public_names
        .get(&creature.id)
        .filter(|&public| *public != creature.name);
    rows.extend(public.and_then(|public| Row::labelled("Players see", &**public)));
    rows
}

/// `Fire Breath 0/1 · arrows 17/20`, with as many whole pools in a row as fit in `room` columns.
pub fn pools<G: Describe>(context: Context<G>, creature: &Creature<G>, room: usize) -> Vec<Row> {
    const BETWEEN: &str = " · ";
    let mut rows: Vec<Row> = Vec::new();
    let mut used = 0;
    let in_brief = G::pools_in_brief(context, creature, room).into_iter();
    let in_full = G::pools_to_show(context, creature).into_iter().map(|pool| {
        let ink = if pool.count == 0 {
            Ink::Warn
        } else {
            Ink::Plain
        };
        (ink, pool.to_string())
    });
    for (ink, words) in in_brief.map(|words| (Ink::Plain, words)).chain(in_full) {
        used += BETWEEN.width() + words.width();
        match rows.last_mut() {
            Some(Row(parts)) if used <= room => {
                parts.extend([(Ink::Faint, BETWEEN.into()), (ink, words)])
            }
            _ => {
                used = words.width();
                rows.push(Row::new(ink, words));
            }
        }
    }
    rows
}

/// `Small fey, CR 1/4, foe, hidden`.
pub fn about<G: Describe>(creature: &Creature<G>) -> String {
    let hidden = if creature.hidden { ", hidden" } else { "" };
    format!(
        "{}, {}{hidden}",
        G::about(&creature.sheet),
        creature.side.word()
    )
}

pub fn sheet<G: Describe>(context: Context<G>, creature: &Creature<G>) -> Vec<Row> {
    sheet_among(context, creature, &context.campaign.public_names())
}

fn sheet_among<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    public_names: &PublicNames,
) -> Vec<Row> {
    let (gauges, figures) = G::vitals(context, creature);
    let health: Vec<_> = gauges
        .iter()
        .map(|(_, figures)| figures.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let mut rows = vec![
        Row::new(Ink::Accent, &*creature.name).and(Ink::Faint, format!("  {}", about(creature))),
    ];
    let mut figures = figures.into_iter();
    let label = if gauges.len() == 1 {
        format!("{} ", G::HEALTH)
    } else {
        String::new()
    };
    let summary =
        Row::new(Ink::Strong, label).and(Ink::Plain, capitalised(&health.join(", ")) + "  ");
    rows.push(summary.then(figures.next().unwrap_or_default()));
    rows.extend(
        figures
            .chain(pools(context, creature, usize::MAX))
            .chain(G::sheet(context, creature))
            .chain(conditions_among(context, creature, true, public_names)),
    );
    rows
}

/// One line for each creature, made to be heard as well as read.
pub fn table<G: Describe>(position: &Position<G>) -> Vec<Row> {
    let context = position.context;
    let campaign = position.context.campaign;
    let title = if campaign.fight.title.is_empty() {
        String::new()
    } else {
        format!("{} · ", campaign.fight.title)
    };
    let mut rows = vec![Row::new(
        Ink::Accent,
        title + &progress(context).unwrap_or("No fight has begun".into()),
    )];
    for creature in campaign.roster.iter() {
        let glance = G::glance(context, creature);
        let mut facts: Vec<String> = creature
            .initiative
            .iter()
            .map(|value| format!("initiative {value}"))
            .collect();
        match G::out(creature) {
            Some(out) => facts.push(out.into()),
            None => {
                facts.extend(
                    G::COLUMNS
                        .iter()
                        .zip(glance.columns)
                        .map(|((_, name), value)| format!("{name} {value}")),
                );
                let timed = |mark: Mark| {
                    if mark.lasts.is_empty() {
                        mark.in_full()
                    } else {
                        format!("{} ({})", mark.in_full(), mark.lasts)
                    }
                };
                facts.extend(
                    marks(context, creature, Depth::InFull)
                        .into_iter()
                        .map(timed),
                );
            }
        }
        facts.extend(
            creature
                .counters
                .iter()
                .map(ToString::to_string)
                .chain(creature.hidden.then(|| "hidden".into())),
        );
        let marker = if campaign.fight.turn == Some(creature.id) {
            '▶'
        } else {
            ' '
        };
        rows.push(Row::plain(format!(
            "{marker} {} {}: {}",
            creature.tag,
            creature.name,
            facts.join(", ")
        )));
    }
    rows.extend(
        waiting(position)
            .map(|waiting| Row::new(Ink::Warn, format!("{waiting}; `resume` takes it up"))),
    );
    rows
}

pub fn showing<G: Describe>(position: &Position<G>, showing: &Showing) -> Vec<Row> {
    let context = position.context;
    let campaign = position.context.campaign;
    let trouble = |why: crate::words::Refusal| vec![Row::new(Ink::Bad, why.to_string())];
    match showing {
        Showing::Help(subjects) => help::pages(context, subjects),
        Showing::Spell(name) => G::spell(context, name),
        Showing::Feature(name) => G::feature(context, name),
        Showing::OwnSpells => G::own_spells(context),
        Showing::Techniques => G::techniques(context),
        Showing::Status(who) if who.is_empty() => table(position),
        Showing::Status(who) => {
            let public_names = campaign.public_names();
            let creatures = who.iter().filter_map(|&id| campaign.roster.get(id));
            let sheets: Vec<_> = creatures
                .map(|creature| sheet_among(context, creature, &public_names))
                .collect();
            sheets.join(&Row::default())
        }
        Showing::Encounters(name) => prepared::encounters(context, name.as_deref()),
        Showing::Library(typed) => prepared::library(context, typed).unwrap_or_else(trouble),
        Showing::Entry(name) => prepared::entry(context, name).unwrap_or_else(trouble),
        Showing::House => prepared::house(context),
        Showing::Options => {
            let row = |setting: crate::command::Setting<G>| {
                Row::new(
                    Ink::Strong,
                    format!("{}={}", setting.name, (setting.get)(&campaign.options)),
                )
                .and(Ink::Plain, format!("  {}", setting.help))
            };
            settings::<G>().into_iter().map(row).collect()
        }
    }
}

/// Where a heading of the log has its round.
pub(super) const MARGIN: &str = "   ";

/// A line of the log, with the round beside each heading.
pub fn entry(entry: &LogEntry) -> Row {
    let margin = match (entry.tone, entry.round) {
        (Tone::Heading, round @ 1..) => format!("R{round} "),
        _ => MARGIN.into(),
    };
    Row::new(Ink::Faint, margin).and(entry.tone.into(), &*entry.text)
}
