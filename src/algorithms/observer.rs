//! What an algorithm reports to. Counters and trace events come from the same calls, so they agree.

use std::ops::ControlFlow::{self, Break, Continue};

use super::cell::Cell;
use super::code::{Call, CodeLine};
use super::event::{Event, Sequel, Step, Stuck, Verdict};
use super::reasons::{Ending, Rejection};
use super::shared::first_attacker;
use crate::board::{Board, Solution};
use crate::control::{Control, Poller};

/// A search continues until it has tried everything, or breaks with a reason.
pub(crate) type Flow<T = ()> = ControlFlow<End, T>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// No more solutions or steps are wanted, or the method has given its only solution.
    Enough,
    /// By the caller's [`Control`].
    Stopped,
    GaveUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counter {
    Tests,
    Placements,
    Backtracks,
    Attempts,
    LocalOptima,
    Steps,
}

const COUNTER_NAMES: [&str; 6] = ["tests", "placements", "backtracks", "attempts", "local_optima", "steps"];

impl Counter {
    pub fn name(self) -> &'static str {
        COUNTER_NAMES[self as usize]
    }
}

/// The work that an algorithm did. A counter that its method lacks is `None`.
///
/// ```
/// use queens::{Board, Solve};
///
/// let counters = Solve::new(&Board::new(8)).algorithm("wirth".parse()?).run()?.counters;
/// assert_eq!((counters.placements, counters.backtracks), (Some(113), Some(105)));
/// assert_eq!(counters.named().next(), Some(("tests", Some(876))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counters {
    /// Safety tests, each of one square or queen against other queens.
    pub tests: Option<u64>,
    /// Queens put on the board, not counting the fixed ones.
    pub placements: Option<u64>,
    /// Queens taken back.
    pub backtracks: Option<u64>,
    /// Whole configurations that were made and judged.
    pub attempts: Option<u64>,
    /// Unsolved boards on which the method found no way forward.
    pub local_optima: Option<u64>,
    /// Moves of a queen since the last restart.
    pub steps: Option<u64>,
}

impl Counters {
    /// Every counter, with its name in reports.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, Option<u64>)> + use<> {
        let values = [self.tests, self.placements, self.backtracks, self.attempts, self.local_optima, self.steps];
        COUNTER_NAMES.into_iter().zip(values)
    }
}

/// In each call, `line` is a line of the algorithm's pseudocode.
pub(super) trait Observer {
    /// Whether anybody hears the events. If not, the closures that make them are never called.
    const IS_TRACED: bool;

    /// A square was tested. Gives back `is_safe`; if it is, the next call places a queen there.
    fn test(&mut self, line: CodeLine, square: Cell, is_safe: bool) -> Flow<bool>;

    /// A queen on the board was tested, and `attacker` was found. Gives back whether it is safe.
    fn test_queen(&mut self, line: CodeLine, queen: Cell, attacker: Option<Cell>) -> Flow<bool>;

    fn place(&mut self, line: CodeLine, square: Cell) -> Flow;

    fn remove(&mut self, line: CodeLine, square: Cell) -> Flow;

    fn moved(&mut self, line: CodeLine, from: Cell, to: Cell) -> Flow;

    /// The board was cleared.
    fn restart(&mut self, line: CodeLine) -> Flow;

    fn attempt(&mut self, line: CodeLine, verdict: impl FnOnce() -> Verdict) -> Flow;

    fn local_optimum(&mut self, line: CodeLine, reason: Stuck) -> Flow;

    fn solution(&mut self, line: CodeLine, solution: Solution) -> Flow;

    /// A change in the method's own state, which no counter counts.
    fn note(&mut self, line: CodeLine, event: impl FnOnce() -> Event) -> Flow;

    /// A function of the pseudocode is called from this line.
    fn call(&mut self, line: CodeLine, call: impl FnOnce() -> Call) -> Flow;

    /// The latest call has returned to this line.
    fn returned(&mut self, line: CodeLine) -> Flow;

    fn wants_successors(&self) -> bool;

    /// About this many simple operations passed without any other call.
    fn worked(&mut self, operations: usize) -> Flow;

    /// This many queens were placed, which only a trace needs to hear one by one.
    fn placed_unheard(&mut self, queens: u64);

    /// The solution of a method that finds just one.
    fn only_solution(&mut self, line: CodeLine, solution: Solution) -> Flow {
        self.solution(line, solution)?;
        Break(End::Enough)
    }
}

/// The steps that a trace has only on request.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Telling {
    pub calls: bool,
    pub successors: bool,
}

