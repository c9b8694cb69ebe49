//! Our own DIMACS formula and MiniZinc model. Only the constraints that we write are known, so any other
//! is refused.

use std::io;

use crate::board::{Board, BoardError, Diagonal, Regions, Rules, Square};
use crate::notation::json::SUM_OFFSET;
use crate::notation::read::draft::{Draft, Queens};
use crate::notation::read::found::Found;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::quoted;
use crate::notation::{Format, ReadError, dimacs, minizinc};

const WITHOUT_REGIONS: [Rules; 4] = [Rules::Plain, Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens];

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim_start());
    let is_model = text.starts_with("include \"")
        || text.starts_with("constraint ") && text.contains(['(', '['])
        || text.starts_with("solve satisfy");
    let (format, what, board) = if text.starts_with("p cnf ") || text.starts_with(dimacs::RULES) {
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
    let mut rules = Rules::Plain;
    if let Some(named) = source.text(0).trim().strip_prefix(dimacs::RULES) {
        rules = rules_named(named)?;
        while source.text(0).trim_start().starts_with('c') {
            source.skip(1);
        }
    }
    let mut counts =
        source.text(0).trim().strip_prefix("p cnf ")?.split_whitespace().map(|count| count.parse::<u64>().ok());
    let (variables, mut clauses) = (counts.next()??, counts.next()??);
    let mut sizes = rules.regions().map_or(0..=dimacs::MAX_SIZE, |regions| regions.size()..=regions.size());
    let size = sizes.find(|&size| dimacs::variable_count(size, &rules) == variables)?;
    source.skip(1);
    let mut take_if = |is_known: &mut dyn FnMut(&[i64]) -> bool| {
        let literals: Vec<i64> =
            source.text(0).split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        literals.strip_suffix(&[0]).filter(|literals| is_known(literals)).map(|_| source.skip(1))
    };
    dimacs::each_rule(size, &rules, |rule| {
        clauses = clauses.checked_sub(1).ok_or(io::ErrorKind::InvalidData)?;
        Ok(take_if(&mut |literals| literals == rule).ok_or(io::ErrorKind::InvalidData)?)
    })
    .ok()?;
    let mut board = Board::new(size).with_rules(rules).ok()?;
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

fn rules_named(name: &str) -> Option<Rules> {
    let Some(marks) = name.strip_prefix("regions ") else {
        return WITHOUT_REGIONS.into_iter().find(|rules| rules.to_string() == name);
    };
    let marks: Vec<&str> = marks.split(' ').collect();
    Regions::new(marks.chunks(marks.len().isqrt())).ok().map(Rules::Regions)
}

fn rules_of_model(source: &mut Source<'_>) -> Option<Rules> {
    let mut known = WITHOUT_REGIONS.to_vec();
    if source.text(0).trim() == minizinc::REGIONS {
        let row = |at| Some(source.text(at).trim().strip_suffix(',')?.split(", ").map(str::to_owned).collect());
        let rows: Vec<Vec<String>> = (1..=Regions::MAX_SIZE as usize).map_while(row).collect();
        let is_number = |mark: &String| mark.parse::<u8>().is_ok_and(|number| number.to_string() == *mark);
        (source.text(rows.len() + 1).trim() == "]);" && rows.iter().flatten().all(is_number)).then_some(())?;
        known = vec![Rules::Regions(Regions::new(&rows).ok()?)];
        source.skip(rows.len() + 2);
    }
    // A knight's move only adds lines to a model, so the longer is tried first.
    let is_next =
        |rules: &Rules| minizinc::model(rules).enumerate().all(|(at, line)| source.text(at).trim() == line.trim());
    let rules = known.into_iter().rfind(is_next)?;
    source.skip(minizinc::model(&rules).count());
    Some(rules)
}

fn model(source: &mut Source<'_>) -> Option<Board> {
    let mut take = |expected: &str| (source.text(0).trim() == expected).then(|| source.skip(1));
    take(minizinc::INCLUDE)?;
    let size = source.text(0).trim().strip_prefix("int: n = ")?.strip_suffix(';')?.parse().ok()?;
    source.skip(1);
    let mut board = Board::new(size).with_rules(rules_of_model(source)?).ok()?;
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
