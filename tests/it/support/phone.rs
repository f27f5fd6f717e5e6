//! A visitor to the players' page, on loopback. The benchmark shares this file, so it uses no other helper.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

pub struct Phone(pub BufReader<TcpStream>);

/// The address and the path of a link.
pub fn parts(link: &str) -> (&str, &str) {
    let rest = link
        .strip_prefix("http://")
        .filter(|rest| rest.starts_with("127.0.0.1:"))
        .expect(link);
    rest.split_at(rest.find('/').unwrap())
}

impl Phone {
    pub fn send(link: &str, request: &str) -> Self {
        let mut connection = TcpStream::connect(parts(link).0).unwrap();
        // Only a failing test waits this long.
        connection
            .set_read_timeout(Some(Duration::from_secs(30)))
            .unwrap();
        connection.write_all(request.as_bytes()).unwrap();
        Self(BufReader::new(connection))
    }

    /// Asks for a file beside the page.
    pub fn get(link: &str, file: &str) -> Self {
        Self::send(
            link,
            &format!(
                "GET {}{file} HTTP/1.1\r\nHost: table\r\n\r\n",
                parts(link).1
            ),
        )
    }

    /// All that comes until the server hangs up.
    pub fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        if let Err(why) = self.0.read_to_end(&mut bytes) {
            assert_eq!(why.kind(), std::io::ErrorKind::ConnectionReset);
        }
        String::from_utf8(bytes).unwrap()
    }

    /// The next board of the feed, as JSON.
    pub fn event(&mut self) -> String {
        let mut lines = (&mut self.0).lines().map(Result::unwrap).take(50);
        lines
            .find_map(|line| line.strip_prefix("data: ").map(String::from))
            .expect("the feed ended")
    }
}
