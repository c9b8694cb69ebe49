//! Works out one task: each colour fills a table, and the two are multiplied.
//!
//! The dark queens' even rows are the light queens' search rows, turned inside out; and the other way
//! about for the odd rows. So each member of one colour's family is a sheet of the other's table:
//!
//! ```text
//!    dark[Re][Co][Ro] * light[Ro][~Co][Re]        by sheet, cell and member
//! ```

use super::classes::EmptyBoard;
use super::colour::Colour;
use super::family::MAX_MEMBERS;
use super::search::{Bench, Search};
use super::sets::{self, Set};
use super::symmetry::Ranked;
use super::table::{Counters, Place, Table};
use super::tasks::Task;
use crate::control::{Control, Poller, Stopped};
use crate::count::kernel::{Kernel, KernelWork, Lanes};

/// By Re, and then by Ro.
type Square = [Counters; MAX_MEMBERS];

/// The stages of a task. Side 0 is dark, and side 1 light.
pub(crate) trait Join {
    /// Empties one side's table, and says how many sheets it has.
    fn start(&mut self, task: &Task<'_>, side: usize) -> usize;

    fn fill(&mut self, task: &Task<'_>, side: usize, sheet: usize) -> Result<(), Stopped>;

    fn multiply(&self, task: &Task<'_>) -> u128;

    fn run(&mut self, task: &Task<'_>) -> Result<u128, Stopped> {
        for side in 0..2 {
            (0..self.start(task, side)).try_for_each(|sheet| self.fill(task, side, sheet))?;
        }
        Ok(self.multiply(task))
    }
}

impl EmptyBoard {
    /// The dark queens' even columns, or those that they leave to the light queens.
    pub fn even_columns(&self, dark: Ranked, side: usize) -> Set {
        dark.set ^ if side == 0 { 0 } else { sets::all(self.size.div_ceil(2)) }
    }

    /// The sets of the dark queens' odd columns, or of the light queens'.
    pub fn cells(&self, task: &Task<'_>, side: usize) -> &[Set] {
        self.numbering.sets(self.size / 2, sets::size(task.families()[side].members[0]))
    }

    /// The weight of each of a task's row patterns, with one of its sets of even columns.
    pub fn row_weights(&self, task: &Task<'_>, even_columns: Ranked) -> Square {
        let ([dark, light], mut weights) = (task.families(), Square::default());
        let odd_rows: Vec<_> = dark.members.iter().map(|&set| self.fold.odd_rows(set)).collect();
        for (line, set) in weights.iter_mut().zip(&light.members) {
            let even = self.fold.even_rows(set ^ sets::all(self.size.div_ceil(2)));
            line.iter_mut()
                .zip(&odd_rows)
                .for_each(|(weight, &odd)| *weight = self.fold.weight_of_rows(even, odd, even_columns));
        }
        weights
    }

    /// How many sets of even columns are searched side by side.
    pub(super) fn tracks(&self, kernel: Kernel) -> usize {
        struct Groups;

        impl KernelWork for Groups {
            type Output = usize;

            fn run<L: Lanes>(self, _: L) -> usize {
                L::GROUPS
            }
        }

        if self.tuning.has_tracks { kernel.run(Groups).expect("the caller checked the kernel") } else { 1 }
    }

    pub fn worker<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> Box<dyn Join + 'a> {
        struct New<'a>(&'a EmptyBoard, Control<'a>);

        impl<'a> KernelWork for New<'a> {
            type Output = Box<dyn Join + 'a>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(board, control) = self;
                if const { L::GROUPS == 4 } && board.tuning.has_tracks {
                    Box::new(Worker::<L, 4>::new(lanes, board, control))
                } else if const { L::GROUPS == 2 } && board.tuning.has_tracks {
                    Box::new(Worker::<L, 2>::new(lanes, board, control))
                } else {
                    Box::new(Worker::<L, 1>::new(lanes, board, control))
                }
            }
        }

        kernel.run(New(self, control)).expect("the caller checked the kernel")
    }
}

/// One thread's buffers.
struct Worker<'a, L: Lanes, const TRACKS: usize> {
    board: &'a EmptyBoard,
    bench: Bench<'a, L, TRACKS>,
    /// Dark, then light.
    searches: [Search<'a, L, TRACKS>; 2],
    tables: [Table<TRACKS>; 2],
}

impl<'a, L: Lanes, const TRACKS: usize> Worker<'a, L, TRACKS> {
    fn new(lanes: L, board: &'a EmptyBoard, control: Control<'a>) -> Self {
        let EmptyBoard { size, numbering, tuning, .. } = board;
        let bench = Bench { lanes, numbering, tuning, poller: Poller::new(control), levels: Vec::new() };
        let searches = Colour::both(*size).map(|colour| Search::new(colour, &bench));
        Self { board, bench, searches, tables: Default::default() }
    }
}

impl<L: Lanes, const TRACKS: usize> Join for Worker<'_, L, TRACKS> {
    fn start(&mut self, task: &Task<'_>, side: usize) -> usize {
        let (families, columns) = (task.families(), task.column_sets);
        let weightless = self.board.fold.weightless_columns(columns[columns.len() - 1].rank);
        let column_sets = columns.iter().map(|&dark| self.board.even_columns(dark, side)).collect();
        self.searches[side].start(&self.bench, column_sets, families[side], weightless);
        let (sheets, cells) = (families[1 - side].members.len(), self.board.cells(task, side).len());
        self.tables[side].reset(sheets, cells, L::GROUPS, &self.board.tuning);
        sheets
    }

