//! Spells that a sentence casts: `The imp casts Invisibility on itself`.

use super::asides::{self, Asides};
use super::{Borrowed, PrintedCasting, PrintedSpell, cost_through, names};
use crate::import::feature::manual::Manual;
use crate::import::pattern::Pattern;
use crate::model::dnd5e::{Cost, Feature, FeatureKind, Known, Limit};
use crate::words::Text;

/// Where a run of names stops.
static AFTER_NAMES: Pattern = Pattern::new(concat!(
    r" spells?\b| twice| on | in response| at will| as an? | once\b|,? (?:requiring|using|targeting)\b",
    r"|,? (?:and|but) (?:it|the|has|then|can|uses|makes|moves)\b|,? or\(\d+\)",
    r"|,? with (?:no|an?|its|the) |,? without (?:[a-z]+ing|an?y?|[a-z ]*components)\b|[.:]|$",
));

/// `text` has no lists. Whatever else it says goes in `manual`.
pub fn read(text: &str, feature: &Feature, casting: &mut PrintedCasting, manual: &mut Manual) {
    static EACH_ONCE: Pattern = Pattern::new("finish a long rest before .* cast that spell again");
    let mut asides = Asides::default();
    let text = asides.take_from(text);
    let cost = match EACH_ONCE.is_in(&text) {
        true => Cost::Uses(Limit::PerDay(1)),
        false => cost_through(feature),
    };
    let mut reader = Reader {
        asides,
        cost,
        feature,
        is_about_casting: text.contains("spellcasting") || casting.figures.are_given(),
        casting,
        manual,
    };
    for sentence in text.split('.').map(str::trim) {
        if !EACH_ONCE.is_in(sentence) {
            reader.sentence(sentence);
        }
    }
}

/// The built-in spells that follow the word `cast`.
pub fn names_in(prose: &str) -> impl Iterator<Item = Text> {
    static CAST: Pattern = Pattern::new(r"\bcasts? (?:the )?");
    let mut asides = Asides::default();
    let text = asides.take_from(prose);
    let after = CAST.find(&text).map_or("", |found| found.after);
    let (spells, _) = names::read(split_after_names(after).0, &asides, &Cost::AtWill);
    let names = spells.into_iter().map(|known| known.spell);
    names.filter(|name| names::is_built_in(name))
}

fn split_after_names(text: &str) -> (&str, &str) {
    let end = AFTER_NAMES.find(text).map_or(0, |found| found.before.len());
    text.split_at(end)
}

struct Reader<'a> {
    asides: Asides,
    cost: Cost,
    feature: &'a Feature,
    /// Only then is a name that Fray does not know taken for a spell's.
    is_about_casting: bool,
    casting: &'a mut PrintedCasting,
    manual: &'a mut Manual,
}

