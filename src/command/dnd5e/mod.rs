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
mod suggestions;
mod terms;

pub use own_spells::spell_being_written;
pub use routine_words::routine_being_used;
pub use spell_names::{spell_called, spell_headings};
pub use spell_search::{CastLine, SpellMatch};

use super::complete::{Slot, bare};
use super::recruit::Name;
use super::{
    Args, Changes, Command, Commands, Context, Field, Reading, Setting, Subject, TopicKind, each,
    one,
};
use crate::content::Catalog;
use crate::import::{Import, Imported};
use crate::model::Rest;
use crate::model::dnd5e::{
    Action, Answer, Condition, Creature, Cure, D20Test, Dnd5e, Group, Kind, wording,
};
use crate::model::{self, Side};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Slug, Text, Word};

const DAMAGE_USAGE: &str =
    "WHO AMOUNT [TYPE] [+ AMOUNT TYPE]... [crit] [half] [magical|spell] [knockout] [by=WHO]";
const ATTACK_USAGE: &str =
    "WHO [by=WHO] [with=ACTION | +BONUS DAMAGE [TYPE]] [xN] [adv|dis|plain] [far] [spell] [anyway]";
const SAVE_USAGE: &str = "WHO ABILITY DC [DAMAGE [TYPE]] [none] [magical|spell] [adv|dis] \
    [fail=CONDITION [rounds=N] [repeats] [conc=WHO]] [by=WHO]";
const LAIR: &str = "Puts a monster in its lair: it gains its extra uses, and lair actions get a turn at \
    initiative 20.";
const CHECK: &str = "An ability check, with the bonus that the sheet prints for a skill. A fact, such as \
    `smell`, is for its traits.";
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

    const PC_HELP: &str = "Adds a player character. Bare figures are HP and AC: pc Aria 24 15.";
    const HELP_HELP: &str = "Lists the commands, or explains one. It also explains a condition, a Resolve \
        result, a spell, a trait, an action or a qualifier: help prone, help fireball, help flyby.";
    const HELP_COVERS: &str = "command, condition, qualifier, spell, trait or action";

    fn read_answer(kind: Kind, shape: &D20Test, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
        answer::read(kind, shape, words)
    }

    fn commands() -> Vec<Command<Self>> {
        vec![
            Command::new("damage", DAMAGE_USAGE, DAMAGE, blows::damage)
                .key('d')
                .then(Slot::free())
                .after_slots(suggestions::damage_types)
                .terms(terms::DAMAGE)
                .terms(terms::AS_A_SPELL)
                .terms(terms::BLOW),
            Command::new(
                "heal",
                "WHO AMOUNT",
                "Restores HP, and wakes the dying.",
                heal,
            )
            .key('h'),
            Command::new("attack", ATTACK_USAGE, ATTACK, attacks::attack)
                .key('a')
                .aimed()
                .after_slots(suggestions::words_of_attack)
                .values(suggestions::attack_values)
                .terms(terms::ATTACK)
                .terms(terms::AIM)
                .terms(terms::AS_A_SPELL)
                .terms(terms::BLOW),
            Command::new(
                "use",
                "ACTION WHO [by=WHO] [adv|dis] [anyway]",
                USE,
                attacks::use_feature,
            )
            .key('t')
            .then(Slot::word(suggestions::actions))
            .then(Slot::Who(suggestions::targets_of_action))
            .after_slots(suggestions::words_of_action)
            .terms(terms::BY)
            .terms(terms::AIM),
            Command::new("cast", casting::USAGE, CAST, casting::cast)
                .key('z')
                .then(suggestions::spell_slot())
                .then(Slot::Who(suggestions::targets_of_spell))
                .after_slots(suggestions::words_of_spell)
                .terms(terms::BY)
                .terms(terms::CAST)
                .terms(terms::AIM),
            Command::new("save", SAVE_USAGE, SAVE, blows::save)
                .key('s')
                .then(Slot::word(suggestions::abilities))
                .then(Slot::free())
                .after_slots(suggestions::damage_types_of_save)
                .terms(terms::FAILURE)
                .terms(terms::SAVE)
                .terms(terms::AS_A_SPELL),
            Command::new(
                "concentrate",
                "WHO SPELL",
                "Begins concentrating, and ends what went before. `none` only ends it.",
                conditions::concentrate,
            )
            .then(Slot::word(suggestions::spells_of_subject)),
            Command::new("action", actions::USAGE, ACTION, actions::command)
                .then(Slot::word(suggestions::actions_of_subject))
                .after_slots(suggestions::damage_types)
                .values(suggestions::action_values)
                .terms(terms::ACTION)
                .terms(terms::FAILURE),
            Command::new("spell", own_spells::USAGE, SPELL, own_spells::command)
                .then(Slot::word(own_spells::names))
                .after_slots(own_spells::words)
                .values(own_spells::values)
                .terms(own_spells::TERMS),
            Command::new("lair", "WHO", LAIR, recruit::lair),
            Command::new(
                "check",
                "WHO ABILITY|SKILL [FACT] [DC]",
                CHECK,
                checks::check,
            )
            .then(Slot::word(suggestions::abilities_and_skills)),
            Command::new(
                "escape",
                "WHO [DC] [from=WHO] [by=WHO]",
                ESCAPE,
                checks::escape,
            )
            .terms(terms::ESCAPE),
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
            .then(Slot::word(|_| bare(Group::words()))),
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

    fn bring_up_to_date(context: Context<Self>, sheet: &mut Self::Sheet) {
        spell_names::bring_up_to_date(context, sheet);
    }

    fn edition(campaign: &model::Campaign<Self>) -> Option<&'static str> {
        Some(campaign.options.game.edition.word())
    }

    fn subjects(context: Context<Self>) -> Vec<Subject> {
        let content = context.content;
        let conditions = content
            .conditions()
            .filter(|(id, _)| !content.is_result(id));
        let conditions = conditions
            .map(|(_, rule)| &*rule.name)
            .chain(["Exhaustion"]);
        let results = content.results(None).map(|row| &row.name);
        let spells = spell_names::all_names(context, None).into_iter();
        let features = feature_names::in_roster(context).into_iter();
        let mut all = Vec::new();
        all.extend(conditions.map(|name| Subject::new(TopicKind::Condition, name)));
        all.extend(results.map(|name| Subject::new(TopicKind::ResolveResult, name)));
        all.extend(spells.map(|name| Subject::new(TopicKind::Spell, name)));
        all.extend(features.map(|name| Subject::new(TopicKind::Feature, name)));
        all
    }

    fn features_in_books(context: Context<Self>) -> Vec<Text> {
        feature_names::in_books(context)
    }

    fn condition_in_words(context: Context<Self>, id: &Slug) -> String {
        let edition = context.campaign.options.game.edition;
        match context.content.condition(id) {
            Some(rule) => wording::effects(rule.effects_in(edition)).join("; "),
            None if *id == *"exhaustion" => {
                "each level adds to those before it, and the last kills".into()
            }
            None => String::new(),
        }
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
            .clone()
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
