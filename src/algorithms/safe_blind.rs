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

const ABANDONED: &str = "one dead end ends an attempt";

pseudocode! {
    BEGIN: "shuffle the squares, and extend(all of them)",
    "extend(squares):",
    REPORT: "  if every queen is placed: report a solution, and return",
    STUCK: "  if no square is left, this is a local optimum: return (or restart)",
    PLACE: "  for each of the squares: place a queen" => "it is the next in the shuffled list",
    RECURSE: "    extend(the later squares that it does not attack)",
    REMOVE: "    remove the queen",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(4),
    summary: "Depth-first over every safe square, in a shuffled order",
    pseudocode: PSEUDOCODE,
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
        observer.call(BEGIN, || Call::OnList("extend", squares.len()))?;
        extend(problem, &squares, &mut lists, &mut Vec::new(), restarts, observer)?;
        observer.returned(if restarts { BEGIN.because(ABANDONED) } else { BEGIN })?;
        if !restarts {
            return Continue(());
        }
        observer.restart(STUCK.because(ABANDONED))?;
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
        observer.attempt(REPORT, || Verdict::Placed { placed })?;
        return observer.solution(REPORT, problem.solution(queens.iter().copied()));
    };
    if squares.is_empty() {
        observer.attempt(STUCK, || Verdict::Placed { placed })?;
        return observer.local_optimum(STUCK, Stuck::NoLaterSquare);
    }
    for (index, &square) in squares.iter().enumerate() {
        queens.push(square);
        observer.place(PLACE, square)?;
        observer.worked(squares.len() - index)?;
        later.clear();
        later.extend(squares[index + 1..].iter().filter(|other| !other.clashes(square)));
        observer.call(RECURSE, || Call::OnList("extend", later.len()))?;
        extend(problem, later, deeper, queens, restarts, observer)?;
        if restarts {
            return observer.returned(RECURSE.because(ABANDONED));
        }
        observer.returned(RECURSE)?;
        queens.pop();
        observer.remove(REMOVE, square)?;
    }
    Continue(())
}
