//! Stat blocks as text, in the layout of either edition: from a PDF or a web page, in Markdown or from Homebrewery.

mod abilities;
mod entries;
mod lines;
#[cfg(test)]
mod tests;

use self::lines::Line;
use super::pattern::Pattern;
use super::{Draft, Haul, Progress, Reading, gather};
use crate::words::{capitalised, refuse};

/// Each line is held apart, at many times the size of a short one.
const MOST_LINES: usize = 2_000_000;

static LABEL: Pattern<1> = Pattern::new(concat!(
    "^(?i)(armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|senses|languages|gear|challenge",
    "(?: rating)?|cr|proficiency bonus|(?:damage |condition )?(?:resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies)))",
    "(?::? |:|$)",
));

/// Reads every stat block in the text, and passes over whatever is between them.
pub fn read(text: &str, progress: Progress) -> Reading {
    // This spares a large file of some other kind from being taken apart.
    static HAS_AC: Pattern = Pattern::new(r"(?:^|[\n\r>;])[^\na-zA-Z]*(?i:armou?r\s+class|ac)(?:[^a-zA-Z]|$)");
    if !HAS_AC.is_in(text) {
        return Ok(None);
    }
    if text.lines().nth(MOST_LINES).is_some() {
        refuse!("it has more than {MOST_LINES} lines; import it in parts");
    }
    let lines = lines::read(text);
    let starts: Vec<Start> = (0..lines.len()).filter_map(|place| Start::at(&lines, place)).collect();
    if starts.is_empty() {
        return Ok(None);
    }
    let ends = starts.iter().skip(1).map(|next| next.name).chain([lines.len()]);
    let candidates = starts.iter().zip(ends).map(|(start, end)| draft(&lines, start, end).into());
    Ok(Some(("stat block text", Haul::Dnd5e(gather(candidates, progress)?))))
}

/// Adds the entries that would stand under a heading such as `actions`.
pub fn read_section(heading: &str, text: &str, draft: &mut Draft) {
    entries::read(&lines::read(&format!("{}\n{text}", capitalised(heading))), draft);
}

/// The places of a stat block's first lines. It is found by its AC, which every layout puts near the top.
struct Start {
    name: usize,
    kind: Option<usize>,
    figures: usize,
}

impl Start {
    fn at(lines: &[Line], place: usize) -> Option<Self> {
        static AC: Pattern = Pattern::new(r"^(?i:armou?r class\b|ac:? \d|ac$)");
        static HP: Pattern = Pattern::new(r"^(?i:hit points|hp)\b| (?:Hit Points|HP):? \d");
        static KIND: Pattern = Pattern::new(r"^(?i:<size>) [^.]*$");
        static LEADS: Pattern = Pattern::new(r"^(?i:hit points|hp|initiative|speed|challenge|cr):? [-+]?\d");
        if !AC.is_in(&lines[place].text) {
            return None;
        }
        let leading = lines[..place].iter().rev().take(3).take_while(|line| LEADS.is_in(&line.text));
        let (ac, place) = (place, place - leading.count());
        // An alignment can wrap on to a line of its own.
        let is_kind =
            |&above: &usize| KIND.is_in(&lines[above].text) && (above + 1 == place || lines[above].text.contains(','));
        let kind = (place.saturating_sub(2)..place).rev().find(is_kind).filter(|&kind| kind > 0);
        let has_hp = lines[place..].iter().take(ac - place + 5).any(|line| HP.is_in(&line.text));
        let has_other_kind = place > 1 && lines[place - 2].heading > 0 && lines[place - 1].heading == 0;
        let kind = kind.or((has_hp && has_other_kind).then(|| place - 1));
        (kind.is_some() || has_hp).then(|| Self { name: kind.unwrap_or(place).saturating_sub(1), kind, figures: place })
    }
}

fn draft(lines: &[Line], start: &Start, end: usize) -> Draft {
    let mut draft = Draft {
        name: if start.name < start.figures { lines[start.name].text.clone() } else { String::new() },
        kind: start.kind.map(|kind| lines[kind].text.clone()).unwrap_or_default(),
        page: lines[start.name].page,
        ..Draft::default()
    };
    let body = lines.get(start.figures..end).unwrap_or_default();
    let body = &body[..body.iter().position(|line| line.is_last).map_or(body.len(), |last| last + 1)];
    let rest = read_figures(body, &mut draft);
    entries::read(rest, &mut draft);
    draft
}

/// Reads the labelled lines and the abilities, and returns the lines after them.
fn read_figures<'a>(lines: &'a [Line], draft: &mut Draft) -> &'a [Line] {
    static SHARED_LINE: Pattern<1> = Pattern::new(r" ((?:Initiative|Hit Points|HP|Speed|Proficiency Bonus):? [-+]?\d)");
    let (mut fields, mut abilities) = (Vec::<(String, String)>::new(), String::new());
    let (mut used, mut in_table) = (0, false);
    for line in lines {
        let is_closed = |label: &str| line.after_gap || in_table || is_rating(label);
        let open = fields.last_mut().filter(|(label, value)| value.is_empty() || !is_closed(label));
        let is_entry = entries::is_titled(&line.text) && !is_field(&line.text);
        if entries::section(line).is_some() || is_entry {
            break;
        } else if LABEL.is_in(&line.text) {
            in_table = false;
            for field in SHARED_LINE.replace(&line.text, "\n$1").lines().filter_map(|field| LABEL.find(field)) {
                fields.push((field.groups[0].to_lowercase(), field.after.to_owned()));
            }
        } else if abilities::is_row(
            &line.text,
            !abilities.is_empty() && open.as_ref().is_none_or(|(_, value)| is_whole(value)),
        ) {
            (abilities, in_table) = (abilities + " " + &line.text, true);
        } else if line.bold.is_some() && line.text.contains('.') {
            break;
        } else if let Some((_, value)) = open.filter(|_| line.bold.is_none()) {
            lines::unwrap_on_to(value, &line.text);
        }
        used += 1;
    }
    abilities::read(&abilities, draft);
    for (label, value) in fields {
        let field = match label.trim_start_matches("damage ").trim_start_matches("condition ") {
            "armor class" | "armour class" | "ac" => &mut draft.ac,
            "hit points" | "hp" => &mut draft.hp,
            "speed" => &mut draft.speed,
            "initiative" => &mut draft.initiative,
            "saving throws" | "saves" => &mut draft.saves,
            "skills" => &mut draft.skills,
            "senses" => &mut draft.senses,
            "resistance" | "resistances" => &mut draft.resistances,
            "immunity" | "immunities" => &mut draft.immunities,
            "vulnerability" | "vulnerabilities" => &mut draft.vulnerabilities,
            label if is_rating(label) => &mut draft.cr,
            _ => continue,
        };
        *field += if field.is_empty() { "" } else { "; " };
        *field += value.trim().trim_end_matches([',', ';']);
    }
    &lines[used..]
}

/// `Senses: ...` and `Languages Common.` are no traits, though they look it.
fn is_field(line: &str) -> bool {
    line.starts_with("Languages")
        || LABEL.find(line).is_some_and(|found| line[found.groups[0].len()..].starts_with(':'))
}

fn is_rating(label: &str) -> bool {
    label == "cr" || label.starts_with("challenge")
}

/// Whether a field's value can end here. If not, a number on the next line belongs to it rather than to an ability.
fn is_whole(value: &str) -> bool {
    !value.is_empty() && !value.ends_with(char::is_alphabetic) || value.ends_with("ft") || value.ends_with("feet")
}
