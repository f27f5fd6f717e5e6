//! Replays `tests/finds`: the inputs that fuzzing starts from, and each that it has found a fault
//! with.

use std::fs;
use std::path::Path;

use super::targets::TARGETS;

#[test]
fn no_find_of_the_fuzzer_comes_back() {
    for (name, target) in TARGETS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/finds")
            .join(name);
        for file in fs::read_dir(folder)
            .expect(name)
            .map(|entry| entry.unwrap().path())
        {
            let text = fs::read_to_string(&file).unwrap();
            assert!(
                std::panic::catch_unwind(|| target(&text)).is_ok(),
                "{}",
                file.display()
            );
        }
    }
}
