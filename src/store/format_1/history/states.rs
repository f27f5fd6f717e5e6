//! Converting what each old step changed.
//!
//! A patch cannot be converted by itself. So the old patches are followed from a state that is
//! known, the state on each side of a step is converted, and the two are compared anew.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::lines::Lines;
use crate::model::{self, CreatureId, Fight, Roster, State};
use crate::store::LineRef;
use crate::store::format_1::convert::{self, OldGame, Settled, Settler};
use crate::store::format_1::shapes::{Campaign, Creature, Encounter, Options, Queue};
use crate::store::patch::Patch;

/// Where a campaign can stand in the old history.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    Start,
    /// After the step on the line of this number.
    After(usize),
    /// After a step whose line, of this length and checksum, is damaged or missing.
    AfterLost((u64, u32)),
}

impl Point {
    fn of(link: Option<LineRef>, number: Option<usize>) -> Self {
        match (link, number) {
            (None, _) => Self::Start,
            (Some(_), Some(number)) => Self::After(number),
            (Some(link), None) => Self::AfterLost(link.identity()),
        }
    }
}

/// The old steps as a tree, in which each joins two points.
pub struct Tree<'a> {
    lines: &'a Lines,
    steps_from: HashMap<Point, Vec<usize>>,
}

/// One point on the way from where a walk began.
struct Visit<O: OldGame> {
    point: Point,
    state: State<O::Now>,
    /// The steps that touch this point, and have yet to be tried.
    untried: Vec<usize>,
    way_back: Patch,
}

impl<'a> Tree<'a> {
    pub fn new(lines: &'a Lines) -> Self {
        let mut tree = Self {
            lines,
            steps_from: HashMap::new(),
        };
        for (number, _) in lines.steps() {
            let before = tree.point_before(number);
            tree.steps_from.entry(before).or_default().push(number);
        }
        tree
    }

    pub fn point(&self, link: Option<LineRef>) -> Point {
        Point::of(link, link.and_then(|link| self.lines.numbers.get(link)))
    }

    pub fn point_before(&self, step: usize) -> Point {
        let link = self.lines.step(step).and_then(|step| step.previous);
        Point::of(link, self.lines.previous.get(step).copied().flatten())
    }

    fn steps_touching(&self, point: Point) -> Vec<usize> {
        let mut steps = self.steps_from.get(&point).cloned().unwrap_or_default();
        if let Point::After(own) = point {
            steps.push(own);
        }
        steps
    }

    /// Gives `found` the number of each step that the patches lead through from `start`, with the
    /// states before and after it.
    pub fn walk<O: OldGame>(
        &self,
        start: Point,
        mut old: OldState<O>,
        mut found: impl FnMut(usize, &State<O::Now>, &State<O::Now>),
    ) {
        let Some(Settled { state, .. }) = old.converted() else {
            return;
        };
        let mut way = vec![Visit::<O> {
            point: start,
            state,
            untried: self.steps_touching(start),
            way_back: Patch::default(),
        }];
        while let Some(visit) = way.last_mut() {
            let Some(step) = visit.untried.pop() else {
                old.apply(std::mem::take(&mut visit.way_back));
                way.pop();
                continue;
            };
            let Some(next) = self.cross(step, visit.point, &mut old) else {
                continue;
            };
            if next.point == Point::After(step) {
                found(step, &visit.state, &next.state);
            } else {
                found(step, &next.state, &visit.state);
            }
            way.push(next);
        }
    }

    /// Goes to the other side of a step. `None`, with nothing changed, if its patch does not fit.
    fn cross<O: OldGame>(
        &self,
        step: usize,
        from: Point,
        old: &mut OldState<O>,
    ) -> Option<Visit<O>> {
        let forward: Patch = serde_json::from_str(self.lines.step(step)?.patch.get()).ok()?;
        let (patch, point) = match from == Point::After(step) {
            true => (forward.reversed(), self.point_before(step)),
            false => (forward, Point::After(step)),
        };
        let way_back = patch.clone().reversed();
        if !old.apply(patch) {
            return None;
        }
        let Some(Settled { state, .. }) = old.converted() else {
            old.apply(way_back);
            return None;
        };
        let mut untried = self.steps_touching(point);
        untried.retain(|&other| other != step);
        Some(Visit {
            point,
            state,
            untried,
            way_back,
        })
    }
}

