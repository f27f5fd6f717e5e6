//! Keys written as text: `da 20<enter>`, `<ctrl-p>`.

use fray::tui::Key;

/// A keys file that changes nothing.
pub const NONE_OF_YOUR_OWN: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/support/no-keys.ron");

/// Each named key, with what a terminal sends for it.
pub const NAMED: [(&str, Key, &str); 14] = [
    ("enter", Key::Enter, "\r"),
    ("esc", Key::Esc, "\x1b"),
    ("tab", Key::Tab, "\t"),
    ("backspace", Key::Backspace, "\x7f"),
    ("backtab", Key::BackTab, "\x1b[Z"),
    ("delete", Key::Delete, "\x1b[3~"),
    ("home", Key::Home, "\x1b[H"),
    ("end", Key::End, "\x1b[F"),
    ("up", Key::Up, "\x1b[A"),
    ("down", Key::Down, "\x1b[B"),
    ("right", Key::Right, "\x1b[C"),
    ("left", Key::Left, "\x1b[D"),
    ("pageup", Key::PageUp, "\x1b[5~"),
    ("pagedown", Key::PageDown, "\x1b[6~"),
];

pub fn parse(script: &str) -> Vec<Key> {
    let mut letters = script.chars();
    let next = || match letters.next()? {
        '<' => Some(named(
            &letters
                .by_ref()
                .take_while(|&letter| letter != '>')
                .collect::<String>(),
        )),
        letter => Some(Key::Char(letter)),
    };
    std::iter::from_fn(next).collect()
}

fn named(name: &str) -> Key {
    let ctrl = || name.strip_prefix("ctrl-")?.parse().ok().map(Key::Ctrl);
    let found = NAMED
        .iter()
        .find(|(each, ..)| *each == name)
        .map(|&(_, key, _)| key);
    found
        .or_else(ctrl)
        .unwrap_or_else(|| panic!("no key is called <{name}>"))
}

/// What a terminal sends when these keys are pressed.
#[cfg_attr(
    not(unix),
    allow(dead_code, reason = "only the benchmark drives a terminal there")
)]
pub fn sent(script: &str) -> String {
    let sent = |key| match key {
        Key::Char(letter) => letter.to_string(),
        Key::Ctrl(letter) => char::from(letter as u8 & 0x1f).to_string(),
        key => NAMED
            .iter()
            .find(|(_, each, _)| *each == key)
            .unwrap()
            .2
            .to_owned(),
    };
    parse(script).into_iter().map(sent).collect()
}
