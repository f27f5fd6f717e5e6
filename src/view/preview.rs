//! What a line would do, in a few words.

use super::{Describe, Ink, Row, question};
use crate::engine::{Ask, Run};
use crate::words::Text;

/// What a correction would leave out, what the line logs, then the first question that it would
/// newly raise.
pub fn preview<G: Describe>(run: &Run<G>, open: &[Ask<G>], already_told: &[&Text]) -> Row {
    let left_out = run
        .left_out
        .iter()
        .map(|text| (Ink::Warn, text.to_string()));
    let played = run.log.iter().filter(|entry| {
        !run.left_out.contains(&entry.text) && !already_told.contains(&&entry.text)
    });
    let played = played.map(|entry| (entry.tone.into(), entry.text.to_string()));
    let mut parts: Vec<(Ink, String)> = left_out.chain(played).take(6).collect();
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
