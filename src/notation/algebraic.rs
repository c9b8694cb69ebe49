//! The `algebraic` notation: each queen's square as in chess, on one line, or `-` for no queens.

use std::io::{self, Write};

use super::format::{Notation, Parting};
use super::pairs::{PAIRS, Run};
use super::read::draft::{Draft, Queens};
use super::read::numbers::Numbers;
use super::read::scan::{Scan, Taken};
use super::read::words::{self, integer, quoted};
use super::writer::{Shown, Text};
use super::{Format, ReadError};
use crate::board::column_number;

pub(super) const ALGEBRAIC: Notation =
    Notation { name: "algebraic", parting: Parting::BlankLineBesideOneQueen, write, ..PAIRS };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut separator = "";
    for queen in shown.queens() {
        write!(
            text,
            "{}{}{}",
            std::mem::replace(&mut separator, " "),
            queen.column.letters(),
            shown.size() - queen.row.0
        )?;
    }
    text.write_all(if separator.is_empty() { b"-\n" } else { b"\n" })
}

/// The number of column qa, from where a leading q may be a letter of the column.
const FIRST_Q_COLUMN: u64 = 26 * 17 + 1;

/// A square's rank and file. `has_q` if a small q before the file is the piece.
fn square(word: &str, has_q: bool) -> Option<[i128; 2]> {
    let word = word.trim_end_matches('.').trim_start_matches(['♛', '♕']);
    let (letters, rank) = word.split_at(word.find(|mark: char| mark.is_ascii_digit())?);
    let is_piece =
        |file: &&str| !file.is_empty() && (has_q || letters.starts_with('Q') && file.starts_with(char::is_lowercase));
    let file = letters.strip_prefix(['Q', 'q']).filter(is_piece).unwrap_or(letters);
    let is_one_case = file.bytes().all(|letter| letter.is_ascii_lowercase())
        || file.bytes().all(|letter| letter.is_ascii_uppercase());
    let file = column_number(file).and_then(|file| u64::try_from(file).ok()).filter(|_| is_one_case)?;
    rank.bytes().all(|digit| digit.is_ascii_digit()).then_some([integer(rank)?, file.into()])
}

/// The words after any label, less the numbers of moves.
fn listed(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = words::without_remark(text);
    let is_filler = |word: &str| {
        word == "and" || word == "." || word.strip_suffix('.').is_some_and(|number| number.parse::<u64>().is_ok())
    };
    words::words(text.rsplit([':', '=']).next().unwrap_or(text)).filter(move |word| !is_filler(word))
}

fn lone_square(text: &str, has_q: bool) -> Option<[i128; 2]> {
    let mut all = listed(text)
        .filter(|word| !words::is_one_of(word, &["queen", "is", "on", "at", "q", "-", "*", "->"]))
        .skip_while(|word| word.parse::<u64>().is_ok());
    square(all.next()?, has_q).filter(|_| all.next().is_none())
}

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, size) = (scan.source.number(0), scan.options.size.or(scan.declared_size));
    let text = scan.source.text(0);
    if !text.contains(|mark: char| mark.is_ascii_alphabetic() || mark == '-') {
        return Ok(false);
    }
    let text = &text.to_owned();
    if text.trim() == "-" && size.is_some() {
        scan.source.skip(1);
        let is_doubtful = !scan.is_from(Format::Algebraic);
        scan.push(Draft::new(Format::Algebraic, line, Queens::Algebraic(Numbers::default())).doubtful_if(is_doubtful));
        return Ok(true);
    }
    let all = listed(text).skip_while(|word| square(word, false).is_none());
    if all.clone().next().is_none() {
        return Ok(false);
    }
    let has_q = size.is_none_or(|size| size < FIRST_Q_COLUMN)
        && all.clone().all(|word| word.starts_with(['Q', 'q']) || square(word, false).is_none());
    let (count, squares) = (all.clone().count(), all.clone().filter(|word| square(word, has_q).is_some()).count());
    let has_label = listed(text).count() > count;
    // A word such as utf8 is a square only on a very large board.
    let widest = size.unwrap_or(0).max(26).max(if count > 3 { u64::MAX } else { 0 });
    if let Some(first) = lone_square(text, has_q) {
        return if first[1] <= widest.into() || scan.is_from(Format::Algebraic) {
            read_downwards(scan, has_q)
        } else {
            Ok(false)
        };
    }
    let ranks = || all.clone().filter_map(|word| square(word, has_q));
    let is_heading = ranks().zip(ranks().skip(1)).all(|(a, b)| a[1] == b[1] && b[0].checked_sub(a[0]) == Some(1))
        && ranks().next().is_some_and(|first| first[0] <= 1);
    let is_far = ranks().any(|[_, file]| file > widest.into());
    if squares < 2
        || 2 * squares <= count
        || has_label && squares < 3
        || is_far && !scan.is_from(Format::Algebraic)
        || is_heading
            && scan.source.text(1).contains(char::is_numeric)
            && !scan.source.text(1).contains(char::is_alphabetic)
    {
        return Ok(false);
    }

    let (mut pairs, mut fault) = (Numbers::default(), None);
    loop {
        let (number, is_cut, text) = (scan.source.number(0), scan.source.is_cut(0), scan.source.text(0));
        let is_first = pairs.is_empty();
        for word in listed(text).skip_while(|word| is_first && square(word, false).is_none()) {
            match square(word, has_q) {
                Some(pair) => pairs.push_pair(pair.map(Some), number)?,
                None => drop(fault.get_or_insert_with(|| {
                    ReadError::at(number, format!("{} is not a square such as d5", quoted(word)))
                })),
            }
        }
        let has_comma = text.trim_end().ends_with(',');
        scan.source.skip(1);
        let goes_on =
            is_cut || has_comma && listed(scan.source.text(0)).next().is_some_and(|word| square(word, has_q).is_some());
        if !goes_on {
            break;
        }
    }
    match fault {
        Some(error) => scan.found.push_back(Err(error)),
        None => scan.push(Draft::new(Format::Algebraic, line, Queens::Algebraic(pairs))),
    }
    Ok(true)
}

fn read_downwards(scan: &mut Scan<'_>, has_q: bool) -> Taken {
    let (line, mut run) = (scan.source.number(0), Run::default());
    while let Some(pair) = lone_square(scan.source.text(0), has_q) {
        // After a lone queen, a blank line ends the board.
        if run.pairs.len() == 2 && !scan.source.is_adjacent(0) && scan.options.size.is_some() || !run.add(pair, scan)? {
            break;
        }
        scan.source.skip(1);
    }
    let is_like_a_square = |text: &str| {
        text.trim().len() <= 4
            && text.contains(char::is_alphanumeric)
            && lone_square(text, has_q).is_none()
            && text.trim().parse::<u64>().is_err()
    };
    match run.into_draft(Format::Algebraic, line, scan, is_like_a_square) {
        Ok(draft) => scan.push(draft),
        Err(error) => scan.found.push_back(Err(error)),
    }
    Ok(true)
}
