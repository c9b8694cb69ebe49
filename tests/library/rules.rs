//! The torus, superqueens and regions, against published counts and a brute-force solver.

use std::collections::BTreeSet;
use std::sync::Mutex;

use proptest::collection::vec;
use proptest::prelude::*;
use queens::{
    Algorithm, Board, Control, Count, Estimate, Grader, Kernel, List, Method, Outcome, Regions, Rules, SearchError,
    Solve, Square, Symmetry, Trace,
};

use crate::reference::{Queens, any_board, assert_valid, listed, named, pairs, seeded};

pub fn under(rules: Rules, size: u64) -> Board {
    Board::new(size).with_rules(rules).unwrap()
}

pub fn square((row, column): (i64, i64)) -> Square {
    Square::new(row as u64, column as u64)
}

/// The first rule that two queens break, written out from the definitions.
pub fn broken(board: &Board, a: (i64, i64), b: (i64, i64)) -> Option<&'static str> {
    let (size, rules, down, across) = (board.size() as i64, board.rules(), a.0 - b.0, a.1 - b.1);
    let same = |x: i64, y: i64| if rules.is_torus() { (x - y) % size == 0 } else { x == y };
    let is_about = |x: i64, y: i64| same(x, y) || same(x, -y);
    let mut tests = vec![("row", down == 0), ("column", across == 0)];
    tests.extend(match rules.regions() {
        Some(regions) => vec![
            ("region", regions.number_at(square(a)) == regions.number_at(square(b))),
            ("touch", down.abs() == 1 && across.abs() == 1),
        ],
        None => {
            let is_leap = is_about(down, 1) && is_about(across, 2) || is_about(down, 2) && is_about(across, 1);
            vec![
                ("diagonal", down.abs() == across.abs()),
                ("wrapped-diagonal", is_about(down, across)),
                ("knight", rules.is_superqueens() && is_leap),
            ]
        }
    });
    tests.into_iter().find(|&(_, is_broken)| is_broken).map(|(name, _)| name)
}

/// In lexicographic order, where a row with no queen comes last.
pub fn brute_force(board: &Board, queens: usize) -> Vec<Queens> {
    fn extend(board: &Board, row: i64, chosen: &mut Queens, queens: usize, found: &mut Vec<Queens>) {
        let size = board.size() as i64;
        if chosen.len() > queens || chosen.len() + ((size - row) as usize) < queens {
            return;
        }
        if row == size {
            return found.push(chosen.clone());
        }
        let fixed: Queens = pairs(board.queens().filter(|queen| queen.row.0 == row as u64));
        for here in (0..size).map(|column| (row, column)) {
            let is_safe = chosen.iter().all(|&queen| broken(board, queen, here).is_none());
            if is_safe && board.allows(square(here)) && fixed.iter().all(|&queen| queen == here) {
                chosen.push(here);
                extend(board, row + 1, chosen, queens, found);
                chosen.pop();
            }
        }
        if fixed.is_empty() {
            extend(board, row + 1, chosen, queens, found);
        }
    }
    let mut found = Vec::new();
    extend(board, 0, &mut Vec::new(), queens, &mut found);
    found
}

/// Scattered regions, or stripes, which keep some symmetries.
fn any_regions(size: u64) -> impl Strategy<Value = Rules> {
    (vec(0..size, (size * size) as usize), 0..4).prop_map(move |(marks, style)| {
        let mark = |row: u64, column: u64| match style {
            0 => (row + column) % size,
            1 => row,
            _ if row == column => row,
            _ => marks[(row * size + column) as usize],
        };
        let rows = (0..size).map(|row| (0..size).map(|column| mark(row, column)).collect::<Vec<_>>());
        Rules::Regions(Regions::new(rows).unwrap())
    })
}

pub fn any_ruled_board(max_size: u64, max_queens: usize) -> impl Strategy<Value = Board> {
    any_board(max_size, max_queens).prop_flat_map(|board| {
        let others = prop::sample::select(vec![Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens]);
        prop_oneof![others, any_regions(board.size())].prop_map(move |rules| board.clone().with_rules(rules).unwrap())
    })
}

