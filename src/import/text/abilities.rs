//! The table of abilities, whichever way it was laid out.

use std::collections::VecDeque;

use crate::import::Draft;
use crate::import::pattern::Pattern;
use crate::import::prose::ability;
use crate::model::dnd5e::Ability;

/// Whether the line is part of the table. One with only figures is, if the table `is_open`.
pub fn is_row(line: &str, is_open: bool) -> bool {
    static ROW: Pattern = Pattern::new(r"^(?i-u:<ability>|ability|score|mod|save|[-+\d(),:/ ])+$");
    ROW.is_in(line) && (is_open || line.contains(char::is_alphabetic))
}

/// Each score goes to the first ability that was named and still lacks one, which suits rows and
/// columns alike.
pub fn read(table: &str, draft: &mut Draft) {
    static CELL: Pattern<3> = Pattern::new(r"((?i-u:<ability>))|(\( ?)?([-+]?\d+)");
    let mut named = VecDeque::new();
    let mut scored: Vec<(Ability, Vec<&str>)> = Vec::new();
    for [name, bracket, figure] in CELL.all(table) {
        if let Some(ability) = ability(name) {
            named.push_back(ability);
        } else if bracket.is_empty()
            && !figure.starts_with(['+', '-'])
            && let Some(ability) = named.pop_front()
        {
            draft.scores[ability as usize] = figure.to_owned();
            scored.push((ability, Vec::new()));
        } else if let Some((_, modifiers)) = scored.last_mut() {
            modifiers.push(figure);
        }
    }
    // A save follows each ability's modifier, or a row of saves follows the row of modifiers.
    let row = scored
        .last()
        .filter(|(_, modifiers)| modifiers.len() == 12)
        .map(|(_, modifiers)| &modifiers[6..]);
    let saves = scored
        .iter()
        .enumerate()
        .filter_map(|(place, (ability, modifiers))| {
            let save = row.map_or(modifiers.get(1).filter(|_| modifiers.len() == 2), |row| {
                row.get(place)
            })?;
            Some(format!("{ability} {save}"))
        });
    draft.saves = saves.collect::<Vec<_>>().join(", ");
}
