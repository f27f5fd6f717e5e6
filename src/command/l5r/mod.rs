//! The commands of L5R.

mod answer;
mod checks;
mod fields;

use super::fields::{Changes, fields};
use super::recruit::Name;
use super::{
    Args, Command, Commands, Context, Field, Reading, Setting, each, offers, one, profile_search,
    strings,
};
use crate::content::Catalog;
use crate::import::{Import, Imported};
use crate::model::l5r::{
    Action, Answer, CheckShape, Creature, Critical, Damage, Kind, L5r, Objective, Ring, Severity,
    Sheet,
};
use crate::model::{self, Side};
use crate::rules::l5r::InEffect;
use crate::words::{Refusal, Slug, Word, refuse};

const DAMAGE: &str = "Fatigue after armor, or a critical strike on one who cannot defend. \
    `direct` passes resistance.";
const DAMAGE_WORDS: [&str; 6] = [
    "deadliness=",
    "razor",
    "supernatural",
    "direct",
    "undefended",
    "by=",
];
const STRIKE: &str =
    "A Strike by the acting creature, from the roll to the wound. With `squad`, its squad helps.";
const CHECK: &str = "Any other check. Every check takes seize, help=N, unskilled=N, distinction, \
    adversity, adapted and tn=+N.";
const DUEL: &str =
    "Begins a duel to first-strike (the default), first-blood, incapacitation or death.";

impl Commands for L5r {
    const NOT_CONDITIONS: &[(&str, &str)] = &[
        ("wounded", "a wound has a ring, as in lightly-wounded-water"),
        ("dead", "`set WHO dead=yes` does that"),
        ("tainted", "`set WHO tainted=yes` does that"),
    ];
    const RECRUITING: [&str; 2] = [
        "NAME [FIELD=VALUE...]",
        "NAME [xN] [FIELD=VALUE...] [at=N] [for=WHO] [into=ENCOUNTER]",
    ];

    fn read_answer(_: Kind, shape: &CheckShape, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
        answer::read(shape, words)
    }

    fn commands() -> Vec<Command<Self>> {
        vec![
            Command::new(
                "damage",
                "WHO N [deadliness=N] [razor] [supernatural] [direct] [undefended] [by=WHO]",
                DAMAGE,
                damage,
            )
            .key('d')
            .completions(|_| strings(DAMAGE_WORDS)),
            Command::new("heal", "WHO N", "Removes fatigue.", heal).key('h'),
            Command::new(
                "crit",
                "WHO SEVERITY [razor] [by=WHO]",
                "A critical strike, from any cause.",
                crit,
            )
            .key('x')
            .completions(|_| strings(["razor", "by="])),
            Command::new(
                "strike",
                "WHO [by=WHO] [with=WEAPON] [squad]",
                STRIKE,
                checks::strike,
            )
            .key('a')
            .completions(checks::strike_completions),
            Command::new(
                "check",
                "WHO SKILL TN [attack|scheme|support|movement|hardship|scrutiny] \
                 [at=WHO] [ranks=N]",
                CHECK,
                checks::check,
            )
            .key('t')
            .completions(checks::check_completions),
            Command::new(
                "guard",
                "WHO [by=WHO]",
                "Guard: Attacks on WHO are harder until the guard's next turn.",
                checks::guard,
            )
            .completions(checks::completions),
            Command::new("breathe", "WHO", "A Calming Breath.", |args| {
                each(args.who()?, Action::Breathe)
            }),
            Command::new(
                "aid",
                "WHO [by=WHO]",
                "First aid: a TN 2 Medicine check removes fatigue.",
                checks::aid,
            )
            .completions(checks::completions),
            Command::new(
                "treat",
                "WHO [bleeding|burning|dying] [by=WHO]",
                "The check that ends a condition.",
                checks::treat,
            )
            .completions(treat_completions),
            Command::new(
                "unmask",
                "WHO",
                "Once a scene, while Compromised: strife falls to 0.",
                |args| each(args.who()?, Action::Unmask),
            ),
            Command::new(
                "wake",
                "WHO",
                "Spends a Void point to end Unconscious.",
                |args| each(args.who()?, Action::Wake),
            ),
            Command::new("duel", "WHO,WHO [OBJECTIVE]", DUEL, checks::duel)
                .completions(|_| Objective::words()),
            Command::new(
                "stance",
                "WHO RING",
                "Takes a stance, whose ring then makes every check.",
                stance,
            )
            .key('s')
            .completions(|_| Ring::words()),
            Command::new("strife", "WHO +N|-N", "Adds or removes strife.", strife),
            Command::new(
                "session",
                "",
                "A new game session: restores each Shattering Parry, and ends Adapted.",
                |_| one(model::Action::Game(Action::Session)),
            ),
            Command::new(
                "use",
                "NAME [WHO] [by=WHO]",
                "Takes an offer.",
                offers::take_only,
            )
            .completions(offers::names),
        ]
    }

