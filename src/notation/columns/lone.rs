//! Lines that have just one number.

use super::{draft, entries, push};
use crate::notation::read::numbers::{self, Numbers, entry};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::words;
use crate::notation::{Format, ReadError};

pub(super) fn lone_entry(text: &str) -> Option<&str> {
    let mut all = entries(words::without_remark(text));
    all.next().filter(|word| all.next().is_none() && entry(word).is_some() && !(word.len() > 1 && word.ends_with('.')))
}

/// `13524`, as a list of its digits.
fn run_together(digits: &str, line: u64) -> Option<Numbers> {
    let is_digits = digits.len() <= 10 && digits.bytes().all(|byte| byte.is_ascii_digit());
    Numbers::of(digits.bytes().map(|digit| Some(i128::from(digit) - i128::from(b'0'))), line).ok().filter(|_| is_digits)
}

/// Takes `13524` as a board. Beside such boards, a like number that is none is a damaged one.
pub(super) fn read_digits(scan: &mut Scan<'_>, digits: &str, label: String) -> bool {
    let line = scan.source.number(0);
    let is_board = |list: &Numbers| {
        list.len() > 3 && list.is_permutation_from(0)
            || label.is_empty() && list.len() > 4 && (2..=list.len() as u64).contains(&list.largest())
    };
    let damaged = |digits: &str, line| {
        Err(ReadError::at(line, format!("{digits} is not a board like those beside it, with a digit for each row")))
    };
    let is_amid_boards = scan.lists.digits_label.as_ref() == Some(&label);
    match run_together(digits, line).filter(is_board) {
        Some(list) => {
            let stray = scan.lists.stray_digits.take().filter(|(at, its_label, digits)| {
                at + 2 >= line && *its_label == label && digits.len() + 1 >= list.len()
            });
            scan.found.extend(stray.map(|(line, _, digits)| damaged(&digits, line)));
            scan.lists.digits_label = Some(label);
            push(scan, list, None);
        }
        None if is_amid_boards && digits.len() > 2 && digits.parse() != Ok(scan.lists.count) => {
            match run_together(digits, line).filter(|list| list.len() == scan.lists.last.1) {
                Some(list) => push(scan, list, None),
                None => scan.found.push_back(damaged(digits, line)),
            }
        }
        None => {
            scan.lists.stray_digits = Some((line, label, digits.to_owned()));
            return false;
        }
    }
    scan.source.skip(1);
    true
}

/// Lines of one number each: boards with their digits run together, one board downwards, or a count.
pub(super) fn read_lone_numbers(scan: &mut Scan<'_>) -> Taken {
    const LOOKED_AT: usize = 16;
    let line = scan.source.number(0);
    let as_board = |word: &str| {
        run_together(word, line)
            .filter(|list| list.largest() <= list.len() as u64 && list.largest() > 1 && list.len() > 2)
    };
    let is_amid_boards =
        scan.lists.last.1 > 2 && lone_entry(scan.source.text(0)).is_some_and(|word| word.len() == scan.lists.last.1);
    let looked_at = if is_amid_boards { 1 } else { LOOKED_AT };
    let run: Vec<String> = (0..looked_at).map_while(|at| lone_entry(scan.source.text(at)).map(str::to_owned)).collect();
    let boards = run.iter().filter(|word| as_board(word).is_some_and(|list| list.is_permutation_from(0))).count();
    if run.len() > 2 && 2 * boards < run.len() {
        return read_downwards(scan);
    }
    if read_digits(scan, &run[0], String::new()) {
        return Ok(true);
    }
    scan.source.skip(1);
    let (word, number) = (&run[0], words::integer(&run[0]).and_then(|number| u64::try_from(number).ok()));
    match run_together(word, line) {
        Some(list) => {
            let is_last_of_many = word == "1" && scan.lists.count > 1 && scan.lists.last.0 + 1 == line;
            if list.largest() > list.len() as u64 && !is_amid_boards {
                scan.lone_number = number.map(|number| (number, line));
            } else {
                scan.lone_number = number.map(|number| (number, line));
                scan.push(draft(list, &scan.options).doubtful_if(!is_last_of_many));
            }
        }
        None if words::is_blank_mark(word) && scan.is_from(Format::Columns) => {
            push(scan, Numbers::of([None], line)?, None)
        }
        None => scan.lone_number = number.map(|number| (number, line)),
    }
    Ok(true)
}

fn read_downwards(scan: &mut Scan<'_>) -> Taken {
    let (mut list, mut is_single_spaced) = (Numbers::default(), false);
    loop {
        let (line, is_adjacent) = (scan.source.number(0), scan.source.is_adjacent(0));
        let next = lone_entry(scan.source.text(0)).and_then(numbers::entry);
        let is_whole = || is_single_spaced && list.largest() <= list.len() as u64;
        let Some(next) = next.filter(|_| is_adjacent || !is_whole()) else { break };
        is_single_spaced |= is_adjacent && !list.is_empty();
        list.push(next, line)?;
        scan.source.skip(1);
    }
    let (line, rest) = (list.line_of(0), list.len() as u64 - 1);
    let may_have_heading = list.iter().next() == Some(Some(rest.into())) && list.is_permutation_from(1);
    match scan.options.size {
        Some(size) if may_have_heading && size == rest => push(scan, Numbers::of(list.iter().skip(1), line)?, None),
        None if may_have_heading => {
            let reason = format!(
                "{rest} may be the board's size (--size {rest}), or the first row's column (--size {})",
                rest + 1
            );
            scan.found.push_back(Err(ReadError::at(line, reason)));
        }
        _ => push(scan, list, None),
    }
    Ok(true)
}
