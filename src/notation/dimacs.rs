//! The `dimacs` notation: the problem as a formula for a SAT solver, whose model can be read back.
//!
//! Variable `(row - 1) * n + column` says that a queen is on that square. Each line has at most one
//! queen, by Sinz's sequential counter, whose helper variables come after the squares. Here each helper
//! is defined both ways, so the formula has exactly one model for each solution.

use std::io::{self, Write};

use super::json::JSON;
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;
use crate::board::Square;

/// A formula of this size is 300 MB.
pub(super) const MAX_SIZE: u64 = 1000;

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
pub(super) fn variable_count(size: u64) -> u64 {
    let inner = size.saturating_sub(2);
    size * size + 2 * size * inner + 2 * inner * inner
}

fn each_clause(shown: Shown<'_>, mut clause: impl FnMut(&[i64]) -> io::Result<()>) -> io::Result<()> {
    let size = shown.size();
    let variable = |square: Square| (square.row.0 * size + square.column.0 + 1) as i64;
    each_rule(size, &mut clause)?;
    shown.queens().try_for_each(|queen| clause(&[variable(queen)]))?;
    let all = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
    all.filter(|&square| !shown.allows(square)).try_for_each(|square| clause(&[-variable(square)]))
}

/// The clauses of the empty board.
pub(super) fn each_rule(size: u64, mut clause: impl FnMut(&[i64]) -> io::Result<()>) -> io::Result<()> {
    let size = size as i64;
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
    Ok(())
}
