//! The table of L5R's own commands, and the simplest of them.

use super::{actions, care, checks, suggestions, techniques, terms, using};
use crate::command::complete::{Slot, bare, creatures};
use crate::command::{Args, Command, Reading, each, one};
use crate::model;
use crate::model::l5r::{Action, Critical, Damage, L5r, Objective, Ring, Severity, TERMS};
use crate::words::{Word, refuse};

const DAMAGE: &str = "Fatigue after armor, or a critical strike on one who cannot defend. \
    `direct` passes resistance.";
const STRIKE: &str =
    "A Strike by the acting creature, from the roll to the wound. With `squad`, its squad helps.";
const CHECK: &str = "Any other check. Every check takes seize, help=N, unskilled=N, distinction, \
    adversity, passion, anxiety, the name of one of those, adapted and tn=+N.";
const USE: &str =
    "A technique of the acting creature's, from the roll to its effects; or an offer.";
const TECHNIQUE_USAGE: &str =
    "WHO NAME TERMS|none | list | keep NAME TERMS | remove|restore NAME | export|import FILE";
const TECHNIQUE: &str = "Defines a technique, on WHO's sheet and in the library; `keep` is for the \
    library alone. On the screen, a name with no terms opens a form.";
const MANEUVER: &str =
    "Moves range bands, toward the fight or to=RANGE. `step` moves one, with no check.";
const PREPARE: &str =
    "Prepare Item: draws, reloads or stows a weapon. `none` sheathes all, and is no action.";
const DUEL: &str =
    "Begins a duel to first-strike (the default), first-blood, incapacitation or death.";

pub(super) fn commands() -> Vec<Command<L5r>> {
    vec![
        Command::new(
            "damage",
            "WHO N [deadliness=N] [razor] [supernatural] [direct] [undefended] [by=WHO]",
            DAMAGE,
            damage,
        )
        .key('d')
        .then(Slot::free())
        .terms(terms::DAMAGE)
        .terms(terms::WOUND),
        Command::new("heal", "WHO N", "Removes fatigue.", heal).key('h'),
        Command::new(
            "crit",
            "WHO SEVERITY [razor] [by=WHO]",
            "A critical strike, from any cause.",
            crit,
        )
        .key('x')
        .then(Slot::free())
        .terms(terms::WOUND),
        Command::new(
            "strike",
            "WHO [by=WHO] [with=WEAPON] [squad]",
            STRIKE,
            using::strike,
        )
        .key('a')
        .aimed()
        .after_slots(suggestions::peculiarities_of_actor)
        .values(suggestions::strike_values)
        .terms(terms::WEAPON)
        .terms(terms::STRIKE)
        .terms(terms::APPROACH),
        Command::new(
            "use",
            "NAME [WHO] [by=WHO] [with=WEAPON]",
            USE,
            using::use_technique,
        )
        .key('z')
        .then(Slot::word(suggestions::techniques))
        .then(Slot::Who(suggestions::targets_of_technique))
        .after_slots(suggestions::peculiarities_of_actor)
        .values(suggestions::strike_values)
        .terms(terms::WEAPON)
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new(
            "technique",
            TECHNIQUE_USAGE,
            TECHNIQUE,
            techniques::technique,
        )
        .key('T')
        .after_slots(techniques::suggestions)
        .values(techniques::values)
        .path_after(techniques::words_before_file)
        .terms(TERMS),
        Command::new(
            "check",
            "WHO SKILL TN [attack|scheme|support|movement|hardship|scrutiny] \
                 [at=WHO] [ranks=N]",
            CHECK,
            checks::check,
        )
        .key('t')
        .then(Slot::word(suggestions::skills))
        .then(Slot::free())
        .after_slots(suggestions::peculiarities_of_subject)
        .terms(terms::CHECK)
        .terms(terms::APPROACH),
        Command::new(
            "guard",
            "WHO [by=WHO]",
            "Guard: Attacks on WHO are harder until the guard's next turn.",
            using::guard,
        )
        .slots(vec![Slot::Who(creatures::friends)])
        .after_slots(suggestions::peculiarities_of_actor)
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new("breathe", "WHO", "A Calming Breath.", |args| {
            each(args.who()?, Action::Breathe)
        }),
        Command::new(
            "aid",
            "WHO [by=WHO]",
            "First aid: a TN 2 Medicine check removes fatigue.",
            checks::aid,
        )
        .slots(vec![Slot::Who(creatures::friends)])
        .after_slots(suggestions::peculiarities_of_actor)
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new(
            "treat",
            "WHO [CONDITION | wound[:RING] | fatigue] [by=WHO]",
            "The check that ends a condition, or in downtime heals a wound or fatigue.",
            care::treat,
        )
        .then(Slot::word(care::ailments))
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new(
            "repair",
            "WHO [ITEM] [by=WHO]",
            "A Smithing check mends WHO's Damaged or Destroyed item.",
            care::repair,
        )
        .then(Slot::word(care::broken_items))
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new(
            "maneuver",
            "WHO [to=RANGE] [step]",
            MANEUVER,
            actions::maneuver,
        )
        .terms(terms::MANEUVER)
        .terms(terms::APPROACH),
        Command::new(
            "assist",
            "WHO [by=WHO]",
            "The acting creature helps with WHO's next action check.",
            actions::assist,
        )
        .slots(vec![Slot::Who(creatures::friends)])
        .terms(terms::BY),
        Command::new(
            "challenge",
            "WHO [OBJECTIVE] [by=WHO]",
            "The acting creature challenges WHO to a round of duelling.",
            actions::challenge,
        )
        .aimed()
        .then(Slot::word(|_| bare(Objective::words())))
        .terms(terms::BY)
        .terms(terms::APPROACH),
        Command::new(
            "prepare",
            "WHO [WEAPON [stow] | none]",
            PREPARE,
            actions::prepare,
        )
        .then(Slot::word(suggestions::weapons_of_subject))
        .terms(terms::PREPARE),
        Command::new(
            "wait",
            "WHO [EVENT]",
            "WHO puts off its action. Give that with by= when the time comes.",
            actions::wait,
        ),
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
        Command::new("duel", "WHO,WHO [OBJECTIVE]", DUEL, actions::duel)
            .then(Slot::word(|_| bare(Objective::words()))),
        Command::new(
            "predict",
            "WHO RING",
            "In a duel, WHO secretly names its opponent's next stance.",
            actions::predict,
        )
        .then(Slot::word(|_| bare(Ring::words()))),
        Command::new(
            "center",
            "WHO [SKILL]",
            "In Void stance, WHO rolls skill dice and holds any for its next check of that skill.",
            actions::center,
        )
        .then(Slot::word(suggestions::skills)),
        Command::new(
            "concede",
            "WHO",
            "WHO gives up its duel. The word answers a bid too.",
            |args| one(model::Action::Game(Action::Concede(args.one()?))),
        ),
        Command::new(
            "stance",
            "WHO RING",
            "Takes a stance, whose ring then makes every check.",
            stance,
        )
        .key('s')
        .then(Slot::word(suggestions::rings)),
        Command::new("strife", "WHO +N|-N", "Adds or removes strife.", strife),
        Command::new(
            "session",
            "",
            "A new game session: restores each Shattering Parry, and ends Adapted.",
            |_| one(model::Action::Game(Action::Session)),
        ),
    ]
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

fn crit(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    let razor_edged = args.flag("razor");
    let by = args.creature_of("by")?;
    let critical = Critical {
        severity: Severity(args.figure("the severity", 0..=999)?),
        razor_edged,
        by,
        ..Critical::default()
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
