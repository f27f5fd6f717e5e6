//! What is found to bear on a creature.

use smallvec::SmallVec;

use crate::dice::Dice;
use crate::model::Serial;
use crate::model::dnd5e::{Ability, DamageType, Modifier, Predicate, Protection, Roll, Speed};
use crate::rules::dnd5e::roll_modifiers::RollChange;
use crate::rules::dnd5e::table::Giver;
use crate::words::Slug;

/// What a creature's features and conditions come to.
pub struct Gathered<'a> {
    /// Each once, those that others bring included.
    pub conditions: SmallVec<[Slug; 4]>,
    pub exhaustion: u8,
    pub states: States<'a>,
    /// The modifiers that only the GM can apply.
    /// Each with the name of the condition or the feature that it is from.
    pub reminders: Vec<(&'a str, &'a Modifier)>,
    /// The conditions that give it triggers or features.
    pub(in crate::rules::dnd5e) givers: Vec<Giver<'a>>,
    /// The condition that gives it duplicates, and how many are left.
    pub(in crate::rules::dnd5e) duplicates: Option<(Serial, u8)>,
    /// The type that its attacks deal in the place of their first.
    pub(in crate::rules::dnd5e) deals_as: Option<DamageType>,
    pub(in crate::rules::dnd5e) spell_dc_change: i64,
    /// Damage calls for no save to keep these up.
    pub(in crate::rules::dnd5e) unshakable_spells: Vec<&'a Slug>,
    /// Other dice for the extra damage of each of these.
    pub(in crate::rules::dnd5e) extra_damage_dice: Vec<(&'a Slug, &'a Dice)>,
    pub(in crate::rules::dnd5e) persistent_conditions: Vec<&'a Slug>,
    /// These three come after the name of what gives them.
    pub(in crate::rules::dnd5e) absorptions: Vec<(&'a str, DamageType)>,
    pub(in crate::rules::dnd5e) damage_sharers: Vec<(&'a str, &'a Modifier)>,
    pub(in crate::rules::dnd5e) ignores_spells: Option<(&'a str, u8)>,

    /// Each condition that is brought, after the name of what brings it.
    pub(super) brought: Vec<(&'a str, &'a Slug)>,
    pub(super) ac_change: i64,
    /// The least that its AC is before that change, and after it.
    pub(super) base_ac: i64,
    pub(super) least_ac: i64,
    pub(super) max_hp_change: i64,
    pub(super) speed_changes: Vec<Speed>,
    pub(super) roll_changes: Vec<(&'a str, Roll, RollChange<'a>)>,
    /// With no type, it is for all damage.
    pub(super) defences: Vec<(Protection, Option<DamageType>)>,
    pub(super) condition_immunities: Vec<&'a Slug>,
    pub(super) evasions: Vec<(&'a str, Ability)>,
    /// The names of the conditions whose sources it cannot harm.
    pub(super) sparing: Vec<&'a str>,
    /// Modifiers whose predicates have not been found true so far.
    pub(super) conditional: Vec<(&'a str, &'a [Predicate], &'a Modifier)>,
    /// How many of the conditions, and of the levels of Exhaustion, have had their rules added.
    pub(super) conditions_added: usize,
    pub(super) levels_added: usize,
}

/// The states that a creature can be in. Each holds the name of what puts it there.
pub struct States<'a> {
    pub incapacitated: Option<&'a str>,
    pub cannot_act: Option<&'a str>,
    pub cannot_react: Option<&'a str>,
    pub cannot_concentrate: Option<&'a str>,
    pub cannot_cast: Option<&'a str>,
    pub cannot_heal: Option<&'a str>,
    pub heals_only_by_magic: Option<&'a str>,
    pub gains_no_temp: Option<&'a str>,
    pub hits_are_critical: Option<&'a str>,
    pub passes_saves: Option<&'a str>,
    pub reflects_spells: Option<&'a str>,
    pub falls_to_dispelling: Option<&'a str>,
    pub keeps_form: Option<&'a str>,
    pub heals_most: Option<&'a str>,
    pub deals_half: Option<&'a str>,
    pub has_magic_weapons: Option<&'a str>,
    pub helpless: Option<&'a str>,
    pub unwilling: Option<&'a str>,
    pub always_hits: Option<&'a str>,
    pub stays_drained: Option<&'a str>,
    pub no_short_rest: Option<&'a str>,
    pub no_long_rest: Option<&'a str>,
    pub(super) max_hp_halved: Option<&'a str>,
    pub survives_at_zero: Option<&'a str>,
    pub away: Option<&'a str>,
    pub does_not_fight: Option<&'a str>,
}

impl Gathered<'_> {
    pub(super) const NOTHING: Self = Self {
        conditions: SmallVec::new_const(),
        exhaustion: 0,
        states: States::NONE,
        reminders: Vec::new(),
        givers: Vec::new(),
        brought: Vec::new(),
        ac_change: 0,
        base_ac: 0,
        least_ac: 0,
        max_hp_change: 0,
        duplicates: None,
        deals_as: None,
        spell_dc_change: 0,
        unshakable_spells: Vec::new(),
        extra_damage_dice: Vec::new(),
        persistent_conditions: Vec::new(),
        speed_changes: Vec::new(),
        roll_changes: Vec::new(),
        defences: Vec::new(),
        condition_immunities: Vec::new(),
        absorptions: Vec::new(),
        damage_sharers: Vec::new(),
        ignores_spells: None,
        evasions: Vec::new(),
        sparing: Vec::new(),
        conditional: Vec::new(),
        conditions_added: 0,
        levels_added: 0,
    };
}

impl States<'_> {
    const NONE: Self = Self {
        incapacitated: None,
        cannot_act: None,
        cannot_react: None,
        cannot_concentrate: None,
        cannot_cast: None,
        cannot_heal: None,
        heals_only_by_magic: None,
        gains_no_temp: None,
        hits_are_critical: None,
        passes_saves: None,
        reflects_spells: None,
        falls_to_dispelling: None,
        keeps_form: None,
        heals_most: None,
        deals_half: None,
        has_magic_weapons: None,
        helpless: None,
        unwilling: None,
        always_hits: None,
        stays_drained: None,
        no_short_rest: None,
        no_long_rest: None,
        max_hp_halved: None,
        survives_at_zero: None,
        away: None,
        does_not_fight: None,
    };
}
