//! `FIELD=VALUE`: the tables of what `set` and `option` can change. The edit form and the docs read
//! them too.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::args::figure;
use super::complete::{Suggestion, Typing, bare};
use super::{Args, Commands, Context, Order, Reading, Showing, one};
use crate::model::{Action, Creature, Options};
use crate::rules::Rules;
use crate::words::{Refusal, Word, fold, pick, quoted, refuse};

type Get<T> = Box<dyn Fn(&T) -> String>;
type Set<T, G> = Box<dyn Fn(&mut T, &str, Context<G>) -> Result<(), Refusal>>;

/// One named value of a `T`, as text.
pub struct Knob<T, G: Rules> {
    pub name: String,
    pub help: &'static str,
    pub get: Get<T>,
    set: Set<T, G>,
    /// The values that Tab completes.
    choices: fn(Context<G>) -> Vec<String>,
    /// For a knob that may be given many times: the things that it now holds.
    pub parts: Option<fn(&T) -> Vec<Part>>,
    /// Another knob may move it, and that change is then told too.
    is_dependent: bool,
    /// It holds items, which +NAME and -NAME add and remove.
    is_list: bool,
}

/// One of the things that a knob holds. Giving the knob `NAME VALUE` changes it.
pub struct Part {
    pub name: String,
    pub value: String,
}

pub type Field<G> = Knob<Creature<G>, G>;
pub type Setting<G> = Knob<Options<G>, G>;

impl<T: 'static, G: Rules> Knob<T, G> {
    pub(super) fn new(
        name: impl Into<String>,
        help: &'static str,
        get: impl Fn(&T) -> String + 'static,
        set: impl Fn(&mut T, &str, Context<G>) -> Result<(), Refusal> + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            help,
            get: Box::new(get),
            set: Box::new(set),
            choices: |_| Vec::new(),
            parts: None,
            is_dependent: false,
            is_list: false,
        }
    }

    pub(super) fn choices(self, choices: fn(Context<G>) -> Vec<String>) -> Self {
        Self { choices, ..self }
    }

    pub(super) fn parts(self, parts: fn(&T) -> Vec<Part>) -> Self {
        Self {
            parts: Some(parts),
            ..self
        }
    }

    pub(super) fn list(self) -> Self {
        Self {
            is_list: true,
            ..self
        }
    }

    fn change(&self, owner: &mut T, typed: &str, context: Context<G>) -> Result<(), Refusal> {
        if self.is_list && items(typed).any(|item| item.starts_with(['+', '-'])) {
            let whole = amended(&(self.get)(owner), typed)?;
            return (self.set)(owner, &whole, context);
        }
        (self.set)(owner, typed, context)
    }

    pub(super) fn dependent(self) -> Self {
        Self {
            is_dependent: true,
            ..self
        }
    }

    pub(super) fn word<W: Word>(
        name: &str,
        help: &'static str,
        get: fn(&T) -> W,
        set: fn(&mut T, W),
    ) -> Self {
        let read = move |owner: &mut T, typed: &str, _: Context<G>| {
            W::parse(typed).map(|word| set(owner, word))
        };
        Self::new(name, help, move |owner| get(owner).word().into(), read).choices(|_| W::words())
    }

    pub(super) fn figure<N: TryFrom<i64> + PartialOrd + Display + Clone + 'static>(
        name: &str,
        help: &'static str,
        bounds: RangeInclusive<N>,
        get: impl Fn(&T) -> N + 'static,
        set: impl Fn(&mut T, N) + 'static,
    ) -> Self {
        let what = name.to_owned();
        Self::new(
            name,
            help,
            move |owner| get(owner).to_string(),
            move |owner, typed, _| {
                // `hp=+5` could mean five, or five more.
                if typed.starts_with('+') {
                    refuse!(
                        "{what} takes the new figure, not a change: {what}={}",
                        typed.trim_start_matches('+')
                    );
                }
                figure(&what, typed, bounds.clone()).map(|number| set(owner, number))
            },
        )
    }

    /// A figure that goes back to its usual value when it is given as nothing: `init=`.
    pub(super) fn optional<N: TryFrom<i64> + PartialOrd + Display + Clone + 'static>(
        name: &str,
        help: &'static str,
        bounds: RangeInclusive<N>,
        get: impl Fn(&T) -> String + 'static,
        set: impl Fn(&mut T, Option<N>) + 'static,
    ) -> Self {
        let what = name.to_owned();
        Self::new(name, help, get, move |owner, typed, _| {
            let number = (!is_nothing(typed))
                .then(|| figure(&what, typed, bounds.clone()))
                .transpose()?;
            set(owner, number);
            Ok(())
        })
    }
}