/// The observer: silent, or with `TRACED`, telling a listener every step.
pub(crate) struct Watcher<'a, const TRACED: bool> {
    /// By [`Counter`].
    counts: [u64; 6],
    pub solutions: u64,
    /// The search gives up when it has made this many attempts.
    pub max_attempts: u64,
    pub telling: Telling,
    board: &'a Board,
    control: Control<'a>,
    poller: Poller<'a>,
    visit: &'a mut dyn FnMut(Solution) -> ControlFlow<()>,
    listen: &'a mut dyn FnMut(&Step) -> ControlFlow<()>,
    steps_told: u64,
    /// A trace's own copy of the board, fixed queens first, from which it explains a rejection.
    queens: Vec<Cell>,
    calls: Vec<Call>,
    passed_test: bool,
    sequel: Sequel,
    /// Set when the listener wants no more, even the last event.
    listener_left: bool,
}

/// The control is consulted whenever a counter reaches a multiple of this.
const POLL_INTERVAL: u64 = 1 << 12;

impl<'a, const TRACED: bool> Watcher<'a, TRACED> {
    pub fn new(
        board: &'a Board,
        control: Control<'a>,
        visit: &'a mut dyn FnMut(Solution) -> ControlFlow<()>,
        listen: &'a mut dyn FnMut(&Step) -> ControlFlow<()>,
    ) -> Self {
        Self {
            counts: [0; 6],
            solutions: 0,
            max_attempts: u64::MAX,
            telling: Telling::default(),
            board,
            control,
            poller: Poller::new(control),
            visit,
            listen,
            steps_told: 0,
            queens: Vec::new(),
            calls: Vec::new(),
            passed_test: false,
            sequel: Sequel::Nothing,
            listener_left: false,
        }
    }

    pub fn counters(&self, kept: &[Counter]) -> Counters {
        let read = |counter| kept.contains(&counter).then_some(self.counts[counter as usize]);
        Counters {
            tests: read(Counter::Tests),
            placements: read(Counter::Placements),
            backtracks: read(Counter::Backtracks),
            attempts: read(Counter::Attempts),
            local_optima: read(Counter::LocalOptima),
            steps: read(Counter::Steps),
        }
    }

    /// The opening steps of a trace: the request, then the fixed queens.
    pub fn start(
        &mut self,
        algorithm: &'static str,
        pseudocode: &'static [&'static str],
        queens: u64,
        seed: Option<u64>,
    ) -> Flow {
        if TRACED {
            let (n, board) = (self.board.size(), crate::notation::json_value(self.board));
            self.tell(CodeLine::OUTSIDE, Event::Start { algorithm, n, queens, seed, board, pseudocode })?;
            for square in self.board.queens().map(Cell::of) {
                self.queens.push(square);
                self.tell(
                    CodeLine::OUTSIDE,
                    Event::Place { square, depth: self.queens.len(), tested: false, fixed: true },
                )?;
            }
        }
        Continue(())
    }

    pub fn control(&self) -> Control<'a> {
        self.control
    }

    /// For a solver that keeps its own counts.
    pub fn add(&mut self, counter: Counter, count: u64) {
        self.counts[counter as usize] += count;
    }

    /// A solution from a solver that tells no steps.
    pub fn offer(&mut self, solution: Solution) -> Flow {
        self.solution(CodeLine::OUTSIDE, solution)
    }

    /// The board's fixed queens are all that was asked for.
    pub fn already_solved(&mut self) -> Flow {
        let (board, is_full) = (self.board, self.board.queen_count() == self.board.size());
        self.offer(if is_full {
            Solution::completing(board, std::iter::empty())
        } else {
            Solution::listed(board.size(), board.queens().collect())
        })
    }

    /// The closing step of a trace.
    pub fn finish(&mut self, status: Ending) {
        if TRACED && !self.listener_left {
            let _ = self.tell(CodeLine::OUTSIDE, Event::End { status });
        }
    }

    #[inline(always)]
    fn count(&mut self, counter: Counter) -> Flow {
        self.counts[counter as usize] += 1;
        if !TRACED && self.counts[counter as usize].is_multiple_of(POLL_INTERVAL) { self.poll() } else { Continue(()) }
    }

    #[cold]
    fn poll(&self) -> Flow {
        // No share of the work is known; the call shows the caller that the search is alive.
        self.control.report(0.0);
        if self.control.check().is_err() { Break(End::Stopped) } else { Continue(()) }
    }

    fn tell(&mut self, line: CodeLine, event: Event) -> Flow {
        let is_hidden = !self.telling.calls && matches!(event, Event::Call { .. } | Event::Return { .. });
        let number = self.steps_told + 1;
        self.steps_told += u64::from(!is_hidden);
        self.sequel = self.sequel.and_then(&event);
        if (self.listen)(&Step { number, event, line, size: self.board.size(), is_hidden }).is_break() {
            self.listener_left = true;
            return Break(End::Enough);
        }
        self.poll()
    }

    fn rejection(&self, square: Cell, by: Option<Cell>) -> Event {
        let reason = match by {
            Some(by) => Rejection::of_clash(square, by),
            None if self.board.is_blocked(square.square()) => Rejection::Blocked,
            None => Rejection::Excluded,
        };
        Event::Reject { square, by, reason }
    }

    fn index_of(&self, queen: Cell) -> usize {
        self.queens.iter().rposition(|&placed| placed == queen).expect("the queen was placed")
    }
}