/// Sizes at which the rules have solutions, with a few of one's queens, and blocked squares that may be symmetric.
pub fn any_live_board() -> impl Strategy<Value = Board> {
    let kinds = vec![
        (Rules::Torus, 7),
        (Rules::Torus, 11),
        (Rules::Superqueens, 10),
        (Rules::Superqueens, 11),
        (Rules::TorusSuperqueens, 11),
    ];
    let parts = (prop::sample::select(kinds), any::<u64>(), vec(0..7usize, 0..3), vec((0..7u64, 0..7u64), 0..4));
    (parts, 0..8usize).prop_map(|(((rules, size), seed, rows, blocked), symmetry)| {
        let mut board = under(rules, size);
        let outcome = Solve::new(&board).seed(seed).run().unwrap().outcome;
        let queens: Vec<Square> = outcome.solution().unwrap().queens().collect();
        rows.into_iter().for_each(|row| board.place(queens[row]).unwrap());
        for mut square in blocked.into_iter().map(|(row, column)| Square::new(row, column)) {
            for _ in 0..4 {
                board.block(square).unwrap();
                square = Symmetry::ALL[symmetry].apply(square, size).unwrap();
            }
        }
        board
    })
}

pub fn classes(board: &Board, solutions: &[Queens]) -> Vec<Queens> {
    let puzzle = |board: &Board| {
        let (size, queens) = (board.size() as i64, pairs(board.queens()));
        let mut open: Queens = (0..size * size).map(|index| (index / size, index % size)).collect();
        open.retain(|&it| board.allows(square(it)) && queens.iter().all(|&queen| broken(board, queen, it).is_none()));
        (queens, open, board.rules().clone())
    };
    let symmetries: Vec<_> =
        Symmetry::ALL.into_iter().filter(|&it| puzzle(&board.transformed(it)) == puzzle(board)).collect();
    let image = |solution: &Queens, symmetry| {
        let queens = Board::with_queens(board.size(), solution.iter().copied().map(square)).unwrap();
        pairs(queens.transformed(symmetry).queens())
    };
    let first = |solution| symmetries.iter().map(|&symmetry| image(solution, symmetry)).min().unwrap();
    solutions.iter().map(first).collect::<BTreeSet<_>>().into_iter().collect()
}

