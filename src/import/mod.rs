//! Other tools' files, and stat blocks as text, to sheets.
