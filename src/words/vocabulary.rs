use super::{Refusal, pick};

/// A small closed set of game terms, each with the word that names it in commands and JSON.
pub trait Word: Copy + PartialEq + 'static {
    /// What one of these is called, for refusals.
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn parse(typed: &str) -> Result<Self, Refusal> {
        pick(
            Self::WHAT,
            typed,
            Self::ALL.iter().map(|&each| (each.word(), each)),
        )
    }

    fn words() -> Vec<String> {
        Self::ALL
            .iter()
            .map(|each| each.word().to_owned())
            .collect()
    }
}

/// Declares an enum that is a [`Word`].
macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$note:meta])* $variant:ident = $word:literal),* $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[$doc])*
        pub enum $name {
            $($(#[$note])* $variant),*
        }

        impl $crate::words::Word for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }
        }
    };
}
pub(crate) use vocabulary;

impl Word for bool {
    const WHAT: &'static str = "choice";
    const ALL: &'static [Self] = &[true, false];

    fn word(self) -> &'static str {
        if self { "yes" } else { "no" }
    }

    fn parse(typed: &str) -> Result<Self, Refusal> {
        match typed.to_lowercase().as_str() {
            "yes" | "y" | "on" | "true" => Ok(true),
            "no" | "n" | "off" | "false" => Ok(false),
            _ => Err(Refusal::new(format!("\"{typed}\" is not yes or no"))),
        }
    }
}
