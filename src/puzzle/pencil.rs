//! A board as a person marks it up, with the squares that are still possible, and what they can see in it.

use super::{Deduction, Difficulty};
use crate::bits;
use crate::board::{Board, Column, Direction, Line, Row, Square};

pub(super) const MAX_SIZE: u64 = 64;

#[derive(Clone)]
pub(super) struct Pencil {
    /// For each row, a bit for each open column.
    open: Vec<u64>,
    unfilled_rows: u64,
    unfilled_columns: u64,
}

impl Pencil {
    /// The board is no larger than [`MAX_SIZE`]. Its steps mean something only if it has no conflict.
    pub fn of(board: &Board) -> Self {
        let (size, all) = (board.size() as usize, bits::first(board.size() as usize));
        let mut pencil = Self { open: vec![all; size], unfilled_rows: all, unfilled_columns: all };
        board.queens().for_each(|queen| pencil.place(queen));
        let forbidden: Vec<Square> = pencil.squares().filter(|&square| !board.allows(square)).collect();
        forbidden.into_iter().for_each(|square| pencil.cross_out(square));
        pencil
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        squares_in(&self.open)
    }

    /// The open squares of a row or a column.
    pub fn squares_on(&self, line: Line) -> impl Iterator<Item = Square> + use<> {
        let open = match line {
            Line::Row(row) => self.open[row.0 as usize],
            Line::Column(column) => self.down(column.0 as usize),
            Line::Diagonal(_) => 0,
        };
        squares_on(line, open)
    }

    /// Of these squares, which are not none, the one whose row or column has the fewest open; and that line.
    pub fn tightest(&self, squares: impl Iterator<Item = Square>) -> (Square, Line) {
        let lines = squares.flat_map(|square| row_and_column(square).map(|line| (square, line)));
        lines.min_by_key(|&(_, line)| self.squares_on(line).count()).expect("there is a square")
    }

    pub fn apply(&mut self, step: &Deduction) {
        match step {
            Deduction::OnlySquare { square, .. } => self.place(*square),
            other => other.ruled_out().iter().for_each(|&square| self.cross_out(square)),
        }
    }

    /// Whether a step that rules out squares can be seen here. A search is taken on trust.
    pub fn shows(&self, step: &Deduction) -> bool {
        match step {
            Deduction::Covers { squares, line } => {
                self.squares_on(*line).all(|left| squares.iter().all(|square| square.attacks(left)))
            }
            Deduction::Trial { square, forced, line } => {
                let mut trial = self.clone();
                trial.place(*square);
                let is_forced = |&queen: &Square| {
                    let is_alone = row_and_column(queen).into_iter().any(|line| trial.squares_on(line).eq([queen]));
                    trial.place(queen);
                    is_alone
                };
                forced.iter().all(is_forced) && trial.squares_on(*line).next().is_none()
            }
            _ => true,
        }
    }

    fn place(&mut self, queen: Square) {
        (0..).zip(&mut self.open).for_each(|(row, open)| *open &= !attacked_in(row, queen));
        self.unfilled_rows &= !(1 << queen.row.0);
        self.unfilled_columns &= !(1 << queen.column.0);
    }

    fn cross_out(&mut self, square: Square) {
        self.open[square.row.0 as usize] &= !(1 << square.column.0);
    }

