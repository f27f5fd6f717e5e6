//! What the tests of every format share.

use super::{Import, Imported, read};

/// The 5e creatures in the text. A refusal gives none.
pub fn dnd5e(text: &str) -> Import {
    match read(text, &mut |_| {}) {
        Ok((_, Imported::Dnd5e(import))) => import,
        _ => Import::default(),
    }
}

/// Reading neither panics nor lets an escape into a name.
pub fn assert_is_harmless(text: &str) {
    assert!(
        dnd5e(text)
            .creatures
            .iter()
            .all(|creature| !creature.name.contains('\u{1b}'))
    );
}
