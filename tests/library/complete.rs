//! The exact solver and the local search, on constrained boards.

use std::ops::ControlFlow;

use proptest::prelude::*;
use queens::{
    Board, Column, Control, Count, Diagonal, Generate, Line, List, Method, Outcome, Row, SearchError, Solve, Square,
};

use crate::reference::{any_board, assert_valid, listed, named, open_where, pairs, seeded, solutions};

#[track_caller]
fn assert_completes(outcome: &Outcome, board: &Board) {
    let solution = outcome.solution().unwrap_or_else(|| panic!("{outcome:?} on a board of {}", board.size()));
    assert_valid(&pairs(solution.queens()), board.size(), board.size());
    assert!(solution.queens().all(|queen| board.allows(queen)));
    assert_eq!(solution.queens().filter(|&queen| board.has_queen(queen)).count() as u64, board.queen_count());
}

fn exact(board: &Board) -> Solve<'_> {
    Solve::new(board).algorithm(named("exact"))
}

fn generated(generate: Generate<'_>) -> Board {
    generate.run().unwrap().board
}

fn count_by(method: Method, board: &Board) -> u128 {
    Count::new(board).method(method).run().unwrap().solutions
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_agrees_with_brute_force(board in any_board(7, 2), seed in proptest::option::of(any::<u64>())) {
        let all = solutions(&board, board.size() as usize);
        let solve = seed.into_iter().fold(exact(&board), Solve::seed);
        match solve.run().unwrap().outcome {
            Outcome::Solved(solution) => prop_assert!(all.contains(&pairs(solution.queens()))),
            other => prop_assert_eq!((other, all.len()), (Outcome::NoSolution, 0)),
        }
        prop_assert_eq!(listed(&List::new(&board).algorithm(named("exact"))), all);
    }
}

#[test]
fn it_agrees_with_the_plain_counter_where_half_the_boards_have_no_solution() {
    let families = [(14, 0, 0, 11), (16, 0, 150, 0), (22, 11, 0, 0), (20, 3, 190, 4), (26, 0, 500, 0)];
    for (size, fixed, blocked, excluded) in families {
        let mut solvable = 0;
        for seed in 0..40 {
            let board = generated(Generate::new(size).fixed(fixed).blocked(blocked).excluded(excluded).seed(seed));
            let count = count_by(Method::Bitmask, &board);
            assert_eq!(count_by(Method::Propagation, &board), count, "size {size}, seed {seed}");
            match exact(&board).run().unwrap().outcome {
                Outcome::NoSolution => assert_eq!(count, 0, "size {size}, seed {seed}"),
                outcome => assert_completes(&outcome, &board),
            }
            solvable += u32::from(count > 0);
        }
        assert!((3..38).contains(&solvable), "size {size}: {solvable} of 40 have a solution");
    }
}

#[test]
fn planted_solutions_are_found_on_both_sides_of_each_word_size() {
    for size in [63, 64, 65, 128, 129, 1000] {
        let planted = || Generate::new(size).solvable(true).seed(size);
        let with_open = |each_row| planted().blocked(size * (size - each_row));
        for request in [
            with_open(3),
            with_open(20),
            planted().fixed(size * 4 / 5),
            planted().excluded(size / 3),
            planted().fixed(size / 2).blocked(size * size / 2).excluded(9),
        ] {
            let board = generated(request);
            assert_completes(&exact(&board).run().unwrap().outcome, &board);
            assert_completes(&Solve::new(&board).run().unwrap().outcome, &board);
        }
    }
}

#[test]
fn the_answer_and_the_work_do_not_depend_on_the_threads() {
    let mut most_work = 0;
    for seed in 0..6 {
        let hard = generated(Generate::new(48).blocked(1960).solvable(seed % 2 == 0).seed(seed));
        let walked = generated(Generate::new(150).blocked(150 * 137).solvable(true).seed(seed));
        for board in [hard, walked] {
            let [one, three] = [1, 3].map(|threads| exact(&board).seed(seed).threads(threads).run().unwrap());
            assert_eq!(one, three);
            most_work = most_work.max(one.counters.placements.unwrap());
        }
    }
    assert!(most_work > 300_000, "no search was long enough to be shared: {most_work}");
    let board = generated(Generate::new(30).fixed(5).seed(1));
    assert_ne!(exact(&board).seed(1).run().unwrap().outcome, exact(&board).seed(2).run().unwrap().outcome);
}

