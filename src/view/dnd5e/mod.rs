//! How a 5e creature is shown.

mod character;
mod feature_page;
mod features;
mod marks;
mod question;
mod reminders;
mod sheet;
mod spell_figures;
mod spell_search;
mod spells;
mod topics;

use serde_json::{Value, json};

use super::json::merged;
use super::search::Search;
use super::{Depth, Describe, Gauge, Glance, Ink, Mark, Row};
use crate::command::dnd5e::routine_being_used;
use crate::command::{Context, Subject};
use crate::content::dnd5e::ready_made::LEGENDARY_RESISTANCE;
use crate::model::dnd5e::{
    Creature, Dnd5e, Feature, FeatureKind, HIT_DICE, LEGENDARY_ACTIONS, Life, REACTION, Sheet,
};
use crate::model::{Pool, Refill};
use crate::rules::dnd5e::{InEffect, has_last_stand, massive_at};
use crate::rules::pools_of;
use crate::words::Slug;
pub use marks::{effects_by_rule, exhaustion_phrases};

fn in_effect<'a>(context: Context<'a, Dnd5e>, creature: &'a Creature) -> InEffect<'a> {
    InEffect::of(context.campaign, context.content, creature)
}

fn health(in_effect: &InEffect) -> (Gauge, String) {
    let sheet = &in_effect.creature.sheet;
    let whole = in_effect.max_hp();
    let ink = match sheet.hp {
        hp if hp <= whole / 4 => Ink::Bad,
        _ if in_effect.is_bloodied() => Ink::Warn,
        _ => Ink::Good,
    };
    let temp = if sheet.temp_hp > 0 {
        format!("+{}", sheet.temp_hp)
    } else {
        String::new()
    };
    (
        Gauge {
            filled: sheet.hp,
            whole,
            ink,
        },
        format!("{}/{whole}{temp}", sheet.hp),
    )
}

/// `13 (15 -2)`.
fn with_change(figure: i64, own: i64) -> String {
    if figure == own {
        figure.to_string()
    } else {
        format!("{figure} ({own} {:+})", figure - own)
    }
}

impl Describe for Dnd5e {
    const COLUMNS: &[(&str, &str)] = &[("HP", "HP"), ("AC", "AC")];
    const HEALTH: &str = "HP";
    const FIRST_STEPS: [(&str, &str); 2] = [
        ("pc", "adds a character: Aria 24 15"),
        ("add", "adds foes: goblin w x4, or Thug 32 11"),
    ];