    fn fill(&mut self, task: &Task<'_>, side: usize, sheet: usize) -> Result<(), Stopped> {
        let all_rows = sets::all(Colour::both(self.board.size)[side].seed_rows());
        let seed_rows = task.families()[1 - side].members[sheet] ^ all_rows;
        self.searches[side].run(&mut self.bench, seed_rows, self.tables[side].sheet(sheet, &self.board.tuning))
    }

    fn multiply(&self, task: &Task<'_>) -> u128 {
        let cells = self.board.cells(task, 0);
        let ([dark, light], [odd_rows, even_rows]) = (&self.tables, task.families().map(|family| &family.members));
        let (fold, columns) = (self.board.fold, task.column_sets);
        let mut weights = [Square::default(); TRACKS];
        weights.iter_mut().zip(columns).for_each(|(square, &columns)| *square = self.board.row_weights(task, columns));

        // Taking complements reverses the order of the cells.
        let last_cell = cells.len() - 1;
        let mut total = self.bench.lanes.enable(
            #[inline(always)]
            || {
                let (mut total, mut darks, mut lights) = (0, Square::default(), Square::default());
                for (cell, &odd_columns) in cells.iter().enumerate() {
                    for (track, &even_columns) in columns.iter().enumerate() {
                        let weight = fold.weight_of_columns(even_columns, odd_columns);
                        if weight > 0 {
                            for (sheet, line) in darks[..even_rows.len()].iter_mut().enumerate() {
                                *line = *dark.counters(sheet, cell, track);
                            }
                            for (sheet, line) in lights[..odd_rows.len()].iter_mut().enumerate() {
                                *line = *light.counters(sheet, last_cell - cell, track);
                            }
                            total += u128::from(u64::from(weight) * dot(&darks, &transposed(lights), &weights[track]));
                        }
                    }
                }
                total
            },
        );

        // With d and l for the counters, and D and L for what was carried: (d + D)(l + L) = dl + D(l + L) + dL.
        let facing = |Place { sheet, cell, track, member }| Place {
            sheet: member,
            cell: last_cell - cell,
            track,
            member: sheet,
        };
        let weight = |Place { sheet, cell, track, member }| {
            let of_columns = columns.get(track).map_or(0, |&even| fold.weight_of_columns(even, cells[cell]));
            Some(u128::from(weights[track][sheet][member] * of_columns)).filter(|&weight| weight > 0)
        };
        for (&place, carried) in &dark.carried {
            let whole = |place| light.counter(place) + light.carried.get(&place).unwrap_or(&0);
            total += weight(place).map_or(0, |weight| weight * carried * whole(facing(place)));
        }
        for (&place, carried) in &light.carried {
            total += weight(facing(place)).map_or(0, |weight| weight * carried * dark.counter(facing(place)));
        }
        total
    }
}

/// Interleaving the two halves rotates each index by a bit; four of those swap its row and column.
#[inline(always)]
fn transposed(mut square: Square) -> Square {
    for _ in 0..MAX_MEMBERS.ilog2() {
        let before = square;
        let (first, second) = before.as_flattened().split_at(MAX_MEMBERS * MAX_MEMBERS / 2);
        for ((pair, &a), &b) in square.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(first).zip(second) {
            *pair = [a, b];
        }
    }
    square
}

/// Counters are under 2^15 and these weights at most 4, so a product fits 32 bits.
#[inline(always)]
fn dot(darks: &Square, lights: &Square, weights: &Square) -> u64 {
    let (darks, lights, weights) = (darks.as_flattened(), lights.as_flattened(), weights.as_flattened());
    let mut sum = 0;
    for index in 0..darks.len() {
        sum += u64::from(u32::from(darks[index]) * u32::from(lights[index]) * u32::from(weights[index]));
    }
    sum
}
