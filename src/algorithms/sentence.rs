//! A step, in plain words.

use std::fmt::{self, Display, Formatter};

use super::cell::Cell;
use super::code::{Call, NO_GOAL_TEST};
use super::event::{Along, Descent, Event, Index, Origin, Revision, Sequel, Step, Stuck, Verdict};
use super::reasons::{Ending, Rejection};

/// A longer list is cut short.
const MAX_LISTED: usize = 16;

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let because = self.line.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        match &self.event {
            Event::Start { algorithm, n, queens, seed, .. } => {
                let seed = seed.map(|seed| format!(", with seed {seed}")).unwrap_or_default();
                write!(f, "Start {algorithm}: {} on the {n} x {n} board{seed}.", counted(*queens, "queen"))
            }
            Event::Place { square, fixed: true, .. } => write!(f, "A queen is fixed on {}.", self.name(*square)),
            Event::Place { square, tested: true, .. } => {
                write!(f, "Place a queen on {}, which is safe.", self.name(*square))
            }
            Event::Place { square, .. } => write!(f, "Place a queen on {}{because}.", self.name(*square)),
            Event::Reject { square, by, reason } => {
                let by = by.map(|by| self.name(by)).unwrap_or_default();
                write!(f, "Reject {}: ", self.name(*square))?;
                match reason {
                    Rejection::Taken => write!(f, "another queen is on it."),
                    Rejection::Row => write!(f, "the queen on {by} is in the same row."),
                    Rejection::Column => write!(f, "the queen on {by} is in the same column."),
                    Rejection::Diagonal => write!(f, "the queen on {by} is on the same diagonal."),
                    Rejection::Blocked => write!(f, "it is blocked."),
                    Rejection::Excluded => write!(f, "it is on an excluded diagonal."),
                }
            }
            Event::Call { call, passes_rows } => match *call {
                _ if !because.is_empty() => write!(f, "Call {call}{because}."),
                Call::OnRow(..) if *passes_rows => write!(f, "Call {call}: the rows that it passes have fixed queens."),
                Call::OnRow(_, row) if row as u64 == self.size => write!(f, "Call {call}: that is past the last row."),
                Call::OnRow(_, row) => write!(f, "Call {call}, to fill row {}.", Index(row)),
                Call::Plain(_) => write!(f, "Call {call}, to go on from this board."),
                Call::OnList(..) => write!(f, "Call {call}."),
            },
            Event::Return { call, to, after } => {
                let to = to.map(|caller| format!(" to {caller}")).unwrap_or_default();
                match after {
                    _ if !because.is_empty() => write!(f, "Return from {call}{to}{because}."),
                    Sequel::Closed(line) => write!(f, "Return from {call}{to}: {line} has no safe square."),
                    Sequel::Solution => write!(f, "Return from {call}{to}: the solution has been reported."),
                    _ => write!(f, "Return from {call}{to}: it has nothing more to try."),
                }
            }
            Event::Accept { square } => write!(f, "The queen on {} passes its test.", self.name(*square)),
            Event::Remove { square, after, .. } => {
                write!(f, "Take the queen back from {}: ", self.name(*square))?;
                match after {
                    Sequel::Closed(line) => write!(f, "it leaves {line} with no safe square."),
                    Sequel::NoSafeSquare => write!(f, "it leaves no safe square."),
                    Sequel::Emptied(row) => write!(f, "it empties the domain of row {row}."),
                    Sequel::Clash => write!(f, "the test has failed."),
                    Sequel::Solution => write!(f, "the search goes on for other solutions."),
                    Sequel::Nothing | Sequel::Search => write!(f, "every way on from there has been tried."),
                }
            }
            Event::Move { from, square } => {
                write!(f, "Move the queen from {} to {}{because}.", self.name(*from), self.name(*square))
            }
            Event::Restart => write!(f, "Clear the board, and start again{because}."),
            Event::Attempt(verdict) => self.verdict(f, verdict),
            Event::LocalOptimum { reason } => {
                let why = match reason {
                    Stuck::NoSquare => "no safe square is left to choose",
                    Stuck::NoLaterSquare => "no safe square comes later in the shuffled list",
                    Stuck::NoBetterBeam => "no successor is better than the best board so far",
                    Stuck::NoBetterMove => "no move that is allowed leaves fewer attacking pairs",
                    Stuck::NoBetterChild => "no child is better than its parent",
                    Stuck::SeenBefore => "this board has been seen since the last restart",
                    Stuck::OutOfTries => "the tries allowed for this board are used up",
                    Stuck::Frozen => "it has cooled to the end, on a board that is not a solution",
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
                _ => write!(f, "Turn to {line}, which has {}{because}.", self.names(squares)),
            },
            Event::Skip { row } => write!(f, "Leave row {row} empty{because}."),
            Event::Prune { squares, .. } if squares.is_empty() => {
                write!(f, "Strike out nothing: the new queen attacks no square that is left.")
            }
            Event::Restore { squares } if squares.is_empty() => {
                write!(f, "Bring back nothing: this queen struck out no square.")
            }
            Event::Prune { squares, arc: None } => write!(f, "Strike out {}{because}.", self.names(squares)),
            Event::Prune { squares, arc: Some(Revision { row, against }) } => write!(
                f,
                "Revise row {row} against row {against}. Strike out {}: each attacks all that row {against} has left.",
                self.names(squares)
            ),
            Event::WipeOut { row } => write!(f, "The domain of row {row} is empty, so this is a dead end."),
            Event::Order { squares, strikes } => {
                let each =
                    squares.iter().zip(strikes).map(|(square, count)| format!("{} ({count})", self.names(&[*square])));
                write!(f, "Order the squares by how many they would strike out: {}.", listed(each, ", "))
            }
            Event::Restore { squares } => {
                let why = self.line.reason.unwrap_or("the choice that struck them out is undone");
                write!(f, "Bring back {}: {why}.", self.names(squares))
            }
            Event::Select { square, attacks } => write!(
                f,
                "Pick the queen on {}{because}. Down its column, the squares are attacked by {} queens.",
                self.name(*square),
                listed(attacks.iter(), ", ")
            ),
            Event::Cool { temperature } => write!(f, "The temperature is now {}.", rounded(*temperature)),
            Event::Successors { pairs } => {
                let fewest = pairs.iter().flatten().flatten().min().copied().unwrap_or(0);
                write!(
                    f,
                    "Each square shows the attacking pairs if its column's queen moves there. The fewest is {fewest}."
                )
            }
            Event::Weigh { from, square, attacking_pairs, change, ties } => {
                let which = match ties {
                    None => "A move at random".to_owned(),
                    Some(1) => "The best move".to_owned(),
                    Some(ties) => format!("One of the {ties} best moves, picked at random,"),
                };
                let against_now = match change {
                    ..0 => format!("{} fewer than", -change),
                    0 => "as many as".to_owned(),
                    _ => format!("{change} more than"),
                };
                let (from, to, pairs) =
                    (self.name(*from), self.name(*square), counted(*attacking_pairs, "attacking pair"));
                write!(f, "{which} is from {from} to {to}. It would leave {pairs}, {against_now} now.")
            }
            Event::Draw { change, temperature, chance, draw, .. } => {
                let (worse, side) =
                    (counted(*change as u64, "pair"), if draw < chance { "under" } else { "not under" });
                let [temperature, chance, draw] = [*temperature, *chance, *draw].map(rounded);
                write!(
                    f,
                    "The move adds {worse}. At temperature {temperature} its chance is e^({}/{temperature}) = {chance}. \
                     The draw is {draw}, which is {side} that.",
                    -change
                )
            }
            Event::Parents { child, parents: [first, second], fitnesses: [one, other] } => write!(
                f,
                "The parents of child {child} are boards {first} (fitness {one}) and {second} (fitness {other}): each \
                 is the fittest of three picked at random."
            ),
            Event::Crossover { child, parents: [first, second], cut, .. } => write!(
                f,
                "Cut after column {cut}: child {child} takes the queens before the cut from board {first}, and the \
                 rest from board {second}."
            ),
            Event::Mutate { child, from, square, .. } if from == square => {
                write!(f, "Mutate child {child}: chance picks {}, where its queen is already.", self.name(*from))
            }
            Event::Mutate { child, from, square, .. } => {
                write!(
                    f,
                    "Mutate child {child}: chance moves its queen from {} to {}.",
                    self.name(*from),
                    self.name(*square)
                )
            }
            Event::Best { best, .. } => write!(f, "The board will now become child {best}{because}."),
            Event::Generation { number, best, attacking_pairs } => write!(
                f,
                "Generation {number} is complete: the board is now child {best}, with {}.",
                counted(*attacking_pairs, "attacking pair")
            ),
            Event::End { status: Ending::NoSolution } => write!(f, "The search is over: there is no solution."),
            Event::End { status: Ending::Solved } => write!(f, "The search is over."),
            Event::End { .. } => write!(f, "The search gives up. That does not prove that there is no solution."),
        }
    }
}

