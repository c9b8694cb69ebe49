//! The `dimacs` notation: the problem as a formula for a SAT solver, whose model can be read back.
//!
//! Variable `(row - 1) * n + column` says that a queen is on that square. Each line has at most one
//! queen, by Sinz's sequential counter, whose helper variables come after the squares. Here each helper
//! is defined both ways, so the formula has exactly one model for each solution.

use std::io::{self, Write};

use super::format::{Notation, Parting};
use super::json::JSON;
use super::read::draft::{Draft, Queens};
use super::read::scan::{Scan, Taken};
use super::writer::{Shown, Text};
use super::{Format, ReadError};
use crate::board::{Board, Square};

/// A formula of this size is 300 MB.
const MAX_SIZE: u64 = 1000;

pub(super) const DIMACS: Notation =
    Notation { name: "dimacs", max_size: MAX_SIZE, parting: Parting::OneBoardOnly, write, ..JSON };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let size = shown.size();
    let mut clauses = 0u64;
    each_clause(shown, |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(text, "c N-Queens, n = {size}. Variable (row - 1) * {size} + column is a queen on that square.")?;
    writeln!(text, "p cnf {} {clauses}", variable_count(size))?;
    each_clause(shown, |literals| {
        for literal in literals {
            text.write_all(if *literal < 0 { b"-" } else { b"" })?;
            text.number(literal.unsigned_abs())?;
            text.write_all(b" ")?;
        }
        text.write_all(b"0\n")
    })
}

/// A line of k squares has k - 2 helpers.
fn variable_count(size: u64) -> u64 {
    let inner = size.saturating_sub(2);
    size * size + 2 * size * inner + 2 * inner * inner
}

fn each_clause(shown: Shown<'_>, mut clause: impl FnMut(&[i64]) -> io::Result<()>) -> io::Result<()> {
    let size = shown.size() as i64;
    let variable = |square: Square| square.row.0 as i64 * size + square.column.0 as i64 + 1;
    let line = |(row, column): (i64, i64), (down, across): (i64, i64)| -> Vec<i64> {
        let squares = (0..size).map(|step| (row + step * down, column + step * across));
        let on_board = squares.filter(|(row, column)| (0..size).contains(row) && (0..size).contains(column));
        on_board.map(|(row, column)| row * size + column + 1).collect()
    };
    let straight = (0..size).flat_map(|index| [line((index, 0), (0, 1)), line((0, index), (1, 0))]);
    let slanting = (0..2 * size - 1).flat_map(|index| [line((0, index), (1, -1)), line((0, index - size + 1), (1, 1))]);
    straight.clone().try_for_each(|squares| clause(&squares))?;

    let mut helper = size * size;
    for squares in straight.chain(slanting) {
        // True if a queen is on an earlier square of the line.
        let mut earlier = squares[0];
        for (index, &square) in squares.iter().enumerate().skip(1) {
            clause(&[-earlier, -square])?;
            if index + 1 < squares.len() {
                helper += 1;
                [&[-earlier, helper][..], &[-square, helper], &[-helper, earlier, square]]
                    .into_iter()
                    .try_for_each(&mut clause)?;
                earlier = helper;
            }
        }
    }
    shown.queens().try_for_each(|queen| clause(&[variable(queen)]))?;
    let all = (0..size as u64).flat_map(|row| (0..size as u64).map(move |column| Square::new(row, column)));
    all.filter(|&square| !shown.allows(square)).try_for_each(|square| clause(&[-variable(square)]))
}

/// A SAT solver's `v` lines, or the line under MiniSat's `SAT`.
pub(super) fn read_model(scan: &mut Scan<'_>) -> Taken {
    let line = scan.source.number(0);
    let is_under_sat = scan.text_above(line) == Some("SAT");
    let text = scan.source.text(0);
    if !(text.starts_with("v 1 ")
        || text.starts_with("v -1 ")
        || is_under_sat && (text.starts_with("1 ") || text.starts_with("-1 ")))
    {
        return Ok(false);
    }
    let (mut variables, mut queens) = (0u64, Vec::new());
    'lines: loop {
        let (number, has_ended) = (scan.source.number(0), scan.source.peek(0).is_none());
        let mut literals = scan.source.text(0).split_whitespace().filter(|&word| word != "v").map(str::parse::<i64>);
        for literal in literals.by_ref().chain(has_ended.then(|| "".parse())) {
            match literal {
                Ok(0) => break 'lines,
                Ok(literal) if literal.unsigned_abs() == variables + 1 && variables < variable_count(MAX_SIZE) => {
                    queens.extend((literal > 0).then_some(variables));
                    variables += 1;
                }
                _ => {
                    return Err(ReadError::at(
                        number,
                        format!("this SAT model breaks off after variable {variables}, with no 0"),
                    ));
                }
            }
        }
        scan.source.skip(1);
    }
    scan.source.skip(1);
    let own = (0..=MAX_SIZE).find(|&size| variable_count(size) == variables);
    let size =
        scan.options.size.or(own).filter(|size| size.checked_mul(*size).is_some_and(|squares| squares <= variables));
    let reason = || {
        format!(
            "a SAT model of {variables} variables is not one of ours; --size N reads its first N * N as the squares"
        )
    };
    let size = size.ok_or_else(|| ReadError::at(line, reason()))?;
    let squares =
        queens.into_iter().filter(|&index| index < size * size).map(|index| Square::new(index / size, index % size));
    let board = Board::with_queens(size, squares).expect("the variables are squares");
    scan.push(Draft::new(Format::Dimacs, line, Queens::Drawn(board)));
    Ok(true)
}
