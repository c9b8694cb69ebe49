//! Puzzles with one solution and no clue to spare.
//!
//! A walk over such puzzles: each step loosens the last one, blocks squares until one solution is left,
//! and takes away every clue that it can. A step is kept unless it strays from the difficulty wanted.
//!
//! Under other rules two queens often settle the rest, in a way that only a search can see. So there a clue is spare
//! only if steps of the difficulty wanted can do without it.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Difficulty;
use super::pencil::Pencil;
use super::random::{Random, random_solution};
use crate::board::{Board, Remainder, Square};
use crate::control::Control;
use crate::engine::SearchError;
use crate::search::exact::Exact;

const WALKS: usize = 200;
const STEPS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clue {
    Queen(Square),
    Blocked(Square),
}

struct Setter<'a> {
    empty: &'a Board,
    solution: Vec<Square>,
    random: &'a mut Random,
    control: Control<'a>,
}

/// The puzzle, its solution and its difficulty; or `None` if the walks find none of the difficulty wanted. `empty` has
/// the size and the rules.
pub(super) fn puzzle(
    empty: &Board,
    wanted: Option<Difficulty>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Option<(Board, Vec<Square>, Difficulty)>, SearchError> {
    for _ in 0..WALKS {
        let solution: Vec<Square> = random_solution(empty, random, control)?.queens().collect();
        let mut clues: Vec<Clue> = solution.iter().copied().map(Clue::Queen).collect();
        let (mut setter, mut nearest) = (Setter { empty, solution, random, control }, usize::MAX);
        for _ in 0..STEPS {
            let mut next = clues.clone();
            if nearest < usize::MAX {
                setter.shake(&mut next)?;
            }
            setter.drop_spare_clues(&mut next, wanted.unwrap_or(Difficulty::Hard))?;
            let board = setter.board(&next);
            let distance = match Pencil::of(&board).progress(wanted.unwrap_or(Difficulty::Hard)) {
                Ok(found) if wanted.is_none_or(|wanted| wanted == found) => {
                    return Ok(Some((board, setter.solution, found)));
                }
                // Too easy: every such puzzle is as near as another.
                Ok(_) => empty.size().pow(2) as usize,
                Err(open_squares) => open_squares,
            };
            if distance <= nearest {
                (clues, nearest) = (next, distance);
            }
        }
    }
    Ok(None)
}

impl Setter<'_> {
    fn board(&self, clues: &[Clue]) -> Board {
        let mut board = self.empty.clone();
        let add = |clue: &Clue| match *clue {
            Clue::Queen(square) => board.place(square),
            Clue::Blocked(square) => board.block(square),
        };
        clues.iter().try_for_each(add).expect("clues are on the board");
        board
    }

    /// The queens of another solution that ours lacks, if a count up to two finds one.
    fn rival(&self, clues: &[Clue]) -> Result<Option<Vec<Square>>, SearchError> {
        let remainder = Remainder::of(&self.board(clues));
        let mut solutions = Exact::new(&remainder).first_two(self.control)?.into_iter();
        let is_foreign = |square: &Square| self.solution[square.row.0 as usize] != *square;
        Ok(solutions.find_map(|added| {
            Some(added.into_iter().filter(is_foreign).collect::<Vec<_>>()).filter(|foreign| !foreign.is_empty())
        }))
    }

    /// Trades a clue for others.
    fn shake(&mut self, clues: &mut Vec<Clue>) -> Result<(), SearchError> {
        clues.pop();
        // Half of the steps add only queens, which make the clearer clues.
        let blocked_share = if self.random.random() { 0.9 } else { 0.0 };
        while let Some(rival) = self.rival(clues)? {
            let square = *rival.choose(self.random).expect("a rival differs");
            let is_blocked = self.random.random_bool(blocked_share);
            clues.push(if is_blocked {
                Clue::Blocked(square)
            } else {
                Clue::Queen(self.solution[square.row.0 as usize])
            });
        }
        if self.random.random() {
            let queen = Clue::Queen(*self.solution.choose(self.random).expect("the board has a row"));
            clues.extend(Some(queen).filter(|queen| !clues.contains(queen)));
        }
        Ok(())
    }

    /// More clues, all of one kind, with which any steps are sure to finish.
    fn settling(&mut self, clues: &[Clue]) -> Vec<Clue> {
        let are_queens: bool = self.random.random();
        let pencil = Pencil::of(&self.board(clues));
        let open = pencil.squares().filter(|square| self.solution.contains(square) == are_queens);
        let mut more: Vec<Clue> = open.map(if are_queens { Clue::Queen } else { Clue::Blocked }).collect();
        more.shuffle(self.random);
        more
    }

    /// First those that the difficulty can spare, so that what is left is as easy as it can be.
    fn drop_spare_clues(&mut self, clues: &mut Vec<Clue>, most: Difficulty) -> Result<(), SearchError> {
        clues.shuffle(self.random);
        let is_plain = self.empty.rules().is_plain();
        if !is_plain {
            let more = self.settling(clues);
            clues.extend(more);
        }
        for is_by_counting in [false].into_iter().chain(is_plain.then_some(true)) {
            for index in (0..clues.len()).rev() {
                self.control.check()?;
                let clue = clues.remove(index);
                let is_spare = if is_by_counting {
                    self.rival(clues)?.is_none()
                } else {
                    Pencil::of(&self.board(clues)).progress(most).is_ok()
                };
                if !is_spare {
                    clues.insert(index, clue);
                }
            }
        }
        Ok(())
    }
}
