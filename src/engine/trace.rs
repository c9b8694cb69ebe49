//! An algorithm's steps, one at a time.

use std::ops::ControlFlow;

use super::run::{Request, check_complete};
use super::{Algorithm, SearchError, SolveReport};
use crate::algorithms::{Step, Telling, wirth};
use crate::board::Board;
use crate::control::Control;

/// A request for every step of a search. It runs the same code as [`Solve`](crate::Solve).
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, Trace};
///
/// let mut sentences = Vec::new();
/// Trace::new(&Board::new(4)).run(|step| {
///     sentences.push(step.to_string());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(sentences[1], "Place a queen on a4 (row 1, column 1), which is safe.");
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is traced until `run` is called"]
pub struct Trace<'a> {
    request: Request<'a>,
    algorithm: Option<Algorithm>,
    telling: Telling,
    all: bool,
}

impl<'a> Trace<'a> {
    /// The steps of `wirth` on `board`, up to its first solution.
    pub fn new(board: &'a Board) -> Self {
        Self { request: Request::new(board), algorithm: None, telling: Telling::default(), all: false }
    }

    /// Asks for this many queens in all, the fixed ones included.
    pub fn queens(mut self, queens: u64) -> Self {
        self.request.queens = Some(queens);
        self
    }

    /// Traces this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// As [`Solve::start`](crate::Solve::start).
    pub fn start(mut self, start: &'a Board) -> Self {
        self.request.start = Some(start);
        self
    }

    /// Makes a step of each call and each return of an algorithm that recurses.
    pub fn calls(mut self, calls: bool) -> Self {
        self.telling.calls = calls;
        self
    }

    /// Follows each board that a local search judges with a step that gives the attacking pairs after every
    /// move. It takes a size up to 64.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::trace::Event;
    /// use queens::{Board, Trace};
    ///
    /// let (start, mut first): (Board, _) = ("1 2 3 4".parse()?, None);
    /// Trace::new(&Board::new(4)).start(&start).successors(true).seed(1).run(|step| {
    ///     let Event::Successors { pairs, .. } = step.event() else { return ControlFlow::Continue(()) };
    ///     first = Some(pairs[0].clone());
    ///     ControlFlow::Break(())
    /// })?;
    /// assert_eq!(first, Some(vec![None, Some(4), Some(5), Some(4)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn successors(mut self, successors: bool) -> Self {
        self.telling.successors = successors;
        self
    }

    /// Goes on past the first solution, to the end of the search.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::trace::Event;
    /// use queens::{Board, Control, Trace};
    ///
    /// let (board, mut solutions) = (Board::new(3), 0);
    /// let trace = Trace::new(&board).algorithm("tail-first".parse()?).queens(2).calls(true).all(true);
    /// trace.control(Control::new()).run(|step| {
    ///     solutions += u32::from(matches!(step.event(), Event::Solution { .. }));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(solutions, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Within a release, a seed gives the same steps on every machine.
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = Some(seed);
        self
    }

    /// Stops when `control` says so.
    pub fn control(mut self, control: Control<'a>) -> Self {
        self.request.control = control;
        self
    }

    /// Calls `listen` with each step, on this thread, until it breaks. The report has the first
    /// solution, if the search got that far.
    ///
    /// # Errors
    ///
    /// As [`Solve::run`](crate::Solve::run); if the size is over a million; or if all solutions are
    /// asked of an algorithm that is not complete.
    pub fn run(&self, mut listen: impl FnMut(&Step) -> ControlFlow<()>) -> Result<SolveReport, SearchError> {
        self.run_with_hidden_calls(|step| if step.is_hidden { ControlFlow::Continue(()) } else { listen(step) })
    }

    /// The board, the algorithm that will run, and the control.
    pub(crate) fn parts(&self) -> (&'a Board, Algorithm, Control<'a>) {
        let usual =
            if self.request.start.is_some() { Algorithm::for_a_start() } else { Algorithm::of(&wirth::DEFINITION) };
        (self.request.board, self.algorithm.clone().unwrap_or(usual), self.request.control)
    }

    /// For a listener that keeps the call stack, whether or not calls are steps.
    pub(crate) fn run_with_hidden_calls(
        &self,
        mut listen: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<SolveReport, SearchError> {
        let (_, algorithm, _) = self.parts();
        if self.all {
            check_complete(&algorithm)?;
        }
        let mut first = None;
        let mut visit = |solution| {
            first.get_or_insert(solution);
            if self.all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ran = self.request.trace(&algorithm, self.telling, &mut visit, &mut listen)?;
        Ok(SolveReport::new(algorithm, &ran, first))
    }
}
