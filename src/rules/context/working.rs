//! The campaign, while an action changes it.

use std::ops::{Deref, DerefMut};

use crate::model::{Campaign, Game};

/// Reads and writes as the campaign. Most actions change nothing, so it is copied only at the first
/// write.
pub struct WorkingCampaign<'a, G: Game> {
    now: &'a mut Campaign<G>,
    keeps_backup: bool,
    backup: Option<Box<Campaign<G>>>,
    is_changed: bool,
}

impl<'a, G: Game> WorkingCampaign<'a, G> {
    pub(super) fn new(now: &'a mut Campaign<G>, keeps_backup: bool) -> Self {
        Self {
            now,
            keeps_backup,
            backup: None,
            is_changed: false,
        }
    }

    /// As the action found it, if a backup is kept.
    pub(super) fn before(&self) -> &Campaign<G> {
        self.backup.as_deref().unwrap_or(self.now)
    }

    /// Takes back every change, if a backup is kept.
    pub(super) fn restore(&mut self) {
        if let Some(backup) = self.backup.take() {
            *self.now = *backup;
        }
        self.is_changed = false;
    }

    pub(in crate::rules) fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// Lets the changes so far stand.
    pub(super) fn commit(&mut self) {
        self.backup = None;
        self.is_changed = false;
    }

    #[cold]
    fn back_up(&mut self) {
        self.backup = Some(Box::new(self.now.clone()));
    }
}

impl<G: Game> Deref for WorkingCampaign<'_, G> {
    type Target = Campaign<G>;

    fn deref(&self) -> &Campaign<G> {
        self.now
    }
}

/// Any mutable borrow counts as a change. So a rule should refuse before it takes one: in a forecast,
/// a later refusal costs the time of playing that fight again.
impl<G: Game> DerefMut for WorkingCampaign<'_, G> {
    fn deref_mut(&mut self) -> &mut Campaign<G> {
        if self.keeps_backup && !self.is_changed {
            self.back_up();
        }
        self.is_changed = true;
        self.now
    }
}
