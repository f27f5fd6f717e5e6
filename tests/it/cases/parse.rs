//! From a case file's text to its cases.

use fray::model::System;
use fray::words::Word;

pub struct Case {
    pub title: String,
    pub system: System,
    /// With their line numbers.
    pub steps: Vec<(usize, Step)>,
}

#[derive(Clone)]
pub enum Step {
    Command(String, Vec<Reply>),
    Refused(String),
    Expect(Vec<String>),
    Faces(Vec<u16>),
}

/// A question that a command must ask, and what to say to it.
#[derive(Clone)]
pub struct Reply {
    pub line: usize,
    pub kind: String,
    pub fields: Vec<String>,
    pub answer: String,
    pub is_refused: bool,
}

#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub why: String,
}

impl Fault {
    pub fn at(line: usize) -> impl Fn(String) -> Self {
        move |why| Self { line, why }
    }
}

pub fn file(text: &str) -> Result<Vec<Case>, Fault> {
    let (mut system, mut opening, mut cases) = (System::Dnd5e, Vec::new(), Vec::<Case>::new());
    for (line, text) in (1..).zip(text.lines()) {
        if let Some(name) = text.strip_prefix("system ") {
            system = System::parse(name.trim()).map_err(|why| Fault {
                line,
                why: why.to_string(),
            })?;
        } else if let Some(title) = text.strip_prefix("== ") {
            cases.push(Case {
                title: title.into(),
                system,
                steps: opening.clone(),
            });
        } else if text.trim_start_matches(['#', ' ']).starts_with("== ") {
            return Err(Fault {
                line,
                why: "a case is never commented out: mend the program, or the case".into(),
            });
        } else if !text.trim().is_empty() && !text.starts_with('#') {
            let steps = cases
                .last_mut()
                .map_or(&mut opening, |case| &mut case.steps);
            add(steps, line, text).map_err(Fault::at(line))?;
        }
    }
    Ok(cases)
}

fn add(steps: &mut Vec<(usize, Step)>, line: usize, text: &str) -> Result<(), String> {
    let step = match text.split_once(' ') {
        Some(("", rest)) => {
            let Some((_, Step::Command(_, replies))) = steps.last_mut() else {
                return Err("a question belongs under a command".into());
            };
            replies.push(reply(line, rest.trim())?);
            return Ok(());
        }
        Some(("=", rest)) => Step::Expect(words(rest)?),
        Some(("!", rest)) => Step::Refused(rest.trim().into()),
        Some(("~", rest)) => {
            let faces = rest.split_whitespace().map(|face| {
                face.parse::<u16>()
                    .map_err(|_| format!("{face} is no face"))
            });
            Step::Faces(faces.collect::<Result<_, _>>()?)
        }
        _ => Step::Command(text.trim().into(), Vec::new()),
    };
    steps.push((line, step));
    Ok(())
}

fn reply(line: usize, text: &str) -> Result<Reply, String> {
    let parts = text
        .strip_prefix(['?', '!'])
        .and_then(|rest| rest.split_once('>'));
    let (question, answer) = parts.ok_or("write a question as `?KIND FIELD=VALUE > ANSWER`")?;
    let mut fields = words(question)?;
    Ok(Reply {
        line,
        kind: fields.remove(0),
        fields,
        answer: answer.trim().into(),
        is_refused: text.starts_with('!'),
    })
}

/// At least one word, quoted as in a shell.
fn words(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| format!("cannot read {text:?} as words"))
}
