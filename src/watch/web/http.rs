//! One request and its reply, within limits on size and time.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::limits;

/// The page may load only its own files, and tells no other site its link.
const GUARDS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'\r\n\
    Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close";

pub struct Request {
    pub method: String,
    /// Without any query.
    pub path: String,
}

/// The request, or the status that refuses it. A body is never read.
pub fn read(mut connection: &TcpStream) -> io::Result<Result<Request, &'static str>> {
    let patience = Duration::from_secs(limits::PATIENCE);
    let mut bytes = vec![0; limits::REQUEST];
    let mut length = 0;
    let start = Instant::now();
    connection.set_write_timeout(Some(patience))?;
    connection.set_nodelay(true)?;
    while length < bytes.len() {
        // One deadline for all of it, or a byte now and then would hold the connection for hours.
        connection.set_read_timeout(Some(patience.saturating_sub(start.elapsed())))?;
        match connection.read(&mut bytes[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            more => length += more,
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => {
                let path = request
                    .path
                    .and_then(|target| target.split('?').next())
                    .unwrap_or_default();
                return Ok(Ok(Request {
                    method: request.method.unwrap_or_default().into(),
                    path: path.into(),
                }));
            }
            Err(_) => return Ok(Err("400 Bad Request")),
        }
    }
    Ok(Err("431 Request Header Fields Too Large"))
}

/// `headers` each end in CRLF. The body follows, and ends with the connection.
pub fn begin(mut connection: &TcpStream, status: &str, headers: &str) -> io::Result<()> {
    connection.write_all(format!("HTTP/1.1 {status}\r\n{headers}{GUARDS}\r\n\r\n").as_bytes())
}

pub fn empty(connection: &TcpStream, status: &str, headers: &str) -> io::Result<()> {
    begin(
        connection,
        status,
        &format!("{headers}Content-Length: 0\r\n"),
    )
}
