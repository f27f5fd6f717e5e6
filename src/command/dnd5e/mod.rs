//! The commands of 5e.

mod actions;
mod answer;
mod attacks;
mod blows;
mod calls;
mod casting;
mod character_fields;
mod checks;
mod conditions;
mod feature_fields;
mod feature_names;
mod fields;
mod own_spells;
mod recruit;
mod routine_words;
mod spell_fields;
mod spell_names;
mod spell_search;
mod spell_workings;

pub use own_spells::spell_being_written;
pub use routine_words::routine_being_used;
pub use spell_names::spell_called;
pub use spell_search::{CastLine, SpellMatch};

use super::recruit::Name;
use super::{
    Args, Changes, Command, Commands, Context, Field, Reading, Setting, each, one, strings,
};
use crate::content::Catalog;
use crate::import::{Import, Imported};
use crate::model::Rest;
use crate::model::dnd5e::{
    Ability, Action, Answer, Condition, Creature, Cure, D20Test, DamageType, Dnd5e, Group, Kind,
    Skill,
};
use crate::model::{self, Side};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Slug, Text, Word};

const DAMAGE: &str = "Deals one hit, and runs all that follows. `crit` doubles nothing; by= rolls \
    the dice and adds its own.";
const ATTACK: &str = "An attack by the acting creature, rolled and applied. With its first \
    attack, unless told: with=multi. For a Multiattack, add `far` or the name of an option.";
const ESCAPE: &str = "Its better check against a grapple, a web or a wound. from= picks one of \
    several, and by= lets another make the check where the hold allows that.";
const SESSION: &str = "A new game session: fills the counters that have refill=session.";
const USE: &str =
    "A stat block's breath, Multiattack, legendary or other action; or something that is on offer.";
const CAST: &str = "Casts a spell, with the lowest slot or use that fits. `free` spends none, `willing` \
    skips the save, and `anyway` overrules a limit on its targets.";
const ACTION: &str = "Adds or changes an action: Sword +5 1d8+3 slashing; Breath dex 13 4d6 fire \
    recharge=5; Multiattack makes=claw,claw,bite. `NAME none` removes one.";
const SPELL: &str = "Keeps a spell of your own in the library, or changes it: Lance level=2 attack \
    3d8 cold up=1d8. Alone it lists them. `NAME none` removes one, and `NAME restore` takes that back.";
const SAVE: &str = "A saving throw for each. Damage is rolled once; a pass takes half, or `none`. \
    With `repeats`, the save comes again as each turn ends.";

impl Commands for Dnd5e {
    const QUALIFIERS: &[(&str, &str)] = conditions::QUALIFIERS;

    const NOT_CONDITIONS: &[(&str, &str)] = &[
        ("exhausted", "`condition WHO exhaustion` adds a level"),
        ("dead", "`damage`, or `set WHO dead=yes`, kills"),
        ("dying", "`set WHO hp=0` leaves it dying"),
        ("stable", "`stabilize` does that"),
        ("bloodied", "that follows from HP"),
        ("concentrating", "`concentrate WHO SPELL` does that"),
        ("concentration", "`concentrate WHO SPELL` does that"),
        ("blessed", "try bless"),
        ("raging", "try rage"),
        ("hasted", "try haste"),
        ("dodging", "try dodge"),
    ];
    const RESTS: &[Rest] = &[Rest::Short, Rest::Long];

    const RECRUITING: [&str; 2] = [
        "NAME HP [AC] [FIELD=VALUE...]",
        "NAME [xN] [HP [AC]] [FIELD=VALUE...] [at=N] [for=WHO] [into=ENCOUNTER]",
    ];

    fn read_answer(kind: Kind, shape: &D20Test, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
        answer::read(kind, shape, words)
    }

