//! Requests for random instances and puzzles.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};

use super::instance::{Instance, diagonal_count};
use super::random::{Random, in_words, no_solution};
use super::{Difficulty, painter, unique};
use crate::board::{Board, ClosedLines, Rules, Solution, Symmetry};
use crate::control::Control;
use crate::engine::{SearchError, check_memory, fresh_seed};

const MAX_SIZE: u64 = 200_000_000;
const MAX_PUZZLE_SIZE: u64 = 32;

/// A set is given up after this many boards running that it has already.
const MIN_REPEATS: usize = 200;
const REPEATS_PER_BOARD: usize = 10;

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
    rules: Rules,
    instance: Instance,
    is_puzzle: bool,
    has_regions: bool,
    difficulty: Option<Difficulty>,
    seed: Option<u64>,
    control: Control<'a>,
}

/// A board that was made.
///
/// ```
/// use queens::Generate;
///
/// let made = Generate::new(6).one_solution(true).run()?;
/// assert_eq!(queens::solve(&made.board)?, made.solution);
/// assert_eq!(Generate::new(6).one_solution(true).seed(made.seed).run()?, made);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GenerateReport {
    /// The board.
    pub board: Board,
    /// The seed that was given, or drawn. It makes this board again, even if that was one of a set.
    pub seed: u64,
    /// A puzzle's difficulty.
    pub difficulty: Option<Difficulty>,
    /// A puzzle's solution, or the one that was planted in a [solvable](Generate::solvable) instance.
    pub solution: Option<Solution>,
}

impl<'a> Generate<'a> {
    /// The largest size of a puzzle of [regions](Self::regions).
    pub const MAX_REGIONS_SIZE: u64 = 20;

    /// The most boards in a [set](Self::run_set).
    ///
    /// ```
    /// use queens::Generate;
    ///
    /// assert!(Generate::new(8).fixed(2).run_set(Generate::MAX_COUNT + 1).is_err());
    /// assert!(Generate::new(Generate::MAX_REGIONS_SIZE + 1).regions(true).run().is_err());
    /// ```
    pub const MAX_COUNT: usize = 10_000;

    /// An empty board of this size, until more is asked for.
    pub fn new(size: u64) -> Self {
        Self {
            size,
            rules: Rules::Plain,
            instance: Instance::default(),
            is_puzzle: false,
            has_regions: false,
            difficulty: None,
            seed: None,
            control: Control::new(),
        }
    }

    /// Places this many queens, each on a random square that the earlier ones don't attack. On any but a
    /// small board, that can't fill nearly every row: a [solvable](Self::solvable) instance can.
    pub fn fixed(self, fixed: u64) -> Self {
        Self { instance: Instance { fixed, ..self.instance }, ..self }
    }

    /// Blocks this many random squares that have no queen.
    pub fn blocked(self, blocked: u64) -> Self {
        Self { instance: Instance { blocked, ..self.instance }, ..self }
    }

    /// Excludes this many random diagonals that have no queen.
    pub fn excluded(self, excluded: u64) -> Self {
        Self { instance: Instance { excluded, ..self.instance }, ..self }
    }

