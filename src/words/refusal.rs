use super::Text;

/// Why a line was not taken, in words for the GM. A refused line changes nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Text);

impl Refusal {
    pub fn new(why: impl AsRef<str>) -> Self {
        Self(Text::new(why))
    }
}

/// Returns a [`Refusal`], worded like `format!`.
macro_rules! refuse {
    ($($why:tt)*) => {
        return Err($crate::words::Refusal::new(format!($($why)*)).into())
    };
}
pub(crate) use refuse;
