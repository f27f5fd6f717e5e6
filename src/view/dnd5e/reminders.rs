//! What GMs forget, for the line that opens a turn.

use super::{character, in_effect, spells};
use crate::command::Context;
use crate::dice::Mode;
use crate::model::dnd5e::{
    Creature, Dnd5e, Feature, FeatureKind, LEGENDARY_ACTIONS, Limit, Modifier, Roll, wording,
};
use crate::rules::dnd5e::InEffect;
use crate::view::name_and_timer;
use crate::words::{Text, Word, counted, listed, without_repeats};

pub(super) fn for_turn(context: Context<Dnd5e>, acting: &Creature) -> Vec<String> {
    let mut notes = match acting
        .sheet
        .lair_of
        .and_then(|owner| context.campaign.roster.get(owner))
    {
        Some(owner) => {
            let options = owner
                .sheet
                .block
                .features
                .iter()
                .filter(|feature| feature.kind == FeatureKind::Lair);
            vec![format!(
                "a lair action for {} {}",
                owner.name,
                listed(options.map(|feature| &feature.name), "or")
            )]
        }
        None => own(context, acting),
    };
    let is_legendary =
        |other: &&Creature| other.sheet.block.legendary_actions > 0 && !other.sheet.is_dead();
    for other in context.campaign.roster.iter().filter(is_legendary) {
        let in_effect = in_effect(context, other);
        let left = in_effect.left_in(LEGENDARY_ACTIONS);
        if other.id != acting.id && left > 0 && in_effect.states.cannot_act.is_none() {
            notes.push(format!(
                "after the turn {} may use {} (`use`)",
                other.name,
                counted(left, "legendary action")
            ));
        }
    }
    notes
}

fn own(context: Context<Dnd5e>, acting: &Creature) -> Vec<String> {
    let in_effect = in_effect(context, acting);
    let sheet = &acting.sheet;
    let by_source = in_effect.reminders.chunk_by(|one, next| one.0 == next.0);
    let reminders = by_source.map(with_their_source);
    if sheet.life.is_down() && in_effect.has("unconscious") {
        return vec![format!("{}, and unconscious", sheet.life.word())];
    }
    // It may still have to move, as to a harpy.
    if in_effect.states.incapacitated.is_some() {
        let no_actions = std::iter::once("can take no actions".into());
        return no_actions.chain(reminders).collect();
    }
    let attacks = in_effect.on(Roll::Attacks);
    let damage = in_effect.on(Roll::Damage);
    let added = [(damage.added(), "damage"), (attacks.added(), "to hit")]
        .into_iter()
        .filter(|(dice, _)| *dice != Default::default());
    let mut notes: Vec<String> = added
        .map(|(dice, what)| format!("{} {what}", dice.signed()))
        .collect();
    notes.extend(
        (attacks.mode() != Mode::Plain).then(|| format!("{} on attacks", attacks.mode().word())),
    );
    notes.extend(
        (in_effect.speed() != i64::from(sheet.speed))
            .then(|| format!("Speed {}", in_effect.speed())),
    );
    let other_speeds = listed(in_effect.other_speeds(), "and");
    notes.extend((!other_speeds.is_empty()).then(|| format!("other speeds {other_speeds}")));
    notes.extend(reminders);
    notes.extend(how_to_escape(&in_effect));
    let named = acting
        .conditions
        .iter()
        .filter(|held| !held.is_of_own_concentration())
        .filter(|held| held.id == *"prone" || context.content.condition(&held.id).is_none());
    let names = named.map(|held| name_and_timer(context, acting, &held.id).0);
    notes.extend(names.filter(|name| in_effect.reminders.iter().all(|(source, _)| source != name)));
    let acts_again = |spell: &Text| {
        in_effect
            .features()
            .any(|it| it.name == *spell && is_an_action_of_a_spell(acting, it))
    };
    if let Some(casting) = sheet
        .concentration
        .as_ref()
        .filter(|it| !acts_again(&it.spell))
    {
        notes.push(format!("concentrating on {}", casting.spell));
    }
    for feature in in_effect.features() {
        let recharges = matches!(feature.limit, Some(Limit::Recharge(_)));
        if feature.uses_others() && feature.kind == FeatureKind::Action {
            notes.push(format!(
                "{}: {} (`use`)",
                feature.name,
                wording::steps(&feature.steps)
            ));
        } else if is_an_action_of_a_spell(acting, feature) {
            notes.push(format!("{} again (`use`)", feature.name));
        } else if recharges && in_effect.uses_left(feature) > Some(0) {
            notes.push(format!("{} ready (`use`)", feature.name));
        } else if !sheet.runs(feature) && is_a_trait_for_its_turn(feature) {
            notes.push(format!("{} is left to you", feature.name));
        }
    }
    notes.extend(character::what_is_left(&in_effect));
    notes.extend(spells::what_is_left(&in_effect));
    // The words of a class or a spell are its player's to know, and the preview has them.
    let facts = sheet
        .block
        .features
        .iter()
        .flat_map(Feature::facts_of_attacks);
    let facts = without_repeats(facts.collect());
    if !facts.is_empty() {
        let words = listed(facts.iter().map(|fact| format!("`{fact}`")), "or");
        notes.push(format!("say {words} if it applies"));
    }
    notes.retain(|note| !note.is_empty());
    without_repeats(notes)
}

/// `Burning (an action puts it out)`, for the reminders of one source.
fn with_their_source(reminders: &[(&str, &Modifier)]) -> String {
    let source = reminders.first().map_or("", |&(source, _)| source);
    let words = wording::modifiers(reminders.iter().map(|&(_, modifier)| modifier));
    match wording::joined(words) {
        words if words.is_empty() => source.into(),
        words => format!("{source} ({words})"),
    }
}

fn is_a_trait_for_its_turn(feature: &Feature) -> bool {
    const MOMENTS: [&str; 4] = [
        "at the start of",
        "at the end of",
        "on each of",
        "on its turn",
    ];
    if feature.kind != FeatureKind::Trait {
        return false;
    }
    let words = feature.all_in_words().to_lowercase();
    words.contains(" turn") && MOMENTS.iter().any(|moment| words.contains(moment))
}

/// The terms of each hold on it, and the command that rolls them.
fn how_to_escape(in_effect: &InEffect) -> Option<String> {
    let holds = in_effect.escapable();
    let terms = holds.iter().flat_map(|it| wording::endings(&it.endings));
    let terms = without_repeats(terms.collect());
    let command = format!("`escape {}`", in_effect.creature.tag);
    match (&holds[..], &terms[..]) {
        ([], _) => None,
        (_, []) => Some(format!("{command} tries to break free")),
        _ => Some(format!("{} ({command})", terms.join(", "))),
    }
}

/// As a Spiritual Weapon's attack is. An area takes no action, and is offered when it strikes.
fn is_an_action_of_a_spell(caster: &Creature, feature: &Feature) -> bool {
    feature.kind != FeatureKind::Trait && caster.has_by_a_spell(feature)
}
