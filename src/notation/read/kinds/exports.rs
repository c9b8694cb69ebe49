//! Our own DIMACS formula and MiniZinc model. Only the constraints that we write are known, so any other
//! is refused.

use std::io;

use crate::board::{Board, BoardError, Diagonal, Square};
use crate::notation::json::SUM_OFFSET;
use crate::notation::read::draft::{Draft, Queens};
use crate::notation::read::found::Found;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::quoted;
use crate::notation::{Format, ReadError, dimacs, minizinc};

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim_start());
    let is_model = text.starts_with("include \"")
        || text.starts_with("constraint ") && text.contains(['(', '['])
        || text.starts_with("solve satisfy");
    let (format, what, board) = if text.starts_with("p cnf ") {
        (Format::Dimacs, "DIMACS formula", formula(&mut scan.source))
    } else if is_model {
        (Format::Minizinc, "MiniZinc model", model(&mut scan.source))
    } else if text.starts_with("svg xmlns") || text.starts_with("queen/.pic=") {
        return Err(ReadError::at(line, "this is a picture that queens did not write, or one that has been changed"));
    } else {
        return Ok(false);
    };
    let Some(board) = board else {
        let (line, text) = (scan.source.number(0), quoted(scan.source.text(0)));
        return Err(ReadError::at(
            line,
            format!("{text} is no part of a {what} as queens writes one, and no other can be read"),
        ));
    };
    scan.push(Found::Board(Draft::new(format, line, Queens::Drawn(board))));
    Ok(true)
}

fn formula(source: &mut Source<'_>) -> Option<Board> {
    let mut counts = source.text(0).split_whitespace().skip(2).map(|count| count.parse::<u64>().ok());
    let (variables, mut clauses) = (counts.next()??, counts.next()??);
    let size = (0..=dimacs::MAX_SIZE).find(|&size| dimacs::variable_count(size) == variables)?;
    source.skip(1);
    let mut take_if = |is_known: &mut dyn FnMut(&[i64]) -> bool| {
        let literals: Vec<i64> =
            source.text(0).split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        literals.strip_suffix(&[0]).filter(|literals| is_known(literals)).map(|_| source.skip(1))
    };
    dimacs::each_rule(size, |rule| {
        clauses = clauses.checked_sub(1).ok_or(io::ErrorKind::InvalidData)?;
        Ok(take_if(&mut |literals| literals == rule).ok_or(io::ErrorKind::InvalidData)?)
    })
    .ok()?;
    let mut board = Board::new(size);
    let mut add = |literals: &[i64]| {
        let &[literal] = literals else { return false };
        let index = literal.unsigned_abs().wrapping_sub(1);
        let square = Square::new(index / size.max(1), index % size.max(1));
        if literal > 0 { board.place(square) } else { board.block(square) }.is_ok()
    };
    (0..clauses).try_for_each(|_| take_if(&mut add))?;
    // A clause past the header's count would still bind a solver that is not strict.
    (!source.text(0).trim_end().ends_with(" 0")).then_some(board)
}

fn model(source: &mut Source<'_>) -> Option<Board> {
    let mut take = |expected: &str| (source.text(0).trim() == expected).then(|| source.skip(1));
    take(minizinc::INCLUDE)?;
    let size = source.text(0).trim().strip_prefix("int: n = ")?.strip_suffix(';')?.parse().ok()?;
    source.skip(1);
    minizinc::MODEL.lines().try_for_each(|rule| (source.text(0).trim() == rule).then(|| source.skip(1)))?;
    let mut board = Board::new(size);
    while source.text(0).trim() != "solve satisfy;" {
        add_constraint(&mut board, source.text(0).trim().strip_prefix("constraint ")?.strip_suffix(';')?)?.ok()?;
        source.skip(1);
    }
    source.skip(1);
    Some(board)
}

fn add_constraint(board: &mut Board, constraint: &str) -> Option<Result<(), BoardError>> {
    if let Some(rest) = constraint.strip_prefix("forall(row in 1..n, excluded in {") {
        let (numbers, sign) = rest.strip_suffix(" q[row] != excluded)")?.split_once("})(row ")?;
        let diagonal = |number: &str| match (sign, i128::from(number.parse::<i64>().ok()?)) {
            ("+", sum) => Some(Diagonal::Sum(sum - SUM_OFFSET)),
            ("-", difference) => Some(Diagonal::Difference(difference)),
            _ => None,
        };
        let diagonals: Vec<Diagonal> = numbers.split(", ").map(diagonal).collect::<Option<_>>()?;
        return Some(diagonals.into_iter().try_for_each(|diagonal| board.exclude(diagonal)));
    }
    let (row, rest) = constraint.strip_prefix("q[")?.split_once("] ")?;
    let (sign, column) = rest.split_once(' ')?;
    let index = |number: &str| number.parse::<u64>().ok()?.checked_sub(1);
    let square = Square::new(index(row)?, index(column)?);
    match sign {
        "=" => Some(board.place(square)),
        "!=" => Some(board.block(square)),
        _ => None,
    }
}
