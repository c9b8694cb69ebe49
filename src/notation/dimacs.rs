//! The `dimacs` notation: the problem as a formula for a SAT solver, whose model can be read back.
//!
//! Variable `(row - 1) * n + column` says that a queen is on that square. Each line has at most one
//! queen, by Sinz's sequential counter, whose helper variables come after the squares. Here each helper
//! is defined both ways, so the formula has exactly one model for each solution. A region
//! is a line too, and two squares a leap apart have a clause of their own.

use std::io::{self, Write};

use super::json::JSON;
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;
use crate::board::{Direction, Rules, Square};

/// A formula of this size is 300 MB.
pub(super) const MAX_SIZE: u64 = 1000;

pub(super) const DIMACS: Notation =
    Notation { name: "dimacs", max_size: MAX_SIZE, parting: Parting::OneBoardOnly, write, ..JSON };

/// Starts the comment that names any rules but the plain ones. With regions, each square's mark follows.
pub(super) const RULES: &str = "c Rules: ";

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let size = shown.size();
    let mut clauses = 0u64;
    each_clause(shown, |_| {
        clauses += 1;
        Ok(())
    })?;
    if !shown.rules.is_plain() {
        write!(text, "{RULES}{}", shown.rules)?;
        if let Some(regions) = shown.rules.regions() {
            Square::all(size).try_for_each(|square| write!(text, " {}", regions.marks()[regions.at(square)]))?;
        }
        text.write_all(b"\n")?;
    }
    writeln!(text, "c N-Queens, n = {size}. Variable (row - 1) * {size} + column is a queen on that square.")?;
    writeln!(text, "p cnf {} {clauses}", variable_count(size, shown.rules))?;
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
pub(super) fn variable_count(size: u64, rules: &Rules) -> u64 {
    let inner = size.saturating_sub(2);
    let others = match rules.regions() {
        Some(regions) => (0..size as usize).map(|it| regions.squares_of(it).skip(2).count() as u64).sum(),
        None => 2 * inner * if rules.is_torus() { size } else { inner },
    };
    size * size + 2 * size * inner + others
}

/// Whether a torus or some regions of this size would have so many variables.
pub(super) fn fits_other_rules(size: u64, variables: u64) -> bool {
    // Each region of just one square adds a variable to these.
    let least_with_regions = size * size + 3 * size * size.saturating_sub(2);
    variables == variable_count(size, &Rules::Torus)
        || (least_with_regions..=least_with_regions + size).contains(&variables)
}

fn variable(square: Square, size: u64) -> i64 {
    (square.row.0 * size + square.column.0 + 1) as i64
}

fn each_clause(shown: Shown<'_>, mut clause: impl FnMut(&[i64]) -> io::Result<()>) -> io::Result<()> {
    let size = shown.size();
    each_rule(size, shown.rules, &mut clause)?;
    shown.queens().try_for_each(|queen| clause(&[variable(queen, size)]))?;
    let all = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
    all.filter(|&square| !shown.allows(square)).try_for_each(|square| clause(&[-variable(square, size)]))
}

/// The clauses of the empty board.
pub(super) fn each_rule(size: u64, rules: &Rules, mut clause: impl FnMut(&[i64]) -> io::Result<()>) -> io::Result<()> {
    let line = move |direction: Direction, number: u64| -> Vec<i64> {
        let squares = (0..size).map(|place| direction.square(number, place, size));
        let on_board = squares.map(|(row, column)| Square::new(row, column)).filter(|square| square.is_on(size));
        on_board.map(|square| variable(square, size)).collect()
    };
    let straight = (0..size).flat_map(|index| [line(Direction::Across, index), line(Direction::Down, index)]);
    let filled = |kind: usize| {
        let mut lines = vec![Vec::new(); size as usize];
        Square::all(size)
            .for_each(|square| lines[rules.line(kind, square, size) as usize].push(variable(square, size)));
        lines
    };
    let straight = straight.chain((2..rules.filled_kinds()).flat_map(filled));
    let diagonals = if rules.filled_kinds() == 2 { (2 * size).saturating_sub(1) } else { 0 };
    // Each kind of diagonal goes from the left, and the falling ones are numbered from the right.
    let slanting = (0..diagonals)
        .flat_map(|index| [line(Direction::Rising, index), line(Direction::Falling, 2 * size - 2 - index)]);
    straight.clone().try_for_each(|squares| clause(&squares))?;

    let mut helper = (size * size) as i64;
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
    for square in Square::all(size).take_while(|_| rules.has_leaps()) {
        let mut later = rules.leaps(square, size).filter(|&other| other > square);
        later.try_for_each(|other| clause(&[-variable(square, size), -variable(other, size)]))?;
    }
    Ok(())
}
