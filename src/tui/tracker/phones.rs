//! Taking in what the players' phones do, without upsetting what the GM is typing.

use std::time::{Duration, Instant};

use super::asking::Asking;
use super::dock::Dock;
use super::entering::Before;
use super::{Mode, Tracker};
use crate::model::{CreatureId, LogEntry, Question};
use crate::play::RestsOn;
use crate::store::Seats;
use crate::tui::editor::Editor;
use crate::tui::{Act, Key, Scope};
use crate::view::{Ink, Row};
use crate::watch::{HalfTyped, Moved, Watched};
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
    has_opened_a_question: bool,
    has_passed_the_turn: bool,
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
                Some(Ok(Moved { log, overtaken })) => {
                    let closed = overtaken.iter().filter_map(|basis| match *basis {
                        RestsOn::QuestionOf(who) => Some(who),
                        _ => None,
                    });
                    let closed: Vec<_> = closed.collect();
                    let closed_in_view = before.in_view.filter(|who| closed.contains(who));
                    self.keep_typing_apart(typed_for, before.in_view, closed);
                    self.show_by_phone(log, &before);
                    self.note_surprise(Surprise {
                        until: now + REACTION_TIME,
                        closed: closed_in_view,
                        has_opened_a_question: before.in_view.is_none()
                            && self.question().is_some(),
                        has_passed_the_turn: overtaken.contains(&RestsOn::Turn),
                    });
                }
            }
        }
    }

    /// One that follows on the heels of another adds to it.
    fn note_surprise(&mut self, mut latest: Surprise) {
        let is_recent = |earlier: &Surprise| latest.until < earlier.until + REACTION_TIME;
        if let Some(earlier) = self.surprise.take().filter(is_recent) {
            latest.closed = latest.closed.or(earlier.closed);
            latest.has_opened_a_question |= earlier.has_opened_a_question;
            latest.has_passed_the_turn |= earlier.has_passed_the_turn;
        }
        self.surprise = Some(latest);
    }

    fn typing(&self) -> HalfTyped {
        match &self.mode {
            Mode::PickCommand(_) => HalfTyped::Correction,
            _ if self.play.rests_on(self.editor().text()) == RestsOn::Past => HalfTyped::Correction,
            Mode::Command(_) | Mode::EditForm(_) | Mode::Overtaken(_) => HalfTyped::Command,
            _ => HalfTyped::Nothing,
        }
    }

    /// Whose question the GM has begun to answer.
    fn typed_for(&self) -> Option<CreatureId> {
        let in_view = self.question().filter(|_| self.asking.is_begun())?;
        match self.play.rests_on(self.asking.begun()) {
            RestsOn::QuestionOf(who) => Some(who),
            RestsOn::FirstQuestion => Some(in_view.who),
            RestsOn::Turn | RestsOn::Past | RestsOn::Nothing => None,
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

    fn show_by_phone(&mut self, log: Vec<LogEntry>, before: &Before<G>) {
        // Its digits were for the offers as they were.
        if let Mode::Offers = self.mode {
            self.mode = Mode::Table;
        }
        self.message = None;
        self.show_played(log, !before.questions.is_empty());
        // A line that is being typed may be aimed at the cursor, or be for the page in view.
        let is_typing = self.typing() != HalfTyped::Nothing;
        let (cursor, page) = (self.cursor, self.page);
        self.follow_changes(before);
        if is_typing {
            (self.cursor, self.page) = (cursor, page);
        }
        // An open question would have the GM's command refused. One that cannot wait stays open.
        if matches!(self.mode, Mode::Command(_))
            && before.questions.is_empty()
            && self.question().is_some()
        {
            let _ = self.play.enter(&"later all".into());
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
        let Some(surprise) = surprise else {
            return false;
        };
        let is_asked = self.question().is_some();
        let in_question = self.keymap.act_while_typing(Scope::Question, key, "");
        let at_table = self.act_in_fight(key).filter(|_| !is_asked);
        let is_blank = !self.asking.is_begun();
        let answers_at_once = matches!(
            in_question,
            Some(Act::Accept | Act::Yes | Act::No | Act::Skip | Act::Later)
        );
        // With no question left, a letter is far likelier to start a command.
        let starts_an_answer = !answers_at_once
            && matches!(key, Key::Char(it) if it.is_ascii_digit() || (is_asked && it != ' '));
        if let Some(who) = surprise.closed.filter(|_| is_blank && starts_an_answer) {
            let mut editor = Editor::default();
            editor.press(&self.keymap, key);
            let who = vec![who];
            self.mode = Mode::Overtaken(Overtaken { editor, who });
            return true;
        }
        let is_another_question = surprise.closed.is_some() || surprise.has_opened_a_question;
        let is_held_back = (is_blank && answers_at_once && is_another_question)
            || matches!(in_question, Some(Act::Back | Act::Cancel))
            || matches!(at_table, Some(Act::Undo | Act::Back | Act::Offer))
            || (at_table == Some(Act::Next) && surprise.has_passed_the_turn);
        if !is_held_back {
            return false;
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
        match self.play.rests_on(late.editor.text()) {
            RestsOn::QuestionOf(who) => !late.who.contains(&who),
            RestsOn::FirstQuestion => false,
            RestsOn::Turn | RestsOn::Past | RestsOn::Nothing => true,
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
