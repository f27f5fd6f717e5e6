//! From a request to its reply.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use http_body_util::channel::Channel;
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, StatusCode, Uri};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::pages::{self, File};
use super::rooms::{Connection, Room};
use super::server::{PATIENCE, Site};
use super::{SeatRequest, feed};
use crate::limits;
use crate::model::CreatureId;
use crate::store::PageSecret;
use crate::watch::seat::Denial;
use crate::words::{capitalised, with_full_stop};

type HttpRequest = hyper::Request<Incoming>;
type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

/// A page may load only its own files, and tells no other site its link.
const GUARDS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
        img-src data:; base-uri 'none'; form-action 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What can be posted under a seat's link.
const MOVES: [&str; 3] = ["answer", "offer", "end-turn"];

pub async fn respond(
    site: &Arc<Site>,
    connection: &Arc<Connection>,
    request: HttpRequest,
) -> Response {
    let response = route(site, connection, request).await;
    let guard = |response, (name, value)| with(response, name, value);
    GUARDS.into_iter().fold(response, guard)
}

async fn route(site: &Arc<Site>, connection: &Arc<Connection>, request: HttpRequest) -> Response {
    let uri = request.uri().clone();
    let mut parts = uri.path().splitn(3, '/').skip(1);
    let scene = site.scenes.borrow().clone();
    let secret = parts.next().and_then(PageSecret::read);
    let Some((secret, viewer)) = secret.and_then(|it| Some((it, site.viewer(&scene, it)?))) else {
        return wrong_link();
    };
    let name = parts.next();
    let is_a_move = name.is_some_and(|name| MOVES.contains(&name));
    match (request.method(), name, viewer) {
        (&Method::POST, Some(name), Room::Seat(who)) if is_a_move => {
            match take_move(site, who, secret, name, request).await {
                Ok(rolled) => json_reply(StatusCode::OK, &json!({"rolled": rolled})),
                Err(Rejection(status, why)) => refusal(status, &why),
            }
        }
        (&Method::POST, ..) if is_a_move => {
            refusal(StatusCode::FORBIDDEN, "the table's link can change nothing")
        }
        _ if is_a_move => only_by("POST"),
        (&Method::GET | &Method::HEAD, None, _) => redirect(secret, &uri),
        (&Method::GET | &Method::HEAD, Some("state"), _) => {
            json_reply(StatusCode::OK, &scene.state(secret))
        }
        (&Method::GET, Some("events"), _) => follow(site, connection, viewer, secret),
        (&Method::HEAD, Some("events"), _) => reply(StatusCode::OK, "text/event-stream", ""),
        (&Method::GET | &Method::HEAD, Some(name), _) => page(viewer, name),
        _ => only_by("GET, HEAD"),
    }
}

fn page(viewer: Room, name: &str) -> Response {
    let Some(File { kind, text }) = pages::file(viewer, name) else {
        return wrong_link();
    };
    let response = reply(StatusCode::OK, kind, text);
    match viewer {
        // Another site could frame it, and have the player tap it unawares.
        Room::Seat(_) => with(response, header::X_FRAME_OPTIONS, "DENY"),
        _ => response,
    }
}

fn follow(
    site: &Arc<Site>,
    connection: &Arc<Connection>,
    viewer: Room,
    secret: PageSecret,
) -> Response {
    connection.follows.get_or_init(|| viewer);
    site.rooms.enter(viewer, connection);
    if let (Room::Seat(_), Some(switchboard)) = (viewer, &site.switchboard) {
        connection
            .switchboard
            .get_or_init(|| switchboard.clone())
            .wake();
    }
    let (page, body) = Channel::new(1);
    let events = feed::stream(site.clone(), secret, page);
    let connection = Arc::downgrade(connection);
    tokio::spawn(async move {
        if events.await.is_err()
            && let Some(stalled) = connection.upgrade()
        {
            stalled.hang_up();
        }
    });
    let response = Response::new(Either::Right(body));
    with(response, header::CONTENT_TYPE, "text/event-stream")
}

/// A status, and its reason for the player.
struct Rejection(StatusCode, String);

impl Rejection {
    fn new<T>(status: StatusCode, why: &str) -> Result<T, Self> {
        Err(Self(status, why.into()))
    }
}

