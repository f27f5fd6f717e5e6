//! The files that are built into the program.

use super::rooms::Room;

pub struct File {
    pub kind: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($kind:literal, $name:literal) => {
        File {
            kind: concat!($kind, "; charset=utf-8"),
            text: include_str!(concat!("../../../assets/watch/", $name)),
        }
    };
}

pub const WRONG_LINK: File = built_in!("text/html", "wrong-link.html");

/// `name` is what follows the link.
pub fn file(viewer: Room, name: &str) -> Option<File> {
    Some(match (viewer, name) {
        (Room::Seat(_), "") => built_in!("text/html", "seat.html"),
        (Room::Seat(_), "seat.css") => built_in!("text/css", "seat.css"),
        (Room::Seat(_), "seat.js") => built_in!("text/javascript", "seat.js"),
        (Room::Seat(_), "controls.js") => built_in!("text/javascript", "controls.js"),
        (_, "") => built_in!("text/html", "page.html"),
        (_, "page.css") => built_in!("text/css", "page.css"),
        (_, "page.js") => built_in!("text/javascript", "page.js"),
        (_, "board.js") => built_in!("text/javascript", "board.js"),
        (_, "feed.js") => built_in!("text/javascript", "feed.js"),
        (_, "television.css") => built_in!("text/css", "television.css"),
        _ => return None,
    })
}
