//! Chance among the safe squares: queens are added until none is left, and nothing is taken back.

use rand::seq::IteratorRandom;

use super::prelude::*;
use super::shared::numbers_below;
use super::taken::Taken;

pseudocode! {
    "repeat:",
    PLACE: "  while any square is safe: place a queen on one, at random" => "it was picked at random from the safe squares",
    REPORT: "  if every queen is placed: report the solution",
    CLEAR: "  else: clear the board" => "this method never takes a queen back",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(1),
    summary: "Random safe squares until none is left; if that is too soon, clears the board",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    counters: &[Counter::Placements, Counter::Attempts, Counter::LocalOptima],
    bytes: |problem| 72.0 * problem.size as f64,
    panels: &[Panel::Attempts],
    ..Definition::incomplete("random-safe", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut random = problem.random();
    let (mut taken, mut queens) = (Taken::new(problem.size), Vec::new());
    let mut rows = numbers_below(problem.size, observer)?;
    let mut columns = numbers_below(problem.size, observer)?;
    loop {
        while queens.len() < problem.queens_to_place
            && let Some((row, column)) = safe_square(&rows, &columns, &taken, &mut random, observer)?
        {
            let square = Cell::at(rows.swap_remove(row) as usize, columns.swap_remove(column) as usize);
            taken.set(square, true);
            queens.push(square);
            observer.place(PLACE, square)?;
        }
        observer.attempt(REPORT, || Verdict::Placed { placed: queens.len() })?;
        if queens.len() == problem.queens_to_place {
            return observer.only_solution(REPORT, problem.solution(queens));
        }

        observer.local_optimum(CLEAR, Stuck::NoSquare)?;
        for queen in queens.drain(..) {
            taken.set(queen, false);
            rows.push(queen.row as u32);
            columns.push(queen.column as u32);
        }
        observer.restart(CLEAR)?;
    }
}

/// Any safe square with equal chance, as positions in the lists of empty rows and columns.
fn safe_square(
    rows: &[u32],
    columns: &[u32],
    taken: &Taken,
    random: &mut Random,
    observer: &mut impl Observer,
) -> Flow<Option<(usize, usize)>> {
    let is_safe =
        |&(row, column): &(usize, usize)| taken.is_safe(Cell::at(rows[row] as usize, columns[column] as usize));
    let count = rows.len();
    // Guessing is quick while safe squares are common. Only a full look can show that none is left.
    for _ in 0..count.saturating_mul(count) / 2 {
        observer.worked(1)?;
        let guess = (random.random_range(0..count), random.random_range(0..count));
        if is_safe(&guess) {
            return Continue(Some(guess));
        }
    }
    Continue((0..count).flat_map(|row| (0..count).map(move |column| (row, column))).filter(is_safe).choose(random))
}
