//! Minton, Johnston, Philips and Laird's min-conflicts repair.
//!
//! A greedy start leaves only a handful of queens attacked, however large the board. Each repair
//! then moves one of those, picked at random, to the least attacked square of its column.

use super::prelude::*;
use super::shared::{Conflicts, numbers_below, pick, with_restarts};

/// How many empty rows are guessed at for a safe square, before the whole column is looked at.
const GUESSES: usize = 200;

const MAX_STEPS: AlgorithmOption = AlgorithmOption {
    name: "max-steps",
    help: "Restart after this many repairs",
    values: Values::WholeFrom(0),
    default: 500.0,
};

pseudocode! {
    START: "for each column: put a queen on its least attacked square, or as given" => "no square of its column is less attacked",
    JUDGE: "while any queen is attacked:",
    PICK: "  pick an attacked queen at random" => "it was drawn from the attacked queens",
    MOVE: "  move it to the least attacked square of its column" => "no square of its column is less attacked",
    RESTART: "  after too many repairs: restart" => "a fresh start may do better",
    REPORT: "report the solution",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "A greedy start, then moves a random attacked queen to its best square",
    pseudocode: PSEUDOCODE,
    options: &[MAX_STEPS, RESTARTS],
    ..Definition::local("min-conflicts", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, mut random) = (problem.size, problem.random());
    let mut board = Conflicts::of(problem);
    with_restarts(problem, RESTART, observer, |observer| {
        if !board.start_as_given(START, observer)? {
            start_greedily(&mut board, size, &mut random, observer)?;
        }
        board.judge([JUDGE, REPORT], observer)?;
        for _ in 0..problem.settings.at_most(&MAX_STEPS) {
            let attacked = board.attacks_on_queens().map(|attacks| attacks > 0);
            let column = pick(attacked, &mut random).expect("an unsolved board has an attacked queen");
            board.repair(column, [PICK, MOVE], &mut random, observer)?;
            board.judge([JUDGE, REPORT], observer)?;
        }
        Continue(Stuck::OutOfTries)
    })
}

/// A safe square is always among the least attacked, and can only be in an empty row. Guessing at
/// those picks the same squares with the same chances as a scan, in linear time for the board.
fn start_greedily(board: &mut Conflicts, size: usize, random: &mut Random, observer: &mut impl Observer) -> Flow {
    board.clear();
    let mut empty_rows = numbers_below(size, observer)?;
    for column in 0..size {
        let mut guesses = (0..GUESSES.min(4 * empty_rows.len())).map(|_| random.random_range(0..empty_rows.len()));
        let row = match guesses.find(|&guess| board.attacks_on(Cell::at(empty_rows[guess] as usize, column)) == 0) {
            Some(guess) => empty_rows.swap_remove(guess) as usize,
            None => {
                observer.worked(4 * size)?;
                let row = board.least_attacked(column, random).row;
                empty_rows.retain(|&empty| empty as usize != row);
                row
            }
        };
        observer.place(START, board.push(row))?;
    }
    Continue(())
}
