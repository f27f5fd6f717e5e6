//! The commands of 5e.

mod answer;
mod blows;
mod fields;

pub(super) use answer::answer;

use super::fields::{Changes, fields};
use super::{Args, Command, Commands, Field, Reading, Scene, Setting, each, one, strings};
use crate::model::dnd5e::{Ability, Action, Condition, Creature, DamageType, Dnd5e, Group, Sheet};
use crate::model::{self, Side};
use crate::rules::dnd5e::Standing;
use crate::words::{Refusal, Slug, Text, Word, refuse};

const DAMAGE: &str =
    "Deals one hit, and runs all that follows. `crit` doubles nothing; by= rolls the dice and adds its own.";
const ATTACK: &str = "An attack by the acting creature, or by=, rolled against AC and applied.";
const SAVE: &str = "A saving throw for each. Damage is rolled once; a pass takes half, or `none`.";

impl Commands for Dnd5e {
    fn commands() -> Vec<Command<Self>> {
        vec![
            Command::new(
                "damage",
                "WHO AMOUNT [TYPE] [+ AMOUNT TYPE]... [crit] [half] [magical] [knockout] [by=WHO]",
                DAMAGE,
                blows::damage,
            )
            .key('d')
            .offers(|_| [DamageType::words(), strings(["crit", "half", "magical", "knockout", "by="])].concat()),
            Command::new("heal", "WHO AMOUNT", "Restores HP, and wakes the dying.", |args| {
                one(model::Action::Game(Action::Heal { targets: args.who()?, amount: args.amount()? }))
            })
            .key('h'),
            Command::new(
                "attack",
                "WHO [by=WHO] +BONUS DAMAGE [TYPE] [xN] [adv|dis|plain] [far]",
                ATTACK,
                blows::attack,
            )
            .key('a')
            .offers(|_| [strings(["by=", "adv", "dis", "plain", "far", "knockout"]), DamageType::words()].concat()),
            Command::new(
                "save",
                "WHO ABILITY DC [DAMAGE [TYPE]] [none] [magical] [fail=CONDITION] [by=WHO]",
                SAVE,
                blows::save,
            )
            .key('s')
            .offers(blows::save_offers),
            Command::new("check", "WHO ABILITY [DC]", "An ability check.", check).offers(|_| Ability::words()),
            Command::new("temp", "WHO AMOUNT", "Gives temporary HP. They never add up: the higher stays.", |args| {
                one(model::Action::Game(Action::Temp { targets: args.who()?, amount: args.amount()? }))
            }),
            Command::new("stabilize", "WHO", "Ends a dying creature's death saves.", |args| {
                each(args.who()?, Action::Stabilize)
            }),
            Command::new("revive", "WHO", "Brings the dead back at 1 HP.", |args| each(args.who()?, Action::Revive)),
            Command::new(
                "resolve",
                "WHO [instantaneous|meltdown|resolute]",
                "A roll on the Resolve table, with no save.",
                resolve,
            )
            .key('x')
            .offers(|_| Group::words()),
            Command::new("calm", "WHO", "Calm Emotions: ends every Resolve result.", |args| {
                each(args.who()?, Action::Calm)
            }),
        ]
    }

    fn fields() -> Vec<Field<Self>> {
        fields::fields()
    }

    fn settings() -> Vec<Setting<Self>> {
        fields::settings()
    }

    fn recruit(args: &mut Args<Self>, name: Text, side: Side) -> Result<Creature, Refusal> {
        let mut pairs = args.pairs();
        for key in ["hp", "ac"] {
            pairs.extend(args.take_if(super::args::is_dice).map(|figure| (key.into(), figure.text)));
        }
        let changes = Changes::read("field", fields(), pairs)?;
        let Some(hp) = changes.value("max-hp").or(changes.value("hp")) else {
            refuse!(
                "{name} needs HP, as in `{} {name} 24 15` for 24 HP and AC 15",
                if side == Side::Pc { "pc" } else { "add" }
            );
        };
        let hp = super::args::figure("hp", hp, 1..=crate::limits::AMOUNT)?;
        let mut creature = Creature::new(name, side, Sheet { hp, max_hp: hp, ..Sheet::default() });
        changes.apply(&mut creature, args.scene)?;
        Ok(creature)
    }

    fn conditions(scene: Scene<Self>) -> Vec<Slug> {
        scene.content.conditions().map(|(id, _)| id.clone()).chain([Slug::new("exhaustion")]).collect()
    }

    fn conditions_of(scene: Scene<Self>, creature: &Creature) -> Vec<Slug> {
        let standing = Standing::of(scene.campaign, scene.content, creature);
        standing.conditions.into_iter().chain((standing.exhaustion > 0).then(|| Slug::new("exhaustion"))).collect()
    }

    fn qualify(_: &mut Args<Self>, _: &mut Condition) -> Result<(), Refusal> {
        Ok(())
    }
}

fn check(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let (who, ability) = (args.who()?, Ability::read(&args.need("the ability")?.text)?);
    let dc = args.peek().is_some().then(|| blows::dc(args)).transpose()?;
    each(who, |who| Action::Check { who, ability, dc })
}

fn resolve(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let who = args.who()?;
    let group = args.peek().is_some().then(|| args.word()).transpose()?;
    each(who, |who| Action::ResolveRoll { who, group })
}
