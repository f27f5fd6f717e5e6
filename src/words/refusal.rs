use std::fmt;

use super::Text;

/// Why a line was not taken, in words for the GM. A refused line changes nothing.
///
/// It is boxed, since nearly every rule returns a `Result` that has room for one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Box<Text>);

impl Refusal {
    pub fn new(why: impl AsRef<str>) -> Self {
        Self(Box::new(Text::new(why)))
    }

    /// For [`refuse`]. It is kept apart, so that the code around each refusal stays small.
    #[cold]
    pub fn of(why: fmt::Arguments) -> Self {
        Self(Box::new(fmt::format(why).into()))
    }
}

/// Returns a [`Refusal`], worded like `format!`.
macro_rules! refuse {
    ($($why:tt)*) => {
        return Err($crate::words::Refusal::of(format_args!($($why)*)).into())
    };
}
pub(crate) use refuse;
