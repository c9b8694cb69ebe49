//! A list of columns with no brackets, under any label and with any separator.

use std::ops::Range;

use crate::notation::ReadError;
use crate::notation::read::draft::LEAST_SURE_SIZE;
use crate::notation::read::found::{Alone, Found};
use crate::notation::read::label;
use crate::notation::read::list::{self, Setoff, not_a_column};
use crate::notation::read::numbers::{Numbers, entry};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Layout;
use crate::notation::read::text::figures::{Figures, Value};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::has_prose;

mod runs;

/// The longest list that is put together from lines with nothing to show that they are one.
const WRAPPED_ENTRIES: usize = 20_000_000;

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, is_cut) = (scan.source.number(0), scan.source.is_cut(0));
    let text = scan.source.text(0).to_owned();
    let figures = Figures::with_blanks(&text);
    let runs = match runs::find(&figures) {
        Ok(runs) if runs.is_empty() => return Ok(false),
        Ok(runs) => runs,
        Err(odd) => return scan.refuse_line(not_a_column(odd, line)),
    };
    let (label, remark) = figures.around(runs[0].start..runs[runs.len() - 1].end);
    let between: String =
        runs.windows(2).map(|pair| &text[figures.all[pair[0].end - 1].end..figures.all[pair[1].start].start]).collect();
    let words = format!("{label} ; {between} ; {remark}");
    let setoff = if words.contains(char::is_alphabetic) && !is_cut { Setoff::Sentence } else { Setoff::OwnLine };
    // Two numbers in a sentence are no list, and may be a square.
    let is_call = label.ends_with('(') && runs[0].len() < LEAST_SURE_SIZE;
    if runs[0].len() < 3 && setoff == Setoff::Sentence && (has_prose(remark) || label.ends_with(['(', '['])) {
        return Ok(false);
    }
    let mut lists = runs.into_iter().map(|run| numbers(&figures, run, line)).collect::<Result<Vec<_>, _>>()?;
    if let [list] = &mut lists[..] {
        match take_rest(&mut scan.source, list) {
            Err(fault @ ReadError::TooLarge { .. }) => return Err(fault),
            Err(fault) => return scan.refuse_line(fault),
            Ok(()) => scan.source.skip(1),
        }
        drop_serial(scan, list, label)?;
        unwrap(scan, list);
    } else {
        scan.source.skip(1);
    }
    for list in lists {
        let is_doubtful_serial =
            scan.memory.lists.serial.is_none() && may_start_with_serial(&list, label) && scan.known_size().is_none();
        let length = list.len();
        if length >= 3 && list.largest() <= length as u64 {
            scan.memory.lists.note(&list);
        }
        match list::found(list, setoff, scan.known_size(), &scan.options) {
            _ if is_doubtful_serial => scan.push(Found::fault(
                line,
                format!(
                    "the first number may be the board's own (--size {}), or a column (--size {length})",
                    length - 1
                ),
            )),
            Found::Board(mut draft) => {
                let note = "the first number on each line is read as the board's own number; --size overrides that";
                draft
                    .notes
                    .extend(scan.memory.lists.serial.filter(|_| scan.memory.lists.count == 1).map(|_| note.to_owned()));
                scan.push_labelled(draft, &words, Layout::Gathered);
            }
            Found::Doubt(_) if scan.options.is_puzzle() && label::bars(&words) => {
                scan.push(Found::fault(
                    line,
                    "these numbers are labelled as barred, and are not squares such as b4 or (5, 2)",
                ));
            }
            // A call in a traceback is a board only beside lists.
            Found::Doubt(doubt) if is_call => scan.push(Found::doubt(line, doubt.complaint, doubt.like, Alone::Prose)),
            other => scan.push(other),
        }
    }
    scan.judge_rest(line, &words);
    Ok(true)
}

fn numbers(figures: &Figures<'_>, run: Range<usize>, line: u64) -> Result<Numbers, ReadError> {
    Numbers::of(figures.all[run].iter().map(|figure| figure.whole().filter(|_| figure.value != Value::Blank)), line)
}

/// Goes on through a long line's pieces, and past a comma at a line's end unless the list is whole without it.
fn take_rest(source: &mut Source<'_>, list: &mut Numbers) -> Result<(), ReadError> {
    loop {
        let is_unfinished = source.text(0).trim_end().ends_with(',')
            && (list.largest() > list.len() as u64 || list.len() < 3)
            && source.is_adjacent(1)
            && list_in(source.text(1)).is_some();
        if !source.is_cut(0) && !is_unfinished {
            return Ok(());
        }
        source.skip(1);
        let line = source.number(0);
        append(list, source.text(0), line)?;
    }
}

