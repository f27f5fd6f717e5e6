//! Ending when told to or when the terminal is gone, and lending the terminal to the shell while stopped.

use std::io;

/// Exits from a thread of its own: with the terminal closed, the reader of keys would spin rather than return.
/// Every step is already on disk, so there is nothing to finish first.
#[cfg(unix)]
pub fn handle(take: fn() -> io::Result<()>, restore: fn()) -> io::Result<()> {
    use std::thread::Builder;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::low_level::{emulate_default_handler, raise};

    let exit = move |signal: i32| {
        let _no_more_frames = io::stdout().lock();
        restore();
        std::process::exit(128 + signal)
    };
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    // If the terminal fails here, the next frame fails too, and reports it.
    let obey = move |signal: i32| match signal {
        SIGTSTP => {
            let _no_frames_until_continued = io::stdout().lock();
            restore();
            let _ = emulate_default_handler(SIGTSTP);
        }
        // News of a resize wakes the reader of keys, and has the whole screen drawn again.
        SIGCONT => drop(take().and_then(|()| raise(SIGWINCH))),
        _ => exit(signal),
    };

    // Under `setsid`, `sudo` or some launchers no SIGHUP comes, and a spinning program would keep the campaign locked.
    let wait_for_closing = move || {
        let screen = io::stdout();
        // macOS reports a hang-up only if it is asked for.
        let mut closing = [PollFd::new(&screen, PollFlags::HUP)];
        let woke = rustix::io::retry_on_intr(|| poll(&mut closing, None));
        (woke.is_ok() && closing[0].revents().contains(PollFlags::HUP)).then(|| exit(SIGHUP))
    };
    // One starts the other, so that the first frame waits for only one.
    let wait_for_signal = move || (Builder::new().spawn(wait_for_closing), signals.forever().for_each(obey));
    Builder::new().spawn(wait_for_signal).map(drop)
}

/// Windows itself ends a program whose console is closed.
#[cfg(not(unix))]
pub fn handle(_take: fn() -> io::Result<()>, _restore: fn()) -> io::Result<()> {
    Ok(())
}
