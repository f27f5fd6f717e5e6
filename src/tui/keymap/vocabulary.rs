//! The words of the keymap: where a key works, and what it does there.

use strum::IntoStaticStr;

/// A part of the interface that has keys of its own. It is one section of `keys.ron`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Scope {
    Everywhere,
    Table,
    Fight,
    Commands,
    #[strum(serialize = "5e")]
    Dnd5e,
    #[strum(serialize = "l5r")]
    L5r,
    Question,
    CommandLine,
    Typing,
    Search,
    Reader,
    Form,
    Corrections,
    Links,
    Encounters,
    Library,
    Import,
    Campaigns,
    Naming,
    Television,
}

impl Scope {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a key can be for either of the two at the same moment, and so may be in only one.
    pub(super) fn is_live_with(self, other: Self) -> bool {
        self == other || self.is_beneath(other) || other.is_beneath(self)
    }

    fn is_beneath(self, other: Self) -> bool {
        let is_of_a_game = matches!(other, Self::Dnd5e | Self::L5r);
        match self {
            Self::Everywhere => true,
            Self::Table => {
                matches!(other, Self::Fight | Self::Encounters | Self::Library)
                    || Self::Fight.is_beneath(other)
            }
            Self::Fight => other == Self::Commands || is_of_a_game,
            Self::Commands => is_of_a_game,
            _ => false,
        }
    }

    /// Whether a line is being typed in it.
    pub(super) fn takes_text(self) -> bool {
        matches!(
            self,
            Self::Question
                | Self::CommandLine
                | Self::Search
                | Self::Reader
                | Self::Form
                | Self::Naming
        )
    }
}

/// What a key does. The keymap says what that comes to in each [`Scope`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Act {
    /// Opens the command line with this command's name in it.
    Type(&'static str),

    Accept,
    Close,
    Quit,
    Redraw,
    Help,

    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
    Left,
    Right,
    NextChoice,
    PreviousChoice,
    NextPane,
    PreviousPane,
    Search,

    LineStart,
    LineEnd,
    EraseBack,
    EraseForward,
    EraseWord,
    EraseLine,
    EraseToEnd,

    CommandLine,
    Encounters,
    Library,
    Campaigns,
    Log,
    EarlierFight,
    LaterFight,

    Next,
    Resume,
    Undo,
    Redo,
    Back,
    But,
    Forecast,
    PutRight,
    /// Its first key takes the first offer, and so on.
    Offer,
    Offers,
    Mark,
    MoveUp,
    MoveDown,

    Later,
    Skip,
    Cancel,
    Yes,
    No,
    /// Its first key is for the first die, and so on.
    Die,
    ThisDie,

    New,
    Add,
    View,
    Edit,
    Remove,
    More,
    Fewer,
    Import,
    Characters,
    Foes,
    Update,
    Keep,

    /// Its first key opens the first example, and so on.
    Example,
    Rename,
    Copy,
    Undelete,
    Backups,
    OtherGame,
}

impl Act {
    pub fn name(self) -> &'static str {
        match self {
            Self::Type(command) => command,
            act => act.into(),
        }
    }

    /// Whether each of its keys stands for one of a list of things.
    pub fn has_a_key_for_each(self) -> bool {
        matches!(self, Self::Offer | Self::Die | Self::Example)
    }

    /// How far it moves through a list, of which `page` rows show.
    pub fn travel(self, page: isize) -> Option<isize> {
        match self {
            Self::Up => Some(-1),
            Self::Down => Some(1),
            Self::PageUp => Some(-page),
            Self::PageDown => Some(page),
            Self::Top => Some(-isize::MAX),
            Self::Bottom => Some(isize::MAX),
            _ => None,
        }
    }

    /// How far it moves through some choices.
    pub fn step(self) -> Option<isize> {
        match self {
            Self::NextChoice => Some(1),
            Self::PreviousChoice => Some(-1),
            _ => None,
        }
    }
}
