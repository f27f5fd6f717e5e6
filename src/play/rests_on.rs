//! What a line of the GM's rests on, and so what a phone can change under it.

use super::Play;
use crate::command::{self, Commands, Order, Reply, interrupts, is_about_sharing, read_reply};
use crate::model::CreatureId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RestsOn {
    /// It answers the question of the creature that it names.
    QuestionOf(CreatureId),
    /// It names nobody, and is no command.
    FirstQuestion,
    /// It is a command, which may be by whoever is acting.
    Turn,
    /// It takes commands back, or puts one right.
    Past,
    /// It means the same whatever a phone does.
    Nothing,
}

impl<G: Commands> Play<G> {
    /// The line may be unfinished.
    pub fn rests_on(&self, line: &str) -> RestsOn {
        let roster = &self.campaign().roster;
        let open = self.asks.first().map(|ask| &ask.question);
        let with_colon = open.and_then(|question| Reply::with_colon(roster, question, line));
        if let Some((who, _)) = Reply::addressed(roster, with_colon.as_deref().unwrap_or(line)) {
            return RestsOn::QuestionOf(who);
        }
        let verb = line.split_whitespace().next().unwrap_or_default();
        let counts_back = ["undo", "redo", "back", "cancel", "but", "instead"];
        if counts_back
            .iter()
            .any(|each| each.eq_ignore_ascii_case(verb))
        {
            return RestsOn::Past;
        }
        match open.map(|question| read_reply(question, line)) {
            Some(Ok(Reply::LaterAll)) => RestsOn::Nothing,
            Some(Err(_)) if interrupts(line) || is_about_sharing(line) => RestsOn::Nothing,
            Some(_) => RestsOn::FirstQuestion,
            None => match command::read(self.context(), line, &[]).0 {
                Ok(Order::Show(_) | Order::Forecast(_) | Order::FileCommand(_)) => RestsOn::Nothing,
                Ok(_) => RestsOn::Turn,
                Err(_) => RestsOn::FirstQuestion,
            },
        }
    }
}
