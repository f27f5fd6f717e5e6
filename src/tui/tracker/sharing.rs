//! The screen of links: the table's, and each player's own.

use ratatui::layout::Rect;

use super::{Mode, Tracker};
use crate::command::{SeatChange, Sharing};
use crate::model::CreatureId;
use crate::tui::canvas::{Canvas, bottom, top};
use crate::tui::key::cycled;
use crate::tui::keymap::Hint;
use crate::tui::{Act, Key, Scope};
use crate::view::text::{padded, shortened, wrap_all};
use crate::view::{Ink, Row};
use crate::watch::{Host, Link, Watched};
use crate::words::{capitalised, listed};

/// The columns that the words beside a QR code need.
const BESIDE_THE_CODE: u16 = 20;
/// The columns of a name in the list, and the most rows of that.
const NAME_WIDTH: usize = 16;
const MOST_LISTED: usize = 9;

/// Whose link is on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Table,
    Seat(CreatureId),
}

impl<G: Watched> Tracker<G> {
    /// Returns whether it was done. If not, the reason is the message.
    pub(super) fn share(&mut self, order: &Sharing) -> bool {
        if let Err(why) = Host::apply(&mut self.serving, order, &self.play) {
            self.message = Some(Row::new(Ink::Bad, capitalised(&why.to_string())));
            return false;
        }
        let roster = &self.play.campaign().roster;
        match order {
            Sharing::Off => self.message = Some(Row::new(Ink::Warn, "The players' page is off")),
            Sharing::Seats(who, SeatChange::TakeAway) => {
                let names = listed(who.iter().map(|&who| roster.name(who)), "or");
                self.message = Some(Row::new(
                    Ink::Warn,
                    format!("No phone can answer for {names}"),
                ));
            }
            Sharing::Seats(who, _) => {
                self.mode = Mode::Link(who.first().copied().map_or(Shown::Table, Shown::Seat));
            }
            Sharing::On(_) | Sharing::New => self.mode = Mode::Link(Shown::Table),
        }
        true
    }

    /// The party keeps its order here, whatever the initiative.
    fn links(&self) -> Vec<Shown> {
        let mut party = self.play.campaign().roster.ids(|creature| creature.is_pc());
        party.sort();
        let seats = party.into_iter().map(Shown::Seat);
        [Shown::Table].into_iter().chain(seats).collect()
    }

    fn link(&self, shown: Shown) -> Option<Link> {
        let host = self.serving.as_ref()?;
        match shown {
            Shown::Table => Some(host.link().clone()),
            Shown::Seat(who) => host.link_of(who),
        }
    }

    /// Any key that does nothing here goes back.
    pub(super) fn press_on_link(&mut self, shown: Shown, key: Key) {
        match (self.keymap.act(Scope::Links, key), shown) {
            (Some(Act::Accept), Shown::Seat(who)) if self.link(shown).is_none() => {
                self.share(&Sharing::Seats(vec![who], SeatChange::Give));
            }
            (Some(act @ (Act::Up | Act::Down)), _) => {
                let links = self.links();
                let place = links.iter().position(|&each| each == shown).unwrap_or(0);
                let place = cycled(place, act.travel(1).unwrap_or(0), links.len());
                self.mode = Mode::Link(links[place]);
            }
            _ => {}
        }
    }