impl Reader<'_> {
    fn sentence(&mut self, sentence: &str) {
        static USUAL: Pattern = Pattern::new(concat!(
            r"spell ?casting ability|spellcaster|spell save|components|following [a-z ]*spells",
            r"|can't take this action again|before combat|regains its (?:expended )?spell slots",
        ));
        static SWAP: Pattern<1> = Pattern::new("^it can replace one .*? with (.*)");
        if self.casts(sentence).is_some() {
            return;
        }
        let has_spells = !self.casting.spells.is_empty();
        if let Some([others]) = SWAP.groups(sentence).filter(|_| has_spells) {
            let (spells, _) = names::read(others, &self.asides, &self.cost);
            self.add(spells);
        } else if let Some(span) = asides::duration(sentence) {
            for spell in &mut self.casting.spells {
                spell.known.variation.lasts = Some(span);
            }
        } else if !USUAL.is_in(sentence) {
            self.manual.note(sentence);
        }
    }

    /// `None` unless the creature itself casts in this sentence.
    fn casts(&mut self, sentence: &str) -> Option<()> {
        static CASTS: Pattern<2> = Pattern::new(concat!(
            r"^(?:response[:—] ?)?(?:([^,]*), )?(<self>)(?: touches [^,]* and)? ",
            r"(?:(?:can )?uses? (?:its )?(?:innate )?spellcasting to cast|(?:can )?(?:innately )?casts?) ",
        ));
        static NOT_ITSELF: Pattern = Pattern::new(
            r"^(?:if|when|whenever|while|until|once|trigger|an?|any|each)\b|\b(?:can't|cannot|that|who)\b",
        );
        static FOLLOWING: Pattern<1> =
            Pattern::new("^(?:one of )?the following spells[^:]*: ?(.+)");
        let found = CASTS.find(sentence)?;
        let [proviso, subject] = found.groups;
        if NOT_ITSELF.is_in(subject) {
            return None;
        }
        if let Some(borrowed) = self.borrowed(found.after) {
            self.casting.borrows = Some((borrowed, self.cost.clone()));
            return Some(());
        }
        let object = FOLLOWING
            .groups(found.after)
            .map_or(found.after, |[list]| list);
        let (list, rest) = split_after_names(object.trim_start_matches("the "));
        let (mut spells, unread) = names::read(list, &self.asides, &self.cost);
        let is_built_in = |known: &Known| names::is_built_in(&known.spell);
        let are_spells = self.is_about_casting || spells.iter().all(is_built_in);
        if spells.is_empty() || !unread.is_empty() || !are_spells {
            return None;
        }
        if !proviso.is_empty() && !proviso.starts_with("as a") && !self.casting.needs_coven {
            self.manual.add("when it may be used");
        }
        self.read_manner(rest, &mut spells);
        self.drop_repeats(&mut spells);
        self.add(spells);
        Some(())
    }

    /// For a legendary action that casts `a cantrip` or `a spell from its list`.
    fn borrowed(&self, object: &str) -> Option<Borrowed> {
        static AT_WILL: Pattern = Pattern::new("^(?:an?|one of its) at[- ]will spells?$");
        static PREPARED: Pattern = Pattern::new(
            "^a spell from (?:its|his|her) list of prepared spells, using a spell slot",
        );
        match object {
            _ if self.feature.kind == FeatureKind::Trait => None,
            "a cantrip" | "one cantrip" | "one of its cantrips" => Some(Borrowed::Cantrips),
            _ if AT_WILL.is_in(object) => Some(Borrowed::AtWill),
            _ if PREPARED.is_in(object) => Some(Borrowed::Prepared),
            _ => None,
        }
    }

    /// What follows the names.
    fn read_manner(&mut self, rest: &str, spells: &mut [Known]) {
        static USUAL: Pattern = Pattern::new(concat!(
            r"^ spells?\b|\(\d+\)|(?:requiring|with|without) [a-z, ]*?components| at will",
            r"|using (?:the same|<ability> as)[a-z ]*? spell ?casting ability(?: as (?:innate )?spellcasting)?",
            r"|in response to [a-z' ]*trigger| on that creature|has the following.*",
        ));
        static CLAUSE: Pattern = Pattern::new(r",|\band\b");
        let rest = USUAL.replace(rest, ",");
        for clause in CLAUSE.split(&rest).map(str::trim) {
            let variations = spells.iter_mut().map(|known| &mut known.variation);
            if matches!(clause, "on itself" | "on himself" | "on herself") {
                variations.for_each(|variation| variation.self_only = true);
            } else if let Some(span) = asides::duration(clause) {
                variations.for_each(|variation| variation.lasts = Some(span));
            } else if clause == "twice" {
                self.manual.add("a second spell, which you cast `free`");
            } else if clause.starts_with("once") || clause.contains(" times") {
                self.manual.add("how often it may be used");
            } else {
                self.manual.note(clause);
            }
        }
    }

    /// Some formats list the spells of a sentence again below it. The sentence says more, unless
    /// only the list has the limit.
    fn drop_repeats(&mut self, spells: &mut Vec<Known>) {
        let has_limit = self.feature.limit.is_some();
        let listed = &mut self.casting.spells;
        listed.retain(|PrintedSpell { known, .. }| {
            let is_repeat = spells.iter().any(|each| each.spell == known.spell);
            !is_repeat || !has_limit && known.cost != Cost::AtWill
        });
        spells.retain(|each| listed.iter().all(|it| it.known.spell != each.spell));
    }

    fn add(&mut self, spells: Vec<Known>) {
        let printed = |known| PrintedSpell {
            known,
            listed_level: None,
        };
        self.casting.spells.extend(spells.into_iter().map(printed));
    }
}
