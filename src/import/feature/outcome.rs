//! What comes of a hit or of a failed save, read sentence by sentence.

use super::manual::{self, Manual};
use super::{clause, save};
use crate::import::pattern::Pattern;
use crate::import::prose::{sentence, term};
use crate::model::dnd5e::{Damage, Give, Modifier, Save, Size};
use crate::words::Slug;

static AND: Pattern = Pattern::new("^(?:,? and |, )");

#[derive(Default)]
pub struct Outcome {
    pub damage: Vec<Damage>,
    pub riders: Vec<Give>,
    /// The save that a hit calls for.
    pub save: Option<Save>,
}

pub struct Reader<'a> {
    outcome: Outcome,
    manual: &'a mut Manual,
    follows_save: bool,
    /// The largest target that the whole action works on.
    up_to: Option<Size>,
    /// Something was not understood, so a later effect may depend on it.
    lost: bool,
    /// That named a condition, so later words about a condition may be about that one.
    lost_condition: bool,
}

impl<'a> Reader<'a> {
    pub fn of_hit(up_to: Option<Size>, manual: &'a mut Manual) -> Self {
        Self {
            outcome: Outcome::default(),
            manual,
            follows_save: false,
            up_to,
            lost: false,
            lost_condition: false,
        }
    }

    pub fn of_failure(up_to: Option<Size>, manual: &'a mut Manual) -> Self {
        Self {
            follows_save: true,
            ..Self::of_hit(up_to, manual)
        }
    }

    pub fn read(mut self, mut rest: &str) -> Outcome {
        AND.skip(&mut rest);
        while !rest.is_empty() {
            if !self.repeat_save(&mut rest) && !self.while_it_lasts(&mut rest) && !self.lost {
                self.effects(&mut rest);
            }
            AND.skip(&mut rest);
            let unread = sentence(&mut rest);
            self.leave(unread);
        }
        self.outcome
    }

    fn leave(&mut self, mut unread: &str) {
        static CONDITION: Pattern = Pattern::new("<condition>");
        static THEN_REPEATS: Pattern<1> =
            Pattern::new("(?:^|,? and )((?:it )?repeats the save .*)");
        if let Some(found) = THEN_REPEATS
            .find(unread)
            .filter(|found| !found.before.starts_with("if "))
        {
            let [mut repeat] = found.groups;
            if !CONDITION.is_in(found.before) && self.repeat_save(&mut repeat) {
                self.manual.note(repeat);
                unread = found.before;
            }
        }
        self.lost |= !unread.trim().is_empty();
        self.lost_condition |= CONDITION.is_in(unread);
        self.manual.note(unread);
    }

    /// Takes the clauses of one sentence, as far as they are known.
    fn effects(&mut self, rest: &mut &str) {
        let mut ahead = *rest;
        let mut proviso = Proviso::default();
        loop {
            proviso.read(&mut ahead);
            let up_to = proviso.up_to.or(self.up_to);
            if !self.follows_save
                && let Some(save) =
                    save::after_hit(ahead, up_to, proviso.up_to.is_some(), self.manual)
            {
                if !proviso.kinds.is_empty() {
                    self.manual.add_with(manual::SOME_KINDS, proviso.kinds);
                }
                (self.outcome.save, *rest) = (Some(save), "");
                return;
            }
            if !proviso.kinds.is_empty() || !self.effect(&mut ahead, up_to, proviso.up_to.is_none())
            {
                return;
            }
            *rest = ahead;
            if !AND.skip(&mut ahead) {
                return;
            }
        }
    }

    fn effect(&mut self, rest: &mut &str, up_to: Option<Size>, may_hurt: bool) -> bool {
        static IN_GRAPPLE: Pattern = Pattern::new("^ until (?:the|this) grapple ends");
        if let Some(damage) = clause::takes_damage(rest) {
            let stands = may_hurt && (ends_clause(rest) || lists_more(rest));
            self.outcome
                .damage
                .extend(damage.into_iter().filter(|_| stands));
            stands
        } else if let Some(riders) = clause::conditions(rest) {
            if IN_GRAPPLE.skip(rest) {
                return ends_clause(rest) && self.bring("grappled", riders);
            }
            let is_grapple = riders.iter().all(|rider| rider.condition == *"grappled");
            let up_to = is_grapple
                .then(|| self.grapple_proviso(rest))
                .flatten()
                .or(up_to);
            let stands = ends_clause(rest);
            self.outcome.riders.extend(
                riders
                    .into_iter()
                    .filter(|_| stands)
                    .map(|rider| Give { up_to, ..rider }),
            );
            stands
        } else {
            clause::forced_movement(rest)
                .inspect(|moved| self.manual.note(moved))
                .is_some()
        }
    }

    /// Takes `if it is Large or smaller and the crab isn't already grappling a creature`, and gives
    /// the size.
    fn grapple_proviso(&mut self, rest: &mut &str) -> Option<Size> {
        static HAS_ROOM: Pattern<1> = Pattern::new(concat!(
            "^ if (?:(?:it|the target) is (?:an? )?(<size>) or smaller(?: creature)? and )?<self> ",
            "(?:isn't already (?:grappling|constricting) a creature|doesn't have [a-z ]+ grappled)",
        ));
        let [size] = HAS_ROOM.take(rest)?;
        self.manual.add(manual::GRAPPLE_LIMIT);
        term(size)
    }