pub(super) fn is_nothing(typed: &str) -> bool {
    typed.trim().is_empty() || typed.eq_ignore_ascii_case("none")
}

/// The items of `fire,cold`.
pub(super) fn items(typed: &str) -> impl Iterator<Item = &str> {
    typed
        .split([',', ';'])
        .map(str::trim)
        .filter(|item| !is_nothing(item))
}

/// The list `had`, without each -NAME that is typed, and with the rest. An item's name ends at any colon.
fn amended(had: &str, typed: &str) -> Result<String, Refusal> {
    let name_of = |item: &str| fold(item.split(':').next().unwrap_or_default());
    let is_a_new_list = !typed.trim_start().starts_with(['+', '-']);
    let mut list: Vec<&str> = items(had).filter(|_| !is_a_new_list).collect();
    for item in items(typed) {
        if let Some(unwanted) = item.strip_prefix('-') {
            // Only a whole name will do: `poison` is the start of `poisoned`.
            let Some(place) = list
                .iter()
                .position(|each| name_of(each) == name_of(unwanted))
            else {
                let now = if had.is_empty() { "empty" } else { had };
                refuse!("\"{unwanted}\" is not on the list, which is {now}");
            };
            list.remove(place);
        } else {
            let wanted = item.trim_start_matches('+');
            let namesake = list
                .iter_mut()
                .find(|each| name_of(each) == name_of(wanted));
            match namesake {
                Some(earlier) => *earlier = wanted,
                None => list.push(wanted),
            }
        }
    }
    Ok(list.join(","))
}

/// The fields of a creature: those of both games, then its game's own.
pub fn fields<G: Commands>() -> Vec<Field<G>> {
    let name = Field::new(
        "name",
        "what it is called",
        |creature| creature.name.to_string(),
        |creature, typed, _| {
            creature.name = typed.trim().into();
            Ok(())
        },
    );
    let side = Field::word(
        "side",
        "pc, ally or foe",
        |creature| creature.side,
        |creature, side| creature.side = side,
    );
    let note = Field::new(
        "note",
        "anything, for your eyes only",
        |creature| creature.note.to_string(),
        |creature, typed, _| {
            creature.note = typed.into();
            Ok(())
        },
    );
    let hidden = Field::word(
        "hidden",
        "yes: left off the players' screen",
        |creature| creature.hidden,
        |creature, is| creature.hidden = is,
    );
    let public = Field::new(
        "public-name",
        "what the players' screen calls it",
        |creature| creature.public_name.to_string(),
        |creature, typed, _| {
            if typed.chars().count() > crate::limits::NAME {
                refuse!("a name has at most {} characters", crate::limits::NAME);
            }
            creature.public_name = if is_nothing(typed) { "" } else { typed.trim() }.into();
            Ok(())
        },
    );
    [name, side]
        .into_iter()
        .chain(G::fields())
        .chain([hidden, public, note])
        .collect()
}

