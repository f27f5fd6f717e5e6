//! The players' screen in a terminal, made to be read from across a room.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, bar, bottom, top};
use super::{Act, Keymap, Look, Scope};
use crate::model::Side;
use crate::view::text::{flowed, padded, shortened, width, wrap_all};
use crate::view::{Gauge, Ink, Row};
use crate::watch::{Board, Carded, Meter, Piece, Sight};
use crate::words::{Word, capitalised};

/// A line any longer is hard to follow with the eye.
const WIDEST: u16 = 120;

pub fn televise(Sight { board, current }: &Sight, look: Look, keymap: &Keymap, frame: &mut Frame) {
    look.paint(frame, |canvas| {
        let mut area = canvas.area().inner(Margin::new(
            canvas.area().width.saturating_sub(WIDEST) / 2,
            0,
        ));
        let foot = bottom(&mut area, 1);
        let quit = keymap.hint(Scope::Television, Act::Quit);
        if !quit.keys.is_empty() {
            canvas.row_right(
                foot,
                &Row::new(Ink::Faint, format!("{} {} ", quit.keys, quit.does)),
            );
        }
        if !current {
            canvas.row(
                foot,
                &Row::new(
                    Ink::Bad,
                    " Not up to date: the campaign cannot be read just now",
                ),
            );
        }
        let height = if area.height >= 30 { 5 } else { 3 };
        banner(canvas, top(&mut area, height), board);
        let room = area.width.saturating_sub(4);
        // The latest is shown if it fits at all. The others leave the order half the screen, and
        // two rows for each of the party, besides its borders and the two creatures of the banner.
        let party = board
            .creatures
            .iter()
            .filter(|it| it.side == Side::Pc.word());
        let wanted = (2 * party.count() + 4).max(usize::from(area.height) / 2);
        for (place, carded) in board.cards.iter().enumerate() {
            let is_latest = place == 0;
            let rows = card_rows(carded, room, is_latest);
            let left_for_the_order = if is_latest { 4 } else { wanted };
            if rows.len() + 2 + left_for_the_order > area.height.into() {
                break;
            }
            let Carded { round, who, card } = carded;
            let (age, ink) = if (1..board.round).contains(round) {
                (format!(" · round {round}"), Ink::Faint)
            } else {
                (String::new(), Ink::Warn)
            };
            let inner = canvas.pane(
                bottom(&mut area, rows.len() + 2),
                &format!("{who} · {}{age}", card.heading),
                ink,
            );
            canvas.rows(inner, &rows);
        }
        let owed = board
            .owed
            .iter()
            .map(|owed| Row::new(Ink::Strong, &*owed.who).and(Ink::Warn, owed.in_words()));
        let owed = flowed(owed.collect(), room);
        let height = owed.len().min(usize::from(area.height) / 3);
        canvas.rows(bottom(&mut area, height).inner(Margin::new(2, 0)), &owed);
        order(canvas, area, board);
    });
}

fn banner(canvas: &mut Canvas, area: Rect, board: &Board) {
    let title = if board.round > 0 {
        format!("Round {}", board.round)
    } else {
        "Fray".into()
    };
    let inner = canvas.pane(area, &title, Ink::Accent);
    let line = inner.inner(Margin::new(0, inner.height / 2));
    let next = board
        .next
        .as_ref()
        .map(|next| Row::new(Ink::Faint, "  next ").and(Ink::Strong, shortened(next, 30)));
    let next = next.unwrap_or_default();
    let idle = if board.round > 0 {
        "Between turns"
    } else {
        "No fight yet"
    };
    let turn = board
        .turn
        .as_ref()
        .map_or(idle.into(), |turn| format!("▶ {}", turn.to_uppercase()));
    canvas.row(
        line,
        &padded(
            &Row::new(Ink::Accent, turn),
            usize::from(line.width).saturating_sub(width(&next)),
        )
        .then(next),
    );
}

fn card_rows(Carded { card, .. }: &Carded, room: u16, with_its_line: bool) -> Vec<Row> {
    let name = Row::new(Ink::Accent, card.name.to_uppercase())
        .and(Ink::Strong, format!("  {}", card.effect));
    let line = with_its_line.then(|| Row::plain(format!("“{}”", card.line)));
    wrap_all([&name].into_iter().chain(&line), room)
}

