//! A visitor to the players' page, on loopback. The benchmark shares this file, so it uses no other helper.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::Value;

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

    /// Sends JSON to a seat, with any more headers, each ending in CRLF.
    pub fn post(link: &str, file: &str, headers: &str, body: &str) -> Self {
        let (address, path) = parts(link);
        let length = body.len();
        let head =
            format!("POST {path}{file} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {length}");
        Self::send(link, &format!("{head}\r\n{headers}\r\n{body}"))
    }

    /// The status, and the body if that is JSON.
    pub fn reply(&mut self) -> (u16, Value) {
        let reply = self.rest();
        let (head, body) = reply.split_once("\r\n\r\n").expect(&reply);
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        (status, serde_json::from_str(body).unwrap_or_default())
    }

    /// The reply, for which this thread must `attend` to the calls of phones.
    pub fn reply_while(mut self, mut attend: impl FnMut()) -> (u16, Value) {
        let waiting = thread::spawn(move || self.reply());
        while !waiting.is_finished() {
            attend();
            thread::park_timeout(Duration::from_millis(1));
        }
        waiting.join().unwrap()
    }

    /// A seat's own part of its state.
    pub fn me(link: &str) -> Value {
        Self::get(link, "state").reply().1["me"].take()
    }

    /// Answers the question that a seat has now.
    pub fn answer(link: &str, answer: &str) -> Self {
        let question = Self::me(link)["questions"][0]["id"].take();
        assert!(
            !question.is_null(),
            "nothing is asked that {answer} could answer"
        );
        let body = serde_json::json!({"question": question, "answer": answer});
        Self::post(link, "answer", "", &body.to_string())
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
