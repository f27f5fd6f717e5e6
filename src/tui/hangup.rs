//! Ending when told to, or when the terminal is gone. This is the only code that differs by platform.

use std::io;

/// Exits from a thread of its own: with the terminal closed, the reader of keys would spin rather than return.
/// Every step is already on disk, so there is nothing to finish first.
#[cfg(unix)]
pub fn exit_through(restore: fn()) -> io::Result<()> {
    use std::thread::Builder;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let exit = move |signal: i32| {
        let _no_more_frames = io::stdout().lock();
        restore();
        std::process::exit(128 + signal)
    };
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;

    // Under `setsid`, `sudo` or some launchers no SIGHUP comes, and a spinning program would keep the campaign locked.
    let wait_for_closing = move || {
        let screen = io::stdout();
        let mut closing = [PollFd::new(&screen, PollFlags::empty())];
        let woke = rustix::io::retry_on_intr(|| poll(&mut closing, None));
        (woke.is_ok() && closing[0].revents().contains(PollFlags::HUP)).then(|| exit(SIGHUP))
    };
    // One starts the other, so that the first frame waits for only one.
    let wait_for_signal = move || (Builder::new().spawn(wait_for_closing), signals.forever().next().map(exit));
    Builder::new().spawn(wait_for_signal).map(drop)
}

/// Windows itself ends a program whose console is closed.
#[cfg(not(unix))]
pub fn exit_through(_restore: fn()) -> io::Result<()> {
    Ok(())
}