/// `Solution 1 2 4 1 3`, with nothing else to go by.
fn may_start_with_serial(list: &Numbers, label: &str) -> bool {
    let is_after_word = label.trim_end().ends_with(char::is_alphabetic) || label.ends_with('=');
    is_after_word
        && list.len() > LEAST_SURE_SIZE
        && matches!(list.iter().next(), Some(Some(0 | 1)))
        && list.is_permutation_from(1)
        && !list.is_permutation_from(0)
}

/// Lines that count up from 0 or 1, each before a list, are numbered.
fn drop_serial(scan: &mut Scan<'_>, list: &mut Numbers, label: &str) -> Result<(), ReadError> {
    const LOOKED_AT: usize = 4;
    let Some(first) = list.iter().next().flatten().filter(|_| scan.known_size() != Some(list.len() as u64)) else {
        return Ok(());
    };
    let is_serial = match scan.memory.lists.serial {
        // A line may be missing, repeated or short, and is numbered all the same.
        Some((last, length)) => list.len() == length || first == last + 1 && list.len() < length,
        None if scan.known_size() == Some(list.len() as u64 - 1) && may_start_with_serial(list, label) => true,
        None if matches!(first, 0 | 1) && list.len() > LEAST_SURE_SIZE && scan.memory.lists.count == 0 => {
            let next = |at: usize| {
                let figures = Figures::with_blanks(scan.source.text(at));
                let next = numbers(&figures, runs::find(&figures).ok()?.pop()?, 0).ok()?;
                Some(next).filter(|next| next.iter().next() == Some(Some(first + 1 + at as i128)))
            };
            let later: Vec<Numbers> = (0..LOOKED_AT).map_while(next).collect();
            !later.is_empty()
                && later.iter().chain([&*list]).any(|list| list.is_permutation_from(1) && !list.is_permutation_from(0))
        }
        None => false,
    };
    if is_serial {
        scan.memory.lists.serial = Some((first, scan.memory.lists.serial.map_or(list.len(), |(_, length)| length)));
        *list = Numbers::of(list.iter().skip(1), list.line_of(0))?;
    }
    Ok(())
}

/// Takes the rest of a list from the lines below, unless the input's other lists have a line each.
fn unwrap(scan: &mut Scan<'_>, list: &mut Numbers) {
    let size = scan.options.size.unwrap_or(0);
    let is_short = |list: &Numbers| list.largest().max(size) > list.len() as u64 && list.len() < WRAPPED_ENTRIES;
    let memory = &mut scan.memory.lists;
    if !is_short(list) || memory.wrapped < memory.count || list.line_of(0) <= memory.no_wrap_until {
        return;
    }
    let (mut whole, mut lines) = (list.clone(), 0);
    while is_short(&whole) && scan.source.is_adjacent(lines) && !scan.source.is_cut(lines) {
        let number = scan.source.number(lines);
        if append(&mut whole, scan.source.text(lines), number).is_err() {
            break;
        }
        lines += 1;
    }
    if lines > 0 && whole.is_permutation_from(0) {
        scan.source.skip(lines);
        (*list, memory.wrapped) = (whole, memory.wrapped + 1);
    } else {
        memory.no_wrap_until = scan.source.number(lines.saturating_sub(2)).saturating_sub(1);
    }
}

fn append(list: &mut Numbers, text: &str, line: u64) -> Result<(), ReadError> {
    if text.trim_end_matches([',', ';', ' ']).contains(",,") {
        return Err(not_a_column("", line));
    }
    // R starts each line of a long vector with its index.
    let text = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(text, |(_, rest)| rest);
    let words =
        text.as_bytes().split(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'|')).filter(|word| !word.is_empty());
    words
        .map(|word| &text[word.as_ptr().addr() - text.as_ptr().addr()..][..word.len()])
        .try_for_each(|word| list.push(entry(word).ok_or_else(|| not_a_column(word, line))?, line))
}

fn list_in(text: &str) -> Option<Numbers> {
    let mut list = Numbers::default();
    append(&mut list, text, 0).ok().filter(|()| !list.is_empty()).map(|()| list)
}
