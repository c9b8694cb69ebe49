//! Squares whose rows and columns stand apart: in two columns of a table, or in two lists.

use super::squares::run::{Run, unlike_its_neighbours};
use crate::notation::read::data::variables;
use crate::notation::read::draft::{Draft, Order};
use crate::notation::read::found::Found;
use crate::notation::read::label::{self, Axis, Meaning};
use crate::notation::read::numbers::{Entry, entry};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Layout;
use crate::notation::read::text::words::{integer, is_one_of, letters, words};
use crate::notation::{Format, ReadError};

/// A heading is short, and so most lines need no closer look.
const LONGEST_HEADING: usize = 100;

/// Columns that only tell one queen, or one board, from another.
const NUMBERINGS: &[&str] = &["", "#", "no", "no.", "number", "index", "queen", "solution", "board", "note"];

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim_start_matches([' ', '\t', '|', '"', '(', ',', '#']);
    let names_axes = text.len() < LONGEST_HEADING && letters(text).filter_map(label::axis_of_many).nth(1).is_some()
        || letters(text).next().and_then(label::axis_of_many).is_some();
    if !text.starts_with(char::is_alphabetic) || !names_axes || scan.is_from(Format::Columns) {
        return Ok(false);
    }
    Ok(read_two_lists(scan)? || read_table(scan)?)
}

struct Heading {
    names: Vec<String>,
    /// Of the row and the column, or of x and y.
    places: [usize; 2],
    has_axes: bool,
    delimiter: Option<char>,
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        let delimiter = [';', ',', '|', '\t'].into_iter().find(|&mark| text.contains(mark));
        let names: Vec<String> =
            cells(Some(text).filter(|text| text.len() < LONGEST_HEADING)?, delimiter).map(str::to_owned).collect();
        let place = |axis| names.iter().position(|name| label::axis_of_many(name) == Some(axis));
        let by_name = place(Axis::Row).zip(place(Axis::Column));
        let (first, second) = by_name.or(place(Axis::X).zip(place(Axis::Y)))?;
        names.iter().all(|name| !name.starts_with(char::is_numeric)).then_some(())?;
        Some(Self { places: [first, second], has_axes: by_name.is_none(), names, delimiter })
    }

    fn is_like_a_row(&self, text: &str) -> bool {
        cells(text, self.delimiter).count() == self.names.len()
            && cells(text, self.delimiter).any(|cell| integer(cell).is_some())
            && (self.delimiter.is_some() || text.trim_start().starts_with(char::is_numeric))
    }

    /// A line's square, and the words in its other cells that say what is on it.
    fn square(&self, text: &str) -> Option<([i128; 2], String)> {
        let mut cells: Vec<&str> = cells(text, self.delimiter).collect();
        // A data frame's index has no name.
        cells.drain(..usize::from(self.delimiter.is_none() && cells.len() == self.names.len() + 1));
        let pair = [integer(cells.get(self.places[0])?)?, integer(cells.get(self.places[1])?)?];
        let others = self.names.iter().zip(&cells).enumerate().filter(|(place, _)| !self.places.contains(place));
        let said = others.map(|(_, (name, &cell))| match is_one_of(cell, &["1", "true", "yes", "x"]) {
            _ if label::is_descriptive(name)
                || is_one_of(name, NUMBERINGS) && (integer(cell) > Some(0) || !name.eq_ignore_ascii_case("queen")) =>
            {
                String::new()
            }
            _ if cell.is_empty() => String::new(),
            true => format!("{name} "),
            false if cell == "0" && name.eq_ignore_ascii_case("queen") && pair[0] == 0 => String::new(),
            false if cell == "#" => "blocked ".to_owned(),
            false if integer(cell).is_some() || is_one_of(cell, &["false", "no"]) => format!("{name} unset "),
            false => format!("{cell} "),
        });
        (cells.len() == self.names.len()).then(|| (pair, said.collect()))
    }
}

