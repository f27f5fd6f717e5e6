//! A campaign with its secrets left out.

use super::seat::Seated;
use super::{Board, Carded, Health, Meanings, Owed, Piece};
use crate::command::Context;
use crate::model::{Campaign, Creature, CreatureId, PublicNames, Question, ShownCard};
use crate::play::Position;
use crate::rules::{acts_in_sight, card_stands, turns_to_come};
use crate::words::{Text, Word};

/// What the players see of one game's creatures.
pub trait Watched: Seated {
    /// A player character, in figures.
    fn party_health(
        context: Context<Self>,
        creature: &Creature<Self>,
        meanings: &mut Meanings,
    ) -> Health;

    /// Anyone else, in words.
    fn outward_health(
        context: Context<Self>,
        creature: &Creature<Self>,
        meanings: &mut Meanings,
    ) -> Health;

    /// Takes out of the campaign whatever the game's rules hold secret for the moment.
    fn withhold(_position: &Position<Self>, _campaign: &mut Campaign<Self>) {}
}

/// A position with its secrets kept, from which the table's board and each seat are drawn.
pub struct Projection<'a, G: Watched> {
    pub(super) position: Position<'a, G>,
    campaign: Campaign<G>,
    pub(super) names: PublicNames,
    pub(super) turn: Turn,
}

/// The round and the turn, as the players see them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn {
    pub round: u32,
    pub acting: Option<CreatureId>,
    pub next: Option<CreatureId>,
}

impl Board {
    pub fn of<G: Watched>(position: &Position<G>) -> Self {
        Projection::of(position).board()
    }
}

impl<'a, G: Watched> Projection<'a, G> {
    pub fn of(position: &Position<'a, G>) -> Self {
        let campaign = with_secrets_kept(position);
        Self {
            position: Position { ..*position },
            names: campaign.public_names(),
            turn: turn(&campaign),
            campaign,
        }
    }

    pub(super) fn context(&self) -> Context<'_, G> {
        Context {
            campaign: &self.campaign,
            ..self.position.context
        }
    }

    /// In turn order, each with its public name.
    pub(super) fn in_sight(&self) -> impl Iterator<Item = (&Creature<G>, &Text)> {
        let roster = self.campaign.roster.iter();
        roster.filter_map(|creature| Some((creature, self.names.get(&creature.id)?)))
    }

    pub fn board(&self) -> Board {
        let Turn {
            round,
            acting,
            next,
        } = self.turn;
        let name = |id: CreatureId| self.names.get(&id).cloned();
        let mut meanings = Meanings::default();
        let piece = |(creature, name): (&Creature<G>, &Text)| Piece {
            name: name.clone(),
            side: creature.side.word(),
            acting: acting == Some(creature.id),
            next: next == Some(creature.id),
            health: if creature.is_pc() {
                G::party_health(self.context(), creature, &mut meanings)
            } else {
                G::outward_health(self.context(), creature, &mut meanings)
            },
        };
        let creatures = self.in_sight().map(piece).collect();
        let questions = self.position.questions();
        let cards = self.campaign.fight.cards().rev();
        let cards: Vec<_> = cards.filter_map(|card| self.carded(card)).collect();
        Board {
            system: G::SYSTEM.word(),
            round,
            turn: acting.and_then(name),
            next: next.and_then(name),
            creatures,
            owed: questions
                .filter_map(|question| self.owed(&question))
                .collect(),
            card: cards.first().cloned(),
            cards,
            meanings,
        }
    }

    /// Whether it is for a player to answer, and not for the GM.
    pub(super) fn is_a_players(&self, question: &Question<G>) -> bool {
        let asked = self.campaign.roster.get(question.who);
        asked.is_some_and(|asked| asked.is_pc()) && G::is_for_its_player(question)
    }

    fn owed(&self, question: &Question<G>) -> Option<Owed> {
        let who = self.names.get(&question.who)?;
        self.is_a_players(question).then(|| Owed {
            who: who.clone(),
            roll: G::public_name(question),
            is_choice: !question.is_roll(),
        })
    }

    /// Under the name that its creature has now, and not at all if that has since been hidden.
    fn carded(&self, (round, fact): &ShownCard) -> Option<Carded> {
        if !card_stands(&self.campaign, fact) {
            return None;
        }
        Some(Carded {
            round: self.turn.round.min(*round),
            who: self.names.get(&fact.who.id)?.clone(),
            card: fact.public_card()?,
        })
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

/// Through a turn that the players cannot see, it stays as it was.
fn turn<G: Watched>(campaign: &Campaign<G>) -> Turn {
    let round = campaign.fight.round;
    let nobodys = Turn {
        round,
        acting: None,
        next: None,
    };
    let Some(acting) = campaign.acting() else {
        return nobodys;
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
        return nobodys;
    };
    let next = to_come
        .map(|(_, id)| id)
        .chain(campaign.roster.ids(acts_in_sight))
        .find(|&id| id != shown);
    Turn {
        round,
        acting: Some(shown),
        next,
    }
}
