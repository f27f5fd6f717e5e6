//! What the keys do at a question.

use super::{LogReader, Mode, Tracker};
use crate::command::{
    Completion, REPLIES_TO_DICE, Reply, Suggestion, interrupts, is_about_sharing,
};
use crate::model::{CreatureId, Line, Question, Shape};
use crate::tui::app::Go;
use crate::tui::editor::Editor;
use crate::tui::key::cycled;
use crate::tui::{Act, Key, Scope};
use crate::view::Describe;
use crate::view::question::{self, Controls, Selection};
use crate::watch::Watched;

/// The answer that is being put together.
#[derive(Default)]
pub struct Asking {
    pub editor: Editor,
    pub selection: Selection,
    /// Whose question it is for. With none, or none open for that creature, it is for the first.
    who: Option<CreatureId>,
    /// What is in the editor was refused, so typing replaces it.
    was_refused: bool,
    /// One key answers yes or no. This is the rest of the word, in case it is typed out all the
    /// same.
    tail: &'static str,
}

impl Asking {
    pub fn about(who: Option<CreatureId>) -> Self {
        Self {
            who,
            ..Self::default()
        }
    }

    /// Drops what was typed, and stays with the same creature.
    pub fn start_afresh(&mut self) {
        *self = Self::about(self.who);
    }

    /// Keeps what is typed with this creature's question, though others come and go before it.
    pub fn stay_with(&mut self, who: Option<CreatureId>, is_another_question: bool) {
        self.who = who;
        if is_another_question {
            self.selection = Selection::default();
            self.forget_refused();
        }
    }

    /// Whether anything has been typed or chosen.
    pub fn is_begun(&self) -> bool {
        !self.begun().is_empty() || self.selection != Selection::default()
    }

    fn forget_refused(&mut self) {
        if std::mem::take(&mut self.was_refused) {
            self.editor = Editor::default();
        }
    }

    /// What is typed already, and will stay when more is.
    pub fn begun(&self) -> &str {
        if self.was_refused {
            ""
        } else {
            self.editor.text()
        }
    }

    /// The editor, for new text.
    pub fn typing(&mut self) -> &mut Editor {
        self.forget_refused();
        &mut self.editor
    }

    pub fn swallows(&mut self, key: Key) -> bool {
        let rest = match key {
            Key::Char(letter) => self.tail.strip_prefix(letter),
            Key::Enter => self.tail.strip_prefix('\n'),
            _ => None,
        };
        self.tail = rest.unwrap_or_default();
        rest.is_some()
    }
}

impl<G: Watched> Tracker<G> {
    /// Which of the open questions is in view.
    pub(super) fn place_in_view(&self) -> usize {
        self.play
            .asks()
            .iter()
            .position(|ask| Some(ask.question.who) == self.asking.who)
            .unwrap_or(0)
    }

    pub(super) fn question(&self) -> Option<&Question<G>> {
        self.play
            .asks()
            .get(self.place_in_view())
            .map(|ask| &ask.question)
    }

    /// Whose question to show after a line. An answer leaves it with the creature that was in view,
    /// for as long as that one owes more. `back`, `resume` and the like show the question that they
    /// have opened.
    pub(super) fn next_in_view(
        &self,
        line: &Line,
        in_view: Option<CreatureId>,
        before: &[Question<G>],
    ) -> Option<CreatureId> {
        let mut open = self.play.asks().iter().map(|ask| &ask.question);
        let said = line.text.rsplit(':').next().unwrap_or_default();
        if interrupts(said) || said.trim() == "cancel" {
            return open
                .find(|question| !before.contains(question))
                .map(|question| question.who)
                .or(in_view);
        }
        in_view.filter(|&who| open.any(|question| question.who == who))
    }

    /// The line that gives `answer` to the question in view.
    pub(super) fn addressed(&self, answer: &str) -> Line {
        let as_an_answer = self.as_an_answer(answer);
        // `watch` is an opportunity too.
        let typed = self.asking.editor.text();
        if is_about_sharing(typed) && self.play.preview(&as_an_answer).outcome.is_err() {
            return self.line(typed);
        }
        as_an_answer
    }

