//! Blind search with one fact about the puzzle: each column has one queen. That leaves n^n boards,
//! 16.8 million at n = 8.

use super::prelude::*;
use super::shared::judge;

pseudocode! {
    NEXT: "for each way to choose a row in every column:",
    PLACE: "  put the queens there" => "it is the next square of its column",
    TEST: "  if no two attack each other: report a solution",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(3),
    summary: "Tries every board with one queen in each column",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Attempts],
    bytes: |problem| problem.bytes_per_square(32.0),
    panels: &[Panel::Choices, Panel::Tree],
    ..Definition::complete("column-blind", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let rows: Vec<usize> = problem.unfilled_rows().collect();
    let open_in =
        |column| rows.iter().map(|&row| Cell::at(row, column)).filter(|&square| problem.is_open(square)).collect();
    let columns: Vec<Vec<Cell>> = problem.unfilled_columns().map(open_in).collect();
    fill(problem, &columns, &mut Vec::new(), observer)
}

/// `columns` holds the squares of each column that is still empty.
fn fill(problem: &Problem<'_>, columns: &[Vec<Cell>], queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    let Some((column, rest)) = columns.split_first() else { return judge(problem, queens, TEST, observer) };
    for &square in column {
        queens.push(square);
        observer.place(PLACE, square)?;
        fill(problem, rest, queens, observer)?;
        queens.pop();
        observer.remove(NEXT, square)?;
    }
    Continue(())
}
