//! Fray's own files, as a hand or a sync tool may have left them.

use std::fs;

use fray::store::{PageSecret, Seats};
use fray::tui::Keymap;
use tempfile::TempDir;

use super::playing::{Campaign, EXAMPLE_5E, EXAMPLE_L5R};

/// Each line of a history is searched for a link to each earlier one, which is slow for many.
const MOST_HISTORY_LINES: usize = 100;

pub fn campaign(text: &str) {
    Campaign::new(text, "").play("undo\nnext\n\n\nnext\n\ndamage all 9\n\n\nrest long\nend");
}

pub fn campaign_and_history(text: &str) {
    filled_in(text).play("redo\nback\nredo\nbut -2 next\nundo\nundo\nundo\nredo\n\nresume\n\n");
}

/// A snapshot, and its history in the lines that start with a brace.
///
/// The fuzzer cannot guess a checksum, so three marks are filled in: `<N>` with the link to line N
/// of the history, `<sum>` with a line's own checksum, and `<digest>` with the snapshot's.
fn filled_in(text: &str) -> Campaign {
    let (history_lines, snapshot_lines): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.starts_with('{'));
    let mut history = String::new();
    let mut links = Vec::new();
    for line in history_lines.into_iter().take(MOST_HISTORY_LINES) {
        let line = with_sum(&with_links(line, &links)) + "\n";
        let checksum = crc32fast::hash(line.as_bytes());
        links.push(format!("{},{},{checksum}", history.len(), line.len()));
        history += &line;
    }
    let snapshot = with_digest(&with_links(&snapshot_lines.join("\n"), &links));
    Campaign::new(&snapshot, &history)
}

fn with_links(text: &str, links: &[String]) -> String {
    let mut linked = text.to_owned();
    for (number, link) in (1..).zip(links) {
        linked = linked.replace(&format!("<{number}>"), link);
    }
    linked
}

fn with_sum(line: &str) -> String {
    let Some(summed) = line.strip_suffix(",\"sum\":<sum>}") else {
        return line.into();
    };
    let sum = crc32fast::hash(summed.as_bytes());
    format!("{summed},\"sum\":{sum}}}")
}

/// With another digest, the snapshot would count as edited, and undo would stop at it.
fn with_digest(snapshot: &str) -> String {
    let digested: String = snapshot
        .lines()
        .map(str::trim_ascii)
        .skip_while(|line| !line.starts_with("campaign:"))
        .filter(|line| !line.starts_with("digest:"))
        .collect();
    let digest = crc32fast::hash(digested.as_bytes());
    snapshot.replace("<digest>", &digest.to_string())
}

/// The text as each file of the library, in either format. The seeds call their entry Own.
pub fn library(text: &str) {
    const ADDING: &str = "option dice=auto\nlibrary list\nadd own\nstatus own\nattack a by=own";
    const CASTING: &str =
        "option dice=auto\nspell\nhelp own\nset a class=wizard level=17\ncast own i by=a";
    const USING: &str = "option dice=auto\ntechnique list\nset b techniques=+own\nuse own e by=b";
    for (example, file, lines) in [
        (EXAMPLE_5E, "library/5e.ron", ADDING),
        (EXAMPLE_5E, "library/5e-spells.ron", CASTING),
        (EXAMPLE_L5R, "library/l5r.ron", ADDING),
        (EXAMPLE_L5R, "library/l5r-techniques.ron", USING),
    ] {
        let campaign = Campaign::new(example, "");
        campaign.put(file, text);
        campaign.play(lines);
    }
}

/// Whatever `fray keys` prints must serve as a keys file.
pub fn keys(text: &str) {
    let Ok(keymap) = Keymap::read(text) else {
        return;
    };
    let printed = keymap.to_string();
    let again = Keymap::read(&printed).expect("printed keys can be read");
    assert_eq!(again.to_string(), printed);
}

/// The link that a seat is given must open it.
pub fn seats(text: &str) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.seats"), text).unwrap();
    let Ok(seats) = Seats::of(&folder.path().join("game.ron")) else {
        return;
    };
    for (_, secret) in seats.iter() {
        assert_eq!(PageSecret::read(&secret.to_string()), Some(secret));
    }
}

/// From a seed that is refused, the fuzzer would get nowhere, and report no fault.
#[cfg(test)]
mod tests {
    use fray::model::dnd5e::Dnd5e;
    use fray::model::l5r::L5r;
    use fray::view::Describe;

    fn assert_undoes<G: Describe>(seed: &str) {
        let campaign = super::filled_in(seed);
        let mut play = campaign.open::<G>().unwrap();
        let before = play.state().clone();
        play.enter(&"undo".into()).unwrap();
        assert!(*play.state() != before);
    }

    #[test]
    fn a_seed_with_a_history_opens_and_undoes() {
        assert_undoes::<Dnd5e>(include_str!("../../../finds/history/start-5e"));
        assert_undoes::<L5r>(include_str!("../../../finds/history/start-l5r"));
        assert_undoes::<Dnd5e>(include_str!("../../../finds/upgrade/start-5e"));
        assert_undoes::<L5r>(include_str!("../../../finds/upgrade/start-l5r"));
    }

    #[test]
    fn a_seed_of_the_library_is_read() {
        let campaign = super::Campaign::new(super::EXAMPLE_5E, "");
        campaign.put(
            "library/5e.ron",
            include_str!("../../../finds/library/start-format-1-5e"),
        );
        let play = campaign.open_after::<Dnd5e>("add own");
        assert!(play.campaign().roster.iter().any(|it| &*it.name == "Own"));
    }
}
