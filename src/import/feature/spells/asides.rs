//! What stands in brackets after a spell's name.

use super::preamble;
use crate::import::pattern::Pattern;
use crate::model::dnd5e::{Known, Span};

pub const BEFORE_COMBAT: &str = "cast before the fight";

static NUMBER: Pattern<1> = Pattern::new(r"\((\d+)\)");

/// An aside has commas and full stops of its own, so it is taken out while a text is cut up.
#[derive(Default)]
pub struct Asides(Vec<String>);

impl Asides {
    /// The text with a number in each pair of brackets.
    pub fn take_from(&mut self, mut text: &str) -> String {
        static ASIDE: Pattern<1> = Pattern::new(r" ?\(([^()]*)\)");
        let mut numbered = String::new();
        while let Some(found) = ASIDE.find(text) {
            numbered += &format!("{}({})", found.before, self.0.len());
            self.0.push(found.groups[0].into());
            text = found.after;
        }
        numbered + text
    }

    /// The text with its asides in the place of their numbers.
    pub fn put_back(&self, mut text: &str) -> String {
        let mut whole = String::new();
        while let Some(found) = NUMBER.find(text) {
            let place = found.groups[0].parse::<usize>().ok();
            let aside = place.and_then(|place| self.0.get(place));
            whole += &format!(
                "{} ({})",
                found.before,
                aside.map_or(found.groups[0], String::as_str)
            );
            text = found.after;
        }
        whole + text
    }

    /// Reads those whose numbers stand in `item` on to its spell.
    pub fn read(&self, item: &str, known: &mut Known) {
        let places = NUMBER
            .all(item)
            .filter_map(|[place]| place.parse::<usize>().ok());
        let asides = places.filter_map(|place| self.0.get(place));
        let mut notes = Vec::new();
        for clause in asides.flat_map(|aside| aside.split([',', ';'])) {
            let clause = clause.trim().trim_start_matches("and ");
            notes.extend(read_clause(clause, known));
        }
        known.variation.note = notes.join(", ").into();
    }
}

/// Returns a note, if the clause is not one that the rules run.
fn read_clause<'a>(clause: &'a str, known: &mut Known) -> Option<&'a str> {
    static LEVEL: Pattern<1> = Pattern::new(
        r"^(?:cast )?(?:as an? |at )?(?:level )?([1-9])(?:[a-z]{2}[- ]level)?(?: version| spell)?$",
    );
    static UNBROKEN: Pattern = Pattern::new("^no concentration(?: required)?$");
    static NO_TEMP_HP: Pattern =
        Pattern::new("^no temporary hit points(?: gained from the spell)?$");
    static NEITHER: Pattern =
        Pattern::new("^no concentration or temporary hit points required to maintain the spell$");
    static RECAST: Pattern = Pattern::new("^ends early if (?:it|<itself>) casts the spell again$");
    static TRACKLESS: Pattern = Pattern::new("^(?:it|<itself>) leaves no tracks while invisible$");
    let variation = &mut known.variation;
    if let Some([level]) = LEVEL.groups(clause).filter(|_| clause.contains("level")) {
        known.level = level.parse().ok();
    } else if let Some(span) = duration(clause) {
        variation.lasts = Some(span);
    } else if clause == "self only" {
        variation.self_only = true;
    } else if UNBROKEN.is_in(clause) || NEITHER.is_in(clause) {
        variation.no_concentration = true;
    } else if NO_TEMP_HP.is_in(clause) {
        variation.no_temp_hp = true;
    } else if RECAST.is_in(clause) {
        variation.ends_the_last = true;
    } else if clause == "included in ac" {
        return Some("already in its AC");
    } else if clause == "cast before combat" {
        return Some(BEFORE_COMBAT);
    } else if TRACKLESS.find(clause).is_some() {
        return Some("no tracks");
    } else if !clause.is_empty() && !preamble::is_a_figure(clause) {
        return Some(clause);
    }
    None
}

/// `lasts 24 hours`, `24-hour duration`, or `the spell's duration is 24 hours`.
pub fn duration(clause: &str) -> Option<Span> {
    static LASTS: Pattern<2> =
        Pattern::new(r"^(?:lasts|the (?:spell's )?duration is) (\d+) (minute|hour|day)s?$");
    static DURATION: Pattern<2> = Pattern::new(r"^(\d+)-(minute|hour|day) duration$");
    let [count, unit] = LASTS.groups(clause).or_else(|| DURATION.groups(clause))?;
    let count = count.parse().ok().filter(|&count| count > 0)?;
    Some(match unit {
        "minute" => Span::Minutes(count),
        "hour" => Span::Hours(count),
        _ => Span::Days(count),
    })
}
