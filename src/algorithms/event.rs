//! The steps of a trace. docs/tracing.md describes their JSON, which is a promise to users.

use serde::{Serialize, Serializer};

use super::cell::Cell;
use super::code::{Call, CodeLine};
use super::reasons::{Ending, Rejection};
use crate::board::Row;

/// One step of an algorithm.
///
/// It has a typed [event](Self::event), displays as a sentence, and serialises as the JSON object that `queens trace --json` prints:
/// `{"step":4,"event":"reject","square":[2,2],"by":[1,1],"reason":"diagonal","line":3}`.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, Trace};
///
/// let mut steps = Vec::new();
/// Trace::new(&Board::new(4)).run(|step| {
///     steps.push(step.clone());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!((steps[3].number(), steps[3].line()), (4, 3));
/// assert!(steps[3].to_string().starts_with("Reject b3"));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    #[serde(rename = "step")]
    pub(super) number: u64,
    #[serde(flatten)]
    pub(crate) event: Event,
    pub(super) line: CodeLine,
    #[serde(skip)]
    pub(super) size: u64,
    /// A call or a return that was not asked for. It has the number of the step after it.
    #[serde(skip)]
    pub(crate) is_hidden: bool,
}

impl Step {
    /// The step's place in the trace, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its line in the algorithm's [pseudocode](crate::Algorithm::pseudocode), from 1.
    pub fn line(&self) -> usize {
        self.line.number
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum Event {
    Start {
        algorithm: &'static str,
        n: u64,
        #[serde(rename = "queens_wanted")]
        queens: u64,
        seed: Option<u64>,
        board: serde_json::Value,
        pseudocode: &'static [&'static str],
    },
    Place {
        square: Cell,
        /// The queens on the board, this one included.
        depth: usize,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        tested: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        fixed: bool,
    },
    Reject {
        square: Cell,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<Cell>,
        reason: Rejection,
    },
    Call {
        call: Call,
        /// Whether it is for a later row than the next.
        #[serde(skip)]
        passes_rows: bool,
    },
    Return {
        call: Call,
        #[serde(skip)]
        to: Option<Call>,
        #[serde(skip)]
        after: Sequel,
    },
    /// A queen that is already on the board passes a test.
    Accept {
        square: Cell,
    },
    Remove {
        square: Cell,
        depth: usize,
        #[serde(skip)]
        after: Sequel,
    },
    Move {
        from: Cell,
        square: Cell,
    },
    Restart,
    Attempt(Verdict),
    LocalOptimum {
        reason: Stuck,
    },
    Solution {
        number: u64,
        queens: Vec<Cell>,
    },
    /// A solution that was reported before, with its queens in another order.
    Duplicate,
    /// The line to fill next, and the squares left on it.
    Choose {
        #[serde(flatten)]
        along: Along,
        squares: Vec<Cell>,
    },
    /// A row is left without a queen.
    Skip {
        row: Index,
    },
    /// Squares leave the method's lists, until they are restored, the latest first.
    Prune {
        squares: Vec<Cell>,
        #[serde(flatten)]
        arc: Option<Revision>,
    },
    /// Propagation has emptied a row's domain.
    WipeOut {
        row: Index,
    },
    /// The order in which to try a row's squares, and how many squares each would strike out.
    Order {
        squares: Vec<Cell>,
        strikes: Vec<usize>,
    },
    Restore {
        squares: Vec<Cell>,
    },
    /// The queen to move, and the number of queens that attack each square of its column.
    Select {
        square: Cell,
        attacks: Vec<u32>,
    },
    /// The selected queen is already on the best square of its column.
    Stay {
        square: Cell,
    },
    /// Two queens keep their columns, since exchanging them would not leave both safe.
    NoSwap {
        square: Cell,
        with: Cell,
    },
    Cool {
        temperature: f64,
    },
    /// The attacking pairs that there would be if its column's queen went to each square, row by row.
    Successors {
        pairs: Vec<Vec<Option<u64>>>,
    },
    /// A move that may be made.
    Weigh {
        from: Cell,
        square: Cell,
        attacking_pairs: u64,
        change: i64,
        /// If it is one of the best, how many those are.
        #[serde(skip_serializing_if = "Option::is_none")]
        ties: Option<u64>,
    },
    /// A move that is no better is made if the draw is under the chance.
    Draw {
        from: Cell,
        square: Cell,
        change: i64,
        temperature: f64,
        chance: f64,
        draw: f64,
    },
    Parents {
        child: Index,
        parents: [Index; 2],
        fitnesses: [u64; 2],
    },
    Crossover {
        child: Index,
        parents: [Index; 2],
        cut: usize,
        rows: Vec<Index>,
    },
    Mutate {
        child: Index,
        #[serde(flatten)]
        descent: Descent,
        from: Cell,
        square: Cell,
        rows: Vec<Index>,
    },
    /// The child that the board is about to become.
    Best {
        best: Index,
        rows: Vec<Index>,
    },
    /// The children since the last generation become the population, and the board shows `best`.
    Generation {
        number: u64,
        best: Index,
        attacking_pairs: u64,
    },
    End {
        status: Ending,
    },
}

impl Event {
    pub fn prune(squares: Vec<Cell>) -> Self {
        Self::Prune { squares, arc: None }
    }
}

/// One row's domain is checked against another's.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Revision {
    pub row: Index,
    pub against: Index,
}

