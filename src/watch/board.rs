//! The projection: a campaign with its secrets left out.

use serde::Serialize;

use crate::command::Context;
use crate::model::{
    Campaign, Card, Creature, CreatureId, DicePolicy, PublicNames, Question, Shape,
};
use crate::play::Position;
use crate::rules::{acts_in_sight, turns_to_come};
use crate::view::Describe;
use crate::words::{Text, Word, capitalised};

/// All that the players may know. It holds no id, tag or initiative, since a gap in those would
/// tell of someone hidden.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Board {
    pub system: &'static str,
    /// 0 outside a fight.
    pub round: u32,
    pub turn: Option<Text>,
    pub next: Option<Text>,
    /// In turn order.
    pub creatures: Vec<Piece>,
    pub owed: Vec<Owed>,
    pub card: Option<Carded>,
}

/// A creature as the players see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub name: Text,
    pub side: &'static str,
    pub acting: bool,
    pub next: bool,
    #[serde(flatten)]
    pub health: Health,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Health {
    /// `unhurt`, `hurt`, `bloodied` or `down`; for the party also `dying`, `stable` or `dead`.
    pub state: &'static str,
    pub conditions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stance: Option<&'static str>,
    /// The party's only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meters: Vec<Meter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death_saves: Option<DeathSaves>,
}

impl Health {
    /// All that the meters do not say: how near death it is, then its conditions.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let grave = match (self.state, self.death_saves) {
            (_, Some(DeathSaves { passed, failed })) => {
                Some(format!("Dying ({passed} passed, {failed} failed)"))
            }
            (state @ ("stable" | "dead"), _) => Some(capitalised(state)),
            _ => None,
        };
        grave.into_iter().chain(self.conditions.iter().cloned())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct DeathSaves {
    pub passed: u8,
    pub failed: u8,
}

/// HP, fatigue or strife.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Meter {
    pub name: &'static str,
    pub value: u32,
    pub max: Option<u32>,
    pub temporary: u32,
}

impl Meter {
    /// `20/40 +5`.
    pub fn figures(&self) -> String {
        let temporary = if self.temporary > 0 {
            format!(" +{}", self.temporary)
        } else {
            String::new()
        };
        format!(
            "{}/{}{temporary}",
            self.value,
            self.max.map_or("∞".into(), |max| max.to_string())
        )
    }
}

/// A roll that the table waits for. It has no DC, TN or modifier: those can depend on a foe.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Owed {
    pub who: Text,
    pub roll: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Carded {
    pub round: u32,
    pub who: Text,
    #[serde(flatten)]
    pub card: Card,
}

/// What the players see of one game's creatures.
pub trait Watched: Describe {
    /// A player character, in figures.
    fn party_health(context: Context<Self>, creature: &Creature<Self>) -> Health;

    /// Anyone else, in words.
    fn outward_health(context: Context<Self>, creature: &Creature<Self>) -> Health;

    /// Takes out of the campaign whatever the game's rules hold secret for the moment.
    fn withhold(_position: &Position<Self>, _campaign: &mut Campaign<Self>) {}

    /// What the players call a roll that they owe, where its kind is not name enough.
    fn roll_name(question: &Question<Self>) -> Option<String>;
}

impl Board {
    pub fn of<G: Watched>(position: &Position<G>) -> Self {
        let campaign = &with_secrets_kept(position);
        let context = Context {
            campaign,
            ..position.context
        };
        let names = campaign.public_names();
        let is_seen = |creature: &Creature<G>| names.contains_key(&creature.id);
        let (round, acting, next) = turn(campaign);
        let name = |id: CreatureId| names.get(&id).cloned();
        let piece = |creature: &Creature<G>| Piece {
            name: name(creature.id).unwrap_or_default(),
            side: creature.side.word(),
            acting: acting == Some(creature.id),
            next: next == Some(creature.id),
            health: if creature.is_pc() {
                G::party_health(context, creature)
            } else {
                G::outward_health(context, creature)
            },
        };
        let owed = position.questions().filter_map(|question| {
            let is_players = campaign.roster.get(question.who)?.is_pc();
            Some(Owed {
                who: name(question.who).filter(|_| is_players)?,
                roll: roll(&question, campaign.options.dice)?,
            })
        });
        Self {
            system: G::SYSTEM.word(),
            round,
            turn: acting.and_then(name),
            next: next.and_then(name),
            creatures: campaign
                .roster
                .iter()
                .filter(|creature| is_seen(creature))
                .map(piece)
                .collect(),
            owed: owed.collect(),
            card: card(campaign, &names, round),
        }
    }
}

/// A correction that waits at a question has gone back in time. Whoever was hidden or disguised
/// since then must stay so.
pub(super) fn with_secrets_kept<G: Watched>(position: &Position<G>) -> Campaign<G> {
    let mut campaign = position.context.campaign.clone();
    G::withhold(position, &mut campaign);
    let Some(known_as) = &position.queue.known_as else {
        return campaign;
    };
    for who in campaign.roster.ids(|_| true) {
        let Some(creature) = campaign.roster.get_mut(who) else {
            continue;
        };
        match known_as.get(&who) {
            Some(Some(name)) if creature.known_as() == Some(name) => {}
            Some(Some(name)) => creature.public_name = name.clone(),
            Some(None) => creature.hidden = true,
            // It has left since, perhaps in hiding; or the correction has just brought it in.
            None => creature.hidden |= !creature.is_pc(),
        }
    }
    campaign
}

/// The round, who acts and who is next. Through a turn that the players cannot see, all three stay
/// as they were.
fn turn<G: Watched>(campaign: &Campaign<G>) -> (u32, Option<CreatureId>, Option<CreatureId>) {
    let round = campaign.fight.round;
    let Some(acting) = campaign.acting() else {
        return (round, None, None);
    };
    let mut to_come = turns_to_come(campaign)
        .filter(|(_, creature)| acts_in_sight(creature))
        .map(|(round, creature)| (round, creature.id));
    let is_known = |&(_, id): &(u32, CreatureId)| {
        campaign
            .roster
            .get(id)
            .is_some_and(|each| each.known_as().is_some())
    };
    let shown = match acts_in_sight(acting) {
        true => Some((round, acting.id)),
        // With no earlier turn to stay on, the next that they will see is shown early.
        false => campaign
            .fight
            .turn_in_sight
            .filter(is_known)
            .or_else(|| to_come.next()),
    };
    let Some((round, shown)) = shown else {
        return (round, None, None);
    };
    let next = to_come
        .map(|(_, id)| id)
        .chain(campaign.roster.ids(acts_in_sight))
        .find(|&id| id != shown);
    (round, Some(shown), next)
}

fn roll<G: Watched>(question: &Question<G>, dice: DicePolicy) -> Option<String> {
    // Then the GM's own dice are asked for too, in the name of their target.
    let may_be_the_gms = matches!(question.shape, Shape::Total(_)) && dice == DicePolicy::Ask;
    if !question.is_roll() || may_be_the_gms {
        return None;
    }
    let by_its_kind = || question.kind.word().replace('-', " ");
    Some(G::roll_name(question).unwrap_or_else(by_its_kind))
}

/// Under the name that its creature has now, and not at all if that has since been hidden.
fn card<G: Watched>(campaign: &Campaign<G>, names: &PublicNames, shown: u32) -> Option<Carded> {
    let (round, fact) = campaign.fight.card.as_ref()?;
    Some(Carded {
        round: shown.min(*round),
        who: names.get(&fact.who.id)?.clone(),
        card: fact.public_card()?,
    })
}
