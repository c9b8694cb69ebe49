//! The one place that decides what a line is.
//!
//! 1. It is **part of a board** if one of the [`KINDS`] takes it.
//! 2. If not, it is **suspect** if it has the [`shape`] of a board or a constraint.
//! 3. If not, it is **prose**, and is skipped.
//!
//! A kind skips only lines that it knows, such as comments. What it leaves of a line goes to [`Scan::judge_rest`].

use std::io::Read;

use super::draft::Form;
use super::found::{Alone, Found, Like};
use super::games::Games;
use super::kinds::KINDS;
use super::options::ReadOptions;
use super::scan::{Scan, Taken};
use super::shape;
use super::text::words::is_one_of;
use crate::notation::ReadError;

pub fn start<'a>(options: ReadOptions, input: impl Read + 'a) -> Scan<'a> {
    Scan::new(options, input, in_text)
}

/// Takes or skips at least one line, and says whether there was one.
pub fn step(scan: &mut Scan<'_>) -> Taken {
    let taken = take_lines(scan);
    match scan.source.fault.take().or_else(|| unexplained_loss(scan)) {
        Some(fault) => {
            // The last board may lack the lines that could not be read.
            scan.found.clear();
            Err(fault)
        }
        None => taken,
    }
}

/// A character that stays lost can be read only as a grid's mark.
#[inline]
fn unexplained_loss(scan: &mut Scan<'_>) -> Option<ReadError> {
    let line = scan.source.skipped_lost.take()?;
    let is_grid = |found: &Found| matches!(found, Found::Board(draft) if matches!(draft.form, Form::Drawn(_)) && draft.has_queens() && draft.width() > Some(2));
    (!scan.found.iter().any(is_grid)).then(|| ReadError::at(line, "some characters here may mean more than one thing"))
}

fn take_lines(scan: &mut Scan<'_>) -> Taken {
    match scan.source.peek(0) {
        None => {
            scan.found.extend(scan.announced.finish());
            return Ok(false);
        }
        Some(line) if !line.is_adjacent => scan.setting.hear_gap(),
        Some(_) => {}
    }
    let stated = rule_in_label(scan);
    for read in KINDS {
        if read(scan)? {
            let is_plain_board = |found: &mut Found| found.draft().is_some_and(|draft| !draft.has_rules());
            if let Some(stated) = stated.filter(|_| scan.found.iter_mut().any(is_plain_board)) {
                scan.found.push_front(stated);
            }
            judge_doubtful(scan);
            return Ok(true);
        }
    }
    scan.judge_line();
    Ok(true)
}

/// As in `Torus: 1 3 5 2 4`. The kinds take a whole board under any label.
#[inline]
fn rule_in_label(scan: &mut Scan<'_>) -> Option<Found> {
    const LONGEST_LABEL: usize = 80;
    let line = scan.source.peek(0).filter(|line| line.text.starts_with(|first: char| first.is_ascii_alphabetic()))?;
    let start = &line.text[..line.text.floor_char_boundary(LONGEST_LABEL)];
    let (label, rest) = start.split_at(start.find([':', '=', '[', '(', '{']).unwrap_or(start.len()));
    let stated = Games::stated_in(label)?;
    // `torus = false` is a statement, and no label.
    let value = rest.get(1..).unwrap_or_default().split([';', ',']).next().unwrap_or_default();
    let is_switch = is_one_of(value.trim(), &["false", "0"]) && !rest.starts_with(['[', '(', '{']);
    (!is_switch).then(|| Found::stating(stated, label, line.number))
}

/// A kind that took a line only to doubt it may have mistaken it, so its shape has the last word.
#[inline]
fn judge_doubtful(scan: &mut Scan<'_>) {
    let Some(Found::Doubt(doubt)) = scan.found.back_mut() else { return };
    let last = scan.source.last_skipped();
    if !doubt.is_certain
        && !matches!(doubt.alone, Alone::Board(_))
        && !matches!(doubt.like, Like::Steps { .. } | Like::Key | Like::Rule { stated: Some(_), .. })
        && doubt.line == last.number
        && let Some(Found::Doubt(plain)) = shape::of(&last.text, last.number, false)
        && plain.is_certain
    {
        *doubt = plain;
    }
}

/// All that a string holds, read as an input of its own that stands on this line.
fn in_text(text: &str, line: u64, options: &ReadOptions) -> Vec<Found> {
    // Each level of strings within strings doubles its escapes, so this can't nest deeply.
    let mut scan = start(ReadOptions { format: None, ignored: Vec::new(), ..options.clone() }, text.as_bytes());
    let fault = std::iter::repeat_with(|| step(&mut scan)).find(|step| !matches!(step, Ok(true))).and_then(Result::err);
    let mut found: Vec<Found> = scan.found.into_iter().chain(fault.map(Found::Fault)).collect();
    found.iter_mut().for_each(|found| found.move_to(line));
    found
}
