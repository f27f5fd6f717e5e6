use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::watch::Sight;

/// The latest sight, as an event. A slow page misses those between, so nothing queues up behind it.
pub struct Feed {
    latest: Mutex<Option<Arc<str>>>,
    changed: Condvar,
}

/// JSON holds no line break, so no name can end the event early.
fn event(sight: &Sight) -> Arc<str> {
    format!("data: {}\n\n", serde_json::json!(sight)).into()
}

impl Feed {
    pub fn new(sight: &Sight) -> Self {
        Self {
            latest: Mutex::new(Some(event(sight))),
            changed: Condvar::new(),
        }
    }

    pub fn publish(&self, sight: &Sight) {
        let event = event(sight);
        self.change(|latest| *latest = latest.as_ref().map(|_| event));
    }

    pub fn close(&self) {
        self.change(|latest| *latest = None);
    }

    fn change(&self, change: impl FnOnce(&mut Option<Arc<str>>)) {
        change(&mut self.latest.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.after("", Duration::ZERO).is_none()
    }

    /// Waits for an event other than `seen`, or gives that again when the time is up. `None` once
    /// it is closed.
    pub fn after(&self, seen: &str, patience: Duration) -> Option<Arc<str>> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self
            .changed
            .wait_timeout_while(latest, patience, |latest| latest.as_deref() == Some(seen));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}
