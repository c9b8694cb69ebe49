//! A step, in plain words.

use std::fmt::{self, Display, Formatter};

use super::cell::Cell;
use super::event::{Along, Descent, Event, Index, Reason, Sequel, Step, Stuck, Verdict};

/// A longer list is cut short.
const MAX_LISTED: usize = 16;

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.event {
            Event::Start { algorithm, n, queens, seed, .. } => {
                let seed = seed.map(|seed| format!(", with seed {seed}")).unwrap_or_default();
                write!(f, "Start {algorithm}: {} on the {n} x {n} board{seed}.", counted(*queens, "queen"))
            }
            Event::Place { square, fixed: true, .. } => write!(f, "A queen is fixed on {}.", self.name(*square)),
            Event::Place { square, tested: true, .. } => {
                write!(f, "Place a queen on {}, which is safe.", self.name(*square))
            }
            Event::Place { square, .. } => write!(f, "Place a queen on {}.", self.name(*square)),
            Event::Reject { square, by, reason } => {
                let by = by.map(|by| self.name(by)).unwrap_or_default();
                write!(f, "Reject {}: ", self.name(*square))?;
                match reason {
                    Reason::Taken => write!(f, "another queen is on it."),
                    Reason::Row => write!(f, "the queen on {by} is in the same row."),
                    Reason::Column => write!(f, "the queen on {by} is in the same column."),
                    Reason::Diagonal => write!(f, "the queen on {by} is on the same diagonal."),
                    Reason::Blocked => write!(f, "it is blocked."),
                    Reason::Excluded => write!(f, "it is on an excluded diagonal."),
                }
            }
            Event::Accept { square } => write!(f, "The queen on {} passes its test.", self.name(*square)),
            Event::Remove { square, after, .. } => {
                write!(f, "Take the queen back from {}: ", self.name(*square))?;
                match after {
                    Sequel::Closed(line) => write!(f, "it leaves {line} with no safe square."),
                    Sequel::NoSafeSquare => write!(f, "it leaves no safe square."),
                    Sequel::Solution => write!(f, "the search goes on for other solutions."),
                    Sequel::Nothing | Sequel::Search => write!(f, "every way on from there has been tried."),
                }
            }
            Event::Move { from, square } => {
                write!(f, "Move the queen from {} to {}.", self.name(*from), self.name(*square))
            }
            Event::Restart => write!(f, "Clear the board, and start again."),
            Event::Attempt(verdict) => self.verdict(f, verdict),
            Event::LocalOptimum { reason } => {
                let why = match reason {
                    Stuck::NoSquare => "no safe square is left to choose",
                    Stuck::NoBetterMove => "no move that is allowed leaves fewer attacking pairs",
                    Stuck::NoBetterChild => "no child is better than its parent",
                    Stuck::SeenBefore => "this board has been seen since the last restart",
                    Stuck::OutOfTries => "the tries allowed for this board are used up",
                    Stuck::Frozen => "the board has cooled to the end without a solution",
                };
                write!(f, "This counts as a local optimum: {why}.")
            }
            Event::Stay { square } => {
                write!(f, "The queen stays on {}: no square of its column is better.", self.name(*square))
            }
            Event::NoSwap { square, with } => write!(
                f,
                "Swapping the columns of the queens on {} and {} would not leave both safe.",
                self.name(*square),
                self.name(*with)
            ),
            Event::Solution { number, queens } if queens.is_empty() => {
                write!(f, "Solution {number}: the board needs no queen.")
            }
            Event::Solution { number, queens } => write!(f, "Solution {number}: {}.", self.names(queens)),
            Event::Duplicate => write!(f, "This solution was found before, with its queens in another order."),
            Event::Choose { along: line, squares } => match squares.len() {
                0 => write!(f, "Turn to {line}: it has no square left."),
                _ => write!(f, "Turn to {line}, which has {}.", self.names(squares)),
            },
            Event::Skip { row } => write!(f, "Leave row {row} empty."),
            Event::Prune { squares } | Event::Restore { squares } if squares.is_empty() => {
                write!(f, "The squares that are left stay the same.")
            }
            Event::Prune { squares } => {
                write!(f, "Strike out {}: each is on a line that has just been taken.", self.names(squares))
            }
            Event::Restore { squares } => {
                write!(f, "Bring back {}: the choice that struck them out is undone.", self.names(squares))
            }
            Event::Select { square, attacks } => write!(
                f,
                "Pick the queen on {}. Down its column, the squares are attacked by {} queens.",
                self.name(*square),
                listed(attacks.iter(), ", ")
            ),
            Event::Cool { temperature } => write!(f, "The temperature is now {temperature:.4}."),
            Event::Generation { number, best, attacking_pairs } => write!(
                f,
                "Generation {number} is complete: the board is now child {best}, with {}.",
                counted(*attacking_pairs, "attacking pair")
            ),
            Event::End { status: "none" } => write!(f, "The search is over: there is no solution."),
            Event::End { status: "solved" } => write!(f, "The search is over."),
            Event::End { .. } => write!(f, "The search has reached its limit, which proves nothing. Give up."),
        }
    }
}

impl Step {
    fn verdict(&self, f: &mut Formatter<'_>, verdict: &Verdict) -> fmt::Result {
        match verdict {
            Verdict::Placed { placed } => {
                write!(f, "This attempt ends with {} safely placed.", counted(*placed as u64, "queen"))
            }
            Verdict::FirstClash { clash: None } => write!(f, "Test the board: no two queens attack each other."),
            Verdict::FirstClash { clash: Some([a, b]) } => {
                write!(f, "Test the board: the queens on {} and {} attack each other.", self.name(*a), self.name(*b))
            }
            Verdict::Pairs { attacking_pairs } => {
                write!(f, "The board has {}.", counted(*attacking_pairs, "attacking pair"))
            }
            Verdict::Declined { declined: [from, to], attacking_pairs } => write!(
                f,
                "Decline to move the queen from {} to {}, which would give {}.",
                self.name(*from),
                self.name(*to),
                counted(*attacking_pairs, "attacking pair")
            ),
            Verdict::Child { child, rows, attacked_queens } => write!(
                f,
                "Child {child} has its queens in rows {}, with {attacked_queens} attacked.",
                listed(rows.iter(), " ")
            ),
            Verdict::Individual { child, rows, fitness, descent } => {
                write!(f, "Child {child} has its queens in rows {}, and fitness {fitness}", listed(rows.iter(), " "))?;
                if let Some(Descent { parents: [first, second], cut, mutation }) = descent {
                    write!(
                        f,
                        "; it takes {} from parent {first} and the rest from parent {second}",
                        counted(*cut as u64, "column")
                    )?;
                    if let Some(mutation) = mutation {
                        write!(f, ", with a mutation to {}", self.name(*mutation))?;
                    }
                }
                write!(f, ".")
            }
        }
    }

    fn name(&self, cell: Cell) -> String {
        cell.square().describe(self.size)
    }

    fn names(&self, cells: &[Cell]) -> String {
        match cells {
            [] => "no square".to_owned(),
            _ => listed(cells.iter().map(|cell| cell.square().algebraic(self.size).unwrap_or_default()), " "),
        }
    }
}

impl Display for Along {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
        }
    }
}

impl Display for Index {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(items: impl ExactSizeIterator<Item: Display>, separator: &str) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let shown = items.take(MAX_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(separator);
    if more > 0 { format!("{shown} and {more} more") } else { shown }
}
