//! A board's solutions by number, each with its rotations and reflections.

use serde::Deserialize;
use serde_json::{Value, json};

use super::boards::GivenBoard;
use super::exchange::{Answer, Refusal, check_range, unmet};
use crate::board::{Board, Solution, Symmetry};
use crate::control::Control;
use crate::engine::{Count, rank};
use crate::puzzle::remaining::if_in_reach;

const MAX_PAGE: u64 = 100;
const MAX_PARTS: u64 = 1024;

/// Every number up to here is exact in JavaScript.
const MAX_NUMBER: u64 = (1 << 53) - 1 - MAX_PAGE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CountRequest {
    board: GivenBoard,
    #[serde(default)]
    unique: bool,
    /// Part k of K, from 1. The parts' answers add up.
    part: Option<[u32; 2]>,
    /// Their sum, to be turned into the number of distinct solutions.
    total: Option<String>,
}

pub(super) fn count(request: CountRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    let count = Count::new(&request.board.0).unique(request.unique).threads(1).control(control);
    let result = match (request.part, request.total, request.unique) {
        (None, None, _) => count.run().map(|report| report.solutions),
        (Some([part, parts]), None, false) => {
            check_range("the number of parts", parts.into(), MAX_PARTS)?;
            check_range("the part", part.into(), parts.into())?;
            count.run_part(part, parts)
        }
        (None, Some(total), true) => {
            let wrong = || unmet(format!("{total:?} is not the number of this board's solutions"));
            // No count is this large, and adding to a larger one might overflow.
            let number = total.parse().ok().filter(|&number| number < u128::MAX / 2).ok_or_else(wrong)?;
            count.answer_from(number).transpose().ok_or_else(wrong)?
        }
        _ => {
            return Err(unmet("a part counts all solutions; for the distinct ones, send unique with the parts' total"));
        }
    };
    let count = if_in_reach(result)?;
    Ok(Answer::json(json!({ "solutions": count.map(|count| count.to_string()) })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PageRequest {
    board: GivenBoard,
    #[serde(default)]
    unique: bool,
    from: u64,
    count: u64,
}

pub(super) fn solutions(request: PageRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    let PageRequest { board, unique, from, count } = request;
    check_range("from", from, MAX_NUMBER)?;
    check_range("count", count, MAX_PAGE)?;
    let found = rank::solutions_after(&board.0, unique, (from - 1).into(), count as usize, control)?;
    let described: Vec<Value> =
        found.solutions.iter().zip(from..).map(|(solution, number)| describe(solution, number)).collect();
    Ok(Answer::json(json!({ "solutions": described, "in_order": !found.has_left_order })))
}

fn describe(solution: &Solution, number: u64) -> Value {
    let board = Board::with_queens(solution.size(), solution.queens()).expect("a solution is on its board");
    let columns = |board: &Board| board.queens().map(|queen| queen.column.0 + 1).collect::<Vec<_>>();
    let images = Symmetry::ALL.map(|turn| json!({ "turn": turn.name(), "columns": columns(&board.transformed(turn)) }));
    let symmetry = match board.symmetries().len() {
        1 => "none",
        2 => "half-turn",
        4 => "quarter-turn",
        _ => "full",
    };
    json!({ "number": number, "columns": columns(&board), "symmetry": symmetry, "images": images })
}
