//! Taking another creature's form, and going back.

use std::sync::Arc;

use super::{Cx, InEffect, life, summoning};
use crate::model::CreatureId;
use crate::model::dnd5e::{
    Ability, Block, Blow, Call, Challenge, Cost, CreatureType, Edition, Feature, FeatureKind, Form,
    FormHp, Part, Sheet, Step, Transform, TrueForm, Walk,
};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Refusal, Text, Word, capitalised, listed, refuse};

const MENTAL: [Ability; 3] = [Ability::Int, Ability::Wis, Ability::Cha];

/// Puts the creature that the GM has named in each step that takes one. `name` is that of the spell
/// or the feature.
pub(super) fn fill_in(steps: &mut Vec<Step>, name: &str, call: &Call) -> Flow {
    let mut refusal = None;
    steps.walk(&mut |part| {
        let Part::Steps(steps) = part else { return };
        for step in steps {
            let filled = match step {
                Step::Transforms(terms) if terms.into.is_none() => {
                    named_form(&terms.types, name, call).map(|form| terms.into = Some(form))
                }
                Step::Summons(terms) => summoning::fill_in(terms, name, call),
                _ => Ok(()),
            };
            refusal = refusal.take().or(filled.err());
        }
    });
    refusal.map_or(Ok(()), |why| Err(why.into()))
}

pub(super) fn named_form(
    types: &[CreatureType],
    name: &str,
    call: &Call,
) -> Result<Arc<Form>, Refusal> {
    let Some(form) = &call.form else {
        refuse!("{name} needs a creature of the bestiary or the library: name one last");
    };
    let is_allowed = types.is_empty() || types.contains(&form.sheet.block.creature_type());
    if !is_allowed && !call.anyway {
        let types = listed(types.iter().map(|each| capitalised(each.word())), "or");
        refuse!(
            "{name} takes any {types}, and {} is none; `anyway` overrules that",
            form.name
        );
    }
    Ok(form.clone())
}

pub(super) fn transform(cx: &mut Cx, who: CreatureId, terms: &Transform, blow: &Blow) -> Flow {
    let (Some(form), Some(condition)) = (&terms.into, blow.condition) else {
        refuse!("{} needs a form, and a condition to keep it up", blow.name);
    };
    end(cx, who)?;
    let keeps_type = cx.table().edition == Edition::Of2024;
    let creature = cx.get(who)?;
    let own = &creature.sheet;
    let sheet = cx.sheet(who)?;
    sheet.take_body_of(&form.sheet);
    sheet.block = Arc::new(block_in_form(own, &form.sheet, terms, keeps_type));
    if terms.keeps_mind {
        keep_mind(sheet, own);
    }
    // Temporary HP do not add up, and more of its own are none of the form's.
    let has_more = terms.hp == FormHp::Temporary && own.temp_hp > form.sheet.max_hp;
    let hp = if has_more { FormHp::Kept } else { terms.hp };
    match hp {
        FormHp::Kept => {}
        FormHp::Temporary => sheet.temp_hp = form.sheet.max_hp,
        FormHp::Lent => {
            sheet.max_hp = form.sheet.max_hp;
            sheet.hp = form.sheet.max_hp;
            sheet.life = Default::default();
        }
    }
    sheet.true_form = Some(Arc::new(TrueForm {
        form: form.name.clone(),
        condition,
        hp,
        keeps_mind: terms.keeps_mind,
        keeps_spells: terms.keeps_spells,
        sheet: own.clone(),
    }));
    let hp = match hp {
        FormHp::Kept => String::new(),
        FormHp::Temporary => format!(", {} temporary HP", form.sheet.max_hp),
        FormHp::Lent => format!(", {} HP", form.sheet.max_hp),
    };
    cx.say(format_args!(
        "{} takes the form of a {}: AC {}{hp}{}",
        creature.name,
        form.name,
        form.sheet.ac,
        remark_on_rating(own, &form.sheet, terms).unwrap_or_default()
    ));
    Ok(())
}

