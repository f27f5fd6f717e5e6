//! What a line would do, in a few words.

use super::{Describe, Ink, Row, question};
use crate::engine::{Ask, Run};

/// What it logs, then the first question that it would newly raise.
pub fn preview<G: Describe>(run: &Run<G>, open: &[Ask<G>]) -> Row {
    let mut parts: Vec<(Ink, String)> = run
        .log
        .iter()
        .take(6)
        .map(|entry| (entry.tone.into(), entry.text.to_string()))
        .collect();
    let mut raised = run
        .asks
        .iter()
        .filter(|ask| open.iter().all(|open| open.question != ask.question));
    if let Some(Ask { question, .. }) = raised.next() {
        let more = Some(raised.count())
            .filter(|&more| more > 0)
            .map(|more| format!(", and {more} more"))
            .unwrap_or_default();
        parts.push((
            Ink::Warn,
            format!("{}{}{more}", question.title, question::outlook(question)),
        ));
    }
    let separated = parts
        .into_iter()
        .flat_map(|part| [(Ink::Faint, " · ".into()), part]);
    Row(separated.skip(1).collect())
}
