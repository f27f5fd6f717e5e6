//! Who gets each of a technique's results: its user, or the others.

use super::results::Use;
use crate::model::CreatureId;
use crate::model::l5r::{Change, Discipline, Moment, Recipient, Usage};
use crate::rules::l5r::Cx;

/// One of a technique's results, as far as that decides who gets it.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Damage, or a critical strike.
    Wound,
    Harm,
    Relief,
    Change(Change, i32),
}

impl Part {
    fn helps(self) -> bool {
        match self {
            Self::Wound | Self::Harm => false,
            Self::Relief => true,
            Self::Change(Change::Severity | Change::OwnTn, by) => by < 0,
            Self::Change(Change::Armor | Change::ExtraDamage | Change::TnAt, by) => by > 0,
        }
    }
}

impl Use<'_> {
    fn goes_to_its_user(&self, part: Part) -> bool {
        let technique = self.technique;
        if let Some(recipient) = technique.results.to {
            return recipient == Recipient::User;
        }
        match (&technique.usage, part) {
            (_, Part::Wound) => false,
            _ if self.others.is_empty() => true,
            (Usage::Action(attempt), Part::Change(..)) => {
                attempt.discipline == Some(Discipline::Kiho)
                    && technique.needs_target()
                    && part.helps()
            }
            (Usage::Purchase(_), Part::Change(change, _)) => {
                matches!(change, Change::Armor | Change::OwnTn | Change::TnAt)
            }
            (Usage::Purchase(_), Part::Relief) => self.is_hostile,
            (Usage::Action(_) | Usage::Purchase(_), _) => false,
            (Usage::Trigger(Moment::Hit | Moment::CriticalDealt), _) => part.helps(),
            (Usage::Trigger(Moment::CriticalTaken | Moment::DamageTaken), _) => true,
        }
    }

    pub(super) fn recipients(&self, cx: &Cx, part: Part) -> Vec<CreatureId> {
        let mut recipients = match self.goes_to_its_user(part) {
            true => vec![self.user()],
            false => self.others.clone(),
        };
        recipients.retain(|&who| cx.living(who).is_ok());
        recipients
    }
}
