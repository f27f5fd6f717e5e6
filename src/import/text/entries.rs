//! Parts the lower half of a stat block into its traits and actions.

use super::lines::{Line, unwrap_on_to};
use crate::import::pattern::Pattern;
use crate::import::prose::{legendary_uses, uses_in_heading};
use crate::import::{Draft, PrintedFeature};
use crate::model::dnd5e::FeatureKind;

/// `Keen Hearing and Smell.`, `Web (Recharge 5-6).`
static TITLE: Pattern<1> = Pattern::new(concat!(
    r"^(\p{Lu}[\p{L}'/!-]*(?:,? (?:\p{Lu}[\p{L}'/!-]*|of|the|and|or|an?|in|on|to|with|from|for|by|\+\d))*",
    r"(?: ?\([^()]*\))*)(?:\.(?: |$)|: )",
));

/// A line of the upper half, such as `Alignment: any`, can look like a title too. It is no
/// sentence.
pub fn is_titled(text: &str) -> bool {
    TITLE.is_in(text) && text.contains('.')
}

/// The section that the line is the heading of.
pub fn section_of(line: &Line) -> Option<FeatureKind> {
    let sections = [
        ("traits", FeatureKind::Trait),
        ("special traits", FeatureKind::Trait),
        ("special abilities", FeatureKind::Trait),
        ("features", FeatureKind::Trait),
        ("actions", FeatureKind::Action),
        ("action", FeatureKind::Action),
        ("attacks", FeatureKind::Action),
        ("bonus action", FeatureKind::Bonus),
        ("reaction", FeatureKind::Reaction),
        ("bonus actions", FeatureKind::Bonus),
        ("reactions", FeatureKind::Reaction),
        ("legendary actions", FeatureKind::Legendary),
        ("mythic actions", FeatureKind::Legendary),
        ("lair actions", FeatureKind::Lair),
    ];
    let heading = line
        .text
        .split(" (")
        .next()
        .filter(|_| line.text.ends_with(')'))
        .unwrap_or(&line.text)
        .trim_end_matches(':');
    let found = sections
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(heading));
    found
        .filter(|_| line.heading > 0 || heading.starts_with(char::is_uppercase))
        .map(|(_, section)| section)
}

pub fn read(lines: &[Line], draft: &mut Draft) {
    static LORE: Pattern =
        Pattern::new("^(?:Description|Regional Effects|(?:Monster Tags|Habitat|Environment):.*)$");
    let mut section = FeatureKind::Trait;
    let mut preface = String::new();
    let mut uses = None;
    let mut open: Option<PrintedFeature> = None;
    let mut lists_spells = false;
    let mut section_level = 0;
    for line in without_next_headings(lines) {
        let is_fresh = line.after_gap
            || lists_spells
            || open
                .as_ref()
                .is_none_or(|entry| entry.text.ends_with(['.', ':']));
        if let Some(next) = section_of(line) {
            (section, section_level) = (next, line.heading);
            draft.entries.extend(open.take());
            uses =
                uses.or(uses_in_heading(&line.text).filter(|_| section == FeatureKind::Legendary));
        } else if line.heading > 0 && !(1..line.heading).contains(&section_level)
            || LORE.is_in(&line.text)
        {
            break;
        } else if let Some((name, text)) = title(line, is_fresh, open.is_none()) {
            draft.entries.extend(open.replace(PrintedFeature {
                section,
                name: name.to_owned(),
                text: text.to_owned(),
            }));
            lists_spells = false;
        } else if !is_page_number(line, open.as_ref()) {
            // A list of spells has no full stop to show where it ends.
            lists_spells |= is_spell_list(&line.text);
            unwrap_on_to(
                open.as_mut().map_or(&mut preface, |entry| &mut entry.text),
                &line.text,
            );
        }
    }
    draft.entries.extend(open);
    draft.legendary_actions = legendary_uses(&preface).or(uses);
}

/// The name and the text of the entry that starts on this line. `is_fresh` if the line above ended
/// a sentence.
fn title(line: &Line, is_fresh: bool, is_first: bool) -> Option<(&str, &str)> {
    // These give a title away, whatever its capitals.
    static ATTACK: Pattern<2> = Pattern::new(
        r"^(\p{Lu}[^.:]*)[.:] ((?:Melee|Ranged) [A-Za-z ]*Attack(?: Roll)?:.*|\+\d+ to hit.*)",
    );
    static LIMITED: Pattern<2> =
        Pattern::new(r"^(\p{Lu}[^.:(]*\((?:Recharge|Costs|\d+/)[^()]*\))[.:] (.*)");
    static SHORT: Pattern<2> = Pattern::new(r"^(\p{Lu}[^ .:]*(?: [^ .:]+){0,3})\. (.*)");
    static AFTER_BOLD: Pattern<1> = Pattern::new(r"^((?: ?\([^()]*\))*)[.: ]*");
    static NOT_A_NAME: Pattern = Pattern::new(concat!(
        "^(?:Hit|Miss|Hit or Miss|Trigger|Response|Legendary Action Uses|[^.:]*(?:Failures?|Success|Saving Throw|Roll)",
        "|(?:Melee|Ranged|Weapon|Spell|Attack)[^.:]*Attack|Attack)(?::|$)",
    ));
    if line.heading > 0 {
        return Some((&line.text, ""));
    }
    if is_spell_list(&line.text) || NOT_A_NAME.is_in(&line.text) {
        return None;
    }
    if let Some(bold) = &line.bold
        && let Some(found) = line
            .text
            .strip_prefix(bold.as_str())
            .and_then(|rest| AFTER_BOLD.find(rest))
    {
        return Some((
            &line.text[..bold.len() + found.groups[0].len()],
            found.after.trim_start_matches(") "),
        ));
    }
    let titled = TITLE
        .find(&line.text)
        .filter(|_| is_fresh)
        .map(|found| (found.groups[0], found.after));
    let mut signs = [&ATTACK, &LIMITED]
        .into_iter()
        .chain(is_first.then_some(&SHORT));
    titled.or_else(|| {
        signs
            .find_map(|sign| sign.groups(&line.text))
            .map(|[name, text]| (name, text))
    })
}

fn is_spell_list(text: &str) -> bool {
    static LIST: Pattern = Pattern::new(
        r"^(?:(?i-u:at will|\d+/day(?: each)?)|(?i-u:cantrips|\d[a-z]{2} level)[^:]*):",
    );
    LIST.is_in(text)
}

fn is_page_number(line: &Line, open: Option<&PrintedFeature>) -> bool {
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
