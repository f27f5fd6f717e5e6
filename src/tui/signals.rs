//! Ending when told to or when the terminal is gone, and lending the terminal to the shell while
//! stopped.

use std::io;

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};
#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
#[cfg(unix)]
use signal_hook::low_level::{emulate_default_handler, raise};

/// Signals that are held back until they can be obeyed.
#[cfg(unix)]
pub struct Signals(signal_hook::iterator::Signals);

#[cfg(unix)]
impl Signals {
    pub fn hold() -> io::Result<Self> {
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])
            .map(Self)
    }

    /// Exits from a thread of its own: with the terminal closed, the reader of keys would spin
    /// rather than return. Every step is already on disk, so there is nothing to finish first.
    pub fn handle(mut self, take: fn() -> io::Result<()>, restore: fn()) -> io::Result<()> {
        let exit = move |signal: i32| {
            let _no_more_frames = io::stdout().lock();
            restore();
            std::process::exit(128 + signal)
        };
        // If the terminal fails here, the next frame fails too, and reports it.
        let handle = move |signal: i32| match signal {
            SIGTSTP => {
                let _no_frames_until_continued = io::stdout().lock();
                restore();
                let _ = emulate_default_handler(SIGTSTP);
            }
            // News of a resize wakes the reader of keys, and has the whole screen drawn again.
            SIGCONT => drop(take().and_then(|()| raise(SIGWINCH))),
            _ => exit(signal),
        };
        // Under `setsid`, `sudo` or some launchers no SIGHUP comes, and a spinning program would
        // keep the campaign locked.
        let wait_for_closing = move || {
            let screen = io::stdout();
            // macOS reports a hang-up only if it is asked for.
            let mut closing = [PollFd::new(&screen, PollFlags::HUP)];
            let woke = rustix::io::retry_on_intr(|| poll(&mut closing, None));
            (woke.is_ok() && closing[0].revents().contains(PollFlags::HUP)).then(|| exit(SIGHUP))
        };
        std::thread::Builder::new().spawn(wait_for_closing)?;
        std::thread::Builder::new().spawn(move || self.0.forever().for_each(handle))?;
        Ok(())
    }
}

/// Windows itself ends a program whose console is closed.
#[cfg(not(unix))]
pub struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub fn hold() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn handle(self, _take: fn() -> io::Result<()>, _restore: fn()) -> io::Result<()> {
        Ok(())
    }
}