impl From<Denial> for Rejection {
    fn from(denial: Denial) -> Self {
        let status = match denial {
            Denial::Closed => StatusCode::CONFLICT,
            Denial::NotTheirs => StatusCode::FORBIDDEN,
            Denial::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Denial::Busy | Denial::Unsaved => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, denial.to_string())
    }
}

async fn take_move(
    site: &Site,
    who: CreatureId,
    secret: PageSecret,
    name: &str,
    request: HttpRequest,
) -> Result<Option<String>, Rejection> {
    let (head, body) = request.into_parts();
    // Closing on a body that is unread would reset the connection, and lose the reply.
    let body = timeout(PATIENCE, Limited::new(body, limits::REQUEST).collect()).await;
    if is_from_another_site(&head.headers) {
        return Rejection::new(StatusCode::FORBIDDEN, "only Fray's own page can send that");
    }
    if !site.rooms.has_time_for(who, Instant::now()) {
        return Rejection::new(
            StatusCode::TOO_MANY_REQUESTS,
            "that is too fast; wait a second",
        );
    }
    let body = match body {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(_)) => return Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, "that is too long"),
        Err(_) => return Rejection::new(StatusCode::REQUEST_TIMEOUT, "that came too slowly"),
    };
    let request = match name {
        "answer" => serde_json::from_slice(&body).map(SeatRequest::Answer),
        "offer" => serde_json::from_slice(&body).map(SeatRequest::TakeOffer),
        _ => serde_json::from_slice(&body).map(SeatRequest::EndTurn),
    };
    let request = request.or_else(|why| {
        Rejection::new(
            StatusCode::BAD_REQUEST,
            &format!("that cannot be read: {why}"),
        )
    })?;
    let switchboard = site.switchboard.as_ref().ok_or(Denial::NotTheirs)?;
    Ok(switchboard.call(secret, request).await?)
}

/// A browser says which page a request is from. A script says nothing, and needs the link anyway.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()));
    let is_foreign = |origin: &str| {
        let host = text("host").unwrap_or_default();
        origin.strip_prefix("http://") != Some(&host) || !is_this_computer(&host)
    };
    text("origin").is_some_and(|origin| is_foreign(&origin))
        || text("sec-fetch-site").is_some_and(|site| site != "same-origin")
        // That is how a form spells JSON, and an old browser sends one with no origin.
        || text("content-type").is_some_and(|kind| kind.starts_with("text/plain"))
}

/// Another site can have its own name lead here, and so pass for the same origin.
fn is_this_computer(host: &str) -> bool {
    let Ok(authority) = host.parse::<hyper::http::uri::Authority>() else {
        return false;
    };
    let name = authority.host().trim_matches(['[', ']']);
    name.parse::<IpAddr>().is_ok() || name == "localhost" || name.ends_with(".local")
}

fn reply(status: StatusCode, kind: &str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Either::Left(Full::new(body.into())));
    *response.status_mut() = status;
    with(response, header::CONTENT_TYPE, kind)
}

fn with(mut response: Response, name: HeaderName, value: &str) -> Response {
    if let Ok(value) = HeaderValue::from_str(value) {
        response.headers_mut().insert(name, value);
    }
    response
}

fn json_reply(status: StatusCode, value: &Value) -> Response {
    reply(status, "application/json", value.to_string())
}

fn refusal(status: StatusCode, why: &str) -> Response {
    json_reply(status, &json!({"error": with_full_stop(&capitalised(why))}))
}

fn wrong_link() -> Response {
    let File { kind, text } = pages::WRONG_LINK;
    reply(StatusCode::NOT_FOUND, kind, text)
}

fn only_by(methods: &str) -> Response {
    let response = reply(StatusCode::METHOD_NOT_ALLOWED, "text/plain", "");
    with(response, header::ALLOW, methods)
}

/// To the link with its last slash, which the page's own files are found by.
fn redirect(secret: PageSecret, from: &Uri) -> Response {
    let query = from.query().map(|query| format!("?{query}"));
    let location = format!("/{secret}/{}", query.unwrap_or_default());
    with(
        reply(StatusCode::FOUND, "text/plain", ""),
        header::LOCATION,
        &location,
    )
}