#[test]
fn too_few_columns_for_some_rows_is_seen_at_once() {
    // Forty rows share 39 columns, which branching alone would take for ever to find.
    let board = open_where(80, |row, column| row >= 40 || column % 2 == 0 && column < 78);
    assert_eq!(exact(&board).run().unwrap().outcome, Outcome::NoSolution);
}

#[test]
fn count_and_list_take_a_large_board_with_few_open_squares() {
    for (size, each_row) in [(24, 8), (44, 7), (1000, 3)] {
        let board = generated(Generate::new(size).blocked(size * (size - each_row)).solvable(true).seed(5));
        let all = listed(&List::new(&board));
        assert!(!all.is_empty() && all.is_sorted_by(|a, b| a < b));
        all.iter().for_each(|solution| assert_valid(solution, size, size));
        assert_eq!(queens::count(&board), Ok(all.len() as u128));
        if size < 50 {
            assert_eq!(count_by(Method::Backtracking, &board), all.len() as u128);
        }
    }
    assert_eq!(count_by(Method::Propagation, &Board::new(13)), 73_712);
}

#[test]
fn a_long_list_keeps_its_order_from_batch_to_batch() {
    let first = |list: List<'_>| {
        let mut found = Vec::new();
        let mut keep = |queens| {
            found.push(queens);
            if found.len() < 10_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        list.run(|solution| keep(pairs(solution.queens()))).unwrap();
        found
    };
    let board = Board::new(21);
    assert!(first(List::new(&board)) == first(List::new(&board).algorithm(named("bitmask"))));
}

#[test]
fn a_stopped_search_never_says_that_there_is_no_solution() {
    let stop = Control::new().stop_when(&|| true);
    for board in [generated(Generate::new(40).excluded(30).seed(1)), generated(Generate::new(500_000).fixed(9).seed(1))]
    {
        assert_eq!(Solve::new(&board).control(stop).run().unwrap().outcome, Outcome::Stopped);
    }
}

#[test]
fn a_huge_board_is_completed_however_many_queens_are_fixed() {
    let size = 300_000;
    for free in [size, size * 9 / 10, size / 10, 300, 200, 50, 20, 0] {
        let board = generated(Generate::new(size).fixed(size - free).solvable(true).seed(1));
        let report = Solve::new(&board).seed(2).run().unwrap();
        assert_completes(&report.outcome, &board);
        assert_eq!(report.algorithm.name(), if free > 200 { "local-search" } else { "exact" });
    }
}

#[test]
fn local_search_finds_the_one_square_of_a_row_or_sees_that_it_has_none() {
    let mut board = Board::new(100_000);
    (1..100_000).for_each(|column| board.block(Square::new(50_000, column)).unwrap());
    assert_completes(&Solve::new(&board).run().unwrap().outcome, &board);
    board.exclude(Diagonal::Sum(50_000)).unwrap();
    assert_eq!(Solve::new(&board).run().unwrap().outcome, Outcome::NoSolution);
    assert_eq!(board.closed_line(), Some(Line::Row(Row(50_000))));
    assert_eq!(open_where(5, |_, column| column != 3).closed_line(), Some(Line::Column(Column(3))));
    assert_eq!(Board::new(u64::MAX).closed_line(), None);
}

#[test]
fn the_exact_solver_takes_over_when_local_search_stalls() {
    let board = open_where(300, |row, column| row > 2 || column == 10 || column == 20);
    assert_eq!(Solve::new(&board).algorithm(named("local-search")).run().unwrap().outcome, Outcome::GaveUp);
    let report = Solve::new(&board).run().unwrap();
    assert_eq!((report.algorithm.name(), report.outcome), ("exact", Outcome::NoSolution));
}

#[test]
fn a_board_that_would_not_fit_in_memory_is_refused() {
    let error = exact(&Board::new(10_000_000)).run().unwrap_err();
    assert!(matches!(error, SearchError::TooLarge { .. }) && error.to_string().contains("GB of memory"), "{error}");
}

#[test]
fn a_large_board_with_too_few_lines_is_refuted_without_a_search() {
    for size in [202, 246, 600] {
        let (mut light, mut cornered) = (Board::new(size), Board::new(size));
        (0..size).for_each(|half| light.exclude(queens::Diagonal::Sum(2 * i128::from(half))).unwrap());
        let corner = (0..=size / 2).flat_map(|row| (0..=size / 2).map(move |column| Square::new(row, column)));
        corner.for_each(|square| cornered.block(square).unwrap());
        for board in [light, cornered] {
            let report = Solve::new(&board).run().unwrap();
            assert_eq!((report.outcome, report.counters.placements), (Outcome::NoSolution, Some(0)), "n = {size}");
        }
    }
}
