//! Random instances of the three families that researchers use, and puzzles.

use rand::{RngExt, SeedableRng};

use super::random::{Random, random_solution, sample, select};
use super::{Difficulty, unique};
use crate::board::{Board, ClosedLines, Diagonal, Square};
use crate::control::{Control, Poller};
use crate::engine::{SearchError, check_memory, fresh_seed};

const MAX_SIZE: u64 = 200_000_000;
const MAX_PUZZLE_SIZE: u64 = 32;

/// While they are drawn, and written.
const BYTES_PER_BLOCKED: f64 = 96.0;
const BYTES_PER_EXCLUDED: f64 = 144.0;

/// A request for a random board.
///
/// ```
/// use queens::{Difficulty, Generate};
///
/// let instance = Generate::new(20).fixed(5).blocked(30).seed(1).run()?.board;
/// assert_eq!((instance.queen_count(), instance.blocked().count()), (5, 30));
///
/// let puzzle = Generate::new(8).difficulty(Difficulty::Medium).seed(1).run()?.board;
/// assert_eq!(queens::count(&puzzle)?, 1);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is made until `run` is called"]
pub struct Generate<'a> {
    size: u64,
    fixed: u64,
    blocked: u64,
    excluded: u64,
    is_solvable: bool,
    is_puzzle: bool,
    difficulty: Option<Difficulty>,
    seed: Option<u64>,
    control: Control<'a>,
}

/// A board that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateReport {
    /// The board.
    pub board: Board,
    /// The seed that was given, or drawn.
    pub seed: u64,
    /// A puzzle's difficulty.
    pub difficulty: Option<Difficulty>,
}

impl<'a> Generate<'a> {
    /// An empty board of this size, until more is asked for.
    pub fn new(size: u64) -> Self {
        Self {
            size,
            fixed: 0,
            blocked: 0,
            excluded: 0,
            is_solvable: false,
            is_puzzle: false,
            difficulty: None,
            seed: None,
            control: Control::new(),
        }
    }

    /// Places this many queens, each on a random square that the earlier ones don't attack. On any but a
    /// small board, that can't fill nearly every row: a [solvable](Self::solvable) instance can.
    pub fn fixed(self, fixed: u64) -> Self {
        Self { fixed, ..self }
    }

    /// Blocks this many random squares that have no queen.
    pub fn blocked(self, blocked: u64) -> Self {
        Self { blocked, ..self }
    }

    /// Excludes this many random diagonals that have no queen.
    pub fn excluded(self, excluded: u64) -> Self {
        Self { excluded, ..self }
    }

    /// Plants a random solution: the fixed queens are some of its own, and no constraint touches it.
    pub fn solvable(self, is_solvable: bool) -> Self {
        Self { is_solvable, ..self }
    }

    /// Makes a puzzle instead: queens and blocked squares that leave exactly one solution, and would leave
    /// more without any one of them. A person can solve it with no search.
    pub fn one_solution(self, is_puzzle: bool) -> Self {
        Self { is_puzzle, ..self }
    }

    /// Makes a [puzzle](Self::one_solution) of this difficulty.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Within a release, a seed gives the same board on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Stops when `control` says so.
    pub fn control(self, control: Control<'a>) -> Self {
        Self { control, ..self }
    }

    /// Makes the board.
    ///
    /// # Errors
    ///
    /// - [`SearchError::Unsupported`] if no board has what is asked for, or if random placing keeps running
    ///   out of squares for the fixed queens.
    /// - [`SearchError::TooLarge`] past size 2 * 10^8 or the free memory, or past size 32 for a puzzle.
    /// - [`SearchError::Stopped`] if the control stops it, or a long search finds no such puzzle.
    pub fn run(&self) -> Result<GenerateReport, SearchError> {
        let is_puzzle = self.is_puzzle || self.difficulty.is_some();
        self.check(is_puzzle)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let random = &mut Random::seed_from_u64(seed);
        if !is_puzzle {
            return Ok(GenerateReport { board: self.instance(random)?, seed, difficulty: None });
        }
        let (board, difficulty) =
            unique::puzzle(self.size, self.difficulty, random, self.control)?.ok_or(SearchError::Stopped)?;
        Ok(GenerateReport { board, seed, difficulty: Some(difficulty) })
    }