    fn search<'a>(context: Context<'a, Self>, line: &str) -> Option<Search<'a>> {
        spell_search::search(context, line)
    }

    fn hints(context: Context<Self>, line: &str) -> Vec<Row> {
        match routine_being_used(context, line) {
            Some(routine) => vec![features::options(routine)],
            None => spell_figures::hints(context, line),
        }
    }

    fn help_page(context: Context<Self>, subject: &Subject) -> Vec<Row> {
        topics::page(context, subject)
    }

    fn help_summaries(context: Context<Self>, subjects: &[Subject]) -> Vec<String> {
        topics::summaries(context, subjects)
    }

    fn spell(context: Context<Self>, name: &str) -> Vec<Row> {
        spell_figures::page(context, name)
    }

    fn feature(context: Context<Self>, name: &str) -> Vec<Row> {
        feature_page::page(context, name).unwrap_or_else(|why| vec![spell_figures::trouble(&why)])
    }

    fn own_spells(context: Context<Self>) -> Vec<Row> {
        spell_figures::own_list(context)
    }

    fn glance(context: Context<Self>, creature: &Creature) -> Glance {
        let in_effect = in_effect(context, creature);
        let (gauge, hp) = health(&in_effect);
        Glance {
            gauge,
            columns: vec![hp, in_effect.ac().to_string()],
        }
    }

    fn out(creature: &Creature) -> Option<&'static str> {
        match creature.sheet.is_dead() {
            true => Some("dead"),
            false => creature.sheet.lair_of.map(|_| "lair actions"),
        }
    }

    fn tracked(creature: &Creature) -> i64 {
        i64::from(creature.sheet.hp) + i64::from(creature.sheet.temp_hp)
    }

    fn vitals(context: Context<Self>, creature: &Creature) -> (Vec<(Gauge, String)>, Vec<Row>) {
        let in_effect = in_effect(context, creature);
        let sheet = &creature.sheet;
        let ac = with_change(in_effect.ac(), sheet.ac.into());
        let speed = with_change(in_effect.speed(), sheet.speed.into());
        let massive =
            massive_at(context.campaign, &in_effect).map(|massive| format!("Massive at {massive}"));
        let last_stand =
            has_last_stand(context.campaign, creature).then(|| "last stand".to_owned());
        let resolve: Vec<_> = massive.into_iter().chain(last_stand).collect();
        let form = sheet.true_form.as_ref();
        let state = match sheet.life {
            Life::Dead => Some(Row::new(Ink::Bad, "Dead")),
            _ => (!resolve.is_empty()).then(|| Row::new(Ink::Faint, resolve.join(" · "))),
        };
        (
            vec![health(&in_effect)],
            [Row::plain(format!("AC {ac}  Speed {speed}"))]
                .into_iter()
                .chain(form.and_then(|true_form| Row::labelled("Form", &*true_form.form)))
                .chain(state)
                .collect(),
        )
    }

    /// Whatever comes back every turn is mostly full, and so is shown only where that is news.
    /// So are spells, which the sheet lists, and in a fight Hit Dice.
    fn pools_to_show(context: Context<Self>, creature: &Creature) -> Vec<Pool> {
        let in_effect = in_effect(context, creature);
        let reacts = in_effect
            .features()
            .any(|feature| feature.kind == FeatureKind::Reaction);
        let mut pools = pools_of(context.campaign, context.content, creature);
        pools.retain(|pool| match &*pool.id() {
            _ if spells::is_of_slots(&creature.sheet, pool) => false,
            _ if !pool.is_full() || creature.counters.contains(pool) => true,
            _ if spells::shows(&creature.sheet, pool) => false,
            _ if pool.name == *HIT_DICE => !context.campaign.fight.is_on(),
            REACTION => reacts,
            LEGENDARY_ACTIONS => true,
            _ => pool.refill != Some(Refill::Turn),
        });
        pools
    }

    fn pools_in_brief(context: Context<Self>, creature: &Creature, room: usize) -> Vec<String> {
        spells::slots_in(&in_effect(context, creature), room)
    }

    fn marks(context: Context<Self>, creature: &Creature, depth: Depth) -> Vec<Mark> {
        marks::all(context, &in_effect(context, creature), depth)
    }

    fn sheet(context: Context<Self>, creature: &Creature) -> Vec<Row> {
        sheet::rows(&in_effect(context, creature), &context.campaign.roster)
    }

    fn has_unread(sheet: &Sheet) -> bool {
        let is_unread = |feature: &Feature| !sheet.runs(feature) || !feature.manual.is_empty();
        sheet
            .block
            .features
            .iter()
            .filter(|feature| feature.kind != FeatureKind::Trait)
            .any(is_unread)
    }

    fn reminders(context: Context<Self>, acting: &Creature) -> Vec<String> {
        reminders::for_turn(context, acting)
    }

    fn json(context: Context<Self>, creature: &Creature) -> Value {
        let in_effect = in_effect(context, creature);
        let sheet = &creature.sheet;
        let (successes, failures) = sheet.life.death_saves();
        let figures = json!({
            "state": sheet.life.word(),
            "conditions": in_effect.conditions,
            "hp": sheet.hp,
            "max_hp": in_effect.max_hp(),
            "temp_hp": sheet.temp_hp,
            "ac": in_effect.ac(),
            "speed": in_effect.speed(),
            "exhaustion": in_effect.exhaustion,
            "death_successes": successes,
            "death_failures": failures,
            "last_stand": has_last_stand(context.campaign, creature),
            "concentration": sheet.concentration.as_ref().map(|casting| Slug::new(&casting.spell)),
            "cr": sheet.block.cr,
            "legendary_actions": in_effect.left_in(LEGENDARY_ACTIONS),
            "legendary_resistance": in_effect.left_in(LEGENDARY_RESISTANCE),
            "actions": features::json(&in_effect),
            "form": sheet.true_form.as_ref().map(|true_form| &true_form.form),
        });
        merged([figures, spells::json(&in_effect)])
    }
}
