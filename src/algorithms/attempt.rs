//! What was found of a whole configuration, in the library's public types.

use super::cell::Cell;
use super::event::{Index, Origin, Verdict};
use crate::board::{Row, Square};

/// A whole configuration that was judged. It has the fields that suit its method, as in the step's JSON.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::Event;
/// use queens::{Board, Trace};
///
/// let mut curve = Vec::new();
/// Trace::new(&Board::new(8)).algorithm("min-conflicts".parse()?).seed(1).run(|step| {
///     if let Event::Attempt(attempt) = step.event() {
///         curve.extend(attempt.attacking_pairs);
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(curve.last(), Some(&0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// How many queens were placed, or settled, with no attack among them.
    pub placed: Option<usize>,
    /// The first two queens that attack each other, for a method that looks for them and has found some.
    pub clash: Option<[Square; 2]>,
    /// The pairs of queens that attack each other.
    pub attacking_pairs: Option<u64>,
    /// The queens that are attacked.
    pub attacked_queens: Option<usize>,
    /// The genetic algorithm's measure of it.
    pub fitness: Option<u64>,
    /// A move that was weighed and not made: from where, and to where.
    pub declined: Option<[Square; 2]>,
    /// Its index in its generation, if it is a board apart from the search's own.
    pub child: Option<usize>,
    /// Then, the row of each column's queen.
    pub rows: Vec<Row>,
    /// Their indices in the generation before: two if it was bred, and one if it was copied.
    pub parents: Vec<usize>,
    /// How many columns come from the first of two parents.
    pub cut: Option<usize>,
    /// The square that a mutation gave a queen.
    pub mutation: Option<Square>,
    /// The move that made it from its one parent: from where, and to where.
    pub moved: Option<[Square; 2]>,
}

impl Attempt {
    pub(super) fn of(verdict: &Verdict) -> Self {
        let (none, squares) = (Self::default(), |pair: [Cell; 2]| pair.map(Cell::square));
        match *verdict {
            Verdict::Placed { placed } => Self { placed: Some(placed), ..none },
            Verdict::FirstClash { clash } => Self { clash: clash.map(squares), ..none },
            Verdict::Pairs { attacking_pairs } => Self { attacking_pairs: Some(attacking_pairs), ..none },
            Verdict::Declined { declined, attacking_pairs } => {
                Self { declined: Some(squares(declined)), attacking_pairs: Some(attacking_pairs), ..none }
            }
            Verdict::Child { child, ref rows, attacked_queens } => {
                Self { attacked_queens: Some(attacked_queens), ..Self::child(child, rows, Origin::Random {}) }
            }
            Verdict::Individual { child, ref rows, fitness, origin } => {
                Self { fitness: Some(fitness), ..Self::child(child, rows, origin) }
            }
            Verdict::Member { child, ref rows, attacking_pairs, origin } => {
                Self { attacking_pairs: Some(attacking_pairs), ..Self::child(child, rows, origin) }
            }
        }
    }

    fn child(child: Index, rows: &[Index], origin: Origin) -> Self {
        let child = Self { child: Some(child.0), rows: Index::rows(rows), ..Self::default() };
        match origin {
            Origin::Random {} | Origin::Given {} => child,
            Origin::Kept { parent } => Self { parents: vec![parent.0], ..child },
            Origin::Moved { parent, from, square } => {
                Self { parents: vec![parent.0], moved: Some([from.square(), square.square()]), ..child }
            }
            Origin::Bred(descent) => Self {
                parents: descent.parents.map(|parent| parent.0).into(),
                cut: Some(descent.cut),
                mutation: descent.mutation.map(Cell::square),
                ..child
            },
        }
    }
}
