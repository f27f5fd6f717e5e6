//! Playing one case. The campaign is opened afresh after every line, so each step is also saved and loaded.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fray::model::System;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::store::Error;
use fray::view::Describe;
use serde_json::Value;

use super::parse::{Case, Fault, Reply, Step};
use crate::support::Table;

const MOST_QUESTIONS: usize = 200;

pub fn case(case: &Case) -> Result<(), Fault> {
    match case.system {
        System::Dnd5e => steps::<Dnd5e>(&case.steps),
        System::L5r => steps::<L5r>(&case.steps),
    }
}

fn steps<G: Describe>(steps: &[(usize, Step)]) -> Result<(), Fault> {
    let mut table = Table::<G>::new(&["option dice=ask"]);
    steps.iter().try_for_each(|&(line, ref each)| {
        let outcome = catch_unwind(AssertUnwindSafe(|| step(&mut table, line, each)));
        outcome.unwrap_or_else(|_| {
            Err(Fault {
                line,
                why: "panicked, as shown above".into(),
            })
        })
    })
}

fn step<G: Describe>(table: &mut Table<G>, line: usize, step: &Step) -> Result<(), Fault> {
    match step {
        Step::Expect(words) => expect(table.state(), words).map_err(Fault::at(line))?,
        Step::Refused(text) => refuse(table, text).map_err(Fault::at(line))?,
        Step::Faces(faces) => table.dice.push(faces.iter().copied()),
        Step::Command(text, replies) => {
            send(table, text).map_err(Fault::at(line))?;
            answer_all(table, line, replies.iter().collect())?;
            if let left @ [_, ..] = &table.dice.left()[..] {
                return Err(Fault {
                    line,
                    why: format!("never rolled {left:?}"),
                });
            }
        }
    }
    Ok(())
}

fn send<G: Describe>(table: &mut Table<G>, text: &str) -> Result<(), String> {
    table
        .enter(text)
        .map_err(|why| format!("`{text}` was refused: {why}"))?;
    let before = table.state();
    table.restart();
    if table.state() == before {
        Ok(())
    } else {
        Err(format!("after `{text}`, a restart changed the state"))
    }
}

fn refuse<G: Describe>(table: &mut Table<G>, text: &str) -> Result<(), String> {
    let both = |table: &Table<G>| (table.state(), table.folder.read("game.ron"));
    let before = both(table);
    match table.enter(text) {
        Ok(_) => Err(format!("`{text}` was taken")),
        Err(_) if both(table) != before => {
            Err(format!("`{text}` was refused, but changed something"))
        }
        Err(Error::Refused(why)) if !why.to_string().is_empty() => Ok(()),
        Err(other) => Err(format!(
            "`{text}` failed with no reason for the GM: {other:?}"
        )),
    }
}

fn answer_all<G: Describe>(
    table: &mut Table<G>,
    line: usize,
    mut replies: Vec<&Reply>,
) -> Result<(), Fault> {
    for _ in 0..MOST_QUESTIONS {
        let ask = table.state()["ask"].take();
        if ask.is_null() {
            let unasked = |reply: &&Reply| {
                Err(Fault {
                    line: reply.line,
                    why: format!("never asked: {}", reply.kind),
                })
            };
            return replies.first().map_or(Ok(()), unasked);
        }
        let fits = |reply: &&Reply| {
            let who = reply
                .fields
                .iter()
                .find_map(|field| field.strip_prefix("who="));
            ask["kind"] == reply.kind && who.is_none_or(|who| ask["who"] == who)
        };
        match replies
            .iter()
            .position(fits)
            .map(|place| replies.remove(place))
        {
            Some(reply) => {
                let say = if reply.is_refused { refuse } else { send };
                compare(&ask, &reply.fields)
                    .and_then(|()| say(table, &reply.answer))
                    .map_err(Fault::at(reply.line))?;
            }
            None if ask["kind"] == "spend" => send(table, "none").map_err(Fault::at(line))?,
            None => {
                return Err(Fault {
                    line,
                    why: format!("unexpected question: {ask}"),
                });
            }
        }
    }
    Err(Fault {
        line,
        why: "the questions never end".into(),
    })
}

fn expect(mut state: Value, words: &[String]) -> Result<(), String> {
    let creatures = state["creatures"].as_array().cloned().unwrap_or_default();
    if words[0].contains('=') {
        state["order"] = creatures
            .iter()
            .map(|each| spelt(&each["name"]))
            .collect::<Vec<_>>()
            .join(",")
            .into();
        for name in words
            .iter()
            .filter_map(|word| word.strip_prefix("offer:")?.split('=').next())
        {
            state[format!("offer:{name}")] = owners_of_offer(&state, name);
        }
        return compare(&state, words);
    }
    match creatures
        .iter()
        .filter(|each| each["name"] == words[0])
        .collect::<Vec<_>>()[..]
    {
        [creature] => compare(&with_pools_as_fields(creature), &words[1..]),
        ref named => Err(format!("{} creatures are named {}", named.len(), words[0])),
    }
}

fn owners_of_offer(state: &Value, name: &str) -> Value {
    let offers = state["offers"].as_array().unwrap().iter();
    offers
        .filter(|offer| offer["name"] == name)
        .map(|offer| offer["who"].clone())
        .collect()
}

/// A pool called `ki` is the field `pool:ki`.
fn with_pools_as_fields(creature: &Value) -> Value {
    let mut fields = creature.clone();
    for pool in creature["pools"].as_array().unwrap() {
        fields[format!("pool:{}", spelt(&pool["name"]))] = pool["count"].clone();
    }
    fields
}

fn compare(subject: &Value, wanted: &[String]) -> Result<(), String> {
    for want in wanted {
        let (found, agrees) = if let Some(condition) = want.strip_prefix(['+', '-']) {
            let held = spelt(
                subject
                    .get("conditions")
                    .ok_or("only a creature has conditions")?,
            );
            let agrees = held.split(',').any(|each| each == condition) == want.starts_with('+');
            (held, agrees)
        } else {
            let (key, value) = want
                .split_once('=')
                .ok_or_else(|| format!("{want} is not FIELD=VALUE"))?;
            let field = subject
                .get(key)
                .ok_or_else(|| format!("there is no field {key}"))?;
            let value = if field.is_array() {
                sorted(value.split(',').map(Into::into))
            } else {
                value.into()
            };
            let agrees = spelt(field) == value || is_within(field, &value);
            (spelt(field), agrees)
        };
        if !agrees {
            return Err(format!("wanted {want}, found {found}"));
        }
    }
    Ok(())
}

/// For a range such as `10..15`, which takes in both its ends.
fn is_within(field: &Value, range: &str) -> bool {
    let ends = range
        .split_once("..")
        .map(|(least, most)| (least.parse(), most.parse()));
    matches!((ends, field.as_i64()), (Some((Ok(least), Ok(most))), Some(figure)) if (least..=most).contains(&figure))
}

/// A value as a case writes it.
fn spelt(value: &Value) -> String {
    match value {
        Value::Array(items) => sorted(items.iter().map(spelt)),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn sorted(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items.join(",")
}
