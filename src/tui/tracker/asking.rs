//! Answering questions in the bottom rows.

use super::layout::Dock;
use super::{CommandLine, Mode, Tracker};
use crate::command::{Completion, REPLIES_TO_DICE, Reply, Suggestion, interrupts};
use crate::model::{CreatureId, Line, Question, Shape};
use crate::tui::Key;
use crate::tui::app::Go;
use crate::tui::editor::Editor;
use crate::tui::key::cycled;
use crate::tui::text::{flowed, wrap_all, wrapped};
use crate::view::question::{self, Body, Controls, Selection};
use crate::view::{Describe, Ink, Row, preview};

/// The answer that is being put together.
#[derive(Default)]
pub struct Asking {
    pub editor: Editor,
    selection: Selection,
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

impl<G: Describe> Tracker<G> {
    /// Which of the open questions is in view.
    fn place_in_view(&self) -> usize {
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
    fn answer(&self, question: &Question<G>) -> String {
        let typed = self.asking.editor.text().trim();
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
            Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End => {
                self.asking.was_refused = false
            }
            _ => {}
        }
        let is_blank = self.asking.editor.is_empty();
        match key {
            Key::Enter => drop(self.say(&self.answer(&question))),
            Key::Ctrl('n') => drop(self.say("skip")),
            Key::Ctrl('p') => drop(self.say("back")),
            Key::Ctrl('b') => self.mode = Mode::Command(CommandLine::new("but ")),
            Key::Ctrl('r') => self.open_command_picker(),
            Key::Ctrl('o') if !self.offers().is_empty() => self.mode = Mode::Offers,
            Key::Ctrl('z') => drop(self.say("cancel")),
            Key::Esc if is_blank => drop(self.say("later")),
            Key::Esc => self.asking.editor = Editor::default(),
            Key::Up | Key::Down => {
                let place = cycled(
                    self.place_in_view(),
                    key.travel(1).unwrap_or(0),
                    self.play.asks().len(),
                );
                let editor = std::mem::take(self.asking.typing());
                self.asking = Asking {
                    editor,
                    ..Asking::about(self.play.asks().get(place).map(|ask| ask.question.who))
                };
            }
            Key::Char('?') if is_blank => self.open_help(),
            Key::Char('q') if is_blank && !self.someone_starts_with('q') => return Go::Quit,
            Key::Char(':') if is_blank => {
                if self.say("later all") {
                    self.mode = Mode::Command(CommandLine::new(""));
                }
            }
            key if self.choose(question::controls(&question), key, is_blank) => {}
            Key::Tab => self
                .asking
                .editor
                .complete(1, |typed| completion(&question, typed)),
            key => self.asking.editor.press(key),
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
    fn choose(&mut self, controls: Controls, key: Key, is_blank: bool) -> bool {
        let step = match key {
            Key::Tab => Some(1),
            Key::BackTab => Some(-1),
            Key::Left | Key::Right if is_blank => Some(if key == Key::Left { -1 } else { 1 }),
            _ => None,
        };
        let digit = if let Key::Char(digit) = key {
            digit.to_digit(10).map(|digit| (digit as usize + 9) % 10)
        } else {
            None
        };
        let selection = &mut self.asking.selection;
        match (controls, step, key) {
            (Controls::Abilities { words, usual }, Some(by), _) => {
                selection.place = Some(cycled(selection.place.unwrap_or(usual), by, words.len()));
            }
            _ if !is_blank => return false,
            (
                Controls::YesNo | Controls::YesNoOrOneOf(_),
                _,
                Key::Char(letter @ ('y' | 'n' | 'Y' | 'N')),
            ) => {
                let is_yes = letter.eq_ignore_ascii_case(&'y');
                let marked = selection
                    .place
                    .filter(|_| is_yes)
                    .map(|place| (place + 1).to_string());
                if self.say(&marked.unwrap_or(letter.to_string())) {
                    self.asking.tail = if is_yes { "es\n" } else { "o\n" };
                }
            }
            (Controls::OneOf(count) | Controls::YesNoOrOneOf(count), Some(by), _) => {
                selection.place = Some(cycled(selection.place.unwrap_or(0), by, count))
            }
            (Controls::Dice { count, .. }, Some(by), _) => {
                selection.place = Some(selection.place.map_or(0, |place| cycled(place, by, count)))
            }
            (Controls::Dice { count, advised, .. }, _, Key::Char(' ' | '0'..='9')) => {
                let kept = selection.kept.get_or_insert(advised);
                match digit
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

    pub(super) fn question_dock(&self, question: &Question<G>, room: u16, height: u16) -> Dock {
        let asks = self.play.asks();
        let roster = &self.play.campaign().roster;
        // One key answers it, so it must not look like a line that waits for Enter.
        let is_one_key =
            question.shape == Shape::YesNo { default: None } && self.asking.editor.is_empty();
        let label = if is_one_key {
            "Press y or n ".into()
        } else {
            format!("{}: ", question::prompt(question))
        };
        let mut dock = Dock::new(&question.title, &label, &keys(question, asks.len() > 1));
        // What a border cannot hold goes inside.
        if unicode_width::UnicodeWidthStr::width(&*question.title) > room.into() && height >= 7 {
            dock.above = wrapped(&Row::new(Ink::Strong, &question.title), room.into());
            dock.title = roster.name(question.who).into();
        }
        if asks.len() > 1 {
            let in_view = self.place_in_view();
            let name = |(place, ask): (usize, &crate::engine::Ask<G>)| match place == in_view {
                true => Row::new(Ink::Accent, format!("› {}", roster.name(ask.question.who))),
                false => Row::plain(roster.name(ask.question.who)),
            };
            let names = asks
                .iter()
                .enumerate()
                .skip(in_view.saturating_sub(5))
                .take(20)
                .map(name);
            let cells = [Row::new(Ink::Faint, format!("{} open:", asks.len()))]
                .into_iter()
                .chain(names);
            dock.above
                .extend(flowed(cells.collect(), room).into_iter().take(2));
        }
        let Body { cells, lines } = question::body(question, &self.asking.selection);
        dock.above
            .extend(wrap_all(flowed(cells, room).iter().chain(&lines), room));

        let answer = self.answer(question);
        let outcome = match &self.message {
            Some(refusal) => refusal.clone(),
            None if self.asking.editor.is_empty() && self.asking.selection.kept.is_none() => {
                Row::new(Ink::Warn, self.play.behind().unwrap_or_default())
            }
            None => match self.play.preview(&self.addressed(&answer)).outcome {
                Ok(run) => run
                    .filter(|_| !self.asking.editor.is_empty())
                    .map(|run| preview::preview(&run, asks))
                    .unwrap_or_default(),
                Err(why) => Row::plain(why.to_string()),
            },
        };
        dock.below = wrapped(&outcome, room.into())
            .into_iter()
            .take(self.message_height())
            .collect();
        dock.footnote = if matches!(question::controls(question), Controls::Dice { .. }) {
            String::new()
        } else {
            question::words(question).join(" · ")
        };
        if matches!(self.mode, Mode::Offers) {
            dock.keys = vec![("1-9", "take that offer"), ("Esc", "back to the question")];
        }
        dock.targets = vec![question.who];
        dock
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

fn keys<G: Describe>(question: &Question<G>, several: bool) -> Vec<(&'static str, &'static str)> {
    let own: &[_] = match question::controls(question) {
        Controls::Abilities { .. } => &[("Tab", "ability")],
        Controls::YesNo => &[("y", "yes"), ("n", "no")],
        Controls::OneOf(_) => &[("Tab", "choose")],
        Controls::YesNoOrOneOf(_) => &[("y", "yes"), ("n", "no"), ("Tab", "choose")],
        Controls::Dice { count: 10.., .. } => &[("1-9 0", "keep or drop"), ("←→ Space", "any die")],
        Controls::Dice {
            can_parry: true, ..
        } => &[("1-9", "keep or drop"), ("p Enter", "Shattering Parry")],
        Controls::Dice {
            can_channel: true, ..
        } => &[("1-9", "keep or drop"), ("channel", "hold them")],
        Controls::Dice { .. } => &[("1-9", "keep or drop")],
        Controls::Words(_) => &[("Tab", "complete")],
        Controls::Typing => &[],
    };
    let common = [
        ("Esc", "later"),
        ("Ctrl-Z", "cancel"),
        ("Ctrl-P", "back"),
        ("Ctrl-N", "skip"),
        ("Ctrl-B", "but"),
        ("Ctrl-R", "put right"),
        ("?", "help"),
    ];
    own.iter()
        .copied()
        .chain(several.then_some(("↑↓", "whose")))
        .chain(common)
        .collect()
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
