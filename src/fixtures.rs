//! Known counts and seeded boards, for the unit tests.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Board, Square};

pub(crate) struct Known {
    pub size: u64,
    pub all: u128,
    pub distinct: u128,
    pub half_turn: u128,
    pub quarter_turn: u128,
}

pub(crate) fn known_counts() -> impl Iterator<Item = Known> {
    include_str!("../tests/data/known-counts.csv").lines().skip(1).map(|line| {
        let fields: Vec<u128> = line.split(',').map(|field| field.parse().unwrap()).collect();
        Known {
            size: fields[0] as u64,
            all: fields[1],
            distinct: fields[2],
            half_turn: fields[3],
            quarter_turn: fields[4],
        }
    })
}

/// A board with `unfilled` rows of a random solution left open, and a few of the other squares and
/// diagonals forbidden. It has at least that one solution.
pub(crate) fn planted_board(seed: u64, size: u64, unfilled: usize) -> Board {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut solution = std::iter::repeat_with(|| try_random_solution(size, &mut random)).flatten().next().unwrap();
    solution.shuffle(&mut random);
    let mut board = Board::with_queens(size, solution[unfilled..].iter().copied()).unwrap();

    let mut any_square = || Square::new(random.random_range(0..size), random.random_range(0..size));
    for _ in 0..seed % 4 * size / 2 {
        let square = any_square();
        if !solution.contains(&square) {
            board.block(square).unwrap();
        }
    }
    for diagonal in (0..seed % 3).flat_map(|_| any_square().diagonals()) {
        if !solution.iter().any(|queen| queen.diagonals().contains(&diagonal)) {
            board.exclude(diagonal).unwrap();
        }
    }
    board
}

fn try_random_solution(size: u64, random: &mut Xoshiro256PlusPlus) -> Option<Vec<Square>> {
    let mut columns: Vec<u64> = (0..size).collect();
    columns.shuffle(random);
    let mut queens: Vec<Square> = Vec::new();
    for row in 0..size {
        let safe =
            columns.iter().position(|&column| !queens.iter().any(|queen| queen.attacks(Square::new(row, column))))?;
        queens.push(Square::new(row, columns.swap_remove(safe)));
    }
    Some(queens)
}
