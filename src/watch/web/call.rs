//! What a seat asks for, on its way from the server's thread to the GM's.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Thread};

use serde::Deserialize;
use serde_json::Value;
use tokio::sync::oneshot;

use crate::store::PageSecret;
use crate::watch::seat::{Denial, MoveId};

/// An id is kept as it was sent. One that Fray could not have made is only one that is not open.
pub enum SeatRequest {
    Answer(Answering),
    TakeOffer(OfferTaking),
    EndTurn(TurnEnding),
}

#[derive(Deserialize)]
pub struct Answering {
    pub question: Value,
    pub answer: String,
}

#[derive(Deserialize)]
pub struct OfferTaking {
    pub offer: Value,
    /// Their public names.
    #[serde(default)]
    pub targets: Vec<String>,
}

#[derive(Deserialize)]
pub struct TurnEnding {
    pub turn: Value,
}

impl SeatRequest {
    pub fn id(&self) -> Option<MoveId> {
        MoveId::read(match self {
            Self::Answer(answering) => &answering.question,
            Self::TakeOffer(taking) => &taking.offer,
            Self::EndTurn(ending) => &ending.turn,
        })
    }
}

pub struct Call {
    /// The link may have been changed since the call was made.
    pub secret: PageSecret,
    pub request: SeatRequest,
    /// Takes what was rolled, if anything was.
    pub reply: oneshot::Sender<Result<Option<String>, Denial>>,
}

/// Puts calls through to the thread that made it, and wakes that.
#[derive(Clone)]
pub struct Switchboard {
    calls: Sender<Call>,
    gm: Thread,
}

impl Switchboard {
    pub fn to_this_thread() -> (Self, Receiver<Call>) {
        let (calls, incoming) = mpsc::channel();
        let gm = thread::current();
        (Self { calls, gm }, incoming)
    }

    pub(super) async fn call(
        &self,
        secret: PageSecret,
        request: SeatRequest,
    ) -> Result<Option<String>, Denial> {
        let (reply, replied) = oneshot::channel();
        let call = Call {
            secret,
            request,
            reply,
        };
        self.calls.send(call).map_err(|_| Denial::Busy)?;
        self.wake();
        replied.await.unwrap_or(Err(Denial::Busy))
    }

    pub(super) fn wake(&self) {
        self.gm.unpark();
    }
}
