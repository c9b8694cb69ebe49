//! What must hold for every algorithm in the registry.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;
use queens::{Algorithm, Board, Control, List, Outcome, SearchError, Solve, Square, Trace};

use crate::reference::{any_board, assert_valid, classes, listed, named, pairs, seeded, solutions};

/// A size at which a run takes milliseconds.
fn easy_size(algorithm: &Algorithm) -> u64 {
    match algorithm.name() {
        "generate-and-test" | "head-first" => 5,
        "random" | "naive-blind" | "tail-first" => 6,
        "column-blind" => 7,
        _ if algorithm.is_complete() => 9,
        "textbook-hill-climbing" => 10,
        "random-safe" | "genetic" | "beam" | "textbook-annealing" => 24,
        _ => 60,
    }
}

fn complete() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().filter(Algorithm::is_complete)
}

#[test]
fn the_registry_has_them_all() {
    assert_eq!((Algorithm::all().count(), complete().count()), (28, 15));
    let numbered: Vec<_> = (0..8).map(|number| named(&number.to_string()).name()).collect();
    let expected =
        ["random", "random-safe", "naive-blind", "column-blind", "safe-blind", "repair", "population", "explicit"];
    assert_eq!(numbered, expected);
    for algorithm in Algorithm::all() {
        assert_eq!(named(algorithm.name()), algorithm);
        assert!(!algorithm.summary().is_empty() && !algorithm.pseudocode().is_empty());
    }
    assert_eq!(named("Min_Conflicts").name(), "min-conflicts");
}

#[test]
fn each_solves_the_sizes_within_its_reach() {
    for algorithm in Algorithm::all() {
        for (size, seed) in (4..=easy_size(&algorithm)).flat_map(|size| [(size, 1u64), (size, 2)]) {
            // The textbook's two make one try, so the restarts are made here.
            let (board, tries) = (Board::new(size), if algorithm.name().starts_with("textbook") { 500 } else { 1 });
            let solve =
                |again: u64| Solve::new(&board).algorithm(algorithm.clone()).seed(seed + 2 * again).run().unwrap();
            let report = (0..tries).map(solve).find(|report| report.outcome != Outcome::GaveUp).unwrap();
            let solution = report.outcome.solution().unwrap_or_else(|| panic!("{algorithm} at {size}"));
            assert_valid(&pairs(solution.queens()), size, size);
            let kept = report.counters.named().filter(|(_, value)| value.is_some()).map(|(name, _)| name);
            assert!(kept.eq(algorithm.counters()), "{algorithm}");
        }
    }
}

#[test]
fn local_search_scales() {
    for (name, size) in
        [("swap", 1_000_000), ("min-conflicts", 100_000), ("repair", 1000), ("population", 300), ("annealing", 150)]
    {
        let report = Solve::new(&Board::new(size)).algorithm(named(name)).seed(1).run().unwrap();
        assert_valid(&pairs(report.outcome.solution().unwrap().queens()), size, size);
    }
}

#[test]
fn on_the_smallest_boards_none_hangs_or_claims_what_it_has_not_proved() {
    let restarting = named("safe-blind").with_option("on-dead-end", "restart").unwrap();
    for algorithm in Algorithm::all().chain([restarting]) {
        let outcome = |size| Solve::new(&Board::new(size)).algorithm(algorithm.clone()).run().unwrap().outcome;
        for size in [0, 1] {
            assert_valid(&pairs(outcome(size).solution().unwrap().queens()), size, size);
        }
        let is_proof = algorithm.is_complete() || algorithm.name() == "explicit";
        for size in [2, 3] {
            assert_eq!(outcome(size), if is_proof { Outcome::NoSolution } else { Outcome::GaveUp }, "{algorithm}");
        }
    }
}

