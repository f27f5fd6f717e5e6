//! The players' page, started and stopped from the tracker.

use ratatui::layout::Rect;

use super::{Mode, Tracker};
use crate::command::Sharing;
use crate::tui::canvas::{Canvas, top};
use crate::tui::text::wrap_all;
use crate::view::{Describe, Ink, Row};
use crate::watch::apply_sharing;
use crate::words::capitalised;

impl<G: Describe> Tracker<G> {
    /// Returns whether it was done. If not, the reason is the message.
    pub(super) fn share(&mut self, order: Sharing) -> bool {
        let applied = apply_sharing(
            &mut self.serving,
            order,
            self.play.path(),
            self.play.saves(),
        );
        match (&applied, &self.serving) {
            (Err(why), _) => self.message = Some(Row::new(Ink::Bad, capitalised(&why.to_string()))),
            (Ok(()), Some(_)) => self.mode = Mode::Link,
            (Ok(()), None) => self.message = Some(Row::new(Ink::Warn, "The players' page is off")),
        }
        applied.is_ok()
    }

    /// It covers the whole screen, since the GM will turn that to the players. The link has a line
    /// to itself, to copy.
    pub(super) fn draw_link(&self, canvas: &mut Canvas) {
        let (Some(broadcast), mut area) = (&self.serving, canvas.area()) else {
            return;
        };
        let url = Row::new(Ink::Accent, &broadcast.link.url);
        let url = wrap_all([&url], area.width);
        canvas.rows(top(&mut area, url.len() + 1), &url);
        let code = broadcast.link.qr_code(canvas.is_ascii());
        let width = code.first().map_or(0, |line| line.chars().count()) as u16;
        let fits = code.len() <= area.height.into() && width + 20 <= area.width;
        if fits {
            canvas.rows(
                area,
                &code
                    .into_iter()
                    .map(|line| Row::new(Ink::Print, line))
                    .collect::<Vec<_>>(),
            );
            area = Rect {
                x: area.x + width + 2,
                width: area.width - width - 2,
                ..area
            };
        }
        let advice = [
            Row::new(Ink::Strong, "The players' page is on."),
            Row::plain(broadcast.link.reach("watch lan")),
            Row::plain(
                "It follows this campaign until you leave it, or give the command `watch off`.",
            ),
            Row::new(
                Ink::Faint,
                if fits {
                    ""
                } else {
                    "A larger window shows the link as a QR code."
                },
            ),
            Row::new(Ink::Accent, "Any key").and(Ink::Plain, " goes back."),
        ];
        let spaced = advice
            .into_iter()
            .filter(|row| !row.to_string().is_empty())
            .flat_map(|row| [row, Row::default()]);
        canvas.rows(area, &wrap_all(&spaced.collect::<Vec<_>>(), area.width));
    }
}
