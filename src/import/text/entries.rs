//! Parts the lower half of a stat block into its traits and actions.

use super::lines::{Line, unwrap_on_to};
use crate::import::pattern::Pattern;
use crate::import::prose::legendary_uses;
use crate::import::{Draft, Entry};
use crate::model::dnd5e::Slot;

/// `Keen Hearing and Smell.`, `Web (Recharge 5-6).`
static TITLE: Pattern<1> = Pattern::new(concat!(
    r"^(\p{Lu}[\p{L}'/!-]*(?:,? (?:\p{Lu}[\p{L}'/!-]*|of|the|and|or|an?|in|on|to|with|from|for|by|\+\d))*",
    r"(?: ?\([^()]*\))*)\.(?: |$)",
));

pub fn is_titled(text: &str) -> bool {
    TITLE.is_in(text)
}

/// The section that the line is the heading of.
pub fn section(line: &Line) -> Option<Slot> {
    let sections = [
        ("traits", Slot::Trait),
        ("actions", Slot::Action),
        ("bonus actions", Slot::Bonus),
        ("reactions", Slot::Reaction),
        ("legendary actions", Slot::Legendary),
        ("mythic actions", Slot::Legendary),
        ("lair actions", Slot::Lair),
    ];
    let heading = line.text.trim_end_matches(':');
    let found = sections.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(heading));
    found.filter(|_| line.is_heading || heading.starts_with(char::is_uppercase)).map(|(_, slot)| slot)
}

pub fn read(lines: &[Line], draft: &mut Draft) {
    let (mut slot, mut preface) = (Slot::Trait, String::new());
    let mut open: Option<Entry> = None;
    let mut lists_spells = false;
    for line in without_next_headings(lines) {
        let is_fresh =
            line.after_gap || lists_spells || open.as_ref().is_none_or(|entry| entry.text.ends_with(['.', ':']));
        if let Some(next) = section(line) {
            slot = next;
            draft.entries.extend(open.take());
        } else if line.is_heading {
            break;
        } else if let Some((name, text)) = title(line, is_fresh) {
            draft.entries.extend(open.replace(Entry { slot, name: name.to_owned(), text: text.to_owned() }));
            lists_spells = false;
        } else if !is_page_number(line, open.as_ref()) {
            // A list of spells has no full stop to show where it ends.
            lists_spells |= is_spell_list(&line.text);
            unwrap_on_to(open.as_mut().map_or(&mut preface, |entry| &mut entry.text), &line.text);
        }
    }
    draft.entries.extend(open);
    draft.legendary_actions = legendary_uses(&preface);
}

/// The name and the text of the entry that starts on this line. `is_fresh` if the line above ended a sentence.
fn title(line: &Line, is_fresh: bool) -> Option<(&str, &str)> {
    static ATTACK: Pattern<2> = Pattern::new(r"^(\p{Lu}[^.:]*)[.:] ((?:Melee|Ranged) [A-Za-z ]*Attack(?: Roll)?:.*)");
    static AFTER_BOLD: Pattern<1> = Pattern::new(r"^((?: ?\([^()]*\))*)[.: ]*");
    static NOT_A_NAME: Pattern = Pattern::new("^(?:Hit|Failure|Success|Trigger|Response|Legendary Action Uses)(?::|$)");
    if is_spell_list(&line.text) || NOT_A_NAME.is_in(&line.text) {
        return None;
    }
    if let Some(bold) = &line.bold
        && let Some(found) = line.text.strip_prefix(bold.as_str()).and_then(|rest| AFTER_BOLD.find(rest))
    {
        return Some((&line.text[..bold.len() + found.groups[0].len()], found.after));
    }
    let titled = TITLE.find(&line.text).filter(|_| is_fresh).map(|found| (found.groups[0], found.after));
    titled.or_else(|| ATTACK.groups(&line.text).map(|[name, text]| (name, text)))
}

fn is_spell_list(text: &str) -> bool {
    static LIST: Pattern = Pattern::new(r"^(?i:at will|\d+/day(?: each)?|cantrips[^:]*|\d[a-z]{2} level[^:]*):");
    LIST.is_in(text)
}

fn is_page_number(line: &Line, open: Option<&Entry>) -> bool {
    line.text.parse::<u16>().is_ok() && open.is_none_or(|entry| !entry.text.ends_with("DC"))
}

/// Plain text does not mark the headings above the next stat block, so they trail this one.
fn without_next_headings(mut lines: &[Line]) -> &[Line] {
    while let [.., above, last] = lines
        && last.text.starts_with(char::is_uppercase)
        && last.text.split(' ').count() <= 4
        && !last.text.contains(['.', ':', ',', '('])
        && !above.text.ends_with([',', '-'])
    {
        lines = &lines[..lines.len() - 1];
    }
    lines
}
