//! Playing what a seat asks for: an answer, an offer or the end of its turn, and nothing else.

use super::Host;
use crate::command::offers::command_for;
use crate::model::{CreatureId, Line, LogEntry, Offer, Question};
use crate::play::{Play, RestsOn};
use crate::store::Error;
use crate::watch::seat::{Denial, Move, rolled};
use crate::watch::web::{Call, SeatRequest};
use crate::watch::{Projection, Watched};
use crate::words::{Refusal, without_repeats};

/// What the GM has half typed, as far as a phone could change its meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HalfTyped {
    Nothing,
    /// It may be by whoever is acting, so the turn must not pass.
    Command,
    /// It takes commands back or counts them, so none may be added.
    Correction,
}

/// What a phone has done.
pub struct Moved {
    pub log: Vec<LogEntry>,
    /// All that a line which the GM had begun can no longer rest on.
    pub overtaken: Vec<RestsOn>,
}

/// What came of one move.
struct Outcome {
    log: Vec<LogEntry>,
    rolled: Option<String>,
    /// Whose question it answered.
    answered: Option<CreatureId>,
    /// It is a command of its own in the log.
    is_a_command: bool,
}

/// What the GM's line may rest on, before a move.
struct Footing<G: Watched> {
    questions: Vec<Question<G>>,
    turn: (u32, Option<CreatureId>),
}

impl<G: Watched> Footing<G> {
    fn of(play: &Play<G>) -> Self {
        Self {
            questions: play.asks().iter().map(|ask| ask.question.clone()).collect(),
            turn: play.campaign().fight.round_and_turn(),
        }
    }

    fn lost_by(&self, after: &Self, outcome: &Outcome) -> Vec<RestsOn> {
        let answered = outcome.answered;
        let changed = self
            .questions
            .iter()
            .filter(|it| !after.questions.contains(it));
        let closed = changed.map(|question| question.who).chain(answered);
        let mut lost = without_repeats(closed.map(RestsOn::QuestionOf).collect());
        if let Some(first) = self.questions.first()
            && (answered == Some(first.who) || after.questions.first() != Some(first))
        {
            lost.push(RestsOn::FirstQuestion);
        }
        lost.extend((self.turn != after.turn).then_some(RestsOn::Turn));
        lost.extend(outcome.is_a_command.then_some(RestsOn::Past));
        lost
    }
}

/// Why a call has changed nothing.
enum Failure {
    Denied(Denial),
    /// Its words are for the GM, and may hold a secret.
    Play(Error),
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Play(error)
    }
}

impl Host {
    /// Takes calls until one has news for the GM. The phone is told only once the disk holds it.
    pub fn take_call<G: Watched>(
        &mut self,
        play: &mut Play<G>,
        typing: HalfTyped,
    ) -> Option<Result<Moved, Error>> {
        loop {
            let Call {
                secret,
                request,
                reply,
            } = self.calls.try_recv().ok()?;
            // Its phone has given up, and its player will try again.
            if reply.is_closed() {
                continue;
            }
            self.publish(play);
            let before = Footing::of(play);
            let seat = self.seats.iter().find(|&(_, each)| each == secret);
            let outcome = match seat {
                Some((who, _)) => self.play(play, who, request, typing),
                None => Err(Denial::NotTheirs.into()),
            };
            self.publish(play);
            let (told, news) = match outcome {
                Ok(outcome) => {
                    let overtaken = before.lost_by(&Footing::of(play), &outcome);
                    let Outcome { log, rolled, .. } = outcome;
                    (Ok(rolled), Some(Ok(Moved { log, overtaken })))
                }
                Err(Failure::Denied(denial)) => (Err(denial), None),
                Err(Failure::Play(error)) => (Err(denial_for(&error)), Some(Err(error))),
            };
            // If the phone has gone, it finds the outcome when it is back.
            let _ = reply.send(told);
            if news.is_some() {
                return news;
            }
        }
    }