impl Step {
    fn verdict(&self, f: &mut Formatter<'_>, verdict: &Verdict) -> fmt::Result {
        match verdict {
            Verdict::Placed { placed } => {
                write!(
                    f,
                    "This attempt ends with {} placed where none of them attacks another.",
                    counted(*placed as u64, "queen")
                )
            }
            Verdict::FirstClash { clash: None } => write!(f, "Test the board: no two queens attack each other."),
            Verdict::FirstClash { clash: Some([a, b]) } => {
                write!(f, "Test the board: the queens on {} and {} attack each other.", self.name(*a), self.name(*b))
            }
            Verdict::Pairs { attacking_pairs: 0 } if self.line.reason == Some(NO_GOAL_TEST) => {
                write!(f, "The board has no attacking pair, but {NO_GOAL_TEST}.")
            }
            Verdict::Pairs { attacking_pairs } => {
                write!(f, "The board has {}.", counted(*attacking_pairs, "attacking pair"))
            }
            Verdict::Declined { declined: [from, to], attacking_pairs } => write!(
                f,
                "Decline to move the queen from {} to {}, which would give {}: the draw was not under the chance.",
                self.name(*from),
                self.name(*to),
                counted(*attacking_pairs, "attacking pair")
            ),
            Verdict::Child { child, rows, attacked_queens } => write!(
                f,
                "Child {child} has its queens in rows {}, with {attacked_queens} attacked.",
                listed(rows.iter(), " ")
            ),
            Verdict::Individual { child, rows, fitness, origin } => {
                write!(f, "Child {child} has its queens in rows {}, and fitness {fitness}", listed(rows.iter(), " "))?;
                self.origin(f, *origin)
            }
            Verdict::Member { child, rows, attacking_pairs, origin } => {
                let pairs = counted(*attacking_pairs, "attacking pair");
                write!(f, "Child {child} has its queens in rows {}, and {pairs}", listed(rows.iter(), " "))?;
                self.origin(f, *origin)
            }
        }
    }

    fn origin(&self, f: &mut Formatter<'_>, origin: Origin) -> fmt::Result {
        match origin {
            Origin::Random {} => write!(f, ". It is random."),
            Origin::Given {} => write!(f, ". It is the given board."),
            Origin::Kept { parent } => {
                write!(f, ". It is a copy of board {parent}, the fittest of the last generation.")
            }
            Origin::Moved { parent, from, square } => {
                write!(
                    f,
                    ". It is board {parent}, with a queen moved from {} to {}.",
                    self.name(from),
                    self.name(square)
                )
            }
            Origin::Bred(Descent { parents: [first, second], .. }) => {
                write!(f, ". Its parents are boards {first} and {second}.")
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

/// To three figures.
fn rounded(number: f64) -> String {
    let rounded = format!("{number:.2e}");
    if number > 0.0 && number < 1e-4 { rounded } else { rounded.parse().unwrap_or(number).to_string() }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(items: impl ExactSizeIterator<Item: Display>, separator: &str) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let shown = items.take(MAX_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(separator);
    if more > 0 { format!("{shown} and {more} more") } else { shown }
}