/// What came of the latest queen, which is why it is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    Nothing,
    /// Every square that was tested failed, and all were in this line; or it had none to try.
    Closed(Along),
    /// The same, for squares of several rows.
    NoSafeSquare,
    /// Propagation emptied this row's domain.
    Emptied(Index),
    /// The queens on the board were tested, and two clash.
    Clash,
    Solution,
    /// Other queens were placed, and taken back.
    Search,
}

impl Sequel {
    pub fn and_then(self, event: &Event) -> Self {
        match (self, event) {
            (_, Event::Place { .. }) => Self::Nothing,
            (_, Event::Remove { .. } | Event::Skip { .. }) => Self::Search,
            (_, Event::Solution { .. } | Event::Duplicate) => Self::Solution,
            (_, Event::WipeOut { row }) => Self::Emptied(*row),
            (_, Event::Attempt(Verdict::FirstClash { clash: Some(_) })) => Self::Clash,
            (Self::Nothing, Event::Choose { along, squares }) if squares.is_empty() => Self::Closed(*along),
            _ => self,
        }
    }

    pub fn and_a_failure_in(self, row: usize) -> Self {
        let closed = Self::Closed(Along::Row(Index(row)));
        match self {
            Self::Nothing => closed,
            Self::Closed(_) if self != closed => Self::NoSafeSquare,
            _ => self,
        }
    }
}

/// What was found of a whole configuration.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Verdict {
    /// How many queens it got.
    Placed {
        placed: usize,
    },
    /// The first two queens that attack each other, if any do.
    FirstClash {
        clash: Option<[Cell; 2]>,
    },
    Pairs {
        attacking_pairs: u64,
    },
    /// A move that was weighed and not made.
    Declined {
        declined: [Cell; 2],
        attacking_pairs: u64,
    },
    /// A board apart from the one shown, as the row of each column's queen.
    Child {
        child: Index,
        rows: Vec<Index>,
        attacked_queens: usize,
    },
    Individual {
        child: Index,
        rows: Vec<Index>,
        fitness: u64,
        #[serde(flatten)]
        origin: Origin,
    },
    /// One of a beam's boards.
    Member {
        child: Index,
        rows: Vec<Index>,
        attacking_pairs: u64,
        #[serde(flatten)]
        origin: Origin,
    },
}

/// Where a child comes from. A parent is a child of the generation before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Origin {
    Random {},
    Given {},
    Kept { parent: Index },
    Moved { parent: Index, from: Cell, square: Cell },
    Bred(Descent),
}

/// The first `cut` columns come from the first parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Descent {
    pub parents: [Index; 2],
    pub cut: usize,
    pub mutation: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Along {
    Row(Index),
    Column(Index),
}

/// Why a board counts as a local optimum.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stuck {
    NoSquare,
    #[serde(rename = "no-square")]
    NoLaterSquare,
    NoBetterMove,
    NoBetterChild,
    #[serde(rename = "no-better-child")]
    NoBetterBeam,
    SeenBefore,
    OutOfTries,
    Frozen,
}

/// Held from 0, and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Index(pub usize);

impl Index {
    pub fn row(self) -> Row {
        Row(self.0 as u64)
    }

    pub fn rows(indices: &[Self]) -> Vec<Row> {
        indices.iter().map(|index| index.row()).collect()
    }

    pub fn all(indices: &[u32]) -> Vec<Self> {
        indices.iter().map(|&index| Self(index as usize)).collect()
    }
}

impl Serialize for Index {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0 + 1).serialize(serializer)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [Index(self.row), Index(self.column)].serialize(serializer)
    }
}
