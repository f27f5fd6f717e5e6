//! Taking in what the players' phones do, without upsetting what the GM is typing.

use std::time::{Duration, Instant};

use super::asking::Asking;
use super::dock::Dock;
use super::entering::Before;
use super::{Mode, Tracker};
use crate::command;
use crate::model::{CreatureId, Question};
use crate::play::Addressee;
use crate::store::Seats;
use crate::tui::editor::Editor;
use crate::tui::{Act, Key, Scope};
use crate::view::{Ink, Row};
use crate::watch::{Played, Typing, Watched};
use crate::words::{listed, without_repeats};

/// A key that comes this soon after a phone has changed the screen was meant for the screen before.
const REACTION_TIME: Duration = Duration::from_millis(500);

/// The GM's answer to a question that a phone has closed. It takes the rest of what is typed, so
/// that none of that falls to the next question or sets off a key of the table.
pub struct Overtaken {
    pub editor: Editor,
    /// Those whose questions have closed since the GM began it.
    who: Vec<CreatureId>,
}

/// What a phone has just changed under the GM's fingers.
pub struct Surprise {
    until: Instant,
    /// The creature whose question was in view, if that has closed.
    closed: Option<CreatureId>,
}

impl<G: Watched> Tracker<G> {
    /// The page is never served unasked, so the GM must be told why the phones are silent.
    pub(super) fn remind_of_seats(&mut self) {
        let has_seats = Seats::of(self.play.path()).is_ok_and(|seats| !seats.is_empty());
        if has_seats && self.message.is_none() {
            let words = "This campaign has seats. `watch lan` lets their phones back in";
            self.message = Some(Row::new(Ink::Warn, words));
        }
    }

    pub(super) fn take_calls(&mut self, now: Instant) {
        while self.serving.is_some() {
            let typing = self.typing();
            let before = self.note_position();
            let typed_for = self.typed_for();
            let serving = self.serving.as_mut();
            match serving.and_then(|host| host.take_call(&mut self.play, typing)) {
                None => return,
                Some(Err(why)) => {
                    self.report(&why);
                    self.close_if_the_file_changed();
                }
                Some(Ok(played)) => {
                    let overtaken = played.overtaken(&before.questions, &self.play);
                    let closed = before.in_view.filter(|who| overtaken.contains(who));
                    let is_news = closed.is_some()
                        || !played.is_an_answer
                        || self.has_turn_passed(&before.campaign);
                    if is_news {
                        let until = now + REACTION_TIME;
                        self.surprise = Some(Surprise { until, closed });
                    }
                    self.keep_typing_apart(typed_for, before.in_view, overtaken);
                    self.show_by_phone(played, &before);
                }
            }
        }
    }

    fn typing(&self) -> Typing {
        let is_a_correction = |text: &str| {
            command::split::<G>(text).is_ok_and(|(command, _)| command.is_correction())
        };
        match &self.mode {
            Mode::PickCommand(_) => Typing::Correction,
            _ if is_a_correction(self.editor().text()) => Typing::Correction,
            Mode::Command(_) | Mode::EditForm(_) => Typing::Command,
            _ => Typing::Nothing,
        }
    }

    /// Whose question the GM has begun to answer.
    fn typed_for(&self) -> Option<CreatureId> {
        let in_view = self.question().filter(|_| self.asking.is_begun())?;
        match self.play.addressee(self.asking.begun()) {
            Addressee::Creature(who) => Some(who),
            Addressee::FirstQuestion => Some(in_view.who),
            Addressee::Nobody => None,
        }
    }

    fn keep_typing_apart(
        &mut self,
        typed_for: Option<CreatureId>,
        in_view: Option<CreatureId>,
        overtaken: Vec<CreatureId>,
    ) {
        let is_too_late = typed_for.is_some_and(|who| overtaken.contains(&who));
        let has_nowhere_to_go = self.play.asks().is_empty() && self.asking.is_begun();
        if let Mode::Overtaken(late) = &mut self.mode {
            late.who.extend(overtaken);
        } else if is_too_late || has_nowhere_to_go {
            let editor = std::mem::take(self.asking.typing());
            self.asking = Asking::about(in_view);
            self.mode = match std::mem::replace(&mut self.mode, Mode::Table) {
                Mode::Table => Mode::Overtaken(Overtaken {
                    editor,
                    who: overtaken,
                }),
                other => other,
            };
        } else {
            self.asking
                .stay_with(in_view, in_view.is_some_and(|who| overtaken.contains(&who)));
        }
    }

