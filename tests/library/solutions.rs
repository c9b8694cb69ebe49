//! Solutions as an iterator.

use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use queens::{Board, Control, Count, List, Regions, Rules, SearchError, Solution, Square, Verdict};

use crate::reference::{Queens, any_board, classes, named, pairs, seeded, solutions};

fn iterated(list: &List<'_>) -> Vec<Queens> {
    list.solutions().unwrap().map(|solution| pairs(solution.unwrap().queens())).collect()
}

/// As many as the count, each a solution, and none twice: so they are all.
fn assert_whole_and_in_order(board: &Board) {
    let found: Vec<Solution> = queens::solutions(board).unwrap().collect();
    assert_eq!(found.len() as u128, queens::count(board).unwrap(), "{board:?}");
    assert!(found.is_sorted_by(|a, b| a.queens().lt(b.queens())));
    for solution in found {
        let mut filled = board.clone();
        solution.queens().for_each(|queen| filled.place(queen).unwrap());
        assert_eq!(queens::check(&filled).verdict, Verdict::Solved);
    }
    let distinct = Count::new(board).unique(true).run().unwrap().solutions;
    assert_eq!(iterated(&List::new(board).unique(true)).len() as u128, distinct);
}

#[test]
fn every_rule_gives_each_solution_once_and_in_order() {
    for size in 0..=11 {
        for rules in [Rules::Plain, Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens] {
            assert_whole_and_in_order(&Board::new(size).with_rules(rules).unwrap());
        }
    }
    let mut torus = Board::new(17).with_rules(Rules::Torus).unwrap();
    [(0, 0), (5, 2)].into_iter().for_each(|(row, column)| torus.place(Square::new(row, column)).unwrap());
    assert_whole_and_in_order(&torus);

    let stripes = Regions::new((0..7).map(|row| (0..7).map(move |column| (row + column / 3) % 7))).unwrap();
    assert_whole_and_in_order(&Board::new(7).with_rules(Rules::Regions(stripes)).unwrap());
}

#[test]
fn a_region_with_no_open_square_is_seen_at_once() {
    // The last row's squares are all in the region of the row above, but for one, which is blocked.
    let rows = (0..20).map(|row| (0..20).map(move |column| if (row, column) == (19, 0) { 19 } else { row.min(18) }));
    let mut board = Board::new(20).with_rules(Rules::Regions(Regions::new(rows).unwrap())).unwrap();
    board.block(Square::new(19, 0)).unwrap();
    assert_eq!(queens::solutions(&board).unwrap().next(), None);
}

#[test]
fn an_iterator_is_lazy_and_outlives_its_board_and_its_thread() {
    for size in [15, 20, 24] {
        let mut solutions = queens::solutions(&Board::new(size)).unwrap();
        let first = solutions.next().unwrap();
        let second = std::thread::spawn(move || solutions.next().unwrap()).join().unwrap();
        assert!(first.queens().lt(second.queens()) && second.queen_count() == size);
    }
}

#[test]
fn stopping_is_an_error_and_then_the_end() {
    // In batches; among the mirror images; and by the exact solver.
    for (size, skipped) in [(16, 1), (12, 7200), (24, 1)] {
        let (board, is_stopped) = (Board::new(size), AtomicBool::new(false));
        let stop = || is_stopped.load(Ordering::Relaxed);
        let mut solutions = List::new(&board).control(Control::new().stop_when(&stop)).solutions().unwrap();
        assert!(solutions.by_ref().take(skipped).all(|solution| solution.is_ok()));
        is_stopped.store(true, Ordering::Relaxed);
        assert_eq!(solutions.find_map(Result::err), Some(SearchError::Stopped), "n = {size}");
        assert_eq!(solutions.next(), None);
    }
}

#[test]
fn a_prompt_iterator_says_when_it_leaves_the_order() {
    let board = Board::new(40);
    let mut solutions = List::new(&board).promptly(true).solutions().unwrap();
    assert!(!solutions.has_left_order());
    assert!(solutions.next().unwrap().is_ok() && solutions.has_left_order());
}

#[test]
fn a_request_that_cannot_be_met_gives_no_iterator() {
    assert!(matches!(queens::solutions(&Board::new(129)), Err(SearchError::TooLarge { .. })));
    let board: Board = "2 4 . .".parse().unwrap();
    assert!(matches!(List::new(&board).queens(1).solutions(), Err(SearchError::TooFewQueens { .. })));
    assert!(matches!(List::new(&board).algorithm(named("wirth")).solutions(), Err(SearchError::Unsupported { .. })));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// With no queen, many of these boards are their own mirror image.
    #[test]
    fn the_mirror_loses_and_adds_nothing(board in any_board(7, 0)) {
        let expected = solutions(&board, board.size() as usize);
        prop_assert_eq!(&iterated(&List::new(&board)), &expected);
        prop_assert_eq!(iterated(&List::new(&board).unique(true)), classes(&board, &expected));
    }
}
