//! Creatures that a spell brings into the fight.

use super::{Cx, concentration, forms};
use crate::limits;
use crate::model::dnd5e::{
    Amount, Blow, Call, Condition, Creature, Dnd5e, Effects, Ending, Predicate, Record, Sheet,
    Spirit, Summoned, Summons,
};
use crate::model::{Action, Arrival, Profile, Side, Timer};
use crate::rules::Flow;
use crate::words::{Refusal, Text, fold, refuse};

/// Settles what is summoned, and how many, by what the GM has said.
pub(super) fn fill_in(terms: &mut Summons, name: &str, call: &Call) -> Result<(), Refusal> {
    let mut most = terms.count.count();
    if let Summoned::Chosen(types) = &terms.creature {
        let form = forms::named_form(types, name, call)?;
        let rating = form.sheet.block.cr;
        let allowed = terms.by_cr.iter().filter(|(cr, _)| rating <= Some(*cr));
        match (
            allowed.map(|&(_, times)| times).max(),
            terms.by_cr.iter().max(),
        ) {
            (Some(times), _) => most *= usize::from(times),
            (None, Some((highest, _))) if !call.anyway => {
                refuse!("{name} summons nothing above CR {highest}; `anyway` overrules that")
            }
            (None, _) => {}
        }
        terms.creature = Summoned::Own(Box::new(Spirit {
            name: form.name.clone(),
            ac: Amount::flat(form.sheet.ac.into()),
            hp: Amount::flat(form.sheet.max_hp.into()),
            sheet: form.sheet.clone(),
        }));
    }
    let count = call.amount.map_or(most, usize::from);
    if count > most && !call.anyway {
        refuse!("{name} summons at most {most} of those; `anyway` overrules that");
    }
    terms.count = Amount::flat(count as i64);
    Ok(())
}

pub(super) fn summon(cx: &mut Cx, terms: &Summons, blow: &Blow) -> Flow {
    let Some(summoner) = blow.by.and_then(|by| cx.get(by).ok()) else {
        refuse!("{} summons, but is nobody's", blow.name);
    };
    let has_ended = blow
        .tie
        .is_some_and(|tie| !concentration::is_kept_up(cx, tie));
    let count = u16::try_from(terms.count.count()).unwrap_or(u16::MAX);
    if has_ended || count == 0 {
        return Ok(());
    }
    let (name, sheet) = sheet_of(cx, &terms.creature)?;
    let side = match summoner.side {
        Side::Foe => Side::Foe,
        Side::Pc | Side::Ally => Side::Ally,
    };
    let mut creature = Creature {
        summoner: Some(summoner.id),
        hidden: summoner.hidden,
        ..Creature::new(name, side, sheet)
    };
    if let Some(stay) = terms.stay.filter(|_| !terms.stays) {
        let anchor = cx.campaign.fight.turn;
        let timer =
            |turns| anchor.map_or(Timer::Rounds(turns), |of| Timer::TurnStart { of, turns });
        creature.conditions.push(Condition {
            serial: cx.campaign.next_serial(),
            label: Some(blow.name.clone()),
            timer: stay.rounds.map(timer),
            source: Some(summoner.id),
            tie: blow.tie,
            effects: Effects {
                endings: vec![Ending::EndsIf(Predicate::AtZero), Ending::TakesBearer],
                record: Record {
                    spell_level: Some(stay.spell_level),
                    ..Record::default()
                },
                ..Effects::default()
            },
            ..Condition::new(&blow.name)
        });
    }
    cx.queue(Action::Join(Box::new(Arrival { creature, count })));
    Ok(())
}

fn sheet_of(cx: &Cx, summoned: &Summoned) -> Result<(Text, Sheet), Refusal> {
    match summoned {
        Summoned::Chosen(_) => refuse!("name the creature that is summoned"),
        Summoned::Named(name) => {
            let bestiary = cx.content.bestiary(cx.table().edition)?;
            let key = fold(name);
            let Some(heading) = bestiary.headings().iter().find(|it| it.key == key) else {
                refuse!("the bestiary has no {name}");
            };
            let Profile::<Dnd5e> { name, sheet, .. } = bestiary.profile(heading)?;
            Ok((name, sheet))
        }
        Summoned::Own(spirit) => {
            let hp = spirit.hp.bonus().clamp(1, limits::AMOUNT.into()) as u32;
            let sheet = Sheet {
                hp,
                max_hp: hp,
                ac: spirit.ac.bonus().clamp(0, 99) as u8,
                ..spirit.sheet.clone()
            };
            Ok((spirit.name.clone(), sheet))
        }
    }
}
