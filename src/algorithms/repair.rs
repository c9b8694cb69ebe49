//! Greedy repair: the worst queen goes to the best square of its column.
//!
//! Such moves can go round in a circle, so the search remembers the boards that it has seen, and
//! starts again when one comes back.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::prelude::*;
use super::shared::{Conflicts, numbers_below, pick, with_restarts};

pub(super) static DEFINITION: Definition = Definition {
    number: Some(5),
    summary: "Moves the most attacked queen to the least attacked square of its column",
    pseudocode: &[
        "put the queens on the main diagonal",
        "while any queen is attacked:",
        "  pick the most attacked queen",
        "  move it to the least attacked square of its column",
        "  if this board was seen since the last restart: restart from a random permutation",
    ],
    options: &[RESTARTS],
    // With room for the hashes of a few boards for each queen.
    bytes: |problem| (Conflicts::BYTES_PER_ROW + 100.0) * problem.size as f64,
    ..Definition::incomplete("repair", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut random = problem.random();
    let (mut board, mut start) = (Conflicts::new(problem.size), numbers_below(problem.size, observer)?);
    with_restarts(problem, 5, observer, |observer| {
        let line = if board.rows.is_empty() { 1 } else { 5 };
        board.fill(line, observer, |column| start[column] as usize)?;
        board.judge(2, observer)?;

        // A board is remembered by a hash that each move updates, relative to the first board.
        let (mut hash, mut seen) = (0, HashSet::new());
        while seen.insert(hash) {
            let most = board.attacks_on_queens().max();
            let column = pick(board.attacks_on_queens().map(|attacks| Some(attacks) == most), &mut random)
                .expect("the board has a queen");
            let from = board.queen(column);
            board.repair(column, [3, 4], &mut random, observer)?;
            hash ^= key(from) ^ key(board.queen(column));
            board.judge(2, observer)?;
        }
        start.shuffle(&mut random);
        Continue(Stuck::SeenBefore)
    })
}

/// A fixed random number for each square.
fn key(square: Cell) -> u64 {
    rand_xoshiro::SplitMix64::seed_from_u64((square.row as u64) << 32 | square.column as u64).random()
}