    fn fields() -> Vec<Field<Self>> {
        fields::fields()
    }

    fn settings() -> Vec<Setting<Self>> {
        fields::settings()
    }

    fn bestiary(context: Context<'_, Self>) -> Result<&Catalog, Refusal> {
        context.content.foes()
    }

    fn recruit(args: &mut Args<Self>, name: &Name, side: Side) -> Result<Creature, Refusal> {
        let flags = ["minion", "tainted"]
            .into_iter()
            .filter(|flag| args.flag(flag))
            .map(|flag| (flag.into(), "yes".into()))
            .collect();
        let changes = Changes::read("field", fields(), [flags, args.pairs()].concat())?;
        let profile = profile_search::look_up(args.context, name, side)?;
        let keeps_points = profile
            .as_ref()
            .is_some_and(|profile| profile.sheet.void_points > 0)
            && changes.value("void").is_none();
        let mut creature =
            profile.unwrap_or_else(|| Creature::new(name.text.clone(), side, Sheet::default()));
        changes.apply(&mut creature, args.context)?;
        if changes.value("void-points").is_none() && !keeps_points {
            creature.sheet.void_points = creature.sheet.most_void_points().div_ceil(2);
        }
        Ok(creature)
    }

    fn claim(imported: Imported) -> Option<Import<Self>> {
        if let Imported::L5r(import) = imported {
            Some(import)
        } else {
            None
        }
    }

    fn conditions(context: Context<Self>) -> Vec<Slug> {
        context
            .content
            .conditions()
            .map(|(id, _)| id.clone())
            .collect()
    }

    fn conditions_of(context: Context<Self>, creature: &Creature) -> Vec<Slug> {
        InEffect::of(context.content, creature).conditions
    }
}

fn damage(args: &mut Args<L5r>) -> Reading<L5r> {
    let targets = args.who()?;
    let damage = Damage {
        by: args.creature_of("by")?,
        deadliness: args.figure_of("deadliness", 0..=999)?.map(Severity),
        razor_edged: args.flag("razor"),
        supernatural: args.flag("supernatural"),
        direct: args.flag("direct"),
        undefended: args.flag("undefended"),
        ..Damage::default()
    };
    one(model::Action::Game(Action::Damage {
        targets,
        amount: args.amount()?,
        damage,
    }))
}

fn heal(args: &mut Args<L5r>) -> Reading<L5r> {
    one(model::Action::Game(Action::Heal {
        targets: args.who()?,
        amount: args.amount()?,
    }))
}

fn stance(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    let ring = args.word()?;
    each(who, |who| Action::Stance { who, ring })
}

fn treat_completions(context: Context<L5r>) -> Vec<String> {
    let conditions = strings(checks::treatable(context));
    [conditions, checks::completions(context)].concat()
}

fn crit(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    let razor_edged = args.flag("razor");
    let by = args.creature_of("by")?;
    let critical = Critical {
        severity: Severity(args.figure("the severity", 0..=999)?),
        razor_edged,
        by,
    };
    each(who, |who| Action::Critical { who, critical })
}

fn strife(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    if let Some(bare) = args
        .peek()
        .filter(|word| word.text.starts_with(|first: char| first.is_ascii_digit()))
    {
        refuse!(
            "give the sign: +{0} adds strife, -{0} removes it, and `set WHO strife={0}` sets it",
            bare.text
        );
    }
    let change = args.figure("the change", -999..=999)?;
    each(who, |who| Action::Strife { who, change })
}