impl<const TRACED: bool> Observer for Watcher<'_, TRACED> {
    const IS_TRACED: bool = TRACED;

    #[inline(always)]
    fn test(&mut self, line: CodeLine, square: Cell, is_safe: bool) -> Flow<bool> {
        self.count(Counter::Tests)?;
        if TRACED {
            self.passed_test = is_safe;
            if !is_safe {
                self.sequel = self.sequel.and_a_failure_in(square.row);
                self.tell(line, self.rejection(square, first_attacker(square, &self.queens)))?;
            }
        }
        Continue(is_safe)
    }

    #[inline(always)]
    fn test_queen(&mut self, line: CodeLine, queen: Cell, attacker: Option<Cell>) -> Flow<bool> {
        self.count(Counter::Tests)?;
        if TRACED {
            self.sequel = attacker.map_or(self.sequel, |_| Sequel::Clash);
            self.tell(line, attacker.map_or(Event::Accept { square: queen }, |by| self.rejection(queen, Some(by))))?;
        }
        Continue(attacker.is_none())
    }

    #[inline(always)]
    fn place(&mut self, line: CodeLine, square: Cell) -> Flow {
        self.count(Counter::Placements)?;
        if TRACED {
            self.queens.push(square);
            let tested = std::mem::take(&mut self.passed_test);
            self.tell(line, Event::Place { square, depth: self.queens.len(), tested, fixed: false })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn remove(&mut self, line: CodeLine, square: Cell) -> Flow {
        self.counts[Counter::Backtracks as usize] += 1;
        if TRACED {
            self.queens.remove(self.index_of(square));
            self.tell(line, Event::Remove { square, depth: self.queens.len(), after: self.sequel })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn moved(&mut self, line: CodeLine, from: Cell, to: Cell) -> Flow {
        self.count(Counter::Steps)?;
        if TRACED {
            let index = self.index_of(from);
            self.queens[index] = to;
            self.tell(line, Event::Move { from, square: to })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn restart(&mut self, line: CodeLine) -> Flow {
        self.counts[Counter::Steps as usize] = 0;
        if TRACED {
            self.queens.truncate(self.board.queen_count() as usize);
        }
        self.note(line, || Event::Restart)
    }

    #[inline(always)]
    fn attempt(&mut self, line: CodeLine, verdict: impl FnOnce() -> Verdict) -> Flow {
        if self.counts[Counter::Attempts as usize] == self.max_attempts {
            return Break(End::GaveUp);
        }
        self.count(Counter::Attempts)?;
        self.note(line, || Event::Attempt(verdict()))
    }

    #[inline(always)]
    fn local_optimum(&mut self, line: CodeLine, reason: Stuck) -> Flow {
        self.count(Counter::LocalOptima)?;
        self.note(line, || Event::LocalOptimum { reason })
    }

    fn solution(&mut self, line: CodeLine, solution: Solution) -> Flow {
        self.solutions += 1;
        let number = self.solutions;
        self.note(line, || Event::Solution { number, queens: solution.queens().map(Cell::of).collect() })?;
        (self.visit)(solution.under(self.board.rules())).map_break(|()| End::Enough)
    }

    #[inline]
    fn note(&mut self, line: CodeLine, event: impl FnOnce() -> Event) -> Flow {
        if TRACED { self.tell(line, event()) } else { Continue(()) }
    }

    #[inline(always)]
    fn call(&mut self, line: CodeLine, call: impl FnOnce() -> Call) -> Flow {
        if TRACED {
            let call = call();
            let next_row = if let Some(Call::OnRow(_, row)) = self.calls.last() { row + 1 } else { 0 };
            let passes_rows = matches!(call, Call::OnRow(_, row) if row > next_row);
            self.calls.push(call);
            self.tell(line, Event::Call { call, passes_rows })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn returned(&mut self, line: CodeLine) -> Flow {
        if TRACED {
            let call = self.calls.pop().expect("a call was made");
            self.tell(line, Event::Return { call, to: self.calls.last().copied(), after: self.sequel })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn wants_successors(&self) -> bool {
        TRACED && self.telling.successors
    }

    #[inline(always)]
    fn worked(&mut self, operations: usize) -> Flow {
        if self.poller.is_due(operations) { self.poll() } else { Continue(()) }
    }

    fn placed_unheard(&mut self, queens: u64) {
        self.counts[Counter::Placements as usize] += queens;
    }
}
