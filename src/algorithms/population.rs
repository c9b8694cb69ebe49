//! A brood of randomly repaired copies, of which the best lives on.
//!
//! The best child is kept even when it is worse than its parent, so the search never stays stuck
//! and needs no restart.

use super::event::Index;
use super::prelude::*;
use super::shared::{Conflicts, pick};

const CHILDREN: AlgorithmOption = AlgorithmOption {
    name: "children",
    help: "The children in each generation",
    values: Values::WholeFrom(1),
    default: 10.0,
};

pseudocode! {
    START: "put the queens on the main diagonal, or as given" => "the search starts from the main diagonal",
    JUDGE: "while any queen is attacked:",
    BREED: "  make each child from a copy of the board: column by column, a queen",
    "    that is still attacked goes to a random safe square, or else to any",
    ADOPT: "  go on from the child with the fewest attacked queens" => "no child has fewer attacked queens",
    REPORT: "report the solution",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(6),
    summary: "Makes randomly repaired children, and goes on from the best",
    pseudocode: PSEUDOCODE,
    options: &[CHILDREN],
    bytes: |problem| (Conflicts::BYTES_PER_ROW + 48.0) * problem.size as f64,
    panels: &[Panel::Population, Panel::Successors, Panel::Curve],
    ..Definition::local("population", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (mut board, mut random) = (Conflicts::of(problem), problem.random());
    board.start(START, observer, |column| column)?;
    board.judge([JUDGE, REPORT], observer)?;

    let mut undo = Vec::new();
    for number in 1.. {
        let (mut fewest, mut best, mut best_rows) = (usize::MAX, 0, Vec::new());
        for child in 0..problem.settings.at_most(&CHILDREN) as usize {
            // The child is made on the parent's own board, and then undone.
            for column in 0..problem.size {
                if board.attacks_on_queen(column) > 0 {
                    observer.worked(problem.size)?;
                    undo.push(board.shift(safe_or_any(&board, column, problem.size, &mut random)));
                }
            }
            observer.worked(problem.size)?;
            let attacked_queens = attacked_queens(&board);
            observer.attempt(BREED, || Verdict::Child {
                child: Index(child),
                rows: Index::all(&board.rows),
                attacked_queens,
            })?;
            if attacked_queens < fewest {
                (fewest, best) = (attacked_queens, child);
                best_rows.clone_from(&board.rows);
            }
            for square in undo.drain(..) {
                board.shift(square);
            }
        }
        if fewest >= attacked_queens(&board) {
            observer.local_optimum(ADOPT, Stuck::NoBetterChild)?;
        }
        board.adopt(number, (best, &best_rows), [ADOPT, REPORT], observer)?;
    }
    Break(End::GaveUp)
}

fn safe_or_any(board: &Conflicts, column: usize, size: usize, random: &mut Random) -> Cell {
    let safe = pick(board.attacks_down(column).map(|attacks| attacks == 0), random);
    Cell::at(safe.unwrap_or_else(|| random.random_range(0..size)), column)
}

fn attacked_queens(board: &Conflicts) -> usize {
    board.attacks_on_queens().filter(|&attacks| attacks > 0).count()
}
