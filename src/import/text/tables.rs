//! Markdown tables that have the labels in one row and their figures in the next.

use std::borrow::Cow;

use super::{abilities, figures};
use crate::import::pattern::Pattern;

/// Writes `| AC | HP |` over `| 13 | 18 |` as a line for each label.
pub fn unfolded(text: &str) -> Cow<'_, str> {
    static TABLE: Pattern<2> = Pattern::new(
        r"(?m)^[> ]*\|((?:[^\n]*\|)?[ *]*(?i-u:armou?r class|ac)[ *]*\|[^\n]*)\n[> ]*\|[-:| ]+\n[> ]*\|([^\n]*)",
    );
    let mut written = String::new();
    let mut rest = text;
    while let Some(found) = TABLE.find(rest) {
        let [labels, values] = found
            .groups
            .map(|row| row.trim_end().trim_end_matches('|').split('|'));
        let labels = labels.map(|label| label.trim_matches([' ', '*']));
        if labels
            .clone()
            .all(|label| figures::is_label(label) || abilities::is_row(label, false))
        {
            written += found.before;
            written.extend(
                labels
                    .zip(values)
                    .flat_map(|(label, value)| [label, " ", value, "\n"]),
            );
        } else {
            written += &rest[..rest.len() - found.after.len()];
        }
        rest = found.after;
    }
    if written.is_empty() {
        rest.into()
    } else {
        (written + rest).into()
    }
}
