//! What a spell of the GM's own does: its roll, its dice, and what lasts of it.

use super::{blows, conditions};
use crate::command::Args;
use crate::command::args::{is_dice, not_negative};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Aim, Amount, Attack, Damage, Dc, Dnd5e, Effects, Figure, Give, Lasts, Modifier, Save,
    Span, Spell, Step,
};
use crate::words::{Refusal, Slug, Token, Word, refuse};

/// The steps of a spell that is simple enough for one line, taken apart.
#[derive(Default, Clone, PartialEq)]
struct Workings {
    /// An attack or a save, without what comes of it.
    roll: Option<Step>,
    /// Damage, healing or temporary HP.
    amounts: Vec<Step>,
    /// A save that follows a hit, and decides what lasts.
    second_save: Option<Ability>,
    conditions: Vec<Slug>,
    effects: Effects,
    lasts: Option<Lasts>,
    repeats: bool,
}

/// Changes a spell's steps by the rest of the line. `was` is the spell before its terms changed.
pub(super) fn revise(
    args: &mut Args<Dnd5e>,
    spell: &mut Spell,
    was: &Spell,
) -> Result<(), Refusal> {
    let before = Workings::of(was);
    let mut workings = before.clone().unwrap_or_default();
    let is_a_cantrip = spell.level == 0;
    let changes_kind = is_a_cantrip != (was.level == 0);
    let words_left = args.count();
    workings.read(args, spell, changes_kind)?;
    let is_untouched = args.count() == words_left;
    match before {
        None if is_untouched && !changes_kind => return Ok(()),
        None => refuse!(
            "{} does more than a line can say, so only its level above 0, its targets and its terms can change",
            spell.name
        ),
        Some(_) => {}
    }
    if was.steps.is_empty() && matches!(workings.roll, Some(Step::Attack(_))) {
        spell.targets = Aim::UpTo(Amount::flat(1));
    }
    let goes_on = workings.effects != Effects::default() || workings.repeats;
    if goes_on && workings.lasts.is_none() && spell.lasts == Span::Instant {
        spell.lasts = Span::UntilDispelled;
    }
    spell.steps = workings.into_steps(spell.lasts);
    Ok(())
}

/// `dex` or `dexterity`, in full.
pub(super) fn ability_in(word: &Token) -> Option<Ability> {
    let ability = Ability::read(&word.text).ok().filter(|_| !word.quoted)?;
    let in_full = Ability::FULL_NAMES[ability as usize].to_lowercase();
    (word.is(ability.word()) || word.text == in_full).then_some(ability)
}

/// `2d6+mod`.
pub(super) fn amount(typed: &str) -> Result<Amount, Refusal> {
    let amount = typed.to_lowercase().parse::<Amount>();
    let amount = amount.map_err(|why| Refusal::new(format!("{why} (write it like 2d6+mod)")))?;
    let is_no_casters =
        |figure: &Figure| matches!(figure, Figure::Rank | Figure::Damage | Figure::HalfDamage);
    if let Some(figure) = amount.figures().find(is_no_casters) {
        refuse!("a spell has no `{}`; try mod, level or prof", figure.word());
    }
    if amount.figures().next().is_none() {
        not_negative(Dice::clone(&amount))?;
    }
    Ok(amount)
}

fn take_amount(args: &mut Args<Dnd5e>) -> Result<Amount, Refusal> {
    amount(&args.sum("the amount")?)
}

fn amount_of(step: &mut Step) -> Option<&mut Amount> {
    match step {
        Step::Damage(Damage(amount, _)) | Step::Heal(amount) | Step::Temp(amount) => Some(amount),
        _ => None,
    }
}

/// Such as the 15 of `dex 15`, as the `save` command has it.
fn is_a_bare_number(step: &Step) -> bool {
    matches!(step, Step::Damage(Damage(amount, None)) if *amount == Amount::flat(amount.bonus()))
}

/// What comes of a roll that goes the caster's way.
fn outcome_of(roll: &mut Step) -> Option<&mut Vec<Step>> {
    match roll {
        Step::Attack(attack) | Step::Rays(_, attack) => Some(attack.hit.to_mut()),
        Step::Save(save) => Some(&mut save.fail),
        _ => None,
    }
}