    fn check(&self, is_puzzle: bool) -> Result<(), SearchError> {
        let Self { size, fixed, blocked, excluded, .. } = *self;
        let most = if is_puzzle { MAX_PUZZLE_SIZE } else { MAX_SIZE };
        if size > most {
            let kind = if is_puzzle { "a puzzle" } else { "an instance" };
            return Err(SearchError::TooLarge {
                reason: format!("{kind} has a size up to {most}, and {size} was asked for"),
            });
        }
        let queens = if self.is_solvable { size } else { fixed };
        let beside = if queens > 0 { format!(", beside {queens} queens") } else { String::new() };
        let reason = match self.difficulty {
            _ if is_puzzle && (fixed, blocked, excluded) != (0, 0, 0) => {
                "a puzzle chooses its own queens and blocked squares".to_owned()
            }
            _ if fixed > size => format!("{fixed} queens need {fixed} rows, and the board has {size}"),
            _ if matches!(size, 2 | 3) && (is_puzzle || queens == size) => {
                format!("the {size} x {size} board has no solution")
            }
            _ if blocked > size * size - queens => {
                format!("{blocked} squares can't be blocked: the board has {}{beside}", size * size - queens)
            }
            _ if excluded > diagonal_count(size) - 2 * queens => {
                let free = diagonal_count(size) - 2 * queens;
                format!("{excluded} diagonals can't be excluded: the board has {free}{beside}")
            }
            Some(difficulty) if has_no_puzzle(size, difficulty) => {
                let others = Difficulty::ALL.iter().filter(|&&other| !has_no_puzzle(size, other));
                let others = others.map(|other| other.name()).collect::<Vec<_>>().join(" or ");
                format!(
                    "the {size} x {size} board has no {difficulty} puzzle: each one with no clue to spare is {others}"
                )
            }
            _ => {
                let rows = if queens > 0 { 24.0 * size as f64 } else { 0.0 };
                let lines = if excluded > 0 { ClosedLines::BYTES_PER_ROW * size as f64 } else { 0.0 };
                let constraints = BYTES_PER_BLOCKED * blocked as f64 + BYTES_PER_EXCLUDED * excluded as f64;
                return check_memory("generate", rows + lines + constraints);
            }
        };
        Err(SearchError::Unsupported { reason })
    }

    fn instance(&self, random: &mut Random) -> Result<Board, SearchError> {
        let (size, poller) = (self.size, &mut Poller::new(self.control));
        // The queens that no constraint may touch, and the board itself.
        let (safe, mut board) = if self.is_solvable {
            let full = Board::with_queens(size, random_solution(size, random, self.control)?.queens()).expect(ON_BOARD);
            let mut board = Board::expecting(self.fixed, size);
            select(full.queens(), size, self.fixed, random, poller, |queen| board.place(queen).expect(ON_BOARD))?;
            (full, board)
        } else {
            let board = scatter(size, self.fixed, random, poller)?;
            (board.clone(), board)
        };

        let square = |index: u64| Square::new(index / size, index % size);
        let is_free = |index| !safe.has_queen(square(index));
        for index in sample(size * size, is_free, size * size - safe.queen_count(), self.blocked, random, poller)? {
            board.block(square(index)).expect(ON_BOARD);
        }
        if self.excluded > 0 {
            let diagonal = |index: u64| match i128::from(index / 2) {
                sum if index.is_multiple_of(2) => Diagonal::Sum(sum),
                other => Diagonal::Difference(other + 1 - i128::from(size)),
            };
            let (closed, all) = (ClosedLines::of(&safe), diagonal_count(size));
            let is_free = |index| closed.is_free(diagonal(index));
            for index in sample(all, is_free, all - 2 * safe.queen_count(), self.excluded, random, poller)? {
                board.exclude(diagonal(index)).expect(ON_BOARD);
            }
        }
        Ok(board)
    }
}

const ON_BOARD: &str = "it was drawn from the board";

fn diagonal_count(size: u64) -> u64 {
    (4 * size).saturating_sub(2)
}

/// The smallest boards have so few puzzles that some difficulties have none.
fn has_no_puzzle(size: u64, difficulty: Difficulty) -> bool {
    use Difficulty::{Easy, Hard, Medium};
    matches!((size, difficulty), (0 | 1, Medium | Hard) | (4, Hard) | (6, Easy | Medium))
}

/// Queens placed one by one on safe squares, from the start again whenever those run out. On any but a small
/// board they always do, if nearly every row is to be filled.
fn scatter(size: u64, count: u64, random: &mut Random, poller: &mut Poller<'_>) -> Result<Board, SearchError> {
    const TRIES_PER_QUEEN: usize = 1000;
    const ROWS_IN_ALL_ATTEMPTS: u64 = 2_000_000;
    if count == 0 {
        return Ok(Board::new(size));
    }
    let mut most_placed = 0;
    'attempts: for _ in 0..ROWS_IN_ALL_ATTEMPTS.div_ceil(size) {
        let mut board = Board::expecting(count, size);
        let mut closed = ClosedLines::of(&board);
        let (mut rows, mut columns): (Vec<u32>, Vec<u32>) = (0..size as u32).map(|line| (line, line)).unzip();
        for _ in 0..count {
            poller.tick(64)?;
            let mut pick = || random.random_range(0..rows.len() as u32) as usize;
            let mut tries = std::iter::repeat_with(|| (pick(), pick())).take(TRIES_PER_QUEEN);
            let Some((row, column)) =
                tries.find(|&(row, column)| closed.are_diagonals_free(rows[row].into(), columns[column].into()))
            else {
                most_placed = most_placed.max(board.queen_count());
                continue 'attempts;
            };
            let (row, column) = (rows.swap_remove(row).into(), columns.swap_remove(column).into());
            closed.flip(row, column);
            board.place(Square::new(row, column)).expect(ON_BOARD);
        }
        return Ok(board);
    }
    let reason = format!(
        "random placing ran out of safe squares, with at most {most_placed} of the {count} queens placed; ask for \
         fewer, or for a solvable instance (--solvable), whose queens are taken from a solution"
    );
    Err(SearchError::Unsupported { reason })
}
