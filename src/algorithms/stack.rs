//! Wirth's search with no recursion.
//!
//! A recursive call remembers one thing: the square that its queen is on. So a stack of squares can
//! stand in for the calls. The safety test is Wirth's, and the two make exactly the same steps.

use super::prelude::*;
use super::wirth::Arrays;

pseudocode! {
    "filled = 0; column = the first",
    "repeat:",
    TEST: "  from column on, look along row filled + 1 for a safe square",
    PUSH: "  if there is one: push it; filled += 1; column = the first",
    REPORT: "  if every row is filled: report a solution",
    "  if there is none, or after a solution: stop if the stack is empty",
    POP: "    pop; filled -= 1; column = the one after the popped queen's",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Wirth's backtracking, with a stack of its own in place of recursion",
    pseudocode: PSEUDOCODE,
    limit: Limit::ANY_SEARCH,
    panels: &[Panel::Stack, Panel::Arrays, Panel::Tree],
    ..Definition::complete("stack", for_both_observers!(search))
};

/// The squares of the queens, the latest on top.
struct Stack(Vec<Cell>);

impl Stack {
    fn push(&mut self, square: Cell) {
        self.0.push(square);
    }

    fn pop(&mut self) {
        self.0.pop();
    }

    fn top(&self) -> Option<Cell> {
        self.0.last().copied()
    }
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut taken = Arrays::new(problem.size);
    let mut stack = Stack(Vec::new());
    let (mut filled, mut first_column) = (0, 0);
    loop {
        let mut found = None;
        if filled == problem.queens_to_place {
            observer.solution(REPORT, problem.solution(stack.0.iter().copied()))?;
        } else {
            let row = problem.unfilled_row(filled);
            for square in (first_column..problem.size).map(|column| Cell::at(row, column)) {
                if observer.test(TEST, square, taken.is_free(square) && problem.is_open(square))? {
                    found = Some(square);
                    break;
                }
            }
        }

        if let Some(square) = found {
            taken.mark(square, true);
            stack.push(square);
            (filled, first_column) = (filled + 1, 0);
            observer.place(PUSH, square)?;
        } else if let Some(square) = stack.top() {
            taken.mark(square, false);
            stack.pop();
            (filled, first_column) = (filled - 1, square.column + 1);
            observer.remove(POP, square)?;
        } else {
            return Continue(());
        }
    }
}