    /// It covers the whole screen, since the GM will turn that to the players. The link has a line
    /// to itself, to copy.
    pub(super) fn draw_link(&self, canvas: &mut Canvas, shown: Shown) {
        let mut area = canvas.area();
        let link = self.link(shown);
        let url = Row::new(Ink::Accent, link.as_ref().map_or("", |link| &link.url));
        let url = wrap_all([&url], area.width);
        canvas.rows(top(&mut area, url.len().max(1) + 1), &url);

        // With no link the words keep their place, so that the list stands still.
        let sized_by = link.clone().or_else(|| self.link(Shown::Table));
        let code = sized_by
            .map(|link| link.qr_code(canvas.is_ascii()))
            .unwrap_or_default();
        let width = code.first().map_or(0, |line| line.chars().count()) as u16;
        let fits = code.len() <= area.height.into() && width + BESIDE_THE_CODE <= area.width;
        if code.len() < area.height.into() || !fits {
            canvas.key_bar(bottom(&mut area, 1), &self.link_keys(link.is_some()));
        }
        if fits {
            let lines = code.into_iter().filter(|_| link.is_some());
            canvas.rows(
                area,
                &Vec::from_iter(lines.map(|line| Row::new(Ink::Print, line))),
            );
            area = Rect {
                x: area.x + width + 2,
                width: area.width - width - 2,
                ..area
            };
        }

        let mut rows = vec![self.link_title(shown), Row::default()];
        rows.extend(self.list_of_links(shown));
        let mut advice = self.link_advice(shown, link.as_ref());
        advice.extend(
            (!fits).then(|| Row::new(Ink::Faint, "A larger window shows the link as a QR code.")),
        );
        rows.extend(advice.into_iter().flat_map(|row| [Row::default(), row]));
        canvas.rows(area, &wrap_all(&rows, area.width));
    }

    fn link_keys(&self, has_a_link: bool) -> Vec<Hint> {
        let mut keys = vec![Hint::typed("any other key", "goes back")];
        if !has_a_link {
            keys.insert(0, self.keymap.hint(Scope::Links, Act::Accept));
        }
        keys.insert(0, self.keymap.pair(Scope::Links, Act::Up, Act::Down));
        keys
    }

    fn link_title(&self, shown: Shown) -> Row {
        Row::new(
            Ink::Strong,
            match shown {
                Shown::Table => "The players' page is on.".into(),
                Shown::Seat(who) => format!("For {} alone.", self.play.campaign().roster.name(who)),
            },
        )
    }

    fn list_of_links(&self, shown: Shown) -> Vec<Row> {
        let row = |&each: &Shown| {
            let (name, presence) = match (each, &self.serving) {
                (Shown::Seat(who), Some(host)) => {
                    let ink = if host.is_connected(who) == Some(true) {
                        Ink::Good
                    } else {
                        Ink::Faint
                    };
                    let name = self.play.campaign().roster.name(who);
                    (name, Row::new(ink, host.presence(who)))
                }
                _ => ("The table", Row::new(Ink::Faint, "watches only")),
            };
            let name = shortened(name, NAME_WIDTH);
            let name = match each == shown {
                true => Row::new(Ink::Accent, format!("› {name}")),
                false => Row::plain(format!("  {name}")),
            };
            padded(&name, NAME_WIDTH + 3).then(presence)
        };
        let links = self.links();
        let place = links.iter().position(|&each| each == shown).unwrap_or(0);
        let first = (place + 2).min(links.len()).saturating_sub(MOST_LISTED);
        links
            .iter()
            .skip(first)
            .take(MOST_LISTED)
            .map(row)
            .collect()
    }

    fn link_advice(&self, shown: Shown, link: Option<&Link>) -> Vec<Row> {
        let Some(link) = link else {
            let key = self.keymap.label(Scope::Links, Act::Accept);
            let gives = " gives a seat, from which its player answers its rolls.";
            return vec![Row::new(Ink::Accent, key).and(Ink::Plain, gives)];
        };
        let seated = match shown {
            Shown::Seat(who) => self.play.campaign().roster.get(who),
            Shown::Table => None,
        };
        let ending = match seated {
            Some(creature) => {
                let tag = creature.tag;
                format!("`seat {tag} new` changes this link, and `seat {tag} off` ends it.")
            }
            None => "It stays on until you leave this campaign, or give `watch off`.".into(),
        };
        let ink = if link.is_local && seated.is_some() {
            Ink::Warn
        } else {
            Ink::Plain
        };
        vec![Row::new(ink, link.reach("watch lan")), Row::plain(ending)]
    }
}