    /// The unfilled rows and columns, each with a bit for each of its open squares.
    fn lines(&self) -> impl Iterator<Item = (Line, u64)> + '_ {
        let rows = bits::ones(self.unfilled_rows).map(|row| (Line::Row(Row(row as u64)), self.open[row]));
        rows.chain(
            bits::ones(self.unfilled_columns)
                .map(move |column| (Line::Column(Column(column as u64)), self.down(column))),
        )
    }

    fn down(&self, column: usize) -> u64 {
        self.open.iter().rev().fold(0, |rows, open| rows << 1 | open >> column & 1)
    }

    /// The easiest step that needs no more than `most`.
    pub fn next_step(&self, most: Difficulty) -> Option<Deduction> {
        self.by_counting()
            .or_else(|| (most >= Difficulty::Medium).then(|| self.by_covering())?)
            .or_else(|| (most >= Difficulty::Hard).then(|| self.by_trying())?)
    }

    /// The hardest step on the way to a full board; or, if steps up to `most` don't lead there, the
    /// number of squares that they leave open.
    pub fn progress(mut self, most: Difficulty) -> Result<Difficulty, usize> {
        let mut hardest = Difficulty::Easy;
        while self.unfilled_rows != 0 {
            let step = self
                .next_step(most)
                .filter(|step| !matches!(step, Deduction::DeadEnd { .. }))
                .ok_or_else(|| self.squares().count())?;
            hardest = hardest.max(step.difficulty());
            self.apply(&step);
        }
        Ok(hardest)
    }

    fn by_counting(&self) -> Option<Deduction> {
        let (line, open) =
            self.lines().filter(|(_, open)| open.count_ones() < 2).min_by_key(|(_, open)| open.count_ones())?;
        Some(match squares_on(line, open).next() {
            Some(square) => Deduction::OnlySquare { square, line },
            None => Deduction::DeadEnd { line },
        })
    }

    /// The line with the fewest squares is the easiest to see through.
    fn by_covering(&self) -> Option<Deduction> {
        let mut lines: Vec<(Line, u64)> = self.lines().filter(|(_, open)| open.count_ones() <= 3).collect();
        lines.sort_by_key(|(_, open)| open.count_ones());
        lines.into_iter().find_map(|(line, open)| {
            let attacks_all = |(row, own): (u64, &u64)| {
                squares_on(line, open).fold(*own, |own, target| own & attacked_in(row, target))
            };
            let attackers: Vec<u64> = (0..).zip(&self.open).map(attacks_all).collect();
            let squares: Vec<Square> =
                squares_in(&attackers).filter(|square| !square.lines().contains(&line)).collect();
            (!squares.is_empty()).then_some(Deduction::Covers { squares, line })
        })
    }

    /// The trial that fails after the fewest forced moves.
    fn by_trying(&self) -> Option<Deduction> {
        let mut best: Option<(Square, Vec<Square>, Line)> = None;
        for square in self.squares() {
            let shortest = best.as_ref().map_or(usize::MAX, |(_, forced, _)| forced.len());
            best = self.refutation_under(shortest, square).map(|(forced, line)| (square, forced, line)).or(best);
        }
        best.map(|(square, forced, line)| Deduction::Trial { square, forced, line })
    }

    /// The queens that one on this square would force, and the line that would then have no square.
    pub fn refutation(&self, square: Square) -> Option<(Vec<Square>, Line)> {
        self.refutation_under(usize::MAX, square)
    }

    /// The easiest step that would rule out squares, if there were a queen on this one.
    pub fn ruling_beside(&self, queen: Square) -> Option<Deduction> {
        let mut trial = self.clone();
        trial.place(queen);
        trial.by_covering().or_else(|| trial.by_trying())
    }

    fn refutation_under(&self, length: usize, square: Square) -> Option<(Vec<Square>, Line)> {
        let (mut trial, mut forced) = (self.clone(), Vec::new());
        trial.place(square);
        while forced.len() < length {
            match trial.by_counting()? {
                Deduction::OnlySquare { square, .. } => {
                    trial.place(square);
                    forced.push(square);
                }
                Deduction::DeadEnd { line } => return Some((forced, line)),
                _ => break,
            }
        }
        None
    }
}

fn row_and_column(square: Square) -> [Line; 2] {
    [Line::Row(square.row), Line::Column(square.column)]
}

/// The columns of this row that share a line with the queen.
fn attacked_in(row: u64, queen: Square) -> u64 {
    let crossings = Direction::CROSSING.map(|direction| direction.crossing(queen.row.0, queen.column.0, row));
    let bit = |column: u64| u64::from(column < MAX_SIZE) << (column % MAX_SIZE);
    if row == queen.row.0 { u64::MAX } else { crossings.into_iter().fold(0, |columns, column| columns | bit(column)) }
}

fn squares_in(rows: &[u64]) -> impl Iterator<Item = Square> + '_ {
    (0..).zip(rows).flat_map(|(row, &open)| squares_on(Line::Row(Row(row)), open))
}

fn squares_on(line: Line, open: u64) -> impl Iterator<Item = Square> {
    bits::ones(open).filter_map(move |along| match line {
        Line::Row(row) => Some(Square::new(row.0, along as u64)),
        Line::Column(column) => Some(Square::new(along as u64, column.0)),
        Line::Diagonal(_) => None,
    })
}
