use std::ops::ControlFlow;
use std::sync::Mutex;

use proptest::prelude::*;
use queens::{Board, Control, List, ListEnd, SearchError};

use crate::reference::{any_board, classes, listed, pairs, seeded, solutions};

#[test]
fn empty_boards_come_whole_and_in_order() {
    for (size, count, distinct) in
        [(0, 1, 1), (1, 1, 1), (2, 0, 0), (3, 0, 0), (5, 10, 2), (8, 92, 12), (12, 14_200, 1787)]
    {
        let board = Board::new(size);
        let found = listed(&List::new(&board));
        assert!(found.is_sorted_by(|a, b| a < b));
        assert_eq!((found.len(), listed(&List::new(&board).unique(true)).len()), (count, distinct));
    }
}

#[test]
fn a_board_wider_than_a_word_keeps_its_fixed_queens() {
    let board: Board = include_str!("../data/boards/wide-70.txt").parse().unwrap();
    let (found, fixed) = (listed(&List::new(&board)), pairs(board.queens()));
    assert_eq!(found.len(), 1076);
    assert!(found.is_sorted_by(|a, b| a < b));
    for queens in found {
        assert!(queens.len() == 70 && fixed.iter().all(|queen| queens.contains(queen)));
        assert!(queens.iter().all(|&a| queens.iter().all(|&b| a == b || !crate::reference::attack(a, b))));
    }
}

#[test]
fn a_row_of_over_64_open_squares_is_listed_in_order() {
    let board = Board::new(70);
    assert_eq!(listed(&List::new(&board).queens(1)), solutions(&board, 1));
}

#[test]
fn a_closed_column_is_seen_at_once() {
    assert_eq!(listed(&List::new(&crate::reference::open_where(40, |_, column| column > 0))).len(), 0);
}

#[test]
fn a_listing_can_be_left_or_stopped() {
    let report = List::new(&Board::new(20)).run(|_| ControlFlow::Break(())).unwrap();
    assert_eq!((report.visited, report.end), (1, ListEnd::Enough));
    for size in [64, 128] {
        let control = Control::new().stop_when(&|| true);
        let report = List::new(&Board::new(size)).control(control).run(|_| ControlFlow::Continue(())).unwrap();
        assert_eq!((report.visited, report.end), (0, ListEnd::Stopped));
    }
    let too_large = List::new(&Board::new(129)).run(|_| ControlFlow::Break(()));
    assert!(matches!(too_large, Err(SearchError::TooLarge { .. })));
}

#[test]
fn progress_rises_through_the_middle_to_one() {
    let seen = Mutex::new(Vec::new());
    let record = |done| seen.lock().unwrap().push(done);
    listed(&List::new(&Board::new(13)).control(Control::new().on_progress(&record)));
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted() && (0.4..0.6).contains(&seen[seen.len() / 2]), "{seen:?}");
    assert_eq!(seen.last(), Some(&1.0));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_list_is_what_brute_force_finds(board in any_board(7, 1), spare_rows in prop_oneof![Just(0u64), 0..7u64]) {
        let queens = board.size().saturating_sub(spare_rows).max(board.queen_count());
        let (list, expected) = (List::new(&board).queens(queens), solutions(&board, queens as usize));
        prop_assert_eq!(&listed(&list), &expected);
        prop_assert_eq!(listed(&list.unique(true)), classes(&board, &expected));
    }
}
