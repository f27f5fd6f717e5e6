//! A character's advantages and disadvantages.

use serde::{Deserialize, Serialize};

use super::Ring;
use crate::model::is_default;
use crate::words::{Slug, vocabulary};

vocabulary! {
    PeculiarityKind, "advantage or disadvantage" {
        Distinction = "distinction", Adversity = "adversity", Passion = "passion",
        Anxiety = "anxiety",
    }
}

impl PeculiarityKind {
    /// The field that lists those of this kind.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Distinction => "distinctions",
            Self::Adversity => "adversities",
            Self::Passion => "passions",
            Self::Anxiety => "anxieties",
        }
    }
}

/// One advantage or disadvantage. The GM says which checks it bears on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Peculiarity {
    pub name: Slug,
    pub kind: PeculiarityKind,
    /// It is offered on checks with this ring, or with none on all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ring: Option<Ring>,
}
