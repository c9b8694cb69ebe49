//! The number of solutions, by whichever method suits the board.

use super::counter::{Counter, Method, bytes_per_thread};
use super::goal::Goal;
use super::threads::Threads;
use super::{SearchError, memory, timing};
use crate::board::{Board, Remainder, Symmetry};
use crate::control::Control;
use crate::count::backend::Choice;
use crate::count::bitmask;
use crate::count::colour_split::{self, ColourSplit};
use crate::count::kernel::Kernel;
use crate::search::MAX_OPEN_SQUARES;
use crate::search::exact::{Exact, Orbits};

/// Work that is shorter than this is not worth a thread, or a second opinion on the method.
pub(super) const BRIEF_SECONDS: f64 = 5e-4;

/// Past [`colour_split::MAX_ROWS`], a board is counted only if that should take less than this.
const FEASIBLE_SECONDS: f64 = 3600.0;

/// A count that looks longer than this, by figures that are not this machine's, gets a forecast.
const LONG_SECONDS: f64 = 300.0;

/// With a kernel named, the colour split is used unless it should take this much longer.
const FAVOUR_SECONDS: f64 = 1.0;

/// The number of ways to complete a board, on every core. [`Count`] has the options.
///
/// ```
/// assert_eq!(queens::count(&queens::Board::new(8))?, 92);
/// # Ok::<(), queens::SearchError>(())
/// ```
///
/// # Errors
///
/// As [`Count::run`].
pub fn count(board: &Board) -> Result<u128, SearchError> {
    Ok(Count::new(board).run()?.solutions)
}

/// A request for an exact count.
///
/// ```
/// use queens::{Board, Count};
///
/// let board = Board::new(8);
/// assert_eq!(Count::new(&board).unique(true).run()?.solutions, 12);
/// assert_eq!(Count::new(&board).queens(2).threads(1).run()?.solutions, 1288);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is counted until `run` is called"]
pub struct Count<'a> {
    pub(crate) board: &'a Board,
    pub(crate) queens: Option<u64>,
    pub(super) unique: bool,
    pub(crate) method: Option<Method>,
    pub(crate) kernel: Option<Kernel>,
    pub(super) device: Option<String>,
    pub(super) threads: Option<usize>,
    pub(crate) control: Control<'a>,
}

/// A finished count.
///
/// ```
/// use queens::{Board, Count, Method};
///
/// let report = Count::new(&Board::new(8)).method(Method::Bitmask).threads(1).run()?;
/// assert_eq!((report.solutions, report.method, report.threads), (92, Some(Method::Bitmask), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CountReport {
    /// The number of solutions, or of classes of them.
    pub solutions: u128,
    /// The method used; `None` if the answer needed no search.
    pub method: Option<Method>,
    /// The kernel used. Only the colour split has any but [`Kernel::Portable`].
    pub kernel: Kernel,
    /// The number of threads allowed. A very short count uses just the caller's.
    pub threads: usize,
}

pub(super) struct Prepared {
    pub goal: Goal,
    pub threads: Threads,
    /// The identity first. By Burnside's lemma, the number of classes is the mean, over these, of the
    /// number of solutions that each leaves unchanged.
    pub symmetries: Vec<Symmetry>,
}

