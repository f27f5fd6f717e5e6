//! What a `cast` line that is still being typed has come to, and which spells it could mean.

use std::sync::Arc;

use super::calls;
use super::spell_names::{
    all_names, built_in_headings, find_spell, listed_names, name_key, own_headings, words_in_name,
};
use crate::command::args::is_count;
use crate::command::{Context, Found, profile_search, split, strings, who};
use crate::content::{Heading, Query};
use crate::model::dnd5e::{Creature, CreatureType, Dnd5e, Fill, Spell};
use crate::words::{Slug, Text, Token, Word, fold, quoted, tokens};

/// The words that any casting takes.
const FLAGS: [&str; 5] = ["by=", "level=", "free", "willing", "anyway"];
/// From this length a word also finds the spells of a school.
const SHORTEST_SCHOOL: usize = 3;

/// A `cast` line, as far as it is typed.
pub struct CastLine<'a> {
    context: Context<'a, Dnd5e>,
    pub caster: Option<&'a Creature>,
    /// Those that are no `KEY=VALUE`.
    words: Vec<String>,
    pairs: Vec<String>,
    /// The word that no space has ended yet.
    open_word: Option<Token>,
}

/// A spell that a search has found, and not yet read.
pub struct SpellMatch {
    pub name: Text,
    /// It is on the caster's list.
    pub is_listed: bool,
    /// It is from the library.
    pub is_own: bool,
}

impl<'a> CastLine<'a> {
    /// `None` for a line of another command.
    pub fn read(context: Context<'a, Dnd5e>, line: &str) -> Option<Self> {
        let (command, rest) = split::<Dnd5e>(line).ok()?;
        (command.name == "cast").then(|| Self::after_verb(context, rest))
    }

