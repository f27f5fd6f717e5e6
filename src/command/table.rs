//! The commands of both games.

use super::args::figure;
use super::complete::{Slot, bare, creatures};
use super::fields::{self, option};
use super::{
    Args, Command, Commands, Order, Reading, Showing, Term, amend, conditions, counters,
    encounters, file_commands, help, one, recruit, sharing, split,
};
use crate::limits;
use crate::model::{Action, Direction, Rest, Side};
use crate::words::{Refusal, Text, Word, pick, refuse};

/// Every command of a game, in the order in which help lists them.
pub fn commands<G: Commands>() -> Vec<Command<G>> {
    let mut commands = G::commands();
    commands.extend([
        Command::new(
            "condition",
            "WHO NAME[,NAME] [ROUNDS] [until=start:WHO|end:WHO]",
            CONDITION,
            conditions::impose,
        )
        .key('c')
        .then(Slot::word(conditions::to_give))
        .terms(UNTIL)
        .terms(G::QUALIFIERS),
        Command::new(
            "clear",
            "WHO NAME[,NAME] [from=WHO]",
            "Ends a condition, from every source unless you name one.",
            conditions::clear,
        )
        .key('C')
        .then(Slot::word(conditions::held))
        .terms(&[("from=WHO", "ends only what that creature gave")]),
        Command::new("pc", G::RECRUITING[0], G::PC_HELP, recruit::pc)
            .key('p')
            .then(Slot::free())
            .after_slots(fields::field_names)
            .values(fields::field_values),
        Command::new("add", G::RECRUITING[1], ADD, recruit::add)
            .key('+')
            .then(Slot::free())
            .after_slots(fields::field_names)
            .values(recruit::values)
            .terms(ARRIVAL),
        Command::new(
            "set",
            "WHO FIELD=VALUE...",
            "Corrects a sheet. It sets off no rule.",
            amend::set,
        )
        .after_slots(fields::field_names)
        .values(fields::field_values),
        Command::new(
            "remove",
            "WHO",
            "Takes creatures out of the roster.",
            |args| one(Action::Remove(args.who()?)),
        ),
        Command::new("initiative", "[WHO N]", INITIATIVE, initiative).key('i'),
        Command::new("next", "", "Ends the turn and passes it on.", |_| {
            one(Action::Next)
        }),
        Command::new(
            "move",
            "WHO up|down",
            "Swaps a creature with its neighbour in the order.",
            |args| {
                one(Action::Move {
                    who: args.one()?,
                    direction: args.word()?,
                })
            },
        )
        .then(Slot::word(|_| bare(Direction::words()))),
        Command::new("end", "", END, |_| one(Action::End)),
        Command::new(
            "rest",
            if G::RESTS.contains(&Rest::Week) {
                "short|long|week [WHO]"
            } else {
                "short|long [WHO]"
            },
            "A rest for everyone but foes, or for those named.",
            rest,
        )
        .key('R')
        .then(Slot::word(|_| {
            bare(G::RESTS.iter().map(|rest| rest.word()))
        }))
        .then(Slot::Who(creatures::anyone)),
        Command::new(
            "roll",
            "DICE",
            "Rolls dice into the log: 2d6+3, d%, 4d6kh3.",
            |args| one(Action::Roll(args.dice("DICE")?)),
        )
        .key('r'),
        Command::new(
            "note",
            "WHO [TEXT]",
            "Writes a creature's note. With no text, erases it.",
            amend::note,
        ),
        Command::new(
            "counter",
            "WHO NAME N[/MAX] [refill=turn|short|long|session]",
            COUNTER,
            counters::counter,
        )
        .then(Slot::word(counters::pools))
        .then(Slot::free())
        .terms(REFILL),
        Command::new(
            "hide",
            "WHO",
            "Keeps a creature from the players. It plays as usual.",
            |args| amend::hide(args, true),
        ),
        Command::new(
            "reveal",
            "WHO",
            "Shows a hidden creature to the players.",
            |args| amend::hide(args, false),
        ),
        Command::new(
            "watch",
            "[lan | ADDRESS:PORT | new | off]",
            WATCH,
            sharing::watch,
        )
        .key('w')
        .then(Slot::word(|_| bare(["lan", "new", "off"]))),
        Command::new("seat", "WHO [new | off]", SEAT, sharing::seat)
            .then(Slot::word(|_| bare(["new", "off"]))),
        Command::new(
            "encounter",
            "list|show|start|drop|new [NAME] | count NAME GROUP N",
            ENCOUNTER,
            encounters::encounter,
        )
        .after_slots(encounters::suggestions),
        Command::new(
            "forecast",
            "[ENCOUNTER]",
            "Plays the fight, or the party against an encounter, many times, and tells how deadly it is.",
            encounters::forecast,
        )
        .then(Slot::word(|typing| bare(encounters::names(typing.context)))),
        Command::new(
            "keep",
            "WHO",
            "Puts a sheet in the library, rested, for every campaign of this game.",
            file_commands::keep,
        ),
        Command::new(
            "library",
            "list|show|remove|restore [NAME] | set NAME FIELD=VALUE...",
            "Views and edits the library.",
            file_commands::library,
        )
        .after_slots(file_commands::library_suggestions)
        .values(fields::field_values),
        Command::new("import", "[--update] FILE", IMPORT, file_commands::import)
            .terms(UPDATE)
            .path_after(|_| Some(0)),
        Command::new(
            "house",
            "list | export|use TABLE [FILE] | reset TABLE",
            HOUSE,
            file_commands::house,
        )
        .after_slots(file_commands::house_suggestions)
        .path_after(file_commands::words_before_house_file),
        Command::new("title", "TEXT", "Names the fight in hand.", title),
        Command::new(
            "option",
            "[NAME=VALUE...]",
            "Changes the campaign's options, or lists them.",
            option,
        )
        .after_slots(fields::setting_names)
        .values(fields::setting_values),
        Command::new("but", "[-N] COMMAND", BUT, but).key('b'),
        Command::new("instead", "[-N] COMMAND", INSTEAD, instead),
        Command::new(
            "resume",
            "[WHO]",
            "Takes up a question that was put off.",
            resume,
        ),
        Command::new("back", "", "Reopens the last answer.", |_| Ok(Order::Back)),
        Command::new(
            "undo",
            "",
            "Takes back the last command, with all that followed from it.",
            |_| Ok(Order::Undo),
        ),
        Command::new("redo", "", "Does again what was last taken back.", |_| {
            Ok(Order::Redo)
        }),
        Command::new(
            "status",
            "[WHO]",
            "Shows the table, or the sheets of those named.",
            |args| {
                Ok(Order::Show(Showing::Status(
                    args.who_if_named()?.unwrap_or_default(),
                )))
            },
        ),
        Command::new("help", "[NAME]", G::HELP_HELP, help::read)
            .then(Slot::word(help::suggestions)),
    ]);
    commands
}