fn spell_save(ability: Ability) -> Save {
    Save {
        dc: Dc::Spell,
        ..Save::new(ability, 0)
    }
}

impl Workings {
    /// `None` for a spell that does more than these can hold.
    fn of(spell: &Spell) -> Option<Self> {
        let mut workings = Self::default();
        let mut steps = spell.steps.clone();
        if let [roll] = &mut steps[..]
            && let Some(outcome) = outcome_of(roll).map(std::mem::take)
        {
            workings.roll = steps.pop();
            steps = outcome;
        }
        let is_amount = |step: &mut Step| amount_of(step).is_some();
        workings.amounts = steps.extract_if(.., is_amount).collect();
        if let [Step::Save(save)] = &steps[..] {
            workings.second_save = Some(save.ability);
            steps = save.fail.clone();
        }
        for step in steps {
            let Step::Give(give) = step else { return None };
            workings.take_apart(give);
        }
        // Whatever was lost on the way shows as a difference.
        let is_whole = workings.clone().into_steps(spell.lasts) == spell.steps;
        let is_all = spell.triggers.is_empty() && spell.again.is_none();
        (is_whole && is_all).then_some(workings)
    }

    fn take_apart(&mut self, give: Give) {
        self.effects = give.effects;
        self.lasts = give.lasts;
        self.repeats = give.repeats;
        self.conditions
            .extend(Some(give.condition).filter(|id| !id.is_empty()));
        for modifier in std::mem::take(&mut self.effects.modifiers) {
            match modifier {
                Modifier::Brings(condition) => self.conditions.push(condition),
                other => self.effects.modifiers.push(other),
            }
        }
    }

    fn into_steps(mut self, span: Span) -> Vec<Step> {
        let mut lasting = self.lasting_steps(span);
        if let Some(ability) = self.second_save {
            lasting = vec![Step::Save(Save {
                fail: lasting,
                ..spell_save(ability)
            })];
        }
        let steps = [self.amounts, lasting].concat();
        match self.roll.as_mut().and_then(outcome_of) {
            Some(outcome) => *outcome = steps,
            None => return steps,
        }
        self.roll.into_iter().collect()
    }

    /// What an instant spell leaves is a plain condition. Otherwise the spell is the condition, and
    /// brings the others.
    fn lasting_steps(&self, span: Span) -> Vec<Step> {
        let has_effects = self.effects != Effects::default();
        let is_over = span == Span::Instant && self.lasts.is_none();
        if !has_effects && (is_over || self.conditions.is_empty()) {
            let conditions = self.conditions.iter();
            return conditions.map(Give::new).map(Step::Give).collect();
        }
        let mut effects = self.effects.clone();
        let brought = self.conditions.iter().cloned().map(Modifier::Brings);
        effects.modifiers.splice(..0, brought);
        vec![Step::Give(Give {
            effects,
            lasts: self.lasts,
            repeats: self.repeats,
            ..Give::new("")
        })]
    }

    /// `changes_kind` says that a spell has become a cantrip, or the other way.
    fn read(
        &mut self,
        args: &mut Args<Dnd5e>,
        spell: &Spell,
        changes_kind: bool,
    ) -> Result<(), Refusal> {
        self.read_roll(args, spell)?;
        self.read_what_lasts(args)?;
        let is_a_cantrip = spell.level == 0;
        let grows_by_rays = spell
            .steps
            .iter()
            .any(|step| matches!(step, Step::Rays(..)));
        let had = self.first_amount().and_then(|amount| amount.growth());
        let is_restated = self.read_amounts(args)?;
        let typed = args.value("up");
        let growth = match typed.as_deref() {
            Some("none" | "0") => None,
            Some(dice) => Some(not_negative(dice.parse()?)?),
            None if !is_restated && !changes_kind => return Ok(()),
            None => match self.first_amount() {
                Some(amount) if is_restated && amount.growth().is_some() => return Ok(()),
                Some(amount) if is_a_cantrip && !grows_by_rays => {
                    Some(amount.least_dice()).filter(Dice::has_dice)
                }
                _ => had,
            },
        };
        match self.first_amount() {
            Some(amount) if is_a_cantrip => amount.grow_by_tier(growth.as_ref())?,
            Some(amount) => amount.grow_by_slot(growth.as_ref()),
            None if growth.is_none() => {}
            None => refuse!("up= adds to damage or healing, and {} has none", spell.name),
        }
        Ok(())
    }