    fn as_an_answer(&self, answer: &str) -> Line {
        let roster = &self.play.campaign().roster;
        let in_view = self.question();
        if let Some(line) = in_view.and_then(|it| Reply::with_colon(roster, it, answer)) {
            return self.line(&line);
        }
        let is_whole = Reply::<G>::addressed(roster, answer).is_some() || interrupts(answer);
        let asked = self
            .question()
            .and_then(|question| roster.get(question.who))
            .filter(|_| self.place_in_view() > 0 && !is_whole);
        self.line(&asked.map_or(answer.into(), |creature| {
            format!("{}: {answer}", creature.tag)
        }))
    }

    /// What Enter would say: what is typed, with what has been chosen.
    pub(super) fn answer(&self, question: &Question<G>) -> String {
        let typed = self.asking.editor.text().trim();
        if Reply::with_colon(&self.play.campaign().roster, question, typed).is_some() {
            return typed.into();
        }
        let Selection { kept, place } = &self.asking.selection;
        let is_roll = !typed.contains(':')
            && (typed.starts_with(|first: char| !first.is_alphabetic())
                || ["nat", "bonus", "pass", "fail"]
                    .iter()
                    .any(|word| typed.starts_with(word)));
        match (question::controls(question), kept, *place) {
            (Controls::Abilities { words, .. }, _, Some(place)) if typed.is_empty() || is_roll => {
                let ability = words.get(place).copied().unwrap_or_default();
                let roll = if typed.is_empty() { "roll" } else { typed };
                format!("{ability} {roll}")
            }
            (
                Controls::Dice {
                    can_channel: true, ..
                },
                Some(kept),
                _,
            ) if typed == "channel" => format!("channel {}", spaced(kept)),
            // Purchases may follow the dice that are in brackets.
            (Controls::Dice { advised, .. }, kept, _) if follows_the_dice(typed) => {
                format!("keep {} {typed}", spaced(kept.as_ref().unwrap_or(&advised)))
            }
            _ if !typed.is_empty() => typed.into(),
            (Controls::Dice { .. }, Some(kept), _) if kept.is_empty() => "none".into(),
            (Controls::Dice { .. }, Some(kept), _) => spaced(kept),
            (Controls::OneOf(_) | Controls::YesNoOrOneOf(_), _, Some(place)) => {
                (place + 1).to_string()
            }
            _ => String::new(),
        }
    }

    fn say(&mut self, answer: &str) -> bool {
        let is_taken = self.enter(&self.addressed(answer));
        self.asking.was_refused = !is_taken;
        is_taken
    }

    pub(super) fn press_in_question(&mut self, key: Key) -> Go {
        let Some(question) = self.question().cloned() else {
            return Go::Stay;
        };
        match key {
            Key::Char(_) => self.asking.forget_refused(),
            // The GM means to amend it.
            _ if self.keymap.is_for_typing(key) => self.asking.was_refused = false,
            _ => {}
        }
        let typed = self.asking.editor.text();
        let is_blank = typed.is_empty();
        let act = self.keymap.act_while_typing(Scope::Question, key, typed);
        let starts_a_tag = matches!(key, Key::Char(letter) if self.someone_starts_with(letter));
        match act {
            Some(Act::Accept) => drop(self.say(&self.answer(&question))),
            Some(Act::Skip) => drop(self.say("skip")),
            Some(Act::Back) => drop(self.say("back")),
            Some(Act::But) => self.open_command_line("but "),
            Some(Act::PutRight) => self.open_command_picker(),
            Some(Act::Offers) if !self.offers().is_empty() => self.mode = Mode::Offers,
            Some(Act::Log) => self.mode = Mode::Log(LogReader::default()),
            Some(Act::Cancel) => drop(self.say("cancel")),
            Some(Act::Later) if is_blank => drop(self.say("later")),
            Some(Act::Later) => self.asking.editor = Editor::default(),
            Some(act @ (Act::Up | Act::Down)) => {
                let place = cycled(
                    self.place_in_view(),
                    act.travel(1).unwrap_or(0),
                    self.play.asks().len(),
                );
                let editor = std::mem::take(self.asking.typing());
                self.asking = Asking {
                    editor,
                    ..Asking::about(self.play.asks().get(place).map(|ask| ask.question.who))
                };
            }
            Some(Act::Help) => self.open_help(),
            Some(Act::Quit) if !starts_a_tag => return Go::Quit,
            Some(Act::CommandLine) => {
                if self.say("later all") && self.play.asks().is_empty() {
                    self.open_command_line("");
                }
            }
            Some(act) if self.choose(question::controls(&question), act, key) => {}
            Some(Act::NextChoice) => self
                .asking
                .editor
                .complete(1, |typed| completion(&question, typed)),
            _ => self.asking.editor.press(&self.keymap, key),
        }
        Go::Stay
    }

