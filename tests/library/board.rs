use std::collections::HashSet;

use proptest::prelude::*;
use queens::{Board, BoardError, Column, Conflict, Diagonal, Square, Symmetry};

use crate::reference::{any_board, attack, pairs, seeded};

#[test]
fn both_names_of_a_square_agree() {
    for (text, square) in [("a1", (7, 0)), ("h8", (0, 7)), ("D5", (3, 3)), ("5:2", (4, 1)), (" 1 : 8 ", (0, 7))] {
        assert_eq!(Square::parse(text, 8), Ok(Square::new(square.0, square.1)), "{text}");
    }
    assert_eq!(Square::new(3, 3).describe(8), "d5 (row 4, column 4)");
    let letters = [0, 25, 26, 51, 701, 702].map(|column| Column(column).letters());
    assert_eq!(letters, ["a", "z", "aa", "az", "zz", "aaa"]);
}

#[test]
fn a_bad_name_is_told_from_a_square_off_the_board() {
    for text in ["", "d", "5", "5d", "d5x", "d-1", "4:", ":4", "4:4:4", "-1:2", "é5", "4.0:1"] {
        assert!(matches!(Square::parse(text, 8), Err(BoardError::NotASquare { .. })), "{text}");
    }
    let (long_number, long_name) = ("9".repeat(60), "z".repeat(60));
    for text in ["i1", "a9", "a0", "0:1", "1:0", "9:1", &format!("a{long_number}"), &format!("{long_name}1")] {
        assert!(matches!(Square::parse(text, 8), Err(BoardError::OffBoard { .. })), "{text}");
    }
}

#[test]
fn the_largest_board_is_sparse_and_does_not_overflow() {
    let (size, last) = (u64::MAX, u64::MAX - 1);
    let corner = Square::new(last, last);
    let mut board = Board::with_queens(size, [Square::new(0, 0), corner]).unwrap();
    board.exclude(Diagonal::Sum(2 * i128::from(last))).unwrap();
    assert_eq!(board.conflicts().count(), 2);
    assert_eq!(board.symmetries(), [Symmetry::Identity, Symmetry::Transpose]);
    assert_eq!(Square::parse(&corner.algebraic(size).unwrap(), size), Ok(corner));
    assert!(board.place(Square::new(size, 0)).is_err());
}

#[test]
fn what_is_off_the_board_is_refused() {
    let mut board = Board::new(4);
    assert_eq!(board.place(Square::new(4, 0)).unwrap_err().to_string(), "row 5, column 1 is off the 4 x 4 board");
    assert!(board.block(Square::new(0, 4)).is_err());
    for number in [-1, 7, i128::MIN, i128::MAX] {
        assert!(board.exclude(Diagonal::Sum(number)).is_err(), "{number}");
    }
    for number in [-4, 4, i128::MIN, i128::MAX] {
        assert!(board.exclude(Diagonal::Difference(number)).is_err(), "{number}");
    }
    assert!(board.is_empty());
    assert!(Board::new(0).exclude(Diagonal::Sum(0)).is_err());
    assert_eq!(Symmetry::Rotate90.apply(Square::new(4, 0), 4), None);
}

#[test]
fn every_pair_on_a_line_is_a_conflict() {
    for (columns, conflicts) in [("3 2 4 1", 1), ("1 2 3 4", 6), ("1 1 1 1 1", 10), ("3 . . 2", 0), ("1", 0)] {
        assert_eq!(columns.parse::<Board>().unwrap().conflicts().count(), conflicts, "{columns}");
    }
}

#[test]
fn a_queen_can_be_taken_back() {
    let mut board: Board = "1 1".parse().unwrap();
    assert!(board.remove(Square::new(1, 0)));
    assert!(!board.remove(Square::new(1, 0)));
    assert_eq!(board, "1 .".parse().unwrap());
}

#[test]
fn the_eight_symmetries_are_distinct_and_turn_clockwise() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.apply(Square::new(0, 1), 5).unwrap());
    assert_eq!(pairs(images.into_iter()), [(0, 1), (1, 4), (4, 3), (3, 0), (0, 3), (4, 1), (1, 0), (3, 4)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn conflicts_are_the_broken_rules(board in any_board(8, 6)) {
        let queens = pairs(board.queens());
        let expected: HashSet<_> =
            queens.iter().flat_map(|&a| queens.iter().filter(move |&&b| a < b && attack(a, b)).map(move |&b| vec![a, b])).collect();
        let (mut attacks, mut misplaced) = (Vec::new(), HashSet::new());
        for conflict in board.conflicts() {
            match conflict {
                Conflict::Attack(a, b, line) => {
                    prop_assert!(a.lines().contains(&line) && b.lines().contains(&line));
                    attacks.push(pairs([a, b].into_iter()));
                }
                Conflict::Blocked(queen) | Conflict::Excluded(queen, _) => drop(misplaced.insert(queen)),
                other => panic!("{other:?}"),
            }
        }
        prop_assert_eq!(attacks.len(), expected.len());
        prop_assert_eq!(attacks.into_iter().collect::<HashSet<_>>(), expected);
        prop_assert_eq!(misplaced, board.queens().filter(|&queen| !board.allows(queen)).collect::<HashSet<_>>());
    }

    #[test]
    fn a_symmetry_moves_all_that_is_on_a_board(board in any_board(7, 3)) {
        let size = board.size();
        for symmetry in Symmetry::ALL {
            let image = board.transformed(symmetry);
            for square in (0..size * size).map(|index| Square::new(index / size, index % size)) {
                let moved = symmetry.apply(square, size).unwrap();
                prop_assert_eq!((image.allows(moved), image.has_queen(moved)), (board.allows(square), board.has_queen(square)));
            }
            prop_assert_eq!(board.symmetries().contains(&symmetry), image == board);
        }
    }
}
