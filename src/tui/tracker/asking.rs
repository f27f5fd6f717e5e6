//! Answering questions in the bottom rows.

use super::layout::Dock;
use super::{CommandLine, Mode, Tracker};
use crate::command::{Completion, Reply};
use crate::model::{CreatureId, Line, Question, Shape};
use crate::tui::Key;
use crate::tui::app::Go;
use crate::tui::editor::Editor;
use crate::tui::key::cycled;
use crate::tui::text::{flowed, wrap_all, wrapped};
use crate::view::question::{self, Selection};
use crate::view::{Describe, Ink, Row, preview};
use crate::words::Word;

/// The answer that is being put together.
#[derive(Default)]
pub struct Asking {
    pub editor: Editor,
    selection: Selection,
    /// Whose question it is for. With none, or none open for that creature, it is for the first.
    who: Option<CreatureId>,
    /// What is in the editor was refused, so typing replaces it.
    was_refused: bool,
    /// One key answers yes or no. This is the rest of the word, in case it is typed out all the same.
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

    pub(super) fn question(&self) -> Option<&Question> {
        self.play
            .asks()
            .get(self.place_in_view())
            .map(|ask| &ask.question)
    }

    /// Whose question to show after a line. An answer leaves it with the creature that was in view, for as long as that
    /// one owes more. `back`, `resume` and the like show the question that they have opened.
    pub(super) fn next_in_view(
        &self,
        line: &Line,
        in_view: Option<CreatureId>,
        before: &[Question],
    ) -> Option<CreatureId> {
        let mut open = self.play.asks().iter().map(|ask| &ask.question);
        let said = line.text.rsplit(':').next().unwrap_or_default();
        if crate::play::interrupts(said) || said.trim() == "cancel" {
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
        let is_whole =
            Reply::addressed(roster, answer).is_some() || crate::play::interrupts(answer);
        let asked = self
            .question()
            .and_then(|question| roster.get(question.who))
            .filter(|_| self.place_in_view() > 0 && !is_whole);
        self.line(&asked.map_or(answer.into(), |creature| {
            format!("{}: {answer}", creature.tag)
        }))
    }

    /// What Enter would say: what is typed, with what has been chosen.
    fn answer(&self, question: &Question) -> String {
        let (
            typed,
            Selection {
                ability,
                kept,
                place,
            },
        ) = (self.asking.editor.text().trim(), &self.asking.selection);
        let is_roll = !typed.contains(':')
            && (typed.starts_with(|first: char| !first.is_alphabetic())
                || ["nat", "bonus", "pass", "fail"]
                    .iter()
                    .any(|word| typed.starts_with(word)));
        match (&question.shape, ability, kept, place) {
            (Shape::D20(_), Some(ability), ..) if typed.is_empty() => {
                format!("{} roll", ability.word())
            }
            (Shape::D20(_), Some(ability), ..) if is_roll => format!("{} {typed}", ability.word()),
            _ if !typed.is_empty() => typed.into(),
            (Shape::Keep(_), _, Some(kept), _) if kept.is_empty() => "none".into(),
            (Shape::Keep(_), _, Some(kept), _) => {
                kept.iter().map(|position| format!("{position} ")).collect()
            }
            (Shape::Pick { .. }, .., Some(place)) => (place + 1).to_string(),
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
            key if self.choose(&question.shape, key, is_blank) => {}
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
            .chain(position.waiting.iter().map(|put_off| put_off.who));
        let mut creatures = asked.filter_map(|id| position.context.campaign.roster.get(id));
        creatures.any(|creature| creature.tag.to_string().starts_with(letter))
    }

    /// The keys that a form of question has to itself. Returns whether this was one.
    fn choose(&mut self, shape: &Shape, key: Key, is_blank: bool) -> bool {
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
        match (shape, step, key) {
            (Shape::D20(test), Some(by), _) if !test.choices.is_empty() => {
                let place = test
                    .choices
                    .iter()
                    .position(|choice| choice.ability == selection.ability.or(test.ability))
                    .unwrap_or(0);
                selection.ability = test.choices[cycled(place, by, test.choices.len())].ability;
            }
            _ if !is_blank => return false,
            (Shape::YesNo { .. }, _, Key::Char(letter @ ('y' | 'n' | 'Y' | 'N'))) => {
                if self.say(&letter.to_string()) {
                    self.asking.tail = if letter.eq_ignore_ascii_case(&'y') {
                        "es\n"
                    } else {
                        "o\n"
                    };
                }
            }
            (Shape::Pick { choices, count: 1 }, Some(by), _) => {
                selection.place = Some(cycled(selection.place.unwrap_or(0), by, choices.len()))
            }
            (Shape::Keep(keeping), Some(by), _) => {
                selection.place = Some(
                    selection
                        .place
                        .map_or(0, |place| cycled(place, by, keeping.faces.len())),
                )
            }
            (Shape::Keep(_), _, Key::Char('p')) => {
                if self.say("parry") {
                    self.asking.tail = "arry\n";
                }
            }
            (Shape::Keep(keeping), _, Key::Char(' ' | '0'..='9')) => {
                let kept = selection
                    .kept
                    .get_or_insert_with(|| keeping.advised.clone());
                match digit
                    .or(selection.place)
                    .map(|place| place + 1)
                    .filter(|&position| position <= keeping.faces.len())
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

    pub(super) fn question_dock(&self, question: &Question, room: u16, height: u16) -> Dock {
        let (asks, roster) = (self.play.asks(), &self.play.campaign().roster);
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
            let name = |(place, ask): (usize, &crate::play::Ask)| match place == in_view {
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
        let (cells, lines) = question::body(question, &self.asking.selection);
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
        dock.footnote = if matches!(question.shape, Shape::Keep(_)) {
            String::new()
        } else {
            question::words(question).join(" · ")
        };
        dock.targets = vec![question.who];
        dock
    }
}

fn keys(question: &Question, several: bool) -> Vec<(&'static str, &'static str)> {
    let own: &[_] = match &question.shape {
        Shape::D20(test) if !test.choices.is_empty() => &[("Tab", "ability")],
        Shape::YesNo { .. } => &[("y", "yes"), ("n", "no")],
        Shape::Pick { count: 1, .. } => &[("Tab", "choose")],
        Shape::Keep(keeping) if keeping.faces.len() > 9 => {
            &[("1-9 0", "keep or drop"), ("←→ Space", "any die")]
        }
        Shape::Keep(keeping) if keeping.pool.parry.is_ok() => {
            &[("1-9", "keep or drop"), ("p", "Shattering Parry")]
        }
        Shape::Keep(_) => &[("1-9", "keep or drop")],
        Shape::Pick { .. } | Shape::Spend(_) => &[("Tab", "complete")],
        _ => &[],
    };
    let common = [
        ("Esc", "later"),
        ("Ctrl-Z", "cancel"),
        ("Ctrl-P", "back"),
        ("Ctrl-N", "skip"),
        ("Ctrl-B", "but"),
        ("?", "help"),
    ];
    own.iter()
        .copied()
        .chain(several.then_some(("↑↓", "whose")))
        .chain(common)
        .collect()
}

fn completion(question: &Question, typed: &str) -> Completion {
    let words: Vec<String> = match &question.shape {
        Shape::Pick { choices, .. } => choices.iter().map(|choice| choice.id.to_string()).collect(),
        Shape::Spend(menu) => menu
            .purchases
            .iter()
            .filter(|each| each.locked.is_none())
            .map(|each| each.word.to_string())
            .collect(),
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
            .collect(),
    }
}
