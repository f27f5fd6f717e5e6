use std::fmt;

use super::Text;

/// Why a line was not taken, in words for the GM. A refused line changes nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Text);

impl Refusal {
    pub fn new(why: impl AsRef<str>) -> Self {
        Self(Text::new(why))
    }

    /// For [`refuse`]. It is kept apart, so that the code around each refusal stays small.
    #[cold]
    pub fn of(why: fmt::Arguments) -> Self {
        Self(fmt::format(why).into())
    }
}

/// Returns a [`Refusal`], worded like `format!`.
macro_rules! refuse {
    ($($why:tt)*) => {
        return Err($crate::words::Refusal::of(format_args!($($why)*)).into())
    };
}
pub(crate) use refuse;