fn remark_on_rating(own: &Sheet, form: &Sheet, terms: &Transform) -> Option<String> {
    let by_level = || own.level?.to_string().parse::<Challenge>().ok();
    let most = terms.most_cr.or(own.block.cr).or_else(by_level)?;
    let rating = form.block.cr.filter(|&rating| rating > most)?;
    Some(format!(", though its CR {rating} is above {most}"))
}

/// A form lends no legendary actions and no spells, and its bearer is worth what it was.
fn block_in_form(own: &Sheet, form: &Sheet, terms: &Transform, keeps_type: bool) -> Block {
    let is_lent =
        |feature: &&Feature| !matches!(feature.kind, FeatureKind::Legendary | FeatureKind::Lair);
    let mut block = Block {
        kind: if keeps_type { own } else { form }.block.kind.clone(),
        cr: own.block.cr,
        speeds: form.block.speeds.clone(),
        senses: form.block.senses.clone(),
        skills: form.block.skills.clone(),
        other_defences: form.block.other_defences.clone(),
        page: form.block.page,
        features: form
            .block
            .features
            .iter()
            .filter(is_lent)
            .cloned()
            .collect(),
        ..Block::default()
    };
    if terms.keeps_mind {
        block.worked_out.features = features_kept_in_form(&own.block);
    }
    block
}

/// For one that keeps its mind: a character's features that need no weapon, and whatever it casts
/// by. A monster's breath and legendary actions go with its body.
pub(super) fn features_kept_in_form(own: &Block) -> Vec<Feature> {
    let needs_no_weapon = |it: &Feature| it.attack().is_none() && !it.uses_others();
    let casts = |it: &Feature| {
        let mut costs = own.spellcasting.spells.iter().map(|known| &known.cost);
        it.kind != FeatureKind::Legendary
            && costs.any(|cost| *cost == Cost::Through(it.name.clone()))
    };
    let is_kept = |it: &&Feature| casts(it) || (own.cr.is_none() && needs_no_weapon(it));
    own.all_features().filter(is_kept).cloned().collect()
}

/// It keeps its mental scores, and has the better of its own training and the form's in each save.
fn keep_mind(sheet: &mut Sheet, own: &Sheet) {
    for &ability in Ability::ALL {
        let training = |of: &Sheet| of.save_modifier(ability) - of.scores.modifier(ability);
        let better = training(sheet).max(training(own));
        if MENTAL.contains(&ability) {
            sheet.scores.set(ability, own.scores.get(ability));
        }
        let modifier = sheet.scores.modifier(ability).saturating_add(better);
        sheet.set_save_modifier(ability, Some(modifier));
    }
}

/// Puts a creature back in its own form, and ends the condition that kept it in another.
pub(super) fn end(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let Some(true_form) = &creature.sheet.true_form else {
        return Ok(());
    };
    cx.sheet(who)?.revert();
    end_where(cx, who, |held| held.serial == true_form.condition)?;
    // Its own maximum may have changed meanwhile.
    life::settle(cx, who)?;
    let hp = cx.get(who)?.sheet.hp;
    cx.say(format_args!(
        "{} has its own form again, at {hp} HP",
        creature.name
    ));
    Ok(())
}

pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let sheet = &creature.sheet;
    let Some(true_form) = &sheet.true_form else {
        return Ok(());
    };
    let mut serials = creature.conditions.iter().map(|held| held.serial);
    let is_kept_up = serials.any(|serial| serial == true_form.condition);
    if !is_kept_up || sheet.is_dead() || (sheet.has_lent_hp() && sheet.hp == 0) {
        end(cx, who)?;
    }
    Ok(())
}

impl InEffect<'_> {
    /// The form that it is in, if it cannot cast in that.
    pub fn form_without_spells(&self) -> Option<&Text> {
        let true_form = self.creature.sheet.true_form.as_ref()?;
        (!true_form.keeps_spells).then_some(&true_form.form)
    }
}
