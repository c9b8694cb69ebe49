//! The board of a local search: a queen in each column, and a count of the queens on every line,
//! so that the attacks on any square are known in constant time.

use crate::algorithms::event::Index;
use crate::algorithms::prelude::*;
use crate::board::Solution;

use super::pick::pick;

pub(crate) const AS_GIVEN: &str = "the given board has one there";

pub(crate) struct Conflicts {
    size: usize,
    /// The row of each column's queen, for the columns filled so far.
    pub rows: Vec<u32>,
    in_row: Vec<u32>,
    on_rising: Vec<u32>,
    on_falling: Vec<u32>,
    /// Every pair on a line counts, whether or not a queen stands between them.
    pub attacking_pairs: u64,
    /// The board to start from, until it has been used.
    given: Option<Vec<u32>>,
}

impl Conflicts {
    pub const BYTES_PER_ROW: f64 = 24.0;

    pub fn new(size: usize) -> Self {
        let (in_row, on_rising, on_falling) = (vec![0; size], vec![0; 2 * size], vec![0; 2 * size]);
        Self { size, rows: Vec::with_capacity(size), in_row, on_rising, on_falling, attacking_pairs: 0, given: None }
    }

    pub fn of(problem: &Problem<'_>) -> Self {
        Self { given: problem.start.map(<[u32]>::to_vec), ..Self::new(problem.size) }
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

    /// Replaces the board, and tells nobody.
    pub fn set(&mut self, rows: &[u32]) {
        self.clear();
        rows.iter().for_each(|&row| _ = self.push(row as usize));
    }

    /// Replaces the board, a column at a time.
    fn fill(&mut self, line: CodeLine, observer: &mut impl Observer, mut row_in: impl FnMut(usize) -> usize) -> Flow {
        self.clear();
        (0..self.size).try_for_each(|column| observer.place(line, self.push(row_in(column))))
    }

    /// Sets up the given board, the first time only, and says whether it did.
    pub fn start_as_given(&mut self, line: CodeLine, observer: &mut impl Observer) -> Flow<bool> {
        let Some(rows) = self.given.take() else { return Continue(false) };
        self.fill(line.because(AS_GIVEN), observer, |column| rows[column] as usize).map_continue(|()| true)
    }

    /// Sets up the given board, or else the method's own.
    pub fn start(&mut self, line: CodeLine, observer: &mut impl Observer, row_in: impl FnMut(usize) -> usize) -> Flow {
        if self.start_as_given(line, observer)? { Continue(()) } else { self.fill(line, observer, row_in) }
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
    pub fn move_to(&mut self, to: Cell, line: CodeLine, observer: &mut impl Observer) -> Flow {
        let from = self.shift(to);
        if from == to { Continue(()) } else { observer.moved(line, from, to) }
    }

    /// Ends a generation: the board becomes its best child, and the search ends if that is a solution.
    pub fn adopt(
        &mut self,
        number: u64,
        (best, rows): (usize, &[u32]),
        [line, report]: [CodeLine; 2],
        observer: &mut impl Observer,
    ) -> Flow {
        let (best, copying) = (Index(best), line.because("the best child has its queen there"));
        observer.note(line, || Event::Best { best, rows: Index::all(rows) })?;
        if self.rows.is_empty() {
            self.fill(copying, observer, |column| rows[column] as usize)?;
        }
        (0..)
            .zip(rows)
            .try_for_each(|(column, &row)| self.move_to(Cell::at(row as usize, column), copying, observer))?;
        observer.note(line, || Event::Generation { number, best, attacking_pairs: self.attacking_pairs })?;
        self.end_if_solved(report, observer)?;
        self.tell_successors(line, observer)
    }

    /// `ties` is the number of moves that are as good, if this is one of the best.
    pub fn weighing(&self, to: Cell, ties: Option<u64>) -> Event {
        let (from, attacking_pairs) = (self.queen(to.column), self.pairs_after(to));
        Event::Weigh { from, square: to, attacking_pairs, change: self.change(to), ties }
    }

    pub fn drawing(&self, to: Cell, temperature: f64, draw: f64) -> Event {
        let (from, change, chance) = (self.queen(to.column), self.change(to), self.chance(to, temperature));
        Event::Draw { from, square: to, change, temperature, chance, draw }
    }

    /// Annealing's chance of a move that is no better. A portable exponential gives the same run on every machine.
    pub fn chance(&self, to: Cell, temperature: f64) -> f64 {
        libm::exp(-self.change(to) as f64 / temperature)
    }

    fn change(&self, to: Cell) -> i64 {
        self.pairs_after(to) as i64 - self.attacking_pairs as i64
    }

    #[inline]
    pub fn decline(&self, to: Cell, line: CodeLine, observer: &mut impl Observer) -> Flow {
        observer.attempt(line, || Verdict::Declined {
            declined: [self.queen(to.column), to],
            attacking_pairs: self.pairs_after(to),
        })
    }

    /// Moves a queen to the least attacked square of its column, which may be its own.
    pub fn repair(
        &mut self,
        column: usize,
        [pick, mend]: [CodeLine; 2],
        random: &mut Random,
        observer: &mut impl Observer,
    ) -> Flow {
        observer.worked(4 * self.size)?;
        observer.note(pick, || Event::Select {
            square: self.queen(column),
            attacks: self.attacks_down(column).collect(),
        })?;
        let square = self.least_attacked(column, random);
        if square == self.queen(column) {
            observer.note(mend, || Event::Stay { square })
        } else {
            self.move_to(square, mend, observer)
        }
    }

    /// Reports the board as an attempt.
    #[inline]
    pub fn report(&self, line: CodeLine, observer: &mut impl Observer) -> Flow {
        observer.attempt(line, || Verdict::Pairs { attacking_pairs: self.attacking_pairs })?;
        self.tell_successors(line, observer)
    }

    /// Also ends the search if it is a solution.
    #[inline]
    pub fn judge(&self, [line, report]: [CodeLine; 2], observer: &mut impl Observer) -> Flow {
        self.report(line, observer)?;
        self.end_if_solved(report, observer)
    }

    #[inline]
    fn tell_successors(&self, line: CodeLine, observer: &mut impl Observer) -> Flow {
        if !observer.wants_successors() || self.attacking_pairs == 0 {
            return Continue(());
        }
        let after = |to: Cell| (to != self.queen(to.column)).then(|| self.pairs_after(to));
        let along = |row| (0..self.size).map(|column| after(Cell::at(row, column))).collect();
        observer.note(line, || Event::Successors { pairs: (0..self.size).map(along).collect() })
    }

    #[inline]
    pub fn end_if_solved(&self, line: CodeLine, observer: &mut impl Observer) -> Flow {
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
