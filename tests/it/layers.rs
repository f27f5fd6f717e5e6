//! The shared model, the shared rules, the engine and the forecast know no game.

use std::fs;
use std::path::Path;

/// `mod.rs` declares the games' modules, and in `model` it matches a campaign's system to its game.
#[test]
fn no_shared_file_names_a_game() {
    for layer in ["model", "rules", "engine", "forecast"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(layer);
        let entries = fs::read_dir(folder).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        let shared: Vec<_> = paths
            .filter(|path| path.is_file() && !path.ends_with("model/mod.rs"))
            .collect();
        assert!(!shared.is_empty(), "{layer} has no files");
        for path in shared {
            let text = fs::read_to_string(&path).unwrap();
            let is_code = |line: &&str| {
                !line.trim_start_matches("pub ").starts_with("mod ") && !line.starts_with("//!")
            };
            for line in text.lines().filter(is_code) {
                let games = ["dnd5e", "Dnd5e", "l5r", "L5r"];
                let names_a_game = games.iter().any(|game| line.contains(game));
                assert!(!names_a_game, "{}: {line}", path.display());
            }
        }
    }
}
