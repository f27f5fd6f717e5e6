//! What one player may know and do, beyond what the table sees.

mod answers;
mod form;
mod ids;

use serde::Serialize;

use super::{DeathSaves, Meanings, Meter, Projection, Watched};
use crate::command::Context;
use crate::engine::waiting_question;
use crate::model::{Answer, Creature, CreatureId, Offer, Pending, Question};
use crate::play::Play;
use crate::view::Describe;
use crate::words::{Refusal, Text, Word};
pub(super) use answers::{read_answers, rolled, rolled_again};
pub use form::{Button, Control, PhoneForm, ShownDie, Ware};
pub use ids::{Move, MoveId, Moves};

/// How one game's questions are put to a player, and which answers a player may give.
pub trait Seated: Describe {
    /// The choices that are the GM's, though they are about a player's character.
    const GMS_CALLS: &[Self::Kind];

    /// Whether it would be a player's to answer, were it about a player's character.
    fn is_for_its_player(question: &Question<Self>) -> bool {
        !question.is_gms_roll && !Self::GMS_CALLS.contains(&question.kind)
    }

    /// What the whole table may hear it called: `DEX save`.
    fn public_name(question: &Question<Self>) -> String;

    fn phone_form(view: &Projection<Self>, posed: &Posed<Self>) -> PhoneForm
    where
        Self: Watched;

    /// Whether an answer is a player's to give. Calling a result or changing a rule is not.
    fn is_a_players_answer(kind: Self::Kind, answer: &Answer<Self>) -> bool;

    /// A refusal must tell no more than the form does, and nor must what an empty answer comes to.
    fn read_from_seat(
        view: &Projection<Self>,
        question: &Question<Self>,
        text: &str,
    ) -> Result<Vec<Answer<Self>>, Denial>
    where
        Self: Watched;

    /// What Fray has rolled for a player, at a question of the game's own shape.
    fn rolled(shape: &Self::Shape, answers: &[Answer<Self>], faces: &[u16]) -> Option<String>;

    /// What its state brings with it, which the table's view leaves unsaid.
    fn implied(_context: Context<Self>, _creature: &Creature<Self>) -> Vec<Explained> {
        Vec::new()
    }

    /// What a character spends, beside its pools.
    fn other_pools(_creature: &Creature<Self>) -> Vec<String> {
        Vec::new()
    }
}

/// Why a seat's request has changed nothing, in words for its player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("that is no longer open")]
    Closed,
    #[error("the GM is in the middle of something; try again in a moment")]
    Busy,
    #[error("that is not this seat's to give; ask the GM")]
    NotTheirs,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("it could not be saved; tell the GM")]
    Unsaved,
}

/// A question that a player can answer now.
pub struct Posed<G: Seated> {
    pub question: Question<G>,
    pub asked_by: Pending<G>,
    pub is_put_off: bool,
}

impl<G: Seated> Posed<G> {
    /// `form` is how the phone puts it.
    pub(super) fn answering(&self, play: &Play<G>, form: PhoneForm) -> Move {
        Move::Answer {
            origin: self.asked_by.origin,
            action: serde_json::json!(self.asked_by.action),
            answers_before: play.answers_before(&self.question),
            form,
        }
    }
}

/// A player's own character, and what its player can do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Seat {
    pub name: Text,
    pub acting: bool,
    pub next: bool,
    pub state: &'static str,
    pub meters: Vec<Meter>,
    pub death_saves: Option<DeathSaves>,
    pub stance: Option<&'static str>,
    pub pools: Vec<String>,
    pub conditions: Vec<Explained>,
    pub questions: Vec<SeatQuestion>,
    pub offers: Vec<SeatOffer>,
    pub end_turn: Option<MoveId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Explained {
    pub name: String,
    pub meaning: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SeatQuestion {
    pub id: MoveId,
    pub kind: &'static str,
    pub is_roll: bool,
    #[serde(flatten)]
    pub form: PhoneForm,
}

/// It does not say what would come of it, since that can rest on a foe's figures.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SeatOffer {
    pub id: MoveId,
    pub name: Text,
    pub against: Option<Text>,
    pub left: Option<u32>,
    pub needs_targets: bool,
}