    /// `until this grapple ends, the target is restrained`.
    fn while_it_lasts(&mut self, rest: &mut &str) -> bool {
        static WHILE: Pattern<2> = Pattern::new(
            "^(?:until (?:this|the) (grapple|poison) ends|while (<condition>)(?: in this way| by the [a-z]+)?), ",
        );
        let mut ahead = *rest;
        let held = match WHILE.take(&mut ahead) {
            Some(["grapple", _]) => "grappled",
            Some(["poison", _]) => "poisoned",
            Some([_, condition]) => condition,
            None => return false,
        };
        *rest = ahead;
        let brought = clause::conditions(&mut ahead)
            .filter(|riders| riders.iter().all(|rider| rider.lasts.is_none()));
        let stands = ends_clause(ahead) || ahead.starts_with(", is suffocating");
        if brought.is_some_and(|riders| stands && !self.lost_condition && self.bring(held, riders))
        {
            *rest = ahead;
        }
        true
    }

    fn bring(&mut self, held: &str, brought: Vec<Give>) -> bool {
        let held = self
            .outcome
            .riders
            .iter_mut()
            .find(|rider| rider.condition == *held);
        let Some(held) = held else { return false };
        let brought = brought
            .into_iter()
            .map(|rider| Modifier::Brings(rider.condition));
        held.effects.modifiers.extend(brought);
        true
    }

    /// `it can repeat the saving throw at the end of each of its turns`, and the time after which
    /// it need not.
    fn repeat_save(&mut self, rest: &mut &str) -> bool {
        static REPEATS: Pattern<2> = Pattern::new(concat!(
            "^(?:(?:<target> )?(?:can )?(?:also )?repeats? the sav(?:e|ing throw) ",
            "(?:at the end of|on) each of its turns",
            "|at the end of each of its turns, <target> (?:can )?repeats? the sav(?:e|ing throw))",
            r"(, with disadvantage if [^,.]*)?(?:, ending the [a-z ]+ (?:on a success|with a successful save))?(\.|$)",
        ));
        static AT_MOST: Pattern<2> =
            Pattern::new("^after (<count>) (round|minute|hour)s?, it succeeds automatically");
        // Standing up ends Prone and an escape ends a grapple. With two other conditions, one save
        // would become two.
        let is_saved_against = |condition: &Slug| !matches!(&**condition, "prone" | "grappled");
        let mut riders = self
            .outcome
            .riders
            .iter_mut()
            .filter(|rider| is_saved_against(&rider.condition));
        let (Some(rider), None, true) = (
            riders.next(),
            riders.next(),
            self.follows_save && !self.lost_condition,
        ) else {
            return false;
        };
        if let Some(found) = REPEATS.find(rest) {
            let [disadvantage, stop] = found.groups;
            self.manual.note(disadvantage);
            rider.repeats = true;
            *rest = &rest[rest.len() - found.after.len() - stop.len()..];
        } else if rider.repeats
            && let Some(time) = AT_MOST.take(rest)
        {
            rider.lasts = clause::rounds(time);
        } else {
            return false;
        }
        true
    }
}

/// Whether `rest` leaves the clause before it as it is. An `if`, an `or` or an `at the start of`
/// does not.
fn ends_clause(rest: &str) -> bool {
    static END: Pattern =
        Pattern::new(r"^(?:$|\.|,? and |, (?:at which point|when it|it |the )|,? (?:or )?until )");
    // In `takes 3 damage and falls prone if it is small`, the proviso may cover both.
    static SHARED: Pattern = Pattern::new(
        r"^ and (?:is|be|has|takes?|becomes?|falls?|knocked|<condition>)\b[^,.]* (?:if|unless) ",
    );
    END.is_in(rest) && !SHARED.is_in(rest)
}

/// Whether `rest` goes on with a list of effects that has no proviso: `, is pushed 10 ft, and falls
/// prone.`
pub fn lists_more(rest: &str) -> bool {
    static MORE: Pattern<1> =
        Pattern::new(r"^, (?:the target )?(?:is|be|has|have|drops?|falls?) ([^.]*)");
    MORE.groups(rest)
        .is_some_and(|[more]| !more.contains(" if ") && !more.contains(" unless "))
}

/// `if the target is a Large or smaller creature`. It holds to the end of its sentence.
#[derive(Default)]
struct Proviso {
    up_to: Option<Size>,
    /// `humanoid`, `not elf or undead`.
    kinds: String,
}

impl Proviso {
    fn read(&mut self, rest: &mut &str) {
        static IF: Pattern<4> = Pattern::new(concat!(
            "^if (?:the target|it) is (?:(?:an? )?(<size>) or smaller(?: creature)?|a creature|an? (humanoid)",
            "|a non-([a-z]+) creature|a creature (?:other than|that isn't) (an? [a-z]+(?: or (?:an? )?[a-z]+)?)), ",
        ));
        let Some([size, only, non, other_than]) = IF.take(rest) else {
            return;
        };
        self.up_to = term(size).or(self.up_to);
        let spared: Vec<_> = [non, other_than]
            .iter()
            .flat_map(|kinds| kinds.split(' '))
            .filter(|word| !matches!(*word, "" | "a" | "an"))
            .collect();
        self.kinds += &if spared.is_empty() {
            only.to_owned()
        } else {
            format!("not {}", spared.join(" "))
        };
    }
}
