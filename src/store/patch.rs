//! What a step changed, found by comparing. So no rule has undo code, and mending a rule never
//! rewrites the past.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::model::{Campaign, Creature, CreatureId, Game, Queue, Roster, State};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Patch(Vec<Edit>);

/// A JSON pointer, what stood there, and what stands there now. In a list these are runs of items.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Edit(String, Vec<Value>, Vec<Value>);

/// A state with its creatures filed by id, so that an edit finds its creature wherever that stands
/// in the order.
#[derive(Deserialize)]
#[serde(bound = "")]
struct Filed<G: Game> {
    campaign: Campaign<G>,
    order: Vec<CreatureId>,
    creatures: Map<String, Value>,
    queue: Queue<G>,
}

fn filed<'a, G: Game>(state: &State<G>, creatures: impl Iterator<Item = &'a Creature<G>>) -> Value {
    json!({
        "campaign": Campaign { roster: Roster::default(), ..state.campaign.clone() },
        "order": state.campaign.roster.ids(|_| true),
        "creatures": creatures.map(|creature| (creature.id.0.to_string(), json!(creature))).collect::<Map<_, _>>(),
        "queue": state.queue,
    })
}

impl Patch {
    pub fn between<G: Game>(before: &State<G>, after: &State<G>) -> Self {
        // Most steps leave most of a campaign alone, and that part is not even written out.
        let changed = |own: &State<G>, other: &State<G>| {
            let mut state = own.clone();
            if Arc::ptr_eq(&own.campaign.encounters, &other.campaign.encounters) {
                state.campaign.encounters = Arc::default();
            }
            if Arc::ptr_eq(&own.campaign.house, &other.campaign.house) {
                state.campaign.house = Arc::default();
            }
            filed(
                &state,
                own.campaign.roster.differing_from(&other.campaign.roster),
            )
        };
        let mut patch = Self::default();
        patch.compare(
            "",
            Some(&changed(before, after)),
            Some(&changed(after, before)),
        );
        patch
    }

    fn compare(&mut self, at: &str, before: Option<&Value>, after: Option<&Value>) {
        match (before, after) {
            _ if before == after => {}
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                for key in old
                    .keys()
                    .chain(new.keys().filter(|key| !old.contains_key(*key)))
                {
                    self.compare(&format!("{at}/{key}"), old.get(key), new.get(key));
                }
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
                for (place, (old, new)) in old.iter().zip(new).enumerate() {
                    self.compare(&format!("{at}/{place}"), Some(old), Some(new));
                }
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) => {
                let start = old
                    .iter()
                    .zip(new)
                    .take_while(|(old, new)| old == new)
                    .count();
                let old = &old[start..];
                let new = &new[start..];
                let end = old
                    .iter()
                    .rev()
                    .zip(new.iter().rev())
                    .take_while(|(old, new)| old == new)
                    .count();
                self.0.push(Edit(
                    format!("{at}/{start}"),
                    old[..old.len() - end].into(),
                    new[..new.len() - end].into(),
                ));
            }
            _ => self.0.push(Edit(
                at.into(),
                before.into_iter().cloned().collect(),
                after.into_iter().cloned().collect(),
            )),
        }
    }

    pub fn reversed(self) -> Self {
        Self(self.0.into_iter().rev().map(Edit::reversed).collect())
    }

    /// The JSON pointers of all that it changes.
    pub fn pointers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|Edit(at, ..)| at.as_str())
    }

    /// Returns whether it found what it expects. If not, nothing has changed.
    pub fn apply_to_json(self, root: &mut Value) -> bool {
        let mut applied = Vec::new();
        for edit in self.0 {
            if edit.clone().apply(root).is_none() {
                for edit in Self(applied).reversed().0 {
                    edit.apply(root);
                }
                return false;
            }
            applied.push(edit);
        }
        true
    }

    /// Applies patches in order. `None` if any does not find what it expects, or the result is no
    /// sound campaign.
    pub fn apply<G: Game>(
        patches: impl IntoIterator<Item = Self>,
        state: &State<G>,
    ) -> Option<State<G>> {
        let edits: Vec<Edit> = patches.into_iter().flat_map(|patch| patch.0).collect();
        // The other creatures are shared with `state`, and are neither written out nor read again.
        let edited: HashSet<CreatureId> = edits.iter().filter_map(Edit::creature).collect();
        let roster = &state.campaign.roster;
        let mut value = filed(state, roster.iter().filter(|it| edited.contains(&it.id)));
        edits
            .into_iter()
            .try_for_each(|edit| edit.apply(&mut value))?;
        // Always from a borrowed `Value`: an owned one would compile the whole model once more.
        let Filed::<G> {
            mut campaign,
            order,
            creatures,
            queue,
        } = Filed::deserialize(&value).ok()?;
        let as_they_were: HashMap<_, _> = roster.shared().map(|it| (it.id, it)).collect();
        let creature = |id: CreatureId| match edited.contains(&id) {
            true => Deserialize::deserialize(creatures.get(&id.0.to_string())?).ok(),
            false => as_they_were.get(&id).copied().cloned(),
        };
        campaign.roster = order
            .into_iter()
            .map(creature)
            .collect::<Option<Roster<G>>>()?;
        campaign.check().ok().map(|()| State { campaign, queue })
    }
}

impl Edit {
    /// The one that it changes, adds or removes.
    fn creature(&self) -> Option<CreatureId> {
        let id = self.0.strip_prefix("/creatures/")?.split('/').next()?;
        id.parse().ok().map(CreatureId)
    }

    fn reversed(self) -> Self {
        let Self(at, before, after) = self;
        Self(at, after, before)
    }

    fn apply(self, root: &mut Value) -> Option<()> {
        let Self(at, before, mut after) = self;
        let (parent, key) = at.rsplit_once('/')?;
        match root.pointer_mut(parent)? {
            Value::Array(items) => {
                let start: usize = key.parse().ok()?;
                let run = start..start.checked_add(before.len())?;
                (items.get(run.clone())? == before).then(|| drop(items.splice(run, after)))
            }
            Value::Object(fields) => {
                (fields.get(key) == before.first()).then(|| match after.pop() {
                    Some(value) => drop(fields.insert(key.into(), value)),
                    None => drop(fields.remove(key)),
                })
            }
            _ => None,
        }
    }
}