/// An old state as the JSON that patches edit. Each large part is converted again only once it has
/// been edited, so a step costs what it changed.
pub struct OldState<O: OldGame> {
    json: Value,
    creatures: HashMap<String, Arc<model::Creature<O::Now>>>,
    encounters: Option<Arc<Vec<model::Encounter<O::Now>>>>,
    house: Option<Arc<<O::Now as model::Game>::House>>,
    settler: Settler<O::Now>,
}

/// The small parts of an old campaign.
#[derive(Deserialize)]
#[serde(bound = "")]
struct Head<O: OldGame> {
    options: Options<O>,
    fight: Fight,
    last_id: CreatureId,
}

impl<O: OldGame> OldState<O> {
    pub fn new(mut campaign: Campaign<O>, queue: &Queue<O>) -> Self {
        let roster = std::mem::take(&mut campaign.roster);
        let order: Vec<_> = roster.iter().map(|creature| creature.id).collect();
        let creatures: Map<_, _> = roster
            .iter()
            .map(|creature| (creature.id.0.to_string(), json!(creature)))
            .collect();
        Self {
            json: json!({ "campaign": campaign, "order": order, "creatures": creatures, "queue": queue }),
            creatures: HashMap::new(),
            encounters: None,
            house: None,
            settler: Settler::new(),
        }
    }

    /// Returns whether the patch fitted. If not, nothing has changed.
    fn apply(&mut self, patch: Patch) -> bool {
        for pointer in patch.pointers() {
            match pointer.split('/').collect::<Vec<_>>()[..] {
                ["", "creatures", id, ..] => {
                    self.creatures.remove(id);
                }
                ["", "campaign", "encounters", ..] => self.encounters = None,
                ["", "campaign", "house", ..] => self.house = None,
                _ => {}
            }
        }
        patch.apply_to_json(&mut self.json)
    }

    /// `None` if it is no sound campaign.
    pub fn converted(&mut self) -> Option<Settled<O::Now>> {
        let head = Head::<O>::deserialize(&self.json["campaign"]).ok()?;
        let mut campaign = convert::empty_campaign(&head.options, head.fight, head.last_id);
        campaign.roster = self.roster()?;
        if self.encounters.is_none() {
            let old: Vec<Encounter<O>> = self.part_of_campaign("encounters")?;
            self.encounters = Some(convert::encounters(&old));
        }
        campaign.encounters = self.encounters.clone()?;
        if self.house.is_none() {
            self.house = Some(Arc::new(O::house(&self.part_of_campaign("house")?)));
        }
        campaign.house = self.house.clone()?;
        campaign.check().ok()?;
        let queue = Queue::<O>::deserialize(&self.json["queue"]).ok()?;
        Some(self.settler.settle(convert::state(campaign, &queue)))
    }

    fn part_of_campaign<T: Default + serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        match self.json["campaign"].get(name) {
            Some(part) => T::deserialize(part).ok(),
            None => Some(T::default()),
        }
    }

    fn roster(&mut self) -> Option<Roster<O::Now>> {
        let mut creatures = Vec::new();
        for id in self.json["order"].as_array()? {
            let key = id.to_string();
            if !self.creatures.contains_key(&key) {
                let old = Creature::<O>::deserialize(&self.json["creatures"][&key]).ok()?;
                self.creatures
                    .insert(key.clone(), Arc::new(convert::creature(&old)));
            }
            creatures.push(self.creatures.get(&key)?.clone());
        }
        Some(creatures.into_iter().collect())
    }
}