pub(super) const MINUS: [char; 3] = ['-', '−', '–'];

const CONDITION: &str = "Gives a condition. A new name makes one of your own; quote it if it \
    looks like a standard one.";
const ENCOUNTER: &str = "Prepared foes, which `add ... into=NAME` gathers. `start` copies them \
    into the roster, mid-fight too.";
const WATCH: &str = "Serves the players' page. It is for this computer alone, or with `lan` for \
    phones too. `new` changes the link.";
const SEAT: &str = "Gives a player character a link of its own, from which its player answers its \
    rolls. `new` changes the link, and `off` ends it.";
const HOUSE: &str =
    "House rules: writes a table out to edit, and has this campaign use the result.";
const IMPORT: &str = "Reads creatures into the library. Player characters join the roster too, or \
    with --update change there.";
const ADD: &str =
    "Adds foes. at= gives the initiative, and for= makes an ally that acts after its summoner.";
const INITIATIVE: &str = "Gets a value for everyone without one, and begins round 1. With WHO and \
    N, only sets one. Give the condition `surprised` first to those who are.";
const END: &str =
    "Closes the fight or scene: foes leave unless hidden, and the party keeps its wounds.";
const COUNTER: &str = "Counts something for a creature, or corrects a pool. +N and -N change the \
    count, and `none` drops it.";
const BUT: &str = "Slips a command in before the last, or the Nth last. All since then plays \
    again with the same dice.";
const INSTEAD: &str = "Puts a command in the place of the last, or the Nth last. All since then \
    plays again with the same dice.";

const UNTIL: &[Term] = &[(
    "until=start:WHO|end:WHO",
    "it ends as that creature's next turn starts, or ends",
)];
const ARRIVAL: &[Term] = &[
    ("at=N", "its initiative"),
    ("for=WHO", "its summoner, after whom it acts"),
    (
        "into=ENCOUNTER",
        "prepares it for that encounter, outside the roster",
    ),
];
const UPDATE: &[Term] = &[(
    "--update",
    "changes the player characters that are in the roster already",
)];
const REFILL: &[Term] = &[(
    "refill=turn|short|long|session|none",
    "when the counter fills again",
)];

fn initiative<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    if args.peek().is_none() {
        return one(Action::CallInitiative);
    }
    let who = args.who()?;
    let value = args.figure("the initiative", -999..=999)?;
    Ok(Order::Act(
        who.into_iter()
            .map(|who| Action::SetInitiative { who, value })
            .collect(),
    ))
}

fn rest<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let rests = G::RESTS.iter().map(|&rest| (rest.word(), rest));
    let length = pick("rest", &args.need("the rest")?.text, rests)?;
    let party = args
        .context
        .campaign
        .roster
        .ids(|creature| creature.side != Side::Foe);
    let who = args.who_if_named()?.unwrap_or(party);
    if who.is_empty() {
        refuse!("there is no party to rest; name the creatures that do");
    }
    one(Action::Rest { who, length })
}

fn title<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let title = Some(args.rest())
        .filter(|title| !title.is_empty())
        .ok_or_else(|| args.missing("the title"))?;
    one(Action::Title(title.into()))
}

fn but<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let back = how_far_back(args)?;
    let command = whole_command(args, "but")?;
    Ok(Order::But { back, command })
}

fn instead<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let back = how_far_back(args)?;
    let command = whole_command(args, "instead")?;
    Ok(Order::Instead { back, command })
}

/// The N of `-N`.
fn how_far_back<G: Commands>(args: &mut Args<G>) -> Result<usize, Refusal> {
    let Some(word) = args.take_front(|word| word.text.starts_with(MINUS)) else {
        return Ok(1);
    };
    let digits = word.text.strip_prefix(MINUS).unwrap_or_default();
    figure("the N of -N", digits, 1..=limits::REPLAYED)
}

fn whole_command<G: Commands>(args: &mut Args<G>, verb: &str) -> Result<Text, Refusal> {
    let command = args.rest();
    if command.is_empty() {
        return Err(args.missing("the command"));
    }
    if let Err(why) = split::<G>(&command) {
        refuse!("{why}. `{verb}` takes a whole command: {verb} -2 condition WHO prone");
    }
    Ok(Text::new(command))
}

fn resume<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let named = args.who_if_named()?;
    Ok(Order::Resume(
        named
            .map(|named| super::who::only(&args.context.campaign.roster, &named))
            .transpose()?,
    ))
}