fn assert_searches_agree(board: &Board, queens: u64, seed: u64) {
    let (expected, count) = (brute_force(board, queens as usize), Count::new(board).queens(queens));
    assert_eq!(count.run().unwrap().solutions, expected.len() as u128);
    assert_eq!(count.clone().method(Method::Backtracking).run().unwrap().solutions, expected.len() as u128);
    assert_eq!(listed(&List::new(board).queens(queens)), expected);
    let firsts = classes(board, &expected);
    assert_eq!(count.unique(true).run().unwrap().solutions, firsts.len() as u128);
    assert_eq!(listed(&List::new(board).queens(queens).unique(true)), firsts);
    let solve = Solve::new(board).queens(queens);
    for solve in [solve.clone(), solve.seed(seed)] {
        match solve.run().unwrap().outcome {
            Outcome::Solved(solution) => assert!(expected.contains(&pairs(solution.queens()))),
            other => assert_eq!((other, expected.len()), (Outcome::NoSolution, 0)),
        }
    }
    assert!(board.closed_line().is_none() || queens < board.size() || expected.is_empty());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_pair_in_conflict_is_named_once_by_its_first_rule(board in any_ruled_board(9, 6)) {
        let queens = pairs(board.queens());
        let all = queens.iter().flat_map(|&a| queens.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        let expected: Vec<_> = all.filter_map(|(a, b)| Some((vec![a, b], broken(&board, a, b)?))).collect();
        let mut found: Vec<_> = board.conflicts().map(|it| (pairs(it.queens().into_iter()), it.kind())).collect();
        found.retain(|(queens, _)| queens.len() == 2);
        found.sort();
        prop_assert_eq!(queens::check(&board).attacking_pairs, expected.len() as u64);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn searches_match_brute_force(board in any_ruled_board(7, 1), fewer in 0..6u64, seed: u64) {
        let queens = board.size().saturating_sub(fewer.saturating_sub(3)).max(board.queen_count());
        assert_searches_agree(&board, queens, seed);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn searches_match_brute_force_where_solutions_are_rare(board in any_live_board(), seed: u64) {
        assert_searches_agree(&board, board.size(), seed);
    }
}

#[test]
fn counts_match_the_published_ones() {
    // OEIS A051906 and A051223.
    let torus = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140_692, 0, 820_496];
    let superqueens = [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32_516, 202_900];
    for (rules, counts) in [(Rules::Torus, &torus[..]), (Rules::Superqueens, &superqueens)] {
        for (size, &expected) in (1..).zip(counts) {
            assert_eq!(queens::count(&under(rules.clone(), size)), Ok(expected), "{rules}, n = {size}");
        }
    }
}

#[test]
fn superqueens_on_the_torus_are_counted_alike_with_and_without_symmetry() {
    for size in [5, 7, 11, 13, 17] {
        let (whole, mut pinned) = (under(Rules::TorusSuperqueens, size), under(Rules::TorusSuperqueens, size));
        pinned.place(Square::new(1, 2)).unwrap();
        let through_one_square = Count::new(&pinned).method(Method::Backtracking).run().unwrap().solutions;
        assert_eq!(queens::count(&whole), Ok(u128::from(size) * through_one_square), "n = {size}");
    }
}

#[test]
fn a_long_count_tells_its_progress_and_can_be_stopped() {
    let stripes = Regions::new((0..20).map(|row| [row; 20])).unwrap();
    for board in [under(Rules::Torus, 23), under(Rules::Superqueens, 20), under(Rules::Regions(stripes), 20)] {
        let told = Mutex::new(Vec::new());
        let (tell, stop) = (|done| told.lock().unwrap().push(done), || told.lock().unwrap().len() > 3);
        let control = Control::new().on_progress(&tell).stop_when(&stop);
        assert_eq!(Count::new(&board).control(control).run(), Err(SearchError::Stopped));
        assert!(told.lock().unwrap().is_sorted());
    }
}

#[test]
fn an_estimate_keeps_the_rules() {
    let estimate = Estimate::of(Count::new(&under(Rules::Superqueens, 14))).samples(30).seed(1).run().unwrap();
    assert!(estimate.at_least < 5180.0 && estimate.at_most.is_some_and(|most| (5180.0..10_000.0).contains(&most)));
}

#[track_caller]
fn assert_solved(board: &Board, solve: Solve<'_>) {
    let queens = pairs(solve.run().unwrap().outcome.solution().expect("a solution").queens());
    let size = board.size();
    assert_valid(&queens, size, size);
    for sign in [1, -1].into_iter().filter(|_| board.rules().is_torus()) {
        let lines: BTreeSet<_> =
            queens.iter().map(|(row, column)| (row + sign * column).rem_euclid(size as i64)).collect();
        assert_eq!(lines.len(), queens.len());
    }
    for (row, ahead) in (0..queens.len()).flat_map(|row| [(row, 1), (row, 2)]).filter(|_| size > 2) {
        assert_eq!(broken(board, queens[row], queens[(row + ahead) % queens.len()]), None);
    }
    assert!(board.queens().all(|queen| square(queens[queen.row.0 as usize]) == queen));
    assert!(queens.iter().all(|&queen| board.allows(square(queen))));
}

#[test]
fn a_torus_is_solved_at_any_size_that_is_coprime_to_six() {
    for (size, rules) in (1..=130).flat_map(|size| [(size, Rules::Torus), (size, Rules::TorusSuperqueens)]) {
        let board = under(rules.clone(), size);
        if size % 2 == 0 || size % 3 == 0 || rules.is_superqueens() && matches!(size, 5 | 7) {
            assert_eq!(queens::solve(&board), Ok(None), "{rules}, n = {size}");
        } else {
            assert_solved(&board, Solve::new(&board));
            assert_solved(&board, Solve::new(&board).seed(size));
        }
    }
    let widest = queens::solve(&under(Rules::Torus, u64::MAX - 2)).unwrap().unwrap();
    assert_eq!(widest.queens().next_back(), Some(Square::new(u64::MAX - 3, u64::MAX - 4)));
    assert_eq!(queens::solve(&under(Rules::Torus, u64::MAX)), Ok(None));
    assert_eq!(queens::count(&under(Rules::Torus, 1 << 40)), Ok(0));
}

#[test]
fn a_line_is_fitted_to_a_large_torus_with_constraints() {
    let mut board = under(Rules::TorusSuperqueens, 1009);
    (0..50).for_each(|index| board.block(Square::new(index, 3 * index)).unwrap());
    board.exclude(queens::Diagonal::Sum(1001)).unwrap();
    for queen in [Square::new(500, 7), Square::new(20, 900)] {
        assert_solved(&board, Solve::new(&board));
        board.place(queen).unwrap();
    }
}

#[test]
fn superqueens_are_solved_at_small_and_large_sizes() {
    for size in (10..=30).chain([64, 100, 201, 1000, 100_000]) {
        let mut board = under(Rules::Superqueens, size);
        assert_solved(&board, Solve::new(&board));
        if size > 30 {
            (0..size / 8).for_each(|index| board.place(Square::new(index, 4 * index)).unwrap());
            assert_solved(&board, Solve::new(&board).seed(size));
        }
    }
}

#[test]
fn regions_that_too_few_rows_hold_are_refuted_at_any_size() {
    // Twenty regions lie within the first nineteen rows.
    let mark = |row: u64, column: u64| if row < 19 { column / 2 } else { 20 + column / 2 };
    let regions = Regions::new((0..40).map(|row| (0..40).map(move |column| mark(row, column)))).unwrap();
    let board = under(Rules::Regions(regions), 40);
    assert_eq!((queens::solve(&board), queens::count(&board)), (Ok(None), Ok(0)));
}

#[test]
fn a_grader_judges_by_the_puzzles_rules() {
    let puzzle =
        under(Rules::Regions(Regions::new(["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"].map(str::chars)).unwrap()), 5);
    let mut grader = Grader::new(&puzzle, None).unwrap();
    assert!(grader.add(&"2 4 1 5 3".parse().unwrap(), 1));
    let torus = under(Rules::Torus, 7);
    assert!(!Grader::new(&torus, None).unwrap().add(&"2 4 1 7 5 3 6".parse().unwrap(), 1));
    assert_eq!(grader.finish(0, Control::new()).unwrap().solutions, 14);
}

#[test]
fn what_cannot_honour_a_rule_refuses_it_by_name() {
    let board = under(Rules::Torus, 7);
    let count = Count::new(&board);
    let mut errors = vec![
        count.clone().method(Method::ColourSplit).run().unwrap_err(),
        count.clone().method(Method::Bitmask).run().unwrap_err(),
        count.kernel(Kernel::Gpu).run().unwrap_err(),
        Trace::new(&board).run(|_| std::ops::ControlFlow::Continue(())).unwrap_err(),
    ];
    let algorithms = Algorithm::all().chain([named("local-search")]);
    errors.extend(algorithms.map(|algorithm| Solve::new(&board).algorithm(algorithm).run().unwrap_err()));
    errors
        .iter()
        .for_each(|error| assert!(error.to_string().contains("can't honour the rules of the torus"), "{error}"));
}

#[test]
fn a_grid_that_is_not_regions_is_told_why() {
    let why = |rows: &[&str]| Regions::new(rows.iter().map(|row| row.chars())).unwrap_err().to_string();
    assert_eq!(why(&["AAB", "AAB", "BBB"]), "a 3 x 3 grid needs 3 regions, and this has 2: A B");
    assert!(
        why(&["AB", "A"]).contains("row 2") && why(&["<b", "<b"]).contains("can't mark") && why(&[]).contains("a row")
    );
    assert!(Regions::new(std::iter::repeat(std::iter::repeat(1))).unwrap_err().to_string().contains("up to 64"));
    assert!(Board::new(3).with_rules(Rules::Regions(Regions::new([[1, 2], [1, 2]]).unwrap())).is_err());
}
