//! The sentences of `queens trace`. Its boards are the solutions that it finds.

use crate::board::{Board, Square};
use crate::notation::ReadError;
use crate::notation::read::draft::Draft;
use crate::notation::read::label;
use crate::notation::read::scan::{Scan, Taken};

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim_start());
    if scan.memory.traced_size.is_none() && !text.starts_with("1  Start ") {
        return Ok(false);
    }
    let is_step = |(number, sentence): &(&str, &str)| {
        number.parse::<u64>().is_ok() && sentence.starts_with(char::is_uppercase) && sentence.ends_with('.')
    };
    let Some((_, sentence)) = text.trim_end().split_once("  ").filter(is_step) else {
        scan.memory.traced_size = None;
        return Ok(false);
    };
    if sentence.starts_with("Start ") {
        scan.memory.traced_size = label::size_in(sentence);
    }
    let Some(size) = scan.memory.traced_size else { return Ok(false) };
    if let Some((_, squares)) = sentence.strip_prefix("Solution ").and_then(|rest| rest.split_once(": ")) {
        let board = solution(squares, size).map_err(|reason| ReadError::at(line, reason));
        scan.push(board.map(|board| Draft::of_named_squares(line, board)));
    }
    scan.source.skip_line();
    Ok(true)
}

fn solution(squares: &str, size: u64) -> Result<Board, String> {
    if squares.contains(" more") {
        return Err("a trace's sentences cut a long solution short; trace --json has it whole".to_owned());
    }
    let names = squares.trim_end_matches('.').split([' ', ',']).filter(|name| !name.is_empty());
    let names = names.filter(|_| !squares.contains("no queen"));
    let queens = names.map(|name| Square::parse(name, size)).collect::<Result<Vec<_>, _>>();
    queens.and_then(|queens| Board::with_queens(size, queens)).map_err(|error| error.to_string())
}