    /// Plants a random solution: the fixed queens are some of its own, and no constraint touches it.
    ///
    /// ```
    /// use queens::{Control, Generate};
    ///
    /// let board = Generate::new(10).excluded(12).solvable(true).seed(1).control(Control::new()).run()?.board;
    /// assert!(board.excluded().count() == 12 && queens::count(&board)? > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solvable(self, is_solvable: bool) -> Self {
        Self { instance: Instance { is_solvable, ..self.instance }, ..self }
    }

    /// Makes a puzzle instead: queens and blocked squares that leave exactly one solution, and would leave
    /// more without any one of them. A person can solve it with no search. Under rules other than the plain ones, a clue
    /// also stays if steps of the puzzle's difficulty could not do without it.
    pub fn one_solution(self, is_puzzle: bool) -> Self {
        Self { is_puzzle, ..self }
    }

    /// Makes a puzzle of connected regions instead, which has exactly one solution and no other clue. It is of
    /// medium difficulty where none is asked for, if its size has such a puzzle.
    ///
    /// ```
    /// use queens::{Difficulty, Generate};
    ///
    /// let puzzle = Generate::new(7).regions(true).difficulty(Difficulty::Hard).seed(1).run()?.board;
    /// assert_eq!(puzzle.rules().regions().map(|regions| regions.marks().len()), Some(7));
    /// assert_eq!((queens::count(&puzzle)?, queens::difficulty(&puzzle)?), (1, Some(Difficulty::Hard)));
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    pub fn regions(self, has_regions: bool) -> Self {
        Self { has_regions, ..self }
    }

    /// Makes the instance or the puzzle under these rules.
    ///
    /// ```
    /// use queens::{Generate, Rules};
    ///
    /// let puzzle = Generate::new(7).rules(Rules::Torus).one_solution(true).seed(1).run()?.board;
    /// assert_eq!((puzzle.rules(), queens::count(&puzzle)?), (&Rules::Torus, 1));
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Makes a [puzzle](Self::one_solution), or one of [regions](Self::regions), of this difficulty.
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
    /// - [`SearchError::TooLarge`] past size 2 * 10^8 or the free memory, past size 32 for a puzzle, or past
    ///   [`Self::MAX_REGIONS_SIZE`] for one of regions.
    /// - [`SearchError::Stopped`] if the control stops it, or a long search finds no such puzzle.
    pub fn run(&self) -> Result<GenerateReport, SearchError> {
        self.make(&self.checked(1)?, self.seed.unwrap_or_else(fresh_seed))
    }

    /// Makes this many boards, of which no two are the same even when turned or flipped. The first is the one that
    /// [`Self::run`] makes, and a larger set from the same seed starts with a smaller one.
    ///
    /// ```
    /// use queens::Generate;
    ///
    /// let set = Generate::new(6).regions(true).seed(1).run_set(3)?;
    /// assert_eq!(Generate::new(6).regions(true).seed(set[2].seed).run()?, set[2]);
    ///
    /// // A corner, an edge or the middle.
    /// assert!(Generate::new(3).fixed(1).run_set(3).is_ok() && Generate::new(3).fixed(1).run_set(4).is_err());
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::run`]; past [`Self::MAX_COUNT`]; and [`SearchError::Unsupported`] if it keeps making boards
    /// that it has made before.
    pub fn run_set(&self, count: usize) -> Result<Vec<GenerateReport>, SearchError> {
        let (empty, mut seed) = (self.checked(count)?, self.seed.unwrap_or_else(fresh_seed));
        let mut seeds = Random::seed_from_u64(!seed);
        let (mut set, mut known, mut repeats) = (Vec::new(), HashSet::new(), 0);
        while set.len() < count {
            self.control.check()?;
            let made = self.make(&empty, seed)?;
            if Symmetry::ALL.iter().all(|&it| known.is_empty() || !known.contains(&made.board.transformed(it))) {
                known.extend((set.len() + 1 < count).then(|| made.board.clone()));
                set.push(made);
                repeats = 0;
                self.control.report(set.len() as f64 / count as f64);
            } else if repeats < MIN_REPEATS + REPEATS_PER_BOARD * set.len() {
                repeats += 1;
            } else {
                let reason = format!(
                    "{count} different boards were asked for, and only {} came up, turns and flips aside; ask for \
                     fewer, or for a larger size",
                    set.len()
                );
                return Err(SearchError::Unsupported { reason });
            }
            // Short enough to type, and for JavaScript's numbers.
            seed = seeds.random::<u32>().into();
        }
        Ok(set)
    }

    fn make(&self, empty: &Board, seed: u64) -> Result<GenerateReport, SearchError> {
        let random = &mut Random::seed_from_u64(seed);
        // A search for a solution would report its own progress as that of the set.
        let control = self.control.portion(0.0, 0.0);
        let puzzle = if self.has_regions {
            let usual = if self.has_no_puzzle(Difficulty::Medium) { Difficulty::Easy } else { Difficulty::Medium };
            let wanted = self.difficulty.unwrap_or(usual);
            let regions = painter::regions(self.size as usize, wanted, random, control)?;
            let board = |regions| empty.clone().with_rules(Rules::Regions(regions)).expect("they are of its size");
            regions.map(|(regions, queens)| (board(regions), queens, wanted))
        } else if self.is_puzzle() {
            unique::puzzle(empty, self.difficulty, random, control)?
        } else {
            let (board, solution) = self.instance.draw(empty, random, control)?;
            return Ok(GenerateReport { board, seed, difficulty: None, solution });
        };
        let (board, queens, difficulty) = puzzle.ok_or(SearchError::Stopped)?;
        let solution = Some(Solution::listed(self.size, queens).under(board.rules()));
        Ok(GenerateReport { board, seed, difficulty: Some(difficulty), solution })
    }

    fn is_puzzle(&self) -> bool {
        self.is_puzzle || self.has_regions || self.difficulty.is_some()
    }

    /// The empty board that this many are to be made from, unless that can't be done.
    fn checked(&self, count: usize) -> Result<Board, SearchError> {
        let (size, Instance { fixed, blocked, excluded, is_solvable }) = (self.size, self.instance);
        let (kind, most) = match (self.has_regions, self.is_puzzle()) {
            (true, _) => ("a puzzle of regions", Self::MAX_REGIONS_SIZE),
            (_, true) => ("a puzzle", MAX_PUZZLE_SIZE),
            _ => ("an instance", MAX_SIZE),
        };
        if size > most {
            let reason = format!("{kind} has a size up to {most}, and {size} was asked for");
            return Err(SearchError::TooLarge { reason });
        }
        if count > Self::MAX_COUNT {
            let reason = format!("a set has up to {} boards, and {count} were asked for", Self::MAX_COUNT);
            return Err(SearchError::TooLarge { reason });
        }
        let empty = Board::new(size).with_rules(self.rules.clone());
        let empty = empty.map_err(|error| SearchError::Unsupported { reason: error.to_string() })?;
        if let Some(reason) = self.objection(&empty) {
            return Err(SearchError::Unsupported { reason });
        }
        let rows = if is_solvable || fixed > 0 { 28.0 * size as f64 } else { 0.0 };
        let lines = if excluded > 0 { ClosedLines::BYTES_PER_ROW * size as f64 } else { 0.0 };
        let constraints = BYTES_PER_BLOCKED * blocked as f64 + BYTES_PER_EXCLUDED * excluded as f64;
        check_memory("generate", lines + count as f64 * (rows + constraints))?;
        Ok(empty)
    }

    fn objection(&self, empty: &Board) -> Option<String> {
        let (size, Instance { fixed, blocked, excluded, is_solvable }) = (self.size, self.instance);
        let queens = if is_solvable { size } else { fixed };
        let beside = if queens > 0 { format!(", beside {queens} queens") } else { String::new() };
        let has_no_solution = matches!(size, 2 | 3)
            || self.rules.obstacle(size).is_some()
            || self.rules.is_superqueens() && (2..10).contains(&size);
        Some(match self.difficulty {
            _ if self.has_regions && !self.rules.is_plain() => {
                format!("a puzzle of regions has rules of its own, and can't be made for {}", self.rules)
            }
            _ if self.has_regions && size == 0 => "a puzzle of regions needs a row".to_owned(),
            _ if self.is_puzzle() && (fixed, blocked, excluded) != (0, 0, 0) => {
                "a puzzle chooses its own queens and blocked squares".to_owned()
            }
            _ if fixed > size => format!("{fixed} queens need {fixed} rows, and the board has {size}"),
            _ if has_no_solution && (self.is_puzzle() || queens == size) => no_solution(empty),
            _ if blocked > size * size - queens => {
                format!("{blocked} squares can't be blocked: the board has {}{beside}", size * size - queens)
            }
            _ if excluded > diagonal_count(size) - 2 * queens => {
                let free = diagonal_count(size) - 2 * queens;
                format!("{excluded} diagonals can't be excluded: the board has {free}{beside}")
            }
            Some(difficulty) if self.has_no_puzzle(difficulty) => {
                let others = Difficulty::ALL.iter().filter(|&&other| !self.has_no_puzzle(other));
                let others = others.map(|other| other.name()).collect::<Vec<_>>().join(" or ");
                let each = if self.has_regions { " of regions: each one" } else { ": each one with no clue to spare" };
                format!("{} has no {difficulty} puzzle{each} is {others}", in_words(size, &self.rules))
            }
            _ => return None,
        })
    }

    /// The smallest boards have so few puzzles that some difficulties have none.
    fn has_no_puzzle(&self, difficulty: Difficulty) -> bool {
        use Difficulty::{Easy, Hard, Medium};
        match (self.size, difficulty) {
            (0 | 1, Medium | Hard) => true,
            _ if self.has_regions => (self.size, difficulty) == (4, Hard),
            (4, Hard) | (6, Easy | Medium) => self.rules.is_plain(),
            _ => false,
        }
    }
}