    fn first_amount(&mut self) -> Option<&mut Amount> {
        self.amounts.first_mut().and_then(amount_of)
    }

    fn read_roll(&mut self, args: &mut Args<Dnd5e>, spell: &Spell) -> Result<(), Refusal> {
        let is_melee = args.flag("melee");
        let is_attack = args.flag("attack") || is_melee;
        let ability = args.take_if(|word| ability_in(word).is_some());
        match (is_attack, ability.as_ref().and_then(ability_in)) {
            (true, Some(_)) => refuse!("give attack or a save; save=con has one follow a hit"),
            (true, None) => self.roll = Some(Step::Attack(spell_attack(spell, is_melee)?)),
            (false, Some(ability)) => {
                self.second_save = None;
                self.roll = Some(Step::Save(Save {
                    half: true,
                    ..spell_save(ability)
                }));
            }
            (false, None) => {}
        }
        if let Some(Step::Save(save)) = &mut self.roll {
            args.take_if(|word| word.is("save"));
            save.half = (args.flag("half") || save.half) && !args.flag("none");
        }
        if let Some(typed) = args.value("save") {
            if !self.is_an_attack() {
                refuse!("save= follows a hit; for a save alone, write only its ability: {typed}");
            }
            self.second_save = Some(Ability::read(&typed)?);
        }
        Ok(())
    }

    fn is_an_attack(&self) -> bool {
        matches!(self.roll, Some(Step::Attack(_) | Step::Rays(..)))
    }

    /// Returns whether the line has any.
    fn read_amounts(&mut self, args: &mut Args<Dnd5e>) -> Result<bool, Refusal> {
        self.amounts = if args.flag("heal") {
            vec![Step::Heal(take_amount(args)?)]
        } else if args.flag("temp") {
            vec![Step::Temp(take_amount(args)?)]
        } else if args.peek().is_some_and(is_dice) {
            let damage = blows::parts_with(args, take_amount)?;
            if damage.first().is_some_and(is_a_bare_number) {
                refuse!(
                    "a spell takes its DC and its bonus from its caster: leave the number out, or if it is damage, give its type"
                );
            }
            damage
        } else {
            return Ok(false);
        };
        Ok(true)
    }

    fn read_what_lasts(&mut self, args: &mut Args<Dnd5e>) -> Result<(), Refusal> {
        let has_save = self.second_save.is_some() || matches!(self.roll, Some(Step::Save(_)));
        let has_hit = self.is_an_attack() && !has_save;
        let mut conditions = None;
        for (key, fits, needs) in [
            ("fail", has_save, "a save: add an ability, such as wis"),
            ("hit", has_hit, "an attack with no save="),
            ("gives", true, ""),
        ] {
            if args.peek_value(key).is_some() && !fits {
                refuse!("{key}= needs {needs}");
            } else if args.peek_value(key).is_some() {
                let given = blows::conditions_given(args, key)?.into_iter();
                let given = given.map(|give| give.condition);
                conditions.get_or_insert_with(Vec::new).extend(given);
            }
        }
        if let Some(conditions) = conditions {
            if conditions.is_empty() {
                self.effects = Effects::default();
                self.repeats = false;
                self.lasts = None;
            }
            self.conditions = conditions;
        }
        let effects = conditions::effects(args, 1)?;
        if effects != Effects::default() {
            self.effects = effects;
        }
        let answer = args.value("repeats").map(|typed| bool::parse(&typed));
        self.repeats = answer.transpose()?.unwrap_or(self.repeats) | args.flag("repeats");
        let gives_nothing = self.conditions.is_empty() && self.effects == Effects::default();
        if self.repeats && (!has_save || gives_nothing) {
            refuse!("`repeats` needs a save and what it ends, such as wis fail=charmed");
        }
        Ok(())
    }
}

fn spell_attack(spell: &Spell, is_melee: bool) -> Result<Attack, Refusal> {
    let is_melee = is_melee || spell.range == *"touch";
    Ok(Attack {
        bonus: Figure::SpellAttack.word().parse()?,
        reach: is_melee.then_some(5),
        // The spell has the distance.
        range: (!is_melee).then_some((0, 0)),
        ..Attack::default()
    })
}