/// Spaced out if there is room, and thinned out if there is too little.
fn order(canvas: &mut Canvas, area: Rect, board: &Board) {
    let inner = canvas.pane(area, "Order", Ink::Faint);
    let room = usize::from(inner.width);
    let longest = board
        .creatures
        .iter()
        .map(|piece| piece.name.width())
        .max()
        .unwrap_or(0)
        .min(room / 3);
    let health = |piece: &Piece| {
        health(
            piece,
            room / if piece.health.meters.len() > 1 { 18 } else { 6 },
        )
    };
    let widest = board
        .creatures
        .iter()
        .map(|piece| width(&health(piece)))
        .max()
        .unwrap_or(0);
    let lines = |piece: &Piece| {
        let (marker, ink) = match piece {
            Piece { acting: true, .. } => ("▶ ", Ink::Accent),
            Piece { health, .. } if health.meters.is_empty() => (
                "  ",
                if health.state == "down" {
                    Ink::Faint
                } else {
                    Ink::Plain
                },
            ),
            _ => ("  ", Ink::Strong),
        };
        let name = padded(
            &Row::new(ink, format!("{marker}{}", shortened(&piece.name, longest))),
            longest + 4,
        );
        let start = name.then(padded(&health(piece), widest + 2));
        let stance = piece
            .health
            .stance
            .map(|ring| format!("{} stance  ", capitalised(ring)))
            .unwrap_or_default();
        let side = if piece.side == Side::Ally.word() {
            "ally  "
        } else {
            ""
        };
        let remarks = Row::new(Ink::Good, side).and(Ink::Plain, stance).and(
            Ink::Warn,
            piece.health.remarks().collect::<Vec<_>>().join(", "),
        );
        match width(&start) + width(&remarks) <= room {
            true => vec![start.then(remarks)],
            false => [
                vec![start],
                wrap_all(&[Row::plain("     ").then(remarks)], inner.width),
            ]
            .concat(),
        }
    };
    let mut pieces: Vec<_> = board.creatures.iter().map(lines).collect();
    let mut height: usize = pieces.iter().map(Vec::len).sum();
    let is_roomy = height + pieces.len() <= inner.height.into();
    for place in least_wanted(&board.creatures) {
        if height > inner.height.into() {
            height -= std::mem::take(&mut pieces[place]).len();
        }
    }
    let left_off = pieces.iter().filter(|lines| lines.is_empty()).count();
    if left_off > 0 {
        canvas.footnote(inner, &format!("and {left_off} more"));
    }
    let rows = pieces
        .into_iter()
        .flat_map(|lines| is_roomy.then(Row::default).into_iter().chain(lines));
    canvas.rows(inner, &rows.collect::<Vec<_>>());
}

/// Foes that are down, then foes and at last the party, each from the furthest from its turn.
fn least_wanted(pieces: &[Piece]) -> Vec<usize> {
    let acting = pieces.iter().position(|piece| piece.acting).unwrap_or(0);
    let mut places: Vec<_> = (acting..pieces.len()).chain(0..acting).rev().collect();
    places.sort_by_key(|&place| {
        let Piece {
            acting,
            next,
            health,
            ..
        } = &pieces[place];
        (
            *acting || *next,
            !health.meters.is_empty(),
            health.state != "down",
        )
    });
    places
}

fn health(Piece { health, .. }: &Piece, cells: usize) -> Row {
    let ink = match health.state {
        "unhurt" => Ink::Good,
        "hurt" => Ink::Warn,
        "down" if health.meters.is_empty() => Ink::Faint,
        _ => Ink::Bad,
    };
    let meter = |meter: &Meter| {
        let ink = if meter.name == "strife" {
            Ink::Warn
        } else {
            ink
        };
        bar(
            &Gauge {
                filled: meter.value,
                whole: meter.max.unwrap_or(u32::MAX),
                ink,
            },
            cells,
        )
        .and(Ink::Faint, format!(" {} ", meter.name))
        .and(Ink::Strong, format!("{:<6}", meter.figures()))
    };
    health
        .meters
        .iter()
        .map(meter)
        .reduce(Row::then)
        .unwrap_or_else(|| Row::new(ink, health.state))
}
