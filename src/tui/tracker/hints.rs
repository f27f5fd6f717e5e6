//! Naming keys: the key bar in a fight, and the keys that a sentence points to.

use super::{Pane, Tracker};
use crate::tui::keymap::Hint;
use crate::tui::{Act, Scope};
use crate::watch::Watched;

/// The key bar while a fight is on, with the least needed last. Each game has only some of them.
const IN_A_FIGHT: &[Act] = &[
    Act::Next,
    Act::Type("damage"),
    Act::Type("heal"),
    Act::Type("attack"),
    Act::Type("strike"),
    Act::Type("check"),
    Act::Type("use"),
    Act::Type("cast"),
    Act::Undo,
    // This is the first to go at 80 columns, since the Conditions pane names it too.
    Act::Type("condition"),
    Act::CommandLine,
    Act::PutRight,
    Act::Forecast,
    Act::Type("save"),
    Act::Type("stance"),
    Act::Type("but"),
    Act::Type("resolve"),
    Act::Type("crit"),
    Act::Type("add"),
    Act::Edit,
    Act::Mark,
];

const BETWEEN_FIGHTS: &[Act] = &[
    Act::Type("pc"),
    Act::Type("add"),
    Act::Type("initiative"),
    Act::Type("damage"),
    Act::CommandLine,
    Act::Encounters,
    Act::Forecast,
    Act::Library,
    Act::Edit,
    Act::Undo,
    Act::Campaigns,
    Act::Quit,
];

impl<G: Watched> Tracker<G> {
    pub(super) fn hint(&self, act: Act) -> Hint {
        let scope = self.keymap.scope_in_fight(G::SYSTEM, act);
        self.keymap.hint(scope, act)
    }

    /// The key that does this in a fight. For a command that has none, it is `:roll`.
    pub(super) fn key_for(&self, act: Act) -> String {
        match self.hint(act).keys {
            none if none.is_empty() => {
                self.keymap.label(Scope::Table, Act::CommandLine) + act.name()
            }
            key => key,
        }
    }

    /// Words that line mode shares, with the key in place of each command that they point to:
    /// ``Fire Breath ready (`use`)`` becomes `Fire Breath ready (t)`.
    pub(super) fn with_keys(&self, words: &str) -> String {
        let redo = format!("`redo` ({})", self.key_for(Act::Redo));
        let mut words = words.replace("`redo`", &redo);
        for verb in ["use", "cast", "stance"] {
            let key = self.key_for(Act::Type(verb));
            words = words.replace(&format!("(`{verb}`"), &format!("({key}"));
        }
        words
    }

    /// The keys that are most use just now.
    pub(super) fn table_keys(&self) -> Vec<Hint> {
        if let Some(keys) = self.page_keys() {
            return keys;
        }
        let mut keys = Vec::new();
        if self.play.behind().is_some() {
            keys.push(self.hint(Act::Redo).saying("catch up"));
        } else if self.awaits_redo() {
            keys.push(self.hint(Act::Redo).saying("write again"));
        }
        if !self.play.state().queue.waiting.is_empty() {
            keys.push(self.hint(Act::Resume));
        }
        keys.push(self.offer_hint());
        let hints = |acts: &[Act]| Vec::from_iter(acts.iter().map(|&act| self.hint(act)));
        keys.extend(match self.focus {
            Pane::Roster if self.play.campaign().fight.is_on() => hints(IN_A_FIGHT),
            Pane::Roster => hints(BETWEEN_FIGHTS),
            _ => vec![
                self.keymap
                    .pair(Scope::Table, Act::Down, Act::Up)
                    .saying("scroll"),
                self.hint(Act::Search),
                self.hint(Act::NextPane),
                self.hint(Act::Close).saying("roster"),
            ],
        });
        keys.push(self.hint(Act::Help));
        keys
    }
}
