//! The squares that one line names as in chess.

use super::mention::{Mention, is_range};
use crate::board::column_number;
use crate::notation::read::draft::Order;
use crate::notation::read::text::words::{has_prose, integer, is_negated, is_prose, offset};

const LETTERS: u64 = 26;

/// The number of column q, and of column qa: from there a leading q may be a column's letter.
const Q_COLUMNS: [u64; 2] = [17, LETTERS * 17 + 1];

/// A square's rank and file. `has_q` if a small q before the file is the piece.
fn square(word: &str, has_q: bool) -> Option<[i128; 2]> {
    let (letters, rank) = word.split_at(word.find(|mark: char| mark.is_ascii_digit())?);
    let is_piece =
        |file: &&str| !file.is_empty() && (has_q || letters.starts_with('Q') && file.starts_with(char::is_lowercase));
    let file = letters.strip_prefix(['Q', 'q']).filter(is_piece).unwrap_or(letters);
    let is_one_case = file.bytes().all(|letter| letter.is_ascii_lowercase())
        || file.bytes().all(|letter| letter.is_ascii_uppercase());
    let file = column_number(file).and_then(|file| u64::try_from(file).ok()).filter(|_| is_one_case)?;
    rank.bytes().all(|digit| digit.is_ascii_digit()).then_some([integer(rank)?, file.into()])
}

/// The error is a word among the squares that is none. `is_wanted` if the user has named this notation.
pub fn mention(text: &str, size: Option<u64>, is_wanted: bool) -> Option<Result<Mention, &str>> {
    text.bytes().any(|byte| byte.is_ascii_alphabetic()).then_some(())?;
    let words = || text.split(|mark: char| !mark.is_alphanumeric() && mark != '_').filter(|word| !word.is_empty());
    let after = |word: &str| &text[offset(text, word) + word.len()..];
    let is_candidate = |word: &&str| {
        square(word, false).is_some()
            && !after(word).trim_start().starts_with(['=', '['])
            && !after(word).starts_with(['/', '\\'])
    };
    let mut candidates: Vec<&str> = words().filter(is_candidate).collect();
    let has_q =
        size.is_none_or(|size| size < Q_COLUMNS[1]) && candidates.iter().all(|word| word.starts_with(['Q', 'q']));
    let file = |word: &str| square(word, has_q).map_or(0, |[_, file]| file as u64);
    let firsts: String =
        candidates.iter().take(4).filter_map(|word| word.chars().next()).collect::<String>().to_lowercase();
    if ["rc", "cr", "rf", "xy"].iter().any(|axes| {
        firsts == axes.repeat(firsts.len() / 2) && (firsts.len() == 4 || size.is_none_or(|size| size < Q_COLUMNS[0]))
    }) {
        return None;
    }
    // Q1 numbers a queen, and utf8 is a word, unless the board is wide enough to have them.
    let names = candidates.iter().filter(|word| file(word) == Q_COLUMNS[0]).count();
    let has_names = !is_wanted && size.map_or(2 * names >= candidates.len(), |size| size < Q_COLUMNS[0]);
    let widest = if is_wanted || candidates.len() > 8 { u64::MAX } else { size.unwrap_or(0).max(LETTERS) };
    candidates.retain(|word| file(word) <= widest && !(has_names && file(word) == Q_COLUMNS[0]));
    if candidates.len() > 1 {
        candidates.retain(|word| !after(word).starts_with(": ") || after(word).trim_end() == ":");
    }
    let (first, last) = (offset(text, candidates.first()?), offset(text, candidates.last()?));
    let (mut label, mut end) = (String::new(), 0);
    for word in &candidates {
        let gap = &text[end..offset(text, word)];
        // Moves have their numbers between them.
        label = label + if end > 0 && !has_prose(gap) && gap.trim_end().ends_with(['.', ')']) { "" } else { gap } + " ";
        end = offset(text, word) + word.len();
    }
    label += &text[end..];
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let is_remark = has_prose(&text[end..]);
    let is_in_sentence = has_prose(&text[first..last]) && has_prose(&label[first..]);
    let is_slip = |word: &&str| {
        let at = offset(text, word);
        let is_serial = is_number(word) && after(word).starts_with(['.', ')', ':']) || square(word, false).is_some();
        at > first && (at < last || !is_remark) && !is_prose(word) && !is_serial && !is_in_sentence && *word != "a"
    };
    if let Some(slip) = words().find(is_slip).filter(|_| candidates.len() > 2 || !has_prose(text)) {
        return Some(Err(slip));
    }
    // `-b4` and `!b4` deny a square.
    let is_denied = candidates.iter().any(|word| is_negated(text, word));
    let has_range =
        candidates.windows(2).any(|pair| is_range(&text[offset(text, pair[0]) + pair[0].len()..offset(text, pair[1])]));
    if has_q && candidates.iter().all(|word| word[1..].starts_with(char::is_alphabetic)) {
        label += " q";
    }
    label.extend((has_range || is_denied || text[end..].contains('#')).then_some('¬'));
    let serial = words().take_while(|word| offset(text, word) < first).filter_map(|word| word.parse().ok()).last();
    let pairs = candidates.iter().filter_map(|word| square(word, has_q)).collect();
    Some(Ok(Mention { pairs, order: Order::Chess, label, is_marked: true, serial, ..Mention::default() }))
}