    fn play<G: Watched>(
        &mut self,
        play: &mut Play<G>,
        who: CreatureId,
        request: SeatRequest,
        typing: HalfTyped,
    ) -> Result<Outcome, Failure> {
        let id = request.id().ok_or(Denial::Closed)?;
        let (whose, open) = self.moves.find(id).ok_or(Denial::Closed)?;
        if whose != who {
            return Err(Denial::NotTheirs.into());
        }
        // The GM has yet to choose whether to catch up with the history.
        if play.behind().is_some() {
            return Err(Denial::Busy.into());
        }
        let played = match (request, open.clone()) {
            (SeatRequest::Answer(sent), open @ Move::Answer { .. }) => {
                answer(play, who, &open, &sent.answer, typing)?
            }
            (SeatRequest::TakeOffer(sent), Move::TakeOffer { offer, .. }) => {
                take_offer(play, &offer, &sent.targets)?
            }
            (SeatRequest::EndTurn(_), Move::EndTurn { round }) => {
                let played = end_turn(play, who, typing)?;
                self.moves.ended = Some((round, who));
                played
            }
            _ => return Err(Denial::Closed.into()),
        };
        self.moves.retire(id);
        Ok(played)
    }
}

fn denial_for(error: &Error) -> Denial {
    match error {
        Error::Refused(_) => Refusal::new("the rules do not allow that now; ask the GM").into(),
        Error::Changed(_) => Denial::Busy,
        _ => Denial::Unsaved,
    }
}

fn answer<G: Watched>(
    play: &mut Play<G>,
    who: CreatureId,
    open: &Move,
    text: &str,
    typing: HalfTyped,
) -> Result<Outcome, Failure> {
    let view = Projection::of(&play.position());
    let mut posed = view.posed_to(who).into_iter();
    let posed = posed.find(|posed| posed.answering(play, G::phone_form(&view, posed)) == *open);
    let posed = posed.ok_or(Denial::Closed)?;
    // Taking up a question that was put off is a command.
    if posed.is_put_off && typing == HalfTyped::Correction {
        return Err(Denial::Busy.into());
    }
    let answers = G::read_from_seat(&view, &posed.question, text)?;
    let answered = play.answer_by_phone(&posed.question, answers.clone())?;
    Ok(Outcome {
        answered: Some(who),
        is_a_command: posed.is_put_off,
        log: answered.log,
        rolled: rolled(&posed.question, &answers, &answered.dice),
    })
}

fn take_offer<G: Watched>(
    play: &mut Play<G>,
    offer: &Offer,
    targets: &[String],
) -> Result<Outcome, Failure> {
    let view = Projection::of(&play.position());
    let tag_of = |target: &String| {
        let found = view.in_sight().find(|(_, name)| ***name == **target);
        let unknown = || Refusal::new("one of those is no longer in sight");
        found
            .map(|(creature, _)| creature.tag.to_string())
            .ok_or_else(unknown)
    };
    let tags: Result<Vec<_>, _> = targets.iter().map(tag_of).collect();
    let tags = tags.map_err(Denial::from)?;
    if tags.is_empty() == offer.needs_targets {
        let why = if offer.needs_targets {
            "pick a target"
        } else {
            "that takes no target"
        };
        return Err(Denial::from(Refusal::new(why)).into());
    }
    let roster = &play.campaign().roster;
    let line = format!("{} {}", command_for(roster, offer), tags.join(","));
    let mark = format!("{} takes {} by phone", roster.name(offer.who), offer.name);
    command(play, line.trim_end(), &mark)
}

fn end_turn<G: Watched>(
    play: &mut Play<G>,
    who: CreatureId,
    typing: HalfTyped,
) -> Result<Outcome, Failure> {
    // A hidden creature's turn gets the same words as any other delay.
    let is_acting = play.campaign().fight.turn == Some(who);
    if !is_acting || !play.asks().is_empty() || typing != HalfTyped::Nothing {
        return Err(Denial::Busy.into());
    }
    let mark = format!(
        "{} ends the turn by phone",
        play.campaign().roster.name(who)
    );
    command(play, "next", &mark)
}

fn command<G: Watched>(play: &mut Play<G>, line: &str, mark: &str) -> Result<Outcome, Failure> {
    Ok(Outcome {
        answered: None,
        is_a_command: true,
        log: play.command_by_phone(&Line::from(line), mark)?,
        rolled: None,
    })
}
