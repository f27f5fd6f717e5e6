//! What `help` and the list of topics say of L5R's conditions and techniques.

use super::techniques;
use crate::command::l5r::catalog;
use crate::command::{Commands, Context, Subject, TopicKind};
use crate::model::l5r::L5r;
use crate::view::help::heading;
use crate::view::{Ink, Row};
use crate::words::{Slug, capitalised};

pub(super) fn summary(context: Context<L5r>, subject: &Subject) -> String {
    let id = Slug::new(&subject.name);
    if subject.kind == TopicKind::Condition {
        return L5r::condition_in_words(context, &id);
    }
    match catalog::named(context, &id) {
        Ok(technique) => technique.map(|it| it.summary()).unwrap_or_default(),
        Err(why) => why.to_string(),
    }
}

pub(super) fn page(context: Context<L5r>, subject: &Subject) -> Vec<Row> {
    let id = Slug::new(&subject.name);
    if subject.kind != TopicKind::Condition {
        return techniques::explained(context, &id);
    }
    let how = match &*id {
        "compromised" => "A creature has it while its strife is above its composure.".into(),
        "incapacitated" => "A creature has it while its fatigue is above its endurance.".into(),
        "dying" => "A critical strike gives it, or `condition WHO dying ROUNDS`.".into(),
        _ => format!("`condition WHO {id}` gives it, and `clear WHO {id}` ends it."),
    };
    vec![
        heading(subject),
        Row::plain(capitalised(&summary(context, subject))),
        Row::new(Ink::Faint, how),
    ]
}
