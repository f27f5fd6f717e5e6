//! Techniques. Strike and Guard are two of them, so every action with a result takes this path.

mod attempt;
pub(super) mod casting;
mod figures;
mod landing;
pub(super) mod purchases;
mod recipients;
mod results;
pub(super) mod triggers;

pub use attempt::is_open_with;
pub(super) use attempt::{after_dice, check_for, use_technique};
pub use figures::Figures;
pub(super) use landing::land;
pub(super) use results::suffer;

use super::Cx;
use super::in_effect::Changes;
use crate::model::CreatureId;
use crate::model::l5r::{Change, Creature, Technique};
use crate::rules::Flow;

/// What purchases and triggers change in the one blow in hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Blow {
    pub damage: Changes,
    /// Of the one who is struck.
    pub armor: Changes,
    pub severity: Changes,
}

impl Blow {
    fn change(&mut self, change: Change, technique: &Technique, by: i32) {
        let changes = match change {
            Change::ExtraDamage => &mut self.damage,
            Change::Armor => &mut self.armor,
            Change::Severity => &mut self.severity,
            Change::OwnTn | Change::TnAt => return,
        };
        changes.push((technique.name.title(), by));
    }
}

/// Whether it has a use left, or needs none.
fn has_a_use(user: &Creature, technique: &Technique) -> bool {
    technique
        .pool()
        .is_none_or(|pool| user.what_is_left_of(pool).count > 0)
}

fn spend_its_use(cx: &mut Cx, user: CreatureId, technique: &Technique) -> Flow {
    if let Some(pool) = technique.pool() {
        cx.edit(user)?.set_count(&pool, 0);
    }
    Ok(())
}
