//! A matrix whose queens are shown by their numbers.

use std::collections::BTreeSet;

use crate::board::{Board, Square};
use crate::notation::read::draft::{Draft, Form, Queens};
use crate::notation::read::text::words::integer;
use crate::notation::{Format, ReadError, ReadOptions};

/// Zeros or dots, and about a number for each row.
pub fn numbered(rows: &[Vec<&str>], line: u64, options: &ReadOptions) -> Option<Result<Draft, ReadError>> {
    let marks = Some([options.queen_mark, options.blocked_mark])
        .filter(|marks| marks.iter().flatten().any(char::is_ascii_digit));
    let size = rows.len() as u64;
    let all = || {
        (0..)
            .zip(rows)
            .flat_map(|(row, cells)| (0..).zip(cells).map(move |(column, &cell)| (Square::new(row, column), cell)))
    };
    let ground = ["0", ".", "-", "_", ""]
        .into_iter()
        .find(|ground| 2 * all().filter(|(_, cell)| cell == ground).count() as u64 > size * size)?;
    let numbers: Vec<(Square, i128)> = all()
        .filter(|(_, cell)| *cell != ground)
        .map(|(square, cell)| Some((square, integer(cell)?)))
        .collect::<Option<_>>()?;
    let (mut board, kinds) =
        (Board::new(size), numbers.iter().map(|&(_, number)| number).collect::<BTreeSet<_>>().len());
    let is_in_one_column = numbers.iter().all(|(square, _)| square.column == numbers[0].0.column);
    // Among dots, these are the lists of boards with one queen.
    if numbers.iter().all(|(_, number)| matches!(number, 0 | 1))
        || marks.is_none() && (is_in_one_column || ground == "." && kinds < numbers.len())
    {
        return None;
    }
    let [queen, blocked] =
        marks.unwrap_or_default().map(|mark| mark.and_then(|mark| mark.to_digit(10)).map(i128::from));
    let is_plausible = marks.is_none() && (kinds == numbers.len() || kinds == 1) && numbers.len() as u64 <= size + 1;
    let odd_one = numbers.iter().find(|&&(_, number)| number != 1 && ![queen, blocked].contains(&Some(number)));
    for &(square, number) in &numbers {
        match Some(number) {
            mark if mark == blocked => board.block(square),
            mark if mark == queen.or(marks.map(|_| 1)) || is_plausible && (number >= 0 || kinds == 1) => {
                board.place(square)
            }
            _ => return odd_one.map(|&(square, number)| Err(ReadError::at(line + square.row.0, unclear(number)))),
        }
        .ok()?;
    }
    let notes =
        Vec::from_iter(is_plausible.then(|| {
            "each number in the grid is read as a queen; --from columns reads each line as a board".to_owned()
        }));
    let guess = is_plausible.then(|| unclear(odd_one.map_or(1, |&(_, number)| number)).into());
    let form = Form::Drawn(ground.chars().next().unwrap_or(' '));
    Some(Ok(Draft { notes, guess, form, ..Draft::new(Format::Matrix, line, Queens::Drawn(board)) }))
}

fn unclear(number: i128) -> String {
    format!(
        "{number} in this matrix may be a queen (--queen-mark, or --from matrix for any number) or a blocked square (--blocked-mark)"
    )
}
