//! A SAT solver's output: its `c` lines, and its model on `v` lines or under MiniSat's `SAT`.

use crate::board::{Board, Rules, Square};
use crate::notation::dimacs::{MAX_SIZE, fits_other_rules, variable_count};
use crate::notation::read::draft::{Draft, Queens};
use crate::notation::read::found::Found;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::{Format, ReadError};

/// One `c` line by itself may be an answer that is lettered c.
pub fn is_at_remarks(scan: &mut Scan<'_>) -> bool {
    let starts_with = |text: &str, letters: &[&str]| letters.contains(&text.split(' ').next().unwrap_or_default());
    starts_with(scan.source.text(0), &["c"]) && starts_with(scan.source.text(1), &["c", "s", "v", "p"])
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    if is_at_remarks(scan) {
        while scan.source.text(0) == "c" || scan.source.text(0).starts_with("c ") {
            scan.source.skip_line();
        }
        return Ok(true);
    }
    let line = scan.source.number(0);
    let is_under_sat = scan.setting.prose_above(line) == Some("SAT");
    let text = scan.source.text(0);
    let Some(literals) = text.strip_prefix("v ").or(is_under_sat.then_some(text)) else { return Ok(false) };
    if !literals.starts_with("1 ") && !literals.starts_with("-1 ") {
        return Ok(false);
    }
    let (variables, trues) = model(scan)?;
    // With no helper variables, a model has just a true one for each row.
    let direct = Some(trues.len() as u64).filter(|size| size * size == variables);
    // Under other rules the number of variables leaves a doubt, which a queen in each row settles.
    let is_full = |size: u64| trues.iter().map(|index| index / size).take_while(|&row| row < size).eq(0..size);
    let plain = (0..=MAX_SIZE).find(|&size| variable_count(size, &Rules::Plain) == variables);
    let other = (1..=MAX_SIZE).find(|&size| fits_other_rules(size, variables) && is_full(size));
    let own = plain.filter(|&size| size == 0 || is_full(size)).or(other).or(plain);
    let size = scan
        .options
        .size
        .or(direct)
        .or(own)
        .filter(|size| size.checked_mul(*size).is_some_and(|squares| squares <= variables));
    let reason = || {
        format!(
            "a SAT model of {variables} variables is not one of ours; --size N reads its first N * N as the squares"
        )
    };
    let size = size.ok_or_else(|| ReadError::at(line, reason()))?;
    let squares =
        trues.into_iter().filter(|&index| index < size * size).map(|index| Square::new(index / size, index % size));
    let board = Board::with_queens(size, squares).expect("the variables are squares");
    scan.push(Found::Board(Draft::new(Format::Dimacs, line, Queens::Drawn(board))));
    Ok(true)
}

/// The number of variables, and the indices of the true ones.
fn model(scan: &mut Scan<'_>) -> Result<(u64, Vec<u64>), ReadError> {
    let (mut variables, mut trues, most) = (0u64, Vec::new(), variable_count(MAX_SIZE, &Rules::Torus));
    loop {
        let (number, has_ended) = (scan.source.number(0), scan.source.peek(0).is_none());
        let literals = scan.source.text(0).split_whitespace().filter(|&word| word != "v").map(str::parse::<i64>);
        for literal in literals.chain(has_ended.then(|| "".parse())) {
            match literal {
                Ok(0) => {
                    scan.source.skip(1);
                    return Ok((variables, trues));
                }
                Ok(literal) if literal.unsigned_abs() == variables + 1 && variables < most => {
                    trues.extend((literal > 0).then_some(variables));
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
}