#[test]
fn complete_algorithms_give_the_same_solutions_of_an_empty_board() {
    for algorithm in complete() {
        for board in (0..=easy_size(&algorithm)).map(Board::new) {
            let mut found = listed(&List::new(&board).algorithm(algorithm.clone()).seed(1));
            let keeps_order = ["wirth", "stack", "recursive", "iterative", "bitmask"].contains(&algorithm.name());
            assert!(!keeps_order || found.is_sorted(), "{algorithm}");
            found.sort();
            assert_eq!(found, listed(&List::new(&board)), "{algorithm} at {}", board.size());
        }
    }
}

#[test]
fn fixed_queens_on_a_wide_board() {
    let solution = Solve::new(&Board::new(60)).seed(5).run().unwrap().outcome.solution().unwrap().clone();
    for (unfilled, names) in [
        (5, complete().collect::<Vec<_>>()),
        (18, ["stack", "bitmask", "forward-checking", "dancing-links"].map(named).into()),
    ] {
        let board =
            Board::with_queens(60, solution.queens().filter(|queen| queen.row.0 * 37 % 60 >= unfilled)).unwrap();
        for algorithm in names {
            let mut found = listed(&List::new(&board).algorithm(algorithm.clone()));
            found.sort();
            assert!(found.contains(&pairs(solution.queens())));
            assert_eq!(found, listed(&List::new(&board)), "{algorithm}");
        }
    }
}

#[test]
fn a_seed_repeats_a_run_and_a_drawn_one_is_reported() {
    for algorithm in Algorithm::all() {
        let board = Board::new(easy_size(&algorithm).min(12));
        let solve = || Solve::new(&board).algorithm(algorithm.clone());
        let drawn = solve().run().unwrap();
        assert_eq!(drawn.seed.is_some(), algorithm.is_random());
        let again = solve().seed(drawn.seed.unwrap_or(0)).run().unwrap();
        assert_eq!((&again.outcome, again.counters), (&drawn.outcome, drawn.counters), "{algorithm}");
        let runs = [1, 2, 3, 4].map(|seed| solve().seed(seed).run().map(|report| (report.outcome, report.counters)));
        assert_eq!(runs.iter().any(|run| *run != runs[0]), algorithm.is_random(), "{algorithm}");
    }
}

#[test]
fn a_method_gives_up_when_its_restarts_are_used() {
    for (name, options) in [
        ("hill-climbing", &[("restarts", "2")][..]),
        ("min-conflicts", &[("restarts", "2"), ("max-steps", "0")]),
        ("annealing", &[("restarts", "2"), ("stage", "1")]),
    ] {
        let algorithm =
            options.iter().fold(named(name), |algorithm, (name, value)| algorithm.with_option(name, value).unwrap());
        let report = Solve::new(&Board::new(200)).algorithm(algorithm).seed(1).run().unwrap();
        assert_eq!((report.outcome, report.counters.local_optima), (Outcome::GaveUp, Some(3)), "{name}");
    }
    let genetic = named("genetic").with_option("generations", "3").unwrap().with_option("population", "7").unwrap();
    let report = Solve::new(&Board::new(200)).algorithm(genetic).run().unwrap();
    assert_eq!((report.outcome, report.counters.attempts), (Outcome::GaveUp, Some(21)));
}

#[test]
fn each_stops_when_told_and_keeps_its_counters() {
    for algorithm in Algorithm::all().filter(|algorithm| algorithm.name() != "explicit") {
        let size = match algorithm.name() {
            "bitmask" => 64,
            "safe-blind" | "forward-checking" | "least-constraining" | "arc-consistency" | "dancing-links" => 200,
            _ if algorithm.is_complete() => 1024,
            _ => 3_000_000,
        };
        let asked = AtomicUsize::new(0);
        let stop = || asked.fetch_add(1, Ordering::Relaxed) >= 20;
        let board = Board::new(size);
        let report = Solve::new(&board)
            .algorithm(algorithm.clone())
            .seed(1)
            .control(Control::new().stop_when(&stop))
            .run()
            .unwrap();
        assert_eq!((report.outcome, asked.into_inner()), (Outcome::Stopped, 21), "{algorithm}");
        assert_eq!(report.counters.named().filter(|(_, value)| value.is_some()).count(), algorithm.counters().count());
    }
}

