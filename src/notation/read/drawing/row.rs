//! One line of a grid, as a mark for each square.

use crate::notation::read::text::lost::LOST;
use crate::notation::read::text::words::{self, integer, is_one_of};

pub const QUEEN: char = 'Q';
pub const BLOCKED: char = '#';

/// A cell with nothing in it.
pub const BLANK: char = ' ';

/// Marks that are never a queen beside another kind. The last is [`LOST`], which is most often a dot.
const EMPTY_MARKS: &str = ". _-0·•∙⋅‧・□■▢◻◼▫▪⬜⬛░▒▓█☐\u{FFFD}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// `.Q..`
    Tight,
    /// `. Q . .`
    Spaced,
    /// `__ Q1 __ __`, or a heading such as `--- Q ---`
    Padded,
    Delimited(char),
}

pub struct Row {
    pub marks: Vec<char>,
    pub spacing: Spacing,
    /// Whether words were before it, as in a log.
    pub has_prefix: bool,
}

pub fn is_empty_mark(mark: char) -> bool {
    EMPTY_MARKS.contains(mark)
}

/// Either case of a letter, and every picture of a queen, is one mark.
pub fn canonical(mark: char) -> char {
    match mark {
        '♛' | '♕' | '👑' | '👸' => QUEEN,
        _ => mark.to_ascii_uppercase(),
    }
}

/// The mark that a word stands for, if it is one square.
pub fn mark_of(word: &str) -> Option<char> {
    let mut characters = word.chars();
    let first = characters.next()?;
    if characters.as_str().is_empty() {
        return (!matches!(first, '2'..='9') && !first.is_control()).then(|| canonical(first));
    }
    let inner = word.trim_matches(['(', ')', '[', ']', '<', '>', '*', '_', '`', '$', '\\']);
    match integer(&word.replace(',', ".")) {
        Some(0) if word.contains(['.', ',', 'e', 'E']) => Some('0'),
        Some(1) if word.contains(['.', ',', 'e', 'E']) => Some('1'),
        _ if is_one_of(word, &["true", "yes", "#t"]) => Some('1'),
        _ if is_one_of(word, &["false", "no", "#f"]) => Some('0'),
        _ if is_one_of(word, &["queen", "ql", "qd"]) => Some(QUEEN),
        _ if is_one_of(word, &["none", "null", "nil", "nan", "empty", "\\cdot"]) => Some('.'),
        _ if matches!(first, 'Q' | 'q') && characters.as_str().bytes().all(|byte| byte.is_ascii_digit()) => Some(QUEEN),
        _ if !inner.is_empty()
            && inner.len() < word.len()
            && !inner.starts_with(char::is_numeric)
            && inner.chars().count() == 1 =>
        {
            mark_of(inner)
        }
        _ => None,
    }
}

/// What follows a log's prefix: its last word or number, and the mark that sets that apart.
fn after_prefix(text: &str) -> Option<&str> {
    let is_in_word = |mark: char| mark.is_alphanumeric() && !matches!(mark, '0' | '1' | 'Q' | 'q' | 'X' | 'x');
    let last = text.rfind(is_in_word).max(text.rfind(':'))?;
    let is_in_time = matches!(text.as_bytes()[last..], [b':', b'0'..=b'9', b'0'..=b'9', b' ', ..]);
    let rest = text[last + usize::from(is_in_time)..].trim_start_matches(|mark: char| mark.is_alphanumeric());
    // Bare numbers before marks are a list with empty rows.
    text.bytes().take(last + 1).any(|byte| !b"0123456789 .,;\t".contains(&byte)).then_some(())?;
    let rest = rest.strip_prefix([':', ']', '>', ')', ' ', '\t'])?.trim_start();
    let is_dashed = rest.starts_with("- ") && !rest[2..].contains('-');
    Some(if is_dashed { &rest[2..] } else { rest })
}

