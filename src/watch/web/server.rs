//! What is served: three files that are built into the program, and the feed.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::feed::Feed;
use super::http::{self, Request};
use super::seats::Seats;
use crate::store::PageSecret;
use crate::watch::{GLANCE, Sight};

/// The page takes a silence of over twice this for a lost connection.
const HEARTBEAT: Duration = Duration::from_secs(3);

/// Each one's name, type and text.
const FILES: [(&str, &str, &str); 3] = [
    (
        "",
        "text/html",
        include_str!("../../../assets/watch/page.html"),
    ),
    (
        "page.css",
        "text/css",
        include_str!("../../../assets/watch/page.css"),
    ),
    (
        "page.js",
        "text/javascript",
        include_str!("../../../assets/watch/page.js"),
    ),
];

pub struct Server {
    site: Arc<Site>,
    listening: SocketAddr,
    porter: Option<JoinHandle<()>>,
}

struct Site {
    campaign: PathBuf,
    feed: Arc<Feed>,
    /// Counted apart from the pages, so that no number of strangers can unseat a player.
    callers: Seats,
    pages: Seats,
}

impl Server {
    pub fn start(listener: TcpListener, campaign: &Path, sight: &Sight) -> io::Result<Self> {
        let (callers, pages) = Default::default();
        let site = Arc::new(Site {
            campaign: campaign.into(),
            feed: Arc::new(Feed::new(sight)),
            callers,
            pages,
        });
        let listening = listener.local_addr()?;
        let own = site.clone();
        Ok(Self {
            site,
            listening,
            porter: Some(thread::Builder::new().spawn(move || own.admit(&listener))?),
        })
    }

    pub fn feed(&self) -> Arc<Feed> {
        self.site.feed.clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.site.feed.close();
        // Only a caller can wake the thread that waits for one.
        let mut own = self.listening;
        if own.ip().is_unspecified() {
            own.set_ip(if own.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        if let (Ok(_), Some(porter)) = (
            TcpStream::connect_timeout(&own, 5 * GLANCE),
            self.porter.take(),
        ) {
            let _ = porter.join();
        }
        self.site.callers.clear();
        self.site.pages.clear();
    }
}

impl Site {
    fn admit(self: Arc<Self>, listener: &TcpListener) {
        for connection in listener.incoming().take_while(|_| !self.feed.is_closed()) {
            let started = connection.map(Arc::new).and_then(|connection| {
                self.callers.take(&connection);
                let site = self.clone();
                // A browser that has gone needs no more, and one that has not will call again.
                thread::Builder::new().spawn(move || drop(site.serve(&connection)))
            });
            // Out of files or threads: give the others time to end.
            if started.is_err() {
                thread::sleep(GLANCE);
            }
        }
    }

    fn serve(&self, connection: &Arc<TcpStream>) -> io::Result<()> {
        let Request { method, path } = match http::read(connection)? {
            Ok(request) => request,
            Err(status) => return http::empty(connection, status, ""),
        };
        let mut parts = path.splitn(3, '/').skip(1);
        let Some(token) = parts
            .next()
            .and_then(PageSecret::read)
            .filter(|&token| self.invites(token))
        else {
            return http::empty(connection, "404 Not Found", "");
        };
        let file = parts.next();
        match (file, FILES.iter().find(|(name, ..)| file == Some(name))) {
            _ if method != "GET" => {
                http::empty(connection, "405 Method Not Allowed", "Allow: GET\r\n")
            }
            (None, _) => http::empty(connection, "302 Found", &format!("Location: /{token}/\r\n")),
            (Some("events"), _) => self.stream(connection, token),
            (_, None) => http::empty(connection, "404 Not Found", ""),
            (_, Some((_, kind, text))) => {
                let headers = format!(
                    "Content-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\n",
                    text.len()
                );
                http::begin(connection, "200 OK", &headers)?;
                (&**connection).write_all(text.as_bytes())
            }
        }
    }

    /// The token is read each time, since another Fray may have changed the link.
    fn invites(&self, token: PageSecret) -> bool {
        PageSecret::current(&self.campaign) == Some(token)
    }

    fn stream(&self, connection: &Arc<TcpStream>, token: PageSecret) -> io::Result<()> {
        self.callers.give_up(connection);
        self.pages.take(connection);
        http::begin(connection, "200 OK", "Content-Type: text/event-stream\r\n")?;
        let mut seen: Arc<str> = "".into();
        while let Some(latest) = self
            .feed
            .after(&seen, HEARTBEAT)
            .filter(|_| self.invites(token))
        {
            (&**connection).write_all(if latest == seen {
                b"event: beat\ndata:\n\n"
            } else {
                latest.as_bytes()
            })?;
            seen = latest;
        }
        Ok(())
    }
}
