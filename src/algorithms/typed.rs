//! A step's event, in the library's public types. The algorithms tell theirs in types that index an array, and
//! with more than is promised to users.

use super::attempt::Attempt;
use super::cell::Cell;
use super::event::{self, Along, Event as Told, Step};
use super::reasons::{Ending, Rejection};
use crate::board::{Column, Line, Row, Square};

/// What a [`Step`] does. The kinds and their fields are those of its JSON, but that everything is numbered from 0.
///
/// Only `Place`, `Remove`, `Move` and `Restart` change the board, which a [`Replay`](crate::trace::Replay) keeps.
/// A `child` is an index into a generation, and `rows` are a board apart: the row of each column's queen.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::Event;
/// use queens::{Board, Square, Trace};
///
/// let mut taken_back = Vec::new();
/// Trace::new(&Board::new(4)).run(|step| {
///     if let Event::Remove { square, .. } = step.event() {
///         taken_back.push(square);
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!((taken_back.len(), taken_back[0]), (4, Square::new(1, 2)));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Event {
    /// The first step: `algorithm` is to have `queens_wanted` queens on a board of this `size`.
    #[non_exhaustive]
    Start { algorithm: &'static str, size: u64, queens_wanted: u64, seed: Option<u64> },
    /// A queen is added, and `depth` are then on the board. It is `tested` if the square has just passed a safety
    /// test, and `fixed` if it came with the board.
    #[non_exhaustive]
    Place { square: Square, depth: usize, tested: bool, fixed: bool },
    /// A queen is taken back, and `depth` are left.
    #[non_exhaustive]
    Remove { square: Square, depth: usize },
    /// A queen moves to `square`.
    #[non_exhaustive]
    Move { from: Square, square: Square },
    /// All but the fixed queens are cleared.
    Restart,
    /// A test fails. `by` is the queen that is to blame, if one is.
    #[non_exhaustive]
    Reject { square: Square, by: Option<Square>, reason: Rejection },
    /// A queen that is already on the board passes a test.
    #[non_exhaustive]
    Accept { square: Square },
    /// A function of the pseudocode is called, as it writes it: `try(2)`.
    #[non_exhaustive]
    Call { call: String },
    /// That call returns.
    #[non_exhaustive]
    Return { call: String },
    /// The board is a solution, and `number` have then been found.
    #[non_exhaustive]
    Solution { number: u64, queens: Vec<Square> },
    /// The board is a solution that was reported before, with its queens in another order.
    Duplicate,
    /// The row or column to fill next, and the squares left on it.
    #[non_exhaustive]
    Choose { line: Line, squares: Vec<Square> },
    /// A row is left empty.
    #[non_exhaustive]
    Skip { row: Row },
    /// Squares leave the domains or the linked lists. Under arc consistency, a `row` is revised `against` another.
    #[non_exhaustive]
    Prune { squares: Vec<Square>, row: Option<Row>, against: Option<Row> },
    /// The latest squares to leave come back.
    #[non_exhaustive]
    Restore { squares: Vec<Square> },
    /// A row's domain is empty.
    #[non_exhaustive]
    WipeOut { row: Row },
    /// The order in which a row's squares will be tried, and how many squares each would strike out.
    #[non_exhaustive]
    Order { squares: Vec<Square>, strikes: Vec<usize> },
    /// The queen to repair, and the number of queens that attack each square of its column.
    #[non_exhaustive]
    Select { square: Square, attacks: Vec<u32> },
    /// That queen is already on the best square.
    #[non_exhaustive]
    Stay { square: Square },
    /// Two queens can't safely exchange their columns.
    #[non_exhaustive]
    NoSwap { square: Square, with: Square },
    /// Row by row, the attacking pairs if its column's queen moved to each square; `None` for a queen's own.
    #[non_exhaustive]
    Successors { pairs: Vec<Vec<Option<u64>>> },
    /// A move that may be made, and the pairs that it would leave. If it is one of the best, `ties` counts them.
    #[non_exhaustive]
    Weigh { from: Square, square: Square, attacking_pairs: u64, change: i64, ties: Option<u64> },
    /// Annealing makes that move if `draw` is under `chance`.
    #[non_exhaustive]
    Draw { from: Square, square: Square, change: i64, temperature: f64, chance: f64, draw: f64 },
    /// Annealing's new temperature.
    #[non_exhaustive]
    Cool { temperature: f64 },
    /// Two of the last generation are picked to breed.
    #[non_exhaustive]
    Parents { child: usize, parents: [usize; 2], fitnesses: [u64; 2] },
    /// The child so far, whose first `cut` columns come from the first parent.
    #[non_exhaustive]
    Crossover { child: usize, parents: [usize; 2], cut: usize, rows: Vec<Row> },
    /// That child, once one of its queens has moved to `square`.
    #[non_exhaustive]
    Mutate { child: usize, parents: [usize; 2], cut: usize, from: Square, square: Square, rows: Vec<Row> },
    /// The child that the board is about to become, by the moves that follow.
    #[non_exhaustive]
    Best { best: usize, rows: Vec<Row> },
    /// A whole configuration is judged.
    Attempt(Box<Attempt>),
    /// The children are complete, and `number` generations then are. The board shows child `best`.
    #[non_exhaustive]
    Generation { number: u64, best: usize, attacking_pairs: u64 },
    /// The method sees no way forward.
    #[non_exhaustive]
    LocalOptimum { reason: Impasse },
    /// The last step.
    #[non_exhaustive]
    End { status: Ending },
}

/// Why a board counts as a local optimum.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::{Event, Impasse};
/// use queens::{Board, Trace};
///
/// let mut reasons = Vec::new();
/// Trace::new(&Board::new(3)).algorithm("random-safe".parse()?).seed(1).run(|step| {
///     if let Event::LocalOptimum { reason, .. } = step.event() {
///         reasons.push(reason);
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(reasons[0], Impasse::NoSquare);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Impasse {
    /// No square is left for the next queen.
    NoSquare,
    /// No move makes it better.
    NoBetterMove,
    /// No child is better.
    NoBetterChild,
    /// The search has been here before.
    SeenBefore,
    /// The method has made as many tries as it may.
    OutOfTries,
    /// Annealing has cooled to its end.
    Frozen,
}

impl Step {
    /// What it does.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::trace::Event;
    ///
    /// queens::Trace::new(&queens::Board::new(4)).run(|step| {
    ///     assert!(matches!(step.event(), Event::Start { algorithm: "wirth", size: 4, .. }));
    ///     ControlFlow::Break(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn event(&self) -> Event {
        let squares = |cells: &[Cell]| cells.iter().map(|cell| cell.square()).collect();
        let rows = event::Index::rows;
        match self.event {
            Told::Start { algorithm, n, queens, seed, .. } => {
                Event::Start { algorithm, size: n, queens_wanted: queens, seed }
            }
            Told::Place { square, depth, tested, fixed } => {
                Event::Place { square: square.square(), depth, tested, fixed }
            }
            Told::Remove { square, depth, .. } => Event::Remove { square: square.square(), depth },
            Told::Move { from, square } => Event::Move { from: from.square(), square: square.square() },
            Told::Restart => Event::Restart,
            Told::Reject { square, by, reason } => {
                Event::Reject { square: square.square(), by: by.map(Cell::square), reason }
            }
            Told::Accept { square } => Event::Accept { square: square.square() },
            Told::Call { call, .. } => Event::Call { call: call.to_string() },
            Told::Return { call, .. } => Event::Return { call: call.to_string() },
            Told::Solution { number, ref queens } => Event::Solution { number, queens: squares(queens) },
            Told::Duplicate => Event::Duplicate,
            Told::Choose { along, squares: ref left } => {
                let line = match along {
                    Along::Row(row) => Line::Row(row.row()),
                    Along::Column(column) => Line::Column(Column(column.0 as u64)),
                };
                Event::Choose { line, squares: squares(left) }
            }
            Told::Skip { row } => Event::Skip { row: row.row() },
            Told::Prune { squares: ref gone, arc } => Event::Prune {
                squares: squares(gone),
                row: arc.map(|arc| arc.row.row()),
                against: arc.map(|arc| arc.against.row()),
            },
            Told::Restore { squares: ref back } => Event::Restore { squares: squares(back) },
            Told::WipeOut { row } => Event::WipeOut { row: row.row() },
            Told::Order { squares: ref ranked, ref strikes } => {
                Event::Order { squares: squares(ranked), strikes: strikes.clone() }
            }
            Told::Select { square, ref attacks } => Event::Select { square: square.square(), attacks: attacks.clone() },
            Told::Stay { square } => Event::Stay { square: square.square() },
            Told::NoSwap { square, with } => Event::NoSwap { square: square.square(), with: with.square() },
            Told::Successors { ref pairs } => Event::Successors { pairs: pairs.clone() },
            Told::Weigh { from, square, attacking_pairs, change, ties } => {
                Event::Weigh { from: from.square(), square: square.square(), attacking_pairs, change, ties }
            }
            Told::Draw { from, square, change, temperature, chance, draw } => {
                Event::Draw { from: from.square(), square: square.square(), change, temperature, chance, draw }
            }
            Told::Cool { temperature } => Event::Cool { temperature },
            Told::Parents { child, parents, fitnesses } => {
                Event::Parents { child: child.0, parents: parents.map(|parent| parent.0), fitnesses }
            }
            Told::Crossover { child, parents, cut, rows: ref its } => {
                Event::Crossover { child: child.0, parents: parents.map(|parent| parent.0), cut, rows: rows(its) }
            }
            Told::Mutate { child, descent, from, square, rows: ref its } => Event::Mutate {
                child: child.0,
                parents: descent.parents.map(|parent| parent.0),
                cut: descent.cut,
                from: from.square(),
                square: square.square(),
                rows: rows(its),
            },
            Told::Best { best, rows: ref its } => Event::Best { best: best.0, rows: rows(its) },
            Told::Attempt(ref verdict) => Event::Attempt(Box::new(Attempt::of(verdict))),
            Told::Generation { number, best, attacking_pairs } => {
                Event::Generation { number, best: best.0, attacking_pairs }
            }
            Told::LocalOptimum { reason } => Event::LocalOptimum { reason: Impasse::of(reason) },
            Told::End { status } => Event::End { status },
        }
    }
}

impl Impasse {
    fn of(reason: event::Stuck) -> Self {
        use event::Stuck;

        match reason {
            Stuck::NoSquare | Stuck::NoLaterSquare => Self::NoSquare,
            Stuck::NoBetterMove => Self::NoBetterMove,
            Stuck::NoBetterChild | Stuck::NoBetterBeam => Self::NoBetterChild,
            Stuck::SeenBefore => Self::SeenBefore,
            Stuck::OutOfTries => Self::OutOfTries,
            Stuck::Frozen => Self::Frozen,
        }
    }
}
