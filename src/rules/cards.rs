//! The cards that stand on the players' screen.

use std::sync::Arc;

use super::Rules;
use super::secrets::lies_still;
use crate::model::{Campaign, CreatureId, Fact, Fight, LineNumber, LogEntry, ShownCard, Side};
use crate::words::Slug;

/// More than fit on a television.
const MOST_CARDS: usize = 12;

/// Whether all that a card claims still holds, as far as the players can tell.
pub fn card_stands<G: Rules>(campaign: &Campaign<G>, fact: &Fact) -> bool {
    let bearer = campaign.roster.get(fact.who.id);
    // What becomes of the conditions of one that is down would tell whether it is dead.
    let bearer = bearer.filter(|bearer| !lies_still(bearer));
    let still_has = |id: &Slug| bearer.is_some_and(|bearer| bearer.holds(id));
    claims(fact).iter().all(still_has)
}

/// Puts up the cards of an action of the command `line`.
pub(super) fn show<G: Rules>(campaign: &mut Campaign<G>, line: LineNumber, log: &[LogEntry]) {
    let is_public = |fact: &&Fact| fact.who.public.is_some() && fact.public_card().is_some();
    for entry in log {
        for fact in entry.facts.iter().filter(is_public) {
            add(campaign, line, (entry.round, Arc::new(fact.clone())));
        }
    }
}

/// After a rest, a card of what only happened, such as a collapse, is no longer news.
pub(super) fn take_down_news(fight: &mut Fight, of: &[CreatureId]) {
    let stays = |(_, fact): &ShownCard| !of.contains(&fact.who.id) || !claims(fact).is_empty();
    fight.card = fight.card.take().filter(stays);
    Arc::make_mut(&mut fight.earlier_cards).retain(|(_, card)| stays(card));
}

fn claims(fact: &Fact) -> &[Slug] {
    fact.card().map_or(&[], |card| &card.claims)
}

/// A card stays beside those of its own command. One of the party's stays for its round, or for as
/// long as its conditions do.
fn add<G: Rules>(campaign: &mut Campaign<G>, line: LineNumber, card: ShownCard) {
    let fight = &mut campaign.fight;
    let mut earlier = Vec::clone(&fight.earlier_cards);
    earlier.extend(fight.card.replace(card).map(|last| (fight.card_line, last)));
    fight.card_line = line;

    let present_round = fight.is_on().then_some(fight.round);
    earlier.retain(|(its_line, (round, fact))| {
        let lasts = !claims(fact).is_empty();
        let is_fresh = present_round == Some(*round);
        let stays = fact.who.side == Side::Pc && (lasts || is_fresh);
        (*its_line == line || stays) && card_stands(campaign, fact)
    });
    while earlier.len() >= MOST_CARDS {
        let is_no_players = |(_, (_, fact)): &(_, ShownCard)| fact.who.side != Side::Pc;
        let least_wanted = earlier.iter().position(is_no_players);
        earlier.remove(least_wanted.unwrap_or(0));
    }
    campaign.fight.earlier_cards = Arc::new(earlier);
}
