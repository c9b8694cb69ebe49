//! Puzzles of regions, boards under other rules, and sets, against brute force.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use queens::{Board, Control, Difficulty, Generate, Regions, Rules, SearchError, Symmetry};

use crate::deductions::check_explanation;
use crate::reference::{pairs, seeded};
use crate::rules::{broken, brute_force, square, under};

/// The areas of the patches that are of one region and joined by their sides.
fn patches(regions: &Regions) -> Vec<usize> {
    let size = regions.size() as i64;
    let mut unseen: BTreeSet<(i64, i64)> = (0..size * size).map(|index| (index / size, index % size)).collect();
    let mut areas = Vec::new();
    while let Some(first) = unseen.pop_first() {
        let (mut patch, mut next) = (vec![first], 0);
        while let Some(&(row, column)) = patch.get(next) {
            let sides = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
            let is_alike = |side| regions.number_at(square(side)) == regions.number_at(square(first));
            patch.extend(sides.into_iter().filter(|&side| is_alike(side) && unseen.remove(&side)));
            next += 1;
        }
        areas.push(patch.len());
    }
    areas
}

fn refusal<T: std::fmt::Debug>(result: Result<T, SearchError>) -> String {
    match result {
        Err(error @ (SearchError::Unsupported { .. } | SearchError::TooLarge { .. })) => error.to_string(),
        other => panic!("{other:?} is no refusal"),
    }
}

#[test]
fn a_puzzle_of_regions_is_connected_unique_and_of_the_difficulty_asked_for() {
    for (size, seeds) in [(1, 1), (4, 4), (5, 4), (6, 4), (7, 4), (8, 4), (9, 4), (11, 1)] {
        let levels = &Difficulty::ALL[..if size == 1 {
            1
        } else if size == 4 {
            2
        } else {
            3
        }];
        for (&difficulty, seed) in levels.iter().flat_map(|level| (0..seeds).map(move |seed| (level, seed))) {
            let report = Generate::new(size).regions(true).difficulty(difficulty).seed(seed).run().unwrap();
            let (board, areas) = (&report.board, patches(report.board.rules().regions().unwrap()));
            let lone = areas.iter().filter(|&&area| area == 1).count();
            assert!(areas.len() == size as usize && lone <= usize::from(size < 6), "{board:?}");
            assert_eq!((board.queen_count(), board.blocked().count()), (0, 0));
            assert_eq!(brute_force(board, size as usize), [pairs(report.solution.unwrap().queens())]);
            assert_eq!([report.difficulty, check_explanation(board)], [Some(difficulty); 2], "{board:?}");
        }
    }
}

#[test]
fn the_largest_puzzle_of_regions_is_made_and_others_are_refused() {
    let regions = |size| Generate::new(size).regions(true).seed(1);
    let largest = regions(Generate::MAX_REGIONS_SIZE).difficulty(Difficulty::Easy).run().unwrap().board;
    assert_eq!(patches(largest.rules().regions().unwrap()).len(), 20);
    assert_eq!(queens::count(&largest), Ok(1));
    for (request, cause) in [
        (regions(21), "a puzzle of regions has a size up to 20"),
        (regions(0), "needs a row"),
        (regions(3), "the 3 x 3 board has no solution"),
        (regions(4).difficulty(Difficulty::Hard), "no hard puzzle of regions: each one is easy or medium"),
        (regions(7).rules(Rules::Torus), "can't be made for the torus"),
        (regions(7).blocked(1), "chooses its own"),
    ] {
        assert!(refusal(request.run()).contains(cause), "{cause}");
    }
    assert_eq!(regions(1).run().unwrap().difficulty, Some(Difficulty::Easy));
    assert_eq!(regions(9).control(Control::new().stop_when(&|| true)).run(), Err(SearchError::Stopped));
}

