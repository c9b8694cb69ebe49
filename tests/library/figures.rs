//! Published figures, which hold only if each method is the real one.

use std::ops::ControlFlow;

use queens::{Board, Counters, List, Solve, Symmetry};

use crate::reference::{listed, named, pairs};
use crate::trace::steps;

const ROW_BY_ROW: [&str; 4] = ["wirth", "stack", "recursive", "iterative"];

fn whole_search(name: &str, size: u64) -> Counters {
    List::new(&Board::new(size)).algorithm(named(name)).run(|_| ControlFlow::Continue(())).unwrap().counters
}

/// OEIS A319284.
#[test]
fn the_row_by_row_tree_of_eight_queens() {
    for name in ROW_BY_ROW.into_iter().chain(["bitmask"]) {
        let counters = whole_search(name, 8);
        assert_eq!(counters.placements, Some(2057 - 1), "{name}");
        assert_eq!(counters.tests, (name != "bitmask").then_some(15_720), "{name}");

        let mut by_level = [1, 0, 0, 0, 0, 0, 0, 0, 0];
        let (steps, _) = steps(&queens::Trace::new(&Board::new(8)).algorithm(named(name)).all(true));
        steps
            .iter()
            .filter(|step| step["event"] == "place")
            .for_each(|step| by_level[step["depth"].as_u64().unwrap() as usize] += 1);
        assert_eq!(by_level, [1, 8, 42, 140, 344, 568, 550, 312, 92], "{name}");
    }
    assert_eq!(whole_search("forward-checking", 8).placements, Some(1361 - 1));
}

/// OEIS A140450.
#[test]
fn tests_to_the_first_solution() {
    for name in ROW_BY_ROW {
        let counters = |size| Solve::new(&Board::new(size)).algorithm(named(name)).run().unwrap().counters;
        assert_eq!(
            (4..=10).map(|size| counters(size).tests.unwrap()).collect::<Vec<_>>(),
            [26, 15, 171, 42, 876, 333, 975]
        );
        assert_eq!(counters(8).placements, Some(113));
    }
}

/// Russell and Norvig: 14% solved in 4 steps and the rest stuck after 3; with sideways moves, 94%.
#[test]
fn hill_climbing_from_random_boards() {
    const RUNS: u64 = 10_000;
    let climb = |sideways| {
        let algorithm =
            named("hill-climbing").with_option("restarts", "0").unwrap().with_option("sideways", sideways).unwrap();
        let (mut runs, mut steps) = ([0.0; 2], [0.0; 2]);
        for seed in 0..RUNS {
            let report = Solve::new(&Board::new(8)).algorithm(algorithm.clone()).seed(seed).run().unwrap();
            let is_solved = usize::from(report.outcome.solution().is_some());
            runs[is_solved] += 1.0;
            steps[is_solved] += report.counters.steps.unwrap() as f64;
        }
        (runs[1] / RUNS as f64, (steps[1] / runs[1]).round(), (steps[0] / runs[0]).round())
    };
    let (solved, steps_to_solve, steps_to_stick) = climb("0");
    assert!((0.13..0.16).contains(&solved), "{solved}");
    assert_eq!((steps_to_solve, steps_to_stick), (4.0, 3.0));
    let (solved, ..) = climb("100");
    assert!((0.93..0.96).contains(&solved), "{solved}");
}

#[test]
fn the_images_of_the_distinct_solutions() {
    let images = |size| {
        let mut images = Vec::new();
        let board = Board::new(size);
        let listing = List::new(&board).algorithm(named("wirth")).unique(true).run(|solution| {
            images.push(Symmetry::ALL.len() / Board::with_queens(size, solution.queens()).unwrap().symmetries().len());
            ControlFlow::Continue(())
        });
        listing.unwrap();
        images.sort_unstable();
        images
    };
    assert_eq!(images(8), [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
    assert_eq!(images(5), [2, 8]);
}

#[test]
fn the_formula_holds_where_evens_then_odds_does_not() {
    for size in 4..=21u64 {
        let evens_then_odds: Vec<String> =
            (2..=size).step_by(2).chain((1..=size).step_by(2)).map(|column| column.to_string()).collect();
        let fails = evens_then_odds.join(" ").parse::<Board>().unwrap().conflicts().next().is_some();
        assert_eq!(fails, [8, 9, 14, 15, 20, 21].contains(&size));
        let report = Solve::new(&Board::new(size)).algorithm(named("explicit")).run().unwrap();
        crate::reference::assert_valid(&pairs(report.outcome.solution().unwrap().queens()), size, size);
    }
}

#[test]
fn arrangements_of_fewer_queens_are_reported_once() {
    let board = Board::new(8);
    for (name, most) in [
        ("generate-and-test", 4),
        ("head-first", 4),
        ("tail-first", 5),
        ("naive-blind", 5),
        ("safe-blind", 8),
        ("forward-checking", 8),
    ] {
        for (queens, expected) in (0..=most).zip([1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92]) {
            assert_eq!(listed(&List::new(&board).queens(queens).algorithm(named(name))).len(), expected, "{name}");
        }
    }
}

/// The sets of squares, and the boards with a queen in each column.
#[test]
fn the_blind_searches_try_every_configuration() {
    assert_eq!(whole_search("naive-blind", 5).attempts, Some(53_130));
    assert_eq!(whole_search("column-blind", 6).attempts, Some(46_656));
}
