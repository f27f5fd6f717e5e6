//! What is changed by hand after the sources have been read.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use fray::content;
use fray::dice::Dice;
use fray::model::Profile;
use fray::model::dnd5e::{
    Ability, DamageType, Dc, Defence, Dnd5e, Edition, Effects, Feature, Limit, Modifier, Predicate,
    Protection, Sheet, Size, Step, Variation,
};
use fray::words::{Slug, Text, fold};
use serde::Deserialize;

use super::{Result, rolls};

/// An entry of a file in `assets/dnd5e/corrections`: whose sheet, and what to change on it.
#[derive(Deserialize)]
struct Correction(Edition, Text, Change);

#[derive(Deserialize)]
enum Change {
    Ac(u8),
    /// With the HP that they average.
    HitDice(Dice),
    Save(Ability, i16),
    ImmuneTo(Slug),
    ImmuneToDamage(DamageType),
    Size(Size),
    Speeds(Text),
    Senses(Text),
    Skills(Text),
    /// The defences that are left to the GM.
    OtherDefences(Text),
    /// The save of this name, and its DC.
    Dc(Text, u8),
    /// The feature of this name, and its limit.
    Limit(Text, Limit),
    /// A feature that the source lacks, or that the reader cannot make of its text.
    Add(Box<Feature>),
    /// What the feature of the same name does. Its kind, limit and cost stay as they were read.
    Does(Box<Feature>),
    /// The feature of this name, and a condition of its user's that using it ends.
    Ends(Text, Slug),
    /// The spell of this name, and its note.
    Note(Text, Text),
    /// The spell of this name, and the feature whose damage does not end it.
    Outlasts(Text, Text),
    /// The feature of this name, which needs one of several things of its target, and one more.
    OrAffects(Text, Predicate),
    /// The attack of this name, and its bonus to hit.
    Bonus(Text, Dice),
    Remove(Text),
    /// The parts of the feature of the same name that were not read.
    Revise(Box<Feature>),
    /// The attack of this name, and all that its hit does.
    Hit(Text, Vec<Step>),
    /// The attack of this name, and what bears on its roll.
    Modifiers(Text, Vec<Modifier>),
    /// The feature of this name, and all that failing its save does; or passing it.
    Fail(Text, Vec<Step>),
    Pass(Text, Vec<Step>),
    /// The feature of this name, and what else its hit or its failed save does.
    Also(Text, Vec<Step>),
    /// The feature of this name, and what else the condition does that it gives.
    AlsoHeld(Text, Effects),
    /// The feature of this name, and what it does after its roll, whatever came of that.
    After(Text, Vec<Step>),
    /// The feature of this name, and what it leaves to the GM.
    Manual(Text, Text),
}

/// A correction that changes nothing is refused.
pub fn apply(root: &Path, edition: Edition, creatures: &mut [Profile<Dnd5e>]) -> Result<()> {
    for Correction(_, name, change) in read(root)?
        .into_iter()
        .filter(|correction| correction.0 == edition)
    {
        let creature = creatures
            .iter_mut()
            .find(|creature| creature.name == name)
            .ok_or(format!("no {name}"))?;
        let before = creature.sheet.clone();
        correct(&mut creature.sheet, change).map_err(|why| format!("{name}: {why}"))?;
        if creature.sheet == before {
            return Err(format!("the correction to {name} changes nothing").into());
        }
    }
    Ok(())
}

/// In the order of their files' names.
fn read(root: &Path) -> Result<Vec<Correction>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(root.join("assets/dnd5e/corrections"))? {
        paths.push(entry?.path());
    }
    paths.sort();
    let mut all = Vec::new();
    for path in paths {
        let read: std::result::Result<Vec<Correction>, _> =
            content::read(&fs::read_to_string(&path)?);
        all.extend(read.map_err(|why| format!("{}: {why}", path.display()))?);
    }
    Ok(all)
}

