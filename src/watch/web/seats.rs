use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::limits;

/// A limit on connections. When it is reached the oldest gives way, so those that vanished never
/// keep a newcomer out.
#[derive(Default)]
pub struct Seats(Mutex<VecDeque<Weak<TcpStream>>>);

impl Seats {
    /// The seat is free again once the connection is dropped.
    pub fn take(&self, connection: &Arc<TcpStream>) {
        self.thin_to(limits::PAGES - 1, Some(connection));
    }

    pub fn give_up(&self, connection: &Arc<TcpStream>) {
        let mut seated = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seated.retain(|other| other.as_ptr() != Arc::as_ptr(connection));
    }

    pub fn clear(&self) {
        self.thin_to(0, None);
    }

    fn thin_to(&self, most: usize, newcomer: Option<&Arc<TcpStream>>) {
        let mut seated = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seated.retain(|connection| connection.strong_count() > 0);
        let excess = seated.len().saturating_sub(most);
        for oldest in seated
            .drain(..excess)
            .filter_map(|connection| connection.upgrade())
        {
            // It may have closed already. Either way, its thread now ends.
            let _ = oldest.shutdown(Shutdown::Both);
        }
        seated.extend(newcomer.map(Arc::downgrade));
    }
}
