//! `damage` and `save`, and the figures that other commands share with them.

use super::calls;
use super::conditions::ability_and_dc;
use crate::command::args::{figure, is_dice};
use crate::command::conditions::condition;
use crate::command::fields::items;
use crate::command::{Args, Reading, one};
use crate::model::dnd5e::{
    Ability, Action, Amount, Blow, Damage, DamageType, Dnd5e, Give, Lasts, Save, Step, Weaponry,
};
use crate::model::{self, Tie};
use crate::words::{Refusal, Token, Word, refuse};

/// `2d6+3 slashing + 1d6 fire`. The flags must have been taken first.
pub(super) fn parts(args: &mut Args<Dnd5e>) -> Result<Vec<Step>, Refusal> {
    parts_with(args, |args| args.amount().map(Amount::from))
}

/// The same, with another reader for each amount.
pub(super) fn parts_with(
    args: &mut Args<Dnd5e>,
    read_amount: fn(&mut Args<Dnd5e>) -> Result<Amount, Refusal>,
) -> Result<Vec<Step>, Refusal> {
    let mut parts = Vec::new();
    loop {
        let amount = read_amount(args)?;
        let word = args
            .take_if(|word| !is_dice(word) && !word.is("+"))
            .map(|word| args.split_at_plus(word));
        let kind = word
            .map(|word| DamageType::parse(&word.text).map_err(|why| args.misplaced(&word, why)));
        parts.push(Step::Damage(Damage(amount, kind.transpose()?)));
        let joined = args
            .take_if(|word| word.is("+") || word.is("plus"))
            .is_some();
        if !joined && !args.peek().is_some_and(|word| word.text.starts_with('+')) {
            return Ok(parts);
        }
    }
}

pub(super) fn blow(args: &mut Args<Dnd5e>) -> Blow {
    let weaponry: Vec<_> = Weaponry::ALL
        .iter()
        .copied()
        .filter(|kind| args.flag(kind.word()))
        .collect();
    Blow {
        during: args.context.campaign.fight.turn,
        magical: weaponry.contains(&Weaponry::Magical),
        knockout: args.flag("knockout"),
        weaponry: weaponry.into(),
        ..Blow::default()
    }
}

/// For `damage` and `save`, which may stand for a spell that Fray is not told the name of.
fn typed_blow(args: &mut Args<Dnd5e>) -> Blow {
    let mut blow = blow(args);
    if args.flag("spell") {
        blow.mark_as_spell();
    }
    blow
}

pub(super) fn dc(args: &mut Args<Dnd5e>) -> Result<u8, Refusal> {
    args.take_if(|word| word.is("dc"));
    figure(
        "the DC",
        args.need("the DC")?
            .text
            .to_lowercase()
            .trim_start_matches("dc"),
        1..=99,
    )
}

pub(super) fn damage(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow {
        by: args.creature_of("by")?,
        critical: args.flag("crit"),
        half: args.flag("half"),
        ..typed_blow(args)
    };
    one(model::Action::Game(Action::Steps {
        targets: targets.into(),
        steps: parts(args)?.into(),
        blow: Box::new(blow),
    }))
}

pub(super) fn is_bonus(word: &Token) -> bool {
    is_dice(word) && word.text.starts_with(['+', '-', '−'])
}

/// `ABILITY DC [DAMAGE [TYPE]] [none] [fail=CONDITION] [rounds=N] [repeats]`, with the ability
/// already read.
pub(super) fn saving_throw(args: &mut Args<Dnd5e>, ability: Ability) -> Result<Save, Refusal> {
    let half = !args.flag("none");
    let repeats = args.flag("repeats");
    let lasts = args.figure_of("rounds", 1..=u16::MAX)?.map(Lasts::Rounds);
    args.flag("half");
    let dc = dc(args)?;
    let conditions = conditions_given(args, "fail")?;
    let repeats = match args
        .value("ends")
        .map(|typed| ability_and_dc(&typed))
        .transpose()?
    {
        Some(ends) if ends != (ability, dc) => {
            refuse!("ends= here repeats this same save; for another, use `condition`")
        }
        ends => repeats || ends.is_some(),
    };
    let mut fail = if args.peek().is_some() {
        parts(args)?
    } else {
        Vec::new()
    };
    for give in conditions {
        fail.push(Step::Give(Give {
            repeats,
            lasts,
            ..give
        }));
    }
    Ok(Save {
        half,
        fail,
        ..Save::new(ability, dc)
    })
}

pub(super) fn conditions_given(
    args: &mut Args<Dnd5e>,
    key: &'static str,
) -> Result<Vec<Give>, Refusal> {
    let typed = args.value(key).unwrap_or_default();
    let rider = |name: &str| {
        condition(
            args.context,
            &Token {
                text: name.into(),
                ..Token::default()
            },
        )
        .map(|found| Give::new(found.id))
    };
    items(&typed).map(rider).collect()
}

pub(super) fn save(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow {
        by: args.creature_of("by")?,
        tie: args.creature_of("conc")?.map(Tie::to),
        save_mode: calls::mode(args),
        said: calls::take_facts_of(args, &targets).into(),
        ..typed_blow(args)
    };
    let ability = Ability::read(&args.need("the ability")?.text)?;
    one(model::Action::Game(Action::Steps {
        targets: targets.into(),
        steps: vec![Step::Save(saving_throw(args, ability)?)].into(),
        blow: Box::new(blow),
    }))
}