impl<G: Watched> Projection<'_, G> {
    /// `None` unless it is a player character. All that it can do is listed in `moves`.
    pub fn seat(&self, play: &Play<G>, who: CreatureId, moves: &mut Moves) -> Option<Seat> {
        let context = self.context();
        let creature = context.campaign.roster.get(who).filter(|it| it.is_pc())?;
        let mut meanings = Meanings::default();
        let health = G::party_health(context, creature, &mut meanings);
        let explained = |name: String| Explained {
            meaning: meanings.of(&name).map(String::from),
            name,
        };
        let mut conditions = G::implied(context, creature);
        conditions.retain(|implied| !health.conditions.contains(&implied.name));
        conditions.extend(health.conditions.into_iter().map(explained));
        let fight = &context.campaign.fight;
        let is_really_acting = fight.turn == Some(who);
        let round = if is_really_acting {
            fight.round
        } else {
            self.turn.round
        };
        let seems_to_act = self.turn.acting == Some(who) && moves.ended != Some((round, who));
        let acting = is_really_acting || seems_to_act;
        Some(Seat {
            name: creature.name.clone(),
            acting,
            next: self.turn.next == Some(who),
            state: health.state,
            meters: health.meters,
            death_saves: health.death_saves,
            stance: health.stance,
            pools: pools(context, creature),
            conditions,
            questions: self.questions(play, who, moves),
            offers: self.offers(who, moves),
            end_turn: acting.then(|| moves.list(who, Move::EndTurn { round })),
        })
    }

    /// A player's open questions, or else the oldest that was put off.
    pub(super) fn posed_to(&self, who: CreatureId) -> Vec<Posed<G>> {
        let queue = self.position.queue;
        let asks = self.position.asks.iter();
        let mut posed: Vec<_> = asks
            .filter(|ask| ask.question.who == who)
            .filter_map(|ask| {
                Some(Posed {
                    question: ask.question.clone(),
                    asked_by: ask.asked_by(queue)?.clone(),
                    is_put_off: false,
                })
            })
            .collect();
        if posed.is_empty() {
            posed.extend(self.put_off_for(who));
        }
        posed.retain(|each| each.question.who == who && self.is_a_players(&each.question));
        posed
    }

    fn put_off_for(&self, who: CreatureId) -> Option<Posed<G>> {
        let Context {
            campaign, content, ..
        } = self.position.context;
        let mut waiting = self.position.queue.waiting.iter();
        let put_off = waiting.find(|put_off| put_off.who == who)?;
        Some(Posed {
            question: waiting_question(campaign, content, put_off)?,
            asked_by: put_off.actions.first()?.clone(),
            is_put_off: true,
        })
    }

    fn questions(&self, play: &Play<G>, who: CreatureId, moves: &mut Moves) -> Vec<SeatQuestion> {
        let question = |posed: Posed<G>| {
            let form = G::phone_form(self, &posed);
            SeatQuestion {
                id: moves.list(who, posed.answering(play, form.clone())),
                kind: posed.question.kind.word(),
                is_roll: posed.question.is_roll(),
                form,
            }
        };
        self.posed_to(who).into_iter().map(question).collect()
    }

    fn offers(&self, who: CreatureId, moves: &mut Moves) -> Vec<SeatOffer> {
        let queue = self.position.queue;
        let in_sight = |offer: &Offer| {
            let against = match offer.tells_of {
                Some(other) => Some(self.names.get(&other)?.clone()),
                None => None,
            };
            let taking = Move::TakeOffer {
                after: queue.last_line,
                offer: offer.clone(),
            };
            Some(SeatOffer {
                id: moves.list(who, taking),
                name: offer.name.clone(),
                against: against.filter(|_| !offer.needs_targets),
                left: offer.left,
                needs_targets: offer.needs_targets,
            })
        };
        let own = queue.offers.iter().filter(|offer| offer.who == who);
        own.filter_map(in_sight).collect()
    }
}

fn pools<G: Seated>(context: Context<G>, creature: &Creature<G>) -> Vec<String> {
    let mut pools = G::other_pools(creature);
    pools.extend(G::pools_in_brief(context, creature, usize::MAX));
    let in_full = G::pools_to_show(context, creature);
    pools.extend(in_full.iter().map(ToString::to_string));
    pools
}
