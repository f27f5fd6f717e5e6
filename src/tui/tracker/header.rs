//! The top line: the campaign, who acts, and whether all is saved.

use ratatui::layout::Rect;

use super::{Tracker, Unsaved};
use crate::model::Action;
use crate::store::name_of;
use crate::tui::Act;
use crate::tui::canvas::{Canvas, right};
use crate::view::text::width;
use crate::view::{Ink, Row, status};
use crate::watch::Watched;

impl<G: Watched> Tracker<G> {
    pub(super) fn draw_header(&self, canvas: &mut Canvas, mut area: Rect) {
        let saved = self.saving();
        canvas.row_right(right(&mut area, width(&saved)), &saved);
        let progress =
            status::progress(self.play.context()).unwrap_or_else(|| self.before_a_fight());
        let progress = Row::new(Ink::Strong, format!(" {progress}"));
        canvas.row(right(&mut area, width(&progress)), &progress);
        let mut name = Row::new(Ink::Accent, format!(" {}", name_of(self.play.path())));
        let title = &self.play.campaign().fight.title;
        if !title.is_empty() {
            name = name.and(Ink::Plain, format!(" · {title}"));
        }
        canvas.row(area, &name);
    }

    fn before_a_fight(&self) -> String {
        let key = |verb| self.key_for(Act::Type(verb));
        let mut pending = self.play.state().queue.pending.iter();
        if pending.any(|pending| pending.action == Action::Begin) {
            "Initiative".into()
        } else if self.question().is_some() {
            "Between fights".into()
        } else if self.play.campaign().roster.is_empty() {
            format!("{} and {} add creatures", key("pc"), key("add"))
        } else {
            format!("{} begins the fight", key("initiative"))
        }
    }

    fn saving(&self) -> Row {
        let saved = match self.unsaved {
            Some(Unsaved::WriteFailed) => Row::new(Ink::Bad, " · WRITE FAILED "),
            Some(Unsaved::Spoilt) => Row::new(Ink::Bad, " · FILE DAMAGED "),
            None if self.play.behind().is_some() => Row::new(Ink::Warn, " · OLDER FILE "),
            None => Row::new(Ink::Faint, " · saved "),
        };
        self.audience().unwrap_or_default().then(saved)
    }
}