#[test]
fn a_size_that_would_overflow_the_stack_or_the_memory_is_refused() {
    let refusal = |algorithm: &Algorithm, size| match Solve::new(&Board::new(size)).algorithm(algorithm.clone()).run() {
        Err(error @ SearchError::TooLarge { .. }) => error.to_string(),
        other => panic!("{algorithm} at {size}: {other:?}"),
    };
    for algorithm in Algorithm::all() {
        assert!(refusal(&algorithm, u64::MAX).contains("up to"));
    }
    for algorithm in complete().filter(|algorithm| !["stack", "iterative"].contains(&algorithm.name())) {
        assert!(refusal(&algorithm, 1025).contains("swap"));
    }
    assert!(
        refusal(&named("genetic").with_option("population", "1000000000000").unwrap(), 1000).contains("GB of memory")
    );
}

/// A test's thread has the usual 2 MB of stack.
#[test]
fn the_deepest_recursion_fits_the_stack() {
    let (size, mut deepest) = (1024, 0);
    for name in ["generate-and-test", "head-first", "naive-blind", "column-blind"] {
        let trace = Trace::new(&Board::new(size)).algorithm(named(name)).run(|step| {
            deepest = serde_json::to_value(step).unwrap()["depth"].as_u64().unwrap_or(0);
            if deepest == size { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((trace.unwrap().outcome, deepest), (Outcome::Stopped, size));
    }
    let only = queens::solve(&Board::new(size)).unwrap().unwrap();
    let columns: Vec<u64> = only.queens().map(|queen| queen.column.0).collect();
    let board = crate::reference::open_where(size, |row, column| columns[row as usize] == column);
    for name in ["wirth", "recursive", "forward-checking", "least-constraining", "arc-consistency", "dancing-links"] {
        let report = Trace::new(&board).algorithm(named(name)).run(|_| ControlFlow::Continue(())).unwrap();
        assert_eq!(report.outcome.solution(), Some(&only), "{name}");
    }
}

#[test]
fn one_that_cannot_take_a_board_names_one_that_can() {
    let constrained = Board::with_queens(5, [Square::new(0, 0)]).unwrap();
    for algorithm in Algorithm::all() {
        let results = [(&constrained, 5), (&Board::new(5), 3)]
            .map(|(board, queens)| (Solve::new(board).queens(queens).algorithm(algorithm.clone()).run(), queens));
        assert_eq!(results[0].0.is_ok(), algorithm.is_complete());
        for (result, queens) in results {
            match result {
                Ok(report) => assert_valid(&pairs(report.outcome.solution().unwrap().queens()), 5, queens),
                Err(error) => assert!(error.to_string().contains("forward-checking"), "{error}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn complete_algorithms_agree_with_brute_force(board in any_board(7, 1), spare_rows in prop_oneof![Just(0u64), 0..7u64], seed: u64) {
        let queens = board.size().saturating_sub(spare_rows).max(board.queen_count());
        let expected = solutions(&board, queens as usize);
        let to_place = queens - board.queen_count();
        for algorithm in complete().filter(|algorithm| to_place < easy_size(algorithm)) {
            let takes_fewer = Solve::new(&Board::new(2)).queens(1).algorithm(algorithm.clone()).run().is_ok();
            if queens >= board.size() || takes_fewer {
                let list = List::new(&board).queens(queens).algorithm(algorithm.clone()).seed(seed);
                let [mut all, mut unique] = [listed(&list), listed(&list.clone().unique(true))];
                all.sort();
                unique.sort();
                prop_assert_eq!(&all, &expected, "{}", algorithm);
                prop_assert_eq!(unique, classes(&board, &expected), "{}", algorithm);
            }
        }
    }
}