fn correct(sheet: &mut Sheet, change: Change) -> Result<()> {
    match change {
        Change::Ac(ac) => sheet.ac = ac,
        Change::HitDice(dice) => {
            sheet.max_hp = dice.average().try_into()?;
            sheet.hp = sheet.max_hp;
            Arc::make_mut(&mut sheet.block).hit_dice = Some(dice);
        }
        Change::Save(ability, modifier) => {
            sheet.set_save_modifier(
                ability,
                Some(modifier).filter(|&own| own != sheet.scores.modifier(ability)),
            );
        }
        Change::ImmuneTo(condition) => {
            sheet.condition_immunities.retain(|each| *each != condition);
            sheet.condition_immunities.push(condition);
            sheet.condition_immunities.sort();
        }
        Change::ImmuneToDamage(to) => sheet.defences.push(Defence {
            is: Protection::Immune,
            to,
            unless: Vec::new(),
        }),
        Change::Size(size) => sheet.size = size,
        Change::Speeds(speeds) => Arc::make_mut(&mut sheet.block).speeds = speeds,
        Change::Senses(senses) => Arc::make_mut(&mut sheet.block).senses = senses,
        Change::Skills(skills) => Arc::make_mut(&mut sheet.block).skills = skills,
        Change::OtherDefences(words) => Arc::make_mut(&mut sheet.block).other_defences = words,
        Change::Dc(name, dc) => rolls::save(feature(sheet, &name)?)?.dc = Dc::Fixed(dc),
        Change::Limit(name, limit) => feature(sheet, &name)?.limit = Some(limit),
        Change::Add(feature) => Arc::make_mut(&mut sheet.block).put(*feature),
        Change::Does(written) => {
            let read = feature(sheet, &written.name)?;
            *read = Feature {
                kind: read.kind,
                limit: read.limit,
                cost: read.cost,
                ..*written
            };
        }
        Change::Ends(name, condition) => {
            let ending = Step::OnItself(vec![Step::Replaces(condition)]);
            feature(sheet, &name)?.steps.push(ending);
        }
        Change::Note(spell, note) => variation(sheet, &spell)?.note = note,
        Change::Outlasts(spell, name) => variation(sheet, &spell)?.outlasts = name,
        Change::OrAffects(name, option) => match &mut feature(sheet, &name)?.affects[..] {
            [Predicate::Any(options)] => options.push(option),
            _ => return Err(format!("{name} has no choice of targets").into()),
        },
        Change::Bonus(name, bonus) => rolls::attack(feature(sheet, &name)?)?.bonus = bonus.into(),
        Change::Remove(name) => {
            let features = &mut Arc::make_mut(&mut sheet.block).features;
            features.retain(|feature| feature.name != name);
        }
        Change::Revise(revised) => rolls::revise(feature(sheet, &revised.name)?, *revised),
        Change::Hit(name, steps) => rolls::attack(made_whole(sheet, &name)?)?.hit = steps.into(),
        Change::Modifiers(name, modifiers) => {
            rolls::attack(made_whole(sheet, &name)?)?.modifiers = modifiers.into();
        }
        Change::Fail(name, steps) => rolls::save(made_whole(sheet, &name)?)?.fail = steps,
        Change::Pass(name, steps) => rolls::save(made_whole(sheet, &name)?)?.pass = steps,
        Change::Also(name, steps) => rolls::outcome(made_whole(sheet, &name)?)?.extend(steps),
        Change::AlsoHeld(name, effects) => {
            rolls::add_to_condition(made_whole(sheet, &name)?, effects)?;
        }
        Change::After(name, steps) => made_whole(sheet, &name)?.steps.extend(steps),
        Change::Manual(name, manual) => feature(sheet, &name)?.manual = manual,
    }
    Ok(())
}

/// A feature that is about to be corrected so that it leaves nothing to the GM.
fn made_whole<'a>(sheet: &'a mut Sheet, name: &str) -> Result<&'a mut Feature> {
    let feature = feature(sheet, name)?;
    feature.manual = Text::default();
    Ok(feature)
}

fn feature<'a>(sheet: &'a mut Sheet, name: &str) -> Result<&'a mut Feature> {
    let mut features = Arc::make_mut(&mut sheet.block).features.iter_mut();
    Ok(features
        .find(|feature| fold(&feature.name) == fold(name))
        .ok_or(format!("no feature {name}"))?)
}

fn variation<'a>(sheet: &'a mut Sheet, spell: &str) -> Result<&'a mut Variation> {
    let mut spells = sheet.spellcasting_mut().spells.iter_mut();
    let known = spells.find(|known| *known.spell == *spell);
    Ok(&mut known.ok_or(format!("no spell {spell}"))?.variation)
}
