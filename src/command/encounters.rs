//! `encounter` and `forecast`.

use super::complete::{Suggestion, Typing, bare};
use super::{Args, Commands, Context, Order, Reading, Showing, one, quoted};
use crate::limits;
use crate::model::{Action, Campaign, Game};
use crate::words::{Refusal, Text, Word, pick, refuse, vocabulary};

vocabulary! {
    Verb, "encounter command" {
        List = "list",
        Show = "show",
        Start = "start",
        Drop = "drop",
        New = "new",
        Count = "count",
    }
}

pub(super) fn names<G: Commands>(context: Context<G>) -> Vec<String> {
    context
        .campaign
        .encounters
        .iter()
        .map(|encounter| quoted(&encounter.name))
        .collect()
}

pub(super) fn suggestions<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    match &typing.words[..] {
        [] => bare(Verb::words()),
        [verb] if !matches!(Verb::parse(verb), Ok(Verb::List | Verb::New)) => {
            bare(names(typing.context))
        }
        _ => Vec::new(),
    }
}

/// With only one encounter, its name may be left out.
pub fn encounter_called<G: Game>(campaign: &Campaign<G>, typed: &str) -> Result<Text, Refusal> {
    match &campaign.encounters[..] {
        [] => refuse!("there is no encounter yet: `add wolf into=Bridge` begins one"),
        [only] if typed.is_empty() => Ok(only.name.clone()),
        all => pick(
            "encounter",
            typed,
            all.iter()
                .map(|encounter| (&encounter.name, encounter.name.clone())),
        ),
    }
}

pub(super) fn encounter<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let campaign = args.context.campaign;
    match if args.peek().is_some() {
        args.word()?
    } else {
        Verb::List
    } {
        Verb::List => Ok(Order::Show(Showing::Encounters(None))),
        Verb::Show if args.peek().is_none() => Ok(Order::Show(Showing::Encounters(None))),
        Verb::Show => Ok(Order::Show(Showing::Encounters(Some(encounter_called(
            campaign,
            &args.rest(),
        )?)))),
        Verb::Start => one(Action::Start(encounter_called(campaign, &args.rest())?)),
        Verb::Drop => one(Action::Discard(encounter_called(campaign, &args.rest())?)),
        Verb::New => one(Action::Prepare {
            encounter: args.rest().into(),
            arrival: None,
        }),
        Verb::Count => {
            let encounter = encounter_called(campaign, &args.need("the encounter's name")?.text)?;
            let group = args.figure("the group's number", 1..=limits::CREATURES)? - 1;
            one(Action::Recount {
                encounter,
                group,
                count: args.figure("the count", 0..=limits::CREATURES as u16)?,
            })
        }
    }
}

pub(super) fn forecast<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let campaign = args.context.campaign;
    let encounter = match args.peek() {
        Some(_) => Some(encounter_called(campaign, &args.rest())?),
        None => None,
    };
    Ok(Order::Forecast(encounter))
}