impl Row {
    /// `any_number_is_queen` is for matrices that number their queens.
    pub fn parse(text: &str, any_number_is_queen: bool) -> Option<Self> {
        let text = words::without_remark(text);
        // A legend, or the number of a question.
        if text.contains(" = ") && words::has_prose(text.rsplit('=').next().unwrap_or_default())
            || text.trim().strip_prefix('Q').is_some_and(|number| number.parse::<u8>().is_ok())
        {
            return None;
        }
        let text = text.trim_end().strip_suffix("\\hline").unwrap_or(text);
        let text = text.trim_end().strip_suffix("\\\\").unwrap_or(text);
        Self::parse_bare(text, any_number_is_queen).or_else(|| {
            let row = Self::parse_bare(after_prefix(text)?, any_number_is_queen)?;
            let is_known =
                |&mark: &char| is_empty_mark(mark) || matches!(mark, QUEEN | BLOCKED | '1' | '*' | 'X' | '×');
            (row.marks.len() > 2 && row.marks.iter().all(is_known)).then_some(Self { has_prefix: true, ..row })
        })
    }

    pub fn is_mixed(&self) -> bool {
        self.marks.iter().any(|&mark| mark != self.marks[0])
    }

    fn parse_bare(text: &str, any_number_is_queen: bool) -> Option<Self> {
        // Nearly every line that is not a row fails here, which keeps long lists quick.
        if !any_number_is_queen && text.bytes().any(|byte| matches!(byte, b'2'..=b'9')) && !text.contains(['Q', 'q']) {
            return None;
        }
        if text.contains("'[") && !text.contains("[[") {
            return Self::parse_bare(&text.replace("'[", "'").replace("]'", "'"), any_number_is_queen);
        }
        let boxed;
        let has_trailing_delimiter = text.contains(", ,") || text.starts_with(" ,");
        let mut text = if has_trailing_delimiter { text.trim_end_matches(' ') } else { text.trim_matches(' ') };
        if text.starts_with('[') && (text.contains("][") || text.contains("] [")) {
            boxed = text.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|");
            text = &boxed;
        } else if text.trim_start().starts_with(['[', '(', '{', '"', '\'', '`'])
            && !text.starts_with("(Q)")
            && !text.starts_with("[Q] ")
        {
            text = text.trim().trim_end_matches([',', ';']);
            // Nested brackets may hold more than a row, and are read as data.
            let bracketed = [('[', ']'), ('(', ')'), ('{', '}'), ('`', '`')]
                .iter()
                .find_map(|&(a, b)| text.strip_prefix(a)?.strip_suffix(b));
            text = bracketed.unwrap_or(text);
            if text.contains(['[', ']', '(', ')', '{', '}']) {
                return None;
            }
        }
        if text.contains('|') {
            text = text.trim();
            text = text.strip_prefix('|').unwrap_or(text);
            text = text.strip_suffix('|').unwrap_or(text);
        }
        let count = |delimiter| text.matches(delimiter).count();
        let delimiter = match (count('|'), count(';'), count(',')) {
            (1.., _, _) => Some('|'),
            (_, 2.., _) | (_, 1, 0) if text.strip_suffix(';').is_none_or(|row| row.contains(';') || row.len() == 1) => {
                Some(';')
            }
            (_, _, 1..) if text.strip_suffix(',').is_none_or(|row| row.contains(',') || row.len() <= 1) => Some(','),
            _ if count('&') > 0
                && text.split('&').all(|cell| cell.split_whitespace().nth(1).is_none())
                && text.contains(" &") =>
            {
                Some('&')
            }
            _ => text.contains('\t').then_some('\t'),
        };
        let mut row = Self { marks: Vec::new(), spacing: Spacing::Spaced, has_prefix: false };
        match delimiter {
            Some(delimiter) => {
                // Where an empty square is a space, nothing at all after the last delimiter is no square.
                let is_padded = delimiter != '|' && text.split(delimiter).rev().skip(1).all(|field| !field.is_empty());
                let text = text.strip_suffix(delimiter).filter(|_| is_padded && has_trailing_delimiter).unwrap_or(text);
                for field in text.split(delimiter) {
                    row.add_field(field, any_number_is_queen, delimiter == '\t')?;
                }
                row.spacing = Spacing::Delimited(delimiter);
                row.drop_stray_blanks(delimiter);
            }
            None => row.add_field(text, any_number_is_queen, true)?,
        }
        row.has_few_kinds().then_some(row)
    }

