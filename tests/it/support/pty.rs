//! The real program in a pseudo-terminal. The benchmark shares this file and `keys.rs`, so it uses no other helper.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, WaitOptions, waitpid};

use super::keys;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Fray on an 80 by 24 terminal. It is killed when this is dropped.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    first_modes: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

/// Echo, line editing and the like: what raw mode changes.
#[cfg(unix)]
fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!(
        "{:?}",
        (
            termios.input_flags,
            termios.output_flags,
            termios.local_flags
        )
    )
}

#[cfg(not(unix))]
fn modes(_: &dyn MasterPty) -> String {
    String::new()
}

impl Pty {
    pub fn start(saves: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::run(
            Path::new(env!("CARGO_BIN_EXE_fray")),
            saves,
            arguments,
            environment,
        )
    }

    /// Any program that takes Fray's arguments.
    pub fn run(
        program: &Path,
        saves: &Path,
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let first_modes = modes(&*pair.master);
        let mut command = CommandBuilder::new(program);
        command.arg("--saves");
        command.arg(saves);
        command.args(arguments);
        command.cwd(saves);
        command.env_remove("NO_COLOR");
        command.env("TERM", "xterm-256color");
        command.env("FRAY_KEYS", keys::NONE_OF_YOUR_OWN);
        environment
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let (keyboard, parser) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        );
        Self {
            child,
            master: pair.master,
            keyboard,
            output,
            parser,
            first_modes,
        }
    }

    /// Types keys such as `da 20<enter>`. Wait for a frame first: until then the terminal is not raw.
    pub fn press(&mut self, script: &str) -> &mut Self {
        self.keyboard
            .write_all(keys::sent(script).as_bytes())
            .and_then(|()| self.keyboard.flush())
            .unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.parser
            .screen_mut()
            .set_size(height.try_into().unwrap(), width.try_into().unwrap());
        self.master.resize(size(width, height)).unwrap();
        self
    }

    /// Reads until the screen shows `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.expect_that(text, |screen| screen.contains(text))
    }

    /// Reads until line mode waits for a line. The terminal echoes at once, so what is typed any
    /// sooner lands amid the output. Expect some of that output first, or the last prompt will do.
    #[track_caller]
    pub fn expect_prompt(&mut self) -> &mut Self {
        self.expect_that("a prompt", |screen| screen.ends_with("\n> "))
    }

    /// Reads until the cursor shows just after `text`. Placing it is the last that a frame does.
    #[track_caller]
    pub fn expect_cursor_after(&mut self, text: &str) -> &mut Self {
        self.read_until(text, |screen| {
            let (row, column) = screen.cursor_position();
            let before = screen.contents_between(row, 0, row, column);
            before.ends_with(text) && !screen.hide_cursor()
        })
    }

    #[track_caller]
    pub fn expect_that(&mut self, what: &str, holds: impl Fn(&str) -> bool) -> &mut Self {
        self.read_until(what, |screen| holds(&screen.contents()))
    }

    #[track_caller]
    fn read_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            if let Err(why) = self.read(deadline) {
                panic!("never saw {what:?} ({why}):\n{}", self.screen().contents());
            }
        }
        self
    }

    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let bytes = self
            .output
            .recv_timeout(deadline.saturating_duration_since(Instant::now()))?;
        self.parser.process(&bytes);
        Ok(())
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends a signal, such as `TERM`, to the program.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success(),
            "{kill}"
        );
        self
    }

    pub fn until_stopped(&mut self) -> &mut Self {
        let pid = Pid::from_raw(self.id().cast_signed());
        let (_, status) = waitpid(pid, WaitOptions::UNTRACED).unwrap().unwrap();
        assert!(status.stopped());
        self
    }

    /// Reads all that the program writes, until it ends.
    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap(),
                Err(RecvTimeoutError::Timeout) => {
                    panic!("the program did not end:\n{}", self.screen().contents())
                }
            }
        }
    }

    /// The ways in which the terminal is not as a shell would want it.
    pub fn changes(&self) -> Vec<&'static str> {
        let changes = [
            ("raw mode", modes(&*self.master) != self.first_modes),
            ("alternate screen", self.screen().alternate_screen()),
            ("bracketed paste", self.screen().bracketed_paste()),
            ("hidden cursor", self.screen().hide_cursor()),
        ];
        changes
            .into_iter()
            .filter_map(|(change, holds)| holds.then_some(change))
            .collect()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        // Once it has been waited for, its id may be another program's.
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
