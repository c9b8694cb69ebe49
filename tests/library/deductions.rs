//! Explanations under every rule, against the full list of solutions and a naive reasoner.

use std::collections::BTreeSet;

use proptest::prelude::*;
use queens::{Board, Control, Deduction, Difficulty, Generate, Regions, Rules, SearchError, Square};

use crate::reference::{Queens, any_board, pairs, seeded};
use crate::rules::{any_live_board, any_ruled_board, broken, brute_force, square, under};

fn open_squares(board: &Board) -> Queens {
    let (size, queens) = (board.size() as i64, pairs(board.queens()));
    let all = (0..size * size).map(|index| (index / size, index % size));
    all.filter(|&it| board.allows(square(it)) && queens.iter().all(|&queen| broken(board, queen, it).is_none()))
        .collect()
}

/// A square's row and column, and its region or its wrapped diagonals.
fn groups_at(board: &Board, (row, column): (i64, i64)) -> Vec<i64> {
    let (size, rules) = (board.size() as i64, board.rules());
    let region = rules.regions().map(|regions| regions.number_at(square((row, column))).unwrap() as i64);
    let diagonals = [row + column, row - column].map(|key| key.rem_euclid(size));
    [row, column].into_iter().chain(region).chain(diagonals.into_iter().filter(|_| rules.is_torus())).collect()
}

/// The easiest step short of a trial, on a board that has a solution, by trying every group and every set of them.
fn easiest_step(board: &Board) -> Option<Difficulty> {
    let open: Vec<((i64, i64), Vec<i64>)> =
        open_squares(board).into_iter().map(|it| (it, groups_at(board, it))).collect();
    let mut levels = BTreeSet::new();
    for (kind, index) in open.iter().flat_map(|(_, groups)| groups.iter().copied().enumerate()).collect::<BTreeSet<_>>()
    {
        let (inside, outside): (Vec<_>, Vec<_>) = open.iter().partition(|(_, groups)| groups[kind] == index);
        let is_covered =
            outside.iter().any(|(from, _)| inside.iter().all(|(to, _)| broken(board, *from, *to).is_some()));
        levels.extend((inside.len() == 1).then_some(Difficulty::Easy));
        levels.extend(is_covered.then_some(Difficulty::Medium));
    }
    for (inner, outer) in [(2, 0), (2, 1), (0, 2), (1, 2)].into_iter().filter(|_| board.rules().regions().is_some()) {
        let unfilled = open.iter().fold(0u32, |set, (_, groups)| set | 1 << groups[inner]);
        for set in (1..=unfilled).filter(|set| set & !unfilled == 0) {
            let is_in = |groups: &[i64]| set >> groups[inner] & 1 == 1;
            let met = open.iter().filter(|(_, it)| is_in(it)).fold(0u32, |met, (_, it)| met | 1 << it[outer]);
            let rules_out = || open.iter().any(|(_, it)| !is_in(it) && met >> it[outer] & 1 == 1);
            if met.count_ones() == set.count_ones() && rules_out() {
                levels.insert(Difficulty::ALL[set.count_ones().min(3) as usize - 1]);
            }
        }
    }
    levels.first().copied()
}

/// Checks every step, and gives the hardest if there was no guess.
pub fn check_explanation(start: &Board) -> Option<Difficulty> {
    let (told, all) = (queens::explain(start, Control::new()).unwrap(), brute_force(start, start.size() as usize));
    let (mut board, mut left, mut has_guessed) = (start.clone(), all.clone(), false);
    for step in &told.steps {
        let (open, case) = (open_squares(&board), format!("{step:?} on {board:?}"));
        let (queen, ruled_out) = (pairs(step.queen().into_iter()), pairs(step.ruled_out().iter().copied()));
        assert!(queen.iter().chain(&ruled_out).all(|it| open.contains(it)), "{case}");
        assert_eq!(queen.is_empty() && ruled_out.is_empty(), step.is_dead_end(), "{case}");
        if !all.is_empty() {
            let expected = if matches!(step.kind(), "trial" | "guess") { None } else { Some(step.difficulty()) };
            assert_eq!(easiest_step(&board), expected, "{case}");
        }

        let marked: Queens =
            pairs(step.turns_on(&board).into_iter()).into_iter().filter(|it| open.contains(it)).collect();
        match step {
            Deduction::Guess { choices, .. } => {
                assert!(marked.len() == *choices && marked.contains(&queen[0]), "{case}");
                left.retain(|solution| solution.contains(&queen[0]));
                has_guessed = true;
            }
            Deduction::Crowded { inner, outer, .. } => assert!(inner.len() > outer.len(), "{case}"),
            _ if matches!(step.kind(), "only-square" | "dead-end") => assert_eq!(marked, queen, "{case}"),
            _ if step.kind() == "covers" => {
                let bars_all = |&from: &(i64, i64)| marked.iter().all(|&to| broken(&board, from, to).is_some());
                assert!(!marked.is_empty() && ruled_out.iter().all(bars_all), "{case}");
            }
            _ => {}
        }
        let holds = |solution: &Queens| {
            queen.iter().all(|it| solution.contains(it)) && !ruled_out.iter().any(|it| solution.contains(it))
        };
        assert!(left.iter().all(holds) && (left.is_empty() || !step.is_dead_end()), "{case}");
        step.apply(&mut board).unwrap();
    }

    let solution = told.solution.map(|solution| pairs(solution.queens()));
    assert_eq!((solution.as_slice(), told.is_unique), (&left[..], all.len() == 1), "{start:?}");
    let ends_badly = told.obstacle.is_some() || told.steps.last().is_some_and(Deduction::is_dead_end);
    assert_eq!(ends_badly, all.is_empty(), "{start:?}");
    let hardest = told.steps.iter().map(Deduction::difficulty).max().unwrap_or(Difficulty::Easy);
    assert_eq!(told.difficulty, (!has_guessed && !ends_badly).then_some(hardest), "{start:?}");
    assert_eq!(told.difficulty, queens::difficulty(start).ok().flatten(), "{start:?}");
    told.difficulty
}