    /// Whether a letter could be the start of `WHO: ANSWER`.
    fn someone_starts_with(&self, letter: char) -> bool {
        let position = self.play.position();
        let asked = position
            .asks
            .iter()
            .map(|ask| ask.question.who)
            .chain(position.queue.waiting.iter().map(|put_off| put_off.who));
        let mut creatures = asked.filter_map(|id| position.context.campaign.roster.get(id));
        creatures.any(|creature| creature.tag.to_string().starts_with(letter))
    }

    /// The keys that a form of question has to itself. Returns whether this was one.
    fn choose(&mut self, controls: Controls, act: Act, key: Key) -> bool {
        let is_blank = self.asking.editor.is_empty();
        let die = self.keymap.place_of(Scope::Question, Act::Die, key);
        let selection = &mut self.asking.selection;
        match (controls, act.step(), act) {
            (Controls::Abilities { words, usual }, Some(by), _) => {
                selection.place = Some(cycled(selection.place.unwrap_or(usual), by, words.len()));
            }
            _ if !is_blank => return false,
            (Controls::YesNo | Controls::YesNoOrOneOf(_), _, Act::Yes | Act::No) => {
                let is_yes = act == Act::Yes;
                let (letter, tail) = if is_yes { ("y", "es\n") } else { ("n", "o\n") };
                let marked = selection
                    .place
                    .filter(|_| is_yes)
                    .map(|place| (place + 1).to_string());
                let is_taken = self.say(marked.as_deref().unwrap_or(letter));
                if is_taken && key.to_string().eq_ignore_ascii_case(letter) {
                    self.asking.tail = tail;
                }
            }
            (Controls::OneOf(count) | Controls::YesNoOrOneOf(count), Some(by), _) => {
                selection.place = Some(cycled(selection.place.unwrap_or(0), by, count))
            }
            (Controls::Dice { count, .. }, Some(by), _) => {
                selection.place = Some(selection.place.map_or(0, |place| cycled(place, by, count)))
            }
            (Controls::Dice { count, advised, .. }, _, Act::Die | Act::ThisDie) => {
                let kept = selection.kept.get_or_insert(advised);
                match die
                    .or(selection.place)
                    .map(|place| place + 1)
                    .filter(|&position| position <= count)
                {
                    Some(position) if kept.contains(&position) => {
                        kept.retain(|&each| each != position)
                    }
                    position => kept.extend(position),
                }
            }
            _ => return false,
        }
        true
    }
}

fn spaced(positions: &[usize]) -> String {
    positions
        .iter()
        .map(|position| format!("{position} "))
        .collect()
}

/// Whether what is typed beside some dice is a purchase, and no reply of its own.
fn follows_the_dice(typed: &str) -> bool {
    let first = typed
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let is_a_reply =
        REPLIES_TO_DICE.contains(&&*first) || first.ends_with(':') || interrupts(typed);
    first.starts_with(char::is_alphabetic) && !is_a_reply
}

fn completion<G: Describe>(question: &Question<G>, typed: &str) -> Completion {
    let words: Vec<String> = match (&question.shape, question::controls(question)) {
        (Shape::Pick { choices, .. }, _) => {
            choices.iter().map(|choice| choice.id.to_string()).collect()
        }
        (_, Controls::Words(words)) => words,
        _ => question::words(question)
            .iter()
            .filter_map(|word| word.split([' ', '+']).next().map(String::from))
            .collect(),
    };
    let start = typed.rfind(' ').map_or(0, |space| space + 1);
    Completion {
        start,
        choices: words
            .into_iter()
            .filter(|word| word.starts_with(&typed[start..].to_lowercase()))
            .map(Suggestion::bare)
            .collect(),
    }
}
