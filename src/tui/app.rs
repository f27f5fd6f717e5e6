use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use ratatui::Frame;

use super::burst::{self, Bursts};
use super::canvas::Canvas;
use super::picker::Picker;
use super::tracker::Tracker;
use super::{Act, Key, Keymap, Look, Scope};
use crate::dice::Random;
use crate::model::with_game;
use crate::play::Play;
use crate::store::{Error, RealDisk, Saves, Source};

/// What fills the terminal: the picker, or a campaign of either game.
pub(super) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas);

    fn press(&mut self, key: Key) -> Go;

    fn paste(&mut self, text: &str);

    /// Whether a line that came in a burst of keys is the GM's own typing. `is_last` if no more
    /// text came after it.
    fn is_typed(&self, line: &str, is_last: bool) -> bool;

    /// Whether the last frame left work for the next, which should then be drawn without waiting
    /// for a key.
    fn is_busy(&self) -> bool {
        false
    }

    /// Does any long job that the last key or paste asked for.
    fn work(&mut self, _progress: &mut dyn FnMut(usize)) {}

    fn expects_news(&self) -> bool {
        false
    }

    fn attend(&mut self, _now: Instant) {}

    fn publish(&mut self) {}
}

/// Where a key leads.
pub(super) enum Go {
    Stay,
    Quit,
    Picker,
    Open(PathBuf),
}

/// The whole interface, apart from the terminal: tests drive it with keys and read its frames.
pub struct App {
    saves: Saves,
    look: Look,
    keymap: Rc<Keymap>,
    seed: Option<u64>,
    screen: Option<Box<dyn Screen>>,
    /// The campaign that the picker returns to.
    left: Option<PathBuf>,
}

impl App {
    /// Opens the campaign that is named, else the last one, else the picker.
    pub fn new(
        saves: Saves,
        named: Option<PathBuf>,
        look: Look,
        keymap: Keymap,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        let mut app = Self {
            saves,
            look,
            keymap: Rc::new(keymap),
            seed,
            screen: None,
            left: None,
        };
        match named {
            Some(path) => match app.open(&path) {
                Err(why) if why.restorable().is_some() => app.pick(Some((path, why))),
                opened => opened?,
            },
            None => app.go(app.saves.last().map_or(Go::Picker, Go::Open)),
        }
        Ok(app)
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        let source = Source::read(&RealDisk, &self.saves.find(&path.to_string_lossy())?)?;
        let disk = Rc::new(RealDisk);
        let dice = Box::new(Random::new(self.seed));
        self.screen = Some(with_game!(source.system, G => {
            let play = Play::<G>::open(disk, source, &self.saves, dice)?;
            Box::new(Tracker::new(play, self.keymap.clone()))
        }));
        self.saves.remember(path);
        self.left = Some(path.into());
        Ok(())
    }

    fn go(&mut self, go: Go) {
        let failure = match go {
            Go::Stay => return,
            Go::Quit => return self.screen = None,
            Go::Picker => None,
            Go::Open(path) => match self.open(&path) {
                Ok(()) => return,
                Err(why) => Some((path, why)),
            },
        };
        self.pick(failure);
    }

    fn pick(&mut self, failure: Option<(PathBuf, Error)>) {
        self.screen = Some(Box::new(Picker::new(
            self.saves.clone(),
            self.keymap.clone(),
            self.left.clone(),
            failure,
        )));
    }

    pub fn is_running(&self) -> bool {
        self.screen.is_some()
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn press(&mut self, key: Key) {
        let quits = self.keymap.act(Scope::Everywhere, key) == Some(Act::Quit);
        let go = match &mut self.screen {
            Some(screen) if !quits => screen.press(key),
            _ => Go::Quit,
        };
        self.go(go);
    }

    /// The text of keys that arrived together, if they are a paste.
    pub fn paste_in(&self, keys: &[Key], bursts: Bursts) -> Option<String> {
        let text = burst::text_of(keys).filter(|_| bursts != Bursts::Typing)?;
        let (line, rest) = text.split_once('\n')?;
        let follows_a_blank_line = line.is_empty() && keys.len() > burst::MOST_BUNCHED;
        let is_typed = |screen: &dyn Screen| {
            !follows_a_blank_line && screen.is_typed(line, rest.trim().is_empty())
        };
        let is_typing = bursts == Bursts::Either && self.screen.as_deref().is_some_and(is_typed);
        (!is_typing).then_some(text)
    }

    /// Takes keys that arrived together: as keys a line at a time, until what is left is a paste.
    pub fn press_all(&mut self, mut keys: &[Key], bursts: Bursts) {
        while !keys.is_empty() {
            self.work(&mut |_| {});
            if let Some(text) = self.paste_in(keys, bursts) {
                return self.paste(&text);
            }
            let length = keys
                .iter()
                .position(|&key| key == Key::Enter)
                .map_or(keys.len(), |place| place + 1);
            keys[..length].iter().for_each(|&key| self.press(key));
            keys = &keys[length..];
        }
    }

    pub fn is_busy(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.is_busy())
    }

    pub fn paste(&mut self, text: &str) {
        self.screen.iter_mut().for_each(|screen| screen.paste(text));
    }

    /// Does an import that is waiting. `progress` hears how many creatures have been read.
    pub fn work(&mut self, progress: &mut dyn FnMut(usize)) {
        self.screen
            .iter_mut()
            .for_each(|screen| screen.work(progress));
    }

    /// Whether a phone or a forecast may wake this thread between keys.
    pub fn expects_news(&self) -> bool {
        self.screen
            .as_ref()
            .is_some_and(|screen| screen.expects_news())
    }

    /// Plays whatever the players' phones have sent.
    pub fn attend(&mut self, now: Instant) {
        self.screen.iter_mut().for_each(|screen| screen.attend(now));
    }

    /// Brings the players' pages up to date. The GM's own frame should go first.
    pub fn publish(&mut self) {
        self.screen.iter_mut().for_each(|screen| screen.publish());
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.work(&mut |_| {});
        self.look.paint(frame, |canvas| {
            self.screen
                .iter_mut()
                .for_each(|screen| screen.draw(canvas))
        });
    }
}