    fn show_by_phone(&mut self, played: Played, before: &Before<G>) {
        // Its digits were for the offers as they were.
        if let Mode::Offers = self.mode {
            self.mode = Mode::Table;
        }
        self.message = None;
        self.show_played(played.log, !before.questions.is_empty());
        // A line that is being typed may be aimed at the cursor, or be for the page in view.
        let is_typing = self.typing() != Typing::Nothing;
        let (cursor, page) = (self.cursor, self.page);
        self.follow_changes(before);
        if is_typing {
            (self.cursor, self.page) = (cursor, page);
        }
        self.show_notices();
        let is_idle = matches!(self.mode, Mode::Table) && !self.asking.is_begun();
        if is_idle && self.has_turn_passed(&before.campaign) {
            self.raise_waiting_question(&before.waiting);
        }
        if let Mode::PickCommand(_) = self.mode {
            self.list_commands_again();
        }
    }

    /// Holds back a key that was meant for the screen as it was. Returns whether this was one.
    pub(super) fn is_caught_by_surprise(&mut self, key: Key) -> bool {
        let surprise = self
            .surprise
            .as_ref()
            .filter(|it| Instant::now() < it.until);
        let Some(&Surprise { closed, .. }) = surprise else {
            return false;
        };
        let in_question = self.keymap.act_while_typing(Scope::Question, key, "");
        let is_an_answer = matches!(
            in_question,
            Some(Act::Accept | Act::Yes | Act::No | Act::Skip | Act::Later)
        );
        match closed {
            _ if self.asking.is_begun() => return false,
            Some(who) if !is_an_answer && matches!(key, Key::Char(_)) => {
                let mut editor = Editor::default();
                editor.press(&self.keymap, key);
                self.mode = Mode::Overtaken(Overtaken {
                    editor,
                    who: vec![who],
                });
                return true;
            }
            Some(_) if is_an_answer => {}
            None if matches!(self.act_in_fight(key), Some(Act::Next | Act::Offer)) => {}
            _ => return false,
        }
        self.surprise = None;
        self.message = Some(Row::new(
            Ink::Warn,
            "A phone was just ahead of that key, so it did nothing",
        ));
        true
    }

    /// Whether it has turned out to be a command, or an answer for someone else.
    fn still_counts(&self, late: &Overtaken) -> bool {
        match self.play.addressee(late.editor.text()) {
            Addressee::Creature(who) => !late.who.contains(&who),
            Addressee::FirstQuestion => false,
            Addressee::Nobody => true,
        }
    }

    pub(super) fn press_when_overtaken(&mut self, mut late: Overtaken, key: Key) {
        self.surprise = None;
        let text = late.editor.text();
        match self.keymap.act_while_typing(Scope::CommandLine, key, text) {
            Some(Act::Accept) if self.still_counts(&late) => {
                if self.enter(&self.line(text)) {
                    return;
                }
            }
            Some(Act::Accept | Act::Close) => return,
            _ => {
                late.editor.press(&self.keymap, key);
                if late.editor.is_empty() {
                    return;
                }
            }
        }
        self.mode = Mode::Overtaken(late);
    }

    pub(super) fn overtaken_dock(&self, late: &Overtaken) -> Dock {
        let roster = &self.play.campaign().roster;
        let names = without_repeats(late.who.iter().map(|&who| roster.name(who)).collect());
        let title = format!("Answered by phone: {}", listed(names, "and"));
        let key = |act| self.keymap.hint(Scope::CommandLine, act);
        let (accept, outcome) = match self.still_counts(late) {
            true => ("run it", Row::default()),
            false => (
                "drop it",
                Row::new(Ink::Warn, "What you type here goes to no other question."),
            ),
        };
        let keys = vec![
            key(Act::Accept).saying(accept),
            key(Act::Close).saying("drop it"),
        ];
        let mut dock = Dock::new(&title, "You were typing: ", keys);
        dock.below = vec![self.message.clone().unwrap_or(outcome)];
        dock
    }

    /// For the header: `watched`, or how many seats have a phone.
    pub(super) fn audience(&self) -> Option<Row> {
        let host = self.serving.as_ref()?;
        let roster = self.play.campaign().roster.iter();
        let seats: Vec<bool> = roster.filter_map(|it| host.is_connected(it.id)).collect();
        let connected = seats.iter().filter(|&&is_connected| is_connected).count();
        let ink = if connected < seats.len() {
            Ink::Warn
        } else {
            Ink::Good
        };
        Some(match seats.len() {
            0 => Row::new(ink, " · watched"),
            all => Row::new(ink, format!(" · phones {connected}/{all}")),
        })
    }

    /// Whether its player has the question in hand, so that the GM need only wait.
    pub(super) fn is_on_a_phone(&self, question: &Question<G>) -> bool {
        let host = self.serving.as_ref();
        host.is_some_and(|host| host.is_connected(question.who) == Some(true))
            && G::is_for_its_player(question)
    }
}