/// A puzzle of regions with a few squares repainted and blocked, so that it may have several solutions or none.
fn any_spoilt_puzzle() -> impl Strategy<Value = Board> {
    let changes = proptest::collection::vec((0..8u64, 0..8u64, 0..10usize), 0..5);
    (any::<u64>(), changes).prop_filter_map("a region was painted out", |(seed, changes)| {
        let puzzle = Generate::new(8).regions(true).seed(seed).run().unwrap().board;
        let number = |row, column| puzzle.rules().regions().unwrap().number_at(Square::new(row, column)).unwrap();
        let mut rows: Vec<Vec<usize>> = (0..8).map(|row| (0..8).map(|column| number(row, column)).collect()).collect();
        let mut board = Board::new(8);
        for (row, column, change) in changes {
            match change {
                8 => board.block(Square::new(row, column)).unwrap(),
                9 => board.place(Square::new(row, column)).unwrap(),
                region => rows[row as usize][column as usize] = region,
            }
        }
        board.with_rules(Rules::Regions(Regions::new(rows).ok()?)).ok()
    })
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn every_step_is_sound_and_the_easiest_under_every_rule(
        board in prop_oneof![any_board(8, 1), any_ruled_board(7, 1), any_live_board(), any_spoilt_puzzle()],
    ) {
        check_explanation(&board);
    }

    #[test]
    fn hints_end_with_just_the_squares_that_some_solution_has(mut board in any_ruled_board(6, 1)) {
        prop_assume!(board.conflicts().next().is_none());
        let all = brute_force(&board, board.size() as usize);
        while let Some(step) = queens::hint(&board, Control::new()).unwrap() {
            if step.is_dead_end() {
                prop_assert!(all.is_empty());
                return Ok(());
            }
            step.apply(&mut board).unwrap();
        }
        let left = open_squares(&board).into_iter().chain(pairs(board.queens()));
        prop_assert_eq!(left.collect::<BTreeSet<_>>(), all.into_iter().flatten().collect());
    }
}

#[test]
fn each_kind_of_step_among_regions_gives_its_reason() {
    let hard = "ABBBCCC/ABDBBEC/ABDDDEE/FFFGDDE/FFGGDEE/FFGGGGE/FFFFFGE";
    let emoji = "🟥🟦🟥🟥/🟥🟥🟥🟥/🟩🟩🟥🟥/🟩🟨🟨🟨";
    for (rows, sentence) in [
        (emoji, "Place a queen on b4 (row 1, column 2): it is the only square left in region 🟦."),
        (hard, "Region A has squares left only in column 1, so the rest of that column is ruled out."),
        (hard, "Column 2 has squares left only in region F, so the rest of that region is ruled out."),
        (hard, "No queen can stand on b6 (row 2, column 2): it would leave no square in region A."),
        (hard, "Regions A, B and C have squares left only in rows 1, 2 and 3, so the rest of those rows is ruled out."),
    ] {
        let regions = Regions::new(rows.split('/').map(str::chars)).unwrap();
        let size = regions.size();
        let steps = queens::explain(&under(Rules::Regions(regions), size), Control::new()).unwrap().steps;
        assert!(steps.iter().any(|step| step.describe(size) == sentence), "{sentence}");
    }
}

#[test]
fn a_wrapped_diagonal_is_named_by_its_top_square() {
    let mut board = under(Rules::Torus, 5);
    [(0, 1), (1, 0), (2, 4), (3, 3)].into_iter().for_each(|it| board.block(square(it)).unwrap());
    assert_eq!(
        queens::hint(&board, Control::new()).unwrap().unwrap().describe(5),
        "Place a queen on c1 (row 5, column 3): it is the only square left in the wrapped diagonal that runs down and \
         left from row 1, column 2."
    );
}

#[test]
fn an_explanation_has_a_largest_size_and_can_be_stopped() {
    let told = queens::explain(&Board::new(64), Control::new()).unwrap();
    assert_eq!((told.solution.unwrap().queen_count(), told.is_unique), (64, false));
    assert!(matches!(queens::explain(&Board::new(65), Control::new()), Err(SearchError::TooLarge { .. })));
    assert_eq!(queens::explain(&Board::new(8), Control::new().stop_when(&|| true)), Err(SearchError::Stopped));
}
