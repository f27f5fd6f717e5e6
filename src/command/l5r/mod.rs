//! The commands of L5R.

mod actions;
mod answer;
mod care;
pub mod catalog;
mod checks;
mod fields;
mod gear;
mod one_line;
mod qualifiers;
mod table;
mod technique_form;
mod techniques;
mod using;

use super::fields::{Changes, fields};
use super::recruit::Name;
use super::{
    Args, Command, Commands, Context, Field, Form, Reading, Setting, Split, profile_search,
};
use crate::content::Catalog;
use crate::import::{Import, Imported};
use crate::model::l5r::{Answer, CheckShape, Condition, Creature, Kind, L5r, Question, Sheet};
use crate::model::{Line, Rest, Side};
use crate::rules::l5r::InEffect;
use crate::store::Library;
use crate::words::{Refusal, Slug, Text, Word};

impl Commands for L5r {
    const NOT_CONDITIONS: &[(&str, &str)] = &[
        ("wounded", "a wound has a ring, as in lightly-wounded-water"),
        ("dead", "`set WHO dead=yes` does that"),
        ("tainted", "`set WHO tainted=yes` does that"),
    ];
    const QUALIFIERS: &[(&str, &str)] = qualifiers::QUALIFIERS;

    const RESTS: &[Rest] = Rest::ALL;

    const RECRUITING: [&str; 2] = [
        "NAME [FIELD=VALUE...]",
        "NAME [xN] [FIELD=VALUE...] [at=N] [for=WHO] [into=ENCOUNTER]",
    ];

    fn read_answer(_: Kind, shape: &CheckShape, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
        answer::read(shape, words)
    }

    fn commands() -> Vec<Command<Self>> {
        table::commands()
    }

    fn split_reply(question: &Question, words: &[&str]) -> Option<Split<Self>> {
        one_line::split(question, words)
    }

    fn needs_colon(question: &Question) -> bool {
        question.kind == Kind::Ring
    }

    fn form(context: Context<Self>, line: &Line) -> Option<Form> {
        technique_form::form(context, line)
    }

    fn import_techniques(context: Context<Self>, text: &str) -> Reading<Self> {
        techniques::import(context, text)
    }

    fn complete_from(library: &Library, sheet: &mut Sheet) -> Result<(), Refusal> {
        for name in sheet.unwritten.clone() {
            if let Some(technique) = catalog::in_library_called(library, &Slug::new(name))? {
                sheet.learn(technique);
            }
        }
        Ok(())
    }

    fn features_in_roster(context: Context<'_, Self>) -> Vec<Text> {
        catalog::names(context)
            .iter()
            .map(|name| name.title().into())
            .collect()
    }

    fn qualify(args: &mut Args<Self>, conditions: &mut [Condition]) -> Result<(), Refusal> {
        qualifiers::qualify(args, conditions)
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
        let flags = ["minion", "tainted", "otherworldly"]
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
        Self::complete_from(args.context.library, &mut creature.sheet)?;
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