#[test]
fn a_puzzle_under_other_rules_has_one_solution_and_no_clue_that_its_steps_can_spare() {
    let stripes = Rules::Regions(Regions::new((0..6).map(|row| [row; 6])).unwrap());
    let (torus, knights, both) = (Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens);
    for (rules, size) in
        [(&torus, 5), (&torus, 7), (&torus, 11), (&knights, 10), (&knights, 11), (&both, 11), (&stripes, 6)]
    {
        for &difficulty in &Difficulty::ALL[..if size == 5 { 2 } else { 3 }] {
            let board = Generate::new(size).rules(rules.clone()).difficulty(difficulty).seed(1).run().unwrap().board;
            assert_eq!(brute_force(&board, size as usize).len(), 1, "{board:?}");
            assert_eq!((board.rules(), check_explanation(&board)), (rules, Some(difficulty)));
            for clue in board.queens().chain(board.blocked()) {
                let mut without = under(rules.clone(), size);
                board.queens().filter(|&it| it != clue).for_each(|it| without.place(it).unwrap());
                board.blocked().filter(|&it| it != clue).for_each(|it| without.block(it).unwrap());
                assert!(queens::difficulty(&without).unwrap().is_none_or(|level| level > difficulty), "{board:?}");
            }
        }
    }
}

#[test]
fn a_board_with_no_solution_under_its_rules_gets_no_puzzle() {
    assert!(refusal(Generate::new(8).rules(Rules::Torus).one_solution(true).run()).contains("Pólya"));
    let planted = |size, rules| Generate::new(size).rules(rules).fixed(1).solvable(true).run();
    assert_eq!(refusal(planted(9, Rules::Superqueens)), "the 9 x 9 board with superqueens has no solution");
    let dead = Rules::Regions(Regions::new(["AABB", "ACCB", "DCCB", "DDDB"].map(str::chars)).unwrap());
    assert_eq!(refusal(planted(4, dead.clone())), "the 4 x 4 board with these regions has no solution");
    assert!(refusal(planted(5, dead)).contains("the regions are of a 4 x 4 board"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_instance_keeps_its_rules(
        kind in 1..4u8, fixed in 0..6u64, blocked in 0..40u64, excluded in 0..8u64, is_solvable in any::<bool>(), seed in any::<u64>(),
    ) {
        let rules = Rules::new(kind & 1 == 1, kind & 2 == 2);
        let generate = Generate::new(13).rules(rules.clone()).fixed(fixed).blocked(blocked).excluded(excluded);
        let report = generate.solvable(is_solvable).seed(seed).run().unwrap();
        let board = &report.board;
        prop_assert_eq!((board.queen_count(), board.blocked().count() as u64, board.excluded().count() as u64), (fixed, blocked, excluded));
        prop_assert_eq!((board.rules(), report.solution.is_some()), (&rules, is_solvable));
        let queens: BTreeSet<_> = pairs(board.queens().chain(report.solution.iter().flat_map(|it| it.queens()))).into_iter().collect();
        prop_assert_eq!(queens.len() as u64, if is_solvable { 13 } else { fixed });
        for &queen in &queens {
            prop_assert!(board.allows(square(queen)) && queens.range(..queen).all(|&other| broken(board, queen, other).is_none()));
        }
    }
}

#[test]
fn a_set_has_no_two_boards_alike_and_each_seed_repeats_its_own() {
    for generate in [Generate::new(4).regions(true), Generate::new(7).one_solution(true), Generate::new(4).blocked(2)] {
        let set = generate.clone().seed(5).run_set(15).unwrap();
        let images = |board: &Board| Symmetry::ALL.map(|symmetry| board.transformed(symmetry));
        let mut seen = HashSet::new();
        for report in &set {
            assert!(!seen.contains(&report.board), "{report:?}");
            seen.extend(images(&report.board));
            assert_eq!(&generate.clone().seed(report.seed).run().unwrap(), report);
        }
        assert_eq!((set.len(), set[0].seed), (15, 5));
        assert_eq!(generate.seed(5).run_set(4).unwrap(), set[..4]);
    }
}

#[test]
fn a_set_is_refused_just_where_there_are_too_few_boards() {
    // Two squares of 16 can be chosen in 21 ways, up to symmetry.
    let generate = Generate::new(4).blocked(2).seed(1);
    assert_eq!(generate.run_set(21).unwrap().len(), 21);
    assert!(refusal(generate.run_set(22)).contains("only 21 came up"));
    assert!(refusal(generate.run_set(Generate::MAX_COUNT + 1)).contains("a set has up to 10000"));
}