    fn after_verb(context: Context<'a, Dnd5e>, rest: &str) -> Self {
        let all = tokens(rest);
        let open_word = all.last().filter(|_| !rest.ends_with(' ')).cloned();
        let (pairs, words): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.pair().is_some());
        let by = pairs.iter().filter_map(|word| word.pair());
        let by = by.filter(|(key, _)| key.eq_ignore_ascii_case("by"));
        let roster = &context.campaign.roster;
        let named = by.filter_map(|(_, typed)| roster.get(who::one(roster, typed).ok()?));
        let caster = named.map(AsRef::as_ref).next();
        let written = |(key, value)| format!("{key}={}", quoted(value));
        Self {
            context,
            caster: caster.or(context.campaign.acting()),
            words: strings(words.iter().map(|word| &word.text)),
            pairs: pairs
                .iter()
                .filter_map(|it| it.pair())
                .map(written)
                .collect(),
            open_word,
        }
    }

    fn is_in_a_pair(&self) -> bool {
        self.open_word
            .as_ref()
            .is_some_and(|it| it.pair().is_some())
    }

    fn is_in_a_word(&self) -> bool {
        self.open_word.is_some() && !self.is_in_a_pair()
    }

    /// The spell that Enter would cast, and how many words name it.
    fn spell(&self) -> Option<(Arc<Spell>, usize)> {
        let count = words_in_name(self.context, &self.words);
        let typed = self.words.get(..count)?.join(" ");
        let found = find_spell(self.context, self.caster, &typed).ok()?;
        Some((found.spell, count))
    }

    /// Like [`Self::spell`], once the GM has gone on from its name.
    fn finished_spell(&self) -> Option<(Arc<Spell>, usize)> {
        let (spell, count) = self.spell()?;
        let Some(next) = self.words.get(count) else {
            return (!self.is_in_a_word()).then_some((spell, count));
        };
        // `fire bo` is on its way to Fire Bolt, unless Bo is here.
        let is_creature = who::several(&self.context.campaign.roster, next).is_ok();
        let begun = name_key(&self.words.concat());
        let goes_on = |name: &&Text| name_key(name).starts_with(&begun);
        let is_unfinished = !is_creature && all_names(self.context, None).iter().any(goes_on);
        (!is_unfinished).then_some((spell, count))
    }

    pub fn named_spell(&self) -> Option<Arc<Spell>> {
        self.finished_spell().map(|(spell, _)| spell)
    }

    /// Until a spell is named: those that its words find, best first, and the rest of the line.
    pub fn spells(&self) -> Option<(Vec<SpellMatch>, String)> {
        if self.is_in_a_pair() || self.finished_spell().is_some() {
            return None;
        }
        // The last words may be targets already, as in `hold c`.
        let fewest = self.words.len().min(1);
        let mut counts = (fewest..=self.words.len().min(8)).rev();
        counts.find_map(|count| {
            let (name, others) = self.words.split_at(count);
            let found = self.matches(name);
            let others = others.iter().map(|word| quoted(word));
            let rest = others.chain(self.pairs.clone()).map(|word| word + " ");
            (!found.is_empty()).then(|| (found, rest.collect()))
        })
    }

    fn matches(&self, words: &[String]) -> Vec<SpellMatch> {
        let typed = words.join(" ");
        let key = fold(&typed);
        let query = Query::new(&typed);
        let may_be_a_school = words.len() == 1 && key.len() >= SHORTEST_SCHOOL;
        let meant = self.spell().map(|(spell, _)| fold(&spell.name));
        let listed = listed_names(self.caster).into_iter();
        let listed: Vec<Heading> = listed.map(|name| Heading::named(name.clone())).collect();
        let own = own_headings(self.context);
        let is_among = |some: &[Heading], one: &Heading| some.iter().any(|it| it.key == one.key);

        let known = own.iter().chain(built_in_headings(self.context));
        let mut found: Vec<&Heading> = known.collect();
        let is_missing = |one: &&Heading| found.iter().all(|known| known.key != one.key);
        found.extend(listed.iter().filter(is_missing).collect::<Vec<_>>());
        let begins = |it: &Heading| it.key.starts_with(&key) || query.begins(it);
        let is_in_name = |it: &Heading| begins(it) || query.is_in_name(it);
        found.retain(|it| is_in_name(it) || (may_be_a_school && query.finds(it)));
        found.sort_by_cached_key(|&it| {
            let is_meant = meant.as_ref() == Some(&it.key);
            let merits = [
                is_meant,
                is_in_name(it),
                is_among(&listed, it),
                begins(it),
                is_among(own, it) && !is_among(&listed, it),
            ];
            (merits.map(|merit| !merit), &it.key)
        });
        let described = |heading: &Heading| SpellMatch {
            name: heading.name.clone(),
            is_listed: is_among(&listed, heading),
            is_own: is_among(own, heading),
        };
        found.into_iter().map(described).collect()
    }

    /// While the creature that a spell makes or summons is being named: those that it allows, and
    /// the line without that name.
    pub fn forms(&self) -> Option<(Vec<Found<'a>>, String)> {
        let (spell, count) = self.finished_spell().filter(|_| !self.is_in_a_pair())?;
        let types = calls::form_types(&*spell)?;
        let known = [words_of(&spell), strings(FLAGS)].concat();
        let is_flag = |word: &&String| known.contains(word) || says_how_many(word);
        let (flags, words): (Vec<_>, Vec<_>) = self.words[count..].iter().partition(is_flag);
        let roster = &self.context.campaign.roster;
        let (who, name) = match words.split_first() {
            _ if spell.needs_nobody() => (None, &words[..]),
            None => return None,
            Some((first, others)) if who::several(roster, first).is_ok() => {
                let is_still_typed = others.is_empty() && self.is_in_a_word();
                (Some(*first).filter(|_| !is_still_typed)?.into(), others)
            }
            Some(_) => (None, &words[..]),
        };
        let typed = strings(name).join(" ");
        let mut found = profile_search::find(self.context, &typed)?;
        found.retain(|form| is_of(form.heading, &types));
        let is_whole = found
            .first()
            .is_some_and(|it| it.heading.key == fold(&typed));
        if is_whole && !self.is_in_a_word() {
            return None;
        }
        let mut before = vec!["cast".into(), Slug::new(&spell.name).into()];
        before.extend(who.map(|who| quoted(who)));
        before.extend(flags.into_iter().chain(&self.pairs).cloned());
        Some((found, before.join(" ")))
    }
}

/// `x2`.
fn says_how_many(word: &str) -> bool {
    tokens(word).iter().any(is_count)
}

/// With no types, any creature is.
fn is_of(profile: &Heading, types: &[CreatureType]) -> bool {
    let is_it = |kind: &CreatureType| Query::new(kind.word()).is_in_about(profile);
    types.is_empty() || types.iter().any(is_it)
}

/// Its choices, and the facts that the GM may state.
pub(super) fn words_of(spell: &Spell) -> Vec<String> {
    strings([spell.choices(), spell.facts()].concat())
}
