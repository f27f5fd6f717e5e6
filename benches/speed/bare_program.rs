//! The floor for drawing: the least that a program must do to show a screen like Fray's. It is an executable of its
//! own, so that it starts as fast as such a program would.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that goes wrong should stop"
)]

use std::io::{self, BufWriter};

use crossterm::event::{self, Event, KeyCode};
use crossterm::terminal::{EnterAlternateScreen, enable_raw_mode};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph};
use ratatui::{Frame, Terminal};

const HP: u32 = 9000;

/// Four panes that follow one number, which Enter lowers. It runs until it is killed.
fn main() {
    enable_raw_mode()
        .and_then(|()| crossterm::execute!(io::stdout(), EnterAlternateScreen))
        .unwrap();
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
        1 << 15,
        io::stdout(),
    )))
    .unwrap();
    let (mut hp, mut typing) = (HP, false);
    loop {
        terminal.draw(|frame| draw(frame, hp, typing)).unwrap();
        if let Event::Key(key) = event::read().unwrap() {
            typing = key.code != KeyCode::Enter;
            hp -= u32::from(!typing);
        }
    }
}

fn draw(frame: &mut Frame, hp: u32, typing: bool) {
    let mut pane = |title: &'static str, area, lines: Vec<Line>| {
        frame.render_widget(
            Paragraph::new(lines).block(
                Block::bordered()
                    .border_type(BorderType::Rounded)
                    .title(title)
                    .dark_gray(),
            ),
            area,
        );
    };
    let row = |number| {
        Line::from(vec![
            "  a 12 ".cyan(),
            format!("Goblin Wa… {number:<2}").white(),
            "▆▆▆▆▆".green(),
            format!(" {hp}/{HP} 15").white(),
        ])
    };
    pane(
        " Roster ",
        Rect::new(0, 1, 50, 14),
        (1..=12).map(row).collect(),
    );
    pane(
        " HP ",
        Rect::new(50, 1, 30, 5),
        vec![
            format!("▆▆▆▆▆▆▆▆▆▆▆▆ {hp}/{HP}").green().into(),
            "AC 15  Speed 30".white().into(),
        ],
    );
    pane(
        " Conditions ",
        Rect::new(50, 6, 30, 9),
        vec!["None. c adds one.".into()],
    );
    let log = (hp..hp + 5).rev().map(|left| {
        format!(
            "Aria takes 1 from Goblin Warrior 1: from {} to {left}",
            left + 1
        )
        .white()
        .into()
    });
    pane(
        " Log ",
        Rect::new(0, 15, 80, if typing { 3 } else { 7 }),
        log.collect(),
    );
    if typing {
        pane(
            " damage ",
            Rect::new(0, 18, 80, 5),
            vec![
                ": damage a 1".into(),
                format!("Aria takes 1: {hp} → {}", hp - 1).into(),
            ],
        );
    }
    frame.render_widget(
        " Space next  d damage  h heal  a attack  c condition  u undo  ? help",
        Rect::new(0, 23, 80, 1),
    );
}