fn cells(text: &str, delimiter: Option<char>) -> impl Iterator<Item = &str> {
    let text = text.trim_matches([' ', '|', '(', ')']);
    let cells = text.split(move |mark: char| delimiter.map_or(mark.is_whitespace(), |delimiter| mark == delimiter));
    cells
        .map(|cell| cell.trim_matches([' ', '\t', '"', '\'']))
        .filter(move |cell| delimiter.is_some() || !cell.is_empty())
}

fn read_table(scan: &mut Scan<'_>) -> Taken {
    let Some(heading) = Heading::of(scan.source.text(0)) else { return Ok(false) };
    let is_filler = |text: &str| !text.is_empty() && !text.contains(char::is_alphanumeric);
    let start = 1 + usize::from(is_filler(scan.source.text(1)));
    if heading.square(scan.source.text(start)).is_none() && !heading.is_like_a_row(scan.source.text(start)) {
        return Ok(false);
    }
    scan.source.skip(start);
    // For each thing that the other cells say, the squares of the board in hand.
    let mut runs: Vec<(String, Run)> = Vec::new();
    loop {
        while is_filler(scan.source.text(0)) && scan.source.is_adjacent(0) {
            scan.source.skip_line();
        }
        let (line, is_adjacent, size) = (scan.source.number(0), scan.source.is_adjacent(0), scan.known_size());
        let next = heading.square(scan.source.text(0));
        let is_over = |(pair, said): &([i128; 2], String)| matches!(&runs[..], [(own, run)] if own == said && label::meaning(own) != Meaning::Blocked && run.ends_before(*pair, None, is_adjacent, size));
        if next.as_ref().is_none_or(is_over) || runs.len() > 100 {
            push(scan, std::mem::take(&mut runs), &heading);
        }
        let Some((pair, said)) = next else { break };
        let known = runs.iter().position(|(own, _)| *own == said).unwrap_or(runs.len());
        runs.extend((known == runs.len()).then(|| (said, Run::default())));
        runs[known].1.add(pair, None, line, is_adjacent)?;
        scan.source.skip(1);
    }
    let (line, is_adjacent, text) = (scan.source.number(0), scan.source.is_adjacent(0), scan.source.text(0));
    if is_adjacent && heading.is_like_a_row(text) {
        let fault = unlike_its_neighbours(text, line);
        return scan.refuse_line(fault);
    }
    Ok(true)
}

fn push(scan: &mut Scan<'_>, runs: Vec<(String, Run)>, heading: &Heading) {
    for (said, run) in runs {
        let order = if heading.has_axes { Order::Unsaid } else { Order::RowFirst };
        let draft =
            Draft::of_squares(run.pairs.line_of(0), run.pairs, order).with_axes(heading.has_axes, &scan.options);
        scan.push_labelled(draft, &said, Layout::Gathered);
    }
}

/// `Row: 1 2 3 4` above or below `Column: 2 4 1 3`.
fn read_two_lists(scan: &mut Scan<'_>) -> Taken {
    let list = |text: &str| {
        let mut parts = words(text).flat_map(|word| word.split([':', '='])).filter(|part| !part.is_empty());
        let axis = label::axis_of_many(parts.next().filter(|name| name.len() > 1)?)?;
        Some((axis, parts.map(entry).collect::<Option<Vec<Entry>>>().filter(|entries| entries.len() > 2)?))
    };
    let Some(first) = list(scan.source.text(0)) else { return Ok(false) };
    let Some(second) = list(scan.source.text(1)).filter(|second| second.0 != first.0) else { return Ok(false) };
    let (rows, columns) = if first.0 == Axis::Row { (first.1, second.1) } else { (second.1, first.1) };
    let zipped: Result<Draft, ReadError> = variables::zip(&rows, &columns, scan.source.number(0));
    scan.source.skip(2);
    match zipped {
        Ok(draft) => scan.push_labelled(draft, "", Layout::Gathered),
        Err(error) => scan.push(Found::Fault(error)),
    }
    Ok(true)
}