pub fn settings<G: Commands>() -> Vec<Setting<G>> {
    let help = "whose rolls are asked for: players', nobody's (auto), or everyone's (ask)";
    let dice = Setting::word(
        "dice",
        help,
        |options| options.dice,
        |options, dice| options.dice = dice,
    );
    [dice].into_iter().chain(G::settings()).collect()
}

/// Typed pairs, matched to their knobs and put in the table's order.
pub struct Changes<T, G: Rules>(Vec<(Knob<T, G>, Vec<String>)>);

impl<T: 'static, G: Rules> Changes<T, G> {
    pub fn read(
        what: &str,
        knobs: Vec<Knob<T, G>>,
        pairs: Vec<(String, String)>,
    ) -> Result<Self, Refusal> {
        let mut values = vec![Vec::new(); knobs.len()];
        for (key, value) in pairs {
            let place = pick(what, &key, knobs.iter().map(|knob| &knob.name).zip(0..))?;
            values[place].push(value);
            if values[place].len() > 1 && knobs[place].parts.is_none() {
                refuse!("{} is given twice", knobs[place].name);
            }
        }
        Ok(Self(
            knobs
                .into_iter()
                .zip(values)
                .filter(|(knob, values)| knob.is_dependent || !values.is_empty())
                .collect(),
        ))
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(knob, _)| knob.name == name)
            .and_then(|(_, values)| values.first())
            .map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, values)| values.is_empty())
    }

    /// Returns the changes in words.
    pub fn apply(&self, owner: &mut T, context: Context<G>) -> Result<String, Refusal> {
        let shown = |knob: &Knob<T, G>, owner: &T| {
            Some((knob.get)(owner))
                .filter(|value| !value.is_empty())
                .unwrap_or("none".into())
        };
        let before: Vec<_> = self.0.iter().map(|(knob, _)| shown(knob, owner)).collect();
        for (knob, values) in &self.0 {
            values
                .iter()
                .try_for_each(|value| knob.change(owner, value, context))?;
        }
        let mut changed = Vec::new();
        for ((knob, values), before) in self.0.iter().zip(before) {
            let after = shown(knob, owner);
            if knob.parts.is_some() {
                changed.push(format!("{} {}", knob.name, values.join(", ")));
            } else if !values.is_empty() || before != after {
                changed.push(format!("{} {before} → {after}", knob.name));
            }
        }
        Ok(changed.join(", "))
    }
}

fn names<T, G: Rules>(knobs: Vec<Knob<T, G>>) -> Vec<Suggestion> {
    let suggestion = |knob: Knob<T, G>| Suggestion::noted(format!("{}=", knob.name), knob.help);
    knobs.into_iter().map(suggestion).collect()
}

fn values<T, G: Rules>(knobs: Vec<Knob<T, G>>, context: Context<G>, key: &str) -> Vec<Suggestion> {
    let knob = knobs.into_iter().find(|knob| knob.name == key);
    let choices = knob.map(|knob| (knob.choices)(context)).unwrap_or_default();
    bare(choices.iter().map(|choice| quoted(choice)))
}

pub(super) fn field_names<G: Commands>(_: &Typing<G>) -> Vec<Suggestion> {
    names(fields::<G>())
}

pub(super) fn field_values<G: Commands>(typing: &Typing<G>, key: &str) -> Vec<Suggestion> {
    values(fields(), typing.context, key)
}

pub(super) fn setting_names<G: Commands>(_: &Typing<G>) -> Vec<Suggestion> {
    names(settings::<G>())
}

pub(super) fn setting_values<G: Commands>(typing: &Typing<G>, key: &str) -> Vec<Suggestion> {
    values(settings(), typing.context, key)
}

pub(super) fn option<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let changes = Changes::read("option", settings(), args.pairs())?;
    if changes.is_empty() {
        return Ok(Order::Show(Showing::Options));
    }
    let mut options = args.context.campaign.options.clone();
    let change = changes.apply(&mut options, args.context)?.into();
    one(Action::Configure { options, change })
}
