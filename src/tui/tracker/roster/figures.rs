//! What the roster shows of each creature, kept from one frame to the next. In a crowd, working it
//! all out again would be most of a key's time.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use crate::command::Context;
use crate::model::{Campaign, Creature, CreatureId, Fight};
use crate::view::{Depth, Describe, Glance, Mark, marks};

/// All that a modifier can ask about the time.
#[derive(PartialEq, Eq)]
struct Moment {
    is_fight_on: bool,
    is_first_round: bool,
    is_own_turn: Option<bool>,
}

impl Moment {
    fn of(who: CreatureId, fight: &Fight) -> Self {
        Self {
            is_fight_on: fight.is_on(),
            is_first_round: fight.round == 1,
            is_own_turn: fight.turn.map(|turn| turn == who),
        }
    }
}

pub struct Figures<G: Describe> {
    pub creature: Arc<Creature<G>>,
    pub glance: Glance,
    marks: OnceCell<Vec<Mark>>,
    moment: Moment,
}

impl<G: Describe> Figures<G> {
    /// Those that are worth a flag, the gravest first.
    pub fn marks(&self, context: Context<G>) -> &[Mark] {
        self.marks.get_or_init(|| {
            let mut marks = marks(context, &self.creature, Depth::NamesAlone);
            marks.retain(|mark| !mark.implied && G::out(&self.creature).is_none());
            marks
        })
    }
}

#[derive(Default)]
pub struct KeptFigures<G: Describe> {
    /// Whose options and house rules they were worked out by.
    campaign: Campaign<G>,
    by_id: HashMap<CreatureId, Figures<G>>,
}

impl<G: Describe> KeptFigures<G> {
    /// Works out those of each creature that has changed.
    pub fn refresh(&mut self, context: Context<G>) {
        let now = context.campaign;
        let mut earlier = std::mem::take(&mut self.by_id);
        if now.options != self.campaign.options || now.house != self.campaign.house {
            earlier.clear();
        }
        self.campaign = now.clone();
        for creature in now.roster.shared() {
            let moment = Moment::of(creature.id, &now.fight);
            let kept = earlier.remove(&creature.id);
            let kept =
                kept.filter(|kept| Arc::ptr_eq(&kept.creature, creature) && kept.moment == moment);
            let figures = kept.unwrap_or_else(|| Figures {
                creature: creature.clone(),
                glance: G::glance(context, creature),
                marks: OnceCell::new(),
                moment,
            });
            self.by_id.insert(creature.id, figures);
        }
    }

    pub fn of(&self, id: CreatureId) -> Option<&Figures<G>> {
        self.by_id.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Figures<G>> {
        self.by_id.values()
    }
}
