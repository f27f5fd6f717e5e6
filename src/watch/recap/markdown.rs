//! Markdown in which users' text stays text.

/// Blocks, with an empty line between them.
#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    pub fn block(&mut self, block: impl Into<String>) {
        self.0
            .extend(Some(block.into()).filter(|block| !block.is_empty()));
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        self.block(
            items
                .into_iter()
                .map(|item| format!("- {item}"))
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    pub fn text(self) -> String {
        self.0.join("\n\n")
    }
}

/// Safe anywhere in a line: as markup, HTML, a table's edge, a list's marker, a bare link or a
/// mention.
pub fn escaped(text: &str) -> String {
    let text = text.trim();
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + letter.len_utf8()..];
        let is_markup = match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '|' | '#' | '~' | '^' | '$' | '@' => {
                true
            }
            '-' | '+' => before.is_empty(),
            '=' | '%' => after.starts_with(letter) || before.ends_with(letter),
            ':' => !after.is_empty() && !after.starts_with(' '),
            '.' | ')' if before.bytes().all(|byte| byte.is_ascii_digit()) => true,
            '.' => after.starts_with(char::is_alphabetic),
            _ => false,
        };
        match letter {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            _ => safe.extend(is_markup.then_some('\\').into_iter().chain([letter])),
        }
    }
    safe
}

pub fn bold(text: &str) -> String {
    format!("**{}**", escaped(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_disarmed_and_plain_words_are_left_alone() {
        assert_eq!(
            escaped("Bram's turn: 1d8+2 = 7 (typed), -2 AC."),
            "Bram's turn: 1d8+2 = 7 (typed), -2 AC."
        );
        assert_eq!(escaped("<b>|*x*[a](b)"), r"&lt;b&gt;\|\*x\*\[a\](b)");
        assert_eq!(
            escaped("1. https://a.example @all"),
            r"1\. https\://a\.example \@all"
        );
        assert_eq!(escaped("- # ==x=="), r"\- \# \=\=x\=\=");
    }
}
