//! The page's hints, against brute force.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use queens::{Board, Control, Square};
use serde_json::{Value, json};

use crate::reference::{Queens, attack, pairs, seeded, solutions};
use crate::trace::{square, squares};

fn hint(size: i64, clues: &[(i64, i64)], own: &[(i64, i64)], blocked: &[(i64, i64)]) -> Value {
    let listed = |squares: &[(i64, i64)]| squares.iter().map(|(row, column)| [row + 1, column + 1]).collect::<Vec<_>>();
    let board = json!({ "n": size, "queens": listed(&[clues, own].concat()), "blocked": listed(blocked) });
    let request = json!({ "board": board, "clues": { "n": size, "queens": listed(clues) } }).to_string();
    let answer = queens::page::answer("hint", request.as_bytes(), Control::new(), &Duration::default).unwrap();
    serde_json::from_slice(&answer.body).unwrap()
}

fn all_squares(size: i64) -> impl Iterator<Item = (i64, i64)> + Clone {
    (0..size * size).map(move |index| (index / size, index % size))
}

/// `all` has the solutions of the empty board.
fn check_hint(all: &[Queens], size: i64, clues: &[(i64, i64)], own: &[(i64, i64)], blocked: &[(i64, i64)]) {
    let (hint, queens) = (hint(size, clues, own, blocked), [clues, own].concat());
    let (text, case) = (hint["text"].as_str().unwrap(), format!("{clues:?} {own:?} {blocked:?}: {hint}"));
    let shared = |solution: &Queens, squares: &[(i64, i64)]| squares.iter().filter(|it| solution.contains(it)).count();
    let of_clues: Vec<&Queens> = all.iter().filter(|solution| shared(solution, clues) == clues.len()).collect();
    let allowed: Vec<&Queens> = of_clues.iter().copied().filter(|solution| shared(solution, blocked) == 0).collect();
    let left: Vec<&Queens> = allowed.iter().copied().filter(|solution| shared(solution, own) == own.len()).collect();
    let is_in_all = |square| left.iter().all(|solution| solution.contains(&square));

    if of_clues.is_empty() || (!left.is_empty() && queens.len() == size as usize) {
        assert!(hint["action"] == "none" && text.contains("no solution") == of_clues.is_empty(), "{case}");
        return;
    }
    let at = square(&hint["square"]);
    if allowed.is_empty() {
        let fewest = of_clues.iter().map(|solution| shared(solution, blocked)).min().unwrap();
        let is_needed = of_clues.iter().any(|solution| shared(solution, blocked) == fewest && solution.contains(&at));
        assert!(hint["action"] == "unblock" && blocked.contains(&at) && is_needed, "{case}");
    } else if left.is_empty() {
        let most = allowed.iter().map(|solution| shared(solution, own)).max().unwrap();
        let can_go = allowed.iter().any(|solution| shared(solution, own) == most && !solution.contains(&at));
        assert!(hint["action"] == "remove" && own.contains(&at) && can_go, "{case}");
        let rest =
            if most + 1 == own.len() { "Without it".to_owned() } else { format!("{} more", own.len() - most - 1) };
        assert!(text.contains(&rest), "{case}");
    } else {
        let has_forced = all_squares(size).any(|square| !queens.contains(&square) && is_in_all(square));
        assert!(hint["action"] == "place" && !queens.contains(&at), "{case}");
        assert!(left.iter().any(|solution| solution.contains(&at)), "{case}");
        assert_eq!((is_in_all(at), text.starts_with("Place")), (has_forced, has_forced), "{case}");

        let ruled_out: Queens =
            hint["reasons"].as_array().unwrap().iter().flat_map(|it| squares(&it["ruled_out"])).collect();
        assert!(left.iter().all(|solution| shared(solution, &ruled_out) == 0), "{case}");
        let is_open = |square: &(i64, i64)| {
            (hint["line"] == json!({ "row": square.0 + 1 }) || hint["line"] == json!({ "column": square.1 + 1 }))
                && !(blocked.contains(square) || ruled_out.contains(square))
                && !queens.iter().any(|&queen| attack(queen, *square))
        };
        let open: Queens = all_squares(size).filter(is_open).collect();
        let is_as_said = if has_forced { open.len() == 1 } else { text.contains(&format!("left, {}.", open.len())) };
        assert!(open.contains(&at) && is_as_said, "{case}");
    }
}

fn on_eight(names: &str) -> Queens {
    pairs(names.split(' ').map(|name| Square::parse(name, 8).unwrap()))
}

#[test]
fn a_square_that_is_in_every_solution_is_called_forced() {
    let hint = hint(8, &on_eight("b4 d5"), &[], &[]);
    assert!(hint["text"].as_str().unwrap().starts_with("Place a queen on e8"), "{hint}");
}

#[test]
fn of_two_queens_that_clash_the_wrong_one_is_taken_back() {
    let (clues, all) = (on_eight("c7 h4 b3"), solutions(&Board::new(8), 8));
    for own in ["g1 g6", "g6 g1"].map(on_eight) {
        let taken = square(&hint(8, &clues, &own, &[])["square"]);
        let is_wrong = |queen| !all.iter().any(|solution| clues.iter().chain([queen]).all(|it| solution.contains(it)));
        assert_eq!(own.iter().filter(|queen| is_wrong(*queen)).collect::<Vec<_>>(), [&taken]);
    }
}

#[test]
fn a_queen_in_the_corner_of_a_small_board_is_refuted_in_steps() {
    for size in [4, 6] {
        let hint = hint(size, &[], &[(0, 0)], &[]);
        assert!(hint["text"].as_str().unwrap().contains("no square in") && hint["reasons"] != json!([]), "{hint}");
    }
}

/// Up to four queens at size 4, three at 5 and two at 6 and 7, anywhere, with and without the first as a clue.
#[test]
fn every_small_position() {
    for (size, most) in [(1, 1), (2, 2), (3, 3), (4, 4), (5, 3), (6, 2), (7, 2)] {
        let (all, mut positions) = (solutions(&Board::new(size as u64), size as usize), vec![Queens::new()]);
        while let Some(queens) = positions.pop() {
            for (clues, own) in (0..=queens.len().min(1)).map(|count| queens.split_at(count)) {
                check_hint(&all, size, clues, own, &[]);
            }
            let later = all_squares(size).filter(|square| queens.len() < most && queens.last() < Some(square));
            positions.extend(later.map(|square| [&queens[..], &[square]].concat()));
        }
    }
}

#[test]
fn larger_positions_with_blocked_squares() {
    let all = solutions(&Board::new(8), 8);
    let some = |most| proptest::collection::btree_set((0..8i64, 0..8i64), 0..most);
    proptest!(seeded(400), |(goal in 0..92usize, given in 0..4usize, right in 0..3usize, others in some(4), blocked in some(7))| {
        let (clues, right) = all[goal][..given + right].split_at(given);
        let not_clues = |squares: BTreeSet<_>| squares.into_iter().filter(|it| !clues.contains(it)).collect::<Queens>();
        check_hint(&all, 8, clues, &not_clues(&others | &right.iter().copied().collect()), &not_clues(blocked));
    });
}
