//! The board of a local search: a queen in each column, and a count of the queens on every line,
//! so that the attacks on any square are known in constant time.

use crate::algorithms::prelude::*;
use crate::board::Solution;

use super::pick;

pub(crate) struct Conflicts {
    size: usize,
    /// The row of each column's queen, for the columns filled so far.
    pub rows: Vec<u32>,
    in_row: Vec<u32>,
    on_rising: Vec<u32>,
    on_falling: Vec<u32>,
    /// Every pair on a line counts, whether or not a queen stands between them.
    pub attacking_pairs: u64,
}

impl Conflicts {
    pub const BYTES_PER_ROW: f64 = 24.0;

    pub fn new(size: usize) -> Self {
        let (in_row, on_rising, on_falling) = (vec![0; size], vec![0; 2 * size], vec![0; 2 * size]);
        Self { size, rows: Vec::with_capacity(size), in_row, on_rising, on_falling, attacking_pairs: 0 }
    }

    pub fn clear(&mut self) {
        while let Some(row) = self.rows.pop() {
            self.lift(Cell::at(row as usize, self.rows.len()));
        }
    }

    /// Puts a queen in the next column.
    pub fn push(&mut self, row: usize) -> Cell {
        let queen = Cell::at(row, self.rows.len());
        self.put(queen);
        self.rows.push(row as u32);
        queen
    }

    /// Replaces the board, a column at a time.
    pub fn fill(&mut self, line: usize, observer: &mut impl Observer, mut row_in: impl FnMut(usize) -> usize) -> Flow {
        self.clear();
        (0..self.size).try_for_each(|column| observer.place(line, self.push(row_in(column))))
    }

    #[inline]
    pub fn queen(&self, column: usize) -> Cell {
        Cell::at(self.rows[column] as usize, column)
    }

    /// The queens in other columns that attack a square.
    #[inline]
    pub fn attacks_on(&self, cell: Cell) -> u32 {
        let has_queen = self.rows.get(cell.column).is_some_and(|&row| row as usize == cell.row);
        self.on_lines_through(cell) - 3 * u32::from(has_queen)
    }

    #[inline]
    pub fn attacks_on_queen(&self, column: usize) -> u32 {
        self.on_lines_through(self.queen(column)) - 3
    }

    /// [`Self::attacks_on`] each square of a column, from the top.
    #[inline]
    pub fn attacks_down(&self, column: usize) -> impl Iterator<Item = u32> + Clone + '_ {
        let own_row = self.rows.get(column).map_or(usize::MAX, |&row| row as usize);
        let (rising, falling) = (Cell::at(0, column).rising(), Cell::at(0, column).falling(self.size));
        let lines = self.in_row.iter().zip(&self.on_rising[rising..]).zip(&self.on_falling[falling..]);
        lines.enumerate().map(move |(row, ((a, b), c))| a + b + c - 3 * u32::from(row == own_row))
    }

    /// The least attacked square of a column, with ties broken at random.
    pub fn least_attacked(&self, column: usize, random: &mut Random) -> Cell {
        let least = self.attacks_down(column).min();
        let row = pick(self.attacks_down(column).map(|attacks| Some(attacks) == least), random);
        Cell::at(row.expect("a column has a square"), column)
    }

    /// [`Self::attacks_on_queen`] for each column.
    #[inline]
    pub fn attacks_on_queens(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        (0..self.rows.len()).map(|column| self.attacks_on_queen(column))
    }

    /// The attacking pairs there would be if the queen in `to`'s column went there.
    #[inline]
    pub fn pairs_after(&self, to: Cell) -> u64 {
        self.attacking_pairs + u64::from(self.attacks_on(to)) - u64::from(self.attacks_on_queen(to.column))
    }

    /// Moves the queen in `to`'s column, and gives the square that it left.
    #[inline]
    pub fn shift(&mut self, to: Cell) -> Cell {
        let from = self.queen(to.column);
        self.lift(from);
        self.put(to);
        self.rows[to.column] = to.row as u32;
        from
    }

    /// [`Self::shift`], reported unless the queen is there already.
    #[inline]
    pub fn move_to(&mut self, to: Cell, line: usize, observer: &mut impl Observer) -> Flow {
        let from = self.shift(to);
        if from == to { Continue(()) } else { observer.moved(line, from, to) }
    }

    /// Makes the board this one, by moving the queens that differ.
    pub fn become_board(&mut self, rows: &[u32], line: usize, observer: &mut impl Observer) -> Flow {
        rows.iter()
            .enumerate()
            .try_for_each(|(column, &row)| self.move_to(Cell::at(row as usize, column), line, observer))
    }

    /// Moves a queen to the least attacked square of its column, which may be its own.
    pub fn repair(
        &mut self,
        column: usize,
        lines: [usize; 2],
        random: &mut Random,
        observer: &mut impl Observer,
    ) -> Flow {
        observer.worked(4 * self.size)?;
        observer.note(lines[0], || Event::Select {
            square: self.queen(column),
            attacks: self.attacks_down(column).collect(),
        })?;
        let square = self.least_attacked(column, random);
        if square == self.queen(column) {
            observer.note(lines[1], || Event::Stay { square })
        } else {
            self.move_to(square, lines[1], observer)
        }
    }

    /// Reports the board as an attempt, and ends the search if it is a solution.
    #[inline]
    pub fn judge(&self, line: usize, observer: &mut impl Observer) -> Flow {
        observer.attempt(line, || Verdict::Pairs { attacking_pairs: self.attacking_pairs })?;
        self.end_if_solved(line, observer)
    }

    #[inline]
    pub fn end_if_solved(&self, line: usize, observer: &mut impl Observer) -> Flow {
        if self.attacking_pairs > 0 {
            return Continue(());
        }
        let mut columns = vec![0; self.size];
        (0..).zip(&self.rows).for_each(|(column, &row)| columns[row as usize] = column);
        observer.only_solution(line, Solution::from_columns(columns))
    }

    #[inline]
    fn on_lines_through(&self, cell: Cell) -> u32 {
        self.in_row[cell.row] + self.on_rising[cell.rising()] + self.on_falling[cell.falling(self.size)]
    }

    #[inline]
    fn counts_at(&mut self, cell: Cell) -> [&mut u32; 3] {
        [&mut self.in_row[cell.row], &mut self.on_rising[cell.rising()], &mut self.on_falling[cell.falling(self.size)]]
    }

    #[inline]
    fn put(&mut self, queen: Cell) {
        self.attacking_pairs += u64::from(self.on_lines_through(queen));
        self.counts_at(queen).into_iter().for_each(|count| *count += 1);
    }

    #[inline]
    fn lift(&mut self, queen: Cell) {
        self.counts_at(queen).into_iter().for_each(|count| *count -= 1);
        self.attacking_pairs -= u64::from(self.on_lines_through(queen));
    }
}
