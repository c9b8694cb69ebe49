//! Prolog's answers: a binding for each queen's square, or for each row's column. A list in one variable is data.

use std::collections::BTreeSet;

use crate::notation::read::draft::{Draft, Order};
use crate::notation::read::found::Found;
use crate::notation::read::list::{self, Setoff};
use crate::notation::read::numbers::Numbers;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words::{integer, quoted};
use crate::notation::{Format, ReadError};

struct Binding {
    variable: String,
    value: (i128, Option<i128>),
}

/// `None` unless the line is all bindings of numbers, or all of pairs.
fn bindings(text: &str) -> Option<Vec<Binding>> {
    let (mut rest, mut all) = (text.trim_start(), Vec::new());
    while !matches!(rest.trim_end(), "" | "false." | "no" | "yes") {
        let (variable, value) =
            rest.starts_with(|first: char| first.is_ascii_uppercase()).then(|| rest.split_once('='))??;
        let (variable, value) = (variable.trim_end(), value.trim_start());
        let is_bracketed = value.starts_with(['[', '(']);
        let end = if is_bracketed {
            value.find([']', ')'])? + 1
        } else {
            value.find([' ', ',', ';', '.']).unwrap_or(value.len())
        };
        let mut numbers =
            value[..end].trim_matches(['[', ']', '(', ')']).split([',', '/', '-']).map(|number| integer(number.trim()));
        let numbers = (numbers.next()??, numbers.next().map_or(Some(None), |second| second.map(Some))?, numbers.next());
        let is_variable = variable.len() == 1
            || variable.trim_end_matches(|digit: char| digit.is_ascii_digit()).len() < variable.len();
        if !is_variable
            || !variable.bytes().all(|byte| byte.is_ascii_alphanumeric())
            || numbers.2.is_some()
            || is_bracketed && numbers.1.is_none()
        {
            return None;
        }
        all.push(Binding { variable: variable.to_owned(), value: (numbers.0, numbers.1) });
        rest = value[end..].trim_start_matches([' ', '\t', ',', ';', '.', '?']);
    }
    let is_pair = all.first()?.value.1.is_some();
    all.iter().all(|binding| binding.value.1.is_some() == is_pair).then_some(all)
}

/// How our own format starts. No other kind could take it, so none need be asked.
pub fn read_ours(scan: &mut Scan<'_>) -> Taken {
    if scan.source.text(0).starts_with("Q1 = [") { read(scan) } else { Ok(false) }
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim();
    // The user pressed w, and the whole list is on the next line.
    if text.ends_with("...] [write]") {
        scan.source.skip(1);
        return Ok(true);
    }
    let Some(first) = bindings(text).map(|mut all| all.swap_remove(0)) else { return Ok(false) };
    let is_pair = first.value.1.is_some();
    let is_alike = |all: &Vec<Binding>| all[0].value.1.is_some() == is_pair;
    let ahead = (0..4).map_while(|at| bindings(scan.source.text(at)).filter(is_alike)).flatten();
    let count = ahead.take(4).map(|binding| binding.variable).collect::<BTreeSet<_>>().len();
    if if is_pair { count < 2 && first.variable != "Q1" } else { count < 4 || first.variable == "N" } {
        return Ok(false);
    }
    // Numbered variables with gaps in them are a few squares, and B1 may be a blocked one.
    let is_numbered = first.variable.len() > 1;
    if is_numbered
        && (!is_pair || !first.variable.starts_with('Q'))
        && !scan.is_from(Format::Prolog)
        && (is_pair || scan.options.is_puzzle())
    {
        return Ok(false);
    }

    let (mut answer, mut is_open) = (Answer::default(), false);
    while let Some(all) = bindings(scan.source.text(0)).filter(is_alike) {
        let line = scan.source.number(0);
        for binding in all {
            if binding.variable == first.variable && !answer.numbers.is_empty() {
                std::mem::take(&mut answer).finish(is_pair, scan)?;
            }
            answer.add(&binding, line)?;
        }
        is_open = scan.source.text(0).trim_end().ends_with(',');
        scan.source.skip(1);
        // Leaving between answers keeps a long session from being held whole.
        if !is_open && bindings(scan.source.text(0)).is_some_and(|next| next[0].variable == first.variable) {
            break;
        }
    }
    if is_open {
        let reason = match scan.source.text(0) {
            "" => "the answer ends with a comma, so it was cut short".to_owned(),
            next => format!("{} is not a binding like those above it", quoted(next)),
        };
        let line = scan.source.number(0);
        return scan.refuse_line(ReadError::at(line, reason));
    }
    answer.finish(is_pair, scan).map(|()| true)
}

#[derive(Default)]
struct Answer {
    numbers: Numbers,
    /// The number in each variable's name, where the values are columns.
    rows: Vec<Option<u64>>,
}

impl Answer {
    fn add(&mut self, binding: &Binding, line: u64) -> Result<(), ReadError> {
        match binding.value {
            (row, Some(column)) => self.numbers.push_pair([Some(row), Some(column)], line),
            (column, None) => {
                self.rows.push(binding.variable.trim_start_matches(char::is_alphabetic).parse().ok());
                self.numbers.push(Some(column), line)
            }
        }
    }

    fn finish(self, is_pair: bool, scan: &mut Scan<'_>) -> Result<(), ReadError> {
        let line = self.numbers.line_of(0);
        let mut found = if is_pair {
            Found::Board(Draft::of_squares(line, self.numbers, Order::Unsaid))
        } else {
            // Q10 may be printed before Q2.
            let mut columns: Vec<_> = self.rows.into_iter().zip(self.numbers.iter()).collect();
            columns.sort_by_key(|&(row, _)| row);
            let list = Numbers::of(columns.into_iter().map(|(_, column)| column), line)?;
            list::found(list, Setoff::OwnLine, scan.known_size(), &scan.options)
        };
        found.draft().into_iter().for_each(|draft| draft.format = Format::Prolog);
        scan.push(found);
        Ok(())
    }
}
