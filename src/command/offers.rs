//! The command that takes an offer.

use super::complete::{Suggestion, Typing};
use super::{Args, Commands, Context, Order, Reading, who};
use crate::model::{CreatureId, Game, Offer, Payment, Roster, Taking};
use crate::words::{Refusal, Slug, listed, refuse};

/// What to type for an offer. Its targets, if it needs any, go after it.
pub fn command_for<G: Game>(roster: &Roster<G>, offer: &Offer) -> String {
    let by = roster
        .get(offer.who)
        .map(|owner| format!(" by={}", owner.tag));
    let verb = if offer.is_spell { "cast" } else { "use" };
    format!("{verb} {}{}", offer.slug(), by.unwrap_or_default())
}

/// Reads the rest of a `use` line, if it names an offer in full. If not, it leaves `args` as they
/// were.
pub fn take<G: Commands>(
    args: &mut Args<G>,
    typed_name: &str,
) -> Result<Option<Order<G>>, Refusal> {
    let Context {
        campaign, offers, ..
    } = args.context;
    let name = Slug::new(typed_name);
    let is_it = |offer: &&Offer| offer.slug() == name && !is_aimed_anew(args, offer);
    let mut named: Vec<&Offer> = offers.iter().filter(is_it).collect();
    if let Some(by) = args.peek_value("by").filter(|_| !named.is_empty()) {
        let owner = who::one(&campaign.roster, by)?;
        named.retain(|offer| offer.who == owner);
    }
    let offer = match named[..] {
        [] => return Ok(None),
        [offer] => offer,
        [first, ..] => {
            let owners = named.iter().map(|offer| campaign.roster.name(offer.who));
            refuse!(
                "{} is on offer to {}: say whose with by=WHO",
                first.name,
                listed(owners, "and")
            )
        }
    };
    args.value("by");
    order_for(args, offer).map(Some)
}

/// Like [`take`], once it is known whose feature or spell is meant, and its whole name.
pub fn take_from<G: Commands>(
    args: &mut Args<G>,
    owner: CreatureId,
    name: &str,
) -> Result<Option<Order<G>>, Refusal> {
    let is_it =
        |offer: &&Offer| offer.who == owner && *offer.name == *name && !is_aimed_anew(args, offer);
    let offer = args.context.offers.iter().find(is_it);
    offer.map(|offer| order_for(args, offer)).transpose()
}

/// An area that is on offer against one creature can still be used on others.
fn is_aimed_anew<G: Commands>(args: &Args<G>, offer: &Offer) -> bool {
    offer.can_be_aimed && args.peek().is_some()
}

/// Reads the targets of an offer, if it needs any.
fn order_for<G: Commands>(args: &mut Args<G>, offer: &Offer) -> Reading<G> {
    let payment = match offer.is_spell {
        true => payment(args)?,
        false => Payment::default(),
    };
    let targets = match offer.needs_targets {
        true => args.who()?,
        false => Vec::new(),
    };
    if args.peek_one().is_some() && args.peek().is_some() {
        refuse!("{} takes no WHO: it is for what set it off", offer.name);
    }
    Ok(Order::Take {
        who: offer.who,
        name: offer.slug(),
        taking: Taking { targets, payment },
    })
}

/// `[level=N] [free]`.
pub(super) fn payment<G: Commands>(args: &mut Args<G>) -> Result<Payment, Refusal> {
    Ok(Payment {
        level: args.figure_of("level", 0..=9)?,
        is_free: args.flag("free"),
    })
}

/// What is on offer, to the creature in `by=` if there is one.
pub(super) fn suggestions<G: Commands>(
    typing: &Typing<G>,
    is_wanted: fn(&Offer) -> bool,
) -> Vec<Suggestion> {
    let Context {
        campaign, offers, ..
    } = typing.context;
    let is_theirs = |offer: &Offer| match typing.value("by") {
        Some(_) => typing.actor().is_some_and(|actor| actor.id == offer.who),
        None => true,
    };
    let suggestion = |offer: &Offer| {
        let owner = campaign.roster.name(offer.who);
        Suggestion::noted(offer.slug(), format!("on offer to {owner}"))
    };
    let wanted = offers.iter().filter(|it| is_wanted(it) && is_theirs(it));
    wanted.map(suggestion).collect()
}
