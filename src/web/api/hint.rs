//! Puzzles, and the next move in one.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Answer, Job, Refusal, Reply, one_of};
use crate::algorithms::Cell;
use crate::board::{Board, Conflict, Remainder, Solution, Square};
use crate::control::Control;
use crate::engine::{Outcome, SearchError, Solve};
use crate::notation::json_value;
use crate::puzzle::{self, Deduction, Difficulty, Generate};
use crate::search::exact::Exact;
use crate::web::boards::{GivenBoard, cells, check_size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleRequest {
    n: u64,
    difficulty: String,
    #[serde(default)]
    seed: u64,
}

pub(super) fn puzzle(PuzzleRequest { n, difficulty, seed }: PuzzleRequest, job: &Job) -> Answer {
    check_size(n)?;
    let difficulty = one_of("difficulty", Difficulty::ALL, Difficulty::name, &difficulty)?;
    match job.search(|control| Generate::new(n).difficulty(difficulty).seed(seed).control(control).run()) {
        Err(SearchError::Stopped) => Err(Refusal::because("no such puzzle was found; try again, or a smaller board")),
        made => Ok(Reply::json(&json!({ "board": json_value(&made?.board) }))),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HintRequest {
    board: GivenBoard,
    /// The part of the board that the player can't take back.
    clues: Option<GivenBoard>,
}

#[derive(Serialize)]
struct Hint {
    action: Action,
    square: Option<Cell>,
    text: String,
    /// The deductions that lead up to the move.
    reasons: Vec<Reason>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    Place,
    Remove,
    Unblock,
    None,
}

#[derive(Serialize)]
struct Reason {
    ruled_out: Vec<Cell>,
    text: String,
}

impl Hint {
    fn new(action: Action, square: Square, text: String) -> Self {
        Self { action, square: Some(Cell::of(square)), text, reasons: Vec::new() }
    }

    fn none(text: &str) -> Self {
        Self { action: Action::None, square: None, text: text.to_owned(), reasons: Vec::new() }
    }
}

pub(super) fn hint(HintRequest { board: GivenBoard(board), clues }: HintRequest, job: &Job) -> Answer {
    let clues = clues.map_or_else(|| Board::new(board.size()), |given| given.0);
    if clues.size() != board.size() {
        return Err(Refusal::because("the clues and the board differ in size"));
    }
    let hint = job.search(|control| match solution(&board, control)? {
        Some(_) if board.queen_count() == board.size() => Ok(Hint::none("The board is solved.")),
        Some(solution) => way_on(&board, &solution, control),
        None => way_back(&board, &clues, control),
    })?;
    Ok(Reply::json(&hint))
}

fn way_on(board: &Board, solution: &Solution, control: Control<'_>) -> Result<Hint, SearchError> {
    let (size, is_only) = (board.size(), Exact::new(&Remainder::of(board)).first_two(control)?.len() == 1);
    let (mut pencilled, mut reasons) = (board.clone(), Vec::new());
    // With several solutions, a long argument may end in no move at all.
    while let Some(step) = if is_only { puzzle::hint(&pencilled, control)? } else { puzzle::easy_step(board)? } {
        if let Deduction::OnlySquare { square, .. } = step {
            return Ok(Hint { reasons, ..Hint::new(Action::Place, square, step.describe(size)) });
        }
        reasons.push(Reason { ruled_out: cells(step.ruled_out().iter().copied()), text: step.describe(size) });
        step.apply(&mut pencilled).expect("the step is about this board");
    }
    let square = solution.queens().find(|&queen| !board.has_queen(queen)).expect("the board is not full");
    let text = format!(
        "Try {}: the board can still be completed with a queen there. It has more than one solution, so this is not \
         the only way.",
        square.describe(size)
    );
    Ok(Hint::new(Action::Place, square, text))
}

/// For a board that has no solution.
fn way_back(board: &Board, clues: &Board, control: Control<'_>) -> Result<Hint, SearchError> {
    let size = board.size();
    let take_back = |queen: Square, why: &str| {
        Ok(Hint::new(Action::Remove, queen, format!("Take back the queen on {}: {why}.", queen.describe(size))))
    };
    let own: Vec<Square> = board.queens().filter(|&queen| !clues.has_queen(queen)).collect();
    for conflict in board.conflicts() {
        let culprit = match conflict {
            Conflict::Attack(first, second, _) => [second, first].into_iter().find(|queen| own.contains(queen)),
            Conflict::Blocked(queen) | Conflict::Excluded(queen, _) => Some(queen).filter(|queen| own.contains(queen)),
        };
        if let Some(queen) = culprit {
            return take_back(queen, &conflict.describe(size));
        }
    }

    let without = |queens: &[Square]| {
        let mut fewer = board.clone();
        queens.iter().for_each(|&queen| _ = fewer.remove(queen));
        solution(&fewer, control)
    };
    if let Some(goal) = without(&own)? {
        for &queen in own.iter().rev() {
            if without(&[queen])?.is_some() {
                return take_back(queen, "the board can't be completed with it, and can without it");
            }
        }
        let stray = own.iter().find(|&&queen| goal.queens().all(|kept| kept != queen));
        let stray = *stray.expect("a solution with all of the queens would complete the board");
        return take_back(stray, "the board can't be completed, and more than one queen has to go");
    }
    let needed = solution(clues, control)?.and_then(|goal| goal.queens().find(|&queen| board.is_blocked(queen)));
    Ok(match needed {
        Some(square) => {
            let why = "the blocked squares leave no solution, and there is one with a queen there";
            Hint::new(Action::Unblock, square, format!("Unblock {}: {why}.", square.describe(size)))
        }
        None => Hint::none("This board has no solution, whatever queens are played."),
    })
}

fn solution(board: &Board, control: Control<'_>) -> Result<Option<Solution>, SearchError> {
    match Solve::new(board).threads(1).control(control).run()?.outcome {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp | Outcome::Stopped => Err(SearchError::Stopped),
    }
}
