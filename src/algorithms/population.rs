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

pub(super) static DEFINITION: Definition = Definition {
    number: Some(6),
    summary: "Makes randomly repaired children, and goes on from the best",
    pseudocode: &[
        "put the queens on the main diagonal",
        "while any queen is attacked:",
        "  make each child from a copy of the board: column by column, a queen that is",
        "    still attacked goes to a random safe square, or to any if none is safe",
        "  go on from the child with the fewest attacked queens",
    ],
    options: &[CHILDREN],
    bytes: |problem| (Conflicts::BYTES_PER_ROW + 48.0) * problem.size as f64,
    panels: &[Panel::Population, Panel::Curve],
    ..Definition::incomplete("population", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (mut board, mut random) = (Conflicts::new(problem.size), problem.random());
    board.fill(1, observer, |column| column)?;
    board.judge(2, observer)?;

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
            observer.attempt(3, || Verdict::Child {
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
            observer.local_optimum(5, Stuck::NoBetterChild)?;
        }
        board.become_board(&best_rows, 5, observer)?;
        observer.note(5, || Event::Generation { number, best: Index(best), attacking_pairs: board.attacking_pairs })?;
        board.end_if_solved(2, observer)?;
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
