//! `damage`, `attack` and `save`.

use crate::command::args::{figure, is_dice, not_negative};
use crate::command::conditions::condition;
use crate::command::tokens::Token;
use crate::command::{Args, Commands, Order, Reading, Scene, one, strings};
use crate::dice::Mode;
use crate::model::dnd5e::{Ability, Action, Attack, Blow, Call, Damage, DamageType, Dnd5e, Save};
use crate::model::{self};
use crate::words::{Refusal, Word, refuse};

/// The most times that one command repeats an attack.
const MOST_ATTACKS: u16 = 100;

/// `2d6+3 slashing + 1d6 fire`. The flags must have been taken first.
pub(super) fn parts(args: &mut Args<Dnd5e>) -> Result<Vec<Damage>, Refusal> {
    let mut parts = Vec::new();
    loop {
        let dice = args.amount()?;
        let kind = args.take_if(|word| !is_dice(word) && !word.is("+")).map(|word| DamageType::parse(&word.text));
        parts.push(Damage(not_negative(dice)?, kind.transpose()?));
        let joined = args.take_if(|word| word.is("+") || word.is("plus")).is_some();
        if !joined && !args.peek().is_some_and(|word| word.text.starts_with('+')) {
            return Ok(parts);
        }
    }
}

fn blow(args: &mut Args<Dnd5e>) -> Blow {
    Blow { magical: args.flag("magical"), knockout: args.flag("knockout"), ..Blow::default() }
}

pub(super) fn dc(args: &mut Args<Dnd5e>) -> Result<u8, Refusal> {
    args.take_if(|word| word.is("dc"));
    figure("the DC", args.need("the DC")?.text.to_lowercase().trim_start_matches("dc"), 1..=99)
}

pub(super) fn damage(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let blow = Blow { by: args.creature_of("by")?, critical: args.flag("crit"), half: args.flag("half"), ..blow(args) };
    one(model::Action::Game(Action::Damage { targets, damage: parts(args)?, save: None, blow }))
}

fn mode(args: &mut Args<Dnd5e>) -> Option<Mode> {
    let advantage = args.flag("adv") | args.flag("advantage");
    let disadvantage = args.flag("dis") | args.flag("disadvantage");
    (args.flag("plain").then_some(Mode::Plain))
        .or((advantage || disadvantage).then(|| Mode::of(advantage, disadvantage)))
}

pub(super) fn attack(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let (targets, by) = (args.who()?, args.actor()?);
    if targets.contains(&by) {
        refuse!("{} is the attacker: name the target, as in `attack TAG`", args.scene.campaign.roster.name(by));
    }
    let call = Call { mode: mode(args), far: args.flag("far"), blow: blow(args) };
    let times = args.times(MOST_ATTACKS)?.unwrap_or(1);
    let Some(bonus) = args.take_if(|word| is_dice(word) && word.text.starts_with(['+', '-', '−'])) else {
        refuse!("give the attack's bonus with its sign, then its damage: +5 1d8+3 slashing");
    };
    let attack = Attack { bonus: bonus.text.parse()?, damage: parts(args)?, ..Attack::default() };
    let each = targets.into_iter().flat_map(|target| std::iter::repeat_n(target, times.into()));
    let attacks = each.map(|target| Action::Attack { by, target, attack: attack.clone(), call: call.clone() });
    Ok(Order::Act(attacks.map(model::Action::Game).collect()))
}

pub(super) fn save(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let targets = args.who()?;
    let (half, blow) = (!args.flag("none"), Blow { by: args.creature_of("by")?, ..blow(args) });
    let (ability, dc) = (Ability::read(&args.need("the ability")?.text)?, dc(args)?);
    let damage = if args.peek().is_some() { parts(args)? } else { Vec::new() };
    let failing = args.value("fail").unwrap_or_default();
    let named = failing.split(',').filter(|name| !name.is_empty());
    let on_fail = named.map(|name| condition(args.scene, &Token { text: name.into(), ..Token::default() }));
    let save = Save {
        half,
        on_fail: on_fail.map(|each| each.map(|each| model::dnd5e::Rider::new(each.id))).collect::<Result<_, _>>()?,
        ..Save::new(ability, dc)
    };
    one(model::Action::Game(Action::Damage { targets, damage, save: Some(save), blow }))
}

pub(super) fn save_offers(scene: Scene<Dnd5e>) -> Vec<String> {
    let failing = Dnd5e::conditions(scene).into_iter().map(|id| format!("fail={id}"));
    [Ability::words(), DamageType::words(), strings(["none", "magical", "by="]), failing.collect()].concat()
}
