//! Puzzles, and help with the player's own board.

use serde::Deserialize;
use serde_json::{Value, json};

use super::boards::{GivenBoard, cells, check_size};
use super::exchange::{Answer, Refusal, one_of, unmet};
use crate::algorithms::Cell;
use crate::board::{Conflict, Line, Rules};
use crate::control::Control;
use crate::engine::SearchError;
use crate::notation::json_value;
use crate::puzzle::advice::{Action, Advice, advise};
use crate::puzzle::remaining::{self, Remaining};
use crate::puzzle::{Deduction, Difficulty, Generate};
use crate::timer::Timer;

const MAX_CONFLICTS_LISTED: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardRequest {
    board: GivenBoard,
}

pub(super) fn check(request: BoardRequest, timer: Timer<'_>) -> Result<Answer, Refusal> {
    let GivenBoard(board) = request.board;
    let describe =
        |conflict: Conflict| json!({ "squares": cells(conflict.queens()), "text": conflict.describe(board.size()) });
    let mut conflicts = board.conflicts();
    let listed: Vec<Value> = conflicts.by_ref().take(MAX_CONFLICTS_LISTED).map(describe).collect();
    if !listed.is_empty() {
        return Ok(Answer::json(json!({ "verdict": "conflict", "conflicts": listed, "more": conflicts.count() })));
    }
    if board.queen_count() == board.size() {
        return Ok(Answer::json(json!({ "verdict": "solved" })));
    }
    let completable =
        |count: u128, is_exact| json!({ "verdict": "completable", "solutions": count.to_string(), "exact": is_exact });
    Ok(Answer::json(match remaining::in_all(&board, timer)? {
        Remaining::Exactly(0) => {
            let mut verdict =
                json!({ "verdict": "impossible", "line": board.closed_line().map(|line| line.to_string()) });
            if let Some(reason) = board.rules().obstacle(board.size()) {
                verdict["reason"] = reason.into();
            }
            verdict
        }
        Remaining::Exactly(count) => completable(count, true),
        Remaining::AtLeast(count) => completable(count, false),
        Remaining::Unknown => json!({ "verdict": "unknown" }),
    }))
}

pub(super) fn remaining(BoardRequest { board }: BoardRequest, timer: Timer<'_>) -> Result<Answer, Refusal> {
    let squares = remaining::by_square(&board.0, timer)?.into_iter().map(
        |(square, count)| json!({ "square": Cell::of(square), "solutions": count.map(|count| count.to_string()) }),
    );
    Ok(Answer::json(json!({ "squares": squares.collect::<Value>() })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HintRequest {
    board: GivenBoard,
    clues: Option<GivenBoard>,
}

pub(super) fn hint(HintRequest { board, clues }: HintRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    let size = board.0.size();
    let clues = clues.map_or_else(|| board.0.cleared(), |given| given.0);
    if clues.size() != size {
        return Err(unmet("the clues and the board differ in size"));
    }
    let Advice { action, text, line, squares, reasons } = advise(&board.0, &clues, control)?;
    let crosses = if let Some(Action::Cross(squares)) = &action { cells(squares.clone()) } else { Vec::new() };
    let (action, square) = match action {
        Some(Action::Place(square)) => ("place", Some(square)),
        Some(Action::Remove(square)) => ("remove", Some(square)),
        Some(Action::Unblock(square)) => ("unblock", Some(square)),
        Some(Action::Cross(squares)) => ("cross", squares.first().copied()),
        None => ("none", None),
    };
    let tell = |step: &Deduction| json!({ "ruled_out": cells(step.ruled_out().to_vec()), "text": step.describe(size) });
    let reasons: Value = reasons.iter().map(tell).collect();
    let line = match line {
        Some(Line::Row(row)) => json!({ "row": row.0 + 1 }),
        Some(Line::Column(column)) => json!({ "column": column.0 + 1 }),
        _ => Value::Null,
    };
    let square = square.map(Cell::of);
    Ok(Answer::json(json!({
        "action": action,
        "square": square,
        "crosses": crosses,
        "text": text,
        "line": line,
        "squares": cells(squares),
        "reasons": reasons,
    })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleRequest {
    n: u64,
    /// With none, any will do: many a torus has no puzzle of a given one.
    difficulty: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    torus: bool,
    #[serde(default)]
    superqueens: bool,
    #[serde(default)]
    regions: bool,
}

pub(super) fn puzzle(request: PuzzleRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    check_size(request.n)?;
    let mut generate = Generate::new(request.n).one_solution(true).regions(request.regions);
    if let Some(name) = request.difficulty {
        generate = generate.difficulty(one_of("difficulty", Difficulty::ALL, Difficulty::name, &name)?);
    }
    let rules = Rules::new(request.torus, request.superqueens);
    let made = match generate.rules(rules).seed(request.seed).control(control).run() {
        Err(SearchError::Stopped) => return Err(unmet("no such puzzle was found; try again, or a smaller board")),
        made => made?,
    };
    Ok(Answer::json(json!({ "board": json_value(&made.board), "difficulty": made.difficulty.map(Difficulty::name) })))
}
