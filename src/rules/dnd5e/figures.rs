//! Getting what some rules wait for before they can run: a choice, and the figures of a sheet.

use std::sync::Arc;

use super::Cx;
use crate::model::dnd5e::{Ability, Answer, Call, Figure, Fill, Kind, Question, Shape, Sheet};
use crate::model::{Choice, CreatureId};
use crate::rules::Flow;
use crate::words::{Slug, listed, refuse};

/// `name` is that of the spell or the feature. What is asked of a sheet stays on it.
pub(super) fn complete(
    cx: &mut Cx,
    who: CreatureId,
    name: &str,
    rules: &mut impl Fill,
    call: &Call,
) -> Flow {
    choose(cx, who, name, rules, call)?;
    loop {
        let creature = cx.get(who)?;
        rules.fill(&|figure| creature.sheet.figure(figure));
        match rules.open_figures().into_iter().find_map(Missing::of) {
            Some(missing) => ask(cx, who, name, missing)?,
            None => return Ok(()),
        }
    }
}

/// Fills in the number that the GM has typed.
pub(super) fn take_amount(rules: &mut impl Fill, name: &str, call: &Call) -> Flow {
    let typed = call.amount.map(i64::from);
    rules.fill(&|figure| typed.filter(|_| figure == Figure::Typed));
    if rules.open_figures().contains(&Figure::Typed) {
        refuse!("{name} needs an amount: put the number after its targets");
    }
    Ok(())
}

fn choose(cx: &mut Cx, who: CreatureId, name: &str, rules: &mut impl Fill, call: &Call) -> Flow {
    let words = rules.choices();
    let chosen = match (&call.choice, &words[..]) {
        (_, []) => return Ok(()),
        (Some(word), _) if words.contains(word) => word.clone(),
        (Some(word), _) => refuse!("{name} has no {word}; try {}", listed(&words, "or")),
        (None, [only]) => only.clone(),
        (None, [first, ..]) => {
            let choices = words.iter().map(|word| Choice::new(word, "")).collect();
            let title = format!("{}'s {name}: which?", cx.name(who));
            let shape = Shape::Pick { choices, count: 1 };
            match cx.ask_gm(&Question::new(Kind::Choice, who, title, shape).about(name))? {
                Answer::Names(mut picked) => picked.pop().unwrap_or_else(|| first.clone()),
                _ => first.clone(),
            }
        }
    };
    rules.choose(&chosen);
    keep_choice(cx, who, name, &chosen)
}

/// A half-dragon has one ancestry, for its claws and its breath alike.
fn keep_choice(cx: &mut Cx, who: CreatureId, name: &str, chosen: &Slug) -> Flow {
    let creature = cx.get(who)?;
    let feature = creature.sheet.block.feature(name);
    if !feature.is_some_and(|feature| feature.keeps_choice) {
        return Ok(());
    }
    let features = &mut Arc::make_mut(&mut cx.sheet(who)?.block).features;
    for feature in features.iter_mut().filter(|feature| feature.keeps_choice) {
        feature.choose(chosen);
    }
    cx.say(format_args!(
        "{}: {chosen} goes on the sheet",
        creature.name
    ));
    Ok(())
}

/// Asks for a score, unless somebody has given it.
pub(super) fn ask_score(cx: &mut Cx, who: CreatureId, ability: Ability, needed_by: &str) -> Flow {
    const HIGHEST_SCORE: u16 = 30;
    let creature = cx.get(who)?;
    if creature.sheet.true_sheet().knows_score(ability) {
        return Ok(());
    }
    let title = format!("{}'s {ability} score", creature.name);
    let shape = Shape::Number {
        most: HIGHEST_SCORE,
        default: None,
    };
    let question = Question::new(Kind::Score, who, title, shape)
        .about(format!("{ability} score"))
        .noting(format!(
            "{needed_by} needs it for its DC. It stays on the sheet."
        ));
    if let Answer::Number(score) = cx.ask_gm(&question)? {
        let score = score.clamp(1, HIGHEST_SCORE) as u8;
        let sheet = cx.sheet(who)?;
        sheet.scores.set(ability, score);
        sheet.true_sheet_mut().give_score(ability, score);
        cx.say(format_args!("{} is {score}", question.title));
    }
    Ok(())
}

/// A figure that a sheet may lack.
#[derive(Clone, Copy)]
enum Missing {
    Dc,
    Attack,
    Modifier,
    Level,
}

impl Missing {
    fn of(figure: Figure) -> Option<Self> {
        match figure {
            Figure::SpellDc => Some(Self::Dc),
            Figure::SpellAttack => Some(Self::Attack),
            Figure::SpellModifier => Some(Self::Modifier),
            Figure::Level | Figure::Tier => Some(Self::Level),
            _ => None,
        }
    }

    /// What its other figures make likely, for Enter to take.
    fn likely(self, sheet: &Sheet) -> Option<i16> {
        let by_dc = sheet.spell_dc().map(|dc| i16::from(dc) - 8);
        let attack = sheet.spell_attack().or(by_dc)?;
        match self {
            Self::Dc => attack.checked_add(8),
            Self::Attack => Some(attack),
            Self::Modifier => {
                attack.checked_sub(sheet.caster_level().map(|_| sheet.proficiency())?)
            }
            Self::Level => None,
        }
    }
}

fn ask(cx: &mut Cx, who: CreatureId, needed_by: &str, missing: Missing) -> Flow {
    let creature = cx.get(who)?;
    let (kind, what, most) = match missing {
        Missing::Dc => (Kind::SpellDc, "spell save DC", 99),
        Missing::Attack => (Kind::SpellAttack, "spell attack bonus", 99),
        Missing::Modifier => (Kind::SpellModifier, "spellcasting modifier", 99),
        Missing::Level => (Kind::Level, "level", 20),
    };
    let likely = missing.likely(&creature.sheet);
    let default = likely.and_then(|figure| u16::try_from(figure).ok());
    let default = default.filter(|&figure| figure <= most);
    let title = format!("{}'s {what}", creature.name);
    let question = Question::new(kind, who, title, Shape::Number { most, default })
        .about(what)
        .noting(format!("{needed_by} needs it. It stays on the sheet."));
    let figure = match cx.ask_gm(&question)? {
        Answer::Number(figure) => figure,
        _ => default.unwrap_or_default(),
    };
    let figure = u8::try_from(figure).unwrap_or(u8::MAX);
    let sheet = cx.sheet(who)?;
    match missing {
        Missing::Dc => sheet.spellcasting_mut().dc = Some(figure.max(1)),
        Missing::Attack => sheet.spellcasting_mut().attack = Some(figure.into()),
        Missing::Modifier => sheet.spellcasting_mut().modifier = Some(figure.into()),
        Missing::Level => sheet.level = Some(figure.max(1)),
    }
    cx.say(format_args!("{} is {figure}", question.title));
    Ok(())
}
