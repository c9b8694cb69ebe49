//! Known counts and seeded boards, for the unit tests.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Board, List, Regions, Rules, Solution, Square, Symmetry};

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

/// Small boards with a number of queens for each: under every rule, and with every group of symmetries.
pub(crate) fn varied_goals() -> Vec<(Board, u64)> {
    let regions = |mark: fn(u64, u64) -> u64| {
        Rules::Regions(Regions::new((0..6).map(|row| (0..6).map(move |column| mark(row, column)))).unwrap())
    };
    let mut goals: Vec<(Board, u64)> = (0..=8).map(|size| (Board::new(size), size)).collect();
    goals.extend((0..4).map(|seed| (planted_board(seed, 12, 9), 12)));
    goals.push((Board::with_queens(9, [Square::new(4, 4)]).unwrap(), 9));
    goals.push((Board::with_queens(5, [Square::new(2, 2)]).unwrap(), 3));
    let kinds = [
        (Rules::Plain, 8, 8),
        (Rules::Plain, 7, 7),
        (Rules::Plain, 3, 1),
        (Rules::Plain, 4, 2),
        (Rules::Plain, 5, 4),
        (Rules::Torus, 7, 7),
        (Rules::Torus, 4, 2),
        (Rules::Superqueens, 10, 10),
        (Rules::TorusSuperqueens, 6, 2),
        (regions(|row, _| row), 6, 6),
        (regions(|row, column| row / 2 * 2 + column / 3), 6, 6),
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1850);
    for ((rules, size, queens), symmetry) in
        kinds.iter().flat_map(|kind| Symmetry::ALL.map(|symmetry| (kind, symmetry)))
    {
        let mut board = Board::new(*size).with_rules(rules.clone()).unwrap();
        let square = Square::new(random.random_range(0..*size), random.random_range(0..*size));
        let images = std::iter::successors(Some(square), |&last| symmetry.apply(last, *size));
        // With none blocked, the board keeps all its symmetries.
        images.take(if symmetry == Symmetry::Rotate270 { 0 } else { 4 }).for_each(|it| board.block(it).unwrap());
        goals.push((board, *queens));
    }
    goals
}

pub(crate) fn listed(list: &List<'_>) -> Vec<Solution> {
    let mut all = Vec::new();
    let keep = |solution: &Solution| {
        all.push(solution.clone());
        std::ops::ControlFlow::Continue(())
    };
    list.run(keep).unwrap();
    all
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
