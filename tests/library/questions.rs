//! Symmetric solutions, heat maps, ranks and samples, against published counts and a brute-force solver.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use queens::notation::Format;
use queens::{Board, Control, Count, Kernel, List, Regions, Rules, SearchError, Solution, Square, Symmetry};

use crate::reference::{Queens, any_board, listed, pairs, seeded};
use crate::rules::{any_live_board, any_ruled_board, brute_force, classes, square, under};

fn image(queens: &Queens, symmetry: Symmetry, size: u64) -> Queens {
    let mut image = pairs(queens.iter().map(|&queen| symmetry.apply(square(queen), size).unwrap()));
    image.sort_unstable();
    image
}

fn queens_of(solutions: &[Solution]) -> Vec<Queens> {
    solutions.iter().map(|solution| pairs(solution.queens())).collect()
}

fn assert_answers_agree(board: &Board, queens: u64, seed: u64) {
    let (size, all) = (board.size(), brute_force(board, queens as usize));
    let count = if queens == size { Count::new(board) } else { Count::new(board).queens(queens) };
    let firsts = classes(board, &all);

    let report = count.by_symmetry().unwrap();
    let kept = |turn| all.iter().filter(|&solution| image(solution, turn, size) == *solution).count() as u128;
    assert_eq!((report.solutions, report.classes), (all.len() as u128, firsts.len() as u128));
    assert_eq!((report.half_turn, report.quarter_turn), (kept(Symmetry::Rotate180), kept(Symmetry::Rotate90)));
    let class = |first| report.symmetries.iter().map(|&turn| image(first, turn, size)).collect::<BTreeSet<_>>();
    let of_size = |members| firsts.iter().filter(|first| class(first).len() == usize::from(members)).count() as u128;
    assert_eq!(report.classes_by_size, [1, 2, 4, 8].map(|members| (members, of_size(members))));

    let mut expected = vec![vec![0; size as usize]; size as usize];
    all.iter().flatten().for_each(|&(row, column)| expected[row as usize][column as usize] += 1);
    assert_eq!(count.by_square().unwrap().rows().map(Vec::from_iter).collect::<Vec<_>>(), expected);

    for (unique, list) in [(false, &all), (true, &firsts)] {
        let count = count.clone().unique(unique);
        assert_eq!(count.unrank(list.len() as u128 + 1), Ok(None));
        let sample = count.sample(5, Some(seed)).unwrap();
        assert_eq!((sample.total, sample.solutions.len()), (list.len() as u128, if list.is_empty() { 0 } else { 5 }));
        for solution in sample.solutions {
            let rank = list.iter().position(|listed| *listed == pairs(solution.queens())).unwrap();
            let members = if unique { class(&list[rank]) } else { BTreeSet::from([list[rank].clone()]) };
            let member = members.last().unwrap().iter().copied().map(square);
            assert_eq!(count.rank(member), Ok(Some(rank as u128 + 1)));
            assert_eq!(count.unrank(rank as u128 + 1), Ok(Some(solution)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn plain_boards_agree_with_brute_force(board in any_board(8, 1), seed: u64) {
        assert_answers_agree(&board, board.size().max(board.queen_count()), seed);
    }

    #[test]
    fn boards_under_other_rules_agree_with_brute_force(board in any_ruled_board(7, 1), seed: u64) {
        assert_answers_agree(&board, board.size().max(board.queen_count()), seed);
    }

    #[test]
    fn fewer_queens_agree_with_brute_force(
        board in prop_oneof![any_board(6, 1), any_ruled_board(6, 1)],
        added in 0..5u64,
        seed: u64,
    ) {
        assert_answers_agree(&board, board.queen_count() + added, seed);
    }
}

proptest! {
    #![proptest_config(seeded(15))]

    #[test]
    fn the_torus_and_superqueens_agree_with_brute_force(board in any_live_board(), seed: u64) {
        assert_answers_agree(&board, board.size(), seed);
    }
}

#[test]
fn the_smallest_boards_agree_with_brute_force() {
    for (size, queens) in (0..=4).flat_map(|size| (0..=size + 1).map(move |queens| (size, queens))) {
        assert_answers_agree(&Board::new(size), queens, 0);
        assert_answers_agree(&under(Rules::Torus, size), queens, 0);
    }
}

#[test]
fn under_regions_a_mirror_can_keep_a_solution() {
    let regions = |size: u64, mark: fn(u64, u64) -> u64| {
        let rows = (0..size).map(|row| (0..size).map(move |column| mark(row, column)));
        under(Rules::Regions(Regions::new(rows).unwrap()), size)
    };
    // Each region is its own image in one diagonal mirror, or has another for its image.
    for board in [regions(7, |row, column| (row + column) % 7), regions(7, |row, column| (7 + row - column) % 7)] {
        assert!(brute_force(&board, 7).iter().any(|queens| image(queens, Symmetry::Transpose, 7) == *queens
            || image(queens, Symmetry::AntiTranspose, 7) == *queens));
        [3, 4, 7].into_iter().for_each(|queens| assert_answers_agree(&board, queens, 0));
    }
    // These have all eight symmetries, and both diagonal mirrors keep a queen on each end of a diagonal.
    let board = regions(4, |row, column| row / 2 * 2 + column / 2);
    assert!(Count::new(&board).queens(2).by_symmetry().unwrap().classes_by_size[1].1 > 0);
    (0..=4).for_each(|queens| assert_answers_agree(&board, queens, 0));
}

#[test]
fn symmetric_solutions_match_the_published_counts() {
    for line in include_str!("../data/known-counts.csv").lines().skip(1).take(16) {
        let known: Vec<u128> = line.split(',').map(|field| field.parse().unwrap()).collect();
        let report = Count::new(&Board::new(known[0] as u64)).by_symmetry().unwrap();
        assert_eq!([report.solutions, report.classes, report.half_turn, report.quarter_turn], known[1..]);
        let members = report.classes_by_size.map(|(size, classes)| u128::from(size) * classes);
        assert_eq!(members.iter().sum::<u128>(), report.solutions);
    }
}

#[test]
fn every_row_and_column_of_a_heat_map_sums_to_the_count() {
    for (board, total) in
        [(Board::new(14), 365_596), (under(Rules::Torus, 13), 4524), (under(Rules::Superqueens, 13), 1876)]
    {
        let (heat, size) = (Count::new(&board).by_square().unwrap(), board.size());
        assert_eq!(heat.solutions(), total);
        for line in 0..size {
            assert_eq!((0..size).map(|column| heat.at(Square::new(line, column))).sum::<u128>(), total);
            assert_eq!((0..size).map(|row| heat.at(Square::new(row, line))).sum::<u128>(), total);
            // Some of a line's numbers come from its sum, so they are also counted apart.
            let (mut with_queen, square) = (board.clone(), Square::new(line, size / 2));
            with_queen.place(square).unwrap();
            assert_eq!(Ok(heat.at(square)), queens::count(&with_queen));
        }
    }
}

#[test]
fn a_heat_map_is_drawn_with_its_numbers_and_holds_its_puzzle() {
    let mut board = under(Rules::Torus, 7);
    board.block(Square::new(0, 0)).unwrap();
    let heat = Count::new(&board).by_square().unwrap();
    for format in [Format::Svg, Format::Png, Format::Tikz] {
        let mut picture = Vec::new();
        heat.draw(&mut picture, format).unwrap();
        assert_eq!(queens::notation::read(&picture[..]).unwrap().board, board);
        assert_eq!(String::from_utf8_lossy(&picture).contains("of 24 solutions (on the torus)"), format != Format::Png);
    }
    assert!(heat.draw(Vec::new(), Format::Fen).is_err());
}

#[test]
fn a_class_is_ranked_where_the_walk_reaches_a_full_board() {
    let mut board = Board::new(5);
    board.block(Square::parse("c2", 5).unwrap()).unwrap();
    let answer: Board = "1 4 2 5 3".parse().unwrap();
    assert_eq!(Count::new(&board).unique(true).rank(answer.queens()), Ok(Some(2)));
}

#[test]
fn ranks_and_solutions_are_inverses_where_the_list_is_too_long_to_visit() {
    let board = Board::new(14);
    for (unique, total) in [(false, 365_596), (true, 45_752)] {
        let (count, mut last) = (Count::new(&board).unique(unique), Vec::new());
        for rank in [1, total / 7, total / 2, total / 2 + 1, total - 5000, total] {
            let solution = count.unrank(rank).unwrap().unwrap();
            assert_eq!(count.rank(solution.queens()), Ok(Some(rank)));
            assert!(std::mem::replace(&mut last, pairs(solution.queens())) < last);
        }
        assert_eq!(count.unrank(total + 1), Ok(None));
    }
    assert_eq!(Count::new(&board).unrank(u128::MAX), Ok(None));
}

#[test]
fn an_early_solution_of_a_large_board_needs_no_count_of_it() {
    let (board, rank) = (Board::new(22), 7000);
    let solution = List::new(&board).solutions().unwrap().nth(rank - 1).unwrap().unwrap();
    assert_eq!(Count::new(&board).rank(solution.queens()), Ok(Some(rank as u128)));
    assert_eq!(Count::new(&board).unrank(rank as u128), Ok(Some(solution)));
}

#[test]
fn what_is_no_solution_has_no_rank() {
    let (plain, torus) = (Board::new(4), under(Rules::Torus, 4));
    let rank = |board, text: &str| Count::new(board).rank(text.parse::<Board>().unwrap().queens()).unwrap();
    assert_eq!(rank(&plain, "3 1 4 2"), Some(2));
    assert_eq!(
        [rank(&torus, "3 1 4 2"), rank(&plain, "3 1 4 ."), rank(&plain, "1 2 3 4"), rank(&plain, "2 5 3 1 4")],
        [None; 4]
    );
}

#[test]
fn samples_of_eight_queens_pass_a_chi_squared_test() {
    let board = Board::new(8);
    let all = listed(&List::new(&board));
    let drawn = queens_of(&Count::new(&board).sample(46_000, Some(1850)).unwrap().solutions);
    let places: Vec<usize> = drawn.iter().map(|queens| all.binary_search(queens).unwrap()).collect();
    let chi_squared = |cells: usize, drawn: Vec<usize>| {
        let (mut seen, expected) = (BTreeMap::new(), drawn.len() as f64 / cells as f64);
        drawn.into_iter().for_each(|cell| *seen.entry(cell).or_insert(0.0) += 1.0);
        (0..cells).map(|cell| (seen.get(&cell).unwrap_or(&0.0) - expected).powi(2) / expected).sum::<f64>()
    };
    // With 91 degrees of freedom, and then with 15, a fair draw falls outside these once in about 500.
    let each = chi_squared(92, places.clone());
    assert!((55.0..138.5).contains(&each), "{each}");
    let in_pairs = chi_squared(16, places.chunks(2).map(|pair| pair[0] / 23 * 4 + pair[1] / 23).collect());
    assert!((3.5..37.7).contains(&in_pairs), "{in_pairs}");
}

#[test]
fn a_seed_gives_one_sample_on_any_number_of_threads() {
    let board = Board::new(13);
    let sample = |threads| Count::new(&board).threads(threads).sample(40, Some(7)).unwrap().solutions;
    let (alone, all) = (sample(1), listed(&List::new(&board)));
    assert_eq!(alone, sample(3));
    let places: Vec<usize> = queens_of(&alone[..4]).iter().map(|queens| all.binary_search(queens).unwrap()).collect();
    // These follow from the definition of xoshiro256++, whatever the machine.
    assert_eq!(places, [7256, 14_973, 64_832, 21_340]);
}

type Question = fn(&Count<'_>) -> Result<(), SearchError>;

const QUESTIONS: [Question; 5] = [
    |count| count.by_symmetry().map(drop),
    |count| count.by_square().map(drop),
    |count| count.unrank(300_000).map(drop),
    |count| count.rank("10 1 6 11 2 7 12 8 13 4 9 14 5 3".parse::<Board>().unwrap().queens()).map(drop),
    |count| count.sample(20, Some(1)).map(drop),
];

#[test]
fn each_question_reports_its_progress_and_can_be_stopped() {
    let board = Board::new(14);
    for (index, question) in QUESTIONS.into_iter().enumerate() {
        let shares = Mutex::new(Vec::new());
        let record = |share| shares.lock().unwrap().push(share);
        question(&Count::new(&board).threads(2).control(Control::new().on_progress(&record))).unwrap();
        let shares = shares.into_inner().unwrap();
        assert!(shares.is_sorted_by(|a, b| *a <= b + 1e-9), "{index}: {shares:?}");
        assert!(shares.iter().any(|share| (0.2..0.95).contains(share)) && shares.last() == Some(&1.0), "{index}");

        let has_begun = AtomicBool::new(false);
        let (begin, must_stop) = (|_| has_begun.store(true, Ordering::Relaxed), || has_begun.load(Ordering::Relaxed));
        let control = Control::new().on_progress(&begin).stop_when(&must_stop);
        assert_eq!(question(&Count::new(&board).control(control)), Err(SearchError::Stopped), "{index}");
    }
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let is_too_large = |result| matches!(result, Err(SearchError::TooLarge { .. }));
    let is_unsupported = |result| matches!(result, Err(SearchError::Unsupported { .. }));
    for size in [40, 1 << 40] {
        assert!(QUESTIONS.iter().all(|question| is_too_large(question(&Count::new(&Board::new(size))))));
    }
    let board = Board::new(14);
    assert!(QUESTIONS[1..].iter().all(|question| is_unsupported(question(&Count::new(&board).kernel(Kernel::Gpu)))));
    assert!(is_unsupported(Count::new(&board).unique(true).by_square().map(drop)));
    assert!(is_unsupported(Count::new(&board).unrank(0).map(drop)));
    assert!(is_too_large(Count::new(&board).sample(u64::MAX, None).map(drop)));
    assert!(is_too_large(Count::new(&Board::new(26)).sample(1, None).map(drop)));
}
