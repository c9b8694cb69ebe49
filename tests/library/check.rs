use proptest::prelude::*;
use queens::{Board, Conflict, Control, Grader, Square, Verdict};

use crate::reference::{any_board, attack, pairs, seeded, solutions};

#[test]
fn boards_that_other_programs_misjudge() {
    for (columns, verdict, attacking_pairs) in [
        ("3 2 4 1", Verdict::Conflict, 1),
        ("1 2 3 4", Verdict::Conflict, 6),
        ("1 1 1 1 1", Verdict::Conflict, 10),
        ("3 . . 2", Verdict::Partial, 0),
        ("1", Verdict::Solved, 0),
    ] {
        let report = queens::check(&columns.parse().unwrap());
        assert_eq!((report.verdict, report.attacking_pairs), (verdict, attacking_pairs), "{columns}");
    }
}

#[test]
fn pairs_are_counted_past_32_bits_and_on_any_size() {
    let diagonal = Board::with_queens(100_000, (0..100_000).map(|index| Square::new(index, index))).unwrap();
    assert_eq!(queens::check(&diagonal).attacking_pairs, 4_999_950_000);
    let last = u64::MAX - 1;
    let corners = Board::with_queens(
        u64::MAX,
        [(0, 0), (0, last), (last, 0), (last, last), (1, 2)].map(|(row, column)| Square::new(row, column)),
    );
    assert_eq!(queens::check(&corners.unwrap()).attacking_pairs, 6);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_verdict_agrees_with_trying_every_pair(board in any_board(40, 12)) {
        let queens = pairs(board.queens());
        let attacks = (0..queens.len()).map(|later| queens[..later].iter().filter(|&&earlier| attack(earlier, queens[later])).count()).sum::<usize>();
        let report = queens::check(&board);
        prop_assert_eq!(report.attacking_pairs as usize, attacks);
        prop_assert_eq!(board.conflicts().filter(|conflict| matches!(conflict, Conflict::Attack(a, b, _) if a < b && a.attacks(*b))).count(), attacks);
        prop_assert_eq!(report.verdict == Verdict::Conflict, attacks > 0 || board.queens().any(|queen| !board.allows(queen)));
    }

    #[test]
    fn a_well_filled_board_is_the_same_set_as_a_sparse_one(moves in proptest::collection::vec((0..6u64, 0..6u64, any::<bool>()), 0..12)) {
        let mut filled: Board = "2 4 6 1 3 5".parse().unwrap();
        let mut sparse = Board::new(6);
        filled.queens().for_each(|queen| sparse.place(queen).unwrap());
        for (row, column, is_removal) in moves {
            let square = Square::new(row, column);
            if is_removal {
                prop_assert_eq!(filled.remove(square), sparse.remove(square));
            } else {
                prop_assert_eq!(filled.place(square), sparse.place(square));
            }
            prop_assert_eq!((filled.queen_count(), pairs(filled.queens().rev())), (sparse.queen_count(), pairs(sparse.queens().rev())));
            prop_assert_eq!(&filled, &sparse);
        }
    }

    #[test]
    fn a_grade_names_just_what_was_left_out(puzzle in any_board(7, 1), copies in proptest::collection::vec(0..3usize, 40)) {
        let size = puzzle.size();
        prop_assume!(puzzle.queen_count() <= size);
        let all = solutions(&puzzle, size as usize);
        let mut grader = Grader::new(&puzzle, None).unwrap();
        for (solution, &copies) in all.iter().zip(&copies).rev() {
            let answer = Board::with_queens(size, solution.iter().map(|&(row, column)| Square::new(row as u64, column as u64))).unwrap();
            prop_assert!((0..copies).all(|_| grader.add(&answer, 0)));
        }
        prop_assert!(!grader.add(&Board::new(size), 0));
        let report = grader.finish(100, Control::new()).unwrap();
        let given = |count| all.iter().zip(&copies).filter(move |(_, copies)| **copies == count).map(|(solution, _)| solution.clone());
        prop_assert_eq!(report.first_missing.iter().map(|missing| pairs(missing.queens())).collect::<Vec<_>>(), given(0).collect::<Vec<_>>());
        prop_assert_eq!((report.solutions, report.repeated), (all.len() as u128, given(2).count() as u128));
    }
}