impl<'a> Count<'a> {
    /// The ways to complete `board` with a queen in every row.
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            queens: None,
            unique: false,
            method: None,
            kernel: None,
            device: None,
            threads: None,
            control: Control::new(),
        }
    }

    /// Asks for this many queens in all, the fixed ones included.
    pub fn queens(self, queens: u64) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Counts classes of solutions under the rotations and reflections that keep the puzzle: those that take
    /// its queens to queens, and its open squares (allowed, and not attacked) to open squares.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Uses this method, rather than the one that looks the fastest.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Runs the colour split on this kernel, rather than on [`Kernel::best`].
    ///
    /// ```
    /// use queens::{Board, Control, Count, Kernel, Method};
    ///
    /// let board = Board::new(10);
    /// let count = Count::new(&board).method(Method::ColourSplit).kernel(Kernel::Portable).control(Control::new());
    /// assert_eq!(count.run()?.solutions, 724);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Runs on the GPUs that have these [numbers](crate::Device), or these parts of their names, with commas between
    /// them. It implies [`Kernel::Gpu`], which otherwise takes those that `QUEENS_DEVICE` names, or every real one.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// assert!(Count::new(&Board::new(14)).device("no such GPU").run().is_err());
    /// ```
    pub fn device(self, device: &str) -> Self {
        Self { device: Some(device.to_owned()), kernel: self.kernel.or(Some(Kernel::Gpu)), ..self }
    }

    /// Uses at most this many threads, from 1 to 4,096, rather than one for each core. It uses fewer
    /// where the free memory would not hold them all. A GPU has from one to four, whatever this says.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Reports progress to `control`, and stops when it says so.
    pub fn control(self, control: Control<'a>) -> Self {
        Self { control, ..self }
    }

    /// Counts. A board in conflict has no solution.
    ///
    /// # Errors
    ///
    /// - [`SearchError::Stopped`] if the control stopped it: there is never a partial count.
    /// - [`SearchError::TooLarge`] past 32 unfilled rows, unless so few squares are open that the
    ///   count should take under an hour on one thread; or if the free memory won't hold one thread's work.
    /// - [`SearchError::Device`] if a GPU was asked for, and there is none or it fails.
    /// - If the queens, method, kernel or threads asked for can't be had.
    pub fn run(&self) -> Result<CountReport, SearchError> {
        let Prepared { goal, threads, symmetries } = self.prepare()?;
        let report =
            |solutions, method, kernel| Ok(CountReport { solutions, method, kernel, threads: threads.allowed });
        let (remainder, queens_to_place) = match goal {
            Goal::Impossible => return report(0, None, Kernel::Portable),
            Goal::Reached => return report(1, None, Kernel::Portable),
            Goal::TooLarge => return Err(self.too_many_rows()),
            Goal::Search { remainder, queens_to_place } => (remainder, queens_to_place),
        };
        let counters = self.counters(&remainder, queens_to_place, &symmetries)?;

        let seconds: f64 = counters.iter().map(Counter::seconds).sum();
        self.forecast(&counters, threads, 1.0)?;
        let workers =
            threads.start(if seconds < BRIEF_SECONDS { 1 } else { threads.to_start }, bytes_per_thread(&counters))?;
        let (mut total, mut start) = (0, 0.0);
        for counter in &counters {
            let share = counter.seconds() / seconds.max(f64::MIN_POSITIVE);
            total += counter.count(&workers, self.control.portion(start, share))?;
            start += share;
        }
        self.control.report(1.0);

        let symmetries = counters.len() as u128;
        assert_eq!(total % symmetries, 0, "the counts of symmetric solutions disagree with the total");
        let (method, kernel) = counters[0].method_and_kernel();
        report(total / symmetries, Some(method), kernel)
    }

    /// Tells the control how long this share of the work will take, if that is long.
    pub(super) fn forecast(&self, counters: &[Counter<'_>], threads: Threads, share: f64) -> Result<(), SearchError> {
        let seconds = share * counters.iter().map(Counter::seconds).sum::<f64>();
        let at_once = counters[0].devices().unwrap_or(threads.at_once);
        if let Some(tell) = self.control.forecast.filter(|_| seconds > LONG_SECONDS * at_once as f64) {
            tell(share * timing::forecast(counters, threads, self.control)?);
        }
        Ok(())
    }

    /// The answer, given the number of all the solutions: that, or the number of their classes. `None` if
    /// the counts of symmetric solutions show the total to be wrong.
    pub(crate) fn answer_from(&self, total: u128) -> Result<Option<u128>, SearchError> {
        let Prepared { goal, threads, symmetries } = self.prepare()?;
        let (Goal::Search { remainder, queens_to_place }, 2..) = (goal, symmetries.len()) else {
            return Ok(Some(total));
        };
        let mut sum = total;
        for &symmetry in &symmetries[1..] {
            let symmetric = memory::backtracking(&remainder, queens_to_place, symmetry)?;
            let workers = threads.start(threads.to_start, symmetric.bytes_per_thread())?;
            sum += symmetric.count(&workers, self.control.portion(1.0, 0.0))?;
        }
        Ok(sum.is_multiple_of(symmetries.len() as u128).then(|| sum / symmetries.len() as u128))
    }

    pub(crate) fn backend_and_threads(&self) -> Result<(Choice, Threads), SearchError> {
        let kernel = self.kernel.unwrap_or_else(Kernel::best);
        if let Some(method @ (Method::ColourSplit | Method::Bitmask)) = self.method {
            SearchError::unless_plain(self.board.rules(), format_args!("the {method} method"))?;
        }
        if kernel == Kernel::Gpu {
            SearchError::unless_plain(self.board.rules(), "the gpu kernel")?;
        }
        let is_plain = self.board.is_empty() && self.queens.is_none_or(|queens| queens == self.board.size());
        let refusal = match (kernel, self.method) {
            (Kernel::Gpu, _) if !is_plain => "counts only an empty board with a queen in every row; the CPU's take any",
            (Kernel::Gpu, Some(method)) if method != Method::ColourSplit => "has only the colour-split method",
            _ if kernel != Kernel::Gpu && self.device.is_some() => "runs on the CPU, and so takes no device",
            _ => return Ok((Choice::new(kernel, self.device.as_deref())?, Threads::of(self.threads)?)),
        };
        Err(SearchError::Unsupported { reason: format!("the {kernel} kernel {refusal}") })
    }

    pub(super) fn prepare(&self) -> Result<Prepared, SearchError> {
        let ((_, threads), goal) = (self.backend_and_threads()?, Goal::of(self.board, self.queens)?);
        let has_classes = self.unique && matches!(goal, Goal::Search { .. });
        Ok(Prepared {
            goal,
            threads,
            symmetries: if has_classes { self.board.puzzle_symmetries() } else { vec![Symmetry::Identity] },
        })
    }

    /// One for each symmetry.
    pub(super) fn counters<'b>(
        &'b self,
        remainder: &'b Remainder,
        queens_to_place: usize,
        symmetries: &[Symmetry],
    ) -> Result<Vec<Counter<'b>>, SearchError> {
        let mut counters = vec![self.choose(remainder, queens_to_place)?];
        for &symmetry in &symmetries[1..] {
            self.control.check()?;
            counters.push(Counter::Backtracking(memory::backtracking(remainder, queens_to_place, symmetry)?));
        }
        Ok(counters)
    }

    pub(super) fn choose<'b>(
        &'b self,
        remainder: &'b Remainder,
        queens_to_place: usize,
    ) -> Result<Counter<'b>, SearchError> {
        let (choice, _) = self.backend_and_threads()?;
        let fills_every_row = queens_to_place == remainder.rows.len();
        if fills_every_row && !remainder.rules.is_plain() && self.method != Some(Method::Backtracking) {
            return self.under_other_rules(remainder);
        }
        let split = || {
            let split = fills_every_row.then(|| ColourSplit::new(remainder)).flatten();
            split.map(|split| choice.open(split, self.control).map(Counter::Split)).transpose()
        };
        // Where the choice is already made, backtracking's probes would only delay the start.
        let is_split_certain = self.method.map_or(remainder.is_whole_board(), |method| method == Method::ColourSplit);
        if is_split_certain && let Some(split) = split()? {
            return Ok(split);
        }

        let backtracking = memory::backtracking(remainder, queens_to_place, Symmetry::Identity)?;
        let seconds = backtracking.estimated_seconds();
        let may_propagate =
            fills_every_row && self.method.map_or(seconds > BRIEF_SECONDS, |method| method == Method::Propagation);
        let propagation = may_propagate.then(|| {
            let exact = Exact::new(remainder);
            let seconds = exact.estimated_seconds();
            Counter::Propagation(exact, seconds)
        });
        let least = propagation.as_ref().map_or(seconds, |other| other.seconds().min(seconds));
        if remainder.rows.len() > colour_split::MAX_ROWS && least > FEASIBLE_SECONDS {
            return Err(self.too_many_rows());
        }

        let unsupported = |reason| SearchError::Unsupported { reason };
        match self.method {
            Some(Method::ColourSplit) => Err(unsupported(format!(
                "the colour-split method needs a queen in every row, and takes up to {} unfilled rows, with up \
                     to {} rows or columns of one parity; backtracking takes this board",
                colour_split::MAX_ROWS,
                colour_split::MAX_OF_ONE_PARITY
            ))),
            Some(Method::Bitmask) if self.board.size() > bitmask::MAX_SIZE => Err(unsupported(format!(
                "the bitmask method takes a size up to {}; backtracking takes this board",
                bitmask::MAX_SIZE
            ))),
            Some(Method::Bitmask) => {
                Ok(Counter::Bitmask { board: self.board, queens: self.queens.unwrap_or(self.board.size()), seconds })
            }
            Some(Method::Backtracking) => Ok(Counter::Backtracking(backtracking)),
            Some(Method::Propagation) => propagation.ok_or_else(|| {
                unsupported(
                    "the propagation method needs a queen in every row; backtracking takes this board".to_owned(),
                )
            }),
            None => {
                let to_beat = least + if self.kernel.is_some() { FAVOUR_SECONDS } else { 0.0 };
                let faster = (to_beat > BRIEF_SECONDS)
                    .then(split)
                    .transpose()?
                    .flatten()
                    .filter(|split| split.seconds() < to_beat);
                Ok(faster.or(propagation.filter(|_| least < seconds)).unwrap_or(Counter::Backtracking(backtracking)))
            }
        }
    }

    fn under_other_rules<'b>(&self, remainder: &'b Remainder) -> Result<Counter<'b>, SearchError> {
        let (exact, is_tall) = (Exact::new(remainder), remainder.rows.len() > colour_split::MAX_ROWS);
        // An estimate misses most of what rules out a puzzle's other solutions, and so would refuse an easy one.
        if remainder.rules.regions().is_some()
            && let Some(count) = exact.count_within(if is_tall { 1000 } else { 20 }, self.control)?
        {
            return Ok(Counter::Finished(count));
        }
        let seconds = exact.estimated_seconds();
        if is_tall && seconds > FEASIBLE_SECONDS {
            return Err(self.too_many_rows());
        }
        Ok(match Orbits::of(remainder, &self.board.puzzle_symmetries()) {
            Some(orbits) => {
                let seconds = seconds / orbits.gain();
                Counter::Orbits(orbits, seconds)
            }
            None => Counter::Propagation(exact, seconds),
        })
    }

    pub(super) fn too_many_rows(&self) -> SearchError {
        SearchError::TooLarge {
            reason: format!(
                "count takes up to {} unfilled rows, and this board has {}; it takes more only where they have at most \
                 {MAX_OPEN_SQUARES} open squares, and the count looks short",
                colour_split::MAX_ROWS,
                self.board.size() - self.board.queen_count()
            ),
        }
    }
}
