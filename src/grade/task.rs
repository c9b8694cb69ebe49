//! What the answers are held to, and the grading of a list that should have every solution.

use super::GradeError;
use super::judged::Judged;
use super::report::{Grade, WrongAnswer};
use super::source::{Answer, Source};
use crate::board::{Board, Rules};
use crate::control::Control;
use crate::engine::{Grader, SearchError};
use crate::notation::rules;
use crate::words::printable;

/// Of each kind of fault: more than the 92 solutions of the classic board.
const EXAMPLES: usize = 100;

/// A label is a line number, with the index of its input above these bits.
const LINE_BITS: u32 = 44;

/// So many answers vote on the size, so that a short first one does not set it.
const VOTERS: usize = 9;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Task<'a> {
    pub puzzle: Option<&'a Board>,
    pub queens: Option<u64>,
    pub is_unique: bool,
    /// Whether a board that lacks queens may pass.
    pub takes_partial: bool,
    pub control: Control<'a>,
}

impl Task<'_> {
    /// Under the puzzle's rules, and with all that is on it.
    fn with_puzzle(&self, board: Board) -> Result<Board, GradeError> {
        let Some(puzzle) = self.puzzle else { return Ok(board) };
        let mut board = under(puzzle.rules(), board)?;
        puzzle.queens().try_for_each(|queen| board.place(queen))?;
        puzzle.blocked().try_for_each(|square| board.block(square))?;
        puzzle.excluded().try_for_each(|diagonal| board.exclude(diagonal))?;
        Ok(board)
    }

    /// The board that is judged for this answer.
    fn answer(&self, board: Board) -> Result<Board, GradeError> {
        let has_hash_in_each_row = board.queen_count() == 0
            && board.size() > 3
            && board.blocked().map(|square| square.row.0).eq(0..board.size());
        if has_hash_in_each_row && !self.takes_partial {
            let reason = "this has no queen, and a # in each row: each may be a queen (--queen-mark '#'), or a blocked \
                          square (--partial)";
            return Err(GradeError::Unclear { reason: reason.to_owned() });
        }
        self.with_puzzle(board)
    }

    pub fn judge(&self, board: Board) -> Result<Judged, GradeError> {
        Ok(Judged::of(self.answer(board)?, self.queens)?)
    }

    pub(super) fn next<S: Source>(&self, source: &mut S) -> Result<Option<Result<Answer, S::Error>>, S::Error> {
        self.control.check().map_err(|_| GradeError::Search(SearchError::Stopped))?;
        source.next()
    }

    /// The first few, up to enough boards for a vote.
    fn first_few<S: Source>(&self, source: &mut S) -> Result<Vec<Result<Answer, S::Error>>, S::Error> {
        let (mut first, mut boards) = (Vec::new(), 0);
        while boards < VOTERS
            && (boards == 0 || first.len() < EXAMPLES)
            && let Some(next) = self.next(source)?
        {
            boards += usize::from(next.is_ok());
            first.push(next);
        }
        Ok(first)
    }

    /// The board whose solutions are wanted.
    fn puzzle_on<S: Source>(&self, empty: Board, source: &S) -> Result<Board, S::Error> {
        let mut board = self.with_puzzle(under(&source.rules(), empty)?)?;
        source.add_to(&mut board)?;
        Ok(board)
    }

    fn grader<'p>(&self, puzzle: &'p Board) -> Result<Grader<'p>, GradeError> {
        Ok(Grader::new(puzzle, self.queens)?.unique(self.is_unique))
    }

    /// Takes the source's answers together, as a list of every solution.
    pub fn grade<S: Source>(&self, source: &mut S) -> Result<Grade, S::Error> {
        let given_size = self.puzzle.map(Board::size).or(source.size());
        // A size past the limit is refused before any reading.
        if let Some(size) = given_size {
            self.grader(&self.puzzle_on(Board::new(size), source)?)?;
        }
        let mut first = self.first_few(source)?;
        if first.iter().all(Result::is_err)
            && let Some(Err(error)) = first.drain(..).next()
        {
            return Err(error);
        }
        let voters = || first.iter().flatten().map(|answer| &answer.board);
        let size = given_size.or_else(|| usual_size(voters())).ok_or(GradeError::NoAnswer)?;
        let with_rules = voters().find(|board| board.size() == size && !board.rules().is_plain());
        let puzzle = self.puzzle_on(with_rules.map_or_else(|| Board::new(size), Board::cleared), source)?;

        let (mut grader, mut first, names) = (self.grader(&puzzle)?, first.into_iter(), source.names());
        let (mut answers, mut wrong, mut first_wrong, mut unreadable) = (0, 0, Vec::new(), None);
        while let Some(found) = first.next().map_or_else(|| self.next(source), |found| Ok(Some(found)))? {
            answers += 1;
            let has_room = first_wrong.len() < EXAMPLES;
            let example = match found {
                Ok(Answer { board, input, line }) => {
                    let (board, label) = (self.answer(board)?, (input as u64) << LINE_BITS | line);
                    let board = if board.size() == size { under_just(puzzle.rules(), board)? } else { board };
                    if grader.add(&board, label) {
                        continue;
                    }
                    has_room.then(|| WrongAnswer {
                        message: format!("{}: {}", place(label, &names), self.fault(&board, size)),
                        board: (board.size() == size).then_some(board),
                    })
                }
                Err(error) => {
                    unreadable.get_or_insert_with(|| printable(&source.explain(&error)));
                    has_room.then(|| WrongAnswer { message: source.explain(&error), board: None })
                }
            };
            wrong += 1;
            first_wrong.extend(example);
        }

        let report = grader.finish(EXAMPLES, self.control).map_err(GradeError::Search)?;
        let verb = if self.is_unique { "is in the class of" } else { "repeats" };
        let repeat = |&(again, first): &(u64, u64)| format!("{} {verb} {}", place(again, &names), place(first, &names));
        Ok(Grade {
            size,
            solutions: report.solutions,
            answers,
            found: report.found,
            missing: report.solutions - report.found,
            repeated: report.repeated,
            wrong,
            first_repeats: report.first_repeats.iter().map(repeat).collect(),
            first_missing: report.first_missing,
            first_wrong,
            notes: Vec::new(),
            unreadable,
            is_unique: self.is_unique,
            rules: puzzle.rules().clone(),
        })
    }

    fn fault(&self, board: &Board, size: u64) -> String {
        if board.size() != size {
            return format!("its size is {}, not {size}", board.size());
        }
        Judged::of(board.clone(), self.queens).map_or_else(|error| error.to_string(), |judged| judged.chief_fault())
    }
}

/// As well as its own.
fn under(rules: &Rules, board: Board) -> Result<Board, GradeError> {
    rules::added(board, rules).map_err(|reason| GradeError::Unclear { reason })
}

/// A list is of the solutions of one puzzle, so a late answer can't add a rule.
fn under_just(rules: &Rules, board: Board) -> Result<Board, GradeError> {
    let board = under(rules, board)?;
    if board.rules() == rules {
        return Ok(board);
    }
    let reason = format!("one answer has the rules of {}, and those before it have those of {rules}", board.rules());
    Err(GradeError::Unclear { reason })
}

/// The first of the commonest.
fn usual_size<'a>(boards: impl DoubleEndedIterator<Item = &'a Board> + Clone) -> Option<u64> {
    let sizes = boards.map(Board::size);
    sizes.clone().rev().max_by_key(|&size| sizes.clone().filter(|&other| other == size).count())
}

fn place(label: u64, names: &[String]) -> String {
    let line = label & ((1 << LINE_BITS) - 1);
    match names.get((label >> LINE_BITS) as usize) {
        Some(name) => format!("{name}, line {line}"),
        None => format!("line {line}"),
    }
}
