//! Greedy repair: the worst queen goes to the best square of its column.
//!
//! Such moves can go round in a circle, so the search remembers the boards that it has seen, and
//! starts again when one comes back.

use std::collections::HashSet;

use rand::seq::SliceRandom;

use super::prelude::*;
use super::shared::{Conflicts, numbers_below, pick, with_restarts};

pseudocode! {
    START: "put the queens on the main diagonal, or as given" => "the search starts from the main diagonal",
    JUDGE: "while any queen is attacked:",
    PICK: "  pick the most attacked queen" => "no queen is attacked by more",
    MOVE: "  move it to the least attacked square of its column" => "no square of its column is less attacked",
    RESTART: "  if this board was seen before: restart from a random permutation" => "the moves have gone round in a circle",
    REPORT: "report the solution",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(5),
    summary: "Moves the most attacked queen to the least attacked square of its column",
    pseudocode: PSEUDOCODE,
    options: &[RESTARTS],
    // With room for the hashes of a few boards for each queen.
    bytes: |problem| (Conflicts::BYTES_PER_ROW + 100.0) * problem.size as f64,
    ..Definition::local("repair", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut random = problem.random();
    let (mut board, mut start) = (Conflicts::of(problem), numbers_below(problem.size, observer)?);
    with_restarts(problem, RESTART, observer, |observer| {
        let line = if board.rows.is_empty() { START } else { RESTART.because("the permutation is random") };
        board.start(line, observer, |column| start[column] as usize)?;
        board.judge([JUDGE, REPORT], observer)?;

        // A board is remembered by a hash that each move updates, relative to the first board.
        let (mut hash, mut seen) = (0, HashSet::new());
        while seen.insert(hash) {
            let most = board.attacks_on_queens().max();
            let column = pick(board.attacks_on_queens().map(|attacks| Some(attacks) == most), &mut random)
                .expect("the board has a queen");
            let from = board.queen(column);
            board.repair(column, [PICK, MOVE], &mut random, observer)?;
            hash ^= from.hash(0) ^ board.queen(column).hash(0);
            board.judge([JUDGE, REPORT], observer)?;
        }
        start.shuffle(&mut random);
        Continue(Stuck::SeenBefore)
    })
}
