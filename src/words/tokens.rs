//! Splitting a line into words.

use super::QUOTES;

/// One word, without its quotes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Token {
    pub text: String,
    /// It starts with a quote, so it is a name and never a flag, a field or dice.
    pub quoted: bool,
    /// Where it starts in the line, in bytes.
    pub start: usize,
}

impl Token {
    /// The two sides of `KEY=VALUE`.
    pub fn pair(&self) -> Option<(&str, &str)> {
        self.text.split_once('=').filter(|_| !self.quoted)
    }

    pub fn is(&self, word: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(word)
    }
}

/// Spaces beside a comma or an equals sign do not split. A quote that is left open runs to the end.
pub fn tokens(line: &str) -> Vec<Token> {
    // A quote that is left open ends with the last word.
    let line = line.trim_end();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut in_word, mut closers): (bool, &[char]) = (false, &[]);
    for (at, letter) in line.char_indices() {
        let rest = &line[at + letter.len_utf8()..];
        if letter.is_whitespace() && closers.is_empty() {
            let before = line[..at].trim_end();
            // `resist= ac=12` empties a field, where `hp = 12` fills one.
            let fills = before.ends_with(" =")
                && !rest
                    .split_whitespace()
                    .next()
                    .is_some_and(|next| next.contains('='));
            in_word &= before.ends_with(',') || fills || rest.trim_start().starts_with([',', '=']);
            if let Some(token) = tokens
                .last_mut()
                .filter(|token| in_word && token.text.ends_with(',') && !rest.trim().is_empty())
            {
                token.text.push(' ');
            }
            continue;
        }
        let at_edge = !in_word || line[..at].ends_with(['=', ',']);
        let opens: &[char] = match letter {
            _ if !closers.is_empty() => &[],
            '\'' if at_edge && rest.contains('\'') => &['\''],
            _ if QUOTES.contains(&letter) => &QUOTES,
            _ => &[],
        };
        if !std::mem::replace(&mut in_word, true) {
            tokens.push(Token {
                text: String::new(),
                quoted: !opens.is_empty(),
                start: at,
            });
        }
        if closers.contains(&letter) || !opens.is_empty() {
            closers = opens;
        } else if let Some(token) = tokens.last_mut() {
            token.text.push(letter);
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::quoted;

    #[test]
    fn an_open_quote_takes_no_space_after_the_last_word() {
        assert_eq!(tokens("note=\"a wolf  ")[0].text, "note=a wolf");
    }

    #[test]
    fn words_split_as_people_type_them() {
        for (line, words) in [
            ("  a, c  7 ", &["a, c", "7"][..]),
            ("“fire breath” D'Arcy", &["fire breath", "D'Arcy"]),
            (
                "name='Old Tom' hp = 3 resist= ac=2",
                &["name=Old Tom", "hp=3", "resist=", "ac=2"],
            ),
            ("\"left open", &["left open"]),
        ] {
            assert_eq!(
                tokens(line)
                    .iter()
                    .map(|token| &token.text)
                    .collect::<Vec<_>>(),
                words
            );
        }
    }

    #[test]
    fn quoting_survives_splitting() {
        for text in ["Tom", "Old Tom", "Tom \"the Rock\"", "a=b"] {
            assert_eq!(tokens(&quoted(text))[0].text, text);
        }
    }
}
