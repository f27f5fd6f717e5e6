//! Text to answers. Whether an answer can be right is for `rules::check_answer` to say.

use super::args::figure;
use super::{Commands, commands, who};
use crate::dice::Dice;
use crate::limits;
use crate::model::{Answer, Choice, CreatureId, Game, Question, Roster, Shape};
use crate::words::{Refusal, Word, fold, pick, refuse, tokens};

/// What is said to a question.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply<G: Game> {
    /// Given one after another: `cha 14` is two.
    Answers(Vec<Answer<G>>),
    Later,
    LaterAll,
    Back,
    Cancel,
}

impl<G: Commands> Reply<G> {
    /// The creature of `WHO: ANSWER`, and the answer.
    pub fn addressed<'a>(roster: &Roster<G>, line: &'a str) -> Option<(CreatureId, &'a str)> {
        let (name, answer) = line.split_once(':')?;
        let name = name.trim().trim_matches('"');
        // `shed:prone` is an answer, even with a Shedu in the roster.
        let is_whole = who::naming(roster, name) == who::Naming::Exact;
        let is_address = is_whole || !answer.starts_with(char::is_alphabetic);
        who::one(roster, name)
            .ok()
            .filter(|_| is_address)
            .map(|id| (id, answer))
    }

    /// `c 22` as `c: 22`, unless the line has another reading at this question.
    pub fn with_colon(roster: &Roster<G>, question: &Question<G>, line: &str) -> Option<String> {
        if G::needs_colon(question) || Self::addressed(roster, line).is_some() {
            return None;
        }
        let [name, answer, ..] = &tokens(line)[..] else {
            return None;
        };
        // `nat 21` is a slip, even with a Natasha in the roster.
        if who::naming(roster, &name.text) != who::Naming::Exact {
            return None;
        }
        let creature = roster.get(who::one(roster, &name.text).ok()?)?;
        let is_a_command = commands::<G>().iter().any(|command| name.is(command.name));
        let split = split_reply(question, line);
        let for_this_question = split.as_ref().map_or(line, |split| &split.now);
        let is_an_answer = read_reply(question, for_this_question).is_ok();
        (!is_a_command && !is_an_answer)
            .then(|| format!("{}: {}", creature.tag, &line[answer.start..]))
    }
}

/// A line that answers a question, and goes on to answer what follows from that.
pub struct Split<G: Game> {
    pub now: String,
    /// Empty if there is no more.
    pub rest: String,
    /// Whether a question is the one that the rest is for.
    pub next: fn(&Question<G>) -> bool,
    /// What to say if no such question comes.
    pub missing: &'static str,
    /// The rest only declines, so it does not matter if none comes.
    pub is_optional: bool,
}

/// The words that answer dice on the table, and so cannot start a purchase.
pub const REPLIES_TO_DICE: [&str; 8] = [
    "keep", "none", "parry", "p", "channel", "skip", "later", "cancel",
];

/// Whether a line is one of the commands that are taken while a question is open. `use` and `cast`
/// are, for an offer.
pub fn interrupts(line: &str) -> bool {
    let verbs = [
        "back", "undo", "redo", "but", "instead", "use", "cast", "resume", "status", "help",
    ];
    let verb = line.split_whitespace().next().unwrap_or_default();
    verbs.iter().any(|each| each.eq_ignore_ascii_case(verb))
}

fn lowered_words(line: &str) -> Vec<String> {
    let words = tokens(&line.to_lowercase().replace(',', " "));
    words.into_iter().map(|word| word.text).collect()
}

/// `None` if the whole line is for this question.
pub fn split_reply<G: Commands>(question: &Question<G>, line: &str) -> Option<Split<G>> {
    if line.chars().count() > limits::LINE {
        return None;
    }
    let lowered = lowered_words(line);
    let words: Vec<&str> = lowered.iter().map(String::as_str).collect();
    G::split_reply(question, &words)
}

pub fn read_reply<G: Commands>(question: &Question<G>, line: &str) -> Result<Reply<G>, Refusal> {
    if line.chars().count() > limits::LINE {
        refuse!("a line has at most {} characters", limits::LINE);
    }
    let lowered = lowered_words(line);
    let words: Vec<&str> = lowered.iter().map(String::as_str).collect();
    let answer = match (&words[..], &question.shape) {
        ([], _) => Answer::Default,
        (["skip"], _) => Answer::Skip,
        (["later"], _) => return Ok(Reply::Later),
        (["later", "all"], _) => return Ok(Reply::LaterAll),
        (["back"], _) => return Ok(Reply::Back),
        (["cancel"], _) => return Ok(Reply::Cancel),
        (_, Shape::Game(shape)) => {
            return G::read_answer(question.kind, shape, &words).map(Reply::Answers);
        }
        (_, Shape::Pick { choices, count }) => names(choices, *count, &words)?,
        (_, Shape::Total(dice)) => total(&words.join(" "), dice)?,
        (["00"], Shape::Die { sides: 100 }) => Answer::Face(100),
        (_, Shape::Die { sides }) => Answer::Face(figure(
            &format!("a d{sides}"),
            &words.join(" "),
            1..=*sides,
        )?),
        (_, Shape::Number { most, .. }) => {
            Answer::Number(figure("the answer", &words.join(" "), 0..=*most)?)
        }
        (_, Shape::YesNo { .. }) if bool::parse(&words.join(" "))? => Answer::Yes,
        (_, Shape::YesNo { .. }) => Answer::No,
    };
    Ok(Reply::Answers(vec![answer]))
}

pub(super) fn total<G: Game>(typed: &str, added: &Dice) -> Result<Answer<G>, Refusal> {
    let bound = i64::from(limits::AMOUNT);
    match figure("the total", typed, -bound..=bound) {
        Ok(total) => Ok(Answer::Total {
            total,
            bonus: added.bonus(),
        }),
        Err(_) => refuse!(
            "\"{typed}\" is not a total: give the number that was rolled, or nothing to roll it"
        ),
    }
}

/// Names, or their places in the list. One name may be typed with its spaces.
pub(super) fn names<G: Game>(
    choices: &[Choice],
    count: usize,
    words: &[&str],
) -> Result<Answer<G>, Refusal> {
    let name = |typed: &str| match typed
        .parse::<usize>()
        .ok()
        .and_then(|place| choices.get(place.checked_sub(1)?))
    {
        Some(choice) => Ok(choice.id.clone()),
        None => pick(
            "choice",
            &fold(typed),
            choices.iter().map(|choice| (&choice.id, choice.id.clone())),
        ),
    };
    let joined = words.join(" ");
    let words = if count == 1 {
        &[joined.as_str()][..]
    } else {
        words
    };
    words
        .iter()
        .map(|typed| name(typed))
        .collect::<Result<_, _>>()
        .map(Answer::Names)
}
