//! The lines of a history file that may be of format 1, of the present format, or of both.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::store::format_1::shapes::Input;
use crate::store::history::Line as FileLine;
use crate::store::{LineRef, Place};

pub struct Line {
    pub link: LineRef,
    pub content: Content,
}

pub enum Content {
    Step(Step),
    Undoing(Undoing),
    /// A line of the present format, which stays as it is.
    Present {
        bytes: Vec<u8>,
        outline: Outline,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub previous: Option<LineRef>,
    pub earlier: Option<LineRef>,
    #[serde(rename = "step")]
    pub input: Input,
    /// Left as text until it is wanted: reading the log needs no patch.
    pub patch: Box<RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undoing {
    pub undone: LineRef,
    pub below: Option<LineRef>,
}

#[derive(Deserialize)]
pub struct Outline {
    pub place: Place,
    /// The old line that it was converted from.
    pub was: Option<LineRef>,
}

/// Finds a line's number from a link. Lines of format 1 can be alike, so the offset chooses among
/// them. If that is out of date, as it is once line ends have been changed, the latest is taken.
#[derive(Default)]
pub struct Numbers {
    by_link: HashMap<(u64, (u64, u32)), usize>,
    by_identity: HashMap<(u64, u32), usize>,
}

impl Numbers {
    pub fn insert(&mut self, link: LineRef, number: usize) {
        self.by_link
            .insert((link.offset(), link.identity()), number);
        self.by_identity.insert(link.identity(), number);
    }

    pub fn get(&self, link: LineRef) -> Option<usize> {
        let exact = self.by_link.get(&(link.offset(), link.identity()));
        exact.or(self.by_identity.get(&link.identity())).copied()
    }
}

/// Every line that can be read, in order.
#[derive(Default)]
pub struct Lines {
    pub all: Vec<Line>,
    /// By the links of format 1.
    pub numbers: Numbers,
    /// For each line that is an old step, the number of the step before it, if that is here.
    pub previous: Vec<Option<usize>>,
}

impl Lines {
    pub fn read(file: &[u8]) -> Self {
        let mut lines = Self::default();
        let mut offset = 0;
        for found in file.split_inclusive(|&byte| byte == b'\n') {
            if let Some(line) = read_line(offset, found) {
                lines.push(line);
            }
            offset += found.len() as u64;
        }
        lines
    }

    fn push(&mut self, line: Line) {
        let (previous, old_link) = match &line.content {
            Content::Step(step) => (step.previous, Some(line.link)),
            Content::Undoing(_) => (None, Some(line.link)),
            Content::Present { outline, .. } => (None, outline.was),
        };
        self.previous
            .push(previous.and_then(|link| self.numbers.get(link)));
        if let Some(link) = old_link {
            self.numbers.insert(link, self.all.len());
        }
        self.all.push(line);
    }

    pub fn has_old(&self) -> bool {
        self.all.iter().any(Line::is_old)
    }

    pub fn step(&self, number: usize) -> Option<&Step> {
        match &self.all.get(number)?.content {
            Content::Step(step) => Some(step),
            _ => None,
        }
    }

    /// The old steps with their numbers.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (usize, &Step)> {
        (0..self.all.len()).filter_map(|number| Some((number, self.step(number)?)))
    }
}

impl Line {
    pub fn is_old(&self) -> bool {
        !matches!(self.content, Content::Present { .. })
    }
}

fn read_line(offset: u64, found: &[u8]) -> Option<Line> {
    let line = FileLine::new(offset, found);
    if line.fits_its_sum() {
        let outline = serde_json::from_slice(&line.bytes).ok()?;
        let content = Content::Present {
            bytes: line.bytes,
            outline,
        };
        return Some(Line {
            link: line.link,
            content,
        });
    }
    read_old_line(&line).or_else(|| {
        // 0.1.0 wrote straight after a line that a crash had torn. No string can hold an opening.
        let opens = |at: &usize| {
            let rest = &found[*at..];
            rest.starts_with(b"{\"previous\":") || rest.starts_with(b"{\"undone\":")
        };
        let start = (1..found.len()).rfind(opens)?;
        read_old_line(&FileLine::new(offset + start as u64, &found[start..]))
    })
}

fn read_old_line(line: &FileLine) -> Option<Line> {
    let content = match serde_json::from_slice(&line.bytes) {
        Ok(step) => Content::Step(step),
        Err(_) => Content::Undoing(serde_json::from_slice(&line.bytes).ok()?),
    };
    Some(Line {
        link: line.link,
        content,
    })
}