    fn commands() -> Vec<Command<Self>> {
        vec![
            Command::new(
                "damage",
                "WHO AMOUNT [TYPE] [+ AMOUNT TYPE]... [crit] [half] [magical|spell] [knockout] [by=WHO]",
                DAMAGE,
                blows::damage,
            )
            .key('d')
            .completions(damage_completions),
            Command::new(
                "heal",
                "WHO AMOUNT",
                "Restores HP, and wakes the dying.",
                heal,
            )
            .key('h'),
            Command::new(
                "attack",
                "WHO [by=WHO] [with=ACTION | +BONUS DAMAGE [TYPE]] [xN] [adv|dis|plain] [far] [spell] [anyway]",
                ATTACK,
                attacks::attack,
            )
            .key('a')
            .completions(attacks::attack_completions)
.completions_after(routine_words::completions),
            Command::new("use", "ACTION WHO [by=WHO] [adv|dis] [anyway]", USE, attacks::use_feature)
                .key('t')
                .completions(feature_names::feature_names).completions_after(routine_words::completions),
            Command::new("cast", casting::USAGE, CAST, casting::cast)
                .key('z')
                .completions_after(spell_search::completions),
            Command::new(
                "save",
                "WHO ABILITY DC [DAMAGE [TYPE]] [none] [magical|spell] [adv|dis] \
                 [fail=CONDITION [rounds=N] [repeats] [conc=WHO]] [by=WHO]",
                SAVE,
                blows::save,
            )
            .key('s')
            .completions(blows::save_completions),
            Command::new(
                "concentrate",
                "WHO SPELL",
                "Begins concentrating, and ends what went before. `none` only ends it.",
                conditions::concentrate,
            ),
            Command::new("action", actions::USAGE, ACTION, actions::command)
                .completions(actions::completions),
            Command::new("spell", own_spells::USAGE, SPELL, own_spells::command)
                .completions(own_spells::completions)
                .terms(own_spells::TERMS),
            Command::new(
                "lair",
                "WHO",
                "Puts a monster in its lair: it gains its extra uses, and lair actions get a turn at initiative 20.",
                recruit::lair,
            ),
            Command::new("check", "WHO ABILITY|SKILL [FACT] [DC]", "An ability check, with the bonus that the sheet prints for a skill. A fact, such as `smell`, is for its traits.", checks::check)
                .completions(|_| [Ability::words(), Skill::words()].concat()),
            Command::new("escape", "WHO [DC] [from=WHO] [by=WHO]", ESCAPE, checks::escape)
                .completions(|_| strings(["from=", "by="])),
            Command::new(
                "temp",
                "WHO AMOUNT",
                "Gives temporary HP. They never add up: the higher stays.",
                temp,
            ),
            Command::new(
                "stabilize",
                "WHO",
                "Ends a dying creature's death saves.",
                |args| each(args.who()?, Action::Stabilize),
            ),
            Command::new("revive", "WHO", "Brings the dead back at 1 HP.", |args| {
                each(args.who()?, Action::Revive)
            }),
            Command::new(
                "resolve",
                "WHO [instantaneous|meltdown|resolute]",
                "A roll on the Resolve table, with no save.",
                resolve,
            )
            .key('x')
            .completions(|_| Group::words()),
            Command::new("session", "", SESSION, |_| {
                one(model::Action::Game(Action::Session))
            }),
            Command::new(
                "calm",
                "WHO",
                "Calm Emotions: ends every Resolve result.",
                |args| each(args.who()?, Action::Calm),
            ),
        ]
    }

    fn fields() -> Vec<Field<Self>> {
        fields::fields()
    }

    fn settings() -> Vec<Setting<Self>> {
        fields::settings()
    }

    fn bestiary(context: Context<'_, Self>) -> Result<&Catalog, Refusal> {
        context
            .content
            .bestiary(context.campaign.options.game.edition)
    }

    fn recruit(args: &mut Args<Self>, name: &Name, side: Side) -> Result<Creature, Refusal> {
        recruit::recruit(args, name, side)
    }

    fn revise(
        changes: &Changes<Creature, Self>,
        creature: &mut Creature,
        context: Context<Self>,
    ) -> Result<(), Refusal> {
        recruit::revise(changes, creature, context)
    }

    fn claim(imported: Imported) -> Option<Import<Self>> {
        if let Imported::Dnd5e(import) = imported {
            Some(import)
        } else {
            None
        }
    }

    fn edition(campaign: &model::Campaign<Self>) -> Option<&'static str> {
        Some(campaign.options.game.edition.word())
    }

    fn spell_names(context: Context<'_, Self>) -> Vec<&Text> {
        spell_names::all_names(context, None)
    }

    fn features_in_roster(context: Context<'_, Self>) -> Vec<Text> {
        feature_names::in_roster(context)
    }

    fn features_in_bestiary(context: Context<'_, Self>) -> Vec<Text> {
        feature_names::in_bestiary(context)
    }

    fn conditions(context: Context<Self>) -> Vec<Slug> {
        context
            .content
            .conditions()
            .map(|(id, _)| id.clone())
            .chain([Slug::new("exhaustion")])
            .collect()
    }

    fn conditions_of(context: Context<Self>, creature: &Creature) -> Vec<Slug> {
        let in_effect = InEffect::of(context.campaign, context.content, creature);
        let own = [
            ("exhaustion", in_effect.exhaustion > 0),
            ("concentration", creature.sheet.concentration.is_some()),
        ];
        in_effect
            .conditions
            .into_iter()
            .chain(
                own.into_iter()
                    .filter(|&(_, holds)| holds)
                    .map(|(id, _)| Slug::new(id)),
            )
            .collect()
    }

    fn qualify(args: &mut Args<Self>, conditions: &mut [Condition]) -> Result<(), Refusal> {
        conditions::qualify(args, conditions)
    }
}

fn damage_completions(_: Context<Dnd5e>) -> Vec<String> {
    let flags = strings(["crit", "half", "magical", "spell", "knockout", "by="]);
    [DamageType::words(), flags].concat()
}

fn heal(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    one(model::Action::Game(Action::Heal {
        targets: args.who()?,
        amount: args.amount()?,
        by: None,
        cure: Cure::Magical,
    }))
}

fn temp(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    one(model::Action::Game(Action::Temp {
        targets: args.who()?,
        amount: args.amount()?,
        by: None,
    }))
}

fn resolve(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let who = args.who()?;
    let group = args.peek().is_some().then(|| args.word()).transpose()?;
    each(who, |who| Action::ResolveRoll { who, group })
}
