use queens::{Board, SearchError, Solve, Square};

use crate::reference::{assert_valid, pairs};

#[test]
fn the_formula_solves_every_size_but_two_and_three() {
    for size in (0..400).chain(100_000..100_006) {
        let Some(solution) = queens::solve(&Board::new(size)).unwrap() else {
            assert!(size == 2 || size == 3);
            continue;
        };
        assert_valid(&pairs(solution.queens()), size, size);
    }
}

#[test]
fn each_case_of_the_formula() {
    let columns = |size| -> Vec<u64> {
        queens::solve(&Board::new(size)).unwrap().unwrap().queens().map(|queen| queen.column.0 + 1).collect()
    };
    assert_eq!(columns(6), [2, 4, 6, 1, 3, 5]);
    assert_eq!(columns(8), [4, 6, 8, 2, 7, 1, 3, 5]);
    assert_eq!(columns(9), [4, 6, 8, 2, 7, 1, 3, 5, 9]);
}

#[test]
fn a_size_past_the_formulas_limit_is_refused() {
    assert!(matches!(queens::solve(&Board::new(10u64.pow(12) + 1)), Err(SearchError::TooLarge { .. })));
}

#[test]
fn the_algorithm_suits_the_request() {
    let (empty, three) = (Board::new(8), Board::new(3));
    let constrained = Board::with_queens(8, [Square::new(0, 0)]).unwrap();
    for (solve, name) in [
        (Solve::new(&empty), "explicit"),
        (Solve::new(&empty).seed(1), "swap"),
        (Solve::new(&three).seed(1), "explicit"),
        (Solve::new(&empty).queens(5), "forward-checking"),
        (Solve::new(&constrained).seed(1), "exact"),
    ] {
        assert_eq!(solve.run().unwrap().algorithm.name(), name);
    }
}

#[test]
fn a_huge_board_with_few_unfilled_rows_is_completed() {
    let solution = Solve::new(&Board::new(100_000)).seed(3).run().unwrap().outcome.solution().unwrap().clone();
    assert_valid(&pairs(solution.queens()), 100_000, 100_000);
    let board = Board::with_queens(100_000, solution.queens().filter(|queen| queen.row.0 % 5000 != 0)).unwrap();
    let completed = queens::solve(&board).unwrap().unwrap();
    assert_valid(&pairs(completed.queens()), 100_000, 100_000);
    assert_eq!(completed.queens().filter(|&queen| board.has_queen(queen)).count(), 100_000 - 20);
}
