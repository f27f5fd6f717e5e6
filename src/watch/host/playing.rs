//! Playing what a seat asks for: an answer, an offer or the end of its turn, and nothing else.

use super::Host;
use crate::command::offers::command_for;
use crate::model::{CreatureId, Line, LogEntry, Offer, Question};
use crate::play::Play;
use crate::store::Error;
use crate::watch::seat::{Denial, Move, rolled};
use crate::watch::web::{Call, Request};
use crate::watch::{Projection, Watched};
use crate::words::Refusal;

/// What the GM has half typed, as far as a phone could change its meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    Nothing,
    /// It may be by whoever is acting, so the turn must not pass.
    Command,
    /// It counts commands back, so none may be added.
    Correction,
}

/// What a phone has done.
pub struct Played {
    pub who: CreatureId,
    pub is_an_answer: bool,
    pub log: Vec<LogEntry>,
    rolled: Option<String>,
}

impl Played {
    /// Those whose question it has closed or changed, of the questions that were open `before` it.
    pub fn overtaken<G: Watched>(&self, before: &[Question<G>], play: &Play<G>) -> Vec<CreatureId> {
        let is_still_open = |question: &&Question<G>| {
            let is_answered = self.is_an_answer && question.who == self.who;
            !is_answered && play.asks().iter().any(|ask| ask.question == **question)
        };
        let closed = before.iter().filter(|question| !is_still_open(question));
        let answered = self.is_an_answer.then_some(self.who);
        closed
            .map(|question| question.who)
            .chain(answered)
            .collect()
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
        typing: Typing,
    ) -> Option<Result<Played, Error>> {
        loop {
            let Call {
                secret,
                request,
                reply,
            } = self.calls.try_recv().ok()?;
            // Its phone has given up, and will have said that it did not count.
            if reply.is_closed() {
                continue;
            }
            self.publish(play);
            let seat = self.seats.iter().find(|&(_, each)| each == secret);
            let outcome = match seat {
                Some((who, _)) => self.play(play, who, request, typing),
                None => Err(Denial::NotTheirs.into()),
            };
            self.publish(play);
            let (told, news) = match outcome {
                Ok(mut played) => (Ok(played.rolled.take()), Some(Ok(played))),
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
        request: Request,
        typing: Typing,
    ) -> Result<Played, Failure> {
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
            (Request::Answer(sent), open @ Move::Answer { .. }) => {
                answer(play, who, &open, &sent.answer, typing)?
            }
            (Request::TakeOffer(sent), Move::TakeOffer { offer, .. }) => {
                take_offer(play, &offer, &sent.targets)?
            }
            (Request::EndTurn(_), Move::EndTurn { round }) => {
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
    typing: Typing,
) -> Result<Played, Failure> {
    let view = Projection::of(&play.position());
    let mut posed = view.posed_to(who).into_iter();
    let posed = posed.find(|posed| view.answering(play, posed) == *open);
    let posed = posed.ok_or(Denial::Closed)?;
    // Taking up a question that was put off is a command.
    if posed.is_put_off && typing == Typing::Correction {
        return Err(Denial::Busy.into());
    }
    let answers = G::read_from_seat(&view, &posed.question, text)?;
    let answered = play.answer_by_phone(&posed.question, answers.clone())?;
    Ok(Played {
        who,
        is_an_answer: true,
        log: answered.log,
        rolled: rolled(&posed.question, &answers, &answered.dice),
    })
}

fn take_offer<G: Watched>(
    play: &mut Play<G>,
    offer: &Offer,
    targets: &[String],
) -> Result<Played, Failure> {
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
    command(play, offer.who, line.trim_end(), &mark)
}

fn end_turn<G: Watched>(
    play: &mut Play<G>,
    who: CreatureId,
    typing: Typing,
) -> Result<Played, Failure> {
    // A hidden creature's turn gets the same words as any other delay.
    let is_acting = play.campaign().fight.turn == Some(who);
    if !is_acting || !play.asks().is_empty() || typing != Typing::Nothing {
        return Err(Denial::Busy.into());
    }
    let mark = format!(
        "{} ends the turn by phone",
        play.campaign().roster.name(who)
    );
    command(play, who, "next", &mark)
}

fn command<G: Watched>(
    play: &mut Play<G>,
    who: CreatureId,
    line: &str,
    mark: &str,
) -> Result<Played, Failure> {
    Ok(Played {
        who,
        is_an_answer: false,
        log: play.command_by_phone(&Line::from(line), mark)?,
        rolled: None,
    })
}
