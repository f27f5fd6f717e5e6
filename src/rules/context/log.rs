//! What an action writes in the log.
//!
//! A rule passes its words as `format_args!`, so with the log off none of them is ever put
//! together.

use std::fmt::{Display, Write};

use super::Cx;
use crate::model::{
    Brief, Card, Chapter, CreatureId, Deed, Fact, Gist, LogEntry, Tone, TurningPoint,
};
use crate::rules::Rules;

/// Room for most lines, so that one seldom has to grow as it is written.
const USUAL_LINE: usize = 96;

impl<G: Rules> Cx<'_, G> {
    /// Words for a question or a later line. Empty if the log is off, when nobody will read them.
    pub fn words(&self, words: impl Display) -> String {
        if !self.keeps_log {
            return String::new();
        }
        let mut text = String::with_capacity(USUAL_LINE);
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{words}");
        text
    }

    pub fn say(&mut self, text: impl Display) {
        self.tell(Tone::Plain, text);
    }

    pub fn tell(&mut self, tone: Tone, text: impl Display) {
        if !self.keeps_log {
            return;
        }
        if std::mem::take(&mut self.has_untold_change) {
            self.lines_of_change.push(self.log.len());
        }
        self.log.push(LogEntry {
            round: self.campaign.fight.round,
            text: self.words(text).into(),
            tone,
            gist: self.subject.and_then(|who| self.gist(who, Brief::Whole)),
            ..LogEntry::default()
        });
    }

    fn gist(&self, who: CreatureId, brief: Brief) -> Option<Gist> {
        Some(Gist {
            line: self.answers.origin().line,
            who,
            name: self.campaign.roster.get(who)?.name.clone(),
            brief,
        })
    }

    /// Gives the few words that stand for the last line on the screen, in the row of `who`.
    pub fn in_brief(&mut self, who: CreatureId, words: impl Display) {
        self.abridge(who, |cx| Brief::Words(cx.words(words).into()));
    }

    /// Like [`Self::in_brief`], for a line that starts a new row for this action's subject.
    pub fn opening_in_brief(&mut self, words: impl Display) {
        if let Some(subject) = self.subject {
            self.abridge(subject, |cx| Brief::Opening(cx.words(words).into()));
        }
    }

    /// Logs dice or arithmetic, which the screen keeps one key away.
    pub fn show_working(&mut self, text: impl Display) {
        self.say(text);
        self.omit_in_brief();
    }

    pub fn omit_in_brief(&mut self) {
        if let Some(subject) = self.subject {
            self.abridge(subject, |_| Brief::Nothing);
        }
    }

    fn abridge(&mut self, who: CreatureId, brief: impl FnOnce(&Self) -> Brief) {
        if !self.keeps_log {
            return;
        }
        let gist = self.gist(who, brief(self));
        if let Some(entry) = self.log.last_mut() {
            entry.gist = gist;
        }
    }

    /// Adds to the last line a fact about a creature, for the recap.
    pub fn record(&mut self, who: CreatureId, deed: Deed) {
        if let Some(decider) = self.answers.decider() {
            decider.witness(who, &deed);
        }
        if let (Some(entry), Some(creature)) = (self.log.last_mut(), self.campaign.roster.get(who))
            && !G::is_backstage(&creature.sheet)
        {
            entry.facts.push(Fact {
                who: self.campaign.who(creature),
                deed,
                secret: false,
            });
        }
    }

    /// Logs a turning point.
    pub fn turn(&mut self, who: CreatureId, turn: TurningPoint, text: impl Display) {
        let tone = match turn {
            TurningPoint::Rises | TurningPoint::LastStand => Tone::Good,
            _ => Tone::Bad,
        };
        self.tell(tone, text);
        self.record(who, Deed::Turned(turn));
    }

    /// Logs damage, and credits it to `by`.
    pub fn hurt(
        &mut self,
        who: CreatureId,
        by: Option<CreatureId>,
        [dealt, taken]: [u32; 2],
        text: impl Display,
    ) {
        self.say(text);
        let dealer = by.and_then(|by| self.campaign.roster.get(by));
        let by = dealer.map(|dealer| self.campaign.who(dealer));
        self.record(who, Deed::Hurt { by, dealt, taken });
    }

    pub fn chapter(&mut self, chapter: Chapter, text: impl Display) {
        self.tell(Tone::Heading, text);
        if let Some(entry) = self.log.last_mut() {
            entry.chapter = Some(chapter);
        }
    }

    /// Logs a line with its card.
    pub fn announce(&mut self, who: CreatureId, tone: Tone, text: impl Display, card: Card) {
        self.tell(tone, text);
        self.record(who, Deed::Card(card));
    }
}