    fn add_field(&mut self, field: &str, any_number_is_queen: bool, may_be_tight: bool) -> Option<()> {
        let field = field.trim().trim_end_matches([',', ';']);
        let is_quoted = field.ends_with(['"', '\'']);
        let field =
            field.trim_start_matches(['u', 'b']).strip_prefix('\'').unwrap_or(field).trim_matches(['"', '\'']).trim();
        let is_one_word = !field.contains(' ');
        if field.is_empty() {
            self.marks.push(BLANK);
        }
        for word in field.split_whitespace().map(|word| word.trim_matches(['"', '\''])) {
            let first = word.chars().next().unwrap_or(BLANK);
            let is_tight = is_one_word && may_be_tight && word.len() > 1 && !is_one_of(word, &["true", "false"]);
            match mark_of(word) {
                _ if is_tight && !(any_number_is_queen && word.contains(|digit| matches!(digit, '2'..='9'))) => {
                    let mut letters =
                        word.chars().map(canonical).filter(|mark| mark.is_alphabetic() && !"QXO".contains(*mark));
                    let odd_letter = letters.next();
                    let is_word = odd_letter.is_some()
                        && (letters.any(|letter| Some(letter) != odd_letter)
                            || word.chars().all(|mark| mark.is_alphabetic() && canonical(mark) != QUEEN));
                    let number = word.strip_prefix('#').or_else(|| word.strip_suffix([':', '.', ')']));
                    let is_heading = number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
                    let is_made_of = |marks: &str| word.chars().all(|mark| marks.contains(mark));
                    let is_zero_among_dots = is_made_of("0.") && word.matches('.').count() > 1;
                    let is_row = word.contains(['Q', 'q'])
                        || ["01#", "1._-#", "0xX*"].into_iter().any(is_made_of)
                        || is_zero_among_dots;
                    let is_figure = word.contains(['0', '1']) && !is_row;
                    if is_word || is_heading || is_figure || word.contains('/') {
                        return None;
                    }
                    for mark in word.chars() {
                        self.marks.push(mark_of(mark.encode_utf8(&mut [0; 4]))?);
                    }
                    self.spacing = if word.chars().nth(1).is_some() { Spacing::Tight } else { self.spacing };
                }
                Some(mark) => self.marks.push(mark),
                None if any_number_is_queen && integer(word).is_some_and(|number| number > 0) => self.marks.push('1'),
                None if !first.is_numeric()
                    && !first.is_control()
                    && !is_quoted
                    && word.chars().all(|mark| mark == first) =>
                {
                    self.marks.push(canonical(first));
                    self.spacing = Spacing::Padded;
                }
                // On a dark square, a queen has the shading beside it.
                None if word.trim_matches(['░', '▒', '▓', '█', '#', ':', '/']).chars().map(canonical).eq([QUEEN])
                    && !may_be_tight =>
                {
                    self.marks.push(QUEEN);
                }
                None => return None,
            }
        }
        Some(())
    }

    /// Where empty squares have a mark, blank cells around them are indents or trailing delimiters.
    fn drop_stray_blanks(&mut self, delimiter: char) {
        let is_filled = |mark: &char| *mark != BLANK;
        let Some((first, last)) = self.marks.iter().position(is_filled).zip(self.marks.iter().rposition(is_filled))
        else {
            return;
        };
        let filled = &self.marks[first..=last];
        let shows_empties = filled.iter().any(|&mark| ![BLANK, LOST].contains(&mark) && is_empty_mark(mark));
        // A tab after each square, where the empty ones are #.
        let has_one_tab_more =
            first == 0 && last + 2 == self.marks.len() && filled.len() > 3 && filled.iter().all(is_filled);
        if (shows_empties || has_one_tab_more) && delimiter == '\t' {
            self.marks.retain(is_filled);
        } else if shows_empties && filled.iter().all(is_filled)
            || filled.len() > 2
                && filled.iter().all(is_filled)
                && filled.iter().any(|&mark| mark != QUEEN && mark != BLOCKED)
        {
            self.marks = filled.to_vec();
        }
    }

    fn has_few_kinds(&self) -> bool {
        let mut kinds = Vec::new();
        self.marks.iter().all(|mark| {
            if !kinds.contains(mark) {
                kinds.push(*mark);
            }
            kinds.len() <= 5
        })
    }
}
