//! Dungeons & Dragons, fifth edition.

mod action;
mod amount;
mod asking;
mod block;
mod character;
mod check;
mod d20_test;
mod effect_list;
mod effects;
mod feature;
mod filling;
mod form;
mod from_file;
mod modifier;
mod predicate;
mod routine;
mod sheet;
mod skill;
mod spell;
mod spellcasting;
mod step;
mod surroundings;
mod tables;
mod terms;
mod trigger;
mod variation;
mod walk;
pub mod wording;

use serde::{Deserialize, Serialize};

pub use action::{Action, AttackMade, Blow, Call, Cast, Cause, Cure, Harm};
pub use amount::{Amount, Figure, Figures};
pub use asking::{Answer, D20Answer, Kind, Question, Shape};
pub use block::{Block, Challenge};
pub use character::{Character, Class, HIT_DICE, WorkedOut};
pub use d20_test::D20Test;
pub use effects::{Effects, Ending, Record};
pub use feature::{Feature, FeatureKind, HEADS, LEGENDARY_ACTIONS, Limit, REACTION, Targets};
pub use filling::{Fill, settle_words};
pub use form::{Form, FormHp, Spirit, Stay, Summoned, Summons, Transform, TrueForm};
pub use from_file::FromFile;
pub use modifier::{Modifier, Roll, Speed};
pub use predicate::{CHARGE, Predicate};
pub use routine::{Clause, NamedPart, Sequence, forget_part, sequences};
pub use sheet::{Casting, Defence, Life, Scores, Sheet};
pub use skill::Skill;
pub use spell::{Again, Aim, CastingTime, HIGHEST_SPELL_LEVEL, Span, Spell};
pub use spellcasting::{Cost, Known, PactSlots, Slots, Spellcasting};
pub use step::{Attack, Contest, Damage, Dc, Give, Lasts, Save, Step, WeaponAttack, Wielding};
pub use surroundings::{
    ANTIMAGIC_FIELD, BRIGHT_LIGHT, RESTING_PLACE, RUNNING_WATER, SUNLIGHT, is_a_place,
};
pub use tables::{ConditionRule, ConditionTable, ResolveRow};
pub use terms::{
    Ability, CreatureType, DamageType, Edition, Group, HitPoints, Protection, ResolveFor, Size,
    Weaponry,
};
pub use trigger::{Change, Event, Taken, Trigger};
pub use variation::Variation;
pub use walk::{Part, Visit, Walk};

use super::{Game, SharedList, System};
use crate::words::{Refusal, Text, Word, capitalised};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dnd5e;

pub type Creature = super::Creature<Dnd5e>;
pub type Condition = super::Condition<Dnd5e>;

impl Creature {
    /// Whether a spell that is going on gives it this feature.
    pub fn has_by_a_spell(&self, feature: &Feature) -> bool {
        let all = self.conditions.iter().map(|held| &held.effects);
        let mut of_spells = all.filter(|effects| effects.record.spell_level.is_some());
        of_spells.any(|effects| effects.features.contains(feature))
    }
}

impl Condition {
    /// Whether it only holds what goes with its bearer's concentration, and so is shown with that.
    pub fn is_of_own_concentration(&self) -> bool {
        self.tie.is_some() && self.effects.endings.contains(&Ending::EndsSpell)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub edition: Edition,
    pub resolve: ResolveFor,
    pub hp: HitPoints,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct House {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolve: Option<Vec<ResolveRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<ConditionTable>,
}

impl Game for Dnd5e {
    const SYSTEM: System = System::Dnd5e;

    type Sheet = Sheet;
    type Effects = Effects;
    type Action = Action;
    type Options = Options;
    type House = House;
    type Kind = Kind;
    type Shape = D20Test;
    type Answer = D20Answer;

    const INITIATIVE: Kind = Kind::Initiative;
    const PLAIN_ROLL: Kind = Kind::Check;
    const AMOUNTS: &[Kind] = &[Kind::Damage, Kind::Healing];

    fn is_roll(_: &D20Test) -> bool {
        true
    }

    fn rested(sheet: &Sheet) -> Sheet {
        let mut sheet = sheet.clone();
        sheet.revert();
        Sheet {
            max_hp_raised_by: 0,
            hp: sheet.max_hp,
            temp_hp: 0,
            life: Life::Up,
            exhaustion: 0,
            last_stand_spent: false,
            concentration: None,
            recently_took: Vec::new(),
            taken_this_turn: SharedList::default(),
            heads: None,
            grown_immune: SharedList::default(),
            lair_of: None,
            ..sheet
        }
    }

    fn updated(held: &Sheet, newer: &Sheet) -> Option<Sheet> {
        held.updated_by(newer)
    }

    fn left_to_gm(sheet: &Sheet) -> &[Text] {
        sheet.left_to_gm()
    }

    fn share_block(original: &Sheet, copy: &mut Sheet) {
        copy.block = original.block.clone();
    }

    fn about(sheet: &Sheet) -> String {
        let rating = sheet
            .block
            .cr
            .map(|cr| format!(", CR {cr}"))
            .or(sheet
                .character()
                .in_words()
                .map(|classes| format!(", {classes}")))
            .or(sheet.level.map(|level| format!(", level {level}")));
        let kind = format!("{} {}", capitalised(sheet.size.word()), sheet.block.kind);
        format!("{}{}", kind.trim_end(), rating.unwrap_or_default())
    }

    fn is_backstage(sheet: &Sheet) -> bool {
        sheet.lair_of.is_some()
    }

    fn check_effects(effects: &Effects) -> Result<(), Refusal> {
        check::effects(effects)
    }

    fn check(sheet: &Sheet) -> Result<(), Refusal> {
        sheet.check()
    }
}
