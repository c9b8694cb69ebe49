//! Depth-first search over the safe squares anywhere on the board.
//!
//! The squares are shuffled once, and a board is extended only by squares that come later in that
//! order than its last queen. So no set of queens is tried twice, and no history is kept. It is
//! blind in that it never notices a row that can no longer be filled.

use rand::seq::SliceRandom;

use super::prelude::*;

const ON_DEAD_END: AlgorithmOption = AlgorithmOption {
    name: "on-dead-end",
    help: "What to do when no square is left: backtrack, or restart with a new shuffle",
    values: Values::OneOf(&["backtrack", "restart"]),
    default: 0.0,
};

pub(super) static DEFINITION: Definition = Definition {
    number: Some(4),
    summary: "Depth-first over every safe square, in a shuffled order",
    pseudocode: &[
        "shuffle the squares, and extend(all of them)",
        "extend(squares):",
        "  if every queen is placed: report a solution, and return",
        "  if no square is left, this is a local optimum: return (or restart)",
        "  for each of the squares: place a queen",
        "    extend(the later squares that it does not attack)",
        "    remove the queen",
    ],
    kind: Kind::CompleteByDefault(&ON_DEAD_END),
    is_random: true,
    takes_fewer_queens: true,
    counters: &[Counter::Placements, Counter::Backtracks, Counter::Attempts, Counter::LocalOptima],
    options: &[ON_DEAD_END],
    // The list at each depth has at most the squares of the rows and columns still empty.
    bytes: |problem| problem.bytes_per_square(16.0) * (problem.unfilled() as f64 / 3.0 + 3.0),
    ..Definition::complete("safe-blind", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let restarts = problem.settings.number(&ON_DEAD_END) > 0.0;
    let (mut squares, mut random) = (problem.open_squares(), problem.random());
    let mut lists = vec![Vec::new(); problem.queens_to_place];
    loop {
        squares.shuffle(&mut random);
        extend(problem, &squares, &mut lists, &mut Vec::new(), restarts, observer)?;
        if !restarts {
            return Continue(());
        }
        observer.restart(4)?;
    }
}

/// `lists` is room for the squares at each greater depth. With `restarts`, the first dead end
/// returns all the way.
fn extend(
    problem: &Problem<'_>,
    squares: &[Cell],
    lists: &mut [Vec<Cell>],
    queens: &mut Vec<Cell>,
    restarts: bool,
    observer: &mut impl Observer,
) -> Flow {
    let placed = problem.board.queen_count() as usize + queens.len();
    let Some((later, deeper)) = lists.split_first_mut() else {
        observer.attempt(3, || Verdict::Placed { placed })?;
        return observer.solution(3, problem.solution(queens.iter().copied()));
    };
    if squares.is_empty() {
        observer.attempt(4, || Verdict::Placed { placed })?;
        return observer.local_optimum(4, Stuck::NoSquare);
    }
    for (index, &square) in squares.iter().enumerate() {
        queens.push(square);
        observer.place(5, square)?;
        observer.worked(squares.len() - index)?;
        later.clear();
        later.extend(squares[index + 1..].iter().filter(|other| !other.clashes(square)));
        extend(problem, later, deeper, queens, restarts, observer)?;
        if restarts {
            break;
        }
        queens.pop();
        observer.remove(7, square)?;
    }
    Continue(())
}
