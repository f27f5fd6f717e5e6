use fray::tui::{App, Keymap, Look};
use fray::view::Describe;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::{Folder, Table, keys};

pub const PLAIN: Look = Look {
    colour: true,
    ascii: false,
};

/// The whole interface in this process, drawn into memory. Its dice cannot be scripted, so type every roll.
pub struct Screen {
    pub app: App,
    pub folder: Folder,
}

impl Screen {
    /// A first start: the picker.
    pub fn new() -> Self {
        Self::open(Folder::new(), PLAIN)
    }

    /// The folder's latest campaign, else the picker.
    pub fn open(folder: Folder, look: Look) -> Self {
        let saves = folder.saves();
        Self {
            app: App::new(
                saves.clone(),
                saves.last(),
                look,
                Keymap::default(),
                Some(1),
            )
            .unwrap(),
            folder,
        }
    }

    /// A new campaign in which `lines` have been played.
    pub fn after<G: Describe>(lines: &[&str]) -> Self {
        let mut table = Table::<G>::new(lines);
        table.close();
        Self::open(table.folder, PLAIN)
    }

    /// The same campaign, opened with this for a `keys.ron`.
    pub fn with_keys(self, keys: &str) -> Self {
        let Self { app, folder } = self;
        drop(app);
        let saves = folder.saves();
        let keymap = Keymap::read(keys).unwrap();
        let app = App::new(saves.clone(), saves.last(), PLAIN, keymap, Some(1)).unwrap();
        Self { app, folder }
    }

    /// Types keys such as `da 20<enter>`. As in a terminal, a frame is drawn before each.
    pub fn press(&mut self, script: &str) -> &mut Self {
        for key in keys::parse(script) {
            self.draw(80, 24);
            self.app.press(key);
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.app.paste(text);
        self
    }

    pub fn draw(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        while self.app.is_busy() {
            terminal.draw(|frame| self.app.draw(frame)).unwrap();
        }
        self.app.publish();
        terminal.backend().buffer().clone()
    }

    /// The screen at 80 by 24.
    pub fn text(&mut self) -> String {
        self.text_at(80, 24)
    }

    pub fn text_at(&mut self, width: u16, height: u16) -> String {
        let buffer = self.draw(width, height);
        let row = |y| {
            let mut row = String::new();
            // A wide character covers the cell after it.
            while let Some(cell) = buffer.cell((row.width() as u16, y)) {
                row.push_str(if cell.symbol().width() == 0 {
                    " "
                } else {
                    cell.symbol()
                });
            }
            format!("{}\n", row.trim_end())
        };
        (0..height).map(row).collect()
    }
}
