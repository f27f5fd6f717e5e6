//! Timing a program from a key to its screen.

use std::time::{Duration, Instant};

use crate::pty::Pty;

/// One frame at 60 Hz.
pub const FRAME: Duration = Duration::from_millis(16);

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let made = work();
    (start.elapsed(), made)
}

/// The key bar is the last row to be drawn.
pub fn first_frame(start: impl FnOnce() -> Pty) -> (Duration, Pty) {
    timed(|| {
        let mut program = start();
        program.expect("? help");
        program
    })
}

/// From a key to the screen that shows its outcome. A frame is drawn downwards, so `is_drawn` should look low.
pub fn time(program: &mut Pty, key: &str, is_drawn: impl Fn(&str) -> bool) -> Duration {
    assert!(
        !is_drawn(&program.screen().contents()),
        "the outcome of {key} shows before it is pressed"
    );
    timed(|| program.press(key).expect_that(key, is_drawn).id()).0
}

/// Each start has the machine to itself: the last program is gone, and has had time to be cleared away.
pub fn start(open: impl FnOnce() -> (Duration, Pty)) -> Duration {
    std::thread::sleep(Duration::from_millis(3));
    open().0
}
