//! What `help` says of a trait or an action.

use std::collections::HashMap;

use super::{features, in_effect};
use crate::command::Context;
use crate::content::dnd5e::classes::ClassBook;
use crate::content::dnd5e::{feature_names_in, ready_made};
use crate::model::Side;
use crate::model::dnd5e::{Creature, Dnd5e, Feature, Sheet};
use crate::view::help::described;
use crate::view::{Ink, Row};
use crate::words::{Refusal, Slug, Text, Word, capitalised, counted, fold, listed};

/// Over a hundred monsters have a Bite, each with its own figures.
const MOST_VERSIONS: usize = 8;
const MOST_OWNERS: usize = 3;

/// One way that a feature reads, and who has it so.
struct Version {
    row: Row,
    kind: &'static str,
    owners: Vec<Text>,
}

/// As those in the roster have it, or else as the bestiary and the classes do.
pub(super) fn page(context: Context<Dnd5e>, name: &str) -> Result<Vec<Row>, Refusal> {
    let rows = in_roster(context, name);
    if !rows.is_empty() {
        return Ok(rows);
    }
    let edition = context.campaign.options.game.edition;
    let bestiary = context.content.bestiary(edition)?;
    let key = fold(name);
    let mut monsters = Vec::new();
    for heading in bestiary.headings() {
        if feature_names_in(bestiary.source(heading)).any(|it| fold(&it) == key) {
            monsters.push(bestiary.profile::<Dnd5e>(heading)?.creature());
        }
    }
    let mut rows = rows_of(versions(context, &monsters, name));
    let unowned = without_an_owner(context).into_iter();
    let mut namesakes = unowned.filter(|it| fold(&it.name) == key);
    // A monster's own version of a ready-made feature says all that there is to say.
    if let Some(it) = namesakes.find(|it| rows.is_empty() || it.is_of_a_class) {
        rows.extend([
            Row::new(Ink::Accent, it.source),
            described(&*it.name, &it.does),
        ]);
    }
    Ok(rows)
}

/// A feature that `class=` or `features=` can give.
struct Unowned {
    name: Text,
    is_of_a_class: bool,
    source: String,
    does: String,
}

fn without_an_owner(context: Context<Dnd5e>) -> Vec<Unowned> {
    let nobody = Creature::new(Text::default(), Side::Foe, Sheet::default());
    let nobody = in_effect(context, &nobody);
    let does = |feature: &Feature| match feature.text.is_empty() {
        true => features::without_name(feature, &nobody),
        false => feature.text.replace("{rank}", "N"),
    };
    let mut all = Vec::new();
    let book = ClassBook::of(context.campaign.options.game.edition);
    for class in book.into_iter().flat_map(|book| &book.classes) {
        for row in &class.features {
            let by_level = match row.feature.text.contains("{rank}") {
                true => ", where N goes by the sheet",
                false => "",
            };
            all.push(Unowned {
                name: row.feature.name.clone(),
                is_of_a_class: true,
                source: format!(
                    "{}, from level {}{by_level}",
                    capitalised(class.class.word()),
                    row.from
                ),
                does: does(&row.feature),
            });
        }
    }
    all.extend(ready_made::all().map(|feature| Unowned {
        name: feature.name.clone(),
        is_of_a_class: false,
        source: format!("`set WHO features=+{}` gives it", Slug::new(&feature.name)),
        does: does(feature),
    }));
    all
}

/// A line for each feature that `help` knows. One that only the bestiary has is told by its owners,
/// since reading every monster would hold up a key.
pub(super) fn summaries(context: Context<Dnd5e>) -> HashMap<Text, String> {
    let mut all = HashMap::new();
    for creature in context.campaign.roster.iter() {
        let owner = in_effect(context, creature);
        for feature in owner.features() {
            all.entry(feature.name.clone()).or_insert_with(|| {
                format!(
                    "{}: {}",
                    creature.name,
                    features::without_name(feature, &owner)
                )
            });
        }
    }
    for feature in without_an_owner(context) {
        all.entry(feature.name).or_insert(feature.does);
    }
    let mut owners: HashMap<Text, Vec<Text>> = HashMap::new();
    if let Ok(bestiary) = context
        .content
        .bestiary(context.campaign.options.game.edition)
    {
        for heading in bestiary.headings() {
            for name in feature_names_in(bestiary.source(heading)) {
                owners.entry(name).or_default().push(heading.name.clone());
            }
        }
    }
    for (name, owners) in owners {
        all.entry(name)
            .or_insert_with(|| format!("of {}", some_of(&owners)));
    }
    all
}

fn some_of(owners: &[Text]) -> String {
    let others = owners.len().saturating_sub(MOST_OWNERS);
    let named = owners.iter().take(MOST_OWNERS).map(Text::to_string);
    listed(
        named.chain((others > 0).then(|| format!("{others} more"))),
        "and",
    )
}

fn in_roster(context: Context<Dnd5e>, name: &str) -> Vec<Row> {
    let roster = context.campaign.roster.iter();
    rows_of(versions(context, roster, name))
}

fn versions<'a>(
    context: Context<Dnd5e>,
    creatures: impl IntoIterator<Item = &'a Creature>,
    name: &str,
) -> Vec<Version> {
    let key = fold(name);
    let mut versions: Vec<Version> = Vec::new();
    for creature in creatures {
        let in_effect = in_effect(context, creature);
        let Some(feature) = in_effect.features().find(|it| fold(&it.name) == key) else {
            continue;
        };
        let row = features::row(feature, &in_effect);
        let kind = feature.kind.word();
        let owner = creature.name.clone();
        let is_the_same = |it: &&mut Version| it.row == row && it.kind == kind;
        match versions.iter_mut().find(is_the_same) {
            Some(version) => version.owners.push(owner),
            None => versions.push(Version {
                row,
                kind,
                owners: vec![owner],
            }),
        }
    }
    versions
}

fn rows_of(versions: Vec<Version>) -> Vec<Row> {
    let hidden = versions.len().saturating_sub(MOST_VERSIONS);
    let mut rows = Vec::new();
    for Version { row, kind, owners } in versions.into_iter().take(MOST_VERSIONS) {
        rows.push(Row::new(Ink::Accent, some_of(&owners)).and(Ink::Faint, format!("  {kind}")));
        rows.push(row);
    }
    if hidden > 0 {
        let more = counted(hidden, "other version");
        rows.push(Row::new(
            Ink::Faint,
            format!("That leaves out {more}. A creature's sheet has its own."),
        ));
    }
    rows
}
