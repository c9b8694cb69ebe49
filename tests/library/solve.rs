use std::collections::HashSet;

use queens::{Board, SearchError, Square};

use crate::reference::pairs;

#[test]
fn the_formula_solves_every_size_but_two_and_three() {
    for size in (0..400).chain(100_000..100_006) {
        let Some(solution) = queens::solve(&Board::new(size)).unwrap() else {
            assert!(size == 2 || size == 3);
            continue;
        };
        let (queens, n) = (pairs(solution.queens()), size as i64);
        assert!(queens.iter().map(|queen| queen.0).eq(0..n) && queens.iter().all(|queen| (0..n).contains(&queen.1)));
        for slope in [-1, 0, 1] {
            let lines: HashSet<i64> = queens.iter().map(|&(row, column)| column + slope * row).collect();
            assert_eq!(lines.len(), size as usize, "n = {size}");
        }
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
fn what_the_formula_cannot_take_is_refused() {
    assert!(matches!(queens::solve(&Board::new(10u64.pow(12) + 1)), Err(SearchError::TooLarge { .. })));
    let constrained = Board::with_queens(8, [Square::new(0, 0)]).unwrap();
    assert!(matches!(queens::solve(&constrained), Err(SearchError::Unsupported { .. })));
}
