//! Waiting for the GM and for the phones at once, with no polling.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

/// Reads the GM's input on a thread of its own, so that a phone can wake the thread that plays.
pub struct Lookout<T> {
    read: fn() -> io::Result<T>,
    /// Started when it is first needed. It reads once for each order.
    helper: Option<(Sender<()>, Receiver<io::Result<T>>)>,
    is_reading: bool,
}

impl<T: Send + 'static> Lookout<T> {
    pub fn new(read: fn() -> io::Result<T>) -> Self {
        Self {
            read,
            helper: None,
            is_reading: false,
        }
    }

    /// Sleeps until there is input; or, with `None`, until another thread may have news.
    pub fn wait(&mut self, expects_news: bool) -> io::Result<Option<T>> {
        if !expects_news && !self.is_reading {
            return (self.read)().map(Some);
        }
        let (orders, inputs) = match &mut self.helper {
            Some(helper) => helper,
            helper => helper.insert(start(self.read)?),
        };
        if !std::mem::replace(&mut self.is_reading, true) {
            orders.send(()).map_err(io::Error::other)?;
        }
        // Whoever has news unparks this thread, and that counts even if it came just before.
        // So nothing else may park this thread, as a blocking `recv` would.
        thread::park();
        match inputs.try_recv() {
            Err(TryRecvError::Empty) => Ok(None),
            input => {
                self.is_reading = false;
                input.map_err(io::Error::other)?.map(Some)
            }
        }
    }
}

fn start<T: Send + 'static>(
    read: fn() -> io::Result<T>,
) -> io::Result<(Sender<()>, Receiver<io::Result<T>>)> {
    let (orders, ordered) = mpsc::channel();
    let (report, inputs) = mpsc::channel();
    let gm = thread::current();
    thread::Builder::new().spawn(move || {
        while ordered.recv().is_ok() && report.send(read()).is_ok() {
            gm.unpark();
        }
    })?;
    Ok((orders, inputs))
}
