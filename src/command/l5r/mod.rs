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
mod suggestions;
mod table;
mod technique_form;
mod techniques;
mod terms;
mod using;

use super::fields::{Changes, fields};
use super::recruit::Name;
use super::{
    Args, Command, Commands, Context, Field, Form, Reading, Setting, Split, Subject, TopicKind,
    profile_search,
};
use crate::content::Catalog;
use crate::import::{Import, Imported};
use crate::model::l5r::{
    Answer, CheckShape, Condition, Creature, Effect, Ending, Kind, L5r, Question, Sheet,
};
use crate::model::{Line, Rest, Side};
use crate::rules::l5r::InEffect;
use crate::store::Library;
use crate::words::{Refusal, Slug, Word};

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

    const PC_HELP: &str = "Adds a player character: pc Sae earth=3 melee=2 weapon=katana.";
    const HELP_HELP: &str = "Lists the commands, or explains one. It also explains a condition, a \
        terrain, a technique or a qualifier: help dazed, help seize.";
    const HELP_COVERS: &str = "command, condition, qualifier or technique";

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

    fn subjects(context: Context<Self>) -> Vec<Subject> {
        let conditions = context.content.conditions().map(|(_, rule)| &rule.name);
        let techniques = catalog::names(context).into_iter();
        let mut all = Vec::new();
        all.extend(conditions.map(|name| Subject::new(TopicKind::Condition, name)));
        all.extend(techniques.map(|name| Subject::new(TopicKind::Technique, name.title())));
        all
    }

    fn condition_in_words(context: Context<Self>, id: &Slug) -> String {
        let phrase = |effect: &Effect| match effect {
            Effect::Ends(Ending::Scene) => Some("ends with the scene".into()),
            Effect::Ends(Ending::Night) => Some("ends with a night's rest".into()),
            Effect::Ends(Ending::Session) => Some("ends with the session".into()),
            Effect::BreaksChannelling => Some("cannot channel".into()),
            _ => effect.phrase(),
        };
        let rule = context.content.condition(id);
        let effects = rule.into_iter().flat_map(|rule| &rule.effects);
        effects.filter_map(phrase).collect::<Vec<_>>().join("; ")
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
