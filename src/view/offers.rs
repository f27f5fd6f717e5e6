//! What is on offer, in words.

use super::Describe;
use crate::command::{Context, offers};
use crate::model::{Offer, Roster};

/// `Knight: Parry`. An ellipsis says that it needs targets.
pub fn title<G: Describe>(roster: &Roster<G>, offer: &Offer) -> String {
    let more = if offer.needs_targets { "…" } else { "" };
    let left = offer
        .left
        .map(|left| format!(", {left} left"))
        .unwrap_or_default();
    format!("{}: {}{left}{more}", roster.name(offer.who), offer.name)
}

/// ` → a miss`, to go after the title.
pub fn outcome(offer: &Offer) -> String {
    match &*offer.outcome {
        "" => String::new(),
        outcome => format!(" → {outcome}"),
    }
}

/// A line for each, with the command that takes it.
pub fn lines<G: Describe>(context: Context<G>) -> Vec<String> {
    let roster = &context.campaign.roster;
    let line = |offer: &Offer| {
        let command = offers::command_for(roster, offer);
        let who = if offer.needs_targets { " WHO" } else { "" };
        format!(
            "On offer: {}{} (`{command}{who}`)",
            title(roster, offer),
            outcome(offer)
        )
    };
    context.offers.iter().map(line).collect()
}
